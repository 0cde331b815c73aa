//! Save: the only operation that writes the map, its mission, its textures and its kinds.
//!
//! Every question is asked, and the result is checked to open, before the first file is written.

use std::path::{Path, PathBuf};

use winze_editor::{Dialog, Errand, Folder, Request, SaveRequest, SaveRisk};
use winze_map::attachment_plan::{AttachmentPlan, CollisionPolicy, find_numbered_name};
use winze_map::attachments::Attachments;
use winze_map::{Layout, Level, Map, MapError, RobotKind, decode, files, names};
use winze_mission::list::List;
use winze_platform::jobs;
use winze_platform::storage::{self, Stamp};
use xxhash_rust::xxh3::xxh3_64;

use super::autosave::AutosaveFile;
use super::neighbours::MissionFile;
use super::source::describe_encoding_guess;
use super::{EditorRequest, EditorSession};
use crate::app::Error;

enum Interruption {
    Question(Box<Dialog>),
    /// The saved files would not open.
    Invalid(MapError),
    Failure(Error),
}

impl From<Dialog> for Interruption {
    fn from(dialog: Dialog) -> Self {
        Self::Question(Box::new(dialog))
    }
}

impl From<MapError> for Interruption {
    fn from(error: MapError) -> Self {
        Self::Failure(error.into())
    }
}

/// The file that a save is about to replace.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    OpenMap,
    OtherMap,
    Mission,
}

impl EditorSession {
    pub(super) fn save(&mut self, mut request: SaveRequest) -> Option<EditorRequest> {
        self.watch();
        let replacements = std::mem::take(&mut request.kind_replacements);
        if let Some(workshop) = self.editor.document.workshop().filter(|_| !replacements.is_empty())
            && let Err(error) = workshop.draft.replace_kinds(&replacements)
        {
            self.editor.toolbar.tell(format!("Not saved: {error}"), true);
            return None;
        }
        match self.write_files(&request) {
            Ok(paths) => {
                let paths = Vec::from_iter(paths.iter().map(|path| path.display().to_string()));
                self.discard_autosave();
                self.watch_neighbours();
                self.editor.toolbar.tell(format!("Saved {}", paths.join(", ")), false);
                return self.finish_closing();
            }
            Err(Interruption::Question(dialog)) => self.editor.toolbar.dialog = Some(*dialog),
            Err(Interruption::Invalid(error)) => {
                self.report_error("Not saved, because it would not open", &error.into())
            }
            Err(Interruption::Failure(error)) => {
                self.report_error("Not saved", &error);
                if self.file.as_ref() != Some(&request.path) {
                    let name = request.path.display().to_string();
                    self.editor.toolbar.dialog = Some(Dialog::File(Errand::SaveAs, name, false));
                }
            }
        }
        None
    }

    /// Returns the paths that have been written.
    fn write_files(&mut self, request: &SaveRequest) -> Result<Vec<PathBuf>, Interruption> {
        let (path, document) = (&request.path, &self.editor.document);
        let is_new_path = self.file.as_ref() != Some(path);
        let mission =
            self.get_unsaved_mission().cloned().map(|list| (self.get_mission_path(path), list));
        let writes_map =
            is_new_path || mission.is_none() || self.is_map_unsaved() || !storage::exists(path);
        // The mission lists the old path, so a copy has to declare the kinds that it inherited.
        let mut map =
            if is_new_path { document.to_standalone_map(false) } else { document.map().cloned() };
        map.iter().try_for_each(|map| confirm_kinds(request, map))?;

        let (mut plan, mut text) = (AttachmentPlan::default(), None);
        if writes_map {
            let target = if is_new_path { Target::OtherMap } else { Target::OpenMap };
            let base_hash =
                self.content_hash.filter(|_| !is_new_path && !self.lacks_external_change());
            confirm_replacement(request, path, target, base_hash)?;
            if let Some(map) = &mut map {
                plan = AttachmentPlan::new(map, path, request.collision_policy)?;
                confirm_collisions(request, &plan.unresolved_collisions)?;
            }
            let new_text =
                map.as_ref().map_or_else(|| self.format_text(), |map| self.format_mine(map));
            check_opens(path, &new_text, map.is_some().then_some(&plan.result))
                .map_err(Interruption::Invalid)?;
            text = Some(new_text);
        }
        if let Some((mission_path, list)) = &mission {
            let known = self.mission_file.as_ref().filter(|file| !file.has_conflict);
            confirm_replacement(
                request,
                mission_path,
                Target::Mission,
                known.map(|file| file.content_hash),
            )?;
            let rewritten = Some(path.as_path()).filter(|_| writes_map);
            self.check_mission_kinds(mission_path, list, rewritten)
                .map_err(Interruption::Invalid)?;
        }

        let mut written = Vec::new();
        let mut write = |path: &Path, bytes: &[u8]| {
            let is_accepted = request.accepted_risks.contains(&(SaveRisk::ReadOnly, path.into()));
            let replace =
                if is_accepted { storage::replace_read_only_file } else { storage::replace_file };
            written.push(path.to_owned());
            replace(path, bytes).map_err(Error::writing(path)).map_err(Interruption::Failure)
        };
        plan.writes.iter().try_for_each(|(path, bytes)| write(path, bytes))?;
        if let Some((mission_path, list)) = mission {
            let mission_text = list.to_text();
            let mission_file = MissionFile::parse(&mission_path, mission_text.as_bytes())?;
            write(&mission_path, mission_text.as_bytes())?;
            if let Some(workshop) = self.editor.document.workshop() {
                workshop.draft.rebase_mission(&list, &mission_file.list);
            }
            self.mission_file = Some(mission_file);
        }
        if let Some(text) = text {
            write(path, text.as_bytes())?;
            self.record_saved_map(path, &text, plan);
        }
        written.reverse();
        Ok(written)
    }

    fn record_saved_map(&mut self, path: &Path, text: &str, plan: AttachmentPlan) {
        let (document, is_new_path) =
            (&mut self.editor.document, self.file.as_deref() != Some(path));
        if is_new_path {
            self.autosave_file.remove();
            self.autosave_file =
                AutosaveFile::claim_unused(&self.home, &path.to_string_lossy(), document.ending());
            (self.file, self.mission_file) = (Some(path.into()), None);
        }
        if let Some(workshop) = document.workshop() {
            if is_new_path {
                workshop.draft.detach_mission();
                workshop.folder = Folder::default();
            }
            for (old_name, new_name) in &plan.renames {
                workshop.draft.rename_attachment(old_name, new_name);
            }
            for (name, bytes) in plan.adopted {
                if let Err(error) = workshop.draft.attachments.load(&name, bytes) {
                    tracing::warn!("cannot load a file beside the saved mine: {error}");
                }
            }
            workshop.draft.refresh_attachments();
        }
        self.reload_revisions.retain(|&revision| document.includes_revision(revision));
        (self.content_hash, self.stamp) = (Some(xxh3_64(text.as_bytes())), Stamp::of(path));
        (self.saved_revision, self.has_conflict) = (document.revision(), false);
    }

    /// A new mission is named after the mine that it lists, which is at `default_mine` if it has no file.
    fn get_mission_path(&self, default_mine: &Path) -> PathBuf {
        let mine = self.file.as_deref().unwrap_or(default_mine);
        let name = files::name_of(&mine.with_extension("mission"));
        let known = self.mission_file.as_ref().map(|file| file.path.clone());
        known.unwrap_or_else(|| {
            mine.with_file_name(find_numbered_name(&name, |name| {
                files::find_beside(mine, name).is_none()
            }))
        })
    }

    /// Rejects a change of the mission's kinds that stops one of its mines from opening.
    /// `rewritten` is the mine that this save replaces, and checks by itself.
    fn check_mission_kinds(
        &self,
        mission_path: &Path,
        list: &List,
        rewritten: Option<&Path>,
    ) -> Result<(), MapError> {
        let old_kinds = self.mission_file.as_ref().map_or("", |file| &file.list.kinds);
        let levels = list.levels.iter().filter(|_| list.kinds != old_kinds);
        for path in levels.filter_map(|level| files::find_beside(mission_path, &level.file)) {
            let Ok(bytes) = files::read(&path) else { continue };
            let parse = |kinds: &str| {
                let mut attachments = Attachments::beside(&path, &bytes);
                attachments.fetch(kinds, |name| {
                    Some(files::read(&files::find_beside(&path, name)?).ok()?.into())
                });
                let (text, name) = (decode(&bytes), files::name_of(&path));
                let kinds = Some(kinds).filter(|name| !name.is_empty());
                jobs::block_on(Map::from_text_async(&text, &name, &attachments, kinds))
            };
            if Some(path.as_path()) != rewritten && parse(old_kinds).is_ok() {
                parse(&list.kinds)?;
            }
        }
        Ok(())
    }
}

/// Reads `text` as the game would read it from `path`. `attachments` is `None` for an arena.
pub(super) fn check_opens(
    path: &Path,
    text: &str,
    attachments: Option<&Attachments>,
) -> Result<(), MapError> {
    let name = files::name_of(path);
    let Some(attachments) = attachments else { return Layout::from_text(text, &name).map(drop) };
    let map = jobs::block_on(Map::from_text_async(text, &name, attachments, None))?;
    Level::new(map, &name).map(drop)
}

/// Asks for a replacement for each robot kind that `map` uses and that is not defined.
fn confirm_kinds(request: &SaveRequest, map: &Map) -> Result<(), Interruption> {
    let unknown_kinds =
        Vec::from_iter(map.kinds_file.iter().flat_map(|file| file.iter_placeholders()));
    if unknown_kinds.is_empty() {
        return Ok(());
    }
    let all_kinds = map.variants().filter(|&(_, (archetype, _))| archetype != RobotKind::Guide);
    let defined_kinds = Vec::from_iter(
        all_kinds.map(|(name, _)| name).filter(|name| !unknown_kinds.contains(name)),
    );
    let suggest_replacement = |&unknown: &&str| {
        let nearest = names::nearest(unknown, defined_kinds.iter().copied());
        (unknown.to_owned(), nearest.unwrap_or(RobotKind::Gunner.into()).to_owned())
    };
    Err(Dialog::UnknownKinds {
        request: SaveRequest {
            kind_replacements: unknown_kinds.iter().map(suggest_replacement).collect(),
            ..request.clone()
        },
        defined_kinds: defined_kinds.into_iter().map(String::from).collect(),
    }
    .into())
}

/// Asks about each risk of replacing `path` that `request` has not accepted. `base_hash` is the
/// hash of the content that the new version includes, if there is such content.
fn confirm_replacement(
    request: &SaveRequest,
    path: &Path,
    target: Target,
    base_hash: Option<u64>,
) -> Result<(), Interruption> {
    if !storage::is_file(path) {
        return Ok(());
    }
    let (bytes, name) = (files::read(path)?, path.display());
    let is_unchanged = base_hash == Some(xxh3_64(&bytes));
    let overwrite = (!is_unchanged).then(|| match target {
        Target::OtherMap => format!("{name} already exists."),
        _ => {
            format!("{name} has been changed by another program. Saving would discard that change.")
        }
    });
    let encoding = describe_encoding_guess(path, &bytes).filter(|_| target != Target::OtherMap);
    let encoding = encoding.map(|warning| {
        format!(
            "{warning}\nSaving converts the file to UTF-8, and makes any misread text permanent."
        )
    });
    let read_only = storage::is_read_only(path).then(|| format!("{name} is read-only."));
    for (risk, text, label) in [
        (SaveRisk::Overwrite, overwrite, "Overwrite it"),
        (SaveRisk::GuessedEncoding, encoding, "Convert it"),
        (SaveRisk::ReadOnly, read_only, "Replace it"),
    ] {
        let acceptance = (risk, path.to_owned());
        let Some(text) = text.filter(|_| !request.accepted_risks.contains(&acceptance)) else {
            continue;
        };
        let mut accepted = request.clone();
        accepted.accepted_risks.push(acceptance);
        let reload = match target {
            Target::OpenMap => Some(Request::Reload),
            Target::Mission => Some(Request::ReloadMission),
            Target::OtherMap => None,
        };
        let reload = reload.filter(|_| risk == SaveRisk::Overwrite);
        let mut other_answers = vec![(label, Request::ContinueSave(accepted))];
        other_answers.extend(reload.map(|reload| ("Load it (can be undone)", reload)));
        let default_answer = (target != Target::Mission)
            .then_some(("Save under another name", Request::AskName(Errand::SaveAs)));
        return Err(Dialog::Question { text, default_answer, other_answers }.into());
    }
    Ok(())
}

fn confirm_collisions(request: &SaveRequest, collisions: &[PathBuf]) -> Result<(), Interruption> {
    if collisions.is_empty() {
        return Ok(());
    }
    let paths = String::from_iter(collisions.iter().map(|path| format!("\n{}", path.display())));
    let answer = |label, policy| {
        let request = SaveRequest { collision_policy: Some(policy), ..request.clone() };
        (label, Request::ContinueSave(request))
    };
    Err(Dialog::Question {
        text: format!(
            "These files differ from the mine's textures or kinds of the same names:{paths}"
        ),
        default_answer: Some(answer("Keep both", CollisionPolicy::KeepBoth)),
        other_answers: vec![
            answer("Use these files", CollisionPolicy::UseExisting),
            answer("Overwrite these files", CollisionPolicy::ReplaceExisting),
        ],
    }
    .into())
}

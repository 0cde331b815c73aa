//! What the editor does with a file that the mapper names: opening it, and packing or exporting to it.

use std::path::{Path, PathBuf};

use winze_editor::{Dialog, Errand, Request, SaveRequest, SaveRisk};
use winze_map::attachments::named_in;
use winze_map::descent::Edition;
use winze_map::{FileKind, MapError, files, names};
use winze_mission::{Mission, pack};
use winze_platform::storage;

use super::saving::check_opens;
use super::source::Source;
use super::{EditorRequest, EditorSession};
use crate::app::{Error, Shipment};

/// What takes the place of a map that is closed.
#[derive(Clone)]
pub enum Next {
    Nothing,
    /// An arena, with `true`.
    Blank(bool),
    File(PathBuf),
}

impl EditorSession {
    fn edition(&self) -> Edition {
        let map = self.editor.document.map();
        let own = map.and_then(|map| {
            map.keeps_to.or(map.origin.as_ref().map(|own| own.edition.full_game()))
        });
        own.unwrap_or(Edition::Descent2)
    }

    pub(super) fn ask_name(&mut self, errand: Errand) {
        let own = self.suggested_file();
        let shared = self.mission_file.as_ref().map_or(&own, |mission| &mission.path);
        let path = match errand {
            Errand::SaveAs => own.clone(),
            Errand::Open => storage::folder_of(&own).join(""),
            Errand::Pack if self.file.is_none() => {
                return self
                    .editor
                    .toolbar
                    .tell("Save the mine first: a pack is made of the files in its folder", true);
            }
            Errand::Pack => shared.with_extension("zip"),
            Errand::ToDescent(_) => own.with_extension(self.edition().ending()),
        };
        let toolbar = &mut self.editor.toolbar;
        let root = storage::working_folder();
        let shown = |path: &Path| match (toolbar.is_in_browser, errand) {
            (true, Errand::Open) => path.strip_prefix(&root).unwrap_or(path).display().to_string(),
            (true, _) => files::name_of(path),
            (false, _) => path.display().to_string(),
        };
        let list = |directory: &Path| storage::list(directory).unwrap_or_default();
        let mut maps = list(if toolbar.is_in_browser { &root } else { storage::folder_of(&own) });
        if toolbar.is_in_browser {
            // Each import has a directory of its own.
            maps.extend(Vec::from_iter(maps.iter().flat_map(|entry| list(entry))));
        }
        maps.retain(|path| FileKind::of_name(&files::name_of(path)).is_some());
        maps.sort();
        let name = if errand == Errand::Open && toolbar.is_in_browser {
            String::new()
        } else {
            shown(&path)
        };
        let get_label =
            |path: &Path| if toolbar.is_in_browser { shown(path) } else { files::name_of(path) };
        toolbar.nearby = maps.iter().map(|path| (get_label(path), shown(path))).collect();
        toolbar.dialog = Some(Dialog::File(errand, name, false));
    }

    /// The typed dialog comes back if the system's gives nothing, as it does where there is none.
    pub(super) fn browse(&mut self, errand: Errand, name: String) -> Option<EditorRequest> {
        #[cfg(any(unix, windows))]
        {
            let typed = Path::new(&name);
            let folder = if storage::is_folder(typed) { typed } else { storage::folder_of(typed) };
            let dialog = rfd::FileDialog::new().set_directory(storage::real_path(folder));
            let chosen = match errand {
                Errand::Open => dialog.pick_file(),
                _ => dialog.set_file_name(files::name_of(typed)).save_file(),
            };
            if let Some(path) = chosen {
                return self.grant(Request::File(errand, path.to_string_lossy().into(), false));
            }
        }
        self.editor.toolbar.dialog = Some(Dialog::File(errand, name, false));
        None
    }

    /// `may_replace` is whether the user has agreed to replace an existing file called `name`.
    pub(super) fn run_errand(
        &mut self,
        errand: Errand,
        name: &str,
        may_replace: bool,
    ) -> Option<EditorRequest> {
        let name = name.trim();
        let file_name = name.rsplit(std::path::is_separator).next().unwrap_or_default();
        if names::stem(file_name).trim_matches(['.', ' ']).is_empty() {
            self.editor.toolbar.tell("The file name is empty", true);
            self.editor.toolbar.dialog = Some(Dialog::File(errand, name.into(), false));
            return None;
        }
        let ending = match errand {
            Errand::Open => return self.close_for(Next::File(name.into())),
            Errand::SaveAs => self.editor.document.ending(),
            Errand::Pack => "zip",
            Errand::ToDescent(_) => Edition::of_file(name).unwrap_or(self.edition()).ending(),
        };
        let is_in_browser = self.editor.toolbar.is_in_browser;
        let name = if is_in_browser { file_name } else { name };
        let name =
            if files::extension(name) == ending { name.into() } else { format!("{name}.{ending}") };
        // In a browser, a map stays in the directory that has its textures.
        let path = if is_in_browser {
            self.suggested_file().with_file_name(&name)
        } else {
            name.clone().into()
        };
        let path = storage::real_path(&path);
        if errand == Errand::SaveAs {
            if !may_replace && storage::exists(&path) && Some(&path) != self.file.as_ref() {
                self.editor.toolbar.dialog = Some(Dialog::File(errand, name, true));
                return None;
            }
            let accepted_risks =
                Vec::from_iter(may_replace.then(|| (SaveRisk::Overwrite, path.clone())));
            return self.save(SaveRequest { accepted_risks, ..SaveRequest::new(path) });
        }
        let shipment = self.shipment(errand, &path)?;
        let result = shipment.and_then(|shipment| self.ship(shipment, errand, name, may_replace));
        result.map_err(|error| self.report_error("Not written", &error)).ok()?
    }

    /// `None` if the mine had to be saved first, and has not been.
    fn shipment(&mut self, errand: Errand, path: &Path) -> Option<Result<Shipment, Error>> {
        let has_mission = self.editor.document.get_mission().is_some();
        if let Errand::ToDescent(has_archive) = errand
            && !(has_archive && has_mission)
        {
            return Some(Shipment::for_descent(&self.build_mission(false), 0, path, has_archive));
        }
        if self.is_unsaved() || self.content_hash.is_none() {
            self.grant(Request::Save);
        }
        let file =
            self.file.as_ref().filter(|_| !self.is_unsaved() && self.content_hash.is_some())?;
        let mission =
            Mission::open(self.mission_file.as_ref().map_or(file, |mission| &mission.path));
        Some(mission.map_err(Error::from).and_then(|mission| match errand {
            Errand::Pack => Shipment::pack(&mission, path),
            _ => {
                let index =
                    mission.names().position(|name| names::are_same(name, &files::name_of(file)));
                Shipment::for_descent(&mission, index.unwrap_or(0), path, true)
            }
        }))
    }

    fn ship(
        &mut self,
        shipment: Shipment,
        errand: Errand,
        name: String,
        may_replace: bool,
    ) -> Result<Option<EditorRequest>, Error> {
        let is_in_browser = self.editor.toolbar.is_in_browser;
        if !is_in_browser {
            if shipment.clash().is_some() && !may_replace {
                self.editor.toolbar.dialog = Some(Dialog::File(errand, name, true));
                return Ok(None);
            }
            shipment.write()?;
        }
        let Shipment { files, warnings } = shipment;
        let files =
            Vec::from_iter(files.into_iter().map(|(path, bytes)| (files::name_of(&path), bytes)));
        let written = Vec::from_iter(files.iter().map(|(name, _)| &name[..]));
        self.report_warnings(format!("Wrote {}", written.join(", ")), warnings);
        Ok(is_in_browser.then_some(EditorRequest::Download(files)))
    }

    /// Shows `outcome` in the status line, and all of `warnings` in a dialog.
    fn report_warnings(&mut self, outcome: String, warnings: Vec<String>) {
        let heading = match warnings.len() {
            0 => return self.editor.toolbar.tell(outcome, false),
            1 => format!("{outcome}, with 1 warning"),
            warning_count => format!("{outcome}, with {warning_count} warnings"),
        };
        self.editor.toolbar.tell(&heading, false);
        self.editor.toolbar.dialog = Some(Dialog::Report { heading, lines: warnings });
    }

    /// Hands the map to the browser: its file alone, or a zip if it has textures or kinds.
    /// A mine that would not open is downloaded too, with warnings, so that work can be taken out.
    pub(super) fn download(&mut self) -> Option<EditorRequest> {
        let (path, map) = (self.suggested_file(), self.editor.document.to_standalone_map(false));
        let text = map.as_ref().map_or_else(|| self.format_text(), |map| self.format_mine(map));
        let attachments = map.map(|map| map.collect_attachments());
        let errors = check_opens(&path, &text, attachments.as_ref()).err();
        let mut warnings = errors.map_or(Vec::new(), |error| Error::from(error).lines());
        let attachments = attachments.unwrap_or_default();
        let named = named_in(text.as_bytes()).into_iter();
        let missing = named.filter(|name| attachments.get(name).is_none());
        warnings.extend(missing.map(|name| format!("{name} is missing, and is not included")));
        let (mut name, mut bytes) = (files::name_of(&path), text.into_bytes());
        if !attachments.0.is_empty() {
            let members = [vec![(name, bytes.into())], attachments.0].concat();
            name = files::name_of(&path.with_extension("zip"));
            let zip = pack::write_pack(&members).map_err(|message| MapError::new(&name, message));
            bytes = zip.map_err(|error| self.report_error("Not downloaded", &error.into())).ok()?;
        }
        self.report_warnings(format!("Downloaded {name}"), warnings);
        Some(EditorRequest::Download(vec![(name, bytes)]))
    }

    /// Asks first if there is unsaved work.
    pub(super) fn close_for(&mut self, next: Next) -> Option<EditorRequest> {
        if let Next::File(path) = &next
            && let Err(error) =
                Mission::open(path).and_then(|mission| Source::from_mission(&mission, 0))
        {
            self.editor.toolbar.tell(&error.problems()[0].message, true);
            self.editor.toolbar.dialog =
                Some(Dialog::File(Errand::Open, path.display().to_string(), false));
            return None;
        }
        self.keep_copy();
        self.closing = Some(next);
        self.editor.toolbar.dialog = self.is_unsaved().then_some(Dialog::Unsaved);
        if self.is_unsaved() { None } else { self.finish_closing() }
    }

    pub(super) fn finish_closing(&mut self) -> Option<EditorRequest> {
        let next = match self.closing.take()? {
            Next::Nothing => return Some(EditorRequest::Close),
            Next::Blank(is_arena) => Ok(Self::blank(&self.home, is_arena)),
            Next::File(path) => Self::open(&self.home, &path, None),
        };
        let next = next.map_err(|error| self.editor.toolbar.tell(error, true)).ok()?;
        Some(EditorRequest::Edit(Box::new(next)))
    }
}

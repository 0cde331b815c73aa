//! The editor's files: opening and saving them, watching them, and autosaving unsaved work.

mod autosave;
mod errands;
mod neighbours;
mod recovery;
mod saving;
mod source;

use std::path::{Path, PathBuf};

use glam::UVec2;
use winze_editor::{Dialog, Editor, Errand, Request, SaveRequest, TestFlight};
use winze_map::{Comments, Level, Map, MapError, decode, files, printable};
use winze_mission::Mission;
use winze_mission::list::List;
use winze_platform::storage::{self, Stamp};
use xxhash_rust::xxh3::xxh3_64;

use super::{Error, Home};
use autosave::AutosaveFile;
pub use autosave::{AutosaveSummary, list_autosaves};
use errands::Next;
use neighbours::MissionFile;
use source::Source;

/// Seconds between looks at the file, and between copies of unsaved work.
pub const WATCH_INTERVAL: f32 = 1.0;

/// What the editor needs of the shell.
pub enum EditorRequest {
    Play(Box<Mission>, TestFlight),
    /// Each file's name, and its bytes.
    Download(Vec<(String, Vec<u8>)>),
    /// Another map takes this one's place.
    Edit(Box<EditorSession>),
    Close,
}

pub struct EditorSession {
    pub editor: Editor,
    /// `None` until a map that has no file of its own has been saved.
    file: Option<PathBuf>,
    /// What a map with no file was opened as, without its extension.
    stem: String,
    /// Its name in the mission that was opened, or "" for a blank map.
    level_name: String,
    home: Home,
    /// Those of the text that was last read.
    comments: Comments,
    /// Every file that was read to open the map.
    pub sources: Vec<PathBuf>,
    /// The hash of the content of `file` that was last read or written.
    content_hash: Option<u64>,
    /// The stamp of `file` when it was last checked.
    stamp: Option<Stamp>,
    /// The revision that `file` holds.
    saved_revision: u64,
    /// The revisions that brought in external changes of `file`.
    reload_revisions: Vec<u64>,
    /// Restored work lacks an external change of `file`.
    has_conflict: bool,
    mission_file: Option<MissionFile>,
    autosave_file: AutosaveFile,
    /// The revision and the unsaved mission that `autosave_file` was last updated for.
    autosaved_state: Option<(u64, Option<List>)>,
    since_watch: f32,
    /// The mapper has asked to close, and is being asked in turn.
    closing: Option<Next>,
}

impl EditorSession {
    pub fn blank(home: &Home, is_arena: bool) -> Self {
        Self::with_recovery(home, Source::blank(is_arena))
    }

    /// A `.mine` or `.arena` file that is not there yet is begun.
    pub fn open(home: &Home, path: &Path, level: Option<&str>) -> Result<Self, Error> {
        Ok(Self::with_recovery(home, Source::open(path, level)?))
    }

    pub fn of_level(home: &Home, mission: &Mission, level: usize) -> Result<Self, Error> {
        Ok(Self::with_recovery(home, Source::from_mission(mission, level)?))
    }

    fn new(home: &Home, source: Source) -> Self {
        let ([key, _], file) =
            (source.get_autosave_keys(), source.file.as_deref().map(storage::real_path));
        let mut session = Self {
            autosave_file: AutosaveFile::claim_unused(home, &key, source.document.ending()),
            autosaved_state: None,
            editor: Editor::new(source.document),
            stamp: file.as_deref().and_then(Stamp::of),
            file,
            stem: source.stem,
            level_name: source.level_name,
            home: home.clone(),
            comments: source.comments,
            sources: source.read_paths,
            content_hash: source.content_hash,
            saved_revision: 0,
            reload_revisions: Vec::new(),
            has_conflict: false,
            mission_file: None,
            since_watch: WATCH_INTERVAL,
            closing: None,
        };
        session.watch_neighbours();
        let kinds_file = session.editor.document.map().and_then(|map| map.kinds_file.as_ref());
        let unknown_kinds =
            Vec::from_iter(kinds_file.iter().flat_map(|file| file.iter_placeholders()));
        let kinds_warning = (!unknown_kinds.is_empty()).then(|| {
            let kinds = unknown_kinds.join(", ");
            format!("These robot kinds are not defined: {kinds}. Save will ask what replaces them")
        });
        let toolbar = &mut session.editor.toolbar;
        let load_error = Some(toolbar.news.0.clone()).filter(|message| !message.is_empty());
        let warnings =
            Vec::from_iter([source.warning, load_error, kinds_warning].into_iter().flatten());
        toolbar.tell(printable(&warnings.join(". ")), !warnings.is_empty());
        session
    }

    /// Parses the text of this map's file or autosave.
    fn parse_text(&self, text: &str) -> Result<(Level, Comments), MapError> {
        let (name, file) = (files::name_of(&self.suggested_file()), self.file.as_deref());
        source::load_level(&Mission::of_text(&name, text.into(), file), text, file)
    }

    /// Returns the map as a mission of one level, with the textures and kinds that the editor shows.
    fn build_mission(&self, starts_at_camera: bool) -> Mission {
        let (name, document) = (files::name_of(&self.suggested_file()), &self.editor.document);
        match document.to_standalone_map(starts_at_camera) {
            Some(map) => Mission::from_map(&name, &map),
            None => Mission::of_text(&name, document.to_text(), None),
        }
    }

    /// Returns the map's text with its comments.
    fn format_text(&self) -> String {
        let document = &self.editor.document;
        self.comments.restore(document.to_text(), document.map())
    }

    /// The same for `map`, a variant of the edited mine.
    fn format_mine(&self, map: &Map) -> String {
        self.comments.restore(map.to_text(), Some(map))
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_map_unsaved() || self.get_unsaved_mission().is_some()
    }

    fn is_map_unsaved(&self) -> bool {
        self.editor.document.revision() != self.saved_revision
    }

    /// Whether the file has an external change that has been read, and that the document lacks.
    fn lacks_external_change(&self) -> bool {
        let is_undone = |&revision: &u64| !self.editor.document.includes_revision(revision);
        self.has_conflict || self.reload_revisions.iter().any(is_undone)
    }

    /// Shows the first line of `error` in the status line, and all in a dialog if there are more.
    fn report_error(&mut self, heading: &str, error: &Error) {
        let (lines, toolbar) = (error.lines(), &mut self.editor.toolbar);
        toolbar.tell(format!("{heading}. {}", lines[0]), true);
        if lines.len() > 1 {
            toolbar.dialog = Some(Dialog::Report { heading: heading.into(), lines });
        }
    }

    /// Asks first if there is unsaved work.
    pub fn ask_to_close(&mut self) -> Option<EditorRequest> {
        self.close_for(Next::Nothing)
    }

    pub fn advance(&mut self, size: UVec2, ui_scale: f32, seconds: f32) -> Option<EditorRequest> {
        self.since_watch += seconds;
        if self.since_watch >= WATCH_INTERVAL {
            self.since_watch = 0.0;
            self.watch();
            self.keep_copy();
        }
        let (mark, toolbar) =
            (if self.is_unsaved() { "  (not saved)" } else { "" }, &mut self.editor.toolbar);
        toolbar.caption = self
            .file
            .as_deref()
            .and_then(Path::file_name)
            .map_or(self.stem.clone(), |name| name.display().to_string())
            + mark;
        self.closing.take_if(|_| toolbar.dialog.is_none());
        let requests = self.editor.advance(size, ui_scale, seconds);
        requests.into_iter().find_map(|request| self.grant(request))
    }

    pub fn suggested_file(&self) -> PathBuf {
        let name = format!("{}.{}", self.stem, self.editor.document.ending());
        self.file.clone().unwrap_or_else(|| storage::working_folder().join(name))
    }

    fn grant(&mut self, request: Request) -> Option<EditorRequest> {
        match (request, self.file.clone()) {
            (Request::Save, None) => self.ask_name(Errand::SaveAs),
            (Request::AskName(errand), _) => self.ask_name(errand),
            (Request::Browse(errand, name), _) => return self.browse(errand, name),
            (Request::New(is_arena), _) => return self.close_for(Next::Blank(is_arena)),
            (Request::Save, Some(file)) => return self.save(SaveRequest::new(file)),
            (Request::ContinueSave(request), _) => return self.save(request),
            (Request::File(errand, name, may_replace), _) => {
                return self.run_errand(errand, &name, may_replace);
            }
            (Request::Reload, _) => self.reload(),
            (Request::ReloadMission, _) => self.reload_mission(),
            (Request::Play(from_camera), _) => {
                self.keep_copy();
                let mission = self.build_mission(from_camera);
                let flight = self.editor.document.workshop().map(|own| own.panels.test_flight);
                return Some(EditorRequest::Play(Box::new(mission), flight.unwrap_or_default()));
            }
            (Request::Download, _) => return self.download(),
            (Request::Close, _) => return self.ask_to_close(),
            (Request::Abandon, _) => {
                self.discard_autosave();
                self.closing.get_or_insert(Next::Nothing);
                return self.finish_closing();
            }
        }
        None
    }

    fn watch(&mut self) {
        let Some(file) = self.file.clone() else { return };
        self.watch_neighbours();
        let stamp = Stamp::of(&file);
        if std::mem::replace(&mut self.stamp, stamp) == stamp
            || !files::read(&file).is_ok_and(|bytes| Some(xxh3_64(&bytes)) != self.content_hash)
        {
            return;
        }
        if self.is_map_unsaved() {
            let message = "The file has been changed by another program. \
                           Your edits are kept, and Save will ask what to do";
            self.editor.toolbar.tell(message, true)
        } else {
            self.reload()
        }
    }

    fn reload(&mut self) {
        let Some(file) = self.file.clone() else { return };
        match self.load_file(&file) {
            Ok(Some(warning)) => self.editor.toolbar.tell(warning, true),
            Ok(None) => {
                let message =
                    format!("{} has changed, and has been reloaded", files::name_of(&file));
                self.editor.toolbar.tell(message, false)
            }
            Err(error) => self.editor.toolbar.tell(format!("Not loaded: {error}"), true),
        }
    }

    /// Replaces the document with the content of `file`, as an edit. Returns any warning.
    fn load_file(&mut self, file: &Path) -> Result<Option<String>, String> {
        let bytes = files::read(file).map_err(|error| error.to_string())?;
        let (level, comments) =
            self.parse_text(&decode(&bytes)).map_err(|error| error.to_string())?;
        let (document, label) =
            (&mut self.editor.document, format!("reload of {}", files::name_of(file)));
        let previous_revision = document.revision();
        document.replace(&level, &label)?;
        self.saved_revision = document.revision();
        self.reload_revisions.retain(|&revision| document.includes_revision(revision));
        self.reload_revisions
            .extend(Some(self.saved_revision).filter(|&revision| revision != previous_revision));
        (self.comments, self.content_hash) = (comments, Some(xxh3_64(&bytes)));
        (self.has_conflict, self.autosaved_state) = (false, None);
        Ok(source::describe_encoding_guess(file, &bytes))
    }
}

#[cfg(test)]
mod tests;

//! The files beside a mine, which the editor offers, and reads again when they change.

use std::path::PathBuf;

use winze_map::attachments::AttachmentKind;
use winze_map::pictures::Picture;
use winze_map::{FileKind, KindsFile, files, names};
use winze_mission::list::List;
use winze_platform::storage::Stamp;

use super::attachment_cache::{decode_texture, parse_kinds};
use super::edit::Refusal;
use super::workshop::Workshop;

#[derive(Clone, PartialEq)]
pub struct Neighbour {
    pub name: String,
    pub path: PathBuf,
    pub stamp: Option<Stamp>,
}

#[derive(Default)]
pub struct Folder {
    /// That of the mine's own file, or nothing.
    pub own_name: String,
    pub files: Vec<Neighbour>,
}

impl Folder {
    /// The maps and their attachments, among the paths of a folder.
    pub fn of(own_name: String, mut paths: Vec<PathBuf>) -> Self {
        paths.sort();
        let neighbour = |path: PathBuf| {
            let name = files::name_of(&path);
            let is_wanted =
                AttachmentKind::of(&name).is_some() || FileKind::of_name(&name).is_some();
            (is_wanted && !name.starts_with('.')).then(|| Neighbour {
                name,
                stamp: Stamp::of(&path),
                path,
            })
        };
        Self { own_name, files: paths.into_iter().filter_map(neighbour).collect() }
    }

    pub fn of_kind(&self, kind: AttachmentKind) -> impl Iterator<Item = &Neighbour> {
        self.files.iter().filter(move |own| AttachmentKind::of(&own.name) == Some(kind))
    }

    fn find(&self, name: &str) -> Option<&Neighbour> {
        self.files
            .iter()
            .filter(|own| names::are_same(&own.name, name))
            .min_by_key(|own| own.name != name)
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, Refusal> {
        let file = self.find(name).ok_or_else(|| format!("{name} is not beside the map"))?;
        files::read(&file.path).map_err(|error| error.to_string())
    }

    pub fn picture(&self, name: &str) -> Result<Picture, Refusal> {
        decode_texture(name, self.read(name)?.into())
    }

    pub fn kinds(&self, name: &str) -> Result<KindsFile, Refusal> {
        parse_kinds(name, self.read(name)?.into())
    }
}

impl Workshop {
    /// Reloads the textures and kinds files that have changed since the last `folder`. Returns the
    /// name of one, or the error in one.
    pub fn follow_folder(&mut self, folder: Folder) -> Option<Result<String, Refusal>> {
        let old = std::mem::replace(&mut self.folder, folder);
        let has_changed = |name: &str| {
            !old.own_name.is_empty()
                && self.folder.find(name).is_some_and(|now| Some(now) != old.find(name))
        };
        let inherited_kinds = self.draft.get_inherited_kinds_name().to_owned();
        let is_new = self.draft.attachments.request_kinds(&inherited_kinds);
        let names = Vec::from_iter(self.draft.attachments.iter_names().map(String::from));
        let mut results = Vec::new();
        for name in names {
            // Loading a kinds file that was invalid when the mine was opened gives the cause.
            let is_first_load = (is_new || old.own_name.is_empty())
                && AttachmentKind::of(&name) == Some(AttachmentKind::Kinds)
                && self.draft.attachments.get_kinds(&name).bytes().is_none();
            if is_first_load || has_changed(&name) {
                let bytes = self.folder.read(&name);
                match bytes.and_then(|bytes| self.draft.attachments.load(&name, bytes.into())) {
                    Ok(has_new_content) if is_first_load || !has_new_content => {}
                    result => results.push(result.map(|_| name)),
                }
            }
        }
        self.draft.refresh_attachments();
        results.into_iter().reduce(Result::and)
    }

    /// Edits the mission's list. A kinds file that it newly names has to be valid.
    pub fn change_mission(&mut self, list: &List) -> Result<(), Refusal> {
        if !list.kinds.is_empty() && list.kinds != self.draft.get_inherited_kinds_name() {
            self.draft.attachments.load(&list.kinds, self.folder.read(&list.kinds)?.into())?;
        }
        self.draft.change_mission(list)?;
        self.draft.refresh_attachments();
        Ok(())
    }
}

//! The latest valid version of each texture and kinds file that a mine or its undo history uses.

use std::collections::BTreeMap;
use std::sync::Arc;

use winze_map::attachments::AttachmentKind;
use winze_map::pictures::{Image, Picture};
use winze_map::{KindsFile, Map};

use super::edit::Refusal;

/// Both maps are keyed by file name. An entry without bytes is a file that has yet to be read.
#[derive(Default)]
pub struct AttachmentCache {
    textures: BTreeMap<String, Picture>,
    kinds_files: BTreeMap<String, KindsFile>,
}

pub fn decode_texture(name: &str, bytes: Arc<[u8]>) -> Result<Picture, Refusal> {
    let image = Image::decode(&bytes).map_err(|message| format!("{name} {message}"))?;
    Ok(Picture { name: name.into(), bytes: Some(bytes), image: Some(image.into()) })
}

pub fn parse_kinds(name: &str, bytes: Arc<[u8]>) -> Result<KindsFile, Refusal> {
    KindsFile::read(name, bytes).map_err(|error| error.problems()[0].message.clone())
}

impl AttachmentCache {
    /// Adds the files of `map`. One that is missing or invalid there keeps its cached version.
    pub fn insert_from_map(&mut self, map: &Map) {
        for picture in &map.pictures {
            if picture.image.is_some() || !self.textures.contains_key(&picture.name) {
                self.textures.insert(picture.name.clone(), picture.clone());
            }
        }
        if let Some(file) = &map.kinds_file
            && !file.name.is_empty()
            && (file.bytes().is_some() || !self.kinds_files.contains_key(&file.name))
        {
            self.kinds_files.insert(file.name.clone(), file.clone());
        }
    }

    /// Adds an unread entry for the kinds file `name`. Returns false if `name` is known or empty.
    pub fn request_kinds(&mut self, name: &str) -> bool {
        let is_new = !name.is_empty() && !self.kinds_files.contains_key(name);
        if is_new {
            self.kinds_files.insert(name.into(), KindsFile::unavailable(name));
        }
        is_new
    }

    /// Decodes `bytes` as the file `name`. Returns whether they differ from the cached version.
    pub fn load(&mut self, name: &str, bytes: Arc<[u8]>) -> Result<bool, Refusal> {
        if self.iter().any(|entry| entry == (name, Some(&bytes))) {
            return Ok(false);
        }
        if AttachmentKind::of(name) == Some(AttachmentKind::Kinds) {
            self.kinds_files.insert(name.into(), parse_kinds(name, bytes)?);
        } else {
            self.textures.insert(name.into(), decode_texture(name, bytes)?);
        }
        Ok(true)
    }

    pub fn rename(&mut self, old_name: &str, new_name: &str) {
        if let Some(picture) = self.textures.remove(old_name) {
            self.textures.insert(new_name.into(), Picture { name: new_name.into(), ..picture });
        }
        if let Some(mut file) = self.kinds_files.remove(old_name) {
            new_name.clone_into(&mut file.name);
            self.kinds_files.insert(new_name.into(), file);
        }
    }

    fn iter(&self) -> impl Iterator<Item = (&str, Option<&Arc<[u8]>>)> {
        let textures = self.textures.values().map(|file| (&file.name[..], file.bytes.as_ref()));
        textures.chain(self.kinds_files.values().map(|file| (&file.name[..], file.bytes())))
    }

    pub fn iter_names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(name, _)| name)
    }

    pub fn get_kinds(&self, name: &str) -> KindsFile {
        self.kinds_files.get(name).cloned().unwrap_or_else(|| KindsFile::unavailable(name))
    }

    /// Gives `map` the cached version of each of its textures. Returns whether any differed.
    pub fn update_textures(&self, map: &mut Map) -> bool {
        let get_pointer = |picture: &Picture| picture.image.as_ref().map(Arc::as_ptr);
        let mut has_changed = false;
        for picture in &mut map.pictures {
            if let Some(cached) = self.textures.get(&picture.name) {
                has_changed |= get_pointer(cached) != get_pointer(picture);
                picture.clone_from(cached);
            }
        }
        has_changed
    }
}

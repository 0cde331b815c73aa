//! The files that go with a map: its pictures, its music and its kinds.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::text::tokens::{self, Tokens};
use super::{Map, decode, files, limits, names};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttachmentKind {
    Picture,
    Music,
    Kinds,
}

impl AttachmentKind {
    /// `None` unless the word can name such a file in a map.
    pub fn of(word: &str) -> Option<Self> {
        let kind = match files::extension(word).as_str() {
            "png" | "jpg" | "jpeg" => Self::Picture,
            "ogg" => Self::Music,
            "toml" => Self::Kinds,
            _ => return None,
        };
        let is_banned = |character: char| character.is_control() || "/\\:".contains(character);
        // A mine has no escape for a quotation mark in a quoted name. Only a mission names music.
        let is_unquotable = kind != Self::Music && word.contains('"') && tokens::needs_quotes(word);
        (!word.contains(is_banned) && !is_unquotable).then_some(kind)
    }
}

/// Files by their names, in any letter case.
#[derive(Clone, Debug, Default)]
pub struct Attachments(pub Vec<(String, Arc<[u8]>)>);

impl Attachments {
    pub fn get(&self, name: &str) -> Option<&Arc<[u8]>> {
        let find = |is_it: fn(&str, &str) -> bool| self.0.iter().find(|own| is_it(&own.0, name));
        find(|own, name| own == name).or_else(|| find(names::are_same)).map(|(_, bytes)| bytes)
    }

    pub fn of_kind(&self, kind: AttachmentKind) -> impl Iterator<Item = &(String, Arc<[u8]>)> {
        self.0.iter().filter(move |(name, _)| AttachmentKind::of(name) == Some(kind))
    }

    /// `read` is not asked for a file that is here already.
    pub fn fetch(&mut self, name: &str, read: impl FnOnce(&str) -> Option<Arc<[u8]>>) {
        if self.0.iter().all(|own| own.0 != name) {
            self.0.extend(read(name).map(|bytes| (name.into(), bytes)));
        }
    }

    /// Those beside `path` that the text of a mine names.
    pub fn beside(path: &std::path::Path, mine: &[u8]) -> Self {
        let mut attachments = Self::default();
        for name in named_in(mine) {
            attachments.fetch(&name, |name| {
                Some(files::read(&files::find_beside(path, name)?).ok()?.into())
            });
        }
        attachments
    }
}

/// The pictures and the file of kinds that the text of a mine names.
pub fn named_in(mine: &[u8]) -> Vec<String> {
    let text = decode(mine);
    // Most lines of a large mine have no file extension, and need not be tokenized.
    let has_extension = |line: &&str| {
        line.as_bytes().windows(2).any(|pair| pair[0] == b'.' && pair[1].is_ascii_alphabetic())
    };
    let (mut textures, mut kinds) = (BTreeSet::new(), None);
    for mut line in text.lines().filter(has_extension).map(Tokens::new) {
        let keyword = line.next().unwrap_or_default();
        if keyword.eq_ignore_ascii_case("face") {
            let values = line.filter_map(tokens::split_option).map(|(_, value)| value);
            textures.extend(
                values
                    .map(tokens::unquote)
                    .filter(|name| AttachmentKind::of(name) == Some(AttachmentKind::Picture)),
            );
        } else if keyword.eq_ignore_ascii_case("kinds") {
            kinds = kinds.or(line.next().map(tokens::unquote));
        }
    }
    let kinds = kinds.filter(|name| AttachmentKind::of(name) == Some(AttachmentKind::Kinds));
    textures.into_iter().take(limits::PICTURES).chain(kinds).map(Into::into).collect()
}

impl Map {
    /// Returns the files that this map's text names, as they were last read.
    pub fn collect_attachments(&self) -> Attachments {
        let surfaces = self.all_faces().flat_map(|(_, face)| [Some(face.surface), face.decal]);
        let used_indices = BTreeSet::from_iter(surfaces.filter_map(|surface| surface?.picture));
        let textures = used_indices
            .into_iter()
            .filter_map(|index| self.pictures.get(usize::from(index)))
            .map(|picture| (&picture.name, picture.bytes.as_ref()));
        let kinds = self.get_declared_kinds().map(|file| (&file.name, file.bytes()));
        let files = textures.chain(kinds);
        Attachments(
            files.filter_map(|(name, bytes)| Some((name.clone(), bytes?.clone()))).collect(),
        )
    }

    /// Makes the map refer to the texture or kinds file `old_name` as `new_name`.
    pub fn rename_attachment(&mut self, old_name: &str, new_name: &str) {
        for picture in self.pictures.iter_mut().filter(|picture| picture.name == old_name) {
            picture.name = new_name.into();
        }
        if let Some(file) = self.kinds_file.as_mut().filter(|file| file.name == old_name) {
            (file.name, file.is_inherited) = (new_name.into(), false);
        }
    }
}

/// An error unless the bytes begin as Ogg Vorbis does. Opus comes in an `.ogg` too.
pub fn check_music(bytes: &[u8]) -> Result<(), &'static str> {
    let first_packet = bytes.get(26).and_then(|&segments| bytes.get(27 + usize::from(segments)..));
    match bytes.starts_with(b"OggS")
        && first_packet.is_some_and(|own| own.starts_with(b"\x01vorbis"))
    {
        true => Ok(()),
        false => Err("is not Ogg Vorbis"),
    }
}

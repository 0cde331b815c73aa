//! Opens the missions in a `.zip` or `.7z` as one.

use std::collections::HashSet;

use winze_descent::briefing::is_briefing;
use winze_descent::data::{is_data_file, is_extra};
use winze_map::attachments::AttachmentKind;
use winze_map::{FileKind, MapError, Problem, ProblemKind, limits, names};

use super::neighbours::Neighbours;
use super::opening::parts_of_list;
use super::{Content, Entry, Mission};
use crate::compressed::{self, Directory, Member, join_path};

fn is_mission_file(name: &str) -> bool {
    FileKind::of_name(name).is_some()
        || is_briefing(name)
        || is_extra(name)
        || AttachmentKind::of(name).is_some()
}

/// The results of opening the maps of one archive.
#[derive(Default)]
struct Collection<'a> {
    label: &'a str,
    mines: Option<Mission>,
    arenas: Option<Mission>,
    /// For each list that cannot be read, an entry that fails to load.
    invalid_lists: Vec<Entry>,
    list_errors: Vec<Problem>,
    /// Errors of other files, which are warnings if any mission opens.
    file_errors: Vec<Problem>,
    warnings: Vec<Problem>,
}

impl Collection<'_> {
    fn add_directory(&mut self, directory: &Directory) -> Result<(), MapError> {
        if let Some(encoding) = directory.guessed_encoding {
            let message = format!(
                "the file names in /{} are not UTF-8, and are decoded as {encoding}, which is a guess",
                directory.path
            );
            self.warnings.push(Problem::warning(ProblemKind::GuessedEncoding, message));
        }
        let members = directory.members.iter().enumerate();
        let mut maps =
            Vec::from_iter(members.filter_map(|(index, member)| {
                Some((index, member, FileKind::of_name(&member.name)?))
            }));
        // Lists come first, to claim their levels.
        maps.sort_by(|(_, a, a_kind), (_, b, b_kind)| {
            (b_kind.is_list().cmp(&a_kind.is_list()))
                .then_with(|| names::compare_naturally(&a.name, &b.name))
        });
        let (mut claimed_indexes, mut has_invalid_list) = (HashSet::new(), false);
        for (index, member, kind) in maps {
            // The levels of an invalid list are unknown, and must not be played in another order.
            if claimed_indexes.contains(&index) || (has_invalid_list && !kind.is_list()) {
                continue;
            }
            if let Ok(bytes) = &member.content {
                let parts = parts_of_list(&member.name, kind, bytes);
                claimed_indexes.extend(parts.iter().filter_map(|part| directory.find_index(part)));
            }
            let path = join_path(&directory.path, &member.name);
            match self.open_member(directory, member, &path) {
                Ok(mission) => self.add_mission(mission)?,
                Err(error) if kind.is_list() => {
                    has_invalid_list = true;
                    let content = Content::Absent(error.to_string());
                    self.invalid_lists.push(Entry::new(&member.name, self.label, content));
                    self.list_errors.extend_from_slice(error.problems());
                }
                Err(error) => self.file_errors.extend_from_slice(error.problems()),
            }
        }
        Ok(())
    }

    /// Errors name `path`, but not the archive.
    fn open_member(
        &self,
        directory: &Directory,
        member: &Member,
        path: &str,
    ) -> Result<Mission, MapError> {
        let bytes = member.content.clone().map_err(|message| MapError::new(path, message))?;
        let mut neighbours = Neighbours::from_extracted(directory);
        let mut mission = Mission::of_content(&member.name, path, bytes, &mut neighbours)?;
        mission.warnings = mission.warnings().collect();
        for entry in &mut mission.entries {
            entry.label = format!("{}, {}", self.label, entry.label);
            entry.directory.clone_from(&directory.path);
        }
        Ok(mission)
    }

    fn add_mission(&mut self, mission: Mission) -> Result<(), MapError> {
        let slot = if mission.is_arena() { &mut self.arenas } else { &mut self.mines };
        match slot {
            Some(combined) => combined.append(mission),
            None => *slot = Some(Mission { label: self.label.into(), ..mission }),
        }
        if slot.as_ref().is_some_and(|combined| combined.entries.len() > limits::LEVELS) {
            let message = format!("may have at most {} levels", limits::LEVELS);
            return Err(MapError::new(self.label, message));
        }
        Ok(())
    }

    fn into_mission(mut self) -> Result<Mission, MapError> {
        let mut mission = match (self.mines, self.arenas) {
            (Some(mut mines), arenas) => {
                for entry in arenas.iter().flat_map(|arenas| &arenas.entries) {
                    let message = format!(
                        "the arena {} is ignored, because the archive also has mines",
                        entry.get_path()
                    );
                    self.warnings.push(Problem::warning(ProblemKind::Ignored, message));
                }
                mines.entries.extend(self.invalid_lists);
                mines
            }
            (None, Some(arenas)) if self.list_errors.is_empty() => arenas,
            _ if self.list_errors.is_empty() && self.file_errors.is_empty() => {
                return Err(MapError::new(
                    self.label,
                    "this archive holds no mission and no level",
                ));
            }
            _ => {
                let errors = self.list_errors.into_iter().chain(self.file_errors);
                return Err(MapError::of(self.label, errors));
            }
        };
        mission.warnings.extend(self.warnings);
        mission.warnings.extend(self.file_errors.iter().map(Problem::as_warning));
        Ok(mission)
    }
}

impl Mission {
    /// Several missions follow each other, in the natural order of their paths.
    pub(super) fn from_compressed(label: &str, bytes: &[u8]) -> Result<Self, MapError> {
        let extraction = compressed::extract(bytes, is_mission_file)
            .map_err(|message| MapError::new(label, message))?;
        let mut collection = Collection { label, ..Collection::default() };
        for (path, message) in &extraction.damaged_archives {
            collection.file_errors.extend_from_slice(MapError::new(path, message).problems());
        }
        for directory in &extraction.directories {
            collection.add_directory(directory)?;
        }
        collection.into_mission()
    }

    /// Whether a compressed archive has a level from any file but those of Descent's own data.
    pub(crate) fn has_maps_besides_data(bytes: &[u8]) -> bool {
        let is_other_map = |name: &str| FileKind::of_name(name).is_some() && !is_data_file(name);
        compressed::extract(bytes, is_other_map)
            .is_ok_and(|extraction| !extraction.directories.is_empty())
    }

    fn append(&mut self, next: Self) {
        let offset = self.entries.len();
        for (index, entry) in next.entries.iter().enumerate() {
            self.entries.push(Entry {
                secret_from: entry.secret_from.map(|from| from.saturating_add(offset)),
                place: Some(next.place_of(index)),
                ..entry.clone()
            });
        }
        self.warnings.extend(next.warnings);
        self.is_anarchy &= next.is_anarchy;
        self.descent_resources.merge(next.descent_resources);
    }
}

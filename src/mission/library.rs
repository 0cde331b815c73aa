//! Finds Descent's data files in the directories that a player names, and reads them when they are first needed.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use winze_descent::archive;
use winze_descent::data::{GameData, is_data_file, is_shareware_pig};
use winze_map::descent::Edition;
use winze_map::{MapError, files};
use winze_platform::storage;

use crate::compressed;

/// How many folders down from a named one the files are looked for, and in how many folders in all.
const DEPTH: usize = 2;
const MAX_FOLDERS: usize = 200;
/// Replaces `DEPTH` inside a macOS `.app`, where an emulator's drive lies deep.
const BUNDLE_DEPTH: usize = 8;

/// The archive of the Vertigo expansion, whose `.ham` other missions refer to.
const EXPANSION_ARCHIVE: &str = "d2x.hog";
const EXPANSION_HAM: &str = "d2x.ham";
/// Each edition of the data has one of these files.
const EDITION_FILES: [&str; 3] = ["descent.pig", "descent2.ham", "d2demo.ham"];

#[derive(Debug)]
enum DataFile {
    OnDisk(PathBuf),
    Extracted(Result<Arc<[u8]>, String>),
}

impl DataFile {
    fn read(&self) -> Result<Vec<u8>, String> {
        match self {
            Self::OnDisk(path) => files::read(path).map_err(|error| error.to_string()),
            Self::Extracted(content) => content.clone().map(|bytes| bytes.to_vec()),
        }
    }

    fn is_shareware_pig(&self) -> bool {
        match self {
            Self::OnDisk(path) => is_shareware_pig(&files::read_head(path)),
            Self::Extracted(content) => content.as_deref().is_ok_and(is_shareware_pig),
        }
    }
}

/// A folder's data files, by their names in lower case.
type Folder = BTreeMap<String, DataFile>;
/// The data that has been asked for, by edition and palette.
type Known = HashMap<(Edition, String), Option<Arc<GameData>>>;

/// Descent's own files, wherever the player has them.
#[derive(Debug, Default)]
pub struct Library {
    folders: Vec<Folder>,
    read: Mutex<Known>,
    expansion_ham: OnceLock<Option<Arc<[u8]>>>,
    warnings: Vec<String>,
}

fn is_library_file(name: &str) -> bool {
    is_data_file(name) || name.eq_ignore_ascii_case(EXPANSION_ARCHIVE)
}

impl Library {
    /// Each root is a directory, of which no file is read yet, or a `.zip` or `.7z`, which is extracted.
    pub fn of<'a>(roots: impl IntoIterator<Item = &'a Path>) -> Self {
        let mut library = Self::default();
        for root in roots {
            let result = if storage::is_file(root) {
                library.add_compressed_archive(root)
            } else {
                library.add_directory_tree(root)
            };
            library.warnings.extend(result.err().map(|error| error.to_string()));
        }
        library
    }

    fn add_compressed_archive(&mut self, path: &Path) -> Result<(), MapError> {
        let extraction = compressed::extract(&files::read(path)?, is_library_file)
            .map_err(|message| MapError::new(path.display(), message))?;
        for directory in extraction.directories {
            let to_entry = |member: compressed::Member| {
                (member.name.to_ascii_lowercase(), DataFile::Extracted(member.content))
            };
            self.folders.push(directory.members.into_iter().map(to_entry).collect());
        }
        match extraction.damaged_archives.first() {
            Some((name, message)) => {
                Err(MapError::new(path.display(), format!("{name}: {message}")))
            }
            None => Ok(()),
        }
    }

    /// Searches breadth first. On an error, the directories that were searched remain added.
    fn add_directory_tree(&mut self, root: &Path) -> Result<(), MapError> {
        let mut queue = VecDeque::from([(root.to_owned(), DEPTH)]);
        for _ in 0..MAX_FOLDERS {
            let Some((path, mut remaining_depth)) = queue.pop_front() else { break };
            if files::extension(&files::name_of(&path)) == "app" {
                remaining_depth = BUNDLE_DEPTH;
            }
            let (mut entries, mut folder) =
                (storage::list(&path).unwrap_or_default(), Folder::new());
            entries.sort();
            for entry in entries {
                let name = files::name_of(&entry).to_ascii_lowercase();
                let is_bundle_part =
                    ["lproj", "framework", "nib"].contains(&files::extension(&name).as_str());
                if is_library_file(&name) && storage::is_file(&entry) {
                    folder.insert(name, DataFile::OnDisk(entry));
                } else if remaining_depth > 0 && !is_bundle_part && storage::is_folder(&entry) {
                    queue.push_back((entry, remaining_depth - 1));
                }
            }
            self.folders.extend((!folder.is_empty()).then_some(folder));
        }
        let Some((first_skipped, _)) = queue.front() else { return Ok(()) };
        let message = format!(
            "the search for Descent's data stopped at the limit of {MAX_FOLDERS} directories, before {}",
            first_skipped.display()
        );
        Err(MapError::new(root.display(), message))
    }

    /// What kept parts of the roots from being searched.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(crate) fn has_edition(directory: &compressed::Directory) -> bool {
        EDITION_FILES.iter().any(|name| directory.find_index(name).is_some())
    }

    /// Returns Vertigo's `.ham`, if `name` is that file's and the library has its archive.
    pub fn find_expansion_ham(&self, name: &str) -> Option<Arc<[u8]>> {
        let read_ham = || {
            let file = self.folders.iter().find_map(|folder| folder.get(EXPANSION_ARCHIVE))?;
            archive::find_member(&file.read().ok()?, EXPANSION_HAM).map(Into::into)
        };
        name.eq_ignore_ascii_case(EXPANSION_HAM)
            .then(|| self.expansion_ham.get_or_init(read_ham).clone())?
    }

    /// It has only this, for levels of its own edition that have the usual palette.
    #[cfg(any(test, feature = "testing"))]
    pub fn holding(data: GameData) -> Arc<Self> {
        let edition = data.edition.expect("it is a game's");
        let palette = if edition.is_descent_2() { winze_descent::data::USUAL_PALETTE } else { "" };
        let read = Known::from([((edition, palette.into()), Some(Arc::new(data)))]);
        Arc::new(Self { read: read.into(), ..Self::default() })
    }

    /// The editions that it has, each with its folder.
    fn found(&self) -> impl Iterator<Item = (Edition, &Folder)> {
        self.folders.iter().flat_map(|folder| {
            let [pig_name, ham_name, demo_ham_name] = EDITION_FILES;
            let first = folder.get(pig_name).map(|pig| {
                if pig.is_shareware_pig() { Edition::Shareware } else { Edition::Descent1 }
            });
            let second = [(ham_name, Edition::Descent2), (demo_ham_name, Edition::Demo)];
            let second = second.into_iter().filter(|(name, _)| folder.contains_key(*name));
            first
                .into_iter()
                .chain(second.map(|(_, edition)| edition))
                .map(move |edition| (edition, folder))
        })
    }

    /// In order, each once.
    pub fn editions(&self) -> Vec<Edition> {
        let mut editions = Vec::from_iter(self.found().map(|(edition, _)| edition));
        editions.sort();
        editions.dedup();
        editions
    }

    /// The data for a level: its own edition's, or else that of the other edition of its game.
    pub fn data_for(&self, edition: Edition, palette: &str) -> Option<Arc<GameData>> {
        let palette = winze_map::names::stem(palette).to_ascii_lowercase();
        let mut read = self.read.lock().ok()?;
        let data = read.entry((edition, palette)).or_insert_with_key(|(_, palette)| {
            let same_game =
                self.found().filter(|(own, _)| own.is_descent_2() == edition.is_descent_2());
            let (own, folder) = same_game.min_by_key(|&(own, _)| own != edition)?;
            let open =
                |name: &str| folder.get(name).map_or(Err("is missing".into()), DataFile::read);
            Some(Arc::new(GameData::read(own, palette, open)))
        });
        data.clone()
    }
}

#[cfg(test)]
mod tests {
    use winze_descent::data::testing;
    use winze_descent::testing::{AHEAD, CLOSED, LevelFile, ROBOT, Wall};

    use super::*;
    use crate::Mission;

    #[test]
    fn a_library_finds_each_game_in_any_letter_case_below_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        for (inner, files) in
            [("Descent", testing::shareware()), ("games/d2", testing::descent_2())]
        {
            for (name, bytes) in files {
                storage::write_in_folder(
                    &folder.path().join(inner).join(name.to_uppercase()),
                    &bytes,
                )
                .unwrap();
            }
        }
        let library = Arc::new(Library::of([folder.path()]));
        assert_eq!(library.editions(), [Edition::Shareware, Edition::Descent2]);

        // Without the data, texture 2 is rock, and the robot a gunner of 55.
        for game in [1, 2] {
            let file = LevelFile::corridor(game, 2)
                .wall((0, AHEAD), Wall::of(CLOSED).showing(2, 0))
                .with(ROBOT, 4, 1);
            let mission = Mission::from_bytes("a.rl2", &file.bytes()).unwrap();
            let play = [mission.clone(), mission.with_library(&library)].map(|mission| {
                let level = mission.load(0).unwrap();
                let [near, far] = [0, 1].map(|sector| level.world().centre(sector));
                let kind = level.robot_kinds().find("gunner-4").unwrap();
                assert!(
                    winze_map::Map::from_text(&level.map().to_text(), "").unwrap() == *level.map()
                );
                (
                    level.world().sight_exact(near, far, level.gates()),
                    level.robot_kinds()[kind].tuning.hit_points,
                )
            });
            assert_eq!(play, [(false, 55.0), (true, 120.0)]);
        }
    }

    #[test]
    fn reports_directories_past_the_search_limit() {
        let root = tempfile::tempdir().unwrap();
        let create_directory =
            |index| storage::create_folder(&root.path().join(format!("d{index:03}"))).unwrap();
        (1..200).for_each(create_directory);
        assert_eq!(Library::of([root.path()]).warnings(), [""; 0]);
        create_directory(200);
        let library = Library::of([root.path()]);
        let [warning] = library.warnings() else { panic!("{library:?}") };
        assert!(
            warning.contains("limit of 200 directories") && warning.ends_with("d200"),
            "{warning}"
        );
    }
}

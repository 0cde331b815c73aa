//! The kinds of file that hold maps.

use super::files;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Mine,
    Arena,
    Mission,
    DescentLevel,
    DescentArchive,
    DescentMission,
    Zip,
    SevenZip,
}

impl FileKind {
    pub fn of_name(name: &str) -> Option<Self> {
        Some(match files::extension(name).as_str() {
            "mine" => Self::Mine,
            "arena" => Self::Arena,
            "mission" => Self::Mission,
            "rdl" | "rl2" | "sdl" | "sl2" => Self::DescentLevel,
            "hog" => Self::DescentArchive,
            "msn" | "mn2" => Self::DescentMission,
            "zip" => Self::Zip,
            "7z" => Self::SevenZip,
            _ => return None,
        })
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::Mission | Self::DescentMission)
    }

    pub fn is_compressed(self) -> bool {
        matches!(self, Self::Zip | Self::SevenZip)
    }
}

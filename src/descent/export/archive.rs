//! A mission for Descent: a `.hog` of levels, briefings and music, and the list that names them.

use std::sync::Arc;

use winze_map::descent::Edition;
use winze_map::{Extras, files, names};
use xxhash_rust::xxh3::xxh3_64;

use super::write::{Writer, dos_text, find_unencodable_character, is_as_written};
use crate::data::{HAM_SIGNATURE, is_extra};
use crate::resources::{MissionResources, NamedFile};
use crate::{archive, briefing, is_level};

/// The archive's last member. It holds the checksums of the other members and of the list.
pub const CHECKSUM_MEMBER: &str = "winze.sum";
/// The most that the games show of a mission's title.
const LONGEST_TITLE: usize = 25;
/// Two digits number a level.
const MAX_LEVELS: usize = 99;
const MAX_NAME_LENGTH: usize = 12;
const MEMBER_HEADER_SIZE: usize = 17;
/// The entries of a song list that precede those of the levels.
const MENU_SONGS: [&str; 5] =
    ["descent.hmp", "briefing.hmp", "endlevel.hmp", "endgame.hmp", "credits.hmp"];
const DEFAULT_LEVEL_SONG: &str = "game01.hmp";

#[derive(Default)]
pub struct ArchivedLevel {
    /// The source level's name, for warnings.
    pub name: String,
    pub bytes: Vec<u8>,
    /// For a secret level, the index of the level that leads to it, among all levels.
    pub secret_from: Option<usize>,
    /// The pictures and robots that it has in place of the game's.
    pub extras: Extras,
    pub briefing: String,
    /// Ogg Vorbis.
    pub music: Option<Arc<[u8]>>,
}

pub struct ArchivedMission<'a> {
    pub title: &'a str,
    pub author: &'a str,
    pub is_anarchy: bool,
    pub epilogue: &'a str,
    pub resources: &'a MissionResources,
    /// The briefing files of `resources` are for the target game. The games number their sections differently.
    pub has_compatible_briefings: bool,
    pub levels: Vec<ArchivedLevel>,
}

pub struct ArchiveFiles {
    pub hog: Vec<u8>,
    pub list: Vec<u8>,
    pub warnings: Vec<String>,
}

#[derive(Default)]
struct Builder {
    members: Vec<NamedFile>,
    /// The list's lines after `name` and `type`.
    lines: Vec<String>,
    warnings: Vec<String>,
}

/// Builds the archive and its list. `stem` is their file name without its extension.
pub fn archive(
    stem: &str,
    edition: Edition,
    mission: &ArchivedMission,
) -> Result<ArchiveFiles, String> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    if !(1..=8).contains(&stem.len()) || !stem.chars().all(is_plain) {
        return Err("a mission of Descent's needs a name of 1 to 8 plain letters and digits".into());
    } else if mission.levels.len() > MAX_LEVELS {
        return Err(format!("a mission of Descent's may have at most {MAX_LEVELS} levels"));
    }
    let mut builder = Builder::default();
    builder.add_levels(stem, edition, &mission.levels);
    builder.add_briefings(stem, edition, mission);
    builder.add_music(stem, &mission.levels);
    for (name, bytes) in &mission.resources.media {
        builder.add_member(name, Arc::clone(bytes));
    }
    builder.warnings.extend(describe_omitted_files(&mission.resources.omitted_names));
    let list = builder.write_list(stem, mission);
    let mut hog = Writer(b"DHF".into());
    for (name, bytes) in &builder.members {
        write_member(&mut hog, name, bytes);
    }
    let checksums = format_checksums(&hog.0, &list);
    write_member(&mut hog, CHECKSUM_MEMBER, checksums.as_bytes());
    Ok(ArchiveFiles { hog: hog.0, list, warnings: builder.warnings })
}

/// Returns a warning that names the files, if there are any.
pub fn describe_omitted_files(names: &[impl AsRef<str>]) -> Option<String> {
    let names = Vec::from_iter(names.iter().map(AsRef::as_ref));
    (!names.is_empty())
        .then(|| winze_map::printable(&format!("these files are left out: {}", names.join(", "))))
}

fn write_member(hog: &mut Writer, name: &str, bytes: &[u8]) {
    let name = dos_text(name, MAX_NAME_LENGTH);
    hog.bytes(&name).zeros(MAX_NAME_LENGTH + 1 - name.len()).int(bytes.len() as u32).bytes(bytes);
}

fn format_checksum(bytes: &[u8]) -> String {
    format!("{:016x}", xxh3_64(bytes))
}

fn format_checksums(members: &[u8], list: &[u8]) -> String {
    format_checksum(members) + &format_checksum(list)
}

impl Builder {
    fn find_member(&self, name: &str) -> Option<&Arc<[u8]>> {
        self.members.iter().find(|member| names::are_same(&member.0, name)).map(|member| &member.1)
    }

    fn add_member(&mut self, name: &str, bytes: Arc<[u8]>) {
        let reason = match self.find_member(name) {
            Some(existing) if *existing == bytes => return,
            Some(_) => "the archive has a different file of that name".into(),
            None if name.chars().count() > MAX_NAME_LENGTH => {
                format!("its name is longer than {MAX_NAME_LENGTH} characters")
            }
            None => return self.members.push((name.into(), bytes)),
        };
        self.warnings.push(winze_map::printable(&format!("{name} is left out: {reason}")));
    }

    /// Encodes `text` as the games read it. `subject` names it in a warning.
    fn encode_text(&mut self, subject: &str, text: &str) -> Vec<u8> {
        if let Some(character) = find_unencodable_character(text) {
            let message =
                format!("{subject}: characters outside Latin-1, such as {character}, become ?");
            self.warnings.push(message);
        }
        dos_text(text, usize::MAX)
    }

    fn add_levels(&mut self, stem: &str, edition: Edition, levels: &[ArchivedLevel]) {
        let (mut ordinary_lines, mut secret_lines) = (Vec::new(), Vec::new());
        for (number, level) in (1..).zip(levels) {
            let level_stem =
                if levels.len() == 1 { stem.into() } else { format!("{stem:.6}{number:02}") };
            let file_name = format!("{level_stem}.{}", edition.ending());
            self.add_member(&file_name, level.bytes[..].into());
            for (name, bytes) in &level.extras.0 {
                let name = match files::extension(name).as_str() {
                    "256" => name.clone(),
                    "ham" => format!("{stem}.ham"),
                    extension => format!("{level_stem}.{extension}"),
                };
                self.add_member(&name, Arc::clone(bytes));
            }
            match level.secret_from {
                None => ordinary_lines.push(file_name),
                // The games number the level that leads to a secret one among the ordinary levels only.
                Some(from_index) => {
                    let preceding = levels.iter().take(from_index.saturating_add(1));
                    let from_number = preceding.filter(|level| level.secret_from.is_none()).count();
                    secret_lines.push(format!("{file_name},{}", from_number.max(1)));
                }
            }
        }
        for (key, lines) in [("num_levels", ordinary_lines), ("num_secrets", secret_lines)] {
            if !lines.is_empty() {
                self.lines.push(format!("{key} = {}", lines.len()));
                self.lines.extend(lines);
            }
        }
    }

    /// Copies the original briefing files if the target game can use them, and otherwise writes their text.
    fn add_briefings(&mut self, stem: &str, edition: Edition, mission: &ArchivedMission) {
        let (is_descent_2, mut sections) = (edition.is_descent_2(), String::new());
        let mut counts = [0, 0];
        for level in &mission.levels {
            let is_secret = level.secret_from.is_some();
            counts[usize::from(is_secret)] += 1;
            let section =
                *briefing::sections_for(is_descent_2, counts[usize::from(is_secret)], is_secret)
                    .start();
            if section != u32::MAX {
                sections += &briefing::format_section(section, &level.briefing);
            } else if !level.briefing.is_empty() {
                let (name, game) = (&level.name, edition.title());
                self.warnings.push(format!(
                    "{name}: the briefing is left out: {game} shows none for this level"
                ));
            }
        }
        let ending = briefing::format_section(
            if is_descent_2 { counts[0] + 1 } else { 1 },
            mission.epilogue,
        );
        let MissionResources { briefing: original_briefing, ending: original_ending, .. } =
            mission.resources;
        for (key, file_stem, original, text) in [
            ("briefing", stem, original_briefing, sections),
            ("ending", "winzeend", original_ending, ending),
        ] {
            let (name, bytes) = match original {
                Some((name, bytes)) if mission.has_compatible_briefings => {
                    (format!("{file_stem}.{}", files::extension(name)), Arc::clone(bytes))
                }
                _ => {
                    self.warnings.extend(original.iter().map(|(name, _)| {
                        winze_map::printable(&format!(
                            "{name} is for the other game: only its text is kept"
                        ))
                    }));
                    if text.is_empty() {
                        continue;
                    }
                    (format!("{file_stem}.tex"), self.encode_text(key, &text).into())
                }
            };
            self.add_member(&name, bytes);
            self.lines.push(format!("{key} = {name}"));
        }
    }

    /// Writes a song list that DXX-Rebirth reads and the original games, which play no Ogg, ignore.
    fn add_music(&mut self, stem: &str, levels: &[ArchivedLevel]) {
        let (mut songs, mut tracks) = (Vec::from(MENU_SONGS.map(String::from)), Vec::new());
        for level in levels {
            match (&level.music, level.secret_from) {
                (None, None) => songs.push(DEFAULT_LEVEL_SONG.into()),
                (None, Some(_)) => {}
                (Some(_), Some(_)) => self.warnings.push(format!(
                    "{}: the music is left out: a secret level plays that of an ordinary one",
                    level.name
                )),
                (Some(music), None) => {
                    if !tracks.contains(music) {
                        tracks.push(Arc::clone(music));
                    }
                    let number = 1 + tracks.iter().take_while(|track| *track != music).count();
                    let name = format!("{stem:.6}{number:02}.ogg");
                    self.add_member(&name, Arc::clone(music));
                    songs.push(name);
                }
            }
        }
        if !tracks.is_empty() {
            self.add_member("dxx-r.sng", (songs.join("\r\n") + "\r\n").into_bytes().into());
        }
    }

    fn write_list(&mut self, stem: &str, mission: &ArchivedMission) -> Vec<u8> {
        // The key selects the format of the `.ham`. Under `zname`, one without the signature is skipped.
        let key = match self.find_member(&format!("{stem}.ham")) {
            None => "name",
            Some(ham) if ham.starts_with(HAM_SIGNATURE) => "zname",
            Some(_) => "xname",
        };
        let title: String = mission.title.replace(';', ",").chars().take(LONGEST_TITLE).collect();
        if mission.title.chars().count() > LONGEST_TITLE {
            self.warnings.push(format!("the mission's title is truncated to \"{title}\""));
        }
        let mission_type = if mission.is_anarchy { "anarchy" } else { "normal" };
        let mut lines = vec![format!("{key} = {title}"), format!("type = {mission_type}")];
        lines.append(&mut self.lines);
        if !mission.author.is_empty() {
            lines.push(format!("author = {}", mission.author.replace(';', ",")));
        }
        self.encode_text("the mission list", &(lines.join("\r\n") + "\r\n"))
    }
}

/// Returns the archive's bytes before its checksum member, and that member's content.
fn split_checksums(hog: &[u8]) -> Option<(&[u8], &[u8])> {
    let checksums = archive::find_member(hog, CHECKSUM_MEMBER)?;
    Some((&hog[..hog.len() - checksums.len() - MEMBER_HEADER_SIZE], checksums))
}

/// Whether an archive is just as Winze wrote it, and so holds no work of a person's.
pub fn is_archive_as_written(hog: &[u8]) -> bool {
    if let Some((members, checksums)) = split_checksums(hog) {
        return checksums.starts_with(format_checksum(members).as_bytes());
    }
    // An archive without a checksum member is recognised by the checksums in its levels.
    let is_ours = |member: &archive::Member| match member.content {
        Ok(content) if is_level(content) => is_as_written(content),
        _ => is_extra(&String::from_utf8_lossy(member.name)),
    };
    archive::read(hog).is_ok_and(|own| {
        own.damage.is_none()
            && own.members.first().is_some_and(|first| first.content.clone().is_ok_and(is_level))
            && own.members.iter().all(is_ours)
    })
}

/// Whether `list` is just as Winze wrote it beside the archive `hog`.
pub fn is_list_as_written(list: &[u8], hog: &[u8]) -> bool {
    match split_checksums(hog) {
        Some((members, checksums)) => checksums == format_checksums(members, list).as_bytes(),
        None => is_archive_as_written(hog),
    }
}

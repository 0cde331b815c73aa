//! Keeps what a command writes away from the user's files.
//!
//! What a file is called and what it holds are checked as the arguments are parsed. Whether the
//! command reads it is known only once the map has been opened.

use std::path::{Path, PathBuf};

use winze_descent::data::{is_data_file, is_extra};
use winze_map::{FileKind, decode, files, is_as_written};
use winze_mission::{Mission, detect_file_kind_by_content};
use winze_platform::storage;
use winze_sim::playthrough::replay;
use winze_sim::playthrough::save::{self, Refusal};

use crate::app::{self, Error, Shipment};
use crate::settings::Settings;

/// A file that holds a user's work.
#[derive(Clone, Copy, PartialEq, strum::Display)]
enum Work {
    #[strum(to_string = "a map")]
    Map,
    #[strum(to_string = "a saved game")]
    Save,
    #[strum(to_string = "settings")]
    Settings,
    #[strum(to_string = "the best scores")]
    Scores,
    #[strum(to_string = "a replay")]
    Replay,
    #[strum(to_string = "Descent's data")]
    Data,
}

impl Work {
    /// The name of what a link leads to counts too.
    fn by_name(path: &Path) -> Option<Self> {
        [path, &storage::real_path(path)].into_iter().map(files::name_of).find_map(
            |name| match name {
                _ if FileKind::of_name(&name).is_some() => Some(Self::Map),
                _ if is_data_file(&name) || is_extra(&name) => Some(Self::Data),
                _ if files::extension(&name) == "toml" => Some(Self::Settings),
                _ => (name == "scores.json").then_some(Self::Scores),
            },
        )
    }

    fn by_content(path: &Path) -> Option<Self> {
        let head = files::read_head(path);
        if save::verify(&head) != Err(Refusal::Foreign) {
            Some(Self::Save)
        } else if head.starts_with(replay::SIGNATURE.as_bytes()) {
            Some(Self::Replay)
        } else if detect_file_kind_by_content(&head).is_some() {
            Some(Self::Map)
        } else if Settings::are_in(&decode(&head)) {
            Some(Self::Settings)
        } else {
            app::are_scores(&decode(&head)).then_some(Self::Scores)
        }
    }
}

fn unless(work: Option<Work>, path: &Path) -> Result<PathBuf, String> {
    match work {
        Some(work) => Err(format!("this would write over {work}; choose another name")),
        None => Ok(path.into()),
    }
}

/// Where a picture, a recording or a trace goes.
pub fn output(text: &str) -> Result<PathBuf, String> {
    let path = Path::new(text);
    unless(Work::by_name(path).or_else(|| Work::by_content(path)), path)
}

/// It may be over a replay.
pub fn replay_file(text: &str) -> Result<PathBuf, String> {
    let path = Path::new(text);
    unless(
        Work::by_name(path).or_else(|| Work::by_content(path).filter(|&work| work != Work::Replay)),
        path,
    )
}

/// It may be over a save, which is then kept as the one before.
pub fn save_file(text: &str) -> Result<PathBuf, String> {
    let path = Path::new(text);
    let previous = app::saves::previous(&storage::real_path(path));
    let held = || {
        [path, &previous].into_iter().filter_map(Work::by_content).find(|&work| work != Work::Save)
    };
    unless(Work::by_name(path).or_else(held), path)
}

/// It may be over a mine that a command wrote, if nobody has changed that since.
pub fn mine_file(text: &str) -> Result<PathBuf, String> {
    let path = Path::new(text);
    if files::extension(text) != "mine" {
        return Err("the name must end in .mine".into());
    }
    let is_unchanged = || files::read(path).is_ok_and(|bytes| is_as_written(&decode(&bytes)));
    match Work::by_content(path) {
        Some(Work::Map) if is_unchanged() => Ok(path.into()),
        held => unless(held, path).map_err(|cause| cause + ", or delete that file"),
    }
}

/// Refuses an output that is one of the `inputs` or another output, under any name, and one that
/// cannot be written.
pub fn check<'a>(
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    inputs: &[PathBuf],
) -> Result<(), Error> {
    // A device such as /dev/null may be shared, and comparing pipes would open them.
    let outputs: Vec<_> = outputs
        .into_iter()
        .filter(|path| storage::is_file(path) || !storage::exists(path))
        .collect();
    for (index, output) in outputs.iter().enumerate() {
        let is_it = |other: &Path| storage::is_same_file(output, other);
        let clash = match inputs.iter().find(|input| is_it(input)) {
            Some(input) => Some((input, "reads")),
            None => outputs[..index]
                .iter()
                .find(|other| is_it(other))
                .map(|&other| (other, "also writes")),
        };
        if let Some((other, verb)) = clash {
            let (output, other) = (output.display(), other.display());
            return Err(Error::Input(format!(
                "{output}: this would write over {other}, which the command {verb}; choose another name"
            )));
        }
        storage::probe_file(output).map_err(Error::writing(output))?;
    }
    Ok(())
}

/// Writes nothing unless all of it can be written, over nothing but what a command has made.
pub fn ship(shipment: &Shipment, mission: &Mission) -> Result<(), Error> {
    check(shipment.files.iter().map(|(path, _)| path), mission.sources())?;
    if let Some(path) = shipment.clash() {
        let cause = "this would write over a file that Winze has not written as it is";
        return Err(Error::Input(format!(
            "{}: {cause}; choose another name, or delete that file",
            path.display()
        )));
    }
    shipment.warnings.iter().for_each(app::warn);
    shipment.write()
}

/// `ending` is that of the only format that the file can be written in.
pub fn warn_of_other_ending(path: &Path, ending: &str) {
    let given = files::extension(&files::name_of(path));
    if !given.is_empty() && given != ending {
        let (path, format) = (path.display(), ending.to_uppercase());
        app::warn(format!("{path} is written as {format}, though its name ends in .{given}"));
    }
}

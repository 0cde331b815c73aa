//! The files that hand a mission on: a pack for Winze, and levels and archives for Descent.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use winze_descent::export::{self, ArchivedLevel, ArchivedMission, Export};
use winze_map::descent::Edition;
use winze_map::{Level, MapError, ProblemKind, files, names};
use winze_mission::{Mission, pack};
use winze_platform::{jobs, storage};
use winze_scene::assets::{LightDetail, Progress, Scenery};

use super::Error;

/// Files that are ready to be written, and what their maker should know of them.
#[derive(Default)]
pub struct Shipment {
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub warnings: Vec<String>,
}

fn export_level(level: &Level, edition: Edition, name: &str) -> Result<Export, MapError> {
    if level.layout().is_some() {
        return Err(MapError::new(name, "is an arena, and only a mine can be converted"));
    }
    let scenery = OnceCell::new();
    let light = |place| {
        let bake =
            || jobs::block_on(Scenery::build(level, LightDetail::Coarse, &Progress::default()));
        scenery.get_or_init(bake).light_at(level.world(), place).for_descent()
    };
    export::export(level, edition, name, light)
}

impl Shipment {
    pub fn pack(mission: &Mission, path: &Path) -> Result<Self, Error> {
        Ok(Self { files: vec![(path.into(), mission.to_pack()?)], warnings: Vec::new() })
    }

    /// The level of this number, for the game that the ending of `path` names. With `has_archive`, also a
    /// `.hog` of all the mission's levels, and its list.
    pub fn for_descent(
        mission: &Mission,
        number: usize,
        path: &Path,
        has_archive: bool,
    ) -> Result<Self, Error> {
        let file = files::name_of(path);
        let edition = Edition::of_file(&file)
            .ok_or_else(|| MapError::new(path.display(), "the name must end in .rdl or .rl2"))?;
        let (mut shipment, mut levels) = (Self::default(), Vec::new());
        let (mut has_compatible_briefings, mut has_exit) = (false, false);
        for (index, name) in
            mission.names().enumerate().filter(|own| has_archive || own.0 == number)
        {
            let level = mission.load(index)?;
            let Export { bytes, warnings } = export_level(&level, edition, name)?;
            let missing_files = level.problems().iter().filter(|problem| {
                matches!(problem.kind, ProblemKind::MissingMusic | ProblemKind::BadData)
            });
            let mut messages = Vec::from_iter(
                warnings.iter().chain(missing_files).map(|problem| problem.message.clone()),
            );
            if index == number {
                shipment.files.push((path.into(), bytes.clone()));
            }
            let source_edition = level.origin().map(|origin| origin.edition);
            has_compatible_briefings |= source_edition
                .is_some_and(|source| source.is_descent_2() == edition.is_descent_2());
            has_exit |= source_edition.is_some() || level.exits().next().is_some();
            let mut extras = level.media().extras.clone();
            if has_archive && source_edition.is_none_or(|source| source.full_game() != edition) {
                let names = Vec::from_iter(extras.0.drain(..).map(|(name, _)| name));
                messages.extend(export::describe_omitted_files(&names));
            }
            shipment.warnings.extend(messages.iter().map(|message| format!("{name}: {message}")));
            levels.push(ArchivedLevel {
                name: name.into(),
                bytes,
                secret_from: mission.secret_from(index),
                extras,
                briefing: mission.briefing(index).into(),
                music: level.media().music.clone(),
            });
        }
        if !has_archive {
            shipment.warnings.extend(mission.describe_list_content(number));
            return Ok(shipment);
        }
        let archived = ArchivedMission {
            title: &mission.title(),
            author: mission.author(),
            // A mission of ours without any exit can only be played as a dogfight.
            is_anarchy: mission.is_anarchy() || !has_exit,
            epilogue: &mission.ending().epilogue,
            resources: mission.descent_resources(),
            has_compatible_briefings,
            levels,
        };
        let archive = export::archive(names::stem(&file), edition, &archived)
            .map_err(|cause| MapError::new(path.display(), cause))?;
        let hog_path = path.with_extension("hog");
        storage::check_size("the archive", archive.hog.len() as u64, storage::MAX_FILE_BYTES)
            .map_err(Error::writing(&hog_path))?;
        let list_path = path.with_extension(if edition.is_descent_2() { "mn2" } else { "msn" });
        shipment.files.extend([(hog_path, archive.hog), (list_path, archive.list)]);
        shipment.warnings.extend(archive.warnings);
        if !mission.ending().credits.is_empty() {
            shipment.warnings.push("the credits are left out".into());
        }
        Ok(shipment)
    }

    /// A file that it would replace, and that may hold somebody's work.
    pub fn clash(&self) -> Option<&Path> {
        let is_ours = |path: &Path| {
            files::read(path).is_ok_and(|bytes| {
                pack::is_pack(&bytes)
                    || export::is_as_written(&bytes)
                    || export::is_archive_as_written(&bytes)
            })
        };
        let is_free = |path: &Path| match winze_map::FileKind::of_name(&files::name_of(path)) {
            _ if !storage::is_file(path) => true,
            Some(kind) if kind.is_list() => (files::read(path).ok())
                .zip(files::read(&path.with_extension("hog")).ok())
                .is_some_and(|(list, hog)| export::is_list_as_written(&list, &hog)),
            _ => is_ours(path),
        };
        self.files.iter().map(|(path, _)| path.as_path()).find(|path| !is_free(path))
    }

    pub fn write(&self) -> Result<(), Error> {
        self.files.iter().try_for_each(|(path, bytes)| {
            storage::replace_file(path, bytes).map_err(Error::writing(path))
        })
    }
}

#[cfg(test)]
mod tests;

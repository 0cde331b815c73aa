use std::path::Path;
use std::sync::Arc;

use winze_audio::Recording;
use winze_map::Level;
use winze_platform::jobs;
use winze_scene::assets::Assets;
use winze_scene::{Listener, Volumes};
use winze_sim::game::Game;
use winze_sim::playthrough::Playthrough;
use winze_sim::playthrough::replay::Entry;

use super::Args;
use crate::app::{Error, ReplayWriter, Trace};
use crate::cli::data;

/// The files that are written as the game goes.
pub struct Records<'a> {
    trace: Option<Trace>,
    replay: Option<ReplayWriter>,
    sound: Option<(Recording, &'a Path)>,
    listener: Listener,
    /// With the level that they are of.
    assets: Option<(Arc<Level>, Assets)>,
}

impl<'a> Records<'a> {
    pub fn create(args: &'a Args, seed: u64) -> Result<Self, Error> {
        let volumes = if args.effects_only {
            Volumes { music: 0.0, ambience: 0.0, ..Volumes::default() }
        } else {
            Volumes::default()
        };
        let record = |path| {
            Recording::create(path, seed, volumes)
                .map(|recording| (recording, path))
                .map_err(Error::writing(path))
        };
        Ok(Self {
            trace: args.trace.as_deref().map(Trace::create).transpose()?,
            replay: args.record.record.as_deref().map(ReplayWriter::create).transpose()?,
            sound: args.wav.as_deref().map(record).transpose()?,
            listener: Listener::default(),
            assets: None,
        })
    }

    pub fn start(&mut self, playthrough: &Playthrough) -> Result<(), Error> {
        self.add(|| Entry::Start(Box::new(playthrough.clone()), 0))
    }

    pub fn add(&mut self, entry: impl FnOnce() -> Entry) -> Result<(), Error> {
        self.replay.as_mut().map_or(Ok(()), |replay| replay.add(entry()))
    }

    pub fn flush_trace(&mut self) -> Result<(), Error> {
        self.trace.iter_mut().try_for_each(Trace::flush)
    }

    pub fn finish(mut self) -> Result<(), Error> {
        let replay = self.replay.iter_mut().try_for_each(ReplayWriter::flush);
        let sound = self
            .sound
            .map_or(Ok(()), |(recording, path)| recording.finish().map_err(Error::writing(path)));
        replay.and(sound).and(self.trace.iter_mut().try_for_each(Trace::flush))
    }

    pub fn add_tick(&mut self, game: &Game) -> Result<(), Error> {
        if let Some((recording, path)) = &mut self.sound {
            self.assets.take_if(|(level, _)| !Arc::ptr_eq(level, game.level()));
            let (_, assets) = self.assets.get_or_insert_with(|| {
                let assets = jobs::block_on(Assets::with_library(game.level(), data::OWNED.look()));
                recording.use_sounds(&assets, game.level().media().music.clone());
                (Arc::clone(game.level()), assets)
            });
            let mut cues = Vec::new();
            self.listener.hear(&game.view(0), assets, &mut cues);
            recording
                .add_tick(cues.into_iter(), self.listener.ambience)
                .map_err(Error::writing(path))?;
        }
        self.trace.iter_mut().try_for_each(|trace| trace.record(game))
    }
}

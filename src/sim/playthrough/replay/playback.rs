//! Plays one level of a replay, and seeks in it.

use std::collections::VecDeque;
use std::sync::Arc;

use winze_map::Level;

use super::{Replay, UNVERIFIED_HASH, events};
use crate::game::{Game, simulation_id};
use crate::track::{Change, Frame};
use crate::{Commands, packing};

pub struct Playback {
    replay: Arc<Replay>,
    game: Game,
    block: usize,
    /// The replay's.
    tick: u32,
    source: Source,
    /// The tick at which the commands were found to lead to another game than the recorded one.
    astray_at: Option<u32>,
}

/// What is left of the block.
enum Source {
    /// At the end of a span, a tick has the hash that it must lead to.
    Commands(VecDeque<(Commands, Option<u64>)>),
    Track(TrackReader),
}

/// Gives the two frames that each tick lies between, for ticks that never go back.
#[derive(Default)]
pub(super) struct TrackReader {
    pub frames: [Frame; 2],
    changes: VecDeque<Change>,
    events: VecDeque<(u32, String)>,
}

impl TrackReader {
    pub fn of(replay: &Replay, block: usize) -> Result<Self, String> {
        let mut reader = Self::default();
        for (_, span) in replay.spans(&replay.blocks[block])? {
            reader.changes.extend(span.frames);
            reader.events.extend(span.events);
        }
        Ok(reader)
    }

    /// False at the end.
    pub fn next_frame(&mut self) -> bool {
        let [before, after] = &mut self.frames;
        before.clone_from(after);
        let is_read = self.changes.pop_front().is_some_and(|change| after.apply(change));
        if !is_read {
            self.changes.clear();
        }
        is_read
    }

    /// `tick` is the game's.
    fn show(&mut self, game: &mut Game, tick: u32) {
        while self.frames[1].tick <= tick && self.next_frame() {}
        game.read_frame(&self.frames[0], &self.frames[1], tick);
        let due = std::iter::from_fn(|| self.events.pop_front_if(|event| event.0 <= tick));
        let now = due.filter(|event| event.0 == tick);
        let events = now.filter_map(|(_, json)| events::from_json(game, &json)).collect();
        game.replace_events(events);
    }
}

impl Playback {
    /// `level` is the one that [`Replay::stage`] has loaded for `tick`.
    pub fn new(replay: Arc<Replay>, level: &Arc<Level>, tick: u32) -> Result<Self, String> {
        let mut playback = Self {
            game: Game::new(Arc::clone(level), Default::default()),
            block: 0,
            tick: 0,
            source: Source::Commands(VecDeque::new()),
            astray_at: None,
            replay,
        };
        playback.jump_to(tick)?;
        Ok(playback)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Whether this is the very game that was recorded, and not its track.
    pub fn is_exact(&self) -> bool {
        self.replay.head.simulation == simulation_id() && self.astray_at.is_none()
    }

    pub fn astray_at(&self) -> Option<u32> {
        self.astray_at
    }

    /// Whether a tick is on this one's map. Any other needs a playback of its own.
    pub fn reaches(&self, tick: u32) -> bool {
        self.replay.map_at(tick) == self.replay.blocks[self.block].map
    }

    /// Goes to a tick that it reaches. After a step of one, the game has that tick's events.
    pub fn seek(&mut self, tick: u32) -> Result<(), String> {
        let tick = tick.min(self.replay.ticks());
        let block = self.replay.block_at(tick);
        if block == self.block + 1 && tick == self.tick + 1 && self.is_exact() {
            let next = &self.replay.blocks[block];
            if next.ticks.start == self.tick && !self.replay.keyframe(next)?.is_cut {
                self.open(block)?;
            }
        }
        if block != self.block || tick < self.tick {
            return self.jump_to(tick);
        }
        self.run_to(tick)
    }

    fn jump_to(&mut self, tick: u32) -> Result<(), String> {
        let (block, tick) = (self.replay.block_at(tick), tick.min(self.replay.ticks()));
        self.tick = self.replay.blocks[block].ticks.start;
        let keyframe = self.replay.keyframe(&self.replay.blocks[block])?;
        let game = Game::from_fields(Arc::clone(self.game.level()), keyframe.game);
        self.game = game.map_err(self.replay.damaged(self.tick))?.unpiloted();
        if self.is_exact() && self.game.hash() != keyframe.hash {
            self.astray_at = Some(self.tick);
        }
        self.open(block)?;
        self.run_to(tick)
    }

    fn open(&mut self, block: usize) -> Result<(), String> {
        self.block = block;
        if !self.is_exact() {
            self.source = Source::Track(TrackReader::of(&self.replay, block)?);
            return Ok(());
        }
        let mut ticks = VecDeque::new();
        for (count, span) in self.replay.spans(&self.replay.blocks[block])? {
            let commands =
                packing::unpack(&span.commands, self.game.player_count(), count as usize);
            let commands = commands.filter(|commands| commands.len() == count as usize);
            let unreadable =
                || self.replay.damaged(self.tick)("its commands cannot be read".into());
            let hashes = (1..).map(|number| {
                (number == count && span.hash != UNVERIFIED_HASH).then_some(span.hash)
            });
            ticks.extend(commands.ok_or_else(unreadable)?.into_iter().zip(hashes));
        }
        self.source = Source::Commands(ticks);
        Ok(())
    }

    fn run_to(&mut self, tick: u32) -> Result<(), String> {
        match &mut self.source {
            Source::Commands(ticks) => {
                while self.tick < tick
                    && let Some((commands, hash)) = ticks.pop_front()
                {
                    self.game.follow(&commands);
                    self.tick += 1;
                    if hash.is_some_and(|hash| hash != self.game.hash()) {
                        self.astray_at = Some(self.tick);
                        return self.jump_to(tick);
                    }
                }
            }
            Source::Track(reader) => {
                let (steps, now) = (tick - self.tick, self.game.tick() as u32);
                // The tick before the last gives the poses that a frame is drawn from.
                for step in steps.saturating_sub(1).max(1)..=steps {
                    reader.show(&mut self.game, now.saturating_add(step));
                }
                self.tick = tick;
            }
        }
        Ok(())
    }
}

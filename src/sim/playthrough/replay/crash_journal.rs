//! Retains the last ticks that this thread has stepped, so that a panic hook can write a replay
//! which ends with the failing tick. The hook never steps a game itself.

use std::cell::RefCell;
use std::io;
use std::sync::Arc;

use winze_platform::{diagnostics, jobs};

use super::{KEYFRAME_INTERVAL, Recorder};
use crate::game::Game;
use crate::playthrough::Playthrough;
use crate::{Command, Commands};

/// A copy of a playthrough, and the commands of at most [`KEYFRAME_INTERVAL`] ticks that follow it.
struct Segment {
    start: Playthrough,
    ticks: Vec<Commands>,
}

#[derive(Default)]
struct Journal {
    /// At most two consecutive segments, oldest first.
    segments: Vec<Segment>,
    /// A tick has begun and not ended. It stays true after a panic in that tick.
    is_in_tick: bool,
}

thread_local! {
    static JOURNAL: RefCell<Journal> = RefCell::default();
}

/// The journal as a replay file.
pub struct CrashReplay {
    pub bytes: Vec<u8>,
    /// The game's tick at the end of the replay.
    pub last_tick: u64,
}

impl Segment {
    fn end_tick(&self) -> u64 {
        self.start.game.tick() + self.ticks.len() as u64
    }
}

impl Journal {
    /// Adds a tick with default commands, which reproduce a panic in the arena opponent's AI.
    fn begin_tick(&mut self, playthrough: &Playthrough) {
        let game = &playthrough.game;
        let continued = self.segments.last().filter(|last| {
            last.end_tick() == game.tick() && Arc::ptr_eq(last.start.game.level(), game.level())
        });
        if continued.is_none_or(|last| last.ticks.len() == KEYFRAME_INTERVAL as usize) {
            let retained_count = usize::from(continued.is_some());
            self.segments.drain(..self.segments.len() - retained_count);
            self.segments.push(Segment { start: playthrough.clone(), ticks: Vec::new() });
        }
        if let Some(segment) = self.segments.last_mut() {
            segment.ticks.push(Commands::from_elem(Command::default(), game.player_count()));
        }
        self.is_in_tick = true;
    }

    fn set_commands(&mut self, commands: &Commands) {
        if let Some(tick) = self.segments.last_mut().and_then(|segment| segment.ticks.last_mut()) {
            tick.clone_from(commands);
        }
    }
}

impl Playthrough {
    /// Steps the game with the commands that `gather` returns, and journals the tick beforehand.
    pub fn step_with(&mut self, gather: impl FnOnce(&mut Game) -> Commands) -> Commands {
        JOURNAL.with_borrow_mut(|journal| journal.begin_tick(self));
        let commands = gather(&mut self.game);
        JOURNAL.with_borrow_mut(|journal| journal.set_commands(&commands));
        self.game.step(&commands);
        diagnostics::panic_if_forced(self.game.tick());
        JOURNAL.with_borrow_mut(|journal| journal.is_in_tick = false);
        commands
    }
}

/// Whether a panic has left this thread's game partly stepped. Such a state must not be saved.
pub fn is_tick_incomplete() -> bool {
    JOURNAL.with_borrow(|journal| journal.is_in_tick)
}

/// Releases the journal's level, when a run has ended.
pub fn clear() {
    JOURNAL.take();
}

/// `None` if this thread has stepped no tick. `recorded_at` is in milliseconds since 1970.
pub fn take_replay(recorded_at: u64) -> Option<io::Result<CrashReplay>> {
    // A panic hook may run while the journal is borrowed or destroyed.
    let take_segments = |journal: &RefCell<Journal>| {
        Some(std::mem::take(&mut journal.try_borrow_mut().ok()?.segments))
    };
    let segments = JOURNAL.try_with(take_segments).ok()??;
    let last_tick = segments.last()?.end_tick();
    Some(jobs::block_on(async {
        let mut recorder = Recorder::new(recorded_at);
        for segment in &segments {
            recorder.add_unverified(&segment.start, &segment.ticks).await?;
        }
        Ok(CrashReplay { bytes: recorder.take_output(), last_tick })
    }))
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use winze_mission::Mission;

    use super::*;
    use crate::Rules;
    use crate::game::PilotKind;
    use crate::playthrough::replay::{Playback, Replay};

    fn start_duel() -> Playthrough {
        let rules = Rules { invulnerable: true, ..Rules::default() };
        let mut playthrough =
            Playthrough::start(Mission::open("crucible").unwrap(), None, rules).unwrap();
        playthrough.game = playthrough.game.flown_by(PilotKind::Random);
        playthrough
    }

    fn step_ticks(playthrough: &mut Playthrough, tick_count: u32) {
        for _ in 0..tick_count {
            playthrough.step_with(|game| game.gather_commands(&Command::IDLE));
        }
    }

    /// Returns the replay's length in ticks, and the game at its end.
    fn play_journal() -> (u32, Game) {
        let CrashReplay { bytes, last_tick } = take_replay(0).unwrap().unwrap();
        let replay = Arc::new(Replay::read("crash.replay", bytes).unwrap());
        let stage = jobs::block_on(replay.stage(0)).unwrap();
        let mut playback = Playback::new(Arc::clone(&replay), stage.game.level(), 0).unwrap();
        (1..=replay.ticks()).for_each(|tick| playback.seek(tick).unwrap());
        assert!(playback.is_exact() && replay.damage.is_none());
        assert_eq!(playback.game().tick(), last_tick);
        (replay.ticks(), playback.game().clone())
    }

    #[test]
    fn replay_holds_last_two_segments() {
        let mut playthrough = start_duel();
        step_ticks(&mut playthrough, 2 * KEYFRAME_INTERVAL + 200);
        let (tick_count, game) = play_journal();
        assert_eq!((tick_count, game.hash()), (KEYFRAME_INTERVAL + 200, playthrough.game.hash()));
    }

    #[test]
    fn restart_discards_earlier_ticks() {
        let mut playthrough = start_duel();
        step_ticks(&mut playthrough, 50);
        playthrough.restart();
        step_ticks(&mut playthrough, 20);
        let (tick_count, game) = play_journal();
        assert_eq!((tick_count, game.hash()), (20, playthrough.game.hash()));
    }

    #[test]
    fn panic_while_gathering_commands_is_journaled() {
        let mut playthrough = start_duel();
        step_ticks(&mut playthrough, 10);
        assert!(!is_tick_incomplete());
        let step = AssertUnwindSafe(|| playthrough.step_with(|_| panic!("in a pilot")));
        assert!(catch_unwind(step).is_err() && is_tick_incomplete());
        assert_eq!(play_journal().1.tick(), 11);
    }
}

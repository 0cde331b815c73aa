//! Replays. `docs/replays.md` describes the format.
//!
//! A replay is played by stepping its commands from the keyframe before. If this Winze plays by
//! other rules than the one that recorded it, its track of poses and events is shown instead.

pub mod crash_journal;
mod events;
mod file;
mod ghost;
mod playback;
mod recorder;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use winze_map::tuning::TICKS_PER_SECOND;

use super::Playthrough;
use crate::game::{ChatLine, Roster};
use crate::track::Change;
use crate::{Commands, Mode, PlayerId};

#[cfg(any(test, feature = "testing"))]
pub use file::rewritten;
pub use file::{Replay, SIGNATURE};
pub use ghost::Ghost;
pub use playback::Playback;
pub use recorder::Recorder;

/// The most ticks from one keyframe to the next.
const KEYFRAME_INTERVAL: u32 = 10 * TICKS_PER_SECOND;
/// The most ticks in a span, which is what a crash can cost.
pub const SPAN_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// The hash of a span that was recorded without being stepped. Playback does not compare it.
const UNVERIFIED_HASH: u64 = 0;
/// The ticks between the track's frames.
const FRAME_INTERVAL: u32 = 4;

/// What a game tells its recorder, in the order that it happens.
#[derive(Clone)]
pub enum Entry {
    /// Play begins here, or jumps here: a level, a round, or a state from the host. With whose game it is.
    Start(Box<Playthrough>, PlayerId),
    Tick(Box<Commands>),
    Roster(Arc<Roster>),
    Chat(ChatLine),
}

/// What is known of a replay before it is unpacked.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Head {
    /// The `simulation_id` of the Winze that recorded it.
    pub simulation: u64,
    /// In milliseconds since 1970.
    pub recorded_at: u64,
    /// Whose game it was.
    pub player: PlayerId,
    /// These three are of its first level.
    pub title: String,
    pub mode: Mode,
    pub level_digest: u64,
    /// In the replay of a best time: the tick of the game in which that was won.
    pub won_at: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct Keyframe {
    /// The tick before does not lead here.
    is_cut: bool,
    hash: u64,
    /// As in a save.
    game: Value,
}

/// Some ticks in a row.
#[derive(Default, Serialize, Deserialize)]
struct Span {
    commands: Vec<u8>,
    /// Of the state after the last tick, or [`UNVERIFIED_HASH`].
    hash: u64,
    frames: Vec<Change>,
    /// Each as JSON, with the game's tick.
    events: Vec<(u32, String)>,
}

/// Something that the viewer marks on its timeline, or tells of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Note {
    /// By this player.
    Kill(PlayerId),
    /// About this player.
    Call(PlayerId),
    Death(PlayerId),
    /// A level or a round begins.
    Level,
    Roster(Roster),
    Chat(ChatLine),
}

#[cfg(test)]
mod tests;

//! The path of a ship in a replay, to race against. It is read from the track, so it outlasts the rules.

use glam::Quat;
use winze_map::Level;
use winze_platform::jobs;
use winze_world::Place;

use super::Replay;
use super::playback::TrackReader;
use crate::track::Table;

pub struct Ghost {
    /// In order, each with the game's tick.
    poses: Vec<(u32, Place, Quat)>,
    /// The game's tick in which it got out.
    pub won_at: u64,
}

impl Ghost {
    /// `replay` is that of a best time in `level`.
    pub async fn of(replay: &Replay, level: &Level) -> Option<Self> {
        let mut ghost = Self { poses: Vec::new(), won_at: replay.head.won_at? };
        let (mut place, mut orientation) = (level.start().place, Quat::IDENTITY);
        for block in 0..replay.blocks.len() {
            let mut reader = TrackReader::of(replay, block).ok()?;
            while reader.next_frame() {
                let frame = &reader.frames[1];
                frame.read(frame, level.world(), frame.tick, |track| {
                    track.row(Table::Players, 0, |row| {
                        row.place(&mut place);
                        row.orientation(&mut orientation);
                    })
                });
                ghost.poses.push((frame.tick, place, orientation));
                jobs::checkpoint().await;
            }
        }
        Some(ghost)
    }

    /// Where it is at a moment, in the game's ticks. `None` before it has set out, and once it is out.
    pub fn pose(&self, level: &Level, moment: f32) -> Option<(Place, Quat)> {
        let next = self.poses.partition_point(|pose| pose.0 as f32 <= moment);
        let (before, after) = (self.poses.get(next.checked_sub(1)?)?, self.poses.get(next)?);
        let fraction = (moment - before.0 as f32) / (after.0 as f32 - before.0 as f32).max(1.0);
        let place =
            level.world().move_through_portals(before.1, before.1.at.lerp(after.1.at, fraction));
        (moment < self.won_at as f32).then(|| (place, before.2.slerp(after.2, fraction)))
    }
}

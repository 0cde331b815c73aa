//! Games whose hashes are pinned in `pins.txt`, to show that every processor plays alike.

use std::sync::Arc;

use winze_map::Level;
use winze_map::generate::generate;
use winze_map::tuning::{Points, TICKS_PER_SECOND};
use winze_mission::Mission;
use xxhash_rust::xxh3::xxh3_64;

use super::{Game, PilotKind};
use crate::{Command, Mode, Rules};

/// A line for each game: its name, and the hash that it must have.
pub const PINNED: &str = include_str!("pins.txt");

const SECONDS: u32 = 120;

/// The same lines, as this build makes them.
pub fn hashes() -> String {
    hashes_with(|_| ())
}

/// Each level goes through `prepare` before it is played.
fn hashes_with(prepare: impl Fn(&mut Level)) -> String {
    let solo = Rules { seed: 7, difficulty: 3, ..Rules::default() };
    let play_by = |rules: Rules, mut level: Level, kind: PilotKind| {
        prepare(&mut level);
        let mut game =
            Game::at_round(Arc::new(level), rules, 6, Points::spent_evenly(5)).flown_by(kind);
        for _ in 0..SECONDS * TICKS_PER_SECOND {
            game.advance(&Command::default());
        }
        game.hash()
    };
    let play = |level, kind| play_by(solo, level, kind);
    let play_together =
        |level, mode, players| play_by(solo.in_mode(mode, players), level, PilotKind::Auto);
    let shipped =
        |name| Mission::open(name).and_then(|mission| mission.load(0)).expect("it is built in");
    let map = generate(7, 400, 60, &mut |_| ());
    let hashes = [
        ("mine", play(shipped("cinder-shaft"), PilotKind::Auto)),
        ("mine-at-random", play(shipped("fourfold"), PilotKind::Random)),
        ("arena", play(shipped("crucible"), PilotKind::Auto)),
        ("random-arena", play(shipped("random-7"), PilotKind::Auto)),
        ("coop", play_together(shipped("cinder-shaft"), Mode::Coop, 4)),
        ("dogfight", play_together(shipped("fourfold"), Mode::Dogfight, 8)),
        ("duel", play_together(shipped("crucible"), Mode::Duel, 2)),
        ("generated-text", xxh3_64(map.to_text().as_bytes())),
        ("generated-mine", play(Level::new(map, "").expect("the ship fits"), PilotKind::Auto)),
    ];
    hashes.map(|(name, hash)| format!("{name} {hash:016x}\n")).concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn vector_widths() -> Vec<pulp::Arch> {
        let mut widths = vec![pulp::Arch::Scalar, pulp::Arch::new()];
        #[cfg(target_arch = "x86_64")]
        widths.extend(pulp::x86::V3::try_new().map(pulp::Arch::V3));
        widths
    }

    #[test]
    fn the_pinned_hashes_hold_at_each_vector_width() {
        let mut pinned = PINNED.to_owned();
        if std::env::var_os("WINZE_BLESS").is_some() {
            pinned = hashes();
            std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/game/pins.txt"), &pinned).unwrap();
        }
        for width in vector_widths() {
            let found = hashes_with(|level| level.world_mut().use_instructions(width));
            assert_eq!(
                found, pinned,
                "with {width:?}. If play is meant to change, run scripts/pins renew"
            );
        }
    }
}

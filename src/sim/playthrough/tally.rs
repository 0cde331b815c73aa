//! What a flight through a mine comes to, the medals that it earns, and the totals of a mission.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::game::Game;
use crate::{Archive, PlayerId};

/// The most alarms in a flight that earns [`Medal::Ghost`].
pub const GHOST_ALARMS: u32 = 1;

/// How many of some things a player has found or destroyed, and how many there were.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    pub got: u32,
    pub all: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub mines: u32,
    pub seconds: u32,
    pub robots: Share,
    pub miners: Share,
    pub secrets: Share,
    pub alarms: u32,
    pub ships_lost: u32,
}

/// The names are those of `scores.json`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumIter,
    IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "UPPERCASE")]
pub enum Medal {
    /// Within the par time.
    Swift,
    /// Hardly an alarm.
    Ghost,
    /// Every secret.
    Prospector,
    /// Every miner.
    Rescuer,
    /// No ship lost.
    Survivor,
}

impl Tally {
    /// Of one player's flight so far. An arena's is empty.
    pub fn of(game: &Game, player: PlayerId) -> Self {
        let Some(mine) = game.mine() else { return Self::default() };
        let (own, found) = (&mine.players[player], &mine.objectives.secrets_found);
        let kills = mine.players.iter().fold(0_u32, |sum, player| sum.saturating_add(player.kills));
        Self {
            mines: 1,
            seconds: game.seconds() as u32,
            robots: Share { got: own.kills, all: kills.saturating_add(mine.robots.len() as u32) },
            miners: Share { got: own.ship.miners, all: game.level().counts().hostages as u32 },
            secrets: Share {
                got: found.iter().filter(|&&found| found).count() as u32,
                all: found.len() as u32,
            },
            alarms: own.alarms,
            ships_lost: own.deaths,
        }
    }

    /// Each medal that a mine with this par offers, and whether it has been earned.
    pub fn medals(self, par: Option<f32>) -> impl Iterator<Item = (Medal, bool)> {
        let whole = |share: Share| (share.all > 0).then_some(share.got >= share.all);
        Medal::iter().filter_map(move |medal| {
            let is_earned = match medal {
                Medal::Swift => self.seconds as f32 <= par?,
                Medal::Ghost => (self.robots.all > 0).then_some(self.alarms <= GHOST_ALARMS)?,
                Medal::Prospector => whole(self.secrets)?,
                Medal::Rescuer => whole(self.miners)?,
                Medal::Survivor => self.ships_lost == 0,
            };
            Some((medal, is_earned))
        })
    }

    fn counts(&mut self) -> [(&'static str, &mut u32); 10] {
        [
            ("mines", &mut self.mines),
            ("seconds", &mut self.seconds),
            ("kills", &mut self.robots.got),
            ("robots", &mut self.robots.all),
            ("rescued", &mut self.miners.got),
            ("miners", &mut self.miners.all),
            ("secrets_found", &mut self.secrets.got),
            ("secrets", &mut self.secrets.all),
            ("alarms", &mut self.alarms),
            ("ships_lost", &mut self.ships_lost),
        ]
    }

    pub fn plus(mut self, mut other: Self) -> Self {
        for ((_, own), (_, added)) in self.counts().into_iter().zip(other.counts()) {
            *own = own.saturating_add(*added);
        }
        self
    }

    pub(super) fn serialise(&mut self, archive: &mut Archive) {
        for (name, count) in self.counts() {
            archive.field(name, count);
        }
    }
}

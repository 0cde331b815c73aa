//! What the ship has when a mine is tried out.

use strum::{EnumCount, IntoEnumIterator};
use winze_map::tuning::{ARMS, Primary, Secondary};
use winze_map::{Key, Keys};
use winze_sim::Rules;
use winze_sim::game::{Game, PilotKind};
use winze_sim::mine::CarryOver;

pub const KEYS: [Key; 3] = [Key::Blue, Key::Gold, Key::Red];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TestFlight {
    /// In the order of [`KEYS`].
    pub keys: [bool; 3],
    /// For the laser, all its upgrades.
    pub guns: [bool; Primary::COUNT],
    /// A full rack of each.
    pub missiles: [bool; Secondary::COUNT],
    /// `None` is that of the settings.
    pub difficulty: Option<u8>,
    pub is_invulnerable: bool,
    /// The autopilot flies.
    pub is_watched: bool,
}

impl TestFlight {
    pub fn rules(&self, usual: Rules) -> Rules {
        let difficulty = self.difficulty.unwrap_or(usual.difficulty);
        Rules { difficulty, invulnerable: self.is_invulnerable || usual.invulnerable, ..usual }
    }

    /// `game` has just begun.
    pub fn equip(&self, game: &mut Game) {
        let (mut carried, mut keys) = (CarryOver::default(), Keys::default());
        let inventory = &mut carried.inventory;
        for gun in Primary::iter().filter(|&own| self.guns[own as usize]) {
            (inventory.guns[gun as usize], inventory.primary) = (true, gun);
            match gun {
                Primary::Laser => {
                    (inventory.laser_level, inventory.quad) = (ARMS.laser_upgrades, true)
                }
                Primary::Rapid => inventory.rounds = ARMS.max_rounds,
                _ => {}
            }
        }
        for rack in Secondary::iter().filter(|&own| self.missiles[own as usize]) {
            inventory.missiles[rack as usize] = rack.launcher().most;
        }
        KEYS.into_iter().zip(self.keys).filter(|own| own.1).for_each(|(key, _)| keys.add(key));
        game.admit(&[carried], None);
        game.bring_news(keys, false);
        game.set_pilot(0, self.is_watched.then_some(PilotKind::Auto));
    }
}

//! What the ship carries, and takes with it to the next mine.

use serde::Serialize;
use strum::{EnumCount, IntoEnumIterator};
use winze_map::Pickup;
use winze_map::tuning::{ARMS, Primary, SUPPLY, Secondary};

use crate::{GunOrder, Selection};

/// Each gun that can be found, and each launcher's pickups: a single, and a pack.
const GUNS: [(Primary, Pickup); 4] = [
    (Primary::Rapid, Pickup::RapidGun),
    (Primary::Spread, Pickup::Spread),
    (Primary::Plasma, Pickup::Plasma),
    (Primary::Charge, Pickup::Charge),
];
const RACKS: [(Secondary, Option<Pickup>, Option<Pickup>); 5] = [
    (Secondary::Rocket, Some(Pickup::Rocket), Some(Pickup::RocketPack)),
    (Secondary::Homing, Some(Pickup::Homing), Some(Pickup::HomingPack)),
    (Secondary::Mine, None, Some(Pickup::Mines)),
    (Secondary::Splitter, Some(Pickup::Splitter), None),
    (Secondary::Heavy, Some(Pickup::HeavyMissile), None),
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Inventory {
    pub energy: f32,
    pub guns: [bool; Primary::COUNT],
    pub laser_level: u8,
    pub quad: bool,
    pub rounds: u16,
    pub missiles: [u16; Secondary::COUNT],
    pub primary: Primary,
    pub secondary: Secondary,
    /// The afterburner refills twice as fast.
    pub tuned_afterburner: bool,
    /// The headlight takes no energy.
    pub free_headlight: bool,
}

impl Default for Inventory {
    fn default() -> Self {
        Self {
            energy: SUPPLY.energy,
            guns: [true, false, false, false, false],
            laser_level: 0,
            quad: false,
            rounds: 0,
            missiles: [SUPPLY.rockets, 0, 0, 0, 0],
            primary: Primary::Laser,
            secondary: Secondary::Rocket,
            tuned_afterburner: false,
            free_headlight: false,
        }
    }
}

/// Adds to a store. False if it was full.
fn stock(store: &mut u16, amount: u16, most: u16) -> bool {
    let had_room = *store < most;
    *store = most.min(*store + amount);
    had_room
}

impl Inventory {
    /// Whether it has a gun, and what that needs for a shot. The laser always fires.
    pub fn can_fire(&self, primary: Primary) -> bool {
        self.guns[primary as usize]
            && match primary {
                Primary::Laser => true,
                Primary::Rapid => self.rounds > 0,
                _ => self.energy >= primary.gun().energy,
            }
    }

    pub fn select(&mut self, selection: Selection) {
        fn after<T: IntoEnumIterator + PartialEq + Copy>(
            present: T,
            usable: impl Fn(T) -> bool,
        ) -> T {
            let onward = T::iter().chain(T::iter()).skip_while(|&other| other != present).skip(1);
            onward.into_iter().find(|&other| usable(other)).unwrap_or(present)
        }
        match selection {
            Selection::Primary(primary) if self.can_fire(primary) => self.primary = primary,
            Selection::Secondary(secondary) if self.missiles[secondary as usize] > 0 => {
                self.secondary = secondary
            }
            Selection::NextPrimary => {
                self.primary = after(self.primary, |primary| self.can_fire(primary))
            }
            Selection::NextSecondary => {
                self.secondary = after(self.secondary, |other| self.missiles[other as usize] > 0)
            }
            _ => {}
        }
    }

    /// Moves off what has run out: to the rapid gun or the laser, and to the lightest missile.
    pub fn fall_back(&mut self) {
        if !self.can_fire(self.primary) {
            self.primary =
                if self.can_fire(Primary::Rapid) { Primary::Rapid } else { Primary::Laser };
        }
        if self.missiles[self.secondary as usize] == 0 {
            let left = Secondary::iter().filter(|&other| self.missiles[other as usize] > 0);
            self.secondary =
                left.min_by_key(|&other| other == Secondary::Mine).unwrap_or(self.secondary);
        }
    }

    /// False if it has no use for the pickup. What it has already is worth `energy`. With no
    /// `order`, the gun in use is not swapped for a new one.
    pub fn take(&mut self, pickup: Pickup, energy: f32, order: Option<GunOrder>) -> bool {
        let gain = |flag: &mut bool| !std::mem::replace(flag, true);
        if let Some(&(secondary, single, _)) =
            RACKS.iter().find(|rack| [rack.1, rack.2].contains(&Some(pickup)))
        {
            let count = if single == Some(pickup) { 1 } else { ARMS.pack };
            return stock(&mut self.missiles[secondary as usize], count, secondary.launcher().most);
        }
        let has_rounds = matches!(pickup, Pickup::Ammo | Pickup::RapidGun)
            && stock(&mut self.rounds, ARMS.rounds_per_pickup, ARMS.max_rounds);
        let new_gun =
            GUNS.iter().find(|gun| gun.1 == pickup && gain(&mut self.guns[gun.0 as usize]));
        if let Some(&(found, _)) = new_gun
            && self.can_fire(found)
            && order.is_some_and(|order| order.prefers(found, self.primary))
        {
            self.primary = found;
        }
        let is_new = match pickup {
            Pickup::Ammo | Pickup::RapidGun => return has_rounds || new_gun.is_some(),
            Pickup::Laser if self.laser_level < ARMS.laser_upgrades => {
                self.laser_level += 1;
                true
            }
            Pickup::QuadLaser => gain(&mut self.quad),
            Pickup::Afterburner => gain(&mut self.tuned_afterburner),
            Pickup::Headlight => gain(&mut self.free_headlight),
            _ => new_gun.is_some(),
        };
        let wants_energy = !is_new && self.energy < SUPPLY.max_energy;
        if wants_energy {
            self.energy = SUPPLY.max_energy.min(self.energy + energy);
        }
        is_new || wants_energy
    }

    /// Loses one of [`as_pickups`](Self::as_pickups).
    pub fn give_up(&mut self, pickup: Pickup) {
        for (secondary, single, pack) in RACKS {
            let count =
                u16::from(single == Some(pickup)) + ARMS.pack * u16::from(pack == Some(pickup));
            let held = &mut self.missiles[secondary as usize];
            *held = held.saturating_sub(count);
        }
        for (primary, _) in GUNS.into_iter().filter(|gun| gun.1 == pickup) {
            self.guns[primary as usize] = false;
        }
        match pickup {
            Pickup::Laser => self.laser_level = self.laser_level.saturating_sub(1),
            Pickup::QuadLaser => self.quad = false,
            Pickup::Afterburner => self.tuned_afterburner = false,
            Pickup::Headlight => self.free_headlight = false,
            Pickup::Ammo | Pickup::RapidGun => {
                self.rounds = self.rounds.saturating_sub(ARMS.rounds_per_pickup)
            }
            _ => {}
        }
        self.fall_back();
    }

    /// The pickups that would make it up again.
    pub fn as_pickups(&self) -> Vec<Pickup> {
        let boxes = self
            .rounds
            .div_ceil(ARMS.rounds_per_pickup)
            .saturating_sub(self.guns[Primary::Rapid as usize].into());
        let mut counts = vec![
            (Some(Pickup::Laser), self.laser_level.into()),
            (Some(Pickup::QuadLaser), self.quad.into()),
            (Some(Pickup::Afterburner), self.tuned_afterburner.into()),
            (Some(Pickup::Headlight), self.free_headlight.into()),
            (Some(Pickup::Ammo), boxes),
        ];
        counts.extend(
            GUNS.map(|(primary, pickup)| (Some(pickup), self.guns[primary as usize].into())),
        );
        for (secondary, single, pack) in RACKS {
            let count = self.missiles[secondary as usize];
            let packs = if pack.is_some() { count / ARMS.pack } else { 0 };
            let rest = count - packs * ARMS.pack;
            counts.extend([
                (pack, packs),
                if single.is_some() { (single, rest) } else { (pack, rest.min(1)) },
            ]);
        }
        counts
            .into_iter()
            .flat_map(|(pickup, count)| std::iter::repeat_n(pickup, count.into()))
            .flatten()
            .collect()
    }
}

//! One player in a mine: his ship, lives, score and explored map.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use winze_map::tuning::{SCORE, SHIP, SUPPLY};
use winze_map::{Level, Pose};
use winze_world::Place;

use super::{Alert, ExploredSet, Inventory, Ship, TickContext};
use crate::{Cause, Event, Mode, Notice, Outcome, PlayerId};

#[derive(Clone, Debug, Serialize)]
pub struct Player {
    pub id: PlayerId,
    /// His seat in a network game is empty, for now or for good. His ship waits outside the mine.
    pub is_away: bool,
    pub ship: Ship,
    /// Counting the ship that is being flown. A dogfight uses none.
    pub lives: u32,
    pub score: u32,
    /// Robots destroyed; or, in a dogfight, rivals.
    pub kills: u32,
    pub deaths: u32,
    pub explored: ExploredSet,
    /// Where his last ship fell.
    pub last_wreck: Option<Place>,
    /// The way that he has left the mine by.
    pub exit: Option<Exit>,
    pub bonus: Bonus,
    /// What he has been paid for at the exit, if he has left this level before and come back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier_visits: Option<EarlierVisits>,
    /// What ended his last ship.
    pub death: Option<Death>,
    pub alert: Alert,
    pub is_alarm_up: bool,
    /// How many have been raised over him.
    pub alarms: u32,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Exit {
    Ordinary,
    Secret,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Death {
    pub cause: Cause,
    /// The direction in which that lay.
    pub from: Vec3,
    pub tick: u64,
}

/// All that a player brings into a mine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct CarryOver {
    pub inventory: Inventory,
    pub shields: f32,
    pub lives: u32,
    pub score: u32,
}

impl Default for CarryOver {
    fn default() -> Self {
        Self {
            inventory: Inventory::default(),
            shields: SHIP.shields,
            lives: SUPPLY.ships,
            score: 0,
        }
    }
}

/// The points given at the exit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bonus {
    pub miners: u32,
    pub shields: u32,
}

/// The totals of the earlier visits to a secret level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EarlierVisits {
    pub paid_bonus: Bonus,
    /// These stay in [`Ship::miners`], and are not lost with a ship.
    pub rescued_miners: u32,
}

impl Player {
    pub(super) fn new(level: &Level, id: PlayerId, start: Pose) -> Self {
        Self {
            id,
            is_away: false,
            ship: Ship::new(start),
            lives: SUPPLY.ships,
            score: 0,
            kills: 0,
            deaths: 0,
            explored: ExploredSet::new(level.world()),
            last_wreck: None,
            exit: None,
            bonus: Bonus::default(),
            earlier_visits: None,
            death: None,
            alert: Alert::Unnoticed,
            is_alarm_up: false,
            alarms: 0,
            outcome: None,
        }
    }

    /// Whether his ship is in the mine, whole, and under his command.
    pub fn is_flying(&self) -> bool {
        !self.is_away
            && self.outcome.is_none()
            && self.exit.is_none()
            && self.ship.wrecked_for.is_none()
    }

    /// Whether a robot, a reactor, a missile or a rival that looks at his ship can see it.
    pub fn is_visible(&self) -> bool {
        self.is_flying() && self.ship.cloaked_for == 0.0
    }

    /// What he leaves with, refitted to at least a new ship's shields and energy.
    pub fn carry_over(&self) -> CarryOver {
        if self.ship.wrecked_for.is_some() {
            return CarryOver {
                lives: self.lives.max(1),
                score: self.score,
                ..CarryOver::default()
            };
        }
        let energy = self.ship.inventory.energy.max(SUPPLY.energy);
        CarryOver {
            inventory: Inventory { energy, ..self.ship.inventory },
            shields: self.ship.shields.max(SHIP.shields),
            lives: self.lives.max(1),
            score: self.score,
        }
    }

    /// Puts him at `pose`, with all that he brings, and lets him fly on.
    pub fn enter(&mut self, carried: CarryOver, pose: Pose) {
        let bonus = std::mem::take(&mut self.bonus);
        if bonus != Bonus::default() {
            let visits = self.earlier_visits.get_or_insert_default();
            visits.paid_bonus.miners = visits.paid_bonus.miners.saturating_add(bonus.miners);
            visits.paid_bonus.shields = visits.paid_bonus.shields.saturating_add(bonus.shields);
            visits.rescued_miners = self.ship.miners;
        }
        self.ship = Ship {
            inventory: carried.inventory,
            shields: carried.shields,
            miners: self.ship.miners,
            ..Ship::new(pose)
        };
        self.lives = carried.lives;
        self.score = carried.score;
        self.exit = None;
        self.outcome = None;
    }

    pub(super) fn add_score(&mut self, tick: &mut TickContext, points: u32) {
        let before = self.score / SCORE.extra_ship;
        self.score = self.score.saturating_add(points);
        let earned = self.score / SCORE.extra_ship - before;
        if earned > 0 {
            self.lives += earned;
            tick.emit(Event::Told(self.id, Notice::ExtraShip));
        }
    }

    /// `from` is the direction in which the cause lies.
    pub(super) fn hurt(&mut self, tick: &mut TickContext, damage: f32, from: Vec3, cause: Cause) {
        if !self.is_flying() || self.ship.invulnerable_for > 0.0 {
            return;
        }

        if tick.rules.protects(self.id) {
            return tick.emit(Event::PlayerHurt { player: self.id, from, damage });
        }
        let damage = damage.min(self.ship.shields);
        let damage = if tick.is_prediction && damage == self.ship.shields { 0.0 } else { damage };
        self.ship.shields -= damage;
        tick.emit(Event::PlayerHurt { player: self.id, from, damage });
        if self.ship.shields == 0.0 {
            self.destroy_ship(tick, cause, from);
        }
    }

    /// The miners on board are lost with it.
    pub(super) fn destroy_ship(&mut self, tick: &mut TickContext, cause: Cause, from: Vec3) {
        let (place, by) = (self.ship.body.place, cause.owner().player());
        self.death = Some(Death { cause, from, tick: tick.number });
        self.last_wreck = Some(place);
        self.ship.wrecked_for = Some(0.0);
        self.ship.shields = 0.0;
        self.ship.miners = self.earlier_visits.map_or(0, |visits| visits.rescued_miners);
        self.deaths += 1;
        if tick.rules.mode != Mode::Dogfight {
            self.lives = self.lives.saturating_sub(1);
        }
        tick.emit(Event::ShipDestroyed { player: self.id, place, by });
    }
}

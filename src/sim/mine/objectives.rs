//! How far the players have got together: keys, triggers, and the countdown that the end of a
//! reactor or boss starts.

use serde::Serialize;
use winze_map::tuning::TICK;
use winze_map::{Keys, Level};
use winze_world::FaceId;

use super::tick::Triggered;
use super::{Doors, Player, TickContext};
use crate::{Cause, Collectible, Event, Mode, Notice, Outcome, Rules};

/// Once in this many ticks of the countdown, the mine shakes each ship by up to this speed.
const TREMOR_INTERVAL: u64 = 24;
const TREMOR_SPEED: f32 = 3.0;

#[derive(Clone, Debug, Serialize)]
pub struct Objectives {
    /// A key that one player finds opens doors for all.
    pub keys: Keys,
    /// For each trigger, whether it will never fire again.
    pub spent_triggers: Vec<bool>,
    /// For each of the level's secrets, whether a ship has been through it.
    pub secrets_found: Vec<bool>,
    /// The faces whose overlays have been shot out, and those whose lamps a trigger has put out. Both are in order.
    pub broken_faces: Vec<FaceId>,
    pub dark_faces: Vec<FaceId>,
    /// The secret level has been destroyed, so that its exits lead nowhere.
    pub is_secret_closed: bool,
    /// The seconds until the mine blows up.
    pub countdown: Option<f32>,
    /// Rises in each tick that changes where a ship can get to, or has to. Routes are then found anew.
    pub(super) route_revision: u32,
}

impl Objectives {
    pub(super) fn new(level: &Level, rules: &Rules) -> Self {
        Self {
            keys: if rules.mode == Mode::Dogfight { Keys::ALL } else { Keys::default() },
            spent_triggers: level
                .map()
                .triggers
                .iter()
                .map(|trigger| trigger.is_disabled)
                .collect(),
            broken_faces: Vec::new(),
            dark_faces: Vec::new(),
            is_secret_closed: false,
            secrets_found: vec![false; level.secrets().len()],
            countdown: None,
            route_revision: 0,
        }
    }

    /// Whether losing a ship now ends the level, in place of a respawn.
    pub(super) fn is_left_on_a_loss(&self, level: &Level, rules: &Rules) -> bool {
        let ruleset = level.ruleset();
        (ruleset.death_in_countdown_ends_level && self.countdown.is_some())
            || (ruleset.is_reenterable_secret && rules.mode == Mode::Solo)
    }

    pub fn is_broken(&self, face: FaceId) -> bool {
        self.broken_faces.binary_search(&face).is_ok()
    }

    pub fn is_dark(&self, face: FaceId) -> bool {
        self.dark_faces.binary_search(&face).is_ok() || self.is_broken(face)
    }

    /// Whether a face is an exit that waits for the end of the reactor or boss. A dogfight has no way out.
    pub(super) fn seals(&self, tick: &TickContext, face: FaceId) -> bool {
        let level = tick.level;
        if tick.rules.mode == Mode::Dogfight {
            return level.is_exit(face);
        }
        self.countdown.is_none() && level.waits_for_guardian(face)
    }

    pub(super) fn note_route_changes(&mut self, events: &[Event]) {
        let changes_routes = |event: &Event| match event {
            Event::Collected { item: Collectible::Pickup(pickup), .. } => pickup.key().is_some(),
            Event::KeyDropped
            | Event::ShipSpawned { .. }
            | Event::SwitchThrown { .. }
            | Event::Announced(Notice::Worked(_) | Notice::CountdownStarted) => true,
            _ => false,
        };
        if events.iter().any(changes_routes) {
            self.route_revision += 1;
        }
    }
}

/// Puts a face into an ordered list, or takes it out. True if that changes the list.
pub(super) fn set_listed(list: &mut Vec<FaceId>, face: FaceId, is_listed: bool) -> bool {
    match list.binary_search(&face) {
        Err(index) if is_listed => list.insert(index, face),
        Ok(index) if !is_listed => _ = list.remove(index),
        _ => return false,
    }
    true
}

/// `crossed` holds the gates that ships have flown through in this tick.
pub(super) fn find_secrets(
    tick: &mut TickContext,
    crossed: &Triggered,
    objectives: &mut Objectives,
) {
    for &(player, face) in crossed {
        let secret = tick
            .world()
            .face(face)
            .gate
            .and_then(|gate| tick.level.secrets().binary_search(&gate).ok());
        if let Some(secret) = secret.filter(|&secret| !objectives.secrets_found[secret]) {
            objectives.secrets_found[secret] = true;
            tick.emit(Event::Told(player, Notice::SecretFound));
        }
    }
}

/// A mine with no exit is spared, so that it can still be flown.
pub(super) fn start_countdown_if_due(
    tick: &mut TickContext,
    objectives: &mut Objectives,
    doors: &mut Doors,
) {
    let level = tick.level;
    let is_guardians_end = |event: &Event| match *event {
        Event::ReactorDestroyed { .. } => true,
        Event::RobotDestroyed { kind, .. } => level.robot_kinds()[kind].is_boss(),
        _ => false,
    };
    if objectives.countdown.is_none()
        && tick.events.iter().any(is_guardians_end)
        && level.exits().next().is_some()
    {
        objectives.countdown = Some(level.countdown(tick.rules.difficulty));
        doors.obey_all(level, level.ruleset().guardian_action, level.opened_by_guardian());
        tick.emit(Event::Announced(Notice::CountdownStarted));
    }
}

/// At its end the mine is lost for all, unless all are out. No shield is any use against that.
pub(super) fn count_down(
    tick: &mut TickContext,
    objectives: &mut Objectives,
    players: &mut [Player],
) {
    let Some(left) = &mut objectives.countdown else { return };
    if players[0].outcome.is_some() {
        return;
    }
    let second = left.ceil();
    *left = (*left - TICK).max(0.0);
    if left.ceil() != second {
        tick.emit(Event::Alarm { seconds_left: *left });
    }
    for player in players {
        if *left == 0.0 {
            if player.is_flying() {
                player.destroy_ship(tick, Cause::Countdown, glam::Vec3::ZERO);
            }
            player.outcome = Some(Outcome::Lost);
        } else if tick.number.is_multiple_of(TREMOR_INTERVAL) {
            player.ship.body.velocity += tick.rng.in_ball() * TREMOR_SPEED;
        }
    }
}

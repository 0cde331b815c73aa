//! How the autopilot follows its way, works free when it is stuck, and turns aside for pickups.

use glam::Vec3;
use smallvec::SmallVec;
use winze_map::Pickup;
use winze_map::tuning::{SHIP, TICK};
use winze_world::{CollisionMask, Contact, FaceId, Place};

use super::{Autopilot, CRUISE, Cockpit, DASH};
use crate::Collectible;

/// How many portals ahead it tries to fly straight to.
const LOOK_AHEAD: usize = 4;
/// It takes a straight line if a ship of this radius passes, so that grazing a wall does not count.
const SLIM_RADIUS: f32 = SHIP.radius - 0.2;
/// Its way must shorten by this many units to count as headway.
const HEADWAY: f32 = 1.0;
/// Seconds with no headway after which it wriggles, and after which it tries another way.
const WRIGGLE_AFTER: f32 = 1.5;
const REROUTE_AFTER: f32 = 6.0;
/// A wriggle lasts this many seconds, and heads for a point this many units off its sector's middle.
const WRIGGLE_TIME: f32 = 0.5;
const WRIGGLE_OFFSET: f32 = 8.0;
/// Its speed for each unit that is left to the end of its way.
const BRAKING: f32 = 3.0;
/// It goes out of its way by this many units for a pickup, and gives that this many seconds.
const DETOUR_RANGE: f32 = 60.0;
const DETOUR_TIME: f32 = 3.0;
/// It shoots a door open from this many units.
const DOOR_RANGE: f32 = 70.0;

impl Cockpit<'_> {
    fn sweep_to(&self, to: Vec3) -> Option<Contact> {
        let (from, gates) = (self.place(), self.mine.doors.gates());
        self.level.world().sweep(from, to - from.at, SLIM_RADIUS, gates, CollisionMask::BODIES)
    }
}

impl Autopilot {
    pub(super) fn reset_progress(&mut self) {
        self.shortest_way = f32::MAX;
        self.stuck_for = 0.0;
    }

    pub(super) fn has_arrived(&self, cockpit: Cockpit) -> bool {
        self.navigator
            .ahead(cockpit.level, cockpit.place())
            .next()
            .is_some_and(|(_, portal)| portal.is_none())
    }

    /// The velocity towards a pickup that is near and plainly in reach.
    pub(super) fn fetch(&mut self, cockpit: Cockpit) -> Option<Vec3> {
        if cockpit.is_counting_down() {
            return None;
        }
        let ship = cockpit.place();
        let is_wanted = |item| {
            item != Collectible::Pickup(Pickup::Shield) || cockpit.ship.shields < SHIP.max_shields
        };
        let is_in_reach = |place: &Place| {
            place.at.distance(ship.at) < DETOUR_RANGE
                && !self.given_up.contains(&place.at)
                && cockpit.has_clear_line(*place, CollisionMask::BODIES)
                && cockpit.sweep_to(place.at.move_towards(ship.at, SHIP.radius)).is_none()
        };
        let wanted = cockpit
            .mine
            .loot
            .items
            .iter()
            .filter(|loot| is_wanted(loot.item))
            .map(|loot| loot.body.place);
        let at =
            wanted.filter(is_in_reach).min_by_key(|place| place.at.distance(ship.at).to_bits())?.at;
        self.detour_for = if self.detour == at { self.detour_for + TICK } else { 0.0 };
        self.detour = at;
        if self.detour_for > DETOUR_TIME || at.distance(ship.at) < SHIP.radius {
            self.given_up.push(at);
        }
        self.stuck_for = 0.0;
        Some((at - ship.at).normalize_or_zero() * CRUISE)
    }

    /// The velocity along its way. With no way, it drifts about.
    pub(super) fn travel(&mut self, cockpit: Cockpit) -> Vec3 {
        let ship = cockpit.place();
        let next = self.navigator.ahead(cockpit.level, ship).next();
        let Some(((nearest, portal), distance)) = next.zip(self.navigator.distance(ship)) else {
            return self.jink * CRUISE / 2.0;
        };
        let (target, face) = self.furthest_straight_ahead(cockpit).unwrap_or((nearest, portal));

        if distance < self.shortest_way - HEADWAY {
            self.shortest_way = distance;
            self.stuck_for = 0.0;
        } else {
            self.stuck_for += TICK;
        }
        if self.stuck_for > REROUTE_AFTER {
            if let Some(face) = portal {
                self.navigator.avoid(face);
            }
            self.reset_progress();
        }

        let speed = if cockpit.is_counting_down() { DASH } else { CRUISE };
        let offset = target.at - ship.at;
        let wriggles = self.stuck_for > WRIGGLE_AFTER
            && self.stuck_for % WRIGGLE_AFTER < WRIGGLE_TIME
            && offset.length() > HEADWAY;
        if wriggles {
            let middle = cockpit.level.world().centre(ship.sector).at;
            (middle - ship.at + self.jink * WRIGGLE_OFFSET).normalize_or_zero() * speed
        } else if face.is_some() {
            offset.normalize_or_zero() * speed
        } else {
            (offset * BRAKING).clamp_length_max(speed)
        }
    }

    /// It looks along its way, even as it slips aside for a pickup.
    pub(super) fn outlook(&self, cockpit: Cockpit) -> Option<Vec3> {
        let next = || self.navigator.ahead(cockpit.level, cockpit.place()).next();
        let (target, portal) = self.furthest_straight_ahead(cockpit).or_else(next)?;
        portal.map(|_| target.at - cockpit.place().at)
    }

    /// The furthest of its next few way-points that it can fly straight to, with its portal.
    fn furthest_straight_ahead(&self, cockpit: Cockpit) -> Option<(Place, Option<FaceId>)> {
        let (world, ship) = (cockpit.level.world(), cockpit.place());
        let mut way: SmallVec<[_; LOOK_AHEAD]> =
            self.navigator.ahead(cockpit.level, ship).take(LOOK_AHEAD).collect();
        // A gate on the way may be all that is open of a wall, or a trigger that must be crossed.
        let gate = way
            .iter()
            .skip(1)
            .position(|(_, face)| face.is_some_and(|face| world.face(face).gate.is_some()));
        way.truncate(gate.map_or(LOOK_AHEAD, |gate| gate + 2));
        way.into_iter().rfind(|&(to, face)| {
            // A point in plain view may still be in another room that shares the space.
            let end = world.move_through_portals(ship, to.at).sector;
            let beyond = face.and_then(|face| world.face(face).link).map(|link| link.sector);
            // To cross a trigger into its own sector, it must first leave that.
            beyond != Some(ship.sector)
                && (end == to.sector || Some(end) == beyond)
                && cockpit
                    .sweep_to(to.at)
                    .is_none_or(|contact| face.is_some() && contact.face == face)
        })
    }

    /// A shot opens a door sooner than a touch, and nothing else breaks a wall.
    pub(super) fn shut_gate_ahead(&self, cockpit: Cockpit) -> Option<Place> {
        let (level, doors, ship) = (cockpit.level, &cockpit.mine.doors, cockpit.place());
        let is_shut = |face: &FaceId| {
            level.world().face(*face).gate.is_some_and(|gate| {
                doors.openness(gate) == 0.0 && doors.gates().stops(gate, CollisionMask::BODIES)
            })
        };
        let mut faces =
            self.navigator.ahead(level, ship).take(LOOK_AHEAD).filter_map(|(_, face)| face);
        let near = level.in_front_of(faces.find(is_shut)?);
        (near.at.distance(ship.at) < DOOR_RANGE && cockpit.can_hit(near)).then_some(near)
    }
}

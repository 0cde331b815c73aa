//! Descent II's guide robot. Once it is out of its cage it flies ahead to the next goal, and comes back
//! for a ship that falls behind. It is on the pilots' side, and so knows the mine. Nothing hurts it.

use glam::{Quat, Vec3};
use serde::Serialize;
use winze_map::reach::{FlowField, Objective, Situation};
use winze_map::tuning::{DESCENT, KindId, SHIP, TICKS_PER_SECOND};
use winze_map::{Level, RobotKind, Thing};
use winze_world::{Body, CollisionMask, Place, math};

use super::navigator::situation;
use super::{MineState, Player};
use crate::{Archive, Event, Notice};

/// It looks for its way once in this many ticks, and for its goal once in this many.
const WAY_INTERVAL: u64 = TICKS_PER_SECOND as u64 / 2;
const GOAL_INTERVAL: u64 = 16 * WAY_INTERVAL;
const WAYPOINTS: usize = 8;
/// How far past a portal its waypoint lies, and how near it must come to that, in units.
const OVERSHOOT: f32 = 3.0;
/// It waits this far from the end of its way, in units.
const STANDOFF: f32 = 14.0;
/// The fraction of the gap to its wanted velocity and heading that it closes in a tick.
const AGILITY: f32 = 0.12;

#[derive(Clone, Debug, Serialize)]
pub struct GuideBot {
    pub kind: KindId,
    pub body: Body,
    pub orientation: Quat,
    /// Where it was a tick ago, for drawing between ticks.
    #[serde(skip)]
    pub previous: (Place, Quat),
    is_free: bool,
    /// What it leads to, and where that is done from.
    objective: Option<Objective>,
    goal: Option<Place>,
    route_revision: u32,
    /// The points to fly through, the next one last.
    way: Vec<Vec3>,
}

impl GuideBot {
    pub(super) fn new(level: &Level, thing: &Thing) -> Self {
        let kind = level.kind_of(RobotKind::Guide, thing.ids.own, thing.ids.texture);
        let radius = level.robot_kinds()[kind].tuning.radius.min(SHIP.radius);
        let place = level.world().make_room(thing.pose.place, radius, level.gates());
        let (place, orientation) = (place.unwrap_or(thing.pose.place), thing.pose.orientation());
        Self {
            kind,
            body: Body { place, velocity: Vec3::ZERO, radius },
            orientation,
            previous: (place, orientation),
            is_free: false,
            objective: None,
            goal: None,
            route_revision: 0,
            way: Vec::new(),
        }
    }

    pub(super) fn serialise(&mut self, archive: &mut Archive) {
        archive.body(&mut self.body);
        archive.orientation("orientation", &mut self.orientation);
        archive.field("free", &mut self.is_free);
        archive.field("objective", &mut self.objective);
        archive.optional_place("goal", &mut self.goal);
        archive.field("route_revision", &mut self.route_revision);
        archive.field("way", &mut self.way);
        self.previous = (self.body.place, self.orientation);
    }

    fn think(&mut self, level: &Level, mine: &MineState, player: &Player, events: &mut Vec<Event>) {
        let (world, gates, ship) = (level.world(), mine.doors.gates(), player.ship.body.place);
        let is_near = ship.at.distance(self.body.place.at) < DESCENT.guide_lead;
        let reaches = |mask| is_near && world.line_is_clear(self.body.place, ship, gates, mask);
        let (is_followed, was_free) = (reaches(CollisionMask::SIGHT), self.is_free);
        self.is_free |= reaches(CollisionMask::BODIES);
        if !self.is_free {
            return;
        }
        let situation = situation(level, mine, player.id);
        let is_changed = !was_free || self.route_revision != mine.objectives.route_revision;
        if is_changed || mine.tick.is_multiple_of(GOAL_INTERVAL) {
            self.route_revision = mine.objectives.route_revision;
            let before = self.objective;
            (self.objective, self.goal) = next_goal(level, &situation).unzip();
            let news = self.objective.filter(|_| self.objective != before);
            events.extend(news.map(|objective| Event::Announced(Notice::Guiding(objective))));
        }
        let end = self.goal.filter(|_| is_followed).unwrap_or(ship);
        let field =
            FlowField::inward(level, &[(end, 0.0)], |face| situation.crossing_cost(level, face));
        let steps = field.way(level, self.body.place.sector).take(WAYPOINTS);
        let past = |face| world.face(face).normal * -OVERSHOOT;
        self.way = steps.map(|step| step.point + step.face.map_or(Vec3::ZERO, past)).collect();
        self.way.reverse();
    }

    /// The velocity that it wants.
    fn follow_way(&mut self) -> Vec3 {
        let here = self.body.place.at;
        let reach = if self.way.len() == 1 { STANDOFF } else { OVERSHOOT };
        self.way.pop_if(|next| next.distance(here) < reach);
        self.way
            .last()
            .map_or(Vec3::ZERO, |&next| (next - here).normalize_or_zero() * DESCENT.guide_speed)
    }
}

fn next_goal(level: &Level, situation: &Situation) -> Option<(Objective, Place)> {
    let goal = situation.plan(level).ok()?.next;
    let field =
        FlowField::outward(level, situation.ship, |face| situation.crossing_cost(level, face));
    let positions = goal.positions(level, situation).into_iter();
    let reached =
        positions.filter_map(|(place, cost)| Some((place, field.distance(place)? + cost)));
    Some((goal.objective(), reached.min_by_key(|(_, distance)| distance.to_bits())?.0))
}

/// It goes by the nearest ship, and opens the doors that the pilots have keys to.
pub(super) fn lead(mine: &mut MineState, level: &Level, events: &mut Vec<Event>) {
    let Some(mut bot) = mine.guide_bot.take() else { return };
    bot.previous = (bot.body.place, bot.orientation);
    let flying = mine.players.iter().filter(|player| player.is_flying());
    let nearest =
        flying.min_by_key(|player| player.ship.body.place.at.distance(bot.body.place.at).to_bits());
    if let Some(player) = nearest.filter(|_| mine.tick.is_multiple_of(WAY_INTERVAL)) {
        bot.think(level, mine, player, events);
    }
    if bot.is_free {
        let wanted = bot.follow_way();
        let to_ship = nearest.map(|player| player.ship.body.place.at - bot.body.place.at);
        if let Some(heading) = wanted.try_normalize().or(to_ship.and_then(Vec3::try_normalize)) {
            let turn = math::turn_between(bot.orientation * Vec3::NEG_Z, heading) * AGILITY;
            bot.orientation = (math::rotation(turn) * bot.orientation).normalize();
        }
        bot.body.velocity = bot.body.velocity.lerp(wanted, AGILITY);
        if let Some(face) = mine.doors.slide(level, &mut bot.body, |_, _| ()) {
            mine.doors.push(level, face, mine.objectives.keys);
        }
    }
    mine.guide_bot = Some(bot);
}

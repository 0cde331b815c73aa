//! Plays either side, with a fixed skill and no more knowledge than a player has.
//!
//! It plays as people do: it goes after the opponent, sidesteps while it aims, and runs for cover
//! when it sees his beam and cannot fire first.

use glam::Vec2;
use winze_map::Layout;
use winze_map::tuning::{AUTOPILOT, SOLDIER, TICK};
use winze_world::math::Rng;

use super::mind::{Belief, PathFollower, Senses, Sighting, random_position, sights_on};
use super::soldier::yaw_of;
use super::{Duel, Route, cover, perception, pilot_stream};
use crate::{Command, PlayerId};

/// How often it plans its way anew, in seconds.
const REPLAN: f32 = 0.5;

#[derive(Clone, Debug)]
pub struct Autopilot {
    rng: Rng,
    belief: Option<Belief>,
    path: PathFollower,
    /// The seconds until it plans again, and until it leaves cover.
    plan_in: f32,
    hide_for: f32,
    /// How long it has had the opponent in view, and how long it needs to for this shot.
    watched_for: f32,
    aim_time: f32,
    /// How far off this shot will be, in standard deviations.
    error: f32,
    /// The side that it is stepping to, 1 or -1, and for how much longer.
    sidestep: (f32, f32),
}

impl Autopilot {
    pub fn serialise(&mut self, archive: &mut crate::Archive) {
        archive.field("random", &mut self.rng);
        Belief::serialise(&mut self.belief, archive);
        self.path.serialise(archive);
        archive.field("plan_in", &mut self.plan_in);
        archive.field("hide_for", &mut self.hide_for);
        archive.field("watched_for", &mut self.watched_for);
        archive.field("aim_time", &mut self.aim_time);
        archive.field("aim_error", &mut self.error);
        archive.field("sidestep", &mut self.sidestep.0);
        archive.field("sidestep_for", &mut self.sidestep.1);
    }

    pub fn new(duel: &Duel, player: PlayerId) -> Self {
        let mut autopilot = Self {
            rng: pilot_stream(duel, player),
            belief: None,
            path: PathFollower::default(),
            plan_in: 0.0,
            hide_for: 0.0,
            watched_for: 0.0,
            aim_time: 0.0,
            error: 0.0,
            sidestep: (1.0, 0.0),
        };
        autopilot.prepare_shot();
        autopilot
    }

    fn prepare_shot(&mut self) {
        self.error = self.rng.bell();
        self.aim_time = self.rng.between(AUTOPILOT.aim_time.min, AUTOPILOT.aim_time.max);
    }

    pub fn command(&mut self, layout: &Layout, duel: &Duel, player: PlayerId) -> Command {
        let senses = perception::senses(layout, duel.soldier(player), duel.rival(player));
        let at = senses.stance.at;
        Belief::update(&mut self.belief, &senses);
        let change = if senses.sighting.is_some() { TICK } else { -TICK };
        self.watched_for = (self.watched_for + change).clamp(0.0, AUTOPILOT.aim_time.max);
        (self.plan_in, self.hide_for) = (self.plan_in - TICK, self.hide_for - TICK);

        let sees_beam =
            senses.sighting.filter(|_| duel.rival(player).aim_progress > AUTOPILOT.beam_noticed);
        if let Some(threat) =
            sees_beam.filter(|_| self.hide_for <= 0.0 && senses.reload > AUTOPILOT.outdrawn)
            && let Some(cover) = cover::take(layout, at, threat.at)
        {
            (self.path, self.hide_for) =
                (PathFollower::on(&cover.route), senses.reload - AUTOPILOT.outdrawn);
        }
        let run = self.hide_for > 0.0 || (senses.sighting.is_none() && self.belief.is_some());
        let way = match senses.sighting {
            _ if self.hide_for > 0.0 => self.path.steer(layout, at, senses.speed * SOLDIER.run),
            Some(sighting) => self.circle(layout, at, sighting),
            None => self.hunt(layout, &senses),
        };

        let wanted = match (senses.sighting, self.belief) {
            (Some(sighting), _) => {
                sights_on(at, sighting, self.error, AUTOPILOT.spread, AUTOPILOT.slip)
            }
            (None, Some(belief)) => Vec2::new(0.0, yaw_of(belief.at - at)),
            (None, None) => Vec2::new(0.0, yaw_of(way.normalize_or(senses.stance.forward()))),
        };
        let fire =
            senses.sighting.is_some() && self.watched_for >= self.aim_time && senses.reload <= TICK;
        if fire {
            self.prepare_shot();
        }
        Command { run, ..senses.stance.command(wanted, way, fire) }
    }

    /// Steps across the line of fire, and keeps its distance.
    fn circle(&mut self, layout: &Layout, at: Vec2, sighting: Sighting) -> Vec2 {
        let (toward, distance) = (sighting.at - at).normalize_and_length();
        let (side, left) = (self.sidestep.0, self.sidestep.1 - TICK);
        let keeps_view = |side: f32| {
            let next = at + toward.perp() * side * 0.5;
            layout.has_room(next, SOLDIER.radius) && layout.is_in_sight(next, sighting.at)
        };
        let turns = (left <= 0.0 || !keeps_view(side)) && keeps_view(-side);
        self.sidestep = if turns { (-side, self.rng.between(0.6, 1.6)) } else { (side, left) };
        (self.path, self.plan_in) = (PathFollower::default(), 0.0);
        (toward.perp() * self.sidestep.0
            + toward * ((distance - AUTOPILOT.range) / 4.0).clamp(-0.6, 0.6))
        .normalize_or_zero()
    }

    fn hunt(&mut self, layout: &Layout, senses: &Senses) -> Vec2 {
        let at = senses.stance.at;
        self.belief =
            self.belief.filter(|belief| belief.at.distance(at) > 0.7 || belief.age < REPLAN);
        let goal = match self.belief {
            Some(belief) if self.plan_in <= 0.0 && self.path.goal() != Some(belief.at) => {
                Some(belief.at)
            }
            None if self.path.has_arrived() => Some(random_position(layout, &mut self.rng)),
            _ => None,
        };
        if let Some(route) = goal.and_then(|goal| Route::between(layout, at, goal)) {
            (self.path, self.plan_in) = (PathFollower::on(&route), REPLAN);
        }
        self.path.steer(layout, at, senses.speed)
    }
}

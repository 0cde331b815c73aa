//! What a robot does with the player out of view, and how it keeps from hanging on things.

use glam::Vec3;
use winze_map::tuning::{HABITS, Habit, RobotTuning, TICK, Tactic};
use winze_world::Place;

use super::{AiState, Belief, Context, Intent, Mind, Source, TimedDirection};

/// Seconds spent where the trail ends, and the part of them spent trying the way that he went.
const SEARCH_TIME: f32 = 4.0;
const PROBE_TIME: f32 = 1.5;
/// Seconds that it keeps running once he is out of view.
const FLEE_TIME: f32 = 4.0;
/// Seconds allowed for any journey, besides its allowance.
const PATIENCE: f32 = 2.5;
/// A robot that has not got this many units further in this many seconds tries another way.
const HEADWAY_DISTANCE: f32 = 4.0;
const HEADWAY_TIME: f32 = 0.8;
/// Multiples of the time that flying freely would take: allowed for a chase, and for each leg home.
const CHASE_ALLOWANCE: f32 = 1.5;
const RETURN_ALLOWANCE: f32 = 3.0;
/// Fractions of its speed: trying the way that a ship went, looking about, and going home.
const PROBE_SPEED: f32 = 0.7;
const LOOKING_SPEED: f32 = 0.25;
const RETURN_SPEED: f32 = 0.5;
/// The same, to and fro before a grate.
const PROWLING_SPEED: f32 = 0.6;
/// The fraction of a pack's speed at which it flies to where the ship was.
const SEEKING_SPEED: f32 = 0.65;
/// A robot that wants less than this fraction of its speed is not stuck, only slow.
const LOITERING_SPEED: f32 = 0.2;
/// With a dodge and its peers' pushing, it flies at most this multiple of its speed.
const TOP_SPEED: f32 = 1.25;
/// It is back at its post once it faces within the angle of this cosine of the way that it did.
const FACING_POST: f32 = 0.99;
/// Shares in a new direction: of backing out when it is stuck, and of easing off the rock.
const BACK_OUT: f32 = 0.5;
const EASE_OFF: f32 = 0.3;
/// The fraction of its wanted velocity that it keeps while it swerves.
const KEPT_IN_SWERVE: f32 = 0.25;
const SWERVE_TIME: f32 = 0.6;
/// It closes in on an unseen shooter for this many seconds, in a spiral of this radius round his
/// line of fire, and goes sideways at this fraction of its speed.
const STALK_TIME: f32 = 7.0;
const STALK_RADIUS: f32 = 20.0;
const STALK_SPIRAL: f32 = 0.45;
/// It has come to the end of that line at rock that faces it within the angle of this cosine.
const DEAD_END: f32 = -0.9;
/// The most places remembered on the way from the post. Further out, a robot takes a new post.
pub(super) const LONGEST_TRAIL: usize = 64;

impl Mind {
    /// Starts along its way, which ends at the place that it believes in.
    pub(super) fn start_moving(&mut self, state: AiState, from: Place, tuning: &RobotTuning) {
        if self.tactic(tuning) == Tactic::Flee {
            (self.state, self.patience) = (AiState::Flee, FLEE_TIME);
            return self.waypoints.clear();
        }
        let goal = self.belief.filter(|_| state == AiState::Seek).map(|belief| belief.at);
        self.patience = match state {
            AiState::Search => self.search_time(),
            AiState::Stalk => STALK_TIME,
            _ => self.way_length(from, goal) * CHASE_ALLOWANCE / tuning.speed + PATIENCE,
        };
        self.state = state;
    }

    /// Where it is flying straight to, with no way-points.
    pub fn direct_goal(&self) -> Option<Vec3> {
        let is_direct =
            matches!(self.state, AiState::Attack | AiState::Seek) && self.waypoints.is_empty();
        self.belief.filter(|_| is_direct).map(|belief| belief.at)
    }

    fn search_time(&self) -> f32 {
        SEARCH_TIME * if self.habit() == Habit::Follow { HABITS.follower_search } else { 1.0 }
    }

    /// Through its way-points, and on to `goal`.
    fn way_length(&self, from: Place, goal: Option<Vec3>) -> f32 {
        let legs = self.waypoints().chain(goal);
        legs.fold((0.0, from.at), |(length, at), next| (length + at.distance(next), next)).0
    }

    /// The offset to the next point of its way, if any is left.
    fn next_waypoint(&mut self, context: &Context) -> Option<Vec3> {
        let here = context.senses.place;
        let entered = self.waypoints.iter().position(|point| point.sector == here.sector);
        self.waypoints.truncate(entered.unwrap_or(self.waypoints.len()));
        if self
            .waypoints
            .last()
            .is_some_and(|point| point.at.distance(here.at) < context.tuning.radius / 2.0)
        {
            self.waypoints.pop();
        }
        self.waypoints.last().map(|point| point.at - here.at)
    }

    pub(super) fn pursue(&mut self, context: &Context, belief: &Belief) -> Intent {
        let onward = self.next_waypoint(context);
        if self.state == AiState::Follow && onward.is_none() {
            let next = if belief.bearing.is_some() { AiState::Stalk } else { AiState::Seek };
            self.start_moving(next, context.senses.place, context.tuning);
            return fly_along(belief.at - context.senses.place.at, self.top_speed(context.tuning));
        }
        self.gather_if_near(context, belief);
        if self.state == AiState::Gather {
            return Intent::default();
        }
        let offset = onward.unwrap_or(belief.at - context.senses.place.at);
        if (onward.is_none() && offset.length() < context.tuning.radius) || self.patience <= 0.0 {
            self.waypoints.clear();
            self.start_moving(AiState::Search, context.senses.place, context.tuning);
            let direction = belief.velocity.normalize_or(context.senses.forward);
            self.wander = TimedDirection { direction, seconds_left: PROBE_TIME };
        }
        // With no word to go by it slows down, which is what lets corners shake a pack off.
        let caution = if self.state == AiState::Seek { SEEKING_SPEED } else { 1.0 };
        fly_along(offset, (self.top_speed(context.tuning) * caution).max(context.tuning.speed))
    }

    /// It gets off the line of fire first, and then spirals up it.
    pub(super) fn stalk(&mut self, context: &Context, shot: &Belief) -> Intent {
        let (senses, bearing) = (context.senses, shot.bearing.unwrap_or(context.senses.forward));
        if self.patience <= 0.0
            || senses.touch.rock.is_some_and(|rock| rock.dot(bearing) < DEAD_END)
        {
            self.start_moving(AiState::Search, senses.place, context.tuning);
        }
        let aside = (senses.place.at - shot.at).reject_from_normalized(bearing);
        let outward = aside.normalize_or(bearing.any_orthonormal_vector());
        let clearance = aside.length() / STALK_RADIUS;
        let heading = bearing * (clearance + 0.3).min(1.0)
            + outward * (1.0 - clearance).max(-0.3)
            + bearing.cross(outward) * STALK_SPIRAL;
        Intent { face: Some(bearing), ..fly_along(heading, context.tuning.chase_speed) }
    }

    /// It first tries the way that he was heading, or that a blow came from, then looks about.
    pub(super) fn search(&mut self, context: &Context) -> Intent {
        if self.patience <= 0.0 {
            self.give_up(context);
        }
        let probing = self.patience > self.search_time() - PROBE_TIME;
        let direction =
            self.next_waypoint(context).filter(|_| probing).unwrap_or(self.wander.direction);
        fly_along(
            direction,
            context.tuning.speed * if probing { PROBE_SPEED } else { LOOKING_SPEED },
        )
    }

    /// It stays where it is, watching the opening that the report came through.
    pub(super) fn lurk(&mut self, context: &Context, belief: &Belief) -> Intent {
        if self.patience <= 0.0 {
            self.give_up(context);
        }
        let watched = self.waypoints().next().unwrap_or(belief.at);
        Intent { face: (watched - context.senses.place.at).try_normalize(), ..Intent::default() }
    }

    /// It keeps its belief until it is home, so that the report that it gave up on cannot rouse it again.
    pub(super) fn give_up(&mut self, context: &Context) {
        self.state = AiState::Return;
        self.pack = Default::default();
        self.waypoints.clear();
        let length =
            self.trail.last().map_or(0.0, |place| place.at.distance(context.senses.place.at));
        self.patience = length * RETURN_ALLOWANCE / context.tuning.speed + PATIENCE;
    }

    pub(super) fn go_back(&mut self, context: &Context) -> Intent {
        let here = context.senses.place;
        let offset = self.trail.last().map_or(Vec3::ZERO, |place| place.at - here.at);
        if offset.length() > context.tuning.radius && self.patience > 0.0 {
            return fly_along(offset, context.tuning.speed * RETURN_SPEED);
        }
        if self.trail.len() > 1 && self.patience > 0.0 {
            self.trail.pop();
            self.give_up(context);
        } else {
            // Home, or with the way back barred: either way, this is its post now.
            self.trail.clear();
            self.trail.push(here);
            self.patience = 0.0;
            if context.senses.forward.dot(self.post_facing) > FACING_POST
                && self.fresh_report(context.senses.tick).is_none()
            {
                (self.state, self.belief) = (AiState::Idle, None);
            }
        }
        Intent { face: Some(self.post_facing), ..Intent::default() }
    }

    pub(super) fn mark_trail(&mut self, place: Place) {
        if self.trail.last().is_some_and(|last| last.sector == place.sector) {
            return;
        }
        match self.trail.iter().position(|known| known.sector == place.sector) {
            Some(index) => self.trail.truncate(index + 1),
            None => self.trail.push(place),
        }
        if self.trail.len() > LONGEST_TRAIL {
            self.trail.remove(0);
        }
    }

    /// Bends a wanted velocity round rock, grates, peers and shots.
    pub(super) fn avoid_obstacles(&mut self, context: &Context, wanted: Vec3) -> Vec3 {
        let (touch, here, speed) =
            (&context.senses.touch, context.senses.place.at, context.tuning.speed);
        let wanted = if context.senses.is_at_grate {
            let ahead = context.senses.forward;
            (self.wander.direction.reject_from_normalized(ahead) - ahead * BACK_OUT)
                * (speed * PROWLING_SPEED)
        } else {
            wanted
        };
        self.swerve.seconds_left -= TICK;
        self.since_headway += TICK;
        if here.distance(self.headway_at) > HEADWAY_DISTANCE
            || wanted.length() < speed * LOITERING_SPEED
        {
            self.headway_at = here;
            self.since_headway = 0.0;
        } else if self.since_headway > HEADWAY_TIME {
            let aside = self.rng.direction() - wanted.normalize() * BACK_OUT
                + touch.rock.unwrap_or_default();
            // It must pull out of a corner as hard as a pack's speed has pushed it in.
            let direction = aside.normalize_or_zero() * (wanted.length() / speed).max(1.0);
            self.swerve = TimedDirection { direction, seconds_left: SWERVE_TIME };
            self.since_headway = 0.0;
            // A place that it was only told of may lie behind rock.
            let is_hearsay = self.belief.is_some_and(|belief| belief.source == Source::Peer);
            if self.state == AiState::Seek && is_hearsay {
                self.patience /= 2.0;
            }
        }
        if let Some(dodge_direction) = touch
            .dodge_direction
            .filter(|_| self.swerve.seconds_left < -context.difficulty.dodge_rest)
        {
            self.swerve = TimedDirection {
                direction: dodge_direction * context.tuning.nimbleness,
                seconds_left: SWERVE_TIME,
            };
        }

        let mut velocity = wanted;
        // Easing off the rock carries a wide body round an edge that its line of sight only grazed.
        if let Some(normal) = touch.rock.filter(|normal| normal.dot(wanted) < 0.0) {
            velocity = (wanted.reject_from_normalized(normal).normalize_or(self.wander.direction)
                + normal * EASE_OFF)
                * wanted.length();
        }
        if self.swerve.seconds_left > 0.0 {
            velocity = velocity * KEPT_IN_SWERVE + self.swerve.direction * speed;
        }
        // A peer in the way holds back a pack's speed too, or a crowd would crush its front rank.
        let crowding = touch.crowding.clamp_length_max(1.0);
        let (heading, pace) = velocity.normalize_and_length();
        velocity += heading * crowding.dot(heading).min(0.0) * (pace - speed).max(0.0);
        (velocity + crowding * speed).clamp_length_max((speed * TOP_SPEED).max(wanted.length()))
    }
}

pub(super) fn fly_along(direction: Vec3, speed: f32) -> Intent {
    let direction = direction.try_normalize();
    Intent { velocity: direction.unwrap_or_default() * speed, face: direction, ..Intent::default() }
}

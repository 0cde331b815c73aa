//! What a robot knows and decides.
//!
//! A mind is handed perceptions and nothing else. No file in this folder names a ship, the level
//! or the world, so a robot can neither cheat nor search the map; a test keeps it so.

mod aim;
mod boss;
mod call;
mod fight;
mod habit;
mod pack;
mod saved;
mod senses;
mod travel;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use winze_map::tuning::{Difficulty, FLOCK, Habit, RobotTuning, TICK, Tactic, TimeRange};
use winze_world::Place;
use winze_world::math::Rng;

use crate::PlayerId;
use aim::Track;
use boss::BossFight;
use call::Call;
use habit::Routine;
use pack::Pack;

pub use boss::BossStage;
pub use senses::{
    Approach, Belief, Intent, MAX_WAYPOINTS, Proximity, Senses, Source, Stimulus, USUAL_WAYPOINTS,
    Waypoints,
};

/// A noise does not draw a robot away from a sighting newer than this, in seconds.
const TRUST_IN_SIGHT: f32 = 2.0;
/// Seeing a ship again within this many seconds is no news.
const STILL_KNOWN: f32 = 3.0;
/// Multiples of the difficulty's reaction time: for a robot that expected a ship, and the most for
/// one that did not.
const WARNED_REACTION: f32 = 0.5;
const SLOWEST_REACTION: f32 = 1.5;
/// A noise turns a robot from a line of fire only if it is this many units further up that line.
const NEARER_THE_SHOOTER: f32 = 60.0;
const WANDER_TIME: TimeRange = TimeRange { min: 0.8, max: 1.8 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum AiState {
    /// It knows nothing, and keeps to its habit.
    Idle,
    /// It sees the player.
    Attack,
    /// It is flying to where he was last perceived.
    Seek,
    /// It is flying to a peer that has a report of him.
    Follow,
    /// It got there, and is looking about.
    Search,
    /// It is getting away from him.
    Flee,
    /// It has a report of him, and lies in wait.
    Lurk,
    /// It has given up, and is going back to its post.
    Return,
    /// It has come on a call, and waits out of sight for the rush.
    Gather,
    /// It is closing in on an unseen shooter, off his line of fire.
    Stalk,
}

impl AiState {
    pub fn is_hunting(self) -> bool {
        matches!(self, Self::Attack | Self::Seek | Self::Follow | Self::Gather | Self::Stalk)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Mind {
    state: AiState,
    rng: Rng,
    belief: Option<Belief>,
    sees: bool,
    call: Call,
    /// The way to whatever it last heard.
    waypoints: Waypoints,
    /// Seconds left for the present leg or search.
    patience: f32,
    /// Seconds until it may fire or ram.
    reload: f32,
    fired_in_burst: u8,
    /// The way that it is sidestepping or looking.
    wander: TimedDirection,
    /// The way that it is dodging or working free.
    swerve: TimedDirection,
    /// Where it last made headway, and the seconds since.
    headway_at: Vec3,
    since_headway: f32,
    /// Its post, then a place in each sector that it has come through since.
    trail: Vec<Place>,
    post_facing: Vec3,
    routine: Routine,
    pack: Pack,
    track: Track,
    boss: BossFight,
}

/// A direction that is kept for a while.
#[derive(Clone, Copy, Debug, Default, Serialize)]
struct TimedDirection {
    direction: Vec3,
    seconds_left: f32,
}

/// What a mind has to hand when it decides.
struct Context<'a> {
    senses: &'a Senses,
    tuning: &'a RobotTuning,
    difficulty: &'a Difficulty,
}

fn seconds_between(earlier: u64, later: u64) -> f32 {
    later.saturating_sub(earlier) as f32 * TICK
}

impl Mind {
    /// `beat` is the way that it patrols, if that is its habit.
    pub fn new(post: Place, facing: Vec3, habit: Habit, beat: Vec<Place>, rng: Rng) -> Self {
        let mut trail = Vec::with_capacity(travel::LONGEST_TRAIL + 1);
        trail.push(post);
        Self {
            state: AiState::Idle,
            rng,
            belief: None,
            sees: false,
            call: Call::default(),
            waypoints: Waypoints::new(),
            patience: 0.0,
            reload: 0.0,
            fired_in_burst: 0,
            wander: TimedDirection::default(),
            swerve: TimedDirection::default(),
            headway_at: post.at,
            since_headway: 0.0,
            trail,
            post_facing: facing,
            routine: Routine::new(habit, beat),
            pack: Pack::default(),
            track: Track::default(),
            boss: BossFight::default(),
        }
    }

    pub fn state(&self) -> AiState {
        self.state
    }

    pub fn belief(&self) -> Option<&Belief> {
        self.belief.as_ref()
    }

    pub fn sees(&self) -> bool {
        self.sees
    }

    /// The player whose ship it sees and fights.
    pub fn target(&self) -> Option<PlayerId> {
        self.belief.filter(|_| self.sees)?.about
    }

    /// The points that it means to fly through, in order.
    pub fn waypoints(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.waypoints.iter().rev().map(|place| place.at)
    }

    /// A ship is in view. True if that is news.
    pub fn see(&mut self, sighting: Belief, tuning: &RobotTuning, difficulty: &Difficulty) -> bool {
        let is_known = self.belief.is_some_and(|old| {
            old.source == Source::Sight
                && old.about == sighting.about
                && seconds_between(old.tick, sighting.tick) < STILL_KNOWN
        });
        // Turning on another ship takes a moment too.
        if self.target() != sighting.about {
            self.track.clear();
            let warned = self.belief.is_some() || self.tactic(tuning) == Tactic::Ambush;
            let surprise =
                if warned { WARNED_REACTION } else { self.rng.between(1.0, SLOWEST_REACTION) };
            self.reload = self.reload.max(difficulty.reaction * surprise);
        }
        self.track.note(&sighting);
        self.pack.is_flanking = false;
        self.state =
            if self.tactic(tuning) == Tactic::Flee { AiState::Flee } else { AiState::Attack };
        (self.sees, self.belief) = (true, Some(sighting));
        self.waypoints.clear();
        !is_known
    }

    /// It looked, and he is not in view.
    pub fn see_nothing(&mut self, place: Place, tuning: &RobotTuning) {
        if self.sees {
            self.sees = false;
            self.start_moving(AiState::Seek, place, tuning);
        }
    }

    /// Whether it would act on this report. Asking first saves finding the way to its source.
    pub fn accepts(&self, report: &Belief) -> bool {
        let Some(own) = self.belief.filter(|_| !self.sees) else { return !self.sees };
        if let Some(bearing) = own.bearing.filter(|_| report.bearing.is_none()) {
            return report.source != Source::Noise
                || !self.state.is_hunting()
                || (report.at - own.at).dot(bearing) > NEARER_THE_SHOOTER;
        }
        if report.bearing.is_some() && own.source != Source::Noise {
            return seconds_between(own.tick, report.tick) > TRUST_IN_SIGHT;
        }
        match (report.source, own.source) {
            (Source::Noise, Source::Noise) => report.tick > own.tick,
            (Source::Noise, _) => seconds_between(own.tick, report.tick) > TRUST_IN_SIGHT,
            // A report from just after it lost the ship adds nothing, and would turn it from the chase.
            (_, Source::Sight) => seconds_between(own.tick, report.tick) > FLOCK.news,
            (_, Source::Noise) => seconds_between(report.tick, own.tick) < TRUST_IN_SIGHT,
            (_, Source::Peer | Source::Fire) => {
                report.tick > own.tick
                    || (report.tick == own.tick
                        && report.hops <= own.hops
                        && self.state == AiState::Follow)
            }
        }
    }

    pub fn hear(&mut self, stimulus: Stimulus, place: Place, tuning: &RobotTuning) {
        let (Stimulus { belief, waypoints, approach }, before) = (stimulus, self.state);
        let (is_renewed, patience) =
            (self.belief.is_none_or(|own| own.tick < belief.tick), self.patience);
        let is_call = belief.source == Source::Peer;
        self.belief = Some(belief);
        if is_call {
            self.join_pack();
        }
        // Newer word does not turn it from a way round.
        if !(is_call && self.is_flanking()) {
            self.waypoints = waypoints;
            self.pack.is_flanking = approach == Approach::Flank;
        }
        let is_barred = approach == Approach::Barred && !self.is_flanking();
        if self.tactic(tuning) == Tactic::Ambush || is_barred || (!is_call && self.keeps_its_post())
        {
            self.waypoints.drain(..self.waypoints.len().saturating_sub(1));
            (self.state, self.patience) = (AiState::Lurk, FLOCK.stale);
        } else if !(is_call && before == AiState::Gather) {
            self.start_moving(if is_call { AiState::Follow } else { AiState::Seek }, place, tuning);
            // Hearing the same report again does not renew its patience.
            if before == AiState::Follow && !is_renewed {
                self.patience = patience;
            }
        }
    }

    /// A shot from somebody unseen has hit it, or gone by. `shot` has the bearing.
    pub fn come_under_fire(&mut self, shot: Belief, place: Place, tuning: &RobotTuning) {
        let knows_better = self.belief.is_some_and(|own| {
            own.source != Source::Noise
                && own.bearing.is_none()
                && seconds_between(own.tick, shot.tick) < TRUST_IN_SIGHT
        });
        if !self.sees && !knows_better {
            self.belief = Some(shot);
            self.waypoints.clear();
            self.start_moving(AiState::Stalk, place, tuning);
        }
    }

    /// A ship or a mine has struck it, from `direction`. Even an ambusher goes to look.
    pub fn feel(&mut self, blow: Belief, direction: Vec3, place: Place, tuning: &RobotTuning) {
        /// How far it flies towards an unseen attacker, in units.
        const RETALIATION: f32 = 50.0;
        if !self.sees {
            self.belief = Some(blow);
            // The point may lie in rock, so it is given no sector.
            self.waypoints = Waypoints::from_slice(&[Place {
                sector: u32::MAX,
                at: place.at + direction * RETALIATION,
            }]);
            self.start_moving(AiState::Search, place, tuning);
        }
    }

    /// One tick of the state machine, from what was perceived at the end of the last.
    pub fn think(
        &mut self,
        senses: &Senses,
        tuning: &RobotTuning,
        difficulty: &Difficulty,
    ) -> Intent {
        if self.state == AiState::Idle {
            return self.pass_time(&Context { senses, tuning, difficulty });
        }
        self.patience -= TICK;
        self.pack.seconds_left = (self.pack.seconds_left - TICK).max(0.0);
        self.reload = (self.reload - TICK).max(0.0);
        self.wander.seconds_left -= TICK;
        if self.wander.seconds_left <= 0.0 {
            self.wander = TimedDirection {
                direction: self.rng.direction(),
                seconds_left: self.rng.between(WANDER_TIME.min, WANDER_TIME.max),
            };
        }
        if self.state != AiState::Return {
            self.mark_trail(senses.place);
        }
        let context = Context { senses, tuning, difficulty };
        if let Some(intent) = self.fight_as_boss(&context) {
            return intent;
        }
        let intent = match (self.state, self.belief) {
            (AiState::Attack, Some(belief)) => self.attack(&context, &belief),
            (AiState::Flee, Some(belief)) => self.flee(&context, &belief),
            (AiState::Seek | AiState::Follow, Some(belief)) => self.pursue(&context, &belief),
            (AiState::Gather, Some(belief)) => self.gather(&context, &belief),
            (AiState::Stalk, Some(belief)) => self.stalk(&context, &belief),
            (AiState::Search, _) => self.search(&context),
            (AiState::Lurk, Some(belief)) => self.lurk(&context, &belief),
            _ => self.go_back(&context),
        };
        Intent { velocity: self.avoid_obstacles(&context, intent.velocity), ..intent }
    }
}

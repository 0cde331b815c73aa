//! How word of a ship passes between robots, and how they know that they are a pack.

use std::cmp::Reverse;

use glam::Vec3;
use winze_map::tuning::{FLOCK, LONGEST_SIGHT};
use winze_world::{CollisionMask, Flood, Gates, Place, SectorId, World};

use super::broad_phase::BroadPhase;
use super::mind::{
    AiState, Approach, Belief, MAX_WAYPOINTS, Source, Stimulus, USUAL_WAYPOINTS, Waypoints,
};
use super::perception::{is_at_grate, way_to_source};
use super::{Robot, Robots, TickContext};
use crate::{Event, Flocking};

/// Robots ask each other once in this many ticks.
const ASKING_INTERVAL: u64 = 8;
/// How many peers a robot looks at each time that it asks: for a signal, and for company.
const PEERS_TRIED: usize = 6;
/// The most second ways that are looked for in one tick.
const FLANKS_TRIED: usize = 6;
/// A robot stops this many units short of a grate that a call has come through.
const GRATE_DISTANCE: f32 = 60.0;

/// Working memory, which is no part of the state.
#[derive(Clone, Debug, Default)]
pub struct Calls {
    flood: Flood,
    second_flood: Flood,
    callers: Vec<(Place, Belief)>,
    /// The robots that may hear or see one of those, by their index and in order.
    listeners: Vec<usize>,
}

impl Calls {
    pub(super) fn run(
        &mut self,
        tick: &mut TickContext,
        robots: &mut Robots,
        broad_phase: &BroadPhase,
        gates: &Gates,
    ) {
        advance_calls(tick, robots);
        if tick.number.is_multiple_of(ASKING_INTERVAL) && self.find_callers(tick, robots) {
            self.find_listeners(tick, robots, broad_phase);
            if !self.listeners.is_empty() {
                self.spread(tick, gates);
                self.listen(tick, robots, gates);
            }
            find_company(tick, robots, broad_phase, gates);
        }
    }

    /// Those with a fresh report. False if there is none.
    fn find_callers(&mut self, tick: &TickContext, robots: &Robots) -> bool {
        let answer = |robot: &Robot| {
            Some((robot.body.place, robot.mind.answer(tick.number)?.told_by(robot.id)))
        };
        self.callers.clear();
        self.callers.extend(robots.awake().filter_map(|(_, robot)| answer(robot)));
        !self.callers.is_empty()
    }

    fn find_listeners(&mut self, tick: &TickContext, robots: &Robots, broad_phase: &BroadPhase) {
        let places = || self.callers.iter().map(|(place, _)| place.at);
        let (low, high) =
            (places().fold(Vec3::MAX, Vec3::min), places().fold(Vec3::MIN, Vec3::max));
        let reach = low.distance(high) / 2.0 + call_range(tick).max(LONGEST_SIGHT);
        self.listeners.clear();
        self.listeners.extend(
            broad_phase.near(low.midpoint(high), reach).filter(|&index| !robots[index].mind.sees()),
        );
        self.listeners.sort_unstable();
    }

    /// Every caller answers at once, in one flood, the best report first. So the cost grows with the
    /// robots and the sectors, and not with the pairs of robots.
    fn spread(&mut self, tick: &TickContext, gates: &Gates) {
        let (world, Self { flood, callers, .. }) = (tick.world(), self);
        let rank = |(_, report): &(Place, Belief)| {
            (report.bearing.is_some(), Reverse(report.tick), report.hops)
        };
        callers.sort_unstable_by_key(|caller| (rank(caller), caller.1.told_by));
        flood.clear(world);
        for equals in callers.chunk_by(|a, b| rank(a) == rank(b)) {
            let places = equals.iter().map(|&(place, _)| place);
            flood.add(world, places, call_range(tick), gates, CollisionMask::SOUND);
        }
    }

    fn listen(&mut self, tick: &TickContext, robots: &mut Robots, gates: &Gates) {
        let (world, mut flanks_tried) = (tick.world(), 0);
        for listener in 0..self.listeners.len() {
            let index = self.listeners[listener];
            let robot = &robots[index];
            let (here, tuning) = (robot.body.place, tick.tuning(robot.kind));
            let is_news = |(_, report): &(Place, Belief)| {
                report.told_by != Some(robot.id) && robot.mind.accepts(report)
            };
            let heard = (self.flood.arrival(here.sector))
                .filter(|arrival| arrival.distance_to(here.at) <= call_range(tick))
                .map(|arrival| self.callers[arrival.source as usize])
                .filter(is_news);
            let stimulus = if let Some((caller, belief)) = heard {
                let grate =
                    (self.flood.way_back(world, here.sector).map(|portal| world.face(portal)))
                        .find(|face| face.passage(gates, CollisionMask::BODIES).is_none());
                // Where the call has come by a second way too, every other robot takes that, and
                // all do that have heard it through a grate.
                let tries = (robot.id % 2 == 1 || grate.is_some())
                    && robot.mind.is_free()
                    && flanks_tried < FLANKS_TRIED;
                flanks_tried += usize::from(tries);
                let shut = if grate.is_none() && tries {
                    self.last_tunnel(world, gates, caller, here)
                } else {
                    None
                };
                let flank = (tries && (grate.is_some() || shut.is_some()))
                    .then(|| self.second_way(world, gates, [caller, here], shut))
                    .flatten();
                let approach = match grate {
                    _ if flank.is_some() => Approach::Flank,
                    Some(grate) if grate.centre.distance(here.at) < GRATE_DISTANCE => {
                        Approach::Barred
                    }
                    // A caller that is itself held up at a grate has no use for a crowd.
                    _ if caller.at.distance(here.at) < GRATE_DISTANCE
                        && is_at_grate(tick.level, gates, caller, belief.at, true) =>
                    {
                        Approach::Barred
                    }
                    _ => Approach::Shortest,
                };
                let waypoints = flank.unwrap_or_else(|| {
                    way_to_source(world, &self.flood, here.sector, caller, USUAL_WAYPOINTS)
                });
                Stimulus { belief, waypoints, approach }
            } else {
                // Out of earshot, it may still see a peer signalling.
                let (callers, first) =
                    (&self.callers, (tick.number / ASKING_INTERVAL) as usize * PEERS_TRIED);
                let mut tried = (0..PEERS_TRIED.min(callers.len()))
                    .map(|step| callers[(first + step) % callers.len()]);
                let seen = tried.find(|caller| {
                    robot.has_in_view(tuning, caller.0.at)
                        && is_news(caller)
                        && world.sight_exact(here, caller.0, gates)
                });
                let Some((caller, belief)) = seen else { continue };
                Stimulus {
                    belief,
                    waypoints: Waypoints::from_slice(&[caller]),
                    approach: Approach::Shortest,
                }
            };
            robots[index].mind.hear(stimulus, here, tuning);
        }
    }

    /// The sector nearest to the caller, on the shortest way, that has only a way in and a way out.
    fn last_tunnel(
        &self,
        world: &World,
        gates: &Gates,
        caller: Place,
        here: Place,
    ) -> Option<SectorId> {
        let is_tunnel = |&sector: &SectorId| {
            sector != caller.sector
                && world.neighbours(sector, gates, CollisionMask::SOUND).count() == 2
        };
        let sectors = self
            .flood
            .way_back(world, here.sector)
            .filter_map(|portal| Some(world.face(portal).link?.sector));
        sectors.filter(is_tunnel).last()
    }

    /// The way that a call comes if grates, and any sector `shut`, are left out.
    fn second_way(
        &mut self,
        world: &World,
        gates: &Gates,
        [caller, here]: [Place; 2],
        shut: Option<SectorId>,
    ) -> Option<Waypoints> {
        let flood = &mut self.second_flood;
        flood.clear(world);
        if let Some(sector) = shut {
            flood.close(sector);
        }
        flood.add(
            world,
            [caller],
            FLOCK.flank_range,
            gates,
            CollisionMask::SOUND | CollisionMask::BODIES,
        );
        flood.arrival(here.sector)?;
        (flood.way_back(world, here.sector).count() < MAX_WAYPOINTS)
            .then(|| way_to_source(world, flood, here.sector, caller, MAX_WAYPOINTS))
    }
}

fn call_range(tick: &TickContext) -> f32 {
    if tick.rules.flocking == Flocking::All { f32::MAX } else { FLOCK.call_range }
}

fn advance_calls(tick: &mut TickContext, robots: &mut Robots) {
    robots.for_each_awake(|_, robot| {
        if robot.mind.state() == AiState::Idle {
            return;
        }
        let has_begun = robot.mind.advance_call(tick.number, tick.tuning(robot.kind));
        let witnessed =
            robot.mind.belief().filter(|belief| has_begun && belief.source != Source::Peer);
        if let Some(player) = witnessed.and_then(|belief| belief.about) {
            tick.emit(Event::RobotCalling { place: robot.body.place, kind: robot.kind, player });
        }
    });
}

/// A hunter that has a calling peer near it and in its line of sight is one of a pack.
fn find_company(tick: &TickContext, robots: &mut Robots, broad_phase: &BroadPhase, gates: &Gates) {
    let mut from = 0;
    while let Some(index) = robots.next_awake(from) {
        from = index + 1;
        if !robots[index].mind.state().is_hunting() {
            continue;
        }
        let here = robots[index].body.place;
        let callers = broad_phase
            .near(here.at, FLOCK.pack_range)
            .filter(|&peer| peer != index && robots[peer].mind.calling_for().is_some());
        if callers
            .take(PEERS_TRIED)
            .any(|peer| tick.world().sight_exact(here, robots[peer].body.place, gates))
        {
            robots[index].mind.join_pack();
        }
    }
}

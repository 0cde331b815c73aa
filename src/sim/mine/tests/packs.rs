//! Robots together: word passing between them, and what none of them may know.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use proptest::prelude::*;
use winze_map::tuning::{FLOCK, LONGEST_SIGHT};
use winze_mission::Mission;
use winze_world::math::Rng;
use winze_world::{SightBatch, VisitedSet};

use super::*;
use crate::PlayerId;

static SHIPPED: LazyLock<Level> =
    LazyLock::new(|| Mission::open("cinder-shaft").unwrap().load(0).unwrap());

/// A scout watches the ship from 110 units. Round a corner beyond it is a gunner, and another is
/// round a second corner, too far to hear the scout. The last sector is a hiding place beyond a door.
fn outposts(door: bool) -> Flight {
    let mut flight = Flight::new(20.0, |tunnel| {
        straight(tunnel, 120.0);
        place(tunnel, Item::Robot(RobotKind::Scout), -AHEAD);
        straight(tunnel, 20.0);
        for (side, facing) in [(Vec3::X, Vec3::X), (Vec3::NEG_X, AHEAD)] {
            tunnel.bend(side, 90.0, 12.0, 2).unwrap();
            if door {
                tunnel.bar(BarrierKind::Door, Material::Door);
            }
            straight(tunnel, 130.0);
            place(tunnel, Item::Robot(RobotKind::Gunner), facing);
        }
        let map = tunnel.map();
        map.room(
            Vec3::Y * 500.0,
            &Outline::rectangle(20.0, 20.0),
            20.0,
            Lining::all(Material::Rock),
        )
        .unwrap();
    });
    flight.mine.rules.invulnerable = true;
    flight
}

impl Flight {
    fn tellers(&self) -> Vec<Option<u32>> {
        self.mine
            .robots
            .iter()
            .map(|robot| robot.mind.belief().and_then(|belief| belief.told_by))
            .collect()
    }

    fn all(&self, state: AiState) -> bool {
        self.mine.robots.iter().all(|robot| robot.mind.state() == state)
    }
}

#[test]
fn robots_that_never_saw_the_ship_arrive_on_a_peers_word() {
    let mut flight = outposts(false);
    assert_eq!(flight.fly(IDLE, 0.45).tellers(), [None, None, None]);
    assert_eq!(flight.fly(IDLE, 0.3).tellers(), [None, Some(0), None]);
    assert_eq!(flight.fly(IDLE, 1.0).tellers(), [None, Some(0), Some(1)]);
    assert_eq!(
        flight.mine.robots[2].mind.belief().map(|belief| (belief.source, belief.at)),
        Some((Source::Peer, Vec3::ZERO))
    );
    assert!(flight.fly(IDLE, 16.0).all(AiState::Attack));
    assert!(
        flight
            .events
            .iter()
            .any(|event| matches!(event, Event::RobotCalling { kind, .. } if *kind == RobotKind::Scout.into()))
    );
}

#[test]
fn the_flocking_rule_sets_how_far_a_call_carries() {
    let tellers = |flocking| {
        let mut flight = outposts(false);
        flight.mine.rules.flocking = flocking;
        flight.fly(IDLE, 0.8).tellers()
    };
    assert_eq!(
        [tellers(Flocking::Off), tellers(Flocking::All)],
        [[None; 3], [None, Some(0), Some(0)]]
    );
}

#[test]
fn a_shut_door_stops_calls() {
    let mut flight = outposts(true);
    flight.mine.rules.flocking = Flocking::All;
    assert!(flight.fly(IDLE, 10.0).robot().mind.sees());
    assert!(flight.mine.robots.iter().skip(1).all(|robot| robot.mind.state() == AiState::Idle));
}

#[test]
fn killing_the_witness_stops_the_alarm() {
    let alarmed = |killed_after: f32| {
        let mut flight = outposts(false);
        flight.fly(IDLE, killed_after).mine.robots[0].hit_points = 0.0;
        !flight.fly(IDLE, 2.0).all(AiState::Idle)
    };
    assert_eq!([alarmed(0.45), alarmed(0.7)], [false, true]);
}

#[test]
fn word_passes_by_sight_beyond_earshot() {
    let told = |facing| {
        let mut flight = Flight::new(20.0, |tunnel| {
            straight(tunnel, 120.0);
            place(tunnel, Item::Robot(RobotKind::Scout), -AHEAD);
            straight(tunnel, 283.0);
            place(tunnel, Item::Robot(RobotKind::Scout), facing);
        });
        flight.fly(IDLE, 1.5).tellers()[1]
    };
    assert_eq!([told(-AHEAD), told(AHEAD)], [Some(0), None]);
}

#[test]
fn a_stale_rumour_dies_out() {
    let mut flight = outposts(false);
    let hiding_place = flight.level.world().sector_count() as u32 - 1;
    flight.fly(IDLE, 3.0).put_ship(hiding_place);
    let calling = |flight: &Flight| {
        flight.mine.robots.iter().filter(|robot| robot.mind.calling_for().is_some()).count()
    };
    assert_eq!(calling(flight.fly(IDLE, 1.0)), 3);
    assert_eq!(calling(flight.fly(IDLE, FLOCK.stale)), 0);
    assert!(flight.fly(IDLE, 75.0).all(AiState::Idle));
}

#[test]
fn a_pack_spreads_out_and_does_not_fire_through_its_own() {
    let mut flight = Flight::new(60.0, |tunnel| {
        for _ in 0..10 {
            straight(tunnel, 15.0);
            place(tunnel, Item::Robot(RobotKind::Gunner), -AHEAD);
        }
    });
    flight.mine.rules.invulnerable = true;
    flight.fly(IDLE, 8.0);
    let mut shooters = BTreeSet::new();
    for _ in 0..12 * TICKS_PER_SECOND {
        let (robots, shots) = (&flight.fly(IDLE, TICK).mine.robots.clone(), &flight.mine.shots);
        for (robot, peer) in robots.iter().flat_map(|robot| {
            robots.iter().filter(|peer| peer.id != robot.id).map(move |peer| (robot, peer))
        }) {
            assert!(robot.body.place.at.distance(peer.body.place.at) > 1.8 * robot.body.radius);
            for shot in
                shots.iter().filter(|shot| shot.age <= TICK && shot.owner == Owner::Robot(robot.id))
            {
                shooters.insert(robot.id);
                let line =
                    shot.velocity.normalize() * (shot.place.at.distance(flight.at()) - SHIP.radius);
                assert_eq!(
                    winze_world::math::ray_meets_sphere(
                        shot.place.at - peer.body.place.at,
                        line,
                        peer.body.radius
                    ),
                    None
                );
            }
        }
    }
    assert_eq!(shooters.len(), 10);
}

fn random_place(level: &Level, rng: &mut Rng) -> Place {
    let world = level.world();
    let centre = || world.centre((rng.unit() * world.sector_count() as f32) as u32);
    std::iter::repeat_with(centre)
        .find_map(|centre| world.make_room(centre, SHIP.radius, level.gates()))
        .unwrap()
}

#[test]
fn a_batch_answers_as_its_lines_do_one_by_one_and_its_spheres_rule_out_most() {
    let (world, gates, mut rng) = (SHIPPED.world(), SHIPPED.gates(), Rng::new(1, 0));
    let (mut batch, mut visited, mut seen) = (SightBatch::default(), VisitedSet::default(), 0);
    for round in 0..300 {
        let target = random_place(&SHIPPED, &mut rng);
        let near = world
            .sector_ids()
            .map(|sector| world.centre(sector))
            .filter(|centre| centre.at.distance(target.at) <= LONGEST_SIGHT);
        let scattered =
            near.map(|centre| world.move_through_portals(centre, centre.at + rng.in_ball() * 15.0));
        let eyes = Vec::from_iter([target].into_iter().chain(scattered).take(round));
        let lines = Vec::from_iter(eyes.iter().map(|&eye| [eye, target]));
        let exact = Vec::from_iter(eyes.iter().map(|&eye| world.sight_exact(eye, target, gates)));
        let chained = Vec::from_iter(
            eyes.iter().map(|&eye| world.sight_spheres(eye, target, gates, &mut visited)),
        );
        assert_eq!(batch.exact(world, &lines, gates), exact);
        assert_eq!(batch.robots(world, &eyes, target, gates), exact);
        assert_eq!(batch.spheres(world, &eyes, target, gates), chained);
        seen += exact.iter().filter(|&&is_clear| is_clear).count();
    }
    assert!(
        seen > 1000 && batch.counts.ruled_out * 2 > batch.counts.lines,
        "{seen}, {:?}",
        batch.counts
    );
}

/// Runs that differ only in where one player's ship is, from the end of `lead_in` until it is
/// perceived. Returns for how many ticks robots that were roused did the same in both.
fn ticks_alike(seed: u64, lead_in: u32, rules: Rules, moved: PlayerId) -> u32 {
    let (level, world, mut rng) = (&*SHIPPED, SHIPPED.world(), Rng::new(seed, 0));
    let mut mine = MineState::new(level, Rules { seed, invulnerable: true, ..rules });
    let mut pilots = vec![Autopilot::new(Rng::new(seed, 0)); rules.players];
    let (mut scratch, mut events) = (Scratch::default(), Vec::new());
    for _ in 0..lead_in {
        let commands: Vec<Command> = pilots
            .iter_mut()
            .enumerate()
            .map(|(id, pilot)| pilot.command(level, &mine, id))
            .collect();
        mine.step(level, &commands, &mut scratch, &mut events);
    }
    // Judged from the geometry alone, and generously, so that no fault in a robot can end the run.
    let perceptible = |mine: &MineState| {
        let (ship, gates) = (mine.players[moved].ship.body.place, mine.doors.gates());
        let eyes = mine
            .robots
            .iter()
            .map(|robot| robot.body.place)
            .chain(mine.shots.iter().map(|shot| shot.place))
            .chain(
                mine.players
                    .iter()
                    .filter(|other| other.id != moved)
                    .map(|other| other.ship.body.place),
            );
        eyes.into_iter()
            .any(|eye| world.sight_spheres(eye, ship, gates, &mut VisitedSet::default()))
            || (0..world.gates().len() as u32)
                .any(|gate| world.stands_in_gate(gate, ship, SHIP.radius + 1.0))
    };
    let mut twins = [mine.clone(), mine];
    for twin in &mut twins {
        twin.players[moved].ship.body.velocity = Vec3::ZERO;
        // Most places are within some robot's spheres, and would end the run at once.
        for _ in 0..20 {
            twin.players[moved].ship.body.place = random_place(level, &mut rng);
            if !perceptible(twin) {
                break;
            }
        }
    }
    let mut roused = 0;
    for _ in 0..10 * TICKS_PER_SECOND {
        for twin in &mut twins {
            twin.step(level, &vec![IDLE; rules.players], &mut scratch, &mut events);
        }
        if twins.iter().any(perceptible) {
            break;
        }
        let [first, second] =
            twins.each_ref().map(|twin| postcard::to_allocvec(&twin.robots).unwrap());
        assert!(first == second, "the robots differ at tick {}", twins[0].tick);
        roused +=
            u32::from(twins[0].robots.iter().any(|robot| robot.mind.state() != AiState::Idle));
    }
    roused
}

#[test]
fn where_an_unperceived_ship_is_never_changes_the_robots() {
    let config = ProptestConfig {
        cases: 100,
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    };
    let compared = std::cell::Cell::new(0);
    proptest!(config, |(seed: u64, lead_in in 200..2500_u32, difficulty in 0..5_u8, all: bool, spheres: bool)| {
        let flocking = if all { Flocking::All } else { Flocking::Near };
        let sight = if spheres { SightRule::Spheres } else { SightRule::Exact };
        compared.set(compared.get() + ticks_alike(seed, lead_in, Rules { difficulty, flocking, sight, ..Rules::default() }, 0)); });
    println!("{} ticks with roused robots were compared", compared.get());
    assert!(compared.get() > 2000);
}

/// Meanwhile the robots see and fight the other ships.
#[test]
fn where_one_unperceived_ship_of_several_is_never_changes_the_robots() {
    for moved in 0..3 {
        let rules = Rules::default().in_mode(Mode::Coop, 3);
        let compared: u32 =
            (0..20).map(|seed| ticks_alike(seed, 200 + seed as u32 * 97, rules, moved)).sum();
        assert!(compared > 500, "player {moved}: {compared}");
    }
}

/// In each run the ship is parked somewhere else for 30 seconds, and every robot that gets to see
/// it counts.
#[test]
fn flocking_brings_half_as_many_robots_again_to_bear() {
    let brought = |flocking| {
        let run = |seed| {
            let mut mine = MineState::new(
                &SHIPPED,
                Rules { seed, flocking, invulnerable: true, ..Rules::default() },
            );
            mine.players[0].ship.body.place = random_place(&SHIPPED, &mut Rng::new(seed, 0));
            let mut witnesses = BTreeSet::new();
            for _ in 0..30 * TICKS_PER_SECOND {
                mine.step_alone(&SHIPPED, IDLE);
                witnesses.extend(
                    mine.robots.iter().filter(|robot| robot.mind.sees()).map(|robot| robot.id),
                );
            }
            witnesses.len()
        };
        (0..100).map(run).sum::<usize>()
    };
    let (alone, together) = (brought(Flocking::Off), brought(Flocking::Near));
    println!("robots brought to bear in 100 runs: {together} with flocking, {alone} without");
    assert!(together * 2 >= alone * 3 && alone > 0);
}

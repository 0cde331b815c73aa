//! One robot at a time.

use winze_map::tuning::ShotKind;

use super::*;

#[test]
fn a_shot_kills_a_robot_that_is_looking_away() {
    let mut flight = Flight::new(20.0, |tunnel| {
        straight(tunnel, 100.0);
        place(tunnel, Item::Robot(RobotKind::Scout), AHEAD);
    });
    assert_eq!(flight.fly(IDLE, 3.0).robot().mind.state(), AiState::Idle);
    assert_eq!(flight.fly(FIRE, 0.1).fly(IDLE, 1.0).mine.players[0].kills, 1);
}

#[test]
fn every_kind_that_fights_kills_a_pilot_who_does_nothing() {
    for kind in <RobotKind as strum::IntoEnumIterator>::iter()
        .filter(|&kind| ![RobotKind::Guide, RobotKind::MineLayer].contains(&kind))
    {
        let mut flight = Flight::new(40.0, |tunnel| {
            straight(tunnel, 40.0);
            place(tunnel, Item::Robot(kind), -AHEAD);
        });
        assert!(flight.fly(IDLE, 90.0).mine.players[0].lives < SUPPLY.ships, "{kind:?}");
    }
}

/// A rammer in sector 0 watches the ship in the first of two corners, which are 100 units apart.
fn pursuit() -> Flight {
    let mut flight = Flight::new(20.0, |tunnel| {
        place(tunnel, Item::Robot(RobotKind::Rammer), AHEAD);
        for side in [Vec3::X, Vec3::NEG_X] {
            straight(tunnel, 100.0);
            tunnel.bend(side, 90.0, 12.0, 2).unwrap();
        }
        straight(tunnel, 100.0);
    });
    assert_eq!(flight.put_ship(6).fly(IDLE, 0.3).robot().mind.state(), AiState::Attack);
    flight
}

#[test]
fn one_blind_corner_does_not_shake_a_robot_off() {
    let mut flight = pursuit();
    assert_eq!(flight.put_ship(11).fly(IDLE, 0.5).robot().mind.state(), AiState::Seek);
    assert!(flight.fly(IDLE, 9.0).mine.players[0].ship.shields < SHIP.shields);
}

#[test]
fn a_robot_that_has_lost_the_ship_goes_back_to_its_post() {
    let mut flight = pursuit();
    assert!(flight.put_ship(19).fly(IDLE, 4.0).robot().body.place.at.z < -90.0);
    let robot = flight.fly(IDLE, 30.0).robot();
    assert_eq!((robot.mind.state(), robot.body.place.sector), (AiState::Idle, 0));
}

#[test]
fn where_an_unseen_ship_is_changes_nothing_that_a_robot_does() {
    let robot_after =
        |sector| postcard::to_allocvec(pursuit().put_ship(sector).fly(IDLE, 12.0).robot()).unwrap();
    assert_eq!(robot_after(17), robot_after(19));
}

#[test]
fn a_shot_passes_a_robot_that_is_at_the_same_spot_in_another_room() {
    let mut flight = Flight::new(20.0, |tunnel| {
        straight(tunnel, 40.0);
        tunnel.bend(Vec3::X, 270.0, 16.0, 6).unwrap().extrude(32.0, 1).unwrap();
        place(tunnel, Item::Robot(RobotKind::Scout), Vec3::X);
    });
    assert!(flight.robot().body.place.at.abs_diff_eq(AHEAD * 34.0, 0.1));
    assert_eq!(flight.fly(FIRE, 2.0).robot().hit_points, RobotKind::Scout.tuning().hit_points);
    assert!(flight.fly(FORWARD, 1.25).at().z < -40.0);
    assert_eq!(flight.robot().body.velocity, Vec3::ZERO);
}

/// A robot at the far end of a straight tunnel.
fn facing_off(kind: RobotKind, length: f32, facing: Vec3) -> Flight {
    Flight::new(40.0, |tunnel| {
        straight(tunnel, length);
        place(tunnel, Item::Robot(kind), facing);
        straight(tunnel, 300.0);
    })
}

#[test]
fn a_bent_hallway_breaks_the_chain() {
    let flight = pursuit();
    let (world, gates) = (flight.level.world(), flight.level.gates());
    let chain =
        |to| world.sight_spheres(world.centre(0), world.centre(to), gates, &mut Default::default());
    assert!(chain(5) && !chain(12));
    let (whole, broken) = world.explain_chain(world.centre(0), world.centre(12), gates);
    assert_eq!((whole.len() as u32, whole[0]), (broken.unwrap(), 0));
}

#[test]
fn by_spheres_alone_a_robot_sees_just_round_a_corner() {
    let sees = |sight| {
        let mut flight = Flight::new(20.0, |tunnel| {
            straight(tunnel, 20.0);
            let (map, post) = (tunnel.map(), Place { sector: 1, at: vec3(5.0, 0.0, -17.0) });
            map.add_thing(Thing::new(
                Item::Robot(RobotKind::Gunner),
                Pose::new(post, -AHEAD, Vec3::Y),
            ))
            .unwrap();
            straight(
                &mut map.dig(map.face_towards(0, Vec3::X), Lining::all(Material::Rock)).unwrap(),
                20.0,
            );
        });
        flight.mine.rules.sight = sight;
        flight.mine.players[0].ship.body.place = Place { sector: 2, at: vec3(17.0, 0.0, -5.0) };
        flight.fly(IDLE, 0.1).robot().mind.sees()
    };
    assert_eq!([sees(SightRule::Exact), sees(SightRule::Spheres)], [false, true]);
}

#[test]
fn a_shot_is_heard_round_a_corner_but_not_from_afar() {
    let source = |gap: f32| {
        let mut flight = Flight::new(20.0, |tunnel| {
            straight(tunnel.bend(Vec3::X, 90.0, 12.0, 2).unwrap(), gap);
            place(tunnel, Item::Robot(RobotKind::Gunner), Vec3::X);
        });
        flight.fly(FIRE, 0.1).robot().mind.belief().map(|belief| (belief.source, belief.at))
    };
    assert_eq!([source(60.0), source(160.0)], [Some((Source::Noise, Vec3::ZERO)), None]);
}

#[test]
fn a_robot_that_is_hit_from_behind_turns_round() {
    let mut flight = facing_off(RobotKind::Heavy, 140.0, AHEAD);
    assert_eq!(flight.fly(FIRE, 0.1).fly(IDLE, 0.7).robot().mind.state(), AiState::Idle);
    assert!(flight.fly(IDLE, 3.0).robot().mind.sees());
}

#[test]
fn an_ace_leads_a_sliding_ship_and_a_trainee_does_not() {
    let lead = |difficulty| {
        let mut flight =
            Flight::new(400.0, |tunnel| place(tunnel, Item::Robot(RobotKind::Gunner), AHEAD));
        flight.mine.rules.difficulty = difficulty;
        flight.mine.players[0].ship.body.place.at = vec3(-30.0, 0.0, -70.0);
        while flight.mine.shots.is_empty() {
            flight.fly(Command { thrust: Vec3::X * 0.4, ..IDLE }, TICK);
        }
        let shot = flight.mine.shots[0];
        (shot.velocity.normalize() - (flight.at() - shot.place.at).normalize()).x
    };
    let [ace, trainee] = [4, 0].map(lead);
    assert!(ace > 0.2 && trainee.abs() < 0.13, "{ace} {trainee}");
}

#[test]
fn a_gunner_dodges_a_bolt_that_it_sees_coming_and_a_heavy_cannot() {
    let swerve = |kind| {
        let mut flight = facing_off(kind, 60.0, -AHEAD);
        flight.mine.rules.difficulty = 4;
        let (robot, world) = (flight.fly(IDLE, 1.0).robot().body.place, flight.level.world());
        let mut shot_at = flight.mine.clone();
        let aim = robot.at - flight.at();
        shot_at.shots.push(Shot::fired(
            &flight.level,
            ShotKind::Laser,
            Owner::Player(0),
            world.centre(0),
            Vec3::ZERO,
            aim,
        ));
        (0..16).for_each(|_| shot_at.step_alone(&flight.level, IDLE));
        let change = shot_at.robots[0].body.velocity - flight.fly(IDLE, 0.25).robot().body.velocity;
        change.reject_from(aim).length()
    };
    assert!(swerve(RobotKind::Gunner) > 8.0 && swerve(RobotKind::Heavy) < 1.0);
}

#[test]
fn an_ambusher_waits_in_plain_view_until_the_ship_is_near() {
    let mut flight = facing_off(RobotKind::Ambusher, 80.0, -AHEAD);
    assert!(flight.fly(IDLE, 5.0).robot().mind.is_dormant(RobotKind::Ambusher.tuning()));
    assert!(flight.put_ship(2).fly(IDLE, 3.0).mine.players[0].ship.shields < SHIP.shields);
}

#[test]
fn a_mine_layer_flees_and_its_mines_hurt_unless_they_are_shot() {
    let mut flight = facing_off(RobotKind::MineLayer, 40.0, -AHEAD);
    assert!(flight.fly(IDLE, 5.0).robot().body.place.at.z < -100.0);
    flight.mine.robots.wake_all().clear();
    let (laid, mine) = (flight.mine.shots.len(), flight.mine.shots[0]);
    let approach = |command, distance: f32| {
        let mut trial = flight.mine.clone();
        trial.players[0].ship.body.place = flight
            .level
            .world()
            .move_through_portals(mine.place, mine.place.at + vec3(0.0, 1.1, distance));
        (0..20).for_each(|_| trial.step_alone(&flight.level, command));
        (
            trial.shots.iter().filter(|shot| shot.weapon == ShotKind::RobotMine).count(),
            trial.players[0].ship.shields < SHIP.shields,
        )
    };
    assert_eq!([approach(IDLE, 8.0), approach(FIRE, 28.0)], [(laid - 1, true), (laid - 1, false)]);
}

#[test]
fn a_missile_turns_after_a_ship_that_it_sees() {
    let mut flight = Flight::new(400.0, |_| ());
    let launcher = Place { sector: 0, at: vec3(20.0, 0.0, -120.0) };
    flight.mine.shots.push(Shot::fired(
        &flight.level,
        ShotKind::Missile,
        Owner::Robot(0),
        launcher,
        Vec3::ZERO,
        -AHEAD,
    ));
    assert_eq!(flight.fly(IDLE, 4.0).mine.players[0].ship.shields.round(), 80.0);
}

#[test]
fn a_robot_goes_to_the_blast_of_the_players_missile_but_not_of_a_peers() {
    let belief_after = |weapon, side| {
        let mut flight = Flight::new(20.0, |tunnel| {
            straight(tunnel, 100.0);
            place(tunnel, Item::Robot(RobotKind::Gunner), AHEAD);
        });
        let from = flight.level.world().centre(3);
        flight.mine.shots.push(Shot::fired(&flight.level, weapon, side, from, Vec3::ZERO, Vec3::X));
        assert!(flight.fly(IDLE, 0.6).saw(|event| matches!(event, Event::Blast { .. })));
        flight.robot().mind.belief().map(|belief| belief.at.z.round())
    };
    assert_eq!(belief_after(ShotKind::Rocket, Owner::Player(0)), Some(-60.0));
    assert_eq!(belief_after(ShotKind::Missile, Owner::Level), None);
}

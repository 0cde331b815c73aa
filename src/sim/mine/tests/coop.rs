//! Several ships against the mine.

use winze_map::Surface;
use winze_map::tuning::{MAX_PLAYERS, RobotDef, RobotTuning};

use super::*;

impl Flight {
    pub(super) fn player(&self, id: usize) -> &Player {
        &self.mine.players[id]
    }

    pub(super) fn put_at(&mut self, id: usize, at: Vec3) -> &mut Self {
        let world = self.level.world();
        self.mine.players[id].ship.body.place = world.move_through_portals(world.centre(0), at);
        self
    }

    fn outcomes(&self) -> Vec<Option<Outcome>> {
        self.mine.players.iter().map(|player| player.outcome).collect()
    }

    /// Blows a mine up on top of a ship that has next to no shields.
    pub(super) fn wreck(&mut self, id: usize) -> &mut Self {
        let ship = &mut self.mine.players[id].ship;
        (ship.shields, ship.invulnerable_for) = (0.1, 0.0);
        let mine = Shot::fired(
            &self.level,
            ShotKind::LaidMine,
            Owner::Level,
            ship.body.place,
            Vec3::ZERO,
            Vec3::X,
        );
        self.mine.shots.push(mine);
        self.fly(IDLE, TICK)
    }
}

#[test]
fn sixteen_ships_start_apart_and_clear_of_the_rock_in_every_shipped_mine() {
    for (name, _) in winze_maps::MINES {
        let level = winze_mission::Mission::open(name).unwrap().load(0).unwrap();
        for mode in [Mode::Coop, Mode::Dogfight] {
            let mine = MineState::new(&level, Rules::default().in_mode(mode, MAX_PLAYERS));
            let places: Vec<Place> =
                mine.players.iter().map(|player| player.ship.body.place).collect();
            for (index, place) in places.iter().enumerate() {
                assert!(
                    level.world().clearance(*place, 5.0) >= SHIP.radius,
                    "{name} {mode:?} {index}"
                );
                assert!(
                    places[..index]
                        .iter()
                        .all(|other| other.at.distance(place.at) > 2.0 * SHIP.radius),
                    "{name} {mode:?} {index}"
                );
            }
            let furthest =
                places.iter().map(|place| place.at.distance(places[0].at)).fold(0.0, f32::max);
            assert_eq!(furthest > 150.0, mode == Mode::Dogfight, "{name} {mode:?} {furthest}");
        }
    }
}

#[test]
fn a_maps_own_starts_come_first_and_none_is_found_behind_a_locked_door() {
    let flight = Flight::new(20.0, |tunnel| {
        straight(tunnel, 20.0);
        let own = Pose::new(tunnel.map().centre(1), -AHEAD, Vec3::Y);
        tunnel.map().add_coop_start(own).unwrap();
        straight(tunnel.bar(Barrier::keyed(Key::Red), Material::Door), 200.0);
    })
    .in_mode(Mode::Coop, 8);
    assert!(
        flight.player(1).ship.body.place.sector == 1 && flight.player(1).ship.forward().z > 0.99
    );
    assert!(flight.mine.players.iter().all(|player| player.ship.body.place.sector <= 1));
}

#[test]
fn a_key_that_one_finds_opens_the_door_for_another_and_a_gun_is_the_finders_alone() {
    let mut flight = Flight::new(60.0, |tunnel| {
        for pickup in [Pickup::BlueKey, Pickup::Plasma] {
            let pose = Pose::new(Place { sector: 0, at: Vec3::Z * 24.0 }, AHEAD, Vec3::Y);
            tunnel.map().add_thing(Thing::new(Item::Pickup(pickup), pose)).unwrap();
        }
        straight(tunnel.bar(Barrier::keyed(Key::Blue), Material::Door), 60.0);
    })
    .in_mode(Mode::Coop, 2);
    assert!(flight.fly(FORWARD, 2.0).at().z > -30.0);
    assert!(flight.put_at(1, Vec3::Z * 24.0).fly(FORWARD, 2.5).at().z < -40.0);
    assert_eq!(
        [0, 1].map(|id| flight
            .player(id)
            .ship
            .inventory
            .can_fire(winze_map::tuning::Primary::Plasma)),
        [false, true]
    );
}

#[test]
fn shots_and_blasts_pass_a_friend_and_the_kill_goes_to_who_made_it() {
    let mut flight = Flight::new(200.0, |tunnel| {
        let pose = Pose::new(Place { sector: 0, at: AHEAD * 60.0 }, AHEAD, Vec3::Y);
        tunnel.map().add_thing(Thing::new(Item::Robot(RobotKind::Gunner), pose)).unwrap();
    })
    .in_mode(Mode::Coop, 2);
    flight.put_at(0, AHEAD * 45.0).put_at(1, Vec3::ZERO).mine.players[0].ship.cloaked_for = 9.0;
    flight.fly_all(&[IDLE, Command { launch: true, ..FIRE }], TICK).fly(IDLE, 1.0);
    assert_eq!(flight.player(0).ship.shields, 100.0);
    assert_eq!(
        [0, 1].map(|id| (flight.player(id).kills, flight.player(id).score)),
        [(0, 0), (1, 275)]
    );
}

#[test]
fn two_ships_cannot_fly_through_each_other() {
    let mut flight = Flight::new(400.0, |_| ()).in_mode(Mode::Coop, 2);
    flight.put_at(1, AHEAD * 20.0).fly(FORWARD, 2.0);
    assert!(flight.player(1).ship.body.place.at.z < flight.at().z - SHIP.radius);
}

#[test]
fn the_mine_is_won_only_once_everyone_is_out() {
    let mut flight =
        Flight::new(60.0, |tunnel| straight(tunnel.exit(), 60.0)).in_mode(Mode::Coop, 2);
    assert!(flight.fly(FORWARD, 3.0).player(0).exit.is_some());
    assert_eq!(flight.outcomes(), [None, None]);
    assert_eq!(flight.fly_all(&[IDLE, FORWARD], 3.0).outcomes(), [Some(Outcome::Won); 2]);
}

#[test]
fn one_who_is_still_inside_when_the_countdown_ends_loses_it_for_all() {
    let mut flight =
        Flight::new(60.0, |tunnel| straight(tunnel.exit(), 60.0)).in_mode(Mode::Coop, 2);
    flight.mine.objectives.countdown = Some(4.0);
    assert_eq!(flight.fly(FORWARD, 4.1).outcomes(), [Some(Outcome::Lost); 2]);
    assert_eq!([0, 1].map(|id| flight.player(id).deaths), [0, 1]);
}

#[test]
fn a_player_with_no_lives_comes_back_while_another_has_any() {
    let mut flight = Flight::new(400.0, |_| ()).in_mode(Mode::Coop, 2);
    flight.mine.players[0].lives = 1;
    flight.mine.players[1].lives = 1;
    assert!(!flight.put_at(0, Vec3::Y * 100.0).wreck(0).player(0).is_flying());
    assert!(flight.fly(IDLE, 3.1).player(0).is_flying() && flight.at() == Vec3::ZERO);
    assert_eq!(flight.put_at(1, Vec3::Y * 100.0).wreck(1).fly(IDLE, 5.0).outcomes(), [None, None]);
    assert!(!flight.player(1).is_flying());
    assert_eq!(flight.wreck(0).outcomes(), [Some(Outcome::Lost); 2]);
}

/// A scout at the far end of a tunnel, and round a corner from it a gunner.
fn watched_tunnel() -> Flight {
    let mut flight = Flight::new(20.0, |tunnel| {
        straight(tunnel, 160.0);
        place(tunnel, Item::Robot(RobotKind::Scout), -AHEAD);
        tunnel.bend(Vec3::X, 90.0, 12.0, 2).unwrap();
        straight(tunnel, 120.0);
        place(tunnel, Item::Robot(RobotKind::Gunner), Vec3::X);
    })
    .in_mode(Mode::Coop, 2);
    flight.mine.rules.invulnerable = true;
    flight
}

#[test]
fn a_robot_fights_the_nearest_ship_that_it_sees_and_its_call_says_which() {
    for near in [0, 1] {
        let mut flight = watched_tunnel();
        flight.put_at(near, AHEAD * 50.0).put_at(1 - near, Vec3::ZERO).fly(IDLE, 1.3);
        assert_eq!(flight.robot().mind.target(), Some(near));
        assert!(
            flight.saw(
                |event| matches!(*event, Event::RobotCalling { player, .. } if player == near)
            )
        );
        let told = flight.mine.robots[1].mind.belief().unwrap();
        assert_eq!((told.source, told.about, told.at.z.round()), (Source::Peer, Some(near), -50.0));
        flight.mine.players[near].ship.cloaked_for = 9.0;
        assert_eq!(flight.fly(IDLE, TICK).robot().mind.target(), Some(1 - near));
    }
}

#[test]
fn a_robot_keeps_its_target_until_another_is_much_nearer() {
    let mut flight = watched_tunnel();
    flight.put_at(0, AHEAD * 50.0).put_at(1, Vec3::ZERO).fly(IDLE, 0.1);
    assert_eq!(flight.put_at(1, AHEAD * 70.0).fly(IDLE, 0.1).robot().mind.target(), Some(0));
    assert_eq!(flight.put_at(1, AHEAD * 130.0).fly(IDLE, 0.1).robot().mind.target(), Some(1));
}

#[test]
fn each_player_explores_for_himself() {
    let mut flight = barred(BarrierKind::Door, Material::Door, None).in_mode(Mode::Coop, 2);
    // The second player's own start may lie beyond the door.
    flight.mine.players[1].explored = flight.player(0).explored.clone();
    flight.put_at(0, Vec3::ZERO).put_at(1, AHEAD * 40.0).fly(IDLE, 0.5);
    assert_eq!([0, 1].map(|id| flight.player(id).explored.shows(3)), [false, true]);
}

#[test]
fn a_robot_kind_that_a_level_brings_is_played_by_its_own_tuning() {
    let mut flight = barred(BarrierKind::Wall, Material::Grate, Some(RobotKind::Gunner));
    let tuning = RobotTuning { hit_points: 7.0, sight_range: 20.0, ..*RobotKind::Gunner.tuning() };
    flight
        .level
        .robot_kinds_mut()
        .define(RobotDef { name: "gunner".into(), ..RobotDef::of(RobotKind::Heavy, tuning) });
    let mut flight = flight.under(Rules::default());
    assert!(!flight.fly(IDLE, 1.0).robot().mind.sees());
    assert_eq!(flight.fly(FIRE, TICK).fly(IDLE, 1.0).player(0).score, 35);
}

#[test]
fn what_a_surface_does_is_apart_from_how_it_looks() {
    let is_burnt = |surface: Surface| {
        let mut flight = Flight::new(20.0, |tunnel| {
            let ahead = tunnel.end();
            tunnel.map().paint(ahead, surface);
        });
        flight.fly(FORWARD, 1.0).player(0).ship.shields < 100.0
    };
    let [lava, ice] = [Material::Lava, Material::Ice].map(Surface::from);
    assert_eq!(
        [lava, lava.with_burning(false), ice, ice.with_burning(true)].map(is_burnt),
        [true, false, false, true]
    );

    let is_seen = |surface: Surface| {
        let mut flight = Flight::new(20.0, |tunnel| {
            straight(tunnel.bar(BarrierKind::Wall, surface), 60.0);
            place(tunnel, Item::Robot(RobotKind::Gunner), -AHEAD);
        });
        flight.fly(IDLE, 0.2).robot().mind.sees()
    };
    let grate = Surface::from(Material::Grate);
    assert_eq!(
        [grate, grate.with_see_through(false), ice, ice.with_see_through(true)].map(is_seen),
        [true, false, false, true]
    );
}

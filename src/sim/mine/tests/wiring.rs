//! Each kind of wall and trigger, generators, the reactor and the boss.

use winze_map::Latch;

use super::*;

/// A tunnel whose first portal has a trigger, and whose third has the barrier that it acts on.
fn wired(action: Action, barrier: Barrier, material: Material) -> Flight {
    Flight::new(20.0, |tunnel| {
        let trigger = tunnel.end();
        straight(tunnel, 80.0);
        let gate = tunnel.end();
        straight(tunnel.bar(barrier, material), 60.0);
        tunnel.map().add_trigger(trigger, action, &[gate]);
        tunnel.map().triggers[0].amount = 30.0;
    })
}

impl Flight {
    fn gets_through(&mut self) -> bool {
        self.fly(FORWARD, 6.0).at().z < -110.0
    }

    fn sees_through(&self) -> bool {
        let world = self.level.world();
        world.sight_exact(world.centre(4), world.centre(5), self.mine.doors.gates())
    }
}

fn open(kind: BarrierKind) -> Barrier {
    Barrier { open: true, stays_open: true, ..kind.into() }
}

#[test]
fn triggers_open_unlock_remove_and_dissolve_what_would_stop_the_ship() {
    for (action, barrier) in [
        (Action::OpenDoors, Barrier::locked()),
        (Action::OpenDoors, BarrierKind::Blastable.into()),
        (Action::UnlockDoors, Barrier::locked()),
        (Action::UnlockDoors, Barrier::keyed(Key::Gold)),
        (Action::RemoveWalls, BarrierKind::Wall.into()),
        (Action::MakeIllusions, BarrierKind::Wall.into()),
    ] {
        assert!(!wired(Action::LightsOn, barrier, Material::Rock).gets_through(), "{action:?}");
        let mut flight = wired(action, barrier, Material::Rock);
        assert!(
            flight.gets_through()
                && flight.saw(|event| *event == Event::Announced(Notice::Worked(action))),
            "{action:?}"
        );
        assert_eq!(
            flight.fly(IDLE, 6.0).sees_through(),
            matches!(action, Action::OpenDoors | Action::RemoveWalls),
            "{action:?}"
        );
    }
}

#[test]
fn triggers_close_lock_and_restore_what_would_let_it_through() {
    for (action, barrier) in [
        (Action::CloseDoors, Barrier { locked: true, ..open(BarrierKind::Door) }),
        (Action::LockDoors, BarrierKind::Door.into()),
        (Action::RestoreWalls, open(BarrierKind::Wall)),
    ] {
        assert!(wired(Action::LightsOn, barrier, Material::Rock).gets_through(), "{action:?}");
        assert!(!wired(action, barrier, Material::Rock).gets_through(), "{action:?}");
    }
}

#[test]
fn an_illusion_hides_but_stops_nothing_and_triggers_switch_it() {
    for (action, barrier, shows) in [
        (Action::LightsOff, BarrierKind::Illusion.into(), false),
        (Action::IllusionsOff, BarrierKind::Illusion.into(), true),
        (Action::IllusionsOn, open(BarrierKind::Illusion), false),
    ] {
        let mut flight = wired(action, barrier, Material::Rock);
        assert!(flight.gets_through() && flight.sees_through() == shows, "{action:?}");
    }
}

#[test]
fn triggers_damage_shields_and_drain_energy_each_time_or_once() {
    let crossed = |action| {
        wired(action, open(BarrierKind::Wall), Material::Rock).fly(FORWARD, 1.0).mine.players[0]
            .ship
            .clone()
    };
    assert_eq!(
        (crossed(Action::DamageShields).shields, crossed(Action::DrainEnergy).inventory.energy),
        (70.0, 70.0)
    );
    for (once, left) in [(false, 40.0), (true, 70.0)] {
        let mut flight = Flight::new(20.0, |tunnel| {
            let face = tunnel.end();
            straight(tunnel, 200.0);
            tunnel.map().add_trigger(face, Action::DrainEnergy, &[]);
            (tunnel.map().triggers[0].once, tunnel.map().triggers[0].amount) = (once, 30.0);
        });
        assert_eq!(
            flight.fly(FORWARD, 1.0).put_ship(0).fly(FORWARD, 1.0).mine.players[0]
                .ship
                .inventory
                .energy,
            left
        );
    }
}

#[test]
fn a_keyed_door_says_what_it_needs_and_opens_to_that_key_alone() {
    let mut flight = wired(Action::LightsOn, Barrier::keyed(Key::Red), Material::Door);
    flight.mine.objectives.keys.add(Key::Blue);
    assert!(
        !flight.gets_through()
            && flight.saw(|event| *event == Event::Told(0, Notice::Refused(Latch::Key(Key::Red))))
    );
    flight.mine.objectives.keys.add(Key::Red);
    assert!(flight.gets_through());
}

#[test]
fn a_door_may_be_locked_from_one_side_only() {
    let mut flight = Flight::new(20.0, |tunnel| {
        straight(tunnel.bar(Barrier::locked(), Material::Door), 200.0);
        let near_side = tunnel.map().face_towards(0, AHEAD);
        tunnel.map().face_mut(near_side).barrier = Some(BarrierKind::Door.into());
    });
    assert!(flight.gets_through());
    assert!(flight.fly(Command { thrust: -AHEAD, ..IDLE }, 9.0).at().z < -10.0);
}

#[test]
fn a_wall_that_comes_back_waits_for_the_ship_to_leave_it() {
    let mut flight = wired(Action::RestoreWalls, open(BarrierKind::Wall), Material::Rock);
    flight.mine.players[0].ship.body.place = Place { sector: 4, at: AHEAD * 88.0 };
    let targets = flight.level.map().triggers[0].targets.iter().copied();
    assert!(flight.mine.doors.obey_all(&flight.level, Action::RestoreWalls, targets));
    assert!(
        flight.fly(IDLE, 5.0).sees_through() && flight.gets_through() && !flight.sees_through()
    );
}

#[test]
fn a_force_field_and_lava_burn_and_a_grate_only_stops_and_shots_pass_both_walls() {
    for (material, burns) in [(Material::ForceField, true), (Material::Grate, false)] {
        let mut flight = barred(BarrierKind::Wall, material, None);
        assert!(flight.fly(FIRE, 0.3).mine.shots[0].place.at.z < -20.0);
        assert_eq!(
            (flight.fly(FORWARD, 2.0).mine.players[0].ship.shields < 90.0, flight.at().z > -10.0),
            (burns, true)
        );
    }
    let mut flight = Flight::new(20.0, |tunnel| {
        let floor = tunnel.map().face_towards(0, Vec3::NEG_Y);
        tunnel.map().paint(floor, Material::Lava);
    });
    assert_eq!(flight.fly(IDLE, 2.0).mine.players[0].ship.shields, 100.0);
    assert!(
        flight.fly(Command { thrust: Vec3::NEG_Y, ..IDLE }, 2.0).mine.players[0].ship.shields
            < 90.0
    );
}

#[test]
fn a_switch_is_thrown_by_a_shot_and_not_by_a_touch() {
    let mut flight = Flight::new(20.0, |tunnel| {
        let gate = tunnel.end();
        straight(tunnel.bar(BarrierKind::Wall, Material::ForceField), 40.0);
        let switch = tunnel.end();
        tunnel.map().add_trigger(switch, Action::RemoveWalls, &[gate]);
    });
    assert_eq!(flight.put_ship(2).fly(FORWARD, 2.0).mine.doors.openness(0), 0.0);
    assert_eq!(flight.put_ship(0).fly(FIRE, 2.0).mine.doors.openness(0), 1.0);
}

#[test]
fn a_generator_makes_a_batch_each_time_that_it_is_started_up_to_three_times() {
    let mut flight = Flight::new(20.0, |tunnel| {
        let trigger = tunnel.end();
        straight(tunnel, 60.0);
        straight(tunnel.bar(BarrierKind::Wall, Material::Rock), 60.0);
        let far_end = tunnel.end();
        tunnel.map().make_generator(far_end.sector, &[RobotKind::Rammer]);
        tunnel.map().add_trigger(trigger, Action::StartGenerators, &[far_end]);
    });
    assert!(flight.fly(IDLE, 20.0).mine.robots.is_empty());
    let counts = [(); 4].map(|()| flight.put_ship(0).fly(FORWARD, 20.0).mine.robots.len());
    assert!(
        counts == [4, 8, 12, 12] && flight.robot().kind == RobotKind::Rammer.into(),
        "{counts:?}"
    );
}

/// A hall with a guardian in it, and beyond that a locked exit.
fn guarded(guardian: Item) -> Flight {
    let mut flight = Flight::new(200.0, |tunnel| {
        let pose = Pose::new(Place { sector: 0, at: vec3(0.0, 0.0, -50.0) }, -AHEAD, Vec3::Y);
        tunnel.map().add_thing(Thing::new(guardian, pose)).unwrap();
        straight(tunnel.bar(Barrier::locked(), Material::Door).exit(), 40.0);
    });
    flight.mine.rules.invulnerable = true;
    flight
}

#[test]
fn the_reactor_fires_on_a_ship_that_it_sees_and_keeps_the_exit_sealed() {
    let mut flight = guarded(Item::Reactor);
    flight.mine.players[0].ship.cloaked_for = 5.0;
    assert!(flight.fly(IDLE, 5.0).mine.shots.is_empty());
    assert!(flight.fly(IDLE, 8.0).saw(|event| matches!(event, Event::PlayerHurt { .. })));
    flight.mine.players[0].ship.body.place.at = Vec3::X * 40.0;
    assert_eq!(flight.fly(FORWARD, 5.0).mine.outcome(), None);
    assert!(flight.saw(|event| *event == Event::Told(0, Notice::ExitSealed)));
}

#[test]
fn the_end_of_the_reactor_or_boss_opens_the_exit_and_starts_a_countdown_that_nothing_survives() {
    for guardian in [Item::Reactor, Item::Robot(RobotKind::Boss)] {
        let mut flight = guarded(guardian);
        flight.mine.reactors.iter_mut().for_each(|reactor| reactor.hit_points = 1.0);
        flight
            .mine
            .robots
            .wake_all()
            .iter_mut()
            .for_each(|boss| (boss.hit_points, boss.boss.phase) = (1.0, 2));
        assert!((38.0..40.0).contains(&flight.fly(FIRE, 1.5).mine.objectives.countdown.unwrap()));
        let mut late = Flight { mine: flight.mine.clone(), ..guarded(guardian) };
        assert_eq!(flight.fly(FORWARD, 5.0).mine.outcome(), Some(Outcome::Won));
        assert_eq!(late.fly(IDLE, 38.0).mine.outcome(), None);
        assert_eq!(
            (late.fly(IDLE, 2.0).mine.outcome(), late.mine.players[0].lives),
            (Some(Outcome::Lost), 2)
        );
        assert!(late.saw(|event| matches!(event, Event::Alarm { .. })));
    }
}

#[test]
fn a_boss_releases_scouts_while_it_fights() {
    let mut flight = guarded(Item::Robot(RobotKind::Boss))
        .under(Rules { invulnerable: true, ..Rules::default() });
    assert_eq!(
        flight
            .fly(IDLE, 35.0)
            .mine
            .robots
            .iter()
            .filter(|robot| robot.kind == RobotKind::Scout.into())
            .count(),
        2
    );
}

#[test]
fn an_exit_with_no_lock_of_its_own_still_waits_for_the_reactor_unless_that_is_out_of_reach() {
    for (is_walled_in, outcome) in [(false, None), (true, Some(Outcome::Won))] {
        let mut flight = Flight::new(20.0, |tunnel| {
            straight(tunnel.exit(), 40.0);
            let back = tunnel.map().face_towards(0, -AHEAD);
            let mut chamber = tunnel.map().dig(back, Lining::all(Material::Rock)).unwrap();
            straight(
                chamber.bar(
                    if is_walled_in { BarrierKind::Wall } else { BarrierKind::Door },
                    Material::Rock,
                ),
                60.0,
            );
            place(&mut chamber, Item::Reactor, AHEAD);
        });
        assert_eq!(flight.fly(FORWARD, 3.0).mine.outcome(), outcome);
    }
}

#[test]
fn the_next_ship_starts_at_the_wreck_if_a_wall_has_shut_behind_it() {
    let mut flight = Flight::new(20.0, |tunnel| {
        let wall = tunnel.end();
        straight(tunnel.bar(open(BarrierKind::Wall), Material::Rock), 40.0);
        let trigger = tunnel.end();
        straight(tunnel, 200.0);
        straight(tunnel.exit(), 20.0);
        tunnel.map().add_trigger(trigger, Action::RestoreWalls, &[wall]);
    });
    flight.fly(FORWARD, 2.0);
    flight.wreck(0);
    assert_eq!(flight.fly(IDLE, 4.0).fly(FORWARD, 5.0).mine.outcome(), Some(Outcome::Won));
}

//! Pickups, miners, ships and the score.

use strum::VariantNames;
use winze_map::tuning::Primary;

use super::*;
use crate::mine::player::Bonus;

/// The ship has flown through these, in a straight tunnel.
fn collect(items: &[Item]) -> Flight {
    let mut flight = Flight::new(20.0, |tunnel| {
        straight(tunnel, 20.0);
        items.iter().for_each(|&item| place(tunnel, item, AHEAD));
        straight(tunnel, 100.0);
        straight(tunnel.exit(), 20.0);
    });
    flight.fly(FORWARD, 1.5);
    flight
}

#[test]
fn each_pickup_is_taken_once_and_gives_what_its_name_says() {
    for name in Pickup::VARIANTS {
        let pickup: Pickup = name.parse().unwrap();
        let Flight { mine, events, .. } = collect(&[Item::Pickup(pickup)]);
        let (ship, inventory) = (&mine.players[0].ship, mine.players[0].ship.inventory);
        let gave = match pickup {
            Pickup::Shield => ship.shields == 112.0,
            Pickup::Energy | Pickup::Other => inventory.energy == 112.0,
            Pickup::Life => mine.players[0].lives == 4,
            Pickup::BlueKey => {
                mine.objectives.keys.has(Key::Blue) && !mine.objectives.keys.has(Key::Red)
            }
            Pickup::RedKey => {
                mine.objectives.keys.has(Key::Red) && !mine.objectives.keys.has(Key::Gold)
            }
            Pickup::GoldKey => {
                mine.objectives.keys.has(Key::Gold) && !mine.objectives.keys.has(Key::Blue)
            }
            Pickup::Laser => inventory.laser_level == 1,
            Pickup::QuadLaser => inventory.quad,
            Pickup::RapidGun => inventory.primary == Primary::Rapid && inventory.rounds == 250,
            Pickup::Ammo => inventory.primary == Primary::Laser && inventory.rounds == 250,
            Pickup::Spread => inventory.primary == Primary::Spread,
            Pickup::Plasma => inventory.primary == Primary::Plasma,
            Pickup::Charge => inventory.can_fire(Primary::Charge),
            Pickup::Rocket => inventory.missiles == [5, 0, 0, 0, 0],
            Pickup::RocketPack => inventory.missiles == [8, 0, 0, 0, 0],
            Pickup::Homing => inventory.missiles == [4, 1, 0, 0, 0],
            Pickup::HomingPack => inventory.missiles == [4, 4, 0, 0, 0],
            Pickup::Mines => inventory.missiles == [4, 0, 4, 0, 0],
            Pickup::Splitter => inventory.missiles == [4, 0, 0, 1, 0],
            Pickup::HeavyMissile => inventory.missiles == [4, 0, 0, 0, 1],
            Pickup::Cloak => ship.cloaked_for > 28.0,
            Pickup::Invulnerability => ship.invulnerable_for > 28.0,
            Pickup::Afterburner => inventory.tuned_afterburner,
            Pickup::Headlight => inventory.free_headlight,
            Pickup::FullMap => mine.players[0].explored.shows(7),
        };
        let times = events.iter().filter(|event| matches!(event, Event::Collected { .. })).count();
        assert!(gave && times == 1 && mine.loot.items.is_empty(), "{name}");
    }
}

#[test]
fn what_there_is_no_room_for_stays_and_a_gun_twice_is_energy() {
    assert_eq!(collect(&[Item::Pickup(Pickup::RocketPack); 6]).mine.loot.items.len(), 2);
    assert_eq!(
        collect(&[Item::Pickup(Pickup::Plasma); 2]).mine.players[0].ship.inventory.energy,
        112.0
    );
}

#[test]
fn the_explored_set_shows_what_has_been_in_view_and_nothing_behind_a_door() {
    let mut flight = barred(BarrierKind::Door, Material::Door, None);
    assert!(
        flight.fly(IDLE, 1.0).mine.players[0].explored.shows(0)
            && !flight.mine.players[0].explored.shows(1)
    );
    assert!(flight.fly(FIRE, 1.0).mine.players[0].explored.shows(3));
}

fn facing_a_gunner() -> Flight {
    Flight::new(20.0, |tunnel| {
        straight(tunnel, 60.0);
        place(tunnel, Item::Robot(RobotKind::Gunner), -AHEAD);
    })
}

#[test]
fn robots_cannot_see_a_cloaked_ship_until_the_cloak_wears_off() {
    let mut flight = facing_a_gunner();
    flight.mine.players[0].ship.cloaked_for = 10.0;
    assert_eq!(flight.fly(IDLE, 9.9).robot().mind.belief(), None);
    assert!(flight.fly(IDLE, 0.3).robot().mind.sees());
}

#[test]
fn nothing_hurts_an_invulnerable_ship_until_that_wears_off() {
    let mut flight = facing_a_gunner();
    flight.mine.players[0].ship.invulnerable_for = 10.0;
    assert_eq!(flight.fly(IDLE, 9.9).mine.players[0].ship.shields, 100.0);
    assert!(flight.fly(IDLE, 10.0).mine.players[0].ship.shields < 100.0);
}

#[test]
fn a_recharge_room_refills_energy_to_100() {
    let mut flight = Flight::new(20.0, |tunnel| tunnel.map().make_recharge_room(0));
    flight.mine.players[0].ship.inventory.energy = 10.0;
    assert_eq!(flight.fly(IDLE, 2.0).mine.players[0].ship.inventory.energy, 60.0);
    assert_eq!(flight.fly(IDLE, 9.0).mine.players[0].ship.inventory.energy, 100.0);
}

#[test]
fn a_robot_leaves_the_key_or_the_robots_that_it_carries() {
    let wreck = |item, count| {
        let mut flight = Flight::new(200.0, |tunnel| {
            let pose = Pose::new(Place { sector: 0, at: AHEAD * 40.0 }, AHEAD, Vec3::Y);
            tunnel
                .map()
                .add_thing(Thing::new(Item::Robot(RobotKind::Scout), pose).dropping(item, count))
                .unwrap();
        });
        flight.fly(FIRE, TICK).fly(IDLE, 0.5);
        flight
    };
    assert!(
        wreck(Item::Pickup(Pickup::RedKey), 1).fly(FORWARD, 2.0).mine.objectives.keys.has(Key::Red)
    );
    let released = wreck(Item::Robot(RobotKind::Rammer), 3).mine;
    assert_eq!(
        (
            released.robots.iter().map(|robot| robot.id).collect::<Vec<_>>(),
            released.players[0].score
        ),
        (vec![1, 2, 3], 100)
    );
}

#[test]
fn miners_score_when_picked_up_and_again_at_the_exit() {
    let mut flight = collect(&[Item::Hostage; 2]);
    assert_eq!((flight.mine.players[0].ship.miners, flight.mine.players[0].score), (2, 2000));
    assert_eq!(
        flight.fly(FORWARD, 3.0).mine.players[0].bonus,
        Bonus { miners: 4000, shields: 1000 }
    );
    assert_eq!(flight.mine.players[0].score, 7000);
}

#[test]
fn each_50000_points_bring_another_ship() {
    let mut flight = collect(&[]);
    flight.mine.players[0].score = 49_500;
    assert_eq!(flight.fly(FORWARD, 3.0).mine.players[0].lives, 4);
}

#[test]
fn dying_scatters_the_weapons_where_the_ship_fell_and_the_next_can_take_them_back() {
    let pickups = [
        Pickup::Plasma,
        Pickup::Laser,
        Pickup::Laser,
        Pickup::HomingPack,
        Pickup::Homing,
        Pickup::BlueKey,
    ];
    let mut flight = collect(&pickups.map(Item::Pickup));
    let (inventory, fell_at) = (flight.mine.players[0].ship.inventory, flight.at());
    flight.mine.players[0].ship.miners = 1;
    flight.wreck(0);
    flight.fly(IDLE, 4.0);
    let mine = &flight.mine;
    assert_eq!(
        (
            mine.players[0].lives,
            mine.players[0].ship.inventory,
            mine.players[0].ship.miners,
            flight.at()
        ),
        (2, Inventory::default(), 0, Vec3::ZERO)
    );
    assert!(
        mine.objectives.keys.has(Key::Blue)
            && mine.loot.items.iter().all(|loot| loot.body.place.at.distance(fell_at) < 12.0)
    );

    for loot in flight.mine.loot.items.clone() {
        flight.mine.players[0].ship.body.place = loot.body.place;
        flight.fly(IDLE, TICK);
    }
    assert_eq!(
        flight.mine.players[0].ship.inventory,
        Inventory { missiles: [8, 5, 0, 0, 0], ..inventory }
    );
}

#[test]
fn the_game_is_lost_with_the_last_ship() {
    let mut flight = collect(&[]);
    for outcome in [None, None, Some(Outcome::Lost)] {
        flight.wreck(0);
        assert_eq!(flight.fly(IDLE, 7.0).mine.outcome(), outcome);
    }
}

#[test]
fn a_gun_that_is_picked_up_is_swapped_to_only_if_it_is_better_and_the_ship_is_not_firing() {
    let gun_after = |pickups: &[Pickup], command: Command| {
        let mut flight = Flight::new(20.0, |tunnel| {
            for &pickup in pickups {
                straight(tunnel, 20.0);
                place(tunnel, Item::Pickup(pickup), AHEAD);
            }
        });
        assert!(flight.fly(command, 2.0).mine.loot.items.is_empty());
        flight.mine.players[0].ship.inventory.primary
    };
    let (falling, rising) = ([Pickup::Plasma, Pickup::Spread], [Pickup::Spread, Pickup::Plasma]);
    assert_eq!([gun_after(&falling, FORWARD), gun_after(&rising, FORWARD)], [Primary::Plasma; 2]);
    assert_eq!(gun_after(&[Pickup::Charge], FORWARD), Primary::Laser);
    assert_eq!(gun_after(&rising, Command { fire: true, ..FORWARD }), Primary::Laser);

    let with = |swaps, ranks| Command { gun_order: crate::GunOrder { swaps, ranks }, ..FORWARD };
    assert_eq!(gun_after(&rising, with(false, [3, 2, 1, 0, 5])), Primary::Laser);
    assert_eq!(gun_after(&rising, with(true, [3, 2, 0, 1, 5])), Primary::Spread);
    assert_eq!(gun_after(&rising, with(true, [5, 2, 1, 0, 5])), Primary::Laser);
}

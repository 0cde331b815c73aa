//! Ships against each other.

use winze_map::tuning::DOGFIGHT;

use super::*;

/// A great hall, with the ships in a row ahead of the first, 30 units apart.
fn row(rules: Rules) -> Flight {
    let mut flight = Flight::new(600.0, |_| ()).under(rules);
    for id in 0..rules.players {
        flight.put_at(id, AHEAD * 30.0 * id as f32);
    }
    flight
}

fn dogfight(players: usize) -> Rules {
    Rules::default().in_mode(Mode::Dogfight, players)
}

fn outcomes(flight: &Flight) -> Vec<Option<Outcome>> {
    flight.mine.players.iter().map(|player| player.outcome).collect()
}

#[test]
fn a_shot_hurts_a_rival_alike_at_every_difficulty_and_passes_a_team_mate() {
    let shields = |rules: Rules| {
        let mut flight = row(rules);
        if rules.teams {
            flight.put_at(1, AHEAD * 60.0).put_at(2, AHEAD * 30.0);
        }
        flight.fly(FIRE, TICK).fly(IDLE, 1.0);
        [0, 1, 2].map(|id| flight.player(id).ship.shields)
    };
    for difficulty in [0, 4] {
        assert_eq!(shields(Rules { difficulty, ..dogfight(3) }), [100.0, 80.0, 100.0]);
    }
    assert_eq!(shields(Rules { teams: true, ..dogfight(3) }), [100.0, 80.0, 100.0]);
}

#[test]
fn a_kill_is_counted_and_the_victim_is_back_far_away_with_no_life_lost() {
    let mut flight = row(dogfight(2));
    flight.mine.players[1].ship.inventory.quad = true;
    flight.fly(FIRE, 2.0);
    assert!(
        flight.saw(|event| matches!(event, Event::ShipDestroyed { player: 1, by: Some(0), .. }))
    );
    assert_eq!(
        [0, 1].map(|id| (flight.player(id).kills, flight.player(id).deaths)),
        [(1, 0), (0, 1)]
    );
    assert!(
        flight
            .mine
            .loot
            .items
            .iter()
            .any(|loot| loot.item == Collectible::Pickup(Pickup::QuadLaser))
    );
    let victim = flight.fly(IDLE, 3.0).player(1);
    assert!(victim.is_flying() && victim.lives == SUPPLY.ships && !victim.ship.inventory.quad);
    assert!(victim.ship.body.place.at.length() > 2.0 * SHIP.radius);
    assert!(flight.fly(IDLE, DOGFIGHT.dropped_lifetime).mine.loot.items.is_empty());
}

#[test]
fn dying_by_ones_own_rocket_is_a_death_and_nobodys_kill() {
    let mut flight = row(dogfight(2));
    flight.put_at(0, AHEAD * 290.0).mine.players[0].ship.shields = 1.0;
    flight.fly(Command { launch: true, ..IDLE }, 0.4);
    assert_eq!(
        [0, 1].map(|id| (flight.player(id).kills, flight.player(id).deaths)),
        [(0, 1), (0, 0)]
    );
}

#[test]
fn a_homing_missile_turns_to_a_rival_unless_he_is_cloaked() {
    let is_hit = |cloaked_for| {
        let mut flight = row(dogfight(2));
        flight.put_at(1, vec3(60.0, 20.0, -120.0)).mine.players[1].ship.cloaked_for = cloaked_for;
        flight.mine.players[0].ship.inventory.missiles = [0, 1, 0, 0, 0];
        flight.fly(Command { launch: true, ..IDLE }, 3.0).player(1).ship.shields < 100.0
    };
    assert_eq!([0.0, 9.0].map(is_hit), [true, false]);
}

#[test]
fn the_kill_limit_counts_a_teams_kills_together() {
    let mut flight = row(Rules { teams: true, kill_limit: 3, ..dogfight(3) });
    flight.mine.players[2].kills = 2;
    assert_eq!(outcomes(flight.fly(IDLE, 1.0)), [None; 3]);
    assert_eq!(
        outcomes(flight.fly(FIRE, 2.0)),
        [Outcome::Won, Outcome::Lost, Outcome::Won].map(Some)
    );
}

#[test]
fn at_the_time_limit_those_who_share_the_lead_have_drawn() {
    let mut flight = row(Rules { time_limit: 2, ..dogfight(3) });
    flight.mine.players[1].kills = 4;
    flight.mine.players[2].kills = 4;
    assert_eq!(outcomes(flight.fly(IDLE, 2.0 - TICK)), [None; 3]);
    assert_eq!(
        outcomes(flight.fly(IDLE, TICK)),
        [Outcome::Lost, Outcome::Drawn, Outcome::Drawn].map(Some)
    );
}

#[test]
fn pickups_come_back_and_there_are_no_robots_keys_miners_or_ways_out() {
    let mut flight = Flight::new(20.0, |tunnel| {
        straight(tunnel, 20.0);
        for item in [
            Item::Pickup(Pickup::RocketPack),
            Item::Pickup(Pickup::RedKey),
            Item::Hostage,
            Item::Robot(RobotKind::Gunner),
            Item::Reactor,
        ] {
            place(tunnel, item, AHEAD);
        }
        straight(tunnel.bar(Barrier::keyed(Key::Red), Material::Door), 40.0);
        straight(tunnel.exit(), 40.0);
    })
    .in_mode(Mode::Dogfight, 1);
    assert!(
        flight.mine.robots.is_empty()
            && flight.mine.reactors.is_empty()
            && flight.mine.loot.items.len() == 1
    );
    assert!(flight.fly(FORWARD, 4.0).at().z < -80.0 && flight.player(0).is_flying());
    assert!(flight.mine.loot.items.is_empty() && flight.player(0).ship.inventory.missiles[0] == 8);
    assert_eq!(flight.fly(IDLE, DOGFIGHT.pickup_respawn).mine.loot.items.len(), 1);
}

#[test]
fn a_bot_does_the_same_wherever_a_rival_is_whom_it_cannot_perceive() {
    let command = |rival: Vec3| {
        let mut flight = row(dogfight(2));
        flight.put_at(1, rival);
        Autopilot::new(Rng::new(0, 0)).command(&flight.level, &flight.mine, 0)
    };
    let behind = command(Vec3::Z * 50.0);
    assert_eq!(behind, command(vec3(80.0, 30.0, 20.0)));
    assert_ne!(behind, command(vec3(10.0, 0.0, -50.0)));
}

#[test]
fn a_bot_takes_as_long_to_react_as_a_robot_does() {
    for (difficulty, ticks) in [(0, 77), (4, 20)] {
        let mut flight = Flight::new(300.0, |_| ()).under(Rules { difficulty, ..dogfight(2) });
        flight.mine.players[1].ship.body.place.at = AHEAD * 30.0;
        let mut bot = Autopilot::new(Rng::new(1, 0));
        let fires = |_: &u32| bot.command(&flight.level, &flight.mine, 0).fire;
        assert_eq!((1..200).find(fires), Some(ticks));
    }
}

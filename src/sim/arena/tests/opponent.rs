//! The opponent's rules, one by one.

use super::*;

/// Ten cells of open floor between the two, and a column near the opponent.
const YARD: [&str; 9] = [
    "..................",
    "..................",
    "......#...........",
    "..................",
    ".#.P.........E....",
    "...............#..",
    "..................",
    "........#.........",
    "..................",
];
const SEEDS: std::ops::Range<u64> = 0..12;

fn in_cover(seed: u64) -> Bout {
    let mut bout = Bout::new(&YARD, seed);
    assert!(bout.wait_for_intent(4.0, Intent::Hide));
    bout
}

#[test]
fn across_open_floor_he_takes_cover_before_he_fires_even_when_shot_at() {
    for seed in SEEDS {
        let mut bout = Bout::new(&YARD, seed);
        bout.step(Command { fire: true, ..Command::default() });
        assert!(bout.wait_for_intent(4.0, Intent::Hide));
        assert!(
            bout.is_hidden() && bout.duel.players[1].soldier.shots == 0 && bout.opponent().x > 15.0
        );
    }
}

#[test]
fn near_enough_he_stops_and_shoots_after_his_reaction_time_and_a_warning() {
    for seed in SEEDS {
        let mut bout = Bout::new(&["........", "P...E.#.", "........"], seed);
        assert!(bout.wait_for_intent(1.0, Intent::Aim));
        let noticed = bout.duel.seconds();
        assert!(
            noticed > 0.4
                && bout.events.iter().any(|event| matches!(event, Event::TakingAim { .. }))
        );
        assert!(bout.wait_for(1.2, |duel| duel.players[1].soldier.shots == 1));
        assert!(
            bout.duel.seconds() - noticed > 0.45
                && bout.duel.players[1].soldier.velocity.length() < 0.05
        );
    }
}

#[test]
fn nearer_still_he_flees_to_cover_in_the_opposite_direction() {
    let rows = ["..............", "....#.........", ".....PE...#...", ".............."];
    for seed in SEEDS {
        let mut bout = Bout::new(&rows, seed);
        assert!(bout.wait_for_intent(1.0, Intent::Flee) && bout.duel.players[1].soldier.shots == 0);
        assert!(bout.wait_for_intent(6.0, Intent::Hide));
        assert!(bout.is_hidden() && bout.opponent().x > 10.5, "{}", bout.opponent());
    }
}

#[test]
fn with_no_cover_he_flees_to_a_random_position_and_cornered_he_fights() {
    let goals: Vec<Vec2> = SEEDS
        .map(|seed| {
            let mut bout = Bout::new(&["............", "...PE.......", "............"], seed);
            assert!(bout.wait_for_intent(1.0, Intent::Flee));
            *bout.opponent.mind.route().last().unwrap()
        })
        .collect();
    assert!(
        goals.iter().all(|goal| goal.x > 4.0) && goals.iter().any(|&goal| goal != goals[0]),
        "{goals:?}"
    );
    assert!(Bout::new(&["PE"], 0).wait_for(5.0, |duel| duel.players[1].soldier.shots == 1));
}

#[test]
fn he_roams_to_any_cell_and_to_a_corner_in_place_of_an_obstacle() {
    let (layout, mut rng) = (layout(&["P..", ".#.", "..E"]), Rng::new(0, 0));
    let tenths =
        |_| (mind::random_position(&layout, &mut rng) * 10.0).round().as_ivec2().to_array();
    let goals: std::collections::BTreeSet<[i32; 2]> = (0..500).map(tenths).collect();
    let cells = [[5, 5], [15, 5], [25, 5], [5, 15], [25, 15], [5, 25], [15, 25], [25, 25]];
    assert_eq!(goals, cells.into_iter().chain([[6, 6], [6, 24], [24, 6], [24, 24]]).collect());
}

#[test]
fn he_sets_off_for_the_unseen_players_cell_as_for_any_other() {
    let heads_for_player = (0..60).filter(|&seed| {
        let mut bout = Bout::new(&["P#E", "..."], seed);
        bout.step(Command::default());
        bout.opponent.mind.intent() == Intent::Roam
            && bout.opponent.mind.route().last() == Some(&bout.player())
    });
    assert!((15..45).contains(&heads_for_player.count()));
}

#[test]
fn he_hides_while_he_reloads_and_varies_the_side_and_the_timing_of_his_shots() {
    let (mut above, mut waits) = (0, Vec::new());
    for seed in SEEDS {
        let mut bout = in_cover(seed);
        let (hidden_at, hiding_place) = (bout.duel.seconds(), bout.opponent());
        assert!(
            bout.wait_for_intent(3.0, Intent::Lean)
                && bout.wait_for(3.0, |duel| duel.players[1].soldier.shots == 1)
        );
        assert!(bout.opponent().distance(hiding_place) < 1.2);
        above += usize::from(bout.opponent().y < hiding_place.y);
        waits.push(bout.duel.seconds() - hidden_at);
        bout.play(Command::default(), 1.3);
        assert!(bout.is_hidden() && bout.duel.players[1].soldier.reload > 0.5);
    }
    waits.sort_by(f32::total_cmp);
    assert!((2..=10).contains(&above) && waits[11] - waits[0] > 1.0, "{above} {waits:?}");
}

#[test]
fn he_moves_when_he_is_flanked() {
    for seed in SEEDS {
        let mut bout = in_cover(seed);
        bout.duel.players[1].soldier.reload = 5.0;
        bout.duel.players[0].soldier.stance.at = vec2(16.5, 0.5);
        assert!(!bout.is_hidden());
        // A shot into the wall tells him where the player has got to.
        bout.step(Command { fire: true, ..Command::default() });
        assert!(bout.play(Command::default(), 2.0).is_hidden());
    }
}

#[test]
fn when_the_player_has_gone_he_checks_where_he_last_saw_him_and_then_roams() {
    let rows: Vec<String> = YARD.iter().map(|row| format!("{row}#.")).collect();
    for seed in SEEDS {
        let mut bout = Bout::new(&rows.iter().map(String::as_str).collect::<Vec<_>>(), seed);
        assert!(bout.wait_for_intent(4.0, Intent::Hide));
        let last_seen =
            std::mem::replace(&mut bout.duel.players[0].soldier.stance.at, vec2(19.5, 0.5));
        assert!(
            bout.wait_for_intent(15.0, Intent::Check) && bout.wait_for_intent(15.0, Intent::Roam)
        );
        assert!(bout.opponent().distance(last_seen) < 0.3 && bout.opponent.mind.belief().is_none());
    }
}

#[test]
fn he_presses_a_player_who_camps() {
    for seed in SEEDS {
        let mut bout = in_cover(seed);
        let range = bout.opponent().distance(bout.player());
        assert!(
            !bout.wait_for_intent(7.0, Intent::Press) && bout.wait_for_intent(12.0, Intent::Press)
        );
        assert!(bout.opponent.mind.route().last().unwrap().distance(bout.player()) < range - 3.0);
    }
}

#[test]
fn he_does_not_keep_firing_from_one_spot_at_a_player_who_stands_still() {
    for (name, text) in winze_maps::ARENAS {
        let rows: Vec<&str> = text().lines().collect();
        for seed in 0..5 {
            let (mut bout, mut spots) = (Bout::new(&rows, seed), Vec::new());
            for shots in 1..=12 {
                assert!(bout.wait_for(180.0, |duel| duel.players[1].soldier.shots == shots));
                spots.push(bout.opponent());
            }
            let repeats =
                |spot: &Vec2| spots.iter().filter(|other| other.distance(*spot) < 0.7).count();
            assert!(spots.iter().map(repeats).max() <= Some(8), "{name}, seed {seed}: {spots:?}");
        }
    }
}

#[test]
fn he_hears_running_from_where_he_does_not_hear_walking() {
    let rows = ["P......#.E", ".......#..", ".......#..", ".......#..", ".......##.", ".........."];
    let belief_after = |run| {
        let mut bout = Bout::new(&rows, 1);
        bout.play(Command { thrust: Vec3::X, run, ..Command::default() }, 0.7)
            .opponent
            .mind
            .belief()
    };
    assert_eq!(belief_after(false), None);
    assert!(belief_after(true).is_some_and(|belief| !belief.was_seen && belief.at.x == 0.5));
}

/// One player stands still. The other is put somewhere else at each tick, wherever he cannot be
/// perceived, for as long as the first is not perceived either.
#[test]
fn moving_an_unperceived_player_changes_nothing_that_he_does() {
    let mut roused_ticks = 0;
    for seed in 0..30 {
        let layout = Layout::random(seed);
        let floor = layout.floor().collect::<Vec<_>>();
        let rules = Rules { seed, invulnerable: true, ..Rules::default() };
        let mut still = Bout::under(layout.clone(), rules);
        still.duel = Duel::new(&layout, rules, 5, Default::default());
        still.opponent = Opponent::new(&still.duel, OPPONENT);
        let (mut moved, mut rng) = (still.clone(), Rng::new(seed, 99));
        for _ in 0..60 * TICKS_PER_SECOND {
            let (eye, forward) = (
                still.duel.players[1].soldier.stance.at,
                still.duel.players[1].soldier.stance.forward(),
            );
            let is_unperceived = |at: Vec2| {
                at.distance(eye) > 1.0
                    && ([0.1, 0.22, 0.3]
                        .into_iter()
                        .flat_map(|width| cover::outline(at, eye, width))
                        .all(|part| !layout.is_in_sight(eye, part))
                        || (at - eye).dot(forward) < 0.0)
            };
            let elsewhere = floor[rng.below(floor.len())].as_vec2() + 0.5;
            let differs = is_unperceived(still.duel.players[0].soldier.stance.at)
                && is_unperceived(elsewhere);
            moved.duel.players[0].soldier.stance.at =
                if differs { elsewhere } else { still.duel.players[0].soldier.stance.at };
            still.step(Command::default());
            moved.step(Command::default());
            assert!(
                still.opponent.mind == moved.opponent.mind
                    && still.duel.players[1].soldier.stance == moved.duel.players[1].soldier.stance,
                "seed {seed}"
            );
            roused_ticks += usize::from(differs && still.opponent.mind.belief().is_some());
        }
    }
    assert!(roused_ticks > 5000, "{roused_ticks}");
}

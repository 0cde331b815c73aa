//! Walking, shooting and the statistics.

use strum::IntoEnumIterator;
use winze_map::tuning::{Skill, Stat};

use super::*;

const IDLE: Command = Command::IDLE;
const FORWARD: Command = Command { thrust: Vec3::NEG_Z, ..IDLE };
const FIRE: Command = Command { fire: true, ..IDLE };

/// A soldier by himself, who starts at `P` and faces `facing`.
fn walk(rows: &[&str], facing: Vec2, points: Points, command: Command, ticks: u32) -> Vec2 {
    let layout = layout(rows);
    let mut soldier = Soldier::new(layout.starts()[0], facing, Stats::of_player(points));
    (0..ticks).for_each(|_| _ = soldier.walk(&layout, &command, None));
    soldier.stance.at
}

#[test]
fn running_and_a_point_of_speed_are_faster_and_going_slantwise_is_not() {
    let room = ["P...........", "............", "............", "...........E"];
    let distance =
        |points, command| walk(&room, Vec2::X, points, command, 64).distance(vec2(0.5, 0.5));
    let walked = distance(Points::default(), FORWARD);
    assert!((2.0..2.4).contains(&walked), "{walked}");
    assert!(distance(Points::default(), Command { run: true, ..FORWARD }) > walked * 1.6);
    assert!(distance(Points::default().plus(Stat::Speed), FORWARD) > walked * 1.1);
    let slantwise = Command { thrust: Vec3::new(1.0, 0.0, -1.0), ..IDLE };
    assert!((distance(Points::default(), slantwise) - walked).abs() < 0.01);
}

#[test]
fn he_slides_along_a_wall_of_several_obstacles_and_rests_in_a_corner() {
    let room = ["P......", "#######", "#.#..##", "##....#"].map(|row| format!("{row}."));
    let rows = [&room[0], &room[1], &room[2], &room[3], ".......E"];
    let end = walk(&rows, vec2(1.0, 0.6), Points::default(), FORWARD, 180);
    assert!((end.y - 0.7).abs() < 1e-3 && end.x > 4.0, "{end}");
    let corner = walk(&["P..#", "..E#", "####"], Vec2::ONE, Points::default(), FORWARD, 200);
    assert!(corner.abs_diff_eq(vec2(2.7, 1.7), 1e-3), "{corner}");
}

#[test]
fn at_any_speed_nobody_gets_into_an_obstacle_or_the_other_soldier() {
    for seed in 0..20 {
        let mut bout = Bout::new(&["P.#..", ".#..#", "...#.", ".#..E"], seed);
        bout.duel.players[0].soldier.stats = Stats::of_player(Points([0, 0, 0, 10_000]));
        let (mut rng, mut command) = (Rng::new(seed, 9), IDLE);
        for tick in 0..4000 {
            if tick % 20 == 0 {
                command = Command { thrust: rng.in_cube(), turn: rng.in_cube(), run: true, ..IDLE };
            }
            bout.step(command);
            assert!(
                [bout.player(), bout.opponent()].iter().all(|&at| bout.layout.has_room(at, 0.3))
            );
            assert!(bout.player().distance(bout.opponent()) > 0.598, "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn a_hit_takes_the_rifles_power_and_the_next_shot_must_wait() {
    let mut bout = Bout::new(&["P....E"], 0);
    let Stats { power, reload, .. } = bout.duel.players[0].soldier.stats;
    bout.play(FIRE, reload - 0.1);
    assert_eq!(
        (bout.duel.players[0].soldier.shots, bout.duel.players[1].soldier.health),
        (1, bout.duel.players[1].soldier.stats.health - power)
    );
    assert_eq!(bout.play(FIRE, 0.2).duel.players[0].soldier.shots, 2);
}

#[test]
fn an_obstacle_stops_a_shot_and_one_over_his_head_misses() {
    let mut screened = Bout::new(&["P.#.E", "....."], 0);
    let mut high = Bout::new(&["P....E"], 0);
    high.step(Command { look: vec2(0.1, 0.0), ..IDLE });
    for bout in [&mut screened, &mut high] {
        bout.play(FIRE, 0.2);
        assert_eq!((bout.duel.players[0].soldier.shots, bout.duel.players[0].soldier.hits), (1, 0));
        assert!(bout.events.iter().any(|event| matches!(event, Event::ShotImpact { .. })));
    }
}

#[test]
fn the_first_to_fall_loses_the_round() {
    let mut won = Bout::new(&["P....E"], 0);
    won.duel.players[1].soldier.health = 1.0;
    assert_eq!(won.play(FIRE, 10.0).duel.outcome(), Some(Outcome::Won));
    assert_eq!((won.duel.players[0].soldier.shots, won.duel.players[1].soldier.shots), (1, 0));

    let mut lost = Bout::new(&["P....E"], 0);
    lost.duel.rules.invulnerable = false;
    assert!(lost.wait_for(120.0, |duel| duel.outcome() == Some(Outcome::Lost)));
    let from_ahead =
        |event: &Event| matches!(event, Event::PlayerHurt { from, .. } if from.x > 0.9);
    assert!(lost.events.iter().any(from_ahead));
}

/// Each figure, so that more is better.
fn merits(stats: Stats) -> [f32; 4] {
    [stats.power, -stats.reload, stats.health, stats.speed]
}

#[test]
fn a_point_raises_its_own_statistic_and_no_other() {
    for stat in Stat::iter() {
        let [before, after] =
            [Points::default(), Points::default().plus(stat)].map(Stats::of_player).map(merits);
        let changes = [0, 1, 2, 3].map(|index| after[index].total_cmp(&before[index]) as i32);
        assert_eq!(changes, [0, 1, 2, 3].map(|index| i32::from(index == stat as usize)));
    }
    assert_eq!(Points::spent_evenly(6), Points([2, 2, 1, 1]));
}

#[test]
fn each_round_raises_all_four_of_the_opponents_statistics_and_steadies_his_aim() {
    let difficulty = Rules::default().difficulty();
    for round in 1..100 {
        let [before, after] =
            [round, round + 1].map(|round| merits(Stats::of_opponent(round, difficulty)));
        assert!(before.iter().zip(after).all(|(before, after)| after > *before));
        let [before, after] = [round, round + 1].map(|round| Skill::of_opponent(round, difficulty));
        assert!(after.spread < before.spread && after.slip < before.slip);
    }
}

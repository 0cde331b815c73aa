//! The autopilot against the opponent, in the shipped arenas.

use strum::IntoEnumIterator;
use winze_map::tuning::Stat;
use winze_maps as shipped;

use super::*;

/// Shares of 1.
#[derive(Debug)]
struct Results {
    won: f32,
    over_three_minutes: f32,
    opponents_hit_rate: f32,
}

/// 100 seeds in each shipped arena.
fn results(round: u32, points: Points) -> Results {
    let mut ended = Vec::new();
    for (name, text) in shipped::ARENAS {
        let layout = Layout::from_text(text(), name).unwrap();
        let level = Level::of_arena(layout.clone(), name).unwrap();
        ended.extend((0..100).map(|seed| {
            let standings = [Standing { points, ..Standing::default() }; 2];
            let mut duel = Duel::new(&layout, Rules { seed, ..Rules::default() }, round, standings);
            let (mut pilot, mut opponent, mut events) =
                (Autopilot::new(&duel, 0), Opponent::new(&duel, 1), Vec::new());
            while duel.outcome().is_none() && duel.seconds() < 180.0 {
                let commands =
                    [pilot.command(&layout, &duel, 0), opponent.command(&layout, &duel, 1)];
                duel.step(&level, &layout, &commands.map(Command::quantised), &mut events);
            }
            duel
        }));
    }
    let total = |count: fn(&Duel) -> u32| ended.iter().map(count).sum::<u32>() as f32;
    Results {
        won: total(|duel| (duel.outcome() == Some(Outcome::Won)).into()) / ended.len() as f32,
        over_three_minutes: total(|duel| duel.outcome().is_none().into()) / ended.len() as f32,
        opponents_hit_rate: total(|duel| duel.players[1].soldier.hits)
            / total(|duel| duel.players[1].soldier.shots),
    }
}

#[test]
fn round_1_is_won_nine_times_in_ten_and_round_15_seldom() {
    let rounds = [1, 5, 10, 15].map(|round| results(round, Points::spent_evenly(round - 1)));
    println!("rounds 1, 5, 10 and 15: {rounds:#?}");
    assert!((0.85..0.95).contains(&rounds[0].won) && rounds[3].won < 0.5);
    assert!(
        rounds.is_sorted_by(|a, b| a.won > b.won && a.opponents_hit_rate < b.opponents_hit_rate)
    );
    assert!(rounds.iter().all(|round| round.over_three_minutes < 0.02));
}

/// Three points on top of nine that were spent on the other three statistics.
#[test]
fn each_statistic_helps_and_no_one_is_always_the_best_buy() {
    let best_buys: Vec<Stat> = Stat::iter()
        .map(|neglected| {
            let mut base = Points([3; 4]);
            base.0[neglected as usize] = 0;
            let won = |stat| results(13, base.plus(stat).plus(stat).plus(stat)).won;
            let (without, with) =
                (results(13, base).won, Stat::iter().map(won).collect::<Vec<_>>());
            println!("{base:?} wins {without}; with three more of each: {with:?}");
            assert!(with[neglected as usize] > without + 0.05);
            Stat::iter().max_by_key(|&stat| with[stat as usize].to_bits()).unwrap()
        })
        .collect();
    assert!(best_buys.iter().any(|&best| best != best_buys[0]), "{best_buys:?}");
}

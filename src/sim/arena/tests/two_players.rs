//! A duel between two players.

use winze_map::tuning::Stat;

use super::*;

const FIRE: Command = Command { fire: true, ..Command::IDLE };

fn duel_rules() -> Rules {
    Rules::default().in_mode(Mode::Duel, 2)
}

/// Each has just enough health for one hit to fell him.
fn showdown() -> Bout {
    let mut bout = Bout::under(layout(&["P...E"]), duel_rules());
    for player in &mut bout.duel.players {
        player.soldier.health = 1.0;
    }
    bout
}

fn result(mut bout: Bout, commands: [Command; 2]) -> [(Option<Outcome>, u32, u32); 2] {
    for _ in 0..8 {
        bout.step_both(commands);
    }
    bout.duel.players.map(|player| (player.outcome, player.standing.kills, player.standing.deaths))
}

#[test]
fn either_can_win_and_if_both_fall_at_once_neither_has() {
    let (won, lost) = ((Some(Outcome::Won), 1, 0), (Some(Outcome::Lost), 0, 1));
    assert_eq!(result(showdown(), [FIRE, Command::IDLE]), [won, lost]);
    assert_eq!(result(showdown(), [Command::IDLE, FIRE]), [lost, won]);
    assert_eq!(result(showdown(), [FIRE; 2]), [(Some(Outcome::Drawn), 0, 1); 2]);
}

#[test]
fn each_has_the_statistics_of_his_own_points_and_they_change_ends() {
    let layout = layout(&["P...E"]);
    let points = [Points::default().plus(Stat::Power), Points::default().plus(Stat::Health)];
    let standings = points.map(|points| Standing { points, ..Standing::default() });
    let [odd, even] = [7, 8].map(|round| Duel::new(&layout, duel_rules(), round, standings));
    assert_eq!([0, 1].map(|id| odd.soldier(id).stats), points.map(Stats::of_player));
    assert_eq!([odd.soldier(0).stance.at, even.soldier(0).stance.at], layout.starts());
}

#[test]
fn two_autopilots_win_about_equally_often() {
    let mut wins = [0; 2];
    for seed in 0..120 {
        let mut bout = Bout::under(Layout::random(seed), Rules { seed, ..duel_rules() });
        bout.duel =
            Duel::new(&bout.layout, bout.duel.rules, 1 + seed as u32 % 2, Default::default());
        let mut pilots = [0, 1].map(|id| Autopilot::new(&bout.duel, id));
        while bout.duel.outcome().is_none() && bout.duel.seconds() < 300.0 {
            let commands = [0, 1].map(|id| pilots[id].command(&bout.layout, &bout.duel, id));
            bout.step_both(commands);
        }
        for id in [0, 1] {
            wins[id] += bout.duel.players[id].standing.kills;
        }
    }
    assert!(wins.iter().all(|&won| won > 42), "{wins:?}");
}

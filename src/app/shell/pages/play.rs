//! The pages over a game: pause, the tally and death.

use strum::IntoEnumIterator;
use winze_map::tuning::Stat;
use winze_sim::arena::Duel;
use winze_sim::game::{Avatar, PlayerView};
use winze_sim::mine::{MineState, Player};
use winze_sim::playthrough::{GHOST_ALARMS, Medal, Next, Share, Tally};
use winze_sim::{Mode, Outcome, PlayerId};

use super::{
    Destination, MEDIUM, MenuAction, NARROW, Page, Row, Screen, WIDE, WebPage, asks, copies_link,
    opens,
};
use crate::app::link::GeneratedMine;
use crate::app::play::Play;
use crate::ui::menu::Style;
use crate::ui::{CAUTION, DANGER, GOOD, cause_of_death, clock, player_name, rounds};

pub fn pause_page(play: &Play, web: Option<&WebPage>) -> Page {
    let game = play.game();
    let (is_on, can_save) = (game.outcome().is_none(), play.playthrough.next() != Next::GameOver);
    let kept = if can_save { "The game is saved, and Continue comes back to it" } else { "" };
    let rows = [
        Some(Row::button(if is_on { "RESUME" } else { "BACK" }, MenuAction::Back)),
        can_save.then(|| opens("SAVE", Screen::Save)),
        Some(opens("LOAD", Screen::Load)),
        Some(opens("SETTINGS", Screen::Settings)),
        Some(opens("CONTROLS", Screen::Help)),
        (!play.playthrough.briefing().is_empty()).then(|| opens("BRIEFING", Screen::Briefing)),
        GeneratedMine::of_name(play.playthrough.campaign.mission.name())
            .zip(web)
            .map(|(mine, page)| copies_link(mine, page)),
        Some(match game.duel() {
            Some(_) => asks(
                "NEW RUN",
                "This run ends, and you begin again at round 1.",
                MenuAction::Restart,
            ),
            None => asks(
                "RESTART THIS MINE",
                "You begin again at its entrance, with what you came in with.",
                MenuAction::Restart,
            ),
        }),
        (is_on && play.playthrough.has_later_mine()).then(|| {
            asks(
                "SKIP THIS MINE",
                "The rest of the mission will set no records.",
                MenuAction::NextLevel,
            )
        }),
        Some(
            Row::button("QUIT TO THE TITLE", MenuAction::SaveAndLeave(Destination::ToTitle))
                .helped(kept),
        ),
        web.is_none()
            .then(|| Row::button("QUIT", MenuAction::SaveAndLeave(Destination::Out)).helped(kept)),
    ];
    Page::new("PAUSED", NARROW, rows.into_iter().flatten().collect())
}

pub fn briefing_page(play: &Play) -> Page {
    let briefing = play.playthrough.briefing();
    let (title, rows) =
        (play.game().level().map().title(), vec![Row::button("GO ON", MenuAction::Back)]);
    Page { style: Style::Reading, ..Page::new(title, WIDE * 0.9, rows).prefaced(briefing) }
}

pub fn birds_eye_page() -> Page {
    let rows = vec![
        Row::button(
            "LOOK, AND SET NO RECORD",
            MenuAction::Confirmed(Box::new(MenuAction::UseBirdsEye)),
        ),
        Row::button("BACK TO PLAY", MenuAction::Back),
    ];
    let warning = "It shows the whole map, and what each enemy thinks. Once you have looked, this run \
                   cannot set a record.";
    Page::new("THE BIRD’S EYE", MEDIUM, rows).prefaced(warning).coloured(CAUTION)
}

/// In place of the pause and the tally, for a map that is being tried out from the editor.
pub fn test_flight_page(play: &Play) -> Page {
    let (heading, is_on) = match play.game().outcome() {
        None => ("PAUSED", true),
        Some(Outcome::Won) => ("WON", false),
        Some(Outcome::Lost) => ("LOST", false),
        Some(Outcome::Drawn) => ("DRAWN", false),
    };
    let rows = [
        is_on.then(|| Row::button("RESUME", MenuAction::Back)),
        Some(
            Row::button("BACK TO THE EDITOR", MenuAction::ReturnToEditor)
                .helped("F2 does that at any time"),
        ),
        Some(Row::button("AGAIN", MenuAction::Restart)),
        Some(opens("SETTINGS", Screen::Settings)),
    ];
    Page::new(heading, NARROW, rows.into_iter().flatten().collect())
}

pub fn tally_page(play: &Play) -> Page {
    let (game, viewer, best) = (play.game(), play.viewer(), play.best_before);
    let is_won = viewer.outcome == Some(Outcome::Won);
    let again = |label| vec![Row::button(label, MenuAction::Restart)];
    let (heading, mut rows, choices) = match (play.playthrough.next(), viewer.avatar) {
        (Next::Round, Avatar::Soldier(_, duel)) => return upgrade_page(duel, viewer.id),
        (Next::MatchOver, _) => {
            let heading = match viewer.outcome {
                Some(Outcome::Won) => "YOU HAVE WON",
                Some(Outcome::Drawn) => "A DRAW",
                _ => "YOU HAVE LOST",
            };
            (heading.into(), standings(&viewer), again("PLAY AGAIN"))
        }
        (_, Avatar::Soldier(_, duel)) => (
            format!("KILLED IN ROUND {}", duel.round),
            duel_facts(duel, viewer.id, best, game.is_aided()),
            again("NEW RUN"),
        ),
        (next, Avatar::Ship(mine, player)) => {
            let (heading, mut choices) = mine_ending(next, mine);
            if next == Next::MissionComplete
                && let Some(first) = super::ending::first_screen(play)
            {
                choices.insert(0, opens("GO ON", first));
            }
            (heading.into(), mine_facts(play, player), choices)
        }
    };
    rows.push(Row::heading(""));
    rows.extend(choices);
    rows.extend((!is_won).then(|| opens("LOAD A SAVE", Screen::Load)));
    rows.push(Row::button("QUIT TO THE TITLE", MenuAction::SaveAndLeave(Destination::ToTitle)));
    let difficulty = game.rules().difficulty().name;
    let cause = cause_of_death(&viewer)
        .filter(|_| viewer.outcome == Some(Outcome::Lost) && game.rules().mode != Mode::Dogfight);
    let cause = cause.map_or(String::new(), |cause| format!(": {}", cause.to_lowercase()));
    let preface = format!("{}, {difficulty}{cause}", game.level().map().title());
    Page::new(&heading, MEDIUM, rows).prefaced(&preface).coloured(if is_won {
        GOOD
    } else {
        DANGER
    })
}

/// `rounds::draw` draws it. The page has the same text, for a screen reader.
fn upgrade_page(duel: &Duel, player: PlayerId) -> Page {
    let card_row = |stat| {
        let card = rounds::Card::new(duel, player, stat);
        let help = [card.change, card.unit.into(), card.consequence, card.opponent].join(", ");
        Row::button(card.name, MenuAction::Buy(stat)).helped(&help)
    };
    let (heading, _) = rounds::format_heading(duel, player);
    let preface = format!("{}\n{}", rounds::format_accuracy(duel, player), rounds::PROMPT);
    let page = Page::new(&heading, MEDIUM, Stat::iter().map(card_row).collect());
    Page { style: Style::Cards, ..page.prefaced(&preface) }
}

fn mine_ending(next: Next, mine: &MineState) -> (&'static str, Vec<Row>) {
    let again = |label| Row::button(label, MenuAction::Restart);
    let cause =
        if mine.objectives.countdown == Some(0.0) { "THE MINE BLEW UP" } else { "NO SHIPS LEFT" };
    match next {
        Next::MissionComplete => ("MISSION COMPLETE", vec![again("FLY IT AGAIN")]),
        Next::Mine if mine.outcome() == Some(Outcome::Lost) => {
            let cause =
                if mine.objectives.countdown == Some(0.0) { cause } else { "A SHIP IS LOST" };
            (cause, vec![Row::button("GO ON", MenuAction::NextLevel), again("THIS ONE AGAIN")])
        }
        Next::Mine if mine.left_by_secret_exit() => {
            ("A SECRET EXIT", vec![Row::button("GO ON", MenuAction::NextLevel)])
        }
        Next::Mine => (
            "YOU GOT OUT",
            vec![Row::button("NEXT MINE", MenuAction::NextLevel), again("THIS ONE AGAIN")],
        ),
        Next::Retry => (cause, vec![again("TRY THIS MINE AGAIN")]),
        _ => (cause, vec![again("START AFRESH IN THIS MINE")]),
    }
}

const AIDED: &str = "NOT KEPT: THIS RUN WAS AIDED";

/// Every player's kills and deaths, the most kills first.
fn standings(viewer: &PlayerView) -> Vec<Row> {
    let mut players: Vec<PlayerView> = viewer.game.views().collect();
    players.sort_by_key(|player| std::cmp::Reverse(player.kills));
    let row = |player: &PlayerView| {
        Row::fact(
            &player_name(viewer, player.id),
            &format!("KILLS {}   DEATHS {}", player.kills, player.deaths),
        )
    };
    players.iter().map(row).collect()
}

pub(super) fn of_all(share: Share) -> String {
    format!("{} OF {}", share.got, share.all)
}

fn mine_facts(play: &Play, player: &Player) -> Vec<Row> {
    let (best, par, tally) =
        (play.best_before, play.game().level().map().par, Tally::of(play.game(), player.id));
    let with_bonus = |figure: String, bonus: u32| {
        if bonus > 0 { format!("{figure}   +{bonus}") } else { figure }
    };
    let record = match best {
        _ if play.game().is_aided() => AIDED.into(),
        _ if player.outcome == Some(Outcome::Won) && Some(player.score) > best => {
            "A NEW RECORD".into()
        }
        _ => best.map_or("NONE YET".into(), |best| best.to_string()),
    };
    let time = clock(play.ended.unwrap_or(0.0));
    // A medal stands beside the figure that earns it.
    let is_won = player.outcome == Some(Outcome::Won);
    let medal = |wanted: Medal, aim: &str| {
        let (name, is_kept) = (<&str>::from(wanted), play.medals_before.contains(&wanted));
        match tally.medals(par).find(|&(medal, _)| medal == wanted && is_won) {
            Some((_, true)) => format!(
                ": {name} MEDAL{}",
                if is_kept || play.game().is_aided() { "" } else { ", NEW" }
            ),
            Some((_, false)) => format!(" ({aim} FOR A MEDAL)"),
            None => String::new(),
        }
    };
    [
        (
            format!("TIME{}", medal(Medal::Swift, "PAR")),
            par.map_or(time.clone(), |par| format!("{time}   PAR {}", clock(par))),
        ),
        ("ROBOTS DOWN".into(), of_all(tally.robots)),
        (
            format!("ALARMS{}", medal(Medal::Ghost, &format!("AT MOST {GHOST_ALARMS}"))),
            tally.alarms.to_string(),
        ),
        (format!("SECRETS{}", medal(Medal::Prospector, "ALL")), of_all(tally.secrets)),
        (
            format!("MINERS{}", medal(Medal::Rescuer, "ALL")),
            with_bonus(of_all(tally.miners), player.bonus.miners),
        ),
        (format!("SHIPS LEFT{}", medal(Medal::Survivor, "LOSE NONE")), player.lives.to_string()),
        (
            "SHIELDS".into(),
            with_bonus(player.ship.shields.ceil().to_string(), player.bonus.shields),
        ),
        ("SCORE".into(), player.score.to_string()),
        ("BEST".into(), record),
    ]
    .map(|(name, value)| Row::fact(&name, &value))
    .into()
}

fn duel_facts(duel: &Duel, player: PlayerId, best: Option<u32>, is_aided: bool) -> Vec<Row> {
    let record = match best {
        _ if is_aided => AIDED.into(),
        Some(best) if best >= duel.round.max(2) => best.to_string(),
        _ if duel.round == 1 => "NO ROUND WON YET".into(),
        _ => format!("{}: A NEW RECORD", duel.round),
    };
    let (own, rival) = (duel.soldier(player), duel.rival(player));
    vec![
        Row::fact("YOU HIT WITH", &format!("{} OF {} SHOTS", own.hits, own.shots)),
        Row::fact("HIS HEALTH", &format!("{} OF {:.0}", rival.health.ceil(), rival.stats.health)),
        Row::fact("BEST ROUND", &record),
    ]
}

//! The end of a mission: its epilogue, the totals of the run, and its credits.

use super::play::of_all;
use super::{Destination, MEDIUM, MenuAction, Page, Row, Screen, WIDE, opens};
use crate::app::play::Play;
use crate::ui::menu::Style;
use crate::ui::{GOOD, clock};

/// `None` for a single level with nothing to say, whose tally is all that there is.
pub fn first_screen(play: &Play) -> Option<Screen> {
    let ending = play.playthrough.campaign.mission.ending();
    if !ending.epilogue.is_empty() {
        Some(Screen::Epilogue)
    } else {
        (play.playthrough.totals().mines > 1 || !ending.credits.is_empty())
            .then_some(Screen::Totals)
    }
}

fn reading(heading: &str, text: &str, button: Row) -> Page {
    Page {
        style: Style::Reading,
        ..Page::new(heading, WIDE * 0.9, vec![button]).prefaced(text.trim_end())
    }
}

fn the_end() -> Row {
    Row::button("TO THE TITLE", MenuAction::SaveAndLeave(Destination::ToTitle))
}

pub fn epilogue_page(play: &Play) -> Page {
    reading(
        "EPILOGUE",
        &play.playthrough.campaign.mission.ending().epilogue,
        opens("GO ON", Screen::Totals),
    )
}

pub fn totals_page(play: &Play) -> Page {
    let (totals, mission) = (play.playthrough.totals(), &play.playthrough.campaign.mission);
    let facts = [
        ("MINES", totals.mines.to_string()),
        ("TIME", clock(totals.seconds as f32)),
        ("ROBOTS DOWN", of_all(totals.robots)),
        ("ALARMS", totals.alarms.to_string()),
        ("SECRETS", of_all(totals.secrets)),
        ("MINERS", of_all(totals.miners)),
        ("SHIPS LOST", totals.ships_lost.to_string()),
        ("SCORE", play.viewer().score.to_string()),
    ];
    let mut rows: Vec<Row> = facts.map(|(name, value)| Row::fact(name, &value)).into();
    rows.push(Row::heading(""));
    rows.push(if mission.ending().credits.is_empty() {
        the_end()
    } else {
        opens("GO ON", Screen::Credits)
    });
    let preface = format!("{}, {}", mission.title(), play.game().rules().difficulty().name);
    Page::new("IN ALL", MEDIUM, rows).prefaced(&preface).coloured(GOOD)
}

pub fn credits_page(play: &Play) -> Page {
    reading("CREDITS", &play.playthrough.campaign.mission.ending().credits, the_end())
}

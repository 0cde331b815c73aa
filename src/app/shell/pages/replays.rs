//! The list of replays, and the menu over one.

use winze_map::tuning::TICK;

use super::saves::age;
use super::{Destination, MenuAction, NARROW, Page, Row, Screen, Shell, WIDE, back, opens};
use crate::app::replays::{Listed, Shelf};
use crate::ui::clock;
use crate::ui::menu::Widget;

impl Shell {
    pub(super) fn replays_page(&self, shelves: &[(Shelf, Vec<Listed>)]) -> Page {
        let mut rows = Vec::new();
        for (shelf, replays) in shelves.iter().filter(|(_, replays)| !replays.is_empty()) {
            rows.push(Row::heading(["THE LAST TEN RUNS", "BEST TIMES", "KEPT"][*shelf as usize]));
            rows.extend(replays.iter().map(|Listed { path, head, ticks, refusal }| {
                let length = clock(head.won_at.unwrap_or((*ticks).into()) as f32 * TICK);
                let help = format!(
                    "The mode is {}. The Delete key or a right click removes it",
                    head.mode.name()
                );
                let row = Row::new(
                    &head.title,
                    Widget::Columns([length, age(head.recorded_at)]),
                    MenuAction::Watch(path.clone()),
                );
                Row {
                    is_warning: refusal.is_some(),
                    ..row.helped(refusal.as_ref().unwrap_or(&help))
                }
            }));
        }
        let preface =
            if rows.is_empty() { "There are none yet. Every run is recorded." } else { "" };
        let folder = format!("Replays are kept in {}", self.files.home.replays().display());
        rows.extend(
            self.web.is_some().then(|| Row::button("BRING IN A REPLAY", MenuAction::PickFiles)),
        );
        rows.push(back().helped(if self.web.is_some() { "" } else { &folder }));
        Page::new("REPLAYS", WIDE, rows).prefaced(preface)
    }

    pub(super) fn viewing_menu_page(&self) -> Page {
        let keep = |label, downloads| Row::button(label, MenuAction::KeepReplay { downloads });
        let rows = [
            Some(Row::button("RESUME", MenuAction::Back)),
            Some(keep("KEEP THIS REPLAY", false).helped("Later runs will not push it out")),
            self.web.is_some().then(|| keep("DOWNLOAD IT", true)),
            Some(opens("SETTINGS", Screen::Settings)),
            Some(Row::button("QUIT TO THE TITLE", MenuAction::Leave(Destination::ToTitle))),
            self.web.is_none().then(|| Row::button("QUIT", MenuAction::Leave(Destination::Out))),
        ];
        Page::new("THE REPLAY", NARROW, rows.into_iter().flatten().collect())
    }
}

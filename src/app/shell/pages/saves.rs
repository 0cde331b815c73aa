//! The pages that list saves.

use winze_map::files;
use winze_platform::{clock, storage};

use super::stored_files::stored_files_row;
use super::{MEDIUM, MenuAction, Page, Row, Screen, Shell, back, opens};
use crate::app::saves::{Listed, Slot};
use crate::input::Device;
use crate::ui::clock;
use crate::ui::menu::{Cursor, SidePanel, Widget};

pub(super) fn age(saved_at: u64) -> String {
    match clock::unix_millis().saturating_sub(saved_at) / 60_000 {
        0 => "JUST NOW".into(),
        minutes @ ..120 => format!("{minutes} MIN AGO"),
        minutes @ ..2880 => format!("{} HOURS AGO", minutes / 60),
        minutes => format!("{} DAYS AGO", minutes / 1440),
    }
}

impl Shell {
    fn save_row(&self, save: &Listed, on_choose: MenuAction, help: &str) -> Row {
        let is_named = save.refusal.is_some()
            || save.summary.title.is_empty()
            || save.path.to_string_lossy().contains("named-")
            || files::name_of(&save.path).starts_with("coop-");
        let title = if is_named { String::new() } else { format!(": {}", save.summary.title) };
        let label = format!(
            "{}{}{title}",
            save.summary.name,
            if save.is_previous { " (OLDER)" } else { "" }
        );
        let delete =
            if self.input.device == Device::Pad { "X" } else { "The Delete key or a right click" };
        let help = save.refusal.clone().unwrap_or_else(|| format!("{help}{delete} removes it"));
        Row {
            is_warning: save.refusal.is_some(),
            ..Row::new(&label, Widget::Plain(age(save.summary.saved_at)), on_choose).helped(&help)
        }
    }

    pub(super) fn load_page(&self, cursor: &Cursor) -> Page {
        // The one before an automatic save is of use only if that is damaged.
        let is_of_use = |save: &&Listed| {
            let is_automatic =
                [Slot::Auto, Slot::Left].iter().any(|slot| slot.name() == save.summary.name);
            let is_whole = |later: &Listed| {
                later.refusal.is_none() && later.path == save.path.with_extension("")
            };
            !(save.is_previous && is_automatic && self.menus.saves.iter().any(is_whole))
        };
        let saves = self.menus.saves.iter().filter(is_of_use);
        let rows = saves.map(|save| self.save_row(save, MenuAction::Load(save.clone()), ""));
        let mut rows = Vec::from_iter(rows);
        if self.web.is_some() {
            let help = "A save goes on in any Winze, on a desktop or in another browser";
            rows.extend(
                (!rows.is_empty()).then(|| opens("DOWNLOAD A SAVE", Screen::Download).helped(help)),
            );
            rows.push(Row::button("BRING IN A SAVE", MenuAction::PickFiles).helped(help));
            rows.push(stored_files_row());
        }
        rows.push(back());
        let page = Page::new("LOAD", MEDIUM, rows);
        pictured(
            page.prefaced(if self.menus.saves.is_empty() {
                "Nothing has been saved yet."
            } else {
                ""
            }),
            cursor,
        )
    }

    pub(super) fn download_page(&self, cursor: &Cursor) -> Page {
        let row = |save: &Listed| Row {
            help: files::name_of(&save.path),
            ..self.save_row(save, MenuAction::Download(save.clone()), "")
        };
        let rows = self.menus.saves.iter().map(row).chain([back()]);
        pictured(Page::new("DOWNLOAD", MEDIUM, rows.collect()), cursor)
    }

    pub(super) fn save_page(&self, cursor: &Cursor) -> Page {
        let named =
            self.menus.saves.iter().filter(|save| save.own_name(&self.files.home).is_some());
        let over = named.map(|save| {
            self.save_row(
                save,
                MenuAction::SaveOver(save.clone()),
                "Saves over it, and keeps the one before. ",
            )
        });
        let rows = [opens("A NEW SAVE", Screen::Naming(String::new()))]
            .into_iter()
            .chain(over)
            .chain([back()]);
        pictured(Page::new("SAVE", MEDIUM, rows.collect()), cursor)
    }

    /// Nothing need be typed, so that a gamepad or the mouse is enough.
    pub(super) fn naming_page(&self, typed: &str) -> Page {
        let usual = self.activity.play().map_or_else(String::new, |play| {
            let (game, title) = (play.game(), play.game().level().map().title());
            let moment =
                game.duel().map_or(clock(game.seconds()), |duel| format!("round {}", duel.round));
            format!("{} {moment}", title.chars().take(20).collect::<String>())
        });
        let name = if typed.trim().is_empty() { &usual } else { typed.trim() };
        let is_taken = storage::exists(&Slot::Named(name.into()).path(&self.files.home, None));
        let save = MenuAction::SaveAs(name.into());
        let help = if is_taken {
            "A save of that name will be replaced, and kept as the one before"
        } else {
            ""
        };
        let rows = vec![
            Row::new(typed, Widget::Typing, save.clone()).helped(help),
            Row::button(&format!("SAVE AS {name}"), save).helped(help),
            back(),
        ];
        Page::new("A NEW SAVE", MEDIUM, rows)
            .prefaced("Type a name, or take the one that is offered.")
    }
}

/// Shows the save that the cursor is on.
fn pictured(page: Page, cursor: &Cursor) -> Page {
    let side = match cursor.row().and_then(|row| page.rows.get(row)?.on_choose.as_ref()) {
        Some(MenuAction::Load(save) | MenuAction::SaveOver(save) | MenuAction::Download(save)) => {
            SidePanel::Picture(
                save.picture.clone(),
                vec![save.summary.title.clone(), save.summary.progress.clone()],
            )
        }
        _ => SidePanel::Picture(None, Vec::new()),
    };
    Page { side: Some(side), ..page }
}

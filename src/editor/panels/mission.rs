//! The list of the mission that the mine is in.

use winze_map::attachments::AttachmentKind;
use winze_map::{FileKind, names};
use winze_mission::list::{List, Listed};

use super::form::Form;
use crate::action::EditorAction;
use crate::workshop::Workshop;

fn changed(list: &List, change: impl FnOnce(&mut List)) -> EditorAction {
    let mut list = list.clone();
    change(&mut list);
    EditorAction::Mission(list)
}

impl Workshop {
    pub(super) fn show_mission(&mut self, form: &mut Form) {
        form.heading("MISSION");
        let Some(list) = &self.draft.mission else {
            if self.folder.own_name.is_empty() {
                form.ui
                    .label("Save the mine first. A mission is a list of the mines in one folder.");
            } else {
                let first = Listed { file: self.folder.own_name.clone(), ..Listed::default() };
                let list = List {
                    title: self.draft.map().title.clone(),
                    levels: vec![first],
                    ..List::default()
                };
                form.button(
                    "Begin a mission with this mine",
                    EditorAction::Mission(list),
                    "Save writes its list beside the mine",
                );
            }
            return;
        };
        let files =
            |kind| [""].into_iter().chain(self.folder.of_kind(kind).map(|own| &own.name[..]));
        let or = |usual: &'static str| {
            move |own: &&str| String::from(if own.is_empty() { usual } else { own })
        };
        form.text("Title", [list.title.clone()], "", |typed| {
            Ok(changed(list, |own| own.title = typed.into()))
        });
        form.text("Author", [list.author.clone()], "", |typed| {
            Ok(changed(list, |own| own.author = typed.into()))
        });
        form.choice(
            "Music",
            [&list.music[..]],
            files(AttachmentKind::Music),
            or("Winze's own"),
            |name| changed(list, |own| own.music = name.into()),
        );
        form.choice(
            "Kinds",
            [&list.kinds[..]],
            files(AttachmentKind::Kinds),
            or("each level's own"),
            |name| changed(list, |own| own.kinds = name.into()),
        );

        form.heading("LEVELS");
        let is_open = |level: &Listed| names::are_same(&level.file, &self.folder.own_name);
        let open_index = list.levels.iter().position(is_open).unwrap_or(0);
        let shown = self.panels.level.get_or_insert(open_index);
        for (index, level) in list.levels.iter().enumerate() {
            let indent = if level.secret_from.is_some() { "    secret: " } else { "" };
            form.ui.selectable_value(shown, index, format!("{indent}{}", level.file));
        }
        let is_level = |name: &&str| {
            matches!(FileKind::of_name(name), Some(FileKind::Mine | FileKind::DescentLevel))
        };
        let levels = self.folder.files.iter().map(|own| &own.name[..]).filter(is_level);
        form.choice("Add", [""], levels, or("a mine in this folder"), |file| {
            changed(list, |own| own.levels.push(Listed { file: file.into(), ..Listed::default() }))
        });
        let index = (*shown).min(list.levels.len() - 1);
        let level = &list.levels[index];
        form.heading(&level.file);
        form.ui.horizontal(|ui| {
            for (name, other) in [("Earlier", index.wrapping_sub(1)), ("Later", index + 1)] {
                if ui.add_enabled(other < list.levels.len(), egui::Button::new(name)).clicked() {
                    form.actions.push(changed(list, |own| own.levels.swap(index, other)));
                    *shown = other;
                }
            }
            form.actions.extend(
                ui.button("Take out")
                    .clicked()
                    .then(|| changed(list, |own| _ = own.levels.remove(index))),
            );
            let mut is_secret = level.secret_from.is_some();
            if ui
                .checkbox(&mut is_secret, "secret")
                .on_hover_text("The secret exit of the level above leads to it")
                .changed()
            {
                form.actions.push(changed(list, |own| {
                    own.levels[index].secret_from = is_secret.then_some(0)
                }));
            }
        });
        form.choice(
            "Its music",
            [&level.music[..]],
            files(AttachmentKind::Music),
            or("the mission's"),
            |name| changed(list, |own| own.levels[index].music = name.into()),
        );
        form.field([level.briefing.clone()], "Its briefing", 3, |typed| {
            Ok(changed(list, |own| own.levels[index].briefing = typed.into()))
        });

        form.heading("ENDING");
        form.field([list.ending.epilogue.clone()], "The epilogue", 2, |typed| {
            Ok(changed(list, |own| own.ending.epilogue = typed.into()))
        });
        form.field([list.ending.credits.clone()], "The credits", 2, |typed| {
            Ok(changed(list, |own| own.ending.credits = typed.into()))
        });
    }
}

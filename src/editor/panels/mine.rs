//! The properties of the mine as a whole.

use winze_map::attachments::AttachmentKind;
use winze_map::descent::Edition;
use winze_map::text;
use winze_map::tuning::REACTOR;

use super::faces::listed_faces;
use super::form::{Form, list};
use crate::action::EditorAction;
use crate::edit::{Edit, Setting};
use crate::viewport::Aim;
use crate::workshop::Workshop;

impl Workshop {
    pub(super) fn show_mine(&self, form: &mut Form) {
        let (map, set) = (self.draft.map(), Edit::SetMine);
        form.heading("MINE");
        form.text("Title", [map.title.clone()], "", |typed| Ok(set(Setting::Title(typed.into()))));
        form.optional("Par time", [map.par], 300.0, (1.0..=30_000.0, 1.0), |own| {
            set(Setting::Par(own))
        });
        form.optional("Gloom from", [map.gloom], 80.0, (5.0..=1000.0, 1.0), |own| {
            set(Setting::Gloom(own))
        });
        if map.origin.is_none() {
            let files = self.folder.of_kind(AttachmentKind::Kinds).map(|own| Some(&own.name[..]));
            let inherited_name = self.draft.get_inherited_kinds_name();
            let default_label =
                if inherited_name.is_empty() { "Winze's own" } else { "the mission's" };
            let choose = |name: Option<&str>| {
                let file = name.map(|name| self.folder.kinds(name)).transpose();
                let inherited = || {
                    self.draft
                        .attachments
                        .get_kinds(inherited_name)
                        .resolve(true, std::iter::empty())
                };
                let file = file.map(|file| file.or_else(inherited));
                file.map_or_else(EditorAction::Refuse, |file| set(Setting::Kinds(file)).into())
            };
            let declared = map.kinds_file.as_ref().filter(|file| !file.is_inherited);
            let present = declared.map(|file| &file.name[..]);
            form.choice(
                "Kinds",
                [present],
                [None].into_iter().chain(files),
                |own| own.unwrap_or(default_label).into(),
                choose,
            );
        }
        let games = [None, Some(Edition::Descent1), Some(Edition::Descent2)];
        let name = |own: &Option<Edition>| {
            own.map_or("all that Winze can do".into(), |own| format!("what {} can do", own.title()))
        };
        form.choice("Keep to", [map.keeps_to], games, name, |own| set(Setting::KeepTo(own)));
        form.heading("REACTOR");
        self.show_reactor(form);
        form.heading("COUNTS");
        form.ui.label(format!(
            "Sectors: {}, objects: {}, triggers: {}",
            map.sectors.len(),
            map.things.len(),
            map.triggers.len()
        ));
    }

    pub(super) fn show_reactor(&self, form: &mut Form) {
        let (map, set) = (self.draft.map(), Edit::SetMine);
        form.optional("Strength", [map.reactor_strength], 200.0, (1.0..=30_000.0, 1.0), |own| {
            set(Setting::ReactorStrength(own))
        });
        let seconds = map.countdown.unwrap_or(REACTOR.countdown);
        form.numbers("Countdown", [seconds], (1.0..=3600.0, 1.0), |difficulty, own| {
            set(Setting::Countdown(Some(std::array::from_fn(|each| {
                if each == difficulty { own } else { seconds[each] }
            }))))
        });
        form.row("", |form| _ = form.ui.label("seconds, from trainee to ace"));
        form.row("Its end opens", |form| {
            form.aim(Aim::ReactorOpens, self.viewport.aim);
            let opened = [listed_faces(&map.reactor_opens)];
            form.field(opened, "the exit, and these", 1, |typed| {
                Ok(set(Setting::ReactorOpens(list(typed, text::face_id)?)))
            });
        });
    }
}

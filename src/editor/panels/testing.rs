//! What a test flight starts with.

use egui::Ui;
use strum::IntoEnumIterator;
use winze_map::tuning::{DIFFICULTIES, Primary, Secondary};

use super::{choice, heading};
use crate::test_flight::{KEYS, TestFlight};

fn ticks<'a>(ui: &mut Ui, title: &str, names: impl Iterator<Item = &'a str>, ticks: &mut [bool]) {
    heading(ui, title);
    ui.horizontal_wrapped(|ui| {
        names.zip(ticks).for_each(|(name, is_on)| _ = ui.checkbox(is_on, name))
    });
}

pub fn show(ui: &mut Ui, flight: &mut TestFlight) {
    heading(ui, "TEST FLIGHT");
    ui.horizontal(|ui| {
        ui.label("Difficulty");
        let all = [None].into_iter().chain((0..DIFFICULTIES.len() as u8).map(Some));
        choice(ui, "difficulty", &mut flight.difficulty, all, |own| {
            own.map_or("as in the settings", |own| DIFFICULTIES[usize::from(own)].name).into()
        });
    });
    ui.checkbox(&mut flight.is_invulnerable, "The ship takes no damage");
    ui.checkbox(&mut flight.is_watched, "Watch the autopilot fly it");
    ticks(ui, "KEYS", KEYS.into_iter().map(Into::into), &mut flight.keys);
    let guns = Primary::iter()
        .map(|own| if own == Primary::Laser { "best laser" } else { own.gun().name });
    ticks(ui, "GUNS", guns, &mut flight.guns);
    ticks(ui, "MISSILES", Secondary::iter().map(|own| own.launcher().name), &mut flight.missiles);
    ui.add_space(8.0);
    ui.label("F2 flies from the camera, and Shift+F2 from the start.");
}

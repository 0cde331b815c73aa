//! Drives the shell with injected keys, buttons and axes.

mod descent;
mod editor;
mod endings;
mod menus;
mod missions;
mod online;
mod playing;
mod replays;
mod web;

use glam::{UVec2, Vec2, Vec3};
use winze_map::build::{Lining, Outline};
use winze_map::tuning::TICK;
use winze_map::{Item, Map, Material, Pose, RobotKind, Thing};
use winze_mission::Mission;
use winze_sim::game::Game;
use winze_sim::{Outcome, Rules};

use super::*;
use crate::input::{Key, PadEvent};

/// A room with the exit straight ahead, and perhaps a robot beyond it.
fn level(title: &str, robot: Option<RobotKind>) -> String {
    let (mut map, rock) = (Map::new(title), Lining::all(Material::Rock));
    map.room(Vec3::ZERO, &Outline::rectangle(30.0, 30.0), 30.0, rock).unwrap();
    map.set_start(Pose::new(map.centre(0), Vec3::NEG_Z, Vec3::Y)).unwrap();
    map.dig(map.face_towards(0, Vec3::NEG_Z), rock).unwrap().exit().extrude(60.0, 1).unwrap();
    if let Some(kind) = robot {
        map.add_thing(Thing::new(Item::Robot(kind), Pose::new(map.centre(1), Vec3::Z, Vec3::Y)))
            .unwrap();
    }
    map.to_text()
}

struct Rig {
    shell: Shell,
    folder: tempfile::TempDir,
}

impl Rig {
    /// Opens the first of `files`, or the title if there is none.
    fn with(files: &[(&str, &str)], rules: Rules) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        let start = |(name, _): &(&str, &str)| {
            Playthrough::start(Mission::open(folder.path().join(name)).unwrap(), None, rules)
                .unwrap()
        };
        let shell = Shell::new(
            Home::in_folder(folder.path()),
            Settings::default(),
            files.first().map_or(Opening::Title, |file| Opening::Game(Box::new(start(file)))),
            None,
        );
        let mut rig = Self { shell, folder };
        rig.shell.composer.ui.size = UVec2::new(1280, 720);
        rig.settle();
        rig
    }

    /// A mission of which the first and third levels are missing.
    fn mission(robot: Option<RobotKind>) -> Self {
        let list = "num_levels = 4\ngone.rdl\na.mine\nlost.rdl\nb.mine";
        Self::with(
            &[
                ("m.msn", list),
                ("a.mine", &level("First", robot)),
                ("b.mine", &level("Second", None)),
            ],
            Rules::default(),
        )
    }

    /// An arena too small to hide in, with the two face to face.
    fn duel() -> Self {
        Self::with(&[("pit.arena", "P..E")], Rules { difficulty: 0, ..Rules::default() })
    }

    /// Does all that takes no game time.
    fn settle(&mut self) {
        for _ in 0..2 {
            self.shell.finish_loading();
            self.shell.run_tasks(&mut |_, size| {
                std::task::Poll::Ready(Some(winze_scene::assets::Picture {
                    size,
                    pixels: vec![[9; 3]; size.element_product() as usize],
                }))
            });
        }
        self.shell.advance(0.0).unwrap();
    }

    fn game(&self) -> &Game {
        self.shell.activity.play().unwrap().game()
    }

    fn best(&self) -> Option<u32> {
        let play = self.shell.activity.play().unwrap();
        crate::app::Scores::of(&self.shell.files.home).best(&play.playthrough)
    }

    /// Presses Space, and accepts that it costs the record.
    fn use_birds_eye(&mut self) {
        self.tap(&[Key::Space]);
        self.run(1, 4);
        self.tap(&[Key::Space]);
    }

    fn title(&self) -> &str {
        self.game().level().map().title()
    }

    fn run(&mut self, seconds: u32, frames_a_second: u32) {
        (0..seconds * frames_a_second)
            .for_each(|_| self.shell.advance(1.0 / frames_a_second as f32).unwrap());
    }

    fn hold(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.shell.key(key, true));
    }

    fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            self.shell.key(key, true);
            self.shell.key(key, false);
            self.settle();
        }
    }

    fn push(&mut self, control: &str, readings: &[f32]) {
        for &reading in readings {
            self.shell.pad(&PadEvent::Moved {
                device: 0,
                control: control.parse().unwrap(),
                reading,
            });
            self.settle();
        }
    }

    fn heading(&self) -> String {
        self.shell.page().map_or_else(String::new, |page| page.heading)
    }

    /// Does `step` until the cursor is on the row that begins with `label`.
    fn seek(&mut self, label: &str, step: impl Fn(&mut Self, u32)) {
        for count in 0..200 {
            let (page, cursor) = self.shell.settled_page().unwrap();
            if cursor
                .row()
                .is_some_and(|row| page.rows[row].label.to_uppercase().starts_with(label))
            {
                return;
            }
            step(self, count);
        }
        panic!("{} has no {label}", self.heading());
    }

    fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            self.seek(label, |rig, _| rig.tap(&[Key::Down]));
            self.tap(&[Key::Enter]);
        }
    }

    fn looking(&mut self) -> Vec3 {
        self.shell.compose().camera.orientation * Vec3::NEG_Z
    }
}

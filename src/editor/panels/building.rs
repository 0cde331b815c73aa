//! Digging tunnels and rooms.

use egui::Ui;
use glam::{IVec3, Vec2, Vec3};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};
use winze_map::build::{CavernPlan, Outline, Shape};

use super::{button, choice, heading, number};
use crate::action::EditorAction;
use crate::console::BAD;
use crate::edit::Extrusion;

#[derive(Clone, Copy, PartialEq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Section {
    #[strum(serialize = "as the wall")]
    Same,
    Roadway,
    Square,
    Round,
    Wide,
}

#[derive(Clone, Copy, PartialEq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Room {
    Cavern,
    Hall,
    Junction,
    Shaft,
}

pub struct Building {
    length: f32,
    bend: f32,
    twist: f32,
    section: Section,
    has_lamps: bool,
    room: Room,
    /// In cells.
    size: [f32; 3],
}

impl Default for Building {
    fn default() -> Self {
        Self {
            length: 40.0,
            bend: 45.0,
            twist: 0.0,
            section: Section::Same,
            has_lamps: true,
            room: Room::Cavern,
            size: [3.0, 2.0, 3.0],
        }
    }
}

impl Building {
    pub fn extrusion(&self, towards: Vec2) -> Extrusion {
        let outline = match self.section {
            Section::Same => None,
            Section::Roadway => Some(Outline::bevelled(26.0, 22.0, 6.0)),
            Section::Square => Some(Outline::rectangle(20.0, 20.0)),
            Section::Round => Some(Outline::regular(6, 15.0)),
            Section::Wide => Some(Outline::bevelled(44.0, 32.0, 9.0)),
        };
        Extrusion {
            length: self.length,
            bend: towards * self.bend,
            twist: self.twist,
            outline,
            has_lamp: self.has_lamps,
        }
    }

    pub fn shape(&self, seed: u64) -> Shape {
        let cells = Vec3::from(self.size).round();
        let plan = CavernPlan::new(cells.as_ivec3(), Vec3::splat(32.0), seed);
        let odd = |count: f32| (1..count as i32 - 1).step_by(2);
        match self.room {
            Room::Cavern => Shape::Cavern(CavernPlan::new(
                cells.as_ivec3().max(IVec3::splat(2)),
                Vec3::splat(32.0),
                seed,
            )),
            Room::Hall => Shape::Cavern(
                odd(cells.x)
                    .flat_map(|x| odd(cells.z).map(move |z| (x, z)))
                    .fold(plan.hewn(), |plan, (x, z)| plan.with_pillar(x, z)),
            ),
            Room::Junction => Shape::Block(cells * 8.0 + 24.0),
            Room::Shaft => Shape::Tower(
                (0..=cells.y as u32 * 2)
                    .map(|storey| [storey as f32 * 32.0, 16.0 + cells.x * 6.0])
                    .collect(),
            ),
        }
    }

    /// `join_refusal` is why the two selected walls cannot be joined.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        actions: &mut Vec<EditorAction>,
        join_refusal: Option<&str>,
    ) {
        heading(ui, "DIG");
        ui.horizontal(|ui| {
            button(
                ui,
                actions,
                "Extrude",
                EditorAction::Dig(Vec2::ZERO),
                "Digs straight on from each selected wall",
            );
            choice(ui, "section", &mut self.section, Section::iter(), |section| {
                <&str>::from(*section).into()
            });
        });
        ui.horizontal(|ui| {
            ui.label("Bend");
            for (name, way) in
                [("left", Vec2::NEG_X), ("right", Vec2::X), ("up", Vec2::Y), ("down", Vec2::NEG_Y)]
            {
                actions.extend(
                    ui.button(name)
                        .on_hover_text("Digs on in a curve. The arrow keys do the same")
                        .clicked()
                        .then_some(EditorAction::Dig(way)),
                );
            }
        });
        ui.horizontal(|ui| {
            number(ui, "Length", &mut self.length, 4.0..=400.0, "");
            number(ui, "bend", &mut self.bend, 1.0..=360.0, "°");
        });
        ui.horizontal(|ui| {
            number(ui, "Twist", &mut self.twist, -360.0..=360.0, "°");
            ui.checkbox(&mut self.has_lamps, "with lamps");
        });
        ui.horizontal(|ui| {
            button(
                ui,
                actions,
                "Add a room",
                EditorAction::AddRoom,
                "Beyond the selected wall; or, with none, in the middle of the view",
            );
            choice(ui, "room", &mut self.room, Room::iter(), |room| <&str>::from(*room).into());
        });
        ui.horizontal(|ui| {
            ui.label("Its size");
            for (name, cells) in ["wide", "high", "long"].into_iter().zip(&mut self.size) {
                ui.add(
                    egui::DragValue::new(cells)
                        .range(1.0..=9.0)
                        .speed(0.05)
                        .max_decimals(0)
                        .suffix(format!(" {name}")),
                );
            }
        });
        ui.horizontal(|ui| {
            button(
                ui,
                actions,
                "Join",
                EditorAction::Join,
                "Digs the tunnel that is drawn in green between two selected walls",
            );
            button(
                ui,
                actions,
                "Split",
                EditorAction::Split(None),
                "Cuts each selected sector in two, across its length",
            );
            for axis in 0..3 {
                button(
                    ui,
                    actions,
                    ["x", "y", "z"][axis],
                    EditorAction::Split(Some(axis)),
                    "Splits across this axis",
                )
            }
        });
        if let Some(refusal) = join_refusal {
            ui.colored_label(BAD, format!("Join: {refusal}"));
        }
        ui.horizontal(|ui| { button( ui, actions, "Copy",
                EditorAction::Copy,
                "The selected objects; or the selected sectors, with all that is in them",
            );
            button(
                ui,
                actions,
                "Paste",
                EditorAction::Paste,
                "Objects go in the selected sector. Sectors go beside the mine: move them, and join them on",
            );
        });
        ui.horizontal(|ui| {
            button(
                ui,
                actions,
                "Delete",
                EditorAction::Delete,
                "A portal loses its door and trigger; with neither, it is walled up",
            );
            ui.label("Mirror");
            for axis in 0..3 {
                button(
                    ui,
                    actions,
                    ["x", "y", "z"][axis],
                    EditorAction::Mirror(axis),
                    "Mirrors a piece that is joined to nothing else",
                )
            }
        });
    }
}

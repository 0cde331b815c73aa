//! Placing objects, lamps and doors, and wiring triggers.

use egui::Ui;
use strum::IntoEnumIterator;
use winze_map::{
    Action, Barrier, BarrierKind, Colour, Item, Key, Lamp, Map, Material, Pickup, PropKind,
    RobotKind, Role, Surface, Variant,
};

use super::inspector::{pickups, robots};
use super::painting::packed;
use super::thumbnails::{Subject, Thumbnails};
use super::{all_named, button, choice, heading, number};
use crate::action::EditorAction;
use crate::edit::{Edit, StartKind};
use crate::viewport::item_name;

pub struct Placing {
    /// The name of its kind.
    robot: String,
    pub item: Item,
    pub start: StartKind,
    prop: PropKind,
    /// Into [`barriers`].
    barrier: usize,
    action: Action,
    colour: [u8; 3],
    power: f32,
    range: f32,
}

impl Default for Placing {
    fn default() -> Self {
        Self {
            robot: String::new(),
            start: StartKind::First,
            item: Item::Pickup(Pickup::BlueKey),
            prop: PropKind::Cart,
            barrier: 0,
            action: Action::OpenDoors,
            colour: [255, 216, 160],
            power: 1.3,
            range: 80.0,
        }
    }
}

/// One that has no material is made of the wall that it is put in.
fn barriers() -> [(&'static str, Barrier, Option<Material>); 11] {
    use {
        BarrierKind::*,
        Material::{ForceField, Grate, Rubble},
    };
    let door = Some(Material::Door);
    [
        ("plain", Door.into(), door),
        ("blue", Barrier::keyed(Key::Blue), door),
        ("gold", Barrier::keyed(Key::Gold), door),
        ("red", Barrier::keyed(Key::Red), door),
        ("locked", Barrier::locked(), door),
        ("secret", Door.into(), None),
        ("secret, with a switch", Barrier::locked(), None),
        ("illusion", Illusion.into(), None),
        ("loose rock", Blastable.into(), Some(Rubble)),
        ("grate", Wall.into(), Some(Grate)),
        ("force field", Wall.into(), Some(ForceField)),
    ]
}

impl Placing {
    /// A gunner, if the map has no kind of the name that was chosen.
    pub fn robot(&self, map: &Map) -> Variant {
        map.variants()
            .find(|own| own.0 == self.robot)
            .map_or((RobotKind::Gunner, None), |own| own.1)
    }

    pub fn lamp(&self) -> Lamp {
        Lamp::new(Default::default(), Colour(packed(self.colour)), self.power, self.range)
    }

    pub fn door(&self, wall: Surface) -> Edit {
        let (_, barrier, material) = barriers()[self.barrier];
        match material {
            None if barrier.locked => Edit::SwitchedDoor(wall),
            _ => Edit::Bar(barrier, material.map_or(wall, Into::into)),
        }
    }

    pub fn show_props(
        &mut self,
        ui: &mut Ui,
        actions: &mut Vec<EditorAction>,
        thumbnails: &mut Thumbnails,
    ) {
        heading(ui, "PROPS");
        ui.horizontal(|ui| {
            button(
                ui,
                actions,
                "Place",
                Edit::Prop(self.prop),
                "On each selected wall, floor or roof. So does a double click",
            );
            button(
                ui,
                actions,
                "Dress",
                Edit::Dress,
                "Furnishes the whole mine anew, in place of the props that it has",
            );
            ui.label(<&str>::from(self.prop));
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(3.0);
            for kind in PropKind::iter() {
                let response = thumbnails.button(ui, Subject::Prop(kind), self.prop == kind);
                if response.clicked() {
                    self.prop = kind;
                }
                actions.extend(response.double_clicked().then(|| Edit::Prop(kind).into()));
            }
        });
    }

    pub fn show(&mut self, ui: &mut Ui, actions: &mut Vec<EditorAction>, map: &Map) {
        const HERE: &str = "In each selected sector, or the sector of each selected wall";
        heading(ui, "PLACE");
        let mut robot = self.robot(map);
        ui.horizontal(|ui| {
            button(ui, actions, "Robot", EditorAction::Robot, HERE);
            choice(ui, "robot", &mut robot, robots(map), |&own| map.variant_name(own).into());
            self.robot = map.variant_name(robot).into();
        });
        ui.horizontal(|ui| {
            button(ui, actions, "Item", EditorAction::Item, HERE);
            choice(
                ui,
                "item",
                &mut self.item,
                pickups().chain([Item::Hostage, Item::Mine]),
                |&item| item_name(map, (item, None)).into(),
            );
        });
        ui.horizontal(|ui| {
            button(ui, actions, "Door", EditorAction::Door, "In each selected portal. A wall is dug through first. Shift+O makes the door of the key under Item");
            choice(ui, "door", &mut self.barrier, 0..barriers().len(), |&index| barriers()[index].0.into());
        });
        ui.horizontal(|ui| {
            button(ui, actions, "Lamp", EditorAction::Lamp, "A light with no fitting, of this colour, power and range. It changes the lamps that are selected");
            ui.color_edit_button_srgb(&mut self.colour);
            ui.add(egui::DragValue::new(&mut self.power).range(0.1..=4.0).speed(0.02).max_decimals(1).prefix("× "));
            number(ui, "to", &mut self.range, 10.0..=300.0, "");
        });
        ui.horizontal(|ui| {
            button(
                ui,
                actions,
                "Start",
                EditorAction::Start,
                "In the selected sector, facing as the camera does",
            );
            choice(ui, "start", &mut self.start, StartKind::iter(), |own| <&str>::from(own).into());
        });
        ui.horizontal(|ui| {
            button(
                ui,
                actions,
                "Reactor",
                EditorAction::Edit(Edit::Place((Item::Reactor, None))),
                "The exit opens only after its end",
            );
            button(ui, actions, "Exit", EditorAction::Exit, "Through the selected wall or portal");
        });
        ui.horizontal(|ui| {
            button(
                ui,
                actions,
                "Generator",
                EditorAction::Edit(Edit::Role(Role::Generator, vec![robot])),
                "The sector makes the robot chosen above, once a trigger starts it",
            );
            button(
                ui,
                actions,
                "Recharge",
                EditorAction::Edit(Edit::Role(Role::Recharge, Vec::new())),
                "The sector refills the ship's energy",
            );
            button(
                ui,
                actions,
                "Plain",
                EditorAction::Edit(Edit::Role(Role::Plain, Vec::new())),
                "The sector does neither",
            );
        });
        heading(ui, "WIRE");
        ui.horizontal(|ui| {
            button(
                ui,
                actions,
                "Trigger",
                EditorAction::Edit(Edit::Wire(self.action)),
                "Select a portal to fly through or a wall to shoot. Add its targets with Shift",
            );
            let works = |action: &Action| {
                !matches!(action, Action::Exit | Action::LightsOff | Action::LightsOn)
            };
            choice(ui, "action", &mut self.action, all_named().filter(works), |action| {
                <&str>::from(action).into()
            });
        });
        ui.horizontal(|ui| {
            button(
                ui,
                actions,
                "Open with the reactor's end",
                EditorAction::Edit(Edit::WireReactor),
                "The selected doors and grates",
            )
        });
    }
}

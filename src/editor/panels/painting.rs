//! The brush.

use egui::Ui;
use strum::IntoEnumIterator;
use winze_map::attachments::AttachmentKind;
use winze_map::{Colour, Map, Material, Surface};
use winze_scene::assets::textures::Look;

use super::thumbnails::{Subject, Thumbnails};
use super::{button, heading};
use crate::action::EditorAction;
use crate::edit::{Coat, Edit, Refusal};
use crate::folder::Folder;

#[derive(Clone, PartialEq)]
enum Paint {
    Material(Material),
    Picture(String),
}

pub struct Painting {
    paint: Paint,
    decal: Paint,
    tint: Option<[u8; 3]>,
}

impl Default for Painting {
    fn default() -> Self {
        Self {
            paint: Paint::Material(Material::Strata),
            decal: Paint::Material(Material::Lamp),
            tint: None,
        }
    }
}

pub fn channels(colour: Colour) -> [u8; 3] {
    let [_, channels @ ..] = colour.0.to_be_bytes();
    channels
}

pub fn packed([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

impl Painting {
    pub fn coat(&self, folder: &Folder, is_decal: bool) -> Result<Coat, Refusal> {
        match if is_decal { &self.decal } else { &self.paint } {
            Paint::Material(material) => Ok(Coat::Material(
                self.tint.map_or((*material).into(), |tint| material.tinted(packed(tint))),
            )),
            Paint::Picture(name) => folder.picture(name).map(Coat::Picture),
        }
    }

    pub fn take_up(&mut self, map: &Map, surface: Surface) {
        let picture = surface
            .picture
            .map(|number| Paint::Picture(map.pictures[usize::from(number)].name.clone()));
        self.paint = picture.unwrap_or(Paint::Material(surface.material));
        self.tint = surface.colour.map(channels);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        actions: &mut Vec<EditorAction>,
        folder: &Folder,
        thumbnails: &mut Thumbnails,
    ) {
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            button(
                ui,
                actions,
                "Pick up",
                EditorAction::Sample,
                "Takes up the paint of the selected wall",
            );
            let mut is_tinted = self.tint.is_some();
            ui.checkbox(&mut is_tinted, "tint");
            self.tint = is_tinted.then(|| self.tint.unwrap_or([176, 148, 104]));
            if let Some(tint) = &mut self.tint {
                ui.color_edit_button_srgb(tint);
            }
        });
        let rows = [
            (
                "Paint",
                EditorAction::Paint,
                &mut self.paint,
                false,
                "Covers the selected walls or sectors. So does a double click. PNG and JPEG files beside the saved map are offered too",
            ),
            (
                "Decal",
                EditorAction::Decorate,
                &mut self.decal,
                true,
                "Fits a lamp, a sign or a stripe on top of the selected walls. So does a double click",
            ),
        ];
        for (name, action, chosen, is_decal, help) in rows {
            heading(ui, &name.to_uppercase());
            ui.horizontal(|ui| {
                button(ui, actions, name, action.clone(), help);
                if is_decal {
                    button(ui, actions, "None", Edit::Decorate(None), "Takes the decal off");
                }
                ui.label(match &*chosen {
                    Paint::Material(material) => material.into(),
                    Paint::Picture(name) => &name[..],
                });
            });
            let pictures = folder
                .of_kind(AttachmentKind::Picture)
                .map(|own| (Paint::Picture(own.name.clone()), Subject::Picture(folder, own)));
            let materials = Material::iter()
                .filter(|&own| Look::of(own.into()).mapping.is_for_decals() == is_decal);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = egui::Vec2::splat(3.0);
                for (paint, subject) in pictures
                    .chain(materials.map(|own| (Paint::Material(own), Subject::Material(own))))
                {
                    let response = thumbnails.button(ui, subject, *chosen == paint);
                    if response.clicked() {
                        *chosen = paint;
                    }
                    actions.extend(response.double_clicked().then(|| action.clone()));
                }
            });
        }
    }
}

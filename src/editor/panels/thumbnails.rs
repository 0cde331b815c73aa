//! Small pictures of the paints and the props, each made when it is first shown.

use std::collections::HashMap;

use egui::{ColorImage, Rgba, TextureHandle, Ui};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, vec2};
use winze_map::pictures::Image;
use winze_map::{Material, Pose, Prop, PropKind};
use winze_platform::storage::Stamp;
use winze_scene::assets::models::props::PropLook;
use winze_scene::assets::{Assets, textures};
use winze_world::math;

use crate::folder::{Folder, Neighbour};

/// In pixels, and in points.
const PIXELS: usize = 72;
const POINTS: f32 = 36.0;
/// So that no frame waits for them all.
const MADE_IN_PASS: u32 = 3;

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Material(Material),
    Picture(&'a Folder, &'a Neighbour),
    Prop(PropKind),
}

#[derive(Default)]
pub struct Thumbnails {
    /// By their names, each with the stamp of its file.
    made: HashMap<String, (TextureHandle, Option<Stamp>)>,
    /// The pass in which some were last made, and how many.
    busy: (u64, u32),
}

impl Thumbnails {
    pub fn button(&mut self, ui: &mut Ui, subject: Subject, is_chosen: bool) -> egui::Response {
        let (group, name, stamp) = match subject {
            Subject::Material(material) => ("material", material.into(), None),
            Subject::Picture(_, file) => ("picture", &file.name[..], file.stamp),
            Subject::Prop(kind) => ("prop", kind.into(), None),
        };
        let (key, pass) = (format!("{group} {name}"), ui.ctx().cumulative_pass_nr());
        if self.made.get(&key).is_none_or(|own| own.1 != stamp) {
            self.busy = (pass, if self.busy.0 == pass { self.busy.1 + 1 } else { 1 });
            if self.busy.1 <= MADE_IN_PASS {
                let pixels = draw(subject)
                    .into_iter()
                    .map(|own| Rgba::from_rgba_unmultiplied(own.x, own.y, own.z, own.w).into());
                let image = ColorImage::new([PIXELS; 2], pixels.collect());
                self.made.insert(
                    key.clone(),
                    (ui.ctx().load_texture(&key, image, Default::default()), stamp),
                );
            }
            ui.ctx().request_repaint();
        }
        let (area, response) =
            ui.allocate_exact_size(egui::Vec2::splat(POINTS + 4.0), egui::Sense::click());
        let visuals = ui.style().interact_selectable(&response, is_chosen);
        ui.painter().rect_filled(area, 0.0, visuals.weak_bg_fill);
        if let Some((texture, _)) = self.made.get(&key) {
            egui::Image::new((texture.id(), egui::Vec2::splat(POINTS)))
                .paint_at(ui, area.shrink(2.0));
        }
        if is_chosen || response.hovered() {
            ui.painter().rect_stroke(
                area,
                0.0,
                egui::Stroke::new(2.0, visuals.fg_stroke.color),
                egui::StrokeKind::Inside,
            );
        }
        response.on_hover_text(name)
    }
}

/// In linear light and with its opacity, row by row from the top.
fn draw(subject: Subject) -> Vec<Vec4> {
    let spots = (0..PIXELS * PIXELS)
        .map(|own| (vec2((own % PIXELS) as f32, (own / PIXELS) as f32) + 0.5) / PIXELS as f32);
    match subject {
        Subject::Material(material) => {
            spots.map(|own| textures::sample(material, own.with_y(1.0 - own.y))).collect()
        }
        Subject::Picture(folder, file) => {
            let image = folder.picture(&file.name).ok().and_then(|picture| picture.image);
            spots
                .map(|spot| image.as_ref().map_or(Vec4::ZERO, |image| pixel_of(image, spot)))
                .collect()
        }
        Subject::Prop(kind) => sketch(kind),
    }
}

/// The picture keeps its shape within the square.
fn pixel_of(image: &Image, spot: Vec2) -> Vec4 {
    let spot = (spot - 0.5) * vec2(image.aspect.recip(), image.aspect).max(Vec2::ONE) + 0.5;
    let cell = (spot * Image::SIDE as f32).as_usizevec2();
    match spot.min_element() >= 0.0 && cell.max_element() < Image::SIDE {
        true => {
            let [red, green, blue, opacity] = image.pixels[cell.y * Image::SIDE + cell.x];
            Vec4::from(Rgba::from_srgba_unmultiplied(red, green, blue, 255).to_array())
                .with_w(f32::from(opacity) / 255.0)
        }
        false => Vec4::ZERO,
    }
}

/// Its mesh from above and to one side, in one light.
fn sketch(kind: PropKind) -> Vec<Vec4> {
    let tint =
        PropLook::of(&Prop::new(kind, Pose::new(Default::default(), Vec3::NEG_Z, Vec3::Y))).tint;
    let turn = math::rotation(Vec3::X * 0.5) * math::rotation(Vec3::Y * 2.4);
    let vertices =
        Assets::built_in().meshes[kind.into()].vertices.iter().map(|own| own.sketched(tint));
    let vertices = Vec::from_iter(vertices.map(|[at, normal, colour]| {
        let light = 0.35 + 1.3 * (turn * normal).dot(Vec3::new(-0.3, 0.7, 0.65)).max(0.0);
        (turn * at, (colour * light).extend(1.0))
    }));
    let (low, high) = vertices.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), own| {
        (low.min(own.0.xy()), high.max(own.0.xy()))
    });
    let scale = PIXELS as f32 * 0.95 / (high - low).max_element();
    let (mut pixels, mut nearest) =
        (vec![Vec4::ZERO; PIXELS * PIXELS], vec![f32::MIN; PIXELS * PIXELS]);
    for triangle in vertices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|own| {
            (own.0.xy() - low.midpoint(high)) * vec2(scale, -scale) + PIXELS as f32 / 2.0
        });
        let (first, last) = (a.min(b).min(c).as_usizevec2(), a.max(b).max(c).as_usizevec2());
        for (x, y) in (first.y..=last.y.min(PIXELS - 1))
            .flat_map(|y| (first.x..=last.x.min(PIXELS - 1)).map(move |x| (x, y)))
        {
            let spot = vec2(x as f32, y as f32) + 0.5;
            let weights = Vec3::from(
                [(b, c), (c, a), (a, b)].map(|(from, to)| (to - from).perp_dot(spot - from)),
            ) / (b - a).perp_dot(c - a);
            let (depth, index) = (weights.dot(triangle.map(|own| own.0.z).into()), y * PIXELS + x);
            if weights.min_element() >= 0.0 && depth > nearest[index] {
                (pixels[index], nearest[index]) = (triangle[0].1, depth);
            }
        }
    }
    pixels
}

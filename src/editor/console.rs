//! Runs egui on the window's input, and turns what it draws into part of a frame.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::epaint::ImageDelta;
use egui::{Color32, Event, Key};
use glam::{UVec2, Vec2};
use winze_scene::Panels;

pub const INK: Color32 = Color32::from_rgb(205, 236, 244);
pub const QUIET: Color32 = Color32::from_rgb(130, 165, 182);
pub const AMBER: Color32 = Color32::from_rgb(255, 190, 80);
pub const GOOD: Color32 = Color32::from_rgb(110, 255, 170);
pub const BAD: Color32 = Color32::from_rgb(255, 110, 90);
/// The least window that the panels are laid out for, in points. A smaller one shrinks them.
const LEAST_SIZE: Vec2 = Vec2::new(1100.0, 720.0);

#[derive(Default)]
pub struct Console {
    pub context: egui::Context,
    /// What has come since the last run.
    input: egui::RawInput,
    /// What the window has yet to do: the clipboard, the cursor, and composing text.
    pub output: Option<egui::PlatformOutput>,
    /// By position, so that the keys for flying lie under the same fingers on any layout.
    pub held: BTreeSet<Key>,
    seconds: f64,
    pub panels: Option<Panels>,
    /// The textures that the last run has shown for the last time.
    freed: Vec<egui::TextureId>,
}

impl Console {
    pub fn new() -> Self {
        let console = Self::default();
        console.context.set_theme(egui::Theme::Dark);
        console.context.all_styles_mut(dress);
        // The size of the panels is a setting of the game's.
        console.context.options_mut(|options| options.zoom_with_keyboard = false);
        #[cfg(not(target_family = "wasm"))]
        console
            .context
            .add_font_provider(Arc::new(egui_system_font_provider::SystemFontProvider::new()));
        console
    }

    pub fn feed(&mut self, mut input: egui::RawInput) {
        for event in &mut input.events {
            match event {
                Event::Key { key, physical_key: Some(position), pressed, modifiers, .. } => {
                    // A French keyboard has its digits only with Shift.
                    if (Key::Num0..=Key::Num9).contains(position) {
                        *key = *position;
                    }
                    // A letter that is part of a shortcut does not go on to fly the camera.
                    if *pressed && !modifiers.command {
                        self.held.insert(*position);
                    } else {
                        self.held.remove(position);
                    }
                }
                Event::WindowFocused(false) => self.held.clear(),
                _ => {}
            }
        }
        self.input.append(input);
    }

    pub fn is_moving(&self) -> bool {
        !self.held.is_empty() || self.context.has_requested_repaint()
    }

    pub fn run(
        &mut self,
        size: UVec2,
        ui_scale: f32,
        seconds: f32,
        show: impl FnMut(&mut egui::Ui),
    ) {
        self.seconds += f64::from(seconds);
        // A window up to half as large again gets more room, and not larger panels.
        let fit = (size.as_vec2() / LEAST_SIZE).min_element();
        let pixels_per_point =
            ((fit.min(1.0).max(fit / 1.3) * ui_scale * 16.0).floor() / 16.0).max(0.25);
        let mut input = self.input.take();
        let zoom = pixels_per_point / input.viewport().native_pixels_per_point.unwrap_or(1.0);
        self.context.options_mut(|options| options.zoom_factor = zoom);
        let points = (size.as_vec2() / pixels_per_point).to_array().into();
        input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points));
        input.time = Some(self.seconds);
        let mut output = self.context.run_ui(input, show);
        self.output.get_or_insert_default().append(output.platform_output);
        let mut textures = self.panels.take().map(|panels| panels.textures).unwrap_or_default();
        textures.retain(|id, _| !self.freed.contains(id));
        self.freed = output.textures_delta.free.iter().copied().collect();
        for (&id, changes) in &output.textures_delta.set {
            // Only the lettering changes a part at a time.
            let Some(ImageDelta { image: egui::ImageData::Color(image), options, .. }) =
                changes.last()
            else {
                continue;
            };
            let lettering = (id == egui::TextureId::default())
                .then(|| self.context.fonts(|fonts| fonts.image()));
            textures.insert(id, (lettering.map_or_else(|| Arc::clone(image), Arc::new), *options));
        }
        output.textures_delta.clear();
        self.panels = Some(Panels {
            textures,
            shapes: self.context.tessellate(output.shapes, output.pixels_per_point).into(),
            pixels_per_point: output.pixels_per_point,
        });
    }
}

fn dress(style: &mut egui::Style) {
    let (visuals, edge) =
        (&mut style.visuals, egui::Stroke::new(1.0, Color32::from_rgb(36, 70, 86)));
    (visuals.panel_fill, visuals.window_fill) =
        (Color32::from_rgb(6, 13, 21), Color32::from_rgb(9, 19, 30));
    (visuals.extreme_bg_color, visuals.window_stroke) = (Color32::from_rgb(2, 6, 11), edge);
    visuals.selection.bg_fill = Color32::from_rgb(92, 60, 14);
    (visuals.selection.stroke.color, visuals.weak_text_color) = (AMBER, Some(QUIET));
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = edge;
    widgets.noninteractive.fg_stroke.color = QUIET;
    for (widget, blue, ink) in [
        (&mut widgets.inactive, 48, INK),
        (&mut widgets.open, 64, INK),
        (&mut widgets.hovered, 76, AMBER),
        (&mut widgets.active, 96, AMBER),
    ] {
        let fill = Color32::from_rgb(blue / 4, blue / 4 * 3, blue);
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color, widget.corner_radius) =
            (fill, fill, ink, 0.into());
    }
    style.interaction.selectable_labels = false;
    style.animation_time = 0.0;
    style.spacing.scroll = egui::style::ScrollStyle::solid();
}

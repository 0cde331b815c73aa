//! Everything that the renderer is told about one frame. The layouts match `shaders/`.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3, Vec4};
use winze_world::{Camera, Place};

use crate::assets::{Handle, Mesh, Picture, Scenery};

/// A list of lights is packed in a `u32`: five entries of six bits, each 1 + an index. 0 ends it.
pub const MAX_LIGHTS: usize = 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shading {
    Lit,
    /// Evenly bright and free of haze, for the bird's eye.
    Fullbright,
    /// Lit as in play, but free of haze, for the editor.
    Lamplit,
    /// Walls alone, in their own colours, with no light.
    Flat,
    /// Each pixel is 1 + its sector's number.
    Ids,
}

/// One of the scenery's patches, to be drawn in this frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct PatchInstance {
    pub patch: u32,
    /// Where its windows start in [`Frame::clip_lines`]; 0 draws it whole.
    pub clip: u32,
    /// A packed list of [`Frame::lights`]; see [`MAX_LIGHTS`].
    pub lights: u32,
    /// Two packed lists of [`Frame::scorches`].
    pub scorches: [u32; 2],
    /// A packed list of [`Frame::casters`].
    pub casters: u32,
    /// How far a door has slid, from 0 to 1.
    pub openness: f32,
    /// How much of the baked light is gone at each corner, of 255.
    pub dimming: [u8; 4],
    /// For Descent's pictures: the tiles of the base, the overlay and the overlay's cuts. The last
    /// number holds the overlay's quarter turns, and the flags below.
    pub tiles: [u16; 4],
}

impl PatchInstance {
    pub const UNLIT_BASE: u16 = 4;
    pub const UNLIT_OVERLAY: u16 = 8;
    /// Its base has no holes, whatever its tile has.
    pub const SOLID_BASE: u16 = 16;
    /// The bits from here up hold how much of its own glow is gone, of 255.
    pub const DARKNESS_SHIFT: u16 = 8;
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct ModelInstance {
    pub position: Vec3,
    /// How far it has come apart, from 0 to 1.
    pub burst: f32,
    pub orientation: [f32; 4],
    pub scale: Vec3,
    /// How burnt it is, from 0 to 1.
    pub damage: f32,
    /// The static light at one end of it.
    pub light: Vec3,
    /// How hot a hit has made it, from 0 to 1.
    pub flash: f32,
    /// That at its other end.
    pub far_light: Vec3,
    /// How much it is lit and outlined beyond what is there, so that it stands out: 1 for a robot.
    pub emphasis: f32,
    pub eye_colour: Vec3,
    /// In seconds: what its moving parts go by.
    pub phase: f32,
    /// Where the static light comes from.
    pub to_light: Vec3,
    /// From 0, at rest, to 1, about to strike. One of Descent's models is alert at a half.
    pub roused: f32,
    pub clip: u32,
    pub lights: u32,
    /// The square roots of the red, green and blue that its tinted parts take; and the layer of its stone, or 0 for the usual.
    pub tint: [u8; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteKind {
    Glow,
    /// One arc of a ring.
    Ring,
    /// Ragged, and added to what is behind it.
    Flame,
    Smoke,
    /// Fire that hides what is behind it. Its colour's red is its heat.
    Fireball,
    /// Lit air, which widens and fades from its start to its end.
    Shaft,
}

/// A glow along a line, which always faces the camera.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Sprite {
    pub start: Vec3,
    pub radius: f32,
    pub end: Vec3,
    /// Any number, which picks its billows; or which of a ring's twelve arcs it is.
    pub shape: f32,
    pub colour: Vec3,
    /// How much of what is behind it it hides.
    pub opacity: f32,
    pub clip: u32,
    /// A [`SpriteKind`].
    pub kind: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Light {
    pub position: Vec3,
    pub range: f32,
    pub colour: Vec3,
    /// How dark a scorch mark is, of 1. Its colour is how it still glows.
    pub soot: f32,
}

/// A part of the HUD or a menu, in pixels from the top left. Colours are linear, with their opacity.
#[derive(Clone)]
pub enum OverlayItem {
    /// With round ends. The radius is half its width.
    Line {
        ends: [Vec2; 2],
        radius: f32,
        colour: Vec4,
    },
    Rectangle {
        corners: [Vec2; 2],
        colour: Vec4,
    },
    /// The origin is a whole pixel.
    Glyph {
        origin: Vec2,
        image: Arc<GlyphImage>,
        colour: Vec4,
    },
}

/// A letter, at the size that it has on the screen.
pub struct GlyphImage {
    /// From the glyph's origin to the top left pixel.
    pub offset: glam::IVec2,
    pub size: glam::UVec2,
    /// Row by row from the top.
    pub coverage: Vec<u8>,
}

#[derive(Default)]
pub struct Patches {
    pub flat: Vec<PatchInstance>,
    /// Raw rock, which bulges.
    pub faceted: Vec<PatchInstance>,
    /// Those that show Descent's pictures.
    pub pictured: Vec<PatchInstance>,
}

/// A picture over the overlay, in pixels from the top left.
#[derive(Clone)]
pub struct Inset {
    pub picture: Arc<Picture>,
    pub corner: Vec2,
    pub size: Vec2,
}

#[cfg(feature = "panels")]
pub type Textures =
    std::collections::BTreeMap<egui::TextureId, (Arc<egui::ColorImage>, egui::TextureOptions)>;

/// The editor's panels, as egui has drawn them.
#[cfg(feature = "panels")]
#[derive(Clone)]
pub struct Panels {
    pub shapes: Arc<[egui::ClippedPrimitive]>,
    /// All that the shapes show, so that a renderer can be made anew at any time. The lettering is one.
    pub textures: Textures,
    pub pixels_per_point: f32,
}

pub struct Frame {
    /// `None` while there is no level, and only the overlay is drawn.
    pub scenery: Option<Arc<Scenery>>,
    /// Both multiply all light: the player's setting, and how far his eye has opened.
    pub brightness: f32,
    pub adaptation: f32,
    /// Descent's pictures are blurred from close by, and not shown as squares.
    pub smooths_pictures: bool,
    pub camera: Camera,
    /// The distance to the near plane, in units.
    pub near: f32,
    pub shading: Shading,
    /// Game time, which moves lava and force fields.
    pub seconds: f32,
    /// Patches that are opaque and drawn whole.
    pub solid: Patches,
    /// Patches with holes, or clipped to their windows.
    pub masked: Patches,
    /// Patches that add their glow to what is behind them.
    pub additive: Vec<PatchInstance>,
    /// Patches through which the outside is seen.
    pub sky: Vec<PatchInstance>,
    /// The sky is behind everything.
    pub is_outdoors: bool,
    pub models: Vec<(Handle<Mesh>, ModelInstance)>,
    /// These three are drawn in this order, so that each shines through those before it.
    pub smoke: Vec<Sprite>,
    pub fire: Vec<Sprite>,
    pub sprites: Vec<Sprite>,
    pub lights: Vec<Light>,
    pub scorches: Vec<Light>,
    /// Spheres that cast soft shadows: each a centre and a radius.
    pub casters: Vec<Vec4>,
    /// The beam of the viewer's own, as a camera would see it, and its power.
    pub headlight: Option<(Camera, f32)>,
    /// What far things fade to, in linear light.
    pub haze: Vec3,
    /// The fraction of its full height that rock bulges by.
    pub bulge: f32,
    /// Multiplies the baked light.
    pub lamplight: f32,
    /// 1 over the distance at which the dark hides half of what no lamp lights, or 0.
    pub gloom: f32,
    /// Lines `(a, b, c)` on a screen from -1 to 1. The fourth number is 1 on a window's last line,
    /// and 2 on the last line of a list of windows.
    pub clip_lines: Vec<Vec4>,
    pub overlay: Vec<OverlayItem>,
    pub inset: Option<Inset>,
    #[cfg(feature = "panels")]
    pub panels: Option<Panels>,
    pub sectors_drawn: usize,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            scenery: None,
            brightness: 1.0,
            adaptation: 1.0,
            smooths_pictures: false,
            inset: None,
            #[cfg(feature = "panels")]
            panels: None,
            camera: Camera::new(Place::default(), Quat::IDENTITY, super::DEFAULT_FOV, 1.0),
            near: 1.0,
            shading: Shading::Lit,
            seconds: 0.0,
            solid: Patches::default(),
            masked: Patches::default(),
            smoke: Vec::new(),
            fire: Vec::new(),
            scorches: Vec::new(),
            sky: Vec::new(),
            is_outdoors: false,
            casters: Vec::new(),
            headlight: None,
            haze: Vec3::ZERO,
            bulge: 0.0,
            lamplight: 1.0,
            gloom: 0.0,
            additive: Vec::new(),
            models: Vec::new(),
            sprites: Vec::new(),
            lights: Vec::new(),
            clip_lines: Vec::new(),
            overlay: Vec::new(),
            sectors_drawn: 0,
        }
    }
}

impl Frame {
    /// Empties the frame, keeping its memory.
    pub(super) fn reset(
        &mut self,
        scenery: &Arc<Scenery>,
        camera: Camera,
        near: f32,
        shading: Shading,
    ) {
        (self.scenery, self.inset) = (Some(Arc::clone(scenery)), None);
        (self.camera, self.near, self.shading, self.sectors_drawn) = (camera, near, shading, 0);
        for patches in [&mut self.solid, &mut self.masked] {
            patches.flat.clear();
            patches.faceted.clear();
            patches.pictured.clear();
        }
        (self.lamplight, self.adaptation) = (1.0, 1.0);
        self.gloom = 0.0;
        #[cfg(feature = "panels")]
        self.panels.take();
        (self.is_outdoors, self.headlight) = (false, None);
        self.sky.clear();
        self.casters.clear();
        self.smoke.clear();
        self.fire.clear();
        self.scorches.clear();
        self.additive.clear();
        self.models.clear();
        self.sprites.clear();
        self.lights.clear();
        self.overlay.clear();
        self.clip_lines.clear();
        self.clip_lines.push(Vec4::ZERO);
    }
}

//! Draws glyphs at the very size and place that they have on the screen, which keeps them sharp.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;
use skrifa::GlyphId;
use skrifa::instance::Size;
use skrifa::outline::{HintingInstance, OutlinePen, SmoothMode, Target};
use vello_cpu::kurbo::{Affine, BezPath, Shape, Stroke};
use vello_cpu::{Pixmap, RenderContext, Resources};
use winze_scene::GlyphImage;

use super::PlacedGlyph;
use super::shaping::{Face, Glyph};

/// Sizes, and places along the baseline, are rounded to this many steps in a pixel.
const STEPS: f32 = 4.0;
/// With this many glyphs, the cache is emptied.
const MAX_GLYPHS: usize = 8192;
/// In pixels. It bounds what a faulty font can cost.
const LARGEST_SIDE: f64 = 1024.0;
/// Fits outlines to the rows of pixels, and leaves their widths alone.
const HINTING: Target = Target::Smooth {
    mode: SmoothMode::Light,
    symmetric_rendering: true,
    preserve_linear_metrics: true,
};

/// A font's file and its index in that, and a size in steps.
type SizedFont = (u64, u32, u32);

#[derive(PartialEq, Eq, Hash)]
struct Key {
    font: SizedFont,
    glyph: u32,
    /// These two are in steps.
    shift: u32,
    edge_width: u32,
}

#[derive(Default)]
pub struct Rasteriser {
    /// The body and the edge; `None` for a glyph with no ink.
    images: FxHashMap<Key, Option<[Arc<GlyphImage>; 2]>>,
    /// By the glyph's number. Hinting is slow, and a glyph is drawn at each shift.
    outlines: FxHashMap<(SizedFont, u32), Option<BezPath>>,
    hinters: FxHashMap<SizedFont, Option<HintingInstance>>,
}

impl Rasteriser {
    /// All is in pixels.
    pub fn place(
        &mut self,
        glyph: &Glyph,
        at: Vec2,
        em: f32,
        edge_width: f32,
    ) -> Option<PlacedGlyph> {
        let (steps, font) = (|pixels: f32| (pixels * STEPS).round() as u32, &glyph.face.font);
        let x = (at.x * STEPS).round() / STEPS;
        let origin = Vec2::new(x.floor(), at.y.round());
        let key = Key {
            font: (font.data.id(), font.index, steps(em)),
            glyph: glyph.number,
            shift: steps(x - origin.x),
            edge_width: steps(edge_width),
        };
        if self.images.len() == MAX_GLYPHS {
            *self = Self::default();
        }
        let images = self.images.entry(key).or_insert_with_key(|key| {
            let known = self.outlines.entry((key.font, key.glyph));
            let mut path =
                known.or_insert_with(|| outline(&glyph.face, key, &mut self.hinters)).clone()?;
            let pixels = |steps: u32| f64::from(steps) / f64::from(STEPS);
            path.apply_affine(Affine::FLIP_Y.then_translate((pixels(key.shift), 0.0).into()));
            Some([paint(&path, 0.0)?, paint(&path, pixels(key.edge_width))?])
        });
        images.clone().map(|[body, edge]| PlacedGlyph { origin, body, edge })
    }
}

fn outline(
    face: &Face,
    key: &Key,
    hinters: &mut FxHashMap<SizedFont, Option<HintingInstance>>,
) -> Option<BezPath> {
    let outlines = face.outlines()?;
    let (size, axes) = (Size::new(key.font.2 as f32 / STEPS), &face.axes[..]);
    let hinter = hinters
        .entry(key.font)
        .or_insert_with(|| HintingInstance::new(&outlines, size, axes, HINTING).ok());
    let (glyph, mut pen) = (outlines.get(GlyphId::new(key.glyph))?, Pen(BezPath::new()));
    match hinter {
        Some(hinter) => glyph.draw(&*hinter, &mut pen),
        None => glyph.draw((size, axes), &mut pen),
    }
    .ok()?;
    Some(pen.0).filter(|path| !path.is_empty())
}

/// Fills `path`, grown by `margin` pixels all round.
fn paint(path: &BezPath, margin: f64) -> Option<Arc<GlyphImage>> {
    let bounds = path.bounding_box().inflate(margin, margin).expand();
    if !(1.0..=LARGEST_SIDE).contains(&bounds.width())
        || !(1.0..=LARGEST_SIDE).contains(&bounds.height())
    {
        return None;
    }
    let (width, height) = (bounds.width() as u16, bounds.height() as u16);
    let mut context = RenderContext::new(width, height);
    context.set_transform(Affine::translate((-bounds.x0, -bounds.y0)));
    context.fill_path(path);
    if margin > 0.0 {
        context.set_stroke(Stroke::new(2.0 * margin));
        context.stroke_path(path);
    }
    context.flush();
    let mut pixmap = Pixmap::new(width, height);
    context.render(&mut pixmap, &mut Resources::new());
    Some(Arc::new(GlyphImage {
        offset: IVec2::new(bounds.x0 as i32, bounds.y0 as i32),
        size: UVec2::new(width.into(), height.into()),
        coverage: pixmap.data().iter().map(|pixel| pixel.a).collect(),
    }))
}

struct Pen(BezPath);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to((cx, cy), (x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.curve_to((cx0, cy0), (cx1, cy1), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}

//! Chooses fonts and glyphs for a text, and breaks it into lines, with parley. Lengths are in ems.

use std::rc::Rc;
use std::sync::Arc;

use epaint_default_fonts::HACK_REGULAR;
use fontique::{Blob, Collection, CollectionOptions};
use glam::Vec2;
use parley::{
    FontContext, FontData, FontFamily, Layout, LayoutContext, OverflowWrap, PositionedLayoutItem,
    StyleProperty,
};
use rustc_hash::FxHashMap;
use skrifa::instance::NormalizedCoord;
use skrifa::{FontRef, MetadataProvider, OutlineGlyphCollection};

/// The built-in font, and then the system's.
const FAMILIES: &str = "Hack, sans-serif";
/// Text is laid out at one size, and scaled.
const SHAPING_SIZE: f32 = 64.0;
/// Added between the letters of a label in capitals, as on an instrument panel.
const TRACKING: f32 = 0.09;
/// A cache that has this many texts is emptied.
const MAX_LINES: usize = 4096;
const MAX_WRAPPED: usize = 256;

/// A font, and for a variable one the place on each of its axes.
pub struct Face {
    pub font: FontData,
    pub axes: Vec<NormalizedCoord>,
}

impl Face {
    pub fn outlines(&self) -> Option<OutlineGlyphCollection<'_>> {
        Some(FontRef::from_index(self.font.data.data(), self.font.index).ok()?.outline_glyphs())
    }
}

pub struct Glyph {
    pub face: Rc<Face>,
    /// 0 is the box that stands for a letter which no font has.
    pub number: u32,
    /// From the left end of the baseline, with y down.
    pub offset: Vec2,
}

pub struct Line {
    pub glyphs: Vec<Glyph>,
    pub width: f32,
    pub is_right_to_left: bool,
}

pub struct Shaper {
    fonts: FontContext,
    layouts: LayoutContext<()>,
    built_in: Rc<Face>,
    /// Finding the system's fonts takes a while, so that waits for a letter that is not built in.
    has_system_fonts: bool,
    lines: FxHashMap<String, Rc<Line>>,
    /// By the text and the bits of the width.
    wrapped: FxHashMap<(String, u32), Rc<[String]>>,
}

impl Shaper {
    pub fn new() -> Self {
        let mut collection =
            Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let file = Blob::new(Arc::new(HACK_REGULAR));
        collection.register_fonts(file.clone(), None);
        Self {
            fonts: FontContext { collection, source_cache: Default::default() },
            layouts: LayoutContext::new(),
            built_in: Rc::new(Face { font: FontData::new(file, 0), axes: Vec::new() }),
            has_system_fonts: false,
            lines: Default::default(),
            wrapped: Default::default(),
        }
    }

    #[cfg(test)]
    pub fn has_system_fonts(&self) -> bool {
        self.has_system_fonts
    }

    fn lay_out(&mut self, text: &str, width: Option<f32>) -> Layout<()> {
        if !self.has_system_fonts && !is_built_in(text) {
            self.fonts.collection.load_system_fonts();
            self.has_system_fonts = true;
        }
        let mut builder = self.layouts.ranged_builder(&mut self.fonts, text, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(FontFamily::from(FAMILIES)));
        builder.push_default(StyleProperty::FontSize(SHAPING_SIZE));
        builder.push_default(StyleProperty::LetterSpacing(tracking(text) * SHAPING_SIZE));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::Anywhere));
        let mut layout = builder.build(text);
        layout.break_all_lines(width.map(|width| width * SHAPING_SIZE));
        layout
    }

    pub fn line(&mut self, text: &str) -> Rc<Line> {
        if let Some(known) = self.lines.get(text) {
            return Rc::clone(known);
        }
        let (layout, mut glyphs) = (self.lay_out(text, None), Vec::new());
        for item in layout.lines().flat_map(|line| line.items()) {
            let PositionedLayoutItem::GlyphRun(run) = item else { continue };
            let axes = run.run().normalized_coords().iter();
            let axes = axes.map(|axis| NormalizedCoord::from_bits(axis.to_bits())).collect();
            let face = Rc::new(Face { font: run.run().font().clone(), axes });
            // A font of bitmaps, as some emoji are, cannot be drawn. A box shows that something is there.
            let has_outlines = face.outlines().is_some_and(|outlines| outlines.format().is_some());
            glyphs.extend(run.positioned_glyphs().map(|glyph| Glyph {
                face: Rc::clone(if has_outlines { &face } else { &self.built_in }),
                number: if has_outlines { glyph.id } else { 0 },
                offset: Vec2::new(glyph.x, glyph.y - run.baseline()) / SHAPING_SIZE,
            }));
        }
        let width = (layout.full_width() / SHAPING_SIZE - tracking(text)).max(0.0);
        let line = Rc::new(Line { glyphs, width, is_right_to_left: layout.is_rtl() });
        if self.lines.len() == MAX_LINES {
            self.lines.clear();
        }
        self.lines.insert(text.into(), Rc::clone(&line));
        line
    }

    /// Each line of `text` is a paragraph, and an empty line is put between two.
    pub fn lines(&mut self, text: &str, width: f32) -> Rc<[String]> {
        let key = (text.to_owned(), width.to_bits());
        if let Some(known) = self.wrapped.get(&key) {
            return Rc::clone(known);
        }
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            if !lines.is_empty() {
                lines.push(String::new());
            }
            let layout = self.lay_out(paragraph, Some(width));
            let parts = layout.lines().filter_map(|line| paragraph.get(line.text_range()));
            lines.extend(parts.map(|part| part.trim_end().to_owned()));
        }
        if self.wrapped.len() == MAX_WRAPPED {
            self.wrapped.clear();
        }
        Rc::clone(self.wrapped.entry(key).or_insert(lines.into()))
    }
}

fn is_built_in(text: &str) -> bool {
    let has_all = |font: FontRef| text.chars().all(|letter| font.charmap().map(letter).is_some());
    text.is_ascii() || FontRef::new(HACK_REGULAR).is_ok_and(has_all)
}

/// Scripts without capitals get none: it would part the letters of Arabic.
fn tracking(text: &str) -> f32 {
    let is_label = text.chars().all(|letter| !letter.is_alphabetic() || letter.is_uppercase());
    if is_label { TRACKING } else { 0.0 }
}

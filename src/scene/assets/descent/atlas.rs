//! Descent's bitmaps, as tiles on sheets. WebGL2 has too few layers for one to each.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{U16Vec4, Vec3};
use winze_descent::data::{Animation, Bitmap, CUT, GameData, HOLE, Palette};
use winze_platform::jobs;

/// As in `shaders/tiles.wgsl`. A tile's margin repeats its other side, for the filter to reach into.
const TILE: usize = 64;
const MARGIN: usize = 4;
const CELL: usize = TILE + 2 * MARGIN;
const ACROSS: usize = 8;
/// Further bitmaps are left out, and what shows them is drawn as ours.
const MAX_TILES: usize = 128 * ACROSS * ACROSS;

/// The tiles of a picture, one after another if it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reel {
    pub first: u16,
    pub frames: u16,
    pub frames_a_second: f32,
    /// As many tiles again follow, each solid where its frame cuts through what lies under it.
    pub has_cuts: bool,
    pub is_unlit: bool,
    /// Of its first frame, in linear light.
    pub mean_colour: Vec3,
}

impl Reel {
    pub fn tile_at(&self, seconds: f32) -> u16 {
        self.first
            + ((seconds * self.frames_a_second) as u32 % u32::from(self.frames.max(1))) as u16
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fit {
    /// It fills the tile, and repeats.
    Tiled,
    /// It stands in the middle, in its own shape, with nothing round it.
    Sprite,
}

struct Tile {
    bitmap: Arc<Bitmap>,
    fit: Fit,
    shows_cuts: bool,
}

/// Tile 0 is empty.
#[derive(Default)]
pub struct AtlasBuilder {
    tiles: Vec<Tile>,
    known: HashMap<(Vec<usize>, Fit), Reel>,
}

#[derive(Default)]
pub struct Atlas {
    /// Each with all its levels of detail, the largest first. Colours are in sRGB, times their cover.
    pub sheets: Vec<Vec<[u8; 4]>>,
}

impl Atlas {
    pub const SIDE: u32 = (CELL * ACROSS) as u32;
    /// At the last, the margin is half a texel.
    pub const LEVELS: u32 = 4;
}

/// How much of a tile's width a sprite's longer side takes.
pub fn sprite_extent(bitmap: &Bitmap) -> f32 {
    bitmap.width.max(bitmap.height).min(TILE) as f32 / TILE as f32
}

impl AtlasBuilder {
    /// `None` if the data lacks a frame.
    pub fn add(&mut self, data: &GameData, animation: &Animation, fit: Fit) -> Option<Reel> {
        let key = (animation.bitmaps.clone(), fit);
        if let Some(&known) = self.known.get(&key) {
            return Some(known);
        }
        let frames: Option<Vec<_>> =
            animation.bitmaps.iter().map(|&own| data.bitmap(own)).collect();
        let frames = frames.filter(|frames| self.tiles.len() + 2 * frames.len() < MAX_TILES)?;
        let reel = Reel {
            first: self.tiles.len() as u16 + 1,
            frames: frames.len() as u16,
            frames_a_second: frames.len() as f32 / animation.seconds.max(0.05),
            has_cuts: fit == Fit::Tiled && frames.iter().any(|frame| frame.cuts()),
            is_unlit: frames.first()?.is_unlit(),
            mean_colour: mean_colour(frames[0], data.palette.as_ref()?),
        };
        for shows_cuts in [false, true].into_iter().take(1 + usize::from(reel.has_cuts)) {
            self.tiles.extend(frames.iter().map(|&frame| Tile {
                bitmap: Arc::clone(frame),
                fit,
                shows_cuts,
            }));
        }
        self.known.insert(key, reel);
        Some(reel)
    }

    pub async fn paint(self, palette: &Palette) -> Atlas {
        let sheets = 0..(self.tiles.len() + 1).div_ceil(ACROSS * ACROSS);
        Atlas { sheets: jobs::map(sheets, |sheet| self.paint_sheet(sheet, palette)).await }
    }

    fn paint_sheet(&self, sheet: usize, palette: &Palette) -> Vec<[u8; 4]> {
        let mut side = Atlas::SIDE as usize;
        let mut texels = Vec::from_iter((0..side * side).map(|index| {
            let (x, y) = (index % side, index / side);
            let number = (sheet * ACROSS + y / CELL) * ACROSS + x / CELL;
            let tile = number.checked_sub(1).and_then(|number| self.tiles.get(number));
            tile.map_or([0; 4], |tile| tile.texel([x % CELL, y % CELL], palette))
        }));
        for _ in 1..Atlas::LEVELS {
            let first = texels.len() - side * side;
            for index in 0..side * side / 4 {
                let corner = first + 2 * (index / (side / 2) * side + index % (side / 2));
                let four = [0, 1, side, side + 1]
                    .map(|step| U16Vec4::from(texels[corner + step].map(u16::from)));
                texels.push(((four.iter().sum::<U16Vec4>() + 2) / 4).as_u8vec4().into());
            }
            side /= 2;
        }
        texels
    }
}

impl Tile {
    fn texel(&self, in_cell: [usize; 2], palette: &Palette) -> [u8; 4] {
        let Bitmap { width, height, ref pixels, .. } = *self.bitmap;
        let span = width.max(height).max(TILE);
        let [x, y] =
            [(in_cell[0], width), (in_cell[1], height)].map(|(at, length)| match self.fit {
                Fit::Tiled => Some((at + TILE - MARGIN) % TILE * length / TILE),
                Fit::Sprite => (at.checked_sub(MARGIN)? * span / TILE)
                    .checked_sub((span - length) / 2)
                    .filter(|&at| at < length),
            });
        match x.zip(y).map_or(HOLE, |(x, y)| pixels[y * width + x]) {
            CUT if self.bitmap.cuts() => [u8::from(self.shows_cuts) * 255; 4],
            _ if self.shows_cuts => [0; 4],
            HOLE => [0; 4],
            index => {
                let [red, green, blue] = palette.0[usize::from(index)];
                [red, green, blue, 255]
            }
        }
    }
}

fn mean_colour(bitmap: &Bitmap, palette: &Palette) -> Vec3 {
    let solid = || bitmap.pixels.iter().filter(|&&index| index < CUT);
    let linear =
        |&index: &u8| (Vec3::from(palette.0[usize::from(index)].map(f32::from)) / 255.0).powf(2.0);
    solid().step_by(7).map(linear).sum::<Vec3>() / solid().step_by(7).count().max(1) as f32
}

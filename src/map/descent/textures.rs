//! Sorts Descent's texture numbers into our materials, and says what each does where no data does.
//!
//! The rock colours follow the grouping in the DLE level editor.

use super::{Edition, Figures, TextureTraits};
use crate::{Colour, Map, Material, Surface};

/// A kind of rock, and its shades.
type Rock = (Material, [u32; 3]);

const GREY_ROCK: Rock = (Material::Rock, [0x8c_8f98, 0x7e_7c7a, 0x98_948e]);
const RED_ROCK: Rock = (Material::Strata, [0xa8_6450, 0x96_5448, 0xb0_7458]);
const BROWN_ROCK: Rock = (Material::Strata, [0xa0_8464, 0x8e_7458, 0xb0_9870]);
const GREEN_ROCK: Rock = (Material::Granite, [0x70_9068, 0x62_8270, 0x86_965e]);
const BLUE_ROCK: Rock = (Material::Basalt, [0x68_80a8, 0x5e_7898, 0x78_84b0]);
const PANELS: [Surface; 7] = [
    Material::Plating.tinted(0x96_9ca4),
    Material::Concrete.tinted(0xa8_a298),
    Material::Ribs.tinted(0x88_929c),
    Material::Plating.tinted(0xa0_8c74),
    Material::Concrete.tinted(0x8a_949c),
    Material::Plating.tinted(0x78_9094),
    Material::Pipes.tinted(0x98_948c),
];
/// Each game's overlays that have holes through both layers.
const FANS_1: [u16; 4] = [246, 324, 325, 329];
const FANS_2: [u16; 3] = [321, 336, 354];
const BLUE_LIGHT: Surface = Material::Strip.tinted(0x40_78ff);
const RED_LIGHT: Surface = Material::Strip.tinted(0xff_3828);
const GOLD_LIGHT: Surface = Material::Strip.tinted(0xff_c830);

/// The textures of one level.
#[derive(Clone, Copy)]
pub struct Textures<'a> {
    pub edition: Edition,
    pub figures: &'a Figures,
}

impl<'a> Textures<'a> {
    pub fn of(map: &Map, figures: &'a Figures) -> Self {
        Self { edition: map.origin.as_ref().map_or(Edition::Descent1, |own| own.edition), figures }
    }

    /// A face's surface and decal, from its base texture and its overlay (0 for none). Only the base harms.
    pub fn surfaces(self, base: u16, overlay: u16) -> (Surface, Option<Surface>) {
        use Material::*;
        let (under, over) = (self.surface(base), (overlay != 0).then(|| self.surface(overlay)));
        let (surface, decal) = match over.map(|over| (over, over.material)) {
            Some((over, Lava | Water)) => (over, None),
            Some((over, Grate | Lamp | BrokenLamp | Strip | Vent | Hazard | Screen | Switch)) => {
                (under, Some(over))
            }
            _ => (under, None),
        };
        (burning(surface, self.traits(base).contains(TextureTraits::HARMS)), decal)
    }

    /// The same for a wall in a portal, which is seen through only where both layers have holes.
    pub fn wall_surfaces(self, base: u16, overlay: u16) -> (Surface, Option<Surface>) {
        let (surface, decal) = self.surfaces(base, overlay);
        let is_see_through = match overlay {
            0 => self.traits(base).contains(TextureTraits::HOLES),
            _ => self.traits(overlay).contains(TextureTraits::CUTS),
        };
        let top = if overlay == 0 { surface } else { self.surface(overlay) };
        let (look, decal) = match (is_see_through, top.material) {
            (true, Material::Lava | Material::Water) => (top.with_see_through(true), None),
            (true, material) if material.is_transparent() => (top, None),
            (true, _) => (Material::Grate.into(), None),
            (false, _) if surface.material.is_transparent() => (PANELS[0], decal),
            (false, _) => (surface, decal),
        };
        (burning(look, surface.burns()), decal)
    }

    /// The texture that is most like a surface of ours: one with holes for an overlay, and else one with none.
    /// `None` for a decal that the game has nothing like.
    pub fn nearest(self, ours: Surface, is_overlay: bool) -> Option<u16> {
        let is_descent_2 = self.edition.is_descent_2();
        let of_game = |first, second| Some(if is_descent_2 { second } else { first });
        match ours.material {
            Material::Lamp => return of_game(281, 293),
            Material::Strip if ours.colour.is_none() => return of_game(250, 296),
            Material::Switch if is_overlay => return is_descent_2.then_some(414),
            Material::Grate => return of_game(255, 267),
            Material::ForceField => return of_game(328, 420),
            Material::Sparks => return of_game(328, 353),
            Material::Invisible => return of_game(289, 302),
            _ => {}
        }
        let colour = |surface: Surface| {
            surface.stone_colour().or(surface.colour).unwrap_or(Colour(0x8c_8c8c)).linear()
        };
        let misfit = |&number: &u16| {
            let theirs = self.surface(number);
            let kinship = match theirs.material {
                own if own == ours.material => 0.0,
                own if own.is_raw() && ours.material.is_raw() => 0.02,
                _ => 10.0,
            };
            (kinship + colour(theirs).distance(colour(ours))).to_bits()
        };
        let fits = |&number: &u16| {
            let (theirs, traits) = (self.surface(number), self.usual_traits(number));
            match is_overlay {
                true => traits.contains(TextureTraits::HOLES) && theirs.material == ours.material,
                false => !traits.contains(TextureTraits::HOLES) && theirs.burns() == ours.burns(),
            }
        };
        (1..self.edition.first_frame(0)).filter(fits).min_by_key(misfit)
    }

    pub fn breaks(self, overlay: u16) -> bool {
        overlay != 0 && self.traits(overlay).contains(TextureTraits::BREAKS)
    }

    fn traits(self, number: u16) -> TextureTraits {
        let number = number % self.edition.texture_count();
        self.figures.traits(number).unwrap_or_else(|| self.usual_traits(number))
    }

    /// As far as they are known of the games' own textures.
    pub fn usual_traits(self, number: u16) -> TextureTraits {
        let (material, full) = (self.surface(number).material, self.edition.in_full_game(number));
        let is_descent_2 = self.edition.is_descent_2();
        let is_ajar = self.edition.door_frame(number).is_some_and(|(_, frame)| frame > 0);
        let is_fan = if is_descent_2 { FANS_2.contains(&full) } else { FANS_1.contains(&full) };
        let mut traits = TextureTraits::KNOWN;
        let has_holes = material.is_transparent() || material == Material::Vent;
        traits.set(
            TextureTraits::HOLES,
            has_holes || is_ajar || is_window_or_sign(is_descent_2, full),
        );
        traits.set(TextureTraits::CUTS, is_fan || is_ajar);
        traits.set(TextureTraits::HARMS, Surface::from(material).burns());
        let is_fragile = is_descent_2 && matches!(material, Material::Lamp | Material::Switch);
        let breaks = (is_fragile || material == Material::Screen) && !is_sturdy(is_descent_2, full);
        traits.set(TextureTraits::BREAKS, breaks);
        traits
    }

    fn surface(self, number: u16) -> Surface {
        let full = self.edition.in_full_game(number);
        if self.edition.is_descent_2() { descent2(full) } else { descent1(full) }
    }
}

impl crate::Face {
    /// Takes the look and the behaviour of the textures that its skin has been given. A door keeps its own.
    pub fn follow_skin(&mut self, edition: Edition) {
        let Some(skin) = self.skin.as_mut().filter(|skin| skin.animation.is_none()) else { return };
        let textures = Textures { edition, figures: &Figures::default() };
        skin.breaks =
            textures.breaks(skin.overlay) || (self.link.is_none() && self.trigger.is_some());
        (self.surface, self.decal) = match self.link {
            Some(_) => textures.wall_surfaces(skin.base, skin.overlay),
            None => textures.surfaces(skin.base, skin.overlay),
        };
    }
}

/// It has holes, though it is no grate.
#[rustfmt::skip]
fn is_window_or_sign(is_descent_2: bool, number: u16) -> bool {
    if is_descent_2 {
        matches!(number, 291..=294 | 296..=299 | 306..=307 | 311 | 314..=320 | 322..=326 | 328..=330 | 334
            | 337 | 339..=347 | 352 | 360 | 363..=366 | 371..=373 | 375 | 379..=380 | 382..=383 | 385..=386
            | 389..=390 | 410..=419 | 421..=425 | 427..=429)
    } else {
        matches!(number, 64 | 150 | 218 | 239 | 250..=253 | 264 | 266 | 268..=269 | 278..=279 | 281..=288
            | 293 | 299..=300 | 302 | 305 | 308 | 312..=314 | 319 | 321 | 323..=324 | 326..=327 | 338
            | 341..=350 | 352..=353 | 355 | 357..=370)
    }
}

/// A lamp, a screen or a switch that no shot breaks. Most are the broken forms of others.
#[rustfmt::skip]
fn is_sturdy(is_descent_2: bool, number: u16) -> bool {
    if is_descent_2 {
        matches!(number, 306..=307 | 340..=341 | 343..=346 | 363 | 365 | 371 | 373 | 379..=380 | 382..=383
            | 385..=386 | 389..=390 | 413 | 415 | 417 | 419)
    } else {
        matches!(number, 342 | 344 | 346 | 348 | 350 | 353 | 357..=370)
    }
}

/// It says so only where its material does not.
fn burning(surface: Surface, burns: bool) -> Surface {
    let usual = Surface { burns: None, ..surface };
    if usual.burns() == burns { usual } else { usual.with_burning(burns) }
}

/// Numbers in one class get different shades, so that a level keeps its variety.
fn rock((material, shades): Rock, number: u16) -> Surface {
    material.tinted(shades[usize::from(number) % shades.len()])
}

fn panel(number: u16) -> Surface {
    PANELS[usize::from(number) % PANELS.len()]
}

#[rustfmt::skip]
fn descent1(number: u16) -> Surface {
    let material = match number {
        9..=10 | 17 | 19 | 22..=30 | 32..=38 | 43 | 45..=47 | 50 | 54..=55 | 57 | 74..=75 | 92..=96
        | 128..=143 | 150..=151 => return rock(RED_ROCK, number),
        7 | 31 | 51..=53 | 56 | 60 | 62..=66 | 78 | 80..=81 | 88..=89 | 91 | 97 | 99 | 101..=105
        | 117..=118 | 121..=122 | 124..=126 | 147..=149 | 155 => return rock(BROWN_ROCK, number),
        70..=73 | 98 | 106..=109 | 111..=116 | 123 | 145 | 152..=153 => return rock(GREEN_ROCK, number),
        6 | 11 | 16 | 18 | 44 | 76..=77 | 79 | 83 | 86..=87 | 90 | 110 | 127 | 144
        | 146 => return rock(BLUE_ROCK, number),
        59 => Material::Ice,
        _ if number <= 155 => return rock(GREY_ROCK, number),
        212..=214 | 221..=222 | 264..=265 | 268 | 278..=288 | 292..=294 => Material::Lamp,
        266 | 269 => Material::BrokenLamp,
        250 => Material::Strip,
        251 => return RED_LIGHT,
        252 => return BLUE_LIGHT,
        253 => return GOLD_LIGHT,
        245 | 247..=249 | 254..=255 => Material::Grate,
        246 | 297 | 325 | 329 => Material::Vent,
        270..=277 | 290..=291 => Material::Floor,
        289 => Material::Invisible,
        333 | 356 => Material::Lava,
        316 | 355 => Material::Embers,
        328 => Material::Sparks,
        322 => Material::Energy,
        315 | 338..=339 => Material::Veins,
        332 | 334..=337 => Material::Circuit,
        298..=314 | 317..=321 | 323 | 326..=327 => Material::Hazard,
        330..=331 | 341..=354 | 357..=370 => Material::Screen,
        371..=375 => Material::Rubble,
        376.. => Material::Door,
        _ => return panel(number),
    };
    material.into()
}

#[rustfmt::skip]
fn descent2(number: u16) -> Surface {
    let material = match number {
        7 | 16..=21 | 24..=27 | 32 | 44 | 50..=51 | 67..=71 | 104..=106 | 112..=116 | 126..=127
        | 146..=147 | 152 | 155..=168 => return rock(RED_ROCK, number),
        15 | 29..=31 | 33 | 36 | 38..=42 | 54 | 56..=58 | 64 | 66 | 72 | 74 | 76..=80 | 92..=93
        | 96..=97 | 99..=101 | 103 | 107..=111 | 120..=123 | 140..=145 | 148..=151 | 153..=154
        | 177 | 197 | 199 => return rock(BROWN_ROCK, number),
        46..=49 | 73 | 81..=91 | 98 | 118 | 124..=125 | 169..=171 | 184 | 194
        | 196 => return rock(GREEN_ROCK, number),
        6 | 52..=53 | 55 | 59 | 62..=63 | 65 | 102 | 117 | 119 | 172 => return rock(BLUE_ROCK, number),
        35 | 128..=139 | 173..=176 | 178..=183 | 185..=190 | 192..=193 | 195 => Material::Ice,
        _ if number <= 199 => return rock(GREY_ROCK, number),
        235..=237 | 243..=244 | 275..=276 | 278 | 288..=291 | 293 | 295..=296 | 298 | 300..=301
        | 305..=307 | 340..=341 | 343..=346 => Material::Lamp,
        292 | 294 | 297 | 299 | 342 | 347 => Material::BrokenLamp,
        410 | 427 => return BLUE_LIGHT,
        412 | 429 => return RED_LIGHT,
        411 | 428 => return GOLD_LIGHT,
        259..=264 | 267..=269 => Material::Grate,
        321 | 336 | 354 => Material::Vent,
        266 | 280..=287 | 303..=304 => Material::Floor,
        302 => Material::Invisible,
        378 | 404..=409 => Material::Lava,
        327 => Material::Embers,
        399..=403 => Material::Water,
        420 | 432 => Material::ForceField,
        353 => Material::Sparks,
        333 => Material::Energy,
        360..=361 => Material::Veins,
        355..=359 => Material::Circuit,
        311..=320 | 322..=326 | 328..=332 | 334 | 337..=339 | 352 => Material::Hazard,
        363..=377 | 379..=398 => Material::Screen,
        413..=419 => Material::Switch,
        435..=439 => Material::Rubble,
        440..=901 => Material::Door,
        _ => return panel(number),
    };
    material.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_has_its_own_number_for_lava_and_sparks() {
        for (edition, lava, sparks) in [
            (Edition::Descent1, 333, 328),
            (Edition::Descent2, 404, 353),
            (Edition::Demo, 392, 349),
        ] {
            let textures = Textures { edition, figures: &Figures::default() };
            assert_eq!(textures.surface(lava).material, Material::Lava);
            assert_eq!(textures.surface(sparks).material, Material::Sparks);
        }
    }

    #[test]
    fn a_lamp_overlay_becomes_a_decal_on_its_base() {
        let textures = Textures { edition: Edition::Descent1, figures: &Figures::default() };
        let (base, decal) = textures.surfaces(9, 264);
        assert_eq!((base.material, decal), (Material::Strata, Some(Material::Lamp.into())));
    }
}

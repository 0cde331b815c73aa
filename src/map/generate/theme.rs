//! What a generated mine is made of, and what it is called.

use winze_world::math::Rng;

use crate::Material::{self, *};
use crate::build::{Decor, Lining};
use crate::{Colour, Surface};

#[derive(Clone, Copy)]
pub struct Theme {
    /// The floor, the walls and the roof.
    rocks: [Surface; 3],
    pub vein: Surface,
    pub pool: Surface,
    metal: u32,
    /// Near machinery, and in raw rock.
    pub warm: u32,
    pub cold: u32,
    /// The fraction of its tunnels and rooms that are built rather than raw.
    pub built: f32,
    word: &'static str,
}

const fn theme(
    word: &'static str,
    rocks: [Surface; 3],
    vein: Surface,
    pool: Surface,
    [metal, warm, cold]: [u32; 3],
) -> Theme {
    Theme { rocks, vein, pool, metal, warm, cold, built: 0.0, word }
}

#[rustfmt::skip]
const THEMES: [Theme; 8] = [
    theme("Ochre", [Strata.tinted(0xb0_9468), Strata.tinted(0xa0_7c54), Rock.tinted(0x80_7464)], Ore.tinted(0xff_d040), Water.tinted(0x30_c0b0), [0xa0_9078, 0xff_d090, 0x90_d0e0]),
    theme("Rime", [Rock.tinted(0x98_a8b8), Ice.tinted(0x80_b4d4), Ice.tinted(0x60_88b8)], Ore.tinted(0x90_e0ff), Water.tinted(0x50_b8ff), [0xa0_acb8, 0xff_f0d8, 0xb0_dcff]),
    theme("Slag", [Basalt.tinted(0x68_6060), Basalt.tinted(0x80_7068), Rock.tinted(0x60_6068)], Embers.tinted(0xff_7020), Lava.tinted(0xff_6c14), [0x88_7868, 0xff_b070, 0x88_a8ff]),
    theme("Verdigris", [Granite.tinted(0x68_8060), Granite.tinted(0x80_9880), Rock.tinted(0x60_7870)], Ore.tinted(0x50_ff80), Water.tinted(0x40_e090), [0x70_9888, 0xff_e8a8, 0xa0_f0d0]),
    theme("Amethyst", [Basalt.tinted(0x60_5870), Rock.tinted(0x80_7498), Basalt.tinted(0x68_6088)], Veins.tinted(0xd0_40ff), Water.tinted(0x90_60ff), [0x88_84a0, 0xff_c8d8, 0xb8_a8ff]),
    theme("Cinnabar", [Rock.tinted(0x70_5c58), Strata.tinted(0xb0_6050), Strata.tinted(0x88_5048)], Ore.tinted(0x30_f0d0), Lava.tinted(0xff_4818), [0x98_9898, 0xff_e0c0, 0xc0_e8ff]),
    theme("Salt", [Granite.tinted(0xb8_b4ac), Strata.tinted(0xd0_c8c0), Granite.tinted(0xa0_a0a8)], Ore.tinted(0xff_80b0), Water.tinted(0x60_d0ff), [0x58_80a8, 0xff_f4e0, 0xd8_e8ff]),
    theme("Brimstone", [Basalt.tinted(0x58_5850), Granite.tinted(0xa8_a050), Basalt.tinted(0x70_7058)], Embers.tinted(0xd0_ff30), Lava.tinted(0xb0_ff20), [0xa8_8048, 0xff_d870, 0xc0_ffd0]),
];

impl Theme {
    /// Eight seeds in a row give eight themes.
    pub fn of(seed: u64, rng: &mut Rng) -> Self {
        Self { built: rng.between(0.2, 0.7), ..THEMES[(seed % THEMES.len() as u64) as usize] }
    }

    pub fn title(&self, rng: &mut Rng) -> String {
        const PLACES: [&str; 12] = [
            "Deep", "Drift", "Hollow", "Lode", "Pit", "Reach", "Stope", "Sump", "Vault", "Warren",
            "Workings", "Gallery",
        ];
        format!("{} {}", self.word, PLACES[rng.below(PLACES.len())])
    }

    pub fn decor(&self, rng: &mut Rng) -> Decor {
        const PAINTS: [u32; 4] = [0xd0_9428, 0xb8_5428, 0x48_88a0, 0xb8_b0a0];
        Decor::new(rng.below(1 << 24) as u64).with_paint(Colour(PAINTS[rng.below(PAINTS.len())]))
    }

    pub fn raw(&self) -> Lining {
        Lining::new(self.rocks[0], self.rocks[1], self.rocks[2])
    }

    pub fn wall(&self) -> Surface {
        self.rocks[1]
    }

    pub fn clad(&self, rng: &mut Rng) -> Lining {
        let walls: Material = [Plating, Ribs, Ribs, Concrete][rng.below(4)];
        if rng.chance(0.25) {
            Lining::new(Floor, self.rocks[1], Pipes)
        } else {
            Lining::new(Floor, walls.tinted(self.metal), Pipes)
        }
    }
}

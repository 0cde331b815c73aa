//! What an arena is built of.

use strum::{EnumIter, EnumString, VariantNames};

use crate::{Colour, Material, PropKind, Surface};

/// The names are those of the `.arena` format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumIter, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Theme {
    #[default]
    Depot,
    Foundry,
    Glacier,
    Control,
    Quarry,
}

pub struct Palette {
    pub floor: Surface,
    pub ceiling: Surface,
    /// The room's own four walls.
    pub outer: Surface,
    pub column: Surface,
    pub wall: Surface,
    /// The lamps overhead, as `0xRRGGBB`.
    pub lamp: u32,
}

/// What an arena is furnished with. Each obstacle or wall takes one of its list.
pub struct Fittings {
    pub columns: &'static [PropKind],
    pub walls: &'static [PropKind],
    pub outer: &'static [PropKind],
    /// Under the roof: in lines along x, in lines along z, and here and there.
    pub across: PropKind,
    pub along: PropKind,
    pub hanging: PropKind,
    /// Of its containers, as `0xRRGGBB`.
    pub paints: [u32; 3],
    pub stone: Colour,
    /// The fraction of its floor that has loose stones.
    pub litter: f32,
    pub has_tracks: bool,
    pub has_skylights: bool,
}

impl Theme {
    pub fn fittings(self) -> Fittings {
        use PropKind::*;
        let depot = Fittings {
            columns: &[Stack],
            walls: &[Stack],
            outer: &[Console, Ladder, Fan],
            across: Truss,
            along: Duct,
            hanging: Chains,
            paints: [0x48_7898, 0xc0_8828, 0x58_8860],
            stone: Colour(0x88_8480),
            litter: 0.02,
            has_tracks: true,
            has_skylights: true,
        };
        match self {
            Self::Depot => depot,
            Self::Foundry => Fittings {
                columns: &[Furnace],
                walls: &[Furnace],
                outer: &[Fan, Ladder],
                along: Pipes,
                stone: Colour(0x58_5050),
                litter: 0.08,
                has_skylights: false,
                ..depot
            },
            Self::Glacier => Fittings {
                columns: &[Stalactites],
                outer: &[Crystals, Ladder],
                across: Cables,
                along: Girder,
                hanging: Stalactites,
                paints: [0xd8_6020, 0xc8_c8c0, 0xb8_3828],
                stone: Colour(0xa8_cce4),
                litter: 0.14,
                has_tracks: false,
                ..depot
            },
            Self::Control => Fittings {
                columns: &[Racks],
                walls: &[Racks, Racks, Stack],
                outer: &[Console, Console, Fan],
                across: Duct,
                along: Cables,
                hanging: Fan,
                litter: 0.0,
                has_tracks: false,
                has_skylights: false,
                ..depot
            },
            Self::Quarry => Fittings {
                columns: &[Cribbing],
                walls: &[Cribbing, Stalactites],
                outer: &[Ladder, Crystals],
                across: Girder,
                along: Cables,
                hanging: Stalactites,
                stone: Colour(0xa0_8464),
                litter: 0.16,
                ..depot
            },
        }
    }

    pub fn palette(self) -> Palette {
        use Material::*;
        match self {
            Self::Depot => Palette {
                floor: Floor.into(),
                ceiling: Ribs.tinted(0x60_666e),
                outer: Concrete.tinted(0x98_9490),
                column: Concrete.into(),
                wall: Plating.tinted(0x58_8098),
                lamp: 0xff_e4c0,
            },
            Self::Foundry => Palette {
                floor: Floor.tinted(0x88_807c),
                ceiling: Pipes.tinted(0x80_7874),
                outer: Embers.into(),
                column: Pipes.into(),
                wall: Ribs.tinted(0x90_8078),
                lamp: 0xff_c890,
            },
            Self::Glacier => Palette {
                floor: Rock.tinted(0xa8_b4c4),
                ceiling: Ice.tinted(0x50_7090),
                outer: Ice.into(),
                column: Ice.into(),
                wall: Plating.tinted(0xb0_b8c0),
                lamp: 0xd0_e4ff,
            },
            Self::Control => Palette {
                floor: Floor.tinted(0x68_7078),
                ceiling: Pipes.tinted(0x58_6064),
                outer: Circuit.tinted(0x20_a080),
                column: Ribs.tinted(0x48_88a8),
                wall: Plating.tinted(0x98_a070),
                lamp: 0xec_f4ff,
            },
            Self::Quarry => Palette {
                floor: Granite.tinted(0xa8_9c88),
                ceiling: Rock.tinted(0x68_645c),
                outer: Ore.into(),
                column: Ribs.tinted(0xb8_9060),
                wall: Strata.tinted(0xc0_a480),
                lamp: 0xff_dca8,
            },
        }
    }
}

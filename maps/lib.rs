//! The text of the mines, arenas and campaign that are built into the program.

pub const CAMPAIGN: &str = include_str!("campaign.mission");

/// A map's name, and what gives its text.
pub type Shipped = (&'static str, fn() -> &'static str);

#[cfg(not(packed_mines))]
macro_rules! mine {
    ($name:literal) => {
        ($name, || include_str!(concat!($name, ".mine")))
    };
}

/// `build.rs` packs the mines for a browser. Each is unpacked when it is first asked for.
#[cfg(packed_mines)]
macro_rules! mine {
    ($name:literal) => {
        ($name, || {
            static TEXT: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
                unpack(include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".mine")))
            });
            &TEXT
        })
    };
}

#[cfg(packed_mines)]
fn unpack(packed: &[u8]) -> String {
    let reader = lzma_rust2::LzmaReader::new_mem_limit(packed, u32::MAX, None);
    reader.and_then(std::io::read_to_string).expect("build.rs has packed it")
}

macro_rules! arena {
    ($name:literal) => {
        ($name, || include_str!(concat!($name, ".arena")))
    };
}

/// In playing order.
pub const MINES: &[Shipped] = &[
    mine!("lantern-well"),
    mine!("blind-drift"),
    mine!("cinder-shaft"),
    mine!("night-shift"),
    mine!("long-fall"),
    mine!("roundhouse"),
    mine!("fourfold"),
    mine!("tailrace"),
    mine!("the-maw"),
];

/// The mines that are made for dogfights.
pub const DOGFIGHT_MINES: &[Shipped] = &[mine!("bell-pit"), mine!("crosscut"), mine!("smelter")];

pub fn all_mines() -> impl Iterator<Item = &'static Shipped> {
    MINES.iter().chain(DOGFIGHT_MINES)
}

/// In playing order.
pub const ARENAS: &[Shipped] = &[
    arena!("colonnade"),
    arena!("cargo-bay"),
    arena!("crucible"),
    arena!("switchback"),
    arena!("long-gallery"),
];

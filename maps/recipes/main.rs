//! Builds the shipped mines anew: `cargo run --example campaign`.

mod blind_drift;
mod cinder_shaft;
mod dogfights;
mod fourfold;
mod kit;
mod lantern_well;
mod long_fall;
mod night_shift;
mod roundhouse;
mod tailrace;
mod the_maw;

use std::path::{Path, PathBuf};

use winze::map::PropKind::{self, *};
use winze::map::build::Decor;

/// A mine's name, what digs it, the colour of its machines, and its landmarks.
type Recipe = (&'static str, fn() -> kit::Built<kit::Map>, u32, &'static [PropKind]);

const RECIPES: [Recipe; 12] = [
    ("lantern-well", lantern_well::build, 0xd0_9428, &[Headframe, Drill, Geode, Tank]),
    ("blind-drift", blind_drift::build, 0xb8_5428, &[Excavator, Crusher, Drill, Pump]),
    ("cinder-shaft", cinder_shaft::build, 0xc8_8020, &[Excavator, Geode, Ladle, Drill]),
    ("night-shift", night_shift::build, 0xb8_b0a0, &[Geode, Drill, Transformer, Headframe]),
    ("long-fall", long_fall::build, 0xb0_4030, &[Headframe, Ladle, Tank, Geode]),
    ("roundhouse", roundhouse::build, 0x48_88a0, &[Crusher, Excavator, Tank, Ladle]),
    ("fourfold", fourfold::build, 0xd0_9428, &[Drill, Geode, Ladle, Pump, Crusher]),
    ("tailrace", tailrace::build, 0xc0_6828, &[Pump, Tank, Headframe, Transformer]),
    ("the-maw", the_maw::build, 0x98_3828, &[Ladle, Crusher, Geode, Drill, Excavator]),
    ("bell-pit", dogfights::bell_pit, 0xc8_8020, &[Headframe, Geode, Drill, Pump]),
    ("crosscut", dogfights::crosscut, 0x48_88a0, &[Transformer, Tank, Pump, Crusher, Drill]),
    ("smelter", dogfights::smelter, 0xb0_4030, &[Ladle, Crusher, Tank, Excavator]),
];

fn build(&(_, dig, paint, landmarks): &Recipe) -> kit::Built<kit::Map> {
    let mut map = dig()?;
    map.dress(&Decor::new(paint.into()).with_paint(kit::Colour(paint)).with_landmarks(landmarks));
    Ok(map)
}

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("maps/{name}.mine"))
}

fn main() -> std::io::Result<()> {
    RECIPES.iter().try_for_each(|recipe @ (name, ..)| {
        let map =
            build(recipe).map_err(|error| std::io::Error::other(format!("{name}: {error}")))?;
        std::fs::write(file(name), map.to_text())
    })
}

#[test]
fn each_shipped_file_is_what_its_recipe_builds() {
    for recipe @ (name, ..) in &RECIPES {
        assert!(
            build(recipe).unwrap().to_text() == std::fs::read_to_string(file(name)).unwrap(),
            "{name}"
        );
    }
}

//! A map tool in a few lines: it finds the sector that sees the most others.
//!
//! `cargo run --example survey -- MAP`

use winze::map::{Level, MapError, Mission};
use winze::world::SectorId;

/// The sector, and how many others' middles can be seen from its own.
fn best_lookout(level: &Level) -> Option<(SectorId, usize)> {
    let world = level.world();
    let sectors = 0..world.sector_count() as SectorId;
    let sees = |from, to| {
        from != to && world.sight_exact(world.centre(from), world.centre(to), level.gates())
    };
    let counted =
        sectors.clone().map(|from| (from, sectors.clone().filter(|&to| sees(from, to)).count()));
    counted.max_by_key(|&(_, seen)| seen)
}

fn main() -> Result<(), MapError> {
    let mission = Mission::open(std::env::args_os().nth(1).unwrap_or("cinder-shaft".into()))?;
    for (index, name) in mission.names().enumerate() {
        if let Some((sector, seen)) = best_lookout(&mission.load(index)?) {
            println!("{name}: sector {sector} sees {seen} others");
        }
    }
    Ok(())
}

#[test]
fn a_straight_tunnel_is_seen_whole() {
    use winze::glam::Vec3;
    use winze::map::build::{Lining, Outline};
    let (mut map, rock) = (winze::map::Map::new(""), Lining::all(winze::map::Material::Rock));
    map.room(Vec3::ZERO, &Outline::rectangle(20.0, 20.0), 20.0, rock).unwrap();
    map.dig(map.face_towards(0, Vec3::X), rock).unwrap().extrude(80.0, 4).unwrap();
    assert_eq!(best_lookout(&Level::new(map, "").unwrap()).unwrap().1, 4);
}

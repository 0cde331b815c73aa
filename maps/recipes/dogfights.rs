//! The mines for dogfights. Every room has at least two ways out and a colour of its own, there are
//! no doors, and the best weapon lies where it is most dangerous to fetch.

use crate::kit::*;
use Pickup::*;

/// One start in each room, facing its middle. The game finds more in the tunnels, as far from these as can be.
fn add_starts(map: &mut Map, rooms: &[Chamber]) -> Built {
    for (number, room) in rooms.iter().enumerate() {
        let place = map.centre(room.sector([0.8, 0.4, 0.8]));
        let pose = Pose::new(place, (room.point(Vec3::ZERO) - place.at).with_y(0.0), UP);
        if number == 0 { map.set_start(pose) } else { map.add_dogfight_start(pose) }?;
    }
    Ok(())
}

/// A shaft that widens downward, with three caves round it at three depths. Fights go up and down.
pub fn bell_pit() -> Built<Map> {
    let map = &mut Map::new("Bell Pit");
    let road = Road::new(roadway(), cladding(Material::Ribs.tinted(0x98_8060)), WORK_LAMP);
    let lining = Lining::new(
        Material::Water.tinted(0x50_b8ff),
        Material::Strata.tinted(0xb8_a088),
        Material::Daylight,
    );
    let pit = map.chamber(
        Vec3::ZERO,
        0.0,
        &tower(38.0, &[70.0, 84.0, 80.0, 66.0, 54.0, 46.0, 40.0]),
        lining,
    )?;
    for (height, colour) in [(-0.7, 0x70_c0ff), (0.0, 0xff_d8a0), (0.7, 0xff_f0d8)] {
        glow(map, &pit, [0.0, height, 0.0], colour, 1.2, 140.0)?;
    }
    let mut caves = Vec::new();
    for (way, height, rock, light, gun) in [
        (vec3(0.0, 0.0, -1.0), -70.0, Material::Ice.tinted(0x80_b4d4), 0x90_d0ff, Spread),
        (vec3(0.87, 0.0, 0.5), 0.0, Material::Granite.tinted(0x90_a088), 0x90_ffb0, RapidGun),
        (vec3(-0.87, 0.0, 0.5), 70.0, Material::Basalt.tinted(0x98_7868), 0xff_a060, QuadLaser),
    ] {
        let centre = pit.point(Vec3::ZERO) + way * 250.0 + UP * height;
        let room = map.chamber(centre, 0.0, &cave([3, 2, 3], 42.0, &[]), Lining::all(rock))?;
        light_up(map, &room, light, light)?;
        stock(
            map,
            &room,
            &[
                (gun, [0.0, 0.4, 0.0]),
                (Laser, [0.0, -0.4, 0.0]),
                (Shield, [0.7, -0.4, 0.0]),
                (RocketPack, [-0.7, 0.4, 0.0]),
            ],
        )?;
        road.link(map, side(&room, -way), side(&pit, way + UP * height / 70.0));
        caves.push(room);
    }
    for (from, to, supply) in [(0, 1, Ammo), (1, 2, Mines), (2, 0, Cloak)] {
        let outward = |from: usize, to: usize| {
            let [here, there] = [from, to].map(|cave| caves[cave].point(Vec3::ZERO).with_y(0.0));
            side(&caves[from], (there - here).normalize() + here.normalize() * 0.5)
        };
        let way = road.link(map, outward(from, to), outward(to, from));
        way.recharge(map);
        put(map, Item::Pickup(supply), way.0[way.0.len() / 3])?;
    }
    stock(
        map,
        &pit,
        &[
            (Plasma, [0.0; 3]),
            (HomingPack, [0.0, 0.9, 0.0]),
            (HeavyMissile, [0.0, -0.9, 0.0]),
            (Shield, [0.0, -0.5, 0.0]),
        ],
    )?;
    add_starts(map, &caves)?;
    Ok(map.clone())
}

/// Four pump rooms round a pillared crossing, close together. It suits two to eight.
pub fn crosscut() -> Built<Map> {
    let map = &mut Map::new("Crosscut");
    let road = Road::new(roadway(), cladding(Material::Concrete.tinted(0xa8_a498)), COLD_STRIP);
    let duct = Road::new(
        Outline::bevelled(24.0, 22.0, 5.0),
        cladding(Material::Ribs.tinted(0x78_8898)),
        AMBER_LAMP,
    );
    let shape = hall([5, 2, 5], Vec3::splat(28.0), &[[1, 1], [1, 3], [3, 1], [3, 3]]);
    let crossing =
        map.chamber(Vec3::ZERO, 0.0, &shape, cladding(Material::Concrete.tinted(0xc8_c4b8)))?;
    light_up(map, &crossing, 0xff_f0d8, 0xff_e8c8)?;
    stock(map, &crossing, &[(Plasma, [0.0, 0.5, 0.0]), (Splitter, [0.0, -0.5, 0.0])])?;
    let ways = [AHEAD, RIGHT, BEHIND, LEFT];
    let mut rooms = Vec::new();
    for (way, (height, paint, light, gun)) in ways.into_iter().zip([
        (30.0, 0x58_78b0, 0x70_a8ff, Spread),
        (-30.0, 0xb0_6048, 0xff_8860, RapidGun),
        (30.0, 0x58_9868, 0x80_ffa0, QuadLaser),
        (-30.0, 0xb0_9848, 0xff_d860, Charge),
    ]) {
        let lining = cladding(Material::Plating.tinted(paint));
        let room = map.chamber(
            way * 205.0 + UP * height,
            0.0,
            &hall([3, 2, 3], Vec3::splat(30.0), &[]),
            lining,
        )?;
        light_up(map, &room, light, light)?;
        stock(
            map,
            &room,
            &[(gun, [0.0, 0.5, 0.0]), (Shield, [0.7, -0.5, 0.0]), (Laser, [-0.7, 0.5, 0.0])],
        )?;
        let cut = road.link(map, side(&crossing, way), side(&room, -way));
        put(map, Item::Pickup(Energy), cut.0[cut.0.len() / 2])?;
        rooms.push(room);
    }
    for (from, supply) in [RocketPack, Ammo, HomingPack, Mines].into_iter().enumerate() {
        let to = (from + 1) % rooms.len();
        let way = duct.link(map, side(&rooms[from], ways[to]), side(&rooms[to], ways[from]));
        put(map, Item::Pickup(supply), way.0[way.0.len() / 3])?;
        if from % 2 == 0 {
            way.recharge(map);
        }
    }
    add_starts(map, &rooms)?;
    Ok(map.clone())
}

/// One great hall over molten rock, with a gallery on each side. It suits sixteen, and two teams.
pub fn smelter() -> Built<Map> {
    let map = &mut Map::new("Smelter");
    let road = Road::new(
        Outline::bevelled(30.0, 26.0, 6.0),
        cladding(Material::Ribs.tinted(0x88_7868)),
        WORK_LAMP,
    );
    let lining = Lining::new(
        Material::Embers.tinted(0xff_6c14),
        Material::Basalt.tinted(0x98_8880),
        Material::Pipes,
    );
    let shape = hall([5, 3, 7], Vec3::splat(38.0), &[[1, 1], [3, 1], [1, 5], [3, 5]]);
    let furnace = map.chamber(Vec3::ZERO, 0.0, &shape, lining)?;
    paint(
        map,
        &furnace,
        Material::Lava,
        &[
            [0.0, -1.0, 0.0],
            [0.4, -1.0, 0.0],
            [-0.4, -1.0, 0.0],
            [0.0, -1.0, 0.3],
            [0.0, -1.0, -0.3],
        ],
    );
    light_up(map, &furnace, 0xc0_d8ff, 0xff_b070)?;
    for end in [-0.8, 0.8] {
        glow(map, &furnace, [0.0, 0.6, end], 0xb0_d0ff, 1.1, 130.0)?;
        stock(map, &furnace, &[(Plasma, [0.0, 0.0, end]), (Shield, [0.0, 0.7, end * 0.4])])?;
    }
    stock(map, &furnace, &[(HeavyMissile, [0.0, -0.7, 0.0]), (Cloak, [0.0, 0.7, 0.0])])?;
    let mut galleries = Vec::new();
    for (way, paint, light) in [(LEFT, 0x58_78b0, 0x80_b8ff), (RIGHT, 0xb0_9848, 0xff_d870)] {
        let shape = hall([3, 2, 7], Vec3::splat(30.0), &[[1, 2], [1, 4]]);
        let gallery = map.chamber(
            way * 235.0 + UP * 20.0,
            0.0,
            &shape,
            cladding(Material::Plating.tinted(paint)),
        )?;
        light_up(map, &gallery, light, light)?;
        stock(
            map,
            &gallery,
            &[
                (Spread, [0.0, 0.5, 0.0]),
                (QuadLaser, [0.7, 0.5, 0.3]),
                (RapidGun, [-0.7, 0.5, -0.3]),
                (Laser, [0.0, -0.5, 0.6]),
                (Laser, [0.0, -0.5, -0.6]),
                (Shield, [0.0, -0.5, 0.0]),
                (Ammo, [0.7, -0.5, -0.3]),
            ],
        )?;
        for end in [AHEAD, BEHIND] {
            let tap =
                road.link(map, side(&gallery, end * 1.2 - way), side(&furnace, end * 1.2 + way));
            put(map, Item::Pickup(RocketPack), tap.0[tap.0.len() / 2])?;
        }
        galleries.push(gallery);
    }
    for (way, supply) in [(UP, HomingPack), (AHEAD, Mines)] {
        let flue = road.link(map, side(&galleries[0], way), side(&galleries[1], way));
        flue.recharge(map);
        put(map, Item::Pickup(supply), flue.0[flue.0.len() / 3])?;
    }
    add_starts(map, &galleries)?;
    Ok(map.clone())
}

//! Learning to fly. Each stretch asks for one more way of moving: a slalom, a roll, a dive, a climb.
//! All ways meet in the well, with the blue key and the exit at its top, and the blue door at its foot.

use crate::kit::*;

const MOSS: Surface = Material::Granite.tinted(0x78_9060);
const GRANITE: Surface = Material::Granite.tinted(0xa8_a090);
const CLAY: Surface = Material::Strata.tinted(0xb0_9468);
const GOLD: Surface = Material::Ore.tinted(0xff_d040);
const POOL: Surface = Material::Water.tinted(0x30_d0c0);

pub fn build() -> Built<Map> {
    let map = &mut Map::new("Lantern Well");
    let start = dock(map, Vec3::ZERO, 0xb8_a078, 0xff_e0b0)?;
    let slalom = colonnade(map, start)?;
    let lake = lake(map, &slalom)?;
    let well = well(map, &lake)?;
    let house = engine_house(map, &well)?;
    // One small den, by the reactor, shows what a call does.
    den(map, side(&house, UP), &[Gunner, Scout, Gunner]);
    crew(map, side(&lake, BEHIND), GOLD, &[Gunner, Gunner])?;
    crew(map, side(&slalom, LEFT), GOLD, &[Gunner])?;
    cache(
        map,
        side(&house, DOWN),
        BarrierKind::Door,
        Material::Floor.into(),
        &prizes([Pickup::Laser, Pickup::Shield]),
    );
    set_times(map, 16.0, 180.0);
    Ok(map.clone())
}

fn raw() -> Lining {
    Lining::new(MOSS, GRANITE, CLAY)
}

fn wide() -> Outline {
    Outline::bevelled(34.0, 28.0, 8.0)
}

fn colonnade(map: &mut Map, start: FaceId) -> Built<Chamber> {
    let mut road = adit(map, start, &wide(), Lining::new(Material::Floor, GRANITE, CLAY))?;
    road.extrude(40.0, 2)?
        .bend(LEFT, 45.0, 80.0, 3)?
        .bend(RIGHT, 45.0, 80.0, 3)?
        .bar(BarrierKind::Door, Material::Door);
    let pillars = [[1, 5], [0, 3], [2, 3], [1, 1]];
    let slalom = road.open_into(
        &hall([3, 2, 7], vec3(34.0, 24.0, 32.0), &pillars),
        Lining::new(Material::Floor, CLAY, GRANITE),
        [0.0, -0.5, 1.0],
    )?;
    light(&mut road, 3, WORK_LAMP);
    fit(&mut road, 11, 3, DOWN, Material::Arrow);
    hang(
        map,
        &slalom,
        AMBER_LAMP,
        &[
            [-0.7, 1.0, 0.55],
            [0.7, 1.0, 0.55],
            [0.0, 1.0, 0.0],
            [-0.7, 1.0, -0.55],
            [0.7, 1.0, -0.55],
        ],
    );
    glow(map, &slalom, [0.0, -0.5, 0.3], 0xff_e0b0, 1.0, 90.0)?;
    glow(map, &slalom, [0.0, -0.5, -0.9], 0x80_ffe0, 1.0, 70.0)?;
    stock(
        map,
        &slalom,
        &[
            (Pickup::Energy, [-0.7, -0.5, 0.55]),
            (Pickup::Shield, [0.0, 0.5, 0.0]),
            (Pickup::Laser, [0.7, -0.5, -0.55]),
        ],
    )?;
    station(map, &slalom, Habit::Sleep, &[(Scout, [-0.7, 0.5, -0.9])])?;
    secret(
        map,
        slalom.wall([1.0, -0.5, 0.3]),
        BarrierKind::Blastable,
        CLAY,
        &prizes([Pickup::RocketPack, Pickup::Shield]),
    )?;
    Ok(slalom)
}

/// The road to it rolls right over, and then dives.
fn lake(map: &mut Map, slalom: &Chamber) -> Built<Chamber> {
    let mut road = adit(
        map,
        slalom.wall([0.0, -0.5, -1.0]),
        &wide(),
        cladding(Material::Ribs.tinted(0xb0_9060)),
    )?;
    road.extrude(20.0, 1)?.twist(360.0, 260.0, 18)?;
    fit(&mut road, 18, 2, DOWN, Material::Arrow);
    post(road.line(raw()).bend(DOWN, 85.0, 50.0, 5)?.extrude(60.0, 3)?, Gunner, Habit::Patrol)?;
    let lake = road.open_into(
        &cave([5, 2, 4], 36.0, &[[1, 1], [3, 2]]),
        Lining::new(POOL, MOSS, GRANITE),
        [0.0, 1.0, 0.3],
    )?;
    light(&mut road, 3, WORK_LAMP);
    paint(
        map,
        &lake,
        GOLD,
        &[[-1.0, 0.4, 0.3], [0.4, 0.4, 1.0], [-0.4, 0.4, -1.0], [0.8, 1.0, -0.3]],
    );
    glow(map, &lake, [0.0, 0.5, -0.3], 0xff_e8b0, 1.5, 130.0)?;
    guard(map, &lake, &[(Scout, [-0.8, 0.5, 0.7]), (Gunner, [0.8, -0.5, -0.7])])?;
    stock(
        map,
        &lake,
        &[(Pickup::RapidGun, [0.0, -0.5, 0.3]), (Pickup::Energy, [-0.8, -0.5, -0.7])],
    )?;
    secret(
        map,
        lake.wall([-0.4, -1.0, 0.3]),
        BarrierKind::Illusion,
        POOL,
        &prizes([Pickup::Shield, Pickup::Life]),
    )?;

    let mut hut = adit(map, lake.wall([-1.0, 0.4, -0.3]), &roadway(), cladding(Material::Plating))?;
    recharge(
        hut.bar(BarrierKind::Door, Material::Door).extrude(16.0, 1)?,
        cladding(Material::Plating),
    )?;
    for _ in 0..2 {
        let sector = hut.extrude(16.0, 1)?.end().sector;
        put(hut.map(), Item::Hostage, sector)?;
    }
    light(&mut hut, 3, WORK_LAMP);
    Ok(lake)
}

fn well(map: &mut Map, lake: &Chamber) -> Built<Chamber> {
    let mut road = adit(map, lake.wall([1.0, 0.4, -0.3]), &wide(), raw())?;
    road.extrude(60.0, 3)?.bend(LEFT, 60.0, 70.0, 4)?;
    post(&mut road, Scout, Habit::Patrol)?;
    let shape = tower(40.0, &[44.0, 62.0, 70.0, 66.0, 56.0, 46.0, 42.0, 44.0, 52.0, 40.0, 26.0]);
    let well = road.extrude(40.0, 2)?.open_into(
        &shape,
        Lining::new(POOL, GRANITE, Material::Daylight),
        [0.0, -0.5, 1.0],
    )?;
    light(&mut road, 3, WORK_LAMP);
    // Lanterns climb the wall in two spirals.
    for storey in 0..9 {
        for start in [1, 5] {
            let turn = Vec3::from(
                [(1.0, 0.0), (0.7, 0.7), (0.0, 1.0), (-0.7, 0.7)].map(|(x, z)| [x, 0.0, z])
                    [(start + storey) % 4],
            );
            let face = map.face_towards(
                well.sectors().start + storey as u32,
                if (start + storey) % 8 < 4 { turn } else { -turn },
            );
            map.decorate(face, AMBER_LAMP);
        }
    }
    paint(
        map,
        &well,
        MOSS,
        &[[1.0, -0.9, 0.0], [-1.0, -0.9, 0.0], [0.0, -0.9, 1.0], [0.0, -0.9, -1.0]],
    );
    glow(map, &well, [0.0, 0.3, 0.0], 0xd8_ecff, 1.2, 160.0)?;
    glow(map, &well, [0.0, -0.7, 0.0], 0xff_d8a0, 1.3, 140.0)?;
    guard(map, &well, &[(Gunner, [0.0, 0.5, 0.0]), (Scout, [0.0, 0.1, 0.0])])?;
    stock(map, &well, &[(Pickup::BlueKey, [0.0, 0.9, 0.0]), (Pickup::Shield, [0.0, -0.1, 0.0])])?;

    // The miners' stair winds down the outside.
    let mut stair =
        adit(map, well.wall([1.0, 0.7, 0.0]), &roadway(), cladding(Material::Concrete))?;
    stair.extrude(30.0, 2)?.bend(LEFT, 90.0, 34.0, 4)?.corkscrew(LEFT, 130.0, 128.0, -70.0, 13)?;
    post(&mut stair, Rammer, Habit::Patrol)?;
    leave(stair.corkscrew(LEFT, 330.0, 128.0, -120.0, 30)?, Pickup::HomingPack)?;
    light(stair.lead_to(well.wall([-1.0, -0.3, 0.0]))?, 4, WORK_LAMP);
    way_out(map, well.wall([0.0, 0.7, -1.0]), 400.0)?;
    Ok(well)
}

fn engine_house(map: &mut Map, well: &Chamber) -> Built<Chamber> {
    let lining = cladding(Material::Ribs.tinted(0x98_8060));
    let mut road = adit(map, well.wall([0.0, -0.7, -1.0]), &roadway(), lining)?;
    road.bar(Barrier::keyed(Key::Blue), Material::Door)
        .extrude(40.0, 2)?
        .bend(DOWN, 40.0, 50.0, 2)?
        .bend(UP, 40.0, 50.0, 2)?;
    let house = road.extrude(40.0, 2)?.open_into(
        &hall([5, 2, 3], vec3(30.0, 30.0, 36.0), &[[1, 1], [3, 1]]),
        lining,
        [0.8, 0.5, 1.0],
    )?;
    light(&mut road, 3, COLD_STRIP);
    hang(
        map,
        &house,
        WORK_LAMP,
        &[[0.0, 1.0, 0.7], [0.0, 1.0, -0.7], [0.8, 1.0, 0.0], [-0.8, 1.0, 0.0]],
    );
    hang(map, &house, Material::Hazard, &[[0.0, -1.0, 0.0]]);
    hang(
        map,
        &house,
        Material::Screen,
        &[[0.0, -0.5, -1.0], [-0.4, -0.5, -1.0], [0.4, -0.5, -1.0]],
    );
    glow(map, &house, [0.0, 0.5, 0.0], 0xff_b070, 1.2, 110.0)?;
    guard(map, &house, &[(Gunner, [-0.8, 0.5, -0.7]), (Gunner, [0.8, -0.5, -0.7])])?;
    stock(map, &house, &[(Pickup::Shield, [-0.8, -0.5, 0.7])])?;
    put(map, Item::Reactor, house.sector([0.0, -0.5, 0.0]))?;
    Ok(house)
}

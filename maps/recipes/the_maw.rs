//! The boss. From a rotunda, the armoury has the blue key and the hatchery, behind the blue door, the
//! red one. The red door opens on the gullet, which winds down to the boring machine's lair.

use crate::kit::*;

const FLESH: Surface = Material::Strata.tinted(0xb0_5848);
const CHAR: Surface = Material::Basalt.tinted(0x70_6060);
const IRON: Surface = Material::Ribs.tinted(0x98_6860);
const ACID: Surface = Material::Lava.tinted(0xb0_ff20);
const RED_LAMP: Surface = Material::Lamp.tinted(0xff_9070);

pub fn build() -> Built<Map> {
    let map = &mut Map::new("The Maw");
    // The ship starts in the machine's own bore, which shows how large it is.
    let bore = map.room(Vec3::Z * 120.0, &Outline::regular(12, 30.0), 30.0, Lining::all(FLESH))?;
    map.set_start(Pose::new(map.centre(bore), AHEAD, UP))?;
    let mut road = map.dig(map.face_towards(bore, AHEAD), raw())?;
    for _ in 0..4 {
        road.line(Lining::all(Material::Embers))
            .extrude(4.0, 1)?
            .line(Lining::all(FLESH))
            .twist(15.0, 36.0, 1)?;
    }
    road.line(raw())
        .reshape(&roadway(), 30.0)?
        .bar(BarrierKind::Door, Material::Door)
        .bend(LEFT, 40.0, 60.0, 2)?
        .bend(RIGHT, 40.0, 60.0, 2)?;
    let lining = Lining::new(Material::Floor, IRON, Material::Pipes);
    let rotunda =
        road.open_into(&tower(34.0, &[36.0, 64.0, 64.0, 64.0, 30.0]), lining, [0.0, 0.25, 1.0])?;
    light(&mut road, 3, RED_LAMP);
    hang(
        map,
        &rotunda,
        RED_LAMP,
        &[[0.7, 0.25, 0.71], [-0.7, 0.25, 0.71], [0.7, 0.25, -0.71], [-0.7, 0.25, -0.71]],
    );
    glow(map, &rotunda, [0.0, -0.25, 0.0], 0xff_e0c0, 1.3, 120.0)?;
    guard(map, &rotunda, &[(Gunner, [0.0, 0.75, 0.0]), (Scout, [0.0, -0.75, 0.0])])?;
    stock(map, &rotunda, &[(Pickup::Laser, [0.0, -0.25, 0.0])])?;
    let store = armoury(map, &rotunda)?;
    let nest = hatchery(map, &rotunda)?;
    let lair = lair(map, &rotunda)?;
    way_out(map, rotunda.wall(UP), 400.0)?;
    den(map, side(&rotunda, AHEAD), &[Gunner, Rammer, Gunner, Gunner]);
    den(map, side(&rotunda, BEHIND + RIGHT), &[Rammer, Gunner, Rammer, Gunner, Gunner]);
    warren(map, side(&store, LEFT), side(&store, UP), &[Gunner, Gunner, Rammer, Gunner, Rammer]);
    den(map, side(&store, DOWN), &[Gunner, Heavy, Gunner, Gunner, Rammer]);
    warren(map, side(&nest, UP), side(&nest, BEHIND), &[Rammer, Rammer, Gunner, Gunner, Scout]);
    den(map, side(&nest, AHEAD), &[Gunner, Rammer, Gunner, Gunner, Heavy]);
    den(map, side(&lair, AHEAD), &[Gunner, Rammer, Scout, Gunner, Rammer, Gunner]);
    set_times(map, 19.0, 390.0);
    Ok(map.clone())
}

fn raw() -> Lining {
    Lining::new(CHAR, FLESH, FLESH)
}

fn armoury(map: &mut Map, rotunda: &Chamber) -> Built<Chamber> {
    use Pickup::*;
    let lining = cladding(Material::Plating.tinted(0x70_7c90));
    let mut road = adit(map, rotunda.wall([-1.0, 0.25, 0.0]), &roadway(), lining)?;
    post(
        road.extrude(40.0, 2)?.bend(UP, 40.0, 60.0, 2)?.bend(DOWN, 40.0, 60.0, 2)?,
        Gunner,
        Habit::Patrol,
    )?;
    let store = road.open_into(
        &hall([5, 2, 5], vec3(28.0, 26.0, 30.0), &[[1, 1], [3, 1], [2, 3]]),
        lining,
        [0.8, 0.5, 1.0],
    )?;
    light(&mut road, 3, COLD_STRIP);
    hang(
        map,
        &store,
        WORK_LAMP,
        &[
            [0.0, 1.0, 0.0],
            [0.8, 1.0, 0.4],
            [-0.8, 1.0, 0.4],
            [0.0, 1.0, -0.8],
            [0.8, 1.0, -0.8],
            [-0.8, 1.0, -0.8],
        ],
    );
    hang(map, &store, Material::Screen, &[[-0.4, -0.5, -1.0], [0.4, -0.5, -1.0]]);
    glow(map, &store, [0.0, -0.5, 0.0], 0xa0_c8ff, 1.0, 100.0)?;
    guard(
        map,
        &store,
        &[
            (Heavy, [0.0, 0.5, -0.4]),
            (Gunner, [-0.8, 0.5, 0.0]),
            (Scout, [-0.8, -0.5, 0.8]),
            (Rammer, [0.8, -0.5, -0.8]),
        ],
    )?;
    stock(
        map,
        &store,
        &[
            (BlueKey, [0.0, -0.5, -0.8]),
            (QuadLaser, [-0.8, -0.5, -0.8]),
            (HomingPack, [0.8, -0.5, 0.0]),
            (Shield, [-0.4, -0.5, 0.4]),
            (Plasma, [0.0, -0.5, 0.0]),
        ],
    )?;
    secret(
        map,
        store.wall([0.0, 0.5, -1.0]),
        BarrierKind::Door,
        Material::Plating.tinted(0x70_7c90),
        &prizes([HeavyMissile, HeavyMissile, Shield]),
    )?;
    let mut back = adit(map, store.wall([-0.4, -0.5, 1.0]), &roadway(), lining)?;
    recharge(&mut back, lining)?;
    light(back.lead_to(rotunda.wall([-0.71, -0.25, 0.7]))?, 3, COLD_STRIP);
    Ok(store)
}

fn hatchery(map: &mut Map, rotunda: &Chamber) -> Built<Chamber> {
    let mut road = adit(map, rotunda.wall([1.0, 0.25, 0.0]), &roadway(), raw())?;
    road.bar(Barrier::keyed(Key::Blue), Material::Door)
        .reshape(&Outline::regular(5, 16.0), 20.0)?;
    post(road.corkscrew(LEFT, 360.0, 42.0, 90.0, 16)?, Ambusher, Habit::Normal)?;
    let tripwire = road.extrude(60.0, 3)?.end();
    let cave = road.open_into(
        &cave([4, 3, 4], 34.0, &[[1, 1], [2, 2]]),
        Lining::new(ACID, CHAR, FLESH),
        BEHIND,
    )?;
    light(&mut road, 4, Material::Strip.tinted(0xc0_ff60));
    glow(map, &cave, [0.7, 0.6, -0.3], 0xff_c0a0, 1.2, 120.0)?;
    let nest = adit(map, cave.wall([1.0, 0.0, -0.3]), &roadway(), Lining::all(Material::Veins))?
        .extrude(20.0, 1)?
        .end();
    map.make_generator(nest.sector, &[Scout, Rammer]);
    map.add_trigger(tripwire, Action::StartGenerators, &[nest]);
    guard(
        map,
        &cave,
        &[(MineLayer, [-0.7, 0.0, -0.7]), (Gunner, [0.7, 0.6, -0.7]), (Ambusher, [-0.7, 0.6, 0.3])],
    )?;
    stock(
        map,
        &cave,
        &[
            (Pickup::RedKey, [0.3, 0.0, -0.7]),
            (Pickup::Shield, [-0.7, 0.0, 0.7]),
            (Pickup::Splitter, [0.7, 0.0, 0.7]),
            (Pickup::Energy, [-0.3, 0.6, -0.7]),
        ],
    )?;
    secret(
        map,
        cave.wall([-0.3, 0.0, -1.0]),
        BarrierKind::Door,
        Material::Door.into(),
        &[Item::Hostage; 3],
    )?;
    secret(
        map,
        cave.wall([-1.0, 0.0, 0.3]),
        BarrierKind::Blastable,
        CHAR,
        &prizes([Pickup::Invulnerability]),
    )?;
    Ok(cave)
}

fn lair(map: &mut Map, rotunda: &Chamber) -> Built<Chamber> {
    use Pickup::*;
    let mut gullet = adit(map, rotunda.wall(DOWN), &roadway(), Lining::all(IRON))?;
    gullet.bar(Barrier::keyed(Key::Red), Material::Door).extrude(16.0, 1)?;
    // It narrows and widens like a throat, with a ring of teeth at each narrow.
    for number in 0..5 {
        gullet
            .line(Lining::all(FLESH))
            .reshape(&Outline::regular(8, 25.0), 20.0)?
            .bend(UP, 18.0, 90.0, 1)?;
        if number % 2 == 1 {
            post(&mut gullet, Gunner, Habit::Patrol)?;
        }
        gullet
            .reshape(&Outline::regular(8, 14.0), 18.0)?
            .line(Lining::all(Material::Concrete.tinted(0xe0_d8c0)))
            .extrude(7.0, 1)?;
        [LEFT, RIGHT].into_iter().for_each(|way| fit(&mut gullet, 1, 1, way, RED_LAMP));
    }
    recharge(&mut gullet, raw())?;
    leave(&mut gullet, Shield)?;
    let pillars = [[1, 3], [5, 3], [2, 1], [4, 1], [2, 5], [4, 5]];
    let lair = gullet.open_into(
        &cave([7, 3, 7], 42.0, &pillars),
        Lining::new(Material::Embers, FLESH, CHAR),
        BEHIND,
    )?;
    paint(
        map,
        &lair,
        Material::Embers,
        &[[1.0, 0.0, 0.0], [-1.0, 0.0, 0.0], [0.3, 0.0, -1.0], [-0.3, 0.0, -1.0]],
    );
    paint(map, &lair, Material::Lava, &[[0.0, -1.0, 0.0], [0.85, -1.0, -0.6], [-0.85, -1.0, -0.6]]);
    for spot in [[0.0, -0.6, 0.6], [0.0, -0.6, -0.85]] {
        map.make_recharge_room(lair.sector(spot));
        map.paint(map.face_towards(lair.sector(spot), DOWN), Material::Energy);
    }
    glow(map, &lair, [0.0, 0.6, 0.0], 0xc0_d8ff, 1.8, 190.0)?;
    station(map, &lair, Habit::Normal, &[(Boss, [0.0, 0.0, -0.3])])?;
    stock(
        map,
        &lair,
        &[
            (Shield, [-0.85, 0.0, 0.3]),
            (Shield, [0.85, 0.0, 0.3]),
            (Shield, [0.0, 0.0, 0.6]),
            (Shield, [0.0, 0.0, 0.3]),
            (Shield, [0.3, 0.0, 0.0]),
            (Shield, [-0.3, 0.0, 0.0]),
            (Shield, [0.3, 0.6, -0.3]),
            (Shield, [-0.3, 0.6, -0.3]),
            (Shield, [0.0, 0.6, 0.3]),
            (Energy, [-0.6, 0.6, 0.6]),
            (Energy, [0.6, 0.6, 0.6]),
            (RocketPack, [0.0, 0.6, 0.6]),
            (HomingPack, [0.0, 0.0, -0.85]),
        ],
    )?;
    Ok(lair)
}

//! Going unseen. Most of the shift is asleep in its sheds, and the rest has its face to the rock. Lit
//! roads with patrols join the rooms, and so do dark ducts that a pilot has to find.

use crate::kit::*;
use Pickup::*;

const STEEL: Surface = Material::Plating.tinted(0x58_6888);
const SHALE: Surface = Material::Strata.tinted(0x70_7888);
const SEAM: Surface = Material::Ore.tinted(0xff_b040);
const NIGHT_LIGHT: u32 = 0x60_90ff;

pub fn build() -> Built<Map> {
    let map = &mut Map::new("Night Shift");
    let road = Road::new(roadway(), cladding(Material::Concrete.tinted(0x98_9080)), AMBER_LAMP);
    let duct = Road::new(
        Outline::rectangle(18.0, 16.0),
        Lining::all(Material::Plating.tinted(0x60_6868)),
        Material::Strip.tinted(0x30_8070),
    );
    let first_shed = shed(map, Vec3::ZERO, [5, 2, 5], &[[1, 1], [3, 1], [1, 3], [3, 3]])?;
    let west = stope(map, vec3(-400.0, -40.0, -90.0))?;
    let long_shed = shed(map, vec3(350.0, 30.0, -190.0), [3, 2, 7], &[[1, 1], [1, 3], [1, 5]])?;
    let lamp_room = lamp_room(map, vec3(300.0, -20.0, -600.0))?;
    let north = stope(map, vec3(-120.0, -90.0, -700.0))?;
    let dynamo = dynamo(map, vec3(680.0, -90.0, -720.0))?;
    fan_room(map, &first_shed, &duct)?;
    // The first shed has no lookout. This one watches the far door, with its back to the sleepers.
    robot(map, Scout, Habit::Still, map.centre(long_shed.sector([-0.7, 0.5, -0.6])), AHEAD)?;

    let way = road.link(map, side(&first_shed, LEFT), side(&west, BEHIND));
    way.bar(map, BarrierKind::Door, Material::Door);
    patrol(map, &way, &[Gunner])?;
    counterattack(map, &way, first_shed.sector([0.0, 0.5, -0.4]), &[Scout, Gunner]);
    let way = road.link(map, side(&first_shed, RIGHT), side(&long_shed, BEHIND));
    way.lock(map, Key::Blue).recharge(map);
    patrol(map, &way, &[Gunner])?;
    let way = road.link(map, side(&long_shed, AHEAD), side(&lamp_room, BEHIND));
    way.bar(map, BarrierKind::Door, Material::Door);
    patrol(map, &way, &[Scout])?;
    let way = road.link(map, side(&lamp_room, LEFT), side(&north, BEHIND));
    way.bar(map, BarrierKind::Door, Material::Door);
    patrol(map, &way, &[Gunner, Rammer])?;
    counterattack(map, &way, lamp_room.sector([0.0, 0.25, 0.0]), &[Gunner, Rammer]);
    road.link(map, side(&lamp_room, RIGHT), side(&dynamo, BEHIND))
        .lock(map, Key::Gold)
        .recharge(map);
    for (from, to) in [
        (side(&first_shed, AHEAD), side(&west, AHEAD)),
        (side(&long_shed, LEFT), side(&north, AHEAD)),
    ] {
        let way = duct.link(map, from, to);
        way.bar(map, BarrierKind::Door, Material::Plating.tinted(0x60_6868));
        map.decorate(way.portal(map, 0), Material::Vent);
        put(map, Item::Pickup(Cloak), way.0[way.0.len() / 2])?;
    }
    exit_from(map, side(&first_shed, UP), 200.0);

    den(map, side(&first_shed, BEHIND + RIGHT), &[Gunner, Rammer, Gunner]);
    warren(
        map,
        side(&long_shed, UP),
        side(&long_shed, RIGHT + BEHIND),
        &[Gunner, Rammer, Gunner, Rammer, Gunner],
    );
    den(map, side(&lamp_room, AHEAD), &[Gunner, Gunner, Rammer, Scout, Gunner]);
    warren(
        map,
        side(&dynamo, RIGHT),
        side(&dynamo, AHEAD),
        &[Gunner, Rammer, Heavy, Gunner, Gunner],
    );
    for (stope, key) in [(&west, BlueKey), (&north, GoldKey)] {
        den(map, side(stope, UP), &[Gunner, Rammer, Gunner, Scout]);
        den(map, side(stope, DOWN), &[Rammer, Gunner, Gunner]);
        crew(map, side(stope, LEFT), SEAM, &[Gunner, Gunner, Rammer])?;
        stock(map, stope, &[(key, [-0.4, 0.0, -0.7])])?;
    }
    stock(map, &first_shed, &[(Laser, [0.0, 0.5, 0.4]), (QuadLaser, [-0.4, 0.5, 0.0])])?;
    stock(map, &long_shed, &[(Charge, [0.7, 0.5, 0.0]), (Mines, [-0.7, 0.5, 0.6])])?;
    cache(
        map,
        side(&dynamo, LEFT),
        BarrierKind::Illusion,
        STEEL,
        &prizes([Shield, Splitter, Life]),
    );
    cache(map, side(&north, RIGHT), BarrierKind::Door, Material::Door.into(), &[Item::Hostage; 3]);
    set_times(map, 25.0, 300.0);
    Ok(map.clone())
}

/// The ship starts behind a grate, looking in at the sleepers. A duct leads round and down to them.
fn fan_room(map: &mut Map, shed: &Chamber, duct: &Road) -> Built {
    let mut window =
        adit(map, shed.wall([0.0, -0.5, 1.0]), &Outline::rectangle(26.0, 24.0), cladding(STEEL))?;
    let grate = window.end();
    let room = window.extrude(24.0, 1)?.extrude(26.0, 1)?.end().sector;
    map.bar(grate, BarrierKind::Wall, Material::Grate);
    map.set_start(Pose::new(
        Place { sector: room, at: map.centre(room).at + vec3(6.0, 0.0, 7.0) },
        AHEAD + LEFT * 1.9,
        UP,
    ))?;
    let mut way = adit(map, map.face_towards(room, LEFT), &duct.outline, duct.lining)?;
    way.extrude(10.0, 1)?.lead_to(shed.wall([-0.8, 0.5, 1.0]))?;
    light(&mut way, 1, WORK_LAMP);
    Ok(())
}

/// Sleepers lie in rows on the floor.
fn shed(map: &mut Map, centre: Vec3, cells: [i32; 3], pillars: &[[i32; 2]]) -> Built<Chamber> {
    let shed =
        map.chamber(centre, 0.0, &hall(cells, vec3(30.0, 26.0, 30.0), pillars), cladding(STEEL))?;
    light_up(map, &shed, NIGHT_LIGHT, 0x80_a0ff)?;
    let berths = [
        [-0.7, -0.5, 0.0],
        [0.7, -0.5, 0.0],
        [0.0, -0.5, 0.0],
        [0.0, -0.5, 0.5],
        [0.7, -0.5, -0.8],
    ];
    for (spot, kind) in berths.into_iter().zip([Gunner, Gunner, Rammer, Gunner, Rammer]) {
        station(map, &shed, Habit::Sleep, &[(kind, spot)])?;
        map.decorate(map.face_towards(shed.sector(spot), DOWN), Material::Hazard);
    }

    stock(map, &shed, &[(Shield, [0.0, 0.5, 0.0]), (Energy, [0.7, 0.5, 0.8])])?;
    Ok(shed)
}

fn stope(map: &mut Map, centre: Vec3) -> Built<Chamber> {
    let stope = map.chamber(centre, 0.0, &cave([4, 3, 4], 34.0, &[[2, 1]]), Lining::all(SHALE))?;
    glow(map, &stope, [-0.7, 0.0, 0.0], 0xff_c070, 1.4, 100.0)?;
    glow(map, &stope, [0.7, 0.6, 0.3], NIGHT_LIGHT, 0.8, 100.0)?;
    guard(map, &stope, &[(Scout, [-0.3, 0.6, -0.3])])?;
    stock(
        map,
        &stope,
        &[(Shield, [0.3, 0.0, 0.7]), (Shield, [-0.3, 0.0, 0.3]), (Energy, [0.7, 0.0, -0.3])],
    )?;
    Ok(stope)
}

/// The one bright place, which every way crosses.
fn lamp_room(map: &mut Map, centre: Vec3) -> Built<Chamber> {
    let lining = cladding(Material::Concrete.tinted(0xc0_b090));
    let room = map.chamber(centre, 0.0, &tower(36.0, &[36.0, 60.0, 60.0, 60.0, 36.0]), lining)?;
    hang(
        map,
        &room,
        WORK_LAMP,
        &[[0.7, 0.75, 0.71], [-0.7, 0.75, 0.71], [0.7, 0.75, -0.71], [-0.7, 0.75, -0.71]],
    );
    glow(map, &room, [0.0, -0.25, 0.0], 0xff_e8c0, 1.3, 120.0)?;
    guard(map, &room, &[(Scout, [0.0, 0.75, 0.0]), (Gunner, [0.0, -0.75, 0.0])])?;
    stock(map, &room, &[(Shield, [0.0, 0.25, 0.0]), (Laser, [0.0, -0.25, 0.0])])?;
    Ok(room)
}

fn dynamo(map: &mut Map, centre: Vec3) -> Built<Chamber> {
    let lining = Lining::new(Material::Circuit.tinted(NIGHT_LIGHT), STEEL, Material::Pipes);
    let dynamo = map.chamber(
        centre,
        0.0,
        &hall([5, 2, 3], vec3(32.0, 32.0, 38.0), &[[1, 1], [3, 1]]),
        lining,
    )?;
    light_up(map, &dynamo, 0xff_d8a0, 0xa0_c0ff)?;
    guard(
        map,
        &dynamo,
        &[(Heavy, [0.8, 0.5, -0.7]), (Gunner, [0.0, 0.5, 0.7]), (Scout, [-0.8, 0.5, -0.7])],
    )?;
    stock(map, &dynamo, &[(Shield, [0.4, 0.5, 0.7]), (Shield, [-0.4, -0.5, 0.7])])?;
    put(map, Item::Reactor, dynamo.sector([0.0, -0.5, 0.0]))?;
    Ok(dynamo)
}

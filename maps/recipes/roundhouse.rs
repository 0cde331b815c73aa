//! Being surrounded. A ring of track joins six sheds, so a pack always comes from both ways. Each
//! key is up a siding, and three gold doors lead in to the turntable, which the warden keeps.

use crate::kit::*;
use Pickup::*;

const BRICK: Surface = Material::Concrete.tinted(0xa8_6850);
const SOOT: Surface = Material::Ribs.tinted(0x70_6860);
const RING: f32 = 370.0;
/// The way from the turntable to each shed, going round, and the colour of its signal.
const SHEDS: [(Vec3, u32); 6] = [
    (vec3(0.0, 0.0, 1.0), 0xff_f0d0),
    (vec3(0.866, 0.1, 0.5), 0xff_c040),
    (vec3(0.866, -0.1, -0.5), 0x60_b0ff),
    (vec3(0.0, 0.05, -1.0), 0x60_ffb0),
    (vec3(-0.866, -0.1, -0.5), 0xff_6050),
    (vec3(-0.866, 0.1, 0.5), 0xff_90d0),
];

pub fn build() -> Built<Map> {
    let map = &mut Map::new("The Roundhouse");
    let track = Road::new(Outline::bevelled(34.0, 26.0, 8.0), cladding(SOOT), AMBER_LAMP);
    let siding = Road::new(roadway(), cladding(BRICK), WORK_LAMP);
    let turntable = turntable(map)?;
    let sheds: Vec<Chamber> =
        (0..SHEDS.len()).map(|number| shed(map, number)).collect::<Built<_>>()?;
    for (number, &(way, _)) in SHEDS.iter().enumerate() {
        let next = (number + 1) % SHEDS.len();
        let stretch = track.link(
            map,
            side(&sheds[number], UP.cross(way)),
            side(&sheds[next], SHEDS[next].0.cross(UP)),
        );
        // The two stretches at the start are quiet.
        if number != 0 && next != 0 {
            patrol(map, &stretch, &[[Gunner, Rammer][number % 2]])?;
        }
        if number % 2 == 1 {
            siding
                .link(map, side(&sheds[number], -way), side(&turntable, way))
                .lock(map, Key::Gold)
                .recharge(map);
        }
    }
    arrival(map, &sheds[0])?;
    exit_from(map, side(&sheds[0], UP), 400.0);
    water_tower(map, &sheds[2], &siding)?;
    ash_pit(map, &sheds[4], &siding)?;
    for (number, kinds) in [
        (1, &[Gunner, Rammer, Gunner][..]),
        (2, &[Rammer, Gunner, Gunner, Scout]),
        (3, &[Gunner, Rammer, Heavy, Gunner]),
        (4, &[Rammer, Gunner, Rammer, Gunner]),
        (5, &[Gunner, Gunner, Rammer, Rammer]),
    ] {
        den(map, side(&sheds[number], if number % 2 == 0 { UP } else { DOWN }), kinds);
    }

    cache(
        map,
        side(&sheds[3], AHEAD),
        BarrierKind::Blastable,
        BRICK,
        &prizes([HeavyMissile, Shield, Shield]),
    );
    cache(
        map,
        side(&sheds[5], SHEDS[5].0),
        BarrierKind::Door,
        BRICK,
        &prizes([Invulnerability, Ammo]),
    );
    cache(
        map,
        side(&sheds[1], SHEDS[1].0),
        BarrierKind::Door,
        Material::Door.into(),
        &[Item::Hostage; 2],
    );
    set_times(map, 20.0, 360.0);
    Ok(map.clone())
}

/// The ship comes in on the main line, between its signals.
fn arrival(map: &mut Map, shed: &Chamber) -> Built {
    let mut line =
        adit(map, shed.wall(BEHIND), &Outline::bevelled(40.0, 30.0, 10.0), cladding(BRICK))?;
    let last = line.extrude(200.0, 7)?.end().sector;
    fit(&mut line, 7, 2, LEFT, Material::Strip.tinted(0xff_4030));
    fit(&mut line, 6, 2, RIGHT, Material::Strip.tinted(0xff_c040));
    light(&mut line, 2, WORK_LAMP);
    map.set_start(Pose::new(map.centre(last), AHEAD, UP))
}

fn shed(map: &mut Map, number: usize) -> Built<Chamber> {
    let (way, signal) = SHEDS[number];
    let shed = map.chamber(
        way * RING,
        60.0 * number as f32,
        &hall([3, 1, 3], vec3(34.0, 46.0, 32.0), &[[1, 1]]),
        cladding(BRICK),
    )?;
    light_up(map, &shed, signal, 0xff_e0c0)?;
    if number > 0 {
        guard(
            map,
            &shed,
            &[([Gunner, Scout][number % 2], [0.0, 0.0, -0.7]), (Gunner, [0.7, 0.0, 0.7])],
        )?;
    }
    let arm = [QuadLaser, Laser, HomingPack, Plasma, RocketPack, Laser][number];
    stock(
        map,
        &shed,
        &[
            (arm, [0.0, 0.0, 0.7]),
            (Shield, [-0.7, 0.0, 0.0]),
            (Shield, [0.0, 0.0, 0.0]),
            (Energy, [0.7, 0.0, 0.0]),
        ],
    )?;
    Ok(shed)
}

fn water_tower(map: &mut Map, shed: &Chamber, siding: &Road) -> Built {
    let course = |tunnel: &mut Tunnel| tunnel.extrude(40.0, 2)?.bend(LEFT, 70.0, 50.0, 3).map(drop);
    let lining = Lining::new(Material::Water, Material::Plating.tinted(0x60_8098), Material::Pipes);
    let (_, tank) = siding.branch(
        map,
        side(shed, SHEDS[2].0),
        course,
        &tower(38.0, &[40.0, 56.0, 56.0, 56.0, 56.0, 44.0]),
        lining,
    );
    glow(map, &tank, [0.0, 0.4, 0.0], 0xa0_d0ff, 1.4, 130.0)?;
    warren(
        map,
        side(&tank, RIGHT + UP),
        side(&tank, RIGHT + DOWN),
        &[Gunner, Rammer, Gunner, Gunner],
    );
    guard(map, &tank, &[(Scout, [0.0, 0.4, 0.0]), (MineLayer, [0.0, -0.4, 0.0])])?;
    stock(map, &tank, &[(BlueKey, [0.0, 0.8, 0.0]), (Shield, [0.0, 0.0, 0.0])])
}

fn ash_pit(map: &mut Map, shed: &Chamber, siding: &Road) -> Built {
    let course = |tunnel: &mut Tunnel| {
        tunnel.bend(DOWN, 40.0, 50.0, 2)?.extrude(60.0, 3)?.bend(UP, 40.0, 50.0, 2).map(drop)
    };
    let lining = Lining::new(Material::Lava, Material::Basalt.tinted(0x78_6a68), SOOT);
    let (way, pit) = siding.branch(
        map,
        side(shed, SHEDS[4].0),
        course,
        &cave([4, 2, 4], 35.0, &[[1, 2]]),
        lining,
    );
    way.lock(map, Key::Blue);
    glow(map, &pit, [0.3, 0.5, 0.0], 0xc0_d0ff, 1.0, 100.0)?;
    den(map, side(&pit, BEHIND), &[Rammer, Gunner, Rammer, Gunner]);
    den(map, side(&pit, UP), &[Gunner, Gunner, Scout, Rammer]);
    crew(map, side(&pit, AHEAD), Material::Embers, &[Heavy, Gunner])?;
    guard(map, &pit, &[(Scout, [0.7, 0.5, -0.3])])?;
    stock(
        map,
        &pit,
        &[(GoldKey, [0.3, 0.5, -0.7]), (Shield, [0.3, 0.5, 0.3]), (Shield, [0.3, 0.5, 0.7])],
    )
}

fn turntable(map: &mut Map) -> Built<Chamber> {
    let lining = Lining::new(Material::Floor, SOOT, Material::Pipes);
    let pillars = [[1, 1], [3, 1], [1, 3], [3, 3]];
    let floor =
        map.chamber(Vec3::ZERO, 0.0, &hall([5, 2, 5], vec3(48.0, 48.0, 48.0), &pillars), lining)?;
    light_up(map, &floor, 0xff_c080, 0xc0_d8ff)?;
    hang(map, &floor, Material::Hazard, &[[0.0, -1.0, 0.0]]);
    hang(
        map,
        &floor,
        COLD_STRIP,
        &[
            [0.0, 1.0, 0.0],
            [0.8, -1.0, 0.0],
            [-0.8, -1.0, 0.0],
            [0.0, -1.0, 0.8],
            [0.0, -1.0, -0.8],
        ],
    );
    station(map, &floor, Habit::Normal, &[(Warden, [0.0, -0.5, 0.0])])?;
    for (x, z) in [(0.8, 0.0), (-0.8, 0.0), (0.0, 0.8), (0.0, -0.8)] {
        stock(
            map,
            &floor,
            &[(Shield, [x, 0.5, z]), (Shield, [x, -0.5, z]), (Energy, [x / 2.0, 0.5, z / 2.0])],
        )?;
    }
    Ok(floor)
}

//! Shaking off a pursuer. Twelve junctions lie at odd heights, in three rows of three colours, and
//! every tunnel between them curves out of sight, so there is always a way round behind a rammer.

use crate::kit::*;

const ROWS: [u32; 3] = [0xff_c860, 0x70_ff90, 0x60_c8ff];
const HEIGHTS: [[f32; 4]; 3] =
    [[0.0, 50.0, -20.0, 35.0], [-55.0, 5.0, 55.0, -25.0], [10.0, -50.0, 0.0, 50.0]];
const PAINT: Surface = Material::Plating.tinted(0x70_9080);
const CONCRETE: Surface = Material::Concrete.tinted(0x90_9488);

type Grid = Vec<Vec<Chamber>>;

pub fn build() -> Built<Map> {
    let map = &mut Map::new("Blind Drift");
    let grid = junctions(map)?;
    lift(map, &grid[0][0])?;
    drifts(map, &grid)?;
    let hall = sorting_hall(map, &grid)?;
    let pit = crusher(map, &grid)?;
    secret(
        map,
        grid[0][3].wall(BEHIND),
        BarrierKind::Door,
        PAINT,
        &prizes([Pickup::Cloak, Pickup::Mines, Pickup::Shield]),
    )?;
    secret(
        map,
        grid[1][1].wall(DOWN),
        BarrierKind::Blastable,
        CONCRETE,
        &prizes([Pickup::QuadLaser, Pickup::Energy]),
    )?;
    secret(
        map,
        grid[2][0].wall(LEFT),
        BarrierKind::Door,
        Material::Door.into(),
        &[Item::Hostage; 3],
    )?;
    way_out(map, grid[0][1].wall(UP), 200.0)?;
    washery(map, &grid)?;
    den(map, side(&grid[1][0], UP), &[Rammer, Scout]);
    den(map, side(&grid[1][2], LEFT), &[Rammer, Gunner]);
    den(map, side(&grid[0][2], DOWN), &[Gunner, Rammer]);
    den(map, side(&grid[2][0], AHEAD), &[Rammer, Gunner, Gunner]);
    den(map, side(&grid[2][3], DOWN), &[Rammer, Rammer, Gunner]);
    warren(map, side(&hall, LEFT), side(&hall, AHEAD), &[Gunner, Rammer, Scout]);
    den(map, side(&hall, RIGHT), &[Scout, Gunner]);
    den(map, side(&pit, RIGHT), &[Gunner, Gunner, Rammer]);
    set_times(map, 18.0, 270.0);
    Ok(map.clone())
}

/// The ship starts nose down in the lift's shaft, and drops into the first junction.
fn lift(map: &mut Map, junction: &Chamber) -> Built {
    let mut shaft = adit(
        map,
        junction.wall(UP),
        &Outline::rectangle(28.0, 28.0),
        Lining::all(Material::Ribs.tinted(0x88_9880)),
    )?;
    shaft.bar(BarrierKind::Door, Material::Door).extrude(150.0, 6)?;
    for way in [LEFT, RIGHT] {
        fit(&mut shaft, 6, 2, way, Material::Strip.tinted(ROWS[0]));
    }
    fit(&mut shaft, 6, 5, DOWN, Material::Hazard);
    let cage = shaft.end().sector;
    map.set_start(Pose::new(map.centre(cage), DOWN, AHEAD))
}

/// Off the far end of the first row, a crew works a flooded cave. The blue key is there.
fn washery(map: &mut Map, grid: &Grid) -> Built {
    let (way, washery) = Road::new(roadway(), cladding(CONCRETE), WORK_LAMP).branch(
        map,
        side(&grid[0][3], RIGHT),
        |tunnel| {
            tunnel.bend(RIGHT, 90.0, 30.0, 4)?.extrude(60.0, 3)?.bend(LEFT, 90.0, 30.0, 4).map(drop)
        },
        &cave([4, 2, 4], 34.0, &[[1, 1], [2, 2]]),
        Lining::new(
            Material::Water.tinted(0x40_c080),
            Material::Granite.tinted(0x80_9078),
            CONCRETE,
        ),
    );
    patrol(map, &way, &[Rammer])?;
    light_up(map, &washery, ROWS[0], 0xc0_ffd0)?;
    den(map, side(&washery, BEHIND), &[Gunner, Gunner, Rammer]);
    den(map, side(&washery, AHEAD), &[Rammer, Scout]);
    crew(map, side(&washery, RIGHT), Material::Ore, &[Gunner, Gunner])?;
    guard(map, &washery, &[(Scout, [-0.7, 0.5, -0.7])])?;
    stock(
        map,
        &washery,
        &[
            (Pickup::BlueKey, [0.3, 0.5, -0.7]),
            (Pickup::Shield, [0.7, 0.5, 0.3]),
            (Pickup::Laser, [-0.3, 0.5, 0.7]),
        ],
    )
}

fn junctions(map: &mut Map) -> Built<Grid> {
    use Pickup::*;
    let supplies = [
        [Mines, Shield, Spread, Energy],
        [Energy, Laser, Shield, RocketPack],
        [Shield, Afterburner, Energy, Shield],
    ];
    let mut junction = |row: usize, column: usize| {
        let stagger = |index: usize| if index.is_multiple_of(2) { 0.0 } else { 56.0 };
        let centre = vec3(
            column as f32 * 190.0 + stagger(row),
            HEIGHTS[row][column],
            row as f32 * -190.0 - stagger(column),
        );
        let junction =
            map.chamber(centre, 0.0, &Shape::Block(vec3(42.0, 36.0, 42.0)), cladding(PAINT))?;
        hang(map, &junction, Material::Lamp.tinted(ROWS[row]), &[[0.0, 1.0, 0.0]]);
        // The floor tells the columns apart.
        let marks = [Material::Hazard, Material::Vent, Material::Screen, Material::Strip];
        hang(map, &junction, marks[column], &[[0.0, -1.0, 0.0]]);
        stock(map, &junction, &[(supplies[row][column], [0.0; 3])])?;
        Ok(junction)
    };
    (0..3).map(|row| (0..4).map(|column| junction(row, column)).collect()).collect()
}

fn drifts(map: &mut Map, grid: &Grid) -> Built {
    // Each starts at a row and a column, and has a robot at its far end, or none.
    let along = [
        (0, 0, None),
        (0, 1, Some(Rammer)),
        (0, 2, Some(Gunner)),
        (1, 0, Some(Rammer)),
        (1, 2, Some(Rammer)),
        (2, 0, Some(Gunner)),
        (2, 1, Some(Rammer)),
        (2, 2, Some(Scout)),
    ];
    let across = [
        (0, 0, Some(Rammer)),
        (0, 1, None),
        (0, 2, None),
        (0, 3, Some(Scout)),
        (1, 0, Some(Gunner)),
        (1, 1, None),
        (1, 3, Some(Rammer)),
    ];
    for (drifts, way, step) in [(&along[..], RIGHT, [0, 1]), (&across[..], AHEAD, [1, 0])] {
        for &(row, column, robot) in drifts {
            let lining = if way == RIGHT {
                cladding(CONCRETE)
            } else {
                cladding(Material::Ribs.tinted(0x88_9880))
            };
            let mut drift =
                adit(map, grid[row][column].wall(way), &Outline::rectangle(22.0, 20.0), lining)?;
            // Doors keep a call within one row, and part the first row's near end from its far one.
            if way == AHEAD || (row, column) == (0, 1) {
                drift.bar(BarrierKind::Door, Material::Door);
            }
            drift.lead_to(grid[row + step[0]][column + step[1]].wall(-way))?;
            light(
                &mut drift,
                3,
                if way == RIGHT { Material::Strip.tinted(ROWS[row]) } else { WORK_LAMP },
            );
            robot.into_iter().try_for_each(|kind| post(&mut drift, kind, Habit::Patrol))?;
        }
    }
    Ok(())
}

/// A forest of pillars, where the foreman has the gold key.
fn sorting_hall(map: &mut Map, grid: &Grid) -> Built<Chamber> {
    let pillars: Vec<[i32; 2]> = [1, 3, 5].into_iter().flat_map(|x| [[x, 1], [x, 3]]).collect();
    let lining = Lining::new(Material::Floor, Material::Plating.tinted(0xc0_a040), Material::Ribs);
    let hall = map.chamber(
        vec3(290.0, 0.0, -650.0),
        0.0,
        &hall([7, 2, 5], vec3(30.0, 28.0, 30.0), &pillars),
        lining,
    )?;
    for (column, side) in [(1, -0.85), (2, 0.85)] {
        let mut road = adit(map, grid[2][column].wall(AHEAD), &roadway(), cladding(CONCRETE))?;
        light(
            road.bar(Barrier::keyed(Key::Blue), Material::Door).lead_to(hall.wall([
                side,
                0.5 * side,
                1.0,
            ]))?,
            3,
            WORK_LAMP,
        );
    }
    for x in [-0.85, -0.3, 0.3, 0.85] {
        hang(map, &hall, WORK_LAMP, &[[x, 1.0, -0.8], [x, 1.0, 0.0], [x, 1.0, 0.8]]);
        hang(map, &hall, Material::Hazard, &[[x, -1.0, -0.4], [x, -1.0, 0.4]]);
        paint(map, &hall, Material::Embers, &[[x, -1.0, 0.0]]);
    }
    let foreman = Thing::new(
        Item::Robot(Heavy),
        Pose::new(map.centre(hall.sector([0.0, 0.5, -0.8])), BEHIND, UP),
    );
    map.add_thing(foreman.dropping(Item::Pickup(Pickup::GoldKey), 1))?;
    guard(map, &hall, &[(Rammer, [-0.6, -0.5, -0.8]), (Gunner, [0.0, -0.5, 0.0])])?;
    stock(
        map,
        &hall,
        &[
            (Pickup::Shield, [-0.85, 0.5, -0.8]),
            (Pickup::HomingPack, [0.85, -0.5, -0.8]),
            (Pickup::Energy, [0.0, -0.5, 0.8]),
        ],
    )?;
    Ok(hall)
}

fn crusher(map: &mut Map, grid: &Grid) -> Built<Chamber> {
    let lining = cladding(Material::Ribs.tinted(0xa8_8048));
    let mut road = adit(map, grid[1][3].wall(RIGHT), &roadway(), lining)?;
    recharge(road.bar(Barrier::keyed(Key::Gold), Material::Door).extrude(20.0, 1)?, lining)?;
    post(road.bend(RIGHT, 90.0, 26.0, 4)?.bend(LEFT, 90.0, 26.0, 4)?, Rammer, Habit::Patrol)?;
    let lining = Lining::new(Material::Lava, Material::Ribs.tinted(0x80_8880), Material::Pipes);
    let pit =
        road.open_into(&tower(32.0, &[24.0, 50.0, 66.0, 66.0, 50.0]), lining, [0.0, 0.25, 1.0])?;
    light(&mut road, 3, AMBER_LAMP);
    hang(
        map,
        &pit,
        Material::Strip.tinted(ROWS[1]),
        &[[1.0, 0.25, 0.0], [-1.0, 0.25, 0.0], [0.0, 0.25, -1.0]],
    );
    glow(map, &pit, [0.0, 0.75, 0.0], 0xd0_ffe0, 1.3, 120.0)?;
    guard(map, &pit, &[(Rammer, [0.0, 0.75, 0.0])])?;
    put(map, Item::Reactor, pit.sector([0.0, -0.25, 0.0]))?;
    Ok(pit)
}

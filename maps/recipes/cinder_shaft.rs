//! From the dock, an adit leads to the ore hall. Two ways go down from there to the pump station:
//! the shaft, which is short and well guarded, and the corkscrew beyond the ice grotto, below the
//! stope where the blue key is. Two blue doors lead on to the reactor in the furnace. The way out is a twisted climb
//! from the ore hall, so the run for it goes back up through the whole mine.

use crate::kit::*;

const SANDSTONE: Surface = Material::Strata.tinted(0x94_8470);
const SLATE: Surface = Material::Rock.tinted(0x80_8898);
const CINDER: Surface = Material::Basalt.tinted(0x78_6a68);
pub fn build() -> Built<Map> {
    let mut map = Map::new("Cinder Shaft");
    let dock = berth(&mut map)?;
    let hall = ore_hall(&mut map)?;
    adit(&mut map, dock, &hall)?;
    let pumps = pump_station(&mut map)?;
    shaft(&mut map, &hall, pumps)?;
    let grotto = ice_grotto(&mut map, &hall)?;
    corkscrew(&mut map, &grotto, pumps)?;
    let furnace = furnace(&mut map)?;
    haulage_way(&mut map, pumps, &furnace)?;
    sump(&mut map, pumps, &furnace)?;
    forge(&mut map, pumps, &furnace)?;
    climb(&mut map, &hall)?;
    stope(&mut map, &grotto)?;
    packs(&mut map, [&hall, &grotto, &furnace].map(site))?;
    set_times(&mut map, 15.0, 270.0);
    Ok(map)
}

/// A cavern's sectors are numbered in one run.
fn site(cavern: &Cavern) -> Site {
    let cells =
        (0..125).filter_map(|index| cavern.sector(ivec3(index / 25, index / 5 % 5, index % 5)));
    cells.clone().min().unwrap_or(0)..cells.max().map_or(0, |last| last + 1)
}

/// Each great room has scouts in it, and their packs round it.
fn packs(map: &mut Map, [hall, grotto, furnace]: [Site; 3]) -> Built {
    warren(map, (hall.clone(), RIGHT), (hall.clone(), BEHIND), &[Gunner, Gunner, Rammer, Gunner]);
    den(map, (hall.clone(), UP), &[Gunner, Scout, Gunner]);
    den(map, (grotto.clone(), AHEAD), &[Gunner, Rammer, Gunner, Rammer]);
    den(map, (grotto, DOWN), &[Gunner, Gunner, Scout]);
    warren(map, (furnace.clone(), AHEAD), (furnace, LEFT), &[Gunner, Rammer, Scout, Gunner]);

    crew(map, (hall, LEFT), Material::Ore, &[Gunner, Gunner])
}

/// Above the ice, where the miners broke into a tall crack. The blue key is at its top.
fn stope(map: &mut Map, grotto: &Cavern) -> Built {
    let (way, stope) = Road::new(Outline::regular(6, 15.0), Lining::all(SLATE), COLD_STRIP).branch(
        map,
        (site(grotto), LEFT + BEHIND),
        |tunnel| {
            tunnel
                .extrude(40.0, 2)?
                .corkscrew(LEFT, 300.0, 50.0, 110.0, 13)?
                .extrude(40.0, 2)
                .map(drop)
        },
        &cave([3, 5, 3], 34.0, &[]),
        Lining::new(Material::Ice, SANDSTONE, SLATE),
    );
    // A door keeps a call in the ice from waking the stope too.
    way.bar(map, BarrierKind::Door, Material::Door);
    patrol(map, &way, &[Scout, Gunner])?;
    counterattack(map, &way, cell(grotto, ivec3(2, 1, 2)), &[Scout]);
    light_up(map, &stope, 0xff_c080, 0x70_b0ff)?;
    warren(
        map,
        side(&stope, UP + LEFT),
        side(&stope, DOWN + LEFT),
        &[Gunner, Rammer, Gunner, Scout],
    );
    den(map, side(&stope, AHEAD), &[Gunner, Gunner, Rammer]);
    crew(map, side(&stope, RIGHT), Material::Ore, &[Gunner, Gunner])?;
    guard(map, &stope, &[(Scout, [0.0, 0.4, -0.6]), (Scout, [0.6, -0.8, 0.0])])?;
    cache(
        map,
        side(&stope, DOWN),
        BarrierKind::Illusion,
        Material::Ice.into(),
        &prizes([Pickup::Shield, Pickup::HomingPack]),
    );
    stock(
        map,
        &stope,
        &[
            (Pickup::BlueKey, [0.0, 0.8, 0.0]),
            (Pickup::Shield, [0.0, 0.4, 0.0]),
            (Pickup::Shield, [0.0, 0.0, 0.0]),
        ],
    )
}

/// The ship starts over the slag run, in a tall slot that the glow lights from below.
fn berth(map: &mut Map) -> Built<FaceId> {
    let lining = Lining::new(Material::Lava, CINDER, Material::Pipes);
    let berth = map.room(Vec3::ZERO, &Outline::bevelled(34.0, 64.0, 5.0), 20.0, lining)?;
    map.set_start(Pose::new(map.centre(berth), AHEAD, UP))?;
    let mut bay = map.dig(map.face_towards(berth, AHEAD), lining)?;
    bay.extrude(40.0, 2)?;
    bay.line(Lining::new(Material::Floor, Material::Ribs, Material::Ribs))
        .reshape(&roadway(), 16.0)?
        .extrude(12.0, 1)?;
    fit(&mut bay, 1, 1, UP, WORK_LAMP);
    fit(&mut bay, 1, 1, DOWN, Material::Hazard);
    Ok(bay.end())
}

/// Two blind corners, with one robot behind each.
fn adit(map: &mut Map, dock: FaceId, hall: &Cavern) -> Built {
    let mouth = mouth(map, face(hall, ivec3(2, 1, 3), IVec3::Z), SANDSTONE, &roadway())?;
    let mut adit = map.dig(dock, Lining::new(Material::Floor, Material::Ribs, Material::Pipes))?;
    adit.bar(BarrierKind::Door, Material::Door)
        .extrude(40.0, 2)?
        .bend(RIGHT, 80.0, 40.0, 4)?
        .extrude(20.0, 1)?;
    fit(&mut adit, 7, 3, UP, WORK_LAMP);
    adit.line(Lining::new(Material::Floor, SANDSTONE, SANDSTONE)).extrude(40.0, 2)?;
    // It has its back to the ship, so that the first witness can be killed in time.
    let (sector, orientation) = adit.sectors().next_back().expect("something has been dug");
    let place = adit.map().centre(sector);
    robot(adit.map(), Scout, Habit::Normal, place, orientation * AHEAD)?;
    adit.bend(LEFT, 80.0, 40.0, 4)?.bend(DOWN, 15.0, 80.0, 1)?.extrude(20.0, 1)?;
    post(&mut adit, Gunner, Habit::Still)?;
    leave(&mut adit, Pickup::Laser)?;
    adit.join(mouth, 4)?;
    fit(&mut adit, 12, 4, UP, AMBER_LAMP);
    Ok(())
}

fn ore_hall(map: &mut Map) -> Built<Cavern> {
    let plan = CavernPlan::new(ivec3(5, 3, 4), vec3(34.0, 30.0, 34.0), 3)
        .with_pillar(1, 2)
        .with_pillar(3, 1);
    let hall = map.cavern(
        vec3(140.0, -30.0, -400.0),
        &plan,
        Lining::new(SANDSTONE, Material::Rock.tinted(0x80_7464), SLATE),
    )?;
    for (cell, way) in [
        (ivec3(2, 1, 2), IVec3::NEG_X),
        (ivec3(1, 1, 3), IVec3::NEG_Z),
        (ivec3(1, 0, 3), IVec3::NEG_Z),
        (ivec3(3, 1, 2), IVec3::NEG_Z),
        (ivec3(2, 2, 1), IVec3::X),
        (ivec3(1, 1, 0), IVec3::NEG_Z),
        (ivec3(4, 1, 1), IVec3::X),
        (ivec3(0, 0, 1), IVec3::NEG_Y),
    ] {
        map.paint(face(&hall, cell, way), Material::Ore);
    }
    for cell in [ivec3(2, 2, 2), ivec3(4, 2, 3), ivec3(0, 2, 0)] {
        map.decorate(face(&hall, cell, IVec3::Y), AMBER_LAMP);
    }
    lamp(map, &hall, ivec3(2, 1, 2), 0xff_c080, 1.3, 130.0)?;
    lamp(map, &hall, ivec3(4, 1, 0), 0x40_e0c8, 0.9, 90.0)?;
    lamp(map, &hall, ivec3(0, 1, 1), 0x70_b0ff, 1.0, 80.0)?;
    garrison(
        map,
        &hall,
        BEHIND,
        &[(Gunner, ivec3(2, 1, 0)), (Scout, ivec3(4, 2, 1)), (Gunner, ivec3(0, 0, 1))],
    )?;
    supply(
        map,
        &hall,
        &[
            (Pickup::Shield, ivec3(3, 0, 0)),
            (Pickup::RapidGun, ivec3(2, 0, 2)),
            (Pickup::Energy, ivec3(0, 1, 3)),
            (Pickup::RocketPack, ivec3(4, 0, 3)),
        ],
    )?;

    // A cache behind loose rock, for those who shoot at what looks odd.
    let mut cache = map.dig(face(&hall, ivec3(4, 1, 2), IVec3::X), Lining::all(SANDSTONE))?;
    cache.reshape(&Outline::rectangle(20.0, 20.0), 14.0)?;
    cache.line(Lining::all(Material::Ore)).bar(BarrierKind::Blastable, Material::Rubble);
    for (size, length, prize) in
        [(34.0, 14.0, Pickup::Shield), (34.0, 16.0, Pickup::Plasma), (14.0, 14.0, Pickup::Splitter)]
    {
        cache.reshape(&Outline::rectangle(size, size), length)?;
        leave(&mut cache, prize)?;
    }
    Ok(hall)
}

/// A junction of six ways, each with a colour of its own.
fn pump_station(map: &mut Map) -> Built<SectorId> {
    let lining = Lining::new(Material::Floor, Material::Pipes, Material::Plating);
    let pumps =
        map.room(vec3(140.0, -330.0, -400.0), &Outline::rectangle(54.0, 54.0), 54.0, lining)?;
    map.add_lamp(Lamp::new(map.centre(pumps), Colour(0xff_d8a8), 1.1, 70.0))?;
    let corner = Place { at: map.centre(pumps).at + vec3(-16.0, -16.0, -16.0), sector: pumps };
    map.add_thing(
        Thing::new(Item::Robot(Heavy), Pose::new(corner, UP, AHEAD)).dropping(SHIELDS, 2),
    )?;

    // A loop in the upright plane, out at the back and in again from the right, to come round behind.
    let lining = Lining::new(Material::Floor, Material::Circuit.tinted(0xb0_70ff), Material::Ribs);
    let [out, back] = [BEHIND, RIGHT].map(|way| branch(map, pumps, way, 0xb0_70ff));
    let mut ring = map.dig(out?, Lining::new(Material::Floor, Material::Ribs, Material::Pipes))?;
    ring.extrude(20.0, 1)?.corkscrew(UP, 270.0, 50.0, -130.0, 14)?;
    fit(&mut ring, 15, 3, UP, Material::Strip.tinted(0xb0_70ff));
    leave(&mut ring, Pickup::QuadLaser)?;
    ring.line(Lining::all(Material::Energy)).extrude(24.0, 1)?;
    let recharge = ring.end().sector;
    ring.map().make_recharge_room(recharge);
    ring.line(lining).extrude(12.0, 1)?;
    post(&mut ring, Gunner, Habit::Still)?;
    ring.join(back?, 8)?;
    Ok(pumps)
}

fn shaft(map: &mut Map, hall: &Cavern, pumps: SectorId) -> Built {
    let bore = Outline::regular(8, 19.0);
    let foot = branch(map, pumps, UP, 0xff_a850)?;
    let mut shaft =
        map.dig(face(hall, ivec3(2, 0, 1), IVec3::NEG_Y), Lining::all(Material::Concrete))?;
    shaft.reshape(&bore, 14.0)?.line(Lining::all(Material::Plating)).extrude(14.0, 1)?;
    for way in [LEFT, RIGHT, UP, DOWN] {
        fit(&mut shaft, 1, 1, way, Material::Arrow);
        fit(&mut shaft, 1, 1, way + way.cross(AHEAD), Material::Hazard);
    }
    shaft.line(Lining::new(Material::Pipes, Material::Ribs, Material::Pipes)).extrude(60.0, 3)?;
    post(&mut shaft, Rammer, Habit::Patrol)?;
    shaft.twist(45.0, 60.0, 3)?;
    post(&mut shaft, Gunner, Habit::Patrol)?;
    shaft.join(foot, 4)?;
    for way in [LEFT, RIGHT] {
        fit(&mut shaft, 9, 2, way, Material::Strip.tinted(0xff_a850));
    }
    Ok(())
}

fn ice_grotto(map: &mut Map, hall: &Cavern) -> Built<Cavern> {
    let plan = CavernPlan::new(ivec3(3, 2, 4), vec3(34.0, 32.0, 32.0), 8).with_pillar(1, 2);
    let grotto = map.cavern(vec3(-150.0, 40.0, -470.0), &plan, Lining::all(Material::Ice))?;
    for cell in [ivec3(1, 0, 1), ivec3(1, 0, 0), ivec3(2, 0, 1)] {
        map.paint(face(&grotto, cell, IVec3::NEG_Y), Material::Water);
    }
    lamp(map, &grotto, ivec3(1, 1, 1), 0xd0_ecff, 1.7, 100.0)?;
    lamp(map, &grotto, ivec3(0, 0, 3), 0x70_80ff, 1.0, 70.0)?;
    garrison(map, &grotto, RIGHT, &[(Gunner, ivec3(0, 1, 2)), (Scout, ivec3(2, 1, 3))])?;
    let supplies = [
        (Pickup::Laser, ivec3(1, 0, 0)),
        (Pickup::Shield, ivec3(1, 0, 3)),
        (Pickup::Spread, ivec3(2, 0, 2)),
        (Pickup::HomingPack, ivec3(1, 1, 0)),
        (Pickup::Energy, ivec3(0, 0, 1)),
    ];
    supply(map, &grotto, &supplies)?;
    refuge(map, &grotto)?;

    let fissure = Outline::regular(6, 14.0);
    let far_end =
        mouth(map, face(&grotto, ivec3(2, 1, 1), IVec3::X), Material::Ice.into(), &fissure)?;
    let mut drift = map.dig(face(hall, ivec3(0, 1, 1), IVec3::NEG_X), Lining::all(SLATE))?;
    drift.reshape(&fissure, 14.0)?.bend(UP, 60.0, 40.0, 3)?.twist(60.0, 30.0, 2)?;
    post(&mut drift, Scout, Habit::Patrol)?;
    drift.line(Lining::all(Material::Ice)).join(far_end, 7)?;
    fit(&mut drift, 12, 3, UP, COLD_STRIP);
    Ok(grotto)
}

/// Three miners behind a force field, whose switch is on the wall above it.
fn refuge(map: &mut Map, grotto: &Cavern) -> Built {
    let lining = Lining::new(Material::Floor, Material::Plating, Material::Pipes);
    let mut refuge = map.dig(face(grotto, ivec3(0, 0, 1), IVec3::NEG_X), lining)?;
    let field = refuge.reshape(&roadway(), 14.0)?.end();
    refuge.bar(BarrierKind::Wall, Material::ForceField);
    for _ in 0..3 {
        let sector = refuge.extrude(14.0, 1)?.end().sector;
        put(refuge.map(), Item::Hostage, sector)?;
    }
    fit(&mut refuge, 3, 2, UP, WORK_LAMP);
    leave(refuge.extrude(14.0, 1)?, Pickup::Cloak)?;
    let switch = face(grotto, ivec3(0, 1, 1), IVec3::NEG_X);
    map.decorate(switch, Material::Switch);
    map.add_trigger(switch, Action::RemoveWalls, &[field]);
    Ok(())
}

fn corkscrew(map: &mut Map, grotto: &Cavern, pumps: SectorId) -> Built {
    let foot = branch(map, pumps, LEFT, 0x88_d0ff)?;
    let mut screw = map.dig(face(grotto, ivec3(1, 0, 3), IVec3::Z), Lining::all(Material::Ice))?;
    screw.reshape(&roadway(), 16.0)?.line(Lining::new(Material::Floor, SLATE, Material::Ice));
    screw.bar(BarrierKind::Door, Material::Door).extrude(50.0, 2)?;
    for (robot, walls) in [(Rammer, Material::Ice.into()), (Gunner, SLATE), (Scout, SLATE)] {
        screw
            .line(Lining::new(Material::Floor, walls, SLATE))
            .corkscrew(RIGHT, 210.0, 48.0, 100.0, 10)?;
        post(&mut screw, robot, Habit::Patrol)?;
    }
    leave(&mut screw, Pickup::Charge)?;
    screw.line(Lining::new(Material::Floor, Material::Ribs, Material::Pipes)).join(foot, 14)?;
    fit(&mut screw, 46, 3, UP, COLD_STRIP);
    fit(&mut screw, 45, 6, DOWN, Material::Arrow);
    Ok(())
}

fn furnace(map: &mut Map) -> Built<Cavern> {
    let plan = CavernPlan::new(ivec3(5, 3, 5), vec3(40.0, 36.0, 40.0), 5)
        .with_pillar(1, 1)
        .with_pillar(3, 1)
        .with_pillar(1, 3)
        .with_pillar(3, 3);
    let furnace = map.cavern(
        vec3(250.0, -400.0, -800.0),
        &plan,
        Lining::new(Material::Lava, CINDER, CINDER),
    )?;
    for (x, z) in [(1, 1), (3, 1), (1, 3), (3, 3)] {
        for way in [IVec3::X, IVec3::NEG_X, IVec3::Z, IVec3::NEG_Z] {
            map.paint(face(&furnace, ivec3(x, 0, z) - way, way), Material::Embers);
        }
    }
    lamp(map, &furnace, ivec3(2, 2, 2), 0x70_a0ff, 1.5, 130.0)?;
    let guards = [(Heavy, ivec3(2, 1, 1)), (Gunner, ivec3(0, 2, 2)), (Scout, ivec3(2, 2, 2))];
    garrison(map, &furnace, BEHIND, &guards)?;
    put(map, Item::Reactor, cell(&furnace, ivec3(2, 1, 2)))?;
    supply(
        map,
        &furnace,
        &[
            (Pickup::Shield, ivec3(0, 2, 4)),
            (Pickup::Shield, ivec3(2, 1, 4)),
            (Pickup::Shield, ivec3(2, 1, 3)),
            (Pickup::Energy, ivec3(4, 1, 4)),
            (Pickup::Invulnerability, ivec3(2, 2, 0)),
            (Pickup::Ammo, ivec3(4, 2, 1)),
        ],
    )?;
    Ok(furnace)
}

/// A generator off the furnace, which starts as the pilot sets out for it.
fn forge(map: &mut Map, pumps: SectorId, furnace: &Cavern) -> Built {
    let mut forge =
        map.dig(face(furnace, ivec3(4, 1, 2), IVec3::X), Lining::all(Material::Veins))?;
    let generator = forge.reshape(&roadway(), 24.0)?.end();
    map.make_generator(generator.sector, &[Scout]);
    for way in [AHEAD, DOWN] {
        map.add_trigger(map.face_towards(pumps, way), Action::StartGenerators, &[generator]);
    }
    Ok(())
}

/// The main road, which turns the pilot on his head on the way.
fn haulage_way(map: &mut Map, pumps: SectorId, furnace: &Cavern) -> Built {
    let far_end = mouth(map, face(furnace, ivec3(2, 1, 4), IVec3::Z), CINDER, &roadway())?;
    let start = branch(map, pumps, AHEAD, 0x40_78ff)?;
    let mut road =
        map.dig(start, Lining::new(Material::Floor, Material::Concrete, Material::Pipes))?;
    road.bar(Barrier::keyed(Key::Blue), Material::Door).extrude(20.0, 1)?;
    leave(&mut road, Pickup::Mines)?;
    road.bend(RIGHT, 50.0, 44.0, 3)?.line(Lining::new(
        Material::Floor,
        Material::Ribs,
        Material::Pipes,
    ));
    road.twist(180.0, 100.0, 10)?;
    post(&mut road, Gunner, Habit::Patrol)?;
    road.line(Lining::new(CINDER, CINDER, Material::Embers)).join(far_end, 7)?;
    fit(&mut road, 21, 4, UP, WORK_LAMP);
    fit(&mut road, 19, 6, DOWN, Material::Arrow);
    Ok(())
}

/// The back way: narrow, hot, and out low in the furnace behind its guards.
fn sump(map: &mut Map, pumps: SectorId, furnace: &Cavern) -> Built {
    let crawl = Outline::regular(5, 12.5);
    let far_end = mouth(map, face(furnace, ivec3(0, 1, 2), IVec3::NEG_X), CINDER, &crawl)?;
    let start = branch(map, pumps, DOWN, 0xff_4020)?;
    let mut sump = map.dig(start, Lining::all(CINDER))?;
    sump.bar(Barrier::keyed(Key::Blue), Material::Door)
        .reshape(&crawl, 16.0)?
        .bend(UP, 90.0, 40.0, 4)?;
    sump.line(Lining::new(Material::Lava, Material::Embers, CINDER))
        .bend(LEFT, 60.0, 50.0, 3)?
        .extrude(40.0, 2)?;
    post(&mut sump, Gunner, Habit::Still)?;
    sump.bend(RIGHT, 75.0, 50.0, 4)?.extrude(80.0, 4)?;
    leave(&mut sump, Pickup::HeavyMissile)?;
    sump.bend(LEFT, 40.0, 60.0, 2)?;
    post(&mut sump, Rammer, Habit::Patrol)?;
    sump.line(Lining::new(Material::Embers, CINDER, Material::Embers)).join(far_end, 9)?;
    Ok(())
}

fn climb(map: &mut Map, hall: &Cavern) -> Built {
    let mut climb =
        map.dig(face(hall, ivec3(2, 2, 0), IVec3::NEG_Z), Lining::all(Material::Concrete))?;
    climb
        .reshape(&roadway(), 16.0)?
        .line(Lining::new(Material::Floor, Material::Plating, Material::Pipes))
        .extrude(16.0, 1)?;
    for way in [LEFT, RIGHT, UP, DOWN] {
        fit(&mut climb, 2, 1, way, Material::Strip.tinted(0x50_ff70));
    }
    climb
        .line(Lining::new(Material::Floor, Material::Ribs, Material::Pipes))
        .bend(UP, 90.0, 44.0, 5)?
        .twist(90.0, 100.0, 6)?;
    post(&mut climb, Gunner, Habit::Still)?;
    climb
        .bend(DOWN, 90.0, 44.0, 5)?
        .line(Lining::new(Material::Floor, Material::Plating, Material::Plating))
        .extrude(40.0, 2)?;
    fit(&mut climb, 17, 3, UP, Material::Strip.tinted(0xa0_ffb8));
    fit(&mut climb, 1, 1, DOWN, Material::Hazard);
    climb.bar(Barrier::locked(), Material::Door.tinted(0x50_ff70)).exit();
    to_daylight(&mut climb)
}

fn cell(cavern: &Cavern, cell: IVec3) -> SectorId {
    cavern.sector(cell).expect("the cell is open")
}

fn face(cavern: &Cavern, cell: IVec3, way: IVec3) -> FaceId {
    cavern.face(cell, way).expect("the cell is open")
}

/// Narrows a cavern's face to a tunnel's cross-section, for a tunnel to join.
fn mouth(map: &mut Map, face: FaceId, surface: Surface, outline: &Outline) -> Built<FaceId> {
    Ok(map.dig(face, Lining::all(surface))?.reshape(outline, 14.0)?.end())
}

/// One of the pump station's ways out, ringed with light.
fn branch(map: &mut Map, pumps: SectorId, way: Vec3, colour: u32) -> Built<FaceId> {
    let mut branch = map.dig(
        map.face_towards(pumps, way),
        Lining::new(Material::Floor, Material::Plating.tinted(0x70_7880), Material::Pipes),
    )?;
    branch.reshape(&roadway(), 18.0)?.line(Lining::all(Material::Ribs)).extrude(12.0, 1)?;
    for way in [LEFT, RIGHT, UP, DOWN] {
        fit(&mut branch, 1, 1, way, Material::Strip.tinted(colour));
    }
    Ok(branch.end())
}

fn garrison(map: &mut Map, cavern: &Cavern, facing: Vec3, robots: &[(RobotKind, IVec3)]) -> Built {
    robots.iter().try_for_each(|&(kind, at)| {
        robot(map, kind, Habit::Still, map.centre(cell(cavern, at)), facing)
    })
}

fn supply(map: &mut Map, cavern: &Cavern, pickups: &[(Pickup, IVec3)]) -> Built {
    pickups.iter().try_for_each(|&(pickup, at)| put(map, Item::Pickup(pickup), cell(cavern, at)))
}

fn lamp(map: &mut Map, cavern: &Cavern, at: IVec3, colour: u32, power: f32, range: f32) -> Built {
    map.add_lamp(Lamp::new(map.centre(cell(cavern, at)), Colour(colour), power, range))
}

//! A vertical maze in the dark. Four levels of caves ring a shaft that is barred by grates. Winzes
//! join the levels, and not all lead on. The reactor's end drops the grates, and the exit is at the top.

use crate::kit::*;

const BASALT: Surface = Material::Basalt.tinted(0x78_7890);
const SLATE: Surface = Material::Rock.tinted(0x80_7c98);
/// Each level's veins, from the top down, so that a pilot can tell how deep he is.
const VEINS: [u32; 4] = [0x60_d0ff, 0x80_70ff, 0xd0_50ff, 0xff_5080];
const LEVEL: f32 = 190.0;
/// The caves of each level lie this far from the shaft, in these directions.
const RING: f32 = 235.0;
const WAYS: [Vec3; 3] = [BEHIND, LEFT, AHEAD];

pub fn build() -> Built<Map> {
    let map = &mut Map::new("The Long Fall");

    let shaft = shaft(map)?;
    let caves: Vec<Vec<Chamber>> = (0..4).map(|level| caves(map, level)).collect::<Built<_>>()?;
    // The ship starts at the top of the shaft, and looks down the whole fall.
    let top = map.centre(shaft.sectors().end - 1);
    map.set_start(Pose::new(top, DOWN, AHEAD))?;
    put(map, Item::Pickup(Pickup::Energy), top.sector - 1)?;
    workings(map, &caves)?;
    // The shaft can be looked into from each level.
    for (level, cave) in [(0, 0), (1, 2), (2, 1), (3, 0)] {
        let storey = shaft.sectors().end - 2 - 4 * level as u32;
        let wall = map.face_towards(storey, WAYS[cave]);
        let mut gallery =
            adit(map, caves[level][cave].wall(-WAYS[cave]), &roadway(), cladding(Material::Ribs))?;
        match level {
            3 => _ = gallery.bar(Barrier::keyed(Key::Red), Material::Door),
            2 => recharge(&mut gallery, cladding(Material::Ribs))?,
            _ => {}
        }
        gallery.lead_to(wall)?;
    }
    let deep = reactor(map, &shaft)?;
    way_out(map, shaft.wall(UP), 300.0)?;
    old_gallery(map, &caves[1][0])?;
    for (level, cave, way, kinds) in [
        (0, 1, LEFT, &[Gunner, Rammer, Gunner][..]),
        (1, 1, AHEAD, &[Rammer, Gunner, Rammer, Gunner]),
        (1, 0, RIGHT, &[Gunner, Gunner, Scout, Rammer]),
        (2, 0, BEHIND, &[Rammer, Rammer, Gunner, Gunner]),
        (2, 1, UP, &[Gunner, Gunner, Rammer, Gunner, Scout]),
        (3, 1, LEFT, &[Gunner, Rammer, Gunner, Rammer]),
        (3, 2, AHEAD, &[Gunner, Gunner, Heavy, Rammer, Gunner]),
    ] {
        den(map, side(&caves[level][cave], way), kinds);
    }
    warren(map, side(&deep, UP), side(&deep, RIGHT), &[Gunner, Rammer, Gunner, Rammer, Gunner]);
    map.set_gloom(20.0);
    set_times(map, 19.0, 360.0);
    Ok(map.clone())
}

fn raw() -> Lining {
    Lining::new(SLATE, BASALT, SLATE)
}

fn shaft(map: &mut Map) -> Built<Chamber> {
    let lining = Lining::new(Material::Lava, Material::Ribs.tinted(0x70_7890), Material::Concrete);
    let shaft =
        map.chamber(Vec3::Y * LEVEL * -1.625, 0.0, &tower(LEVEL / 4.0, &[40.0; 17]), lining)?;
    for (storey, sector) in shaft.sectors().enumerate() {
        let strip = Material::Strip.tinted(VEINS[3 - storey / 4]);
        [RIGHT + AHEAD, LEFT + BEHIND]
            .into_iter()
            .for_each(|way| map.decorate(map.face_towards(sector, way), strip));
        if storey % 4 == 3 && storey < 15 {
            let grate = map.face_towards(sector, UP);
            map.bar(grate, BarrierKind::Wall, Material::Grate);
            map.open_with_reactor(grate);
        }
    }
    Ok(shaft)
}

fn caves(map: &mut Map, level: usize) -> Built<Vec<Chamber>> {
    use Pickup::*;
    let robots = [
        [None, Some(Scout), Some(Ambusher)],
        [Some(Scout), Some(Gunner), Some(Ambusher)],
        [Some(Gunner), Some(Heavy), Some(Ambusher)],
        [Some(Ambusher), Some(Gunner), Some(Scout)],
    ];
    let supplies = [
        [Energy, Shield, Plasma],
        [Laser, Energy, Shield],
        [HomingPack, Shield, Energy],
        [Shield, Energy, RedKey],
    ];
    let mut cave = |number: usize| {
        let centre = WAYS[number] * RING + DOWN * LEVEL * level as f32;
        let cave =
            map.chamber(centre, 0.0, &cave([3, 2, 3], 29.0 + (level + number) as f32, &[]), raw())?;
        let vein = Material::Veins.tinted(VEINS[level]);
        paint(map, &cave, vein, &[[1.0, -0.5, 0.6], [-0.6, 0.5, -1.0]]);
        hang(map, &cave, Material::BrokenLamp, &[[0.6, -1.0, -0.6]]);
        robots[level][number]
            .into_iter()
            .try_for_each(|kind| guard(map, &cave, &[(kind, [-0.6, 0.5, 0.6])]))?;
        stock(map, &cave, &[(supplies[level][number], [0.0, -0.5, 0.0])])?;
        Ok(cave)
    };
    (0..3).map(&mut cave).collect()
}

fn workings(map: &mut Map, caves: &[Vec<Chamber>]) -> Built {
    let crawl = Outline::regular(6, 14.0);
    // Each drift joins the middle cave of a level to one of the two others.
    for (level, cave) in [(0, 0), (0, 2), (1, 0), (2, 0), (2, 2), (3, 0), (3, 2)] {
        let mut drift = adit(map, caves[level][cave].wall(LEFT), &crawl, raw())?;
        drift.lead_to(caves[level][1].wall(WAYS[cave]))?;
        // Seams that glow lead along it, and say how deep it is.
        let seams: Vec<_> = drift.sectors().skip(2).step_by(4).collect();
        for (sector, orientation) in seams {
            let floor = drift.map().face_towards(sector, orientation * DOWN);
            drift.map().paint(floor, Material::Veins.tinted(VEINS[level]));
        }
        if level > 0 {
            post(&mut drift, if cave == 0 { Rammer } else { Ambusher }, Habit::Hide)?;
        }
    }
    for (level, cave) in [(0, 1), (0, 2), (1, 0), (2, 2), (2, 1)] {
        let mut winze = adit(
            map,
            caves[level][cave].wall(DOWN),
            &crawl,
            Lining::all(Material::Ice.tinted(0x70_80b8)),
        )?;
        if level == 1 {
            winze.bar(Barrier::keyed(Key::Blue), Material::Door);
        }
        leave(winze.twist(60.0, 45.0, 3)?, Pickup::Energy)?;
        fit(&mut winze, 1, 1, UP, Material::Strip.tinted(VEINS[level + 1]));
        winze.lead_to(caves[level + 1][cave].wall(UP))?;
    }
    secret(
        map,
        caves[1][2].wall(AHEAD),
        BarrierKind::Door,
        Material::Door.into(),
        &[Item::Hostage; 3],
    )?;
    secret(
        map,
        caves[2][1].wall(LEFT),
        BarrierKind::Illusion,
        BASALT,
        &prizes([Pickup::Headlight, Pickup::FullMap]),
    )?;
    secret(
        map,
        caves[3][0].wall(DOWN),
        BarrierKind::Blastable,
        SLATE,
        &prizes([Pickup::Life, Pickup::Splitter]),
    )
}

/// The blue key lies at the end of a long crawl, in a cave where nothing seems to move.
fn old_gallery(map: &mut Map, from: &Chamber) -> Built {
    let (way, gallery) = Road::new(Outline::regular(6, 14.0), raw(), Material::BrokenLamp).branch(
        map,
        side(from, BEHIND),
        |tunnel| {
            tunnel
                .bend(LEFT, 70.0, 50.0, 3)?
                .twist(60.0, 60.0, 3)?
                .bend(RIGHT, 100.0, 44.0, 5)?
                .extrude(60.0, 3)
                .map(drop)
        },
        &cave([3, 2, 6], 33.0, &[[1, 2], [1, 4]]),
        raw(),
    );
    patrol(map, &way, &[Gunner])?;
    counterattack(map, &way, from.sector([0.0, 0.5, 0.0]), &[Rammer, Scout]);
    den(map, side(&gallery, UP), &[Rammer, Gunner, Rammer, Gunner]);
    den(map, side(&gallery, DOWN), &[Gunner, Gunner, Rammer, Gunner]);
    paint(map, &gallery, Material::Veins.tinted(VEINS[1]), &[[0.0, -0.5, -1.0]]);
    station(
        map,
        &gallery,
        Habit::Hide,
        &[(Ambusher, [-0.7, 0.5, 0.2]), (Gunner, [0.7, 0.5, -0.5]), (Scout, [-0.7, -0.5, -0.8])],
    )?;
    stock(
        map,
        &gallery,
        &[
            (Pickup::BlueKey, [0.0, -0.5, -0.8]),
            (Pickup::Shield, [0.0, 0.5, -0.8]),
            (Pickup::Shield, [0.0, 0.5, 0.8]),
            (Pickup::Laser, [0.0, -0.5, 0.8]),
        ],
    )
}

fn reactor(map: &mut Map, shaft: &Chamber) -> Built<Chamber> {
    let wall = map.face_towards(shaft.sectors().start + 1, RIGHT);
    let mut road = adit(map, wall, &roadway(), cladding(Material::Ribs))?;
    let lining =
        Lining::new(Material::Water.tinted(0x90_60ff), BASALT, Material::Ice.tinted(0x70_80b8));
    let deep = road.bend(LEFT, 50.0, 50.0, 3)?.open_into(
        &cave([4, 3, 5], 33.0, &[[1, 3], [2, 1]]),
        lining,
        BEHIND,
    )?;
    paint(
        map,
        &deep,
        Material::Veins,
        &[[1.0, 0.0, 0.0], [-1.0, 0.0, -0.4], [0.3, 0.0, -1.0], [0.3, 1.0, 0.0]],
    );
    guard(
        map,
        &deep,
        &[(Heavy, [-0.7, 0.0, -0.4]), (Ambusher, [0.7, 0.6, 0.4]), (Gunner, [0.7, 0.0, -0.8])],
    )?;
    stock(
        map,
        &deep,
        &[(Pickup::Shield, [-0.7, -0.6, 0.8]), (Pickup::Afterburner, [0.3, 0.6, 0.8])],
    )?;
    put(map, Item::Reactor, deep.sector([-0.3, 0.0, 0.0]))?;
    Ok(deep)
}

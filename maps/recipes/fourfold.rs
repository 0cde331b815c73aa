//! Rooms that overlap. Four halls of one shape stand in one place, each of another element. A tunnel
//! leaves each by the right, loops round, and comes into the next from behind. Off the last is a
//! cupboard, and in that a cavern that is larger than all the rest.

use crate::kit::*;

struct Element {
    lining: [Surface; 3],
    light: u32,
    robots: &'static [RobotKind],
    supplies: [Pickup; 2],
}

const MARBLE: Surface = Material::Concrete.tinted(0xd8_d4c8);

#[rustfmt::skip]
const ELEMENTS: [Element; 4] = [
    Element { lining: [Material::Floor.tinted(0xb0_b0b0), MARBLE, MARBLE], light: 0xff_f0d8, robots: &[], supplies: [Pickup::QuadLaser, Pickup::Laser] },
    Element { lining: [Material::Water.tinted(0x50_b8ff), Material::Ice.tinted(0x80_b4d4), Material::Ice.tinted(0x80_b4d4)], light: 0xa0_d8ff, robots: &[Rammer, Scout, MineLayer], supplies: [Pickup::Energy, Pickup::Plasma] },
    Element { lining: [Material::Embers.tinted(0xff_6c14), Material::Basalt.tinted(0x80_7068), Material::Basalt.tinted(0x68_6060)], light: 0xff_b070, robots: &[Heavy, Gunner, Scout], supplies: [Pickup::Shield, Pickup::HomingPack] },
    Element { lining: [Material::Floor.tinted(0x58_6860), Material::Circuit.tinted(0x40_ff90), Material::Pipes.tinted(0x60_7068)], light: 0x90_ffc0, robots: &[Gunner, Rammer, Scout], supplies: [Pickup::Energy, Pickup::Shield] },
];

impl Element {
    fn lining(&self) -> Lining {
        Lining::new(self.lining[0], self.lining[1], self.lining[2])
    }
}

pub fn build() -> Built<Map> {
    let map = &mut Map::new("Fourfold");

    let halls: Vec<Chamber> =
        ELEMENTS.iter().map(|element| one_hall(map, element)).collect::<Built<_>>()?;
    // The ship starts in the middle of the first hall, which is empty, with its back to the exit.
    map.set_start(Pose::new(map.centre(halls[0].sector([0.0, -0.5, 0.0])), RIGHT, UP))?;
    for (number, pair) in halls.windows(2).enumerate() {
        let next = &ELEMENTS[number + 1];
        let mut road = adit(map, pair[0].wall([1.0, -0.5, 0.0]), &roadway(), cladding(MARBLE))?;
        if number == 2 {
            road.bar(Barrier::keyed(Key::Blue), Material::Door);
        }
        road.extrude(20.0, 1)?
            .bend(RIGHT, 135.0, 104.0, 10)?
            .line(next.lining())
            .bend(RIGHT, 110.0, 104.0, 8)?;
        post(&mut road, next.robots[1], Habit::Patrol)?;
        light(road.lead_to(pair[1].wall([0.0, -0.5, 1.0]))?, 3, Material::Strip.tinted(next.light));
    }
    endless_corner(map, &halls[1], &halls[2])?;
    // Falling through the floor of the last hall leads out of the ceiling of the first.
    let mut drop = adit(map, halls[3].wall(DOWN), &roadway(), cladding(Material::Ribs))?;
    drop.bar(BarrierKind::Door, Material::Door).bend(UP, 180.0, 44.0, 8)?.extrude(110.0, 5)?;
    light(drop.lead_to(halls[0].wall(UP))?, 3, Material::Strip.tinted(0x50_ff70));
    let hatch = halls[0].wall(UP);
    map.bar(hatch, BarrierKind::Wall, Material::ForceField);
    map.open_with_reactor(hatch);
    let cavern = cupboard(map, &halls[3])?;
    secret(
        map,
        halls[0].wall([-1.0, 0.5, 0.4]),
        BarrierKind::Illusion,
        MARBLE,
        &prizes([Pickup::Splitter, Pickup::Shield]),
    )?;
    secret(
        map,
        halls[2].wall([0.0, 0.5, -1.0]),
        BarrierKind::Blastable,
        ELEMENTS[2].lining[1],
        &prizes([Pickup::HeavyMissile, Pickup::Life]),
    )?;
    secret(
        map,
        halls[1].wall([0.0, -0.5, -1.0]),
        BarrierKind::Door,
        Material::Door.into(),
        &[Item::Hostage; 2],
    )?;
    way_out(map, halls[0].wall([0.0, -0.5, -1.0]), 300.0)?;
    cellar(map, &halls[2])?;
    // These pass through whatever shares their space, as everything here does.
    for (chamber, spot, turn, kinds) in [
        (&halls[1], [0.8, 0.5, 1.0], LEFT, &[Gunner, Rammer, Gunner, Scout, Gunner][..]),
        (&halls[1], [-0.8, 1.0, -0.8], UP, &[Rammer, Gunner, Gunner, Rammer]),
        (&halls[2], [1.0, 0.5, -0.8], LEFT, &[Gunner, Gunner, Rammer, Gunner]),
        (&halls[2], [-0.8, 0.5, 1.0], RIGHT, &[Rammer, Gunner, Rammer, Gunner]),
        (&halls[3], [-1.0, 0.5, 0.0], LEFT, &[Gunner, Rammer, Gunner, Gunner, Rammer]),
        (&halls[3], [1.0, -0.5, 0.8], RIGHT, &[Rammer, Gunner, Scout, Gunner]),
        (&cavern, [1.0, 0.0, 0.5], LEFT, &[Gunner, Rammer, Gunner, Rammer]),
        (&cavern, [-1.0, 0.0, -0.5], RIGHT, &[Gunner, Scout, Rammer, Heavy]),
    ] {
        bay(map, chamber.wall(spot), turn, kinds)?;
    }
    set_times(map, 19.5, 330.0);
    Ok(map.clone())
}

fn one_hall(map: &mut Map, element: &Element) -> Built<Chamber> {
    let shape = hall([5, 2, 5], vec3(28.0, 28.0, 28.0), &[[1, 1], [1, 3], [3, 1], [3, 3]]);
    let hall = map.chamber(Vec3::ZERO, 0.0, &shape, element.lining())?;
    hang(
        map,
        &hall,
        Material::Lamp.tinted(element.light),
        &[[0.8, 1.0, 0.0], [-0.8, 1.0, 0.0], [0.0, 1.0, 0.8], [0.0, 1.0, -0.8]],
    );
    glow(map, &hall, [0.0, 0.5, 0.0], element.light, 1.0, 110.0)?;
    let posts = [[0.0, 0.5, -0.8], [-0.8, -0.5, -0.4], [0.8, 0.5, -0.8]];
    guard(map, &hall, &element.robots.iter().copied().zip(posts).collect::<Vec<_>>())?;
    stock(
        map,
        &hall,
        &[
            (element.supplies[0], [-0.8, -0.5, 0.8]),
            (element.supplies[1], [0.0, -0.5, 0.4]),
            (Pickup::Shield, [0.8, -0.5, 0.0]),
        ],
    )?;
    Ok(hall)
}

/// A level corridor that turns left through two whole circles, with the blue key half way.
fn endless_corner(map: &mut Map, from: &Chamber, to: &Chamber) -> Built {
    let mut road = adit(map, from.wall([-1.0, -0.5, -0.8]), &roadway(), cladding(MARBLE))?;
    road.extrude(60.0, 3)?;
    for (quarter, element) in ELEMENTS.iter().enumerate() {
        road.line(Lining::new(Material::Floor, element.lining[1], Material::Pipes))
            .bend(LEFT, 180.0, 36.0, 7)?;
        fit(&mut road, 7, 3, UP, Material::Strip.tinted(element.light));
        match quarter {
            1 => leave(&mut road, Pickup::BlueKey)?,
            _ => post(&mut road, [Ambusher, Gunner][quarter % 2], Habit::Normal)?,
        }
    }
    recharge(road.bend(LEFT, 150.0, 50.0, 6)?, cladding(MARBLE))?;
    fit(road.lead_to(to.wall([-1.0, -0.5, 0.8]))?, 10, 3, UP, WORK_LAMP);
    Ok(())
}

/// A stair winds down three turns from the third hall, and ends in a tower that stands in all four.
fn cellar(map: &mut Map, hall: &Chamber) -> Built {
    use Pickup::*;
    let lining = cladding(Material::Ribs.tinted(0x98_8060));
    let mut stair = adit(map, hall.wall([0.8, -0.5, -1.0]), &roadway(), lining)?;
    post(stair.corkscrew(LEFT, 360.0, 48.0, -40.0, 15)?, Gunner, Habit::Patrol)?;
    leave(&mut stair, Shield)?;
    post(stair.corkscrew(LEFT, 540.0, 48.0, 60.0, 22)?, Rammer, Habit::Patrol)?;
    let lining = Lining::new(Material::Floor, MARBLE, Material::Daylight);
    let tower = stair.open_into(
        &tower(36.0, &[50.0, 70.0, 76.0, 70.0, 56.0, 40.0]),
        lining,
        [0.0, -0.4, 1.0],
    )?;
    light(&mut stair, 3, AMBER_LAMP);
    glow(map, &tower, [0.0, -0.4, 0.0], 0xff_d8a0, 1.2, 130.0)?;
    guard(map, &tower, &[(Scout, [0.0, 0.4, 0.0]), (Heavy, [0.0, -0.8, 0.0])])?;
    bay(map, tower.wall([1.0, 0.4, 0.0]), LEFT, &[Gunner, Rammer, Gunner, Gunner])?;
    bay(map, tower.wall([-1.0, -0.4, 0.0]), LEFT, &[Rammer, Gunner, Scout])?;
    stock(
        map,
        &tower,
        &[(GoldKey, [0.0, 0.8, 0.0]), (Shield, [0.0, 0.0, 0.0]), (Laser, [0.0, -0.4, 0.0])],
    )
}

fn cupboard(map: &mut Map, hall: &Chamber) -> Built<Chamber> {
    let mut door = adit(
        map,
        hall.wall([0.0, -0.5, -1.0]),
        &Outline::rectangle(18.0, 18.0),
        cladding(Material::Plating),
    )?;
    door.bar(Barrier::keyed(Key::Gold), Material::Door).bend(LEFT, 180.0, 13.0, 6)?;
    let lining = Lining::new(
        Material::Water.tinted(0xff_70c0),
        Material::Strata.tinted(0xd0_c8c0),
        Material::Granite.tinted(0xa0_a0b0),
    );
    let cavern =
        door.open_into(&cave([5, 3, 6], 44.0, &[[1, 2], [3, 2], [2, 4]]), lining, BEHIND)?;
    light(&mut door, 3, COLD_STRIP);
    for (element, spot) in ELEMENTS.iter().zip([
        [-0.8, 0.6, 0.5],
        [0.8, 0.6, 0.5],
        [-0.8, 0.0, -0.5],
        [0.8, 0.0, -0.5],
    ]) {
        glow(map, &cavern, spot, element.light, 1.4, 130.0)?;
        guard(map, &cavern, &[(*element.robots.first().unwrap_or(&Scout), spot)])?;
    }
    paint(
        map,
        &cavern,
        Material::Ore.tinted(0xff_80b0),
        &[[1.0, 0.0, 0.2], [-1.0, 0.0, -0.2], [0.0, 0.0, -1.0], [0.0, 1.0, 0.0]],
    );
    stock(map, &cavern, &[(Pickup::Shield, [0.4, -0.6, 0.8]), (Pickup::Energy, [-0.4, 0.6, 0.8])])?;
    put(map, Item::Reactor, cavern.sector([0.0, 0.0, -0.2]))?;
    Ok(cavern)
}

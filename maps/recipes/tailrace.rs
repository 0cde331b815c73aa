//! Long lines of fire, and a long run. Four basins climb from the outfall to the turbine, with snipers
//! at their far ends. In each, a switch lifts the next sluice. The turbine's end opens the tailrace,
//! which winds all the way back down.

use crate::kit::*;
use Pickup::*;

const WET: Surface = Material::Concrete.tinted(0x78_9898);
const WATER: Surface = Material::Water.tinted(0x30_b0c0);
const RUST: Surface = Material::Plating.tinted(0xa8_6838);
const BASINS: [Vec3; 4] = [
    vec3(0.0, 0.0, 0.0),
    vec3(300.0, 70.0, -400.0),
    vec3(-40.0, 140.0, -800.0),
    vec3(-380.0, 210.0, -420.0),
];
const PACKS: [[&[RobotKind]; 2]; 4] = [
    [&[Gunner, Rammer, Gunner, Gunner, Rammer], &[Rammer, Gunner, Scout, Gunner]],
    [&[Rammer, Gunner, Rammer, Gunner, Gunner], &[Gunner, Heavy, Gunner, Rammer, Gunner]],
    [&[Gunner, Rammer, Gunner, Rammer, Gunner, Gunner], &[Rammer, Gunner, Gunner, Scout, Gunner]],
    [&[Rammer, Gunner, Heavy, Gunner, Rammer, Gunner], &[Gunner, Gunner, Rammer, Gunner]],
];

pub fn build() -> Built<Map> {
    let map = &mut Map::new("Tailrace");
    let culvert = Road::new(Outline::regular(8, 17.0), Lining::new(WATER, WET, WET), COLD_STRIP);
    let race = Road::new(
        Outline::bevelled(36.0, 28.0, 9.0),
        Lining::new(WATER, RUST, Material::Pipes),
        Material::Strip.tinted(0x50_ff70),
    );
    let basins: Vec<Chamber> =
        (0..BASINS.len()).map(|number| basin(map, number)).collect::<Built<_>>()?;
    let turbine = turbine(map, vec3(-620.0, 300.0, 120.0))?;
    outfall(map, &basins[0])?;
    // The last basin is turned round.
    let ahead = |number| if number == 3 { BEHIND } else { AHEAD };
    for (number, basin) in basins.iter().enumerate() {
        let next = match number {
            2 => side(&basins[3], AHEAD),
            3 => side(&turbine, AHEAD),
            _ => side(&basins[number + 1], BEHIND),
        };
        let switch = basin.wall([0.0, 0.5, -1.0]);
        map.decorate(switch, Material::Switch);
        let way = culvert.link(
            map,
            side(basin, if number == 2 { LEFT + AHEAD } else { ahead(number) }),
            next,
        );
        way.bar(map, Barrier::locked(), Material::Door.tinted(0xff_a040));
        map.add_trigger(switch, Action::OpenDoors, &[way.portal(map, 0)]);
        patrol(map, &way, &[[Gunner, Rammer][number % 2], Gunner])?;
        put(map, Item::Pickup(Shield), way.0[2])?;
        if number % 2 == 1 {
            way.recharge(map);
        }
    }
    let (way, surge) = race.branch(
        map,
        side(&turbine, BEHIND),
        |tunnel| tunnel.extrude(40.0, 2)?.corkscrew(LEFT, 450.0, 70.0, -200.0, 20).map(drop),
        &cave([3, 2, 4], 38.0, &[[1, 1]]),
        Lining::new(WATER, Material::Granite, RUST),
    );
    light_up(map, &surge, 0x50_ff70, 0xc0_ffe0)?;
    guard(map, &surge, &[(MineLayer, [0.7, 0.5, -0.3]), (Gunner, [-0.7, 0.5, -0.7])])?;
    let last = race.link(map, side(&basins[0], LEFT), side(&surge, RIGHT));
    for end in [&way, &last] {
        end.bar(map, Barrier::locked(), Material::Door.tinted(0x50_ff70));
        map.open_with_reactor(end.portal(map, 0));
    }
    exit_from(map, side(&basins[0], RIGHT), 0.0);

    for (basin, [large, small]) in basins.iter().zip(PACKS) {
        warren(map, side(basin, UP + BEHIND), side(basin, UP + AHEAD), large);
        den(map, side(basin, RIGHT + BEHIND), small);
        den(map, side(basin, LEFT + AHEAD), &[Gunner, Scout, Rammer]);
    }
    den(map, side(&turbine, LEFT), &[Gunner, Rammer, Gunner, Rammer, Gunner]);
    den(map, side(&turbine, RIGHT), &[Gunner, Scout, Gunner]);
    cache(
        map,
        side(&basins[1], LEFT),
        BarrierKind::Blastable,
        WET,
        &prizes([HeavyMissile, Shield, Afterburner]),
    );
    cache(
        map,
        side(&basins[2], RIGHT),
        BarrierKind::Door,
        Material::Door.into(),
        &[Item::Hostage; 3],
    );
    secret(
        map,
        basins[3].wall([0.0, -1.0, 0.3]),
        BarrierKind::Illusion,
        WATER,
        &prizes([Shield, Life]),
    )?;
    set_times(map, 20.0, 300.0);
    Ok(map.clone())
}

/// The ship comes in from the open air, low over the water.
fn outfall(map: &mut Map, basin: &Chamber) -> Built {
    let mut mouth =
        adit(map, basin.wall([0.0, -0.5, 1.0]), &roadway(), Lining::new(WATER, WET, WET))?;
    mouth.bar(BarrierKind::Door, Material::Door).bend(LEFT, 70.0, 50.0, 3)?.extrude(30.0, 1)?;
    light(&mut mouth, 2, COLD_STRIP);
    let gorge = Lining::new(WATER, Material::Granite.tinted(0xa8_a090), Material::Daylight);
    mouth
        .line(Lining::new(WATER, RUST, RUST))
        .reshape(&Outline::rectangle(60.0, 70.0), 12.0)?
        .line(gorge)
        .extrude(120.0, 3)?;
    let (sector, orientation) = mouth.sectors().next_back().expect("something has been dug");
    map.set_start(Pose::new(map.centre(sector), orientation * BEHIND, UP))
}

fn basin(map: &mut Map, number: usize) -> Built<Chamber> {
    let shape =
        hall([3, 2, 7], vec3(30.0, 30.0, 40.0), &[[[0, 4], [2, 2]], [[1, 4], [1, 2]]][number % 2]);
    let basin = map.chamber(
        BASINS[number],
        if number == 3 { 180.0 } else { 0.0 },
        &shape,
        Lining::new(WATER, [WET, RUST][number % 2], Material::Ribs),
    )?;
    light_up(map, &basin, [0xff_f0d0, 0xff_c080, 0xa0_e0ff, 0xff_9070][number], 0xc0_f0ff)?;
    station(
        map,
        &basin,
        Habit::Snipe,
        &[(Gunner, [-0.7, 0.5, -0.85]), (Gunner, [0.7, -0.5, -0.85])],
    )?;
    // In every other basin a pillar stands in its way.
    station(map, &basin, [Habit::Normal, Habit::Patrol][number % 2], &[(Scout, [0.7, 0.5, -0.6])])?;
    let arm = [QuadLaser, Plasma, HomingPack, Splitter][number];
    stock(
        map,
        &basin,
        &[
            (arm, [0.0, -0.5, 0.6]),
            (Laser, [0.0, 0.5, 0.85]),
            (Shield, [0.0, 0.5, 0.0]),
            (Shield, [0.0, 0.5, -0.6]),
            (Energy, [0.0, -0.5, 0.0]),
        ],
    )?;
    Ok(basin)
}

fn turbine(map: &mut Map, centre: Vec3) -> Built<Chamber> {
    let lining = Lining::new(WATER, Material::Ribs.tinted(0x80_9898), Material::Pipes);
    let turbine =
        map.chamber(centre, 0.0, &tower(38.0, &[50.0, 84.0, 84.0, 84.0, 50.0]), lining)?;
    hang(
        map,
        &turbine,
        WORK_LAMP,
        &[[0.7, 0.75, 0.71], [-0.7, 0.75, 0.71], [0.7, 0.75, -0.71], [-0.7, 0.75, -0.71]],
    );
    glow(map, &turbine, [0.0, 0.25, 0.0], 0xd0_f0ff, 1.3, 140.0)?;
    guard(map, &turbine, &[(Heavy, [0.0, 0.75, 0.0]), (Scout, [0.0, -0.75, 0.0])])?;
    stock(map, &turbine, &[(Shield, [0.0, 0.25, 0.0])])?;
    put(map, Item::Reactor, turbine.sector([0.0, -0.25, 0.0]))?;
    Ok(turbine)
}

//! Robots at their habits, and the dens where packs sleep until they are called.

use super::*;

/// Every den's mouth is ringed with the colour of a call, so that a pilot can learn where they are.
const DEN_LIGHT: Surface = Material::Strip.tinted(0xa0_60ff);
/// Where the robots of a den lie, in the tunnel's directions from the middle of its bay.
const BERTHS: [Spot; 6] = [
    [-13.0, -7.0, 8.0],
    [13.0, 7.0, 8.0],
    [13.0, -7.0, -8.0],
    [-13.0, 7.0, -8.0],
    [0.0, -8.0, -9.0],
    [0.0, 8.0, 0.0],
];
/// How far from the rock a worker stands, in units.
const CUTTING_DISTANCE: f32 = 13.0;

/// The tougher kinds leave shields, which is what makes a fight worth winning.
pub fn robot(map: &mut Map, kind: RobotKind, habit: Habit, place: Place, facing: Vec3) -> Built {
    let up = if facing.normalize().y.abs() > 0.9 { AHEAD } else { UP };
    let robot = Thing::new(Item::Robot(kind), Pose::new(place, facing, up)).with_habit(habit);
    map.add_thing(match kind {
        Heavy => robot.dropping(SHIELDS, 2),
        Rammer | Ambusher => robot.dropping(SHIELDS, 1),
        _ => robot,
    })
}

/// Puts a robot at a tunnel's end, facing the way that it was dug from.
pub fn post(tunnel: &mut Tunnel, kind: RobotKind, habit: Habit) -> Built {
    let (sector, orientation) = tunnel.sectors().next_back().expect("something has been dug");
    let place = tunnel.map().centre(sector);
    robot(tunnel.map(), kind, habit, place, orientation * BEHIND)
}

/// Puts robots in a chamber, facing its back.
pub fn station(
    map: &mut Map,
    chamber: &Chamber,
    habit: Habit,
    robots: &[(RobotKind, Spot)],
) -> Built {
    let facing = chamber.point(BEHIND) - chamber.point(Vec3::ZERO);
    robots.iter().try_for_each(|&(kind, spot)| {
        robot(map, kind, habit, map.centre(chamber.sector(spot)), facing)
    })
}

pub fn guard(map: &mut Map, chamber: &Chamber, robots: &[(RobotKind, Spot)]) -> Built {
    station(map, chamber, Habit::Still, robots)
}

/// Robots in file, which set out from the far end of a tunnel.
pub fn patrol(map: &mut Map, way: &Way, kinds: &[RobotKind]) -> Built {
    kinds.iter().zip(way.0.windows(2).rev().skip(1)).try_for_each(|(&kind, pair)| {
        let [to, from] = [0, 1].map(|end| map.centre(pair[end]));
        robot(map, kind, Habit::Patrol, from, to.at - from.at)
    })
}

/// Each cuts at a seam of its own, on this side of a room.
pub fn crew(
    map: &mut Map,
    side: Side,
    seam: impl Into<Surface> + Copy,
    kinds: &[RobotKind],
) -> Built {
    let mut walls = bare_walls(map, &side);
    walls.retain(|&wall| map.face_info(wall).is_ok_and(|face| face.normal().dot(side.1) < -0.5));
    for (&kind, wall) in kinds.iter().zip(walls) {
        let (centre, face) = (map.centre(wall.sector), middle(map, wall));
        map.paint(wall, seam);
        let place = Place { at: face.move_towards(centre.at, CUTTING_DISTANCE), ..centre };
        robot(map, kind, Habit::Work, place, face - centre.at)?;
    }
    Ok(())
}

/// Leaves a wall, turns out of sight, and widens into a bay of sleepers.
pub fn bay<'a>(
    map: &'a mut Map,
    wall: FaceId,
    turn: Vec3,
    kinds: &[RobotKind],
) -> Built<Tunnel<'a>> {
    let mut tunnel = adit(
        map,
        wall,
        &roadway(),
        Lining::new(Material::Floor, Material::Ribs.tinted(0x68_6478), Material::Pipes),
    )?;
    tunnel.extrude(14.0, 1)?;
    for way in [LEFT, RIGHT] {
        fit(&mut tunnel, 1, 1, way, DEN_LIGHT);
    }
    tunnel
        .bend(turn, 84.0, 30.0, 3)?
        .reshape(&Outline::bevelled(46.0, 36.0, 6.0), 14.0)?
        .extrude(38.0, 1)?;
    fit(&mut tunnel, 1, 1, UP + LEFT, DEN_LIGHT);
    let (sector, orientation) = tunnel.sectors().next_back().expect("something has been dug");
    let centre = tunnel.map().centre(sector);
    for (&kind, berth) in kinds.iter().zip(BERTHS) {
        let place = Place { at: centre.at + orientation * Vec3::from(berth), sector };
        robot(tunnel.map(), kind, Habit::Sleep, place, orientation * BEHIND)?;
    }
    Ok(tunnel)
}

/// A dead end with up to six sleepers, and shields for a pilot who dares to go in.
#[track_caller]
pub fn den(map: &mut Map, side: Side, kinds: &[RobotKind]) {
    let choices = bare_walls(map, &side)
        .into_iter()
        .flat_map(|wall| [LEFT, RIGHT, UP, DOWN].map(|turn| (wall, turn)));
    first_that_fits(map, &[&side.0], choices, |map, (wall, turn)| {
        leave(&mut bay(map, wall, turn, kinds).ok()?, Pickup::Shield).ok()
    });
}

/// A den with two mouths, so that its pack comes out of both.
#[track_caller]
pub fn warren(map: &mut Map, from: Side, to: Side, kinds: &[RobotKind]) {
    /// A call would not carry through more sectors than this.
    const LONGEST: usize = 24;
    let choices = wall_pairs(map, &from, &to)
        .into_iter()
        .flat_map(|pair| [LEFT, RIGHT, UP, DOWN].map(|turn| (pair, turn)));
    first_that_fits(map, &[&from.0, &to.0], choices, |map, ([start, end], turn)| {
        let mut tunnel = bay(map, start, turn, kinds).ok()?;
        tunnel.reshape(&roadway(), 14.0).ok()?.lead_to(end).ok()?;
        for way in [LEFT, RIGHT] {
            fit(&mut tunnel, 1, 1, way, DEN_LIGHT);
        }
        (tunnel.sectors().count() <= LONGEST).then_some(())
    });
}

/// A generator in `sector`, which starts as the ship comes back along a way that it has been down.
pub fn counterattack(map: &mut Map, way: &Way, sector: SectorId, kinds: &[RobotKind]) {
    let outward = map.face_info(way.portal(map, way.0.len() - 2)).expect("it has been dug");
    let homeward = outward.back().expect("it is a portal");
    map.make_generator(sector, kinds);
    map.add_trigger(homeward, Action::StartGenerators, &[map.face_towards(sector, UP)]);
}

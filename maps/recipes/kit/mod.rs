//! What the recipes share.

mod encounters;
mod fitting;

pub use encounters::*;
pub use fitting::*;
pub use winze::glam::{IVec3, Vec3, ivec3, vec3};
pub use winze::map::RobotKind::{self, *};
pub use winze::map::build::{
    BuildError, Cavern, CavernPlan, Chamber, Lining, Outline, Shape, Tunnel,
};
pub use winze::map::{
    Action, Barrier, BarrierKind, Colour, Habit, Item, Key, Lamp, Map, Material, Pickup, Pose,
    Surface, Thing,
};
pub use winze::world::{FaceId, Place, SectorId};

pub type Built<T = ()> = Result<T, BuildError>;
/// A place in a chamber, from -1 to 1 along each of its axes.
pub type Spot = [f32; 3];

pub const LEFT: Vec3 = Vec3::NEG_X;
pub const RIGHT: Vec3 = Vec3::X;
pub const UP: Vec3 = Vec3::Y;
pub const DOWN: Vec3 = Vec3::NEG_Y;
pub const AHEAD: Vec3 = Vec3::NEG_Z;
pub const BEHIND: Vec3 = Vec3::Z;

pub const WORK_LAMP: Surface = Material::Lamp.tinted(0xff_d8a0);
pub const AMBER_LAMP: Surface = Material::Lamp.tinted(0xff_c080);
pub const COLD_STRIP: Surface = Material::Strip.tinted(0x88_d0ff);
pub const SHIELDS: Item = Item::Pickup(Pickup::Shield);

/// The cross-section of the miners' tunnels.
pub fn roadway() -> Outline {
    Outline::bevelled(26.0, 22.0, 6.0)
}

/// Puts a decal on one side of every `every`th of a tunnel's `last` sectors.
pub fn fit(
    tunnel: &mut Tunnel,
    last: usize,
    every: usize,
    way: Vec3,
    decal: impl Into<Surface> + Copy,
) {
    let sectors: Vec<_> = tunnel.sectors().rev().take(last).step_by(every).collect();
    for (sector, orientation) in sectors {
        let face = tunnel.map().face_towards(sector, orientation * way);
        tunnel.map().decorate(face, decal);
    }
}

pub fn put(map: &mut Map, item: Item, sector: SectorId) -> Built {
    map.add_thing(Thing::new(item, Pose::new(map.centre(sector), AHEAD, UP)))
}

pub fn leave(tunnel: &mut Tunnel, pickup: Pickup) -> Built {
    let sector = tunnel.end().sector;
    put(tunnel.map(), Item::Pickup(pickup), sector)
}

pub fn cave(cells: [i32; 3], size: f32, pillars: &[[i32; 2]]) -> Shape {
    Shape::Cavern(plan(cells, Vec3::splat(size), pillars))
}

pub fn hall(cells: [i32; 3], size: Vec3, pillars: &[[i32; 2]]) -> Shape {
    Shape::Cavern(plan(cells, size, pillars).hewn())
}

fn plan(cells: [i32; 3], size: Vec3, pillars: &[[i32; 2]]) -> CavernPlan {
    let plan = CavernPlan::new(cells.into(), size, size.x as u64);
    pillars.iter().fold(plan, |plan, &[x, z]| plan.with_pillar(x, z))
}

/// Storeys of one height, through these radii.
pub fn tower(storey: f32, radii: &[f32]) -> Shape {
    Shape::Tower(
        (0..).zip(radii).map(|(number, &radius)| [number as f32 * storey, radius]).collect(),
    )
}

pub fn cladding(walls: impl Into<Surface>) -> Lining {
    Lining::new(Material::Floor, walls, Material::Pipes)
}

/// Where the ship starts. Gives the face that the mine goes on from, which is a roadway's.
pub fn dock(map: &mut Map, centre: Vec3, paint: u32, light: u32) -> Built<FaceId> {
    let lining = cladding(Material::Plating.tinted(paint));
    let berth = map.room(centre, &Outline::bevelled(44.0, 30.0, 8.0), 20.0, lining)?;
    map.set_start(Pose::new(map.centre(berth), AHEAD, UP))?;
    let mut bay = map.dig(map.face_towards(berth, AHEAD), lining)?;
    bay.extrude(40.0, 2)?;
    for side in [LEFT, RIGHT] {
        fit(&mut bay, 2, 1, side + UP, Material::Strip.tinted(light));
        fit(&mut bay, 1, 1, side, Material::Screen);
    }
    fit(&mut bay, 1, 1, DOWN, Material::Arrow);
    fit(
        bay.line(cladding(Material::Ribs)).reshape(&roadway(), 16.0)?,
        1,
        1,
        DOWN,
        Material::Hazard,
    );
    Ok(bay.end())
}

/// A tunnel that has left a wall, and narrowed to `outline`.
pub fn adit<'a>(
    map: &'a mut Map,
    wall: FaceId,
    outline: &Outline,
    lining: Lining,
) -> Built<Tunnel<'a>> {
    let mut tunnel = map.dig(wall, lining)?;
    tunnel.reshape(outline, 14.0)?;
    Ok(tunnel)
}

/// Lights all that has been dug of a tunnel, from its roof.
pub fn light(tunnel: &mut Tunnel, every: usize, lamp: Surface) {
    let length = tunnel.sectors().count();
    fit(tunnel, length - 1, every, UP, lamp);
}

pub fn stock(map: &mut Map, chamber: &Chamber, pickups: &[(Pickup, Spot)]) -> Built {
    pickups
        .iter()
        .try_for_each(|&(pickup, spot)| put(map, Item::Pickup(pickup), chamber.sector(spot)))
}

pub fn glow(
    map: &mut Map,
    chamber: &Chamber,
    spot: Spot,
    colour: u32,
    power: f32,
    range: f32,
) -> Built {
    map.add_lamp(Lamp::new(map.centre(chamber.sector(spot)), Colour(colour), power, range))
}

pub fn paint(map: &mut Map, chamber: &Chamber, surface: impl Into<Surface> + Copy, spots: &[Spot]) {
    spots.iter().for_each(|&spot| map.paint(chamber.wall(spot), surface));
}

pub fn hang(map: &mut Map, chamber: &Chamber, decal: impl Into<Surface> + Copy, spots: &[Spot]) {
    spots.iter().for_each(|&spot| map.decorate(chamber.wall(spot), decal));
}

/// A short dead end behind a barrier, with something in each sector.
pub fn secret(
    map: &mut Map,
    wall: FaceId,
    barrier: BarrierKind,
    disguise: Surface,
    items: &[Item],
) -> Built {
    let mut cache = map.dig(wall, Lining::all(disguise))?;
    cache.reshape(&Outline::rectangle(22.0, 22.0), 5.0)?.line(Lining::all(Material::Circuit));
    cache.bar(
        barrier,
        if barrier == BarrierKind::Blastable { Material::Rubble.into() } else { disguise },
    );
    items.iter().try_for_each(|&item| {
        let sector = cache.extrude(16.0, 1)?.end().sector;
        put(cache.map(), item, sector)
    })
}

pub fn prizes<const N: usize>(pickups: [Pickup; N]) -> [Item; N] {
    pickups.map(Item::Pickup)
}

/// Goes on for one sector, which refills the ship's energy, and then as `lining`.
pub fn recharge(tunnel: &mut Tunnel, lining: Lining) -> Built {
    let sector = tunnel.line(Lining::all(Material::Energy)).extrude(24.0, 1)?.end().sector;
    tunnel.line(lining).map().make_recharge_room(sector);
    Ok(())
}

/// The exit, at the top of a ramp that winds through `ramp` degrees.
pub fn way_out(map: &mut Map, wall: FaceId, ramp: f32) -> Built {
    let mut tunnel = adit(map, wall, &roadway(), Lining::all(Material::Concrete))?;
    if ramp > 0.0 {
        let steps = (ramp / 22.0) as usize;
        tunnel.reshape(&Outline::bevelled(34.0, 28.0, 8.0), 20.0)?;
        // It levels off first, if it leaves by a roof.
        let (_, orientation) = tunnel.sectors().next_back().expect("something has been dug");
        if (orientation * AHEAD).y > 0.8 {
            tunnel.extrude(30.0, 1)?.bend(UP, 90.0, 40.0, 4)?;
        }
        let (_, orientation) = tunnel.sectors().next_back().expect("something has been dug");
        let rise = ramp / 4.0 * (orientation * UP).y.signum();
        tunnel
            .extrude(90.0, 3)?
            .corkscrew(LEFT, ramp, 72.0, rise, steps)?
            .reshape(&roadway(), 20.0)?;
        light(&mut tunnel, 2, Material::Strip.tinted(0x80_ffa0));
    }
    tunnel.line(cladding(Material::Plating)).extrude(18.0, 1)?;
    [LEFT, RIGHT, UP, DOWN]
        .into_iter()
        .for_each(|way| fit(&mut tunnel, 1, 1, way, Material::Strip.tinted(0x50_ff70)));
    tunnel
        .bar(Barrier::locked(), Material::Door.tinted(0x50_ff70))
        .exit()
        .line(Lining::all(Material::Concrete));
    to_daylight(&mut tunnel)
}

/// The stretch beyond the exit, which the ship is seen to fly out through.
pub fn to_daylight(tunnel: &mut Tunnel) -> Built {
    let outside = tunnel
        .line(Lining::new(Material::Floor, Material::Ribs, Material::Concrete))
        .extrude(200.0, 5)?
        .end();
    fit(tunnel, 5, 1, UP, WORK_LAMP);
    tunnel.map().paint(outside, Material::Daylight);
    Ok(())
}

/// `escape` is the autopilot's time from the reactor to the exit, and `par` a good flight's, in seconds.
pub fn set_times(map: &mut Map, escape: f32, par: f32) {
    map.set_countdown([3.6, 2.6, 1.7, 1.5, 1.4].map(|slack| (escape * slack).round()));
    map.set_par(par);
}

/// Lamps in the roof's four quarters, and a glow in the middle.
pub fn light_up(map: &mut Map, chamber: &Chamber, lamps: u32, middle: u32) -> Built {
    let quarters = [[0.7, 1.0, 0.7], [-0.7, 1.0, 0.7], [0.7, 1.0, -0.7], [-0.7, 1.0, -0.7]];
    hang(map, chamber, Material::Lamp.tinted(lamps), &quarters);
    let reach = chamber.point(Vec3::ONE).distance(chamber.point(Vec3::ZERO));
    glow(map, chamber, [0.0; 3], middle, 1.1, (reach * 1.1).round())
}

//! Edits that paint, and that place things.

use glam::{IVec3, Quat, Vec3};
use winze_map::build::{Lining, rounded};
use winze_map::pictures::Picture;
use winze_map::tuning::{PICKUP_RADIUS, REACTOR, SHIP};
use winze_map::{
    Barrier, Item, Lamp, Map, Material, Pose, PropKind, Role, Surface, Thing, Variant,
};
use winze_world::math::{Plane, mean};
use winze_world::{FaceId, Place, SectorId};

use super::pieces::drop_unused_triggers;
use super::shaping::dig;
use super::{Numbered, Outcome, Property, Refusal, refusal, some};
use crate::pick::{self, Pick};

type Done = Result<(), Refusal>;

#[derive(Clone, Debug)]
pub enum Coat {
    Material(Surface),
    Picture(Picture),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
pub enum StartKind {
    #[strum(serialize = "of the ship")]
    First,
    #[strum(serialize = "for co-op")]
    Coop,
    #[strum(serialize = "for a dogfight")]
    Dogfight,
    #[strum(serialize = "after the secret level")]
    SecretReturn,
}

impl Coat {
    fn surface(&self, map: &mut Map) -> Result<Surface, Refusal> {
        match self {
            Self::Material(surface) => Ok(*surface),
            Self::Picture(picture) => map.adopt_picture(picture),
        }
    }
}

/// The selected faces that show, with both sides of a door, and the rock of the selected sectors.
fn showing(map: &Map, picks: &[Pick]) -> Result<Vec<FaceId>, Refusal> {
    let rock =
        picks.iter().flat_map(|pick| pick.faces(map)).filter(|&id| map.face(id).link.is_none());
    let doors = pick::faces(picks).into_iter().filter(|&id| map.face(id).barrier.is_some());
    some(
        rock.chain(doors.flat_map(|id| [Some(id), map.back_of(id)]).flatten()).collect(),
        "select walls, doors or sectors to paint",
    )
}

pub fn paint(map: &mut Map, picks: &[Pick], coat: &Coat) -> Done {
    let surface = coat.surface(map)?;
    showing(map, picks).map(|faces| faces.into_iter().for_each(|face| map.paint(face, surface)))
}

pub fn decorate(map: &mut Map, picks: &[Pick], coat: Option<&Coat>) -> Done {
    let decal = coat.map(|coat| coat.surface(map)).transpose()?;
    showing(map, picks).map(|faces| faces.into_iter().for_each(|face| map.set_decal(face, decal)))
}

fn places(map: &Map, picks: &[Pick]) -> Result<Vec<Place>, Refusal> {
    let middle = |sector: SectorId| Place { sector, at: rounded(map.centre(sector).at) };
    some(
        pick::sectors(map, picks).into_iter().map(middle).collect(),
        "select a sector, or one of its walls, to put it in",
    )
}

/// In units.
fn radius_of(map: &Map, (item, number): Numbered) -> f32 {
    match item {
        Item::Robot(kind) => {
            let robots = &map.kinds().robots;
            robots[number.and_then(|own| robots.numbered(kind, own)).unwrap_or(kind.into())]
                .tuning
                .radius
        }
        Item::Reactor => REACTOR.radius,
        _ => PICKUP_RADIUS,
    }
}

/// The spot nearest to the middle of a sector that is clear of its rock and of all that is in it;
/// or, if there is none, the least crowded.
pub(super) fn free_spot(map: &Map, sector: SectorId, item: Option<Numbered>) -> Place {
    /// Each way from the middle.
    const STEPS: i32 = 5;
    let (middle, radius) =
        (map.centre(sector).at, item.map_or(SHIP.radius, |own| radius_of(map, own)));
    let things =
        map.things.iter().map(|own| (own.pose.place, radius_of(map, (own.item, own.ids.own))));
    let starts = map
        .start
        .iter()
        .chain(&map.coop_starts)
        .chain(&map.dogfight_starts)
        .chain(&map.secret_return);
    let others = things
        .chain(starts.map(|own| (own.place, SHIP.radius)))
        .chain(map.lamps.iter().map(|own| (own.place, 0.0)));
    let others = Vec::from_iter(others.filter(|own| own.0.sector == sector));
    let walls = Vec::from_iter(
        map.faces(sector)
            .map(|(_, face)| Plane::through(mean(&map.corners(face)), map.normal(face))),
    );
    let depth = |at: Vec3| walls.iter().map(|wall| wall.height(at)).fold(f32::MAX, f32::min);
    let room = |at: Vec3| {
        others
            .iter()
            .map(|(other, own)| other.at.distance(at) - own - radius - 1.0)
            .fold(depth(at) - radius, f32::min)
    };
    let reach =
        map.outlines(sector).iter().flatten().map(|own| own.distance(middle)).fold(0.0, f32::max);
    let step = (reach / STEPS as f32 / 1.5).min(radius + 2.0);
    let steps = || -STEPS..=STEPS;
    let cells =
        steps().flat_map(|x| steps().flat_map(move |y| steps().map(move |z| IVec3::new(x, y, z))));
    // Side by side is better than one above the other.
    let cost =
        |at: Vec3| ((at - middle) * Vec3::new(1.0, 1.5, 1.0)).length() - room(at).min(0.0) * 100.0;
    let spots = cells.map(|cell| middle + cell.as_vec3() * step).filter(|&at| depth(at) > 1.0);
    Place { sector, at: rounded(spots.min_by_key(|&at| cost(at).to_bits()).unwrap_or(middle)) }
}

/// It faces the sector's first portal, from which the pilot is likely to come.
pub fn place(map: &mut Map, picks: &[Pick], item: Numbered) -> Done {
    for Place { sector, .. } in places(map, picks)? {
        let portal = map.faces(sector).find(|(_, face)| face.link.is_some());
        let way_in = portal.map_or(Vec3::Z, |(_, face)| -map.normal(face));
        let (own, number) = super::properties::numbered(map, item);
        let mut thing = Thing::new(
            own,
            Pose::mended(free_spot(map, sector, Some(item)), rounded(way_in), Vec3::Y),
        );
        thing.ids.own = number;
        map.things.push(thing);
    }
    Ok(())
}

pub fn lamp(map: &mut Map, picks: &[Pick], lamp: Lamp) -> Done {
    let selected: Vec<usize> = picks
        .iter()
        .filter_map(|pick| if let Pick::Lamp(index) = pick { Some(*index) } else { None })
        .collect();
    if selected.is_empty() {
        for Place { sector, .. } in places(map, picks)? {
            map.lamps
                .push(Lamp { place: free_spot(map, sector, Some((Item::Mine, None))), ..lamp });
        }
    }
    for index in selected {
        map.lamps[index] = Lamp { place: map.lamps[index].place, ..lamp };
    }
    Ok(())
}

pub fn prop(map: &mut Map, picks: &[Pick], kind: PropKind) -> Done {
    for face in some(pick::faces(picks), "select the walls that it is to stand on")? {
        map.props.push(map.prop_on(face, kind));
    }
    Ok(())
}

pub fn start(map: &mut Map, picks: &[Pick], kind: StartKind, orientation: Quat) -> Done {
    let forward = rounded((orientation * Vec3::NEG_Z).with_y(0.0).normalize_or(Vec3::NEG_Z));
    let sector = places(map, picks)?[0].sector;
    match kind {
        StartKind::First => map.start = None,
        StartKind::SecretReturn => map.secret_return = None,
        StartKind::Coop | StartKind::Dogfight => {}
    }
    let pose = Pose::new(free_spot(map, sector, None), forward, Vec3::Y);
    match kind {
        StartKind::First => map.start = Some(pose),
        StartKind::SecretReturn => map.secret_return = Some(pose),
        StartKind::Coop => map.coop_starts.push(pose),
        StartKind::Dogfight => map.dogfight_starts.push(pose),
    }
    Ok(())
}

/// A wall gets a sector behind it first, whose far end is then selected.
pub fn bar(map: &mut Map, picks: &[Pick], barrier: Barrier, surface: Surface) -> Outcome {
    let bar_one = |face: FaceId| {
        let end = match map.face(face).link {
            Some(_) => face,
            None => dig(map, face)?.extrude(20.0, 1).map_err(refusal)?.end(),
        };
        map.bar(face, barrier, surface);
        Ok(Pick::Face(end))
    };
    some(pick::faces(picks), "select a portal, or a wall to go through")?
        .into_iter()
        .map(bar_one)
        .collect()
}

pub fn exit(map: &mut Map, picks: &[Pick]) -> Outcome {
    let [face] = pick::faces(picks)[..] else {
        return Err("select one wall, or the portal to leave by".into());
    };
    if map.face(face).link.is_none() {
        let mut tunnel = dig(map, face)?;
        let outside =
            tunnel.line(Lining::all(Material::Concrete)).extrude(40.0, 2).map_err(refusal)?.end();
        map.paint(outside, Material::Daylight);
    }
    map.bar(face, winze_map::BarrierKind::Door, Material::Door.tinted(0x50_ff70));
    map.make_exit(face);
    drop_unused_triggers(map);
    Ok(vec![Pick::Face(face)])
}

pub fn give_role(map: &mut Map, picks: &[Pick], role: Role, makes: &[Variant]) -> Done {
    for Place { sector, .. } in places(map, picks)? {
        let property = if role == Role::Generator {
            Property::Makes(makes.into())
        } else {
            Property::Role(role)
        };
        super::properties::set(map, &[Pick::Sector(sector)], &property)?;
        match role {
            Role::Recharge => map.reline(sector, Lining::all(Material::Energy)),
            Role::Generator => map.reline(sector, Lining::all(Material::Veins)),
            _ => {}
        }
    }
    Ok(())
}

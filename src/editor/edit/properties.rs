//! Edits that set one property of all that is selected and has it.

use std::mem::discriminant;

use glam::{Affine3A, EulerRot, Quat, Vec3};
use winze_map::build::rounded;
use winze_map::descent::{Skin, ids};
use winze_map::{
    Barrier, BarrierKind, Colour, Face, Habit, Item, Latch, Map, Material, Pose, PropKind, Role,
    Route, Surface, Thing, Variant,
};
use winze_world::{FaceId, SectorId};

use super::{Refusal, shaping};
use crate::pick::{self, Pick};

/// An item, and its number as in a [`Variant`].
pub type Numbered = (Item, Option<u8>);

/// Which sides of a portal, as seen from the selected face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    This,
    Other,
    Both,
}

#[derive(Clone, Debug)]
#[cfg_attr(test, derive(strum::VariantNames, strum::IntoStaticStr))]
pub enum Property {
    /// Along an axis, by its number.
    Coordinate(usize, f32),
    /// One of [`angles`].
    Angle(usize, f32),
    Item(Numbered),
    Habit(Habit),
    /// It makes a patrol of the robot.
    Route(Vec<SectorId>),
    Drops(Option<Numbered>),
    DropCount(u8),
    /// Of a robot's type, a powerup or a reactor, in a level of Descent's.
    DescentId(u8),
    /// Of a lamp, a prop or a face's surface.
    Colour(Option<Colour>),
    Power(f32),
    Range(f32),
    PropKind(PropKind),
    Size(usize, f32),
    Role(Role),
    Makes(Vec<Variant>),
    /// Of a sector or a face, as an author of Descent's sets it.
    Light(Option<f32>),
    Burns(bool),
    SeeThrough(bool),
    DecalColour(Option<Colour>),
    Texture(u16),
    Overlay(u16),
    OverlayTurns(u8),
    BarrierKind(BarrierKind),
    Latch(Sides, Latch),
    StartsOpen(bool),
    StaysOpen(bool),
    Strength(f32),
}

impl Sides {
    pub fn of(self, map: &Map, face: FaceId) -> impl Iterator<Item = FaceId> + use<> {
        let sides = [
            Some(face).filter(|_| self != Self::Other),
            map.back_of(face).filter(|_| self != Self::This),
        ];
        sides.into_iter().flatten()
    }
}

/// Its heading to the left, its pitch upward and its roll, in degrees.
pub fn angles(pose: Pose) -> Vec3 {
    let radians = Vec3::from(pose.orientation().to_euler(EulerRot::YXZ));
    (radians.map(f32::to_degrees) * 10.0).round() / 10.0 + 0.0
}

pub fn latch_of(barrier: Barrier) -> Latch {
    if barrier.locked { Latch::Locked } else { barrier.key.map_or(Latch::Free, Latch::Key) }
}

pub fn set(map: &mut Map, picks: &[Pick], property: &Property) -> Result<(), Refusal> {
    let is_point = |pick: &Pick| matches!(pick, Pick::Vertex(_)) || pick.place(map).is_some();
    if let &Property::Coordinate(axis, value) = property {
        // Points are lined up, and anything larger moves as a whole.
        let length = if picks.iter().all(is_point) { 1 } else { picks.len() };
        return picks.chunks(length).try_for_each(|group| {
            let step = value - pick::centre(map, group).map_or(value, |centre| centre[axis]);
            shaping::transform(map, group, Affine3A::from_translation(Vec3::AXES[axis] * step))
        });
    }
    for pick in meant(map, picks, property) {
        if let (&Property::Angle(which, degrees), Some(pose)) = (property, pick.pose_mut(map)) {
            let mut all = angles(*pose);
            all[which] = degrees;
            let [heading, pitch, roll] = all.to_array().map(f32::to_radians);
            let turn = Quat::from_euler(EulerRot::YXZ, heading, pitch, roll);
            *pose = Pose::new(pose.place, rounded(turn * Vec3::NEG_Z), rounded(turn * Vec3::Y));
        }
        match (pick, property) {
            (Pick::Thing(index), _) => {
                map.things[index] = changed_thing(map, map.things[index], property)?
            }
            (Pick::Lamp(index), &Property::Colour(Some(colour))) => {
                map.lamps[index].colour = colour
            }
            (Pick::Lamp(index), &Property::Power(power)) => map.lamps[index].power = power,
            (Pick::Lamp(index), &Property::Range(range)) => map.lamps[index].range = range,
            (Pick::Prop(index), _) => {
                let prop = &mut map.props[index];
                match *property {
                    Property::Colour(colour) => prop.colour = colour,
                    Property::PropKind(kind) => {
                        (prop.kind, prop.size) = (kind, kind.natural_size())
                    }
                    Property::Size(axis, length) => prop.size[axis] = length,
                    _ => {}
                }
            }
            (Pick::Sector(id), _) => change_sector(map, id, property),
            (Pick::Face(id), _) => change_face(map, id, property),
            _ => {}
        }
    }
    Ok(())
}

/// A robot's kind is for the robots among what is selected, if there are any, and likewise a pickup's.
fn meant(map: &Map, picks: &[Pick], property: &Property) -> Vec<Pick> {
    let is_alike = |pick: &Pick| match (pick, property) {
        (&Pick::Thing(index), Property::Item((item, _))) => {
            discriminant(item) == discriminant(&map.things[index].item)
        }
        _ => false,
    };
    let has_alike = picks.iter().any(is_alike);
    picks.iter().copied().filter(|pick| !has_alike || is_alike(pick)).collect()
}

/// In a level of Descent's, an item takes the number of the nearest that the game has.
pub fn numbered(map: &Map, (item, number): Numbered) -> Numbered {
    let of_descent = map.origin.as_ref().and_then(|origin| match item {
        Item::Robot(kind) => Some(ids::of_robot(origin.edition, kind)),
        Item::Pickup(pickup) => ids::of_pickup(pickup),
        _ => None,
    });
    (item, number.or(of_descent))
}

fn changed_thing(map: &Map, mut thing: Thing, property: &Property) -> Result<Thing, Refusal> {
    let is_robot = matches!(thing.item, Item::Robot(_));
    match *property {
        Property::Item(item) => {
            (thing.item, thing.ids.own) = numbered(map, item);
            if !matches!(thing.item, Item::Robot(_)) {
                let ids = winze_map::descent::Ids { own: thing.ids.own, ..Default::default() };
                thing = Thing { ids, ..Thing::new(thing.item, thing.pose) };
            }
        }
        Property::Habit(habit) if is_robot => {
            (thing.habit, thing.route) =
                (habit, if habit == Habit::Patrol { thing.route } else { Route::default() });
        }
        Property::Route(ref stops) if is_robot => {
            stops
                .iter()
                .try_for_each(|&stop| map.check_sector(stop))
                .map_err(|error| error.to_string())?;
            (thing.habit, thing.route) = (Habit::Patrol, Route::of(stops)?);
        }
        Property::Drops(dropped) if is_robot => {
            let dropped = dropped.map(|own| numbered(map, own));
            thing.drops = dropped.map(|(item, _)| (item, thing.drops.map_or(1, |own| own.1)));
            thing.ids.dropped = dropped.and_then(|own| own.1);
        }
        Property::DropCount(count) => thing.drops = thing.drops.map(|(item, _)| (item, count)),
        Property::DescentId(id) if let Some(origin) = &map.origin => {
            thing.ids.own = Some(id);
            thing.item = match thing.item {
                Item::Robot(_) => Item::Robot(ids::robot(id, origin.robot(id))),
                Item::Pickup(_) => Item::Pickup(ids::pickup(id)),
                other => other,
            };
        }
        _ => {}
    }
    Ok(thing)
}

fn change_sector(map: &mut Map, id: SectorId, property: &Property) {
    let edition = map.origin.as_ref().map(|origin| origin.edition);
    let sector = &mut map.sectors[id as usize];
    match *property {
        Property::Role(role) => {
            sector.role = role;
            if role != Role::Generator {
                sector.set_variants(&[], |_| 0);
            }
        }
        Property::Makes(ref variants) => {
            // In a mine of ours only a robot from a file of kinds has a number.
            let tidy = |&(kind, number): &Variant| match edition {
                Some(edition) => (kind, number.or(Some(ids::of_robot(edition, kind)))),
                None => (kind, number.filter(|&own| own != kind as u8)),
            };
            sector.role = Role::Generator;
            sector.set_variants(&Vec::from_iter(variants.iter().map(tidy)), |kind| kind as u8);
        }
        Property::Light(light) => sector.light = light,
        _ => {}
    }
}

fn change_face(map: &mut Map, id: FaceId, property: &Property) {
    let Some(barrier) = Sides::Both.of(map, id).find_map(|side| map.face(side).barrier) else {
        if map.face(id).link.is_none() {
            change_look(map, id, property);
        }
        return;
    };
    if let &Property::BarrierKind(kind) = property {
        let surface = match (kind, map.face(id).surface) {
            (BarrierKind::Door, own) if own.passes_light() => Material::Door.into(),
            (_, own) => own,
        };
        return if kind != barrier.kind {
            map.bar(id, kind, surface)
        };
    }
    let sides = if let &Property::Latch(sides, _) = property { sides } else { Sides::Both };
    for side in sides.of(map, id) {
        change_look(map, side, property);
        let face = map.face_mut(side);
        let mut own = face.barrier.unwrap_or(barrier);
        let is_door = own.kind == BarrierKind::Door;
        match *property {
            Property::Latch(_, latch) if is_door => {
                (own.locked, own.key) = (
                    latch == Latch::Locked,
                    if let Latch::Key(key) = latch { Some(key) } else { None },
                );
            }
            Property::StartsOpen(is_so) => own.open = is_so,
            Property::StaysOpen(is_so) if is_door => own.stays_open = is_so,
            Property::Strength(strength) if own.kind == BarrierKind::Blastable => {
                own.strength = strength
            }
            _ => continue,
        }
        face.barrier = Some(own);
    }
}

fn change_look(map: &mut Map, id: FaceId, property: &Property) {
    let edition = map.origin.as_ref().map(|origin| origin.edition);
    let face = map.face_mut(id);
    let usual = Surface { burns: None, see_through: None, ..face.surface };
    let tint = |surface: &mut Surface, colour| {
        surface.colour = if surface.picture.is_none() { colour } else { None }
    };
    let mut reskin = |change: &dyn Fn(&mut Skin)| {
        if let (Some(edition), Face { skin: Some(skin), .. }) = (edition, &mut *face) {
            change(skin);
            face.follow_skin(edition);
        }
    };
    match *property {
        Property::Texture(number) => reskin(&|skin| skin.base = number),
        Property::Overlay(number) => reskin(&|skin| skin.overlay = number),
        Property::OverlayTurns(turns) => reskin(&|skin| skin.turns = turns % 4),
        Property::Colour(colour) => tint(&mut face.surface, colour),
        Property::DecalColour(colour) => {
            face.decal.iter_mut().for_each(|decal| tint(decal, colour))
        }
        Property::Burns(is_so) => {
            face.surface.burns = Some(is_so).filter(|_| is_so != usual.burns())
        }
        Property::SeeThrough(is_so) => {
            face.surface.see_through = Some(is_so).filter(|_| is_so != usual.is_see_through())
        }
        Property::Light(light) => face.light = face.corners.iter().filter_map(|_| light).collect(),
        _ => {}
    }
}

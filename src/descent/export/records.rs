//! The records of a level's tables. The engines take most of an object's figures from their own
//! data, but not which picture a powerup has, nor Descent II which model a reactor has.

use winze_map::descent::fit::MAX_TARGETS;
use winze_map::descent::{Edition, Wall, ids};
use winze_map::tuning::SHIP;
use winze_map::{Habit, Item, Map, Pose, Role, Thing, Trigger};
use winze_world::FaceId;

use super::write::{Writer, axes};
use crate::game_data::{DISABLED, ONCE, SILENT};
use crate::objects::{COOP_PLAYER, HOSTAGE, MINE, PLAYER, POWERUP, REACTOR, ROBOT, ROBOT_CONTROL};

type Records = Vec<Vec<u8>>;

/// For each powerup, the animation that shows it.
#[rustfmt::skip]
const POWERUP_PICTURES: [u8; 48] = [
    36, 18, 19, 20, 24, 26, 25, 18, 18, 18, 34, 35, 51, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47,
    18, 49, 18, 18, 69, 70, 71, 72, 77, 73, 74, 75, 76, 83, 78, 89, 79, 90, 91, 81, 102, 82, 100, 101,
];
const HOSTAGE_PICTURE: u8 = 33;
/// Among the weapons.
const LAID_MINE: u8 = 51;
const SHIP_CONTROL: u8 = 5;
const WEAPON_CONTROL: u8 = 9;
const POWERUP_CONTROL: u8 = 13;
const REACTOR_CONTROL: u8 = 16;

/// How an object is drawn.
enum Look {
    /// With the texture that covers it, if any.
    Model(u8, Option<u16>),
    /// With the kind of its rendering.
    Sprite(u8, u8),
}

struct Object {
    kind: u8,
    id: u8,
    pose: Pose,
    radius: f32,
    shields: f32,
    drops: [u8; 3],
    /// Its flags, if it moves.
    physics: Option<u16>,
    control: (u8, Vec<u8>),
    look: Look,
}

fn kind_of(item: Item) -> u8 {
    match item {
        Item::Robot(_) => ROBOT,
        Item::Pickup(_) => POWERUP,
        Item::Hostage => HOSTAGE,
        Item::Reactor => REACTOR,
        Item::Mine => MINE,
    }
}

impl Object {
    fn ship(kind: u8, id: u8, pose: Pose, edition: Edition) -> Self {
        let look = Look::Model(if edition.is_descent_2() { 108 } else { 43 }, None);
        let control = (if id == 0 { SHIP_CONTROL } else { 0 }, Vec::new());
        Self {
            kind,
            id,
            pose,
            radius: SHIP.radius,
            shields: SHIP.shields,
            drops: [0; 3],
            physics: Some(11),
            control,
            look,
        }
    }

    fn of(thing: &Thing, edition: Edition) -> Self {
        let (id, pose) = (thing.ids.own.unwrap_or(0), thing.pose);
        let drops = thing
            .drops
            .map(|(item, count)| [kind_of(item), thing.ids.dropped.unwrap_or(0), count.min(127)]);
        let picture = POWERUP_PICTURES.get(usize::from(id)).unwrap_or(&POWERUP_PICTURES[1]);
        let (control, look) =
            ((POWERUP_CONTROL, 1_i32.to_le_bytes().into()), Look::Sprite(5, *picture));
        let powerup = Self {
            kind: kind_of(thing.item),
            id,
            pose,
            radius: 3.0,
            shields: 20.0,
            drops: drops.unwrap_or_default(),
            physics: None,
            control,
            look,
        };
        match thing.item {
            Item::Pickup(_) => powerup,
            Item::Hostage => {
                Self { radius: 5.0, look: Look::Sprite(4, HOSTAGE_PICTURE), ..powerup }
            }
            Item::Reactor => {
                let model = thing.ids.model.unwrap_or(ids::reactor_model(edition, id));
                Self {
                    radius: 12.08,
                    shields: 200.0,
                    control: (REACTOR_CONTROL, Vec::new()),
                    look: Look::Model(model, None),
                    ..powerup
                }
            }
            Item::Mine => {
                // No ship has laid it.
                let control = (WEAPON_CONTROL, [0xff, 0xff, 0xff, 0xff, 0, 0, 0, 0].into());
                Self {
                    id: LAID_MINE,
                    radius: 2.26,
                    physics: Some(260),
                    control,
                    look: Look::Model(0, None),
                    ..powerup
                }
            }
            Item::Robot(kind) => Self {
                radius: kind.tuning().radius,
                shields: kind.tuning().hit_points,
                physics: Some(2),
                control: (ROBOT_CONTROL, mind(thing, edition)),
                look: Look::Model(0, thing.ids.texture),
                ..powerup
            },
        }
    }

    fn bytes(self) -> Vec<u8> {
        let (mut out, place) = (Writer::default(), self.pose.place);
        let render = if let Look::Sprite(kind, _) = self.look { kind } else { 1 };
        out.bytes(&[self.kind, self.id, self.control.0, self.physics.is_some().into(), render, 0]);
        out.short(place.sector).vector(place.at);
        axes(&self.pose).into_iter().for_each(|axis| _ = out.vector(axis));
        out.fixed(self.radius).fixed(self.shields).vector(place.at).bytes(&self.drops);
        if let Some(flags) = self.physics {
            // Its mass and its drag are a ship's.
            out.zeros(24).fixed(4.0).fixed(SHIP.drag).zeros(30).short(flags);
        }
        out.bytes(&self.control.1);
        match self.look {
            Look::Model(model, texture) => {
                out.int(model).zeros(64).int(texture.map_or(-1, i32::from))
            }
            Look::Sprite(_, animation) => out.int(animation).fixed(0.1).zeros(1),
        };
        out.0
    }
}

/// Its behaviour and its station, with no path yet and no player in charge of it.
fn mind(robot: &Thing, edition: Edition) -> Vec<u8> {
    let kept = robot.ids.behaviour.filter(|&own| ids::habit(edition, own) == robot.habit);
    let post = if robot.habit == Habit::Patrol { -1 } else { i64::from(robot.pose.place.sector) };
    let station = robot.route.stops().next_back().map_or(post, i64::from);
    let mut out = Writer(vec![kept.unwrap_or(ids::behaviour(edition, robot.habit))]);
    out.zeros(8).bytes(&[0xff, 0, 0]).short(station).short(-1).short(0).short(-1);
    if !edition.is_descent_2() {
        out.short(robot.pose.place.sector).short(station);
    }
    out.0
}

/// The single player's ship must be the first.
pub fn objects(map: &Map, edition: Edition) -> Records {
    let players = map.start.iter().chain(&map.dogfight_starts).map(|&pose| (PLAYER, pose));
    let starts = players.chain(map.coop_starts.iter().map(|&pose| (COOP_PLAYER, pose)));
    let ships = starts
        .zip((0..=u8::MAX).cycle())
        .map(|((kind, pose), id)| Object::ship(kind, id, pose, edition));
    ships
        .chain(map.things.iter().map(|thing| Object::of(thing, edition)))
        .map(Object::bytes)
        .collect()
}

pub fn walls(map: &Map, walls: &[(FaceId, Wall)]) -> Records {
    let record = |&(id, wall): &(FaceId, Wall)| {
        let partner = map.face(id).skin.as_ref().and_then(|skin| skin.opens_with);
        let partner =
            walls.iter().position(|own| Some(own.0) == partner).map_or(-1, |own| own as i32);
        let trigger =
            if usize::from(wall.trigger) < map.triggers.len() { wall.trigger } else { u8::MAX };
        let mut out = Writer::default();
        out.int(id.sector).int(id.face).fixed(wall.strength).int(partner);
        out.bytes(&[
            wall.kind,
            wall.flags,
            0,
            trigger,
            wall.animation,
            wall.key,
            u8::MAX,
            wall.opacity,
        ]);
        out.0
    };
    walls.iter().map(record).collect()
}

/// Ten segments, and then ten sides.
fn targets(out: &mut Writer, faces: &[FaceId]) {
    let padded = || {
        faces.iter().copied().chain([FaceId { sector: 0, face: 0 }; MAX_TARGETS]).take(MAX_TARGETS)
    };
    padded()
        .map(|own| own.sector)
        .chain(padded().map(|own| own.face))
        .for_each(|own| _ = out.short(own));
}

pub fn triggers(map: &Map, edition: Edition) -> Records {
    let record = |trigger: &Trigger| {
        let (mut out, count) = (Writer::default(), trigger.targets.len() as u8);
        let action = trigger
            .actions
            .iter()
            .filter_map(|&own| ids::of_action(edition, own))
            .fold(0, |all, own| all | own);
        if edition.is_descent_2() {
            let flags = [
                (trigger.is_silent || trigger.actions.is_empty(), SILENT),
                (trigger.once, ONCE),
                (trigger.is_disabled, DISABLED),
            ];
            out.bytes(&[
                action as u8,
                flags.iter().map(|&(is_set, bit)| u8::from(is_set) * bit).sum(),
                count,
                0,
            ]);
            out.fixed(trigger.amount).int(-1);
        } else {
            // The first game has no other way to keep one from firing.
            out.zeros(1).short(if trigger.is_disabled { 0 } else { action });
            out.fixed(trigger.amount).int(-1).zeros(1).short(count);
        }
        targets(&mut out, &trigger.targets);
        out.0
    };
    map.triggers.iter().map(record).collect()
}

pub fn reactor_targets(map: &Map) -> Vec<u8> {
    let mut out = Writer::default();
    targets(out.short(map.reactor_opens.len() as u32), &map.reactor_opens);
    out.0
}

pub fn generators(map: &Map, edition: Edition) -> Records {
    let stations = (0_u32..).zip(&map.sectors).filter(|(_, sector)| sector.role != Role::Plain);
    let generators =
        (0_u32..).zip(stations).filter(|(_, (_, sector))| sector.role == Role::Generator);
    let record = |(station, (id, sector)): (u32, (u32, &winze_map::Sector))| {
        let robots = sector
            .makes_ids
            .iter()
            .fold(0, |all, &own| all | 1_u64.checked_shl(own.into()).unwrap_or(0));
        let mut out =
            Writer(robots.to_le_bytes()[..if edition.is_descent_2() { 8 } else { 4 }].into());
        out.fixed(500.0).fixed(5.0).short(id).short(station);
        out.0
    };
    generators.map(record).collect()
}

/// The lamps that can go out, and what each takes from the faces that it lights.
pub fn dimming(map: &Map) -> [Records; 2] {
    let (mut lamps, mut changes) = (Records::new(), Records::new());
    for (id, face) in map.all_faces() {
        let dims =
            face.skin.as_ref().map_or(&[][..], |skin| &skin.dims[..skin.dims.len().min(255)]);
        if let (false, Ok(first)) = (dims.is_empty(), u16::try_from(changes.len())) {
            let mut lamp = Writer::default();
            lamp.short(id.sector).bytes(&[id.face as u8, dims.len() as u8]).short(first);
            lamps.push(lamp.0);
            changes.extend(dims.iter().map(|(lit, amounts)| {
                std::mem::take(&mut Writer::default().face(*lit).bytes(amounts).0)
            }));
        }
    }
    [lamps, changes]
}

//! Objects: a common part, then parts for movement, control and drawing whose lengths vary.

use winze_map::descent::{Edition, Figures, ids};
use winze_map::{Habit, Item, Map, Pose, Route, Thing, limits};
use winze_world::Place;

use super::bytes::{Fault, Reader};

pub const COMMON_SIZE: usize = 79;
pub const ROBOT: u8 = 2;
pub const HOSTAGE: u8 = 3;
pub const PLAYER: u8 = 4;
pub const MINE: u8 = 5;
pub const POWERUP: u8 = 7;
pub const REACTOR: u8 = 9;
pub const COOP_PLAYER: u8 = 14;
pub const ROBOT_CONTROL: u8 = 1;

pub fn read(
    file: &mut Reader,
    version: u16,
    edition: Edition,
    figures: &Figures,
    map: &mut Map,
) -> Result<(), Fault> {
    let &[kind, id, control, movement, render, _flags] = file.take(6)? else {
        return Err(file.fault("an object is cut short"));
    };
    // A segment that does not exist is repaired with the other misplaced objects.
    let place = Place { sector: file.u16()?.into(), at: file.vector()? };
    let (_right, up, forward) = (file.vector()?, file.vector()?, file.vector()?);
    file.skip(20)?;
    let (drop_kind, drop_id, drop_count) = (file.u8()?, file.u8()?, file.u8()?);

    file.skip(match movement {
        1 => 64,
        3 => 12,
        _ => 0,
    })?;
    let controls = file.take(match control {
        ROBOT_CONTROL if version <= 25 => 24,
        ROBOT_CONTROL => 20,
        2 => 10,
        9 => 8,
        13 if version >= 25 => 4,
        14 => 4,
        _ => 0,
    })?;
    let model = match render {
        1 | 6 => Some(file.record(72)?),
        2 | 4 | 5 | 7 => file.skip(9).map(|()| None)?,
        _ => None,
    };

    let item = |kind, id| {
        let id = if kind == ROBOT { ids::wrapped(edition, id) } else { id };
        Some(match kind {
            ROBOT => (Item::Robot(ids::robot(id, figures.robot(id))), Some(id)),
            HOSTAGE => (Item::Hostage, None),
            MINE => (Item::Mine, None),
            POWERUP => (Item::Pickup(ids::pickup(id)), Some(id)),
            REACTOR => (Item::Reactor, Some(id)),
            _ => return None,
        })
    };
    let pose = Pose::mended(place, forward, up);
    if kind == PLAYER && map.start.is_none() {
        map.start = Some(pose);
    } else if kind == PLAYER || kind == COOP_PLAYER {
        let starts = if kind == PLAYER { &mut map.dogfight_starts } else { &mut map.coop_starts };
        if starts.len() < limits::STARTS / 2 {
            starts.push(pose);
        }
    } else if let Some((own, id)) = item(kind, id) {
        let mut thing = Thing::new(own, pose);
        thing.ids.own = id;
        if kind == REACTOR {
            let usual = ids::reactor_model(edition, id.unwrap_or(0));
            thing.ids.model = model.map(|model| model.u8(0)).filter(|&own| own != usual);
        } else if kind == ROBOT {
            if control == ROBOT_CONTROL {
                thing.habit = ids::habit(edition, controls[0]);
                let is_told = controls[0] == ids::behaviour(edition, thing.habit);
                thing.ids.behaviour = (!is_told).then_some(controls[0]);
                let station = u16::from_le_bytes([controls[12], controls[13]]).into();
                let hides_elsewhere =
                    thing.habit == Habit::Hide && station != thing.pose.place.sector;
                if (thing.habit == Habit::Patrol || hides_elsewhere)
                    && (station as usize) < map.sectors.len()
                {
                    thing.route = Route::of(&[station]).unwrap_or_default();
                }
            }
            thing.ids.texture = model.and_then(|model| model.i32(68).try_into().ok());
            if let Some((dropped, id)) =
                item(drop_kind, drop_id).filter(|_| drop_count.cast_signed() > 0)
            {
                (thing.drops, thing.ids.dropped) = (Some((dropped, drop_count)), id);
            }
        }
        map.things.push(thing);
    }
    Ok(())
}

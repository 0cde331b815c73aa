//! Edits that make and change triggers.

use winze_map::{Action, Barrier, Map, Material, Role, Surface, Trigger, limits};
use winze_world::FaceId;
use winze_world::math::mean;

use super::pieces::drop_unused_triggers;
use super::{Outcome, Refusal, Sides, furnishing, some};
use crate::pick::{self, Pick};

type Done = Result<(), Refusal>;

/// What a trap takes, until the mapper says otherwise.
const USUAL_AMOUNT: f32 = 20.0;

#[derive(Clone, Debug)]
#[cfg_attr(test, derive(strum::VariantNames, strum::IntoStaticStr))]
pub enum TriggerProperty {
    /// A face that has no trigger gets one. With no action and no message, it is taken away.
    Actions(Vec<Action>),
    Message(String),
    Targets(Vec<FaceId>),
    FiresFrom(Sides),
    Once(bool),
    Disabled(bool),
    Silent(bool),
    Amount(f32),
}

/// The number of the trigger on a face, or else of that on its other side.
pub fn trigger_of(map: &Map, face: FaceId) -> Option<u32> {
    Sides::Both.of(map, face).find_map(|side| map.face(side).trigger)
}

/// A portal fires whichever way it is flown through, and rock gets a switch.
fn attach(map: &mut Map, source: FaceId, trigger: Trigger) -> u32 {
    let number = map.triggers.len() as u32;
    let sides = if trigger.ends_level() { Sides::This } else { Sides::Both };
    map.triggers.push(trigger);
    sides.of(map, source).for_each(|side| map.face_mut(side).trigger = Some(number));
    if map.face(source).link.is_none() {
        map.decorate(source, Material::Switch);
    }
    number
}

pub fn set(map: &mut Map, picks: &[Pick], property: &TriggerProperty) -> Done {
    for face in some(pick::faces(picks), "select the portal or the wall that has the trigger")? {
        let number = match (trigger_of(map, face), property) {
            (Some(number), _) => number,
            (None, TriggerProperty::Actions(actions)) if !actions.is_empty() => {
                attach(map, face, Trigger { actions: actions.clone(), ..Trigger::default() })
            }
            (None, TriggerProperty::Message(text)) if !text.trim().is_empty() => {
                attach(map, face, Trigger::default())
            }
            (None, _) => continue,
        };
        if let TriggerProperty::Targets(targets) = property {
            targets
                .iter()
                .try_for_each(|&own| map.check_face(own))
                .map_err(|error| error.to_string())?;
        }
        let (mut carriers, trigger) = (None, &mut map.triggers[number as usize]);
        match *property {
            TriggerProperty::Actions(ref actions) => {
                trigger.actions.clone_from(actions);
                let has_amount = actions.iter().any(|own| own.has_amount());
                trigger.amount = if has_amount && trigger.amount == 0.0 {
                    USUAL_AMOUNT
                } else {
                    trigger.amount * f32::from(has_amount)
                };
                trigger.targets.retain(|_| actions.iter().any(|own| own.has_targets()));
            }
            TriggerProperty::Message(ref text) => trigger.message = limits::message(text)?,
            TriggerProperty::Targets(ref targets) => trigger.targets.clone_from(targets),
            TriggerProperty::FiresFrom(sides) => carriers = Some(sides),
            TriggerProperty::Once(is_so) => trigger.once = is_so,
            TriggerProperty::Disabled(is_so) => trigger.is_disabled = is_so,
            TriggerProperty::Silent(is_so) => trigger.is_silent = is_so,
            TriggerProperty::Amount(amount) => trigger.amount = amount,
        }
        let is_empty = trigger.actions.is_empty() && trigger.message.is_empty();
        if is_empty || (carriers.is_some() && map.face(face).link.is_some()) {
            Sides::Both
                .of(map, face)
                .for_each(|side| _ = map.face_mut(side).trigger.take_if(|own| *own == number));
            let carriers =
                carriers.filter(|_| !is_empty).into_iter().flat_map(|sides| sides.of(map, face));
            Vec::from_iter(carriers)
                .into_iter()
                .for_each(|side| map.face_mut(side).trigger = Some(number));
        }
        if is_empty && map.face(face).decal.is_some_and(|own| own.material == Material::Switch) {
            map.set_decal(face, None);
        }
    }
    drop_unused_triggers(map);
    Ok(())
}

/// What a trigger's targets gain from a pick: the generator that it is in, or the door that it is.
pub fn targets_in(map: &Map, pick: Pick, action: Action) -> Vec<FaceId> {
    let is_fit = |&face: &FaceId| match action {
        Action::StartGenerators => map.sectors[face.sector as usize].role == Role::Generator,
        Action::LightsOff | Action::LightsOn => true,
        _ => map.face(face).barrier.is_some(),
    };
    // A lock is on one side of a door.
    let sides = if matches!(action, Action::UnlockDoors | Action::LockDoors) {
        Sides::Both
    } else {
        Sides::This
    };
    pick.faces(map)
        .into_iter()
        .find(is_fit)
        .into_iter()
        .flat_map(|face| sides.of(map, face))
        .collect()
}

pub fn wire(map: &mut Map, picks: &[Pick], action: Action) -> Done {
    let Some((&Pick::Face(source), rest)) = picks.split_first() else {
        return Err("select the portal to fly through or the wall to shoot, and then with Shift what it acts on".into());
    };
    let targets = Vec::from_iter(
        rest.iter()
            .flat_map(|&pick| targets_in(map, pick, action))
            .filter(|_| action.has_targets()),
    );
    if targets.is_empty() && action.has_targets() {
        let what = if action == Action::StartGenerators {
            "a generator"
        } else {
            "a door or wall in a portal"
        };
        return Err(format!("with Shift, also select {what} for it to act on"));
    }
    let amount = USUAL_AMOUNT * f32::from(action.has_amount());
    attach(map, source, Trigger { actions: vec![action], targets, amount, ..Trigger::default() });
    drop_unused_triggers(map);
    Ok(())
}

pub fn wire_reactor(map: &mut Map, picks: &[Pick]) -> Done {
    let barred = pick::faces(picks).into_iter().filter(|&face| map.face(face).barrier.is_some());
    for face in some(Vec::from_iter(barred), "select the doors that the reactor's end is to open")?
    {
        if !map.reactor_opens.contains(&face) {
            map.reactor_opens.push(face);
        }
    }
    Ok(())
}

/// The first selected face gets the door, and the second the switch. With no second, the switch
/// goes on the bare wall that is nearest to the door.
pub fn switched_door(map: &mut Map, picks: &[Pick], surface: Surface) -> Outcome {
    let (door, chosen) = match pick::faces(picks)[..] {
        [door] => (door, None),
        [door, switch] if map.face(switch).link.is_none() => (door, Some(switch)),
        _ => {
            return Err(
                "select where the door goes, and with Shift perhaps the wall for its switch".into(),
            );
        }
    };
    let beyond = furnishing::bar(map, &[Pick::Face(door)], Barrier::locked(), surface)?;
    let middle = |face: &winze_map::Face| mean(&map.corners(face));
    let bare = map
        .faces(door.sector)
        .filter(|(_, face)| face.link.is_none() && face.decal.is_none() && face.trigger.is_none());
    let nearest = bare.min_by_key(|(_, face)| {
        (middle(face).distance(middle(map.face(door))) * (1.0 + 9.0 * map.normal(face).y.abs()))
            .to_bits()
    });
    let switch = chosen
        .or(nearest.map(|own| own.0))
        .ok_or("with Shift, also select the wall for its switch")?;
    wire(map, &[Pick::Face(switch), Pick::Face(door)], Action::OpenDoors).map(|()| beyond)
}

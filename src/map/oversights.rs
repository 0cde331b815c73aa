//! Finds the mistakes that leave a mine playable, but not as its mapper meant it.

use std::collections::{BTreeMap, BTreeSet};

use winze_world::{FaceId, SectorId};

use super::repair::name_sectors;
use super::{
    Action, Barrier, BarrierKind, Face, Habit, Item, Latch, Level, Map, Problem, ProblemKind,
    RobotKind, Role, Thing,
};

/// No more than this many of one kind are listed.
const MAX_LISTED: usize = 12;

/// A level of Descent's is not blamed for its options and its doors, since authors use locked doors as walls.
/// `blocked_face` is the face that the verdict already names.
pub fn find(level: &Level, blocked_face: Option<FaceId>) -> Vec<Problem> {
    let map = level.map();
    let mut lists = vec![
        idle_generators(level).collect(),
        faceless_triggers(map).collect(),
        Vec::from_iter(unreachable_rooms(level)),
        find_narrow_portals(level, blocked_face).take(MAX_LISTED).collect(),
        find_props_with_detour(level).take(MAX_LISTED).collect(),
    ];
    if map.origin.is_none() {
        lists.push(idle_options(map).collect());
        lists.push(idle_patrols(level).take(MAX_LISTED).collect());
        lists.push(sealed_doors(level).collect());
    }
    lists.into_iter().flat_map(|list: Vec<_>| list.into_iter().take(MAX_LISTED)).collect()
}

impl Level {
    /// Whether the ship can fly out through a secret exit.
    pub fn has_way_to_secret(&self) -> bool {
        self.get_reachability().is_secret_exit_reachable
    }
}

/// For each trigger, whether any face has it.
fn placed_triggers(map: &Map) -> Vec<bool> {
    let mut placed = vec![false; map.triggers.len()];
    for trigger in map.all_faces().filter_map(|(_, face)| face.trigger) {
        placed[trigger as usize] = true;
    }
    placed
}

fn faceless_triggers(map: &Map) -> impl Iterator<Item = Problem> {
    (0..).zip(placed_triggers(map)).filter(|(_, is_placed)| !is_placed).map(|(number, _)| {
        let message = format!("trigger {number} is on no face, so it never fires");
        Problem::warning(ProblemKind::IdleTrigger, message)
    })
}

fn idle_generators(level: &Level) -> impl Iterator<Item = Problem> {
    let (map, has_default_robot) =
        (level.map(), level.ruleset().generator_policy.has_default_robot);
    let mut is_started = vec![false; map.sectors.len()];
    for (trigger, is_placed) in map.triggers.iter().zip(placed_triggers(map)) {
        if is_placed && !trigger.is_disabled && trigger.actions.contains(&Action::StartGenerators) {
            trigger.targets.iter().for_each(|target| is_started[target.sector as usize] = true);
        }
    }
    let generators = (0..).zip(&map.sectors).filter(|(_, sector)| sector.role == Role::Generator);
    generators.flat_map(move |(id, sector)| {
        let is_empty = sector.makes.is_empty();
        let faults = [
            (!is_started[id as usize], "is started by no trigger"),
            (is_empty && !has_default_robot, "makes nothing"),
            (is_empty && has_default_robot, "names nothing to make, and so makes gunners"),
        ];
        faults.into_iter().filter(|fault| fault.0).map(move |(_, fault)| {
            let message = format!("the generator in sector {id} {fault}");
            Problem::warning(ProblemKind::IdleGenerator, message).in_sector(id)
        })
    })
}

fn no_effect(option: &str, owner: String, reason: &str) -> Problem {
    Problem::warning(ProblemKind::Ignored, format!("{option} has no effect on {owner}: {reason}"))
}

/// An option, whether it is given in vain, and why.
type Rule = (&'static str, bool, &'static str);

fn rules_of_thing(thing: &Thing) -> [Rule; 5] {
    let (is_robot, has_habit) =
        (matches!(thing.item, Item::Robot(_)), thing.habit != Habit::Normal);
    let drops_fixture = thing.drops.is_some_and(|(item, count)| {
        count == 0 || !matches!(item, Item::Robot(_) | Item::Pickup(_))
    });
    [
        ("habit", has_habit && !is_robot, "only a robot has one"),
        ("habit", has_habit && thing.item.is_boss(), "a boss has none"),
        (
            "route",
            !thing.route.is_empty() && thing.habit != Habit::Patrol,
            "it is for habit=patrol",
        ),
        ("drops", thing.drops.is_some() && !is_robot, "only a robot drops anything"),
        ("drops", drops_fixture && is_robot, "it must be at least one pickup or robot"),
    ]
}

fn rules_of_barrier(barrier: Barrier) -> [Rule; 5] {
    let (is_door, usual) = (barrier.kind == BarrierKind::Door, Barrier::from(barrier.kind));
    let is_blastable = barrier.kind == BarrierKind::Blastable;
    [
        ("key", barrier.key.is_some() && !is_door, "it is no door"),
        ("key", barrier.key.is_some() && is_door && barrier.locked, "a locked door takes no key"),
        ("locked", barrier.locked && !is_door, "it is no door"),
        ("stays-open", barrier.stays_open && !is_door, "it is no door"),
        ("strength", barrier.strength != usual.strength && !is_blastable, "it is not blastable"),
    ]
}

fn idle_options(map: &Map) -> impl Iterator<Item = Problem> {
    fn broken(
        rules: impl IntoIterator<Item = Rule>,
    ) -> impl Iterator<Item = (&'static str, &'static str)> {
        rules.into_iter().filter(|rule| rule.1).map(|(option, _, reason)| (option, reason))
    }
    let things = map.things.iter().flat_map(move |thing| {
        broken(rules_of_thing(thing)).map(move |(option, reason)| {
            let (word, sector) =
                (map.item_word(thing.item, thing.ids.own), thing.pose.place.sector);
            no_effect(option, format!("the {word} in sector {sector}"), reason).in_sector(sector)
        })
    });
    let faces = map.all_faces().flat_map(|(id, face): (FaceId, &Face)| {
        broken(face.barrier.into_iter().flat_map(rules_of_barrier)).map(move |(option, reason)| {
            no_effect(option, format!("face {} of sector {}", id.face, id.sector), reason)
                .on_face(id)
        })
    });
    let sectors = (0..).zip(&map.sectors).flat_map(|(id, sector)| {
        let is_unmade = |kind: &RobotKind| kind.is_boss() || *kind == RobotKind::Guide;
        let rules = [
            (
                "makes",
                !sector.makes.is_empty() && sector.role != Role::Generator,
                "it is no generator",
            ),
            (
                "makes",
                sector.makes.iter().any(is_unmade),
                "a gunner is made in place of a boss or a guide",
            ),
        ];
        broken(rules).map(move |(option, reason)| {
            no_effect(option, format!("sector {id}"), reason).in_sector(id)
        })
    });
    let carriers =
        BTreeMap::from_iter(map.all_faces().filter_map(|(id, face)| Some((face.trigger?, id))));
    let triggers = (0..).zip(&map.triggers).flat_map(move |(number, trigger)| {
        let is_generator = |own: &FaceId| map.sectors[own.sector as usize].role == Role::Generator;
        let has_stray = trigger.actions == [Action::StartGenerators]
            && trigger.targets.iter().any(is_generator)
            && !trigger.targets.iter().all(is_generator);
        let any = |is: fn(Action) -> bool| trigger.actions.iter().any(|&action| is(action));
        let has_targets = !trigger.targets.is_empty();
        let rules = [
            (
                "amount",
                trigger.amount != 0.0 && !any(Action::has_amount),
                "it neither damages nor drains",
            ),
            ("action", trigger.amount == 0.0 && any(Action::has_amount), "it has no amount"),
            ("targets", has_targets && !any(Action::has_targets), "its action takes none"),
            ("a target", has_stray, "it is no generator"),
            ("action", !has_targets && any(Action::has_targets), "it has no targets"),
            (
                "firing",
                trigger.actions.is_empty() && trigger.message.is_empty(),
                "it has no action and no message",
            ),
        ];
        let carrier = carriers.get(&number).copied();
        broken(rules).map(move |(option, reason)| {
            let problem = no_effect(option, format!("trigger {number}"), reason);
            carrier.into_iter().fold(problem, Problem::on_face)
        })
    });
    things.chain(faces).chain(sectors).chain(triggers)
}

fn idle_patrols(level: &Level) -> impl Iterator<Item = Problem> {
    level.map().things().filter(|thing| thing.habit == Habit::Patrol).filter_map(|thing| {
        let (robot, sector) = (level.get_robot_def(thing)?, thing.pose.place.sector);
        let (patrol, radius) = (level.get_patrol(thing, &robot.tuning), robot.tuning.radius);
        let owner = format!("the {} in sector {sector}", robot.name);
        let is_too_narrow =
            |&portal: &FaceId| !level.waypoints().fits(level.world(), portal, radius);
        let is_missed = |&stop: &SectorId| patrol.iter().all(|point| point.sector != stop);
        let problem = if let Some(stop) = thing.route.stops().find(is_missed) {
            let message = format!("{owner} cannot get to sector {stop} on its route");
            Problem::warning(ProblemKind::Unreachable, message)
        } else if patrol.len() == 1 {
            no_effect("habit=patrol", owner, "it has no route, and no room the way that it faces")
        } else {
            // Without a route, a patrol already turns back where it does not fit.
            let portals = level.list_patrol_portals(&patrol);
            let portal =
                portals.into_iter().filter(|_| !thing.route.is_empty()).find(is_too_narrow)?;
            let message = format!(
                "{owner} has a radius of {radius}, too large for face {} of sector {} on its route",
                portal.face, portal.sector
            );
            Problem::warning(ProblemKind::Unreachable, message)
        };
        Some(problem.in_sector(sector))
    })
}

/// One side of each portal that has no barrier and that the ship cannot pass.
fn list_impassable_portals(level: &Level) -> impl Iterator<Item = FaceId> {
    level.map().all_faces().filter_map(|(id, face)| {
        let is_open = face.link > Some(id.sector) && face.barrier.is_none();
        (is_open && level.waypoints().point(id).is_none()).then_some(id)
    })
}

/// Descent's authors use narrow portals as windows, so in their levels only props are reported.
fn find_narrow_portals(
    level: &Level,
    blocked_face: Option<FaceId>,
) -> impl Iterator<Item = Problem> {
    let is_unreported =
        move |&id: &FaceId| ![Some(id), level.world().face(id).link].contains(&blocked_face);
    list_impassable_portals(level).filter(is_unreported).filter_map(|id| {
        let portal = format!("the portal at face {} of sector {}", id.face, id.sector);
        let message = match level.describe_blocking_prop(id) {
            Some(_) if level.has_detour(id) => return None,
            Some(prop) => format!("{prop} blocks the route through {portal}"),
            None if level.origin().is_some() => return None,
            None => format!("{portal} is too narrow for the ship"),
        };
        Some(Problem::warning(ProblemKind::NarrowPortal, message).on_face(id))
    })
}

/// One warning for each prop that blocks a portal without cutting a route, as a room's landmark may.
fn find_props_with_detour(level: &Level) -> impl Iterator<Item = Problem> {
    let mut listed_props = BTreeSet::new();
    list_impassable_portals(level).filter_map(move |id| {
        let prop = level.describe_blocking_prop(id).filter(|_| level.has_detour(id))?;
        let message = format!(
            "{prop} blocks the portal at face {} of sector {}, and the ship has to fly round it",
            id.face, id.sector
        );
        listed_props
            .insert(prop)
            .then(|| Problem::warning(ProblemKind::NarrowPortal, message).on_face(id))
    })
}

fn sealed_doors(level: &Level) -> impl Iterator<Item = Problem> {
    level.world().gates().iter().zip(level.door_defs()).filter_map(|(&[face, _], def)| {
        let door = def.initial;
        let is_sealed = door.latches == [Latch::Locked; 2] && !door.held_open && !def.is_wired;
        let message = || {
            format!("nothing opens the locked door at face {} of sector {}", face.face, face.sector)
        };
        is_sealed.then(|| Problem::warning(ProblemKind::SealedDoor, message()).on_face(face))
    })
}

/// Sectors that are only for looking into are no mistake: what is past an exit, a window or a gap.
fn unreachable_rooms(level: &Level) -> Option<Problem> {
    let world = level.world();
    let mut is_meant = level.get_reachability().is_sector_reachable.clone();
    let mut frontier = Vec::from_iter(world.sector_ids().filter(|&id| is_meant[id as usize]));
    while let Some(sector) = frontier.pop() {
        for (id, face) in level.map().faces(sector) {
            let is_shut = face.barrier.is_some_and(|barrier| {
                !barrier.open
                    && barrier.kind != BarrierKind::Illusion
                    && !face.surface.passes_light()
            });
            if let Some(beyond) = face.link.filter(|_| !is_shut || level.is_exit(id))
                && !std::mem::replace(&mut is_meant[beyond as usize], true)
            {
                frontier.push(beyond);
            }
        }
    }
    let lost: Vec<SectorId> = world.sector_ids().filter(|&id| !is_meant[id as usize]).collect();
    let &first = lost.first()?;
    let message = format!("{} out of the ship's reach", name_sectors(&lost));
    Some(Problem::warning(ProblemKind::Unreachable, message).in_sector(first))
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use winze_maps as shipped;

    use super::*;
    use crate::build::{Lining, Outline};
    use crate::{Material, Pose};

    /// A row of five cubes, with a door after the second and a bare exit after the first.
    fn corridor() -> String {
        let (mut map, rock) = (Map::new(""), Lining::all(Material::Rock));
        map.room(Vec3::ZERO, &Outline::rectangle(20.0, 20.0), 20.0, rock).unwrap();
        map.set_start(Pose::new(map.centre(0), Vec3::NEG_Z, Vec3::Y)).unwrap();
        let mut tunnel = map.dig(map.face_towards(0, Vec3::NEG_Z), rock).unwrap();
        tunnel
            .extrude(20.0, 1)
            .unwrap()
            .bar(BarrierKind::Door, Material::Door)
            .extrude(40.0, 2)
            .unwrap();
        map.dig(map.face_towards(0, Vec3::Z), rock).unwrap().exit().extrude(20.0, 1).unwrap();
        map.to_text()
    }

    fn warnings(text: &str) -> Vec<String> {
        let level = Level::new(Map::from_text(text, "").unwrap(), "").unwrap();
        level.check().problems.into_iter().map(|problem| problem.message).collect()
    }

    #[test]
    fn each_silent_mistake_has_its_warning() {
        let text = corridor();
        assert_eq!(warnings(&text), [""; 0]);
        let (object, trigger) =
            (|rest| ("trigger 0 exit", format!("object {rest}\ntrigger 0 exit")), "trigger 0 exit");
        for ((right, wrong), wanted) in [
            (
                ("sector 2", "sector 2 role=generator".into()),
                &[
                    "the generator in sector 2 is started by no trigger",
                    "the generator in sector 2 names nothing to make, and so makes gunners",
                ][..],
            ),
            (
                (trigger, "trigger 0 exit\ntrigger 1 open-doors targets=1/1".into()),
                &["trigger 1 is on no face, so it never fires"],
            ),
            (
                (trigger, "trigger 0 exit amount=3".into()),
                &["amount has no effect on trigger 0: it neither damages nor drains"],
            ),
            (
                ("sector 2", "sector 2 makes=scout".into()),
                &["makes has no effect on sector 2: it is no generator"],
            ),
            (
                object("hostage 0 0 0 0 habit=sleep"),
                &["habit has no effect on the hostage in sector 0: only a robot has one"],
            ),
            (
                object("robot:scout 3 0 0 -60 habit=patrol"),
                &[
                    "habit=patrol has no effect on the scout in sector 3: it has no route, and no room the way that it faces",
                ],
            ),
            (object("robot:scout 3 0 0 -60 habit=patrol route=0"), &[]),
            (
                ("barrier=door", "barrier=door locked=yes".into()),
                &[
                    "sectors 2, 3 are out of the ship's reach",
                    "nothing opens the locked door at face 1 of sector 1",
                ],
            ),
            (
                ("barrier=door", "barrier=door key=red".into()),
                &["sectors 2, 3 are out of the ship's reach"],
            ),
            (("material=door barrier=door", "material=grate barrier=wall".into()), &[]),
        ] {
            assert_eq!(warnings(&text.replace(right, &wrong)), wanted);
        }
        let barred = text
            .replace("barrier=door", "barrier=door key=red")
            .replace(trigger, &object("robot:scout 0 0 0 0 habit=patrol route=1,3").1);
        assert_eq!(
            warnings(&barred)[1],
            "the scout in sector 0 cannot get to sector 3 on its route"
        );
    }

    #[test]
    fn shipped_mines_warn_only_of_props_with_a_detour() {
        for (name, text) in shipped::all_mines() {
            let level = Level::new(Map::from_text(text(), name).unwrap(), name).unwrap();
            assert_eq!(
                find(&level, None),
                Vec::from_iter(find_props_with_detour(&level)),
                "{name}"
            );
        }
    }
}

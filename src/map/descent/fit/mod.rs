//! Converts a map to six-sided segments with Descent's textures and ids, and checks it against Descent's limits.

mod cubes;
mod narrowing;
mod nearest;

use winze_world::SectorId;

use super::Edition;
use crate::{Item, Map, Problem, ProblemKind, Role};

/// In a trigger's record, and in the reactor's.
pub const MAX_TARGETS: usize = 10;
/// With the starts. DXX-Rebirth has the same limit as the original games.
pub const MAX_OBJECTS: usize = 350;
/// The starts of a full game, besides the first player's.
pub const DOGFIGHT_START_COUNT: usize = 7;
pub const COOP_START_COUNT: usize = 3;

/// What stands in the way of writing a map, and what would be left out or changed.
pub fn problems(map: &Map, edition: Edition) -> Vec<Problem> {
    translate(&mut map.clone(), edition)
}

/// Makes a map into one that `winze-descent` can write, unless it gives an error.
pub fn translate(map: &mut Map, edition: Edition) -> Vec<Problem> {
    let source = map.origin.as_ref().map(|origin| origin.edition);
    if edition != edition.full_game() && source != Some(edition) {
        let (title, full) = (edition.title(), edition.full_game().ending());
        return vec![beyond(format!(
            "only a level of {title} can be written for that; write an .{full}"
        ))];
    }
    let mut problems = nearest::translate(map, edition);
    match cubes::make_cubes(map) {
        Ok(narrowed) => problems.extend(narrowed.into_iter().map(|sector| {
            let message =
                format!("sector {sector} cannot be split, and is narrowed to one segment");
            beyond(message).as_warning().in_sector(sector)
        })),
        Err(hopeless) => problems.extend(hopeless.into_iter().map(|own| no_segment(map, own))),
    }
    // For the walls that narrowing has made.
    nearest::give_skins(map, edition);
    for thing in map.things.iter().filter(|thing| source.is_none() && thing.item == Item::Reactor) {
        let role = &mut map.sectors[thing.pose.place.sector as usize].role;
        *role = if *role == Role::Plain { Role::Reactor } else { *role };
    }
    problems.extend(limits(map, edition));
    problems
}

fn no_segment(map: &Map, sector: SectorId) -> Problem {
    let faces = &map.sectors[sector as usize].faces;
    let portals = faces.iter().filter(|face| face.link.is_some()).count();
    let shape = format!("{} faces, of which {portals} are portals", faces.len());
    beyond(format!("sector {sector} has {shape}, and cannot be split into segments of six sides"))
        .in_sector(sector)
}

pub fn beyond(message: String) -> Problem {
    Problem::error(ProblemKind::BeyondDescent, message)
}

/// Past the original game's limit is a warning, and past what any engine reads an error.
pub fn limits(map: &Map, edition: Edition) -> Vec<Problem> {
    let walls =
        map.all_faces().filter(|(_, face)| crate::descent::Wall::of(face).is_some()).count();
    let with_role = |role| map.sectors.iter().filter(|sector| sector.role == role).count();
    let starts = 1 + map.dogfight_starts.len() + map.coop_starts.len();
    let counts = [
        (map.sectors.len(), "segments", 900, 9000),
        (map.vertices.len(), "vertices", 3600, i16::MAX as usize),
        (map.things.len() + starts, "objects", MAX_OBJECTS, MAX_OBJECTS),
        (walls, "walls, two to each door", if edition.is_descent_2() { 254 } else { 175 }, 255),
        (map.triggers.len(), "triggers", 100, 100),
        (with_role(Role::Generator), "generators", 20, 127),
        (
            with_role(Role::Generator) + with_role(Role::Recharge),
            "segments that recharge or make robots",
            70,
            usize::MAX,
        ),
        (
            1 + map.dogfight_starts.len(),
            "starts for a dogfight",
            1 + DOGFIGHT_START_COUNT,
            usize::MAX,
        ),
        (map.coop_starts.len(), "further starts for co-op", COOP_START_COUNT, usize::MAX),
        (map.reactor_opens.len(), "doors that the reactor opens", MAX_TARGETS, MAX_TARGETS),
    ];
    let exceeded = counts.into_iter().filter(|&(count, _, original, _)| count > original);
    let counts = exceeded.map(|(count, what, original, most)| match count > most {
        true => beyond(format!("it would have {count} {what}, and the limit is {most}")),
        false => beyond(format!("it has {count} {what}, and the original game allows {original}"))
            .as_warning(),
    });
    let crowded =
        map.triggers.iter().enumerate().filter(|(_, own)| own.targets.len() > MAX_TARGETS);
    let crowded = crowded.map(|(number, own)| {
        beyond(format!(
            "trigger {number} has {} targets, and the limit is {MAX_TARGETS}",
            own.targets.len()
        ))
    });
    counts.chain(crowded).collect()
}

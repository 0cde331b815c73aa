//! Writes a mine as a level that Descent's engines open.

mod archive;
mod records;
mod write;

use glam::Vec3;
use winze_map::descent::Edition;
use winze_map::descent::fit::{
    COOP_START_COUNT, DOGFIGHT_START_COUNT, MAX_OBJECTS, beyond, translate,
};
use winze_map::tuning::{MAX_PLAYERS, SHIP};
use winze_map::{
    BarrierKind, Habit, Level, Map, MapError, Pose, Problem, ProblemKind, Route, Severity,
};
use winze_world::Place;

pub use archive::{
    ArchivedLevel, ArchivedMission, CHECKSUM_MEMBER, archive, describe_omitted_files,
    is_archive_as_written, is_list_as_written,
};
pub use write::is_as_written;

pub struct Export {
    pub bytes: Vec<u8>,
    /// What has been left out or changed.
    pub warnings: Vec<Problem>,
}

/// `light` gives the brightness at a place, where 1 is full, for what has none of its own.
/// `name` is what an error calls the mine.
pub fn export(
    level: &Level,
    edition: Edition,
    name: &str,
    light: impl Fn(Place) -> f32,
) -> Result<Export, MapError> {
    let mut map = Map { start: level.map().start.or(Some(level.start())), ..level.map().clone() };
    for (sector, content) in (0..).zip(&mut map.sectors) {
        content.light = content.light.or_else(|| Some(light(level.world().centre(sector))));
        let is_drawn = |face: &&mut winze_map::Face| face.link.is_none() || face.barrier.is_some();
        for face in content.faces.iter_mut().filter(is_drawn).filter(|face| face.light.is_empty()) {
            face.light =
                level.map().corners(face).iter().map(|&at| light(Place { sector, at })).collect();
        }
    }
    let mut start_warning = None;
    if level.origin().is_none() {
        spell_out_rules(level, &mut map);
        start_warning = add_starts(level, &mut map);
    }
    let (errors, mut warnings): (Vec<_>, _) =
        translate(&mut map, edition).into_iter().partition(|own| own.severity == Severity::Error);
    if !errors.is_empty() {
        return Err(MapError::of(name, errors));
    }
    warnings.extend(start_warning.into_iter().chain(list_header_losses(&map)));
    let bytes = write::level(&map, edition);
    let read = super::read_level(&bytes, &winze_map::descent::Figures::default())
        .map_err(|cause| MapError::new(name, cause))?;
    if level.origin().is_none() && level.check().finishable {
        let problems = Level::new(read.0, name)?.check().problems;
        let cause = problems.iter().find(|own| own.kind == ProblemKind::Unfinishable);
        warnings.extend(
            cause.map(|own| beyond(format!("as Descent has it, {}", own.message)).as_warning()),
        );
    }
    Ok(Export { bytes, warnings })
}

fn list_header_losses(map: &Map) -> impl Iterator<Item = Problem> {
    let title_bytes = write::dos_text(&map.title, write::LONGEST_TITLE);
    let title = String::from_iter(title_bytes.into_iter().map(char::from));
    let losses = [
        (title != map.title, format!("the title becomes \"{title}\"")),
        (map.par.is_some(), "par is left out".into()),
        (map.gloom.is_some(), "gloom is left out".into()),
    ];
    losses
        .into_iter()
        .filter(|(is_lost, _)| *is_lost)
        .map(|(_, message)| beyond(message).as_warning())
}

/// Descent has to be told what our rules do by themselves.
fn spell_out_rules(level: &Level, map: &mut Map) {
    for exit in level.exits().filter(|&exit| level.exit_waits() && !level.is_secret_exit(exit)) {
        if map.face(exit).barrier.is_none_or(|own| own.kind != BarrierKind::Door) {
            map.bar(exit, BarrierKind::Door, winze_map::Material::Door);
        }
        map.face_mut(exit).barrier.iter_mut().for_each(|door| door.locked = true);
        if !map.reactor_opens.contains(&exit) {
            map.reactor_opens.push(exit);
        }
    }
    for thing in
        map.things.iter_mut().filter(|own| own.habit == Habit::Patrol && own.route.is_empty())
    {
        let beat = level.beat(thing.pose.place, thing.pose.orientation() * Vec3::NEG_Z, 1.0);
        thing.route =
            Route::of(&Vec::from_iter(beat.last().map(|end| end.sector))).unwrap_or_default();
    }
}

/// Descent admits one player for each start, so `map` gets the starts that Winze finds at run time.
/// Returns a warning if there are still too few.
fn add_starts(level: &Level, map: &mut Map) -> Option<Problem> {
    let used_count = 1 + map.things.len() + map.dogfight_starts.len() + map.coop_starts.len();
    let mut free_count = MAX_OBJECTS.saturating_sub(used_count);
    let mut extend_starts = |starts: &mut Vec<Pose>, expected_count: usize, candidates: &[Pose]| {
        for candidate in candidates {
            let is_occupied = starts
                .iter()
                .chain([&level.start()])
                .any(|start| start.place.at.distance(candidate.place.at) < 2.0 * SHIP.radius);
            if starts.len() < expected_count && free_count > 0 && !is_occupied {
                starts.push(*candidate);
                free_count -= 1;
            }
        }
    };
    let coop_candidates = Vec::from_iter((1..MAX_PLAYERS).map(|player| level.coop_start(player)));
    extend_starts(&mut map.coop_starts, COOP_START_COUNT, &coop_candidates);
    extend_starts(
        &mut map.dogfight_starts,
        DOGFIGHT_START_COUNT,
        level.dogfight_starts(MAX_PLAYERS),
    );
    let (dogfight_count, coop_count) = (map.dogfight_starts.len(), map.coop_starts.len());
    (dogfight_count < DOGFIGHT_START_COUNT || coop_count < COOP_START_COUNT).then(|| {
        let [dogfight_players, coop_players] = [dogfight_count + 1, coop_count + 1];
        beyond(format!("it has starts for only {dogfight_players} players in a dogfight and {coop_players} in co-op")).as_warning()
    })
}

#[cfg(test)]
mod tests;

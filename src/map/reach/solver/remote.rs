//! The transitions that act at a distance: shots from another zone, robots that come to the ship,
//! and flights that rely on a one-way door that is still open.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use winze_world::{CollisionMask, FaceId, Place, SectorId};

use super::geometry::{Path, find_paths};
use super::graph::{Graph, Step, Steps};
use crate::reach::goal::list_ship_positions;
use crate::tuning::{Attention, HABITS, LONGEST_SIGHT, NOISE, RobotTuning, Tactic};
use crate::{Habit, Level, Thing};

/// How far the ship can fly beyond a one-way door and still return before it shuts, in units.
const MAX_EXCURSION: f32 = 50.0;
/// How far the ship can fly to a door that it has shot open before that shuts, in units.
const MAX_APPROACH: f32 = 250.0;
/// What a line test, or a sector of a path, counts towards the step limit.
const STEPS_PER_QUERY: usize = 25;

struct Builder<'a, 'b> {
    graph: &'b mut Graph<'a>,
    steps_left: usize,
}

/// Returns `None` if `max_steps` ran out before all were added.
pub fn add_transitions(graph: &mut Graph, max_steps: usize) -> Option<()> {
    let (level, target_count) = (graph.level, graph.targets.len());
    let mut builder = Builder { graph, steps_left: max_steps };
    for index in 0..target_count {
        builder.add_distant_sites(index)?;
        builder.add_robot_sites(index)?;
    }

    let mut instant_sites = BTreeMap::<SectorId, Vec<(Place, Steps)>>::new();
    let graph = &*builder.graph;
    let instant_targets = (0..target_count).filter(|&index| graph.targets[index].hit_points == 0);
    for site in instant_targets.filter_map(|index| graph.find_nearest_site(index)) {
        instant_sites.entry(site.0.sector).or_default().push(site);
    }
    let mut sectors_near_doors = BTreeSet::new();
    for (gate, &[first, second]) in level.world().gates().iter().enumerate() {
        let graph = &*builder.graph;
        if !graph.is_asymmetric[gate] || graph.is_always_open[gate] || !graph.is_passable(first) {
            continue;
        }
        for [front, back] in [[first, second], [second, first]] {
            let paths = builder.find_paths_from_door(front)?;
            builder.add_excursions(back, &paths, &instant_sites)?;
            builder.add_shots_at_back([front, back], &paths)?;
            sectors_near_doors.extend(paths.iter().map(|path| path.end.sector));
        }
    }
    for thing in level.map().things() {
        if thing.habit == Habit::Patrol || sectors_near_doors.contains(&thing.pose.place.sector) {
            builder.add_doors_opened_by(thing)?;
        }
    }
    Some(())
}

impl Builder<'_, '_> {
    fn spend_steps(&mut self, step_count: usize) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(step_count)?;
        Some(())
    }

    /// Adds the positions outside its own zone from which the target at `index` is completed.
    fn add_distant_sites(&mut self, index: usize) -> Option<()> {
        let (level, target) = (self.graph.level, self.graph.targets[index]);
        let sectors = self.graph.list_sectors_in_range(&target);
        self.spend_steps(sectors.len())?;
        for sector in sectors {
            if self.graph.cells.is_single_cell(sector)
                && self.graph.has_unconditional_site(sector, index)
            {
                continue;
            }
            for position in list_ship_positions(level, sector) {
                self.spend_steps(STEPS_PER_QUERY)?;
                if let Some(steps) = self.graph.find_target_steps(index, position) {
                    self.graph.add_transition(self.graph.cells.find_position_cell(position), steps);
                }
            }
        }
        Some(())
    }

    /// Adds the sectors that the target at `index` flies to, if it is a robot.
    fn add_robot_sites(&mut self, index: usize) -> Option<()> {
        let level = self.graph.level;
        let Some(robot) = self.graph.targets[index].robot else { return Some(()) };
        for (path, steps) in self.find_robot_paths(robot)? {
            let cell = self.graph.cells.find_position_cell(path.end);
            if self.graph.has_unconditional_site(cell, index) {
                continue;
            }
            let complete = |steps: &[Step], last_step: Option<Step>| {
                steps.iter().copied().chain(last_step).chain([Step::Complete(index)]).collect()
            };
            self.graph.add_transition(cell, complete(&steps, None));
            // The ship may instead open the last gate for it.
            if let Some(door) = get_entry_door(level, &path) {
                let steps = complete(&steps[..steps.len() - 1], Some(Step::Open(door)));
                self.graph.add_transition(cell, steps);
            }
        }
        Some(())
    }

    /// Adds the one-way doors that the ship enters as `thing` comes out of them.
    fn add_doors_opened_by(&mut self, thing: &Thing) -> Option<()> {
        let level = self.graph.level;
        for (path, mut steps) in self.find_robot_paths(thing)? {
            if let Some(door) = get_entry_door(level, &path)
                && level
                    .gate_side(door)
                    .is_some_and(|(gate, _)| self.graph.is_asymmetric[gate as usize])
                && self.graph.is_passable(door)
            {
                steps.push(Step::Cross(door));
                self.graph.add_transition(self.graph.cells.get_face_cell(door), steps);
            }
        }
        Some(())
    }

    /// The paths that a robot flies on patrol or towards a ship at their end, each with its steps.
    fn find_robot_paths(&mut self, thing: &Thing) -> Option<Vec<(Path, Steps)>> {
        let level = self.graph.level;
        let Some(tuning) = level.get_robot_def(thing).map(|robot| &robot.tuning) else {
            return Some(Vec::new());
        };
        let habit = tuning.resolve_habit(thing.habit);
        let fits = |portal| level.waypoints().fits(level.world(), portal, tuning.radius);
        let start = thing.pose.place;

        let mut patrol_paths = vec![Path::new(start)];
        if habit == Habit::Patrol {
            let portals = level.list_patrol_portals(&level.get_patrol(thing, tuning));
            for portal in portals.into_iter().take_while(|&portal| fits(portal)) {
                patrol_paths.extend(
                    patrol_paths.last().and_then(|path| path.extend_through(level, portal)),
                );
            }
        }
        let mut chase_paths = find_paths(level, start, LONGEST_SIGHT, fits);
        self.spend_steps((patrol_paths.len() + chase_paths.len()) * STEPS_PER_QUERY)?;
        chase_paths.retain(|path| is_drawn_to(level, thing, tuning, path));

        let opens_doors = tuning.can_open_doors(habit);
        let with_steps = |is_patrol| {
            move |path: Path| {
                let cross = |&face: &FaceId| Step::RobotCross { face, opens_doors, is_patrol };
                let steps: Steps = path.gated_faces.iter().map(cross).collect();
                (path, steps)
            }
        };
        let patrol = patrol_paths.into_iter().skip(1).map(with_steps(true));
        Some(patrol.chain(chase_paths.into_iter().map(with_steps(false))).collect())
    }

    /// The ship's paths from the gate in `face` into the sector of `face` and onward.
    fn find_paths_from_door(&mut self, face: FaceId) -> Option<Vec<Path>> {
        let (graph, world) = (&*self.graph, self.graph.level.world());
        let point = graph.level.waypoints().point(face).unwrap_or(world.face(face).centre);
        let paths = find_paths(
            graph.level,
            Place { sector: face.sector, at: point },
            MAX_APPROACH,
            |portal| graph.is_passable(portal) && world.face(portal).gate != world.face(face).gate,
        );
        self.spend_steps(paths.len() * STEPS_PER_QUERY)?;
        Some(paths)
    }

    /// The crossings of `faces` that matter; if `is_reversed`, of their backs, in reverse order.
    fn list_crossings(&self, faces: &[FaceId], is_reversed: bool) -> Steps {
        let faces = faces.iter().copied().filter(|&face| !self.graph.is_free(face));
        match is_reversed {
            true => {
                let get_back = |face| self.graph.level.world().face(face).link;
                faces.rev().filter_map(get_back).map(Step::Cross).collect()
            }
            false => faces.map(Step::Cross).collect(),
        }
    }

    /// Adds the round trips through `entry` to a nearby pickup, switch or trigger. `paths` start
    /// behind `entry`.
    fn add_excursions(
        &mut self,
        entry: FaceId,
        paths: &[Path],
        instant_sites: &BTreeMap<SectorId, Vec<(Place, Steps)>>,
    ) -> Option<()> {
        let level = self.graph.level;
        let mut round_trips: Vec<(Vec<FaceId>, Steps)> = Vec::new();
        if self.graph.has_effect(entry) {
            round_trips.push((Vec::new(), Steps::new()));
        }
        for path in paths.iter().take_while(|path| path.length <= MAX_EXCURSION) {
            for (position, steps) in instant_sites.get(&path.end.sector).into_iter().flatten() {
                if path.length + path.end.at.distance(position.at) <= MAX_EXCURSION {
                    round_trips.push((path.gated_faces.clone(), steps.clone()));
                }
            }
            for (portal, face) in level.world().numbered_faces(path.end.sector) {
                if face.link != Some(entry)
                    && self.graph.is_passable(portal)
                    && self.graph.has_effect(portal)
                    && let Some(extended) = path.extend_through(level, portal)
                    && extended.length <= MAX_EXCURSION
                {
                    round_trips.push((extended.gated_faces, Steps::new()));
                }
            }
        }
        self.spend_steps(round_trips.len() * STEPS_PER_QUERY)?;
        for (mut faces, target_steps) in round_trips {
            faces.insert(0, entry);
            let mut steps = self.list_crossings(&faces, false);
            steps.extend(target_steps);
            steps.extend(self.list_crossings(&faces, true));
            self.graph.add_transition(self.graph.cells.get_face_cell(entry), steps);
        }
        Some(())
    }

    /// Adds the flights through `front` after a shot at `back`. `paths` start in front of `front`.
    fn add_shots_at_back(&mut self, [front, back]: [FaceId; 2], paths: &[Path]) -> Option<()> {
        let level = self.graph.level;
        let aim_point = level.in_front_of(back);
        for path in paths {
            let positions = list_ship_positions(level, path.end.sector);
            let is_near = |position: &Place| {
                position.sector == path.end.sector
                    && path.length + path.end.at.distance(position.at) <= MAX_APPROACH
            };
            for position in positions.filter(is_near) {
                self.spend_steps(STEPS_PER_QUERY)?;
                let shot = self.graph.find_shot_steps(position, aim_point);
                let Some(mut steps) =
                    shot.filter(|steps| !steps.contains(&Step::ShootThrough(front)))
                else {
                    continue;
                };
                steps.push(Step::Open(back));
                steps.extend(self.list_crossings(&path.gated_faces, true));
                steps.push(Step::Cross(front));
                self.graph.add_transition(self.graph.cells.find_position_cell(position), steps);
            }
        }
        Some(())
    }
}

/// If `path` ends at a gate, the side of it that is in the last sector.
fn get_entry_door(level: &Level, path: &Path) -> Option<FaceId> {
    level.world().face(*path.gated_faces.last().filter(|_| path.ends_at_gate)?).link
}

/// Whether the idle robot `thing` goes after a ship at the end of `path`, if no gate is shut.
fn is_drawn_to(level: &Level, thing: &Thing, tuning: &RobotTuning, path: &Path) -> bool {
    let habit = tuning.resolve_habit(thing.habit);
    let tactic = tuning.get_tactic(habit);
    let Attention { sight_range, view_cosine, hearing } = match habit {
        Habit::Sleep => HABITS.asleep,
        Habit::Work => HABITS.at_work,
        _ if tactic == Tactic::Ambush => HABITS.hiding,
        _ => tuning.get_attention(habit),
    };
    let follows_noise = tactic == Tactic::Hunt && habit != Habit::Still;
    let (world, eye) = (level.world(), thing.pose.place);
    let is_visible = |ship: Place| {
        let (direction, distance) = (ship.at - eye.at).normalize_and_length();
        let faces_ship = direction.dot(thing.pose.orientation() * Vec3::NEG_Z) >= view_cosine;
        // Guards and patrols turn by themselves.
        distance <= sight_range
            && (faces_ship || matches!(habit, Habit::Still | Habit::Patrol))
            && world.line_is_clear(eye, ship, &level.waypoints().gates, CollisionMask::SIGHT)
    };
    tactic != Tactic::Flee
        && ((follows_noise && path.length <= NOISE.blast * hearing)
            || is_visible(path.end)
            || is_visible(world.centre(path.end.sector)))
}

//! A map made ready to play.

use std::sync::{Arc, OnceLock};

use glam::Vec3;
use winze_platform::jobs;
use winze_world::math::nearest_on_segment;
use winze_world::{CollisionMask, FaceId, FaceOutline, GateId, Gates, Place, SectorId, World};

use super::check::Counts;
use super::descent::Origin;
use super::prop_index::PropIndex;
use super::reach::{MAX_STEPS, PortalWaypoints, Reachability, Situation};
use super::{
    Action, BarrierKind, DoorDef, Face, Item, Layout, Map, MapError, Material, Pose, Problem,
    ProblemKind, Ruleset, Thing, Trigger, repair,
};
use crate::tuning::{
    DescentRobot, KindId, REACTOR, RobotDef, RobotKind, RobotKinds, ShotKind, WeaponDef,
};

/// A mission's replacements for Descent's data: each file's name and content, in the order in which they are applied.
#[derive(Clone, Debug, Default)]
pub struct Extras(pub Vec<(String, Arc<[u8]>)>);

/// What a mission supplies for a level's look and sound. It has no effect on play.
#[derive(Clone, Debug, Default)]
pub struct LevelMedia {
    pub extras: Extras,
    /// An Ogg Vorbis file.
    pub music: Option<Arc<[u8]>>,
}

/// Analyses of a level, each computed on first use.
#[derive(Debug, Default)]
pub(crate) struct AnalysisCache {
    waypoints: OnceLock<PortalWaypoints>,
    exit_waits: OnceLock<bool>,
    reachability: OnceLock<Reachability>,
    pub secrets: OnceLock<Vec<GateId>>,
    pub coop_starts: OnceLock<Vec<Pose>>,
    pub dogfight_starts: OnceLock<Vec<Pose>>,
    /// For each sector, whether the ship squeezes through it. Empty if it does through none.
    pub tight_sectors: OnceLock<Vec<bool>>,
}

/// A repaired map, its compiled world and its rules.
#[derive(Debug)]
pub struct Level {
    map: Map,
    world: World,
    props: PropIndex,
    start: Pose,
    door_defs: Vec<DoorDef>,
    gates: Gates,
    layout: Option<Arc<Layout>>,
    ruleset: Ruleset,
    robot_kinds: RobotKinds,
    counts: Counts,
    problems: Vec<Problem>,
    pub(crate) cache: AnalysisCache,
    media: LevelMedia,
}

impl Level {
    /// Repairs and compiles a map. `name` is what an error calls it.
    pub fn new(map: Map, name: &str) -> Result<Self, MapError> {
        jobs::block_on(Self::new_async(map, name))
    }

    pub async fn new_async(mut map: Map, name: &str) -> Result<Self, MapError> {
        if map.sectors.is_empty() {
            return Err(MapError::new(name, "has no sectors"));
        }
        let mut targets =
            map.triggers.iter().flat_map(|trigger| &trigger.targets).chain(&map.reactor_opens);
        if let Some(error) = targets.find_map(|&target| map.check_face(target).err()) {
            let message = format!("a trigger or the reactor has a bad target: {error}");
            return Err(MapError::of(name, [Problem::error(ProblemKind::BadId, message)]));
        }
        let counts = Counts::of(&map);
        let mut warnings = Vec::new();
        repair::inside_out_sectors(&mut map, &mut warnings);
        jobs::checkpoint().await;
        repair::portals(&mut map, &mut warnings);
        let (mut world, soundnesses) =
            World::compile(map.sectors.len(), |id| outlines(&map, id)).await;
        repair::note_odd_sectors(&soundnesses, &mut warnings);

        let ruleset = Ruleset::from_map(&map);
        let door_defs: Vec<DoorDef> = (world.gates().iter().zip(wired_gates(&map, &world)))
            .map(|(sides, is_wired)| {
                DoorDef::of(sides.map(|side| map.face(side)), is_wired, &ruleset)
            })
            .collect();
        for (gate, door_def) in (0..).zip(&door_defs) {
            world.set_one_way(gate, door_def.one_way);
        }
        let gates = Gates::new(door_defs.iter().map(|door_def| door_def.initial.stops_at_rest()));

        for thing in &mut map.things {
            repair::misplaced(&world, &mut thing.pose.place, "object", &mut warnings);
        }
        if let Some(pose) = &mut map.secret_return {
            repair::misplaced(&world, &mut pose.place, "secret return", &mut warnings);
        }
        for pose in map.coop_starts.iter_mut().chain(&mut map.dogfight_starts) {
            repair::misplaced(&world, &mut pose.place, "start", &mut warnings);
        }
        for lamp in &mut map.lamps {
            repair::misplaced(&world, &mut lamp.place, "lamp", &mut warnings);
        }
        for prop in &mut map.props {
            repair::misplaced(&world, &mut prop.pose.place, "prop", &mut warnings);
        }
        let props = PropIndex::new(&map, &mut world)
            .await
            .map_err(|problem| MapError::of(name, [problem]))?;
        let mut start = map.start.unwrap_or_else(|| {
            let message = "there is no start; the middle of sector 0 is used";
            warnings.push(Problem::warning(ProblemKind::BadStart, message).in_sector(0));
            Pose::new(world.centre(0), Vec3::NEG_Z, Vec3::Y)
        });
        repair::misplaced(&world, &mut start.place, "start", &mut warnings);
        if !repair::cramped_start(&world, &gates, &mut start, &mut warnings) {
            let cause = format!(
                "the ship fits nowhere that is linked to the start in sector {}",
                start.place.sector
            );
            let problem =
                Problem::error(ProblemKind::BadStart, cause).in_sector(start.place.sector);
            return Err(MapError::of(name, [problem]));
        }
        Ok(Self {
            robot_kinds: map.robot_kinds(),
            map,
            world,
            props,
            start,
            door_defs,
            gates,
            counts,
            problems: warnings,
            layout: None,
            ruleset,
            cache: AnalysisCache::default(),
            media: LevelMedia::default(),
        })
    }

    pub fn of_arena(layout: Layout, name: &str) -> Result<Self, MapError> {
        let level = Self::new(layout.to_map(), name)?.warned(layout.warnings().to_vec());
        Ok(Self { layout: Some(Arc::new(layout)), ..level })
    }

    /// Returns the same level with `media` in place of its own.
    #[inline]
    pub fn with_media(self, media: LevelMedia) -> Self {
        Self { media, ..self }
    }

    pub fn warned(mut self, problems: Vec<Problem>) -> Self {
        self.problems.extend(problems);
        self
    }

    /// The grid, if this is an arena.
    #[inline]
    pub fn layout(&self) -> Option<&Arc<Layout>> {
        self.layout.as_ref()
    }

    /// The map, after any repairs.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The geometry.
    #[inline]
    pub fn world(&self) -> &World {
        &self.world
    }

    #[cfg(any(test, feature = "testing"))]
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The doors and walls as they are at the start.
    #[inline]
    pub fn gates(&self) -> &Gates {
        &self.gates
    }

    /// Where the ship starts. It fits there.
    #[inline]
    pub fn start(&self) -> Pose {
        self.start
    }

    /// What is wrong with Descent's data, or with what the level's mission brings in its place.
    pub fn bad_data(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.kind == ProblemKind::BadData)
    }

    /// What was wrong with the map at load, and how each was repaired.
    #[inline]
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The numbers of the props that reach into a sector.
    pub fn props_in(&self, sector: SectorId) -> impl Iterator<Item = u32> + '_ {
        self.props.of(sector)
    }

    #[inline]
    pub fn robot_kinds(&self) -> &RobotKinds {
        &self.robot_kinds
    }

    /// `id` is as in a [`Variant`](super::Variant).
    pub fn kind_of(&self, kind: RobotKind, id: Option<u8>, texture: Option<u16>) -> KindId {
        let own = id.and_then(|id| match self.map.kinds_file {
            Some(_) => self.robot_kinds.numbered(kind, id),
            None => self.robot_kinds.of_descent(kind, DescentRobot { id, texture }),
        });
        own.unwrap_or(kind.into())
    }

    /// The kind of `thing`, if it is a robot.
    pub(crate) fn get_robot_def(&self, thing: &Thing) -> Option<&RobotDef> {
        let Item::Robot(kind) = thing.item else { return None };
        Some(&self.robot_kinds[self.kind_of(kind, thing.ids.own, thing.ids.texture)])
    }

    /// `variant` is the number of one that the map's file of kinds has added.
    #[inline]
    pub fn weapon(&self, kind: ShotKind, variant: Option<u8>) -> &WeaponDef {
        self.map.kinds().weapons.get(kind, variant)
    }

    /// The rules of play.
    #[inline]
    pub fn ruleset(&self) -> &Ruleset {
        &self.ruleset
    }

    /// What its mission supplies for its look and sound.
    #[inline]
    pub fn media(&self) -> &LevelMedia {
        &self.media
    }

    /// The Descent level that it came from. Play depends on [`ruleset`](Self::ruleset) instead.
    #[inline]
    pub fn origin(&self) -> Option<&Origin> {
        self.map.origin.as_ref()
    }

    #[cfg(any(test, feature = "testing"))]
    pub fn robot_kinds_mut(&mut self) -> &mut RobotKinds {
        &mut self.robot_kinds
    }

    #[inline]
    pub fn counts(&self) -> Counts {
        self.counts
    }

    #[inline]
    pub fn door_defs(&self) -> &[DoorDef] {
        &self.door_defs
    }

    #[inline]
    pub fn door_def(&self, gate: GateId) -> &DoorDef {
        &self.door_defs[gate as usize]
    }

    /// The gates as they are once everything that can be opened has been.
    pub(crate) fn gates_opened(&self) -> Gates {
        Gates::new(self.door_defs.iter().map(|door_def| match door_def.can_open() {
            true => CollisionMask::empty(),
            false => door_def.initial.stops - CollisionMask::ONE_WAY,
        }))
    }

    #[inline]
    pub fn waypoints(&self) -> &PortalWaypoints {
        self.cache.waypoints.get_or_init(|| jobs::block_on(PortalWaypoints::new(self)))
    }

    /// Finds the waypoints now, so that no frame has to.
    pub async fn prepare_waypoints(&self) {
        if self.cache.waypoints.get().is_none() {
            let _ = self.cache.waypoints.set(PortalWaypoints::new(self).await);
        }
    }

    /// Analyses the mine on the first call.
    pub(super) fn get_reachability(&self) -> &Reachability {
        self.cache.reachability.get_or_init(|| Reachability::analyse(self, MAX_STEPS))
    }

    /// Of the portals from sector `from` to sector `to`, the one nearest to the segment `line`.
    pub(super) fn find_portal(&self, [from, to]: [SectorId; 2], line: [Vec3; 2]) -> Option<FaceId> {
        let faces = self.world.numbered_faces(from);
        let portals = faces.filter(|(_, face)| face.link.is_some_and(|back| back.sector == to));
        let get_distance = |point| nearest_on_segment(point, line[0], line[1]).distance(point);
        portals.min_by_key(|(_, face)| get_distance(face.centre).to_bits()).map(|(id, _)| id)
    }

    /// A face's gate, and which of its two sides the face is.
    #[inline]
    pub fn gate_side(&self, face: FaceId) -> Option<(GateId, usize)> {
        let gate = self.world.face(face).gate?;
        Some((gate, usize::from(self.world.gates()[gate as usize][0] != face)))
    }

    /// A place just off the middle of a face.
    #[inline]
    pub fn in_front_of(&self, face: FaceId) -> Place {
        let (centre, middle) = (self.world.centre(face.sector), self.world.face(face).centre);
        self.world.move_through_portals(centre, middle.move_towards(centre.at, 0.5))
    }

    /// Whether a face's trigger is fired by a shot.
    pub fn is_switch(&self, id: FaceId) -> bool {
        let face = self.map.face(id);
        let shows_switch = face.decal.is_some_and(|decal| decal.material == Material::Switch);
        let breaks = self.ruleset.breakable_overlays_are_switches
            && face.breaks()
            && face.barrier.is_some_and(|barrier| barrier.kind != BarrierKind::Illusion)
            && !face.surface.is_see_through()
            && !self.is_exit(id);
        face.trigger.is_some()
            && (face.link.is_none()
                || ((shows_switch || breaks) && face.barrier.is_some_and(|barrier| !barrier.open)))
    }

    #[inline]
    pub fn has_boss(&self) -> bool {
        self.map.things.iter().any(|thing| thing.item.is_boss())
    }

    /// The bosses; or, where there is none, the reactors.
    pub fn guardians(&self) -> impl Iterator<Item = &Thing> {
        let has_boss = self.has_boss();
        self.map.things.iter().filter(move |thing| {
            if has_boss { thing.item.is_boss() } else { thing.item == Item::Reactor }
        })
    }

    /// Whether the exit works only after the end of the reactor or boss. It does if the ruleset
    /// requires that, unless the mine would then be impossible.
    pub fn exit_waits(&self) -> bool {
        let has_escape =
            || Situation::at_start(self).plan(self).is_ok_and(|plan| plan.escape.is_some());
        let waits = || {
            self.ruleset.exit_requires_reactor && self.guardians().next().is_some() && has_escape()
        };
        *self.cache.exit_waits.get_or_init(waits)
    }

    /// Whether `face` is an exit that works only after the reactor or boss is destroyed.
    #[inline]
    pub fn waits_for_guardian(&self, face: FaceId) -> bool {
        self.is_exit(face) && !self.is_secret_exit(face) && self.exit_waits()
    }

    /// Whether it has dogfight starts, and no exit, robot or miner. Descent's anarchy levels often
    /// have a reactor; in a mine of ours, a reactor means that an exit was intended.
    pub(crate) fn is_dogfight_only(&self) -> bool {
        let Counts { robots, hostages, reactors, .. } = self.counts;
        !self.map.dogfight_starts.is_empty()
            && self.exits().next().is_none()
            && robots + hostages == 0
            && (reactors == 0 || self.origin().is_some())
    }

    /// The faces whose gates open when the reactor or boss is destroyed.
    pub fn opened_by_guardian(&self) -> impl Iterator<Item = FaceId> + '_ {
        let has_trigger = |exit: FaceId| {
            let openers = self
                .map
                .triggers
                .iter()
                .filter(|own| own.actions.iter().any(|action| action.opens()));
            let mut targets = openers.flat_map(|trigger| &trigger.targets);
            targets.any(|&target| self.world.face(target).gate == self.world.face(exit).gate)
        };
        let exits = self.exits().filter(move |&exit| {
            !self.is_secret_exit(exit)
                && (self.ruleset.guardian_opens_triggered_exits || !has_trigger(exit))
        });
        self.map.reactor_opens.iter().copied().chain(exits)
    }

    /// The faces whose triggers start a generator that makes bosses.
    pub(crate) fn boss_triggers(&self) -> impl Iterator<Item = FaceId> + '_ {
        let spawns_bosses = self.ruleset.generator_policy.spawns_bosses;
        let faces = spawns_bosses.then(|| self.map.all_faces()).into_iter().flatten();
        faces.filter_map(move |(id, face)| {
            self.starts_boss_generator(&self.map.triggers[face.trigger? as usize]).then_some(id)
        })
    }

    pub(super) fn starts_boss_generator(&self, trigger: &Trigger) -> bool {
        trigger.actions.contains(&Action::StartGenerators)
            && !trigger.is_disabled
            && trigger.targets.iter().any(|target| self.generates_boss(target.sector))
    }

    pub(super) fn generates_boss(&self, sector: SectorId) -> bool {
        self.ruleset.generator_policy.spawns_bosses
            && self.map.sectors[sector as usize].makes.iter().any(|kind| kind.is_boss())
    }

    /// In seconds.
    #[inline]
    pub fn countdown(&self, difficulty: u8) -> f32 {
        self.map.countdown.unwrap_or(REACTOR.countdown)[usize::from(difficulty)]
    }

    #[inline]
    pub fn is_secret_exit(&self, id: FaceId) -> bool {
        let trigger = self.map.face(id).trigger.map(|trigger| &self.map.triggers[trigger as usize]);
        trigger.is_some_and(|trigger| trigger.actions.contains(&Action::SecretExit))
    }

    pub fn exits(&self) -> impl Iterator<Item = FaceId> + '_ {
        self.world.gates().iter().flatten().copied().filter(|&side| self.is_exit(side))
    }

    /// Whether flying out through this face ends the level.
    #[inline]
    pub fn is_exit(&self, id: FaceId) -> bool {
        let face = self.map.face(id);
        let trigger = face.trigger.map(|number| &self.map.triggers[number as usize]);
        face.link.is_some() && trigger.is_some_and(|own| own.ends_level() && !own.is_disabled)
    }
}

fn outlines(map: &Map, sector: SectorId) -> Vec<FaceOutline> {
    let carries_gate = |face: &Face| face.barrier.is_some() || face.trigger.is_some();
    let outline = |(id, face): (FaceId, &Face)| {
        let link = map.back_of(id);
        let gated = link.is_some_and(|back| carries_gate(face) || carries_gate(map.face(back)));
        FaceOutline { corners: map.corners(face), link, gated }
    };
    map.faces(sector).map(outline).collect()
}

/// For each gate, whether a trigger or the reactor's end would open it.
fn wired_gates(map: &Map, world: &World) -> Vec<bool> {
    let openers =
        map.triggers.iter().filter(|trigger| trigger.actions.iter().any(|action| action.opens()));
    let ends_level = |face: &Face| {
        face.trigger.is_some_and(|trigger| map.triggers[trigger as usize].ends_level())
    };
    let mut wired: Vec<bool> = world
        .gates()
        .iter()
        .map(|sides| sides.iter().any(|&side| ends_level(map.face(side))))
        .collect();
    for &target in openers.flat_map(|trigger| &trigger.targets).chain(&map.reactor_opens) {
        if let Some(gate) = world.face(target).gate {
            wired[gate as usize] = true;
        }
    }
    wired
}

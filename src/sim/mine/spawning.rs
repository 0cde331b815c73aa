//! Robots coming and going: from generators, from a boss, and out of each other's wrecks.

use glam::Vec3;
use serde::Serialize;
use smallvec::SmallVec;
use winze_map::tuning::{DIFFICULTIES, GENERATOR, KindId, RobotKind, SUPPLY, TICK};
use winze_map::{Item, Level, Pickup, Pose, Role, Thing, limits};
use winze_world::{Place, SectorId};

use super::broad_phase::BroadPhase;
use super::{LootPile, Robot, Robots, TickContext};
use crate::{Event, Mode, Rules};

/// The speed at which a new robot is pushed out, which also gets its peers to make room.
const LAUNCH_SPEED: f32 = 18.0;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Generator {
    pub sector: SectorId,
    pub(super) starts_left: u8,
    /// The robots that it has yet to make, and the seconds until the next.
    pub to_make: u8,
    pub wait: f32,
    /// The seconds until it can be started again.
    pub(super) rest: f32,
}

impl Generator {
    pub(super) fn new(sector: SectorId) -> Self {
        Self { sector, starts_left: GENERATOR.starts, to_make: 0, wait: 0.0, rest: 0.0 }
    }
}

/// All that makes robots.
#[derive(Clone, Debug, Serialize)]
pub struct Spawner {
    pub generators: Vec<Generator>,
    /// The id of the next robot.
    pub(super) robots_made: u32,
    /// The scouts that bosses have yet to release, and the seconds of fighting until the next.
    pub(super) boss_scouts_left: u8,
    pub(super) boss_scout_wait: f32,
}

impl Spawner {
    /// A dogfight has no robots, so its generators are dead.
    pub(super) fn new(level: &Level, rules: &Rules) -> Self {
        let is_generator = |&sector: &SectorId| {
            rules.mode != Mode::Dogfight
                && level.map().sectors[sector as usize].role == Role::Generator
        };

        Self {
            generators: level
                .world()
                .sector_ids()
                .filter(is_generator)
                .map(Generator::new)
                .collect(),
            robots_made: 0,
            boss_scouts_left: if level.has_boss() { GENERATOR.boss_scouts } else { 0 },
            boss_scout_wait: GENERATOR.boss_scout_interval,
        }
    }

    pub(super) fn make_robot(
        &mut self,
        level: &Level,
        kind: KindId,
        thing: &Thing,
        seed: u64,
    ) -> Robot {
        self.robots_made += 1;
        Robot::new(level, self.robots_made - 1, kind, thing, seed)
    }

    /// The new robot knows nothing yet, like any other.
    pub(super) fn spawn(
        &mut self,
        tick: &mut TickContext,
        robots: &mut Robots,
        kind: impl Into<KindId>,
        place: Place,
    ) {
        if robots.len() >= limits::OBJECTS {
            return;
        }
        let heading = tick.rng.direction();
        let kind = kind.into();
        let item = Item::Robot(tick.level.robot_kinds()[kind].archetype);
        let thing = Thing::new(item, Pose::new(place, heading, Vec3::Y));
        let mut robot = self.make_robot(tick.level, kind, &thing, tick.rules.seed);
        robot.body.velocity = heading * LAUNCH_SPEED;
        robots.push(robot);
        tick.emit(Event::RobotMade { place });
    }

    pub(super) fn start_generator(&mut self, tick: &TickContext, sector: SectorId) {
        let (level, difficulty) = (tick.level, tick.rules.difficulty);
        let is_ready = |generator: &&mut Generator| {
            generator.sector == sector
                && generator.to_make == 0
                && generator.starts_left > 0
                && generator.rest == 0.0
        };
        let Some(generator) = self.generators.iter_mut().find(is_ready) else { return };
        let policy = &level.ruleset().generator_policy;
        let is_max_difficulty = usize::from(difficulty) + 1 == DIFFICULTIES.len();
        generator.starts_left -=
            u8::from(!(policy.is_unlimited_at_max_difficulty && is_max_difficulty));
        let has_robots =
            policy.has_default_robot || !level.map().sectors[sector as usize].makes.is_empty();
        generator.to_make = if has_robots { policy.batch_size + difficulty } else { 0 };
        generator.wait = GENERATOR.interval / 2.0;
        generator.rest = policy.cooldown[usize::from(difficulty)];
    }
}

/// Generators that have been started make their robots, and a boss that sees a ship releases scouts.
pub(super) fn run_generators(
    tick: &mut TickContext,
    spawner: &mut Spawner,
    robots: &mut Robots,
    is_counting_down: bool,
) {
    let level = tick.level;
    for index in 0..spawner.generators.len() {
        let generator = &mut spawner.generators[index];
        generator.wait -= TICK;
        generator.rest = (generator.rest - TICK).max(0.0);
        if generator.to_make == 0 || generator.wait > 0.0 {
            continue;
        }
        generator.to_make -= 1;
        generator.wait = GENERATOR.interval;
        let sector = generator.sector;
        let list = &level.map().sectors[sector as usize];
        let chosen = tick.rng.below(list.makes.len());
        let kind = match list.makes.get(chosen) {
            Some(&kind)
                if kind != RobotKind::Guide
                    && (level.ruleset().generator_policy.spawns_bosses || !kind.is_boss()) =>
            {
                level.kind_of(kind, list.makes_ids.get(chosen).copied(), None)
            }
            _ => RobotKind::Gunner.into(),
        };
        // A second boss could only block the way out.
        let is_boss = |kind: KindId| level.robot_kinds()[kind].is_boss();
        if !(is_boss(kind) && (is_counting_down || robots.iter().any(|own| is_boss(own.kind)))) {
            spawner.spawn(tick, robots, kind, level.world().centre(sector));
        }
    }

    let is_fighting_boss =
        |robot: &&Robot| robot.mind.sees() && level.robot_kinds()[robot.kind].is_boss();
    let fighting_boss =
        robots.awake().map(|(_, robot)| robot).find(is_fighting_boss).map(|boss| boss.body.place);
    if spawner.boss_scouts_left > 0
        && let Some(place) = fighting_boss
    {
        spawner.boss_scout_wait -= TICK;
        if spawner.boss_scout_wait <= 0.0 {
            spawner.boss_scouts_left -= 1;
            spawner.boss_scout_wait = GENERATOR.boss_scout_interval;

            spawner.spawn(tick, robots, RobotKind::Scout, place);
        }
    }
}

/// Each leaves what it carries, or what its type of Descent's does, or else perhaps energy or shields.
pub(super) fn remove_dead_robots(
    tick: &mut TickContext,
    robots: &mut Robots,
    spawner: &mut Spawner,
    loot: &mut LootPile,
    broad_phase: &mut BroadPhase,
) {
    let mut dead: SmallVec<[Robot; 2]> = SmallVec::new();
    let find_dead = |robots: &Robots| {
        robots.awake().find(|(_, robot)| robot.hit_points <= 0.0).map(|(index, _)| index)
    };
    while let Some(index) = find_dead(robots) {
        dead.push(robots.remove(index));
        broad_phase.remove(index);
    }
    for robot in &dead {
        let (place, orientation, kind) = (robot.body.place, robot.orientation, robot.kind);
        tick.emit(Event::RobotDestroyed { place, orientation, kind, by: robot.last_hit_by });
        let (item, id, count) = dropped_by(tick, robot);
        for _ in 0..count {
            match item {
                Item::Pickup(pickup) => loot.drop_pickup(tick, pickup, id, place),
                Item::Robot(kind) if kind != RobotKind::Guide => {
                    spawner.spawn(tick, robots, tick.level.kind_of(kind, id, None), place)
                }
                _ => {}
            }
        }
        for &pickup in &robot.stolen {
            loot.drop_pickup(tick, pickup, None, place);
        }
    }
    if !dead.is_empty() {
        // Those that rested only because the mine was crowded may have to go on.
        robots.wake_all_unless_crowded();
        broad_phase.sort(robots);
    }
}

/// An item, Descent's id for it, and how many of it, which may be none.
fn dropped_by(tick: &mut TickContext, robot: &Robot) -> (Item, Option<u8>, u8) {
    if let Some((item, count)) = robot.drops {
        return (item, robot.drops_id, count);
    }
    let robot_id = tick.level.robot_kinds()[robot.kind].descent.map(|robot| robot.id);
    let roll = tick.rng.unit();
    match robot_id.and_then(|id| tick.level.ruleset().robot_drops.get(&id)) {
        Some(Some(drop)) if roll < drop.probability => {
            (drop.item, Some(drop.id), 1 + tick.rng.below(drop.max_count.into()) as u8)
        }
        known => {
            let pickup =
                if roll < SUPPLY.energy_drop_chance { Pickup::Energy } else { Pickup::Shield };
            let is_lucky = roll < SUPPLY.energy_drop_chance + SUPPLY.shield_drop_chance;
            (Item::Pickup(pickup), None, u8::from(is_lucky && known.is_none()))
        }
    }
}

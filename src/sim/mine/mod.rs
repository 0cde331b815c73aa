//! The mine: ships, robots, doors, a reactor and an exit.
//!
//! [`MineState`] is the state. Each system is a function that is handed the parts that it uses,
//! and [`MineState::step`] calls them in order.

mod alert;
mod autopilot;
mod boss;
mod broad_phase;
mod calls;
mod combat;
mod doors;
mod explored;
mod flight;
mod guide_bot;
mod guns;
mod inventory;
mod loot;
mod mind;
mod navigator;
mod objectives;
mod perception;
mod player;
mod reactor;
mod referee;
mod respawn;
mod robot;
mod robot_list;
mod saved;
mod separation;
mod ship;
mod spawning;
mod thief;
mod tick;
mod tracked;
mod triggers;
mod unseen;

use glam::Vec3;
use serde::Serialize;
use winze_map::tuning::{RobotKind, ShotKind, TICK};
use winze_map::{Item, Level, Thing};
use winze_world::View;
use winze_world::math::{Rng, Sphere};

use crate::{Collectible, Command, Event, Mode, Outcome, Owner, Rules, Shot};
use broad_phase::BroadPhase;
use combat::Combat;
use tick::TickContext;
use triggers::Firing;

pub use alert::Alert;
pub use autopilot::Autopilot;
pub use doors::Doors;
pub use explored::ExploredSet;
pub use guide_bot::GuideBot;
pub use inventory::Inventory;
pub use loot::{Loot, LootPile};
pub use mind::{AiState, BossStage, Source};
pub use navigator::Navigator;
pub use objectives::Objectives;
pub use player::{CarryOver, Exit, Player};
pub use reactor::Reactor;
pub use referee::team_kills;
pub use robot::Robot;
pub use robot_list::Robots;
pub use ship::Ship;
pub use spawning::{Generator, Spawner};
pub use tick::Scratch;
pub use unseen::Unseen;

/// The mine's own random stream. A robot's is its id + 1, and pilots have the rest.
pub const RANDOM_STREAM: u64 = u32::MAX as u64 + 2;

/// Everything that changes while a mine is played.
#[derive(Clone, Debug, Serialize)]
pub struct MineState {
    pub rules: Rules,
    pub tick: u64,
    /// In order of their ids. There is at least one.
    pub players: Vec<Player>,
    pub robots: Robots,
    /// It follows from `robots`, and is kept with them so that a copy need not sort them anew.
    #[serde(skip)]
    broad_phase: BroadPhase,
    pub guide_bot: Option<GuideBot>,
    pub reactors: Vec<Reactor>,
    pub spawner: Spawner,
    pub shots: Vec<Shot>,
    pub loot: LootPile,
    pub doors: Doors,
    pub objectives: Objectives,
    /// For all that is random but the robots' minds, which have streams of their own.
    rng: Rng,
}

impl MineState {
    pub fn new(level: &Level, rules: Rules) -> Self {
        let mut mine = Self {
            rules,
            tick: 0,
            players: (0..rules.players)
                .map(|id| Player::new(level, id, respawn::first_start(level, &rules, id)))
                .collect(),
            robots: Robots::default(),
            broad_phase: BroadPhase::default(),
            guide_bot: None,
            reactors: Vec::new(),
            spawner: Spawner::new(level, &rules),
            shots: Vec::new(),
            loot: LootPile::default(),
            doors: Doors::new(level),
            objectives: Objectives::new(level, &rules),
            rng: Rng::new(rules.seed, RANDOM_STREAM),
        };
        let has_boss = level.has_boss();
        for thing in &level.map().things {
            // A boss takes the place of the reactor.
            if !(has_boss && thing.item == Item::Reactor) {
                mine.place(level, thing);
            }
        }
        let mut view = View::default();
        for player in &mut mine.players {
            player.explored.look(level.world(), level.gates(), &player.ship, &mut view);
        }
        mine
    }

    fn place(&mut self, level: &Level, thing: &Thing) {
        let (place, is_dogfight) = (thing.pose.place, self.rules.mode == Mode::Dogfight);
        match thing.item {
            Item::Mine => self.shots.push(Shot::fired(
                level,
                ShotKind::LaidMine,
                Owner::Level,
                place,
                Vec3::ZERO,
                Vec3::X,
            )),
            Item::Pickup(pickup) if is_dogfight => {
                self.loot.add_respawning(pickup, thing.ids.own, place)
            }
            _ if is_dogfight => {}
            Item::Robot(RobotKind::Guide) if !level.ruleset().has_guide_robot => {}
            Item::Robot(RobotKind::Guide) => self.guide_bot = Some(GuideBot::new(level, thing)),
            Item::Robot(kind) => self.robots.push(self.spawner.make_robot(
                level,
                level.kind_of(kind, thing.ids.own, thing.ids.texture),
                thing,
                self.rules.seed,
            )),
            Item::Pickup(pickup) => {
                self.loot.items.push(Loot::of_pickup(pickup, thing.ids.own, place))
            }
            Item::Hostage => self.loot.items.push(Loot::new(Collectible::Miner, place)),
            Item::Reactor => self.reactors.push(Reactor::new(level, thing.pose)),
        }
    }

    /// One tick, from one command for each player. `events` is left holding what happened in it.
    /// After the end the mine plays on without the ships.
    pub fn step(
        &mut self,
        level: &Level,
        commands: &[Command],
        scratch: &mut Scratch,
        events: &mut Vec<Event>,
    ) {
        events.clear();
        self.tick += 1;
        respawn::change_seats(self, level, commands);
        respawn::respawn_players(self, level, events);
        guide_bot::lead(self, level, events);

        let Self {
            players,
            robots,
            broad_phase,
            reactors,
            spawner,
            shots,
            loot,
            doors,
            objectives,
            ..
        } = self;
        let is_prediction = scratch.is_prediction;
        let Scratch { perception, separation, robot_shots, boss_attacks, triggered, view, .. } =
            scratch;
        let tick = &mut TickContext {
            level,
            rules: self.rules,
            number: self.tick,
            is_prediction,
            rng: &mut self.rng,
            events,
        };

        for (player, command) in players.iter_mut().zip(commands) {
            flight::fly(tick, player, command, doors, objectives, triggered);
            guns::fire(tick, player, command, shots);
            explored::update_automap(tick, player, doors.gates(), view);
        }
        objectives::find_secrets(tick, triggered, objectives);
        triggers::activate(tick, Firing::Crossed, triggered, players, doors, objectives, spawner);
        loot::collect(tick, loot, players, commands, doors.gates(), objectives);

        spawning::run_generators(tick, spawner, robots, objectives.countdown.is_some());
        reactor::defend(tick, reactors, players, doors.gates(), shots);
        robot::wake_watched(robots, players, broad_phase);
        robot::think_and_move(tick, robots, players, doors, robot_shots, boss_attacks);
        boss::attack(tick, robots, boss_attacks, doors.gates(), shots);
        boss::advance_phases(tick, spawner, robots);
        broad_phase.sort(robots);
        robot::let_rest(tick, robots);
        separation.run(tick, doors.gates(), robots, broad_phase);
        flight::collide_with_robots(tick, players, robots, broad_phase, doors.gates());
        flight::collide_with_ships(tick, players, doors.gates());
        robot::fire(tick, robots, robot_shots, broad_phase, doors.gates(), shots);

        Combat { shots, players, robots, reactors, doors, objectives, broad_phase, triggered }
            .fly_shots(tick);
        triggers::activate(tick, Firing::Shot, triggered, players, doors, objectives, spawner);
        spawning::remove_dead_robots(tick, robots, spawner, loot, broad_phase);
        reactor::remove_dead(tick, reactors);

        referee::score(tick, players);
        objectives::start_countdown_if_due(tick, objectives, doors);
        referee::judge(tick, players, objectives);
        objectives::count_down(tick, objectives, players);
        loot::drop_inventories(tick, loot, players);

        // Doors move when it is known who stands in them.
        let ships = players.iter().filter(|player| !player.is_away).map(|player| &player.ship.body);
        let bodies_near = |near: Sphere| {
            broad_phase
                .near(near.centre, near.radius)
                .map(|index| &robots[index].body)
                .chain(ships.clone())
        };
        doors.step(level, bodies_near, tick.events);
        objectives.note_route_changes(tick.events);
        // Robots perceive last, so that what they believe is true of the state that a tick leaves.
        perception.run(tick, robots, players, shots, broad_phase, doors.gates());
        alert::update(tick, robots, players);
    }

    /// At least the robots within `reach` of a point, in no order.
    pub fn robots_near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = &Robot> {
        let resting =
            self.broad_phase.near(point, reach).filter(|&index| self.robots.is_resting(index));
        self.robots.awake().map(|(_, robot)| robot).chain(resting.map(|index| &self.robots[index]))
    }

    pub fn seconds(&self) -> f32 {
        self.tick as f32 * TICK
    }

    /// The first player's. The mine ends for all players in one tick.
    pub fn outcome(&self) -> Option<Outcome> {
        self.players[0].outcome
    }

    pub fn left_by_secret_exit(&self) -> bool {
        self.present().any(|player| player.exit == Some(Exit::Secret))
    }

    /// Whether a ship that is lost now is not replaced here, and its pilot goes on without it.
    pub fn is_left_on_a_loss(&self, level: &Level) -> bool {
        self.objectives.is_left_on_a_loss(level, &self.rules)
    }

    /// Whether any player has a ship to come.
    pub fn has_lives_left(&self) -> bool {
        self.present().any(|player| player.lives > 0)
    }

    /// The players who are not away.
    pub fn present(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| !player.is_away)
    }
}

#[cfg(test)]
mod tests;

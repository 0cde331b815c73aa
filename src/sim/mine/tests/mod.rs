//! Small mines, flown for a few seconds, and what a player would notice in them.

mod accumulation;
mod alarms;
mod arms;
mod bosses;
mod coop;
mod crowds;
mod descent;
mod dogfight;
mod flying;
mod habits;
mod hunting;
mod own_kinds;
mod packs;
mod props;
mod reaching;
mod supplies;
mod verdicts;
mod wiring;

use glam::{Vec2, Vec3, vec3};
use winze_map::build::{Lining, Outline, Tunnel};
use winze_map::tuning::{SHIP, SUPPLY, TICKS_PER_SECOND};
use winze_map::{Action, Barrier, BarrierKind, Habit, Key, Map, Material, Pickup, Pose, Thing};
use winze_world::{FaceId, Place};

use super::*;
use crate::{Flocking, Notice, SightRule};

const AHEAD: Vec3 = Vec3::NEG_Z;
const IDLE: Command = Command::IDLE;
const FORWARD: Command = Command { thrust: AHEAD, ..IDLE };
const FIRE: Command = Command { fire: true, ..IDLE };

struct Flight {
    level: Level,
    mine: MineState,
    scratch: Scratch,
    events: Vec<Event>,
}

impl MineState {
    fn step_alone(&mut self, level: &Level, command: Command) {
        self.step(level, &[command], &mut Scratch::default(), &mut Vec::new());
    }
}

impl Flight {
    /// The ship starts in the middle of a cube of `size`, facing the tunnel that `dig` makes.
    fn new(size: f32, dig: impl FnOnce(&mut Tunnel)) -> Self {
        let (mut map, rock) = (Map::new("Test"), Lining::all(Material::Rock));
        map.room(Vec3::ZERO, &Outline::rectangle(size, size), size, rock).unwrap();
        map.set_start(Pose::new(map.centre(0), AHEAD, Vec3::Y)).unwrap();
        dig(&mut map.dig(map.face_towards(0, AHEAD), rock).unwrap());
        let level = Level::new(map, "test").unwrap();
        Self {
            mine: MineState::new(&level, Rules::default()),
            level,
            scratch: Scratch::default(),
            events: Vec::new(),
        }
    }

    /// The same mine from its start, for several players.
    fn in_mode(self, mode: Mode, players: usize) -> Self {
        self.under(Rules::default().in_mode(mode, players))
    }

    fn under(self, rules: Rules) -> Self {
        Self { mine: MineState::new(&self.level, rules), ..self }
    }

    /// The first player gives the command, and the rest do nothing.
    fn fly(&mut self, command: Command, seconds: f32) -> &mut Self {
        let mut commands = vec![IDLE; self.mine.players.len()];
        commands[0] = command;
        self.fly_all(&commands, seconds)
    }

    fn fly_all(&mut self, commands: &[Command], seconds: f32) -> &mut Self {
        let mut events = Vec::new();
        for _ in 0..(seconds * TICKS_PER_SECOND as f32) as u32 {
            self.mine.step(&self.level, commands, &mut self.scratch, &mut events);
            self.events.append(&mut events);
        }
        self
    }

    fn saw(&self, event: impl Fn(&Event) -> bool) -> bool {
        self.events.iter().any(event)
    }

    fn at(&self) -> Vec3 {
        self.mine.players[0].ship.body.place.at
    }

    fn robot(&self) -> &Robot {
        &self.mine.robots[0]
    }

    fn put_ship(&mut self, sector: u32) -> &mut Self {
        self.mine.players[0].ship.body.place = self.level.world().centre(sector);
        self
    }
}

fn straight(tunnel: &mut Tunnel, length: f32) {
    tunnel.extrude(length, (length / 20.0).ceil() as usize).unwrap();
}

/// Puts something in the middle of the tunnel's last sector.
fn place(tunnel: &mut Tunnel, item: Item, facing: Vec3) {
    place_with(tunnel, item, facing, Habit::Normal);
}

fn place_with(tunnel: &mut Tunnel, item: Item, facing: Vec3, habit: Habit) {
    let sector = tunnel.end().sector;
    let pose = Pose::new(tunnel.map().centre(sector), facing, Vec3::Y);
    tunnel.map().add_thing(Thing::new(item, pose).with_habit(habit)).unwrap();
}

fn barred(kind: BarrierKind, material: Material, robot: Option<RobotKind>) -> Flight {
    Flight::new(20.0, |tunnel| {
        straight(tunnel.bar(kind, material), 60.0);
        robot.into_iter().for_each(|kind| place(tunnel, Item::Robot(kind), -AHEAD));
    })
}

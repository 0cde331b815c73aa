//! The ship, weapons, robots and difficulties, as data.
//!
//! Lengths are in units (a standard sector is 20 across), times in seconds, angles in degrees.

mod bosses;
mod duel;
mod habits;
pub mod kinds_file;
mod mine;
mod robot_kinds;
mod robots;
mod weapons;

pub use bosses::*;
pub use duel::*;
pub use habits::*;
pub use mine::*;
pub use robot_kinds::*;
pub use robots::*;
pub use weapons::*;

pub const MAX_PLAYERS: usize = 16;
pub const TICKS_PER_SECOND: u32 = 64;
/// The length of one tick.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

#[derive(Debug)]
pub struct ShipTuning {
    pub radius: f32,
    /// Speed gained in a tick at full thrust, on each axis by itself.
    pub thrust: f32,
    /// The fraction of its speed that the ship loses in a tick.
    pub drag: f32,
    /// The top rate of turning by key.
    pub turn_rate: f32,
    /// The fraction of its rate of turning that the ship loses in a tick.
    pub turn_drag: f32,
    /// The top rate at which the ship rolls itself level.
    pub levelling_rate: f32,
    /// How far the view leans into a turn at the top rate.
    pub bank: f32,
    /// How far the view bobs each way, once a second.
    pub bob: f32,
    /// Meeting a wall faster than this hurts.
    pub safe_impact: f32,
    /// Shields lost for each unit a second beyond that.
    pub impact_damage: f32,
    pub shields: f32,
    pub max_shields: f32,
    /// The right gun, from the ship's centre; the left is its mirror image.
    pub gun: [f32; 3],
}

impl ShipTuning {
    /// The terminal speed along one axis, in units a second.
    pub fn get_axis_speed(&self) -> f32 {
        self.thrust * (1.0 - self.drag) / self.drag
    }

    /// The terminal speed along all three axes at once, with the afterburner doubling one.
    pub fn get_max_speed(&self) -> f32 {
        self.get_axis_speed() * 6.0_f32.sqrt()
    }
}

pub const SHIP: ShipTuning = ShipTuning {
    radius: 4.735,
    thrust: 7.8 / 4.0,
    drag: 0.033,
    turn_rate: 140.0,
    turn_drag: 0.033 * 2.5,
    levelling_rate: 45.0,
    bank: 14.0,
    bob: 0.35,
    safe_impact: 43.0,
    impact_damage: 0.05,
    shields: 100.0,
    max_shields: 200.0,
    gun: [1.9, -1.1, -2.0],
};

#[derive(Debug)]
pub struct DoorTuning {
    /// The time to slide fully open or shut.
    pub travel: f32,
    /// How long it stands open.
    pub hold: f32,
    /// How far open, of 1, it must be to let sight, sound and shots through.
    pub ajar: f32,
    /// How far open, of 1, it must be to let bodies through.
    pub passable: f32,
}

pub const DOOR: DoorTuning = DoorTuning { travel: 0.55, hold: 4.0, ajar: 0.25, passable: 0.5 };

pub const PICKUP_RADIUS: f32 = 3.5;

/// Difficulty changes how robots react, aim and hurt, never what they know.
#[derive(Debug)]
pub struct Difficulty {
    pub name: &'static str,
    /// From first sight to the first shot.
    pub reaction: f32,
    /// How far a shot may stray, for each unit that it flies.
    pub scatter: f32,
    /// The fraction of the player's motion that robots aim ahead by.
    pub lead: f32,
    /// The chance that a pack's shot is aimed where a ship that repeats itself will be.
    pub foresight: f32,
    /// Multiplies the damage that the ship takes from robots.
    pub damage: f32,
    /// Multiplies the wait between bursts.
    pub reload: f32,
    /// The least time between two dodges.
    pub dodge_rest: f32,
    /// What a pickup of shields or energy gives.
    pub pickup: f32,
}

pub const DIFFICULTIES: [Difficulty; 5] = [
    Difficulty {
        name: "trainee",
        reaction: 1.2,
        scatter: 0.12,
        lead: 0.0,
        foresight: 0.0,
        damage: 0.5,
        reload: 1.5,
        dodge_rest: 6.0,
        pickup: 18.0,
    },
    Difficulty {
        name: "miner",
        reaction: 0.9,
        scatter: 0.09,
        lead: 0.2,
        foresight: 0.25,
        damage: 0.75,
        reload: 1.2,
        dodge_rest: 3.5,
        pickup: 15.0,
    },
    Difficulty {
        name: "pilot",
        reaction: 0.65,
        scatter: 0.06,
        lead: 0.5,
        foresight: 0.45,
        damage: 1.0,
        reload: 1.0,
        dodge_rest: 2.0,
        pickup: 12.0,
    },
    Difficulty {
        name: "veteran",
        reaction: 0.45,
        scatter: 0.04,
        lead: 0.8,
        foresight: 0.55,
        damage: 1.25,
        reload: 0.8,
        dodge_rest: 1.0,
        pickup: 9.0,
    },
    Difficulty {
        name: "ace",
        reaction: 0.3,
        scatter: 0.02,
        lead: 1.0,
        foresight: 0.6,
        damage: 1.5,
        reload: 0.6,
        dodge_rest: 0.4,
        pickup: 6.0,
    },
];

pub const DEFAULT_DIFFICULTY: u8 = 2;

/// All the figures that a tick uses, as text. Two builds play alike only if this is the same.
pub fn described() -> String {
    use strum::IntoEnumIterator;
    let ship = (SHIP, SUPPLY, ARMS, SCORE, DOGFIGHT, SOLDIER, PICKUP_RADIUS);
    let mine = (DOOR, HAZARD, REACTOR, GENERATOR, DESCENT, DIFFICULTIES);
    let robots = (Kinds::built_in(), NOISE, FLOCK, HABITS, BOSS_FIGHT, LONGEST_SIGHT);
    let weapons = (
        Vec::from_iter(Primary::iter().map(|kind| kind.gun())),
        Vec::from_iter(Secondary::iter().map(|kind| kind.launcher())),
    );
    format!("{:?}", (ship, mine, robots, weapons))
}

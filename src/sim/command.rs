use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use smallvec::SmallVec;
use winze_map::tuning::{MAX_PLAYERS, Primary, Secondary};

use super::{Flocking, GunOrder, SightRule};

/// One command for each player.
pub type Commands = SmallVec<[Command; MAX_PLAYERS]>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Primary(Primary),
    Secondary(Secondary),
    NextPrimary,
    NextSecondary,
}

/// An axis has this many steps to each side of 0, so that it fits in a byte.
pub(super) const AXIS_STEPS: f32 = 127.0;
/// `look` has this many in half a turn, so that it fits in two bytes.
pub(super) const LOOK_STEPS: f32 = 32_767.0;

/// A change to the rules of a mine that is being played. It costs the run its record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuleChange {
    Sight(SightRule),
    Flocking(Flocking),
}

/// A player comes or goes, in a mine that is played over a network.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SeatChange {
    /// Somebody new takes the seat, with a new ship and no score.
    Join,
    /// His ship leaves the mine, and is kept as it is.
    Leave,
    Return,
}

/// All that a player does in one tick, be he a person or a program. The axes are his own:
/// +x right, +y up, +z back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    /// From -1 to 1 on each axis.
    pub thrust: Vec3,
    /// From -1 to 1 about each axis: +x lifts the nose, +y turns left, +z rolls left.
    pub turn: Vec3,
    /// An instant turn about x and y, in radians: the mouse.
    pub look: Vec2,
    pub fire: bool,
    /// Running on foot, and the afterburner in the ship.
    pub run: bool,
    /// Fires a missile, or drops a mine.
    pub launch: bool,
    pub flare: bool,
    /// Switches the headlight on or off.
    pub headlight: bool,
    pub select: Option<Selection>,
    /// The fraction of the ship's levelling that is switched off, from 0 to 1.
    pub auto_level_off: f32,
    pub gun_order: GunOrder,
    pub rule_change: Option<RuleChange>,
    pub seat_change: Option<SeatChange>,
    /// On foot: how near he is to firing, from 0 to 1. It only shows, as a beam that warns his rival.
    pub aim_progress: f32,
    /// On foot: he carries his rifle low. It only shows.
    pub relaxed: bool,
}

impl Command {
    /// What a tick makes of it: every number in its range and on its steps, and 0 for what is no
    /// number. So a record or a packet of a few bytes holds exactly the command that was stepped.
    pub fn quantised(self) -> Self {
        let axis = |value| quantise(value, 1.0, AXIS_STEPS);
        Self {
            thrust: self.thrust.map(axis),
            turn: self.turn.map(axis),
            look: Self::quantised_look(self.look),
            auto_level_off: axis(self.auto_level_off.max(0.0)),
            aim_progress: axis(self.aim_progress.max(0.0)),
            ..self
        }
    }

    /// What goes on if nothing more is heard from him: the controls that he holds, and no turn of the mouse.
    pub fn held(self) -> Self {
        let (select, rule_change, seat_change) = (None, None, None);
        Self { look: Vec2::ZERO, headlight: false, select, rule_change, seat_change, ..self }
    }

    pub fn quantised_look(look: Vec2) -> Vec2 {
        look.map(|angle| quantise(angle, PI, LOOK_STEPS))
    }
}

/// The nearest of `steps` even steps to each side of 0, of which the last is `most`.
fn quantise(value: f32, most: f32, steps: f32) -> f32 {
    from_steps(to_steps(value, most, steps), most, steps)
}

pub(super) fn to_steps(value: f32, most: f32, steps: f32) -> i16 {
    // Most axes are at rest in most ticks, and rounding is a call into the maths library.
    if value == 0.0 {
        return 0;
    }
    // The cast makes 0 of NaN.
    (value / most * steps).round().clamp(-steps, steps) as i16
}

pub(super) fn from_steps(count: i16, most: f32, steps: f32) -> f32 {
    f32::from(count) / steps * most
}

#[cfg(any(test, feature = "testing"))]
impl Command {
    pub const IDLE: Self = Self {
        thrust: Vec3::ZERO,
        turn: Vec3::ZERO,
        look: Vec2::ZERO,
        fire: false,
        run: false,
        launch: false,
        flare: false,
        headlight: false,
        select: None,
        auto_level_off: 0.0,
        gun_order: GunOrder::DEFAULT,
        rule_change: None,
        seat_change: None,
        aim_progress: 0.0,
        relaxed: false,
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quantised_command_is_in_range_is_a_number_and_stays_as_it_is() {
        let wild = Command {
            thrust: Vec3::new(f32::NAN, 7.0, f32::NEG_INFINITY),
            look: Vec2::new(1e30, f32::NAN),
            auto_level_off: -3.0,
            ..Command::IDLE
        };
        let tamed =
            Command { thrust: Vec3::new(0.0, 1.0, -1.0), look: Vec2::X * PI, ..Command::IDLE };
        assert_eq!(wild.quantised(), tamed);
        for step in -40_000..40_000 {
            let value = step as f32 / 13_000.0;
            let once =
                Command { turn: Vec3::splat(value), look: Vec2::splat(value), ..tamed }.quantised();
            assert!(once == once.quantised() && (once.look.x - value).abs() < 5e-5);
        }
    }
}

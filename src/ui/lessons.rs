//! Teaches the controls in the first flight, one at a time. Each waits until it has been tried.

use glam::{Vec2, vec2};
use winze_map::tuning::TICK;
use winze_sim::Command;

use super::Legend;
use super::canvas::{Align, CAUTION, Canvas, GOOD, INK, QUIET};
use crate::input::Action;

/// How long a lesson stays once it has been learnt, and how long one that is ignored does, in seconds.
const PRAISE_TIME: f32 = 0.9;
const PATIENCE: f32 = 25.0;
/// From the top of the plate to the foot of the canvas: clear of the sight, the guide and the gauge.
const ABOVE_FOOT: f32 = 178.0;

struct Lesson {
    keys: fn(&Legend) -> String,
    text: &'static str,
    /// The fraction of it that one tick's command does.
    practice: fn(&Command) -> f32,
    /// Or the action that does all of it.
    action: Option<Action>,
}

const fn by_doing(
    keys: fn(&Legend) -> String,
    text: &'static str,
    practice: fn(&Command) -> f32,
) -> Lesson {
    Lesson { keys, text, practice, action: None }
}

const LESSONS: [Lesson; 12] = [
    by_doing(Legend::turning, "LOOK AROUND, AND UP AND DOWN", |command| {
        (command.look.length() + command.turn.truncate().length() * 2.0 * TICK) / 1.6
    }),
    by_doing(
        |keys| keys.names(&[Action::Forward, Action::Back]),
        "FLY FORWARD AND BACK",
        |command| command.thrust.z.abs() * TICK / 0.7,
    ),
    by_doing(
        |keys| keys.names(&[Action::SlideLeft, Action::SlideRight]),
        "SLIDE SIDEWAYS: THAT IS HOW YOU DODGE",
        |command| command.thrust.x.abs() * TICK / 0.5,
    ),
    by_doing(
        |keys| keys.names(&[Action::SlideUp, Action::SlideDown]),
        "SLIDE UP AND DOWN",
        |command| command.thrust.y.abs() * TICK / 0.5,
    ),
    by_doing(
        |keys| keys.names(&[Action::RollLeft, Action::RollRight]),
        "ROLL: NO WAY IS UP IN A MINE",
        |command| command.turn.z.abs() * TICK / 0.4,
    ),
    by_doing(
        |keys| keys.name(Action::Fire).into(),
        "FIRE. A SHOT OR A TOUCH OPENS A DOOR",
        |command| f32::from(command.fire) * TICK / 0.05,
    ),
    Lesson {
        action: Some(Action::Guide),
        ..by_doing(|keys| keys.name(Action::Guide).into(), "SHOW THE WAY TO THE NEXT GOAL", |_| 0.0)
    },
    Lesson {
        action: Some(Action::Automap),
        ..by_doing(
            |keys| keys.name(Action::Automap).into(),
            "A MAP OF ALL THAT YOU HAVE SEEN",
            |_| 0.0,
        )
    },
    by_doing(
        |keys| keys.name(Action::Missile).into(),
        "A ROCKET. KEEP CLEAR OF ITS BLAST",
        |command| f32::from(command.launch),
    ),
    by_doing(
        |keys| keys.name(Action::Afterburner).into(),
        "THE AFTERBURNER: OUTRUN THEM, AND TURN TWO CORNERS",
        |command| f32::from(command.run) * TICK / 0.5,
    ),
    by_doing(
        |keys| keys.name(Action::Headlight).into(),
        "THE HEADLIGHT. IT TAKES A LITTLE ENERGY",
        |command| f32::from(command.headlight),
    ),
    by_doing(
        |keys| keys.name(Action::Flare).into(),
        "A FLARE LIGHTS WHAT IS FAR, AND MAKES NO NOISE",
        |command| f32::from(command.flare),
    ),
];

#[derive(Default)]
pub struct Lessons {
    present: usize,
    /// How much of each has been done, of 1. What the player finds out by himself is not taught.
    practised: [f32; LESSONS.len()],
    shown_for: f32,
    praised_for: f32,
}

impl Lessons {
    pub fn note_command(&mut self, command: &Command) {
        for (lesson, done) in LESSONS.iter().zip(&mut self.practised) {
            *done += (lesson.practice)(command);
        }
        self.shown_for += TICK;
        let is_learnt = |index: usize| self.practised.get(index).is_some_and(|&done| done >= 1.0);
        self.praised_for += if is_learnt(self.present) { TICK } else { 0.0 };
        if self.praised_for > PRAISE_TIME || self.shown_for > PATIENCE {
            self.present =
                (self.present + 1..).find(|&index| !is_learnt(index)).unwrap_or_default();
            (self.shown_for, self.praised_for) = (0.0, 0.0);
        }
    }

    pub fn note_action(&mut self, action: Action) {
        if let Some(index) = LESSONS.iter().position(|lesson| lesson.action == Some(action)) {
            self.practised[index] = 1.0;
        }
    }

    /// Whether he has felt which way the ship pitches.
    pub fn has_looked_around(&self) -> bool {
        self.present > 0 && self.practised[0] >= 1.0
    }

    pub fn are_over(&self) -> bool {
        self.present >= LESSONS.len()
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let Some(lesson) = LESSONS.get(self.present) else { return };
        let done = self.practised[self.present].min(1.0);
        let (top, colour) =
            (canvas.corner().y - ABOVE_FOOT, if done == 1.0 { GOOD } else { CAUTION });
        let (half, keys) = (vec2(215.0, 0.0), (lesson.keys)(canvas.legend));
        canvas.plate(Vec2::Y * top - half, Vec2::Y * (top + 62.0) + half, 0.88);
        canvas.fitted(&keys, Vec2::Y * (top + 19.0), Align::Centre, 15.0, 370.0, colour);
        canvas.fitted(lesson.text, Vec2::Y * (top + 44.0), Align::Centre, 11.0, 410.0, INK);
        let count = format!("{}/{}", self.present + 1, LESSONS.len());
        canvas.text(&count, vec2(half.x - 7.0, top + 10.0), Align::Right, 7.0, QUIET);
        let foot = Vec2::Y * (top + 62.0) - half;
        canvas.fill(foot - Vec2::Y * 2.0, foot + half * 2.0 * done, colour);
    }
}

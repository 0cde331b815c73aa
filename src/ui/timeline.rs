//! A replay's timeline, with its marks and its keys.

use glam::{Vec2, Vec4, vec2};
use winze_map::tuning::TICK;
use winze_scene::CALL_VIOLET;
use winze_sim::PlayerId;
use winze_sim::playthrough::replay::Note;

use super::canvas::{Align, CAUTION, Canvas, DANGER, GOOD, INK, QUIET, hud_corner};
use super::clock;
use crate::input::Action;

pub struct Timeline<'a> {
    pub tick: u32,
    pub ticks: u32,
    pub notes: &'a [(u32, Note)],
    /// Whose marks are shown.
    pub player: PlayerId,
    /// How it is playing, and through whom.
    pub status: String,
}

/// The bar's right end, above the gauges. Its left end mirrors that.
fn right_end(corner: Vec2) -> Vec2 {
    hud_corner(corner) - vec2(60.0, 136.0)
}

/// How far along the bar a point of the canvas is, from 0 to 1.
pub fn fraction_at(corner: Vec2, point: Vec2) -> f32 {
    (point.x / right_end(corner).x * 0.5 + 0.5).clamp(0.0, 1.0)
}

pub fn is_on_bar(corner: Vec2, point: Vec2) -> bool {
    let end = right_end(corner);
    point.x.abs() < end.x + 16.0 && (point.y - end.y).abs() < 20.0
}

/// Each kind has its own shape too.
fn draw_mark(canvas: &mut Canvas, at: Vec2, note: &Note) {
    match note {
        Note::Kill(_) => canvas.fill(at + vec2(-0.8, 4.0), at + vec2(0.8, 11.0), GOOD),
        Note::Call(_) => {
            let corners = [vec2(-4.0, -13.0), vec2(0.0, -5.0), vec2(4.0, -13.0)];
            canvas.path(&corners.map(|corner| at + corner), 2.0, CALL_VIOLET.extend(1.0));
        }
        Note::Death(_) => canvas.lines(
            [vec2(5.0, 5.0), vec2(5.0, -5.0)].map(|arm| [at - arm, at + arm]),
            2.4,
            DANGER,
        ),
        _ => canvas.fill(at + vec2(-0.8, -12.0), at + vec2(0.8, 12.0), INK),
    }
}

impl Timeline<'_> {
    /// Whether a note is on the bar.
    pub fn shows(note: &Note, viewer: PlayerId) -> bool {
        match *note {
            Note::Kill(player) | Note::Call(player) | Note::Death(player) => player == viewer,
            Note::Level => true,
            Note::Roster(_) | Note::Chat(_) => false,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let end = right_end(canvas.corner());
        let at = |tick: u32| end * vec2(2.0 * tick as f32 / self.ticks.max(1) as f32 - 1.0, 1.0);
        canvas.plate(at(0) + vec2(-20.0, -42.0), end + vec2(20.0, 34.0), 0.9);
        canvas.fill(at(0) - Vec2::Y * 1.5, end + Vec2::Y * 1.5, QUIET);
        canvas.fill(at(0) - Vec2::Y * 1.5, at(self.tick) + Vec2::Y * 1.5, CAUTION);
        for (tick, note) in self.notes.iter().filter(|(_, note)| Self::shows(note, self.player)) {
            draw_mark(canvas, at(*tick), note);
        }
        canvas.lines([[at(self.tick); 2]], 11.0, Vec4::ONE);

        let [now, length] = [self.tick, self.ticks].map(|ticks| clock(ticks as f32 * TICK));
        let text = format!("{now} / {length}   {}", self.status);
        canvas.fitted(&text, at(0) - Vec2::Y * 28.0, Align::Left, 11.0, 2.0 * end.x - 250.0, INK);
        let meanings = [
            ("KILL", Note::Kill(0), -7.0),
            ("CALL", Note::Call(0), 9.0),
            ("DEATH", Note::Death(0), 0.0),
        ];
        for (index, (name, note, rise)) in meanings.into_iter().enumerate() {
            let spot = end + vec2(72.0 * index as f32 - 205.0, -28.0);
            draw_mark(canvas, spot + Vec2::Y * rise, &note);
            canvas.text(name, spot + Vec2::X * 10.0, Align::Left, 8.5, QUIET);
        }
        let keys: [(&[Action], &str); 8] = [
            (&[Action::RunPlay], "PAUSE"),
            (&[Action::Rewind, Action::SkipAhead], "SEEK"),
            (&[Action::PreviousMark, Action::NextMark], "MARKS"),
            (&[Action::Slower, Action::Faster], "SPEED"),
            (&[Action::TickBack, Action::OneTick], "STEP"),
            (&[Action::NextPlayer], "PLAYER"),
            (&[Action::Follow], "FOLLOW"),
            (&[Action::BirdsEye], "BIRD’S EYE"),
        ];
        let hints = keys.map(|(actions, name)| format!("{}: {name}", canvas.legend.names(actions)));
        canvas.fitted(
            &hints.join("    "),
            vec2(0.0, end.y + 23.0),
            Align::Centre,
            8.5,
            2.0 * end.x,
            QUIET.lerp(INK, 0.4),
        );
    }
}

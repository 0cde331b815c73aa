//! Makes one stream of motion, in counts, of what each system reports of a mouse that is held.
//!
//! Raw motion is used where it is what it claims to be. In a virtual machine or a remote desktop it
//! holds positions instead, or never comes, and then the cursor is followed.

use glam::Vec2;
use winit::window::CursorGrabMode;

use crate::app::desktop::Desktop;

/// Raw motion right and down by more than this many counts may really be a position.
const SUSPECT_LENGTH: f32 = 300.0;
/// It is one, if so many in a row differ by less than this fraction of their length.
const SUSPECTS_TO_CONVICT: usize = 3;
const SUSPECT_SPREAD: f32 = 0.1;
/// The cursor is followed once it has moved this often with no raw motion.
const MOVES_WITHOUT_RAW: u32 = 4;
/// A cursor that is followed is put back in the middle when it is this fraction of the window from there.
const RECENTRE_BEYOND: f32 = 0.4;
/// A move of more than this fraction of the window is the cursor being put somewhere.
const JUMP: f32 = 0.3;

/// One thing to do to the cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GrabStep {
    Centre,
    /// The first of these that the system allows.
    Grab(&'static [CursorGrabMode]),
}

/// Windows and macOS lock the cursor where it is, even outside the window, where a click would go
/// to another program. Wayland moves only a cursor that is locked, and a locked one reports nothing.
pub fn grab_steps(desktop: Desktop, follows_cursor: bool) -> [GrabStep; 2] {
    use CursorGrabMode::{Confined, Locked, None};
    let grab = GrabStep::Grab(if follows_cursor { &[Confined, None] } else { &[Locked, Confined] });
    if desktop == Desktop::Wayland { [grab, GrabStep::Centre] } else { [GrabStep::Centre, grab] }
}

#[derive(Default)]
pub struct Mouse {
    /// X11 delivers each raw event twice while the cursor is confined.
    comes_twice: bool,
    /// The raw event whose twin is still to come.
    unpaired: Option<Vec2>,
    /// Raw events that are held back until it is known whether they are positions.
    suspects: Vec<Vec2>,
    moves_without_raw: u32,
    follows_cursor: bool,
    cursor: Option<Vec2>,
}

impl Mouse {
    pub fn follows_cursor(&self) -> bool {
        self.follows_cursor
    }

    /// The cursor has been grabbed or let go. `mode` is what the system has allowed.
    pub fn note_grab(&mut self, desktop: Desktop, mode: CursorGrabMode) {
        let comes_twice = desktop == Desktop::X11 && mode == CursorGrabMode::Confined;
        *self = Self { comes_twice, follows_cursor: self.follows_cursor, ..Self::default() };
    }

    /// Gives the motion that a raw event stands for.
    pub fn raw(&mut self, delta: Vec2) -> Vec2 {
        if self.comes_twice {
            if self.unpaired.take() == Some(delta) {
                return Vec2::ZERO;
            }
            self.unpaired = Some(delta);
        }
        if delta.min_element() < 0.0 || delta.length() <= SUSPECT_LENGTH {
            // A position near the screen's top left corner is small too, but never as small as this.
            if self.follows_cursor
                && delta.min_element() >= 0.0
                && delta.length() > SUSPECT_LENGTH * SUSPECT_SPREAD
            {
                return Vec2::ZERO;
            }
            (self.follows_cursor, self.moves_without_raw) = (false, 0);
            return self.suspects.drain(..).sum::<Vec2>() + delta;
        }
        if self.follows_cursor {
            return Vec2::ZERO;
        }
        self.moves_without_raw = 0;
        let is_near = |other: &Vec2| other.distance(delta) < delta.length() * SUSPECT_SPREAD;
        let cleared = if self.suspects.iter().all(is_near) {
            Vec2::ZERO
        } else {
            self.suspects.drain(..).sum()
        };
        self.suspects.push(delta);
        if self.suspects.len() == SUSPECTS_TO_CONVICT {
            self.suspects.clear();
            self.follows_cursor = true;
        }
        cleared
    }

    /// Gives the motion that a move of the cursor stands for, and whether to put it back in the middle.
    pub fn cursor_moved(&mut self, to: Vec2, window: Vec2) -> (Vec2, bool) {
        let from = self.cursor.replace(to).unwrap_or(to);
        self.moves_without_raw = self.moves_without_raw.saturating_add((from != to).into());
        self.follows_cursor |= self.moves_without_raw >= MOVES_WITHOUT_RAW;
        if !self.follows_cursor {
            return (Vec2::ZERO, false);
        }
        let is_jump = ((to - from) / window).abs().max_element() > JUMP;
        let is_near_edge = (to / window - 0.5).abs().max_element() > RECENTRE_BEYOND;
        (if is_jump { Vec2::ZERO } else { to - from }, is_near_edge)
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    const WINDOW: Vec2 = vec2(800.0, 600.0);

    fn total(desktop: Desktop, mode: CursorGrabMode, events: &[Vec2]) -> Vec2 {
        let mut mouse = Mouse::default();
        mouse.note_grab(desktop, mode);
        events.iter().map(|&delta| mouse.raw(delta)).sum()
    }

    #[test]
    fn motion_counts_once_though_a_confined_cursor_on_x11_reports_it_twice() {
        let events = [Vec2::X, Vec2::X, Vec2::X, Vec2::X, Vec2::Y, Vec2::Y];
        assert_eq!(total(Desktop::X11, CursorGrabMode::Confined, &events), vec2(2.0, 1.0));
        assert_eq!(total(Desktop::X11, CursorGrabMode::None, &events), vec2(4.0, 2.0));
        assert_eq!(total(Desktop::Windows, CursorGrabMode::Confined, &events), vec2(4.0, 2.0));
    }

    #[test]
    fn a_violent_flick_loses_no_count() {
        let events = [80.0, 400.0, 900.0, 880.0, 350.0, 20.0].map(|x| vec2(x, 3.0));
        assert_eq!(total(Desktop::Windows, CursorGrabMode::Locked, &events), events.iter().sum());
    }

    #[test]
    fn raw_events_that_are_positions_spin_nothing_and_the_cursor_steers_until_a_real_mouse_moves() {
        let (mut mouse, mut turned) = (Mouse::default(), Vec2::ZERO);
        for step in 0..12 {
            let at = WINDOW / 2.0 + Vec2::X * 5.0 * step as f32;
            turned += mouse.raw(at * 34.0) + mouse.cursor_moved(at, WINDOW).0;
        }
        assert_eq!(turned, vec2(50.0, 0.0));
        assert_eq!((mouse.raw(vec2(-2.0, 1.0)), mouse.follows_cursor()), (vec2(-2.0, 1.0), false));
    }

    #[test]
    fn with_no_raw_events_the_cursor_steers_and_being_put_back_in_the_middle_does_not() {
        let mut mouse = Mouse::default();
        let moves = [400.0, 410.0, 420.0, 430.0, 600.0, 740.0, 400.0, 405.0]
            .map(|x| mouse.cursor_moved(vec2(x, 300.0), WINDOW))
            .map(|(motion, recentre)| (motion.x, recentre));
        assert_eq!(
            moves[3..],
            [(0.0, false), (170.0, false), (140.0, true), (0.0, false), (5.0, false)]
        );
    }

    #[test]
    fn the_cursor_is_centred_before_it_is_locked_but_on_wayland_and_is_not_locked_while_followed() {
        let locking = GrabStep::Grab(&[CursorGrabMode::Locked, CursorGrabMode::Confined]);
        for desktop in [Desktop::Windows, Desktop::MacOs, Desktop::X11] {
            assert_eq!(grab_steps(desktop, false), [GrabStep::Centre, locking]);
            assert!(!grab_steps(desktop, true).contains(&locking));
        }
        assert_eq!(grab_steps(Desktop::Wayland, false), [locking, GrabStep::Centre]);
    }
}

//! The keys' colours and shapes, the names of goals, and the wordmark.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4};
use winze_map::Key;
use winze_map::reach::Objective;
use winze_scene::assets::scenery::key_colour;

use super::canvas::Canvas;

pub fn key_ink(key: Key) -> Vec4 {
    (key_colour(key).linear() + 0.04).extend(1.0)
}

/// A circle, a triangle or a diamond, like the bow of the key itself.
pub fn draw_key(canvas: &mut Canvas, key: Key, at: Vec2, size: f32, width: f32, colour: Vec4) {
    let sides = [14, 3, 4][key as usize];
    let corner =
        |index| at + Vec2::from_angle(index as f32 * TAU / sides as f32).rotate(Vec2::NEG_Y) * size;
    canvas.path(&(0..=sides).map(corner).collect::<Vec<_>>(), width, colour);
}

pub fn name(objective: Objective) -> String {
    match objective {
        Objective::Key(key) => format!("THE {} KEY", <&str>::from(key).to_uppercase()),
        Objective::Carrier(key) => {
            format!("THE ROBOT WITH THE {} KEY", <&str>::from(key).to_uppercase())
        }
        Objective::Trigger(_) => "A TRIGGER: FLY THROUGH IT".into(),
        Objective::Switch(_) => "A SWITCH: SHOOT IT".into(),
        Objective::DoorsBack(_) => "THE BACK OF A DOOR: SHOOT IT".into(),
        Objective::Reactor => "THE REACTOR".into(),
        Objective::Boss => "THE BOSS".into(),
        Objective::Exit => "THE EXIT".into(),
    }
}

/// The game's name, cut in straight strokes, with the middle of its left edge at `at`.
pub fn draw_wordmark(canvas: &mut Canvas, at: Vec2, height: f32, colour: Vec4) {
    /// Each letter's strokes, on a grid 4 wide and 6 high with y down.
    const LETTERS: [&[&[(u8, u8)]]; 5] = [
        &[&[(0, 0), (0, 6), (2, 3), (4, 6), (4, 0)]],
        &[&[(1, 0), (3, 0)], &[(2, 0), (2, 6)], &[(1, 6), (3, 6)]],
        &[&[(0, 6), (0, 0), (4, 6), (4, 0)]],
        &[&[(0, 0), (4, 0), (0, 6), (4, 6)]],
        &[&[(4, 0), (0, 0), (0, 6), (4, 6)], &[(0, 3), (3, 3)]],
    ];
    const ADVANCE: f32 = 5.8;
    let (unit, mut lines) = (height / 6.0, Vec::new());
    for (index, strokes) in LETTERS.into_iter().enumerate() {
        let origin = Vec2::new(index as f32 * ADVANCE, -3.0);
        let point = |(x, y): (u8, u8)| at + (origin + Vec2::new(x.into(), y.into())) * unit;
        let pairs = strokes.iter().flat_map(|stroke| stroke.windows(2));
        lines.extend(pairs.map(|pair| [point(pair[0]), point(pair[1])]));
    }
    canvas.lines(lines, unit * 0.43, colour);
}

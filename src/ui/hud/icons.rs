//! The HUD's small pictures. Each is a few strokes, on a grid from -4 to 4 with y down.

use glam::{Vec2, Vec4, vec2};
use winze_map::tuning::{Primary, Secondary};

use crate::ui::canvas::Canvas;

pub type Icon = &'static [&'static [(i8, i8)]];

pub const SHIELD: Icon = &[&[(0, -4), (3, -3), (3, 1), (0, 4), (-3, 1), (-3, -3), (0, -4)]];
pub const HEALTH: Icon = &[&[(0, -3), (0, 3)], &[(-3, 0), (3, 0)]];
pub const ENERGY: Icon = &[&[(2, -4), (-2, 0), (2, 0), (-2, 4)]];
pub const ROUNDS: Icon = &[&[(-1, 4), (-1, -2), (0, -4), (1, -2), (1, 4), (-1, 4)]];
pub const SHIP: Icon = &[&[(0, -4), (4, 3), (0, 1), (-4, 3), (0, -4)]];
pub const MINER: Icon = &[
    &[(-4, 2), (4, 2)],
    &[(-3, 2), (-3, -1), (-1, -3), (1, -3), (3, -1), (3, 2)],
    &[(0, -1), (0, 0)],
];

pub fn of_gun(gun: Primary) -> Icon {
    match gun {
        Primary::Laser => &[&[(-2, -4), (-2, 4)], &[(2, -4), (2, 4)]],
        Primary::Rapid => &[&[(0, -4), (0, -3)], &[(0, -1), (0, 0)], &[(0, 2), (0, 4)]],
        Primary::Spread => &[&[(-4, -3), (-1, 4)], &[(0, -4), (0, 1)], &[(4, -3), (1, 4)]],
        Primary::Plasma => &[&[(0, -4), (3, -1), (0, 2), (-3, -1), (0, -4)], &[(0, 2), (0, 4)]],
        Primary::Charge => &[&[(-4, -1), (0, -4), (4, -1)], &[(-4, 4), (0, 1), (4, 4)]],
    }
}

pub fn of_missile(missile: Secondary) -> Icon {
    const ICONS: [Icon; 5] = [
        &[&[(0, -4), (0, 2)], &[(-3, 4), (0, 1), (3, 4)]],
        &[&[(-3, 4), (-3, 0), (0, -2), (4, -2)], &[(2, -4), (4, -2), (2, 0)]],
        &[&[(-3, -3), (3, 3)], &[(3, -3), (-3, 3)], &[(0, -4), (0, 4)], &[(-4, 0), (4, 0)]],
        &[&[(0, 4), (0, -4)], &[(-4, -3), (0, 1), (4, -3)]],
        &[&[(-4, 4), (-2, 1), (-2, -2), (0, -4), (2, -2), (2, 1), (4, 4), (-4, 4)]],
    ];
    ICONS[missile as usize]
}

/// `size` is half its height.
pub fn draw(canvas: &mut Canvas, icon: Icon, at: Vec2, size: f32, colour: Vec4) {
    let point = |(x, y): (i8, i8)| at + vec2(x.into(), y.into()) * size / 4.0;
    let lines = icon
        .iter()
        .flat_map(|stroke| stroke.windows(2))
        .map(|pair| [point(pair[0]), point(pair[1])]);
    canvas.lines(lines, 1.9, colour);
}

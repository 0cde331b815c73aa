//! What is left of a reactor or a boss, and what a boss is about to do.

use glam::{Vec2, vec2};
use winze_map::Level;
use winze_map::tuning::BossAttack;
use winze_sim::mine::{BossStage, MineState, Robot};

use super::{MARGIN, draw_cells};
use crate::ui::canvas::{Align, CAUTION, Canvas, DANGER, GOOD, INK, QUIET};

/// The bar stays for this many seconds after a hit.
const SHOWN_FOR: f32 = 5.0;

pub(super) fn draw_guardian(canvas: &mut Canvas, level: &Level, mine: &MineState) {
    if mine.objectives.countdown.is_some() {
        return;
    }
    let top = MARGIN - canvas.corner().y;
    let mut bar = |name: &str, fraction, colour| {
        canvas.plated(&name.to_uppercase(), vec2(-122.0, top - 1.0), Align::Right, 9.0, INK);
        draw_cells(canvas, top, fraction, 1.0, colour);
    };
    let is_fighting = |robot: &&Robot| {
        robot.since_hit < SHOWN_FOR || robot.mind.sees() || robot.mind.announced().is_some()
    };
    let boss = mine.robots.iter().filter(is_fighting).find_map(|robot| {
        let tuning = &level.robot_kinds()[robot.kind].tuning;
        Some((robot, tuning.boss?.title, robot.hit_points / tuning.hit_points))
    });
    if let Some((boss, title, fraction)) = boss {
        let is_shielded = boss.boss.shielded_for > 0.0;
        bar(title, fraction, if is_shielded { QUIET } else { CAUTION });
        let (text, colour) = match boss.mind.boss_stage() {
            BossStage::Announcing(attack) => (warning(attack), DANGER.lerp(INK, 0.15)),
            BossStage::Charging => (warning(BossAttack::Charge), DANGER.lerp(INK, 0.15)),
            _ if is_shielded => ("SHIELDED BY ITS ESCORT", INK),
            BossStage::Recovering => ("ITS MOUTH IS OPEN", GOOD),
            BossStage::Fighting => return,
        };
        canvas.plated(text, Vec2::Y * (top + 32.0), Align::Centre, 14.0, colour);
    } else if let Some(reactor) = mine.reactors.iter().find(|reactor| reactor.since_hit < SHOWN_FOR)
    {
        bar("reactor", reactor.hit_points / reactor.strength, CAUTION);
    }
}

fn warning(attack: BossAttack) -> &'static str {
    match attack {
        BossAttack::Charge => "CHARGE: GET OUT OF ITS LANE",
        BossAttack::Shell => "SHELL: MOVE",
        BossAttack::Fan => "A FAN OF BOLTS",
        BossAttack::Swarm => "MISSILES: SHOOT THEM DOWN",
        BossAttack::Mines => "MINES",
    }
}

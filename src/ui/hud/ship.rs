//! The HUD in a mine.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec4, vec2};
use strum::IntoEnumIterator;
use winze_map::tuning::{Primary, SUPPLY, Secondary};
use winze_map::{Item, Key, Level};
use winze_scene::{ENERGY_YELLOW, MINER_GREEN, player_colour};
use winze_sim::Mode;
use winze_sim::game::{Game, PlayerView};
use winze_sim::mine::{Inventory, MineState, Player, Ship, team_kills};

use super::boss::draw_guardian;
use super::icons::{self, Icon};
use super::{Hud, MARGIN, PLATE, clock, player_name};
use crate::input::Action;
use crate::ui::Legend;
use crate::ui::canvas::{Align, CAUTION, Canvas, DANGER, INK, QUIET};
use crate::ui::emblems::{draw_key, key_ink};

pub fn hints(keys: &Legend) -> String {
    let [fire, guide, map] =
        [Action::Fire, Action::Guide, Action::Automap].map(|action| keys.name(action));
    format!("{fire}: FIRE   {guide}: SHOW THE WAY   {map}: MAP   {}", keys.help())
}

pub fn mission(game: &Game) -> &'static str {
    let level = game.level();
    match level.guardians().next().map(|thing| thing.item) {
        _ if game.rules().mode == Mode::Dogfight => "DESTROY THE SHIPS WITH ORANGE LIGHTS",
        _ if level.exits().next().is_none() => "THIS MINE HAS NO EXIT",
        Some(Item::Reactor) => "DESTROY THE REACTOR, AND GET OUT",
        Some(_) => "DESTROY THE BOSS, AND GET OUT",
        None => "FIND THE EXIT",
    }
}

impl Hud {
    pub(super) fn draw_flight(
        &self,
        canvas: &mut Canvas,
        viewer: &PlayerView,
        mine: &MineState,
        player: &Player,
    ) {
        let (ship, now) = (&player.ship, mine.seconds());
        // The sight opens with each shot, and closes as the guns reload.
        self.draw_sight(canvas, 11.0 + 16.0 * ship.guns.primary.clamp(0.0, 0.25), INK, now);
        if ship.guns.charge > 0.0 {
            canvas.arc(
                Vec2::ZERO,
                30.0,
                [-FRAC_PI_2, ship.guns.charge * TAU - FRAC_PI_2],
                2.5,
                if ship.guns.charge < 1.0 { INK } else { Vec4::ONE },
            );
        }
        if ship.afterburner < 1.0 {
            canvas.arc(
                Vec2::ZERO,
                58.0,
                [PI - 0.5, PI - 0.5 + ship.afterburner],
                2.5,
                if ship.is_boosting { CAUTION } else { QUIET },
            );
        }
        draw_guns(canvas, &ship.inventory);
        draw_missiles(canvas, &ship.inventory);
        draw_power_ups(canvas, ship);
        if mine.rules.mode == Mode::Dogfight {
            draw_standings(canvas, viewer, mine);
        } else {
            draw_status(canvas, viewer.game.level(), mine, player);
        }
        draw_guardian(canvas, viewer.game.level(), mine);
        self.draw_alert(canvas, player.alert, now);
        self.draw_messages(canvas, now);
        if let Some(left) = mine.objectives.countdown {
            let top = -canvas.corner().y;
            let colour =
                DANGER.lerp(Vec4::ONE, 0.25 + 0.75 * left.fract() * (1.0 - self.flash_reduction));
            canvas.plated(
                &format!("GET OUT {:2.0}", left.ceil()),
                Vec2::Y * (top + 46.0),
                Align::Centre,
                24.0,
                colour,
            );
            if left < 1.5 {
                canvas.fill_all(
                    Vec4::splat(1.0 - self.flash_reduction).with_w((1.0 - left / 1.5).powi(3)),
                );
            }
        }
    }
}

/// One side's five weapons, each with whether it is held and whether it is chosen. Above them are
/// the chosen one's name, and what it has to fire.
fn draw_rack(
    canvas: &mut Canvas,
    side: f32,
    slots: impl Iterator<Item = (Icon, bool, bool)>,
    name: &str,
    (icon, supply, colour): (Icon, String, Vec4),
) {
    const SLOT: f32 = 35.0;
    let corner = (canvas.hud_corner() - MARGIN) * vec2(side, 1.0);
    let (first_key, left) = if side < 0.0 {
        (Action::Laser, corner.x)
    } else {
        (Action::Rocket, corner.x - 5.0 * SLOT)
    };
    let (right, top) = (left + 5.0 * SLOT, corner.y - 47.0);
    canvas.plate(vec2(left - 9.0, top - 17.0), vec2(right + 9.0, corner.y + 13.0), PLATE);
    canvas.fitted(&name.to_uppercase(), vec2(left, top), Align::Left, 12.0, 112.0, INK);
    icons::draw(canvas, icon, vec2(right - 46.0, top), 7.0, colour);
    canvas.fitted(&supply, vec2(right, top), Align::Right, 13.0, 36.0, colour);
    for (index, (icon, is_held, is_chosen)) in slots.enumerate() {
        let at = vec2(left + (index as f32 + 0.5) * SLOT, corner.y - 19.0);
        let colour = match (is_chosen, is_held) {
            (true, _) => CAUTION,
            (_, true) => INK,
            _ => QUIET.with_w(0.3),
        };
        icons::draw(canvas, icon, at, 8.5, colour);
        let key =
            Action::iter().nth(first_key as usize + index).map(|action| canvas.legend.name(action));
        if let Some(key) = key.filter(|name| is_held && name.len() == 1) {
            canvas.text(key, at + Vec2::Y * 21.0, Align::Centre, 8.0, colour);
        }
    }
}

fn draw_guns(canvas: &mut Canvas, inventory: &Inventory) {
    let name = match inventory.primary {
        Primary::Laser => {
            format!(
                "{}LASER {}",
                if inventory.quad { "QUAD " } else { "" },
                inventory.laser_level + 1
            )
        }
        other => other.gun().name.into(),
    };
    let supply = match inventory.primary {
        Primary::Rapid => (icons::ROUNDS, inventory.rounds.to_string(), INK),
        _ => (
            icons::ENERGY,
            format!("{:.0}", inventory.energy.ceil()),
            if inventory.energy < SUPPLY.energy / 5.0 { DANGER } else { ENERGY_YELLOW.extend(1.0) },
        ),
    };
    draw_rack(
        canvas,
        -1.0,
        Primary::iter().map(|primary| {
            (icons::of_gun(primary), inventory.guns[primary as usize], primary == inventory.primary)
        }),
        &name,
        supply,
    );
}

fn draw_missiles(canvas: &mut Canvas, inventory: &Inventory) {
    let count = |secondary: Secondary| inventory.missiles[secondary as usize];
    let slots = Secondary::iter().map(|secondary| {
        (icons::of_missile(secondary), count(secondary) > 0, secondary == inventory.secondary)
    });
    let left = count(inventory.secondary);
    draw_rack(
        canvas,
        1.0,
        slots,
        inventory.secondary.launcher().name,
        (icons::ROUNDS, left.to_string(), if left > 0 { INK } else { QUIET }),
    );
}

/// Ships and keys at the top left, and the score and the miners at the top right.
fn draw_status(canvas: &mut Canvas, level: &Level, mine: &MineState, player: &Player) {
    let (corner, ship) = ((canvas.hud_corner() - MARGIN) * vec2(1.0, -1.0), &player.ship);
    let left = vec2(-corner.x, corner.y);
    canvas.plate(left - vec2(9.0, 16.0), left + vec2(150.0, 16.0), PLATE);
    icons::draw(canvas, icons::SHIP, left + Vec2::X * 9.0, 9.0, INK);
    canvas.text(&player.lives.to_string(), left + Vec2::X * 26.0, Align::Left, 13.0, INK);
    for key in [Key::Blue, Key::Red, Key::Gold] {
        let (width, colour) = if mine.objectives.keys.has(key) {
            (3.5, key_ink(key))
        } else {
            (0.8, QUIET.with_w(0.5))
        };
        draw_key(
            canvas,
            key,
            left + Vec2::X * (74.0 + 28.0 * key as usize as f32),
            9.0,
            width,
            colour,
        );
    }

    let miners = level.counts().hostages;
    canvas.plate(
        corner - vec2(if miners > 0 { 180.0 } else { 90.0 }, 16.0),
        corner + vec2(9.0, 16.0),
        PLATE,
    );
    canvas.text(&player.score.to_string(), corner, Align::Right, 13.0, INK);
    if miners > 0 {
        let (at, colour) = (corner - Vec2::X * 162.0, QUIET.lerp(MINER_GREEN.extend(1.0), 0.6));
        icons::draw(canvas, icons::MINER, at, 9.0, colour);
        canvas.text(
            &format!("{}/{miners}", ship.miners),
            at + Vec2::X * 17.0,
            Align::Left,
            12.0,
            colour,
        );
    }
}

fn draw_power_ups(canvas: &mut Canvas, ship: &Ship) {
    let left = MARGIN - canvas.hud_corner();
    let power_ups = [("CLOAKED", ship.cloaked_for), ("INVULNERABLE", ship.invulnerable_for)];
    for (row, (name, seconds)) in
        power_ups.into_iter().filter(|&(_, seconds)| seconds > 0.0).enumerate()
    {
        let at = left + Vec2::Y * (36.0 + 22.0 * row as f32);
        canvas.plated(
            &format!("{name} {:.0}", seconds.ceil()),
            at,
            Align::Left,
            11.0,
            if seconds < 5.0 { CAUTION } else { Vec4::ONE },
        );
    }
}

/// A dogfight's leaders and the viewer, at the top right; and its limits at the top left.
fn draw_standings(canvas: &mut Canvas, viewer: &PlayerView, mine: &MineState) {
    const LEADERS: usize = 5;
    let (corner, rules) = ((canvas.hud_corner() - MARGIN) * vec2(1.0, -1.0), &mine.rules);
    let mut ranked: Vec<&Player> = mine.present().collect();
    ranked.sort_by_key(|player| std::cmp::Reverse(player.kills));
    let mut places = 1..;
    ranked.retain(|player| places.next() <= Some(LEADERS) || player.id == viewer.id);
    for (row, player) in ranked.into_iter().enumerate() {
        let colour = if player.id == viewer.id {
            Vec4::ONE
        } else {
            player_colour(viewer, player.id).extend(1.0).lerp(INK, 0.3)
        };
        let text = format!("{} {:2}", player_name(viewer, player.id), player.kills);
        canvas.text(&text, corner + Vec2::Y * 17.0 * row as f32, Align::Right, 10.0, colour);
    }

    let left = vec2(-corner.x, corner.y);
    let (whose, kills) = (
        if rules.teams { "TEAM KILLS" } else { "KILLS" },
        team_kills(rules, &mine.players, viewer.id),
    );
    let limit =
        if rules.kill_limit > 0 { format!(" OF {}", rules.kill_limit) } else { String::new() };
    let seconds_left = (rules.time_limit as f32 - mine.seconds()).max(0.0).ceil();
    let time = if rules.time_limit > 0 { clock(seconds_left) } else { String::new() };
    canvas.text(&format!("{whose} {kills}{limit}    {time}"), left, Align::Left, 11.0, INK);
}

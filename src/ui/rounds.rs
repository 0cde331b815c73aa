//! The screen between two rounds, on which a point is spent.

use glam::{Vec2, Vec4, vec2};
use strum::IntoEnumIterator;
use winze_map::tuning::{Points, Stat, Stats};
use winze_sim::arena::Duel;
use winze_sim::{Outcome, PlayerId};
use winze_world::math::polygon;

use super::canvas::{Align, CAUTION, Canvas, DANGER, GOOD, INK, QUIET};
use crate::input::Device;

/// Half a card's width and height, and the distance from one card's middle to the next.
const CARD: Vec2 = vec2(80.0, 88.0);
const CARD_SPACING: f32 = 168.0;
const CARD_Y: f32 = 26.0;

/// A statistic's name, what it measures, and its figure.
fn describe(stat: Stat, stats: Stats) -> (&'static str, &'static str, String) {
    match stat {
        Stat::Power => ("POWER", "DAMAGE A HIT", format!("{:.0}", stats.power)),
        Stat::FireRate => ("FIRE RATE", "SECONDS TO RELOAD", format!("{:.2}", stats.reload)),
        Stat::Health => ("HEALTH", "AT THE START", format!("{:.0}", stats.health)),
        Stat::Speed => ("SPEED", "CELLS A SECOND", format!("{:.1}", stats.speed)),
    }
}

/// What a point would mean in the next round, where that can be counted.
fn consequence(stat: Stat, points: Points, opponent: Stats) -> String {
    let hits = |by: Stats, on: Stats| (on.health / by.power).ceil();
    let both = [points, points.plus(stat)].map(Stats::of_player);
    let (text, [without, with]) = match stat {
        Stat::Power => ("HITS TO WIN", both.map(|player| hits(player, opponent))),
        Stat::Health => ("HITS TO LOSE", both.map(|player| hits(opponent, player))),
        Stat::FireRate => return "LESS TIME UNARMED".into(),
        Stat::Speed => return "HARDER TO HIT".into(),
    };
    if with == without { format!("{text}: {with}") } else { format!("{text}: {without} > {with}") }
}

fn card_centre(stat: Stat) -> Vec2 {
    vec2((stat as usize as f32 - 1.5) * CARD_SPACING, CARD_Y)
}

/// The statistic whose card is at a point of the canvas.
pub fn card_at(point: Vec2) -> Option<Stat> {
    Stat::iter().find(|&stat| (point - card_centre(stat)).abs().cmple(CARD).all())
}

pub const PROMPT: &str = "SPEND ONE EXPERIENCE POINT";

/// The text of one statistic's card.
pub struct Card {
    pub name: &'static str,
    /// The value now, and with the point.
    pub change: String,
    pub unit: &'static str,
    pub consequence: String,
    pub opponent: String,
}

impl Card {
    pub fn new(duel: &Duel, player: PlayerId, stat: Stat) -> Self {
        let points = duel.players[player].standing.points;
        let next_opponent = if duel.is_opponent(1 - player) {
            Stats::of_opponent(duel.round + 1, duel.rules.difficulty())
        } else {
            duel.rival(player).stats
        };
        let (name, unit, current_value) = describe(stat, duel.soldier(player).stats);
        let upgraded_value = describe(stat, Stats::of_player(points.plus(stat))).2;
        Self {
            name,
            change: format!("{current_value} > {upgraded_value}"),
            unit,
            consequence: consequence(stat, points, next_opponent),
            opponent: format!("OPPONENT: {}", describe(stat, next_opponent).2),
        }
    }
}

/// Returns the heading and its colour.
pub fn format_heading(duel: &Duel, player: PlayerId) -> (String, Vec4) {
    let (outcome, colour) = match duel.players[player].outcome {
        Some(Outcome::Lost) => ("LOST", DANGER),
        Some(Outcome::Drawn) => ("DRAWN", CAUTION),
        _ => ("WON", GOOD),
    };
    (format!("ROUND {} {outcome}", duel.round), colour)
}

pub fn format_accuracy(duel: &Duel, player: PlayerId) -> String {
    let soldier = duel.soldier(player);
    format!("YOU HIT WITH {} OF {} SHOTS", soldier.hits, soldier.shots)
}

pub fn draw(canvas: &mut Canvas, duel: &Duel, player: PlayerId, chosen: Option<usize>) {
    let (heading, colour) = format_heading(duel, player);
    let edge = vec2(canvas.corner().x, 218.0);
    canvas.plate(-edge, edge, 0.95);
    for y in [-edge.y, edge.y] {
        canvas.lines([[vec2(-edge.x, y), vec2(edge.x, y)]], 1.0, colour.with_w(0.5));
    }
    canvas.centred(&heading, -170.0, 32.0, colour);
    let keys = match canvas.legend.device {
        Device::Keyboard => "1 TO 4, A CLICK, OR ARROWS AND ENTER: BUY, AND FIGHT ON",
        Device::Pad => "LEFT, RIGHT: CHOOSE   A: BUY, AND FIGHT ON",
    };
    canvas.centred(keys, 166.0, 12.0, CAUTION);
    canvas.centred(&format_accuracy(duel, player), -128.0, 10.0, QUIET);
    canvas.centred(PROMPT, -94.0, 14.0, INK);

    for stat in Stat::iter() {
        let (centre, is_chosen) = (card_centre(stat), chosen == Some(stat as usize));
        let edge = if is_chosen { CAUTION } else { QUIET };
        canvas.fill(
            centre - CARD,
            centre + CARD,
            edge.with_w(if is_chosen { 0.05 } else { 0.025 }),
        );
        let corners = [CARD, vec2(CARD.x, -CARD.y), -CARD, vec2(-CARD.x, CARD.y)]
            .map(|corner| centre + corner);
        canvas.lines(
            polygon::edges(&corners).map(|(a, b)| [a, b]),
            if is_chosen { 2.2 } else { 1.0 },
            edge,
        );

        let card = Card::new(duel, player, stat);
        let mut write = |text: &str, y: f32, height: f32, colour: Vec4| {
            canvas.fitted(
                text,
                centre + Vec2::Y * y,
                Align::Centre,
                height,
                CARD.x * 2.0 - 14.0,
                colour,
            );
        };
        write(&(stat as usize + 1).to_string(), -68.0, 11.0, CAUTION);
        write(card.name, -38.0, 16.0, if is_chosen { CAUTION } else { INK });
        write(&card.change, 0.0, 15.0, GOOD);
        write(card.unit, 24.0, 9.0, QUIET);
        write(&card.consequence, 50.0, 9.0, INK);
        write(&card.opponent, 70.0, 9.0, DANGER.lerp(INK, 0.25));
    }
}

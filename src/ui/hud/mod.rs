//! What the player sees over the picture while he plays.

mod alert;
mod boss;
mod captions;
mod duel;
mod icons;
mod messages;
mod ship;

use glam::{Quat, Vec2, Vec3, Vec4, vec2};
use winze_sim::game::{Avatar, PlayerView};
use winze_sim::mine::Alert;
use winze_sim::{Event, Notice};
use winze_world::math::smoothstep;

use super::canvas::{Align, CAUTION, Canvas, DANGER, INK, QUIET};

pub use messages::{cause_of_death, player_name};

/// How long the marks of a hit, given or taken, stay, in seconds.
const HURT_TIME: f32 = 0.9;
const HIT_TIME: f32 = 0.18;
/// How long the level's name and the first hints stay, in seconds.
const INTRO_TIME: f32 = 9.0;
const MARGIN: f32 = 34.0;
/// How much of the picture the plates behind the gauges hide.
const PLATE: f32 = 0.8;

struct Hurt {
    from: Vec3,
    damage: f32,
    when: f32,
}

#[derive(Default)]
pub struct Hud {
    /// The fraction of each flash that is left out.
    pub flash_reduction: f32,
    captions: Vec<(winze_scene::Caption, f32)>,
    hurts: Vec<Hurt>,
    last_hit: Option<f32>,
    /// What the pilot has lately been told, in what colour, and when.
    messages: Vec<(String, Vec4, f32)>,
    /// The same, of what other players have done and suffered.
    feed: Vec<(String, Vec4, f32)>,
    /// The last message of a trigger's, and when it fired.
    story: Option<(String, f32)>,
    /// Where the opponent was last heard, and when.
    heard: Option<(Vec3, f32)>,
    /// When the robots last gave him up.
    got_away: Option<f32>,
    /// What the alert last was while a robot saw him, and when.
    last_seen: Option<(Alert, f32)>,
}

/// Minutes and seconds.
pub fn clock(seconds: f32) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}

impl Hud {
    /// Takes in the last tick's events.
    pub fn take_events(&mut self, viewer: &PlayerView) {
        let now = viewer.game.seconds();
        self.hurts.retain(|hurt| now - hurt.when < HURT_TIME);
        if let Some((_, player)) = viewer.in_mine()
            && matches!(player.alert, Alert::Seen | Alert::Called)
        {
            self.last_seen = Some((player.alert, now));
        }
        for &event in viewer.game.events() {
            match event {
                Event::PlayerHurt { player, from, damage } if player == viewer.id => {
                    self.hurts.push(Hurt { from, damage, when: now })
                }
                Event::Told(player, Notice::GotAway) if player == viewer.id => {
                    self.got_away = Some(now)
                }
                Event::EnemyHit { by, .. } if by == viewer.id => self.last_hit = Some(now),
                _ => {}
            }
            self.tell(viewer, event, now);
            if let Some(at) = duel::heard(viewer, event) {
                self.heard = Some((at, now));
            }
        }
    }

    /// Shields or health, and the hits that they take.
    pub fn draw_danger(&self, canvas: &mut Canvas, viewer: &PlayerView) {
        let now = viewer.game.seconds();
        let (name, icon, radar) = if viewer.is_on_foot() {
            ("HEALTH", icons::HEALTH, 1.0)
        } else {
            ("SHIELDS", icons::SHIELD, 0.35)
        };
        if !viewer.is_on_foot() {
            self.draw_shield(canvas, viewer.heading, now);
        }
        self.draw_hurts(canvas, viewer.heading, now, radar);
        draw_gauge(canvas, name, icon, viewer.health, viewer.full_health);
    }

    /// Adds the gauges, the sight and the messages to the overlay.
    pub fn draw(&self, canvas: &mut Canvas, viewer: &PlayerView) {
        self.draw_danger(canvas, viewer);
        match viewer.avatar {
            Avatar::Ship(mine, player) => self.draw_flight(canvas, viewer, mine, player),
            Avatar::Soldier(_, duel) => self.draw_duel(canvas, viewer, duel),
        }
        self.draw_feed(canvas, viewer.game.seconds());
    }

    /// The level's name, the goal and, unless they are being taught, the keys that matter first.
    pub fn draw_intro(canvas: &mut Canvas, viewer: &PlayerView, is_teaching: bool) {
        let game = viewer.game;
        let (level, bottom) = (game.level(), canvas.corner().y);
        let (goal, hints, time) = match game.duel().map(|duel| duel.round) {
            Some(1) => ("ROUND 1".into(), duel::hints(canvas.legend), INTRO_TIME),
            Some(round) => (format!("ROUND {round}"), String::new(), INTRO_TIME / 3.0),
            None if is_teaching => (ship::mission(game).into(), String::new(), INTRO_TIME),
            None => (ship::mission(game).into(), ship::hints(canvas.legend), INTRO_TIME),
        };
        let opacity = 1.0 - smoothstep(time - 1.0, time, game.seconds());
        if opacity > 0.0 && viewer.countdown.is_none() {
            canvas.plated(
                level.map().title(),
                vec2(0.0, 100.0 - bottom),
                Align::Centre,
                22.0,
                INK.with_w(opacity),
            );
            canvas.plated(
                &goal,
                vec2(0.0, 140.0 - bottom),
                Align::Centre,
                12.0,
                CAUTION.with_w(opacity),
            );
            canvas.plated(
                &hints,
                vec2(0.0, 172.0 - bottom),
                Align::Centre,
                11.0,
                INK.with_w(opacity),
            );
        }
    }

    /// `gap` is how far from the middle its arms begin.
    fn draw_sight(&self, canvas: &mut Canvas, gap: f32, colour: Vec4, now: f32) {
        let ticks = [Vec2::X, Vec2::NEG_X, Vec2::Y].map(|way| [way * gap, way * (gap + 8.0)]);
        canvas.lines(ticks.into_iter().chain([[Vec2::ZERO; 2]]), 2.2, colour.lerp(Vec4::ONE, 0.4));
        if self.last_hit.is_some_and(|when| now - when < HIT_TIME) {
            let diagonals = [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)];
            canvas.lines(diagonals.map(|way| [way * 8.0, way * 14.0]), 1.8, CAUTION);
        }
    }

    /// The shield's cells light up at the edge of the view, on the side of the last hit.
    fn draw_shield(&self, canvas: &mut Canvas, facing: Quat, now: f32) {
        const CELL: f32 = 34.0;
        const REACH: f32 = 270.0;
        let Some(hurt) = self.hurts.last() else { return };
        let (from, age) = (facing.inverse() * hurt.from, (now - hurt.when) / 0.45);
        let middle = vec2(from.x, from.z * 0.35 - from.y).normalize_or(Vec2::NEG_Y)
            * canvas.hud_corner()
            * 0.95;
        let step = |turns: i32| Vec2::from_angle(turns as f32 * std::f32::consts::FRAC_PI_3);
        for (a, b) in (-5..=5).flat_map(|a| (-5..=5).map(move |b| (a as f32, b as f32))) {
            let offset = (step(0) * a + step(1) * b).perp() * CELL * 3.0_f32.sqrt();
            let opacity = (1.0 - offset.length() / REACH).max(0.0).powi(2)
                * (1.0 - age)
                * (1.0 - self.flash_reduction);
            if opacity > 0.02 {
                for side in 0..6 {
                    let ends =
                        [side, side + 1].map(|corner| middle + offset + step(corner) * CELL * 0.92);
                    canvas.lines([ends], 2.0, Vec4::new(0.15, 0.6, 1.0, opacity * 0.7));
                }
            }
        }
    }

    /// A red flash, and an arc on the side to turn to. Straight ahead counts as above and straight
    /// behind as below, as on a radar; `radar` is how much, beside what really is above.
    fn draw_hurts(&self, canvas: &mut Canvas, facing: Quat, now: f32, radar: f32) {
        let left = |hurt: &Hurt| (1.0 - (now - hurt.when) / HURT_TIME).max(0.0);
        let flash: f32 =
            self.hurts.iter().map(|hurt| hurt.damage * 0.004 * left(hurt).powi(4)).sum();
        if flash > 0.002 {
            canvas.fill_all(DANGER.with_w(flash.min(0.06) * (1.0 - self.flash_reduction)));
        }
        for hurt in &self.hurts {
            let from = facing.inverse() * hurt.from;
            let angle = vec2(from.x, from.z * radar - from.y).to_angle();
            canvas.arc(
                Vec2::ZERO,
                90.0,
                [angle - 0.35, angle + 0.35],
                3.5,
                DANGER.with_w(left(hurt)),
            );
        }
    }
}

/// A figure with its name above it, in the bottom left corner or the bottom right.
fn draw_counter(canvas: &mut Canvas, align: Align, name: &str, value: &str) {
    let corner = (canvas.hud_corner() - MARGIN)
        * vec2(if matches!(align, Align::Left) { -1.0 } else { 1.0 }, 1.0);
    let [outer, inner] = [-10.0, 105.0].map(|inward| corner.x - inward * corner.x.signum());
    canvas.plate(
        vec2(outer.min(inner), corner.y - 42.0),
        vec2(outer.max(inner), corner.y + 13.0),
        PLATE,
    );
    canvas.text(name, corner - vec2(0.0, 28.0), align, 9.0, QUIET);
    canvas.text(value, corner - vec2(0.0, 4.0), align, 17.0, INK);
}

/// Twenty slanted cells round `y`. What is beyond `full` goes round again, in white.
fn draw_cells(canvas: &mut Canvas, y: f32, value: f32, full: f32, colour: Vec4) {
    const CELLS: u32 = 20;
    const CELL_WIDTH: f32 = 11.0;
    for cell in 0..CELLS {
        let foot = vec2((cell as f32 - CELLS as f32 / 2.0 + 0.3) * CELL_WIDTH, y + 3.0);
        let (height, colour) = match value - cell as f32 * full / CELLS as f32 {
            spare if spare > full => (13.0, Vec4::ONE),
            spare if spare > 0.0 => (8.0, colour),
            _ => (0.0, QUIET),
        };
        canvas.lines([[foot, foot + vec2(0.4, -1.0) * height]], 3.5, colour);
    }
}

fn draw_gauge(canvas: &mut Canvas, name: &str, icon: icons::Icon, value: f32, full: f32) {
    let y = canvas.corner().y - MARGIN;
    let (colour, warning) = match value / full {
        0.5.. => (INK, ""),
        0.25.. => (CAUTION, ""),
        _ => (DANGER, " LOW"),
    };
    canvas.plate(vec2(-122.0, y - 47.0), vec2(122.0, y + 13.0), PLATE);
    draw_cells(canvas, y, value, full, colour);
    icons::draw(canvas, icon, vec2(-101.0, y - 29.0), 9.0, colour);
    let (left, right) = (vec2(-86.0, y - 28.0), vec2(110.0, y - 30.0));
    canvas.text(&format!("{name}{warning}"), left, Align::Left, 9.0, QUIET.lerp(colour, 0.3));
    canvas.text(&format!("{}", value.ceil()), right, Align::Right, 19.0, colour);
}

//! What a network game adds to the HUD: names over ships, the scoreboard and the chat.

use std::collections::VecDeque;

use glam::{Vec2, Vec3, Vec4, vec2};
use winze_map::tuning::SHIP;
use winze_scene::livery;
use winze_sim::game::{ChatLine, PlayerView};
use winze_sim::{Mode, PlayerId};
use winze_world::math::smoothstep;
use winze_world::{Camera, CollisionMask};

use super::canvas::{Align, CAUTION, Canvas, INK, QUIET};
use super::marks::Projector;
use super::player_name;
use super::text::wrap;

/// A rival's name shows within this distance, in units.
const NAME_RANGE: f32 = 140.0;
/// How long a line of chat stays, in seconds, and how many do.
const CHAT_TIME: f32 = 12.0;
const CHAT_LINES: usize = 6;

fn ink_of(viewer: &PlayerView, player: PlayerId) -> Vec4 {
    livery(viewer, player).lerp(Vec3::ONE, 0.25).extend(1.0)
}

/// A friend is marked through rock, and at the edge of the view when he is outside it. A rival is
/// named only while he can be seen.
pub fn draw_markers(canvas: &mut Canvas, viewer: &PlayerView, camera: &Camera) {
    let Some((mine, _)) = viewer.in_mine() else { return };
    let (world, edge) = (viewer.game.level().world(), canvas.hud_corner() * vec2(0.7, 0.72));
    for player in mine.players.iter().filter(|player| player.id != viewer.id && player.is_flying())
    {
        let (place, colour) = (player.ship.body.place, ink_of(viewer, player.id));
        let (distance, name) = (place.at.distance(camera.place.at), player_name(viewer, player.id));
        let is_in_sight = player.is_visible()
            && distance < NAME_RANGE
            && world.line_is_clear(camera.place, place, viewer.game.gates(), CollisionMask::SIGHT);
        let above = place.at + camera.orientation * Vec3::Y * SHIP.radius * 1.2;
        let point = Projector::new(canvas, camera, viewer, f32::INFINITY).point(above);
        match point.filter(|point| point.abs().cmplt(canvas.corner()).all()) {
            Some(at) if viewer.fights(player.id) && is_in_sight => {
                canvas.text(&name, at - Vec2::Y * 9.0, Align::Centre, 9.0, CAUTION)
            }
            _ if viewer.fights(player.id) => {}
            Some(at) => {
                canvas.path(&[at + vec2(-6.0, -8.0), at, at + vec2(6.0, -8.0)], 2.0, colour);
                let text = if is_in_sight { name } else { format!("{name}  {distance:.0}") };
                canvas.text(&text, at - Vec2::Y * 19.0, Align::Centre, 9.0, colour);
            }
            None => {
                let local = camera.orientation.inverse() * (place.at - camera.place.at);
                let way = vec2(local.x, -local.y).normalize_or(Vec2::Y);
                let (tip, wing) = (way * edge, way.perp() * 6.0);
                canvas.path(&[tip - way * 8.0 + wing, tip, tip - way * 8.0 - wing], 2.0, colour);
            }
        }
    }
}

/// Everyone who has a seat, the best first.
pub fn draw_scoreboard(canvas: &mut Canvas, viewer: &PlayerView, heading: &str, footer: &str) {
    const HALF: f32 = 270.0;
    const ROW: f32 = 24.0;
    let (game, rules) = (viewer.game, viewer.game.rules());
    let is_listed =
        |player: &PlayerView| game.roster.seats.is_empty() || game.roster.get(player.id).is_some();
    let mut players = Vec::from_iter(game.views().filter(is_listed));
    let merit =
        |player: &PlayerView| if rules.mode == Mode::Coop { player.score } else { player.kills };
    let team = |player: &PlayerView| rules.teams.then(|| rules.team(player.id));
    players.sort_by_key(|player| (team(player), std::cmp::Reverse(merit(player)), player.deaths));

    let top = -(players.len() as f32 * ROW + 120.0) / 2.0;
    canvas.plate(vec2(-HALF, top), vec2(HALF, -top), 0.97);
    canvas.fitted(heading, vec2(0.0, top + 28.0), Align::Centre, 17.0, 2.0 * HALF - 40.0, INK);
    canvas.fitted(footer, vec2(0.0, -top - 20.0), Align::Centre, 9.0, 2.0 * HALF - 40.0, QUIET);
    let figures = |canvas: &mut Canvas, y: f32, texts: [String; 3], height: f32, colour: Vec4| {
        for (text, x) in texts.iter().zip([90.0, 165.0, HALF - 20.0]) {
            canvas.text(text, vec2(x, y), Align::Right, height, colour);
        }
    };
    figures(canvas, top + 62.0, ["KILLS", "DEATHS", "SCORE"].map(Into::into), 8.5, QUIET);
    for (row, player) in players.iter().enumerate() {
        let (y, occupant) = (top + 86.0 + row as f32 * ROW, game.roster.get(player.id));
        let (remark, colour) = match occupant {
            _ if player.id == viewer.id => ("", Vec4::ONE),
            Some(occupant) if occupant.is_bot => ("BOT", INK),
            Some(occupant) if !occupant.is_present => ("AWAY", QUIET),
            _ => ("", INK),
        };
        canvas.fill(
            vec2(20.0 - HALF, y - 7.0),
            vec2(28.0 - HALF, y + 7.0),
            ink_of(viewer, player.id),
        );
        canvas.fitted(
            &player_name(viewer, player.id),
            vec2(40.0 - HALF, y),
            Align::Left,
            11.0,
            205.0,
            colour,
        );
        canvas.text(remark, vec2(-15.0, y), Align::Left, 8.0, QUIET);
        figures(
            canvas,
            y,
            [player.kills, player.deaths, player.score].map(|count| count.to_string()),
            11.0,
            colour,
        );
    }
}

/// The last lines, each with its age in seconds. The newest is first.
#[derive(Default)]
pub struct Chat(VecDeque<(ChatLine, f32)>);

impl Chat {
    pub fn add(&mut self, line: ChatLine) {
        self.0.push_front((line, 0.0));
        self.0.truncate(CHAT_LINES);
    }

    pub fn advance(&mut self, seconds: f32) {
        self.0.iter_mut().for_each(|(_, age)| *age += seconds);
    }

    pub fn newest(&self) -> Option<String> {
        self.0.front().filter(|(_, age)| *age < CHAT_TIME).map(|(line, _)| line.to_string())
    }

    /// While a line is being typed, the old ones show too.
    pub fn draw(&self, canvas: &mut Canvas, typed: Option<&str>) {
        const HEIGHT: f32 = 11.0;
        let corner = canvas.hud_corner();
        let mut at = vec2(30.0 - corner.x, corner.y - 195.0);
        let mut write = |text: &str, colour: Vec4| {
            for line in wrap(text, 480.0, HEIGHT, 4).iter().rev() {
                canvas.plated(line, at, Align::Left, HEIGHT, colour);
                at.y -= 19.0;
            }
        };
        if let Some(typed) = typed {
            write(&format!("SAY: {typed}_"), CAUTION);
        }
        for (line, age) in &self.0 {
            let opacity =
                if typed.is_some() { 1.0 } else { smoothstep(CHAT_TIME, CHAT_TIME - 1.0, *age) };
            if opacity > 0.0 {
                let colour = if line.speaker.is_some() { Vec4::ONE } else { QUIET.lerp(INK, 0.4) };
                write(&line.to_string(), colour.with_w(opacity));
            }
        }
    }
}

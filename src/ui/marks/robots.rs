//! A mine's marks: what each robot thinks, and where the exits and the ship are.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4, vec2};
use winze_map::tuning::{Attention, Habit};
use winze_scene::{CALL_VIOLET, state_colour};
use winze_sim::game::{Game, PlayerView};
use winze_sim::mine::{AiState, MineState, Robot, Source, Unseen};
use winze_world::math::{nearest_on_segment, polygon};

use super::{CONE, DRAWN, Projector, SQUARE};
use crate::ui::canvas::{Align, DANGER, GOOD, INK};

impl Projector<'_, '_> {
    pub fn minds(&mut self) {
        let robots = self.game.robots();
        let shown: Vec<&Robot> =
            robots.iter().filter(|robot| !self.is_cut_away(robot.body.place.sector)).collect();
        for robot in &shown {
            let (mind, at) = (&robot.mind, robot.body.place.at);
            let Some(belief) = mind.belief().filter(|_| mind.state() != AiState::Return) else {
                continue;
            };
            if mind.sees() {
                self.canvas.lines(
                    self.line(at, belief.at),
                    1.6,
                    state_colour(AiState::Attack).extend(1.0),
                );
                continue;
            }
            let believed = state_colour(AiState::Seek).extend(1.0);
            self.cross(belief.at, believed);
            let way: Vec<Vec3> = [at]
                .into_iter()
                .chain(mind.waypoints())
                .chain((mind.state() != AiState::Follow).then_some(belief.at))
                .collect();
            for leg in way.windows(2) {
                self.dashes(leg[0], leg[1], state_colour(mind.state()).extend(1.0))
            }

            let teller =
                belief.told_by.and_then(|id| robots.binary_search_by_key(&id, |peer| peer.id).ok());
            if let Some([from, to]) =
                teller.and_then(|index| self.line(robots[index].body.place.at, at))
            {
                let back = (from - to).normalize_or_zero();
                let tip = to + back * 9.0;
                let barbs =
                    [1.0, -1.0].map(|side| [tip, tip + back * 9.0 + back.perp() * 4.5 * side]);
                self.canvas.lines(
                    barbs.into_iter().chain([[from, tip]]),
                    1.4,
                    CALL_VIOLET.extend(1.0),
                );
            }
        }
        // Those with something on their minds have the first claim to the room.
        let (idle, roused): (Vec<&Robot>, _) =
            shown.into_iter().partition(|robot| robot.mind.state() == AiState::Idle);
        for robot in roused.into_iter().chain(idle) {
            if let Some(at) = self.point(robot.body.place.at).filter(|&at| self.claim(at, 190.0)) {
                let colour = state_colour(robot.mind.state()).extend(1.0).lerp(Vec4::ONE, 0.25);
                self.note(
                    &thought(self.game, robot).to_uppercase(),
                    at + vec2(15.0, 14.0),
                    Align::Left,
                    8.5,
                    colour,
                );
            }
        }
        self.labelled.clear();
    }

    /// The edge of what a robot could see if nothing were in the way: a cone, ending at its range.
    fn view_cone(&mut self, robot: &Robot) {
        const STEPS: u8 = 36;
        let tuning = &self.game.level().robot_kinds()[robot.kind].tuning;
        let Attention { sight_range, view_cosine, .. } = robot.mind.attention(tuning);
        let (eye, widest) = (robot.body.place.at, view_cosine.acos());
        let point = |off: f32, round: f32| {
            eye + robot.orientation
                * (Vec2::from_angle(round) * off.sin()).extend(-off.cos())
                * sight_range
        };
        let steps = || (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
        let mut curves: Vec<Vec<Vec3>> =
            vec![steps().map(|step| point(widest, step * TAU)).collect()];
        for round in [0.0, 0.25, 0.5, 0.75].map(|turns| turns * TAU) {
            let rib = steps().map(|step| point(widest * step, round));
            curves.push(rib.chain((view_cosine > -1.0).then_some(eye)).collect());
        }
        let legs = curves.iter().flat_map(|curve| curve.windows(2));
        let lines: Vec<_> = legs.filter_map(|leg| self.line(leg[0], leg[1])).collect();
        self.canvas.lines(lines, 1.2, CONE.with_w(0.75));
    }

    /// A robot's view cone, the spheres between it and the ship, and the one that breaks the chain.
    pub fn chain(&mut self, mine: &MineState, robot: &Robot) {
        let world = self.game.level().world();
        let (eye, ship) = (robot.body.place, self.viewer.eye);
        self.view_cone(robot);
        let (whole, broken) = world.explain_chain(eye, ship, mine.doors.gates());
        for (sector, width, colour) in
            whole.into_iter().map(|s| (s, 1.4, DRAWN)).chain(broken.map(|s| (s, 3.0, DANGER)))
        {
            if let Some((centre, radius)) = self.disc(sector) {
                self.canvas.arc(centre, radius, [0.0, TAU], width, colour);
            }
        }
        if !robot.mind.sees() {
            self.dashes(eye.at, ship.at, Vec4::ONE);
        }
    }

    /// Names the selected robot, and says whether it sees the ship, or why not.
    pub fn verdict(&mut self, mine: &MineState, robot: &Robot) {
        if let Some(at) = self.point(robot.body.place.at) {
            let kind = self.game.level().robot_kinds()[robot.kind].label();
            let text = format!("{kind} {}: {}", robot.id, verdict(&self.viewer, mine, robot));
            self.label(at, &text.to_uppercase(), INK);
        }
    }

    /// The robots, the exits and the ship, which are always marked.
    pub fn landmarks(&mut self, mine: &MineState) {
        let level = self.game.level();
        for robot in mine.robots.iter() {
            let Some(at) = self
                .point(robot.body.place.at)
                .filter(|_| !self.is_cut_away(robot.body.place.sector))
            else {
                continue;
            };
            let size = if robot.mind.state() == AiState::Idle { 4.0 } else { 7.0 };
            let diamond =
                [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X].map(|way| at + way * size);
            let colour = state_colour(robot.mind.state()).extend(1.0);
            self.canvas.path(&diamond, 1.6, colour);
            let nose = self
                .point(robot.body.place.at + robot.forward())
                .and_then(|nose| (nose - at).try_normalize());
            self.canvas.lines(
                nose.map(|way| [at + way * size, at + way * (size + 8.0)]),
                1.6,
                colour,
            );
        }
        for exit in level.exits() {
            if let Some(at) =
                self.point(level.world().face(exit).centre).filter(|&at| self.claim(at, 46.0))
            {
                self.canvas.lines(
                    polygon::edges(&SQUARE).map(|(a, b)| [at + a * 10.0, at + b * 10.0]),
                    2.0,
                    GOOD,
                );
                self.label(at, "EXIT", GOOD);
            }
        }

        for player in &mine.players {
            if player.id == self.viewer.id || player.is_flying() {
                self.player(player.id, player.ship.body.place.at, player.ship.forward());
            }
        }
    }
}

fn verdict(viewer: &PlayerView, mine: &MineState, robot: &Robot) -> String {
    let (level, eye, ship) = (viewer.game.level(), robot.body.place, viewer.eye);
    let range = robot.mind.attention(&level.robot_kinds()[robot.kind].tuning).sight_range;
    match mine.why_unseen(level, robot, viewer.id) {
        None if robot.mind.target() == Some(viewer.id) => "sees you".into(),
        None => "has you in view".into(),
        Some(Unseen::Dead) => "no ship to see".into(),
        Some(Unseen::Cloak) => "you are cloaked".into(),
        Some(Unseen::Range) => {
            format!("out of range, at {:.0} of {range:.0}", eye.at.distance(ship.at).ceil())
        }
        Some(Unseen::Cone) => "outside its view cone".into(),
        Some(Unseen::Door) => "a door is in the way".into(),
        Some(Unseen::Rock) => {
            // On the picture the line may cross the circle, and yet pass in front of the sphere.
            let miss = |sector| {
                let bounds = level.world().sector(sector).bounds;
                nearest_on_segment(bounds.centre, eye.at, ship.at).distance(bounds.centre)
                    - bounds.radius
            };
            match level
                .world()
                .explain_chain(eye, ship, mine.doors.gates())
                .1
                .filter(|&sector| miss(sector) > 0.0)
            {
                Some(sector) => {
                    format!("rock; its line misses sphere {sector} by {:.1}", miss(sector))
                }
                None => "rock is in the way".into(),
            }
        }
    }
}

/// A robot's number and state in a few words.
fn thought(game: &Game, robot: &Robot) -> String {
    let mind = &robot.mind;
    let why = match mind.belief().map(|belief| (belief.source, belief.told_by)) {
        _ if mind.call_progress().is_some() && mind.sees() => ", CALLING".into(),
        _ if mind.state() == AiState::Return => String::new(),
        _ if mind.is_flanking() => ", GOING ROUND".into(),
        Some((_, Some(peer))) => format!(", TOLD BY {peer}"),
        Some((Source::Noise, _)) => ", HEARD".into(),
        Some((Source::Fire, _)) => ", UNDER FIRE".into(),
        _ => String::new(),
    };
    let whom = match mind.belief().and_then(|belief| belief.about) {
        Some(player) if game.player_count() > 1 => match game.roster.get(player) {
            Some(occupant) => format!(" {}", occupant.name),
            None => format!(" PLAYER {}", player.saturating_add(1)),
        },
        _ => String::new(),
    };
    let doing = match mind.habit() {
        habit if habit == Habit::Normal || !mind.is_at(habit) => mind.state().into(),
        Habit::Still => "guard",
        habit => <&str>::from(habit),
    };
    format!("{} {}: {doing}{whom}{why}", game.level().robot_kinds()[robot.kind].label(), robot.id)
}

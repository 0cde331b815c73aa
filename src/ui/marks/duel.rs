//! An arena's marks: the grid, and what the opponent knows and means to do.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, Vec4};
use winze_map::Layout;
use winze_map::tuning::SOLDIER;
use winze_sim::arena::{Duel, Intent, OPPONENT};
use winze_world::math::polygon;

use super::Projector;
use crate::ui::canvas::{CAUTION, DANGER, GOOD};

pub const GRID: Vec4 = Vec4::new(0.5, 0.6, 0.7, 1.0);
pub const TRACED: Vec4 = Vec4::new(1.0, 0.85, 0.2, 1.0);
pub const ROUTE: Vec4 = GOOD;
pub const COVER_LINE: Vec4 = Vec4::new(0.15, 0.6, 1.0, 1.0);

fn on_floor(point: Vec2) -> Vec3 {
    Layout::in_world(point, 0.0)
}

fn describe(intent: Intent) -> &'static str {
    match intent {
        Intent::Roam => "ROAMING",
        Intent::Cover => "TAKING COVER",
        Intent::Hide => "HIDING",
        Intent::Lean => "LEANING OUT",
        Intent::Aim => "AIMING",
        Intent::Recover => "HAS FIRED",
        Intent::Flee => "FLEEING",
        Intent::Dodge => "DODGING",
        Intent::Press => "PRESSING",
        Intent::Check => "CHECKING",
    }
}

impl Projector<'_, '_> {
    fn floor_line(&self, start: Vec2, end: Vec2) -> Option<[Vec2; 2]> {
        self.line(on_floor(start), on_floor(end))
    }

    /// The grid and the two soldiers, which are always marked.
    pub fn soldiers(&mut self, layout: &Layout, duel: &Duel) {
        for cell in layout.floor() {
            for way in [IVec2::X, IVec2::Y].into_iter().filter(|&way| layout.is_floor(cell + way)) {
                let edge = self.floor_line((cell + way).as_vec2(), (cell + 1).as_vec2());
                if let Some(edge) = edge {
                    self.canvas.hairline(edge, GRID.with_w(0.45));
                }
            }
        }
        let (own, rival) = (duel.soldier(self.viewer.id).stance, duel.rival(self.viewer.id));
        self.player(self.viewer.id, on_floor(own.at), on_floor(own.forward()));
        if let Some(at) = self.point(on_floor(rival.stance.at)) {
            self.canvas.arc(at, 14.0, [0.0, TAU], 2.2, DANGER);
            let state = match self.game.opponents_mind() {
                _ if rival.is_down() => "DOWN",
                Some(mind) => describe(mind.intent()),
                None => "RIVAL",
            };
            self.label(at, state, DANGER.lerp(Vec4::ONE, 0.3));
        }
    }

    pub fn plan(&mut self, layout: &Layout, duel: &Duel) {
        let Some(mind) = self.game.opponents_mind() else { return };
        let route = mind.route();
        if let [start, .., goal] = *route {
            for cell in Layout::cells_along(start, goal, SOLDIER.radius)
                .filter(|cell| cell.cmplt(layout.size()).all() && cell.min_element() >= 0)
            {
                let square = super::SQUARE.map(|side| cell.as_vec2() + 0.5 + side * 0.42);
                let edges: Vec<_> =
                    polygon::edges(&square).filter_map(|(a, b)| self.floor_line(a, b)).collect();
                for edge in edges {
                    self.canvas.hairline(edge, TRACED.with_w(0.55));
                }
            }
            self.dashes(on_floor(start), on_floor(goal), TRACED);
            let legs: Vec<_> =
                route.windows(2).filter_map(|leg| self.floor_line(leg[0], leg[1])).collect();
            let stops: Vec<_> = legs.iter().map(|&[_, end]| [end; 2]).collect();
            self.canvas.lines(legs, 2.4, ROUTE);
            self.canvas.lines(stops, 8.0, ROUTE);
        }
        if let Some([threat, centre, spot]) = mind.cover_line() {
            self.canvas.lines(self.floor_line(threat, spot), 1.6, COVER_LINE);
            self.canvas.lines(self.floor_line(centre, centre), 8.0, COVER_LINE);
        }
        match mind.belief() {
            Some(belief) if mind.sees() => {
                self.dashes(on_floor(duel.soldier(OPPONENT).stance.at), on_floor(belief.at), DANGER)
            }
            Some(belief) => self.cross(on_floor(belief.at), CAUTION),
            None => {}
        }
    }
}

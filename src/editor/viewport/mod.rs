//! The picture of the mine, and what the mouse does in it.

mod cutaway;
mod handles;
mod marks;
mod orbit;
mod pointing;
pub(super) mod senses;

use std::collections::BTreeSet;

use egui::{Key, PointerButton, Pos2, Rect, Response, Sense, Stroke, Ui};
use glam::{Vec3, vec2, vec3};
use winze_world::math::Sphere;

use super::action::EditorAction;
use super::console::{AMBER, BAD, GOOD, INK};
use super::draft::Draft;
use super::edit::Edit;
use super::pick::{self, Mode, Pick};
use cutaway::Cutaway;
use handles::{Handle, Snap};
use marks::Marks;
use orbit::{Lens, Orbit};

pub use handles::Tool;
pub use marks::{WIRE, item_name};
pub use orbit::Elevation;

/// In a larger mine, a drag is judged only when it ends.
const MAX_REHEARSED: usize = 3000;

/// The senses of this many selected robots are shown.
const MAX_SENSED: usize = 3;

/// What the next clicks are for, in place of selecting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Targets,
    Route,
    ReactorOpens,
}

pub struct Viewport {
    pub mode: Mode,
    pub tool: Tool,
    pub snap: Snap,
    pub aim: Option<Aim>,
    pub cutaway: Cutaway,
    pub shows_edges: bool,
    pub shows_grid: bool,
    /// The edges of the tunnel that Join would dig.
    pub ghost: Vec<[Vec3; 2]>,
    pub orbit: Orbit,
    pub lens: Lens,
    /// Where the left button went down, and the handle that it holds, if it is not drawing a box.
    drag: Option<(Pos2, Option<Handle>)>,
    /// The part of the window that the panels leave.
    area: Rect,
}

fn distance_to_frame(bounds: Sphere) -> f32 {
    (bounds.radius * 2.9).max(190.0)
}

impl Viewport {
    pub fn new(draft: &Draft) -> Self {
        let (bounds, area) = (
            draft.level().world().bounds(),
            Rect::from_min_size(Pos2::ZERO, egui::Vec2::splat(1.0)),
        );
        let orbit = Orbit::new(bounds.centre, distance_to_frame(bounds));
        Self {
            mode: Mode::Wall,
            tool: Tool::Move,
            snap: Some(2.0),
            aim: None,
            cutaway: Cutaway::default(),
            shows_edges: false,
            shows_grid: false,
            ghost: Vec::new(),
            lens: orbit.lens(area),
            orbit,
            drag: None,
            area,
        }
    }

    /// Flies to some picks, or if there are none to the whole mine.
    pub fn frame(&mut self, draft: &Draft, picks: &[Pick]) {
        let middles: Vec<Vec3> = picks.iter().map(|pick| pick.centre(draft.map())).collect();
        let bounds = if picks.is_empty() {
            draft.level().world().bounds()
        } else {
            Sphere::around(&middles)
        };
        self.orbit.fly_to(bounds.centre, distance_to_frame(bounds));
    }

    /// Follows a selection that digging has taken towards the edge of the view.
    pub fn keep_in_view(&mut self, draft: &Draft, needs_room: bool) {
        let inner = self.area.shrink2(self.area.size() * 0.12);
        let has_strayed =
            |&at: &Vec3| needs_room || self.lens.point(at).is_none_or(|spot| !inner.contains(spot));
        let distance = self.orbit.distance.max(if needs_room { 480.0 } else { 0.0 });
        if let Some(at) = pick::centre(draft.map(), &draft.picks).filter(has_strayed) {
            self.orbit.fly_to(at, distance);
        }
    }

    /// `held` is the keys that fly the camera. Gives what a drag or a click has asked for.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        draft: &mut Draft,
        held: &BTreeSet<Key>,
        seconds: f32,
    ) -> Option<EditorAction> {
        self.area = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(self.area, Sense::CLICK | Sense::DRAG);
        self.steer(ui, &response, held, seconds);
        self.lens = self.orbit.lens(ui.ctx().viewport_rect());
        let (painter, lens) = (&ui.painter_at(self.area), &self.lens.clone());
        let (map, level) = (draft.map(), draft.level());
        let marks = Marks { painter, lens, map, level, cutaway: &self.cutaway };
        if self.shows_grid || self.orbit.elevation.is_some() {
            let sight =
                self.orbit.elevation.map_or(Vec3::Y, |_| self.orbit.orientation() * Vec3::Z);
            marks.grid(self.orbit.target, sight.abs().max_position(), self.snap.unwrap_or(1.0));
        }
        marks.sectors(self.mode, self.orbit.target, self.shows_edges);
        let things = draft.picks.iter().filter_map(|&pick| {
            if let Pick::Thing(index) = pick { Some(&map.things[index]) } else { None }
        });
        things.take(MAX_SENSED).for_each(|thing| marks.senses(thing));
        marks.wires();
        marks.objects(self.mode);
        self.ghost.iter().for_each(|&[start, end]| marks.line(start, end, Stroke::new(1.0, GOOD)));
        for &pick in draft.picks.iter() {
            marks.outline(pick, AMBER, 2.0);
        }

        if let Some(aim) = self.aim {
            let under = pointing::pick_at(
                level,
                map,
                Mode::Wall,
                lens,
                response.hover_pos()?,
                &self.cutaway,
            )?;
            let under = if aim == Aim::Route { Pick::Sector(under.sector(map)?) } else { under };
            marks.outline(under, marks::WIRE, 2.0);
            return response.clicked().then_some(EditorAction::Aimed(under));
        }

        let normal = pick::faces(&draft.picks).first().map(|&face| -map.normal(map.face(face)));
        let handles: Vec<Handle> = pick::centre(map, &draft.picks)
            .into_iter()
            .flat_map(|centre| Handle::all(self.tool, centre, normal, lens))
            .collect();
        let handle_at = |at: Pos2| {
            let near = handles
                .iter()
                .enumerate()
                .filter_map(|(index, handle)| Some((index, handle.distance(lens, at)?)));
            near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
        };
        let (at, origin, adds) = ui.input(|input| {
            (input.pointer.latest_pos(), input.pointer.press_origin(), input.modifiers.shift)
        });
        let lit = response.hover_pos().and_then(handle_at);
        for (index, handle) in handles.iter().enumerate() {
            handle.draw(painter, lens, lit == Some(index));
        }
        if response.drag_started_by(PointerButton::Primary) {
            self.drag =
                origin.map(|origin| (origin, handle_at(origin).map(|index| handles[index])));
        }
        let (at, is_over) = (at?, !response.dragged_by(PointerButton::Primary));
        let chosen = match if is_over { self.drag.take() } else { self.drag } {
            Some((from, Some(handle))) => {
                let (motion, amount) = handle.drag(lens, from, at, self.snap)?;
                preview(&marks, draft, motion, at, &amount);
                return is_over.then_some(Edit::Transform(motion).into());
            }
            Some((from, None)) => {
                let area = Rect::from_two_pos(from, at);
                painter.rect_stroke(area, 0.0, Stroke::new(1.0, AMBER), egui::StrokeKind::Middle);
                let is_within = |pick: &Pick| {
                    lens.point(pick.centre(map)).is_some_and(|spot| area.contains(spot))
                };
                is_over.then(|| {
                    self.cutaway.shown(
                        level,
                        map,
                        self.mode.all(map).into_iter().filter(is_within).collect(),
                    )
                })
            }
            None => {
                let under = response.hover_pos().and_then(|at| {
                    pointing::pick_at(level, map, self.mode, lens, at, &self.cutaway)
                });
                if let Some(pick) = under {
                    marks.outline(pick, INK, 1.0);
                }
                response.clicked().then(|| Vec::from_iter(under))
            }
        };
        match chosen? {
            chosen if !adds => draft.picks = chosen,
            chosen if chosen.iter().all(|pick| draft.picks.contains(pick)) => {
                draft.picks.retain(|pick| !chosen.contains(pick))
            }
            chosen => draft.picks.extend(
                chosen.into_iter().filter(|pick| !draft.picks.contains(pick)).collect::<Vec<_>>(),
            ),
        }
        ui.ctx().request_repaint();
        None
    }

    fn steer(&mut self, ui: &Ui, response: &Response, held: &BTreeSet<Key>, seconds: f32) {
        let (drag, (modifiers, wheel)) = (
            response.drag_delta(),
            ui.input(|input| (input.modifiers, input.smooth_scroll_delta.y)),
        );
        let is_turning = response.dragged_by(PointerButton::Secondary);
        if response.dragged_by(PointerButton::Middle) || (is_turning && modifiers.shift) {
            self.orbit.slide(
                vec3(-drag.x, drag.y, 0.0) * self.lens.units_per_point(self.orbit.target)
                    / self.orbit.distance.max(40.0),
            );
        } else if is_turning {
            self.orbit.turn(vec2(drag.x, drag.y) * -0.006);
        }
        self.orbit.zoom(if response.hovered() { libm::expf(wheel * -0.004) } else { 1.0 });
        let axis = |less, more| f32::from(held.contains(&more)) - f32::from(held.contains(&less));
        if !modifiers.command {
            let way = vec3(axis(Key::A, Key::D), axis(Key::F, Key::R), axis(Key::W, Key::S));
            // In an elevation there is no forward.
            let way =
                if self.orbit.elevation.is_some() { vec3(way.x, way.y - way.z, 0.0) } else { way };
            self.orbit.slide(way * seconds.min(0.1) * 0.8);
        }
        self.orbit.advance(seconds.min(0.1));
    }
}

/// Draws the edges that a drag moves, in red if it would be refused.
fn preview(marks: &Marks, draft: &Draft, motion: glam::Affine3A, at: Pos2, amount: &str) {
    let (map, moved) = (draft.map(), pick::vertices(draft.map(), &draft.picks));
    let refusal = (map.sectors.len() <= MAX_REHEARSED)
        .then(|| draft.rehearse(&Edit::Transform(motion)).err())
        .flatten();
    let colour = if refusal.is_some() { BAD } else { GOOD };
    let corner = |vertex: u32| {
        Some(map.vertices[vertex as usize])
            .map(|at| if moved.contains(&vertex) { motion.transform_point3(at) } else { at })
    };
    let edges =
        map.all_faces().flat_map(|(_, face)| winze_world::math::polygon::edges(&face.corners));
    for (a, b) in edges
        .filter(|(a, b)| a < b && (moved.contains(a) || moved.contains(b)))
        .filter_map(|(a, b)| corner(a).zip(corner(b)))
    {
        marks.line(a, b, Stroke::new(1.5, colour));
    }
    for spot in draft
        .picks
        .iter()
        .filter_map(|pick| marks.lens.point(motion.transform_point3(pick.place(map)?.at)))
    {
        marks.painter.circle_stroke(spot, 13.0, Stroke::new(2.0, colour));
    }
    marks.label(at, refusal.as_deref().unwrap_or(amount), colour);
}

//! Decides what of the world is in a frame, which windows clip it, and which lights reach it.

use glam::{Quat, Vec3, Vec4};
use winze_sim::game::Game;
use winze_sim::mine::ExploredSet;
use winze_world::math::{Sphere, polygon};
use winze_world::{Camera, CollisionMask, Gates, Place, SectorId, View, World};

use super::frame::SpriteKind;
use super::{Frame, Light, MAX_LIGHTS, ModelInstance, Sprite};
use crate::assets::scenery::Probe;
use crate::assets::{Handle, Mesh};

const LIGHT_BITS: u32 = 6;
const LIGHTS_PER_SECTOR: u32 = 5;
/// An edge of a window shorter than this, on a screen 2 wide, gets no line.
const SHORTEST_EDGE: f32 = 2e-5;

/// Working memory for dealing out a frame's lights.
#[derive(Default)]
pub struct SectorLights {
    offered: Vec<(SectorId, Light)>,
    /// Each reached sector's list of lights, in the view's order.
    lists: Vec<u32>,
    scorches: Vec<[u32; 2]>,
    casters: Vec<u32>,
}

/// How something in view is to be drawn.
#[derive(Clone, Copy, Default)]
pub struct DrawContext {
    pub clip: u32,
    pub lights: u32,
    pub scorches: [u32; 2],
    pub casters: u32,
}

/// What the caller decides about one model. The builder adds its clipping and its lights.
/// [`ModelInstance`] explains the fields.
#[derive(Clone, Copy)]
pub struct ModelParams {
    pub mesh: Handle<Mesh>,
    pub orientation: Quat,
    pub scale: Vec3,
    pub light: Probe,
    pub far_light: Vec3,
    pub tint: Vec3,
    pub stone_layer: u8,
    pub emphasis: f32,
    pub damage: f32,
    pub burst: f32,
    pub eye_colour: Vec3,
    pub flash: f32,
    /// Added to the time, so that no two move in step.
    pub phase: f32,
    pub roused: f32,
}

impl ModelParams {
    pub fn new(
        mesh: impl Into<Handle<Mesh>>,
        orientation: Quat,
        scale: f32,
        light: Probe,
        eye_colour: Vec3,
    ) -> Self {
        Self {
            mesh: mesh.into(),
            orientation,
            scale: Vec3::splat(scale),
            light,
            far_light: light.colour,
            tint: Vec3::ONE,
            stone_layer: 0,
            emphasis: 1.0,
            damage: 0.0,
            burst: 0.0,
            eye_colour,
            flash: 0.0,
            phase: 0.0,
            roused: 0.0,
        }
    }
}

pub struct FrameBuilder<'a> {
    pub world: &'a World,
    pub gates: &'a Gates,
    /// `None` from the bird's eye, which sees whatever is in front of it.
    pub view: Option<&'a View>,
    /// Sectors whose middle is higher than this are cut away.
    pub ceiling: f32,
    pub hidden: &'a [bool],
    /// Sectors that are not on this are left out too.
    pub explored: Option<&'a ExploredSet>,
    /// Scales the depth of all that flashes, from 0 to 1.
    pub flashes: f32,
    pub camera: Camera,
    pub frame: &'a mut Frame,
    lights: &'a mut SectorLights,
    /// Nothing further from the eye than this is in view.
    horizon: f32,
}

/// Adds a light's number to a list. False if that is full.
fn enlist(list: &mut u32, number: usize) -> bool {
    let has_room = *list >> (LIGHT_BITS * (LIGHTS_PER_SECTOR - 1)) == 0;
    if has_room {
        *list = *list << LIGHT_BITS | (number as u32 + 1);
    }
    has_room
}

impl<'a> FrameBuilder<'a> {
    pub fn new(
        game: &'a Game,
        view: Option<&'a View>,
        camera: Camera,
        flashes: f32,
        lights: &'a mut SectorLights,
        frame: &'a mut Frame,
    ) -> Self {
        lights.offered.clear();
        lights.lists.clear();
        lights.lists.resize(view.map_or(0, |view| view.reached().len()), 0);
        lights.scorches.clear();
        lights.scorches.resize(lights.lists.len(), [0; 2]);
        lights.casters.clear();
        lights.casters.resize(lights.lists.len(), 0);
        let bounds = |view: &'a View| {
            view.reached().iter().map(|reached| game.level().world().sector(reached.sector).bounds)
        };
        let furthest = |view| {
            bounds(view)
                .map(|bounds| bounds.centre.distance(camera.place.at) + bounds.radius)
                .fold(0.0, f32::max)
        };
        Self {
            horizon: view.map_or(f32::INFINITY, furthest),
            world: game.level().world(),
            gates: game.gates(),
            view,
            ceiling: f32::INFINITY,
            hidden: &[],
            explored: None,
            flashes,
            camera,
            frame,
            lights,
        }
    }

    /// False for most of what is out of view, and quickly.
    pub fn may_see(&self, centre: Vec3, radius: f32) -> bool {
        centre.distance_squared(self.camera.place.at) < (self.horizon + radius).powi(2)
            && self.camera.may_see(Sphere { centre, radius })
    }

    pub fn add_light(&mut self, place: Place, colour: Vec3, range: f32) {
        if self.may_see(place.at, range) {
            self.lights
                .offered
                .push((place.sector, Light { position: place.at, range, colour, soot: 0.0 }));
        }
    }

    /// Gives each light to the sectors in view that it reaches through portals, the most telling
    /// lights first.
    pub fn assign_lights(&mut self) {
        let Some(view) = self.view else { return };
        let eye = self.camera.place.at;
        let faintness = |light: &Light| {
            (light.position.distance(eye) + 20.0)
                / (light.colour.element_sum() * light.range + 1e-3)
        };
        self.lights.offered.sort_by_cached_key(|(_, light)| faintness(light).to_bits());
        for &(sector, light) in &self.lights.offered {
            if self.frame.lights.len() == MAX_LIGHTS {
                break;
            }
            let place = Place { sector, at: light.position };
            let lit =
                self.world.sectors_touched(place, light.range, self.gates, CollisionMask::LIGHT);
            let mut used = false;
            for slot in lit.into_iter().filter_map(|sector| view.slot(sector)) {
                used |= enlist(&mut self.lights.lists[slot], self.frame.lights.len());
            }
            if used {
                self.frame.lights.push(light);
            }
        }
    }

    /// Gives a scorch mark to the sectors in view that it reaches, while they have room for it.
    pub fn add_scorch(&mut self, sectors: &[SectorId], mark: Light) {
        let Some(view) = self.view.filter(|_| self.frame.scorches.len() < MAX_LIGHTS) else {
            return;
        };
        let mut used = false;
        for slot in sectors.iter().filter_map(|&sector| view.slot(sector)) {
            used |= self.lights.scorches[slot]
                .iter_mut()
                .any(|list| enlist(list, self.frame.scorches.len()));
        }
        self.frame.scorches.extend(used.then_some(mark));
    }

    /// Gives a sphere's shadow to the sectors in view within `reach` of it, while they have room.
    pub fn add_caster(&mut self, place: Place, radius: f32, reach: f32) {
        let Some(view) = self.view.filter(|_| self.frame.casters.len() < MAX_LIGHTS) else {
            return;
        };
        let shaded =
            self.world.sectors_touched(place, radius + reach, self.gates, CollisionMask::LIGHT);
        for (sector, slot) in
            shaded.into_iter().filter_map(|sector| Some((sector, view.slot(sector)?)))
        {
            // No shadow falls round a corner.
            if self.world.move_through_portals(place, self.world.centre(sector).at).sector == sector
            {
                enlist(&mut self.lights.casters[slot], self.frame.casters.len());
            }
        }
        self.frame.casters.push(place.at.extend(radius));
    }

    /// How to draw something that lies in `sectors`; `None` if the view reaches none of them.
    pub fn cull_sectors(&mut self, sectors: &[SectorId]) -> Option<DrawContext> {
        let Some(view) = self.view else {
            let is_explored = self.explored.is_none_or(|explored| explored.shows(sectors[0]));
            let is_hidden = self.hidden.get(sectors[0] as usize) == Some(&true);
            return (is_explored
                && !is_hidden
                && self.world.centre(sectors[0]).at.y <= self.ceiling)
                .then(DrawContext::default);
        };
        let slot = sectors.iter().find_map(|&sector| view.slot(sector))?;
        let SectorLights { lists, scorches, casters, .. } = &*self.lights;
        let whole = DrawContext {
            clip: 0,
            lights: lists[slot],
            scorches: scorches[slot],
            casters: casters[slot],
        };
        // The depth buffer is enough unless the view also reaches a sector in the same space.
        let mut rivals = sectors.iter().flat_map(|&sector| self.world.overlapping(sector));
        if !rivals.any(|&rival| view.slot(rival).is_some()) {
            return Some(whole);
        }
        let lines = &mut self.frame.clip_lines;
        let clip = lines.len();
        for window in sectors.iter().flat_map(|&sector| view.windows(sector)) {
            let first = lines.len();
            lines.extend(
                polygon::bounding_lines(window, SHORTEST_EDGE).map(|line| line.extend(0.0)),
            );
            match &mut lines[first..] {
                [_, _, .., last] => last.w = 1.0,
                _ => lines.truncate(first),
            }
        }
        lines[clip..].last_mut()?.w = 2.0;
        Some(DrawContext { clip: clip as u32, ..whole })
    }

    /// How to draw something round; `None` if it is out of view.
    pub fn cull_sphere(&mut self, place: Place, radius: f32) -> Option<DrawContext> {
        if !self.may_see(place.at, radius) {
            return None;
        }
        if self.view.is_none() {
            return self.cull_sectors(&[place.sector]);
        }
        self.cull_sectors(&self.world.sectors_touched(
            place,
            radius,
            self.gates,
            CollisionMask::LIGHT,
        ))
    }

    pub fn add_model(&mut self, draw: DrawContext, position: Vec3, params: ModelParams) {
        let instance = ModelInstance {
            position,
            scale: params.scale,
            orientation: params.orientation.to_array(),
            burst: params.burst,
            damage: params.damage,
            light: params.light.colour,
            far_light: params.far_light,
            emphasis: params.emphasis,
            tint: (params.tint.map(f32::sqrt) * 255.0)
                .as_u8vec3()
                .extend(params.stone_layer)
                .into(),
            flash: params.flash * self.flashes,
            eye_colour: params.eye_colour,
            phase: self.frame.seconds + params.phase,
            to_light: params.light.way,
            roused: params.roused,
            clip: draw.clip,
            lights: draw.lights,
        };
        self.frame.models.push((params.mesh, instance));
    }

    pub fn add_streak(
        &mut self,
        draw: DrawContext,
        start: Vec3,
        end: Vec3,
        radius: f32,
        colour: Vec3,
    ) {
        self.frame
            .sprites
            .push(Sprite { start, ..sprite(SpriteKind::Glow, draw, end, radius, colour, 0.0) });
    }

    pub fn add_glow(&mut self, draw: DrawContext, at: Vec3, radius: f32, colour: Vec3) {
        self.add_streak(draw, at, at, radius, colour);
    }

    pub fn add_ring(&mut self, draw: DrawContext, at: Vec3, radius: f32, colour: Vec3) {
        // One quad would be nearly all hole, and often as large as the screen.
        const ARCS: i8 = 12;
        self.frame.sprites.extend(
            (0..ARCS).map(|arc| sprite(SpriteKind::Ring, draw, at, radius, colour, arc.into())),
        );
    }

    /// `shape` is any number.
    pub fn add_flame(
        &mut self,
        draw: DrawContext,
        at: Vec3,
        radius: f32,
        colour: Vec3,
        shape: f32,
    ) {
        self.frame.fire.push(sprite(SpriteKind::Flame, draw, at, radius, colour, shape));
    }

    /// `heat` runs from 0, soot, to about 1.
    pub fn add_fireball(
        &mut self,
        draw: DrawContext,
        at: Vec3,
        radius: f32,
        [heat, opacity]: [f32; 2],
        shape: f32,
    ) {
        let ball = sprite(SpriteKind::Fireball, draw, at, radius, Vec3::X * heat, shape);
        self.frame.fire.extend((opacity > 0.01).then_some(Sprite { opacity, ..ball }));
    }

    /// `radius` is that of its wide end.
    pub fn add_shaft(
        &mut self,
        draw: DrawContext,
        [start, end]: [Vec3; 2],
        radius: f32,
        colour: Vec3,
    ) {
        let shaft = sprite(SpriteKind::Shaft, draw, end, radius, colour, start.element_sum() % 6.0);
        self.frame.sprites.push(Sprite { start, ..shaft });
    }

    /// `look` is its colour and its opacity.
    pub fn add_smoke(&mut self, draw: DrawContext, at: Vec3, radius: f32, look: Vec4, shape: f32) {
        let puff = sprite(SpriteKind::Smoke, draw, at, radius, look.truncate() * look.w, shape);
        self.frame.smoke.extend((look.w > 0.01).then_some(Sprite { opacity: look.w, ..puff }));
    }
}

fn sprite(
    kind: SpriteKind,
    draw: DrawContext,
    at: Vec3,
    radius: f32,
    colour: Vec3,
    shape: f32,
) -> Sprite {
    Sprite {
        start: at,
        radius,
        end: at,
        shape,
        colour,
        opacity: 0.0,
        clip: draw.clip,
        kind: kind as u32,
    }
}

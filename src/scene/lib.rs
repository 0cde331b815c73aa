//! Plain data for a frame, built from a game's state and events: what to draw and what to play.

mod air;
pub mod assets;
mod birds_eye;
mod bosses;
mod builder;
mod cockpit;
mod cues;
mod departure;
mod descent_cues;
mod descent_things;
mod effects;
mod fixtures;
mod frame;
mod furniture;
mod listener;
mod robots;

mod preferences;

mod scorches;
mod shadows;
mod ships;
mod shots;
mod soldiers;
mod sound;
mod streamer;
mod surroundings;

mod player_camera;
mod wall_pictures;
mod walls;

use std::sync::Arc;

use winze_map::tuning::TICK;
use winze_sim::game::{Avatar, Game, PlayerView};
use winze_world::{Camera, Place, View, World};

use crate::assets::{Scenery, scenery};
use builder::FrameBuilder;

pub use birds_eye::BirdsEye;
pub use departure::Departure;
pub use effects::Effects;
pub use fixtures::{ENERGY_YELLOW, MINER_GREEN};
pub use frame::{
    Frame, GlyphImage, Inset, Light, MAX_LIGHTS, ModelInstance, OverlayItem, PatchInstance,
    Shading, Sprite,
};
#[cfg(feature = "panels")]
pub use frame::{Panels, Textures};
pub use listener::Listener;
pub use robots::{CALL_VIOLET, state_colour};

pub use preferences::{Comfort, Quality, Volumes};

pub use player_camera::{chase_camera, player_camera};
pub use ships::{livery, player_colour};
pub use sound::{Ambience, Caption, Cue, Tension};

/// The vertical field of view, in degrees.
pub const DEFAULT_FOV: f32 = 70.0;

/// What is left of the static light in a mine whose reactor is gone.
const BROWNOUT: f32 = 0.5;

/// Composes frames of one level.
pub struct SceneBuilder {
    pub scenery: Arc<Scenery>,
    pub comfort: Comfort,
    pub effects: Effects,
    /// The guide's way from the ship onward, while it is shown.
    pub trail: Vec<Place>,
    /// Where the ship of the best time is.
    pub ghost: Option<(Place, glam::Quat)>,
    /// The camera follows the viewer's ship from behind.
    pub is_behind: bool,
    /// Draws all that is in the frustum, to measure what the portals save.
    pub ignores_portals: bool,
    /// For each sector, whether the bird's eye leaves it out. Those past its end are shown.
    pub hidden: Vec<bool>,
    pub streamer: streamer::Streamer,
    view: View,
    lights: builder::SectorLights,
    furniture: furniture::VisibleFurniture,
}

impl SceneBuilder {
    pub fn new(scenery: Arc<Scenery>) -> Self {
        Self {
            scenery,
            comfort: Comfort::FULL,
            effects: Effects::default(),
            trail: Vec::new(),
            ghost: None,
            is_behind: false,
            ignores_portals: false,
            hidden: Vec::new(),
            streamer: Default::default(),
            view: View::default(),
            lights: builder::SectorLights::default(),
            furniture: Default::default(),
        }
    }

    /// The view from inside, for one player. `alpha` is how far the moment lies between the last two
    /// ticks, from 0 to 1. With `in_person`, the camera is his own, and shows what he holds.
    pub fn compose(
        &mut self,
        viewer: &PlayerView,
        camera: Camera,
        in_person: bool,
        alpha: f32,
        frame: &mut Frame,
    ) {
        let game = viewer.game;
        let camera = self.begin(game, camera, Shading::Lit, frame);
        frame.seconds = seconds_at(game, alpha);
        frame.lamplight = if viewer.countdown.is_some() { BROWNOUT } else { 1.0 };
        if in_person {
            frame.adaptation =
                adaptation(self.scenery.light_at(game.level().world(), camera.place).colour);
        }
        let mut builder = FrameBuilder::new(
            game,
            Some(&self.view),
            camera,
            self.comfort.flashes,
            &mut self.lights,
            frame,
        );
        if let Some(mine) = game.mine() {
            shots::add_lights(&mut builder, viewer, mine, alpha);
            fixtures::add_lights(&mut builder, &self.scenery, mine);
            robots::add_lights(&mut builder, viewer);
            ships::add_headlights(&mut builder, viewer, mine);
        }
        self.effects.add_lights(&mut builder, self.comfort.flashes);
        builder.assign_lights();
        self.effects.scorches.add(&mut builder);
        shadows::add(&mut builder, viewer, in_person, alpha);
        air::add(&mut builder, &self.scenery, viewer);
        walls::add(&mut builder, &self.scenery, game);
        self.furniture.add(&mut builder, &self.scenery.furniture);
        add_entities(&mut builder, &self.scenery, viewer, in_person, self.is_behind, alpha);
        fixtures::add_trail(&mut builder, &self.trail);
        if let Some(pose) = self.ghost {
            ships::add_ghost(&mut builder, pose);
        }
        if in_person && let Some(flight) = viewer.in_mine() {
            cockpit::add(&mut builder, &self.scenery, viewer, flight, self.comfort, alpha);
        }
        self.effects.add(&mut builder);
        // Nearest first, so that in a crowd the hidden ones are not shaded.
        let distance =
            |model: &ModelInstance| model.position.distance_squared(camera.place.at).to_bits();
        frame.models.sort_by_cached_key(|(_, model)| distance(model));
    }

    /// Walls and doors alone, flat or by their sectors' ids, through the same walk and clipping.
    pub fn compose_walls(
        &mut self,
        game: &Game,
        camera: Camera,
        shading: Shading,
        frame: &mut Frame,
    ) {
        let camera = self.begin(game, camera, shading, frame);
        frame.seconds = 0.0;
        let mut builder =
            FrameBuilder::new(game, Some(&self.view), camera, 0.0, &mut self.lights, frame);
        walls::add(&mut builder, &self.scenery, game);
    }

    /// The view from outside. Walls face inward only, so the near ones vanish and the tunnels lie
    /// open.
    pub fn compose_birds_eye(
        &mut self,
        viewer: &PlayerView,
        camera: Camera,
        ceiling: f32,
        shading: Shading,
        alpha: f32,
        frame: &mut Frame,
    ) {
        let game = viewer.game;
        self.streamer.reveal(&mut self.scenery, game.level(), game.level().world().sector_ids());
        frame.reset(&self.scenery, camera, 1.0, shading);
        frame.seconds = if shading == Shading::Flat { 0.0 } else { seconds_at(game, alpha) };
        let mut builder =
            FrameBuilder::new(game, None, camera, self.comfort.flashes, &mut self.lights, frame);
        (builder.ceiling, builder.hidden) = (ceiling, &self.hidden);
        walls::add(&mut builder, &self.scenery, game);
        if matches!(shading, Shading::Fullbright | Shading::Lamplit) {
            self.furniture.add(&mut builder, &self.scenery.furniture);
            add_entities(&mut builder, &self.scenery, viewer, false, false, alpha);
            self.effects.add(&mut builder);
        }
    }

    /// The same, with only what the viewer has seen, and no robots or rivals.
    pub fn compose_automap(&mut self, viewer: &PlayerView, camera: Camera, frame: &mut Frame) {
        let (level, flight) = (viewer.game.level(), viewer.in_mine());
        let is_explored = |&sector: &u32| flight.is_some_and(|(_, own)| own.explored.shows(sector));
        self.streamer.reveal(
            &mut self.scenery,
            level,
            level.world().sector_ids().filter(is_explored),
        );
        frame.reset(&self.scenery, camera, 1.0, Shading::Fullbright);
        let Some((mine, own)) = flight else { return };
        let mut builder = FrameBuilder::new(
            viewer.game,
            None,
            camera,
            self.comfort.flashes,
            &mut self.lights,
            frame,
        );
        builder.explored = Some(&own.explored);
        walls::add(&mut builder, &self.scenery, viewer.game);
        for player in mine.players.iter().filter(|player| !viewer.fights(player.id)) {
            ships::add_ship(&mut builder, &self.scenery, viewer, player, 1.0);
        }
    }

    fn begin(
        &mut self,
        game: &Game,
        camera: Camera,
        shading: Shading,
        frame: &mut Frame,
    ) -> Camera {
        let world = game.level().world();
        let mut camera = camera;
        camera.place = world.settle_eye(camera.place);
        if self.ignores_portals {
            self.view.take_frustum(world, &camera)
        } else {
            self.view.walk(world, &camera, game.gates())
        }
        self.streamer.follow(&mut self.scenery, game.level(), camera.place, &self.view);
        // The near plane is as far out as it can be, for the depth buffer's sake, without its
        // corners reaching a wall.
        let room = world.clearance_with_gates(camera.place, 2.0);
        frame.reset(
            &self.scenery,
            camera,
            (0.5 * room / camera.tan_half_fov.extend(1.0).length()).max(2e-4),
            shading,
        );
        // The rock's bulges flatten as the camera comes near, so that it is never inside one.
        let reach = scenery::HIGHEST_BULGE + 0.5;
        frame.bulge = (world.clearance(camera.place, reach) / reach).powi(2);
        camera
    }
}

fn add_entities(
    builder: &mut FrameBuilder,
    scenery: &Scenery,
    viewer: &PlayerView,
    in_person: bool,
    is_behind: bool,
    alpha: f32,
) {
    match viewer.avatar {
        Avatar::Ship(mine, _) => {
            robots::add(builder, scenery, viewer, alpha);
            shots::add(builder, scenery, viewer, mine, alpha);
            fixtures::add(builder, scenery, viewer.game.level(), mine);
            ships::add(builder, scenery, viewer, mine, is_behind, alpha);
        }
        Avatar::Soldier(layout, duel) => {
            soldiers::add(builder, scenery, layout, duel, viewer.id, in_person, alpha)
        }
    }
}

/// The eye opens a little in the dark, and narrows among bright lamps.
fn adaptation(light: glam::Vec3) -> f32 {
    (0.55 / (light.element_sum() / 3.0 + 0.12)).sqrt().clamp(0.8, 1.6)
}

/// A place between the last two ticks.
fn between(world: &World, before: Place, now: Place, alpha: f32) -> Place {
    if before.sector == now.sector {
        Place { at: before.at.lerp(now.at, alpha), ..now }
    } else {
        world.move_through_portals(before, before.at.lerp(now.at, alpha))
    }
}

/// The game time of a frame, `alpha` of the way from the tick before the last to the last.
fn seconds_at(game: &Game, alpha: f32) -> f32 {
    (game.seconds() - (1.0 - alpha) * TICK).max(0.0)
}

#[cfg(test)]
mod tests;

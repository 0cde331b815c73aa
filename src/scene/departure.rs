//! The flight out of a mine that has been won: down the exit tunnel with the fire behind, and then
//! away from the hill. It is only shown, and is a function of the time since the ship left.

use glam::{Quat, Vec3, vec3};
use winze_map::tuning::SHIP;
use winze_map::{Pose, Prop, PropKind};
use winze_sim::game::PlayerView;
use winze_world::math::{self, Rng, smoothstep};
use winze_world::{Camera, Place, World};

use super::builder::{DrawContext, FrameBuilder, ModelParams};
use super::effects::EXPLOSION_TIME;
use super::ships::{livery, player_colour};
use super::{Cue, Effects, Frame, Light, SceneBuilder, Shading, air, walls};
use crate::assets::models::props::PropLook;
use crate::assets::scenery::Probe;
use crate::assets::{Model, Sound};

/// In seconds: the cut to the outside, the great blast, and the end of what is watched.
const OUTSIDE: f32 = 2.6;
const BLAST: f32 = OUTSIDE + 1.5;
const END: f32 = 7.5;
/// A tunnel shorter than this, in units, is left out.
const LEAST_TUNNEL: f32 = 45.0;
/// How far the camera flies ahead of the ship, and the fire behind it, in units.
const CAMERA_LEAD: f32 = 22.0;
const FIRE_LAG: f32 = 12.0;
/// The seconds between two explosions, in the tunnel and on the hill.
const TUNNEL_INTERVAL: f32 = 0.2;
const HILL_INTERVAL: f32 = 0.45;
/// The size of the hill, in units. The mine's mouth is at the origin, and faces +z.
const HILL: f32 = 170.0;
const DAWN: Vec3 = vec3(0.06, 0.04, 0.04);

/// What stands outside, where, and how far it is turned, in radians.
const YARD: [(PropKind, Vec3, f32); 4] = [
    (PropKind::Headframe, vec3(-52.0, -5.0, 30.0), 1.2),
    (PropKind::Tank, vec3(-80.0, -5.0, 48.0), 0.0),
    (PropKind::Excavator, vec3(62.0, -5.0, 55.0), 1.1),
    (PropKind::Crusher, vec3(105.0, -5.0, 20.0), 0.4),
];

pub struct Departure {
    /// From the exit outward.
    path: Vec<Place>,
    length: f32,
    up: Vec3,
    /// A mine that had no countdown is left standing.
    blows_up: bool,
    seconds: f32,
}

impl Departure {
    /// For a viewer whose ship has just come through the exit.
    pub fn new(viewer: &PlayerView) -> Self {
        let heading = viewer.velocity.normalize_or(viewer.heading * Vec3::NEG_Z);
        let path = viewer.game.level().beat(viewer.eye, heading, 1.0);
        let length = path.windows(2).map(|leg| leg[0].at.distance(leg[1].at)).sum();
        let seconds = if length < LEAST_TUNNEL { OUTSIDE } else { 0.0 };
        Self {
            path,
            length,
            up: viewer.heading * Vec3::Y,
            blows_up: viewer.countdown.is_some(),
            seconds,
        }
    }

    /// The hill goes on burning after that, behind the menus.
    pub fn is_over(&self) -> bool {
        self.seconds >= END
    }

    pub fn skip(&mut self) {
        self.seconds = self.seconds.max(END);
    }

    pub fn advance(&mut self, seconds: f32, cues: &mut Vec<Cue>) {
        let before = self.seconds;
        self.seconds += seconds;
        let blasts = [
            (0.1, 0.5, 0.8),
            (0.8, 0.6, 0.7),
            (1.5, 0.7, 0.9),
            (2.1, 0.8, 0.6),
            (BLAST, 1.0, 0.35),
            (BLAST + 0.7, 0.8, 0.5),
        ];
        let due = blasts
            .into_iter()
            .filter(|(when, ..)| self.blows_up && (before..self.seconds).contains(when));
        cues.extend(due.map(|(_, loudness, pitch)| Cue::new(Sound::Explosion, loudness, pitch)));
    }

    /// The place that is `distance` units along the path.
    fn along(&self, world: &World, mut distance: f32) -> Place {
        for leg in self.path.windows(2) {
            let length = leg[0].at.distance(leg[1].at);
            if distance <= length {
                return world.move_through_portals(
                    leg[0],
                    leg[0].at.move_towards(leg[1].at, distance.max(0.0)),
                );
            }
            distance -= length;
        }
        self.path[self.path.len() - 1]
    }

    fn ship_distance(&self, seconds: f32) -> f32 {
        FIRE_LAG + (self.length - CAMERA_LEAD - FIRE_LAG) * seconds / OUTSIDE
    }
}

/// The numbers of the explosions that are still to be seen, of a row that began `seconds` ago.
fn recent(seconds: f32, interval: f32) -> impl Iterator<Item = (u64, f32)> {
    let [first, last] =
        [seconds - EXPLOSION_TIME, seconds].map(|time| (time / interval).ceil() as u64);
    (first..last).map(move |number| (number, number as f32 * interval))
}

impl SceneBuilder {
    pub fn compose_departure(
        &mut self,
        viewer: &PlayerView,
        departure: &Departure,
        fov: f32,
        aspect: f32,
        frame: &mut Frame,
    ) {
        if departure.seconds < OUTSIDE {
            self.compose_exit_tunnel(viewer, departure, fov, aspect, frame)
        } else {
            self.compose_outside(viewer, departure, fov, aspect, frame)
        }
    }

    fn compose_exit_tunnel(
        &mut self,
        viewer: &PlayerView,
        departure: &Departure,
        fov: f32,
        aspect: f32,
        frame: &mut Frame,
    ) {
        let (game, seconds) = (viewer.game, departure.seconds);
        let along = |distance| departure.along(game.level().world(), distance);
        let [ship, ahead] =
            [0.0, CAMERA_LEAD].map(|lead| along(departure.ship_distance(seconds) + lead));
        let forward = math::facing(ahead.at - ship.at, departure.up);
        let eye = game
            .level()
            .world()
            .move_through_portals(ahead, ahead.at + forward * vec3(3.0, 3.0, 0.0));
        let camera = Camera::new(eye, math::facing(ship.at - eye.at, departure.up), fov, aspect);
        let camera = self.begin(game, camera, Shading::Lit, frame);
        frame.seconds = seconds;

        let mut fire = Effects::default();
        for (number, born) in recent(seconds, TUNNEL_INTERVAL).filter(|_| departure.blows_up) {
            fire.add_explosion(along(departure.ship_distance(born) - FIRE_LAG), 8.0, born, number);
        }
        let mut builder = FrameBuilder::new(
            game,
            Some(&self.view),
            camera,
            self.comfort.flashes,
            &mut self.lights,
            frame,
        );
        fire.add_lights(&mut builder, self.comfort.flashes * 0.5);
        builder.assign_lights();
        air::add(&mut builder, &self.scenery, viewer);
        walls::add(&mut builder, &self.scenery, game);
        self.furniture.add(&mut builder, &self.scenery.furniture);
        if let Some(draw) = builder.cull_sphere(ship, SHIP.radius) {
            let roll = math::rotation(Vec3::Z * libm::sinf(seconds * 2.2) * 0.5);
            add_ship(&mut builder, draw, viewer, ship.at, forward * roll);
        }
        fire.add(&mut builder);
    }

    fn compose_outside(
        &mut self,
        viewer: &PlayerView,
        departure: &Departure,
        fov: f32,
        aspect: f32,
        frame: &mut Frame,
    ) {
        let (seconds, since_blast) = (departure.seconds - OUTSIDE, departure.seconds - BLAST);
        let somewhere = |at| Place { at, ..viewer.eye };
        let eye = vec3(-26.0 - 30.0 * libm::sinf(seconds * 0.07), 14.0, 190.0);
        let shake = if departure.blows_up && since_blast > 0.0 {
            5.0 * smoothstep(1.8, 0.0, since_blast)
        } else {
            0.0
        };
        let tremble = Vec3::from([31.0, 23.0, 0.0].map(|rate| libm::sinf(seconds * rate)))
            * shake
            * self.comfort.shake;
        // The hill ends up to the right, where the tally leaves it in view.
        let subject =
            vec3(-110.0 * smoothstep(END - 1.5, END + 1.0, departure.seconds), 42.0, -30.0)
                + tremble;
        let camera =
            Camera::new(somewhere(eye), math::facing(subject - eye, Vec3::Y), fov * 0.8, aspect);
        frame.reset(&self.scenery, camera, 1.0, Shading::Lit);
        (frame.seconds, frame.haze, frame.is_outdoors) = (since_blast, DAWN, true);
        let is_burning = departure.blows_up && since_blast > 0.0;
        let heat = if is_burning {
            1.6 + 7.0 * self.comfort.flashes * smoothstep(2.0, 0.0, since_blast)
        } else {
            0.5
        };
        frame.lights.push(Light {
            position: vec3(0.0, 45.0, 45.0),
            range: 260.0,
            colour: vec3(1.0, 0.4, 0.1) * heat,
            soot: 0.0,
        });
        let draw = DrawContext { lights: 1, ..DrawContext::default() };

        let mut builder = FrameBuilder::new(
            viewer.game,
            None,
            camera,
            self.comfort.flashes,
            &mut self.lights,
            frame,
        );
        let sunlight = Probe { colour: vec3(0.9, 0.6, 0.45), way: vec3(-0.75, 0.3, -0.2) };
        builder.add_model(
            draw,
            Vec3::ZERO,
            ModelParams {
                emphasis: 0.0,
                ..ModelParams::new(
                    Model::Hill,
                    Quat::IDENTITY,
                    HILL,
                    sunlight,
                    vec3(1.0, 0.45, 0.12),
                )
            },
        );
        for (kind, at, turn) in YARD {
            let look = PropLook::of(&Prop::new(kind, Pose::new(viewer.eye, Vec3::NEG_Z, Vec3::Y)));
            let params =
                ModelParams::new(kind, math::rotation(Vec3::Y * turn), 1.2, sunlight, look.glow);
            builder.add_model(draw, at, ModelParams { tint: look.tint, emphasis: 0.3, ..params });
        }
        let flown = |time: f32| {
            vec3(-1.2 * time * time, 6.0 + 2.2 * time * time, 50.0 * time + 6.0 * time * time)
        };
        let (ship, next) = (flown(seconds.min(END)), flown(seconds.min(END) + 0.1));
        add_ship(
            &mut builder,
            draw,
            viewer,
            ship,
            math::facing(next - ship, vec3(-0.3 * seconds.min(END), 1.0, 0.0)),
        );
        if !is_burning {
            return;
        }
        let mut fire = Effects::default();
        for (number, born) in
            recent(since_blast, HILL_INTERVAL).filter(|&(_, born)| born < END - BLAST)
        {
            let spot =
                Rng::new(number, 1).in_cube() * vec3(60.0, 30.0, 10.0) + vec3(0.0, 45.0, 0.0);
            let (spot, size) = if number == 0 {
                (vec3(0.0, 20.0, 15.0), 46.0)
            } else {
                (spot, 14.0 + 30.0 * smoothstep(3.0, 0.0, born))
            };
            fire.add_explosion(somewhere(spot), size, born, number);
        }
        fire.add(&mut builder);
        add_blaze(&mut builder, since_blast);
    }
}

/// The flames in the mine's mouth, and their smoke, which never end.
fn add_blaze(builder: &mut FrameBuilder, seconds: f32) {
    const PUFFS: u64 = 12;
    let draw = DrawContext::default();
    for puff in 0..PUFFS {
        let life = seconds * 0.16 + puff as f32 / PUFFS as f32;
        let (age, drift) = (life.fract(), Rng::new(life as u64, puff).in_ball());
        let (strength, shape) = (smoothstep(0.0, 2.0, seconds), 1.0 + puff as f32 * 4.0 + age);
        let smoke = vec3(50.0 * age * age, 25.0 + 150.0 * age, -5.0) + drift * 14.0;
        let soot = vec3(0.02, 0.016, 0.018) + vec3(0.5, 0.12, 0.02) * (1.0 - age).powi(6);
        builder.add_smoke(
            draw,
            smoke,
            20.0 + 34.0 * age,
            soot.extend(strength * smoothstep(0.0, 0.1, age) * (1.0 - age)),
            shape,
        );
        let flicker = (life * 4.0).fract();
        let flame = vec3(0.0, 6.0 + 34.0 * flicker, 8.0) + drift * vec3(20.0, 4.0, 4.0);
        let heat = vec3(2.4, 0.7, 0.12)
            * strength
            * smoothstep(0.0, 0.2, flicker)
            * (1.0 - flicker).powi(2);
        builder.add_flame(draw, flame, 16.0 - 6.0 * flicker, heat, shape + flicker);
    }
}

fn add_ship(
    builder: &mut FrameBuilder,
    draw: DrawContext,
    viewer: &PlayerView,
    at: Vec3,
    orientation: Quat,
) {
    let colour = player_colour(viewer, viewer.id);
    let params = ModelParams::new(Model::Ship, orientation, SHIP.radius, Probe::even(1.0), colour);
    builder.add_model(
        draw,
        at,
        ModelParams { roused: 1.0, tint: livery(viewer, viewer.id), ..params },
    );
    let [nozzle, tail] = [0.9, 4.0].map(|back| at + orientation * Vec3::Z * back * SHIP.radius);
    builder.add_streak(draw, nozzle, tail, SHIP.radius * 0.3, colour * 1.5);
}

//! A camera that flies free, through rock.

use glam::{Quat, Vec2, Vec3, vec3};
use winze_sim::Command;
use winze_world::math::{self, Sphere};
use winze_world::{Camera, Place, World};

/// The vertical field of view, in degrees: narrower than the ship's, so that the map keeps its shape.
const FOV: f32 = 45.0;
/// Narrower still over an arena, so that obstacles do not lean over the floor.
const OVERHEAD_FOV: f32 = 16.0;
/// The fraction of the picture that a framed map may fill.
const FILL: f32 = 0.84;
/// How far it stands from what it follows, in units.
const CLOSE: f32 = 220.0;
const SIDES_TRIED: u32 = 12;
/// In degrees a second.
const TURN_RATE: f32 = 70.0;
/// The seconds that it takes to gather or lose most of its speed.
const LAG: f32 = 0.15;

#[derive(Clone, Copy, Debug)]
pub struct BirdsEye {
    position: Vec3,
    orientation: Quat,
    fov: f32,
    /// In its own axes, as fractions of the top speed and the top rate.
    motion: (Vec3, Vec3),
    /// Where the thing that it follows was last.
    tracked: Option<Vec3>,
}

impl BirdsEye {
    /// Looks down at a slant on the whole map, from the side that spreads it out most.
    pub fn framing(world: &World, aspect: f32) -> Self {
        let centre = world.bounds().centre;
        let view = |side: u32| {
            let (sin, cos) =
                libm::sincosf((side as f32 + 0.5) * std::f32::consts::TAU / SIDES_TRIED as f32);
            Self::fitted(world, centre, FOV, math::facing(vec3(sin, -0.55, -cos), Vec3::Y), aspect)
        };
        let best = (0..SIDES_TRIED).max_by_key(|&side| view(side).coverage(world, aspect));
        view(best.unwrap_or(0))
    }

    /// Looks almost straight down on an arena, which then lies as it does in its file.
    pub fn overhead(world: &World, aspect: f32) -> Self {
        Self::fitted(
            world,
            world.bounds().centre,
            OVERHEAD_FOV,
            math::facing(vec3(0.0, -1.0, -0.06), Vec3::Y),
            aspect,
        )
    }

    /// How many cells of a coarse grid over the picture have a sector's middle in them.
    fn coverage(&self, world: &World, aspect: f32) -> u32 {
        let projection = self.camera(aspect).projection();
        let mut rows = [0_u64; 36];
        for sector in world.sector_ids() {
            let view = projection * (world.centre(sector).at - self.position);
            let cell = ((view.truncate() / view.z + 1.0) * Vec2::new(32.0, 18.0)).as_uvec2();
            rows[cell.y.min(35) as usize] |= 1 << cell.x.min(63);
        }
        rows.iter().map(|row| row.count_ones()).sum()
    }

    /// The nearest position from which every corner is in view. Each side of the view touches one.
    fn fitted(world: &World, centre: Vec3, fov: f32, orientation: Quat, aspect: f32) -> Self {
        let tan_half_fov =
            Camera::new(Place::default(), orientation, fov, aspect).tan_half_fov * FILL;
        let (mut high, mut low) = (Vec2::MIN, Vec2::MAX);
        for &corner in world.all_corners() {
            let local = orientation.inverse() * (corner - centre);
            high = high.max(local.truncate() + tan_half_fov * local.z);
            low = low.min(local.truncate() - tan_half_fov * local.z);
        }
        let distance = ((high - low) / 2.0 / tan_half_fov).max_element();
        let position = centre + orientation * ((high + low) / 2.0).extend(distance);
        Self { position, orientation, fov, motion: (Vec3::ZERO, Vec3::ZERO), tracked: None }
    }

    /// Flies by a ship's command: fast far from the mine, and gently among its tunnels.
    pub fn fly(&mut self, world: &World, command: &Command, seconds: f32) {
        let gap = |bounds: Sphere| bounds.centre.distance(self.position) - bounds.radius;
        let nearest =
            world.sector_ids().map(|id| gap(world.sector(id).bounds)).fold(f32::MAX, f32::min);
        let speed = (70.0 + nearest.max(0.0) * 0.9).min(20_000.0);
        let response = 1.0 - libm::expf(-seconds / LAG);
        self.motion = (
            self.motion.0.lerp(command.thrust, response),
            self.motion.1.lerp(command.turn, response),
        );
        let turn =
            self.motion.1 * TURN_RATE.to_radians() * seconds + command.look.extend(0.0) * 0.6;
        self.orientation = (self.orientation
            * math::rotation(turn * Vec2::splat(self.fov / FOV).extend(1.0)))
        .normalize();
        self.position += self.orientation * self.motion.0 * speed * seconds;
    }

    /// Looks at a point from `distance` away.
    pub fn facing(subject: Vec3, orientation: Quat, distance: f32) -> Self {
        let position = subject + orientation * Vec3::Z * distance;
        Self { position, orientation, fov: FOV, motion: (Vec3::ZERO, Vec3::ZERO), tracked: None }
    }

    /// Moves, without turning, to look at a point from near by.
    pub fn close_in(&mut self, subject: Vec3) {
        (self.position, self.tracked) = (subject + self.orientation * Vec3::Z * CLOSE, None);
    }

    /// Moves as its subject has moved since the last call.
    pub fn track(&mut self, subject: Option<Vec3>) {
        if let Some((before, now)) = std::mem::replace(&mut self.tracked, subject).zip(subject) {
            self.position += now - before;
        }
    }

    pub fn camera(&self, aspect: f32) -> Camera {
        Camera::new(Place { sector: 0, at: self.position }, self.orientation, self.fov, aspect)
    }
}

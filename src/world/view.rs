//! The portal walk for a view: which sectors a camera sees, and through which part of the screen.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Mat3, Quat, Vec2, Vec3, vec3};
use smallvec::SmallVec;

use super::windows::{ClipRegion, ClipRegions};
use super::{CollisionMask, Face, Gates, Place, SectorId, VisitedSet, World};
use crate::math::{Sphere, polygon};

/// A sector reached through more separate windows than this gets the whole screen instead, which
/// draws more but bounds the walk's cost on any map.
const MAX_WINDOWS: usize = 96;
/// How far inside its sector the eye is kept, in units: on a portal's rim no view is defined.
const EYE_DEPTH: f32 = 0.002;

/// A viewpoint. It looks along its own -z, with +y up.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Camera {
    /// Where the eye is.
    pub place: Place,
    /// From the camera's axes to the world's.
    pub orientation: Quat,
    /// The tangents of half the horizontal and half the vertical field of view.
    pub tan_half_fov: Vec2,
}

impl Camera {
    /// `fov` is the vertical field of view in degrees, and `aspect` is width over height.
    #[inline]
    pub fn new(place: Place, orientation: Quat, fov: f32, aspect: f32) -> Self {
        let vertical = libm::tanf(fov.to_radians() / 2.0);
        Self { place, orientation, tan_half_fov: Vec2::new(vertical * aspect, vertical) }
    }

    /// Takes an offset from the eye to `(x * depth, y * depth, depth)`, for the screen point x, y.
    #[inline]
    pub fn projection(&self) -> Mat3 {
        Mat3::from_diagonal(self.tan_half_fov.recip().extend(-1.0))
            * Mat3::from_quat(self.orientation.inverse())
    }

    /// False if the sphere is wholly out of view.
    #[inline]
    pub fn may_see(&self, sphere: Sphere) -> bool {
        let local = self.orientation.inverse() * (sphere.centre - self.place.at);
        let beyond = local.truncate().abs() + self.tan_half_fov * local.z;
        let slant = self.tan_half_fov * self.tan_half_fov + 1.0;
        let outside = |beyond: f32, slant: f32| beyond > sphere.radius * slant.sqrt();
        !outside(beyond.x, slant.x) && !outside(beyond.y, slant.y)
    }
}

/// A sector that the view reaches.
#[derive(Clone, Debug, Default)]
pub struct Reached {
    pub sector: SectorId,
    /// Whether any of its rock or gates is in view, and not only the air in it.
    pub shows: bool,
    /// The windows that reach it. The first `walked` have been followed through its portals.
    windows: Vec<ClipRegion>,
    walked: usize,
}

/// The visible set that a portal walk finds. Reusing one for the next walk saves allocating.
#[derive(Clone, Debug, Default)]
pub struct View {
    visited: VisitedSet,
    /// For each marked sector, its index in `reached`.
    slots: Vec<u32>,
    /// Entries from `reached_count` on are kept for their buffers.
    reached: Vec<Reached>,
    reached_count: usize,
    windows: ClipRegions,
    /// Sectors with windows still to follow, by their distance's bits, which sort as it does.
    queue: BinaryHeap<Reverse<(u32, SectorId)>>,
    batch: Vec<ClipRegion>,
}

impl View {
    /// Walks the portals from the camera's sector, narrowing the view at each.
    pub fn walk(&mut self, world: &World, camera: &Camera, gates: &Gates) {
        let camera = Camera { place: world.settle_eye(camera.place), ..*camera };
        let lens = Lens { eye: camera.place.at, projection: camera.projection() };
        let screen = self.begin(world);
        self.arrive(world, camera.place.sector, screen, lens.eye);
        // Nearest first, so that most of a sector's windows have arrived before it is walked.
        while let Some(Reverse((_, sector))) = self.queue.pop() {
            let slot = self.slots[sector as usize] as usize;
            self.take_batch(slot);
            let mut uncovered_area: f32 = self.batch.iter().map(|w| w.area - w.area_error()).sum();
            for face in world.faces(sector) {
                let Some(beyond) = face.passage(gates, CollisionMask::LIGHT) else { continue };
                let leads_away = sector == camera.place.sector
                    || world.hull(face).iter().any(|triangle| triangle.height(lens.eye) > -0.1);
                if leads_away && camera.may_see(world.sector(beyond).bounds) {
                    uncovered_area -= self.look_through(world, face, beyond, &lens);
                }
            }
            // What does not leave by a portal ends on rock.
            let shape = world.sector(sector);
            self.reached[slot].shows |= uncovered_area > 0.0 || shape.gated || shape.concave;
        }
    }

    /// Takes every sector in the frustum, as an engine with no portals would. It is a baseline.
    pub fn take_frustum(&mut self, world: &World, camera: &Camera) {
        let screen = self.begin(world);
        for sector in
            world.sector_ids().filter(|&sector| camera.may_see(world.sector(sector).bounds))
        {
            self.arrive(world, sector, screen, camera.place.at);
        }
        self.queue.clear();
        let reached = &mut self.reached[..self.reached_count];
        // The nearest first, so that the depth test spares it all that it can.
        reached.sort_by_key(|reached| {
            world.sector(reached.sector).centre.distance(camera.place.at).to_bits()
        });
        for (slot, reached) in (0..).zip(reached) {
            (reached.shows, self.slots[reached.sector as usize]) = (true, slot);
        }
    }

    /// Forgets the last walk, and gives the whole screen.
    fn begin(&mut self, world: &World) -> ClipRegion {
        self.visited.reset(world.sector_count());
        self.slots.resize(world.sector_count(), 0);
        self.reached_count = 0;
        self.windows.clear();
        self.windows.whole_screen()
    }

    /// The sectors with rock or a gate in view, roughly nearest first.
    pub fn sectors_drawn(&self) -> impl Iterator<Item = SectorId> + '_ {
        self.reached().iter().filter(|reached| reached.shows).map(|reached| reached.sector)
    }

    /// Returns the sectors that the last walk reached, including those that show no surface.
    #[inline]
    pub fn reached(&self) -> &[Reached] {
        &self.reached[..self.reached_count]
    }

    /// A sector's index in [`reached`](Self::reached).
    #[inline]
    pub fn slot(&self, sector: SectorId) -> Option<usize> {
        self.visited.is_marked(sector).then(|| self.slots[sector as usize] as usize)
    }

    /// The convex parts of the screen, -1 to 1 with y up, through which a sector is seen.
    pub fn windows(&self, sector: SectorId) -> impl Iterator<Item = &[Vec2]> {
        let windows = self.slot(sector).map_or(&[][..], |slot| &self.reached[slot].windows);
        windows.iter().map(|&window| self.windows.corners(window))
    }

    /// Passes the batch through one portal, and returns the area that got through.
    fn look_through(&mut self, world: &World, face: &Face, beyond: SectorId, lens: &Lens) -> f32 {
        let corners: SmallVec<[Vec3; 8]> =
            world.corners(face).iter().map(|&c| lens.project(c)).collect();
        // The line on screen through two projected points is their cross product, even when they
        // are behind the eye. So nothing is clipped to a near plane, and an eye in the portal's
        // own plane is no special case.
        let lines: SmallVec<[Vec3; 8]> =
            polygon::edges(&corners).map(|(a, b)| a.cross(b)).collect();
        let looks_convex = !(face.folded || world.sector(beyond).concave)
            || (0..lines.len()).all(|i| lines[i].dot(corners[(i + 2) % corners.len()]) > 0.0);
        let mut pass = |lines: &[Vec3]| {
            let mut passed = 0.0;
            for index in 0..self.batch.len() {
                if let Some(window) = self.windows.narrow(self.batch[index], lines) {
                    passed += window.area;
                    self.arrive(world, beyond, window, lens.eye);
                }
            }
            passed
        };
        if face.hull.range().is_empty() {
            0.0
        } else if looks_convex {
            pass(&lines)
        } else {
            let triangles = world.hull(face).iter().map(|t| t.corners.map(|c| lens.project(c)));
            triangles.map(|[a, b, c]| pass(&[a.cross(b), b.cross(c), c.cross(a)])).sum()
        }
    }

    fn arrive(&mut self, world: &World, sector: SectorId, window: ClipRegion, eye: Vec3) {
        if self.visited.mark(sector) {
            if self.reached_count == self.reached.len() {
                self.reached.push(Reached::default());
            }
            self.slots[sector as usize] = self.reached_count as u32;
            let fresh = &mut self.reached[self.reached_count];
            (fresh.sector, fresh.shows, fresh.walked) = (sector, false, 0);
            fresh.windows.clear();
            self.reached_count += 1;
        }
        let reached = &mut self.reached[self.slots[sector as usize] as usize];
        // Only a loop of portals brings the same part of the screen to a sector twice.
        if reached.windows[..reached.walked].iter().any(|&old| self.windows.encloses(old, window)) {
            return;
        }
        if reached.walked == reached.windows.len() {
            let distance = world.sector(sector).centre.distance_squared(eye);
            self.queue.push(Reverse((distance.to_bits(), sector)));
        }
        reached.windows.push(window);
    }

    /// Moves a sector's unwalked windows to `batch`, joined wherever the result is still exact.
    /// Without that, the windows in a hall of many sectors would multiply with every portal.
    fn take_batch(&mut self, slot: usize) {
        let reached = &mut self.reached[slot];
        let fresh = &reached.windows[reached.walked..];
        self.batch.clear();
        if reached.windows.len() > MAX_WINDOWS {
            self.batch.push(self.windows.whole_screen());
            reached.walked = 0;
        } else if fresh.len() == 1 {
            self.batch.extend(fresh);
        } else if let Some(whole) = self.windows.join(fresh) {
            self.batch.push(whole);
        } else if fresh.len() == 2 {
            self.batch.extend(fresh);
        } else {
            for &window in fresh {
                let mut partners = self.batch.iter().enumerate();
                match partners
                    .find_map(|(i, &other)| Some((i, self.windows.join(&[other, window])?)))
                {
                    Some((index, pair)) => self.batch[index] = pair,
                    None => self.batch.push(window),
                }
            }
        }
        reached.windows.truncate(reached.walked);
        reached.windows.extend(&self.batch);
        reached.walked = reached.windows.len();
    }
}

struct Lens {
    eye: Vec3,
    projection: Mat3,
}

impl Lens {
    fn project(&self, point: Vec3) -> Vec3 {
        self.projection * (point - self.eye)
    }
}

impl World {
    /// The eye moved, by far less than can be seen, until it is clearly inside one sector.
    pub fn settle_eye(&self, eye: Place) -> Place {
        let mut eye = eye;
        if !self.holds(eye.sector, eye.at) {
            eye = self.move_through_portals(self.centre(eye.sector), eye.at);
        }
        let depth = self.hulls.depth(eye.sector, eye.at);
        if depth < EYE_DEPTH * 0.5 && depth > -0.01 {
            // The skew keeps it off the planes of other portals in a mine built on a grid.
            let inward = self.sector(eye.sector).centre + vec3(0.013, 0.007, 0.011) - eye.at;
            let gain = self.hulls.depth(eye.sector, eye.at + inward) - depth;
            if gain > EYE_DEPTH - depth {
                eye.at += inward * ((EYE_DEPTH - depth) / gain);
            }
        }
        eye
    }
}

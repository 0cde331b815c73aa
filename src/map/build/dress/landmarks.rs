//! Finds room for solid props: a room's landmark, its gantry, and the rest.

use glam::Vec3;
use winze_world::math::{Plane, area_vector, mean, nearest_on_segment};
use winze_world::{FaceId, Place, SectorId};

use super::{Dresser, Site, Wall};
use crate::PropKind::{self, *};
use crate::{Material, Pose, Prop};

/// Kept clear round the way in from a doorway, and between two solid props, in units.
const LANE: f32 = 9.0;
const GAP: f32 = 11.0;
/// Kept clear before a switch, so that it can be shot, in units.
const SWITCH_VIEW: f32 = 45.0;
/// A landmark is tried at these multiples of its natural size.
const SCALES: [f32; 6] = [1.5, 1.25, 1.0, 0.8, 0.62, 0.48];
/// The lengths that a gantry may span, in units.
const SPANS: std::ops::Range<f32> = 60.0..220.0;

/// The points within a radius of a line.
#[derive(Clone, Copy)]
struct Capsule {
    ends: [Vec3; 2],
    radius: f32,
}

/// A room's air, and the parts of it that are spoken for.
pub struct Space {
    hulls: Vec<(SectorId, Vec<Plane>)>,
    taken: Vec<Capsule>,
}

impl Capsule {
    /// Along a prop's longest side.
    fn round(prop: &Prop) -> Self {
        let (size, turn, middle) = (prop.size, prop.pose.orientation(), prop.bounds().centre);
        let axis = Vec3::AXES[size.max_position()];
        let radius = (size * (1.0 - axis)).max_element() * 0.45;
        let half = turn * axis * (size.max_element() / 2.0 - radius * 0.6);
        Self { ends: [middle - half, middle + half], radius }
    }

    fn touches(&self, other: &Self) -> bool {
        // Each line's nearest point to the other's, found in turn, closes in on the nearest pair.
        let (mut own, mut others) = (mean(&self.ends), Vec3::ZERO);
        for _ in 0..4 {
            others = nearest_on_segment(own, other.ends[0], other.ends[1]);
            own = nearest_on_segment(others, self.ends[0], self.ends[1]);
        }
        own.distance(others) < self.radius + other.radius
    }
}

impl Space {
    pub fn of(dresser: &Dresser, site: &Site) -> Self {
        let (map, mut space) = (dresser.map, Self { hulls: Vec::new(), taken: Vec::new() });
        for &sector in &site.sectors {
            let mut planes = Vec::new();
            for (_, face) in map.faces(sector) {
                let corners = map.corners(face);
                let (middle, normal) = (mean(&corners), area_vector(&corners).normalize_or_zero());
                planes.push(Plane::through(middle, normal));
                let is_doorway =
                    face.link.is_some_and(|beyond| site.sectors.binary_search(&beyond).is_err());
                if is_doorway || face.barrier.is_some() {
                    let end = map.centre(sector).at + normal * LANE;
                    space.taken.push(Capsule { ends: [middle, end], radius: LANE });
                    space.taken.push(Capsule {
                        ends: [middle; 2],
                        radius: area_vector(&corners).length().sqrt() * 0.45,
                    });
                } else if face.link.is_none() && face.trigger.is_some() {
                    space.taken.push(Capsule {
                        ends: [middle, middle + normal * SWITCH_VIEW],
                        radius: LANE,
                    });
                }
            }
            space.hulls.push((sector, planes));
            let occupants = dresser.occupants.get(&sector).into_iter().flatten();
            space
                .taken
                .extend(occupants.map(|own| Capsule { ends: [own.centre; 2], radius: own.radius }));
        }
        space
    }

    fn sector_at(&self, point: Vec3) -> Option<SectorId> {
        let holds =
            |(_, planes): &&(_, Vec<Plane>)| planes.iter().all(|plane| plane.height(point) >= 0.0);
        self.hulls.iter().find(holds).map(|&(sector, _)| sector)
    }

    /// Folded portals leave slivers between the planes, so a point counts if any near it does.
    fn holds(&self, point: Vec3) -> bool {
        [0.0, 1.5, -1.5].into_iter().any(|nudge| self.sector_at(point + nudge).is_some())
    }

    /// Whether a prop fits. If so, and it is solid, nothing else can have its place.
    pub fn claim(&mut self, prop: &Prop) -> bool {
        if !prop.kind.is_solid() {
            return true;
        }
        let (half, turn) = (prop.size * Vec3::new(0.4, 1.0, 0.4), prop.pose.orientation());
        let is_inside =
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].into_iter().all(|(x, z)| {
                let corner = |height| {
                    prop.pose.place.at + turn * (half * Vec3::new(x, 0.0, z)).with_y(height)
                };
                // It must stand on something, and a ship must be able to pass over it.
                self.holds(corner(half.y.min(10.0) * 0.6))
                    && !self.holds(corner(-6.0))
                    && self.holds(corner(half.y + GAP))
            });
        is_inside && self.take(Capsule::round(prop))
    }

    fn take(&mut self, capsule: Capsule) -> bool {
        let is_free = !self.taken.iter().any(|taken| taken.touches(&capsule));
        self.taken.extend(is_free.then_some(Capsule { radius: capsule.radius + GAP, ..capsule }));
        is_free
    }
}

fn suits(kind: PropKind, wall: &Wall) -> bool {
    match kind {
        Ladle => wall.normal.y < -0.8,
        _ if wall.normal.y < 0.8 => false,
        Geode | Spire | Headframe | Drill => true,
        _ => wall.surface.material != Material::Lava,
    }
}

impl Dresser<'_> {
    /// The largest that fits, as near the middle as can be. Gives the face that it stands on.
    pub(super) fn add_landmark(
        &mut self,
        site: &Site,
        walls: &[Wall],
        middle: Vec3,
        space: &mut Space,
    ) -> Option<FaceId> {
        let spots = [
            [0.5, 0.5],
            [0.28, 0.28],
            [0.72, 0.72],
            [0.28, 0.72],
            [0.72, 0.28],
            [0.5, 0.05],
            [0.05, 0.5],
        ];
        let mut plots: Vec<(&Wall, [f32; 2])> = walls
            .iter()
            .filter(|wall| wall.is_bare || (wall.normal.y > 0.8 && !wall.has_switch))
            .flat_map(|wall| spots.map(|spot| (wall, spot)))
            .collect();
        plots.sort_by_key(|(wall, spot)| {
            (wall.point(*spot) - middle).with_y(0.0).length().to_bits()
        });
        let (kinds, heading) =
            (&self.decor.landmarks, self.pick(&[Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]));
        // A kind that fits at a good size is better than the next in turn at a poor one.
        for scales in SCALES.chunks(4) {
            for turn in (0..kinds.len()).map(|step| (self.next_landmark + step) % kinds.len()) {
                let kind = kinds[turn];
                for (scale, &(wall, spot)) in
                    scales.iter().flat_map(|&scale| plots.iter().map(move |plot| (scale, plot)))
                {
                    let pose = Pose::new(
                        wall.prop(kind, spot).pose.place,
                        heading,
                        Vec3::Y * wall.normal.y.signum(),
                    );
                    let prop = Prop::new(kind, pose).with_size(kind.natural_size() * scale);
                    if suits(kind, wall) && space.claim(&prop) {
                        self.next_landmark = turn + 1;
                        self.add_lit(
                            prop,
                            if kind == Geode { site.accent } else { self.decor.paint },
                        );
                        return Some(wall.id);
                    }
                }
            }
        }
        self.add_great_fan(site, walls)
    }

    /// For a room with no floor to spare. One with no rock at all has it in the mouth of a way out.
    fn add_great_fan(&mut self, site: &Site, walls: &[Wall]) -> Option<FaceId> {
        let beyond = site
            .sectors
            .iter()
            .flat_map(|&sector| self.map.faces(sector))
            .filter_map(|(_, face)| face.link);
        let mouths = beyond
            .flat_map(|sector| self.map.faces(sector))
            .filter(|(_, face)| face.link.is_none());
        let mouths: Vec<Wall> = mouths.map(|(id, _)| Wall::upright(self.map, id)).collect();
        let largest = |walls: &[Wall]| {
            let usable = walls.iter().filter(|wall| wall.is_bare && wall.is_firm());
            usable.max_by_key(|wall| wall.size().min_element().to_bits()).copied()
        };
        let wall = largest(walls).or_else(|| largest(&mouths))?;
        // Unlike a common fan, it fills its wall.
        let fan = wall.fitted(Fan, 2.4);
        self.add_lit(Prop { size: fan.size * Vec3::new(1.1, 1.0, 1.1), ..fan }, site.accent);
        Some(wall.id)
    }

    /// A bridge from one side of the gallery to the other, in a room that is large enough.
    pub(super) fn add_gantry(&mut self, walls: &[Wall], height: f32, space: &mut Space) {
        let mut sides: Vec<&Wall> =
            walls.iter().filter(|wall| wall.normal.y.abs() < 0.4 && wall.is_bare).collect();
        sides.sort_by_cached_key(|_| self.rng.below(1 << 16));
        let mut left = walls.len().div_ceil(70);
        for wall in sides {
            // Its deck is 3 units above its foot.
            let Some([from, to]) =
                self.cut(wall, Plane::through(Vec3::Y * (height - 3.4), Vec3::Y))
            else {
                continue;
            };
            let (start, way) = (from.lerp(to, 0.15), wall.normal.with_y(0.0).normalize());
            let is_roomy = |point: Vec3| {
                [-GAP, 0.0, GAP + 5.0].iter().all(|&rise| space.holds(point + Vec3::Y * rise))
            };
            let steps = (2..).take_while(|&step| space.holds(start + way * step as f32 * 2.0));
            let span = steps.last().map_or(0.0, |step: u16| f32::from(step + 1) * 2.0);
            let lane = Capsule { ends: [start, start + way * span], radius: 5.0 };
            if left == 0
                || !SPANS.contains(&span)
                || !is_roomy(mean(&lane.ends))
                || !space.take(lane)
            {
                continue;
            }
            left -= 1;
            let pieces = (span / Gantry.natural_size().z).round();
            for piece in 0..pieces as u8 {
                let at = start + way * span * (f32::from(piece) + 0.5) / pieces;
                let nudged = [0.0, 0.7, -0.7, 1.5, -1.5].map(|nudge| at + way * nudge);
                let place = nudged
                    .into_iter()
                    .find_map(|at| Some(Place { sector: space.sector_at(at)?, at }));
                if let Some(place) = place {
                    let size = Gantry.natural_size().with_z(span / pieces + 1.5);
                    self.add_lit(
                        Prop::new(Gantry, Pose::new(place, way, Vec3::Y)).with_size(size),
                        self.decor.paint,
                    );
                }
            }
        }
    }
}

//! Finds a level's static lights: its lamps, and the props and faces that glow.

use glam::Vec3;
use winze_map::{Level, Material};
use winze_world::Place;
use winze_world::math::area_vector;

use super::Coverage;
use crate::assets::textures::{Look, paled};

/// How far in front of a glowing face its light hangs, in units, so that it lights the face's
/// own wall too.
const STANDOFF: f32 = 4.0;

/// A coloured light on a coloured wall leaves one hue and no depth, so lamps lose this much of theirs.
const PALING: f32 = 0.15;

/// A lamp with no fitting only fills in between the pools of those that can be seen.
const FILL: f32 = 0.8;

/// A lamp with more range than this, in units, may light what is covered from outside it.
const FAR_REACHING: f32 = 150.0;

#[derive(Default)]
pub struct Source {
    pub place: Place,
    pub colour: Vec3,
    pub range: f32,
    pub emitter: Emitter,
    /// The middle of the face that it shines from, that face's normal, and about half its width.
    pub origin: Vec3,
    pub aim: Vec3,
    pub radius: f32,
}

/// What a light comes from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Emitter {
    /// It shines alike in all directions.
    #[default]
    Point,
    /// These two throw most of their light straight ahead, in a shaft.
    Fitting,
    Sky,
    Lava,
}

impl Source {
    /// The light that arrives `distance` away along `way`.
    pub fn towards(&self, way: Vec3, distance: f32) -> Vec3 {
        let (left, ahead) = ((1.0 - distance / self.range).max(0.0), self.aim.dot(way).max(0.0));
        let beam = match self.emitter {
            Emitter::Fitting | Emitter::Sky => 0.25 + 3.0 * ahead * ahead * ahead,
            Emitter::Point | Emitter::Lava => 1.0,
        };
        // Brighter near by than a plain fade, which makes pools of light with dark between.
        self.colour * beam * left * left * (0.2 + 1.35 * left * left)
    }
}

pub fn find(level: &Level, coverage: &Coverage) -> Vec<Source> {
    let (map, world) = (level.map(), level.world());
    let lamps = map.lamps.iter().map(|lamp| Source {
        place: lamp.place,
        colour: paled(lamp.colour.linear(), PALING) * lamp.power * FILL,
        range: lamp.range,
        ..Source::default()
    });
    let mut sources: Vec<Source> = lamps.collect();
    sources.retain(|lamp| coverage.builds(lamp.place.sector) || lamp.range > FAR_REACHING);
    let props = map.props.iter().filter(|prop| coverage.builds(prop.pose.place.sector));
    sources.extend(props.filter_map(|prop| super::furniture::light_of(level, prop)));
    let faces = coverage.sectors(world).flat_map(|sector| map.faces(sector));
    for (id, face) in faces.filter(|(_, face)| face.link.is_none() || face.barrier.is_some()) {
        let shape = world.face(id);
        let area = area_vector(world.corners(shape));
        for surface in [Some(face.surface), face.decal].into_iter().flatten() {
            // Where the author set the light, his lamps are in it already; only colour and direction are missing.
            let fraction = match (face.light.is_empty(), surface.material, surface.colour) {
                (true, ..) => 1.0,
                (false, Material::Lamp | Material::Strip, None) => 0.4,
                (false, ..) => 0.45,
            };
            let look = Look::of(surface);
            if let Some((power, range)) = look.light {
                let hung = shape.centre + area.normalize_or_zero() * STANDOFF;
                let place = world.move_through_portals(world.centre(id.sector), hung);
                let emitter = match surface.material {
                    Material::Lamp | Material::Strip | Material::Exit => Emitter::Fitting,
                    Material::Daylight => Emitter::Sky,
                    Material::Lava => Emitter::Lava,
                    _ => Emitter::Point,
                };
                let size = (area.length() / 200.0).min(1.0);
                let hue = look.glow / look.glow.max_element().max(1e-3);
                // The sky is blue, but the sun is in its light.
                let colour = paled(hue, if emitter == Emitter::Sky { 0.7 } else { PALING });
                sources.push(Source {
                    place,
                    colour: colour * power * fraction * size,
                    range,
                    emitter,
                    origin: shape.centre,
                    aim: shape.normal,
                    radius: area.length().sqrt() / 2.0,
                });
            }
        }
    }
    sources
}

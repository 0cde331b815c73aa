//! The static light at a point, straight from its sources. Shadow rays go through the portals.

use glam::{Vec3, vec3};
use winze_map::Level;
use winze_platform::jobs;
use winze_platform::jobs::parallel::*;
use winze_world::{CollisionMask, Place, SectorId};

use super::Source;
use super::furniture::Bulk;

const FAINTEST: f32 = 0.002;
/// What gets past a prop that is not solid, and so has gaps.
const PAST_PROPS: f32 = 0.25;
/// In one sector. It is full daylight long before.
const MAX_SOURCES: usize = 256;
/// The cold light that reaches everywhere.
pub const AMBIENT: Vec3 = vec3(0.038, 0.054, 0.088);
/// Authors' light is monochrome. Giving it this colour, over the cold ambient, makes it read as lamplight.
const AUTHORED: Vec3 = vec3(1.0, 0.87, 0.7);

/// Descent multiplied colours that were already encoded, so its half light is a third here.
const AUTHORED_GAMMA: f32 = 1.6;

/// The static light at a point.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub colour: Vec3,
    /// Where it comes from. It is shorter the more sides it has.
    pub way: Vec3,
}

pub struct Lighting<'a> {
    pub level: &'a Level,
    sources: &'a [Source],
    /// Each sector with the number of each source that reaches it, in order.
    reach: Vec<(SectorId, u32)>,
}

impl Probe {
    /// The brightness that an author would have set for this light, and never so low that nothing is seen.
    pub fn for_descent(self) -> f32 {
        (self.colour.element_sum() / authored(1.0).element_sum())
            .powf(1.0 / AUTHORED_GAMMA)
            .clamp(0.2, 1.2)
    }

    pub fn even(brightness: f32) -> Self {
        Self { colour: Vec3::splat(brightness), way: Vec3::ZERO }
    }

    pub fn blend(weighed: impl Iterator<Item = (Self, f32)>) -> Self {
        let add = |(sum, total): (Self, f32), (probe, weight): (Self, f32)| {
            (
                Self {
                    colour: sum.colour + probe.colour * weight,
                    way: sum.way + probe.way * weight,
                },
                total + weight,
            )
        };
        let (sum, total) = weighed.fold((Self::even(0.0), 1e-20), add);
        Self { colour: sum.colour / total, way: sum.way / total }
    }

    fn add(&mut self, light: Vec3, way: Vec3) {
        self.colour += light;
        self.way = self.way.lerp(way, light.element_sum() / self.colour.element_sum().max(1e-9));
    }
}

pub fn authored(brightness: f32) -> Vec3 {
    if brightness > 0.0 {
        AUTHORED * brightness.min(1.3).powf(AUTHORED_GAMMA) * 0.62
    } else {
        Vec3::ZERO
    }
}

impl<'a> Lighting<'a> {
    pub async fn new(level: &'a Level, sources: &'a [Source]) -> Self {
        let touched = jobs::map(sources, |source| {
            level.world().sectors_touched(
                source.place,
                source.range,
                level.gates(),
                CollisionMask::LIGHT,
            )
        });
        let pairs = (0..)
            .zip(touched.await)
            .flat_map(|(number, sectors)| sectors.into_iter().map(move |sector| (sector, number)));
        let mut reach: Vec<_> = pairs.collect();
        reach.par_sort_unstable();
        Self { level, sources, reach }
    }

    /// The sources that may light something in a sector.
    pub fn near(&self, sector: SectorId) -> Vec<&'a Source> {
        let first = self.reach.partition_point(|&(own, _)| own < sector);
        let near = self.reach[first..].iter().take_while(|&&(own, _)| own == sector);
        near.take(MAX_SOURCES).map(|&(_, source)| &self.sources[source as usize]).collect()
    }

    /// Adds the light of `sources` on a surface with this normal, or without one in the open air.
    pub fn add_direct(
        &self,
        light: &mut Probe,
        place: Place,
        normal: Option<Vec3>,
        sources: &[&Source],
        bulks: &[Bulk],
    ) {
        let (world, gates) = (self.level.world(), self.level.gates());
        let is_in_range = |source: &&&Source| {
            source.place.at.distance_squared(place.at) < source.range * source.range
        };
        for source in sources.iter().filter(is_in_range) {
            let (way, distance) = (source.place.at - place.at).normalize_and_length();
            let facing = normal.map_or(0.8, |normal| (0.12 + 0.88 * normal.dot(way)).max(0.0));
            let arriving = source.towards(-way, distance) * facing;
            // What is too faint to see is not worth a ray. A prop does not shade what is within it.
            if arriving.max_element() > FAINTEST
                && world.line_is_clear(place, source.place, gates, CollisionMask::LIGHT)
            {
                let is_shaded = bulks.iter().any(|bulk| bulk.blocks(way * distance));
                light.add(arriving * if is_shaded { PAST_PROPS } else { 1.0 }, way);
            }
        }
    }
}

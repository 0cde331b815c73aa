//! Light that has come off other walls. Each sector gathers it along rays from its middle, which go
//! through portals and so never through rock.

use glam::{Mat3, Vec3};
use smallvec::SmallVec;
use winze_platform::jobs;
use winze_world::{CollisionMask, FaceId, Place, SectorId};

use super::Quad;
use super::lighting::{Lighting, Probe};

const BOUNCES: usize = 2;
/// How far each bounce carries, in units.
const RAY_LENGTH: f32 = 70.0;
/// Textures are dark, so that lamps can be bright. True bounced light would be too faint to see.
const GAIN: f32 = 1.25;
const WHITEST: f32 = 0.6;

/// The bounced light about a point: its mean, and how that changes with the way that a surface faces.
#[derive(Clone, Copy)]
pub struct Bounce {
    pub mean: Vec3,
    gradient: Mat3,
}

impl Bounce {
    pub const NONE: Self = Self { mean: Vec3::ZERO, gradient: Mat3::ZERO };

    pub fn on(&self, normal: Vec3) -> Vec3 {
        (self.mean + self.gradient * normal).max(Vec3::ZERO)
    }

    fn add(&mut self, light: Vec3, from: Vec3) {
        self.mean += light;
        self.gradient += Mat3::from_cols(light * from.x, light * from.y, light * from.z) * 1.6;
    }
}

/// Spread evenly over a sphere.
fn directions(count: u8) -> Vec<Vec3> {
    let direction = |index: u8| {
        let y = 1.0 - (2.0 * f32::from(index) + 1.0) / f32::from(count);
        let (sin, cos) = libm::sincosf(f32::from(index) * 2.399_963);
        (Vec3::new(sin, 0.0, cos) * (1.0 - y * y).sqrt()).with_y(y)
    };
    (0..count).map(direction).collect()
}

/// For each sector of the level, though only `sectors` get any. Unless it `is_detailed`, it takes fewer samples.
pub async fn gather(
    lighting: &Lighting<'_>,
    sectors: &[SectorId],
    quads: &[Quad],
    is_detailed: bool,
) -> Vec<Bounce> {
    let (world, gates) = (lighting.level.world(), lighting.level.gates());
    let spots: &[[f32; 2]] = if is_detailed {
        &[[0.25, 0.25], [0.75, 0.25], [0.75, 0.75], [0.25, 0.75]]
    } else {
        &[[0.5; 2]]
    };
    let direct_in = |own: &[Quad]| {
        let (centre, near) = (world.centre(own[0].face.sector), lighting.near(own[0].face.sector));
        let direct_on = |quad: &Quad| {
            let mut light = Probe::even(0.0);
            for &spot in spots {
                let place =
                    Place { at: quad.point(spot.into()).move_towards(centre.at, 0.4), ..centre };
                lighting.add_direct(&mut light, place, Some(quad.normal(spot.into())), &near, &[]);
            }
            (light.colour / spots.len() as f32).min(Vec3::splat(1.5))
        };
        own.iter().map(direct_on).collect::<Vec<_>>()
    };
    let by_sector = Vec::from_iter(quads.chunk_by(|a, b| a.face.sector == b.face.sector));
    let direct = jobs::map(by_sector, direct_in).await.concat();

    let rays = directions(if is_detailed { 48 } else { 8 });
    let quad_met = |sector: SectorId, way: Vec3| {
        let centre = world.centre(sector);
        let trace = world.trace(centre, centre.at + way * RAY_LENGTH, gates, CollisionMask::LIGHT);
        let face = FaceId { sector: trace.sector, face: trace.stopped_by? };
        let quad = quads
            .partition_point(|quad| (quad.face.sector, quad.face.face) < (face.sector, face.face));
        (quads.get(quad)?.face == face).then_some(quad as u32)
    };
    let met_from = |&sector: &SectorId| rays.iter().map(|&way| quad_met(sector, way)).collect();
    let met: Vec<SmallVec<[Option<u32>; 8]>> = jobs::map(sectors, met_from).await;

    let mut bounces = vec![Bounce::NONE; world.sector_count()];
    for _ in 0..BOUNCES {
        let gather_from = |met: &SmallVec<[Option<u32>; 8]>| {
            let mut bounce = Bounce::NONE;
            for (number, &way) in
                met.iter().zip(&rays).filter_map(|(&quad, way)| Some((quad? as usize, way)))
            {
                let quad = &quads[number];
                let arriving = direct[number] + bounces[quad.face.sector as usize].on(-way);
                bounce.add(
                    arriving * (quad.colour * GAIN).min(Vec3::splat(WHITEST)) / rays.len() as f32,
                    way,
                );
            }
            bounce
        };
        for (&sector, bounce) in sectors.iter().zip(jobs::map(&met, gather_from).await) {
            bounces[sector as usize] = bounce;
        }
    }
    bounces
}

//! Bakes static light into an atlas with a tile for each quad, and onto the furniture.

use glam::{UVec2, Vec3, Vec4, vec3};
use smallvec::{SmallVec, smallvec};
use winze_map::Level;
use winze_platform::jobs;
use winze_world::math::smoothstep;
use winze_world::{CollisionMask, Place, SectorId, World};

use super::bounce::{self, Bounce};
use super::furniture::Bulk;
use super::lighting::{AMBIENT, Lighting, authored};
use super::patches::across;
use super::{
    Furniture, LightDetail, LoadStage, Patch, Piece, Probe, Progress, Quad, Scenery, Source,
};
use crate::assets::textures::Look;

/// The distance between texels, in units, where the level is small enough.
const SPACING: f32 = 2.6;
const COARSE_SPACING: f32 = 8.0;
const LARGEST_TILE: u32 = 24;
/// Larger levels get coarser light, with about this many squares between texels.
const TEXEL_BUDGET: f32 = 0.6e6;
/// Texels further apart than this, in units, cannot show the shade of a corner.
const COARSE: f32 = 9.0;
/// A texel holds the square root of its light over this, which gives the dark the most steps.
const BRIGHTEST: f32 = 4.0;
/// How far the darkness of a corner reaches, and that round a prop, in units.
const CORNER_SHADE: f32 = 5.0;
const PROP_SHADE: f32 = 4.0;
/// How far the shadow of a prop that is not solid may fall, in units.
const PROP_SHADOW: f32 = 18.0;

#[derive(Default)]
pub struct Lightmap {
    pub size: UVec2,
    /// The light, and then the way that it comes from, which is shorter the more sides it has.
    pub texels: Vec<[u8; 4]>,
}

/// A quad's part of the atlas.
#[derive(Clone, Copy)]
struct Tile {
    corner: UVec2,
    size: UVec2,
}

struct Baker<'a> {
    lighting: Lighting<'a>,
    bounces: Vec<Bounce>,
    /// The texels are near enough to each other to show shade and blending.
    is_detailed: bool,
}

/// What is the same for all that meets at one of a quad's corners.
#[derive(Clone, Copy)]
struct Corner {
    normal: Vec3,
    bounced: Vec3,
    /// Multiplies the light on raw rock, so that its colour runs into that of its neighbours.
    blend: Vec3,
}

impl Tile {
    /// Row by row.
    fn texels(self) -> impl Iterator<Item = UVec2> {
        (0..self.size.y).flat_map(move |y| (0..self.size.x).map(move |x| UVec2::new(x, y)))
    }
}

impl Scenery {
    /// Makes the lightmap and the probes, and tells each patch its tile.
    pub(super) async fn bake(&mut self, level: &Level, quads: &[Quad], progress: &Progress) {
        let spacing = match self.detail {
            LightDetail::None => f32::INFINITY,
            LightDetail::Coarse => COARSE_SPACING,
            LightDetail::Full => SPACING,
        };
        let Self { patches, lamps, lightmap, probes, furniture, coverage, .. } = self;
        let (world, lighting) = (level.world(), Lighting::new(level, lamps).await);
        let sectors = Vec::from_iter(coverage.sectors(world));
        // A part of a vast mine has the spacing of the whole, so that its light stays as the part grows.
        let area: f32 = if super::coverage::is_vast(level) {
            rock_area(world)
        } else {
            quads.iter().map(|quad| quad.extent().element_product()).sum()
        };
        let spacing = spacing.max((area / TEXEL_BUDGET).sqrt());
        let (is_detailed, (size, tiles)) = (spacing < COARSE, pack(quads, spacing));
        let bounces = match lamps[..] {
            [] => vec![Bounce::NONE; world.sector_count()],
            _ => bounce::gather(&lighting, &sectors, quads, is_detailed).await,
        };
        let baker = Baker { lighting, bounces, is_detailed };

        *lightmap = Lightmap { size, texels: vec![[0; 4]; 2 * size.element_product() as usize] };
        let bake_sector = |&sector: &SectorId| {
            let [first, end] = [sector, sector + 1]
                .map(|sector| quads.partition_point(|quad| quad.face.sector < sector));
            let (near, mut lit) = (baker.lighting.near(sector), Vec::new());
            for (quad, &tile) in quads[first..end].iter().zip(&tiles[first..end]) {
                baker.light_tile(
                    quad,
                    &patches[quad.patches.start],
                    tile,
                    (&near, furniture),
                    &mut lit,
                );
            }
            (baker.in_air(world.centre(sector), &near), lit)
        };
        *probes = vec![Probe::even(0.5); world.sector_count()];
        let size_of_batch = (sectors.len() / 50).max(64);
        for (number, batch) in sectors.chunks(size_of_batch).enumerate() {
            progress.report(LoadStage::Lighting, number * size_of_batch, sectors.len());
            for (&sector, (probe, lit)) in batch.iter().zip(jobs::map(batch, bake_sector).await) {
                probes[sector as usize] = probe;
                for (at, layers) in lit {
                    for (layer, bytes) in (0..).zip(layers) {
                        lightmap.texels[((layer * size.y + at.y) * size.x + at.x) as usize] = bytes
                    }
                }
            }
        }
        jobs::map(&mut furniture.pieces, |piece| {
            piece.light = piece.probe_points.map(|point| {
                let place = world.move_through_portals(piece.place, point);
                let place = Place {
                    at: place.at.move_towards(world.centre(place.sector).at, 0.4),
                    ..place
                };
                baker.in_air(place, &baker.lighting.near(place.sector))
            });
        })
        .await;
        for (quad, tile) in quads.iter().zip(&tiles) {
            let bounds =
                Vec4::from((tile.corner.as_vec2(), (tile.corner + tile.size - 1).as_vec2())) + 0.5;
            for patch in patches[quad.patches.clone()].iter_mut() {
                patch.tile = bounds;
            }
        }
    }
}

impl Baker<'_> {
    fn in_air(&self, place: Place, sources: &[&Source]) -> Probe {
        let set = self.lighting.level.map().sectors[place.sector as usize].light.unwrap_or(0.0);
        let colour = AMBIENT + authored(set.min(1.0)) + self.bounces[place.sector as usize].mean;
        let mut probe = Probe { colour, way: Vec3::Y * 0.3 };
        self.lighting.add_direct(&mut probe, place, None, sources, &[]);
        Probe { colour: eased(probe.colour), ..probe }
    }

    /// The sectors that share a corner, and are open to each other there.
    fn sectors_at(&self, sector: SectorId, corner: Vec3) -> SmallVec<[SectorId; 8]> {
        let (world, gates) = (self.lighting.level.world(), self.lighting.level.gates());
        let (mut sectors, mut next): (SmallVec<[SectorId; 8]>, _) = (smallvec![sector], 0);
        while let Some(&sector) = sectors.get(next).filter(|_| self.is_detailed && next < 16) {
            next += 1;
            for face in world.faces(sector) {
                let beyond = face
                    .passage(gates, CollisionMask::LIGHT)
                    .filter(|beyond| !sectors.contains(beyond));
                sectors.extend(beyond.filter(|_| world.corners(face).contains(&corner)));
            }
        }
        sectors
    }

    fn corner(&self, quad: &Quad, patch: &Patch, number: usize) -> Corner {
        let (level, at) = (self.lighting.level, quad.corners[number]);
        let (sectors, normal) =
            (self.sectors_at(quad.face.sector, at), patch.rounded_normal(number));
        let bounced =
            sectors.iter().map(|&sector| self.bounces[sector as usize].on(normal)).sum::<Vec3>();
        let mut corner =
            Corner { normal, bounced: bounced / sectors.len() as f32, blend: Vec3::ONE };
        if self.is_detailed
            && !patch.is_pictured()
            && super::bulges::is_raw(level.map().face(quad.face))
        {
            let faces = sectors.iter().flat_map(|&sector| level.world().numbered_faces(sector));
            let meeting = faces.filter(|(_, face)| {
                face.link.is_none() && level.world().corners(face).contains(&at)
            });
            let stones = meeting
                .map(|(id, _)| level.map().face(id).surface)
                .filter(|own| own.material.is_raw());
            let sum =
                stones.fold(Vec4::ZERO, |sum, stone| sum + Look::of(stone).colour.extend(1.0));
            corner.blend = (sum.truncate() / sum.w / (quad.colour + 1e-4))
                .clamp(Vec3::splat(0.35), Vec3::splat(2.5));
        }
        corner
    }

    /// Adds each texel's place in the atlas, and its bytes, to `lit`.
    fn light_tile(
        &self,
        quad: &Quad,
        patch: &Patch,
        tile: Tile,
        (sources, furniture): (&[&Source], &Furniture),
        lit: &mut Vec<(UVec2, [[u8; 4]; 2])>,
    ) {
        let (level, corners) =
            (self.lighting.level, [0, 1, 2, 3].map(|number| self.corner(quad, patch, number)));
        let (centre, set) =
            (level.world().centre(quad.face.sector), &level.map().face(quad.face).light);
        let set = quad.corner_numbers.map(|number| set.get(number).copied().unwrap_or(0.0));
        let pieces =
            furniture.within(quad.face.sector).map(|piece| &furniture.pieces[piece as usize]);
        let bulky: Vec<&Piece> =
            pieces.filter(|piece| self.is_detailed && piece.bulk.is_some()).collect();
        let mut bulks = Vec::new();
        for texel in tile.texels() {
            let point = texel.as_vec2() / (tile.size - 1).as_vec2();
            let mixed = |of: fn(Corner) -> Vec3| across(corners.map(of), point);
            let normal = mixed(|corner| corner.normal).normalize_or(quad.normal(point));
            // Sampling a little way in keeps the rays clear of the neighbouring walls.
            let place = Place { at: quad.point(point).move_towards(centre.at, 0.4), ..centre };
            bulks.clear();
            bulks.extend(bulky.iter().filter_map(|piece| piece.bulk_near(place.at, PROP_SHADOW)));
            let openness = self.openness(place, quad.normal(point), &bulks);
            // Light with no source comes from above and one side. That gives a room its shape even
            // if its author lit it all alike.
            let sourceless = (AMBIENT + authored(across(set, point)))
                * (0.95 + normal.dot(vec3(0.16, 0.3, -0.07)));
            let mut light = Probe {
                colour: (sourceless + mixed(|corner| corner.bounced)) * openness,
                way: (normal + vec3(0.45, 0.9, 0.3).reject_from_normalized(normal)).normalize()
                    * 0.6,
            };
            self.lighting.add_direct(&mut light, place, Some(normal), sources, &bulks);
            light.colour =
                eased(light.colour) * (0.25 + 0.75 * openness) * mixed(|corner| corner.blend);
            lit.push((tile.corner + texel, encode(light)));
        }
    }

    /// 1 in the open, and less in corners and at the feet of props.
    fn openness(&self, place: Place, normal: Vec3, bulks: &[Bulk]) -> f32 {
        if !self.is_detailed {
            return 0.85;
        }
        let world = self.lighting.level.world();
        let lifted = world.move_through_portals(place, place.at + normal * CORNER_SHADE);
        let nearest = bulks.iter().map(|bulk| bulk.distance).fold(PROP_SHADE, f32::min);
        (0.4 + 0.6 * world.clearance(lifted, CORNER_SHADE) / CORNER_SHADE)
            * (0.3 + 0.7 * smoothstep(0.0, PROP_SHADE, nearest))
    }
}

/// In square units, estimated from one sector in sixteen.
fn rock_area(world: &World) -> f32 {
    const STEP: usize = 16;
    let sampled = world.sector_ids().step_by(STEP).flat_map(|sector| world.rock(sector));
    sampled.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum::<f32>() * STEP as f32
}

/// Where many sources meet, as in a tunnel of lava, their sum is eased off.
fn eased(light: Vec3) -> Vec3 {
    light / (1.0 + (light.max_element() - 1.0).max(0.0) * 0.35)
}

fn encode(light: Probe) -> [[u8; 4]; 2] {
    [(light.colour / BRIGHTEST).map(f32::sqrt), light.way * 0.5 + 0.5]
        .map(|value| (value.extend(1.0) * 255.0 + 0.5).as_u8vec4().into())
}

/// Lays a tile for each quad in rows, the tallest first. Gives the atlas's size too.
fn pack(quads: &[Quad], spacing: f32) -> (UVec2, Vec<Tile>) {
    let size = |quad: &Quad| {
        (quad.extent() / spacing + 1.5)
            .as_uvec2()
            .clamp(UVec2::splat(2), UVec2::splat(LARGEST_TILE))
    };
    let mut tiles: Vec<Tile> =
        quads.iter().map(|quad| Tile { corner: UVec2::ZERO, size: size(quad) }).collect();
    let texel_count: usize = tiles.iter().map(|tile| tile.size.element_product() as usize).sum();
    let width = (texel_count.isqrt() as u32).max(LARGEST_TILE).next_power_of_two();
    let mut order: Vec<&mut Tile> = tiles.iter_mut().collect();
    order.sort_by_key(|tile| std::cmp::Reverse(tile.size.y));
    let (mut cursor, mut height) = (UVec2::ZERO, 1);
    for tile in order {
        if cursor.x + tile.size.x > width {
            cursor = UVec2::new(0, height);
        }
        tile.corner = cursor;
        cursor.x += tile.size.x;
        height = height.max(cursor.y + tile.size.y);
    }
    (UVec2::new(width, height), tiles)
}

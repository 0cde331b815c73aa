//! The props and trim of a level, as instances of meshes that are ready to draw.

use glam::{Quat, Vec3};
use winze_map::{Level, Material, Prop};
use winze_world::math::{self, Sphere, polygon};
use winze_world::{Place, SectorId};

use super::{Coverage, Probe, Scenery, Source, trim};
use crate::assets::models::props::{self, PropLook};
use crate::assets::{Handle, Mesh};

/// How far a frame stands in from raw rock, which bulges, in units.
const RAW_INSET: f32 = 0.9;
/// A frame round a portal this wide, in units, has its natural thickness. A wider one has more.
const USUAL_PORTAL: f32 = 28.0;

pub struct Piece {
    pub mesh: Handle<Mesh>,
    pub place: Place,
    pub orientation: Quat,
    pub scale: Vec3,
    /// Its width, height and length, in units.
    pub size: Vec3,
    pub tint: Vec3,
    pub glow: Vec3,
    /// The texture of the rock that it is made of, or 0.
    pub stone_layer: u8,
    pub(super) is_stone: bool,
    pub is_solid: bool,
    /// How much it is lit beyond what is there, so that a landmark is not lost in the dark.
    pub emphasis: f32,
    /// The half size of the box that stands for it in the bake, which rises from its place. Thin things have none.
    pub(super) bulk: Option<Vec3>,
    /// Where its light is sampled, and then what that is.
    pub(super) probe_points: [Vec3; 2],
    pub light: [Probe; 2],
}

#[derive(Default)]
pub struct Furniture {
    pub pieces: Vec<Piece>,
    /// Each sector with the number of each piece that reaches it, in order.
    index: Vec<(SectorId, u32)>,
}

impl Piece {
    pub(super) fn of(prop: &Prop) -> Self {
        use winze_map::PropKind::*;
        let (look, transform) = (PropLook::of(prop), prop.transform());
        Self {
            mesh: prop.kind.into(),
            place: prop.pose.place,
            orientation: prop.pose.orientation(),
            scale: prop.size / prop.kind.natural_size(),
            size: prop.size,
            tint: look.tint,
            glow: look.glow,
            stone_layer: 0,
            is_solid: prop.kind.is_solid(),
            is_stone: prop.kind.is_stone(),
            emphasis: if matches!(
                prop.kind,
                Drill | Headframe | Excavator | Crusher | Ladle | Pump | Cutter
            ) {
                0.5
            } else {
                0.0
            },
            bulk: match prop.kind {
                Cables | Chains | Floodlight | Ladder | Ladle | Truss | Beacon | Crystals => None,
                // Only its deck.
                Catwalk => Some(prop.size * Vec3::new(0.5, 0.5, 0.1)),
                _ => Some(prop.size * Vec3::new(0.42, 0.5, 0.48)),
            },
            probe_points: props::probes(prop.kind).map(|point| transform.transform_point3(point)),
            light: [Probe::even(0.5); 2],
        }
    }

    pub fn bounds(&self) -> Sphere {
        let centre = self.place.at + self.orientation * Vec3::Y * self.size.y / 2.0;
        Sphere { centre, radius: self.size.length() / 2.0 + 1.0 }
    }

    /// Its box as a point sees it, if it has one and that is within `reach`.
    pub(super) fn bulk_near(&self, point: Vec3, reach: f32) -> Option<Bulk> {
        let (half, to_own) = (self.bulk?, self.orientation.conjugate());
        let from = to_own * (point - self.place.at) - Vec3::Y * half.y;
        // It goes on down into the rock.
        let distance =
            (from.abs().with_y(from.y.max(-from.y - 2.0)) - half).max(Vec3::ZERO).length();
        (distance < reach).then_some(Bulk { distance, from, half, to_own })
    }
}

/// A piece's box, and a point beside it.
pub(super) struct Bulk {
    pub distance: f32,
    /// The point, from the middle of the box and in its axes.
    from: Vec3,
    half: Vec3,
    to_own: Quat,
}

impl Bulk {
    /// Whether the line from the point to `offset` from it enters the box.
    pub fn blocks(&self, offset: Vec3) -> bool {
        let line = self.to_own * offset;
        let [low, high] = [-self.half, self.half].map(|side| (side - self.from) / line);
        let (enters, leaves) = (low.min(high).max_element(), low.max(high).min_element());
        enters > 0.0 && enters < leaves.min(1.0)
    }
}

impl Scenery {
    /// Gives each piece of stone the texture of the nearest plain rock in its sector.
    pub(super) fn match_stones(&mut self, level: &Level) {
        use Material::{Basalt, Granite, Ice, Rock, Strata};
        for piece in self.furniture.pieces.iter_mut().filter(|piece| piece.is_stone) {
            let walls = level.map().faces(piece.place.sector).filter(|(_, face)| {
                face.link.is_none()
                    && matches!(face.surface.material, Rock | Strata | Basalt | Granite | Ice)
            });
            let nearest = walls.min_by_key(|&(id, _)| {
                level.world().face(id).centre.distance(piece.place.at).to_bits()
            });
            let texture = nearest.map(|(_, face)| face.surface.material.into());
            piece.stone_layer =
                self.layers.iter().position(|&layer| Some(layer) == texture).unwrap_or(0) as u8;
        }
    }
}

impl Furniture {
    pub async fn of(level: &Level, coverage: &Coverage, has_trim: bool) -> Self {
        let (mut furniture, mut starts) = (Self::default(), vec![0]);
        for prop in &level.map().props {
            match prop.kind.lines_a_portal() {
                _ if !coverage.builds(prop.pose.place.sector) => {}
                true => furniture.pieces.extend(frame(level, prop).iter().map(Piece::of)),
                false => furniture.pieces.push(Piece::of(prop)),
            }
            starts.push(furniture.pieces.len() as u32);
        }
        for sector in coverage.sectors(level.world()) {
            let pieces = level
                .props_in(sector)
                .flat_map(|prop| starts[prop as usize]..starts[prop as usize + 1]);
            furniture.index.extend(pieces.map(|piece| (sector, piece)));
        }
        for (piece, beside) in if has_trim { trim::find(level, coverage).await } else { Vec::new() }
        {
            let number = furniture.pieces.len() as u32;
            furniture.index.extend([(piece.place.sector, number), (beside, number)]);
            furniture.pieces.push(piece);
        }
        furniture.index.sort_unstable();
        furniture.index.dedup();
        furniture
    }

    /// The numbers of the pieces that reach into a sector.
    pub fn within(&self, sector: SectorId) -> impl Iterator<Item = u32> + '_ {
        let first = self.index.partition_point(|&(own, _)| own < sector);
        self.index[first..]
            .iter()
            .take_while(move |&&(own, _)| own == sector)
            .map(|&(_, piece)| piece)
    }
}

/// The light that a prop gives, if any.
pub fn light_of(level: &Level, prop: &Prop) -> Option<Source> {
    let (look, transform) = (PropLook::of(prop), prop.transform());
    let light = look.light?;
    let scale = (prop.size / prop.kind.natural_size()).max_element().clamp(0.5, 1.5);
    Some(Source {
        place: level
            .world()
            .move_through_portals(prop.pose.place, transform.transform_point3(light.at)),
        colour: look.glow / look.glow.max_element().max(0.3) * light.power,
        range: light.range * scale.sqrt(),
        ..Source::default()
    })
}

/// A beam along each edge of the portal that is nearest to the prop, but for one that lies across a floor.
fn frame(level: &Level, prop: &Prop) -> Vec<Prop> {
    let (world, Place { sector, at }) = (level.world(), prop.pose.place);
    let portals = world.faces(sector).iter().filter(|face| face.link.is_some());
    let Some(portal) = portals.min_by_key(|face| face.centre.distance(at).to_bits()) else {
        return vec![*prop];
    };
    let beam = |(start, end): (Vec3, Vec3)| {
        let wall = world.numbered_faces(sector).find(|(_, face)| {
            face.link.is_none()
                && [start, end].iter().all(|corner| world.corners(face).contains(corner))
        });
        let material = wall.map(|(id, _)| level.map().face(id).surface.material);
        let (up, reach) = (portal.centre - math::nearest_on_segment(portal.centre, start, end))
            .normalize_and_length();
        let is_floor = up.y > 0.85
            || matches!(material, Some(Material::Floor | Material::Lava | Material::Water));
        let inset = if material.is_some_and(Material::is_raw) { RAW_INSET } else { 0.0 };
        let at = (start.midpoint(end) + up * inset).move_towards(world.centre(sector).at, 0.1);
        let size = (prop.size * (2.0 * reach / USUAL_PORTAL).clamp(0.8, 1.6))
            .with_z(start.distance(end) + 0.5);
        let pose = winze_map::Pose::new(Place { sector, at }, end - start, up);
        (!is_floor).then_some(Prop { pose, size, ..*prop })
    };
    polygon::edges(world.corners(portal)).filter_map(beam).collect()
}

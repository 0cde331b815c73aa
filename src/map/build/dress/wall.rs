//! A face of rock, as somewhere to put props.

use glam::{Vec2, Vec3, vec2};
use winze_world::math::{self, mean, polygon};
use winze_world::{FaceId, Place};

use crate::{Map, Material, Pose, Prop, PropKind, Surface};

/// Raw rock is drawn bulging into the room, so fittings stand this far off it, in units.
const LIFT: f32 = 1.4;
/// Keeps a prop's place inside its sector, in units.
const SKIN: f32 = 0.15;

/// Spots on it run from 0 to 1 across it, and then along it.
#[derive(Clone, Copy)]
pub struct Wall {
    pub id: FaceId,
    corners: [Vec3; 4],
    pub normal: Vec3,
    pub surface: Surface,
    /// It has no decal or switch for a prop to hide.
    pub is_bare: bool,
    pub has_switch: bool,
}

impl Wall {
    /// It runs along from the edge that starts at its `first` corner. A face that has not four
    /// corners gives a square within it.
    pub fn new(map: &Map, id: FaceId, first: usize) -> Self {
        let (face, normal) = (map.face(id), map.normal(map.face(id)));
        let outline = map.corners(face);
        let corners = if outline.len() == 4 {
            [0, 1, 2, 3].map(|step| outline[(first + step) % 4])
        } else {
            let centre = mean(&outline);
            let rims =
                polygon::edges(&outline).map(|(a, b)| math::nearest_on_segment(centre, a, b));
            let half = rims.map(|rim| rim.distance(centre)).fold(f32::MAX, f32::min) * 0.7;
            let across = Vec3::Y.cross(normal).normalize_or(Vec3::X) * half;
            let along = normal.cross(across);
            [-across - along, across - along, across + along, along - across]
                .map(|out| centre + out)
        };
        let is_bare = face.decal.is_none() && face.trigger.is_none();
        Self {
            id,
            corners,
            normal,
            surface: face.surface,
            is_bare,
            has_switch: face.trigger.is_some(),
        }
    }

    /// A wall runs upward, and a floor or a roof along z.
    pub fn upright(map: &Map, id: FaceId) -> Self {
        let rise = |wall: &Self| wall.along().dot(Vec3::new(0.0, 1.0, -0.3));
        let turns = [1, 2, 3].map(|first| Self::new(map, id, first));
        turns.into_iter().fold(Self::new(map, id, 0), |best, turn| {
            if rise(&turn) > rise(&best) { turn } else { best }
        })
    }

    /// The same face, with across for along.
    pub fn turned(&self) -> Self {
        let [a, b, c, d] = self.corners;
        Self { corners: [b, c, d, a], ..*self }
    }

    pub fn point(&self, [across, along]: [f32; 2]) -> Vec3 {
        let [a, b, c, d] = self.corners;
        a.lerp(b, across).lerp(d.lerp(c, across), along)
    }

    fn along(&self) -> Vec3 {
        (self.point([0.5, 1.0]) - self.point([0.5, 0.0])).normalize_or(Vec3::NEG_Z)
    }

    /// Across and along, in units.
    pub fn size(&self) -> Vec2 {
        let span = |from, to| self.point(from).distance(self.point(to));
        vec2(span([0.0, 0.5], [1.0, 0.5]), span([0.5, 0.0], [0.5, 1.0]))
    }

    pub fn is_raw(&self) -> bool {
        self.surface.material.is_raw()
    }

    pub fn is_liquid(&self) -> bool {
        matches!(self.surface.material, Material::Lava | Material::Water)
    }

    /// Whether things can be fixed to it.
    pub fn is_firm(&self) -> bool {
        !self.is_liquid() && !matches!(self.surface.material, Material::Daylight | Material::Energy)
    }

    /// Standing out from a spot, and facing along. A prop of stone has the wall's own colour.
    pub fn prop(&self, kind: PropKind, spot: [f32; 2]) -> Prop {
        let is_stone = kind.is_stone();
        let lift = if self.is_raw() && !is_stone && !kind.is_solid() && kind != PropKind::Crystals {
            LIFT
        } else {
            SKIN
        };
        let place = Place { sector: self.id.sector, at: self.point(spot) + self.normal * lift };
        let forward = self.along().reject_from_normalized(self.normal);
        let prop = Prop::new(kind, Pose::new(place, forward, self.normal));
        Prop { colour: self.surface.stone_colour().filter(|_| is_stone), ..prop }
    }

    /// Props end to end, from one end of it to the other.
    pub fn run(&self, kind: PropKind, across: f32) -> impl Iterator<Item = Prop> + '_ {
        let line = self.point([across, 1.0]) - self.point([across, 0.0]);
        let pieces = (line.length() / kind.natural_size().z).round().clamp(1.0, 8.0);
        (0..pieces as u8).map(move |piece| {
            let prop = self.prop(kind, [across, (f32::from(piece) + 0.5) / pieces]);
            let size = prop.size.with_z(line.length() / pieces + 0.6);
            Prop { pose: Pose { forward: line, ..prop.pose }, size, ..prop }
        })
    }

    /// A prop in the middle, made smaller if it would overhang.
    pub fn fitted(&self, kind: PropKind, largest: f32) -> Prop {
        let prop = self.prop(kind, [0.5, 0.5]);
        let scale = (self.size() * 0.9 / vec2(prop.size.x, prop.size.z)).min_element().min(largest);
        Prop { size: (prop.size * scale).with_y(prop.size.y * scale.min(1.0)), ..prop }
    }
}

//! Digging that finds its own room: it tries wall after wall until nothing is in the way.

use std::ops::Range;

use super::*;

/// The sectors of a room, or of a tunnel.
pub type Site = Range<SectorId>;
/// A site, and the side of it that is wanted, as a direction in the world.
pub type Side = (Site, Vec3);

/// No edge of a wall that is dug through is shorter, in units.
const LEAST_EDGE: f32 = 17.0;
/// How many walls are tried at each end of a tunnel that has two.
const WALLS_TRIED: usize = 10;

/// What a tunnel looks like.
#[derive(Clone)]
pub struct Road {
    pub outline: Outline,
    pub lining: Lining,
    pub lamp: Surface,
}

/// A tunnel that has been dug, with its sectors in order.
pub struct Way(pub Vec<SectorId>);

pub fn side(chamber: &Chamber, way: Vec3) -> Side {
    (chamber.sectors(), way)
}

fn corners(map: &Map, face: FaceId) -> Vec<Vec3> {
    map.face_info(face).expect("it has been dug").corners().collect()
}

pub fn middle(map: &Map, face: FaceId) -> Vec3 {
    let corners = corners(map, face);
    corners.iter().sum::<Vec3>() / corners.len() as f32
}

/// The bare walls of a site that are large enough for a tunnel, from the wanted side on.
pub fn bare_walls(map: &Map, (site, way): &Side) -> Vec<FaceId> {
    let centre = site.clone().map(|sector| map.centre(sector).at).sum::<Vec3>() / site.len() as f32;
    let is_bare = |face: &winze::map::FaceInfo| {
        let corners = corners(map, face.id());
        let edge = |index: usize| corners[index].distance(corners[(index + 1) % corners.len()]);
        face.link().is_none()
            && face.decal().is_none()
            && face.trigger().is_none()
            && ![Material::Lava, Material::Water, Material::Daylight]
                .contains(&face.surface().material())
            && (0..corners.len()).all(|index| edge(index) > LEAST_EDGE)
    };
    let faces = site.clone().flat_map(|sector| map.faces_of(sector).expect("it has been dug"));
    let misfit = |face: &winze::map::FaceInfo| {
        let outward = (middle(map, face.id()) - centre).normalize_or_zero() - face.normal();
        (3.0 - outward.dot(way.normalize())).to_bits()
    };
    let mut walls: Vec<_> = faces.filter(is_bare).map(|face| (misfit(&face), face.id())).collect();
    walls.sort_by_key(|&(misfit, _)| misfit);
    walls.into_iter().map(|(_, wall)| wall).collect()
}

/// The corners of the box round a sector.
fn extent(map: &Map, sector: SectorId) -> [Vec3; 2] {
    let corners = map.faces_of(sector).expect("it has been dug").flat_map(|face| face.corners());
    corners.fold([Vec3::MAX, Vec3::MIN], |[low, high], at| [low.min(at), high.max(at)])
}

/// Whether all from sector `first` on keeps clear of the rest. A mouth may touch what it leaves.
fn is_clear(map: &Map, first: SectorId, hosts: &[&Site]) -> bool {
    let boxes: Vec<_> =
        (0..map.sector_count() as SectorId).map(|sector| extent(map, sector)).collect();
    let neighbours = |sector| map.neighbours(sector).expect("it has been dug");
    let is_host = |old: SectorId| {
        hosts
            .iter()
            .flat_map(|&site| site.clone())
            .any(|own| boxes[own as usize] == boxes[old as usize])
    };
    (first..boxes.len() as SectorId).all(|new| {
        let is_mouth = neighbours(new)
            .flat_map(|next| neighbours(next).chain([next]))
            .any(|near| near < first);
        let [low, high] = boxes[new as usize];
        (0..first).all(|old| {
            let [other_low, other_high] = boxes[old as usize];
            low.cmpgt(other_high - 1.0).any()
                || high.cmplt(other_low + 1.0).any()
                || (is_mouth && is_host(old))
        })
    })
}

/// Keeps the first of `choices` that can be dug, and runs into nothing.
#[track_caller]
pub fn first_that_fits<Choice, Dug>(
    map: &mut Map,
    hosts: &[&Site],
    choices: impl IntoIterator<Item = Choice>,
    dig: impl Fn(&mut Map, Choice) -> Option<Dug>,
) -> Dug {
    let found = choices.into_iter().find_map(|choice| {
        let mut trial = map.clone();
        let dug = dig(&mut trial, choice)?;
        is_clear(&trial, map.sector_count() as SectorId, hosts).then_some((trial, dug))
    });
    let Some((fitted, dug)) = found else { panic!("{}: there is no room for this", map.title()) };
    *map = fitted;
    dug
}

pub fn wall_pairs(map: &Map, from: &Side, to: &Side) -> Vec<[FaceId; 2]> {
    let [from, to] = [from, to].map(|side| bare_walls(map, side));
    let mut ranks: Vec<_> = (0..from.len().min(WALLS_TRIED))
        .flat_map(|a| (0..to.len().min(WALLS_TRIED)).map(move |b| (a, b)))
        .collect();
    ranks.sort_by_key(|(a, b)| a + b);
    ranks.into_iter().map(|(a, b)| [from[a], to[b]]).filter(|[a, b]| a != b).collect()
}

impl Road {
    pub fn new(outline: Outline, lining: Lining, lamp: impl Into<Surface>) -> Self {
        Self { outline, lining, lamp: lamp.into() }
    }

    fn finish(&self, tunnel: &mut Tunnel) -> Way {
        light(tunnel, 3, self.lamp);
        Way(tunnel.sectors().map(|(sector, _)| sector).collect())
    }

    /// Joins two sites by a curve.
    #[track_caller]
    pub fn link(&self, map: &mut Map, from: Side, to: Side) -> Way {
        let pairs = wall_pairs(map, &from, &to);
        first_that_fits(map, &[&from.0, &to.0], pairs, |map, [start, end]| {
            Some(self.finish(adit(map, start, &self.outline, self.lining).ok()?.lead_to(end).ok()?))
        })
    }

    /// Digs on from a site by `course`, and opens into a new room.
    #[track_caller]
    pub fn branch(
        &self,
        map: &mut Map,
        from: Side,
        course: impl Fn(&mut Tunnel) -> Built,
        shape: &Shape,
        lining: Lining,
    ) -> (Way, Chamber) {
        let walls = bare_walls(map, &from);
        first_that_fits(map, &[&from.0], walls, |map, wall| {
            let mut tunnel = adit(map, wall, &self.outline, self.lining).ok()?;
            course(&mut tunnel).ok()?;
            let chamber = tunnel.open_into(shape, lining, [0.0, 0.1, 1.0]).ok()?;
            Some((self.finish(&mut tunnel), chamber))
        })
    }
}

impl Way {
    /// The portal from its sector of this number to the next.
    pub fn portal(&self, map: &Map, number: usize) -> FaceId {
        let mut faces = map.faces_of(self.0[number]).expect("it has been dug");
        faces.find(|face| face.link() == Some(self.0[number + 1])).expect("they are linked").id()
    }

    /// Puts a door or a wall at its start.
    pub fn bar(
        &self,
        map: &mut Map,
        barrier: impl Into<Barrier>,
        surface: impl Into<Surface>,
    ) -> &Self {
        map.bar(self.portal(map, 0), barrier, surface);
        self
    }

    pub fn lock(&self, map: &mut Map, key: Key) -> &Self {
        self.bar(map, Barrier::keyed(key), Material::Door)
    }

    /// Makes its middle refill the ship's energy.
    pub fn recharge(&self, map: &mut Map) -> &Self {
        let sector = self.0[self.0.len() / 2];
        let faces = map.faces_of(sector).expect("it has been dug");
        for wall in
            faces.filter(|face| face.link().is_none()).map(|face| face.id()).collect::<Vec<_>>()
        {
            map.paint(wall, Material::Energy);
        }
        map.make_recharge_room(sector);
        self
    }
}

/// As [`secret`], wherever on this side there is room.
#[track_caller]
pub fn cache(map: &mut Map, side: Side, barrier: BarrierKind, disguise: Surface, items: &[Item]) {
    let walls = bare_walls(map, &side);
    first_that_fits(map, &[&side.0], walls, |map, wall| {
        secret(map, wall, barrier, disguise, items).ok()
    });
}

/// As [`way_out`], likewise.
#[track_caller]
pub fn exit_from(map: &mut Map, side: Side, ramp: f32) {
    let walls = bare_walls(map, &side);
    first_that_fits(map, &[&side.0], walls, |map, wall| way_out(map, wall, ramp).ok());
}

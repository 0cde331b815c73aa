//! Furnishes a whole mine with props. It tells rooms from tunnels by their shape, so it needs no
//! help from whatever dug them.

mod landmarks;
mod lines;
mod rooms;
mod tunnels;
mod wall;

use glam::Vec3;
use rustc_hash::FxHashMap;
use winze_platform::jobs;
use winze_world::math::{Rng, Sphere, area_vector, mean};
use winze_world::{FaceId, Place, SectorId, shape};

use super::rounded;
use crate::{Colour, Habit, Item, Map, Material, Pose, Prop, PropKind};
use wall::Wall;

/// A sector whose middle is this far from all its rock, in units, is a room even with two portals.
const ROOMY: f32 = 21.0;
/// Of a larger mine, only about this many sectors are dressed, so that its file stays a sane size.
const MAX_DRESSED: f32 = 20_000.0;
/// Every den's lights have the colour of a call.
const DEN_VIOLET: Colour = Colour(0xa0_60ff);

/// How [`Map::dress`] is to furnish a mine.
#[derive(Clone, Debug)]
pub struct Decor {
    seed: u64,
    paint: Colour,
    warm: Colour,
    cold: Colour,
    landmarks: Vec<PropKind>,
}

impl Decor {
    /// Yellow machines, amber and ice-blue lights, and every kind of landmark.
    pub fn new(seed: u64) -> Self {
        use PropKind::*;
        Self {
            seed,
            paint: Colour(0xc0_8c30),
            warm: Colour(0xff_a850),
            cold: Colour(0x70_c8ff),
            landmarks: vec![Drill, Geode, Headframe, Crusher, Excavator, Ladle, Tank, Pump],
        }
    }

    /// The colour of the machines.
    #[must_use]
    pub fn with_paint(self, paint: Colour) -> Self {
        Self { paint, ..self }
    }

    /// The props' own lights are `cold` where the mine's lamps are warm, and `warm` elsewhere.
    #[must_use]
    pub fn with_lights(self, warm: Colour, cold: Colour) -> Self {
        Self { warm, cold, ..self }
    }

    /// The rooms take these in turn, each the first that fits.
    #[must_use]
    pub fn with_landmarks(self, landmarks: &[PropKind]) -> Self {
        Self { landmarks: landmarks.to_vec(), ..self }
    }
}

/// A room, or a tunnel from one room to the next.
struct Site {
    sectors: Vec<SectorId>,
    is_room: bool,
    /// Of its props' lights.
    accent: Colour,
}

struct Dresser<'a> {
    map: &'a Map,
    decor: &'a Decor,
    rng: Rng,
    props: Vec<Prop>,
    /// What solid props must keep clear of, by its sector.
    occupants: FxHashMap<SectorId, Vec<Sphere>>,
    /// The sectors where robots sleep.
    dens: Vec<SectorId>,
    /// That of each sector's site.
    accents: Vec<Colour>,
    next_landmark: usize,
}

impl Map {
    /// Lines the tunnels with supports, rails, pipes and lights, and gives each room machines, rocks
    /// and a landmark. Solid props keep clear of doorways, switches and all that has been placed, so
    /// call it last. Over 20,000 sectors, it dresses only some of the tunnels and rooms.
    pub fn dress(&mut self, decor: &Decor) {
        jobs::block_on(self.dress_async(decor));
    }

    pub(crate) async fn dress_async(&mut self, decor: &Decor) {
        let props = self.dressing(decor).await;
        self.props.extend(props);
    }

    async fn dressing(&self, decor: &Decor) -> Vec<Prop> {
        let sleepers = self.things.iter().filter(|thing| thing.habit == Habit::Sleep);
        let mut dresser = Dresser {
            map: self,
            decor,
            rng: Rng::new(decor.seed, 0),
            props: Vec::new(),
            occupants: occupants(self),
            dens: sleepers.map(|thing| thing.pose.place.sector).collect(),
            accents: vec![decor.warm; self.sectors.len()],
            next_landmark: 0,
        };
        dresser.dens.sort_unstable();
        let sites = sites(self, decor);
        for (site, &sector) in
            sites.iter().flat_map(|site| site.sectors.iter().map(move |sector| (site, sector)))
        {
            dresser.accents[sector as usize] = site.accent;
        }
        for site in sites {
            jobs::checkpoint().await;
            // Each has its own stream, so that a change to one leaves the others as they were.
            dresser.rng = Rng::new(decor.seed, site.sectors[0].into());
            match dresser.rng.chance(MAX_DRESSED / self.sectors.len() as f32) {
                true if site.is_room => dresser.dress_room(&site),
                true => dresser.dress_tunnel(&site),
                false => {}
            }
        }
        dresser.props
    }

    /// The sectors of each room.
    #[cfg(test)]
    pub(crate) fn rooms(&self) -> impl Iterator<Item = Vec<SectorId>> {
        let sites = sites(self, &Decor::new(0)).into_iter();
        sites.filter(|site| site.is_room).map(|site| site.sectors)
    }

    /// A prop in the middle of a face, upright where that is a wall.
    pub fn prop_on(&self, face: FaceId, kind: PropKind) -> Prop {
        let wall = Wall::upright(self, face);
        tidy(wall.prop(kind, [0.5, 0.5]))
    }
}

fn occupants(map: &Map) -> FxHashMap<SectorId, Vec<Sphere>> {
    let things = map.things.iter().map(|thing| match thing.item {
        item if item.is_boss() || item == Item::Reactor => (thing.pose.place, 26.0),
        _ => (thing.pose.place, 8.0),
    });
    let starts = map.start.iter().chain(&map.secret_return);
    let starts = starts.chain(&map.coop_starts).chain(&map.dogfight_starts);
    let lamps = map.lamps.iter().map(|lamp| (lamp.place, 3.0));
    let mut occupants = FxHashMap::<_, Vec<_>>::default();
    for (place, radius) in things.chain(starts.map(|pose| (pose.place, 16.0))).chain(lamps) {
        occupants.entry(place.sector).or_default().push(Sphere { centre: place.at, radius });
    }
    occupants
}

fn is_room(map: &Map, sector: SectorId) -> bool {
    let centre = map.centre(sector).at;
    let is_far = |face| {
        let corners = map.corners(face);
        area_vector(&corners).normalize_or_zero().dot(centre - mean(&corners)) > ROOMY
    };
    let faces = || map.faces(sector).map(|(_, face)| face);
    faces().filter(|face| face.link.is_some()).count() > 2
        || faces().filter(|face| face.link.is_none()).all(is_far)
}

fn sites(map: &Map, decor: &Decor) -> Vec<Site> {
    let ids = 0..map.sectors.len() as SectorId;
    let in_room: Vec<bool> = ids.clone().map(|sector| is_room(map, sector)).collect();
    let mut warmths = vec![0.0; map.sectors.len()];
    for lamp in &map.lamps {
        warmths[lamp.place.sector as usize] += 3.0 * warmth(lamp.colour);
    }
    let (mut sites, mut is_taken) = (Vec::new(), vec![false; map.sectors.len()]);
    for first in ids {
        if std::mem::replace(&mut is_taken[first as usize], true) {
            continue;
        }
        let (mut sectors, is_room, mut next, mut sum) =
            (vec![first], in_room[first as usize], 0, 0.0);
        while let Some(&sector) = sectors.get(next) {
            next += 1;
            sum += warmths[sector as usize];
            for (_, face) in map.faces(sector) {
                sum += match face.decal.unwrap_or(face.surface) {
                    lit if matches!(lit.material, Material::Lamp | Material::Strip) => {
                        lit.colour.map_or(0.2, warmth)
                    }
                    lit => 0.3 * f32::from(lit.material == Material::Lava),
                };
                let alike = face.link.filter(|&beyond| in_room[beyond as usize] == is_room);
                if let Some(beyond) = alike.filter(|&beyond| !is_taken[beyond as usize]) {
                    is_taken[beyond as usize] = true;
                    sectors.push(beyond);
                }
            }
        }
        sectors.sort_unstable();
        sites.push(Site {
            sectors,
            is_room,
            accent: if sum > 0.0 { decor.cold } else { decor.warm },
        });
    }
    sites
}

/// From -1, blue, to 1, red.
fn warmth(colour: Colour) -> f32 {
    colour.linear().x - colour.linear().z
}

/// With the short numbers that a file holds.
fn tidy(prop: Prop) -> Prop {
    let Pose { place, forward, up } = prop.pose;
    let [forward, up] = [forward, up].map(|way| rounded(way.normalize_or_zero()));
    let pose = Pose::mended(Place { at: rounded(place.at), ..place }, forward, up);
    Prop { pose, ..prop.with_size((prop.size * 10.0).round() / 10.0) }
}

impl Dresser<'_> {
    /// Beside a sharp or folded corner a prop's place may have strayed, and is drawn back into its sector.
    fn add(&mut self, mut prop: Prop) {
        let Place { sector, at } = prop.pose.place;
        let (outlines, middle) = (self.map.outlines(sector), self.map.centre(sector).at);
        let hull: Vec<_> =
            outlines.iter().flat_map(|face| shape::fan(face, shape::outward_apex(face))).collect();
        let is_inside = |at: &Vec3| hull.iter().all(|triangle| triangle.height(*at) > 0.01);
        if let Some(at) = [0.0, 0.3, 1.0, 2.0]
            .map(|step| at.move_towards(middle, step))
            .into_iter()
            .find(is_inside)
        {
            prop.pose.place.at = at;
            self.props.push(tidy(prop));
        }
    }

    fn add_lit(&mut self, prop: Prop, colour: Colour) {
        self.add(prop.with_colour(colour));
    }

    /// Somewhere on a face, turned any way, and of about `scale` times its natural size.
    fn scatter(&mut self, kind: PropKind, wall: &Wall, scale: f32) -> Prop {
        let spot = [(); 2].map(|()| self.rng.between(0.22, 0.78));
        let prop = wall.prop(kind, spot);
        let size = prop.size * scale * (Vec3::ONE + self.rng.in_cube() * 0.15);
        let forward = self.rng.direction().reject_from_normalized(prop.pose.up);
        Prop { pose: Pose { forward, ..prop.pose }, size, ..prop }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.below(choices.len())]
    }

    /// Whether a portal is a secret, which no frame or lamp may give away.
    fn is_disguised(&self, portal: FaceId) -> bool {
        let face = self.map.face(portal);
        face.barrier.is_some()
            && face.surface.material != Material::Door
            && !face.surface.is_see_through()
    }

    fn frame(&mut self, portal: FaceId, kind: PropKind) {
        let centre = self.map.centre(portal.sector);
        let at = mean(&self.map.corners(self.map.face(portal))).move_towards(centre.at, 0.5);
        self.add(Prop::new(kind, Pose::new(Place { at, ..centre }, Vec3::NEG_Z, Vec3::Y)));
    }
}

#[cfg(test)]
mod tests;

//! Makes a mine from a seed.
//!
//! It grows a tree of rooms, each at the end of a tunnel that wanders freely. The tree is cut into
//! zones by keyed doors, and each key lies in the zone before its door. Loops and caches are added
//! only within a zone, so the mine can always be finished.

mod claims;
mod dens;
mod digging;
mod encounters;
mod forms;
mod stocking;
mod theme;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::ops::RangeInclusive;

use glam::Vec3;
use winze_platform::jobs;
use winze_world::math::{Rng, Sphere};
use winze_world::{FaceId, Place, SectorId};

use super::build::{Chamber, rounded};
use super::{Key, Map, Pickup, Pose};
use claims::Claims;
use dens::DEN_SECTORS;
use digging::EXIT_SECTORS;
use forms::RoomForm;
use theme::Theme;

/// How many sectors a mine may be asked to have.
pub const SIZES: RangeInclusive<usize> = 10..=200_000;
const KEYS: [(Key, Pickup); 3] =
    [(Key::Blue, Pickup::BlueKey), (Key::Gold, Pickup::GoldKey), (Key::Red, Pickup::RedKey)];
/// After this many failures in a row, a room is taken to be hemmed in.
const PATIENCE: usize = 12;
const SECTORS_PER_DEN: usize = 55;
/// How fast a good pilot runs for the exit, in units a second along the middles of sectors.
const ESCAPE_SPEED: f32 = 92.0;

struct Room {
    chamber: Chamber,
    bounds: Sphere,
    /// The walls that a tunnel may yet start from.
    ports: Vec<FaceId>,
    parent: Option<usize>,
    neighbours: Vec<usize>,
    /// How many keys it takes to get here.
    zone: usize,
    /// Roughly the length of the way from the start, in units.
    depth: f32,
    /// The sectors of the tunnels that lead here.
    tunnels: Vec<SectorId>,
    /// The bays off it where packs sleep.
    dens: Vec<SectorId>,
}

struct Generator {
    map: Map,
    rng: Rng,
    theme: Theme,
    claims: Claims,
    rooms: Vec<Room>,
    size: usize,
    /// The last resort, for what a mine cannot do without: the shortest tunnel, through whatever is
    /// in its way. Rooms that overlap play as well as any.
    is_cramped: bool,
}

fn tidy(place: Place) -> Place {
    Place { at: rounded(place.at), ..place }
}

/// How many robots a mine of this size has unless it is asked for others.
pub fn default_robots(sectors: usize) -> usize {
    sectors / 9
}

/// A mine of exactly `sectors`, which must be within [`SIZES`]. `report` is told how many are dug.
pub fn generate(seed: u64, sectors: usize, robots: usize, report: &mut dyn FnMut(usize)) -> Map {
    jobs::block_on(generate_async(seed, sectors, robots, report))
}

pub async fn generate_async(
    seed: u64,
    sectors: usize,
    robots: usize,
    report: &mut dyn FnMut(usize),
) -> Map {
    let mut stream = 0;
    loop {
        let mut rng = Rng::new(seed, stream);
        let theme = Theme::of(seed, &mut rng);
        let map = Map::new(&format!("{} {seed}", theme.title(&mut rng)));
        let size = sectors.clamp(*SIZES.start(), *SIZES.end());
        let generator = Generator {
            map,
            rng,
            theme,
            claims: Claims::default(),
            rooms: Vec::new(),
            size,
            is_cramped: false,
        };
        if let Some(map) = generator.run(robots, report).await {
            return map;
        }
        stream += 1;
    }
}

impl Map {
    /// The mine that `winze generate` makes. `sectors` is held to between 10 and 200,000, and `robots`
    /// to 50,000. A seed gives the same mine everywhere, within one release.
    pub fn generate(seed: u64, sectors: usize, robots: usize) -> Self {
        generate(seed, sectors, robots.min(super::limits::OBJECTS / 2), &mut |_| ())
    }
}

impl Generator {
    async fn run(mut self, robots: usize, report: &mut dyn FnMut(usize)) -> Option<Map> {
        let form = RoomForm::junction(&self.theme, &mut self.rng);
        let dock = self.map.chamber(Vec3::ZERO, 0.0, &form.shape, form.lining).ok()?;
        self.add_room(dock, &form, None, 0, 0.0);

        let reactor_side = [(450, 5), (110, 3)]
            .into_iter()
            .find(|&(least, _)| self.size >= least)
            .map(|(_, side)| side);
        let finale = reactor_side.map_or(7, |side| (side * side * 3) as usize + 14) + EXIT_SECTORS;
        let dens = self.size / SECTORS_PER_DEN;
        let body = self.size.saturating_sub(finale + self.size / 25 + dens * DEN_SECTORS);
        let zones = 1 + [120, 330, 600].iter().filter(|&&least| self.size >= least).count();
        for zone in 0..zones {
            self.grow_zone(zone, self.size - body * (zone + 1) / zones, report).await;
        }
        let reactor = self.dig_finale(reactor_side)?;
        jobs::checkpoint().await;
        self.dig_dens(dens);
        self.use_up_sectors(report).await?;
        self.stock(reactor, robots);
        self.set_times(reactor, robots);

        // The ship starts at the back of the dock, facing a way out of it.
        let way_out = self
            .map
            .faces(0)
            .find(|(_, face)| face.link.is_some())
            .map(|(_, face)| -self.map.normal(face))?;
        let up = if way_out.y.abs() > 0.9 { Vec3::Z } else { Vec3::Y };
        self.map
            .set_start(Pose::new(Place { sector: 0, at: way_out * -14.0 }, way_out, up))
            .ok()?;
        self.map.dress_async(&self.theme.decor(&mut self.rng)).await;
        Some(self.map)
    }

    /// Adds rooms until only `reserve` sectors are left.
    async fn grow_zone(&mut self, zone: usize, reserve: usize, report: &mut dyn FnMut(usize)) {
        let earlier = self.rooms.len();
        if zone > self.rooms[earlier - 1].zone + 1 {
            return;
        }
        let (mut growing, mut failures) = (Vec::from_iter((zone == 0).then_some(0)), 0);
        while failures < PATIENCE * PATIENCE && self.map.sector_count() + reserve + 8 < self.size {
            jobs::checkpoint().await;
            let pick = if self.rng.chance(0.45) {
                growing.len().saturating_sub(1)
            } else {
                self.rng.below(growing.len().max(1))
            };
            // A zone that has no room to grow from gets a door from one of the later rooms before it.
            let parent = growing
                .get(pick)
                .copied()
                .unwrap_or_else(|| earlier - 1 - self.rng.below(earlier.div_ceil(2)));
            let grown = (0..PATIENCE).find_map(|_| {
                let form = RoomForm::any(&self.theme, &mut self.rng);
                self.branch(parent, zone, form, reserve)
            });
            match grown {
                Some(room) => {
                    (0..5).find_map(|_| self.close_loop(room, reserve));
                    growing.push(room);
                    failures = 0;
                    report(self.map.sector_count());
                }
                None => {
                    failures += 1;
                    if pick < growing.len() {
                        growing.swap_remove(pick);
                    }
                }
            }
        }
    }

    /// Tries `step` on each room in turn, and then once more with no regard for what is in the way.
    fn insist<T>(
        &mut self,
        rooms: &[usize],
        mut step: impl FnMut(&mut Self, usize) -> Option<T>,
    ) -> Option<(usize, T)> {
        let found = [false, true].into_iter().find_map(|is_cramped| {
            self.is_cramped = is_cramped;
            rooms
                .iter()
                .flat_map(|&room| [room; PATIENCE])
                .find_map(|room| Some((room, step(self, room)?)))
        });
        self.is_cramped = false;
        found
    }

    /// The reactor's room, and the exit a few rooms back from it.
    fn dig_finale(&mut self, side: Option<i32>) -> Option<usize> {
        let zone = self.rooms.last()?.zone;
        let mut deepest: Vec<usize> =
            (0..self.rooms.len()).filter(|&room| self.rooms[room].zone == zone).collect();
        deepest.sort_by_key(|&room| Reverse(self.rooms[room].depth.to_bits()));
        let (_, reactor) = self.insist(&deepest, |this, room| {
            let form = match side {
                Some(side) => RoomForm::for_reactor(&this.theme, &mut this.rng, side),
                None => RoomForm::junction(&this.theme, &mut this.rng),
            };
            this.branch(room, zone, form, EXIT_SECTORS)
        })?;
        let mut way_back: Vec<usize> =
            std::iter::successors(Some(reactor), |&room| self.rooms[room].parent).take(5).collect();
        way_back.reverse();
        self.insist(&way_back, Self::dig_exit)?;
        Some(reactor)
    }

    /// The countdown, from the way out of the reactor's room; and the par, from all that there is to do.
    fn set_times(&mut self, reactor: usize, robots: usize) {
        let (map, start) = (&self.map, self.rooms[reactor].chamber.sector(Vec3::ZERO));
        let (mut seen, mut frontier) =
            (HashSet::from([start]), BinaryHeap::from([Reverse((0, start))]));
        let mut distance = 0;
        while let Some(Reverse((so_far, sector))) = frontier.pop() {
            distance = so_far;
            // The exit is the only trigger.
            if map.faces(sector).any(|(_, face)| face.trigger.is_some()) {
                break;
            }
            for next in map
                .faces(sector)
                .filter_map(|(_, face)| face.link)
                .filter(|&next| seen.insert(next))
            {
                frontier.push(Reverse((
                    so_far + map.centre(sector).at.distance(map.centre(next).at) as u32,
                    next,
                )));
            }
        }
        let escape = distance as f32 / ESCAPE_SPEED + 1.0;
        self.map.set_countdown(
            [3.2, 2.4, 1.7, 1.5, 1.35].map(|slack| (escape * slack).max(slack * 6.0).round()),
        );
        self.map.set_par((self.size as f32 * 0.03 + robots as f32 * 0.15).ceil() * 10.0 + 10.0);
    }

    /// Spends what is left on loops and caches.
    async fn use_up_sectors(&mut self, report: &mut dyn FnMut(usize)) -> Option<()> {
        while let left @ 1.. = self.size - self.map.sector_count() {
            jobs::checkpoint().await;
            let rooms: Vec<usize> =
                (0..PATIENCE).map(|_| self.rng.below(self.rooms.len())).collect();
            if left > 16 && self.rng.chance(0.3) && self.close_loop(rooms[0], 0).is_some() {
                continue;
            }
            let sectors = if left > 7 { 3 + self.rng.below(3) } else { left };
            let (_, cache) = self.insist(&rooms, |this, room| this.hide_cache(room, sectors))?;
            self.put_treasure(cache);
            report(self.map.sector_count());
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Level, Report};

    #[test]
    fn a_mine_has_the_size_and_the_robots_asked_for_and_needs_no_repair() {
        for (seed, sectors) in (0..).zip((10..60).chain([109, 110, 120, 333, 450, 700, 3000])) {
            let map = generate(seed, sectors, sectors / 7, &mut |_| ());
            assert_eq!(Map::from_text(&map.to_text(), "").unwrap(), map);
            let report = Report::of("", &Level::new(map, "").unwrap());
            assert_eq!((report.counts.sectors, report.counts.robots), (sectors, sectors / 7));
            assert!(
                report.finishable && report.has_only_detour_warnings(),
                "{seed} {sectors}: {report:?}"
            );
        }
    }

    #[test]
    fn a_seed_gives_one_mine_which_has_loops_keys_and_secrets_and_spreads_along_every_axis() {
        let map = generate(5, 900, 0, &mut |_| ());
        assert!(
            map == generate(5, 900, 0, &mut |_| ()) && map != generate(13, 900, 0, &mut |_| ())
        );
        assert_eq!(map.things.iter().filter_map(|thing| thing.item.key()).count(), 3);
        assert!(
            map.all_faces().any(|(_, face)| face.barrier.is_some()
                && face.surface.material != crate::Material::Door)
        );
        let (low, high) = map
            .vertices
            .iter()
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        assert!((high - low).min_element() > (high - low).max_element() / 4.0);
    }
}

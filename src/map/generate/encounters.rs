//! Puts robots in a generated mine, harder the deeper they are: a lookout in each room, packs in the
//! dens, patrols in the tunnels, and workers at the walls.

use glam::Vec3;
use winze_world::math::mean;
use winze_world::{Place, SectorId};

use super::{Generator, tidy};
use crate::build::rounded;
use crate::{Habit, Item, Pickup, Pose, RobotKind, Thing};

/// Each kind, how deep it first comes, of 1, and how common it is from there on.
const ROBOTS: [(RobotKind, f32, f32); 6] = [
    (RobotKind::Scout, 0.0, 2.5),
    (RobotKind::Gunner, 0.05, 4.0),
    (RobotKind::Rammer, 0.25, 2.0),
    (RobotKind::Ambusher, 0.35, 1.2),
    (RobotKind::MineLayer, 0.5, 0.7),
    (RobotKind::Heavy, 0.6, 1.2),
];
/// Where the robots of a den lie, from the middle of its bay.
const BERTHS: [[f32; 3]; 4] =
    [[8.0, 8.0, 8.0], [-8.0, -8.0, 8.0], [-8.0, 8.0, -8.0], [8.0, -8.0, -8.0]];
/// A tunnel has room for a patrol in each stretch of this many sectors.
const BEAT_SECTORS: usize = 7;
/// Patrols fly whether or not a ship is near, and so cost time in every tick. Those nearest to the
/// start are kept, and the rest stand guard.
const MOST_PATROLS: usize = 48;
/// How far from the rock a worker stands, in units.
const CUTTING_DISTANCE: f32 = 13.0;

/// Somewhere that a robot could be.
#[derive(Clone, Copy)]
struct Post {
    /// Where robots are few, the posts of the lowest rank get them.
    rank: f32,
    /// How far into the mine it is, of 1.
    depth: f32,
    habit: Habit,
    place: Place,
    facing: Vec3,
}

impl Generator {
    /// `order` is the rooms from the start on. The first is left in peace.
    pub(super) fn put_robots(&mut self, order: &[usize], count: usize) {
        let mut posts = Vec::new();
        for (rank, &room) in order.iter().enumerate().skip(1) {
            self.find_posts(room, rank as f32 / (order.len() - 1) as f32, &mut posts);
        }
        let reactor = self
            .map
            .things
            .iter()
            .find(|thing| thing.item == Item::Reactor)
            .map(|thing| thing.pose.place.sector);
        if posts.iter().any(|post| Some(post.place.sector) != reactor) {
            posts.retain(|post| Some(post.place.sector) != reactor);
        }
        posts.sort_by(|a, b| a.rank.total_cmp(&b.rank));
        let mut taken = Vec::from_iter(posts.iter().copied().cycle().take(count));
        let mut patrols =
            Vec::from_iter(taken.iter_mut().filter(|post| post.habit == Habit::Patrol));
        patrols.sort_by_key(|post| post.depth.to_bits());
        patrols.into_iter().skip(MOST_PATROLS).for_each(|post| post.habit = Habit::Still);
        for Post { depth, habit, place, facing, .. } in taken {
            let kind = self.draw_kind(depth, habit);
            let at = place.at + self.rng.in_ball();
            let up = if facing.y.abs() > 0.9 { Vec3::Z } else { Vec3::Y };
            let robot = Thing::new(
                Item::Robot(kind),
                Pose::new(tidy(Place { at, ..place }), rounded(facing), up),
            )
            .with_habit(habit);
            let drop = [Pickup::Shield, Pickup::Shield, Pickup::Energy].get(self.rng.below(7));
            self.map
                .things
                .push(drop.map_or(robot, |&pickup| robot.dropping(Item::Pickup(pickup), 1)));
        }
    }

    fn find_posts(&mut self, room: usize, depth: f32, posts: &mut Vec<Post>) {
        let Self { map, rng, rooms, .. } = self;
        let room = &rooms[room];
        let mut add = |rank, habit, place, facing: Vec3| {
            posts.push(Post { rank, depth, habit, place, facing: facing.normalize_or(Vec3::X) });
        };
        let towards = |from: SectorId, to: SectorId| map.centre(to).at - map.centre(from).at;

        let lookout = room.chamber.sector(rng.in_cube() * 0.7);
        let way_in = room.tunnels.first().map_or(Vec3::X, |&tunnel| towards(lookout, tunnel));
        add(rng.unit() * 0.3, Habit::Still, map.centre(lookout), way_in);
        for &bay in &room.dens {
            // A den is filled together, or not at all.
            let (rank, centre) = (rng.between(0.2, 0.8), map.centre(bay));
            for berth in BERTHS {
                add(
                    rank,
                    Habit::Sleep,
                    Place { at: centre.at + Vec3::from(berth), ..centre },
                    towards(bay, bay - 1),
                );
            }
        }
        for stretch in room.tunnels.chunks(BEAT_SECTORS).filter(|_| room.parent != Some(0)) {
            if let &[.., before, last, _] = stretch {
                add(rng.between(0.2, 1.3), Habit::Patrol, map.centre(last), towards(last, before));
            }
        }
        for sector in room.chamber.sectors().filter(|&sector| sector != lookout) {
            let centre = map.centre(sector);
            let wall = map
                .faces(sector)
                .find(|(_, face)| face.link.is_none() && map.normal(face).y.abs() < 0.5);
            let rank = 0.5 + rng.unit() * room.chamber.sectors().len() as f32 / 4.0;
            match wall.map(|(_, face)| mean(&map.corners(face))).filter(|_| rng.chance(0.5)) {
                Some(seam) => add(
                    rank,
                    Habit::Work,
                    Place { at: seam.move_towards(centre.at, CUTTING_DISTANCE), ..centre },
                    seam - centre.at,
                ),
                None => {
                    add(rank, Habit::Normal, centre, rng.direction() * Vec3::new(1.0, 0.3, 1.0))
                }
            }
        }
    }

    /// Only kinds that hunt are given a habit.
    fn draw_kind(&mut self, depth: f32, habit: Habit) -> RobotKind {
        let suits = |kind| {
            habit == Habit::Normal || !matches!(kind, RobotKind::Ambusher | RobotKind::MineLayer)
        };
        let met = || ROBOTS.iter().filter(|kind| kind.1 <= depth && suits(kind.0));
        let mut draw = self.rng.unit() * met().map(|kind| kind.2).sum::<f32>();
        let kind = met().find(|kind| {
            draw -= kind.2;
            draw <= 0.0
        });
        kind.map_or(RobotKind::Scout, |kind| kind.0)
    }
}

//! Finds the robots near a point or a line.

use glam::Vec3;
use winze_world::math::ray_meets_sphere;

use super::Robots;

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub at: Vec3,
    pub radius: f32,
    pub index: usize,
}

impl Member {
    fn order(&self, other: &Self) -> std::cmp::Ordering {
        self.at.x.total_cmp(&other.at.x).then(self.index.cmp(&other.index))
    }
}

/// The robots in order along x.
#[derive(Clone, Debug, Default)]
pub struct BroadPhase {
    members: Vec<Member>,
    /// For each robot, its place in `members`.
    ranks: Vec<u32>,
    largest_radius: f32,
}

impl BroadPhase {
    /// Brings it up to date. Robots move little in a tick, so each that is awake passes few others.
    pub fn sort(&mut self, robots: &mut Robots) {
        let is_stale = robots.take_rearranged() || self.members.len() != robots.len();
        let member = |index: usize| Member {
            at: robots[index].body.place.at,
            radius: robots[index].body.radius,
            index,
        };
        if is_stale {
            self.members.clear();
            self.members.extend((0..robots.len()).map(member));
            self.members.sort_unstable_by(Member::order);
            return self.renumber();
        }
        for (index, _) in robots.awake() {
            let (moved, mut rank) = (member(index), self.rank(index));
            while rank > 0 && moved.order(&self.members[rank - 1]).is_lt() {
                self.put(rank, self.members[rank - 1]);
                rank -= 1;
            }
            while let Some(&next) =
                self.members.get(rank + 1).filter(|next| next.order(&moved).is_lt())
            {
                self.put(rank, next);
                rank += 1;
            }
            self.put(rank, moved);
        }
    }

    /// For a robot that has been taken out of the list.
    pub(super) fn remove(&mut self, index: usize) {
        self.members.remove(self.rank(index));
        for member in &mut self.members {
            member.index -= usize::from(member.index > index);
        }
        self.renumber();
    }

    fn put(&mut self, rank: usize, member: Member) {
        (self.members[rank], self.ranks[member.index]) = (member, rank as u32);
    }

    fn renumber(&mut self) {
        self.ranks.resize(self.members.len(), 0);
        for (rank, member) in (0..).zip(&self.members) {
            self.ranks[member.index] = rank;
        }
        self.largest_radius = self.members.iter().map(|member| member.radius).fold(0.0, f32::max);
    }

    pub(super) fn members(&self) -> &[Member] {
        &self.members
    }

    pub(super) fn rank(&self, index: usize) -> usize {
        self.ranks[index] as usize
    }

    pub(super) fn largest_radius(&self) -> f32 {
        self.largest_radius
    }

    fn slab(&self, point: Vec3, reach: f32) -> impl Iterator<Item = &Member> {
        let reach = reach + self.largest_radius;
        let first = self.members.partition_point(|member| member.at.x < point.x - reach);
        self.members[first..].iter().take_while(move |member| member.at.x <= point.x + reach)
    }

    /// The robots whose bodies come within `reach` of a point, in space if not through portals.
    pub fn near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = usize> + '_ {
        let near = move |member: &&Member| {
            let apart = reach + member.radius;
            member.at.distance_squared(point) <= apart * apart
        };
        self.slab(point, reach).filter(near).map(|member| member.index)
    }

    /// The robots whose bodies come within `margin` of a line, in space if not through portals.
    pub fn along(
        &self,
        start: Vec3,
        motion: Vec3,
        margin: f32,
    ) -> impl Iterator<Item = usize> + '_ {
        let met = move |member: &&Member| {
            ray_meets_sphere(start - member.at, motion, member.radius + margin).is_some()
        };
        self.slab(start + motion / 2.0, motion.x.abs() / 2.0 + margin)
            .filter(met)
            .map(|member| member.index)
    }
}

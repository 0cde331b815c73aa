//! Keeps bodies apart.

use glam::{Vec3, Vec4};
use winze_world::{Body, CollisionMask, Gates, World};

use super::broad_phase::{BroadPhase, Member};
use super::{Robots, TickContext};

/// Robots avoid each other once in this many ticks. They are slow enough for that.
const SEPARATION_INTERVAL: u64 = 4;
/// The speed at which bodies part, for each unit that they overlap by.
const SEPARATION_RATE: f32 = 8.0;
/// Robots like this many times the distance at which they would touch.
const PERSONAL_SPACE: f32 = 1.7;
/// More than fit round a robot, unless a map has heaped them on one spot.
const MAX_NEIGHBOURS: usize = 48;

/// Working memory, which is no part of the state.
#[derive(Clone, Debug, Default)]
pub struct Separation {
    /// The x, y and z of the broad phase's members, four to a vector.
    lanes: Vec<[Vec4; 3]>,
    /// For each member, whether it moves or has a later neighbour that does.
    is_stirred: Vec<bool>,
}

/// The members after the one of this rank that are within `reach` of it. In a dense pack, most
/// of those that are near along x are far along y or z, so four are ruled out at a time.
fn later_within<'a>(
    lanes: &'a [[Vec4; 3]],
    members: &'a [Member],
    rank: usize,
    reach: f32,
) -> impl Iterator<Item = (usize, &'a Member)> {
    let at = members[rank].at;
    let groups =
        (rank / 4..).zip(&lanes[rank / 4..]).take_while(move |(_, [x, ..])| x.x < at.x + reach);
    groups
        .flat_map(move |(group, &[x, y, z])| {
            let [x, y, z] = [x - at.x, y - at.y, z - at.z];
            let mut near = (x * x + y * y + z * z).cmplt(Vec4::splat(reach * reach)).bitmask();
            std::iter::from_fn(move || {
                let lane = (near != 0).then(|| near.trailing_zeros() as usize)?;
                near &= near - 1;
                Some(group * 4 + lane)
            })
        })
        .filter(move |&other| other > rank)
        .map(|other| (other, &members[other]))
}

/// Marks a member that moves, and the earlier ones that are near enough to be pushed by it.
fn stir(is_stirred: &mut [bool], broad_phase: &BroadPhase, rank: usize) {
    let members = broad_phase.members();
    let (at, reach) = (
        members[rank].at,
        (members[rank].radius + broad_phase.largest_radius()) * PERSONAL_SPACE + 1.0,
    );
    for (is_stirred, earlier) in is_stirred[..=rank].iter_mut().zip(&members[..=rank]).rev() {
        if earlier.at.x < at.x - reach {
            break;
        }
        *is_stirred = *is_stirred || earlier.at.distance_squared(at) < reach * reach;
    }
}

impl Separation {
    /// Tells each robot which way there is more room, and parts those that overlap.
    pub(super) fn run(
        &mut self,
        tick: &TickContext,
        gates: &Gates,
        robots: &mut Robots,
        broad_phase: &BroadPhase,
    ) {
        if !tick.number.is_multiple_of(SEPARATION_INTERVAL) {
            return;
        }
        let (world, members, Self { lanes, is_stirred }) =
            (tick.world(), broad_phase.members(), self);
        let is_moving = |body: &Body| body.velocity != Vec3::ZERO;
        is_stirred.clear();
        is_stirred.resize(members.len(), false);
        robots.for_each_awake(|_, robot| robot.touch.crowding = Vec3::ZERO);
        // Where many are awake, looking at all is quicker than picking some.
        let stirs_all = robots.awake().count() * 4 > members.len();
        if stirs_all {
            is_stirred.fill(true);
        } else {
            for (index, _) in robots.awake().filter(|(_, robot)| is_moving(&robot.body)) {
                stir(is_stirred, broad_phase, broad_phase.rank(index));
            }
        }
        lanes.clear();
        lanes.extend(members.chunks(4).map(|four| {
            let at = |lane: usize| four.get(lane).map_or(Vec3::MAX, |member| member.at);
            [0, 1, 2].map(|axis| Vec4::from([0, 1, 2, 3].map(|lane| at(lane)[axis])))
        }));
        for (rank, a) in members.iter().enumerate() {
            if !is_stirred[rank] {
                continue;
            }
            let reach = (a.radius + broad_phase.largest_radius()) * PERSONAL_SPACE;
            for (later, b) in later_within(lanes, members, rank, reach).take(MAX_NEIGHBOURS) {
                let room = (a.radius + b.radius) * PERSONAL_SPACE;
                if a.at.distance_squared(b.at) >= room * room {
                    continue;
                }
                let Some([first, second]) = robots.pair_mut([a.index, b.index]) else {
                    continue;
                };
                // Robots that stand at their posts stay as their author placed them.
                if !(is_moving(&first.body) || is_moving(&second.body))
                    || !linked(world, gates, &first.body, &second.body)
                {
                    continue;
                }
                if !stirs_all && !is_moving(&second.body) {
                    stir(is_stirred, broad_phase, later);
                }
                let (towards, distance) = (b.at - a.at).normalize_and_length();
                let urge = towards * (1.0 - distance / room) * 2.0;
                first.touch.crowding -= urge;
                second.touch.crowding += urge;
                let mass_ratio = tick.tuning(second.kind).mass / tick.tuning(first.kind).mass;
                separate(&mut first.body, &mut second.body, mass_ratio);
            }
        }
    }
}

/// False for bodies with rock between them, or in different rooms that share a space.
pub fn linked(world: &World, gates: &Gates, first: &Body, second: &Body) -> bool {
    first.place.sector == second.place.sector
        || world.line_is_clear(first.place, second.place, gates, CollisionMask::BODIES)
}

/// Sets two bodies that overlap moving apart, and returns the direction from the first to the
/// second. Only velocities change, so neither is ever pushed into rock. `mass_ratio` is the
/// second's mass over the first's.
pub fn separate(first: &mut Body, second: &mut Body, mass_ratio: f32) -> Option<Vec3> {
    let (towards, distance) = (second.place.at - first.place.at).normalize_and_length();
    let overlap = first.radius + second.radius - distance;
    if overlap <= 0.0 {
        return None;
    }
    let parting = (second.velocity - first.velocity).dot(towards);
    let change = (overlap * SEPARATION_RATE - parting).max(0.0) / (1.0 + mass_ratio);
    first.velocity -= towards * change * mass_ratio;
    second.velocity += towards * change;
    Some(towards)
}

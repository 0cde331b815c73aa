//! Grounds what moves. Each thing stands as a sphere or two, which shade the walls' baked light.

use winze_map::tuning::SHIP;
use winze_sim::game::{Avatar, PlayerView};
use winze_world::Place;

use super::soldiers::InterpolatedSoldier;
use super::{FrameBuilder, between};

/// How far a shadow falls, in units. `shaders/walls.wgsl` fades it out by then.
const REACH: f32 = 34.0;
/// Only the nearest cast one.
const MOST: usize = 12;
const FURTHEST: f32 = 160.0;
/// The height and radius of a soldier's shins, hips and chest, in units.
const SOLDIER_PARTS: [(f32, f32); 3] = [(1.8, 2.3), (6.5, 2.1), (11.0, 2.4)];

/// Unless the camera is `in_person`, the viewer's own body is not drawn, and casts none.
pub fn add(builder: &mut FrameBuilder, viewer: &PlayerView, in_person: bool, alpha: f32) {
    let (world, eye) = (builder.world, builder.camera.place.at);
    let mut casters: Vec<(Place, f32)> = Vec::new();
    let is_near = |at: glam::Vec3| {
        at.distance_squared(eye) < FURTHEST * FURTHEST && builder.may_see(at, REACH)
    };
    match viewer.avatar {
        Avatar::Ship(mine, _) => {
            let robots = mine.robots.iter().filter(|robot| is_near(robot.body.place.at));
            casters.extend(robots.map(|robot| {
                (
                    between(world, robot.previous.0, robot.body.place, alpha),
                    robot.body.radius * 0.85,
                )
            }));
            // A shadow would give a cloaked ship away.
            let ships =
                mine.players.iter().filter(|player| player.is_flying() && player.is_visible());
            let ships = ships
                .filter(|player| in_person || player.id != viewer.id)
                .map(|player| between(world, player.ship.previous, player.ship.body.place, alpha));
            casters.extend(
                ships.filter(|place| is_near(place.at)).map(|place| (place, SHIP.radius * 0.7)),
            );
        }
        Avatar::Soldier(layout, duel) => {
            for soldier in [duel.rival(viewer.id)]
                .into_iter()
                .chain(in_person.then(|| duel.soldier(viewer.id)))
            {
                let at = InterpolatedSoldier::of(soldier, alpha).stance.at;
                let parts = &SOLDIER_PARTS[..if soldier.is_down() { 1 } else { 3 }];
                casters.extend(
                    parts.iter().map(|&(height, radius)| (layout.place(at, height), radius)),
                );
            }
        }
    }
    casters.sort_by_key(|(place, _)| place.at.distance_squared(eye).to_bits());
    for &(place, radius) in casters.iter().take(MOST) {
        builder.add_caster(place, radius, REACH);
    }
}

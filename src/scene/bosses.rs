//! What shows a boss's weak points, its shield, and the attack that is coming.

use glam::{Vec3, vec3};
use winze_map::tuning::{BOSS_FIGHT, BossAttack, BossTuning};
use winze_sim::mine::Robot;
use winze_world::{CollisionMask, Place};

use super::{CALL_VIOLET, FrameBuilder};

const WEAK_POINT: Vec3 = vec3(1.0, 0.8, 0.15);
const WARNING: Vec3 = vec3(1.0, 0.12, 0.04);
/// Between the rings that mark a charge's lane, in units.
const LANE_SPACING: f32 = 22.0;

pub fn add(
    builder: &mut FrameBuilder,
    robots: &[Robot],
    boss: &Robot,
    tuning: &BossTuning,
    place: Place,
) {
    let (radius, seconds) = (boss.body.radius, builder.frame.seconds);
    let Some(draw) = builder.cull_sphere(place, radius * 3.0) else { return };
    for way in boss.weak_points(tuning) {
        let throb = 1.0 + 0.3 * builder.flashes * libm::sinf(seconds * 7.0);
        builder.add_glow(
            draw,
            place.at + way * radius * 1.05,
            radius * 0.5,
            WEAK_POINT * 1.6 * throb,
        );
    }
    if boss.boss.shielded_for > 0.0 {
        builder.add_ring(draw, place.at, radius * 1.5, CALL_VIOLET * 1.2);
        builder.add_glow(draw, place.at, radius * 2.2, CALL_VIOLET * 0.3);
        for escort in robots.iter().filter(|robot| boss.boss.escort.contains(&robot.id)) {
            if builder.world.sight_exact(place, escort.body.place, builder.gates) {
                let start = place.at.move_towards(escort.body.place.at, radius * 1.5);
                builder.add_streak(draw, start, escort.body.place.at, 0.3, CALL_VIOLET * 1.5);
            }
        }
    }
    let Some((attack, progress, target)) = boss.mind.announced() else { return };
    let ahead = target.normalize_or_zero();
    builder.add_ring(draw, place.at, radius * (3.0 - 1.8 * progress), WARNING * (0.4 + progress));
    builder.add_glow(
        draw,
        place.at + ahead * radius * 1.2,
        radius * (0.2 + 0.6 * progress),
        WARNING * 3.0 * progress,
    );
    if attack == BossAttack::Charge {
        let lane = ahead * BOSS_FIGHT.charge_speed * BOSS_FIGHT.charge_time;
        let length = lane.length()
            * builder
                .world
                .trace(place, place.at + lane, builder.gates, CollisionMask::BODIES)
                .fraction;
        for ring in 1..=(length / LANE_SPACING) as u32 {
            builder.add_ring(
                draw,
                place.at + ahead * ring as f32 * LANE_SPACING,
                radius,
                WARNING * 0.5 * progress,
            );
        }
    }
}

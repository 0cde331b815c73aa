//! Random places, for the benchmarks that ask about space.

use rand_core::RngCore;
use rand_pcg::Pcg32;
use winze::glam::Vec3;
use winze::map::Level;
use winze::world::Place;

pub fn signed(rng: &mut Pcg32) -> f32 {
    rng.next_u32() as i32 as f32 / i32::MAX as f32
}

pub fn random_place(level: &Level, rng: &mut Pcg32) -> Place {
    let centre = level.world().centre(rng.next_u32() % level.world().sector_count() as u32);
    let mut nearby = (0..20).map(|_| centre.at + Vec3::from([(); 3].map(|()| signed(rng) * 12.0)));
    Place {
        at: nearby.find(|&at| level.world().holds(centre.sector, at)).unwrap_or(centre.at),
        ..centre
    }
}

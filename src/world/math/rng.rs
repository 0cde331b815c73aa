use glam::Vec3;
use rand_core::RngCore;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// A seeded random stream, small enough to live inside whatever draws from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rng(Pcg32);

impl Rng {
    /// One of many independent streams of the same seed.
    #[inline]
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed, stream))
    }

    /// From 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// Returns a uniform value from `low` to `high`.
    #[inline]
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// A whole number from 0 up to, but not including, `count`.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// Returns true with `probability`, which is from 0 to 1.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// Near enough to a normal distribution with a standard deviation of 1, and never beyond 3.
    #[inline]
    pub fn bell(&mut self) -> f32 {
        self.in_cube().element_sum()
    }

    /// Each coordinate from -1 to 1.
    #[inline]
    pub fn in_cube(&mut self) -> Vec3 {
        Vec3::new(self.unit(), self.unit(), self.unit()) * 2.0 - 1.0
    }

    /// Returns a uniform point in the unit ball.
    #[inline]
    pub fn in_ball(&mut self) -> Vec3 {
        loop {
            let point = self.in_cube();
            if point.length_squared() <= 1.0 {
                return point;
            }
        }
    }

    /// Returns a uniform unit vector.
    #[inline]
    pub fn direction(&mut self) -> Vec3 {
        self.in_ball().normalize_or(Vec3::X)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first outputs of the PCG reference program, so that no upgrade changes a seed's game.
    #[test]
    fn the_stream_is_pcg32() {
        let mut rng = Rng::new(42, 54);
        assert_eq!([rng.0.next_u32(), rng.0.next_u32()], [0xa15c_02b7, 0x7b47_f409]);
    }
}

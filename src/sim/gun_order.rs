use strum::EnumCount;
use winze_map::tuning::Primary;

/// Which guns a player prefers. It decides whether one that he picks up is swapped to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GunOrder {
    pub swaps: bool,
    /// For each gun; 0 is the best.
    pub ranks: [u8; Primary::COUNT],
}

impl GunOrder {
    /// The rank of a gun that is never swapped to, nor from.
    pub const MANUAL: u8 = Primary::COUNT as u8;

    /// Plasma, spread, the rapid gun, the laser. The charge is fired in another way, so nobody is
    /// handed it unasked.
    pub const DEFAULT: Self = Self { swaps: true, ranks: [3, 2, 1, 0, Self::MANUAL] };

    pub fn prefers(self, found: Primary, held: Primary) -> bool {
        let [found, held] = [found, held].map(|gun| self.ranks[gun as usize]);
        self.swaps && found < held && held != Self::MANUAL
    }
}

impl Default for GunOrder {
    fn default() -> Self {
        Self::DEFAULT
    }
}

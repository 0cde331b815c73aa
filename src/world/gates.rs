use serde::Serialize;

/// Numbers the portals that carry a door, a grate or a trigger.
pub type GateId = u32;

bitflags::bitflags! {
    /// The kinds of thing that a gate stops, or that a query asks about.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
    pub struct CollisionMask: u8 {
        /// The camera's view and lamplight, which pass the narrowest crack.
        const LIGHT = 1;
        /// The sight of robots and soldiers.
        const SIGHT = 2;
        /// Noises and calls.
        const SOUND = 4;
        /// Projectiles and blasts.
        const SHOTS = 8;
        /// Ships, robots and soldiers.
        const BODIES = 16;
        /// Only for a gate: each of its faces also stops what that face's `one_way` says.
        const ONE_WAY = 32;
    }
}

/// What each door, grate and wall in a portal stops at one moment. By default, all are open.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Gates(Vec<CollisionMask>);

impl Gates {
    /// Takes one mask for each gate, in the order of [`GateId`].
    pub fn new(stopped: impl IntoIterator<Item = CollisionMask>) -> Self {
        Self(stopped.into_iter().collect())
    }

    /// Whether `gate` stops any kind in `mask`.
    #[inline]
    pub fn stops(&self, gate: GateId, mask: CollisionMask) -> bool {
        self.0.get(gate as usize).is_some_and(|stopped| stopped.intersects(mask))
    }

    /// Sets what `gate` stops. Panics if `gate` was given no mask in [`new`](Self::new).
    #[inline]
    pub fn set(&mut self, gate: GateId, stopped: CollisionMask) {
        self.0[gate as usize] = stopped;
    }
}

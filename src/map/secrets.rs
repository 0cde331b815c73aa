//! Which of a level's gates are secrets. No format marks them, so every level has its count.

use winze_world::GateId;

use super::{BarrierKind, Face, Level, Material};

/// A door that looks like a wall, a wall that is not there, or one that breaks.
fn is_disguised(face: &Face) -> bool {
    face.barrier.is_some_and(|barrier| {
        let is_hidden = match barrier.kind {
            BarrierKind::Door => face.surface.material != Material::Door && !barrier.locked,
            BarrierKind::Illusion | BarrierKind::Blastable => true,
            BarrierKind::Wall => false,
        };
        is_hidden && barrier.key.is_none() && !barrier.open && !face.surface.is_see_through()
    })
}

impl Level {
    /// In order. A ship finds one by flying through it.
    pub fn secrets(&self) -> &[GateId] {
        self.cache.secrets.get_or_init(|| {
            let gates = (0..).zip(self.world().gates());
            let secret = gates.filter(|(_, sides)| {
                sides.iter().any(|&side| is_disguised(self.map().face(side)))
                    && !sides.iter().any(|&side| self.is_exit(side))
            });
            secret.map(|(gate, _)| gate).collect()
        })
    }
}

//! Pairs each portal with the face on its other side.

use glam::Vec3;
use winze_world::FaceId;
use winze_world::math::mean;

use super::{Face, Map};

impl Map {
    /// The face that links back to a portal. Two sectors may share several portals, so the nearest
    /// is meant.
    pub fn back_of(&self, id: FaceId) -> Option<FaceId> {
        let face = self.face(id);
        let beyond = face.link.filter(|&beyond| beyond != id.sector)?;
        let backs = || self.faces(beyond).filter(|(_, other)| other.link == Some(id.sector));
        if backs().count() == 1 {
            return backs().next().map(|(back, _)| back);
        }
        let centre = mean(&self.corners(face));
        let distance = |other: &Face| mean(&self.corners(other)).distance_squared(centre).to_bits();
        backs().min_by_key(|(_, other)| distance(other)).map(|(back, _)| back)
    }
}

/// How two loops that face each other line up: corner `i` of `front` meets corner
/// `(shift - i) mod n` of `back`. Gives the best shift, and the widest gap that it leaves.
pub fn alignment(front: &[Vec3], back: &[Vec3]) -> Option<(usize, f32)> {
    let count = front.len();
    if back.len() != count {
        return None;
    }
    let gaps = |shift: usize| {
        (0..count).map(move |i| front[i].distance(back[(shift + count - i) % count]))
    };
    let shift = (0..count).min_by_key(|&shift| gaps(shift).sum::<f32>().to_bits())?;
    Some((shift, gaps(shift).fold(0.0, f32::max)))
}

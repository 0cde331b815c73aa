//! Ends a tunnel in another face, by a smooth curve.

use glam::{Quat, Vec3};
use winze_world::math::{self, mean};
use winze_world::{FaceId, SectorId};

use super::tunnel::Section;
use super::{BuildError, Lining, MOUTH, Tunnel, prism};
use crate::Map;

impl Map {
    /// Digs a tunnel of the first face's shape between two faces of rock. Where a plain curve is too tight,
    /// it tries more steps, and then going straight out from both or swerving first. Gives its sectors as
    /// [`Tunnel::sectors`] does.
    pub fn connect(
        &mut self,
        from: FaceId,
        to: FaceId,
        lining: Lining,
    ) -> Result<Vec<(SectorId, Quat)>, BuildError> {
        /// In units, and whether both ends then turn to one side.
        const LEADS: [(f32, bool); 6] = [
            (0.0, false),
            (20.0, false),
            (50.0, false),
            (20.0, true),
            (100.0, false),
            (60.0, true),
        ];
        let outline = self.dig(from, lining)?.outline();
        let (heading, offset) = (
            self.dig(to, lining)?.orientation() * Vec3::Z,
            self.dig(to, lining)?.centre() - self.dig(from, lining)?.centre(),
        );
        let side =
            offset.cross(heading).try_normalize().unwrap_or(heading.any_orthonormal_vector());
        let radius = outline.corners().iter().map(|own| own.length()).fold(0.0, f32::max) * 2.0;
        let lead = |tunnel: &mut Tunnel, (length, swerves): (f32, bool)| {
            if length > 0.0 {
                tunnel.extrude(length, (length / 25.0).ceil() as usize)?;
            }
            if swerves {
                tunnel.bend(tunnel.orientation().inverse() * side, 90.0, radius, 4)?;
            }
            Ok(())
        };
        let attempt = |map: &mut Self, leads, has_mouth: bool, fineness: f32| {
            let mut far = map.dig(to, lining)?;
            if has_mouth {
                far.reshape(&outline, MOUTH)?;
            }
            lead(&mut far, leads)?;
            let (end, far) = (far.end(), Vec::from_iter(far.sectors().rev()));
            let mut near = map.dig(from, lining)?;
            lead(&mut near, leads)?;
            let steps = (near.steps_to(end) as f32 * fineness).ceil() as usize;
            Ok(near.join(end, steps)?.sectors().chain(far).collect())
        };
        let mut last = Err(BuildError::AlreadyPortal(to));
        for (leads, has_mouth) in LEADS.into_iter().flat_map(|own| [(own, false), (own, true)]) {
            for fineness in [1.0, 1.7, 0.5, 3.0] {
                let before = self.checkpoint(&[from, to]);
                last = attempt(self, leads, has_mouth, fineness);
                if last.is_ok() {
                    return last;
                }
                self.go_back(before);
            }
        }
        last
    }
}

impl Tunnel<'_> {
    /// Curves round to meet `target`, a face of rock with as many corners, in `steps` sectors.
    pub fn join(&mut self, target: FaceId, steps: usize) -> Result<&mut Self, BuildError> {
        self.map.check_face(target).map_err(BuildError::BadId)?;
        let (mut near, start_corners) = (self.ring(), self.corners());
        let mut last: Vec<u32> = self.map.face(target).corners.iter().rev().copied().collect();
        if last.len() != near.len() {
            return Err(BuildError::CornersDiffer(near.len(), last.len()));
        }
        let position = |vertex: &u32| self.map.vertices[*vertex as usize];
        let end = mean(&last.iter().map(position).collect::<Vec<_>>());
        let arrival = self.map.normal(self.map.face(target));
        let frames = curve(self.centre(), self.orientation(), end, arrival, steps.max(1));
        let local = |(centre, orientation): (Vec3, Quat), corner: Vec3| {
            orientation.inverse() * (corner - centre)
        };
        let from: Vec<Vec3> =
            start_corners.iter().map(|&corner| local(frames[0], corner)).collect();
        let mut to: Vec<Vec3> =
            last.iter().map(|v| local(frames[frames.len() - 1], position(v))).collect();

        // Pair the corners in the way that needs the least twisting, and spread that twist evenly.
        let paired = |shift: usize| from.iter().zip(to.iter().cycle().skip(shift));
        let misfit = |&shift: &usize| {
            paired(shift).map(|(a, b)| a.distance_squared(*b)).sum::<f32>().to_bits()
        };
        let shift = (0..from.len()).min_by_key(misfit).unwrap_or(0);
        let twist = libm::atan2f(
            paired(shift).map(|(a, b)| a.cross(*b).z).sum(),
            paired(shift).map(|(a, b)| a.dot(*b)).sum(),
        );
        last.rotate_left(shift);
        to.rotate_left(shift);

        self.advance(Some(target), |map| {
            let section = |(step, &(centre, orientation)): (usize, &(Vec3, Quat))| {
                let fraction = step as f32 / (frames.len() - 1) as f32;
                let rolled = orientation * math::rotation(Vec3::Z * twist * fraction);
                let untwist = math::rotation(Vec3::Z * -twist);
                let blend =
                    from.iter().zip(&to).map(|(a, b)| a.lerp(untwist * *b, fraction).with_z(0.0));
                let far = if fraction < 1.0 {
                    map.add_vertices(blend.map(|c| centre + rolled * c))
                } else {
                    last.clone()
                };
                Section {
                    loops: prism(&std::mem::replace(&mut near, far.clone()), &far),
                    up: rolled * Vec3::Y,
                }
            };
            frames.iter().enumerate().skip(1).map(section).collect()
        })
    }
}

/// Points along a cubic curve, each with an orientation that has rolled as little as it can.
fn curve(
    start: Vec3,
    orientation: Quat,
    end: Vec3,
    arrival: Vec3,
    steps: usize,
) -> Vec<(Vec3, Quat)> {
    let departure = orientation * Vec3::NEG_Z;
    // Handles of this length make a straight, a quarter turn and a U-turn all nearly circular.
    let handle = start.distance(end) * (0.4 + 0.27 * (-departure.dot(arrival)).max(0.0));
    let controls = [start, start + departure * handle, end - arrival * handle, end];
    let mut orientation = orientation;
    let frame = |step: usize| {
        let t = step as f32 / steps as f32;
        let [a, b, c] = [0, 1, 2].map(|i| controls[i].lerp(controls[i + 1], t));
        let (behind, ahead) = (a.lerp(b, t), b.lerp(c, t));
        orientation = math::rotation(math::turn_between(orientation * Vec3::NEG_Z, ahead - behind))
            * orientation;
        (behind.lerp(ahead, t), orientation)
    };
    (0..=steps).map(frame).collect()
}

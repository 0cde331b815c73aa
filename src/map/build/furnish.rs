//! Paints faces and places things.

use winze_world::math::{area_vector, mean};
use winze_world::{FaceId, Place, SectorId};

use super::{BuildError, Lining, rounded};
use crate::alignment::{Layer, Uvs};
use crate::reading::expect_id;
use crate::{
    Action, Barrier, COORDINATE_LIMIT, Lamp, Map, Material, Pose, Prop, RobotKind, Role, Surface,
    Thing, Trigger, limits,
};

/// NaN becomes 0.
fn within_limits(amount: f32) -> f32 {
    if amount > 0.0 { amount.min(COORDINATE_LIMIT) } else { 0.0 }
}

impl Map {
    /// Changes what a face is made of.
    #[track_caller]
    pub fn paint(&mut self, face: FaceId, surface: impl Into<Surface>) {
        expect_id(self.check_face(face));
        let (face, surface) = (self.face_mut(face), surface.into());
        if face.skin.take().is_some() || face.surface != surface {
            face.align(Layer::Surface, Uvs::new());
        }
        face.surface = surface;
    }

    /// Paints all of a sector's rock.
    pub fn reline(&mut self, sector: SectorId, lining: Lining) {
        let rock = self.faces(sector).filter(|(_, face)| face.link.is_none());
        let painted: Vec<_> =
            rock.map(|(id, face)| (id, lining.surface(self.normal(face).y))).collect();
        for (face, surface) in painted {
            self.paint(face, surface);
        }
    }

    /// Puts a lamp, a sign or the like on a face.
    #[track_caller]
    pub fn decorate(&mut self, face: FaceId, decal: impl Into<Surface>) {
        expect_id(self.check_face(face));
        self.set_decal(face, Some(decal.into()));
    }

    /// It takes the place of Descent's overlay.
    pub fn set_decal(&mut self, face: FaceId, decal: Option<Surface>) {
        let face = self.face_mut(face);
        if face.decal != decal {
            face.align(Layer::Decal, Uvs::new());
        }
        face.decal = decal;
        if let Some(skin) = &mut face.skin {
            (skin.overlay, skin.turns, skin.breaks) = (0, 0, false);
        }
    }

    /// Puts a door or wall in a portal. Rock is left as it is.
    #[track_caller]
    pub fn bar(
        &mut self,
        portal: FaceId,
        barrier: impl Into<Barrier>,
        surface: impl Into<Surface>,
    ) {
        expect_id(self.check_face(portal));
        let (barrier, surface) = (barrier.into(), surface.into());
        for side in self.back_of(portal).into_iter().flat_map(|back| [portal, back]) {
            let face = self.face_mut(side);
            (face.barrier, face.surface, face.skin) = (Some(barrier), surface, None);
            face.align(Layer::Surface, Uvs::new());
        }
    }

    pub fn make_exit(&mut self, portal: FaceId) {
        self.add_trigger(portal, Action::Exit, &[]);
        let face = self.face_mut(portal);
        face.decal = face.barrier.map(|_| Material::Exit.into());
    }

    /// Has the end of the reactor or boss open the barrier in a portal.
    pub fn open_with_reactor(&mut self, portal: FaceId) {
        self.reactor_opens.push(portal);
    }

    /// Sets where the ship starts.
    pub fn set_start(&mut self, pose: Pose) -> Result<(), BuildError> {
        self.start = Some(self.tidy_pose(pose)?);
        Ok(())
    }

    /// Adds a start for a second or later player in co-op.
    pub fn add_coop_start(&mut self, pose: Pose) -> Result<(), BuildError> {
        self.coop_starts.push(self.further_start(pose)?);
        Ok(())
    }

    /// Adds a start for dogfights.
    pub fn add_dogfight_start(&mut self, pose: Pose) -> Result<(), BuildError> {
        self.dogfight_starts.push(self.further_start(pose)?);
        Ok(())
    }

    fn further_start(&self, pose: Pose) -> Result<Pose, BuildError> {
        if self.coop_starts.len() + self.dogfight_starts.len() >= limits::STARTS {
            return Err(BuildError::TooManyStarts);
        }
        self.tidy_pose(pose)
    }

    /// Adds a robot, a pickup or the like.
    pub fn add_thing(&mut self, thing: Thing) -> Result<(), BuildError> {
        let route = thing.route.renumbered(|stop| self.check_sector(stop).ok().map(|()| stop));
        self.things.push(Thing { pose: self.tidy_pose(thing.pose)?, route, ..thing });
        Ok(())
    }

    /// Adds a machine, a fitting or a rock. [`dress`](Self::dress) furnishes a whole mine.
    pub fn add_prop(&mut self, prop: Prop) -> Result<(), BuildError> {
        self.props.push(Prop { pose: self.tidy_pose(prop.pose)?, ..prop });
        Ok(())
    }

    /// Sets the seconds from the reactor's end to the mine's, from the easiest difficulty on.
    /// Each is held to the range that a file allows.
    pub fn set_countdown(&mut self, seconds: [f32; 5]) {
        self.countdown = Some(seconds.map(within_limits));
    }

    /// Sets the time that a flight has to beat for a medal, held to the range that a file allows.
    pub fn set_par(&mut self, seconds: f32) {
        self.par = Some(within_limits(seconds));
    }

    /// Makes the mine dark: from about this many units, what no lamp lights cannot be seen.
    pub fn set_gloom(&mut self, distance: f32) {
        self.gloom = Some(within_limits(distance));
    }

    /// Makes a sector refill the ship's energy.
    #[track_caller]
    pub fn make_recharge_room(&mut self, sector: SectorId) {
        expect_id(self.check_sector(sector));
        self.sectors[sector as usize].role = Role::Recharge;
    }

    /// Makes a sector a generator of these robots. A trigger must start it.
    #[track_caller]
    pub fn make_generator(&mut self, sector: SectorId, makes: &[RobotKind]) {
        expect_id(self.check_sector(sector));
        let sector = &mut self.sectors[sector as usize];
        (sector.role, sector.makes) = (Role::Generator, makes.to_vec());
        sector.makes_ids.clear();
    }

    /// Puts a trigger on a face: on a portal to be flown through, and on rock to be shot.
    #[track_caller]
    pub fn add_trigger(&mut self, face: FaceId, action: Action, targets: &[FaceId]) {
        expect_id(self.check_face(face));
        self.face_mut(face).trigger = Some(self.triggers.len() as u32);
        self.triggers.push(Trigger {
            actions: vec![action],
            targets: targets.to_vec(),
            ..Trigger::default()
        });
    }

    /// Adds a light that has no fitting. Its power and range are held to what a file allows.
    pub fn add_lamp(&mut self, lamp: Lamp) -> Result<(), BuildError> {
        let [power, range] = [lamp.power, lamp.range].map(within_limits);
        self.lamps.push(Lamp { place: self.tidy_place(lamp.place)?, power, range, ..lamp });
        Ok(())
    }

    fn tidy_pose(&self, pose: Pose) -> Result<Pose, BuildError> {
        let [forward, up] =
            [pose.forward, pose.up].map(|direction| rounded(direction.normalize_or_zero()));
        Ok(Pose::mended(self.tidy_place(pose.place)?, forward, up))
    }

    fn tidy_place(&self, Place { sector, at }: Place) -> Result<Place, BuildError> {
        self.check_sector(sector).map_err(BuildError::BadId)?;
        let inside =
            self.outlines(sector).iter().all(|face| area_vector(face).dot(at - mean(face)) >= 0.0);
        if inside {
            Ok(Place { sector, at: rounded(at) })
        } else {
            Err(BuildError::Outside(sector, at))
        }
    }
}

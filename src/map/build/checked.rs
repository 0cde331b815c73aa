//! The `try_` forms of the operations that return no `Result`.

use glam::Vec3;
use winze_world::{FaceId, Place, SectorId};

use crate::{Action, Barrier, IdError, Map, RobotKind, Surface};

impl Map {
    /// As [`centre`](Self::centre), but a bad id is an error.
    pub fn try_centre(&self, sector: SectorId) -> Result<Place, IdError> {
        self.check_sector(sector)?;
        Ok(self.centre(sector))
    }

    /// As [`face_towards`](Self::face_towards), but a bad id is an error.
    pub fn try_face_towards(&self, sector: SectorId, direction: Vec3) -> Result<FaceId, IdError> {
        self.check_sector(sector)?;
        Ok(self.face_towards(sector, direction))
    }

    /// As [`paint`](Self::paint), but a bad id is an error.
    pub fn try_paint(&mut self, face: FaceId, surface: impl Into<Surface>) -> Result<(), IdError> {
        self.check_face(face)?;
        self.paint(face, surface);
        Ok(())
    }

    /// As [`decorate`](Self::decorate), but a bad id is an error.
    pub fn try_decorate(&mut self, face: FaceId, decal: impl Into<Surface>) -> Result<(), IdError> {
        self.check_face(face)?;
        self.decorate(face, decal);
        Ok(())
    }

    /// As [`bar`](Self::bar), but a bad id is an error.
    pub fn try_bar(
        &mut self,
        portal: FaceId,
        barrier: impl Into<Barrier>,
        surface: impl Into<Surface>,
    ) -> Result<(), IdError> {
        self.check_face(portal)?;
        self.bar(portal, barrier, surface);
        Ok(())
    }

    /// As [`open_with_reactor`](Self::open_with_reactor), but a bad id is an error.
    pub fn try_open_with_reactor(&mut self, portal: FaceId) -> Result<(), IdError> {
        self.check_face(portal)?;
        self.open_with_reactor(portal);
        Ok(())
    }

    /// As [`make_recharge_room`](Self::make_recharge_room), but a bad id is an error.
    pub fn try_make_recharge_room(&mut self, sector: SectorId) -> Result<(), IdError> {
        self.check_sector(sector)?;
        self.make_recharge_room(sector);
        Ok(())
    }

    /// As [`make_generator`](Self::make_generator), but a bad id is an error.
    pub fn try_make_generator(
        &mut self,
        sector: SectorId,
        makes: &[RobotKind],
    ) -> Result<(), IdError> {
        self.check_sector(sector)?;
        self.make_generator(sector, makes);
        Ok(())
    }

    /// As [`add_trigger`](Self::add_trigger), but a bad id is an error.
    pub fn try_add_trigger(
        &mut self,
        face: FaceId,
        action: Action,
        targets: &[FaceId],
    ) -> Result<(), IdError> {
        self.check_face(face)?;
        for &target in targets {
            self.check_face(target)?;
        }
        self.add_trigger(face, action, targets);
        Ok(())
    }
}

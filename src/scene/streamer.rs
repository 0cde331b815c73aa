//! Widens the scenery of a vast mine ahead of the camera.

use std::sync::Arc;

use winze_map::Level;
use winze_platform::jobs::{self, Job};
use winze_world::{Place, SectorId, View};

use crate::assets::Scenery;

#[derive(Default)]
pub struct Streamer {
    /// With the scenery that its result is to replace.
    building: Option<(Arc<Scenery>, Job<Scenery>)>,
    /// A view from outside waits for its scenery too. That suits a picture, and not a window.
    pub always_waits: bool,
}

impl Streamer {
    /// For a view from inside. If that outruns the building, the frame waits, so that nothing is seen to appear.
    pub(super) fn follow(
        &mut self,
        scenery: &mut Arc<Scenery>,
        level: &Arc<Level>,
        eye: Place,
        view: &View,
    ) {
        let in_view = || view.reached().iter().map(|reached| reached.sector);
        let is_lacking =
            |scenery: &Scenery| !in_view().all(|sector| scenery.coverage.shows(sector));
        self.collect(scenery, is_lacking(scenery));
        let must_wait = is_lacking(scenery);
        if self.building.is_none() && (must_wait || !scenery.coverage.has_in_core(eye.sector)) {
            self.start(scenery, level, in_view());
            self.collect(scenery, must_wait);
        }
    }

    /// For a view from outside, which would like to show `sectors`.
    pub(super) fn reveal(
        &mut self,
        scenery: &mut Arc<Scenery>,
        level: &Arc<Level>,
        sectors: impl Iterator<Item = SectorId>,
    ) {
        self.collect(scenery, self.always_waits);
        if self.building.is_none() && !scenery.coverage.is_whole() {
            let lacking = Vec::from_iter(sectors.filter(|&sector| !scenery.coverage.shows(sector)));
            if !lacking.is_empty() {
                self.start(scenery, level, lacking.into_iter());
                self.collect(scenery, self.always_waits);
            }
        }
    }

    fn start(
        &mut self,
        scenery: &Arc<Scenery>,
        level: &Arc<Level>,
        sectors: impl Iterator<Item = SectorId>,
    ) {
        let places = Vec::from_iter(sectors.map(|sector| level.world().centre(sector)));
        let (old, level) = (Arc::clone(scenery), Arc::clone(level));
        self.building = Some((
            Arc::clone(scenery),
            jobs::spawn(async move || old.widened(&level, &places).await),
        ));
    }

    fn collect(&mut self, scenery: &mut Arc<Scenery>, waits: bool) {
        self.building.take_if(|(replaced, _)| !Arc::ptr_eq(replaced, scenery));
        let done = self.building.take_if(|(_, job)| waits || job.is_finished());
        if let Some(wider) = done.and_then(|(_, job)| job.join()) {
            *scenery = Arc::new(wider);
        }
    }
}

//! Bakes a level's full light while it is being shown with less, or in another look than is wanted.

use std::sync::Arc;

use winze_map::Level;
use winze_mission::Library;
use winze_platform::jobs::{self, Job};

use super::{LightDetail, Progress, Scenery};
use crate::assets::Assets;

#[derive(Default)]
pub struct Refiner {
    /// With the scenery that its result is to replace.
    baking: Option<(Arc<Scenery>, Job<Scenery>)>,
}

impl Refiner {
    /// To be called for each frame. It replaces `scenery` once the better one is ready.
    pub fn refine(
        &mut self,
        level: &Arc<Level>,
        library: Option<&Arc<Library>>,
        scenery: &mut Arc<Scenery>,
    ) {
        self.baking.take_if(|(replaced, _)| !Arc::ptr_eq(replaced, scenery));
        if let Some((_, job)) = self.baking.take_if(|(_, job)| job.is_finished())
            && let Some(baked) = job.join()
        {
            *scenery = Arc::new(baked);
        }
        let assets = Some(&scenery.assets).filter(|assets| assets.suit(level, library));
        if self.baking.is_none() && (scenery.detail != LightDetail::Full || assets.is_none()) {
            let (level, library, assets) = (Arc::clone(level), library.cloned(), assets.cloned());
            let coverage = scenery.coverage.clone();
            let bake = async move || {
                let assets = match assets {
                    Some(assets) => assets,
                    None => Arc::new(Assets::with_library(&level, library.as_ref()).await),
                };
                Scenery::covering(&level, coverage, assets, LightDetail::Full, &Progress::default())
                    .await
            };
            self.baking = Some((Arc::clone(scenery), jobs::spawn(bake)));
        }
    }
}

#[cfg(test)]
mod tests {
    use winze_mission::Mission;

    use super::*;

    #[test]
    fn coarse_light_is_replaced_by_the_very_light_that_a_whole_bake_gives() {
        let level = Arc::new(Mission::open("colonnade").unwrap().load(0).unwrap());
        let progress = Progress::default();
        let coarse =
            Arc::new(jobs::block_on(Scenery::build(&level, LightDetail::Coarse, &progress)));
        let (mut shown, mut refiner) = (Arc::clone(&coarse), Refiner::default());
        refiner.refine(&level, None, &mut shown);
        while refiner.baking.is_some() {
            refiner.refine(&level, None, &mut shown);
        }
        assert!(shown.lightmap.texels == Scenery::new(&level, &progress).lightmap.texels);
        assert!(coarse.lightmap.texels.len() * 3 < shown.lightmap.texels.len());
    }
}

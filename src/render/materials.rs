//! A level's textures on the GPU. Coarse ones stand in while the fine ones are painted and sent.

use std::sync::Arc;

use winze_platform::jobs::{self, Job};
use winze_scene::assets::textures::Fineness;
use winze_scene::assets::{Scenery, Texture};

use super::{Gpu, upload};

pub struct Materials {
    scenery: Arc<Scenery>,
    shown: Layers,
    finer: Option<(Layers, Job<()>)>,
}

/// The surfaces and the finishes, with a layer for each of the scenery's textures.
struct Layers {
    arrays: [wgpu::Texture; 2],
    fineness: Fineness,
    filled: usize,
}

impl Materials {
    /// Unless it `waits`, it starts with coarse textures.
    pub fn new(gpu: &Gpu, scenery: &Arc<Scenery>, wanted: Fineness, waits: bool) -> Self {
        let is_ready = waits || scenery.textures().all(|texture| texture.is_painted(wanted));
        let mut shown =
            Layers::empty(gpu, scenery, if is_ready { wanted } else { Fineness::Coarse });
        scenery.textures().for_each(|texture| shown.add(gpu, texture));
        let finer = (shown.fineness != wanted).then(|| {
            let painted = Arc::clone(scenery);
            let painter = jobs::spawn(async move || painted.paint(wanted, |_| ()).await);
            (Layers::empty(gpu, scenery, wanted), painter)
        });
        Self { scenery: Arc::clone(scenery), shown, finer }
    }

    /// Whether other scenery has the same textures, as after an edit or a new bake.
    pub fn suit(&self, scenery: &Scenery) -> bool {
        self.scenery
            .textures()
            .map(std::ptr::from_ref)
            .eq(scenery.textures().map(std::ptr::from_ref))
    }

    /// Sends one fine texture, so that no frame is long. True when the fine ones have taken over.
    pub fn refine(&mut self, gpu: &Gpu) -> bool {
        let Some((finer, _)) = &mut self.finer else { return false };
        match self.scenery.textures().nth(finer.filled) {
            Some(next) if next.is_painted(finer.fineness) => finer.add(gpu, next),
            Some(_) => {}
            None => {
                std::mem::swap(&mut self.shown, finer);
                self.finer = None;
            }
        }
        self.finer.is_none()
    }

    pub fn views(&self) -> [wgpu::TextureView; 2] {
        self.shown.arrays.each_ref().map(|array| array.create_view(&Default::default()))
    }
}

impl Layers {
    fn empty(gpu: &Gpu, scenery: &Scenery, fineness: Fineness) -> Self {
        let (side, layers) = (fineness as u32, scenery.layers.len());
        let arrays = [(); 2].map(|()| upload::array(gpu, side, side.ilog2() + 1, layers));
        Self { arrays, fineness, filled: 0 }
    }

    fn add(&mut self, gpu: &Gpu, texture: &Texture) {
        for (array, texels) in self.arrays.iter().zip(&texture.painted(self.fineness).texels) {
            upload::write_layer(gpu, array, self.filled, texels.as_flattened());
        }
        self.filled += 1;
    }
}

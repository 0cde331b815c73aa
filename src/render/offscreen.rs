//! A target with no window, whose pixels can be read back.

use glam::UVec2;
use wgpu::TextureFormat;
use winze_platform::jobs;
use winze_scene::assets::Picture;
use winze_scene::{Frame, Quality};

use super::{Gpu, RenderError, Renderer, readback};

pub struct Offscreen {
    gpu: Gpu,
    renderer: Renderer,
    texture: wgpu::Texture,
}

impl Offscreen {
    /// A target for pictures.
    pub fn new(gpu: &Gpu, size: UVec2, quality: Quality) -> Result<Self, RenderError> {
        let format = if quality.encodes_itself() {
            TextureFormat::Rgba8Unorm
        } else {
            TextureFormat::Rgba8UnormSrgb
        };
        Self::with_format(gpu, size, format, quality)
    }

    /// A target for sector numbers or pictures' own colours, which must be neither smoothed nor encoded.
    pub fn unencoded(gpu: &Gpu, size: UVec2) -> Result<Self, RenderError> {
        Self::with_format(gpu, size, TextureFormat::Rgba8Unorm, Quality::Low)
    }

    fn with_format(
        gpu: &Gpu,
        size: UVec2,
        format: TextureFormat,
        quality: Quality,
    ) -> Result<Self, RenderError> {
        let mut renderer = jobs::block_on(Renderer::new(gpu, format, quality))?;
        renderer.waits_for_textures = true;
        let texture = renderer.make_target(size)?;
        renderer.prepare_targets(size, size).map_err(|_| RenderError::PictureTooLarge(size))?;
        Ok(Self { gpu: gpu.clone(), texture, renderer })
    }

    /// Draws a frame to the end, and returns how many draw calls it took.
    pub fn draw(&mut self, frame: &Frame) -> Result<usize, RenderError> {
        self.draw_telling(frame, || ())
    }

    /// `on_handover` is called when all that is left is the adapter's work.
    pub fn draw_telling(
        &mut self,
        frame: &Frame,
        on_handover: impl FnOnce(),
    ) -> Result<usize, RenderError> {
        let (commands, draw_calls) = self.renderer.record(frame, &self.texture, 1.0)?;
        on_handover();
        self.gpu.queue.submit([commands]);
        self.gpu.finish().map(|()| draw_calls)
    }

    pub fn picture(&self) -> Result<Picture, RenderError> {
        readback::Readback::start(&self.gpu, &self.texture)?.wait(&self.gpu)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gamma_is_applied_once_whether_or_not_the_target_encodes() {
        use winze_mission::Mission;
        use winze_scene as scene;
        use winze_sim::game::Game;
        let game = Game::new(
            Mission::open("colonnade").unwrap().load(0).unwrap().into(),
            Default::default(),
        );
        let mut builder = scene::SceneBuilder::new(
            winze_scene::assets::Scenery::new(game.level(), &Default::default()).into(),
        );
        let (gpu, mut frame) = (Gpu::headless().unwrap(), Frame::default());
        let camera = scene::player_camera(
            &game.view(0),
            1.0,
            glam::Vec2::ZERO,
            70.0,
            1.0,
            Default::default(),
        );
        builder.compose(&game.view(0), camera, true, 1.0, &mut frame);
        // Blending alone differs, since a plain target blends what is already encoded.
        frame.sprites.clear();
        for quality in [Quality::Low, Quality::Medium] {
            let [encoding, plain] =
                [TextureFormat::Rgba8UnormSrgb, TextureFormat::Rgba8Unorm].map(|format| {
                    let mut target =
                        Offscreen::with_format(&gpu, UVec2::splat(64), format, quality).unwrap();
                    target.draw(&frame).unwrap();
                    target.picture().unwrap().pixels.concat()
                });
            assert!(encoding.iter().any(|&value| value > 100));
            assert!(encoding.iter().zip(&plain).all(|(a, b)| a.abs_diff(*b) <= 2), "{quality:?}");
        }
    }

    #[test]
    fn the_headlight_casts_a_robots_shadow_at_high_quality_alone() {
        use glam::{Vec2, Vec3};

        use winze_map::build::{Lining, Outline};
        use winze_map::{Item, Level, Map, Material, Pose, RobotKind, Thing};
        use winze_world::Place;
        let mut map = Map::new("");
        map.room(
            Vec3::ZERO,
            &Outline::rectangle(90.0, 90.0),
            110.0,
            Lining::all(Material::Concrete),
        )
        .unwrap();
        let pose = |z| Pose::new(Place { sector: 0, at: Vec3::Z * z }, Vec3::NEG_Z, Vec3::Y);
        map.set_start(pose(0.0)).unwrap();
        map.add_thing(Thing::new(Item::Robot(RobotKind::Scout), pose(-18.0))).unwrap();
        let mut game =
            winze_sim::game::Game::new(Level::new(map, "").unwrap().into(), Default::default());
        game.step(&[winze_sim::Command { headlight: true, ..Default::default() }]);
        let mut builder = winze_scene::SceneBuilder::new(
            winze_scene::assets::Scenery::new(game.level(), &Default::default()).into(),
        );
        let (gpu, mut frame) = (Gpu::headless().unwrap(), Frame::default());
        let camera = winze_scene::player_camera(
            &game.view(0),
            1.0,
            Vec2::ZERO,
            70.0,
            1.0,
            Default::default(),
        );
        builder.compose(&game.view(0), camera, true, 1.0, &mut frame);
        frame.casters.fill(glam::Vec4::splat(1.0).with_y(1e4));
        let [medium, high] = [Quality::Medium, Quality::High].map(|quality| {
            let mut target = Offscreen::new(&gpu, UVec2::splat(96), quality).unwrap();
            target.draw(&frame).unwrap();
            target.picture().unwrap().pixels
        });
        // The lamp is below the eye, so the shadow shows above the robot.
        let shaded = |rows: std::ops::Range<usize>| {
            (rows.start * 96..rows.end * 96)
                .filter(|&pixel| high[pixel][1] < medium[pixel][1] / 2)
                .count()
        };
        assert!(shaded(0..48) > 40 && shaded(64..96) < 10, "{} {}", shaded(0..48), shaded(64..96));
    }

    #[test]
    fn a_lost_device_is_an_error_and_a_new_one_draws_again() {
        let open = || {
            let gpu = Gpu::headless().unwrap();
            (Offscreen::new(&gpu, UVec2::splat(8), Quality::Low).unwrap(), gpu)
        };
        let ((mut target, gpu), frame) = (open(), Frame::default());
        target.draw(&frame).unwrap();
        gpu.device.destroy();
        let errors = [target.draw(&frame).unwrap_err(), target.picture().err().unwrap()];
        for message in errors.map(|error| error.to_string()) {
            assert!(
                message.starts_with("the graphics adapter has") && !message.contains('\n'),
                "{message}"
            );
        }
        drop((target, gpu));
        open().0.draw(&frame).unwrap();
    }
}

//! What Descent's own pictures and lamps look like on the screen.

use std::sync::Arc;

use glam::{UVec2, Vec3};
use winze_descent::data::testing;
use winze_descent::testing::*;
use winze_map::descent::Edition;
use winze_mission::{Library, Mission};
use winze_platform::jobs;
use winze_scene::assets::{Assets, LightDetail, Picture, Scenery};
use winze_scene::{Frame, Listener, Quality, SceneBuilder, Shading};
use winze_sim::game::Game;
use winze_sim::{Command, Rules};
use winze_world::Camera;

use super::{Gpu, Offscreen};

const SIZE: UVec2 = UVec2::splat(64);
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

struct Rig {
    game: Game,
    scene: SceneBuilder,
}

impl Rig {
    fn new(bytes: &[u8], has_data: bool) -> Self {
        let library = has_data
            .then(|| Library::holding(testing::read(Edition::Descent2, &testing::descent_2())));
        let mission = Mission::from_bytes("a.rl2", bytes)
            .unwrap()
            .with_library(&library.clone().unwrap_or_default());
        let level = Arc::new(mission.load(0).unwrap());
        let assets = Arc::new(jobs::block_on(Assets::with_library(&level, library.as_ref())));
        let scenery = jobs::block_on(Scenery::with_assets(
            &level,
            assets,
            LightDetail::Full,
            &Default::default(),
        ));
        Self { game: Game::new(level, Rules::default()), scene: SceneBuilder::new(scenery.into()) }
    }

    fn play(&mut self, command: Command, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.game.advance(&command));
        self
    }

    /// From the start, where the side ahead just fills the picture. With no quality it is flat.
    fn picture(&mut self, quality: Option<Quality>) -> Picture {
        let (gpu, mut frame, start) =
            (Gpu::headless().unwrap(), Frame::default(), self.game.level().start());
        let camera = Camera::new(start.place(), start.orientation(), 90.0, 1.0);
        let target = match quality {
            Some(quality) => {
                self.scene.compose(&self.game.view(0), camera, false, 1.0, &mut frame);
                Offscreen::new(&gpu, SIZE, quality)
            }
            None => {
                self.scene.compose_walls(&self.game, camera, Shading::Flat, &mut frame);
                Offscreen::unencoded(&gpu, SIZE)
            }
        };
        let mut target = target.unwrap();
        target.draw(&frame).unwrap();
        target.picture().unwrap()
    }

    /// Top left, top right, bottom left and bottom right, each near the picture's middle.
    fn quarters(&mut self) -> [[u8; 3]; 4] {
        let picture = self.picture(None);
        [[26, 26], [38, 26], [26, 38], [38, 38]].map(|[x, y]| picture.pixels[y * 64 + x])
    }
}

#[test]
fn an_overlay_turns_by_quarters_and_shows_its_base_through_holes_and_the_next_room_through_cuts() {
    // The side's first corner is its top right. Its u runs to the left, and its v down.
    let turned = [
        [RED, GREEN, BLUE, GREEN],
        [BLUE, RED, GREEN, GREEN],
        [GREEN, BLUE, GREEN, RED],
        [GREEN, GREEN, RED, BLUE],
    ];
    for (turns, expected) in (0..).zip(turned) {
        let window = Wall::of(CLOSED).showing(1, (2_u16 | turns << 14) as i16);
        let file = LevelFile::corridor(2, 2).wall((0, AHEAD), window).painted((1, AHEAD), 3, 0);
        assert_eq!(Rig::new(&file.bytes(), true).quarters(), expected, "{turns} turns");
    }
}

#[test]
fn a_door_runs_through_its_frames_and_the_last_one_stays() {
    let file = LevelFile::corridor(2, 2).wall((0, AHEAD), Wall::of(DOOR).showing(1, 2));
    let mut rig = Rig::new(&file.bytes(), true);
    assert_eq!(rig.quarters()[..2], [RED, GREEN]);
    assert_eq!(rig.play(Command { fire: true, ..Command::IDLE }, 64).quarters(), [BLUE; 4]);
}

#[test]
fn a_missions_picture_replaces_the_games_and_what_neither_has_is_ours() {
    let file = |base| LevelFile::corridor(2, 1).painted((0, AHEAD), base, 0).bytes();
    let archive = hog(&[
        ("a.rl2", &file(1)),
        ("a.pog", &testing::pog(1, testing::plain("", testing::GREEN))),
    ]);
    assert_eq!(Rig::new(&archive, true).quarters(), [GREEN; 4]);
    assert_eq!(Rig::new(&file(90), true).quarters(), Rig::new(&file(90), false).quarters());
}

#[test]
fn robots_and_pickups_are_the_games_at_each_quality_and_so_is_the_lasers_sound() {
    let empty = (0..2).flat_map(|segment| (0..6).map(move |side| (segment, side)));
    let empty = empty.fold(LevelFile::corridor(2, 2), |file, side| file.painted(side, 2, 0));
    for quality in [Quality::Low, Quality::High] {
        let count = |file: LevelFile, channel: usize| {
            let pixels = Rig::new(&file.bytes(), true).picture(Some(quality)).pixels.into_iter();
            // The walls' green blooms over what is in front of them.
            pixels.filter(|own| own[channel] > 90 && own[channel] / 8 * 5 > own[1]).count()
        };
        assert_eq!([0, 2].map(|channel| count(empty.clone(), channel)), [0, 0]);
        assert!(count(empty.clone().with(ROBOT, 4, 1), 2) > 0, "its arm is blue");
        let sprite = empty.clone().with(POWERUP, 1, 1);
        let shown = count(sprite.clone(), 0) + count(sprite, 2);
        assert!(shown > 50, "{shown}");
    }

    let mut rig = Rig::new(&empty.bytes(), true);
    let (assets, mut cues) = (Arc::clone(&rig.scene.scenery.assets), Vec::new());
    rig.play(Command { fire: true, ..Command::IDLE }, 1);
    Listener::default().hear(&rig.game.view(0), &assets, &mut cues);
    let take = &assets.sounds[cues[0].sound].takes()[0];
    assert!(take.len() == 4 * 48_000 / 22_050 && take[2] > 0.5 && take[6] < -0.4, "{take:?}");
}

#[test]
fn a_room_darkens_when_its_lamp_breaks_or_flickers_in_either_look() {
    const LAMP: i16 = 288;
    let brightness = |rig: &mut Rig| {
        let pixels = rig.picture(Some(Quality::Low)).pixels;
        pixels.iter().map(|&own| Vec3::from(own.map(f32::from)).max_element()).sum::<f32>()
    };
    for has_data in [false, true] {
        let file = LevelFile::corridor(2, 3).painted((2, AHEAD), 1, LAMP);
        let mut rig =
            Rig::new(&file.clone().flickering((2, AHEAD), 0x5555_5555, 1.0).bytes(), has_data);
        let [off, on] = [32, 64].map(|ticks| brightness(rig.play(Command::IDLE, ticks)));
        assert!(off < 0.75 * on, "{off} and {on}");

        let mut rig = Rig::new(&file.bytes(), has_data);
        let whole = brightness(&mut rig);
        let broken = brightness(
            rig.play(Command { fire: true, ..Command::IDLE }, 1).play(Command::IDLE, 64),
        );
        assert!(broken < 0.75 * whole, "{broken} and {whole}");
    }
}

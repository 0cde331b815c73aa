//! What each of several players is shown and hears.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use winze_map::build::{Lining, Outline};
use winze_map::{
    BarrierKind, Habit, Item, Level, Map, Material, Pose, Prop, PropKind, RobotKind, Thing,
};
use winze_mission::Mission;
use winze_sim::{Command, Mode, PlayerId, Rules};

use super::*;
use crate::assets::{Assets, Model, Sound};

/// The second ship is 60 units ahead of the first, and both face the same way.
fn two_ships(mode: Mode) -> Game {
    let mut map = Map::new("");
    map.room(Vec3::ZERO, &Outline::rectangle(200.0, 200.0), 400.0, Lining::all(Material::Rock))
        .unwrap();
    let [first, second] = [0.0, 60.0]
        .map(|ahead| Pose::new(Place { sector: 0, at: Vec3::NEG_Z * ahead }, Vec3::NEG_Z, Vec3::Y));
    map.set_start(first).unwrap();
    map.add_coop_start(second).unwrap();
    map.add_dogfight_start(second).unwrap();
    Game::new(Arc::new(Level::new(map, "").unwrap()), Rules::default().in_mode(mode, 2))
}

fn models_seen(game: &Game, viewer: PlayerId, model: Model) -> Vec<ModelInstance> {
    let (viewer, mut frame) = (&game.view(viewer), Frame::default());
    let camera = player_camera(viewer, 1.0, Vec2::ZERO, DEFAULT_FOV, 1.5, Comfort::FULL);
    SceneBuilder::new(Arc::new(Scenery::unlit(game.level())))
        .compose(viewer, camera, true, 1.0, &mut frame);
    frame
        .models
        .into_iter()
        .filter(|(mesh, _)| *mesh == model.into())
        .map(|(_, instance)| instance)
        .collect()
}

#[test]
fn a_viewer_sees_the_ship_ahead_of_him_cold_if_it_is_a_friends_and_hot_if_a_rivals() {
    for (mode, is_hot) in [(Mode::Coop, false), (Mode::Dogfight, true)] {
        let game = two_ships(mode);
        let [ship] = models_seen(&game, 0, Model::Ship)[..] else {
            panic!("there is one other ship")
        };
        assert_eq!((ship.position.z, ship.eye_colour.x > ship.eye_colour.y), (-60.0, is_hot));
        assert!(models_seen(&game, 1, Model::Ship).is_empty());
    }
}

#[test]
fn each_soldier_sees_the_other() {
    let level = Mission::of_text("a.arena", "P....E".into(), None).load(0).unwrap();
    let game = Game::new(Arc::new(level), Rules::default().in_mode(Mode::Duel, 2));
    let heads = [0, 1].map(|viewer| {
        models_seen(&game, viewer, Model::Head)
            .iter()
            .map(|head| (head.position.x / 10.0) as u32)
            .collect::<Vec<_>>()
    });
    assert_eq!(heads, [[5], [0]]);
}

#[test]
fn a_shot_is_heard_from_its_ship_and_a_hit_is_felt_by_its_victim_alone() {
    let mut game = two_ships(Mode::Dogfight);
    let (assets, mut cues) = (Assets::of_level(game.level()), [Vec::new(), Vec::new()]);
    for tick in 0..40 {
        game.step(&[Command { fire: tick == 0, ..Command::IDLE }, Command::IDLE]);
        for (viewer, cues) in cues.iter_mut().enumerate() {
            Listener::default().hear(&game.view(viewer), &assets, cues);
        }
    }
    let find =
        |viewer: usize, sound: Sound| cues[viewer].iter().find(|cue| cue.sound == sound.into());
    assert!(find(0, Sound::Laser).unwrap().caption.is_none());
    assert_eq!(
        find(1, Sound::Laser).unwrap().caption.map(|caption| caption.from),
        Some(Vec3::ZERO)
    );
    assert_eq!([0, 1].map(|viewer| find(viewer, Sound::Hurt).is_some()), [false, true]);
}

fn frame_of(game: &Game, comfort: Comfort) -> Frame {
    let (viewer, mut frame) = (&game.view(0), Frame::default());
    let camera = player_camera(viewer, 1.0, Vec2::ZERO, DEFAULT_FOV, 1.5, comfort);
    let mut builder = SceneBuilder::new(Arc::new(Scenery::unlit(game.level())));
    builder.comfort = comfort;
    builder.compose(viewer, camera, true, 1.0, &mut frame);
    frame
}

/// A hall with the ship in its middle, and what `furnish` adds.
fn hall(furnish: impl FnOnce(&mut Map)) -> Game {
    let mut map = Map::new("");
    map.room(Vec3::ZERO, &Outline::rectangle(100.0, 40.0), 400.0, Lining::all(Material::Rock))
        .unwrap();
    map.set_start(Pose::new(map.centre(0), Vec3::NEG_Z, Vec3::Y)).unwrap();
    furnish(&mut map);
    Game::new(Arc::new(Level::new(map, "").unwrap()), Rules::default())
}

fn at(sector: u32, point: [f32; 3]) -> Pose {
    Pose::new(Place { sector, at: point.into() }, Vec3::NEG_Z, Vec3::Y)
}

#[test]
fn the_canopy_and_its_guns_can_be_turned_off() {
    let count = |canopy| frame_of(&hall(|_| ()), Comfort { canopy, ..Comfort::FULL }).models.len();
    assert_eq!([true, false].map(count), [3, 0]);
}

#[test]
fn each_players_ship_has_its_own_colour() {
    let game = two_ships(Mode::Dogfight);
    let colours: Vec<_> = (0..16).map(|player| ships::livery(&game.view(0), player)).collect();
    assert!((0..16).all(|player| !colours[..player].contains(&colours[player])));
    let [seen, own] =
        [Model::Ship, Model::Canopy].map(|model| models_seen(&game, 0, model)[0].tint);
    assert!(seen[0] > seen[2] && own[0] < own[2], "{seen:?} {own:?}");
}

#[test]
fn a_prop_behind_a_shut_door_is_not_drawn() {
    let tanks = |has_door: bool| {
        let game = hall(|map| {
            let mut tunnel =
                map.dig(map.face_towards(0, Vec3::NEG_Z), Lining::all(Material::Rock)).unwrap();
            if has_door {
                tunnel.bar(BarrierKind::Door, Material::Door);
            }
            tunnel.extrude(100.0, 1).unwrap();
            map.add_prop(Prop::new(PropKind::Tank, at(1, [0.0, -19.0, -260.0]))).unwrap();
        });
        let models = frame_of(&game, Comfort::FULL).models;
        models.iter().filter(|(mesh, _)| *mesh == PropKind::Tank.into()).count()
    };
    assert_eq!([false, true].map(tanks), [1, 0]);
}

#[test]
fn no_shot_of_the_viewers_own_looks_wide_enough_to_hide_a_target() {
    let mut game = hall(|_| ());
    let mut widest: f32 = 0.0;
    for _ in 0..40 {
        game.step(&[Command { fire: true, ..Command::IDLE }]);
        let frame = frame_of(&game, Comfort { flashes: 0.0, ..Comfort::FULL });
        let shots = frame.sprites.iter().filter(|sprite| sprite.colour.y > 0.25);
        widest = shots.map(|shot| shot.radius / shot.end.length()).fold(widest, f32::max);
    }
    // A gunner at 100 units has a radius of 0.044.
    assert!(widest > 0.005 && widest < 0.015, "{widest}");
}

#[test]
fn a_machine_is_heard_from_its_side_and_a_sleeper_as_it_wakes() {
    let mut game = hall(|map| {
        map.add_prop(Prop::new(PropKind::Pump, at(0, [35.0, -19.0, 0.0]))).unwrap();
        let sleeper = Thing::new(Item::Robot(RobotKind::Gunner), at(0, [0.0, 0.0, -120.0]));
        map.add_thing(sleeper.with_habit(Habit::Sleep)).unwrap();
    });
    let (assets, mut listener) = (Assets::of_level(game.level()), Listener::default());
    let mut hear = |command, sound: Sound| {
        let mut cues = Vec::new();
        for _ in 0..100 {
            game.step(&[command]);
            listener.hear(&game.view(0), &assets, &mut cues);
        }
        cues.into_iter().filter(|cue| cue.sound == sound.into()).collect::<Vec<_>>()
    };
    assert!(hear(Command::IDLE, Sound::Thump)[0].pan > 0.5);
    assert_eq!(hear(Command::IDLE, Sound::PowerUp).len(), 0);
    assert_eq!(hear(Command { fire: true, ..Command::IDLE }, Sound::PowerUp).len(), 1);
}

#[test]
fn steel_trims_the_edges_where_rock_meets_plating_and_no_others() {
    let strips = |floor: Material| {
        let game = hall(|map| map.paint(map.face_towards(0, Vec3::NEG_Y), floor));
        Scenery::unlit(game.level())
            .furniture
            .pieces
            .iter()
            .filter(|piece| piece.mesh == Model::Trim.into())
            .count()
    };
    assert_eq!([Material::Plating, Material::Granite].map(strips), [4, 0]);
}

#[test]
fn a_prop_that_the_ship_can_fly_through_draws_back_from_the_eye() {
    let height = |ahead: f32| {
        let hanging = Pose::new(
            Place { sector: 0, at: Vec3::new(0.0, 19.0, -ahead) },
            Vec3::NEG_Z,
            Vec3::NEG_Y,
        );
        let chains = Prop::new(PropKind::Chains, hanging).with_size(Vec3::new(5.0, 28.0, 5.0));
        let models = frame_of(&hall(|map| map.add_prop(chains).unwrap()), Comfort::FULL).models;
        models.iter().find(|(mesh, _)| *mesh == PropKind::Chains.into()).unwrap().1.scale.y * 14.0
    };
    assert!(height(40.0) == 28.0 && height(1.0) < 18.0);
}

#[test]
fn rock_just_behind_the_eye_is_drawn_because_it_may_bulge_into_view() {
    let draws_hall = |beyond: f32| {
        let game = hall(|map| {
            let face = map.face_towards(0, Vec3::NEG_Z);
            map.dig(face, Lining::all(Material::Rock)).unwrap().extrude(100.0, 1).unwrap();
            map.set_start(at(1, [0.0, 0.0, -200.0 - beyond])).unwrap();
        });
        let (patch, _) = Scenery::unlit(game.level()).patches_of(0).next().unwrap();
        frame_of(&game, Comfort::FULL).solid.faceted.iter().any(|drawn| drawn.patch == patch)
    };
    assert_eq!([5.0, 40.0].map(draws_hall), [true, false]);
}

#[test]
fn a_vast_mine_is_built_round_the_camera_and_lit_as_the_whole_would_be() {
    use crate::assets::scenery::Coverage;
    use crate::assets::{LightDetail, Progress};

    let level = Arc::new(Level::new(Map::generate(1, 24_000, 0), "").unwrap());
    let (world, game) = (level.world(), Game::new(Arc::clone(&level), Rules::default()));
    let build = |coverage| {
        let (assets, progress) = (Arc::new(Assets::of_level(&level)), Progress::default());
        Arc::new(winze_platform::jobs::block_on(Scenery::covering(
            &level,
            coverage,
            assets,
            LightDetail::Full,
            &progress,
        )))
    };
    let [mut part, mut whole] =
        [Coverage::around(&level, level.start().place()), Coverage::default()]
            .map(|coverage| SceneBuilder::new(build(coverage)));
    assert!(part.scenery.patches.len() * 3 < whole.scenery.patches.len());

    for sector in [0, 23_000] {
        let camera = Camera::new(world.centre(sector), glam::Quat::IDENTITY, DEFAULT_FOV, 1.5);
        let [first, second] = [&mut part, &mut whole].map(|builder| {
            let mut frame = Frame::default();
            builder.compose(&game.view(0), camera, false, 1.0, &mut frame);
            (
                frame.sectors_drawn,
                frame.solid.faceted.len(),
                frame.models.len(),
                frame.sprites.len(),
            )
        });
        assert!(first == second && first.0 > 0, "{first:?} against {second:?}");
    }
    assert!(!part.scenery.coverage.is_whole());
    for sector in world.sector_ids().filter(|&sector| part.scenery.coverage.shows(sector)) {
        let [first, second] =
            [&part, &whole].map(|builder| builder.scenery.light_in(sector).colour);
        assert!(first.abs_diff_eq(second, 0.002), "sector {sector}: {first} against {second}");
    }
}

#[test]
fn flashes_scales_depth_of_flickering_lamp() {
    use winze_descent::testing::{AHEAD, LevelFile};
    const LAMP_TEXTURE: i16 = 288;
    let file = LevelFile::corridor(2, 3).painted((2, AHEAD), 1, LAMP_TEXTURE);
    let bytes = file.flickering((2, AHEAD), 0x5555_5555, 1.0).bytes();
    let level = Arc::new(Mission::from_bytes("a.rl2", &bytes).unwrap().load(0).unwrap());
    let mut game = Game::new(Arc::clone(&level), Rules::default());
    // The lamp is off during the first second.
    (0..32).for_each(|_| game.step(&[Command::IDLE]));
    let mut builder = SceneBuilder::new(Arc::new(Scenery::new(&level, &Default::default())));
    let [full, twentieth, off] = [1.0, 0.05, 0.0].map(|flashes| {
        builder.comfort = Comfort { flashes, ..Comfort::FULL };
        let (viewer, mut frame) = (&game.view(0), Frame::default());
        let camera = player_camera(viewer, 1.0, Vec2::ZERO, DEFAULT_FOV, 1.5, builder.comfort);
        builder.compose(viewer, camera, true, 1.0, &mut frame);
        let patches = || frame.solid.flat.iter().chain(&frame.solid.faceted);
        let dimming = patches().flat_map(|patch| patch.dimming).max().unwrap();
        let darkness = patches().map(|patch| patch.tiles[3] >> PatchInstance::DARKNESS_SHIFT);
        Vec2::new(dimming.into(), darkness.max().unwrap().into())
    });
    assert!(full.x > 100.0 && full.y == 255.0, "{full}");
    assert!(twentieth.abs_diff_eq(full / 20.0, 0.6), "{twentieth} of {full}");
    assert_eq!(off, Vec2::ZERO);
}

#[test]
fn flashes_scales_flash_of_hit_robot() {
    let mut game = hall(|map| {
        let gunner = Thing::new(Item::Robot(RobotKind::Gunner), at(0, [0.0, 0.0, -40.0]));
        map.add_thing(gunner.with_habit(Habit::Sleep)).unwrap();
    });
    while game.mine().unwrap().robots[0].since_hit > 0.0 && game.seconds() < 2.0 {
        game.step(&[Command { fire: true, ..Command::IDLE }]);
    }
    let [full, quarter] = [1.0, 0.25].map(|flashes| {
        let models = frame_of(&game, Comfort { flashes, ..Comfort::FULL }).models;
        models.iter().map(|(_, model)| model.flash).fold(0.0, f32::max)
    });
    assert!(full > 0.5 && quarter == full / 4.0, "{quarter} of {full}");
}

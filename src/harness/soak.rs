//! Long play. `WINZE_SOAK_HOURS` sets how long, and `WINZE_LEVELS` adds real levels.

use std::path::{Path, PathBuf};

use winze_map::Level;
use winze_map::generate::generate;
use winze_map::tuning::{SHIP, TICKS_PER_SECOND};
use winze_maps as shipped;
use winze_sim::{Command, Rules};
use winze_world::{Camera, View};

use super::*;

const RUN_MINUTES: u64 = 5;
const MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;

fn files(path: &Path) -> Vec<PathBuf> {
    path.read_dir().map_or_else(
        |_| vec![path.into()],
        |entries| entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
    )
}

/// Shipped, generated and real ones in turn.
fn levels() -> impl Iterator<Item = Level> {
    let mut real =
        std::env::var_os("WINZE_LEVELS").map_or_else(Vec::new, |folder| files(folder.as_ref()));
    real.sort();
    let real: Vec<Mission> = real.into_iter().filter_map(|file| Mission::open(file).ok()).collect();
    let open = |name: &str| Mission::open(name).ok()?.load(0).ok();
    (0..).filter_map(move |number: usize| match (number % 5, number / 5) {
        (0, turn) => open(shipped::MINES[turn % shipped::MINES.len()].0),
        (1, turn) => {
            open(shipped::ARENAS.get(turn % 8).map_or(&format!("random-{turn}"), |arena| arena.0))
        }
        (2, turn) => Level::new(
            generate(turn as u64, 100 + turn * 170 % 1500, 20 + turn * 7 % 100, &mut |_| ()),
            "",
        )
        .ok(),
        _ => real
            .get(number * 7 % real.len().max(1))
            .and_then(|mission| mission.load(number % mission.names().count()).ok()),
    })
}

fn assert_nothing_is_in_rock(game: &Game) {
    let (world, title) = (game.level().world(), game.level().map().title());
    if let Some(mine) = game.mine() {
        for player in &mine.players {
            assert!(
                world.clearance(player.ship.body.place, SHIP.radius) > SHIP.radius - 0.05,
                "{title}: a ship, at tick {}",
                game.tick()
            );
        }
        let bodies = mine
            .robots
            .iter()
            .map(|robot| robot.body.place)
            .chain(mine.loot.items.iter().map(|loot| loot.body.place));
        bodies.for_each(|place| {
            assert!(
                world.holds(place.sector, place.at),
                "{title}: {place:?}, at tick {}",
                game.tick()
            )
        });
    } else if let Some((duel, layout)) = game.duel().zip(game.level().layout()) {
        assert!(
            [duel.soldier(0), duel.soldier(1)]
                .iter()
                .all(|soldier| layout.is_floor(soldier.stance.at.as_ivec2())),
            "{title}"
        );
    }
}

#[test]
fn long_play_has_no_panic_nothing_in_rock_and_no_growth() {
    let hours: f64 = std::env::var("WINZE_SOAK_HOURS").map_or(0.4, |hours| hours.parse().unwrap());
    let mut worst_growth = 0;
    for (seed, level) in (0..(hours * 60.0) as u64 / RUN_MINUTES + 1).zip(levels()) {
        let (mode, players) = super::varied_mode(&level, seed, 4);
        let (level, mut listener, mut composer) =
            (Arc::new(level), Listener::default(), FrameComposer::new(UVec2::new(320, 200), 70.0));
        let start = |seed: u64, kind| {
            let rules = Rules { seed, difficulty: (seed % 5) as u8, ..Rules::default() };
            Game::new(Arc::clone(&level), rules.in_mode(mode, players)).flown_by(kind)
        };
        let mut game = start(seed, PilotKind::Auto);
        let mut viewer_state = ViewerState::new(Arc::new(Scenery::unlit(&level)), 0);
        let mut play_minutes = |minutes: u64| {
            for tick in 0..minutes * MINUTE {
                if game.outcome().is_some() {
                    game =
                        start(seed + tick, [PilotKind::Auto, PilotKind::Random][tick as usize % 2]);
                    viewer_state.reset();
                }
                game.advance(&Command::IDLE);
                viewer_state.take_events(&game);
                listener.hear(&game.view(0), &viewer_state.scene.scenery.assets, &mut Vec::new());
                if tick % 16 == 0 {
                    assert_nothing_is_in_rock(&game);
                    let camera = composer.player_camera(&game.view(0), 1.0, Vec2::ZERO);
                    composer.compose(&mut viewer_state, &game, camera, true, 1.0);
                }
            }
        };
        play_minutes(2);
        worst_growth = worst_growth
            .max(allocation_counter::measure(|| play_minutes(RUN_MINUTES - 2)).bytes_current);
    }
    println!("the most that a run grew by, after its first two minutes: {worst_growth} bytes");
    // Buffers still double now and then. A leak of 50 bytes a tick would be over this.
    assert!(worst_growth < 512 << 10);
}

#[test]
fn a_steady_tick_with_a_pack_attacking_allocates_nothing() {
    let level = Level::new(generate(2, 60, 40, &mut |_| ()), "").unwrap();
    let mut game = Game::new(Arc::new(level), Rules { invulnerable: true, ..Rules::default() });
    game.set_pilot(0, Some(PilotKind::Auto));
    while game.robots().iter().filter(|robot| robot.mind.state().is_hunting()).count() < 10 {
        assert!(game.outcome().is_none());
        game.advance(&Command::IDLE);
    }
    game.set_pilot(0, None);
    // A robot allocates as it takes up a hunt, so a tick is steady once all have held their states a while.
    let states =
        |game: &Game| game.robots().iter().map(|robot| robot.mind.state()).collect::<Vec<_>>();
    let (mut changed_at, mut steady_ticks) = (0, 0);
    for tick in 0..3 * MINUTE {
        let before = states(&game);
        let allocations = allocation_counter::measure(|| game.advance(&Command::IDLE)).count_total;
        if before != states(&game) {
            changed_at = tick;
        } else if tick > (2 * MINUTE).max(changed_at + 8) {
            assert_eq!(allocations, 0, "at tick {tick}");
            steady_ticks += 1;
        }
    }
    assert!(steady_ticks > MINUTE / 30, "{steady_ticks}");
    assert!(game.robots().iter().filter(|robot| robot.mind.sees()).count() >= 5);
}

#[test]
fn few_ticks_of_real_play_allocate_and_no_portal_walk_does() {
    for name in ["cinder-shaft", "crucible"] {
        let level = Arc::new(Mission::open(name).unwrap().load(0).unwrap());
        let mut game =
            Game::new(Arc::clone(&level), Rules { invulnerable: true, ..Rules::default() });
        game.set_pilot(0, Some(PilotKind::Auto));
        let (mut cameras, mut allocating) = (Vec::<Camera>::new(), 0);
        while game.tick() < MINUTE && game.outcome().is_none() {
            let commands = game.gather_commands(&Command::IDLE);
            allocating +=
                u64::from(allocation_counter::measure(|| game.step(&commands)).count_total > 0);
            cameras.push(winze_scene::player_camera(
                &game.view(0),
                1.0,
                Vec2::ZERO,
                70.0,
                1.8,
                Default::default(),
            ));
        }
        // Only a tick that takes a buffer beyond its largest size so far.
        println!("{name}: {allocating} of {} ticks allocated", game.tick());
        assert!(allocating * 40 < game.tick(), "{name}: {allocating} of {}", game.tick());
        let mut view = View::default();
        let mut walk_all =
            || cameras.iter().for_each(|camera| view.walk(level.world(), camera, game.gates()));
        // Its buffers change places as it goes, so it takes two passes to grow them all.
        walk_all();
        walk_all();
        assert_eq!(allocation_counter::measure(walk_all).count_total, 0, "{name}");
    }
}

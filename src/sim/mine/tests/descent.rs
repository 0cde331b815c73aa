//! Descent's rules, in levels that are written as its files are.

use winze_descent::testing::*;
use winze_map::tuning::{DESCENT, TICK};
use winze_map::{Key, Level, Map, Material, Pickup, ProblemKind, RobotKind};
use winze_mission::Mission;
use winze_world::FaceId;
use winze_world::math::Rng;

use super::{FIRE, FORWARD, Flight, IDLE};
use crate::mine::{Autopilot, MineState, Robot, Scratch};
use crate::{Collectible, Event, Notice, Outcome, Rules};

/// Textures of the first game, and then of the second.
const GRATE: i16 = 255;
const LAVA: i16 = 333;
const LAMP_2: i16 = 288;
const SCREEN_2: i16 = 364;
const LAVA_2: i16 = 404;
/// Descent II's triggers.
const OPEN_DOOR: u16 = 0;
const START_GENERATOR: u16 = 2;
const CLOSE_WALL: u16 = 10;
const LIGHTS_OFF: u16 = 12;

fn level(file: &LevelFile) -> Level {
    Mission::from_bytes("a.rl2", &file.bytes()).unwrap().load(0).unwrap()
}

/// It goes through a `.mine`, so that each rule is seen to survive `convert`.
fn flight(file: LevelFile) -> Flight {
    let read = level(&file);
    let level = Level::new(Map::from_text(&read.map().to_text(), "").unwrap(), "").unwrap();
    assert!(level.map() == read.map());
    let mine = MineState::new(&level, Rules { invulnerable: true, ..Rules::default() });
    Flight { level, mine, scratch: Scratch::default(), events: Vec::new() }
}

impl Flight {
    fn sector(&self) -> u32 {
        self.mine.players[0].ship.body.place.sector
    }

    fn count(&self, event: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|&own| event(own)).count()
    }

    fn sees(&self, from: u32, to: u32) -> bool {
        let world = self.level.world();
        world.sight_exact(world.centre(from), world.centre(to), self.mine.doors.gates())
    }

    /// Whether the checker says that it can be finished, and whether the autopilot does so.
    fn verdicts(&mut self) -> [bool; 2] {
        let mut pilot = Autopilot::new(Rng::new(1, 1));
        while self.mine.outcome().is_none() && self.mine.seconds() < 240.0 {
            let command = pilot.command(&self.level, &self.mine, 0);
            self.fly(command, TICK);
        }
        [self.level.check().finishable, self.mine.outcome() == Some(Outcome::Won)]
    }

    fn destroy_robots(&mut self) -> &mut Self {
        self.mine.robots.wake_all().iter_mut().for_each(|robot| robot.hit_points = 0.0);
        self.fly(IDLE, TICK)
    }
}

/// The exit is behind the start, and waits for the reactor or a boss.
fn with_exit_behind(game: u8, length: i32) -> LevelFile {
    let cells = Vec::from_iter((0..length).chain([-1]).map(|z| [0, z]));
    let door = (0, BEHIND);
    LevelFile::of_cells(game, &cells).wall(door, Wall::locked()).exit(door).opened_by_reactor(door)
}

#[test]
fn an_exit_works_whenever_its_door_lets_the_ship_through() {
    let file =
        LevelFile::of_cells(1, &[[0, 0], [0, 1], [0, 2], [0, -1], [0, -2]]).with(REACTOR, 0, 4);
    let mut flight = flight(file.wall((1, AHEAD), Wall::of(DOOR)).exit((1, AHEAD)));
    assert_eq!(flight.fly(FORWARD, 4.0).mine.outcome(), Some(Outcome::Won));
    assert_eq!(flight.mine.reactors.len(), 1);
}

#[test]
fn a_window_that_is_clear_from_one_side_lets_sight_and_shots_through_only_from_there() {
    let [clear, opaque] = [GRATE, 1].map(|base| Wall::of(CLOSED).showing(base, 0));
    let file = |near, far| with_exit_behind(1, 4).walls((1, AHEAD), near, far).with(REACTOR, 0, 3);
    let mut open = flight(file(clear, opaque));
    assert!(open.sees(0, 3) && open.sees(1, 2) && !open.sees(3, 0) && !open.sees(2, 1));
    assert_eq!(open.verdicts(), [true; 2]);
    assert!(!open.saw(|event| matches!(event, Event::PlayerHurt { damage, .. } if *damage > 3.0)));
    assert_eq!(flight(file(opaque, clear)).verdicts(), [false; 2]);
}

#[test]
fn a_wall_is_seen_through_only_where_both_its_layers_have_holes() {
    let is_clear = |base, overlay| {
        flight(LevelFile::corridor(1, 2).wall((0, AHEAD), Wall::of(CLOSED).showing(base, overlay)))
            .sees(0, 1)
    };
    // The last of these is a frame of a door that is half open.
    for (base, overlay) in [(218, 0), (239, 0), (299, 0), (324, 0), (GRATE, 0), (1, 557)] {
        assert!(is_clear(base, overlay), "{base} under {overlay}");
    }
    assert!(!is_clear(1, GRATE) && !is_clear(1, 550) && !is_clear(217, 0));
}

#[test]
fn only_the_base_burns_and_so_does_a_lava_fall() {
    let burns = |file: LevelFile| {
        let mut flight = flight(file).under(Rules::default());
        flight.fly(crate::Command { thrust: FORWARD.thrust * 0.5, ..IDLE }, 2.0);
        flight.mine.players[0].ship.shields < 95.0
    };
    assert!(burns(LevelFile::corridor(1, 1).painted((0, AHEAD), LAVA, GRATE)));
    assert!(!burns(LevelFile::corridor(1, 1).painted((0, AHEAD), 1, LAVA)));
    let fall =
        |base| LevelFile::corridor(2, 6).wall((0, AHEAD), Wall::of(ILLUSION).showing(base, 0));
    assert!(burns(fall(LAVA_2)) && !burns(fall(1)));
}

#[test]
fn a_door_that_is_locked_on_this_side_opens_to_a_shot_at_its_back_through_a_grate() {
    let cells = [[0, 0], [0, 1], [1, 0], [1, 1], [0, 2], [1, 2], [0, 3], [0, 4]];
    let rock = Wall::of(CLOSED);
    let file = |window| {
        (LevelFile::of_cells(1, &cells).walls((1, AHEAD), Wall::locked(), Wall::of(DOOR)))
            .wall((1, RIGHT), rock)
            .wall((5, LEFT), window)
            .exit((6, AHEAD))
    };
    assert_eq!(flight(file(rock.showing(GRATE, 0))).verdicts(), [true; 2]);
    assert_eq!(flight(file(rock)).verdicts(), [false; 2]);
}

#[test]
fn a_blastable_wall_goes_by_the_side_that_is_hit_and_breaks_just_past_four_fifths() {
    let [weak, strong] = [100.0, 32767.0].map(|strength| Wall { strength, ..Wall::of(BLASTABLE) });
    let file = |near, far| LevelFile::corridor(2, 4).walls((1, AHEAD), near, far).exit((2, AHEAD));
    assert_eq!(flight(file(weak, strong)).verdicts(), [true; 2]);
    assert_eq!(flight(file(strong, weak)).verdicts(), [false; 2]);

    let mut flight = flight(file(weak, weak));
    for (damage, is_broken) in [(80.0, false), (1.0, true)] {
        flight.mine.doors.damage_wall(
            &flight.level,
            FaceId { sector: 1, face: AHEAD as u32 },
            damage,
        );
        assert_eq!(flight.fly(IDLE, 0.1).sees(1, 2), is_broken);
    }
}

#[test]
fn in_the_first_game_five_rams_break_a_blastable_wall() {
    for (game, rams, is_broken) in [(1, 4, false), (1, 5, true), (2, 6, false)] {
        let mut flight = flight(LevelFile::corridor(game, 3).wall((1, AHEAD), Wall::of(BLASTABLE)));
        for _ in 0..rams {
            flight.put_ship(0).fly(FORWARD, 2.0);
        }
        assert_eq!(flight.sees(1, 2), is_broken, "{rams} rams in game {game}");
    }
}

#[test]
fn the_ship_squeezes_through_a_slanted_passage_of_8_units_and_check_knows_when_it_cannot() {
    for (width, is_passed) in [(8.1_f32, true), (8.9, true), (6.0, false)] {
        let mut file = LevelFile::corridor(1, 6).exit((4, AHEAD));
        file.leans = vec![0.0, 0.0, 0.0, 20.0 * ((20.0 / width).powi(2) - 1.0).sqrt()];
        assert_eq!(flight(file).verdicts(), [is_passed; 2], "{width} wide");
    }
}

#[test]
fn vertigos_boss_one_that_holds_a_key_and_one_from_a_generator_each_open_the_way() {
    let keyed = Wall { key: 2, ..Wall::of(DOOR) };
    let behind_key =
        LevelFile::of_cells(2, &[[0, 0], [0, 1], [0, 2], [0, 3], [0, 4], [0, -1], [0, -2]]);
    for (case, file) in [
        with_exit_behind(2, 6).with(ROBOT, 75, 4),
        // The first game takes this for 17.
        with_exit_behind(1, 6).with(ROBOT, 41, 4),
        behind_key.wall((0, BEHIND), keyed).exit((5, BEHIND)).holding(
            ROBOT,
            31,
            3,
            [POWERUP, 4, 1],
        ),
        with_exit_behind(2, 6).generator(4, &[31]).trigger(
            (0, AHEAD),
            START_GENERATOR,
            2,
            &[(4, 0)],
        ),
    ]
    .into_iter()
    .enumerate()
    {
        let mut flight = flight(file);
        assert_eq!(flight.verdicts(), [true; 2], "case {case}");
        assert!(flight.mine.objectives.countdown.is_some(), "case {case}");
    }
}

#[test]
fn the_autopilot_goes_past_a_trigger_that_fires_only_on_the_way_back() {
    let door = (0, BEHIND);
    let file = LevelFile::of_cells(2, &[[0, 0], [0, 1], [0, 2], [0, -1]]);
    let file = file.wall(door, Wall::locked()).exit(door);
    let mut flight = flight(file.trigger((1, BEHIND), OPEN_DOOR, 0, &[door]));
    // From further off, it would overshoot by itself.
    flight.mine.players[0].ship.body.place.at.z = -8.5;
    assert_eq!(flight.verdicts(), [true; 2]);
}

#[test]
fn a_generator_makes_one_boss_at_a_time() {
    let file = with_exit_behind(2, 12).generator(9, &[31]);
    let mut flight = flight(file.trigger((0, AHEAD), START_GENERATOR, 2, &[(9, 0)]));
    flight.fly(FORWARD, 1.0).fly(IDLE, 20.0);
    let is_boss = |robot: &&Robot| flight.level.robot_kinds()[robot.kind].is_boss();
    assert_eq!(flight.mine.robots.iter().filter(is_boss).count(), 1);
}

#[test]
fn a_door_is_secret_by_its_animation_whatever_its_key() {
    let look = |game, animation, key| {
        let level = level(
            &LevelFile::corridor(game, 2)
                .wall((0, AHEAD), Wall { animation, key, ..Wall::of(DOOR).showing(500, 0) }),
        );
        level.map().face(FaceId { sector: 0, face: AHEAD as u32 }).surface.material
    };
    assert!(look(1, 13, 4).is_raw() && look(2, 47, 1).is_raw());
    assert_eq!([look(1, 1, 1), look(2, 1, 1)], [Material::Door; 2]);
}

#[test]
fn any_overlay_that_breaks_fires_its_walls_trigger() {
    for wall in [Wall::of(CLOSED).showing(1, SCREEN_2), Wall::locked().showing(1, LAMP_2)] {
        let file =
            LevelFile::of_cells(2, &[[0, 0], [0, 1], [0, -1], [0, -2]]).wall((0, AHEAD), wall);
        let door = (0, BEHIND);
        let file = file.wall(door, Wall::locked()).exit((2, BEHIND));
        let mut flight = flight(file.trigger((0, AHEAD), OPEN_DOOR, 0, &[door]));
        assert_eq!(flight.verdicts(), [true; 2]);
        assert_eq!(flight.count(|event| matches!(event, Event::OverlayBroken { .. })), 1);
    }
}

#[test]
fn the_reactors_end_opens_doors_and_blastable_walls_and_nothing_else() {
    for (kind, opens) in [(DOOR, true), (BLASTABLE, true), (CLOSED, false), (ILLUSION, false)] {
        let wall = Wall { flags: LOCKED, ..Wall::of(kind) };
        let file = with_exit_behind(2, 4).with(REACTOR, 0, 1).wall((2, AHEAD), wall);
        let mut flight = flight(file.opened_by_reactor((2, AHEAD)));
        flight.mine.reactors[0].hit_points = 0.0;
        assert_eq!(flight.fly(IDLE, 1.0).sees(2, 3), opens, "a wall of type {kind}");
    }
}

#[test]
fn closing_an_illusion_makes_it_solid() {
    let file = LevelFile::corridor(2, 4).wall((2, AHEAD), Wall::of(ILLUSION));
    assert_eq!(flight(file.clone()).fly(FORWARD, 3.0).sector(), 3);
    assert_eq!(
        flight(file.trigger((0, AHEAD), CLOSE_WALL, 0, &[(2, AHEAD)])).fly(FORWARD, 3.0).sector(),
        2
    );
}

/// The robots that a generator makes when its trigger is crossed once in each of these spans of seconds.
fn made(file: LevelFile, difficulty: u8, spans: &[f32]) -> usize {
    let mut flight =
        flight(file).under(Rules { difficulty, invulnerable: true, ..Rules::default() });
    for &seconds in spans {
        flight.put_ship(0).fly(FORWARD, 0.7).put_ship(0).fly(IDLE, seconds);
    }
    flight.count(|event| matches!(event, Event::RobotMade { .. }))
}

fn generating(game: u8, robots: &[u8], action: u16, flags: u8) -> LevelFile {
    let file = LevelFile::corridor(game, 9).wall((3, AHEAD), Wall::of(CLOSED));
    file.generator(6, robots).trigger((0, AHEAD), action, flags, &[(6, 0)])
}

#[test]
fn the_first_game_ignores_once_only_and_the_second_honours_disabled() {
    assert_eq!(made(generating(1, &[3], 64 | 32, 0), 0, &[31.0; 2]), 6);
    assert_eq!(made(generating(2, &[3], START_GENERATOR, 2), 0, &[31.0; 2]), 3);
    assert_eq!(made(generating(2, &[3], START_GENERATOR, 4), 0, &[31.0]), 0);
}

#[test]
fn a_generator_makes_three_more_than_the_difficulty_rests_and_runs_out_but_at_the_hardest() {
    let file = |robots| generating(2, robots, START_GENERATOR, 0);
    assert_eq!(made(file(&[3]), 1, &[16.0, 16.0]), 4);
    assert_eq!(made(file(&[3]), 3, &[31.0; 5]), 3 * 6);
    assert_eq!(made(file(&[3]), 4, &[31.0; 5]), 5 * 7);
    assert_eq!(made(file(&[]), 2, &[31.0]), 0);
}

#[test]
fn a_robot_drops_what_its_type_does_unless_the_level_says_otherwise() {
    let dropped = |drops| {
        let mut flight = flight(LevelFile::corridor(1, 9).holding(ROBOT, 19, 8, drops));
        Vec::from_iter(flight.destroy_robots().mine.loot.items.iter().map(|loot| loot.item))
    };
    assert_eq!(dropped([0; 3]), [Collectible::Pickup(Pickup::Ammo)]);
    assert_eq!(dropped([POWERUP, 2, 1]), [Collectible::Pickup(Pickup::Shield)]);

    let spiders =
        (1..9).fold(LevelFile::corridor(1, 9), |file, segment| file.with(ROBOT, 2, segment));
    let mut flight = flight(spiders);
    flight.destroy_robots();
    assert!(flight.mine.robots.len() >= 4);
    assert_eq!(flight.level.robot_kinds()[flight.robot().kind].name, "scout-14");
}

#[test]
fn only_a_few_kinds_open_doors() {
    for (id, opens) in [(4, false), (7, true), (42, true)] {
        let mut flight =
            flight(LevelFile::corridor(2, 3).wall((0, AHEAD), Wall::of(DOOR)).with(ROBOT, id, 1));
        flight.mine.robots[0].body.velocity = glam::Vec3::Z * 80.0;
        assert_eq!(
            flight.fly(IDLE, 1.0).saw(|event| matches!(event, Event::DoorOpening { .. })),
            opens,
            "{id}"
        );
    }
}

#[test]
fn a_lamp_goes_out_when_it_is_shot_or_switched_off() {
    let lamps = [(0, FLOOR), (3, AHEAD)];
    let file =
        lamps.iter().fold(LevelFile::corridor(2, 4), |file, &lamp| file.painted(lamp, 1, LAMP_2));
    let mut flight = flight(file.trigger((1, AHEAD), LIGHTS_OFF, 0, &lamps[..1]));
    let dark = |flight: &mut Flight| {
        lamps.map(|(sector, face)| {
            flight.mine.objectives.is_dark(FaceId { sector: sector as u32, face: face as u32 })
        })
    };
    assert_eq!(dark(flight.fly(FIRE, 1.5)), [false, true]);
    assert_eq!(dark(flight.fly(FORWARD, 1.5)), [true, true]);
    assert!(
        flight.level.check().problems.iter().all(|problem| problem.kind != ProblemKind::Ignored)
    );
}

#[test]
fn the_thief_takes_weapons_without_harm_runs_and_gives_them_up_when_it_is_destroyed() {
    let mut flight = flight(LevelFile::corridor(2, 12).with(ROBOT, 42, 3)).under(Rules::default());
    let inventory = &mut flight.mine.players[0].ship.inventory;
    assert!(inventory.take(Pickup::Plasma, 0.0, None));
    let before = inventory.as_pickups();
    flight.fly(IDLE, 8.0);
    assert_eq!(
        flight.count(|event| matches!(event, Event::Told(0, Notice::Stolen(_)))),
        DESCENT.theft
    );
    let player = &flight.mine.players[0];
    assert!(player.ship.inventory.as_pickups().is_empty() && player.ship.shields == 100.0);
    assert!(flight.robot().body.place.at.distance(flight.at()) > 80.0);
    let items = &flight.destroy_robots().mine.loot.items;
    assert!(
        before
            .iter()
            .all(|&pickup| items.iter().any(|loot| loot.item == Collectible::Pickup(pickup)))
    );
}

#[test]
fn the_guide_robot_waits_in_its_cage_and_then_leads_to_the_key_and_comes_back_for_the_ship() {
    let cells = Vec::from_iter((0..12).map(|z| [0, z]).chain([[0, -1], [0, -2], [1, 0]]));
    let cage = Wall::of(BLASTABLE);
    let file = LevelFile::of_cells(2, &cells)
        .wall((0, RIGHT), cage)
        .with(ROBOT, 33, 14)
        .with(POWERUP, 4, 11);
    let file = file.wall((0, BEHIND), Wall { key: 2, ..Wall::of(DOOR) }).exit((12, BEHIND));
    let mut flight = flight(file);
    let guide = |flight: &Flight| flight.mine.guide_bot.as_ref().unwrap().body.place;
    assert_eq!((guide(flight.fly(IDLE, 2.0)).sector, flight.mine.robots.len()), (14, 0));
    assert_eq!(
        flight.level.robot_kinds()[flight.mine.guide_bot.as_ref().unwrap().kind].archetype,
        RobotKind::Guide
    );

    flight.mine.doors.damage_wall(&flight.level, FaceId { sector: 0, face: RIGHT as u32 }, 100.0);
    let sectors = Vec::from_iter((0..40).map(|_| guide(flight.fly(IDLE, 0.25)).sector));
    assert!(sectors[10..].iter().all(|sector| (1..=6).contains(sector)), "{sectors:?}");
    let key = winze_map::reach::Objective::Key(Key::Blue);
    assert!(flight.saw(|event| *event == Event::Announced(Notice::Guiding(key))));
    assert!((10..=11).contains(&guide(flight.put_ship(9).fly(IDLE, 5.0)).sector));
}

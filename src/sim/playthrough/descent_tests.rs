//! Descent's missions, from level to level.

use winze_descent::testing::*;
use winze_map::tuning::SCORE;
use winze_map::{Key, Map, ProblemKind};
use winze_mission::Mission;

use super::save::Summary;
use super::{Next, Playthrough};
use crate::game::PilotKind;
use crate::{Command, Event, Notice, Outcome, Rules};

const FORWARD: Command = Command { thrust: glam::Vec3::NEG_Z, ..Command::IDLE };
const BACK: Command = Command { thrust: glam::Vec3::Z, ..Command::IDLE };
const FIRE: Command = Command { fire: true, ..Command::IDLE };
const HOSTAGE: u8 = 3;
const BLUE_KEY: u8 = 4;
const RED_KEY: u8 = 5;

/// A list and its archive, zipped. `list` names the levels 1.rl2, 2.rl2 and so on.
fn mission(list: &str, levels: &[LevelFile], more: &[(&str, &[u8])]) -> Mission {
    let levels = Vec::from_iter(
        (1..).zip(levels).map(|(number, file)| (format!("{number}.rl2"), file.bytes())),
    );
    let members = Vec::from_iter(
        levels.iter().map(|(name, bytes)| (&name[..], &bytes[..])).chain(more.iter().copied()),
    );
    Mission::from_bytes("m.zip", &zip(&[("m.mn2", list.as_bytes()), ("m.hog", &hog(&members))]))
        .unwrap()
}

fn start(mission: Mission) -> Playthrough {
    Playthrough::start(mission, None, Rules { invulnerable: true, ..Rules::default() }).unwrap()
}

const WITH_SECRET: &str = "num_levels=2\n1.rl2\n2.rl2\nnum_secrets=1\n3.rl2,1";

/// Segments 0 to 3 lie ahead, and 4 and 5 behind.
fn both_ways(game: u8) -> LevelFile {
    LevelFile::of_cells(game, &[[0, 0], [0, 1], [0, 2], [0, 3], [0, -1], [0, -2]])
}

/// Its secret exit is ahead, and its exit behind.
fn base(game: u8) -> LevelFile {
    both_ways(game).secret_exit((1, AHEAD)).exit((4, BEHIND))
}

impl Playthrough {
    /// Gives the events too.
    fn fly(&mut self, command: Command, seconds: u32) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..seconds * 64 {
            if self.game.outcome().is_none() {
                self.game.advance(&command);
                events.extend(self.game.events());
            }
        }
        events
    }

    /// Flies out, goes on through a save, and gives the next level's number.
    fn leave(&mut self, command: Command) -> usize {
        self.fly(command, 4);
        assert!(self.next() == Next::Mine && self.next_mine());
        *self = Self::from_bytes(&self.to_bytes(&Summary::default())).unwrap();
        self.campaign.number
    }

    fn mine(&self) -> &crate::mine::MineState {
        self.game.mine().unwrap()
    }
}

#[test]
fn a_secret_level_keeps_its_state_and_keys_go_in_and_out_until_it_is_destroyed() {
    let mut base = base(2).with(POWERUP, RED_KEY, 1);
    base.secret_return = 0;
    let secret = both_ways(2).with(REACTOR, 0, 3).with(POWERUP, BLUE_KEY, 4).exit((4, BEHIND));
    let mut run = start(mission(WITH_SECRET, &[base, both_ways(2), secret], &[]));
    assert_eq!(run.leave(FORWARD), 2);
    assert!(run.mine().objectives.keys.has(Key::Red));
    assert_eq!(run.mine().reactors[0].strength, 350.0);
    assert_eq!(run.leave(BACK), 0);
    assert!(run.mine().objectives.keys.has(Key::Blue));

    assert_eq!(run.leave(FORWARD), 2);
    assert!(run.mine().loot.items.is_empty() && run.mine().tick > 0);
    run.fly(FIRE, 8);
    assert!(run.mine().objectives.countdown.is_some());
    assert_eq!(run.leave(BACK), 0);
    assert!(run.fly(FORWARD, 4).contains(&Event::Told(0, Notice::SecretDestroyed)));
    assert_eq!((run.next(), run.totals().mines), (Next::Playing, 2));
}

#[test]
fn secret_level_pays_each_bonus_once_across_saves_and_restarts() {
    let mut base = base(2);
    base.secret_return = 0;
    let secret = both_ways(2).with(HOSTAGE, 0, 4).with(HOSTAGE, 0, 2).exit((4, BEHIND));
    let mut run = start(mission(WITH_SECRET, &[base, both_ways(2), secret], &[]));
    let mut get_visit_score = |visit: fn(&mut Playthrough)| {
        let score_before = run.mine().players[0].score;
        assert_eq!(run.leave(FORWARD), 2);
        visit(&mut run);
        run.fly(BACK, 2);
        assert_eq!(run.leave(BACK), 0);
        run.mine().players[0].score - score_before
    };
    assert_eq!(get_visit_score(|_| ()), SCORE.miner + SCORE.rescue + 100 * SCORE.shields);
    assert_eq!(get_visit_score(|_| ()), 0);
    // The second miner completes the rescue, which doubles the bonus for both.
    assert_eq!(get_visit_score(|run| _ = run.fly(FORWARD, 2)), SCORE.miner + 3 * SCORE.rescue);
    // A restart puts the miners back, and one is collected again.
    assert_eq!(get_visit_score(Playthrough::restart), SCORE.miner);
}

#[test]
fn secret_mine_with_secret_return_is_not_restocked() {
    let to_mine = |file: LevelFile, has_return: bool| {
        let level = Mission::from_bytes("a.rl2", &file.bytes()).unwrap().load(0).unwrap();
        let secret_return = has_return.then(|| level.start());
        let mut map = Map { origin: None, secret_return, ..level.map().clone() };
        map.faces_mut().for_each(|face| face.skin = None);
        map.things.iter_mut().for_each(|thing| thing.ids = Default::default());
        map.to_text()
    };
    let secret = to_mine(both_ways(2).with(HOSTAGE, 0, 4).exit((4, BEHIND)), false);
    let list = b"num_levels=1\na.mine\nnum_secrets=1\ns.mine,1";
    let first = to_mine(base(2), true);
    let members =
        [("m.msn", &list[..]), ("a.mine", first.as_bytes()), ("s.mine", secret.as_bytes())];
    let mut run = start(Mission::from_bytes("m.zip", &zip(&members)).unwrap());
    let scores = [(); 2].map(|()| {
        assert_eq!([run.leave(FORWARD), run.leave(BACK)], [1, 0]);
        run.mine().players[0].score
    });
    assert_eq!(scores, [SCORE.miner + 2 * SCORE.rescue + 100 * SCORE.shields; 2]);
    assert_eq!(run.totals().miners.got, 1);
}

#[test]
fn the_autopilot_fetches_a_key_from_the_secret_level() {
    let base = base(2).wall((0, BEHIND), Wall { key: 2, ..Wall::of(DOOR) });
    let cells = [[0, 0], [0, 1], [0, 2], [1, 0], [2, 0], [3, 0], [3, -1], [3, -2], [3, -3]];
    let secret = LevelFile::of_cells(2, &cells).exit((1, AHEAD)).with(POWERUP, BLUE_KEY, 8);
    let mut run = start(mission(WITH_SECRET, &[base, both_ways(2).exit((1, AHEAD)), secret], &[]));
    run.game.set_pilot(0, Some(PilotKind::Auto));
    let mut levels = Vec::new();
    while levels.len() < 9 && (levels.is_empty() || (run.next() == Next::Mine && run.next_mine())) {
        run.fly(Command::IDLE, 60);
        levels.push(run.campaign.number);
    }
    assert_eq!((&levels[..], run.next()), (&[0, 2, 0, 1][..], Next::MissionComplete));
}

#[test]
fn a_way_back_that_is_not_there_is_warned_of_and_leads_to_the_start() {
    let mut base = base(2);
    base.secret_return = 900;
    let mut run =
        start(mission(WITH_SECRET, &[base, both_ways(2), both_ways(2).exit((1, AHEAD))], &[]));
    assert!(run.game.level().problems()[0].message.contains("segment 900"));
    assert_eq!([run.leave(FORWARD), run.leave(FORWARD)], [2, 0]);
    assert_eq!(run.mine().players[0].ship.body.place, run.game.level().start().place());
}

#[test]
fn a_ship_that_is_lost_in_the_countdown_or_a_secret_level_goes_on_without_its_weapons() {
    let doomed = both_ways(1).with(REACTOR, 0, 3).exit((4, BEHIND));
    let mut run = start(mission("num_levels=2\n1.rl2\n2.rl2", &[doomed.clone(), doomed], &[]));
    for (strength, next) in [(250.0, Next::Mine), (300.0, Next::Retry)] {
        assert_eq!(run.mine().reactors[0].strength, strength);
        run.fly(Command { launch: true, ..FIRE }, 60);
        assert_eq!((run.game.outcome(), run.next()), (Some(Outcome::Lost), next));
        run.next_mine();
    }
    assert_eq!((run.campaign.number, run.mine().players[0].lives), (1, 1));

    let lava = both_ways(2).painted((3, AHEAD), 404, 0).exit((4, BEHIND));
    let mission = mission(WITH_SECRET, &[base(2), both_ways(2), lava], &[]);
    let mut run = Playthrough::start(mission, None, Rules::default()).unwrap();
    assert_eq!(run.leave(FORWARD), 2);
    run.fly(Command { launch: true, ..FORWARD }, 60);
    assert_eq!(run.leave(FORWARD), 0);
    let player = &run.mine().players[0];
    assert_eq!(
        (player.lives, player.ship.inventory, run.game.is_aided()),
        (2, Default::default(), false)
    );
}

#[test]
fn the_first_games_secret_exit_leads_only_to_the_level_that_is_listed_for_it() {
    let list = "num_levels=3\n1.rl2\n2.rl2\n3.rl2\nnum_secrets=1\n4.rl2,1";
    let mut run = start(mission(list, &[base(1), base(1), base(1), base(1)], &[]));
    assert_eq!([run.leave(FORWARD), run.leave(BACK), run.leave(FORWARD)], [3, 1, 2]);
}

#[test]
fn the_full_first_games_secret_levels_lie_off_levels_10_21_and_24() {
    let level = base(1).bytes();
    let names = (1..=27)
        .map(|n| format!("level{n:02}.rdl"))
        .chain((1..=3).map(|n| format!("levels{n}.rdl")));
    let names = Vec::from_iter(names);
    let archive = hog(&Vec::from_iter(names.iter().map(|name| (&name[..], &level[..]))));
    let mission = Mission::from_bytes("descent.hog", &archive).unwrap();
    let secrets = Vec::from_iter(
        (0..27).filter_map(|level| Some((level + 1, mission.secret_of(level, true)?))),
    );
    assert_eq!(
        (&secrets[..], mission.following(26).count()),
        (&[(10, 27), (21, 28), (24, 29)][..], 0)
    );
}

#[test]
fn briefings_and_the_ending_are_read_plain_or_scrambled_and_are_kept_in_a_save() {
    let text = b"$S1\n$C2\nGo in.\n$S2\nGo deeper.\n$S3\nCome home.\n";
    let scrambled =
        text.map(
            |byte| if byte == b'\n' { byte } else { (byte.rotate_right(1) ^ 0xd3).rotate_right(1) },
        );
    for (key, member) in
        [("", ("m.tex", &text[..])), ("briefing=Story.tex\n", ("story.txb", &scrambled[..]))]
    {
        let list = format!("{key}num_levels=2\n1.rl2\n2.rl2");
        let told = mission(&list, &[base(2), base(2)], &[member]);
        assert_eq!(told.fingerprint(), mission(&list, &[base(2), base(2)], &[]).fingerprint());
        let mut run = start(told);
        assert_eq!(run.briefing(), "Go in.");
        run.leave(BACK);
        assert_eq!(
            [run.briefing(), &run.campaign.mission.ending().epilogue],
            ["Go deeper.", "Come home."]
        );
    }
}

#[test]
fn a_zip_opens_with_folders_stray_files_and_several_missions() {
    let (level, junk) = (base(2).bytes(), &b"junk"[..]);
    let archive = hog(&[("B.RL2", &level), ("a.rl2", &level)]);
    let members = [
        ("readme.txt", junk),
        ("__MACOSX/Pit/._PIT.MN2", junk),
        ("Pit/PIT.MN2", b"name=The Pit\nnum_levels=3\nb.rl2\nA.rl2\nloose.rl2"),
        ("Pit/pit.hog", &archive),
        ("Pit/LOOSE.RL2", &level),
        ("Pit/source/old.zip", junk),
        ("../../extra.rl2x", junk),
        ("z\\bonus.rl2", &level),
    ];
    let mission = Mission::from_bytes("download", &zip(&members)).unwrap();
    assert_eq!(Vec::from_iter(mission.names()), ["b.rl2", "A.rl2", "loose.rl2", "bonus.rl2"]);
    assert_eq!(mission.title(), "The Pit");
    assert!((0..4).all(|level| mission.load(level).is_ok()));
}

#[test]
fn a_zip_that_is_damaged_empty_or_a_bomb_is_refused_by_name() {
    let refusal = |bytes: &[u8]| Mission::from_bytes("a.zip", bytes).unwrap_err().to_string();
    let whole = zip(&[("a.rl2", &base(2).bytes())]);
    assert!(refusal(&whole[..whole.len() / 2]).starts_with("a.zip: is not a zip that can be read"));
    assert_eq!(
        refusal(&zip(&[("a.txt", b"hello")])),
        "a.zip: this archive holds no mission and no level"
    );
    let bomb = zip(&[("a.hog", &vec![0; (winze_map::limits::UNZIPPED + 1) as usize])]);
    assert_eq!(refusal(&bomb), "a.zip: unpacks to more than the limit of 256 MiB");
}

#[test]
fn a_missions_own_robots_apply_without_the_games_data_and_travel_without_their_file() {
    let strength = fixes(&[800.0]);
    let boss = record(480, &[(132, &strength), (136, &fixes(&[4.0])), (280, &[21])]);
    let robots = [b"HMX!".to_vec(), ints(&[1, 1, 38]), boss, ints(&[0; 4])].concat();
    let file = base(2).with(ROBOT, 38, 3);
    let run = start(mission(
        "num_levels=1\n1.rl2",
        std::slice::from_ref(&file),
        &[("1.hxm", &robots), ("1.pog", b"DPOG")],
    ));
    assert!(run.game.level().has_boss() && run.mine().robots[0].hit_points == 600.0);
    let problem = run.game.level().bad_data().next().unwrap();
    assert!(problem.kind == ProblemKind::BadData && problem.message.starts_with("1.pog: byte 4"));

    let mission = &run.campaign.mission;
    for packed in [mission.pack(0), mission.pack_for_guest(), mission.pack_level(0)] {
        let json = serde_json::to_string(&packed).unwrap();
        let level = Mission::unpack(serde_json::from_str(&json).unwrap()).load(0).unwrap();
        assert!(level.map() == run.game.level().map() && level.media().extras.0.is_empty());
    }
}

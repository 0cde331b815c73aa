use std::mem::discriminant;

use glam::Vec3;
use winze_map::generate::generate;
use winze_mission::Mission;
use winze_platform::jobs::block_on;

use super::*;
use crate::game::{Game, PilotKind};
use crate::{Command, Event, Rules};

/// The replay, and the game at each of its ticks.
fn record(mission: Mission, rules: Rules, ticks: u32) -> (Vec<u8>, Vec<Game>) {
    let mut playthrough = Playthrough::start(mission, None, rules).unwrap();
    playthrough.game = playthrough.game.flown_by(PilotKind::Auto);
    let (mut recorder, mut games) = (Recorder::new(0), vec![playthrough.game.clone()]);
    block_on(recorder.add(Entry::Start(Box::new(playthrough.clone()), 0))).unwrap();
    for _ in 0..ticks {
        if playthrough.next() == crate::playthrough::Next::Round {
            playthrough.next_round(None);
            block_on(recorder.add(Entry::Start(Box::new(playthrough.clone()), 0))).unwrap();
        }
        let commands = playthrough.game.gather_commands(&Command::IDLE);
        playthrough.game.step(&commands);
        block_on(recorder.add(Entry::Tick(Box::new(commands)))).unwrap();
        games.push(playthrough.game.clone());
    }
    block_on(recorder.end_span()).unwrap();
    (recorder.take_output(), games)
}

fn co_op() -> (Vec<u8>, Vec<Game>) {
    let mission = Mission::of_text("a.mine", generate(3, 60, 25, &mut |_| ()).to_text(), None);
    record(mission, Rules::default().in_mode(Mode::Coop, 2), 1501)
}

fn rounds() -> (Vec<u8>, Vec<Game>) {
    record(Mission::arena_tour(1), Rules { invulnerable: true, ..Rules::default() }, 6000)
}

struct Viewer(Arc<Replay>, Playback);

impl Viewer {
    fn of(bytes: Vec<u8>) -> Self {
        Self::at(Arc::new(Replay::read("a.replay", bytes).unwrap()), 0)
    }

    fn at(replay: Arc<Replay>, tick: u32) -> Self {
        let stage = block_on(replay.stage(tick)).unwrap();
        Self(Arc::clone(&replay), Playback::new(replay, stage.game.level(), tick).unwrap())
    }

    fn seek(&mut self, tick: u32) -> &Game {
        if self.1.reaches(tick) {
            self.1.seek(tick).unwrap();
        } else {
            *self = Self::at(Arc::clone(&self.0), tick);
        }
        self.1.game()
    }
}

fn of_other_rules(bytes: &[u8]) -> Vec<u8> {
    rewritten(bytes, |kind, payload| {
        if kind == file::HEAD {
            *payload = br#"{"simulation":1}"#.into();
        }
    })
}

#[test]
fn a_replay_is_the_same_game_at_every_tick_played_through_or_sought_in_any_order() {
    for (bytes, games) in [co_op(), rounds()] {
        let (mut viewer, last) = (Viewer::of(bytes), games.len() as u32 - 1);
        let sought = [last, 0, 641, 640, 639, 1280, 7, last - 1, 900, 1200];
        for tick in (0..=last).chain(sought) {
            let (found, recorded) = (viewer.seek(tick), &games[tick as usize]);
            assert_eq!(
                (found.hash(), found.events().len()),
                (recorded.hash(), recorded.events().len()),
                "{tick}"
            );
            let intent =
                |game: &Game| game.opponents_mind().map(|mind| format!("{:?}", mind.intent()));
            assert_eq!(intent(found), intent(recorded));
        }
        assert!(viewer.1.is_exact() && viewer.0.ticks() == last && viewer.0.damage.is_none());
    }
}

#[test]
fn the_timeline_has_each_kill_call_and_round_at_its_tick() {
    let (bytes, games) = co_op();
    let notes = Viewer::of(bytes).0.notes();
    let kills = notes.iter().filter(|note| note.1 == Note::Kill(1)).map(|note| note.0 as usize);
    let has_killed = |&tick: &usize| games[tick].view(1).kills > games[tick - 1].view(1).kills;
    assert!(kills.clone().count() > 0 && kills.eq((1..games.len()).filter(has_killed)));
    let calls = notes.iter().filter(|note| note.1 == Note::Call(0)).count();
    assert!(calls > 0 && calls == games[1501].mine().unwrap().players[0].alarms as usize);

    let (bytes, games) = rounds();
    let starts = Viewer::of(bytes).0.notes().iter().filter(|note| note.1 == Note::Level).count();
    assert!(starts > 1 && starts == games[6000].duel().unwrap().round as usize);
}

#[test]
fn what_was_written_before_a_crash_or_a_damaged_byte_still_plays() {
    let (bytes, games) = co_op();
    let mut lengths = std::collections::BTreeSet::new();
    for place in (0..bytes.len()).step_by(bytes.len() / 60) {
        let mut damaged = bytes.clone();
        damaged[place] ^= 4;
        for broken in [bytes[..place].to_vec(), damaged] {
            match Replay::read("a.replay", broken) {
                Ok(replay) => {
                    assert!(replay.damage.as_ref().unwrap().starts_with("a.replay: byte "));
                    let (ticks, replay) = (replay.ticks(), Arc::new(replay));
                    assert_eq!(
                        Viewer::at(replay, ticks).1.game().hash(),
                        games[ticks as usize].hash()
                    );
                    lengths.insert(ticks);
                }
                Err(cause) => {
                    assert!(cause.starts_with("a.replay: ") && lengths.is_empty(), "{cause}")
                }
            }
        }
    }
    assert!(lengths.len() > 9, "{lengths:?}");
    assert!(
        Replay::read("a", b"winze-replay 2\n".into())
            .err()
            .unwrap()
            .contains("needs a newer Winze")
    );
}

#[test]
fn by_other_rules_the_track_shows_the_same_poses_minds_and_events() {
    for (bytes, games) in [co_op(), rounds()] {
        let mut viewer = Viewer::of(of_other_rules(&bytes));
        for tick in (1..games.len()).chain([1000, 12, 644]) {
            let (shown, recorded) = (viewer.seek(tick as u32), &games[tick]);
            let kinds =
                |game: &Game| Vec::from_iter(game.events().iter().map(discriminant::<Event>));
            assert_eq!((shown.tick(), kinds(shown)), (recorded.tick(), kinds(recorded)));
            for (one, other) in
                shown.views().zip(recorded.views()).filter(|_| recorded.outcome().is_none())
            {
                assert!(one.eye.at.distance(other.eye.at) < 1.5, "{tick}");
                assert!(one.heading.angle_between(other.heading) < 0.6, "{tick}");
            }
            if recorded.tick().is_multiple_of(FRAME_INTERVAL.into()) {
                let facts = |game: &Game| {
                    let minds = game.robots().iter().map(|robot| {
                        (
                            robot.id,
                            robot.kind,
                            robot.mind.state(),
                            robot.mind.belief().map(|belief| belief.told_by),
                        )
                    });
                    let things = game.mine().map(|mine| (mine.shots.len(), mine.loot.items.len()));
                    (
                        Vec::from_iter(minds),
                        things,
                        Vec::from_iter(game.views().map(|own| (own.kills, own.outcome))),
                    )
                };
                assert_eq!(facts(shown), facts(recorded));
                let near =
                    |(one, other): (&(_, Vec3, _), (_, Vec3, _))| one.1.distance(other.1) < 0.1;
                assert!(shown.poses().iter().zip(recorded.poses()).all(near));
            }
        }
        assert!(!viewer.1.is_exact());
    }
}

#[test]
fn a_replay_that_goes_astray_names_the_tick_and_goes_on_by_its_track() {
    let (bytes, games) = co_op();
    let mut spans = 0;
    let changed = rewritten(&bytes, |kind, payload| {
        spans += u32::from(kind == file::SPAN);
        if kind == file::SPAN && spans == 3 {
            let commands = crate::packing::pack([&[Command::IDLE; 2][..]; SPAN_TICKS as usize]);
            *payload =
                postcard::to_allocvec(&Span { commands, ..postcard::from_bytes(payload).unwrap() })
                    .unwrap();
        }
    });
    let mut viewer = Viewer::of(changed);
    assert!(viewer.seek(500).view(0).eye.at.distance(games[500].view(0).eye.at) < 0.1);
    assert_eq!(viewer.1.astray_at(), Some(3 * SPAN_TICKS));
}

/// The sample was recorded by a build whose ship had half as much thrust again, and whose robots other hit points.
/// The numbers are from that build's trace.
#[test]
fn a_version_1_replay_from_a_winze_with_other_tuning_is_watched_as_it_was_played() {
    let bytes = include_bytes!("../../../../tests/samples/other-tuning-version-1.replay");
    let mut viewer = Viewer::of(bytes.to_vec());
    let expected: Vec<(u32, Vec3, u32)> =
        serde_json::from_str(include_str!("../../../../tests/samples/other-tuning-version-1.json"))
            .unwrap();
    for &(tick, at, kills) in &expected {
        let own = viewer.seek(tick).view(0);
        assert!(own.eye.at.distance(at) < 0.1 && own.kills == kills, "{tick}");
    }
    assert!(expected.len() > 5 && !viewer.1.is_exact());
    assert!(viewer.0.notes().iter().any(|note| note.1 == Note::Kill(0)));
}

#[test]
fn an_event_that_names_what_the_game_lacks_is_left_out() {
    let game = Playthrough::start(Mission::open("crucible").unwrap(), None, Rules::default())
        .unwrap()
        .game;
    let read = |player: u32, place: &str| {
        events::from_json(
            &game,
            &format!(r#"{{"soldier-fell":{{"player":{player},"place":{place}}}}}"#),
        )
    };
    assert!(matches!(
        read(1, r#"{"sector":0,"at":[1,2,3]}"#),
        Some(Event::SoldierFell { player: 1, .. })
    ));
    for (player, place) in [
        (2, r#"{"sector":0,"at":[1,2,3]}"#),
        (1, r#"{"sector":99999,"at":[1,2,3]}"#),
        (1, r#"{"sector":0,"at":[1e30,2,3]}"#),
        (1, "[99999,[1,2,3]]"),
    ] {
        assert_eq!(read(player, place), None, "{place}");
    }
}

#[test]
fn rejects_level_over_the_reader_limit() {
    let mut playthrough =
        Playthrough::start(Mission::open("crucible").unwrap(), None, Rules::default()).unwrap();
    // JSON escapes each of these characters as 6 bytes.
    playthrough.campaign.mission = Mission::of_text("a.mine", "\u{1}".repeat(43 << 20), None);
    let error = block_on(Recorder::new(0).add(Entry::Start(Box::new(playthrough), 0))).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the level and its textures would take 259 MiB, which exceeds the limit of 256 MiB"
    );
}

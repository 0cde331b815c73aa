use winze_map::tuning::Points;
use winze_map::{Layout, Pickup};

use super::*;
use crate::game::PilotKind;
use crate::mine::CarryOver;
use crate::playthrough::Next;
use crate::{Collectible, Command, Event, Notice, Outcome, Rules};

fn start(map: &str, kind: PilotKind, rules: Rules) -> Playthrough {
    let started = Playthrough::start(Mission::open(map).unwrap(), None, rules).unwrap();
    Playthrough { game: started.game.flown_by(kind), ..started }
}

impl Playthrough {
    fn step(&mut self) {
        if self.next() == Next::Round && self.game.rules().mode == Mode::Duel {
            self.next_round(None);
        }
        self.game.advance(&Command::IDLE);
    }

    fn through_a_file(self) -> Self {
        Self::from_bytes(&self.to_bytes(&Summary::default())).unwrap()
    }

    /// The same, but for the map, which takes too long to read at every tick.
    fn through_text(self) -> Self {
        let stored = serde_json::from_str(&self.game.to_fields().unwrap().to_string()).unwrap();
        Self { game: Game::from_fields(Arc::clone(self.game.level()), stored).unwrap(), ..self }
    }
}

/// Plays on twice, once saving and loading at every `interval`th tick. Gives all that happened.
fn plays_alike(mut straight: Playthrough, ticks: u64, interval: u64) -> Vec<Event> {
    let (mut interrupted, mut events) = (straight.clone(), Vec::new());
    for tick in 0..ticks {
        interrupted = match tick {
            _ if tick % (500 * interval) == 0 => interrupted.through_a_file(),
            _ if tick % interval == 0 => interrupted.through_text(),
            _ => interrupted,
        };
        assert_eq!(interrupted.game.hash(), straight.game.hash(), "on loading at tick {tick}");
        straight.step();
        interrupted.step();
        assert_eq!(interrupted.game.events(), straight.game.events(), "in tick {tick}");
        events.extend(straight.game.events());
    }
    events
}

fn has_hits_on_both_sides(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::EnemyHit { .. }))
        && events.iter().any(|event| matches!(event, Event::PlayerHurt { .. }))
}

#[test]
fn saving_and_loading_at_every_tick_of_a_fight_in_a_mine_changes_no_hash() {
    let mut save =
        start("cinder-shaft", PilotKind::Auto, Rules { difficulty: 4, ..Rules::default() });
    (0..500).for_each(|_| save.step());
    assert!(has_hits_on_both_sides(&plays_alike(save, 1500, 1)));
}

#[test]
fn saving_and_loading_at_every_tick_of_a_duel_changes_no_hash() {
    let mut save = start("random-3", PilotKind::Auto, Rules::default());
    save.game =
        Game::at_round(Arc::clone(save.game.level()), Rules::default(), 9, Points([1, 2, 3, 2]))
            .flown_by(PilotKind::Auto);
    assert!(has_hits_on_both_sides(&plays_alike(save, 5000, 1)));
}

#[test]
fn a_whole_mine_is_played_alike_through_keys_wrecks_and_the_countdown() {
    let mut events = Vec::new();
    for (kind, invulnerable) in
        [(PilotKind::Auto, true), (PilotKind::Auto, false), (PilotKind::Random, false)]
    {
        let save =
            start("cinder-shaft", kind, Rules { invulnerable, difficulty: 4, ..Rules::default() });
        events.extend(plays_alike(save, 20_000, 97));
    }
    assert!(events.contains(&Event::Collected {
        player: 0,
        item: Collectible::Pickup(Pickup::BlueKey),
        gain: None
    }));
    assert!(events.iter().any(|event| matches!(event, Event::ShipDestroyed { .. })));
    assert!(events.contains(&Event::Announced(Notice::CountdownStarted)));
}

#[test]
fn a_random_arena_is_written_as_it_is() {
    for seed in 0..50 {
        let layout = Layout::random(seed);
        assert_eq!(Layout::from_text(&layout.to_text(), "random").unwrap(), layout);
    }
}

/// The long test plays each game to its end.
fn ticks(short: u64, long: u64) -> u64 {
    if std::env::var_os("WINZE_LONG").is_some() { long } else { short }
}

#[test]
fn four_autopilots_finish_a_mine_together_and_saving_at_every_tick_changes_no_hash() {
    let mut coop = start("cinder-shaft", PilotKind::Auto, Rules::default().in_mode(Mode::Coop, 4));
    let mut finished = coop.clone();
    while finished.next() == Next::Playing && finished.game.seconds() < 600.0 {
        finished.step();
    }
    assert!(finished.game.views().all(|player| player.outcome == Some(Outcome::Won)));
    assert!(finished.game.views().filter(|player| player.kills > 0).count() > 1);
    let length = finished.game.tick();
    let (whole, at_end) = (plays_alike(coop.clone(), length, ticks(61, 1)), 600);
    assert!(has_hits_on_both_sides(&whole));
    for _ in 0..length - at_end {
        coop.step();
    }
    let escapes = plays_alike(coop, at_end, 1)
        .into_iter()
        .filter(|event| matches!(event, Event::Escaped { .. }));
    assert!(escapes.count() > 0);
}

#[test]
fn eight_bots_fight_a_dogfight_and_saving_at_every_tick_changes_no_hash() {
    let dogfight = start("fourfold", PilotKind::Auto, Rules::default().in_mode(Mode::Dogfight, 8));
    let events = plays_alike(dogfight, ticks(1800, 600 * 64), 1);
    assert!(events.iter().any(
        |event| matches!(event, Event::ShipDestroyed { player, by: Some(by), .. } if by != player)
    ));
    assert!(events.iter().any(|event| matches!(event, Event::ShipSpawned { .. })));
    assert!(events.iter().any(|event| matches!(event, Event::Collected { .. })));
}

#[test]
fn two_bots_fight_a_duel_in_rounds_and_saving_at_every_tick_changes_no_hash() {
    let mut duel = start("crucible", PilotKind::Auto, Rules::default().in_mode(Mode::Duel, 2));
    let events = plays_alike(duel.clone(), ticks(5000, 40_000), 1);
    assert!(events.iter().any(|event| matches!(event, Event::SoldierFell { .. })));
    while duel.next() != Next::MatchOver {
        assert!(duel.game.seconds() < 600.0);
        duel.step();
    }
    let last = duel.game.duel().unwrap();
    assert_eq!(duel.game.views().map(|player| player.kills).max(), Some(5));
    assert!(
        last.players
            .iter()
            .all(|player| player.standing.points == Points::spent_evenly(last.round - 1))
    );
}

#[test]
fn in_coop_each_player_takes_his_own_score_and_pilot_to_the_next_mine() {
    let mission =
        Mission::from_bytes("two.mission", b"winze-mission 1\nlevel cinder-shaft\nlevel fourfold")
            .unwrap();
    let mut coop = Playthrough::start(
        mission,
        None,
        Rules { invulnerable: true, ..Rules::default() }.in_mode(Mode::Coop, 2),
    )
    .unwrap();
    coop.game = coop.game.flown_by(PilotKind::Auto);
    while coop.next() == Next::Playing && coop.game.seconds() < 600.0 {
        coop.step();
    }
    let scores = |game: &Game| game.views().map(|player| player.score).collect::<Vec<_>>();
    let before = scores(&coop.game);
    assert!(before[0] != before[1] && coop.next() == Next::Mine && coop.next_mine());
    let mut coop = coop.through_a_file();
    coop.restart();
    assert_eq!(
        (coop.campaign.number, scores(&coop.game), coop.game.pilot_kind(1)),
        (1, before, Some(PilotKind::Auto))
    );
}

/// The path to each number, word and flag in a value.
fn leaves<'a>(value: &'a Value, path: String, found: &mut Vec<(String, &'a Value)>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, field)| leaves(field, format!("{path}/{name}"), found))
        }
        Value::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(index, item)| leaves(item, format!("{path}/{index}"), found)),
        leaf => found.push((path, leaf)),
    }
}

fn leaves_of(value: &Value) -> Vec<(String, &Value)> {
    let mut found = Vec::new();
    leaves(value, String::new(), &mut found);
    found
}

fn play_to_the_end(mut playthrough: Playthrough) -> Option<Outcome> {
    while playthrough.game.outcome().is_none() && playthrough.game.tick() < 100_000 {
        playthrough.step();
    }
    playthrough.game.outcome()
}

#[test]
fn version_1_saves_open_whole_and_can_be_won() {
    let mine = include_bytes!("../../../../tests/samples/mine-version-1.save");
    assert_eq!(Summary::read(mine).unwrap().title, "Cinder Shaft");
    let duel = include_bytes!("../../../../tests/samples/arena-version-1.save");
    for bytes in [&mine[..], duel] {
        let stored: Value = envelope::line(bytes, 1).unwrap();
        let mut migrated = stored.clone();
        migrate::from_version_1(&mut migrated);
        let mut kept: Vec<&Value> =
            leaves_of(&migrated["game"]).into_iter().map(|(_, leaf)| leaf).collect();
        for (path, leaf) in
            leaves_of(&stored["game"]).into_iter().chain(leaves_of(&stored["pilot"]))
        {
            if leaf.is_number() {
                let index = kept.iter().position(|&other| other == leaf);
                kept.swap_remove(index.unwrap_or_else(|| panic!("the migration lost {path}")));
            }
        }

        let playthrough = Playthrough::from_bytes(bytes).unwrap();
        let written = playthrough.game.to_fields().unwrap();
        for (path, leaf) in leaves_of(&migrated["game"]) {
            assert_eq!(written.pointer(&path), Some(leaf), "{path} was not taken in");
        }
        assert_eq!(play_to_the_end(playthrough), Some(Outcome::Won));
    }
}

#[test]
fn version_2_saves_open_whole_and_play_to_an_end() {
    for (bytes, players) in [
        (&include_bytes!("../../../../tests/samples/coop-version-2.save")[..], 3),
        (include_bytes!("../../../../tests/samples/dogfight-version-2.save"), 4),
        (include_bytes!("../../../../tests/samples/arena-version-2.save"), 2),
    ] {
        let (playthrough, stored) =
            (Playthrough::from_bytes(bytes).unwrap(), envelope::line::<Value>(bytes, 1).unwrap());
        let written = playthrough.game.to_fields().unwrap();
        for (path, leaf) in leaves_of(&stored["game"]) {
            assert_eq!(written.pointer(&path), Some(leaf), "{path}");
        }
        assert_eq!(playthrough.game.player_count(), players);
        assert!(play_to_the_end(playthrough).is_some());
    }
}

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Playthrough, Refusal> {
    let mut save = start("cinder-shaft", PilotKind::Idle, Rules::default());
    (0..10).for_each(|_| save.step());
    let mut body: Body = envelope::line(&save.to_bytes(&Summary::default()), 1).unwrap();
    edit(&mut body.snapshot.game["mine"]);
    let sealed = jobs::block_on(envelope::seal(&Summary::default(), &body, u64::MAX));
    Playthrough::from_bytes(&sealed.unwrap())
}

#[test]
fn rejects_content_over_the_reader_limit() {
    let seal = |length| jobs::block_on(envelope::seal(&0, &"a".repeat(length), 1 << 20));
    // The summary, two quotes and two line breaks take 5 bytes.
    assert!(seal((1 << 20) - 5).is_ok());
    assert_eq!(
        seal((1 << 20) - 4).unwrap_err().to_string(),
        "the game and its mission would take 2 MiB, which exceeds the limit of 1 MiB"
    );
}

#[test]
fn a_missing_field_has_its_default_and_other_tuning_is_obeyed() {
    let save = edited(|mine| {
        let ship = &mut mine["players"][0]["ship"];
        ship.as_object_mut().unwrap().remove("inventory");
        ship["shields"] = 9000.into();
        mine["added_later"] = true.into();
    });
    let mine = save.unwrap().game.mine().unwrap().clone();
    assert_eq!(
        (mine.players[0].ship.inventory, mine.players[0].ship.shields, mine.tick),
        (Default::default(), 200.0, 10)
    );
}

#[test]
fn a_field_that_makes_no_sense_is_named() {
    for (pointer, value, cause) in [
        (
            "/robots/2/place/sector",
            Value::from(99_999),
            "robots[2].place: the map has no such sector",
        ),
        (
            "/robots/0/kind",
            "dragon".into(),
            "robots[0].kind: the level has no robot called `dragon`",
        ),
        ("/players/0/ship/velocity/1", 1e30.into(), "ship.velocity: is out of range"),
        ("/players/0/ship/orientation/0", 5.into(), "ship.orientation: is not a rotation"),
        ("/robots/0/last_hit_by", 1.into(), "last_hit_by: there is no such player"),
        ("/players", serde_json::json!([{}, {}]), "players: expected a list of 1"),
        (
            "/players/0",
            serde_json::json!({"lives": 0, "ship": {"wrecked_for": 1.0}}),
            "players: no ship is left",
        ),
    ] {
        let refusal = edited(|mine| *mine.pointer_mut(pointer).unwrap() = value).err().unwrap();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn any_cut_or_changed_byte_is_refused() {
    let bytes = start("crucible", PilotKind::Idle, Rules::default()).to_bytes(&Summary::default());
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 1 << (index % 8);
        assert!(
            Playthrough::from_bytes(&changed).is_err()
                && Playthrough::from_bytes(&bytes[..index]).is_err(),
            "{index}"
        );
    }
    assert_eq!(Playthrough::from_bytes(b"winze-save 3 whatever\n").err(), Some(Refusal::Newer(3)));
}

#[test]
fn a_finished_mission_is_flown_again_with_the_score_that_its_last_mine_was_entered_with() {
    let text = winze_map::generate::generate(3, 14, 2, &mut |_| ()).to_text();
    let mission = Mission::of_text("a.mine", text, None);
    let mut save = Playthrough::start(mission, None, Rules::default()).unwrap();
    save.game.set_pilot(0, Some(PilotKind::Auto));
    save.campaign.arrived_with = vec![CarryOver { score: 70, ..CarryOver::default() }];
    while save.game.outcome().is_none() {
        save.step();
    }
    assert_eq!(save.next(), Next::MissionComplete);
    let score_again = |mut save: Playthrough| {
        save.restart();
        save.game.view(0).score
    };
    assert_eq!(score_again(save.clone().through_a_file()), 70);
    // As version 1 stored it.
    save.campaign.arrived_with = vec![save.game.mine().unwrap().players[0].carry_over()];
    migrate::mend_final_score(&mut save.campaign, &save.game);
    assert_eq!(score_again(save), 0);
}

#[test]
fn a_level_that_a_mission_repeats_is_stored_once() {
    let save = |levels: &str| {
        let list = format!("winze-mission 1\nlevel lantern-well\n{levels}");
        let mission = Mission::from_bytes("again.mission", list.as_bytes()).unwrap();
        Playthrough::start(mission, None, Rules::default()).unwrap().to_bytes(&Summary::default())
    };
    let (once, often) =
        (save("level fourfold\n"), save(&"level fourfold\nlevel lantern-well\n".repeat(10)));
    assert!(often.len() < once.len() + 500, "{} against {}", often.len(), once.len());
    let mission = Playthrough::from_bytes(&often).unwrap().campaign.mission;
    assert_eq!(
        [19, 20].map(|number| mission.load(number).unwrap().map().title().to_owned()),
        ["Fourfold", "Lantern Well"]
    );
}

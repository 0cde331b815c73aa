//! What players notice over a bad link.

use glam::{Vec2, Vec3};
use winze_map::tuning::ShotKind;
use winze_sim::Owner;
use winze_sim::playthrough::replay::{Playback, Recorder, Replay};
use winze_sim::playthrough::save::Summary;

use super::*;

#[test]
fn with_lag_and_loss_every_hash_agrees_and_few_commands_are_late() {
    let is_long = std::env::var_os("WINZE_LONG").is_some();
    for (mission, mode) in
        [(shipped("smelter"), Mode::Dogfight), (shipped("lantern-well"), Mode::Coop)]
    {
        let (guests, seconds) = if is_long { (seats_in(mode), 150.0) } else { (3, 8.0) };
        let mut party = Party::new(mission, mode, seats_in(mode) - guests);
        for number in 1..guests {
            party.join(&format!("Early {number}"), Some(PilotKind::Auto));
        }
        party.run(seconds);
        let late = party.join("Late", Some(PilotKind::Auto));
        party.run(1.0);
        assert!(party.people[late].guest.is_in_game());
        party.people.remove(0);
        party.run(seconds);
        for (index, person) in party.people.iter().enumerate() {
            let statistics = person.guest.statistics();
            assert_eq!((party.differences(index), statistics.resyncs), (vec![], 0));
            assert!(
                statistics.commands > 400 && statistics.late_fraction() < 0.02,
                "{statistics:?}"
            );
            let rate =
                person.wire.lock().unwrap().bytes_down as f64 / (party.now - person.joined_at);
            assert!(rate < 18e3, "{rate} bytes a second");
        }
        assert!(party.game().views().any(|player| player.kills > 0));
    }
}

#[test]
fn a_forced_difference_is_noticed_and_repaired_and_the_replay_goes_on_through_it() {
    let mut party = Party::new(small_mine(), Mode::Coop, 1);
    party.join("A", Some(PilotKind::Random));
    party.run(2.5);
    party.people[0].guest.spoil();
    party.run(4.0);
    assert_eq!(party.differences(0), [192]);
    assert_eq!(
        [party.people[0].guest.statistics(), party.host.statistics()].map(|own| own.resyncs),
        [1, 1]
    );

    let mut recorder = Recorder::new(0);
    for entry in party.people[0].guest.journal.entries.clone() {
        block_on(recorder.add(entry)).unwrap();
    }
    block_on(recorder.end_span()).unwrap();
    let replay = Arc::new(Replay::read("", recorder.take_output()).unwrap());
    let playback =
        Playback::new(Arc::clone(&replay), party.game().level(), replay.ticks()).unwrap();
    assert_eq!(playback.game().hash(), party.people[0].game().hash());
}

#[test]
fn ones_own_ship_answers_in_the_next_tick_and_each_shot_is_heard_once() {
    let mut party = Party::new(shipped("crosscut"), Mode::Dogfight, 0);
    party.join("A", None);
    party.join("B", Some(PilotKind::Random));
    party.run(2.0);
    party.people[0].command = Command { thrust: Vec3::NEG_Z, fire: true, ..Command::IDLE };
    party.run(2.5 * FRAME);
    let person = &party.people[0];
    let speeds = [person.guest.predicted().unwrap(), person.game()]
        .map(|game| game.view(0).velocity.length());
    assert!(speeds[0] > 1.0 && speeds[1] == 0.0, "{speeds:?}");

    let is_own = |event: &&Event| {
        matches!(event, Event::Fired { owner: Owner::Player(0), weapon: ShotKind::Laser, .. })
    };
    let at_once = person.shown_events.iter().filter(is_own).count();
    party.run(3.1);
    party.people[0].command = Command::IDLE;
    party.run(1.0);
    // The laser fires four times a second.
    assert!(at_once > 0);
    assert_eq!(party.people[0].shown_events.iter().filter(is_own).count(), 13 * at_once);
}

#[test]
fn a_kill_is_shown_once_and_never_before_the_host_has_confirmed_it() {
    let mut party = Party::new(shipped("crosscut"), Mode::Dogfight, 9);
    party.join("A", Some(PilotKind::Auto));
    let deaths = |game: &Game| game.views().map(|player| player.deaths).sum::<u32>();
    party.run_until(|party| {
        let Some(guessed) = party.people[0].guest.predicted() else { return false };
        assert_eq!(deaths(guessed), deaths(party.people[0].game()));
        deaths(guessed) >= 6
    });
    party.run(0.05);
    let shown = party.people[0]
        .shown_events
        .iter()
        .filter(|event| matches!(event, Event::ShipDestroyed { .. }));
    assert_eq!(shown.count() as u32, deaths(party.people[0].game()));
}

#[test]
fn a_ship_that_was_guessed_wrongly_glides_to_its_place() {
    let mut party = Party::new(shipped("smelter"), Mode::Dogfight, 0);
    party.impairment = (0.3, 0.0);
    party.join("Watching", None);
    party.join("Dodging", None);
    party.run(2.0);
    let (mut shown, mut last, mut longest) = (party.game().clone(), None, [0.0_f32; 2]);
    for frame in 0..600 {
        party.people[1].command.thrust.x = if frame / 50 % 2 == 0 { 1.0 } else { -1.0 };
        party.frame();
        let guest = &party.people[0].guest;
        guest.show(&mut shown);
        let places = [&shown, guest.predicted().unwrap()].map(|game| game.view(1).eye.at);
        let before: [Vec3; 2] = last.replace(places).unwrap_or(places);
        longest = [0, 1].map(|which| longest[which].max(places[which].distance(before[which])));
    }
    assert!(longest[0] < 0.6 * longest[1], "{longest:?}");
}

#[test]
fn the_turn_of_a_late_command_is_not_lost() {
    let mut party = Party::new(shipped("crosscut"), Mode::Dogfight, 0);
    party.impairment = (0.1, 0.0);
    party.join("A", None);
    party.run(2.0);
    let before = party.game().view(0).heading;
    party.people[0].command.look = Vec2::Y * 0.02;
    party.people[0].is_frozen = true;
    party.run(0.25);
    party.people[0].is_frozen = false;
    party.frame();
    party.people[0].command = Command::IDLE;
    party.run(1.0);
    assert!(party.host.statistics().late_commands > 8);
    let turned = party.game().view(0).heading.angle_between(before);
    assert!((15.0..20.0).contains(&(turned / 0.02)), "{turned}");
}

#[test]
fn lost_ticks_are_sent_again_and_after_a_long_silence_the_whole_state() {
    for (silence, starts) in [(2.0, 1), (35.0, 2)] {
        let mut party = Party::new(small_mine(), Mode::Coop, 0);
        party.join("A", Some(PilotKind::Random));
        party.run(2.0);
        party.people[0].wire.lock().unwrap().is_cut = true;
        party.run(silence);
        assert_eq!(
            (party.people[0].guest.is_stalled(), party.game().is_away(0)),
            (true, starts == 2)
        );
        party.people[0].wire.lock().unwrap().is_cut = false;
        party.run(3.0);
        let entries = &party.people[0].guest.journal.entries;
        assert_eq!(
            entries.iter().filter(|entry| matches!(entry, Entry::Start(..))).count(),
            starts
        );
        assert!(party.differences(0).is_empty() && !party.game().is_away(0));
    }
}

#[test]
fn one_who_drops_gets_his_ship_back_and_a_newcomer_gets_a_new_one() {
    for has_crashed in [false, true] {
        let mut party = Party::new(shipped("crosscut"), Mode::Dogfight, 0);
        party.join("Ann", None);
        party.people[0].command = Command { thrust: Vec3::NEG_Z, fire: true, ..Command::IDLE };
        party.run(3.0);
        party.people[0].is_frozen = true;
        party.people.retain(|_| has_crashed);
        party.run(4.0);
        let ship =
            |party: &Party, seat: usize| party.game().mine().unwrap().players[seat].ship.clone();
        let left = ship(&party, 0);
        assert!(party.game().is_away(0) && left.inventory.energy < 99.0);

        let (bob, ann) = (party.join("Bob", None), party.join_with_key(0, "Ann"));
        party.run(1.5);
        assert_eq!([ann, bob].map(|person| party.people[person].guest.seat()), [Some(0), Some(1)]);
        assert_eq!(
            [0, 1].map(|seat| ship(&party, seat).inventory.energy),
            [left.inventory.energy, 100.0]
        );
        assert!(
            !party.game().is_away(0) && party.people[bob].heard().contains(&"Ann is back".into())
        );
    }
}

#[test]
fn co_op_goes_on_to_the_next_mine_without_one_who_has_gone_and_leaves_a_save_to_fly_alone() {
    let folder = tempfile::tempdir().unwrap();
    for (name, seed) in [("a.mine", 3), ("b.mine", 4)] {
        std::fs::write(folder.path().join(name), generate(seed, 20, 1, &mut |_| ()).to_text())
            .unwrap();
    }
    std::fs::write(folder.path().join("m.msn"), "num_levels = 3\na.mine\nlost.rdl\nb.mine")
        .unwrap();
    let rules = Rules { invulnerable: true, ..Rules::default().in_mode(Mode::Coop, 8) };
    let mut party = Party::under(Mission::open(folder.path().join("m.msn")).unwrap(), rules, 0);
    party.join("Idle", None);
    party.join("Keen", Some(PilotKind::Auto));
    party.run(2.0);
    party.people.remove(0);
    party.run_until(|party| party.people[0].guest.confirmed().unwrap().campaign.number == 2);
    party.run(2.0);
    let own = party.people[0].guest.confirmed().unwrap().alone(1);
    assert!(party.differences(0).is_empty() && party.game().view(1).is_in_play);

    let bytes = own.to_bytes(&Summary::default());
    let mut alone = Playthrough::from_bytes(&bytes).unwrap();
    assert!(
        alone.game.view(0).score > 0
            && alone.game.view(0).score == party.people[0].game().view(1).score
    );
    alone.restart();
    assert_eq!(alone.game.mine().unwrap().present().count(), 1);
    let sent = serde_json::to_string(&alone.campaign.mission.pack(0)).unwrap();
    assert!(!sent.contains(&*folder.path().to_string_lossy()), "a guest is told of a path");
}

#[test]
fn a_duel_waits_for_both_and_then_goes_from_round_to_round() {
    let mut party = Party::new(shipped("crucible"), Mode::Duel, 0);
    party.join("A", Some(PilotKind::Rush));
    let start = party.game().view(0).eye;
    party.run(3.0);
    assert_eq!(party.game().view(0).eye, start);
    party.join("B", Some(PilotKind::Auto));
    party.run_until(|party| party.game().duel().unwrap().round == 3);
    party.run(2.0);
    assert!(party.differences(0).is_empty() && party.differences(1).is_empty());
    assert!(party.people[0].game().views().map(|player| player.deaths).sum::<u32>() >= 2);
}

#[test]
fn chat_reaches_everyone_as_text_and_a_watcher_takes_no_seat() {
    let mut party = Party::new(shipped("crucible"), Mode::Duel, 1);
    party.join("\u{1b}[2J\u{202e}Ann-Marie the Third", None);
    party.join_as(Identity { only_watches: true, ..Identity::default() }, SECRET, None);
    party.run(1.0);
    party.people[0].guest.say("hello\n{0} <b>\u{7}");
    party.run(1.5);
    assert_eq!(party.people[1].heard().last().unwrap(), "?[2JAnn-Marie th: hello {0} <b>?");
    assert!(party.people[1].guest.seat().is_none() && party.differences(1).is_empty());
    assert!(party.game().roster.get(1).unwrap().is_bot);
}

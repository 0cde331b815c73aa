//! Which key gets which slot, and why a guest gets none.

use super::*;

fn create_fixture(slot_count: usize, bot_count: usize) -> Party {
    let rules = Rules::default().in_mode(Mode::Dogfight, slot_count);
    let mut fixture = Party::under(create_tiny_mine(), rules, bot_count);
    fixture.impairment = (0.0, 0.0);
    fixture
}

fn create_tiny_mine() -> Mission {
    Mission::of_text("tiny.mine", generate(3, 20, 0, &mut |_| ()).to_text(), None)
}

fn get_names(fixture: &Party) -> Vec<&str> {
    let slots = fixture.game().roster.seats.iter();
    slots.map(|slot| slot.as_ref().map_or("", |occupant| &occupant.name)).collect()
}

#[test]
fn second_guest_with_same_name_does_not_take_slot_of_stalled_guest() {
    let mut fixture = create_fixture(3, 0);
    let first = fixture.join("Pilot", None);
    fixture.run(1.0);
    fixture.people[first].is_frozen = true;
    fixture.run(4.0);
    fixture.join("Pilot", None);
    fixture.join("Pi\u{200b}lot", None);
    fixture.people[first].is_frozen = false;
    fixture.run(1.0);
    assert_eq!(get_names(&fixture), ["Pilot", "Pilot 2", "Pi\u{200b}lot 3"]);
    assert!(fixture.people.iter().all(|person| person.guest.is_in_game()));
    assert_eq!(fixture.people[first].guest.ending(), None);
}

#[test]
fn lock_and_ban_apply_to_keys_and_not_to_names() {
    let mut fixture = create_fixture(4, 0);
    fixture.join_with_key(1, "Ann");
    fixture.join_with_key(2, "Bob");
    fixture.run(0.5);
    fixture.people.clear();
    fixture.host.obey(Order::Remove(1));
    fixture.join_with_key(2, "Cy");
    fixture.join_with_key(3, "Bob");
    fixture.run(0.5);
    fixture.host.obey(Order::Lock(true));
    fixture.join_with_key(4, "Ann");
    fixture.run(0.5);
    fixture.join_with_key(1, "Anne");
    fixture.run(0.5);
    assert_eq!(
        Vec::from_iter(fixture.people.iter().map(Person::reason)),
        ["the host has removed you from this game", "", "the host is letting nobody else in", ""]
    );
    assert_eq!(get_names(&fixture), ["Anne", "Bob", "", ""]);
}

#[test]
fn crashed_guest_regains_slot_in_full_game_after_level_change() {
    let rules = Rules { time_limit: 1, ..Rules::default().in_mode(Mode::Dogfight, 1) };
    let mut fixture = Party::under(create_tiny_mine(), rules, 0);
    let crashed = fixture.join_with_key(1, "Ann");
    fixture.run_until(|fixture| fixture.game().outcome().is_some());
    fixture.run(9.5);
    fixture.people[crashed].is_frozen = true;
    fixture.run_until(|fixture| fixture.game().outcome().is_none());
    fixture.run(6.0);
    let (stranger, restarted) = (fixture.join_with_key(2, "Ann"), fixture.join_with_key(1, "Ann"));
    fixture.run(1.5);
    assert_eq!(fixture.people[stranger].reason(), "the game is full");
    let restarted = &fixture.people[restarted];
    assert!(
        restarted.guest.is_in_game()
            && restarted.heard().iter().all(|line| line != "Ann has joined")
    );
    assert_eq!(restarted.guest.seat(), Some(0));
}

#[test]
fn reuses_oldest_abandoned_slot_before_displacing_bot() {
    let mut fixture = create_fixture(4, 2);
    for name in ["A", "B", "C", "D"] {
        fixture.join(name, None);
        fixture.run(0.2);
        fixture.people.clear();
        fixture.run(0.2);
    }
    assert_eq!(get_names(&fixture), ["C", "D", "Banksman", "Adit"]);
}

#[test]
fn displaced_bot_returns_after_delay_and_removed_bot_does_not() {
    let mut fixture = create_fixture(2, 2);
    fixture.join("Ann", None);
    fixture.join("Bob", None);
    fixture.run(0.5);
    fixture.people.pop();
    fixture.run(9.0);
    assert_eq!(get_names(&fixture), ["Ann", "Bob"]);
    fixture.run(2.0);
    assert_eq!(get_names(&fixture), ["Ann", "Adit"]);
    assert!(fixture.game().pilot_kind(1).is_some() && !fixture.game().is_away(1));
    assert!(fixture.differences(0).is_empty());

    let mut fixture = create_fixture(2, 2);
    fixture.host.obey(Order::Remove(1));
    fixture.run(0.1);
    assert_eq!(get_names(&fixture), ["Banksman", ""]);
}

#[test]
fn rejects_guest_with_invisible_name() {
    let mut fixture = create_fixture(2, 0);
    fixture.join("\u{200b}", None);
    fixture.run(0.1);
    assert_eq!(fixture.people[0].reason(), "the name has no visible character");
    assert_eq!(get_names(&fixture), ["", ""]);
}

#[test]
fn reports_excessive_lag_and_total_loss_but_tolerates_high_lag() {
    let mut fixture = create_fixture(4, 0);
    for (impairment, only_watches) in
        [((1.0, 0.0), false), ((0.0, 1.0), false), ((0.0, 1.0), true), ((0.6, 0.2), false)]
    {
        fixture.impairment = impairment;
        fixture.join_as(Identity { only_watches, ..Identity::default() }, SECRET, None);
    }
    fixture.run(12.0);
    let expected = ["too much lag: the round trip to the host is 10", "packet loss", "packet loss"];
    for (person, expected) in fixture.people.iter().zip(expected) {
        let ending = person.guest.ending();
        assert!(
            matches!(ending, Some(Ending::Unplayable(cause)) if cause.starts_with(expected)),
            "{ending:?}"
        );
    }
    assert!(fixture.people[3].guest.is_in_game() && fixture.people[3].guest.ending().is_none());
}

#[test]
fn tolerates_burst_of_datagrams_after_outage() {
    let mut fixture = create_fixture(2, 0);
    fixture.join("Ann", None);
    fixture.run(1.0);
    // The host reads nothing for 25 s, as when a relay holds the guest's datagrams.
    for _ in 0..25 * 32 {
        let person = &mut fixture.people[0];
        person.joined_at -= 0.04;
        person.frame(fixture.now);
    }
    fixture.run(0.1);
    assert_eq!(fixture.people[0].guest.ending(), None);
}

#[test]
fn rejects_mission_above_message_limit_before_hosting() {
    let rules = Rules::default().in_mode(Mode::Coop, 2);
    let playthrough = Playthrough::start(create_tiny_mine(), None, rules).unwrap();
    let error = block_on(Host::new(playthrough, 0, 256)).err().unwrap();
    assert!(error.starts_with("tiny.mine: too large to send to a guest"), "{error}");
}

/// An in-memory log file.
#[derive(Clone, Default)]
struct LogBuffer(Arc<Mutex<Vec<u8>>>);

impl std::io::Write for LogBuffer {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn logs_joins_leaves_and_rejections_without_chat() {
    let buffer = LogBuffer::default();
    let writer = buffer.clone();
    // With a single dispatcher, tracing would cache the interest of whichever thread logs first.
    let _second_dispatcher = tracing::Dispatch::new(tracing::subscriber::NoSubscriber::new());
    let subscriber = tracing_subscriber::fmt().with_writer(move || writer.clone()).without_time();
    tracing::subscriber::with_default(
        subscriber.with_target(false).with_ansi(false).finish(),
        || {
            let mut fixture = create_fixture(2, 0);
            fixture.join("Ann", None);
            fixture.join_as(Identity::default(), [8; 16], None);
            fixture.people[0].guest.say("confidential");
            fixture.run(0.2);
            fixture.people.clear();
            fixture.run(0.1);
        },
    );
    let log = String::from_utf8(buffer.0.lock().unwrap().clone()).unwrap();
    let expected = [
        r#"INFO guest has joined name="Ann" slot=0"#,
        r#"WARN connection rejected cause="that is not the ticket to this game""#,
        r#"INFO guest has left name="Ann" slot=0 cause="the connection has been closed""#,
    ];
    assert_eq!(Vec::from_iter(log.lines().map(str::trim)), expected);
}

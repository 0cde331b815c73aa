//! A network game in the shell, with a host that the test steps.

use winze_net::{Guest, Host, Identity, PlayerKey, Ticket, pair, seats_in};
use winze_platform::jobs::block_on;
use winze_sim::playthrough::replay::Entry;
use winze_sim::playthrough::save::Summary;

use super::*;
use crate::app::replays::Shelf;
use crate::app::saves;
use crate::app::shell::pages::HostPlan;

struct Table {
    rig: Rig,
    host: Host,
    now: f64,
}

impl Table {
    fn new(mode: Mode, bots: usize, only_watches: bool) -> Self {
        let rig = Rig::with(&[("solo.mine", &level("Solo", None))], Rules::default());
        Self::with_app(rig, level("Hosted", None), mode, bots, only_watches)
    }

    fn with_app(mut rig: Rig, mine: String, mode: Mode, bots: usize, only_watches: bool) -> Self {
        let mission = Mission::of_text("a.mine", mine, None);
        let playthrough =
            Playthrough::start(mission, None, Rules::default().in_mode(mode, seats_in(mode)));
        let mut host = block_on(Host::new(playthrough.unwrap(), bots, usize::MAX)).unwrap();
        let [own, hosts] = pair();
        host.accept(Box::new(hosts), PlayerKey::default(), [0; 16]);
        let guest = Guest::new(
            Box::new(own),
            [0; 16],
            Identity { name: "Ann".into(), colour: None, only_watches },
        );
        rig.shell.begin_session(Session::Online(Box::new(Online::new(guest))));
        let mut table = Self { rig, host, now: 0.0 };
        table.run(1);
        table
    }

    fn run(&mut self, seconds: u32) {
        for _ in 0..seconds * 64 {
            self.now += f64::from(TICK);
            block_on(self.host.update(self.now, u32::MAX));
            self.rig.shell.advance(TICK).unwrap();
            self.rig.settle();
        }
    }
}

#[test]
fn menus_and_the_automap_do_not_stop_time_and_only_a_watcher_has_the_birds_eye() {
    let mut table = Table::new(Mode::Dogfight, 0, false);
    for (key, heading, context) in [
        (Key::Space, "", Context::Flying),
        (Key::Tab, "", Context::Automap),
        (Key::Tab, "", Context::Flying),
        (Key::Escape, "THE GAME GOES ON", Context::Flying),
    ] {
        let before = table.rig.game().tick();
        table.rig.tap(&[key]);
        table.run(1);
        table.rig.shell.compose();
        assert!(table.rig.game().tick() > before + 60 && table.rig.game().view(0).is_in_play);
        assert_eq!(
            (&table.rig.heading()[..], table.rig.shell.activity.play().unwrap().context()),
            (heading, context)
        );
    }

    let mut table = Table::new(Mode::Dogfight, 2, true);
    let mut after = |key| {
        table.rig.tap(&[key]);
        let play = table.rig.shell.activity.play().unwrap();
        (play.viewer().id, play.context())
    };
    let seen = [Key::V, Key::V, Key::Space].map(&mut after);
    assert_eq!(seen, [(15, Context::Watching), (14, Context::Watching), (14, Context::BirdsEye)]);
}

#[test]
fn what_is_typed_in_the_chat_goes_to_the_host_and_does_not_fly_the_ship() {
    let mut table = Table::new(Mode::Dogfight, 0, false);
    table.rig.tap(&[Key::Enter]);
    table.rig.shell.type_text("well met!x");
    table.rig.tap(&[Key::Backspace]);
    table.rig.hold(&[Key::W]);
    table.run(1);
    assert_eq!(table.host.playthrough.game.view(0).velocity, Vec3::ZERO);
    table.rig.tap(&[Key::Enter]);
    table.run(1);
    assert_ne!(table.host.playthrough.game.view(0).velocity, Vec3::ZERO);
    let is_said =
        |entry: &Entry| matches!(entry, Entry::Chat(line) if line.to_string() == "Ann: well met!");
    assert!(
        table.host.journal.entries.iter().any(is_said)
            && table.rig.shell.describe().ends_with("Ann: well met!")
    );
}

#[test]
fn when_the_host_goes_a_guest_is_told_and_keeps_his_replay_and_in_co_op_a_save() {
    for (mode, saved) in [(Mode::Coop, 1), (Mode::Dogfight, 0)] {
        let mut table = Table::new(mode, 0, false);
        table.run(3);
        table.host.close("the host has ended the game");
        table.run(1);
        let Table { mut rig, .. } = table;
        assert!(rig.shell.page().unwrap().preface.starts_with("The host has ended the game."));
        let home = &rig.shell.files.home;
        assert_eq!(
            saves::list(home).iter().filter(|save| save.summary.name == "Co-op: Hosted").count(),
            saved
        );
        assert!(
            matches!(&Shelf::Recent.list(home)[..], [only] if only.head.mode == mode && only.ticks > 250)
        );
        rig.choose(&["GO ON"]);
        if mode == Mode::Coop {
            rig.hold(&[Key::W]);
            rig.run(3, 4);
            assert_eq!(rig.game().outcome(), Some(Outcome::Won));
        } else {
            assert_eq!(rig.heading(), "WINZE");
        }
    }
}

#[test]
fn a_pasted_ticket_names_its_relay_before_that_is_used_and_a_name_is_typed_and_kept() {
    let mut rig = Rig::with(&[], Rules::default());
    rig.choose(&["PLAY TOGETHER", "NAME"]);
    rig.tap(&[Key::Backspace; 5]);
    rig.shell.type_text("Zoë \"Z\"");
    rig.choose(&["DONE", "JOIN WITH A TICKET", "PASTE"]);
    rig.run(1, 1);
    assert_eq!(rig.shell.files.home.read_settings().0.network.name, "Zoë \"Z\"");
    assert_eq!(rig.shell.input.clipboard, Some(ClipboardRequest::Paste));
    let ticket = Ticket {
        key: [1; 32],
        secret: [2; 16],
        addresses: Vec::new(),
        relay: Some("http://127.0.0.1:9/".into()),
    };
    for (pasted, preface, first_row) in
        [("winze1abc", "damaged", "winze1abc"), (&ticket.to_string(), "127.0.0.1:9", "JOIN")]
    {
        rig.shell.paste(pasted);
        let page = rig.shell.page().unwrap();
        assert!(
            page.preface.contains(preface) && page.rows[0].label == first_row,
            "{}",
            page.preface
        );
    }
}

#[test]
fn one_person_tries_a_dogfight_against_bots_from_the_title_and_can_remove_one() {
    let mut rig = Rig::with(&[], Rules::default());
    // As in a browser, which can open no port.
    rig.shell.enter_page(String::new(), rig.folder.path().into());
    rig.choose(&["PLAY TOGETHER", "DOGFIGHT AGAINST BOTS", "START"]);
    let wait_for_ships = |rig: &mut Rig, count: usize| {
        let has_them = (0..3000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            rig.shell.advance(0.02).unwrap();
            rig.shell
                .activity
                .play()
                .is_some_and(|play| play.game().mine().unwrap().present().count() == count)
        });
        assert!(has_them, "{count}: {}", rig.shell.describe());
    };
    wait_for_ships(&mut rig, 6);
    rig.tap(&[Key::Escape]);
    rig.choose(&["PLAYERS", "ADIT", "REMOVE"]);
    wait_for_ships(&mut rig, 5);
    assert_eq!(
        (rig.title(), rig.game().view(0).is_in_play || rig.game().view(0).deaths > 0),
        ("Bell Pit", true)
    );
}

/// Plays co-op in `mine` with a partner whose key is filled with `key_byte`, until the host ends the game.
fn play_coop_with_partner(rig: Rig, mine: String, key_byte: u8) -> Rig {
    let mut table = Table::with_app(rig, mine, Mode::Coop, 0, false);
    let [guest_link, host_link] = pair();
    table.host.accept(Box::new(host_link), PlayerKey([key_byte; 32]), [0; 16]);
    let identity = Identity { name: "Bob".into(), ..Identity::default() };
    let _partner = Guest::new(Box::new(guest_link), [0; 16], identity);
    table.run(1);
    table.host.close("the host has ended the game");
    table.run(1);
    table.rig
}

fn list_coop_saves(rig: &Rig) -> Vec<saves::Listed> {
    let mut listed = saves::list(&rig.shell.files.home);
    listed.retain(|save| save.summary.name == "Co-op: Hosted" && !save.is_previous);
    listed
}

#[test]
fn saves_coop_per_mission_content_and_group_of_keys() {
    let mut rig = Rig::with(&[], Rules::default());
    let (mine, other_mine) = (level("Hosted", None), level("Hosted", None) + "# Edited\n");
    for (mine, key_byte, expected_count) in
        [(&mine, 1, 1), (&mine, 2, 2), (&other_mine, 1, 3), (&mine, 1, 3)]
    {
        rig.shell.go_to_title();
        rig.settle();
        rig = play_coop_with_partner(rig, mine.clone(), key_byte);
        assert_eq!(list_coop_saves(&rig).len(), expected_count);
    }
    // Continuing alone writes to the slot that was loaded.
    for save in list_coop_saves(&rig) {
        assert!(save.summary.progress.ends_with(", with Bob"), "{}", save.summary.progress);
        let loaded = saves::read(&save.path).unwrap();
        let slot = saves::Slot::Left.resolve_for(&loaded);
        assert_eq!(slot.path(&rig.shell.files.home, Some(&loaded.campaign.mission)), save.path);
    }
}

#[test]
fn lists_and_retains_coop_save_without_group() {
    let rig = Rig::with(&[], Rules::default());
    let (name, home) = ("Co-op: Hosted".to_owned(), &rig.shell.files.home);
    let mission = Mission::of_text("a.mine", level("Hosted", None), None);
    let old = Playthrough::start(mission, None, Rules::default().in_mode(Mode::Coop, 8)).unwrap();
    let old_path = saves::Slot::Named(name.clone()).path(home, None);
    std::fs::create_dir_all(home.saves()).unwrap();
    let title = "a\u{202e}b".into();
    saves::write(&old_path, &old.alone(0), Summary { name, title, ..Summary::default() }).unwrap();

    let rig = play_coop_with_partner(rig, level("Hosted", None), 1);
    let listed = list_coop_saves(&rig);
    assert_eq!(listed.len(), 2);
    assert!(listed.iter().any(|save| save.path == old_path && save.summary.title == "ab"));
    assert_eq!(saves::read(&old_path).unwrap().game.tick(), 0);
}

#[test]
fn typing_does_not_change_complete_ticket() {
    let mut rig = Rig::with(&[], Rules::default());
    rig.choose(&["PLAY TOGETHER", "JOIN WITH A TICKET"]);
    let ticket = Ticket { key: [1; 32], secret: [2; 16], addresses: Vec::new(), relay: None };
    for character in ticket.to_string().chars().chain(['w']) {
        rig.shell.type_text(&character.to_string());
    }
    assert_eq!(*rig.shell.typed().unwrap().0, ticket.to_string());
}

#[test]
fn host_page_defaults_to_dogfight_for_anarchy_mission() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("a.mine"), level("A", None)).unwrap();
    for (mission_type, expected) in [("anarchy", Mode::Dogfight), ("normal", Mode::Coop)] {
        let path = directory.path().join("a.msn");
        std::fs::write(&path, format!("type = {mission_type}\nnum_levels = 1\na.mine")).unwrap();
        assert_eq!(HostPlan::of(Mission::open(path).unwrap(), 0).mode(), expected);
    }
}

//! The flight out, medals, the end of a mission, and what the bird's eye writes where.

use winze_scene::OverlayItem;
use winze_sim::playthrough::Medal;

use super::playing::win_round;
use super::*;
use crate::app::saves;
use crate::ui::menu::Widget;

impl Rig {
    fn fly_through_the_exit(&mut self) {
        self.shell.key(Key::W, true);
        while self.game().outcome().is_none() {
            self.shell.advance(TICK).unwrap();
        }
        self.shell.key(Key::W, false);
    }

    fn facts(&self) -> Vec<String> {
        let fact = |row: crate::ui::menu::Row<_>| match row.widget {
            Widget::Plain(value) => Some(format!("{}={value}", row.label)),
            _ => None,
        };
        self.shell.page().unwrap().rows.into_iter().filter_map(fact).collect()
    }
}

#[test]
fn the_flight_out_is_watched_or_skipped_but_not_by_a_key_from_the_fight() {
    let seconds_to_tally = |pressed_at: u32| {
        let mut rig = Rig::with(&[("a.mine", &level("First", None))], Rules::default());
        rig.fly_through_the_exit();
        let tick = rig.game().tick();
        let shown = (0..20).position(|second| {
            if second == pressed_at {
                rig.tap(&[Key::LeftButton]);
            }
            rig.run(1, 10);
            !rig.shell.is_playing()
        });
        assert_eq!(rig.game().tick(), tick);
        shown
    };
    assert_eq!([0, 2, 99].map(seconds_to_tally), [Some(4), Some(2), Some(4)]);
}

#[test]
fn a_mission_ends_with_its_epilogue_totals_and_credits_and_medals_are_kept_for_each_mine() {
    let list = "winze-mission 2\nlevel a.mine\nlevel b.mine\nepilogue Over.\ncredits By us.";
    let [first, second] = [("First", 60), ("Second", 0)]
        .map(|(title, par)| level(title, None) + &format!("par {par}\n"));
    let mut rig = Rig::with(
        &[("m.mission", list), ("a.mine", &first), ("b.mine", &second)],
        Rules::default(),
    );
    let mut win = |next: &str| {
        rig.run(2, 10);
        rig.fly_through_the_exit();
        rig.run(9, 10);
        let playthrough = &rig.shell.activity.play().unwrap().playthrough;
        let kept = crate::app::Scores::of(&rig.shell.files.home).medals(playthrough);
        let time = rig.facts().remove(0);
        rig.choose(&[next]);
        (time, Vec::from_iter(kept))
    };
    assert_eq!(
        win("NEXT MINE"),
        ("TIME: SWIFT MEDAL, NEW=0:02   PAR 1:00".into(), vec![Medal::Swift, Medal::Survivor])
    );
    assert_eq!(
        win("GO ON"),
        ("TIME (PAR FOR A MEDAL)=0:02   PAR 0:00".into(), vec![Medal::Survivor])
    );
    assert_eq!(rig.shell.page().unwrap().preface, "Over.");
    rig.choose(&["GO ON"]);
    assert_eq!(rig.facts()[..2], ["MINES=2", "TIME=0:04"]);
    rig.choose(&["GO ON"]);
    assert_eq!(rig.shell.page().unwrap().preface, "By us.");
}

#[test]
fn no_text_of_the_birds_eye_runs_under_a_panel() {
    let mut rig = Rig::with(&[("a.mine", winze_maps::MINES[2].1())], Rules::default());
    rig.use_birds_eye();
    rig.tap(&[Key::Digit1]);
    rig.shell.notices = Default::default();
    for size in [[800, 600], [1280, 720], [2560, 720]].repeat(12) {
        rig.shell.composer.ui.size = size.into();
        rig.tap(&[Key::Tab]);
        let (mut letters, mut panels) = (Vec::new(), 0);
        for item in &rig.shell.compose().overlay {
            match item {
                OverlayItem::Glyph { origin, .. } => letters.push(*origin),
                OverlayItem::Rectangle { corners: [low, high], colour } if colour.w > 0.99 => {
                    panels += 1;
                    assert!(
                        !letters.iter().any(|at| at.cmpgt(*low).all() && at.cmplt(*high).all()),
                        "{size:?}"
                    );
                }
                _ => {}
            }
        }
        assert_eq!(panels, 2);
    }
}

#[test]
fn describes_upgrade_cards() {
    let mut rig = Rig::duel();
    win_round(&mut rig);
    let description = rig.shell.describe();
    assert!(description.starts_with("ROUND 1 WON. YOU HIT WITH"), "{description}");
    assert!(description.contains("POWER. 25 > 28, DAMAGE A HIT"), "{description}");
    rig.tap(&[Key::Right, Key::Right, Key::Right]);
    let description = rig.shell.describe();
    assert!(description.starts_with("ROUND 1 WON: HEALTH. 100 > 114"), "{description}");
}

/// The names of the listed saves, each with its run's seed.
fn list_saved_runs(rig: &Rig) -> Vec<(String, u64)> {
    let saves = saves::list(&rig.shell.files.home).into_iter();
    saves
        .map(|save| (save.summary.name, saves::read(&save.path).unwrap().game.rules().seed))
        .collect()
}

#[test]
fn arena_death_deletes_automatic_saves_of_that_run_only() {
    let mut rig = Rig::duel();
    win_round(&mut rig);
    rig.tap(&[Key::Digit1]);
    rig.shell.save_unasked();
    // This moves the present run's autosave to its `.previous` file.
    let mut other_run = rig.shell.activity.play().unwrap().playthrough.clone();
    other_run.restart();
    let path = saves::Slot::Auto.path(&rig.shell.files.home, Some(&other_run.campaign.mission));
    let summary =
        winze_sim::playthrough::save::Summary { name: "Other".into(), ..Default::default() };
    saves::write(&path, &other_run, summary).unwrap();
    while rig.shell.is_playing() {
        rig.run(1, 8);
    }
    assert_eq!(rig.heading(), "KILLED IN ROUND 2");
    rig.shell.close();
    rig.settle();
    assert_eq!(list_saved_runs(&rig), [("Other".into(), other_run.game.rules().seed)]);
}

#[test]
fn new_run_deletes_automatic_saves_of_abandoned_run() {
    let mut rig = Rig::duel();
    rig.shell.save_unasked();
    rig.tap(&[Key::Escape]);
    rig.choose(&["NEW RUN", "NEW RUN"]);
    assert_eq!(list_saved_runs(&rig), [("Autosave".into(), rig.game().rules().seed)]);
}

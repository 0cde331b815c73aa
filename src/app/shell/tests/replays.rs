//! Recording, the viewer and the ghost.

use super::*;
use crate::app::replays::Shelf;

impl Rig {
    fn shelved(&self, shelf: Shelf) -> Vec<crate::app::replays::Listed> {
        shelf.list(&self.shell.files.home)
    }

    fn quit_to_title(&mut self) {
        self.tap(&[Key::Escape]);
        self.choose(&["QUIT TO THE TITLE"]);
        self.settle();
    }

    /// Waits for some seconds, and then flies out by the exit ahead.
    fn win_after(&mut self, seconds: u32) {
        self.run(seconds, 4);
        self.hold(&[Key::W]);
        while self.game().outcome().is_none() {
            self.shell.advance(TICK).unwrap();
        }
        self.shell.key(Key::W, false);
        self.shell.flush_recordings();
    }

    fn viewed_tick(&mut self) -> u32 {
        self.shell.viewing().unwrap().tick()
    }
}

#[test]
fn a_run_is_watched_from_the_title_through_its_levels_paused_stepped_and_sought() {
    let mut rig = Rig::mission(None);
    rig.win_after(12);
    let first = (rig.game().tick() as u32, rig.game().hash());
    rig.run(20, 4);
    rig.choose(&["NEXT MINE"]);
    rig.run(3, 4);
    let last = rig.game().hash();
    rig.quit_to_title();
    rig.choose(&["REPLAYS", "FIRST"]);
    rig.run(2, 4);
    assert_eq!((rig.viewed_tick(), rig.game().tick(), rig.shell.holds_mouse()), (128, 128, false));

    let mut after = |keys: &[Key]| {
        rig.tap(keys);
        rig.run(1, 4);
        rig.viewed_tick()
    };
    assert_eq!(after(&[Key::Equals]), 256);
    assert_eq!(after(&[Key::P, Key::N, Key::N, Key::B]), 257);
    assert_eq!(after(&[Key::Period, Key::Comma, Key::Right]), 577);
    assert_eq!(after(&[Key::PageDown]), first.0);
    assert_eq!((rig.game().hash(), rig.title()), (first.1, "First"));

    let bar = Vec2::new(1280.0 - 55.0, 720.0 - 136.0);
    rig.shell.point_at(bar);
    rig.tap(&[Key::LeftButton]);
    rig.settle();
    assert_eq!((rig.game().hash(), rig.title()), (last, "Second"));
    rig.shell.point_at(bar.with_x(55.0));
    rig.tap(&[Key::LeftButton]);
    assert_eq!((rig.game().tick(), rig.title()), (0, "First"));

    let eye = rig.shell.compose().camera.place.at;
    rig.tap(&[Key::L]);
    assert!(rig.shell.compose().camera.place.at.z > eye.z + 10.0);
    rig.tap(&[Key::Space]);
    assert!(rig.shell.compose().camera.place.at.distance(eye) > 40.0 && rig.heading().is_empty());
    rig.tap(&[Key::Escape]);
    rig.choose(&["KEEP THIS REPLAY", "QUIT TO THE TITLE"]);
    assert_eq!([Shelf::Recent, Shelf::Kept].map(|shelf| rig.shelved(shelf).len()), [1, 1]);
}

#[test]
fn a_replay_that_is_dropped_on_a_game_saves_that_first() {
    let mut rig = Rig::mission(None);
    rig.run(3, 4);
    let replay = rig.folder.path().join("dropped.replay");
    std::fs::write(
        &replay,
        include_bytes!("../../../../tests/samples/other-tuning-version-1.replay"),
    )
    .unwrap();
    rig.shell.open_file(&replay);
    rig.settle();
    rig.tap(&[Key::Escape]);
    rig.choose(&["QUIT TO THE TITLE", "CONTINUE"]);
    assert_eq!((rig.title(), rig.game().tick()), ("First", 192));
}

#[test]
fn the_last_ten_runs_are_kept_and_a_glance_at_a_save_pushes_none_out() {
    let mut rig = Rig::mission(None);
    let renamed = Shelf::Recent.folder(&rig.shell.files.home).join("mine.replay");
    winze_platform::storage::write_in_folder(&renamed, b"").unwrap();
    rig.tap(&[Key::F5]);
    for seconds in (3..15).chain([1]) {
        rig.run(seconds, 4);
        rig.tap(&[Key::F9]);
    }
    let mut lengths =
        Vec::from_iter(rig.shelved(Shelf::Recent).iter().map(|replay| replay.ticks / 64));
    lengths.sort();
    assert_eq!(lengths, [0, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]);
}

#[test]
fn a_best_time_keeps_its_own_replay_and_its_ghost_flies_the_next_try() {
    let mut rig = Rig::with(&[("a.mine", &level("First", None))], Rules::default());
    let mut bests = Vec::new();
    for wait in [3, 5, 1] {
        rig.win_after(wait);
        bests.push(
            rig.shelved(Shelf::Best).iter().map(|best| best.head.won_at.unwrap() / 64).sum::<u64>(),
        );
        rig.shell.restart();
        rig.settle();
    }
    assert_eq!(bests, [3, 3, 1]);
    let mut ghost_after = |seconds: f32, is_wanted: bool| {
        rig.shell.settings.ghost = is_wanted;
        (0..(seconds / 0.1) as u32).for_each(|_| rig.shell.advance(0.1).unwrap());
        rig.shell.compose();
        rig.shell.activity.play().unwrap().viewer_state.scene.ghost.map(|pose| pose.0.at.z.round())
    };
    assert_eq!([ghost_after(0.85, true), ghost_after(0.0, false)], [Some(0.0), None]);
    assert!(ghost_after(0.75, true).unwrap() < -5.0 && ghost_after(1.0, true).is_none());
}

#[test]
fn help_in_viewer_lists_viewer_keys() {
    let mut rig = Rig::mission(None);
    rig.run(3, 4);
    rig.quit_to_title();
    rig.choose(&["REPLAYS", "FIRST"]);
    rig.tap(&[Key::F1]);
    let labels = Vec::from_iter(rig.shell.page().unwrap().rows.into_iter().map(|row| row.label));
    let is_listed = |label| labels.iter().any(|listed| listed == label);
    assert_eq!(
        ["SEEK BACK, AHEAD", "NEXT PLAYER", "FIRE THE GUN", "QUICK SAVE, LOAD"].map(is_listed),
        [true, true, false, false]
    );
}

//! Puts whatever loads through all that a player would. The fuzzers in `.fuzz/` call this, and so do
//! the tests here. It is in no ordinary build.

pub mod descent_data;
pub mod remote;

use std::sync::Arc;

use glam::{UVec2, Vec2};
use winze_map::{Level, Map, Report};
use winze_mission::Mission;
use winze_scene::Listener;
use winze_scene::assets::Scenery;
use winze_sim::game::{Game, PilotKind};
use winze_sim::playthrough::Playthrough;
use winze_sim::playthrough::save::Summary;
use winze_sim::{Command, Mode, Rules};

use crate::app::{FrameComposer, ViewerState};

/// Checks, plays, draws and rewrites each level of a file, and panics on any fault.
pub fn map_file(name: &str, bytes: &[u8]) {
    let Ok(mission) = Mission::from_bytes(name, bytes) else { return };
    for level in (0..3).filter_map(|index| mission.load(index).ok()) {
        let report = Report::of("", &level);
        let shown = report.problems.iter().map(|problem| problem.message.as_str());
        assert!(
            !shown
                .chain(mission.names())
                .chain([level.map().title()])
                .any(|text| text.contains(char::is_control))
        );
        if name.ends_with(".mine") {
            Map::from_text(&level.map().to_text(), "")
                .expect("what has been read can be written and read again");
        }
        let (mode, players) = varied_mode(&level, bytes.len() as u64, 3);
        let game = Game::new(Arc::new(level), Rules::default().in_mode(mode, players));
        play(game.flown_by([PilotKind::Auto, PilotKind::Random][bytes.len() % 2]));
    }
}

/// The same for a save, or for the JSON inside one.
pub fn save_file(bytes: &[u8]) {
    let _ = Summary::read(bytes);
    let Some(mut save) =
        Playthrough::from_bytes(bytes).ok().or_else(|| Playthrough::from_json(bytes).ok())
    else {
        return;
    };
    save.game = play(save.game);
    save.clone().next_mine();
    save.to_bytes(&Summary::default());
}

fn play(game: Game) -> Game {
    let scenery = Arc::new(Scenery::unlit(game.level()));
    play_in(game, scenery)
}

fn play_in(mut game: Game, scenery: Arc<Scenery>) -> Game {
    let viewer = game.player_count() - 1;
    let (mut viewer_state, mut listener) =
        (ViewerState::new(Arc::clone(&scenery), viewer), Listener::default());
    let mut composer = FrameComposer::new(UVec2::new(320, 200), 70.0);
    for tick in 0..96 {
        game.advance(&Command::default());
        viewer_state.take_events(&game);
        listener.hear(&game.view(viewer), &scenery.assets, &mut Vec::new());
        if tick % 48 == 47 {
            let camera = composer.player_camera(&game.view(viewer), 0.5, Vec2::ZERO);
            composer.compose(&mut viewer_state, &game, camera, true, 0.5);
            composer.add_hud(&viewer_state, &game);
        }
    }
    game
}

#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod soak;

/// A mode that the level can be played in, picked by `choice`, and its number of players.
fn varied_mode(level: &Level, choice: u64, dogfighters: usize) -> (Mode, usize) {
    match (choice % 3, level.layout()) {
        (0, _) => (Mode::Solo, 1),
        (_, Some(_)) => (Mode::Duel, 2),
        (1, None) => (Mode::Coop, 3),
        (_, None) => (Mode::Dogfight, dogfighters),
    }
}

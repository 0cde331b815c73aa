//! Damaged replays, and packets that no Winze would send.

use std::sync::{Arc, LazyLock};

use glam::{UVec2, Vec2};
use winze_map::generate::generate;
use winze_map::tuning::TICK;
use winze_mission::Mission;
use winze_net::{Guest, Host, Identity, Link, Packet, PlayerKey, pair};
use winze_platform::jobs::block_on;
use winze_scene::Listener;
use winze_scene::assets::Scenery;
use winze_sim::game::{Game, PilotKind};
use winze_sim::playthrough::Playthrough;
use winze_sim::playthrough::replay::{Entry, Playback, Recorder, Replay, rewritten};
use winze_sim::{Command, Mode, Rules};

use crate::app::{FrameComposer, ViewerState};
use crate::ui::{Inspector, together};

static GAMES: LazyLock<[Playthrough; 2]> = LazyLock::new(|| {
    let mine = Mission::of_text("a.mine", generate(3, 14, 5, &mut |_| ()).to_text(), None);
    let arena = Mission::of_text("a.arena", "P....\n..#..\n....E".into(), None);
    [(mine, Mode::Coop), (arena, Mode::Duel)].map(|(mission, mode)| {
        Playthrough::start(mission, None, Rules::default().in_mode(mode, 2))
            .expect("it is playable")
    })
});

/// Each game as this Winze has recorded it, and as if another had.
static REPLAYS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let record = |playthrough: &Playthrough| {
        let (mut recorder, mut game) =
            (Recorder::new(0), playthrough.game.clone().flown_by(PilotKind::Auto));
        block_on(recorder.add(Entry::Start(Box::new(playthrough.clone()), 1))).unwrap();
        for _ in 0..256 {
            let commands = game.gather_commands(&Command::default());
            game.step(&commands);
            block_on(recorder.add(Entry::Tick(Box::new(commands)))).unwrap();
        }
        let own = recorder.take_output();
        let other = rewritten(&own, |kind, payload| {
            *payload = if kind == b'H' { b"{}".into() } else { payload.clone() }
        });
        [own, other]
    };
    GAMES.iter().flat_map(record).collect()
});

/// Each three bytes of `edits` overwrite one of `bytes`: two say which, and the third is its value.
fn overwrite(bytes: &mut [u8], edits: &[u8]) {
    for &[low, high, value] in edits.as_chunks().0 {
        if let Some(place) = usize::from(u16::from_le_bytes([low, high])).checked_rem(bytes.len()) {
            bytes[place] = value;
        }
    }
}

/// Shows a game in all the ways that a player or a watcher can see it.
struct Screen(ViewerState, Listener, FrameComposer);

impl Screen {
    fn new(game: &Game) -> Self {
        let viewer_state = ViewerState::new(Arc::new(Scenery::unlit(game.level())), 0);
        Self(viewer_state, Listener::default(), FrameComposer::new(UVec2::new(320, 200), 70.0))
    }

    fn show(&mut self, game: &Game) {
        let Self(viewer_state, listener, composer) = self;
        viewer_state.take_events(game);
        listener.hear(&game.view(0), &viewer_state.scene.scenery.assets, &mut Vec::new());
        if game.tick() % 32 == 2 {
            let camera = composer.player_camera(&game.view(0), 0.5, Vec2::ZERO);
            composer.compose(viewer_state, game, camera, true, 0.5);
            composer.add_hud(viewer_state, game);
            together::draw_markers(&mut composer.canvas(), &game.view(0), &camera);
            together::draw_scoreboard(&mut composer.canvas(), &game.view(0), "", "");
            composer.compose_birds_eye(
                viewer_state,
                game,
                &mut Inspector::new(game, 1.0),
                0.5,
                None,
            );
        }
    }
}

/// Watches a replay that `input` has damaged behind its checksums. Its first two bytes choose the
/// replay and the chunk. True if it could be watched to its end.
pub fn replay(input: &[u8]) -> bool {
    let _ = Replay::read("", [b"winze-replay 1\n", input].concat());
    let [which, chunk, edits @ ..] = input else { return false };
    let mut chunks = 0..;
    let bytes = rewritten(&REPLAYS[usize::from(*which) % REPLAYS.len()], |_, payload| {
        if chunks.next() == Some(chunk % 7) {
            overwrite(payload, edits);
        }
    });
    let watch = || {
        let replay = Arc::new(Replay::read("", bytes)?);
        replay.notes();
        let mut playback =
            Playback::new(Arc::clone(&replay), block_on(replay.stage(0))?.game.level(), 0)?;
        let mut screen = Screen::new(playback.game());
        for tick in (1..=replay.ticks()).chain([130]) {
            playback.seek(tick)?;
            screen.show(playback.game());
        }
        Ok::<_, String>(())
    };
    watch().is_ok()
}

/// Plays a second of a network game in which `input` damages one packet. Its first two bytes choose the
/// game and the packet. True if the guest is still in the game.
pub fn packets(input: &[u8]) -> bool {
    let [which, number, edits @ ..] = input else { return false };
    let mut host =
        block_on(Host::new(GAMES[usize::from(which % 2)].clone(), 1, usize::MAX)).unwrap();
    let ([own, near], [far, hosts]) = (pair(), pair());
    host.accept(Box::new(hosts), PlayerKey::default(), [0; 16]);
    let mut guest = Guest::new(Box::new(own), [0; 16], Identity::default());
    let (mut ends, mut count, mut screen) = ([near, far], 0, None);
    for tick in 0..80 {
        let now = f64::from(tick) * f64::from(TICK);
        for from in [0, 1] {
            while let Ok(Some(mut packet)) = ends[from].receive(now) {
                let (Packet::Datagram(bytes) | Packet::Message(bytes)) = &mut packet;
                if count == number % 64 {
                    overwrite(bytes, edits);
                }
                count = count.saturating_add(1);
                ends[1 - from].send(packet);
            }
        }
        block_on(host.update(now, u32::MAX));
        guest.receive(now);
        if let Some(Ok(playthrough)) = guest.take_arrival().map(|arrival| block_on(arrival.open()))
        {
            screen = Some((Screen::new(&playthrough.game), playthrough.game.clone()));
            guest.enter(playthrough);
            guest.say("hello");
        }
        while let Some((screen, shown)) = screen.as_mut().filter(|_| guest.is_due()) {
            let events = guest.advance(Command {
                fire: true,
                look: Vec2::splat(0.01),
                ..Command::default()
            });
            guest.show(shown);
            shown.replace_events(events);
            screen.show(shown);
        }
        guest.send();
    }
    guest.is_in_game() && guest.ending().is_none()
}

#[cfg(test)]
mod tests {
    use winze_world::math::Rng;

    use super::*;

    /// Some of the inputs must be refused and some not, or the damage has missed the readers.
    fn fuzz(read: fn(&[u8]) -> bool) {
        let (mut rng, runs) =
            (Rng::new(1, 0), if std::env::var_os("WINZE_LONG").is_some() { 20_000 } else { 300 });
        let mut is_read = |_: &usize| {
            let mut input =
                Vec::from_iter((0..2 + 3 * (1 + rng.below(3))).map(|_| rng.below(256) as u8));
            if rng.chance(0.5) {
                input.iter_mut().skip(4).step_by(3).for_each(|value| *value = b'0' + *value % 10);
            }
            read(&input)
        };
        let survivors = (0..runs).filter(&mut is_read).count();
        assert!(
            read(&[0, 0]) && read(&[1, 0]) && (runs / 20..runs * 19 / 20).contains(&survivors),
            "{survivors}"
        );
    }

    #[test]
    fn a_damaged_replay_is_refused_or_plays() {
        fuzz(replay);
    }

    #[test]
    fn a_damaged_packet_ends_a_link_or_is_played_on_from() {
        fuzz(packets);
    }
}

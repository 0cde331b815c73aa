//! The robots' voices. The tune says what is meant, and the timbre who says it.

use winze_map::tuning::RobotKind;
use winze_world::math::smoothstep;

use super::Utterance;
use super::signal::{Filter, Noise, Tone, render};

struct Throat {
    hertz: f32,
    /// The pitch of a second wave that bends the first, as a multiple, and how hard it does.
    overtone: (f32, f32),
    /// The rate of its flutter, in hertz, and its depth.
    flutter: (f32, f32),
    rasp: f32,
    /// How long it takes over a word, in seconds.
    drawl: f32,
}

fn throat(kind: RobotKind) -> Throat {
    let (hertz, overtone, flutter, rasp, drawl) = match kind {
        RobotKind::Scout | RobotKind::Guide => (1050.0, (2.0, 0.3), (28.0, 0.3), 0.0, 0.34),
        RobotKind::Gunner => (300.0, (1.0, 2.5), (47.0, 0.4), 0.1, 0.5),
        RobotKind::Rammer => (170.0, (3.37, 4.0), (33.0, 0.8), 0.6, 0.6),
        RobotKind::Heavy => (92.0, (1.0, 6.0), (13.0, 0.3), 0.2, 0.85),
        RobotKind::Ambusher => (1500.0, (0.27, 1.2), (21.0, 1.0), 1.6, 0.55),
        RobotKind::MineLayer => (480.0, (1.5, 0.8), (9.0, 0.9), 0.0, 0.55),
        RobotKind::Warden => (124.0, (0.51, 7.0), (7.0, 0.8), 0.3, 1.2),
        RobotKind::Boss => (54.0, (2.49, 9.0), (19.0, 0.6), 0.7, 1.5),
    };
    Throat { hertz, overtone, flutter, rasp, drawl }
}

pub fn make(kind: RobotKind, what: Utterance) -> Vec<f32> {
    let Throat { hertz, overtone, flutter, rasp, drawl } = throat(kind);
    let length = match what {
        Utterance::Spot => drawl,
        // It ends as the call goes out.
        Utterance::Call => kind.tuning().call_time.unwrap_or(1.0),
        Utterance::Lose | Utterance::Flee => drawl * 1.5,
        Utterance::Answer => drawl * 0.7,
        Utterance::Mutter => drawl * 1.2,
    };
    let ([mut main, mut bend, mut tremor, mut pulse], mut noise, mut mouth) =
        ([Tone::default(); 4], Noise::new(kind as u64), Filter::default());
    render(length, |t| {
        let along = t / length;
        let gap = |at: f32| smoothstep(0.0, 0.07, (along - at).abs());
        let (pitch, level) = match what {
            Utterance::Spot => {
                (if along < 0.3 { 1.0 + along * 0.4 } else { 1.35 + along * 0.4 }, gap(0.3))
            }
            Utterance::Call => (
                1.2 + 1.3 * along * along,
                smoothstep(-0.3, 0.3, pulse.at(5.0 + 12.0 * along)) * (0.4 + 0.6 * along),
            ),
            Utterance::Answer => (if along < 0.5 { 1.9 } else { 1.45 }, gap(0.5)),
            Utterance::Mutter => (0.7, gap(0.2) * gap(0.45) * gap(0.6) * 0.5),
            Utterance::Flee => (2.1 - 0.9 * along + 0.25 * pulse.at(11.0), 1.0 - 0.5 * along),
            Utterance::Lose => {
                (1.15 - 0.6 * along * along.sqrt(), gap(0.25) * gap(0.5) * (1.0 - 0.6 * along))
            }
        };
        let hertz = hertz * pitch;
        let source = main.at(hertz * (1.0 + bend.at(hertz * overtone.0) * overtone.1))
            + noise.near((hertz * 3.0).min(7000.0)) * rasp;
        let vowel = mouth.split(source, 500.0 + 900.0 * pitch * level, 0.5).1;
        (source * 0.6 + vowel).tanh()
            * level
            * (1.0 - flutter.1 * (0.5 + 0.5 * tremor.at(flutter.0)))
    })
}

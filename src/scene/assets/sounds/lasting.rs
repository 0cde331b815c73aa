//! Sounds that go on. Each swells and dies away, so that one begun every second joins the last.

use winze_world::math::{Rng, smoothstep};

use super::signal::{Noise, Tone, chime, decay, render};

/// In seconds.
const LENGTH: f32 = 2.2;

fn swelling(mut signal: impl FnMut(f32) -> f32) -> Vec<f32> {
    render(LENGTH, |t| signal(t) * (t / LENGTH * std::f32::consts::PI).sin())
}

/// An arc that spits at the rock.
pub fn cutter(take: u64) -> Vec<f32> {
    let ([mut arc, mut waver], [mut hiss, mut spit]) =
        ([Tone::default(); 2], [take, take + 50].map(Noise::new));
    swelling(|_| {
        arc.saw(190.0 + waver.at(7.0) * 6.0) * 0.3
            + hiss.near(4200.0) * 0.6
            + spit.crackle(260.0, 2600.0) * 0.5
    })
}

pub fn thruster(take: u64) -> Vec<f32> {
    let ([mut rotor, mut chop], mut jet) = ([Tone::default(); 2], Noise::new(take));
    swelling(|_| (rotor.saw(118.0) * 0.3 + jet.near(760.0)) * (0.75 + 0.25 * chop.at(23.0)))
}

/// Steel on stone, under a slow motor.
pub fn grind(take: u64) -> Vec<f32> {
    let ([mut motor, mut turn], [mut roar, mut chips]) =
        ([Tone::default(); 2], [take, take + 50].map(Noise::new));
    swelling(|_| {
        let load = 0.7 + 0.3 * turn.at(3.0);
        (motor.saw(41.0) * 0.5 + roar.below(420.0)) * load + chips.crackle(45.0, 1300.0) * 0.4
    })
}

/// A piston's stroke, and the steam after it.
pub fn thump(take: u64) -> Vec<f32> {
    let (mut body, mut steam) = (Tone::default(), Noise::new(take));
    render(1.0, |t| {
        body.at(46.0 + 40.0 * decay(t, 0.03)) * decay(t, 0.14)
            + chime(t - 0.5, 310.0, 0.04) * 0.3
            + steam.near(3000.0) * smoothstep(0.5, 0.6, t) * decay(t - 0.5, 0.15) * 0.25
    })
}

pub fn hum(take: u64) -> Vec<f32> {
    let ([mut mains, mut third], mut buzz) = ([Tone::default(); 2], Noise::new(take));
    swelling(|_| (mains.at(100.0) * 1.6).tanh() + third.at(301.0) * 0.25 + buzz.near(2400.0) * 0.05)
}

pub fn wind(take: u64) -> Vec<f32> {
    let ([mut gust, mut blades], [mut rush, mut howl]) =
        ([Tone::default(); 2], [take, take + 50].map(Noise::new));
    swelling(|_| {
        rush.below(500.0) * (0.85 + 0.15 * blades.at(2.1))
            + howl.near(620.0 + 140.0 * gust.at(0.4)) * 0.5
    })
}

/// A drop's note rises as its bubble shrinks.
pub fn drip(take: u64) -> Vec<f32> {
    let ([mut first, mut second], tune) =
        ([Tone::default(); 2], Rng::new(take, 2).between(0.75, 1.4));
    let drop = |tone: &mut Tone, t: f32| {
        tone.at(tune * (900.0 + 9000.0 * t.clamp(0.0, 0.1))) * decay(t, 0.03)
    };
    render(0.5, |t| drop(&mut first, t) + drop(&mut second, t - 0.17 * tune) * 0.4)
}

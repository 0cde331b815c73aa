//! Makes each sound from oscillators and noise.

use winze_world::math::{Rng, smoothstep};

use super::signal::{Noise, Tone, chime, decay, render};
use super::{Sound, lasting, voices};

/// How many takes there are of a sound that is heard over and over.
pub fn takes(sound: Sound) -> u64 {
    use Sound::*;
    match sound {
        Laser | Gun | Spread | Plasma | RobotShot | Dart | RockHit | MetalHit | Step | Drip => 4,
        Explosion | Hurt | Bump | Rifle | BodyHit => 3,
        Cutter | Grind | Wind => 2,
        _ => 1,
    }
}

/// Takes differ in their noise, and in how their layers are tuned against each other.
pub fn make(sound: Sound, take: u64) -> Vec<f32> {
    let [mut a, mut b, mut c] = [Tone::default(); 3];
    let [mut noise, mut grit] = [0, 100].map(|stream| Noise::new(take + stream));
    let tune = Rng::new(take, 1).between(0.88, 1.12);
    match sound {
        Sound::Voice(kind, what) => voices::make(kind, what),
        Sound::Cutter => lasting::cutter(take),
        Sound::Thruster => lasting::thruster(take),
        Sound::Grind => lasting::grind(take),
        Sound::Thump => lasting::thump(take),
        Sound::Hum => lasting::hum(take),
        Sound::Wind => lasting::wind(take),
        Sound::Drip => lasting::drip(take),
        Sound::PowerUp => render(1.0, |t| {
            let whine = a.saw(60.0 + 420.0 * t * t) * 0.5 + b.at(900.0 + 2200.0 * t) * 0.15;
            whine * smoothstep(0.05, 0.5, t)
                + chime(t, 170.0, 0.04)
                + noise.below(2500.0) * decay(t, 0.03)
        }),
        Sound::Servo => render(0.3, |t| {
            (a.saw(380.0 + 1500.0 * t) * 0.5 + noise.near(2200.0) * 0.3) * smoothstep(0.24, 0.2, t)
                + chime(t - 0.22, 1100.0, 0.012)
        }),
        Sound::Laser => render(0.35, |t| {
            let hertz = 220.0 + 1900.0 * tune * decay(t, 0.045);
            let zap = a.at(hertz + b.at(hertz * 0.503) * 700.0 * decay(t, 0.08)) * decay(t, 0.07);
            zap + noise.near(4200.0 * tune) * decay(t, 0.02)
                + c.at(60.0 + 130.0 * decay(t, 0.02)) * decay(t, 0.05) * 0.8
        }),
        Sound::Spread => render(0.35, |t| {
            let pellet = |tone: &mut Tone, lag: f32, hertz: f32| {
                tone.at(hertz * tune * (0.3 + decay(t - lag, 0.04))) * decay(t - lag, 0.05)
            };
            pellet(&mut a, 0.0, 1300.0)
                + pellet(&mut b, 0.018, 980.0)
                + pellet(&mut c, 0.036, 760.0)
                + noise.below(900.0) * decay(t, 0.05) * 1.5
        }),
        Sound::Plasma => render(0.25, |t| {
            let bubble = a.at(260.0 + 900.0 * tune * smoothstep(0.0, 0.1, t) + b.at(95.0) * 300.0);
            (bubble + grit.crackle(900.0, 3200.0) * 0.4 + c.at(110.0) * 0.6) * decay(t, 0.05)
        }),
        Sound::Charge => render(1.2, |t| {
            let hertz = 48.0 + 520.0 * decay(t, 0.12);
            let beam = ((a.at(hertz) + b.at(hertz * 1.51)) * 2.5).tanh() * decay(t, 0.25);
            beam + noise.near(300.0 + 5000.0 * decay(t, 0.2)) * decay(t, 0.3)
                + grit.crackle(300.0, 4000.0) * decay(t, 0.3) * 0.5
        }),
        Sound::Alarm => render(1.1, |t| {
            let hertz = 150.0 - 45.0 * t;
            let stab = ((a.at(hertz) + b.at(hertz * 1.414)) * 2.0).tanh();
            (stab + c.at(hertz * 8.0) * 0.2) * decay(t % 0.22, 0.12) * decay(t, 0.35)
        }),
        Sound::AllClear => render(1.6, |t| {
            let note = |tone: &mut Tone, lag: f32, hertz: f32| {
                tone.at(hertz) * smoothstep(lag, lag + 0.08, t) * decay(t - lag, 0.3)
            };
            note(&mut a, 0.0, 587.0) + note(&mut b, 0.18, 440.0) + note(&mut c, 0.36, 294.0)
        }),
        Sound::WindUp => render(1.7, |t| {
            let hertz = 55.0 + 190.0 * t * t;
            let whine = (a.at(hertz + b.at(hertz * 1.5) * hertz) * 2.0).tanh()
                + noise.near(hertz * 5.0) * 0.6;
            whine
                * (0.7 + 0.3 * c.at(6.0 + 10.0 * t))
                * smoothstep(0.0, 0.4, t)
                * smoothstep(1.7, 1.6, t)
        }),
        Sound::Flare => render(0.6, |t| {
            a.at(180.0 + 500.0 * decay(t, 0.015)) * decay(t, 0.03)
                + (noise.near(5200.0) + grit.crackle(400.0, 3000.0)) * decay(t, 0.16) * 0.6
        }),
        Sound::Dart => render(0.25, |t| {
            (a.at(600.0 + 1700.0 * tune * decay(t, 0.03)) * b.at(310.0) + noise.near(2600.0) * 0.6)
                * decay(t, 0.045)
        }),
        Sound::Forge => render(1.1, |t| {
            let hertz = 90.0 + 700.0 * t * t;
            (a.at(hertz + b.at(hertz * 1.41) * hertz) + grit.crackle(600.0, 2500.0) * 0.6)
                * smoothstep(0.0, 0.7, t)
        }),
        Sound::RobotShot => render(0.4, |t| {
            let hertz = 110.0 + 620.0 * tune * decay(t, 0.07);
            ((a.at(hertz + b.at(38.0) * 40.0) * 3.0).tanh() + noise.below(1500.0) * 0.6)
                * decay(t, 0.09)
        }),
        Sound::RockHit => render(0.45, |t| {
            let chips = grit.crackle(160.0, 2400.0 * tune) * decay(t, 0.13) * 0.5;
            (noise.below(400.0 + 3000.0 * decay(t, 0.03)) + a.at(85.0 * tune) * 0.5)
                * decay(t, 0.05)
                + chips
        }),
        Sound::MetalHit => render(0.4, |t| {
            let ring: f32 = [523.0, 841.0, 1372.0, 2210.0]
                .iter()
                .map(|&hertz| chime(t, hertz * tune.powf(hertz / 900.0), 60.0 / hertz))
                .sum();
            ring * 0.4 + noise.below(4000.0) * decay(t, 0.02) * 1.5
        }),
        Sound::Explosion => render(2.2, |t| {
            let roar = noise.below(110.0 + 3400.0 * decay(t, 0.12 * tune)) * decay(t, 0.42) * 3.0;
            let debris =
                grit.crackle(70.0, 1800.0 * tune) * decay(t, 0.6) * smoothstep(0.05, 0.3, t);
            (roar + a.at(34.0 + 90.0 * decay(t, 0.08)) * decay(t, 0.3) * 1.3).tanh() + debris * 0.3
        }),
        Sound::Hurt => render(0.45, |t| {
            let crackle = noise.below(2600.0) * (0.5 + 0.5 * b.at(70.0)) * decay(t, 0.11);
            (a.at(55.0 + 130.0 * decay(t, 0.05)) * decay(t, 0.12) * 1.6 + crackle).tanh()
        }),
        Sound::Bump => render(0.3, |t| {
            (a.at(48.0 + 60.0 * decay(t, 0.03)) + noise.below(400.0)) * decay(t, 0.06)
        }),
        Sound::DoorOpen | Sound::DoorShut => render(0.9, |t| {
            let pitch = if sound == Sound::DoorOpen { 75.0 + 90.0 * t } else { 125.0 - 90.0 * t };
            let running = smoothstep(0.0, 0.08, t) * (1.0 - smoothstep(0.48, 0.56, t));
            let motor = ((a.at(pitch) * 4.0).tanh() * 0.3 + noise.below(1800.0) * 0.45) * running;
            motor + chime(t, 140.0, 0.03) * 0.6 + chime(t - 0.55, 68.0, 0.07)
        }),
        Sound::Pickup => render(0.6, |t| {
            chime(t, 659.0, 0.08) + chime(t - 0.06, 880.0, 0.1) + chime(t - 0.12, 1319.0, 0.14)
        }),
        Sound::Gun => render(0.12, |t| {
            (noise.below(4200.0) * decay(t, 0.012) * 2.0
                + a.at(90.0 + 260.0 * decay(t, 0.01)) * decay(t, 0.03))
            .tanh()
        }),
        Sound::Launch => render(0.9, |t| {
            noise.below(300.0 + 2400.0 * decay(t, 0.25)) * smoothstep(0.0, 0.05, t) * decay(t, 0.28)
                + a.at(60.0 + 80.0 * decay(t, 0.04)) * decay(t, 0.07)
        }),
        Sound::Klaxon => render(0.7, |t| {
            let hertz = 330.0 + 170.0 * smoothstep(0.0, 0.45, t);
            ((a.at(hertz) + b.at(hertz * 1.19)) * 2.0).tanh()
                * smoothstep(0.0, 0.08, t)
                * smoothstep(0.7, 0.5, t)
        }),
        Sound::Refusal => render(0.35, |t| {
            (a.at(if t < 0.16 { 185.0 } else { 139.0 }) * 4.0).tanh()
                * smoothstep(0.0, 0.02, (t - 0.16).abs())
        }),
        Sound::Rifle => render(1.3, |t| {
            let hiss = noise.below(500.0 + 9000.0 * decay(t, 0.035));
            let crack = hiss * decay(t, 0.05) * 3.0
                + a.at(52.0 + 190.0 * decay(t, 0.02)) * decay(t, 0.09) * 1.5;
            crack.tanh() + hiss * decay(t, 0.25) * 0.3 + chime(t, 1870.0 * tune, 0.04) * 0.12
        }),
        Sound::Bolt => render(0.25, |t| {
            let rattle = noise.below(5000.0);
            let click = |t: f32, hertz| chime(t, hertz, 0.014) + rattle * decay(t, 0.012) * 1.5;
            click(t, 1250.0) * 0.7 + click(t - 0.1, 1900.0)
        }),
        Sound::Aim => render(0.5, |t| {
            chime(t, 900.0, 0.012) + a.at(1300.0 + 2400.0 * t) * smoothstep(0.0, 0.3, t) * 0.35
        }),
        Sound::Step => render(0.22, |t| {
            let grit = noise.below(900.0 * tune + 2200.0 * decay(t, 0.02));
            a.at(70.0 + 90.0 * decay(t, 0.012)) * decay(t, 0.03)
                + grit * (decay(t, 0.02) + decay(t - 0.05, 0.025) * 0.5)
        }),
        Sound::BodyHit => render(0.3, |t| {
            let thud = a.at(95.0 + 240.0 * decay(t, 0.015)) * decay(t, 0.06)
                + noise.below(2400.0) * decay(t, 0.025);
            thud + chime(t - 0.03, 1570.0, 0.05) * 0.35
        }),
        Sound::Fall => render(1.2, |t| {
            let (thump, clatter) = (a.at(58.0), noise.below(1500.0));
            let landing = |t: f32| thump * decay(t, 0.09) + clatter * decay(t, 0.05);
            landing(t - 0.3) * 0.5 + landing(t - 0.6) + chime(t - 0.72, 730.0, 0.05) * 0.3
        }),
        Sound::Blip => render(0.12, |t| chime(t, 880.0, 0.018) + chime(t, 1320.0, 0.01) * 0.4),
        Sound::Escape => render(2.4, |t| {
            let notes = [294.0, 392.0, 494.0, 587.0, 784.0].iter().enumerate();
            notes.map(|(index, &hertz)| chime(t - index as f32 * 0.13, hertz, 0.5)).sum()
        }),
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn every_sound_is_audible_and_has_no_click_at_either_end() {
        for sound in Sound::all() {
            let samples = make(sound, 0);
            assert!(takes(sound) == 1 || samples != make(sound, 1), "{sound:?}");
            let level = (samples.iter().map(|s| s * s).sum::<f32>() / samples.len() as f32).sqrt();
            assert!(level > 0.05, "{sound:?} has a level of {level}");
            assert!(
                samples[0].abs() < 1e-3 && samples[samples.len() - 1].abs() < 1e-3,
                "{sound:?}"
            );
        }
    }
}

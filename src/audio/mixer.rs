//! Makes the stereo mix, a block at a time, for a device or for a file.

use std::sync::Arc;

use winze_scene::assets::sounds::Take;
use winze_scene::assets::sounds::signal::{Filter, Pair, panned};
use winze_scene::assets::{Assets, Clip, SoundGroup, Table};
use winze_scene::{Ambience, Cue, Volumes};
use winze_world::math::Rng;

use super::drones::Drones;
use super::effects::{Echo, Limiter};
use super::music::Music;

/// In samples. A tick is six blocks.
pub const BLOCK: usize = 125;
/// Beyond this many, the faintest is faded out.
const MAX_VOICES: usize = 40;
/// How far each playing's pitch may stray, so that repeats do not drone.
const PITCH_VARIETY: f32 = 0.05;

/// Half the volume sounds about half as loud.
fn amplitude(volume: f32) -> f32 {
    volume * volume
}

/// One playing of a sound.
struct Voice {
    samples: Take,
    position: f64,
    pitch: f64,
    gains: Pair,
    /// How much of it goes to the echo.
    send: f32,
    cutoff: Option<f32>,
    filter: Filter,
    is_fading: bool,
}

impl Voice {
    fn strength(&self) -> f32 {
        self.gains.element_sum() * (1.0 - self.position as f32 / self.samples.len() as f32).powi(2)
    }

    /// False when it is over.
    fn add_to(&mut self, dry: &mut [Pair; BLOCK], wet: &mut [f32; BLOCK]) -> bool {
        for (index, (dry, wet)) in dry.iter_mut().zip(wet).enumerate() {
            let Some(&[here, after]) =
                self.samples.get(self.position as usize..).and_then(<[f32]>::first_chunk)
            else {
                return false;
            };
            let sample = here + (after - here) * self.position.fract() as f32;
            let sample = self.cutoff.map_or(sample, |cutoff| self.filter.below(sample, cutoff));
            let sample =
                sample * if self.is_fading { 1.0 - index as f32 / BLOCK as f32 } else { 1.0 };
            (*dry, *wet) = (*dry + self.gains * sample, *wet + self.send * sample);
            self.position += self.pitch;
        }
        !self.is_fading
    }
}

pub struct Mixer {
    pub ambience: Ambience,
    pub volumes: Volumes,
    /// What the cues' handles stand for.
    pub sounds: Table<Clip>,
    /// A mission's own music, which takes the place of ours.
    track: Option<Box<dyn Iterator<Item = Pair> + Send>>,
    /// The master's, the ambience's and the music's, which follow the volumes without a click.
    gains: glam::Vec3,
    voices: Vec<Voice>,
    drones: Drones,
    music: Music,
    echo: Echo,
    limiter: Limiter<BLOCK>,
    rng: Rng,
}

impl Mixer {
    /// The first makes all the sounds, which takes longer than a frame.
    pub fn new(seed: u64, volumes: Volumes) -> Self {
        let sounds = Assets::built_in().sounds.clone();
        for (_, clip) in sounds.iter() {
            clip.takes();
        }
        Self {
            ambience: Ambience::default(),
            volumes,
            sounds,
            track: None,
            gains: glam::Vec3::X * amplitude(volumes.master),
            voices: Vec::with_capacity(4 * MAX_VOICES),
            drones: Drones::new(),
            music: Music::new(seed),
            echo: Echo::new(),
            limiter: Limiter::new(),
            rng: Rng::new(seed, 0),
        }
    }

    /// `None` goes back to our own. So does a build that has no window, and with it no decoder.
    pub fn use_music(&mut self, ogg: Option<Arc<[u8]>>) {
        #[cfg(feature = "output")]
        {
            self.track = ogg.and_then(super::track::Track::open).map(|track| Box::new(track) as _);
        }
        #[cfg(not(feature = "output"))]
        drop(ogg);
    }

    pub fn play(&mut self, cue: Cue) {
        let clip = &self.sounds[cue.sound];
        let takes = clip.takes();
        let (variety, echo) =
            if clip.group == SoundGroup::Signal { (0.0, 0.05) } else { (PITCH_VARIETY, 0.5) };
        let volume = amplitude(self.volumes.of(clip.group));
        self.voices.push(Voice {
            samples: Take::clone(&takes[self.rng.below(takes.len())]),
            position: 0.0,
            pitch: (cue.pitch * (1.0 + self.rng.between(-variety, variety))).into(),
            gains: panned(cue.pan * 0.92) * cue.loudness * 0.7 * volume,
            // What is far off is more echo than sound.
            send: cue.loudness.powf(0.8) * echo * volume,
            cutoff: (cue.muffle > 0.0).then(|| 14_000.0 * 0.03_f32.powf(cue.muffle)),
            filter: Filter::default(),
            is_fading: false,
        });
        if self.voices.len() > MAX_VOICES {
            let sounding = self.voices.iter_mut().filter(|voice| !voice.is_fading);
            if let Some(voice) = sounding.min_by(|a, b| a.strength().total_cmp(&b.strength())) {
                voice.is_fading = true;
            }
        }
    }

    pub fn mix(&mut self) -> [Pair; BLOCK] {
        let (mut dry, mut wet) = ([Pair::ZERO; BLOCK], [0.0; BLOCK]);
        self.voices.retain_mut(|voice| voice.add_to(&mut dry, &mut wet));
        self.echo.approach(self.ambience.room);
        let wanted = glam::vec3(self.volumes.master, self.volumes.ambience, self.volumes.music)
            .map(amplitude);
        for (dry, wet) in dry.iter_mut().zip(wet) {
            self.gains += (wanted - self.gains).clamp_length_max(2e-4);
            let recorded = self.track.as_mut().and_then(Iterator::next);
            self.track.take_if(|_| recorded.is_none());
            let music =
                recorded.unwrap_or_else(|| self.music.next(self.ambience.tension)) * self.gains.z;
            let drones = self.drones.next(self.ambience.thrust) * self.gains.y;
            *dry = (*dry + drones + music + self.echo.answer(wet + music.element_sum() * 0.25))
                * self.gains.x;
        }
        self.limiter.pass(dry)
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;
    use winze_scene::Tension;
    use winze_scene::assets::Sound;

    use super::*;

    const SECOND: usize = 384;

    fn quiet() -> Mixer {
        Mixer::new(0, Volumes { ambience: 0.0, music: 0.0, ..Volumes::default() })
    }

    fn record(mixer: &mut Mixer, blocks: usize) -> Vec<Pair> {
        (0..blocks).flat_map(|_| mixer.mix()).collect()
    }

    fn level(mix: &[Pair]) -> f32 {
        (mix.iter().map(|pair| pair.length_squared()).sum::<f32>() / mix.len() as f32).sqrt()
    }

    #[test]
    fn a_sound_that_a_level_brings_is_played_by_its_handle() {
        let mut mixer = quiet();
        let handle = mixer.sounds.add(Clip::new(SoundGroup::Signal, || vec![[0.5; 4000].into()]));
        record(&mut mixer, 10);
        mixer.play(Cue::new(handle, 1.0, 1.0));
        let (during, after) = (record(&mut mixer, 30), record(&mut mixer, 30));
        assert!(
            level(&during) > 0.2 && level(&after[1000..]) < 0.05,
            "{} {}",
            level(&during),
            level(&after)
        );
    }

    #[test]
    fn a_hall_rings_for_longer_than_a_tunnel() {
        let [tunnel, hall] = [10.0, 60.0].map(|room| {
            let mut mixer = quiet();
            mixer.ambience.room = room;
            record(&mut mixer, SECOND);
            mixer.play(Cue::new(Sound::Gun, 1.0, 1.0));
            record(&mut mixer, SECOND * 3 / 4);
            level(&record(&mut mixer, SECOND / 4))
        });
        assert!(hall > 0.001 && hall > 30.0 * tunnel, "{tunnel} {hall}");
    }

    #[test]
    fn hundreds_of_low_sounds_at_once_neither_clip_nor_click() {
        let mut mixer = quiet();
        let mut mix = Vec::new();
        for _ in 0..SECOND {
            mixer.play(Cue { muffle: 1.0, ..Cue::new(Sound::Explosion, 1.0, 0.5) });
            mix.extend(mixer.mix());
        }
        let peak = mix.iter().fold(0.0, |peak: f32, pair| peak.max(pair.abs().max_element()));
        // A click is a sudden change of slope, which sounds this low do not have by themselves.
        let kink = mix
            .windows(3)
            .map(|three| (three[0] - three[1] * 2.0 + three[2]).length())
            .fold(0.0, f32::max);
        assert!((0.8..0.93).contains(&peak) && kink < 0.02, "{peak} {kink}");
        assert!(mixer.voices.len() <= MAX_VOICES);
    }

    #[test]
    fn the_engine_follows_thrust() {
        let [none, idle, full] = [None, Some(0.0), Some(1.0)].map(|thrust| {
            let mut mixer = quiet();
            (mixer.volumes.ambience, mixer.ambience.thrust) = (1.0, thrust);
            level(&record(&mut mixer, 3 * SECOND))
        });
        assert!(none > 0.005 && idle > none && full > 1.8 * idle, "{none} {idle} {full}");
    }

    #[test]
    fn the_music_rises_with_the_danger() {
        let levels: Vec<f32> = Tension::iter()
            .map(|tension| {
                let mut mixer = quiet();
                (mixer.volumes.music, mixer.ambience.tension) = (1.0, tension);
                level(&record(&mut mixer, 20 * SECOND))
            })
            .collect();
        let [exploring, hunted, countdown, duel] = levels[..] else { panic!() };
        assert!(
            exploring > 0.01
                && [hunted, countdown].iter().all(|&loud| loud > exploring * 1.3 && loud > duel),
            "{levels:?}"
        );
    }
}

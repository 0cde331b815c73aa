//! Music that is composed as it plays. Every eight bars it draws new chords and a new figure, keeps
//! part of the last, and now and then changes its key or falls silent.

mod instruments;

use winze_scene::Tension;
use winze_scene::assets::sounds::signal::{Pair, RATE};
use winze_world::math::Rng;

use instruments::Instrument::{self, Bass, Bell, Hat, Kick, Pad, Pluck, Snare, Tom};
use instruments::Note;

const STEPS_IN_BAR: usize = 16;
const BARS_IN_VERSE: usize = 8;
/// Aeolian, Dorian and Phrygian, in semitones.
const MODES: [[i32; 7]; 3] =
    [[0, 2, 3, 5, 7, 8, 10], [0, 2, 3, 5, 7, 9, 10], [0, 1, 3, 5, 7, 8, 10]];
/// Each chord's root, as a degree of the scale.
const PROGRESSIONS: [[i32; 4]; 7] = [
    [0, 0, 5, 6],
    [0, 2, 3, 0],
    [0, 5, 2, 6],
    [0, 3, 0, 4],
    [0, 6, 5, 6],
    [0, 0, 3, 2],
    [5, 3, 0, 0],
];
/// A bit for each step of a bar, the first highest.
const GROOVES: [u16; 6] = [0x9292, 0x9249, 0xb2b2, 0x8a92, 0xa96a, 0xdada];

#[derive(Clone, Copy, Default)]
struct Verse {
    key: i32,
    mode: usize,
    chords: [i32; 4],
    /// Degrees above the chord's root.
    figure: [i32; 8],
    groove: u16,
    /// The steps of two bars on which the tune has a note.
    phrasing: u32,
    /// How many of the layers play, of 1.
    fullness: f32,
}

pub struct Music {
    rng: Rng,
    verse: Verse,
    tension: Tension,
    step: usize,
    samples_to_step: u32,
    notes: Vec<Note>,
}

fn beats_a_minute(tension: Tension) -> u32 {
    match tension {
        Tension::Exploring => 72,
        Tension::Hunted => 124,
        Tension::Countdown => 156,
        Tension::Duel => 96,
    }
}

impl Music {
    pub fn new(seed: u64) -> Self {
        let verse = Verse { figure: [0, 2, 4, 7, 4, 2, 6, 4], ..Verse::default() };
        Self {
            rng: Rng::new(seed, 7),
            verse,
            tension: Tension::Exploring,
            step: 0,
            samples_to_step: 0,
            notes: Vec::with_capacity(64),
        }
    }

    pub fn next(&mut self, tension: Tension) -> Pair {
        if self.samples_to_step == 0 {
            // Danger breaks in on the next beat. Calm waits for the end of the bar.
            let grid = if tension == Tension::Exploring { STEPS_IN_BAR } else { 4 };
            if tension != self.tension && self.step.is_multiple_of(grid) {
                (self.tension, self.step) = (tension, 0);
            }
            self.notes.retain(|note| !note.is_over());
            self.play_step();
            self.step = (self.step + 1) % (STEPS_IN_BAR * BARS_IN_VERSE);
            self.samples_to_step = RATE * 15 / beats_a_minute(self.tension);
        }
        self.samples_to_step -= 1;
        self.notes.iter_mut().map(Note::next).sum()
    }

    fn draw_verse(&mut self) {
        let (rng, verse) = (&mut self.rng, &mut self.verse);
        if rng.chance(0.35) {
            (verse.key, verse.mode) = (
                (verse.key + [5, 7, 3][rng.below(3)] + 4).rem_euclid(12) - 4,
                rng.below(MODES.len()),
            );
        }
        for _ in 0..3 {
            verse.figure[1 + rng.below(7)] = [0, 1, 2, 2, 4, 4, 6, 7, 9][rng.below(9)];
        }
        verse.chords = PROGRESSIONS[rng.below(PROGRESSIONS.len())];
        verse.groove = GROOVES[rng.below(GROOVES.len())];
        verse.phrasing = (0..6).fold(1, |steps, _| steps | 1 << (2 * rng.below(11)));
        verse.fullness = rng.unit();
    }

    /// `degree` counts up the scale from the key's note.
    fn sound(&mut self, instrument: Instrument, degree: i32, steps: f32, level: f32) {
        let pitch = self.verse.key
            + 12 * degree.div_euclid(7)
            + MODES[self.verse.mode][degree.rem_euclid(7) as usize];
        let width = if matches!(instrument, Bass | Kick) { 0.0 } else { 0.6 };
        let (length, pan) =
            (steps * 15.0 / beats_a_minute(self.tension) as f32, self.rng.between(-width, width));
        self.notes.push(Note::new(
            instrument,
            pitch,
            length,
            level * self.rng.between(0.8, 1.0),
            pan,
        ));
    }

    fn play_step(&mut self) {
        if self.step == 0 {
            self.draw_verse();
        }
        let Verse { chords, figure, groove, phrasing, fullness, .. } = self.verse;
        let (bar, step) = (self.step / STEPS_IN_BAR, self.step % STEPS_IN_BAR);
        let root = (chords[bar / 2] + 2) % 7 - 2;
        let (is_accent, phrase_step) =
            (groove << step & 0x8000 != 0, self.step % (2 * STEPS_IN_BAR));
        let tune = (phrasing >> phrase_step & 1 == 1).then(|| {
            root + 21 + figure[(phrasing << (31 - phrase_step)).count_ones() as usize % 8]
        });
        let is_fill = bar % 4 == 3 && step >= 12;
        if phrase_step == 0 && self.tension != Tension::Countdown {
            for above in [7, 11, 16] {
                self.sound(Pad, root + above, 44.0, 0.03);
            }
        }
        let drive = match self.tension {
            Tension::Exploring => {
                if let Some(note) =
                    tune.filter(|_| fullness > 0.3 && bar % 4 < 2 + (fullness * 2.0) as usize * 2)
                {
                    self.sound(Bell, note, 16.0, 0.07);
                }
                return self.sound_layers([(
                    fullness > 0.6 && is_accent && step % 2 == 0,
                    Bass,
                    root,
                    1.5,
                    0.035,
                )]);
            }
            // Sparse and low, so that footsteps are heard through it.
            Tension::Duel => {
                let layers = [
                    (step == 0 || step == 3, Kick, 0, 3.0, 0.17),
                    (is_accent && step > 5 && fullness > 0.4, Bass, root, 0.8, 0.04),
                    (is_fill && is_accent, Tom, 7 + figure[step % 8], 3.0, 0.08),
                    (
                        tune.is_some() && bar % 4 < 2 && fullness < 0.7,
                        Bell,
                        tune.unwrap_or(0) - 7,
                        12.0,
                        0.05,
                    ),
                ];
                return self.sound_layers(layers);
            }
            Tension::Hunted => fullness * 0.8,
            Tension::Countdown => 1.0,
        };
        let climb = if self.tension == Tension::Countdown { bar as i32 } else { 0 };
        self.sound_layers([
            (
                if drive > 0.5 {
                    step % 4 == 0
                } else {
                    is_accent && step % 8 != 4 && step % 2 == 0
                },
                Kick,
                0,
                3.0,
                0.26,
            ),
            (step % 8 == 4 && drive > 0.15, Snare, 0, 2.0, 0.11),
            (step % 2 == 0 || drive > 0.7, Hat, 0, if step % 4 == 2 { 1.2 } else { 0.5 }, 0.04),
            (is_fill, Tom, 26 - step as i32, 2.0, 0.11),
            (is_accent || step % 2 == 0, Bass, root + if is_accent { 0 } else { 7 }, 0.9, 0.085),
            (
                drive > 0.3 && (bar >= 2 || drive > 0.9),
                Pluck,
                root + 14 + climb + figure[step % 8],
                1.4,
                0.04,
            ),
            (tune.is_some() && bar >= 4, Bell, tune.unwrap_or(0), 12.0, 0.06),
        ]);
    }

    /// Each is whether it plays now, and then as for [`sound`](Self::sound).
    fn sound_layers(
        &mut self,
        layers: impl IntoIterator<Item = (bool, Instrument, i32, f32, f32)>,
    ) {
        for (_, instrument, degree, steps, level) in layers.into_iter().filter(|layer| layer.0) {
            self.sound(instrument, degree, steps, level);
        }
    }
}

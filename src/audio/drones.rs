//! What never stops: the hum of the mine, and the ship's engine.

use winze_scene::assets::sounds::signal::{Filter, Noise, Pair, Tone};

pub struct Drones {
    hum: [Tone; 5],
    draughts: [Noise; 2],
    turbine: [Tone; 3],
    exhaust: Noise,
    casing: Filter,
    /// Both follow the ship smoothly.
    thrust: f32,
    presence: f32,
}

impl Drones {
    pub fn new() -> Self {
        Self {
            hum: Default::default(),
            draughts: [1, 2].map(Noise::new),
            turbine: Default::default(),
            exhaust: Noise::new(3),
            casing: Filter::default(),
            thrust: 0.0,
            presence: 0.0,
        }
    }

    pub fn next(&mut self, thrust: Option<f32>) -> Pair {
        self.hum() + self.engine(thrust)
    }

    fn hum(&mut self) -> Pair {
        let [low, beat, fifth, slow, slower] = &mut self.hum;
        let (swell, gust) = (slow.at(0.11), slower.at(0.047));
        let machines = low.at(55.0) * 0.5 + beat.at(55.25) * 0.25 + fifth.at(82.4) * 0.15 * swell;
        let [left, right] = &mut self.draughts;
        let air = Pair::new(left.near(330.0 + 110.0 * gust), right.near(360.0 + 120.0 * swell));
        (air * (0.16 + 0.1 * gust * swell) + machines) * 0.03
    }

    fn engine(&mut self, thrust: Option<f32>) -> f32 {
        self.thrust += (thrust.unwrap_or(0.0) - self.thrust) * 1e-4 + 1e-12;
        self.presence += (f32::from(thrust.is_some()) - self.presence) * 2e-4 + 1e-12;
        let ([rotor, twin, whine], hertz) = (&mut self.turbine, 46.0 + 26.0 * self.thrust);
        let growl = self
            .casing
            .below(rotor.saw(hertz) + twin.saw(hertz * 1.507), 130.0 + 230.0 * self.thrust);
        let roar = self.exhaust.below(200.0 + 500.0 * self.thrust * self.thrust) * self.thrust;
        (growl + roar * 0.9 + whine.at(hertz * 14.0) * 0.04)
            * (0.012 + 0.028 * self.thrust)
            * self.presence
    }
}

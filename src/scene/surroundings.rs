//! The sounds that no event makes: those of props, and of what robots are doing.

use winze_map::PropKind::{self, *};
use winze_map::tuning::Habit;
use winze_sim::game::Game;
use winze_sim::mine::{AiState, Robot};
use winze_world::math::Rng;
use winze_world::{Place, SectorId};

use super::sound::Cue;
use crate::assets::{Assets, Sound, Utterance};

/// Lasting sounds are made of clips that fade in and out, begun anew after this many ticks.
const REPEAT: u64 = 64;
/// Only so many of them are heard, the nearest first.
const MOST: usize = 4;
/// From further off than this, in units, they are not heard at all.
const RANGE: f32 = 110.0;

/// A robot that is slower than this, in units a second, is silent.
const DRIFTING: f32 = 4.0;

/// A sound, where it is made, and its caption with whether that means danger.
pub type Heard = (Cue, Place, Option<(&'static str, bool)>);

/// What the ear can tell of a robot's mind.
#[derive(Clone, Copy)]
pub struct Conduct {
    id: u32,
    state: AiState,
    is_asleep: bool,
    is_aiming: bool,
}

impl Conduct {
    pub fn of(robot: &Robot) -> Self {
        let mind = &robot.mind;
        Self {
            id: robot.id,
            state: mind.state(),
            is_asleep: mind.is_at(Habit::Sleep),
            is_aiming: mind.aim_progress() > 0.0,
        }
    }
}

/// What a robot says as it turns to something new. `before` is in the order of the robots' ids.
pub fn change_of_conduct(robot: &Robot, before: &[Conduct], assets: &Assets) -> Option<Heard> {
    let (was, now) =
        (before[before.binary_search_by_key(&robot.id, |own| own.id).ok()?], Conduct::of(robot));
    let say =
        |utterance, loudness| Cue::new(assets.robot(robot.kind).voice(utterance), loudness, 1.0);
    let (cue, words) = match now.state {
        _ if was.is_asleep && !now.is_asleep => {
            (Cue::new(Sound::PowerUp, 0.9, 1.0), Some(("A ROBOT WAKES", true)))
        }
        _ if now.is_aiming && !was.is_aiming => {
            (Cue::new(Sound::Servo, 0.45, 4.4 / robot.body.radius), None)
        }
        _ if now.state == was.state => return None,
        AiState::Follow if !was.state.is_hunting() => {
            (say(Utterance::Answer, 0.6), Some(("A ROBOT ANSWERS", true)))
        }
        AiState::Gather | AiState::Stalk | AiState::Lurk => (say(Utterance::Mutter, 0.5), None),
        AiState::Flee => (say(Utterance::Flee, 0.8), Some(("A ROBOT FLEES", false))),
        _ => return None,
    };
    Some((cue, robot.body.place, words))
}

/// Its sound, how loud that is from close by, and its pitch.
fn of_prop(kind: PropKind) -> Option<(Sound, f32, f32)> {
    Some(match kind {
        Drill | Cutter => (Sound::Grind, 0.6, 1.3),
        Excavator | Crusher => (Sound::Grind, 0.7, 0.8),
        Pump | Headframe => (Sound::Thump, 0.55, 1.0),
        Conveyor => (Sound::Thump, 0.16, 2.0),
        Transformer | Console | Racks | Cradle => (Sound::Hum, 0.18, 1.0),
        Geode => (Sound::Hum, 0.3, 3.0),
        Fan => (Sound::Wind, 0.4, 1.3),
        Duct => (Sound::Wind, 0.12, 0.9),
        Furnace | Ladle => (Sound::Wind, 0.35, 0.45),
        Stalactites | Spire => (Sound::Drip, 0.35, 1.0),
        _ => return None,
    })
}

pub fn is_due(game: &Game) -> bool {
    game.tick().is_multiple_of(REPEAT)
}

/// The nearest few of the sounds that last, from `sectors`. No two are of one kind.
pub fn lasting(game: &Game, ears: Place, sectors: &[SectorId]) -> Vec<Heard> {
    let (level, mut rng) = (game.level(), Rng::new(game.tick(), 1));
    let props = sectors
        .iter()
        .flat_map(|&sector| level.props_in(sector))
        .map(|prop| &level.map().props[prop as usize]);
    let of_props = props.filter_map(|prop| Some((of_prop(prop.kind)?, prop.pose.place, None)));
    let of_robots = game.robots().iter().filter_map(|robot| {
        let (sound, words) = match () {
            _ if robot.mind.is_at(Habit::Work) => {
                ((Sound::Cutter, 0.7, 1.0), Some(("A ROBOT CUTS ROCK", false)))
            }
            _ if robot.mind.is_at(Habit::Sleep) => ((Sound::Hum, 0.35, 0.6), None),
            _ if robot.body.velocity.length() > DRIFTING => {
                ((Sound::Thruster, 0.45, 4.4 / robot.body.radius), None)
            }
            _ => return None,
        };
        Some((sound, robot.body.place, words))
    });
    let distance = |place: Place| place.at.distance(ears.at);
    let mut near: Vec<_> =
        of_props.chain(of_robots).filter(|&(_, place, _)| distance(place) < RANGE).collect();
    near.sort_by_key(|&((_, loudness, _), place, _)| (distance(place) / loudness).to_bits());
    // Water does not drip in time.
    let mut taken = Vec::from_iter(rng.chance(0.5).then_some(Sound::Drip));
    near.retain(|&((sound, ..), ..)| {
        let is_first = !taken.contains(&sound);
        taken.extend(is_first.then_some(sound));
        is_first
    });
    let heard = |((sound, loudness, pitch), place, words): ((Sound, f32, f32), Place, _)| {
        (Cue::new(sound, loudness * (1.0 - (distance(place) / RANGE).powi(2)), pitch), place, words)
    };
    near.into_iter().take(MOST).map(heard).collect()
}

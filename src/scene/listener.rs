//! A player's ears. Sound reaches them as it reaches a robot's, along the shortest way through the
//! portals. A shut door, which stops it for a robot, lets a dull remnant through.

use glam::{Vec2, Vec3};
use winze_map::tuning::{SHIP, TICK};
use winze_sim::Mode;
use winze_sim::game::{Game, PlayerView};
use winze_sim::mine::AiState;
use winze_world::math::Rng;
use winze_world::{Camera, CollisionMask, Flood, Place};

use super::cues::{personal_cue, placed_cue, words};
use super::sound::{Ambience, Caption, Cue, Tension};
use super::surroundings::{self, Conduct};
use super::{Comfort, DEFAULT_FOV, descent_cues, player_camera};
use crate::assets::{Assets, Utterance};

/// Nothing is heard from further than this along the way, in units.
const EARSHOT: f32 = 320.0;
/// At this distance a sound is half as loud, in units.
const HALF_LOUD: f32 = 45.0;
/// What is left of a sound that has turned a corner, and of one that has passed a shut door.
const ROUND_CORNER: f32 = 0.75;
const THROUGH_DOOR: f32 = 0.3;
/// How long the music stays hunted after the last sign of a hunter, in seconds.
const UNEASE: f32 = 9.0;

#[derive(Default)]
pub struct Listener {
    pub ambience: Ambience,
    /// From the viewer: one that stops at shut doors, and one that passes them.
    floods: [Flood; 2],
    is_flooded: bool,
    /// The ids of the robots that were hunting a tick ago, in order.
    hunters: Vec<u32>,
    /// Of the robots that were within earshot a tick ago, in the same order.
    conducts: Vec<Conduct>,
    uneasy_for: f32,
    last_velocity: Vec3,
}

/// How a sound gets to the ears.
struct Path {
    gain: f32,
    muffle: f32,
    from: Vec3,
}

impl Listener {
    /// Adds the sounds of the last tick to `cues`, as one player hears them.
    pub fn hear(&mut self, viewer: &PlayerView, assets: &Assets, cues: &mut Vec<Cue>) {
        let game = viewer.game;
        let head = player_camera(viewer, 1.0, Vec2::ZERO, DEFAULT_FOV, 1.0, Comfort::FULL);
        self.is_flooded = false;
        for &event in game.events() {
            let own = descent_cues::clip_for(game, assets, event);
            let voiced = |cue: Cue| own.map_or(cue, |sound| Cue { sound, pitch: 1.0, ..cue });
            if let Some(cue) = personal_cue(viewer, event, head.orientation * Vec3::X) {
                cues.push(voiced(cue));
            } else if let Some((cue, source)) = placed_cue(viewer, assets, event) {
                cues.extend(self.propagate(game, &head, voiced(cue), source, words(viewer, event)));
            }
        }
        self.measure_room(game, head.place);
        self.hear_hunters_give_up(viewer, assets, &head, cues);
        self.hear_surroundings(game, assets, &head, cues);
        self.follow_player(viewer);
    }

    fn hear_surroundings(
        &mut self,
        game: &Game,
        assets: &Assets,
        head: &Camera,
        cues: &mut Vec<Cue>,
    ) {
        let near = || {
            game.robots()
                .iter()
                .filter(|robot| robot.body.place.at.distance(head.place.at) < EARSHOT)
        };
        let changes = near()
            .filter_map(|robot| surroundings::change_of_conduct(robot, &self.conducts, assets));
        let mut heard: Vec<_> = changes.collect();
        self.conducts.clear();
        self.conducts.extend(near().map(Conduct::of));
        if surroundings::is_due(game) {
            self.flood(game, head.place);
            heard.extend(surroundings::lasting(game, head.place, self.floods[0].reached()));
        }
        for (cue, source, words) in heard {
            cues.extend(self.propagate(game, head, cue, source, words));
        }
    }

    /// Once a tick, and only if there is something to hear.
    fn flood(&mut self, game: &Game, ears: Place) {
        if !std::mem::replace(&mut self.is_flooded, true) {
            for (flood, mask) in
                self.floods.iter_mut().zip([CollisionMask::SOUND, CollisionMask::empty()])
            {
                flood.fill(game.level().world(), ears, EARSHOT, game.gates(), mask);
            }
        }
    }

    fn propagate(
        &mut self,
        game: &Game,
        head: &Camera,
        cue: Cue,
        source: Place,
        words: Option<(&'static str, bool)>,
    ) -> Option<Cue> {
        self.flood(game, head.place);
        let paths = self.floods.iter().filter_map(|flood| path(game, flood, head.place, source));
        let Path { gain, muffle, from } = paths.max_by(|a, b| a.gain.total_cmp(&b.gain))?;
        let offset = head.orientation.inverse() * (from - head.place.at);
        let way = offset / (offset.length() + 3.0);
        (gain > 0.0).then(|| Cue {
            loudness: (cue.loudness * gain).min(1.0),
            pan: way.x,
            // What is behind is a little duller, which is all that tells it from what is ahead.
            muffle: muffle.max(way.z * 0.3),
            caption: words.map(|(text, is_threat)| Caption { text, from, is_threat }),
            ..cue
        })
    }

    /// One ray a tick, so that the echo follows the room within a second or so.
    fn measure_room(&mut self, game: &Game, ears: Place) {
        const REACH: f32 = 120.0;
        let ray = Rng::new(game.tick(), 0).direction() * REACH;
        let fraction = game
            .level()
            .world()
            .trace(ears, ears.at + ray, game.gates(), CollisionMask::SOUND)
            .fraction;
        self.ambience.room += (fraction * REACH - self.ambience.room) * 0.03;
    }

    fn hear_hunters_give_up(
        &mut self,
        viewer: &PlayerView,
        assets: &Assets,
        head: &Camera,
        cues: &mut Vec<Cue>,
    ) {
        let game = viewer.game;
        for robot in game.robots().iter().filter(|robot| robot.mind.state() == AiState::Search) {
            if self.hunters.binary_search(&robot.id).is_ok() {
                let cue = Cue::new(assets.robot(robot.kind).voice(Utterance::Lose), 0.9, 1.0);
                let was_after_another = robot
                    .mind
                    .belief()
                    .and_then(|belief| belief.about)
                    .is_some_and(|player| player != viewer.id);
                let words = if was_after_another {
                    "A ROBOT HAS LOST A FRIEND"
                } else {
                    "A ROBOT HAS LOST YOU"
                };
                cues.extend(self.propagate(
                    game,
                    head,
                    cue,
                    robot.body.place,
                    Some((words, false)),
                ));
            }
        }
        self.hunters.clear();
        self.hunters.extend(
            game.robots()
                .iter()
                .filter(|robot| robot.mind.state().is_hunting())
                .map(|robot| robot.id),
        );
    }

    /// Sets the engine's note and the music.
    fn follow_player(&mut self, viewer: &PlayerView) {
        let push = viewer.velocity / (1.0 - SHIP.drag) - self.last_velocity;
        self.last_velocity = viewer.velocity;
        let has_engine = viewer.is_in_play && !viewer.is_on_foot();
        self.ambience.thrust = has_engine.then(|| (push.length() / SHIP.thrust).min(2.0));
        self.uneasy_for = if viewer.is_hunted() { UNEASE } else { self.uneasy_for - TICK };
        let is_against_players = viewer.is_on_foot() || viewer.game.rules().mode == Mode::Dogfight;
        self.ambience.tension = match (viewer.countdown, viewer.outcome) {
            (Some(_), None) => Tension::Countdown,
            (None, None) if is_against_players => Tension::Duel,
            (None, _) if self.uneasy_for > 0.0 => Tension::Hunted,
            _ => Tension::Exploring,
        };
    }
}

/// `flood` starts at the ears.
fn path(game: &Game, flood: &Flood, ears: Place, source: Place) -> Option<Path> {
    let (world, gates) = (game.level().world(), game.gates());
    let fade = |distance: f32| {
        HALF_LOUD / (HALF_LOUD + distance) * ((1.0 - distance / EARSHOT) / 0.3).clamp(0.0, 1.0)
    };
    let distance = flood.arrival(source.sector)?.distance_to(source.at);
    let is_heard_directly = |place| world.line_is_clear(ears, place, gates, CollisionMask::SOUND);
    if is_heard_directly(source) {
        return Some(Path {
            gain: fade(ears.at.distance(source.at)),
            muffle: 0.0,
            from: source.at,
        });
    }
    let way = || flood.way_back(world, source.sector).map(|portal| world.face(portal));
    let doors = way().filter(|face| face.passage(gates, CollisionMask::SOUND).is_none()).count();
    // The opening is the last one along the way that is in sight.
    let opening = way().find(|face| {
        face.link.is_some_and(|near| {
            is_heard_directly(Place {
                sector: near.sector,
                at: face.centre.move_towards(world.centre(near.sector).at, 1.0),
            })
        })
    });
    Some(Path {
        gain: fade(distance) * ROUND_CORNER * THROUGH_DOOR.powi(doors as i32),
        muffle: if doors > 0 { 1.0 } else { 0.35 + 0.4 * distance / EARSHOT },
        from: opening.or(way().last()).map_or(source.at, |face| face.centre),
    })
}

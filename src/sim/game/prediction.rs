//! What a guest does with a game to guess ahead of its host, and to hide its wrong guesses.

use std::sync::Arc;

use glam::{Quat, Vec3};
use winze_map::tuning::CELL;
use winze_world::{CollisionMask, Place, math};

use super::{Game, State};
use crate::{Command, Commands, PlayerId};

/// A thing that is shown out of its place stays this far from the rock, in units.
const CLEARANCE: f32 = 2.0;

/// Something that moves by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Player(PlayerId),
    /// With its id.
    Robot(u32),
}

impl Game {
    /// Becomes `other`, but keeps its own pilots and working memory.
    pub fn restore_from(&mut self, other: &Self) {
        self.state.clone_from(&other.state);
        (self.level, self.roster) = (Arc::clone(&other.level), Arc::clone(&other.roster));
        self.events.clear();
    }

    /// A tick that will be undone. Nobody is killed in it, so that no kill is ever taken back.
    pub fn predict(&mut self, commands: &[Command]) {
        if let State::Arena(layout, duel) = &mut self.state {
            let commands: Commands = commands.iter().map(|command| command.quantised()).collect();
            return duel.predict(&self.level, layout, &commands, &mut self.events);
        }
        self.scratch.is_prediction = true;
        self.step(commands);
        self.scratch.is_prediction = false;
    }

    /// Where each player in play and each robot is, and how it is turned, in the order of [`Subject`].
    pub fn poses(&self) -> Vec<(Subject, Vec3, Quat)> {
        let players = self.views().filter(|player| player.is_in_play);
        let players = players.map(|view| (Subject::Player(view.id), view.eye.at, view.heading));
        let robots = self.robots().iter();
        players
            .chain(robots.map(|one| (Subject::Robot(one.id), one.body.place.at, one.orientation)))
            .collect()
    }

    /// Shows a subject out of its place: by an offset and a rotation vector a tick ago, and by
    /// another two now. A game that has been through this is only fit to be drawn.
    pub fn displace(&mut self, subject: Subject, [before, now]: [(Vec3, Vec3); 2]) {
        let (world, gates) = (self.level.world(), self.level.gates());
        let shift = |place: &mut Place, orientation: &mut Quat, (offset, turn): (Vec3, Vec3)| {
            let rock = world.sweep(*place, offset, CLEARANCE, gates, CollisionMask::empty());
            let reach = rock.map_or(1.0, |contact| contact.fraction);
            *place = world.move_through_portals(*place, place.at + offset * reach);
            *orientation = (math::rotation(turn) * *orientation).normalize();
        };
        match (&mut self.state, subject) {
            (State::Mine(mine), Subject::Player(id)) => {
                let ship = &mut mine.players[id].ship;
                shift(&mut ship.previous, &mut ship.previous_orientation, before);
                shift(&mut ship.body.place, &mut ship.orientation, now);
            }
            (State::Mine(mine), Subject::Robot(id)) => {
                if let Ok(index) = mine.robots.binary_search_by_key(&id, |robot| robot.id) {
                    let robot = &mut mine.robots[index];
                    shift(&mut robot.previous.0, &mut robot.previous.1, before);
                    shift(&mut robot.body.place, &mut robot.orientation, now);
                }
            }
            (State::Arena(layout, duel), Subject::Player(id)) => {
                let soldier = &mut duel.players[id].soldier;
                for (stance, (offset, turn)) in
                    [(&mut soldier.previous, before), (&mut soldier.stance, now)]
                {
                    let at = stance.at + on_grid(offset);
                    if layout.is_floor(at.floor().as_ivec2()) {
                        stance.at = at;
                    }
                    stance.yaw += turn.y;
                }
            }
            (State::Arena(..), Subject::Robot(_)) => {}
        }
    }
}

/// The opposite of `Layout::in_world`.
fn on_grid(offset: Vec3) -> glam::Vec2 {
    glam::vec2(offset.x, offset.z) / CELL
}

//! The game as one player meets it. The camera, the HUD and the sound are made from this.

use glam::{Quat, Vec3};
use winze_map::Layout;
use winze_map::tuning::SHIP;
use winze_world::{Place, math};

use super::{Game, State};
use crate::arena::Duel;
use crate::mine::{self, MineState};
use crate::{Outcome, Owner, PlayerId};

/// What is true of a player in either mode. Only what one mode alone has needs `avatar`.
#[derive(Clone, Copy)]
pub struct PlayerView<'a> {
    pub game: &'a Game,
    pub id: PlayerId,
    pub avatar: Avatar<'a>,
    /// At the last tick, with no bob or shake.
    pub eye: Place,
    /// The axes in which directions are shown to him: his ship's, or on foot level ones.
    pub heading: Quat,
    /// In units a second.
    pub velocity: Vec3,
    /// His shields or his health, and what those start at.
    pub health: f32,
    pub full_health: f32,
    /// Whether his commands move anything.
    pub is_in_play: bool,
    /// The seconds until the mine blows up.
    pub countdown: Option<f32>,
    pub outcome: Option<Outcome>,
    pub kills: u32,
    pub deaths: u32,
    /// In an arena, the rounds that he has won.
    pub score: u32,
}

/// What a player is in the world.
#[derive(Clone, Copy)]
pub enum Avatar<'a> {
    Ship(&'a MineState, &'a mine::Player),
    Soldier(&'a Layout, &'a Duel),
}

impl Game {
    pub fn view(&self, id: PlayerId) -> PlayerView<'_> {
        match &self.state {
            State::Mine(mine) => {
                let player = &mine.players[id];
                PlayerView {
                    game: self,
                    id,
                    avatar: Avatar::Ship(mine, player),
                    eye: player.ship.body.place,
                    heading: player.ship.orientation,
                    velocity: player.ship.body.velocity,
                    health: player.ship.shields,
                    full_health: SHIP.shields,
                    is_in_play: player.is_flying(),
                    countdown: mine.objectives.countdown,
                    outcome: player.outcome,
                    kills: player.kills,
                    deaths: player.deaths,
                    score: player.score,
                }
            }
            State::Arena(layout, duel) => {
                let (player, soldier) = (&duel.players[id], duel.soldier(id));
                PlayerView {
                    game: self,
                    id,
                    avatar: Avatar::Soldier(layout, duel),
                    eye: soldier.stance.eye(layout),
                    heading: math::rotation(Vec3::Y * soldier.stance.yaw),
                    velocity: Layout::in_world(soldier.velocity, 0.0),
                    health: soldier.health,
                    full_health: soldier.stats.health,
                    is_in_play: !soldier.is_down(),
                    countdown: None,
                    outcome: player.outcome,
                    kills: player.standing.kills,
                    deaths: player.standing.deaths,
                    score: player.standing.kills,
                }
            }
        }
    }

    /// Of every player, in order.
    pub fn views(&self) -> impl Iterator<Item = PlayerView<'_>> {
        (0..self.player_count()).map(|id| self.view(id))
    }
}

impl<'a> PlayerView<'a> {
    pub fn is_on_foot(&self) -> bool {
        matches!(self.avatar, Avatar::Soldier(..))
    }

    /// `None` on foot.
    pub fn in_mine(&self) -> Option<(&'a MineState, &'a mine::Player)> {
        if let Avatar::Ship(mine, player) = self.avatar { Some((mine, player)) } else { None }
    }

    pub fn owns(&self, owner: Owner) -> bool {
        owner == Owner::Player(self.id)
    }

    /// Whether another player is against him.
    pub fn fights(&self, other: PlayerId) -> bool {
        other != self.id && (self.is_on_foot() || self.game.rules().are_rivals(self.id, other))
    }

    /// Whether any robot has him in its sights.
    pub fn is_hunted(&self) -> bool {
        self.is_in_play
            && self.game.robots().iter().any(|robot| robot.mind.target() == Some(self.id))
    }
}

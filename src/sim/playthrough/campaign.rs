//! The order in which a mission's mines are played, and what goes from one to the next.

use std::sync::Arc;

use winze_map::tuning::SHIP;
use winze_map::{Level, MapError, Pose};
use winze_mission::Mission;
use winze_platform::IS_BROWSER;

use super::Tally;
use crate::game::{CoopGroup, Game};
use crate::mine::{CarryOver, MineState};
use crate::{Archive, Outcome, mine};

#[derive(Clone)]
pub struct Campaign {
    pub mission: Mission,
    /// The level being played; and the last ordinary one, which differs in a secret level.
    pub number: usize,
    pub(super) ordinary: usize,
    /// What each player came into this level with.
    pub(super) arrived_with: Vec<CarryOver>,
    /// The mine that waits for the players to come back from a secret level.
    pub(super) suspended: Option<Game>,
    /// What they came into that mine with.
    pub(super) suspended_with: Vec<CarryOver>,
    /// The secret level that has been left standing, with its number; and those that have not.
    pub(super) parked: Option<(usize, Game)>,
    destroyed_secrets: Vec<usize>,
    /// The first player's, over the mines that he has left for good.
    pub(super) totals: Tally,
    /// The levels that could not be played, until somebody takes them to report.
    pub skipped: Vec<MapError>,
    /// Set in the save of a co-op game.
    pub coop_group: CoopGroup,
}

impl Campaign {
    /// Starts at the given level, or else at the first that can be played.
    pub(super) async fn start(
        mission: Mission,
        level: Option<usize>,
    ) -> Result<(Self, Arc<Level>), MapError> {
        let number = level.unwrap_or(0);
        let mut campaign = Self::at(mission, number);
        let first = match load(&campaign.mission, number).await {
            Err(error) if level.is_none() => {
                campaign.skipped.push(error.clone());
                campaign.next_ordinary().await.ok_or(error)?
            }
            loaded => loaded?,
        };
        Ok((campaign, Arc::new(first)))
    }

    pub(super) fn at(mission: Mission, number: usize) -> Self {
        Self {
            mission,
            number,
            ordinary: number,
            arrived_with: Vec::new(),
            suspended: None,
            suspended_with: Vec::new(),
            parked: None,
            destroyed_secrets: Vec::new(),
            totals: Tally::default(),
            skipped: Vec::new(),
            coop_group: CoopGroup::default(),
        }
    }

    /// After the last arena comes the first again. One that cannot be loaded leaves `game`'s.
    pub(super) fn go_to_arena(&mut self, number: usize, game: &Game) -> Arc<Level> {
        let number = number % self.mission.names().count();
        match (number != self.number).then(|| self.mission.load(number)) {
            Some(Ok(level)) => {
                (self.number, self.ordinary) = (number, number);
                Arc::new(level)
            }
            _ => Arc::clone(game.level()),
        }
    }

    async fn load_or_skip(&mut self, number: usize) -> Option<Level> {
        match load(&self.mission, number).await {
            Ok(level) => Some(level),
            Err(error) => {
                self.skipped.push(error);
                None
            }
        }
    }

    async fn next_ordinary(&mut self) -> Option<Level> {
        let later: Vec<usize> = self.mission.following(self.ordinary).collect();
        for number in later {
            if let Some(level) = self.load_or_skip(number).await {
                (self.number, self.ordinary) = (number, number);
                return Some(level);
            }
        }
        None
    }

    fn secret_level(&self, game: &Game) -> Option<usize> {
        let took_secret_exit = game.mine().is_some_and(MineState::left_by_secret_exit);
        self.secret_of(game.level()).filter(|_| took_secret_exit)
    }

    /// Where the present level's secret exit leads.
    fn secret_of(&self, level: &Level) -> Option<usize> {
        let is_exact = level.ruleset().secret_exit_requires_listed_level;
        self.mission.secret_of(self.ordinary, is_exact).filter(|_| self.number == self.ordinary)
    }

    /// Whether the mission has more after this level.
    pub(super) fn goes_on(&self, game: &Game) -> bool {
        self.suspended.is_some()
            || self.secret_level(game).is_some()
            || self.mission.following(self.ordinary).next().is_some()
    }

    /// What follows a mine that has been won or given up; `None` at the mission's end.
    pub(super) async fn advance(&mut self, game: &Game) -> Option<Game> {
        let mine = game.mine()?;
        let carried: Vec<CarryOver> = mine.players.iter().map(mine::Player::carry_over).collect();
        let (secret, left) = (self.secret_level(game), self.number);
        let keys = if game.level().ruleset().keys_carry_to_secret_levels {
            mine.objectives.keys
        } else {
            Default::default()
        };
        if let Some(mut waiting) = self.suspended.take() {
            self.arrived_with.clone_from(&self.suspended_with);
            self.number = self.ordinary;
            self.leave(left, game, true);
            waiting.admit(&carried, return_pose(waiting.level()));
            waiting.bring_news(keys, self.destroyed_secrets.contains(&left));
            return Some(waiting);
        }
        let parked = self.parked.take_if(|(number, _)| Some(*number) == secret);
        let secret = match (secret, &parked) {
            (_, Some((number, parked))) => Some((*number, Arc::clone(parked.level()))),
            (Some(number), _) => {
                self.load_or_skip(number).await.map(|level| (number, level.into()))
            }
            _ => None,
        };
        let is_secret = secret.is_some();
        let level = match secret {
            Some((number, level)) => {
                let can_return =
                    mine.objectives.countdown.is_none() && return_pose(game.level()).is_some();
                self.number = number;
                self.suspended = can_return.then(|| game.clone());
                self.suspended_with.clone_from(&self.arrived_with);
                level
            }
            None => self.next_ordinary().await?.into(),
        };
        self.arrived_with = carried;
        if self.suspended.is_none() {
            self.leave(left, game, game.level().ruleset().is_reenterable_secret);
        }
        let mut next =
            self.enter(parked.map_or_else(|| Game::new(level, game.rules()), |(_, game)| game));
        if is_secret {
            next.bring_news(keys, false);
        }
        Some(next)
    }

    /// `is_visit` marks a secret level that can be entered again. It stays as it is left, unless it
    /// is being destroyed.
    fn leave(&mut self, number: usize, game: &Game, is_visit: bool) {
        let stands = game.mine().is_some_and(|mine| mine.objectives.countdown.is_none());
        let done_with = match is_visit && stands {
            true => self
                .parked
                .replace((number, game.clone()))
                .map(|(_, earlier)| Tally::of(&earlier, 0)),
            false => Some(Tally::of(game, 0)),
        };
        self.totals = done_with.map_or(self.totals, |tally| self.totals.plus(tally));
        self.destroyed_secrets.extend((is_visit && !stands).then_some(number));
    }

    /// This level from its start, with what each player came into it with. A mine that blew up has
    /// cost him a ship; with none left he begins afresh.
    pub(super) fn retry(&mut self, game: &Game) -> Game {
        if let Some(mine) = game.mine()
            && mine.outcome() == Some(Outcome::Lost)
        {
            self.arrived_with.resize(mine.players.len(), CarryOver::default());
            for (carried, player) in self.arrived_with.iter_mut().zip(&mine.players) {
                *carried = match player.lives {
                    0 => CarryOver::default(),
                    lives => CarryOver { lives, ..*carried },
                };
            }
        }
        let is_afresh = self.arrived_with.iter().all(|carried| *carried == CarryOver::default());
        let mut again = self.enter(Game::new(Arc::clone(game.level()), game.rules()));
        if !is_afresh {
            again.retain_paid_bonuses(game);
        }
        if game.is_aided() && !is_afresh {
            again.note_aid();
        }
        again
    }

    fn enter(&self, mut game: Game) -> Game {
        game.admit(&self.arrived_with, None);
        let waiting = self
            .suspended
            .as_ref()
            .filter(|waiting| waiting.level().ruleset().keys_carry_to_secret_levels);
        let keys = waiting.and_then(Game::mine).map(|mine| mine.objectives.keys);
        let is_closed =
            self.secret_of(game.level()).is_some_and(|own| self.destroyed_secrets.contains(&own));
        game.bring_news(keys.unwrap_or_default(), is_closed);
        game
    }

    pub(super) fn serialise(&mut self, archive: &mut Archive) {
        archive.field("ordinary_level", &mut self.ordinary);
        let exists = self.ordinary < self.mission.names().count();
        archive.require("ordinary_level", exists, "the mission has no such level");
        archive.unless_default("destroyed_secrets", &mut self.destroyed_secrets);
        archive.unless_default("coop_group", &mut self.coop_group);
        archive.part("totals", |archive| self.totals.serialise(archive));
        archive.list(
            "arrived_with",
            &mut self.arrived_with,
            CarryOver::default,
            CarryOver::serialise,
        );
        archive.list(
            "suspended_with",
            &mut self.suspended_with,
            CarryOver::default,
            CarryOver::serialise,
        );
    }
}

/// Where there is one thread, a mine's waypoints cannot be left to the tick that first needs them.
pub(super) async fn load(mission: &Mission, number: usize) -> Result<Level, MapError> {
    let level = mission.load_async(number).await?;
    if IS_BROWSER && !mission.is_arena() {
        level.prepare_waypoints().await;
    }
    Ok(level)
}

fn return_pose(level: &Level) -> Option<Pose> {
    let pose = level.map().secret_return?;
    let room = level.world().make_room(pose.place, SHIP.radius, level.gates());
    room.map(|place| Pose { place, ..pose })
        .or(level.ruleset().blocked_return_uses_start.then(|| level.start()))
}

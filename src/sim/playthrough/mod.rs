//! A run across levels or rounds: what comes next, saves and replays. The window and `winze sim` both ask
//! this, so they cannot disagree.

mod campaign;
pub mod deflated;
#[cfg(test)]
mod descent_tests;
pub mod replay;
pub mod save;
mod tally;

use winze_map::MapError;
use winze_map::tuning::Stat;
use winze_mission::Mission;
use winze_platform::jobs;

use crate::game::Game;
use crate::{Mode, Outcome, PlayerId, Rules};

pub use campaign::Campaign;
pub use tally::{GHOST_ALARMS, Medal, Share, Tally};

/// All that is needed to go on playing, and so all that a save holds.
#[derive(Clone)]
pub struct Playthrough {
    pub campaign: Campaign,
    pub game: Game,
    pub shows_guide: bool,
}

/// What follows the present level or round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// It has not ended.
    Playing,
    Mine,
    Round,
    /// The last mine of the mission has been won.
    MissionComplete,
    /// The mine has blown up, and there are ships left to try it again.
    Retry,
    /// A dogfight or a duel has been decided.
    MatchOver,
    /// The last ship, or the fight with the arena's opponent, has been lost.
    GameOver,
}

impl Playthrough {
    /// Starts at the given level, or else at the first that can be played.
    pub fn start(mission: Mission, level: Option<usize>, rules: Rules) -> Result<Self, MapError> {
        jobs::block_on(Self::start_async(mission, level, rules))
    }

    pub async fn start_async(
        mission: Mission,
        level: Option<usize>,
        rules: Rules,
    ) -> Result<Self, MapError> {
        let (campaign, level) = Campaign::start(mission, level).await?;
        rules
            .check(level.layout().is_some())
            .map_err(|cause| MapError::new(campaign.mission.name(), cause))?;
        Ok(Self { campaign, game: Game::new(level, rules), shows_guide: false })
    }

    /// What follows, by the outcome so far.
    pub fn next(&self) -> Next {
        let (game, rules) = (&self.game, self.game.rules());
        let Some(outcome) = game.outcome() else { return Next::Playing };
        let has_winner =
            rules.kill_limit > 0 && game.views().any(|player| player.kills >= rules.kill_limit);
        match (rules.mode, game.mine(), outcome) {
            (Mode::Dogfight, ..) => Next::MatchOver,
            (Mode::Duel, ..) if has_winner => Next::MatchOver,
            (Mode::Duel, ..) | (_, None, Outcome::Won) => Next::Round,
            (_, Some(_), Outcome::Won) if self.has_later_mine() => Next::Mine,
            (_, Some(_), Outcome::Won) => Next::MissionComplete,
            (_, Some(mine), _) if mine.has_lives_left() => {
                let goes_on = mine.is_left_on_a_loss(game.level()) && self.has_later_mine();
                if goes_on { Next::Mine } else { Next::Retry }
            }
            _ => Next::GameOver,
        }
    }

    /// Whether the mission has a mine to go on to, or to skip to.
    pub fn has_later_mine(&self) -> bool {
        self.game.mine().is_some()
            && self.game.rules().mode != Mode::Dogfight
            && self.campaign.goes_on(&self.game)
    }

    /// Goes on to the next mine. Before this one has been won, that is an aid. False, with the game
    /// as it was, if no later one can be played.
    pub fn next_mine(&mut self) -> bool {
        jobs::block_on(self.next_mine_async())
    }

    pub async fn next_mine_async(&mut self) -> bool {
        let is_skipped = self.next() != Next::Mine;
        let Some(mut next) = self.campaign.advance(&self.game).await else { return false };
        if self.game.is_aided() || is_skipped {
            next.note_aid();
        }
        self.game = next.with_pilots_of(&self.game);
        true
    }

    /// Goes on to the next round, in the next arena. `stat` is what a person spends his point on.
    pub fn next_round(&mut self, stat: Option<Stat>) {
        let level = self.campaign.go_to_arena(self.campaign.number + 1, &self.game);
        self.game = self.game.next_round(level, stat);
    }

    /// This mine again. In an arena it is a new run, with the next seed, so that the opponent does
    /// not repeat himself.
    pub fn restart(&mut self) {
        let (game, rules) = (&self.game, self.game.rules());
        let again = if game.duel().is_some() {
            Game::new(
                self.campaign.go_to_arena(0, game),
                Rules { seed: rules.seed.wrapping_add(1), ..rules },
            )
        } else if rules.mode == Mode::Dogfight {
            game.restarted()
        } else {
            self.campaign.retry(game)
        };
        self.game = again.with_pilots_of(game);
    }

    /// What a player of co-op goes on with once the others have gone.
    pub fn alone(&self, player: PlayerId) -> Self {
        let mut alone = self.clone();
        let Campaign { arrived_with, suspended, suspended_with, parked, .. } = &mut alone.campaign;
        for carried in [arrived_with, suspended_with].into_iter().filter(|all| player < all.len()) {
            carried.swap(0, player);
        }
        for game in suspended
            .iter_mut()
            .chain(parked.iter_mut().map(|(_, game)| game))
            .chain([&mut alone.game])
        {
            game.leave_alone(player.min(game.player_count() - 1));
        }
        alone
    }

    /// The first player's, over the mines that he has flown in this run, the present one among them.
    pub fn totals(&self) -> Tally {
        let games = self.campaign.parked.iter().map(|(_, game)| game).chain([&self.game]);
        games.fold(self.campaign.totals, |totals, game| totals.plus(Tally::of(game, 0)))
    }

    /// The briefing of the present level. Each line is a paragraph.
    pub fn briefing(&self) -> &str {
        self.campaign.mission.briefing(self.campaign.number)
    }
}

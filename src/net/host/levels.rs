//! What a network game goes on to, which nobody is asked about.

use winze_map::tuning::TICKS_PER_SECOND;
use winze_sim::Mode;
use winze_sim::playthrough::{Next, Playthrough};

/// How long the end of a level or a round is shown, in ticks.
pub fn interval(playthrough: &Playthrough) -> u32 {
    TICKS_PER_SECOND
        * match playthrough.next() {
            Next::Round => 3,
            Next::Mine | Next::MissionComplete => 15,
            _ => 10,
        }
}

/// A mission that is complete begins again, and a dogfight moves on to its mission's next level.
pub async fn go_on(playthrough: &mut Playthrough) {
    let (rules, next) = (playthrough.game.rules(), playthrough.next());
    if next == Next::Round {
        return playthrough.next_round(None);
    }
    let has_advanced = next == Next::Mine && playthrough.next_mine_async().await;
    for error in playthrough.campaign.skipped.drain(..) {
        tracing::warn!(%error, "level skipped");
    }
    if has_advanced {
        return;
    }
    let (mission, number) = (playthrough.campaign.mission.clone(), playthrough.campaign.number);
    let levels = match next {
        Next::Mine | Next::MissionComplete => vec![None],
        _ if rules.mode == Mode::Dogfight && mission.names().count() > 1 => {
            mission.following(number).map(Some).chain([None]).collect()
        }
        _ => Vec::new(),
    };
    for level in levels {
        match Playthrough::start_async(mission.clone(), level, rules).await {
            Ok(fresh) => {
                let game = fresh.game.with_pilots_of(&playthrough.game);
                return *playthrough = Playthrough { game, ..fresh };
            }
            Err(error) => tracing::warn!(%error, "level skipped"),
        }
    }
    playthrough.restart();
}

//! How far the robots have got in hunting each ship, which its pilot is shown.

use serde::{Deserialize, Serialize};
use winze_map::tuning::MAX_PLAYERS;

use super::mind::AiState;
use super::{Player, Robots, TickContext};
use crate::{Event, Notice};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Alert {
    #[default]
    Unnoticed,
    /// A robot sees the ship, and no call has gone out.
    Seen,
    /// A robot sees the ship, and the alarm is up.
    Called,
    /// None sees it, and some are on their way or looking for it.
    Sought,
}

/// What the robots that have one ship on their minds are doing.
#[derive(Clone, Copy, Default)]
struct Hunters {
    sees: bool,
    calls: bool,
    seeks: bool,
    has_given_up: bool,
}

/// An alarm lasts from the first call about a ship until no robot is looking for it.
pub(super) fn update(tick: &mut TickContext, robots: &Robots, players: &mut [Player]) {
    let mut all = [Hunters::default(); MAX_PLAYERS];
    for mind in robots.awake().map(|(_, robot)| &robot.mind) {
        let Some((id, when)) = mind.belief().and_then(|belief| Some((belief.about?, belief.tick)))
        else {
            continue;
        };
        // The hunt for his last ship is not one for this.
        if players.get(id).is_none_or(|player| player.death.is_some_and(|death| when <= death.tick))
        {
            continue;
        }
        let hunters = &mut all[id];
        hunters.sees |= mind.sees();
        hunters.calls |= mind.calling_for().is_some() && mind.state() != AiState::Return;
        hunters.seeks |= mind.state().is_hunting() || mind.state() == AiState::Search;
        hunters.has_given_up |= mind.state() == AiState::Return;
    }
    for (player, hunters) in players.iter_mut().zip(all) {
        let is_hunted = player.is_flying() && (hunters.sees || hunters.seeks);
        if is_hunted && hunters.calls && !player.is_alarm_up {
            player.is_alarm_up = true;
            player.alarms += 1;
            tick.emit(Event::Told(player.id, Notice::AlarmRaised));
        }
        if !is_hunted && hunters.has_given_up && player.is_flying() && player.alert == Alert::Sought
        {
            tick.emit(Event::Told(player.id, Notice::GotAway));
        }
        player.is_alarm_up &= is_hunted;
        player.alert = match (is_hunted, hunters.sees, player.is_alarm_up) {
            (false, ..) => Alert::Unnoticed,
            (true, false, _) => Alert::Sought,
            (true, true, false) => Alert::Seen,
            (true, true, true) => Alert::Called,
        };
    }
}

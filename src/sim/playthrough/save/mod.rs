//! Saved games. `docs/saves.md` describes the format.

mod envelope;
mod migrate;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use winze_map::Level;
use winze_mission::{Mission, PackedMission};
use winze_platform::{ExitGuard, jobs};

use super::{Campaign, Playthrough, campaign};
use crate::game::Game;
use crate::{Archive, Mode, WriteError};

pub use envelope::{Refusal, verify};

/// What a list of saves shows of one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    /// As the player typed it.
    pub name: String,
    pub title: String,
    /// How far play has got, in words.
    pub progress: String,
    /// In milliseconds since 1970.
    pub saved_at: u64,
    /// A PNG file.
    #[serde(with = "winze_map::base64_text")]
    pub picture: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Body {
    mission: PackedMission,
    #[serde(flatten)]
    snapshot: Snapshot,
}

/// All of a playthrough but its mission.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    /// Which of the mission's levels is being played.
    pub level: usize,
    pub game: Value,
    #[serde(default)]
    campaign: Value,
    /// The game that waits for the players to come back from a secret level.
    #[serde(default)]
    suspended: Value,
    /// The secret level that has been left standing: its number, and its game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    parked: Option<(usize, Value)>,
    #[serde(default)]
    guide: bool,
}

impl Summary {
    pub fn of(game: &Game) -> Self {
        let (seconds, difficulty) = (game.seconds() as u32, game.rules().difficulty().name);
        let state = match (game.mine(), game.duel()) {
            _ if game.rules().mode == Mode::Dogfight => {
                format!("dogfight, kills {}", game.view(0).kills)
            }
            (Some(mine), _) => {
                format!("score {}, ships {}", mine.players[0].score, mine.players[0].lives)
            }
            (_, duel) => format!("round {}", duel.map_or(1, |duel| duel.round)),
        };
        Self {
            title: game.level().map().title().into(),
            progress: format!("{}:{:02}, {state}, {difficulty}", seconds / 60, seconds % 60),
            ..Self::default()
        }
    }

    /// Checks the whole file, but unpacks only this.
    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        envelope::line(bytes, 0)
    }
}

impl Playthrough {
    #[cfg(any(test, feature = "testing"))]
    pub fn to_bytes(&self, summary: &Summary) -> Vec<u8> {
        jobs::block_on(self.to_bytes_async(summary)).expect("the save is within its size limit")
    }

    pub async fn to_bytes_async(&self, summary: &Summary) -> std::io::Result<Vec<u8>> {
        let _guard = ExitGuard::acquire();
        let mission = self.campaign.mission.pack(self.campaign.number);
        let body = Body { mission, snapshot: self.snapshot()? };
        jobs::checkpoint().await;
        envelope::seal(summary, &body, envelope::MAX_CONTENT_BYTES).await
    }

    pub fn snapshot(&self) -> Result<Snapshot, WriteError> {
        let campaign = &self.campaign;
        let parked = campaign
            .parked
            .as_ref()
            .map(|(number, game)| Ok::<_, WriteError>((*number, game.to_fields()?)));
        Ok(Snapshot {
            level: campaign.number,
            guide: self.shows_guide,
            game: self.game.to_fields()?,
            campaign: Archive::write(self.game.level().world(), |archive| {
                campaign.clone().serialise(archive)
            })?,
            suspended: campaign.suspended.as_ref().map_or(Ok(Value::Null), Game::to_fields)?,
            parked: parked.transpose()?,
        })
    }

    #[cfg(any(test, feature = "testing"))]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Refusal> {
        jobs::block_on(Self::from_bytes_async(bytes))
    }

    pub async fn from_bytes_async(bytes: &[u8]) -> Result<Self, Refusal> {
        let (version, _) = verify(bytes)?;
        let body = envelope::line(bytes, 1)?;
        jobs::checkpoint().await;
        Self::restore(body, version).await.map_err(Refusal::Damaged)
    }

    /// The line that holds the game, with no checksum to get past.
    #[cfg(any(test, feature = "testing"))]
    pub fn from_json(json: &[u8]) -> Result<Self, String> {
        let body: Value = serde_json::from_slice(json).map_err(|error| error.to_string())?;
        let version = if body["game"].get("pilots").is_some() { 2 } else { 1 };
        jobs::block_on(Self::restore(body, version))
    }

    async fn restore(mut body: Value, version: u32) -> Result<Self, String> {
        if version == 1 {
            migrate::from_version_1(&mut body);
        }
        let body: Body = serde_json::from_value(body).map_err(|error| error.to_string())?;
        let mut mission = Mission::unpack(body.mission);
        mission.find_extras_again();
        let mut save = Self::from_snapshot(mission, body.snapshot, None).await?;
        if version == 1 {
            migrate::mend_final_score(&mut save.campaign, &save.game);
        }
        Ok(save)
    }

    /// `loaded` is the snapshot's level, if that is at hand.
    pub async fn from_snapshot(
        mission: Mission,
        body: Snapshot,
        loaded: Option<Arc<Level>>,
    ) -> Result<Self, String> {
        let load = async |number| {
            campaign::load(&mission, number).await.map(Arc::new).map_err(|error| error.to_string())
        };
        let level = match loaded {
            Some(level) => level,
            None => load(body.level).await?,
        };
        let mut campaign = Campaign::at(mission.clone(), body.level);
        if !body.campaign.is_null() {
            Archive::read(level.world(), body.campaign, |archive| campaign.serialise(archive))
                .map_err(within("campaign"))?;
        }
        if !body.suspended.is_null() {
            let waiting = Game::from_fields(load(campaign.ordinary).await?, body.suspended);
            campaign.suspended = Some(waiting.map_err(within("suspended"))?);
        }
        if let Some((number, fields)) = body.parked {
            let parked =
                Game::from_fields(load(number).await?, fields).map_err(within("parked"))?;
            campaign.parked = Some((number, parked));
        }
        let game = Game::from_fields(level, body.game).map_err(within("game"))?;
        Ok(Self { campaign, game, shows_guide: body.guide })
    }
}

fn within(part: &str) -> impl Fn(String) -> String {
    move |cause| format!("{part}.{cause}")
}

#[cfg(test)]
mod tests;

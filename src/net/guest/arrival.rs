//! A level that the host has begun, before the guest has loaded it.

use std::sync::Arc;

use winze_mission::Mission;
use winze_sim::playthrough::save::Snapshot;
use winze_sim::playthrough::{Playthrough, deflated};

/// It goes through the same reader as a saved game.
pub struct Arrival {
    /// Both are deflated JSON.
    pub(super) mission: Arc<Vec<u8>>,
    pub(super) snapshot: Vec<u8>,
    /// What has been played until now, whose mission and perhaps level are the same.
    pub(super) earlier: Option<Playthrough>,
}

impl Arrival {
    pub async fn open(self) -> Result<Playthrough, String> {
        let open = async {
            let snapshot: Snapshot = deflated::to_value(&self.snapshot)?;
            let (mission, level) = match self.earlier {
                Some(Playthrough { campaign, game, .. }) => {
                    let level =
                        (campaign.number == snapshot.level).then(|| Arc::clone(game.level()));
                    (campaign.mission, level)
                }
                None => (Mission::unpack(deflated::to_value(&self.mission)?), None),
            };
            Playthrough::from_snapshot(mission, snapshot, level).await
        };
        let refuse = |cause: String| {
            winze_map::printable(&format!("the host's game cannot be read: {cause}"))
        };
        open.await.map_err(refuse)
    }
}

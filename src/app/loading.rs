//! Gets a game ready in a job, so that the window can show how far that has got.

use std::sync::Arc;

use winze_map::Level;
use winze_mission::Library;
use winze_platform::IS_BROWSER;
use winze_platform::jobs::{self, Job};
use winze_scene::assets::scenery::Coverage;
use winze_scene::assets::{Assets, LightDetail, Progress, Scenery};
use winze_sim::playthrough::Playthrough;
use winze_sim::playthrough::replay::Ghost;
use winze_sim::{Mode, PlayerId};

use super::{Error, Home, ViewerState, replays};

/// The player who is at the window, in single play.
const LOCAL_PLAYER: PlayerId = 0;

/// Why a game is being loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Title,
    NewGame,
    /// The next level or round, or this one again.
    Onward,
    Resume,
    /// A map is tried out from the editor.
    TestFlight,
    /// A level that the host has begun, or that a replay has come to.
    Online,
    Replay,
}

pub struct Loaded {
    pub playthrough: Playthrough,
    pub viewer_state: ViewerState,
    pub ghost: Option<Ghost>,
}

pub struct Loading {
    pub name: String,
    pub purpose: Purpose,
    pub progress: Arc<Progress>,
    job: Job<Result<Loaded, Error>>,
}

impl Loading {
    /// The scenery of any of the `known` levels is not made again.
    pub fn start(
        name: &str,
        purpose: Purpose,
        home: Home,
        look: Option<Arc<Library>>,
        known: Vec<(Arc<Level>, Arc<Scenery>)>,
        open: impl AsyncFnOnce() -> Result<Playthrough, Error> + Send + 'static,
    ) -> Self {
        let progress = Arc::new(Progress::default());
        let reported = Arc::clone(&progress);
        let job = jobs::spawn(async move || {
            let mut playthrough = open().await?;
            // A save may come from `winze sim`, where a program had this player.
            if purpose != Purpose::TestFlight {
                playthrough.game.set_pilot(LOCAL_PLAYER, None);
            }
            let level = playthrough.game.level();
            let same = known
                .into_iter()
                .find(|(old, _)| old.map() == level.map() && old.layout() == level.layout());
            // Whoever waits for a host or a seek would rather have the light refined later.
            let is_hurried = IS_BROWSER || matches!(purpose, Purpose::Online | Purpose::Replay);
            let detail = if is_hurried { LightDetail::Coarse } else { LightDetail::Full };
            let scenery = match same {
                Some((_, scenery)) => scenery,
                None => {
                    let assets = Arc::new(Assets::with_library(level, look.as_ref()).await);
                    let coverage = Coverage::around(level, playthrough.game.view(LOCAL_PLAYER).eye);
                    Arc::new(Scenery::covering(level, coverage, assets, detail, &reported).await)
                }
            };
            let is_raced = matches!(purpose, Purpose::NewGame | Purpose::Onward | Purpose::Resume)
                && playthrough.game.rules().mode == Mode::Solo;
            let ghost = if is_raced { replays::ghost(&home, &playthrough).await } else { None };
            Ok(Loaded { playthrough, viewer_state: ViewerState::new(scenery, LOCAL_PLAYER), ghost })
        });
        Self { name: name.into(), purpose, progress, job }
    }

    pub fn is_done(&self) -> bool {
        self.job.is_finished()
    }

    /// Waits, if it is not done.
    pub fn finish(self) -> Result<Loaded, Error> {
        let broke =
            || Err(Error::Input(format!("{}: a fault in Winze stopped it loading", self.name)));
        self.job.join().unwrap_or_else(broke)
    }
}

//! A host with its clock and its listener.

use std::time::Duration;

use winze_net::transport::{Advertisement, Listener};
use winze_net::{Host, LARGEST_MESSAGE_TO_GUEST, Route, Ticket};
use winze_platform::clock::Instant;
use winze_platform::jobs;
use winze_sim::game::sanitize_name;
use winze_sim::playthrough::Playthrough;

use super::Error;

/// How long it sleeps between looks at its links.
const POLL_INTERVAL: Duration = Duration::from_millis(2);

pub struct Server {
    /// It comes before the listener, so that its links are dropped first.
    pub host: Host,
    /// The game ends there.
    pub last_tick: u32,
    started: Instant,
    advertisement: Option<Advertisement>,
    listener: Option<Listener>,
}

impl Server {
    /// With no route, nobody can reach it.
    pub async fn open(
        playthrough: Playthrough,
        bots: usize,
        route: Option<Route>,
    ) -> Result<Self, Error> {
        // The link to the host's own player has no limit.
        let max_message_size = if route.is_some() { LARGEST_MESSAGE_TO_GUEST } else { usize::MAX };
        let host = Host::new(playthrough, bots, max_message_size).await.map_err(Error::Input)?;
        let listener = route.map(Listener::open).transpose().map_err(Error::Input)?;
        let Playthrough { game, campaign, .. } = &host.playthrough;
        let (mode, slot_count) = (game.rules().mode.name(), game.player_count());
        tracing::info!(mission = campaign.mission.title(), mode, slot_count, bots, "game opened");
        Ok(Self {
            host,
            last_tick: u32::MAX,
            started: Instant::now(),
            advertisement: None,
            listener,
        })
    }

    pub fn ticket(&self) -> Option<&Ticket> {
        self.listener.as_ref().map(|listener| &listener.ticket)
    }

    /// Lets anyone on the local network in. `name` is the host's.
    pub fn open_locally(&mut self, name: &str) -> Result<(), Error> {
        let playthrough = &self.host.playthrough;
        let (mode, title) =
            (playthrough.game.rules().mode.name(), playthrough.campaign.mission.title());
        let name = sanitize_name(name);
        let advertise = |ticket| Advertisement::new(ticket, &format!("{name}: {mode}, {title}"));
        self.advertisement = self.ticket().map(advertise).transpose().map_err(Error::Input)?;
        Ok(())
    }

    /// Waits a moment, and does what is due. False once the game has reached its last tick.
    pub async fn run_once(&mut self) -> bool {
        jobs::sleep(POLL_INTERVAL).await;
        if let Some(listener) = &self.listener {
            while let Some((link, key)) = listener.accept() {
                self.host.accept(link, key, listener.ticket.secret);
            }
        }
        self.host.update(self.started.elapsed().as_secs_f64(), self.last_tick).await;
        self.host.tick() < self.last_tick
    }

    pub fn close(&mut self) {
        self.host.close("the host has ended the game");
    }
}

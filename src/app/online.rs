//! A network game in the window. The player is always a guest, of a host elsewhere or of one in a job.

use std::sync::mpsc::{self, TryRecvError};
use std::sync::{Arc, OnceLock};

use winze_net::{self as net, Guest, Identity, Link, Order, PlayerKey, Route, Ticket};
use winze_platform::jobs::{self, Job};

use super::{Error, HashLog, Home, Server, StoredKey};
use crate::ui::together::Chat;

/// The host's own player has a link that nobody else can reach.
const OWN_SECRET: [u8; 16] = [0; 16];

pub struct Online {
    pub guest: Guest,
    pub chat: Chat,
    /// The guest's time, in seconds.
    pub clock: f64,
    pub hashes: Option<HashLog>,
    pub hosting: Option<Hosting>,
    /// How to join again.
    pub way_in: Option<WayIn>,
    /// Locked for as long as the guest is connected.
    _stored_key: Option<StoredKey>,
}

#[derive(Clone)]
pub struct WayIn {
    pub ticket: Ticket,
    pub route: Route,
    pub identity: Identity,
}

/// A host that runs beside the window, so that no slow frame holds up its guests. It ends when this is dropped.
pub struct Hosting {
    /// `None` only while it is being dropped.
    running: Option<(mpsc::Sender<Order>, Job<()>)>,
    /// Once it has opened, or has failed to.
    opened: Arc<OnceLock<Result<Option<Ticket>, String>>>,
    pub is_locked: bool,
}

impl Online {
    /// `impair` may make the link worse.
    pub fn join(
        home: &Home,
        way_in: WayIn,
        impair: impl FnOnce(Box<dyn Link>) -> Box<dyn Link>,
    ) -> Result<Self, Error> {
        let stored_key = StoredKey::acquire(home, Some(&way_in.ticket), &way_in.identity.name)?;
        let link =
            net::transport::dial(&way_in.ticket, way_in.route.clone(), &stored_key.secret_key)
                .map_err(Error::Input)?;
        let guest = Guest::new(impair(link), way_in.ticket.secret, way_in.identity.clone());
        Ok(Self { way_in: Some(way_in), _stored_key: Some(stored_key), ..Self::new(guest) })
    }

    pub fn host(
        home: Home,
        identity: Identity,
        open: impl AsyncFnOnce() -> Result<Server, Error> + Send + 'static,
    ) -> Self {
        let ([own, hosts], (orders, given)) = (net::pair(), mpsc::channel());
        let opened = Arc::new(OnceLock::new());
        let (news, name) = (Arc::clone(&opened), identity.name.clone());
        let job = jobs::spawn(async move || {
            let mut server = match open().await {
                Ok(server) => server,
                Err(error) => return drop(news.set(Err(error.to_string()))),
            };
            _ = news.set(Ok(server.ticket().cloned()));
            // The host's key identifies him in the group of a co-op save.
            let stored_key =
                server.ticket().and_then(|_| StoredKey::acquire(&home, None, &name).ok());
            let key = stored_key.as_ref().map_or_else(PlayerKey::default, |stored_key| {
                net::transport::derive_player_key(&stored_key.secret_key)
            });
            server.host.accept(Box::new(hosts), key, OWN_SECRET);
            while server.run_once().await {
                // The player's own guest records the game.
                server.host.journal = Default::default();
                match given.try_recv() {
                    Ok(order) => server.host.obey(order),
                    Err(TryRecvError::Empty) => {}
                    Err(TryRecvError::Disconnected) => break,
                }
            }
            server.close();
        });
        let hosting = Hosting { running: Some((orders, job)), opened, is_locked: false };
        Self {
            hosting: Some(hosting),
            ..Self::new(Guest::new(Box::new(own), OWN_SECRET, identity))
        }
    }

    pub fn new(guest: Guest) -> Self {
        Self {
            guest,
            chat: Chat::default(),
            clock: 0.0,
            hashes: None,
            hosting: None,
            way_in: None,
            _stored_key: None,
        }
    }

    /// Why it has ended, if it has.
    pub fn ending(&self) -> Option<String> {
        let failure = self.hosting.as_ref().and_then(|hosting| hosting.opened.get()?.clone().err());
        failure.or(self.guest.ending().map(|ending| ending.reason().into()))
    }
}

impl Hosting {
    pub fn ticket(&self) -> Option<&Ticket> {
        self.opened.get()?.as_ref().ok()?.as_ref()
    }

    pub fn give(&mut self, order: Order) {
        if let Order::Lock(is_locked) = order {
            self.is_locked = is_locked;
        }
        self.running.iter().for_each(|(orders, _)| _ = orders.send(order));
    }
}

impl Drop for Hosting {
    /// Waits until the guests have been told, if there can be any.
    fn drop(&mut self) {
        if let Some((orders, job)) = self.running.take().filter(|_| self.ticket().is_some()) {
            drop(orders);
            job.join();
        }
    }
}

//! Hosting and joining, and a network game from its first level to its end.

use std::sync::Arc;

use winze_net::transport::Search;
use winze_net::{Order, Route, Ticket, seats_in};
use winze_platform::clock;
use winze_sim::playthrough::replay::Entry;
use winze_sim::playthrough::{Next, Playthrough};
use winze_sim::{Mode, Outcome, Rules};

use super::pages::{HostPlan, Screen};
use super::tasks::Task;
use super::{Play, PlayIo, Purpose, Role, Session, Shell};
use crate::app::loading::Loaded;
use crate::app::saves::Slot;
use crate::app::{Error, Online, Server, ViewerState, WayIn};
use crate::input::Action;
use crate::ui::{player_name, screens, together};

impl Shell {
    pub(super) fn online(&self) -> Option<&Online> {
        if let Some(Session::Online(online)) = &self.session { Some(online) } else { None }
    }

    pub(super) fn online_mut(&mut self) -> Option<&mut Online> {
        if let Some(Session::Online(online)) = &mut self.session { Some(online) } else { None }
    }

    pub(super) fn host(&mut self, plan: &HostPlan) {
        let (mode, network) = (plan.mode(), self.settings.network.clone());
        let usual = Rules { seed: clock::seed(), invulnerable: false, ..self.settings.rules };
        let rules = Rules {
            teams: plan.teams && mode == Mode::Dogfight,
            ..usual.in_mode(mode, seats_in(mode))
        };
        let route = (self.web.is_none() && !plan.is_only_for_bots)
            .then(|| Route { bind: None, relay: plan.relay(&network.relay) });
        let (plan, identity) = (plan.clone(), network.identity(false));
        let library = std::sync::Arc::clone(&self.owned_data.library);
        let online = Online::host(self.files.home.clone(), identity, async move || {
            let (mission, level) = plan.mission()?;
            let playthrough =
                Playthrough::start_async(mission.with_library(&library), level, rules).await?;
            let mut server = Server::open(playthrough, plan.bots(), route).await?;
            if network.is_open_locally {
                server.open_locally(&network.name)?;
            }
            Ok(server)
        });
        self.begin_session(Session::Online(Box::new(online)));
    }

    /// The ticket's relay is used: the page that leads here has named it.
    pub(super) fn join(&mut self, ticket: Ticket, only_watches: bool) {
        let route = Route { bind: None, relay: ticket.relay.clone() };
        self.join_by(WayIn {
            ticket,
            route,
            identity: self.settings.network.identity(only_watches),
        });
    }

    pub(super) fn join_by(&mut self, way_in: WayIn) {
        match Online::join(&self.files.home, way_in, |link| link) {
            Ok(online) => self.begin_session(Session::Online(Box::new(online))),
            Err(error) => self.report("IT CANNOT BE JOINED", error.lines()),
        }
    }

    pub(super) fn give_order(&mut self, order: Order) {
        if let Some(hosting) = self.online_mut().and_then(|online| online.hosting.as_mut()) {
            hosting.give(order);
        }
    }

    /// The local network is asked only while its games are on the screen.
    pub(super) fn search_local_network(&mut self) {
        let menus = &mut self.menus;
        if self.web.is_some()
            || !matches!(menus.screens.last(), Some((Screen::LocalGames { .. }, _)))
        {
            (menus.search, menus.local_games) = (None, Vec::new());
        } else if let Ok(search) = menus.search.get_or_insert_with(Search::new) {
            menus.local_games = search.games();
        }
    }

    pub(super) fn run_online(&mut self, seconds: f32) -> Result<(), Error> {
        let has_controls = self.is_playing();
        let Some(Session::Online(online)) = &mut self.session else { return Ok(()) };
        let Online { guest, chat, clock, hashes, .. } = &mut **online;
        *clock += f64::from(seconds);
        chat.advance(seconds);
        guest.receive(*clock);
        if let Some(play) = self.activity.play_mut().filter(|_| guest.predicted().is_some()) {
            if has_controls {
                play.move_camera(seconds, &self.settings, &mut self.input.controls);
            }
            let (settings, trace) = (&self.settings, self.files.trace.as_mut());
            let io = PlayIo {
                settings,
                controls: &mut self.input.controls,
                cues: &mut self.cues,
                trace,
            };
            play.follow(guest, has_controls, io)?;
        }
        guest.send();

        let (journal, arrival) = (std::mem::take(&mut guest.journal), guest.take_arrival());
        hashes.iter_mut().try_for_each(|log| log.record(&journal.hashes))?;
        for entry in &journal.entries {
            if let Entry::Chat(line) = entry {
                chat.add(line.clone());
            }
        }
        let ending = online.ending();
        self.record(journal.entries);
        if let Some(reason) = ending {
            self.end_online(reason);
        } else if let Some(arrival) = arrival {
            self.load("THE HOST’S GAME", Purpose::Online, async move || {
                arrival.open().await.map_err(Error::Input)
            });
        }
        Ok(())
    }

    pub(super) fn enter_online(&mut self, loaded: Result<Loaded, Error>) {
        let Some(Session::Online(online)) = &mut self.session else { return };
        let Loaded { playthrough, mut viewer_state, .. } = match loaded {
            Ok(loaded) => loaded,
            Err(error) => return online.guest.give_up(&error.to_string()),
        };
        let (seat, is_first) = (online.guest.seat(), online.guest.confirmed().is_none());
        let has_ticket = online.hosting.as_ref().is_some_and(|hosting| hosting.ticket().is_some());
        online.guest.enter(playthrough.clone());
        viewer_state.viewer = seat.unwrap_or(0).min(playthrough.game.player_count() - 1);
        let role = if seat.is_some() { Role::Seated } else { Role::Watcher };
        let play = Play::remote(role, playthrough, viewer_state, self.activity.play());
        self.activity.start_playing(play);
        self.input.controls.forget_presses();
        if is_first {
            self.menus.screens.clear();
            let [chat, scores, menu] = [Action::Chat, Action::Scoreboard, Action::Menu]
                .map(|action| self.composer.ui.legend.name(action));
            let ticket = if has_ticket {
                format!(". The ticket is in the menu: {menu}")
            } else {
                String::new()
            };
            self.tell(format!("{chat} to chat, {scores} for the scores{ticket}"), false);
        }
    }

    /// A player of co-op is left in the mine, alone, and his game is saved.
    fn end_online(&mut self, reason: String) {
        let way_in = self.online().and_then(|online| online.way_in.clone());
        let has_played = self.online().is_some_and(|online| online.guest.confirmed().is_some());
        let scenery = self.activity.play().map(|play| Arc::clone(&play.viewer_state.scene.scenery));
        let alone = self.game_to_save().zip(scenery);
        let can_go_on = alone.is_some();
        if let Some((playthrough, scenery)) = alone {
            self.end_recording();
            let mut play = Play::new(playthrough, ViewerState::new(scenery, 0), false);
            play.journal.push(Entry::Start(Box::new(play.playthrough.clone()), 0));
            self.activity.start_playing(play);
            (self.session, self.loading) = (None, None);
            self.menus.screens.clear();
            self.files.tasks.push(Task::Save(Slot::Auto));
        } else if has_played || self.menus.screens.len() <= 1 {
            self.go_to_title();
        } else {
            self.stop_connecting();
        }
        crate::app::print_error(&reason);
        self.open(Screen::Disconnected {
            reason,
            way_in: way_in.map(Box::new),
            has_played,
            can_go_on,
        });
    }

    /// Goes back to the page that the player has come from.
    pub(super) fn stop_connecting(&mut self) {
        self.session = None;
        self.loading.take_if(|loading| loading.purpose == Purpose::Online);
        self.menus.screens.retain(|(screen, _)| !matches!(screen, Screen::Connecting));
        self.end_recording();
    }

    pub(super) fn draw_online(&mut self) {
        let (Some(Session::Online(online)), Some(play)) = (&self.session, self.activity.play())
        else {
            return;
        };
        let canvas = &mut self.composer.canvas();
        if let Some(confirmed) = online.guest.confirmed().filter(|_| play.is_over()) {
            let (heading, footer) = verdict(confirmed, play);
            together::draw_scoreboard(
                canvas,
                &confirmed
                    .game
                    .view(play.viewer_state.viewer.min(confirmed.game.player_count() - 1)),
                &heading,
                footer,
            );
        } else if online.guest.is_stalled() {
            screens::caption(canvas, "WAITING FOR THE HOST");
        }
        let typed = if let Some((Screen::Chat(text), _)) = self.menus.screens.last() {
            Some(&text[..])
        } else {
            None
        };
        online.chat.draw(canvas, typed);
    }
}

/// How a level or a round has ended, and what comes next.
fn verdict(confirmed: &Playthrough, play: &Play) -> (String, &'static str) {
    let (game, next) = (&confirmed.game, confirmed.next());
    let winner = game.views().find(|player| player.outcome == Some(Outcome::Won));
    let heading = match (next, winner) {
        (Next::Mine, _) => "EVERYONE GOT OUT".into(),
        (Next::MissionComplete, _) => "MISSION COMPLETE".into(),
        (Next::Retry | Next::GameOver, _) => "THE MINE IS LOST".into(),
        (_, None) => "A DRAW".into(),
        (_, Some(winner)) => {
            let (name, team) = (
                player_name(&play.viewer(), winner.id),
                if game.rules().teams { "’S TEAM" } else { "" },
            );
            format!("{name}{team} HAS WON{}", if next == Next::Round { " THE ROUND" } else { "" })
        }
    };
    let footer = match next {
        Next::Mine => "THE NEXT MINE FOLLOWS",
        Next::Round => "THE NEXT ROUND FOLLOWS",
        _ => "IT BEGINS AGAIN IN A MOMENT",
    };
    (heading, footer)
}

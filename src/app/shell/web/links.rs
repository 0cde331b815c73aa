//! Links in the page's address, and the offer to rejoin a network game after a reload.

use serde::{Deserialize, Serialize};
use winze_net::Ticket;

use crate::app::link::Link;
use crate::app::shell::Shell;
use crate::app::shell::pages::{MenuAction, Screen};
use crate::app::shell::tasks::{Destination, Task};

/// What a tab stores so that it can rejoin after a reload.
#[derive(Serialize, Deserialize)]
struct RejoinState {
    ticket: String,
    only_watches: bool,
}

impl Shell {
    /// Opens the page for the link in `address`, over the current menu.
    pub(super) fn show_link(&mut self, address: &str) {
        match Link::read(address) {
            Ok(None) => {}
            Ok(Some(Link::Shipped(mission))) => {
                self.open(Screen::NewGame { mission: *mission, level: 0 })
            }
            Ok(Some(Link::Generated(mine))) => self.open(Screen::RandomMine {
                seed: String::new(),
                offered: mine.seed,
                size: mine.size,
            }),
            Ok(Some(Link::Join(typed))) => self.open(Screen::Ticket { typed, only_watches: false }),
            Err(error) => self.report("IT CANNOT BE OPENED", vec![error]),
        }
    }

    /// Called on reaching the title.
    pub(in crate::app::shell) fn show_pending_link(&mut self) {
        if let Some(address) = self.web.as_mut().and_then(|web| web.pending_link.take()) {
            self.show_link(&address);
        }
    }
}

#[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code))]
impl Shell {
    /// Handles a link that is entered while the game runs. It is shown at the title: a game is saved
    /// first, and a network game or unsaved work in the editor is left only after a question.
    pub fn follow_link(&mut self, address: String) {
        let Some(web) = &mut self.web else { return };
        web.pending_link = Some(address);
        if self.activity.has_editor() {
            self.loading = None;
            self.close_editor(Destination::ToTitle);
        } else if self.is_online() && self.activity.play().is_some() {
            self.open(Screen::Confirm {
                question: "Leave this network game, and open the link?".into(),
                answer: "LEAVE",
                on_choose: Box::new(MenuAction::SaveAndLeave(Destination::ToTitle)),
            });
        } else {
            if self.is_loading_game() {
                self.loading = None;
            }
            self.files.tasks.push(Task::Leave(Destination::ToTitle));
        }
    }

    /// Serialises the network game that is being joined or played, for [`Self::offer_rejoin`].
    pub fn get_rejoin_state(&self) -> Option<String> {
        let from_screen = || {
            self.menus.screens.iter().rev().find_map(|(screen, _)| match screen {
                Screen::Ticket { typed, only_watches } => {
                    Some((typed.parse::<Ticket>().ok()?, *only_watches))
                }
                Screen::Disconnected { way_in: Some(way_in), .. } => {
                    Some((way_in.ticket.clone(), way_in.identity.only_watches))
                }
                _ => None,
            })
        };
        let way_in = self.online().and_then(|online| online.way_in.as_ref());
        let (ticket, only_watches) = way_in
            .map(|way_in| (way_in.ticket.clone(), way_in.identity.only_watches))
            .or_else(from_screen)?;
        serde_json::to_string(&RejoinState { ticket: ticket.to_string(), only_watches }).ok()
    }

    /// Opens the join page for `state`, unless a link in the address has already opened a page.
    pub fn offer_rejoin(&mut self, state: &str) {
        if let [(Screen::Title, _)] = self.menus.screens[..]
            && let Ok(RejoinState { ticket, only_watches }) = serde_json::from_str(state)
        {
            self.open(Screen::Ticket { typed: ticket, only_watches });
            self.tell("The page was reloaded. Choose Join to rejoin the network game", false);
        }
    }
}

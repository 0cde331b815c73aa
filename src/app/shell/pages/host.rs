//! The page that sets up a game for others.

use winze_map::MapError;
use winze_maps as shipped;
use winze_mission::Mission;
use winze_net::seats_in;
use winze_sim::Mode;

use super::{MEDIUM, MenuAction, Page, Row, Shell, back};
use crate::ui::menu::Widget;

#[derive(Clone, Default)]
pub struct HostPlan {
    /// A mission that the player has opened, and the level to start at.
    own: Option<(Mission, usize)>,
    /// Places in the lists of choices.
    mode: usize,
    map: usize,
    relay: usize,
    bots: usize,
    pub teams: bool,
    /// No port is opened.
    pub is_only_for_bots: bool,
}

#[derive(Clone, Copy)]
pub enum Dial {
    Mode,
    Map,
    Bots,
    Teams,
    Relay,
}

impl HostPlan {
    pub fn of(mission: Mission, level: usize) -> Self {
        Self { own: Some((mission, level)), ..Self::default() }
    }

    /// A dogfight for one person to try at once.
    pub fn against_bots() -> Self {
        Self { bots: 5, is_only_for_bots: true, ..Self::default() }
    }

    fn modes(&self) -> &'static [Mode] {
        match &self.own {
            None => &[Mode::Dogfight, Mode::Coop, Mode::Duel],
            Some((mission, _)) if mission.is_arena() => &[Mode::Duel],
            Some((mission, _)) if mission.is_anarchy() => &[Mode::Dogfight, Mode::Coop],
            Some(_) => &[Mode::Coop, Mode::Dogfight],
        }
    }

    pub fn mode(&self) -> Mode {
        self.modes()[self.mode]
    }

    fn maps(&self) -> Vec<&'static str> {
        let names = |maps: &[shipped::Shipped]| Vec::from_iter(maps.iter().map(|map| map.0));
        match self.mode() {
            Mode::Duel => names(shipped::ARENAS),
            Mode::Dogfight => [names(shipped::DOGFIGHT_MINES), names(shipped::MINES)].concat(),
            _ => names(shipped::MINES),
        }
    }

    /// With the level to start at. Co-op goes on through the campaign from the chosen mine.
    pub fn mission(&self) -> Result<(Mission, Option<usize>), MapError> {
        Ok(match &self.own {
            Some((mission, level)) => (mission.clone(), Some(*level).filter(|&level| level > 0)),
            None if self.mode() == Mode::Coop => (Mission::campaign(), Some(self.map)),
            None => (Mission::open(self.maps()[self.map])?, None),
        })
    }

    pub fn bots(&self) -> usize {
        self.bots.min(seats_in(self.mode()) - 1)
    }

    /// `own` is the setting.
    pub fn relay(&self, own: &str) -> Option<String> {
        [None, Some("public"), Some(own)][self.relay].map(Into::into)
    }

    pub fn turn(&mut self, dial: Dial, steps: i32, has_own_relay: bool) {
        let turned =
            |value: usize, count: usize| (value as i32 + steps).rem_euclid(count as i32) as usize;
        match dial {
            Dial::Mode => (self.mode, self.map) = (turned(self.mode, self.modes().len()), 0),
            Dial::Map => self.map = turned(self.map, self.maps().len()),
            Dial::Bots => self.bots = turned(self.bots(), seats_in(self.mode())),
            Dial::Teams => self.teams ^= true,
            Dial::Relay => self.relay = turned(self.relay, 2 + usize::from(has_own_relay)),
        }
    }
}

impl Shell {
    pub(super) fn host_page(&self, plan: &HostPlan) -> Page {
        let choice = |label, value: &str, dial| {
            Row::new(label, Widget::Choice(value.to_uppercase()), MenuAction::Plan(dial))
        };
        let (mode, is_reachable) = (plan.mode(), self.web.is_none() && !plan.is_only_for_bots);
        let (relay, relay_help) = [
            ("none", "Nothing leaves your network. Only those who can reach this machine can join"),
            (
                "public",
                "Friends anywhere can join, through the servers of n0, who make iroh. Those see your address, and not the game",
            ),
            ("your own", &self.settings.network.relay[..]),
        ][plan.relay];
        let rows = [
            Some(Row::button("START", MenuAction::Host(plan.clone()))),
            Some(
                choice("GAME", mode.name(), Dial::Mode)
                    .helped(&format!("For up to {}", seats_in(mode))),
            ),
            plan.own
                .is_none()
                .then(|| choice("MAP", &plan.maps()[plan.map].replace('-', " "), Dial::Map)),
            Some(
                choice("BOTS", &plan.bots().to_string(), Dial::Bots)
                    .helped("When the seats run out, a bot gives up its own"),
            ),
            (mode == Mode::Dogfight)
                .then(|| choice("TEAMS", if plan.teams { "two" } else { "none" }, Dial::Teams)),
            (mode == Mode::Coop || plan.bots() > 0).then(|| self.difficulty_row()),
            is_reachable.then(|| self.row_of_setting("open-to-local-network")),
            is_reachable.then(|| choice("RELAY", relay, Dial::Relay).helped(relay_help)),
            Some(back()),
        ];
        let preface = if is_reachable {
            "Once it has started, its menu has a ticket to send to your friends."
        } else if self.web.is_none() {
            "A bot knows the map, and of you only what it sees and hears."
        } else {
            "In a browser, only bots can join you. To play with friends, let one host on a desktop."
        };
        let heading = plan
            .own
            .as_ref()
            .map_or(if is_reachable { "HOST A GAME" } else { "AGAINST BOTS" }.into(), |own| {
                own.0.title()
            });
        Page::new(&heading, MEDIUM, rows.into_iter().flatten().collect()).prefaced(preface)
    }
}

//! The pages for finding a network game, and those over one.

use winze_map::tuning::TICK;
use winze_net::{Order, Ticket};
use winze_sim::Mode;

use super::{
    Destination, HostPlan, MEDIUM, MenuAction, NARROW, Page, Row, Screen, Shell, asks, back, opens,
};
use crate::app::WayIn;
use crate::ui::CAUTION;
use crate::ui::menu::Widget;

const PASTE_SHORTCUT: &str = if cfg!(target_os = "macos") { "Cmd+V" } else { "Ctrl+V" };

fn watching_row(only_watches: bool) -> Row {
    let choice = Widget::Choice(if only_watches { "WATCH" } else { "PLAY" }.into());
    Row::new("JOIN TO", choice, MenuAction::ToggleWatching)
        .helped("Whoever only watches has the bird's eye")
}

impl Shell {
    pub(super) fn together_page(&self) -> Page {
        let is_desktop = self.web.is_none();
        let rows = [
            Some(opens("DOGFIGHT AGAINST BOTS", Screen::Host(HostPlan::against_bots()))),
            is_desktop.then(|| opens("HOST A GAME", Screen::Host(HostPlan::default()))),
            is_desktop.then(|| {
                opens("GAMES ON THE LOCAL NETWORK", Screen::LocalGames { only_watches: false })
            }),
            Some(opens(
                "JOIN WITH A TICKET",
                Screen::Ticket { typed: String::new(), only_watches: false },
            )),
            Some(self.row_of_setting("name")),
            Some(self.row_of_setting("colour")),
            Some(back()),
        ];
        Page::new("PLAY TOGETHER", MEDIUM, rows.into_iter().flatten().collect())
    }

    pub(super) fn local_games_page(&self, only_watches: bool) -> Page {
        let join = |(title, ticket): &(String, Ticket)| {
            Row::button(title, MenuAction::Join(ticket.clone(), only_watches))
        };
        let games = self.menus.local_games.iter().map(join);
        let preface = match &self.menus.search {
            Some(Err(cause)) => cause,
            _ if self.menus.local_games.is_empty() => {
                "Looking. A game shows here if its host has opened it to the local network."
            }
            _ => "",
        };
        let rows = games.chain([watching_row(only_watches), back()]);
        Page::new("LOCAL GAMES", MEDIUM, rows.collect()).prefaced(preface)
    }

    pub(super) fn ticket_page(&self, typed: &str, only_watches: bool) -> Page {
        let (preface, join) = match typed.parse::<Ticket>() {
            _ if typed.is_empty() => {
                (format!("Paste the host's ticket or link, with {PASTE_SHORTCUT}."), None)
            }
            Err(cause) => (sentence(cause), None),
            Ok(ticket) => {
                let way = match &ticket.relay {
                    Some(relay) => format!("This game is reached through the relay {relay}"),
                    None => "This game is reached directly, with no relay.".into(),
                };
                (way, Some(Row::button("JOIN", MenuAction::Join(ticket, only_watches))))
            }
        };
        // Its end is enough to see that it has come whole.
        let end = String::from_iter(typed.chars().skip(typed.chars().count().saturating_sub(24)));
        let shown = if end.len() < typed.len() { format!("…{end}") } else { end };
        let typing = Row::new(&shown, Widget::Typing, MenuAction::Paste);
        let rows = [
            join,
            Some(typing),
            self.paste_row(),
            Some(self.row_of_setting("name")),
            Some(watching_row(only_watches)),
            Some(back()),
        ];
        Page::new("JOIN A GAME", MEDIUM, rows.into_iter().flatten().collect()).prefaced(&preface)
    }

    pub(super) fn online_menu_page(&self) -> Option<Page> {
        let (online, play) = (self.online()?, self.activity.play()?);
        let (hosting, site) = (online.hosting.as_ref(), &self.settings.network.site);
        let ticket = hosting.and_then(|hosting| hosting.ticket());
        let is_kept = play.game().rules().mode == Mode::Coop && online.guest.seat().is_some();
        let leave = MenuAction::SaveAndLeave(Destination::ToTitle);
        let rows = [
            Some(Row::button("BACK TO THE GAME", MenuAction::Back)),
            Some(opens("PLAYERS", Screen::Players)),
            ticket.map(|ticket| {
                Row::button("COPY THE TICKET", MenuAction::Copy(ticket.to_string()))
                    .helped("Whoever has it can join")
            }),
            ticket.filter(|ticket| ticket.relay.is_some() && !site.is_empty()).map(|ticket| {
                Row::button("COPY THE LINK", MenuAction::Copy(ticket.link(site)))
                    .helped("It joins in a browser")
            }),
            (!play.playthrough.briefing().is_empty() && is_kept)
                .then(|| opens("BRIEFING", Screen::Briefing)),
            Some(opens("SETTINGS", Screen::Settings)),
            Some(opens("CONTROLS", Screen::Help)),
            Some(
                match ticket {
                    Some(_) => asks("END THE GAME", "It ends for everyone.", leave),
                    None => Row::button("LEAVE", leave),
                }
                .helped(if is_kept {
                    "It is saved, and you can go on with it alone"
                } else {
                    ""
                }),
            ),
        ];
        let (ahead, late) =
            (online.guest.ticks_guessed() as f32 * TICK, online.guest.statistics().late_fraction());
        let link = format!(
            "You are {:.0} ms ahead of the host's word. Late commands: {:.1}%",
            ahead * 1e3,
            late * 1e2
        );
        let page = Page::new("THE GAME GOES ON", NARROW, rows.into_iter().flatten().collect());
        Some(page.prefaced(if hosting.is_some() { "" } else { &link }).coloured(CAUTION))
    }

    pub(super) fn players_page(&self) -> Option<Page> {
        let (online, game) = (self.online()?, self.activity.play()?.game());
        let mut rows = Vec::new();
        for (player, occupant) in
            game.views().filter_map(|player| Some((player, game.roster.get(player.id)?)))
        {
            let remark = if occupant.is_bot {
                "BOT   "
            } else if occupant.is_present {
                ""
            } else {
                "AWAY   "
            };
            let figures = format!("{remark}KILLS {}   DEATHS {}", player.kills, player.deaths);
            let row = Row::fact(&occupant.name, &figures);
            rows.push(if online.hosting.is_some() && Some(player.id) != online.guest.seat() {
                let question = format!("Remove {} from the game?", occupant.name);
                let on_choose =
                    asks("REMOVE", &question, MenuAction::Give(Order::Remove(player.id))).on_choose;
                Row { on_choose, ..row }.helped("Choose a player to remove him")
            } else {
                row
            });
        }
        if let Some(hosting) = online.hosting.as_ref().filter(|hosting| hosting.ticket().is_some())
        {
            let label =
                if hosting.is_locked { "LET NEWCOMERS IN AGAIN" } else { "LET NOBODY ELSE IN" };
            let row = Row::button(label, MenuAction::Give(Order::Lock(!hosting.is_locked)));
            rows.push(row.helped("Those who have had a seat can still come back"));
        }
        rows.push(back());
        Some(Page::new("PLAYERS", MEDIUM, rows))
    }
}

pub fn disconnected_page(
    reason: &str,
    way_in: Option<&WayIn>,
    has_played: bool,
    can_go_on: bool,
) -> Page {
    let rows = [
        Some(Row::button(if can_go_on { "GO ON ALONE" } else { "GO ON" }, MenuAction::Back)),
        way_in.map(|way_in| {
            Row::button("JOIN AGAIN", MenuAction::JoinAgain(Box::new(way_in.clone())))
        }),
        can_go_on.then(|| {
            Row::button("QUIT TO THE TITLE", MenuAction::SaveAndLeave(Destination::ToTitle))
        }),
    ];
    let kept = match (has_played, can_go_on) {
        (_, true) => "\nYour replay and a save are kept.",
        (true, _) => "\nYour replay is kept.",
        _ => "",
    };
    let heading = if has_played { "THE GAME HAS ENDED" } else { "THERE IS NO GAME" };
    Page::new(heading, MEDIUM, rows.into_iter().flatten().collect())
        .prefaced(&(sentence(reason) + kept))
        .coloured(CAUTION)
}

fn sentence(cause: &str) -> String {
    let mut letters = cause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

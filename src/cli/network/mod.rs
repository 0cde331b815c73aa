//! `host` and `join`.

mod headless;

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use winze_net::{Identity, Impaired, Link, Route, Ticket};
use winze_platform::{clock, jobs};
use winze_sim::Rules;
use winze_sim::game::PilotKind;

use super::args::{self, MapArgs, PlayerArgs, RecordArgs, RuleArgs};
use super::{outputs, print_json};
use crate::app::{Error, HashLog, Home, Server};

#[derive(clap::Args)]
#[command(
    mut_arg("map", |map| map.required(false).help("Any map or mission [default: the campaign]")),
    mut_arg("players", |arg| arg.help("How many seats there are [default: 8 in co-op, 16 in a dogfight]")),
    mut_arg("mode", |arg| arg.help("What is played [default: duel in an arena, dogfight in a mine or mission that is made for it, and else coop]")),
)]
pub struct HostArgs {
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    seats: PlayerArgs,
    /// Fill this many seats with bots
    #[arg(long, value_name = "N", default_value = "0")]
    bots: usize,
    /// Show the game to the local network, and let anyone there in without a ticket
    #[arg(long, conflicts_with = "bind")]
    open: bool,
    /// The address of Winze in a browser. The first line then also has a link that joins there
    #[arg(long, value_name = "URL", requires = "relay")]
    site: Option<String>,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(clap::Args)]
#[command(mut_arg("ticks", |arg| arg.requires("headless").help("Leave after this much game time")))]
pub struct JoinArgs {
    /// What the host has printed or copied, or a link with that in it
    ticket: String,
    /// Who plays [default: auto]
    #[arg(long, value_enum, requires = "headless")]
    pilot: Option<PilotArg>,
    /// Take no seat, and only watch
    #[arg(long, conflicts_with = "pilot")]
    watch: bool,
    /// For trials: add this round trip, in milliseconds
    #[arg(long, value_name = "MS", default_value = "0", value_parser = |text: &str| args::number_within(text, 0.0, 5000.0))]
    lag: f32,
    /// For trials: lose this many of every hundred datagrams, each way
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = |text: &str| args::number_within(text, 0.0, 100.0))]
    loss: f32,
    /// For trials: make this game differ from the host's, after this much game time
    #[arg(long, value_name = "SECONDS", requires = "headless", value_parser = args::ticks)]
    differ_after: Option<u64>,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(clap::Args)]
struct SharedArgs {
    /// Open no window. A host then has no player of its own, and a guest is flown by --pilot
    #[arg(long)]
    headless: bool,
    /// End the game after this much game time
    #[arg(long = "seconds", value_name = "SECONDS", value_parser = args::ticks)]
    ticks: Option<u64>,
    /// What others call you [default: as in the settings]
    #[arg(long)]
    name: Option<String>,
    /// Use only this address of the machine, with or without a port
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    bind: Option<SocketAddr>,
    /// Also go through this relay, or through the public ones of n0, who make iroh
    #[arg(long, value_name = "URL|public")]
    relay: Option<String>,
    /// Write a line `TICK HASH` for each confirmed tick that is a multiple of 64
    #[arg(long, value_name = "FILE", value_parser = outputs::output)]
    hashes: Option<PathBuf>,
    #[command(flatten)]
    record: RecordArgs,
    #[cfg(feature = "window")]
    #[command(flatten)]
    window: super::play::WindowArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PilotArg {
    /// Flies to the exit and fights on the way, or fights the other players
    Auto,
    /// Presses keys at random
    Random,
    /// Does nothing
    Idle,
    /// In an arena, runs straight at the other soldier and fires whenever it can
    Rush,
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let bare = || text.parse().map(|ip: IpAddr| SocketAddr::new(ip, 0));
    text.parse()
        .or_else(|_| bare())
        .map_err(|_| "expected an IP address, such as 192.168.1.4 or 0.0.0.0:7117")
}

impl SharedArgs {
    fn route(&self) -> Route {
        Route { bind: self.bind, relay: self.relay.clone() }
    }

    fn identity(&self, only_watches: bool) -> Identity {
        let usual = Home::of_user().read_settings().0.network.identity(only_watches);
        Identity { name: self.name.clone().unwrap_or(usual.name), ..usual }
    }

    fn check_outputs(&self, inputs: &[PathBuf]) -> Result<(), Error> {
        outputs::check(self.hashes.iter().chain(&self.record.record), inputs)
    }

    fn hash_log(&self) -> Result<Option<HashLog>, Error> {
        self.hashes.as_deref().map(HashLog::create).transpose()
    }
}

impl HostArgs {
    /// Opens the game, and prints its ticket.
    fn serve(&self, usual: Rules) -> Result<Server, Error> {
        let mut playthrough = self.map.playthrough(self.rules.over(usual), true)?;
        self.seats.apply_seats(&mut playthrough, &self.map)?;
        self.rules.warn_of_ignored(&playthrough.game);
        self.shared.check_outputs(playthrough.campaign.mission.sources())?;
        let seats = playthrough.game.player_count();
        if self.bots > seats {
            return Err(Error::Input(format!(
                "--bots: {} are asked for, and there are {seats} seats",
                self.bots
            )));
        }
        let mut server =
            jobs::block_on(Server::open(playthrough, self.bots, Some(self.shared.route())))?;
        server.last_tick = self.shared.ticks.map_or(u32::MAX, |ticks| ticks as u32);
        if self.open {
            server.open_locally(&self.shared.identity(false).name)?;
        }
        let mut line = serde_json::json!({ "ticket": server.ticket().map(Ticket::to_string) });
        if let Some((site, ticket)) = self.site.as_ref().zip(server.ticket()) {
            line["link"] = ticket.link(site).into();
        }
        print_json(&line)?;
        Ok(server)
    }
}

impl JoinArgs {
    fn impair(&self, link: Box<dyn Link>) -> Box<dyn Link> {
        if (self.lag, self.loss) == (0.0, 0.0) {
            return link;
        }
        Box::new(Impaired::new(
            link,
            f64::from(self.lag) / 1e3,
            self.loss / 1e2,
            clock::unix_millis(),
        ))
    }

    fn pilot(&self) -> PilotKind {
        [PilotKind::Auto, PilotKind::Random, PilotKind::Idle, PilotKind::Rush]
            [self.pilot.map_or(0, |pilot| pilot as usize)]
    }
}

pub fn host(args: &HostArgs) -> Result<(), Error> {
    if args.shared.headless { headless::host(args) } else { windowed::host(args) }
}

pub fn join(args: &JoinArgs) -> Result<(), Error> {
    let ticket: Ticket = args.ticket.parse().map_err(|cause: &str| Error::Input(cause.into()))?;
    args.shared.check_outputs(&[])?;
    if let Some(relay) = ticket.relay.as_ref().filter(|_| args.shared.relay.is_none()) {
        crate::app::warn(format!(
            "the host's relay is used only if you ask for it, with --relay {relay}"
        ));
    }
    if args.shared.headless { headless::join(args, &ticket) } else { windowed::join(args, ticket) }
}

#[cfg(feature = "window")]
mod windowed {
    use super::*;
    use crate::app::{Online, Opening, Session, WayIn};

    fn open(
        args: &SharedArgs,
        begin: impl FnOnce(Rules) -> Result<Online, Error>,
    ) -> Result<(), Error> {
        args.window.open_recorded(&args.record.record, |usual| {
            let mut online = begin(usual)?;
            online.hashes = args.hash_log()?;
            Ok(Opening::Remote(Session::Online(Box::new(online))))
        })
    }

    pub fn host(args: &HostArgs) -> Result<(), Error> {
        open(&args.shared, |usual| {
            let server = args.serve(usual)?;
            Ok(Online::host(Home::of_user(), args.shared.identity(false), async || Ok(server)))
        })
    }

    pub fn join(args: &JoinArgs, ticket: Ticket) -> Result<(), Error> {
        let way_in = WayIn {
            ticket,
            route: args.shared.route(),
            identity: args.shared.identity(args.watch),
        };
        open(&args.shared, |_| Online::join(&Home::of_user(), way_in, |link| args.impair(link)))
    }
}

#[cfg(not(feature = "window"))]
mod windowed {
    use super::*;

    const ABSENT: &str = "this Winze was built without its window: add --headless";

    pub fn host(_: &HostArgs) -> Result<(), Error> {
        Err(Error::Input(ABSENT.into()))
    }

    pub fn join(_: &JoinArgs, _: Ticket) -> Result<(), Error> {
        Err(Error::Input(ABSENT.into()))
    }
}

//! The commands that open a window.

use std::path::PathBuf;

use glam::UVec2;
use winze_mission::Mission;
use winze_platform::clock;
use winze_sim::Rules;
use winze_sim::playthrough::Playthrough;

use super::args::{self, RecordArgs, RuleArgs};
use super::{data, diagnostics, outputs};
use crate::app::{
    self, EditorSession, Error, Home, Opening, ReplayWriter, Session, Shell, Trace, Viewing,
};

#[derive(clap::Args)]
pub struct MineArgs {
    /// A shipped map's name, or a .mine, .mission, .rdl, .rl2, .sdl, .sl2, .hog, .msn, .mn2, .zip or .7z file [default: the campaign]
    map: Option<PathBuf>,
    /// The level to start at, in any letter case [default: the first that can be played]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Go on with this saved game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["map", "level", "RuleArgs"])]
    load: Option<PathBuf>,
    #[command(flatten)]
    record: RecordArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    window: WindowArgs,
}

#[derive(clap::Args)]
#[command(mut_args = |arg| if ["sight", "flock", "no_flock"].contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg })]
pub struct ArenaArgs {
    /// A shipped arena's name, an .arena file, random or random-N [default: another arena each round]
    map: Option<PathBuf>,
    #[command(flatten)]
    record: RecordArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    window: WindowArgs,
}

#[derive(clap::Args)]
pub struct ReplayArgs {
    /// A .replay file
    file: PathBuf,
    /// Start this far in
    #[arg(long, value_name = "SECONDS", value_parser = args::ticks)]
    seek: Option<u64>,
    #[command(flatten)]
    window: WindowArgs,
}

#[derive(clap::Args)]
pub struct EditArgs {
    /// Any map. A .mine or .arena file that is not there yet is begun [default: a new mine]
    map: Option<PathBuf>,
    /// The level of an archive or mission, in any letter case [default: the first]
    #[arg(long, value_name = "NAME", requires = "map")]
    level: Option<String>,
    #[command(flatten)]
    window: WindowArgs,
}

#[derive(clap::Args)]
pub struct WindowArgs {
    /// The window's size [default: 1280x720, or less if the screen has no room for that]
    #[arg(long, value_name = "WxH", value_parser = args::size)]
    size: Option<UVec2>,
    /// The vertical field of view [default: as in the settings]
    #[arg(long, value_name = "DEGREES", value_parser = args::field_of_view)]
    fov: Option<f32>,
    /// Write a line of JSON for each tick to this file
    #[arg(long, value_name = "FILE", value_parser = outputs::output)]
    trace: Option<PathBuf>,
}

impl WindowArgs {
    /// `first` is given the rules of the settings, and makes what to start in.
    fn open(&self, first: impl FnOnce(Rules) -> Result<Opening, Error>) -> Result<(), Error> {
        self.open_recorded(&None, first)
    }

    /// The same, and every game in the window also goes into the replay `record`.
    pub fn open_recorded(
        &self,
        record: &Option<PathBuf>,
        first: impl FnOnce(Rules) -> Result<Opening, Error>,
    ) -> Result<(), Error> {
        diagnostics::show_failure(|| self.run_window(record, first))
    }

    fn run_window(
        &self,
        record: &Option<PathBuf>,
        first: impl FnOnce(Rules) -> Result<Opening, Error>,
    ) -> Result<(), Error> {
        tracing::info!("Winze {} is opening its window", env!("CARGO_PKG_VERSION"));
        let home = Home::of_user();
        let (mut settings, problems) = home.read_settings();
        let game = first(settings.rules)?;
        outputs::check(self.trace.iter().chain(record), game.sources())?;
        let trace = self.trace.as_deref().map(Trace::create).transpose()?;
        settings.display.fov = self.fov.unwrap_or(settings.display.fov);
        data::apply(&mut settings.descent);
        let mut shell = Shell::new(home, settings, game, trace);
        if let Some(path) = record {
            shell.record_to(ReplayWriter::create(path)?);
        }
        shell.greet(problems);
        app::run(shell, self.size)
    }
}

fn start(
    mission: Mission,
    level: Option<usize>,
    flags: &RuleArgs,
    usual: Rules,
) -> Result<Opening, Error> {
    let playthrough = Playthrough::start(mission, level, flags.over(usual))?;
    flags.warn_of_ignored(&playthrough.game);
    Ok(Opening::Game(Box::new(playthrough)))
}

pub fn title(args: &WindowArgs) -> Result<(), Error> {
    args.open(|_| Ok(Opening::Title))
}

pub fn mine(args: &MineArgs) -> Result<(), Error> {
    args.window.open_recorded(&args.record.record, |usual| {
        if let Some(path) = &args.load {
            return app::saves::read(path).map(|save| Opening::Game(Box::new(save)));
        }
        let mission = args.map.as_ref().map_or_else(|| Ok(Mission::campaign()), data::open)?;
        let level = args.level.as_ref().map(|name| mission.find(name)).transpose()?;
        start(mission, level, &args.rules, usual)
    })
}

pub fn arena(args: &ArenaArgs) -> Result<(), Error> {
    args.window.open_recorded(&args.record.record, |usual| {
        let rules = args.rules.over(Rules { seed: clock::seed(), ..usual });
        let mission = match &args.map {
            None => Mission::arena_tour(rules.seed),
            Some(map) => Mission::open(args::seeded(map, rules.seed))?,
        };
        mission.layout(0)?;
        start(mission, None, &args.rules, rules)
    })
}

pub fn replay(args: &ReplayArgs) -> Result<(), Error> {
    args.window.open(|_| {
        let mut viewing = Viewing::new(app::replays::read(&args.file)?);
        viewing.seek(args.seek.unwrap_or(0) as u32);
        Ok(Opening::Remote(Session::Replay(Box::new(viewing))))
    })
}

pub fn edit(args: &EditArgs) -> Result<(), Error> {
    args.window.open(|_| {
        let home = Home::of_user();
        let session = args.map.as_ref().map_or_else(
            || Ok(EditorSession::blank(&home, false)),
            |map| EditorSession::open(&home, map, args.level.as_deref()),
        );
        session.map(|session| Opening::Editor(Box::new(session)))
    })
}

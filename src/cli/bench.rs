use std::io::{self, Write};

use glam::{UVec2, Vec2};
use serde::Serialize;
use winze_platform::clock::Instant;
use winze_platform::storage;
use winze_render::{Gpu, Offscreen};
use winze_scene::{DEFAULT_FOV, Quality};
use winze_sim::game::PilotKind;
use winze_sim::{Command, Rules};
use winze_world::View;

use super::args::{self, MapArgs};
use super::{percentile, print_json};
use crate::app::{Error, FrameComposer, ViewerState};

/// The flight is sampled this many ticks apart, so that few frames cover much of the mine.
const TICKS_PER_FRAME: u32 = 16;
/// Untimed frames at the start, in which a driver compiles its shaders.
const WARM_UP: u32 = 3;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The frames' size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = args::size)]
    size: UVec2,
    /// How well they are drawn [default: as the game would begin on this adapter]
    #[arg(long, value_enum)]
    quality: Option<Quality>,
    /// How many frames to time, a quarter of a second of the autopilot's flight apart
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Draw all that is in the frustum, to see what the portals save
    #[arg(long)]
    no_portals: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Medians, but for the percentile and the load.
#[derive(Serialize)]
struct Report {
    adapter: String,
    load_ms: f64,
    frame_ms: f64,
    frame_ms_p99: f64,
    /// The part of a frame that is spent before the adapter gets it.
    cpu_ms: f64,
    walk_us: f64,
    sectors_drawn: u32,
    draw_calls: u32,
    peak_memory_mb: Option<u64>,
}

pub fn run(args: &Args) -> Result<(), Error> {
    let loading = Instant::now();
    let mut game =
        args.map.start(Rules { invulnerable: true, ..Rules::default() })?.flown_by(PilotKind::Auto);
    let mut composer = FrameComposer::new(args.size, DEFAULT_FOV);
    let gpu = Gpu::headless()?;
    let quality = args.quality.unwrap_or(gpu.default_quality());
    let mut target = Offscreen::new(&gpu, args.size, quality)?;
    let mut viewer_state = ViewerState::prepare(game.level(), super::data::OWNED.look(), 0);
    composer.frame.scenery = Some(viewer_state.scene.scenery.clone());
    target.draw(&composer.frame)?;
    let load_ms = loading.elapsed().as_secs_f64() * 1e3;

    let mut view = View::default();
    let [mut frame_ms, mut cpu_ms, mut walk_us, mut sectors, mut draw_calls] =
        [const { Vec::new() }; 5];
    for frame in 0..WARM_UP + args.frames {
        let camera = composer.player_camera(&game.view(0), 1.0, Vec2::ZERO);
        viewer_state.scene.ignores_portals = args.no_portals;
        let start = Instant::now();
        composer.compose(&mut viewer_state, &game, camera, true, 1.0);
        composer.add_hud(&viewer_state, &game);
        let mut handed_over = start;
        let calls = target.draw_telling(&composer.frame, || handed_over = Instant::now())?;
        let drawn = Instant::now();
        view.walk(game.level().world(), &camera, game.gates());
        if frame < WARM_UP {
            continue;
        }
        walk_us.push(drawn.elapsed().as_secs_f64() * 1e6);
        frame_ms.push((drawn - start).as_secs_f64() * 1e3);
        cpu_ms.push((handed_over - start).as_secs_f64() * 1e3);
        sectors.push(composer.frame.sectors_drawn as f64);
        draw_calls.push(calls as f64);

        for _ in 0..TICKS_PER_FRAME {
            game.advance(&Command::default());
            viewer_state.take_events(&game);
        }
        if game.outcome().is_some() {
            game = game.restarted();
            viewer_state.reset();
        }
    }

    let report = Report {
        adapter: gpu.name(),
        load_ms,
        frame_ms: percentile(&mut frame_ms, 0.5),
        frame_ms_p99: percentile(&mut frame_ms, 0.99),
        cpu_ms: percentile(&mut cpu_ms, 0.5),
        walk_us: percentile(&mut walk_us, 0.5),
        sectors_drawn: percentile(&mut sectors, 0.5) as u32,
        draw_calls: percentile(&mut draw_calls, 0.5) as u32,
        peak_memory_mb: storage::peak_memory().map(|bytes| bytes / 1_000_000),
    };
    if args.json { print_json(&report) } else { Ok(print_plainly(&report)?) }
}

fn print_plainly(report: &Report) -> io::Result<()> {
    let Report {
        adapter,
        load_ms,
        frame_ms,
        frame_ms_p99,
        cpu_ms,
        walk_us,
        sectors_drawn,
        draw_calls,
        ..
    } = report;
    writeln!(
        io::stdout(),
        "adapter        {adapter}\nload_ms        {load_ms:.0}\nframe_ms       {frame_ms:.2}\n\
         frame_ms_p99   {frame_ms_p99:.2}\nwalk_us        {walk_us:.1}\nsectors_drawn  {sectors_drawn}\n\
         draw_calls     {draw_calls}\ncpu_ms         {cpu_ms:.2}"
    )?;
    report.peak_memory_mb.map_or(Ok(()), |peak| writeln!(io::stdout(), "peak_memory_mb {peak}"))
}

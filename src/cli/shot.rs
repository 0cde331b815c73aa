use std::path::PathBuf;

use glam::{UVec2, Vec2, Vec3};
use winze_platform::storage;
use winze_render::{Gpu, Offscreen};
use winze_scene::{DEFAULT_FOV, Quality, Shading};
use winze_sim::game::{Game, PilotKind};
use winze_sim::{Command, PlayerId};
use winze_world::{Camera, Place, math};

use super::args::{self, MapArgs, PlayerArgs, RoundArgs, RuleArgs};
use super::{data, outputs, print_json};
use crate::app::{Error, FrameComposer, ViewerState};
use crate::ui::{Inspector, Overlay};

/// How far outside its sector an eye may be, in units, and still be taken to mean that sector.
const STRAY: f32 = 0.5;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The picture to write
    #[arg(long, value_name = "FILE.png", value_parser = outputs::output)]
    out: PathBuf,
    /// Look from this sector, not from the ship
    #[arg(long, value_name = "N")]
    sector: Option<u32>,
    /// The eye's position in that sector [default: its middle]
    #[arg(long, value_name = "X,Y,Z", requires = "sector", allow_hyphen_values = true, value_parser = args::vector)]
    at: Option<Vec3>,
    /// The direction to look in [default: the ship's]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = args::direction)]
    forward: Option<Vec3>,
    /// The direction of the picture's top
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = args::direction)]
    up: Option<Vec3>,
    /// The picture's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = args::size)]
    size: UVec2,
    /// The vertical field of view
    #[arg(long, value_name = "DEGREES", default_value_t = DEFAULT_FOV, value_parser = args::field_of_view)]
    fov: f32,
    /// How well it is drawn
    #[arg(long, value_enum, default_value_t = Quality::High)]
    quality: Quality,
    /// Show the whole map from outside
    #[arg(long, conflicts_with_all = ["sector", "forward", "up"])]
    birds_eye: bool,
    /// What to draw over the bird's-eye view
    #[arg(long, value_enum, value_delimiter = ',', requires = "birds_eye")]
    overlay: Vec<Overlay>,
    /// Show this robot's view cone and sphere chain, and why it does not see the ship
    #[arg(long, value_name = "ID", requires = "birds_eye")]
    select: Option<u32>,
    /// Close in on the selected robot, or else on the ship or the arena's opponent
    #[arg(long, requires = "birds_eye")]
    follow: bool,
    /// Let the autopilot play for this long first
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = args::ticks)]
    after: u64,
    /// Draw walls and doors only; each pixel is 1 + its sector, as red x 65536 + green x 256 + blue
    #[arg(long)]
    ids: bool,
    /// Draw walls, doors and overlays only, in their pictures' own colours and first frames, with no light
    #[arg(long, conflicts_with = "ids")]
    flat: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    round: RoundArgs,
    #[command(flatten)]
    players: PlayerArgs,
    /// The player whose view it is, counted from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    viewer: PlayerId,
}

impl Args {
    /// How the walls are drawn, if nothing else is.
    fn walls_alone(&self) -> Option<Shading> {
        self.ids.then_some(Shading::Ids).or(self.flat.then_some(Shading::Flat))
    }
}

pub fn run(args: &Args) -> Result<(), Error> {
    let mut playthrough = args.map.playthrough(args.rules.rules(), false)?;
    outputs::check([&args.out], playthrough.campaign.mission.sources())?;
    outputs::warn_of_other_ending(&args.out, "png");
    args.players.apply(&mut playthrough, &args.map)?;
    args.rules.warn_of_ignored(&playthrough.game);
    args.round.apply(&mut playthrough.game, &args.map)?;
    let mut game = playthrough.game.flown_by(PilotKind::Auto);
    if args.viewer >= game.player_count() {
        return Err(Error::Input(format!(
            "--viewer: there is no player {}: the last is {}",
            args.viewer,
            game.player_count() - 1
        )));
    }

    // Before any long work, so that a picture that is too large is refused at once.
    let gpu = Gpu::headless()?;
    gpu.check_picture(args.size)?;
    let mut target = if args.walls_alone().is_some() {
        Offscreen::unencoded(&gpu, args.size)
    } else {
        Offscreen::new(&gpu, args.size, args.quality)
    }?;

    let mut viewer_state =
        ViewerState::prepare(game.level(), data::OWNED.look().filter(|_| !args.ids), args.viewer);
    let mut composer = FrameComposer::new(args.size, args.fov);
    composer.frame.smooths_pictures = data::SETTINGS.smooths_pictures;

    while game.tick() < args.after && game.outcome().is_none() {
        game.advance(&Command::default());
        viewer_state.take_events(&game);
    }
    compose(args, &game, &mut viewer_state, &mut composer)?;
    let draw_calls = target.draw(&composer.frame)?;
    let png = target.picture()?.to_png();
    png.and_then(|png| storage::replace_file(&args.out, &png))
        .map_err(Error::writing(&args.out))?;
    print_json(
        &serde_json::json!({ "sectors_drawn": composer.frame.sectors_drawn, "draw_calls": draw_calls }),
    )
}

fn compose(
    args: &Args,
    game: &Game,
    viewer_state: &mut ViewerState,
    composer: &mut FrameComposer,
) -> Result<(), Error> {
    let (viewer, aspect) = (&game.view(args.viewer), composer.ui.aspect());
    if args.birds_eye {
        let mut inspector = Inspector::new(game, aspect);
        if let Some(id) = args.select.filter(|&id| game.robots().iter().all(|robot| robot.id != id))
        {
            return Err(Error::Input(format!(
                "--select: there is no robot {id}, or it has been destroyed"
            )));
        }
        inspector.selected = args.select;
        inspector.shown = Default::default();
        for &overlay in args.overlay.iter() {
            inspector.shown[overlay as usize] = true;
        }
        if args.follow {
            inspector.toggle_following(viewer);
        }
        if let Some(shading) = args.walls_alone() {
            let camera = inspector.aim(viewer, aspect);
            viewer_state.scene.compose_birds_eye(
                viewer,
                camera,
                inspector.ceiling,
                shading,
                1.0,
                &mut composer.frame,
            );
        } else {
            composer.compose_birds_eye(viewer_state, game, &mut inspector, 1.0, None);
        }
        return Ok(());
    }

    let cockpit = composer.player_camera(viewer, 1.0, Vec2::ZERO);
    let own_up = if args.forward.is_some() { Vec3::Y } else { cockpit.orientation * Vec3::Y };
    let orientation = math::facing(
        args.forward.unwrap_or(cockpit.orientation * Vec3::NEG_Z),
        args.up.unwrap_or(own_up),
    );
    let place =
        args.sector.map(|sector| eye(game, sector, args.at)).transpose().map_err(Error::Input)?;
    let camera = Camera::new(place.unwrap_or(cockpit.place), orientation, args.fov, aspect);
    if let Some(shading) = args.walls_alone() {
        viewer_state.scene.compose_walls(game, camera, shading, &mut composer.frame);
    } else {
        composer.compose(viewer_state, game, camera, place.is_none(), 1.0);
        if place.is_none() {
            composer.add_hud(viewer_state, game);
        }
    }
    Ok(())
}

fn eye(game: &Game, sector: u32, at: Option<Vec3>) -> Result<Place, String> {
    let world = game.level().world();
    let centre = world.centre(
        args::check_sector(game.level(), sector).map_err(|cause| format!("--sector: {cause}"))?,
    );
    let at = at.unwrap_or(centre.at);
    if world.holds(sector, at) || world.holds(sector, at.move_towards(centre.at, STRAY)) {
        return Ok(Place { sector, at });
    }
    let Vec3 { x, y, z } = centre.at;
    Err(format!(
        "--at: {},{},{} is outside sector {sector}, whose middle is {x:.1},{y:.1},{z:.1}",
        at.x, at.y, at.z
    ))
}

//! The bird's-eye camera as a tool: what it shows, whom it follows, and how fast play runs.

use glam::{Vec2, Vec3, Vec4, vec2};
use strum::{EnumCount, EnumIter, IntoEnumIterator};
use winze_map::Layout;
use winze_scene::{self as scene, BirdsEye};
use winze_sim::game::{Avatar, Game, PlayerView, State};
use winze_sim::mine::{AiState, Robot};
use winze_world::{Camera, View};

use super::canvas::{Align, CAUTION, Canvas, DANGER, INK, QUIET};
use super::marks::{self, Projector};
use super::text::text_width;
use crate::input::Action;

/// Slow motion's fraction of full speed.
const SLOW: f32 = 0.2;
/// How far one press moves the cut, in units.
const CUT_STEP: f32 = 25.0;
const ROW: f32 = 19.0;
const PLATE: Vec4 = Vec4::new(0.002, 0.004, 0.008, 0.995);

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumIter, clap::ValueEnum)]
pub enum Overlay {
    /// Sectors and their numbers
    Sectors,
    /// Portals
    Portals,
    /// Bounding spheres
    Spheres,
    /// The player's view, and the sectors that the portal walk drew
    View,
    /// Each robot's state, sight line, last known position and who told it; or the opponent's plan
    Minds,
}

impl Overlay {
    fn legend(self) -> (&'static str, Vec4) {
        match self {
            Self::Sectors => ("SECTORS", marks::SECTOR),
            Self::Portals => ("PORTALS", marks::PORTAL),
            Self::Spheres => ("BOUNDING SPHERES", marks::SPHERE),
            Self::View => ("WHAT YOUR VIEW DRAWS", marks::DRAWN),
            Self::Minds => ("MINDS", INK),
        }
    }
}

pub struct Inspector {
    pub camera: BirdsEye,
    pub running: bool,
    pub slow: bool,
    /// It shows a replay or others' game, whose pace is not its own to set.
    pub only_watches: bool,
    pub shown: [bool; Overlay::COUNT],
    /// A robot's id.
    pub selected: Option<u32>,
    /// The camera moves with the selected robot, or else with the ship; in an arena, with the opponent.
    following: bool,
    /// Sectors whose middle is higher than this are left out.
    pub ceiling: f32,
    /// The ship's view, walked again for its overlay and its count.
    view: View,
}

impl Inspector {
    pub fn new(game: &Game, aspect: f32) -> Self {
        let mut shown = [false; Overlay::COUNT];
        shown[Overlay::Minds as usize] = true;
        Self {
            camera: whole_map(game, aspect),
            running: false,
            slow: false,
            only_watches: false,
            shown,
            selected: None,
            following: false,
            ceiling: f32::INFINITY,
            view: View::default(),
        }
    }

    /// Game seconds for each real one.
    pub fn pace(&self) -> f32 {
        match (self.running, self.slow) {
            (false, _) => 0.0,
            (true, true) => SLOW,
            (true, false) => 1.0,
        }
    }

    pub fn frame_whole_map(&mut self, game: &Game, aspect: f32) {
        self.camera = whole_map(game, aspect);
        (self.following, self.ceiling) = (false, f32::INFINITY);
    }

    fn selection<'a>(&self, game: &'a Game) -> Option<&'a Robot> {
        game.robots().iter().find(|robot| Some(robot.id) == self.selected)
    }

    fn subject(&self, viewer: &PlayerView) -> Vec3 {
        match viewer.avatar {
            Avatar::Ship(..) => {
                self.selection(viewer.game).map_or(viewer.eye, |robot| robot.body.place).at
            }
            Avatar::Soldier(_, duel) => Layout::in_world(duel.rival(viewer.id).stance.at, 0.0),
        }
    }

    /// Goes through the robots from the nearest to the ship outward, and then to none.
    pub fn select_next(&mut self, viewer: &PlayerView) {
        let game = viewer.game;
        let rank =
            |robot: &Robot| (robot.body.place.at.distance(viewer.eye.at).to_bits(), robot.id);
        let present = self.selection(game).map(rank);
        let further = game.robots().iter().map(rank).filter(|&rank| Some(rank) > present);
        self.selected = further.min().map(|(_, id)| id);
    }

    pub fn toggle_following(&mut self, viewer: &PlayerView) {
        self.following = !self.following;
        if self.following {
            self.camera.close_in(self.subject(viewer));
        }
    }

    /// Lowers the cut by `steps`, or raises it. The first cut is just above the subject.
    pub fn cut(&mut self, viewer: &PlayerView, steps: f32) {
        let game = viewer.game;
        if viewer.is_on_foot() {
            return;
        }
        let heights = || {
            game.level().world().sector_ids().map(|sector| game.level().world().centre(sector).at.y)
        };
        let (bottom, top) =
            (heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max));
        self.ceiling = match self.ceiling - steps * CUT_STEP {
            f32::INFINITY if steps > 0.0 => {
                (self.subject(viewer).y + CUT_STEP).min(top - 0.01).max(bottom)
            }
            height if height >= top => f32::INFINITY,
            height => height.max(bottom),
        };
    }

    /// The camera for this frame.
    pub fn aim(&mut self, viewer: &PlayerView, aspect: f32) -> Camera {
        self.camera.track(self.following.then(|| self.subject(viewer)));
        self.camera.camera(aspect)
    }

    /// With `frame_ms`, the legend is drawn too.
    pub fn draw_marks(
        &mut self,
        canvas: &mut Canvas,
        viewer: &PlayerView,
        camera: &Camera,
        cockpit: &Camera,
        frame_ms: Option<f32>,
    ) {
        let game = viewer.game;
        self.view.walk(game.level().world(), cockpit, game.gates());
        let tables = frame_ms.map(|frame_ms| self.legend(canvas, game, frame_ms));
        let panels = tables.iter().flatten().map(Table::corners).collect();
        let projector = &mut Projector::new(canvas, camera, viewer, self.ceiling);
        projector.panels = panels;
        // Its label has the first claim to the room.
        let selected = game.mine().zip(self.selection(game));
        if let Some((mine, robot)) = selected {
            projector.chain(mine, robot);
            projector.verdict(mine, robot);
        }
        for overlay in Overlay::iter().filter(|&overlay| self.shown[overlay as usize]) {
            match overlay {
                Overlay::Sectors => projector.sectors(),
                Overlay::Portals => projector.portals(),
                Overlay::Spheres => projector.spheres(),
                Overlay::View => projector.view(cockpit, &self.view),
                Overlay::Minds => match game.state() {
                    State::Mine(_) => projector.minds(),
                    State::Arena(layout, duel) => projector.plan(layout, duel),
                },
            }
        }
        match game.state() {
            State::Mine(mine) => projector.landmarks(mine),
            State::Arena(layout, duel) => projector.soldiers(layout, duel),
        }
        for table in tables.iter().flatten() {
            table.draw(canvas);
        }
    }

    /// The keys on the left, and the counters and the meaning of the colours on the right.
    fn legend(&self, canvas: &Canvas, game: &Game, frame_ms: f32) -> [Table; 2] {
        let lit = |on: bool| if on { CAUTION } else { QUIET };
        let state = if self.running {
            ("", "PLAY IS RUNNING", DANGER)
        } else {
            ("", "PLAY IS PAUSED", INK)
        };
        let legend = canvas.legend;
        let switches = Action::iter().skip(Action::ShowSectors as usize);
        let overlays = Overlay::iter().zip(switches).map(|(overlay, action)| {
            let (name, colour) = overlay.legend();
            (legend.name(action), name, if self.shown[overlay as usize] { colour } else { QUIET })
        });
        let (cutting, flying) =
            (legend.names(&[Action::CutLower, Action::CutHigher]), legend.flying());
        let cut = if self.ceiling.is_finite() {
            format!("CUT AWAY ABOVE {:.0}", self.ceiling)
        } else {
            "CUT AWAY".into()
        };
        let mining = [
            (
                legend.name(Action::SelectRobot),
                "SELECT A ROBOT",
                lit(self.selection(game).is_some()),
            ),
            (cutting.as_str(), cut.as_str(), lit(self.ceiling.is_finite())),
        ];
        let keys = [
            (flying.as_str(), "FLY, AS IN THE SHIP", QUIET),
            (legend.name(Action::Follow), "FOLLOW", lit(self.following)),
            (legend.name(Action::Recentre), "WHOLE MAP", QUIET),
        ];
        let pace = [
            (legend.name(Action::RunPlay), "RUN", lit(self.running)),
            (legend.name(Action::SlowMotion), "SLOW MOTION", lit(self.slow)),
            (legend.name(Action::OneTick), "ONE TICK", QUIET),
            (legend.name(Action::BirdsEye), "BACK TO PLAY", INK),
        ];
        let mining = mining.into_iter().filter(|_| game.mine().is_some());
        let is_in_play = |_: &_| !self.only_watches;
        let (state, pace) =
            ([state].into_iter().filter(is_in_play), pace.into_iter().filter(is_in_play));
        let left: Vec<_> = state.chain(overlays).chain(mining).chain(keys).chain(pace).collect();
        let top = 12.0 - canvas.corner().y;
        let left = Table::new(vec2(12.0 - canvas.hud_corner().x, top), &left);

        let mut counters = vec![
            (format!("{frame_ms:.1}"), "MS A FRAME"),
            (self.view.sectors_drawn().count().to_string(), "SECTORS YOUR VIEW DRAWS"),
        ];
        if let Some(counts) =
            game.mine().filter(|_| !self.only_watches).map(|_| game.sight_counts())
        {
            counters.extend([
                (counts.lines.to_string(), "SIGHT LINES THIS TICK"),
                (counts.spheres.to_string(), "SPHERES TESTED"),
                (counts.ruled_out.to_string(), "LINES THAT THEY RULE OUT"),
                (counts.walks.to_string(), "EXACT WALKS"),
            ]);
        }
        let counters = counters.iter().map(|(value, name)| (value.as_str(), *name, QUIET));
        let right: Vec<_> = counters.chain(self.meanings(game)).collect();
        [left, Table::new(vec2(canvas.hud_corner().x - 12.0 - TABLE_WIDTH, top), &right)]
    }

    /// What the marks that are shown stand for.
    fn meanings<'a>(&self, game: &Game) -> Vec<(&'a str, &'a str, Vec4)> {
        let colour = |state| scene::state_colour(state).extend(1.0);
        let mut rows = match game.state() {
            _ if !self.shown[Overlay::Minds as usize] => Vec::new(),
            State::Mine(_) => vec![
                ("--", "SEES YOU", colour(AiState::Attack)),
                ("X", "WHERE IT THINKS YOU ARE", colour(AiState::Seek)),
                ("- -", "THE WAY THAT IT WILL GO", colour(AiState::Seek)),
                (">", "TOLD BY A PEER", colour(AiState::Follow)),
            ],
            State::Arena(..) => vec![
                ("--", "HE SEES YOU", DANGER),
                ("X", "WHERE HE THINKS YOU ARE", CAUTION),
                ("#", "THE TRACED LINE", marks::duel::TRACED),
                ("--", "HIS ROUTE", marks::duel::ROUTE),
                ("--", "HIS COVER LINE", marks::duel::COVER_LINE),
            ],
        };
        if self.shown[Overlay::Portals as usize] && game.mine().is_some() {
            rows.push(("[ ]", "A PORTAL THAT BLOCKS SIGHT", CAUTION));
        }
        if self.selection(game).is_some() {
            rows.extend([
                ("<)", "ITS VIEW CONE AND RANGE", marks::CONE),
                ("( )", "ITS SPHERE CHAIN", marks::DRAWN),
                ("( )", "BREAKS THE CHAIN", DANGER),
                ("- -", "ITS LINE TO YOU", Vec4::ONE),
            ]);
        }
        rows
    }
}

fn whole_map(game: &Game, aspect: f32) -> BirdsEye {
    let frame = if game.duel().is_some() { BirdsEye::overhead } else { BirdsEye::framing };
    frame(game.level().world(), aspect)
}

const TABLE_WIDTH: f32 = 300.0;

/// Rows of a key, its meaning and their colour.
struct Table {
    top_left: Vec2,
    rows: Vec<(String, String, Vec4)>,
}

impl Table {
    fn new(top_left: Vec2, rows: &[(&str, &str, Vec4)]) -> Self {
        Self {
            top_left,
            rows: rows
                .iter()
                .map(|&(key, text, colour)| (key.into(), text.into(), colour))
                .collect(),
        }
    }

    fn corners(&self) -> [Vec2; 2] {
        [self.top_left, self.top_left + vec2(TABLE_WIDTH, ROW * (self.rows.len() as f32 + 0.6))]
    }

    fn draw(&self, canvas: &mut Canvas) {
        let widest =
            self.rows.iter().map(|row| text_width(&row.0, 9.0)).fold(44.0, f32::max).min(100.0);
        let Vec2 { x: left, y: top } = self.top_left;
        canvas.fill(self.top_left, self.corners()[1], PLATE);
        for (index, &(ref key, ref text, colour)) in self.rows.iter().enumerate() {
            let y = top + ROW * (index as f32 + 0.8);
            canvas.fitted(
                key,
                vec2(left + 8.0 + widest, y),
                Align::Right,
                9.0,
                widest,
                INK.lerp(colour, 0.5),
            );
            canvas.fitted(
                text,
                vec2(left + 20.0 + widest, y),
                Align::Left,
                9.0,
                TABLE_WIDTH - 24.0 - widest,
                colour,
            );
        }
    }
}

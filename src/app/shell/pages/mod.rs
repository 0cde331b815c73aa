//! Every menu, as a page made from the shell's state.

mod browser;
mod controls;
mod ending;
mod host;
mod options;
mod play;
mod replays;
mod saves;
mod stored_files;
mod title;
mod together;

use std::collections::BTreeMap;
use std::path::PathBuf;

use winze_map::tuning::Stat;
use winze_mission::Mission;
use winze_net::{Order, Ticket};

use super::tasks::Destination;
use super::web::{ImportResult, WebPage};
use super::{Role, Shell};
use crate::app::WayIn;
use crate::app::editor_session::AutosaveSummary;
use crate::app::link::GeneratedMine;
use crate::app::replays::{Listed as ListedReplay, Shelf};
use crate::app::saves::Listed;
use crate::input::{Action, Control, Device, Response};
use crate::settings::{Section, Setting};
use crate::ui::menu::{self, Cursor};
use crate::ui::{CAUTION, DANGER};

pub use browser::Folder;
pub use host::{Dial, HostPlan};

type Page = menu::Page<MenuAction>;
type Row = menu::Row<MenuAction>;

/// The widths of pages, in the canvas's units.
const NARROW: f32 = 340.0;
const MEDIUM: f32 = 520.0;
const WIDE: f32 = 720.0;

#[derive(Clone)]
pub enum Screen {
    Title,
    NewGame {
        mission: Mission,
        level: usize,
    },
    NewDuel {
        arena: usize,
    },
    /// The seed as it is typed, or else the one that is offered.
    RandomMine {
        seed: String,
        offered: u64,
        size: usize,
    },
    Together,
    Host(HostPlan),
    LocalGames {
        only_watches: bool,
    },
    Ticket {
        typed: String,
        only_watches: bool,
    },
    Connecting,
    Players,
    /// It has no page: the line is typed over the game.
    Chat(String),
    Disconnected {
        reason: String,
        way_in: Option<Box<WayIn>>,
        has_played: bool,
        /// The player has been left in the mine.
        can_go_on: bool,
    },
    Replays(Vec<(Shelf, Vec<ListedReplay>)>),
    /// A setting that is a text.
    Typing(&'static Setting, String),
    Editor(Vec<AutosaveSummary>),
    Briefing,
    Browser(Folder),
    Scores,
    Pause,
    /// The end of a level or a round, won or lost.
    Tally,
    /// After the last mine, in this order.
    Epilogue,
    Totals,
    Credits,
    Help,
    PitchQuestion,
    /// Comes before the first use of the bird's eye in a run.
    BirdsEyeWarning,
    Load,
    Save,
    /// Chooses a save to take out of the browser.
    Download,
    /// Every file in the browser's store, with its size in bytes.
    StoredFiles(Vec<(u64, PathBuf)>),
    ImportReport(Vec<ImportResult>),
    Naming(String),
    Settings,
    Options(Section),
    Bindings(Device),
    /// Waits for a key, a button or an axis. An axis counts once it has moved from where it was.
    Capture {
        action: Action,
        device: Device,
        slot: usize,
        at_rest: BTreeMap<Control, f32>,
    },
    Axes,
    Axis(Control),
    Confirm {
        question: String,
        answer: &'static str,
        on_choose: Box<MenuAction>,
    },
    Report {
        heading: &'static str,
        lines: Vec<String>,
    },
    NotSaved {
        cause: String,
        destination: Destination,
    },
}

/// What a row does.
#[derive(Clone)]
pub enum MenuAction {
    Open(Screen),

    Back,
    Confirmed(Box<MenuAction>),
    Campaign,
    /// `None` is where it was last.
    Browse(Option<PathBuf>),
    OpenFile(PathBuf),
    /// One that the browser keeps, and that can be deleted.
    OpenKept(PathBuf),
    DeleteMission(PathBuf),
    PickFiles,
    ListStoredFiles,
    /// Downloads it, or asks to delete it.
    StoredFile(PathBuf),
    DeleteStoredFile(PathBuf),
    DownloadBackup,
    /// The folder that has Descent's data.
    UseData(PathBuf),
    Download(Listed),
    Copy(String),
    Paste,
    SetText(&'static Setting, String),
    Plan(Dial),
    Host(HostPlan),
    /// With whether he only watches.
    Join(Ticket, bool),
    JoinAgain(Box<WayIn>),
    ToggleWatching,
    Give(Order),
    ListReplays,
    Watch(PathBuf),
    DeleteReplay(PathBuf),
    KeepReplay {
        downloads: bool,
    },
    /// With how many there are.
    ChooseLevel(usize),
    Start(Mission, Option<usize>),
    StartDuel(String),
    StartRandom(GeneratedMine),
    EditBlank {
        is_arena: bool,
    },
    EditLevel(Mission, usize),
    ListAutosaves,
    EditAutosave(PathBuf),
    ReturnToEditor,
    Load(Listed),
    SaveOver(Listed),
    SaveAs(String),
    Delete(Listed),
    NextLevel,
    UseBirdsEye,
    Buy(Stat),
    Restart,
    SaveAndLeave(Destination),
    Leave(Destination),
    InvertPitch(bool),
    Set(&'static Setting),
    SetAxis(Control, &'static Setting<Response>),
    Bind(Action, Device),
    ResetBindings(Device),
}

impl Screen {
    /// Whether play brings it up by itself, while the player may still be fighting.
    pub fn comes_unasked(&self) -> bool {
        matches!(
            self,
            Self::Tally | Self::PitchQuestion | Self::BirdsEyeWarning | Self::Disconnected { .. }
        )
    }

    /// Where the cursor starts, if not at the top.
    pub fn first_row(&self) -> Option<usize> {
        if let Self::Browser(folder) = self { Some(folder.first_row()) } else { None }
    }
}

fn back() -> Row {
    Row::button("BACK", MenuAction::Back)
}

fn opens(label: &str, screen: Screen) -> Row {
    Row::button(label, MenuAction::Open(screen))
}

fn copies_link(mine: GeneratedMine, page: &WebPage) -> Row {
    let link = mine.link(&page.address);
    Row::button("COPY THE LINK TO THIS MINE", MenuAction::Copy(link.clone())).helped(&link)
}

/// A row that asks before it acts.
fn asks(label: &'static str, question: &str, on_choose: MenuAction) -> Row {
    opens(
        label,
        Screen::Confirm {
            question: question.into(),
            answer: label,
            on_choose: Box::new(on_choose),
        },
    )
}

impl Shell {
    /// The topmost menu.
    pub(super) fn page(&self) -> Option<Page> {
        let (screen, cursor) = self.menus.screens.last()?;
        Some(match screen {
            Screen::Title => self.title_page(),
            Screen::NewGame { mission, level } => self.new_game_page(mission, *level),
            Screen::NewDuel { arena } => self.new_duel_page(*arena),
            Screen::RandomMine { seed, offered, size } => {
                self.random_mine_page(seed, *offered, *size)
            }
            Screen::Together => self.together_page(),
            Screen::Host(plan) => self.host_page(plan),
            Screen::LocalGames { only_watches } => self.local_games_page(*only_watches),
            Screen::Ticket { typed, only_watches } => self.ticket_page(typed, *only_watches),
            Screen::Connecting => {
                Page::new("CONNECTING", NARROW, vec![Row::button("CANCEL", MenuAction::Back)])
            }
            Screen::Players => self.players_page()?,
            Screen::Chat(_) => return None,
            Screen::Disconnected { reason, way_in, has_played, can_go_on } => {
                together::disconnected_page(reason, way_in.as_deref(), *has_played, *can_go_on)
            }
            Screen::Replays(shelves) => self.replays_page(shelves),
            Screen::Typing(option, text) => self.typing_page(option, text),
            Screen::Pause if self.is_online() => self.online_menu_page()?,
            Screen::Pause if self.activity.play()?.role == Role::ReplayViewer => {
                self.viewing_menu_page()
            }
            Screen::Editor(autosaves) => title::editor_page(autosaves),
            Screen::Briefing => play::briefing_page(self.activity.play()?),
            Screen::Pause | Screen::Tally if self.activity.has_editor() => {
                play::test_flight_page(self.activity.play()?)
            }
            Screen::Browser(folder) => folder.page(),
            Screen::Scores => self.scores_page(),
            Screen::Pause => play::pause_page(self.activity.play()?, self.web.as_ref()),
            Screen::Tally => play::tally_page(self.activity.play()?),
            Screen::Epilogue => ending::epilogue_page(self.activity.play()?),
            Screen::Totals => ending::totals_page(self.activity.play()?),
            Screen::Credits => ending::credits_page(self.activity.play()?),
            Screen::Help => self.help_page(),
            Screen::PitchQuestion => self.pitch_page(),
            Screen::BirdsEyeWarning => play::birds_eye_page(),
            Screen::Load => self.load_page(cursor),
            Screen::Save => self.save_page(cursor),
            Screen::Download => self.download_page(cursor),
            Screen::StoredFiles(files) => self.web.as_ref()?.stored_files_page(files),
            Screen::ImportReport(results) => stored_files::import_report_page(results),
            Screen::Naming(name) => self.naming_page(name),
            Screen::Settings => self.settings_page(),
            Screen::Options(Section::Descent) => self.descent_page(),
            Screen::Options(section) => self.options_page(*section),
            Screen::Bindings(device) => self.bindings_page(*device),
            Screen::Capture { action, device, .. } => controls::capture_page(*action, *device),
            Screen::Axes => self.axes_page(),
            Screen::Axis(axis) => self.axis_page(axis),
            Screen::Confirm { question, answer, on_choose } => {
                let rows =
                    vec![back(), Row::button(answer, MenuAction::Confirmed(on_choose.clone()))];
                Page::new("ARE YOU SURE?", MEDIUM, rows).prefaced(question).coloured(CAUTION)
            }
            Screen::Report { heading, lines } => {
                // Where there are several, each has a row, and is read whole under the list.
                let (text, listed) =
                    if let [only] = &lines[..] { (&only[..], &[][..]) } else { ("", &lines[..]) };
                let row = |line: &String| {
                    Row::button(
                        line.split_once(": ").map_or(line, |(_, rest)| rest),
                        MenuAction::Back,
                    )
                    .helped(line)
                };
                let rows = [Row::button("GO ON", MenuAction::Back)]
                    .into_iter()
                    .chain(listed.iter().map(row));
                Page::new(heading, WIDE, rows.collect()).prefaced(text).coloured(CAUTION)
            }
            Screen::NotSaved { cause, destination } => {
                let again = MenuAction::Confirmed(Box::new(MenuAction::SaveAndLeave(*destination)));
                let rows = vec![
                    Row::button("TRY AGAIN", again),
                    Row::button("LEAVE WITHOUT SAVING", MenuAction::Leave(*destination)),
                    back(),
                ];
                let text = format!("{cause}\nYour earlier saves are unharmed.");
                Page::new("NOT SAVED", WIDE, rows).prefaced(&text).coloured(DANGER)
            }
        })
    }

    /// The same, and its cursor, which is put on one of its rows first.
    pub(super) fn settled_page(&mut self) -> Option<(Page, Cursor)> {
        let (page, corner) = (self.page()?, self.composer.ui.corner());
        let cursor = &mut self.menus.screens.last_mut()?.1;
        let before = cursor.row();
        cursor.settle(&page, corner);
        let cursor = *cursor;
        // What stands beside the rows depends on the cursor.
        Some((if before == cursor.row() { page } else { self.page()? }, cursor))
    }
}

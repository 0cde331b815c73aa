//! What choosing a row of a menu does.

use strum::IntoEnumIterator;
use winze_map::{files, printable};
use winze_mission::Mission;
use winze_platform::{clock, storage};
use winze_sim::RuleChange;

use super::pages::{Folder, MenuAction, Screen};
use super::tasks::Task;
use super::web::PageRequest;
use super::{Activity, ClipboardRequest, Role, Shell};
use crate::app::EditorSession;
use crate::app::play::PlayIo;
use crate::app::saves::{self, Slot};
use crate::input::{Action, Bindings, Input, Response};
use crate::settings::{Section, Setting, SettingValue};
use crate::ui::Lessons;
use crate::ui::menu::{Cursor, Gesture};

fn turn<T>(option: &Setting<T>, holder: &mut T, gesture: Gesture) {
    match gesture {
        Gesture::Step(steps) => option.step(holder, steps),
        Gesture::Slide(fraction) => option.slide(holder, fraction),
        Gesture::Press(_) | Gesture::Clear(_) => {}
    }
}

impl Shell {
    pub(super) fn open(&mut self, screen: Screen) {
        if matches!(screen, Screen::Title | Screen::Load | Screen::Save | Screen::Download) {
            self.menus.saves = saves::list(&self.files.home);
        }
        if matches!(screen, Screen::Options(Section::Descent)) {
            self.look_for_owned_data();
        }
        if self.menus.screens.is_empty() || matches!(screen, Screen::Capture { .. }) {
            self.menus.age = 0.0;
            self.activity.stop_clock();
        }
        let cursor = screen.first_row().map_or_else(Cursor::default, Cursor::on);
        self.menus.screens.push((screen, cursor));
        self.menus.repeater.stop();
    }

    /// Shows bad news until it has been read.
    pub fn report(&mut self, heading: &'static str, lines: Vec<String>) {
        lines.iter().for_each(crate::app::print_error);
        if !lines.is_empty() {
            self.open(Screen::Report { heading, lines });
        }
    }

    pub(super) fn back(&mut self) {
        match self.menus.screens.last() {
            None | Some((Screen::Title, _)) => {}
            Some((Screen::Tally, _)) => self.open(Screen::Pause),
            Some((screen, _)) => {
                if matches!(screen, Screen::Connecting) {
                    self.stop_connecting();
                } else {
                    self.menus.screens.pop();
                }
                self.input.controls.forget_presses();
                if self.menus.screens.is_empty()
                    && matches!(self.activity, Activity::Title)
                    && self.loading.is_none()
                {
                    self.go_to_title();
                }
            }
        }
    }

    /// Gives an input to the binding that is waiting for one.
    pub(super) fn bind(&mut self, input: Input) {
        if let Some((Screen::Capture { action, device, slot, .. }, _)) = self.menus.screens.pop() {
            self.settings.input_settings.bindings.slots_mut(action, device)[slot] = Some(input);
            self.files.settings_age = 0.0;
        }
    }

    pub(super) fn perform(&mut self, chosen: MenuAction, gesture: Gesture) {
        let input_settings = &mut self.settings.input_settings;
        match (chosen, gesture) {
            (MenuAction::Plan(dial), Gesture::Step(steps)) => {
                let has_own_relay = !self.settings.network.relay.is_empty();
                if let Some((Screen::Host(plan), _)) = self.menus.screens.last_mut() {
                    plan.turn(dial, steps, has_own_relay);
                }
            }
            (MenuAction::ToggleWatching, Gesture::Step(_)) => {
                if let Some((
                    Screen::Ticket { only_watches, .. } | Screen::LocalGames { only_watches },
                    _,
                )) = self.menus.screens.last_mut()
                {
                    *only_watches ^= true;
                }
            }
            (MenuAction::Watch(path), Gesture::Clear(_)) => self.open(Screen::Confirm {
                question: "Delete this replay? That cannot be undone.".into(),
                answer: "DELETE",
                on_choose: Box::new(MenuAction::DeleteReplay(path)),
            }),
            (MenuAction::Set(option), _) => self.change_setting(option, gesture),
            (MenuAction::SetAxis(axis, option), _) => {
                let usual = Response::default_for(&axis);
                turn(option, input_settings.responses.0.entry(axis).or_insert(usual), gesture);
            }
            (MenuAction::ChooseLevel(count), Gesture::Step(steps)) => {
                if let Some((
                    Screen::NewGame { level, .. }
                    | Screen::NewDuel { arena: level }
                    | Screen::RandomMine { size: level, .. },
                    _,
                )) = self.menus.screens.last_mut()
                {
                    *level = (*level as i32 + steps).rem_euclid(count as i32) as usize;
                }
            }
            (MenuAction::Bind(action, device), Gesture::Clear(slot)) => {
                input_settings.bindings.slots_mut(action, device)[slot] = None
            }
            (MenuAction::Bind(action, device), Gesture::Press(slot)) => {
                let pads = &self.input.controls.pads;
                let at_rest = pads
                    .axes()
                    .filter_map(|axis| Some((axis.clone(), pads.reading(axis)?)))
                    .collect();
                self.open(Screen::Capture { action, device, slot, at_rest });
            }
            (MenuAction::Load(save) | MenuAction::SaveOver(save), Gesture::Clear(_)) => {
                let older = if save.is_previous { " (older)" } else { "" };
                let question =
                    format!("Delete \"{}\"{older}? That cannot be undone.", save.summary.name);
                self.open(Screen::Confirm {
                    question,
                    answer: "DELETE",
                    on_choose: Box::new(MenuAction::Delete(save)),
                });
            }
            (MenuAction::OpenKept(path), Gesture::Clear(_)) => {
                let name = printable(&files::name_of(&path));
                self.open(Screen::Confirm {
                    question: format!(
                        "Delete {name} and its levels from this browser? That cannot be undone."
                    ),
                    answer: "DELETE",
                    on_choose: Box::new(MenuAction::DeleteMission(path)),
                });
            }
            (MenuAction::StoredFile(path), Gesture::Clear(_)) => self.confirm_file_deletion(path),
            (chosen, Gesture::Press(_)) => self.press(chosen),
            _ => {}
        }
    }

    fn press(&mut self, chosen: MenuAction) {
        match chosen {
            MenuAction::Open(screen) => self.open(screen),
            MenuAction::Back => self.back(),
            MenuAction::Confirmed(chosen) => {
                self.menus.screens.pop();
                self.press(*chosen);
            }
            MenuAction::Campaign => {
                self.open(Screen::NewGame { mission: Mission::campaign(), level: 0 })
            }
            MenuAction::Browse(folder) => {
                self.menus.screens.pop_if(|(screen, _)| matches!(screen, Screen::Browser(_)));
                let folder = match &self.web {
                    Some(web) => Folder::kept_in_browser(web.maps.clone()),
                    None => {
                        let path = folder
                            .or(self.menus.folder.take())
                            .unwrap_or_else(storage::working_folder);
                        Folder::read(self.menus.folder.insert(path).clone())
                    }
                };
                self.open(Screen::Browser(folder));
            }
            MenuAction::OpenFile(path) | MenuAction::OpenKept(path) => self.open_file(&path),
            MenuAction::DeleteMission(path) => self.delete_mission(&path),
            MenuAction::UseData(folder) => self.use_data_in(&folder),
            MenuAction::PickFiles => self.ask_page(PageRequest::PickFiles),
            MenuAction::ListStoredFiles => self.show_stored_files(),
            MenuAction::StoredFile(path) => self.download(&path),
            MenuAction::DeleteStoredFile(path) => self.delete_stored_file(path),
            MenuAction::DownloadBackup => self.download_backup(),
            MenuAction::Download(save) => self.download(&save.path),
            MenuAction::Copy(text) => self.copy(text),
            MenuAction::Paste => self.input.clipboard = Some(ClipboardRequest::Paste),
            MenuAction::SetText(option, text) => {
                if let SettingValue::Text(value, _) = option.value {
                    *value(&mut self.settings) = text.trim().into();
                }
                self.back();
            }
            MenuAction::Host(plan) => self.host(&plan),
            MenuAction::Join(ticket, only_watches) => self.join(ticket, only_watches),
            MenuAction::JoinAgain(way_in) => {
                self.go_to_title();
                self.join_by(*way_in);
            }
            MenuAction::Give(order) => self.give_order(order),
            MenuAction::ListReplays => self.open(self.list_replays()),
            MenuAction::Watch(path) => self.watch(&path),
            MenuAction::DeleteReplay(path) => self.delete_replay(&path),
            MenuAction::KeepReplay { downloads } => self.keep_replay(downloads),
            MenuAction::Start(mission, level) => self.start(mission, level, clock::seed()),
            MenuAction::StartDuel(arena) => {
                let seed = clock::seed();
                let mission = match arena.as_str() {
                    "tour" => Ok(Mission::arena_tour(seed)),
                    "random" => Mission::open(format!("random-{seed}")),
                    shipped => Mission::open(shipped),
                };
                if let Ok(mission) = mission {
                    self.start(mission, None, seed);
                }
            }
            MenuAction::StartRandom(mine) => self.start_random(mine),
            MenuAction::EditBlank { is_arena } => {
                self.edit(EditorSession::blank(&self.files.home, is_arena))
            }
            MenuAction::EditLevel(mission, level) => {
                match EditorSession::of_level(&self.files.home, &mission, level) {
                    Ok(session) => self.edit(session),
                    Err(error) => self.report("IT CANNOT BE OPENED", error.lines()),
                }
            }
            MenuAction::ListAutosaves => self.open_editor_menu(),
            MenuAction::EditAutosave(path) => self.edit_autosave(&path),
            MenuAction::ReturnToEditor => self.return_to_editor(),
            MenuAction::Load(save) => self.resume(&save.path),
            MenuAction::SaveOver(save) => self.save_as(save.summary.name),
            MenuAction::SaveAs(name) => self.save_as(name),
            MenuAction::Delete(save) => {
                save.delete().unwrap_or_else(|error| self.tell(error, true));
                self.menus.saves = saves::list(&self.files.home);
            }
            MenuAction::UseBirdsEye => {
                if let Some(play) = self.activity.play_mut() {
                    play.act(Action::BirdsEye, self.composer.ui.aspect());
                }
                self.input.controls.forget_presses();
            }
            MenuAction::NextLevel => self.next_level(),
            MenuAction::Buy(stat) => self.next_round(stat),
            MenuAction::Restart => self.restart(),
            MenuAction::SaveAndLeave(destination) => {
                self.files.tasks.push(Task::Leave(destination))
            }
            MenuAction::Leave(destination) => self.leave(destination),
            MenuAction::InvertPitch(inverted) => {
                self.settings.input_settings.invert_pitch = inverted;
                self.back();
            }
            MenuAction::ResetBindings(device) => {
                let (bindings, usual) =
                    (&mut self.settings.input_settings.bindings, Bindings::default());
                for action in Action::iter() {
                    bindings.slots_mut(action, device).clone_from(usual.slots(action, device));
                }
            }
            MenuAction::Set(_)
            | MenuAction::SetAxis(..)
            | MenuAction::ChooseLevel(_)
            | MenuAction::Plan(_)
            | MenuAction::ToggleWatching
            | MenuAction::Bind(..) => {}
        }
    }

    fn save_as(&mut self, name: String) {
        self.files.tasks.push(Task::Save(Slot::Named(name)));
        self.menus
            .screens
            .retain(|(screen, _)| !matches!(screen, Screen::Save | Screen::Naming(_)));
    }

    /// What belongs to the game that is being played changes there too.
    fn change_setting(&mut self, option: &Setting, gesture: Gesture) {
        let (before, had_lessons) = (self.settings.rules, self.settings.lessons);
        turn(option, &mut self.settings, gesture);
        let Some(play) = self
            .activity
            .play_mut()
            .filter(|play| option.section == Section::Game && play.role == Role::Solo)
        else {
            return;
        };
        let (now, is_mine) = (self.settings.rules, play.game().mine().is_some());
        if self.settings.lessons != had_lessons {
            play.lessons = (self.settings.lessons && is_mine).then(Lessons::default);
        }
        let change = if now.sight != before.sight {
            RuleChange::Sight(now.sight)
        } else if now.flocking != before.flocking {
            RuleChange::Flocking(now.flocking)
        } else {
            return;
        };
        if is_mine {
            let (settings, trace) = (&self.settings, self.files.trace.as_mut());
            let io = PlayIo {
                settings,
                controls: &mut self.input.controls,
                cues: &mut self.cues,
                trace,
            };
            play.change_rules(change, io).unwrap_or_else(|error| self.tell(error, true));
        }
    }
}

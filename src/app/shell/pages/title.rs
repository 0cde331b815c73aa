//! The title, and the pages that start a game from it.

use winze_map::Layout;
use winze_maps as shipped;
use winze_mission::Mission;
use winze_platform::clock;

use super::saves::age;
use super::{
    Destination, HostPlan, MEDIUM, MenuAction, NARROW, Page, Row, Screen, Shell, back, copies_link,
    opens,
};
use crate::app::editor_session::AutosaveSummary;
use crate::app::link::{GeneratedMine, MINE_SIZES, USUAL_SIZE};
use crate::app::scores::{Flight, Scores, labels};
use crate::ui::clock;
use crate::ui::menu::{Style, Widget};

impl Shell {
    pub(super) fn title_page(&self) -> Page {
        let whole = self.menus.saves.iter().find(|save| save.refusal.is_none());
        let newest = self.menus.saves.first();
        let resume = whole.or(newest).map(|save| {
            let is_warning = newest.is_some_and(|newest| newest.refusal.is_some());
            let help = save.refusal.clone().unwrap_or_else(|| {
                let warning = if is_warning { "A newer save cannot be read. " } else { "" };
                format!("{warning}{}\n{}", save.summary.title, save.summary.progress)
            });
            Row {
                is_warning,
                ..Row::button("CONTINUE", MenuAction::Load(save.clone())).helped(&help)
            }
        });
        let opening = if self.input.takes_dropped_files {
            "A Descent mission, or a map of your own. Or drop its file on this window"
        } else {
            "A Descent mission, or a map of your own"
        };
        let rows = [
            resume,
            Some(
                Row::button("CAMPAIGN", MenuAction::Campaign)
                    .helped("Nine mines. Destroy each one's reactor, and get out in time"),
            ),
            Some(
                opens(
                    "RANDOM MINE",
                    Screen::RandomMine {
                        seed: String::new(),
                        offered: clock::seed(),
                        size: USUAL_SIZE,
                    },
                )
                .helped("A new maze each time, with a seed to share"),
            ),
            Some(
                opens("ARENA", Screen::NewDuel { arena: 0 })
                    .helped("A rifle duel on foot, round after round"),
            ),
            Some(
                opens("PLAY TOGETHER", Screen::Together)
                    .helped("Co-op, dogfights and duels, with friends or with bots"),
            ),
            Some(Row::button("OPEN A MISSION OR MAP", MenuAction::Browse(None)).helped(opening)),
            (newest.is_some() || self.web.is_some()).then(|| opens("LOAD A SAVE", Screen::Load)),
            Some(
                Row::button("EDITOR", MenuAction::ListAutosaves)
                    .helped("Make a mine or an arena of your own"),
            ),
            Some(
                Row::button("REPLAYS", MenuAction::ListReplays)
                    .helped("Your last runs and best times"),
            ),
            Some(opens("BEST SCORES", Screen::Scores)),
            Some(opens("SETTINGS", Screen::Settings)),
            self.web.is_none().then(|| Row::button("QUIT", MenuAction::Leave(Destination::Out))),
        ];
        Page {
            style: Style::Title,
            ..Page::new("WINZE", NARROW, rows.into_iter().flatten().collect())
        }
    }

    pub(super) fn difficulty_row(&self) -> Row {
        const WORDS: [&str; 5] = [
            "For a first flight: enemies are slow, aim badly and do half the damage",
            "Forgiving, with time to look about",
            "The game as it is meant to be played",
            "Enemies are quick, and aim ahead of you",
            "Every mistake is paid for",
        ];
        self.row_of_setting("difficulty").helped(WORDS[usize::from(self.settings.rules.difficulty)])
    }

    pub(super) fn new_game_page(&self, mission: &Mission, level: usize) -> Page {
        let (count, title) = (mission.names().count(), mission.level_title(level));
        let start = MenuAction::Start(mission.clone(), Some(level).filter(|&level| level > 0));
        let mut rows = vec![Row::button("START", start), self.difficulty_row()];
        if count > 1 {
            let choice = Widget::Choice(format!("{}/{count} {title}", level + 1));
            rows.push(
                Row::new("LEVEL", choice, MenuAction::ChooseLevel(count))
                    .helped("You start there with a new ship"),
            );
        }
        rows.push(opens("PLAY IT TOGETHER", Screen::Host(HostPlan::of(mission.clone(), level))));
        rows.push(Row::button(
            "OPEN IT IN THE EDITOR",
            MenuAction::EditLevel(mission.clone(), level),
        ));
        rows.push(back());
        let aim = if mission.is_arena() {
            DUEL
        } else {
            "Find the keys, destroy the reactor, and reach the exit before the mine blows up. \
                  The robots know only what they see, hear or are told."
        };
        let preface = match mission.author() {
            "" => aim.into(),
            author => format!("By {author}\n{aim}"),
        };
        Page::new(&mission.title(), MEDIUM, rows).prefaced(&preface)
    }

    pub(super) fn random_mine_page(&self, typed: &str, offered: u64, size: usize) -> Page {
        let (seed, (name, sectors)) = (typed.parse().unwrap_or(offered), MINE_SIZES[size]);
        let mine = GeneratedMine { seed, size };
        let start = MenuAction::StartRandom(mine);
        let mut rows = vec![
            Row::button(&format!("START SEED {seed}"), start.clone()),
            Row::new(
                "SIZE",
                Widget::Choice(name.to_uppercase()),
                MenuAction::ChooseLevel(MINE_SIZES.len()),
            )
            .helped(&format!("{sectors} sectors")),
            self.difficulty_row(),
            Row::new(&format!("ANOTHER SEED: {typed}"), Widget::Typing, start)
                .helped("Type its digits"),
        ];
        rows.extend(self.web.as_ref().map(|page| copies_link(mine, page)));
        rows.push(back());
        Page::new("A RANDOM MINE", MEDIUM, rows)
            .prefaced("The same seed and size give a friend the same mine.")
    }

    pub(super) fn new_duel_page(&self, arena: usize) -> Page {
        let shipped = shipped::ARENAS.iter().map(|(name, _)| *name);
        let names: Vec<&str> = ["tour"].into_iter().chain(shipped).chain(["random"]).collect();
        let help = match names[arena] {
            "tour" => "Another arena in each round",
            "random" => "One that is made for this run",
            _ => "The same arena in every round",
        };
        let choice = Widget::Choice(arena_title(names[arena]));
        let rows = vec![
            Row::button("START", MenuAction::StartDuel(names[arena].into())),
            self.difficulty_row(),
            Row::new("ARENA", choice, MenuAction::ChooseLevel(names.len())).helped(help),
            back(),
        ];
        Page::new("THE ARENA", MEDIUM, rows).prefaced(DUEL)
    }

    pub(super) fn scores_page(&self) -> Page {
        let (mut rows, mut preface) = (Vec::new(), String::new());
        match Scores::of(&self.files.home).read() {
            Ok(stored) => {
                for (difficulty, mines) in &stored.best_flights {
                    rows.push(Row::heading(&format!("MINES: {difficulty}").to_uppercase()));
                    let figures = |flight: &Flight| {
                        format!("{}   IN {}", flight.score, clock(flight.seconds as f32))
                    };
                    for (key, (title, flight)) in mines.keys().zip(labels(mines)) {
                        rows.push(Row::fact(title, &figures(flight)));
                        let medals =
                            stored.medals.get(difficulty).and_then(|medals| medals.get(key));
                        let names: Vec<&str> =
                            medals.into_iter().flatten().map(Into::into).collect();
                        rows.extend((!names.is_empty()).then(|| Row::fact("", &names.join(", "))));
                    }
                }
                for (difficulty, arenas) in &stored.best_rounds {
                    rows.push(Row::heading(&format!("ARENAS: {difficulty}").to_uppercase()));
                    rows.extend(labels(arenas).map(|(name, round)| {
                        Row::fact(&arena_title(name), &format!("ROUND {round}"))
                    }));
                }
            }
            Err(cause) => preface = cause,
        }
        if rows.is_empty() && preface.is_empty() {
            preface =
                "There are none yet. Get out of a mine, or fight a round in the arena.".into();
        }
        rows.push(
            back().helped("A run that used the bird's eye, or skipped a mine, sets no record"),
        );
        Page::new("BEST SCORES", MEDIUM, rows).prefaced(&preface)
    }
}

/// Any name but a shipped arena's stays as it is.
fn arena_title(name: &str) -> String {
    let text = shipped::ARENAS.iter().find(|arena| arena.0 == name).map(|arena| arena.1());
    match text.and_then(|text| Layout::from_text(text, name).ok()) {
        Some(layout) => layout.title().into(),
        None if name == "tour" => "A tour".into(),
        None if name == "random" => "A random one".into(),
        None => name.into(),
    }
}

pub fn editor_page(autosaves: &[AutosaveSummary]) -> Page {
    let mut rows = vec![
        Row::button("A NEW MINE", MenuAction::EditBlank { is_arena: false }),
        Row::button("A NEW ARENA", MenuAction::EditBlank { is_arena: true }),
        Row::button("OPEN A MAP", MenuAction::Browse(None))
            .helped("Your own or a Descent level. Choose it, and then Open it in the editor"),
    ];
    rows.extend((!autosaves.is_empty()).then(|| Row::heading("UNSAVED WORK")));
    rows.extend(autosaves.iter().map(|autosave| {
        let action = MenuAction::EditAutosave(autosave.path.clone());
        let help = format!("{}\nTo discard it, open it and close without saving", autosave.origin);
        Row::new(&autosave.title, Widget::Plain(age(autosave.modified_at)), action)
            .helped(help.trim())
    }));
    rows.push(back());
    let width = if autosaves.is_empty() { NARROW } else { MEDIUM };
    Page::new("THE EDITOR", width, rows).prefaced("It needs a mouse and a keyboard.")
}

const DUEL: &str = "Rifles fire slowly, so cover decides. Each round that you win buys one point, \
                    and each opponent is better than the last.";

//! The best flight of each mine and the best round of each arena, kept in the user's folder.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use winze_map::decode;
use winze_platform::storage::{self, write_in_folder};
use winze_sim::Outcome;
use winze_sim::game::{Game, State};
use winze_sim::playthrough::{Medal, Playthrough, Tally};

use super::Home;

const VERSION: u32 = 2;

/// By difficulty, and then by [`key`].
type Table<T> = BTreeMap<String, BTreeMap<String, T>>;

#[derive(Default, Serialize, Deserialize)]
pub struct Stored {
    version: u32,
    #[serde(default)]
    pub best_rounds: Table<u32>,
    #[serde(default)]
    pub best_flights: Table<Flight>,
    /// All that have been earned in a mine, in any flights.
    #[serde(default)]
    pub medals: Table<BTreeSet<Medal>>,
}

/// The score at a mine's exit, and how long that flight took.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    pub score: u32,
    pub seconds: u32,
}

/// The scores' file. It is read anew each time, because two games may share it.
pub struct Scores(PathBuf);

/// A shipped mine's title, or a built-in arena's name. Any other map goes by its title, a `#` and
/// its fingerprint.
fn key(playthrough: &Playthrough) -> String {
    let Playthrough { campaign, game, .. } = playthrough;
    let (mission, title) = (&campaign.mission, game.level().map().title());
    let (built_in_name, fingerprint) = match game.state() {
        State::Arena(..) => (mission.name(), mission.fingerprint()),
        State::Mine(_) => (title, mission.level_fingerprint(campaign.number)),
    };
    fingerprint
        .map_or_else(|| built_in_name.into(), |fingerprint| format!("{title} #{fingerprint}"))
}

/// What a list calls each of a table's keys. The fingerprint is shown only between namesakes.
pub fn labels<T>(table: &BTreeMap<String, T>) -> impl Iterator<Item = (&str, &T)> {
    fn title(key: &str) -> &str {
        let is_fingerprint = |end: &str| end.len() == 8 && u32::from_str_radix(end, 16).is_ok();
        key.rsplit_once(" #").filter(|(_, end)| is_fingerprint(end)).map_or(key, |(title, _)| title)
    }
    table.iter().map(|(key, value)| {
        let namesakes = table.keys().filter(|other| title(other) == title(key)).count();
        (if namesakes > 1 { key } else { title(key) }, value)
    })
}

/// Whether a text is, or was before it was damaged, a file of scores.
pub fn are_scores(text: &str) -> bool {
    text.trim_start().starts_with('{')
        && ["\"best_rounds\"", "\"best_flights\""].iter().any(|table| text.contains(table))
}

impl Stored {
    fn best(&self, key: &str, game: &Game) -> Option<u32> {
        let difficulty = game.rules().difficulty().name;
        match game.state() {
            State::Arena(..) => self.best_rounds.get(difficulty)?.get(key).copied(),
            State::Mine(_) => Some(self.best_flights.get(difficulty)?.get(key)?.score),
        }
    }
}

impl Scores {
    pub fn of(home: &Home) -> Self {
        Self(home.scores_file())
    }

    /// The score or the round that its game has to beat.
    pub fn best(&self, playthrough: &Playthrough) -> Option<u32> {
        self.read().ok()?.best(&key(playthrough), &playthrough.game)
    }

    /// The medals that are kept for its mine.
    pub fn medals(&self, playthrough: &Playthrough) -> BTreeSet<Medal> {
        let difficulty = playthrough.game.rules().difficulty().name;
        let kept = || self.read().ok()?.medals.remove(difficulty)?.remove(&key(playthrough));
        kept().unwrap_or_default()
    }

    /// Keeps the medals that its game has earned, and how that has ended if it is the best so far.
    /// A file that cannot be read is left as it is.
    pub fn offer(&self, playthrough: &Playthrough) -> Result<(), String> {
        self.offer_as(&key(playthrough), &playthrough.game)
    }

    fn offer_as(&self, key: &str, game: &Game) -> Result<(), String> {
        let is_won = game.outcome() == Some(Outcome::Won);
        if game.is_aided() || (game.mine().is_some() && !is_won) {
            return Ok(());
        }
        let mut stored = self.read()?;
        let (best, difficulty) =
            (stored.best(key, game), game.rules().difficulty().name.to_owned());
        let mut has_new_medal = false;
        if game.mine().is_some() {
            let kept =
                stored.medals.entry(difficulty.clone()).or_default().entry(key.into()).or_default();
            for (medal, is_earned) in Tally::of(game, 0).medals(game.level().map().par) {
                has_new_medal |= is_earned && kept.insert(medal);
            }
        }
        match game.state() {
            State::Arena(_, duel) if best < Some(duel.round + u32::from(is_won)) => {
                let rounds = stored.best_rounds.entry(difficulty).or_default();
                rounds.insert(key.into(), duel.round + u32::from(is_won));
            }
            State::Mine(mine) if best < Some(mine.players[0].score) => {
                let flight =
                    Flight { score: mine.players[0].score, seconds: game.seconds() as u32 };
                stored.best_flights.entry(difficulty).or_default().insert(key.into(), flight);
            }
            _ if has_new_medal => {}
            _ => return Ok(()),
        }
        let text = serde_json::to_string_pretty(&Stored { version: VERSION, ..stored });
        let written = text
            .map_err(io::Error::from)
            .and_then(|text| write_in_folder(&self.0, (text + "\n").as_bytes()));
        written.map_err(|cause| super::Error::writing(&self.0)(cause).to_string())
    }

    pub fn read(&self) -> Result<Stored, String> {
        let read = match storage::read(&self.0)
            .map(|bytes| serde_json::from_str::<Stored>(&decode(&bytes)))
        {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Stored::default()),
            Err(cause) => Err(format!("cannot be read: {cause}")),
            Ok(Ok(stored)) if stored.version > VERSION => {
                Err(format!("version {} needs a newer Winze", stored.version))
            }
            Ok(parsed) => {
                parsed.map_err(|cause| format!("is damaged ({cause}); mend it or move it away"))
            }
        };
        read.map_err(|cause| format!("{}: {cause}", self.0.display()))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use winze_mission::Mission;
    use winze_sim::game::PilotKind;
    use winze_sim::{Command, Rules};

    use super::*;

    fn folder_with(text: &str) -> (Scores, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let scores = Scores::of(&Home::in_folder(folder.path()));
        std::fs::write(&scores.0, text).unwrap();
        (scores, folder)
    }

    fn won_round() -> Game {
        let level = Arc::new(Mission::open("crucible").unwrap().load(0).unwrap());
        let play = |seed| {
            let mut game = Game::new(Arc::clone(&level), Rules { seed, ..Rules::default() });
            game.set_pilot(0, Some(PilotKind::Auto));
            while game.outcome().is_none() {
                game.advance(&Command::IDLE);
            }
            game
        };
        (0..).map(play).find(|game| game.outcome() == Some(Outcome::Won)).unwrap()
    }

    #[test]
    fn a_version_1_file_opens_whole_and_only_a_better_round_replaces_one() {
        let (scores, _folder) =
            folder_with(include_str!("../../tests/samples/scores-version-1.json"));
        let game = won_round();
        let bests = ["tour", "crucible", "new"].map(|name| {
            scores.offer_as(name, &game).unwrap();
            scores.read().unwrap().best(name, &game)
        });
        assert_eq!(bests, [Some(7), Some(4), Some(2)]);
        let stored = scores.read().unwrap();
        assert_eq!(stored.best_rounds["ace"]["tour"], 2);
        assert_eq!(
            stored.best_flights["pilot"]["Cinder Shaft"],
            Flight { score: 41_250, seconds: 412 }
        );
    }

    #[test]
    fn a_version_2_file_opens_whole() {
        let (scores, _folder) =
            folder_with(include_str!("../../tests/samples/scores-version-2.json"));
        scores.offer_as("tour", &won_round()).unwrap();
        let stored = scores.read().unwrap();
        assert_eq!(stored.medals["pilot"]["Night Shift"], [Medal::Swift, Medal::Ghost].into());
        assert_eq!(stored.best_flights["pilot"]["Night Shift"].seconds, 281);
    }

    #[test]
    fn a_damaged_or_newer_file_is_named_and_left_alone() {
        for (text, cause) in
            [("{\"version\": 1,\n oops", "line 2 column 2"), ("{\"version\": 3}", "newer Winze")]
        {
            let (scores, _folder) = folder_with(text);
            let message = scores.offer_as("tour", &won_round()).unwrap_err();
            assert!(message.contains("scores.json") && message.contains(cause), "{message}");
            assert_eq!(std::fs::read_to_string(&scores.0).unwrap(), text);
        }
    }
}

//! `sim --pilot pipe`: another program flies the first player, by lines of JSON.

use glam::{Vec2, Vec3};
use serde::Deserialize;
use winze_map::tuning::{Primary, Secondary};
use winze_sim::game::Game;
use winze_sim::{Command, Selection};

use super::{print_json, read_line};
use crate::app::Error;

/// One line of input. A missing field is idle, and an unknown one is an error, since it is most
/// likely a slip.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Line {
    thrust: Vec3,
    turn: Vec3,
    look: Vec2,
    fire: bool,
    run: bool,
    launch: bool,
    flare: bool,
    headlight: bool,
    auto_level_off: f32,
    gun: Option<Primary>,
    missile: Option<Secondary>,
}

#[derive(Default)]
pub struct Pipe {
    lines_read: u64,
}

impl Pipe {
    /// Prints the state and waits for the answer. `None` at the end of the input.
    pub fn exchange(&mut self, game: &Game) -> Result<Option<Command>, Error> {
        print_json(&game.trace_line())?;
        self.lines_read += 1;
        let fault = |cause: String| {
            Error::Input(format!("standard input: line {}: {cause}", self.lines_read))
        };
        let Some(text) = read_line().map_err(|error| fault(error.to_string()))? else {
            return Ok(None);
        };
        parse(&text).map(Some).map_err(fault)
    }
}

/// An empty line is idle, as `{}` is.
fn parse(text: &str) -> Result<Command, String> {
    let line: Line = match text.trim_start_matches('\u{feff}').trim() {
        "" => Line::default(),
        // Otherwise a list would be read as the fields in their order.
        other if !other.starts_with('{') => {
            return Err("expected an object, such as {\"fire\":true}".into());
        }
        object => serde_json::from_str(object)
            .map_err(|error| error.to_string().replace(" at line 1 column ", ", at column "))?,
    };
    let select = match (line.gun, line.missile) {
        (Some(_), Some(_)) => return Err("choose a gun and a missile in different ticks".into()),
        (gun, missile) => gun.map(Selection::Primary).or(missile.map(Selection::Secondary)),
    };
    let Line { thrust, turn, look, fire, run, launch, flare, headlight, auto_level_off, .. } = line;
    Ok(Command {
        thrust,
        turn,
        look,
        fire,
        run,
        launch,
        flare,
        headlight,
        auto_level_off,
        select,
        ..Command::default()
    })
}

use std::path::PathBuf;

use glam::Vec2;
use winze_mission::Mission;
use winze_sim::arena::{Route, cover};

use super::{args, print_json, questions};
use crate::app::Error;

#[derive(clap::Args)]
pub struct Args {
    /// A shipped arena's name, an .arena file, or random-N
    map: PathBuf,
}

enum Question {
    Path { from: Vec2, to: Vec2 },
    Cover { soldier: Vec2, threat: Vec2 },
}

pub fn run(args: &Args) -> Result<(), Error> {
    let layout = Mission::open(args::seeded(&args.map, 0))?.layout(0)?;
    questions(parse).try_for_each(|question| {
        let route = match question? {
            Question::Path { from, to } => Route::between(&layout, from, to),
            Question::Cover { soldier, threat } => {
                cover::take(&layout, soldier, threat).map(|cover| cover.route)
            }
        };
        print_json(&route.as_ref().map(Route::points))
    })
}

fn parse(words: &[&str]) -> Result<Question, String> {
    let point = |x, y| Ok::<_, String>(Vec2::new(args::coordinate(x)?, args::coordinate(y)?));
    match *words {
        [kind, a, b, c, d] if kind.eq_ignore_ascii_case("path") => {
            Ok(Question::Path { from: point(a, b)?, to: point(c, d)? })
        }
        [kind, a, b, c, d] if kind.eq_ignore_ascii_case("cover") => {
            Ok(Question::Cover { soldier: point(a, b)?, threat: point(c, d)? })
        }
        _ => Err(format!(
            "expected path X Y X Y or cover X Y X Y, found \"{:.60}\"",
            words.join(" ").escape_debug().to_string()
        )),
    }
}

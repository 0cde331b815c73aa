//! Events as a replay keeps them: as JSON, with robots' kinds by name.

use serde_json::Value;

use crate::Event;
use crate::game::Game;

/// No number in an event is larger.
const LARGEST: f64 = 1e6;

/// Calls `visit` with each number and text in `value`, and the name of the field that it is in.
fn walk(name: &str, value: &mut Value, visit: &mut impl FnMut(&str, &mut Value)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| walk(name, item, visit)),
        Value::Object(fields) => {
            fields.iter_mut().for_each(|(name, field)| walk(name, field, visit))
        }
        leaf => visit(name, leaf),
    }
}

pub fn to_json(game: &Game, event: Event) -> String {
    let mut value = serde_json::to_value(event).unwrap_or_default();
    walk("", &mut value, &mut |name, leaf| {
        if name == "kind" {
            let kind = game.level().robot_kinds().iter().nth(leaf.as_u64().unwrap_or(0) as usize);
            *leaf = kind.map(|kind| kind.name.clone()).into();
        } else if let Some(number) = leaf.as_f64().filter(|_| leaf.is_f64()) {
            *leaf = ((number * 100.0).round() / 100.0).into();
        }
    });
    value.to_string()
}

/// `None` for an event that this Winze does not know, or that cannot have happened in this game.
pub fn from_json(game: &Game, json: &str) -> Option<Event> {
    let (mut value, mut is_possible) = (serde_json::from_str(json).ok()?, true);
    walk("", &mut value, &mut |name, leaf| {
        let limit = match name {
            "kind" => {
                let kind = leaf.as_str().and_then(|name| game.level().robot_kinds().find(name));
                return *leaf = kind.map(|kind| kind.index()).into();
            }
            "sector" => game.level().world().sector_count() as f64,
            "player" | "by" | "told" => game.player_count() as f64,
            _ => LARGEST,
        };
        is_possible &= leaf.as_f64().is_none_or(|number| number.abs() < limit);
    });
    // serde would also take fields as a list, where they have no names to be checked by.
    let event: Event = serde_json::from_value(value.clone()).ok()?;
    let names = |value: &mut Value| {
        let mut names = Vec::new();
        walk("", value, &mut |name, _| names.push(name.to_owned()));
        names
    };
    let is_named = names(&mut serde_json::to_value(event).ok()?) == names(&mut value);
    (is_possible && is_named).then_some(event)
}

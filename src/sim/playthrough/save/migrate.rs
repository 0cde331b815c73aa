//! Rewrites the fields of a version 1 save as version 2 has them. Version 1 knew one player, so
//! all that was his moves into a list.
//!
//! Whatever has an unexpected shape is left as it is, for the reader to name.

use serde_json::{Map, Value, json};

use super::Campaign;
use crate::game::Game;

type Fields = Map<String, Value>;

/// Each field's old name and its new one, wherever it stands.
const RENAMED: [(&str, &str); 11] = [
    ("kit", "inventory"),
    ("ships", "lives"),
    ("mood", "state"),
    ("whim", "wander"),
    ("whim_seconds", "wander_seconds"),
    ("prize", "item"),
    ("brood_left", "boss_scouts_left"),
    ("brood_wait", "boss_scout_wait"),
    ("turning_points", "route_revision"),
    ("shunned", "avoided"),
    ("keys_about", "keys_left"),
];

/// The fields of a mine that have become a player's.
const PLAYERS_FIELDS: [&str; 9] = [
    "ship",
    "lives",
    "score",
    "kills",
    "outcome",
    "bonus_for_miners",
    "bonus_for_shields",
    "last_wreck",
    "sectors_seen",
];

pub(super) fn from_version_1(body: &mut Value) {
    let Some(body) = body.as_object_mut() else { return };
    for part in ["game", "suspended", "campaign", "pilot"] {
        if let Some(part) = body.get_mut(part) {
            rename_fields(part);
        }
    }
    let pilot = body.remove("pilot").filter(|pilot| !pilot.is_null());
    if let Some(game) = part(body, "game") {
        migrate_game(game, pilot);
    }
    if let Some(game) = part(body, "suspended") {
        migrate_game(game, None);
    }
    if let Some(campaign) = part(body, "campaign")
        && let Some(arrived_with) = campaign.remove("arrived_with")
    {
        let suspended_with =
            campaign.remove("suspended_with").unwrap_or_else(|| arrived_with.clone());
        campaign.insert("arrived_with".into(), json!([arrived_with]));
        campaign.insert("suspended_with".into(), json!([suspended_with]));
    }
}

/// `sim --all-levels` stored what a mission was finished with as what its last mine was entered
/// with. Otherwise the two differ, by the bonus at the exit.
pub(super) fn mend_final_score(campaign: &mut Campaign, game: &Game) {
    if let Some(player) = game.mine().map(|mine| &mine.players[0])
        && player.bonus.shields > 0
        && campaign.arrived_with == [player.carry_over()]
    {
        campaign.arrived_with.clear();
    }
}

fn part<'a>(fields: &'a mut Fields, name: &str) -> Option<&'a mut Fields> {
    fields.get_mut(name)?.as_object_mut()
}

fn items<'a>(fields: &'a mut Fields, name: &str) -> impl Iterator<Item = &'a mut Fields> {
    fields
        .get_mut(name)
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .filter_map(Value::as_object_mut)
}

fn rename_fields(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(rename_fields),
        Value::Object(fields) => {
            for (old, new) in RENAMED {
                if let Some(value) = fields.remove(old) {
                    fields.insert(new.into(), value);
                }
            }
            fields.values_mut().for_each(rename_fields);
        }
        _ => {}
    }
}

fn migrate_game(game: &mut Fields, pilot: Option<Value>) {
    let mut pilots = vec![pilot.unwrap_or_else(|| json!({ "kind": null }))];
    if let Some(mine) = part(game, "mine") {
        migrate_mine(mine);
    }
    if let Some(duel) = part(game, "duel") {
        pilots.push(migrate_duel(duel));
    }
    game.insert("pilots".into(), pilots.into());
}

fn migrate_mine(mine: &mut Fields) {
    let mut player: Fields =
        PLAYERS_FIELDS.iter().filter_map(|&name| mine.remove_entry(name)).collect();
    let is_secret = mine.remove("left_by_secret_exit") == Some(true.into());
    if player.get("outcome").is_some_and(|outcome| outcome == "won") {
        player.insert("exit".into(), if is_secret { "secret" } else { "ordinary" }.into());
    }
    mine.insert("players".into(), json!([player]));
    for robot in items(mine, "robots") {
        if let Some(belief) = part(robot, "mind").and_then(|mind| part(mind, "belief")) {
            belief.insert("about".into(), 0.into());
        }
    }
    items(mine, "shots").for_each(migrate_shot);
}

/// Gives the opponent's pilot, which his mind becomes.
fn migrate_duel(duel: &mut Fields) -> Value {
    let mut take = |name| match duel.remove(name) {
        Some(Value::Object(fields)) => fields,
        _ => Fields::new(),
    };
    let [mut player, mut opponent, mut mind, points] =
        ["player", "opponent", "mind", "points"].map(&mut take);
    let outcome = duel.remove("outcome").unwrap_or_default();
    let (is_won, is_lost) = (outcome == "won", outcome == "lost");
    if is_won || is_lost {
        opponent.insert("outcome".into(), if is_won { "lost" } else { "won" }.into());
    }
    player.insert("outcome".into(), outcome);
    if let Some(readiness) = mind.get("readiness") {
        opponent.insert("aim".into(), readiness.clone());
    }
    let rounds_won =
        duel.get("round").and_then(Value::as_u64).unwrap_or(1).saturating_sub(u64::from(!is_won));
    let rounds_lost = u64::from(is_lost);
    duel.insert("standings".into(), json!([{ "points": points, "kills": rounds_won, "deaths": rounds_lost }, { "kills": rounds_lost, "deaths": rounds_won }]));
    duel.insert("players".into(), json!([player, opponent]));
    items(duel, "bullets").for_each(migrate_shot);
    mind.insert("kind".into(), "opponent".into());
    mind.into()
}

fn migrate_shot(shot: &mut Fields) {
    let Some(side) = shot.remove("side") else { return };
    let owner = match side.as_str() {
        Some("player") => json!({ "player": 0 }),
        Some("opponent") => json!({ "player": 1 }),
        Some("mine") => json!("level"),
        _ => side,
    };
    shot.insert("owner".into(), owner);
}

//! Three-way merge of mission lists, for a file that is edited here and in another program at once.

use std::collections::BTreeMap;

use winze_map::names;
use winze_mission::list::{self, Ending, List, Listed};

pub struct MergedList {
    pub list: List,
    /// Both versions changed one value differently, so `list` lacks a change of `other`.
    pub has_conflict: bool,
}

/// A level's case-folded file name, and how many earlier levels have that name.
type LevelKey = (String, usize);

/// Combines the changes from `base` to `preferred` and from `base` to `other`.
pub fn merge_lists(base: &List, preferred: &List, other: &List) -> MergedList {
    let (mut merger, lists) = (Merger::default(), [base, preferred, other]);
    let merged = List {
        title: merger.merge_value(lists.map(|list| &list.title)),
        author: merger.merge_value(lists.map(|list| &list.author)),
        levels: merger.merge_levels(lists.map(|list| &list.levels[..])),
        ending: Ending {
            epilogue: merger.merge_value(lists.map(|list| &list.ending.epilogue)),
            credits: merger.merge_value(lists.map(|list| &list.ending.credits)),
        },
        music: merger.merge_value(lists.map(|list| &list.music)),
        kinds: merger.merge_value(lists.map(|list| &list.kinds)),
        comments: merger.merge_value(lists.map(|list| &list.comments)),
    };
    if merged == *preferred || merged == *other {
        return MergedList { list: merged, has_conflict: merger.has_conflict };
    }
    // Reading it back recomputes `secret_from`, and rejects a list that starts with a secret level.
    match list::read_as_listed(&merged.to_text()) {
        Ok(list) => MergedList { list, has_conflict: merger.has_conflict },
        Err(_) => MergedList { list: preferred.clone(), has_conflict: true },
    }
}

/// Each method takes the base, the preferred and the other version, in that order.
#[derive(Default)]
struct Merger {
    has_conflict: bool,
}

impl Merger {
    fn merge_value<T: Clone + PartialEq>(&mut self, [base, preferred, other]: [&T; 3]) -> T {
        self.has_conflict |= preferred != base && other != base && preferred != other;
        if preferred == base { other.clone() } else { preferred.clone() }
    }

    fn merge_levels(&mut self, versions: [&[Listed]; 3]) -> Vec<Listed> {
        let keys = versions.map(list_keys);
        let levels: [BTreeMap<&LevelKey, &Listed>; 3] =
            std::array::from_fn(|index| keys[index].iter().zip(versions[index]).collect());
        let is_in_all = |key: &&LevelKey| levels.iter().all(|version| version.contains_key(key));
        let common_orders =
            keys.each_ref().map(|keys| Vec::from_iter(keys.iter().filter(is_in_all)));
        // One version gives the order. The levels that only the other has follow their predecessors.
        let has_preferred_order = self.merge_value(common_orders.each_ref()) == common_orders[1];
        let (first, second) = if has_preferred_order { (1, 2) } else { (2, 1) };
        let mut order = Vec::from_iter(&keys[first]);
        let mut next_index = 0;
        for key in &keys[second] {
            let existing_index = order.iter().position(|&existing| existing == key);
            if existing_index.is_none() {
                order.insert(next_index, key);
            }
            next_index = existing_index.unwrap_or(next_index) + 1;
        }
        let merge_key =
            |key| self.merge_level(levels.each_ref().map(|version| version.get(key).copied()));
        order.into_iter().filter_map(merge_key).collect()
    }

    /// `None` is a level that a version does not list.
    fn merge_level(&mut self, versions: [Option<&Listed>; 3]) -> Option<Listed> {
        let [Some(base), Some(preferred), Some(other)] = versions else {
            return self.merge_value(versions.each_ref()).cloned();
        };
        let levels = [base, preferred, other];
        let is_secret =
            self.merge_value(levels.map(|level| level.secret_from.is_some()).each_ref());
        Some(Listed {
            file: self.merge_value(levels.map(|level| &level.file)),
            briefing: self.merge_value(levels.map(|level| &level.briefing)),
            secret_from: preferred.secret_from.or(other.secret_from).filter(|_| is_secret),
            music: self.merge_value(levels.map(|level| &level.music)),
            comments: self.merge_value(levels.map(|level| &level.comments)),
        })
    }
}

fn list_keys(levels: &[Listed]) -> Vec<LevelKey> {
    let mut counts = BTreeMap::<String, usize>::new();
    let get_key = |level: &Listed| {
        let name = names::folded(&level.file);
        let count = counts.entry(name.clone()).or_default();
        *count += 1;
        (name, *count - 1)
    };
    levels.iter().map(get_key).collect()
}

/// Names the edit from `before` to `after`, as a noun phrase that follows "Undone:".
pub fn describe_change(before: Option<&List>, after: &List) -> &'static str {
    let Some(before) = before else { return "new mission" };
    let differences = [
        (before.title != after.title, "change of the mission's title"),
        (before.author != after.author, "change of the mission's author"),
        (before.music != after.music, "change of the mission's music"),
        (before.kinds != after.kinds, "change of the mission's kinds file"),
        (before.ending != after.ending, "change of the mission's ending"),
        (list_keys(&before.levels) != list_keys(&after.levels), "change of the mission's levels"),
        (before.levels != after.levels, "change of a level's briefing, music or secret flag"),
    ];
    let label = differences.into_iter().find_map(|(differs, label)| differs.then_some(label));
    label.unwrap_or("change of the mission's comments")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `records` has `;` between its lines.
    fn parse_list(records: &str) -> List {
        list::read_as_listed(&format!("winze-mission 2\n{}", records.replace(';', "\n"))).unwrap()
    }

    #[test]
    fn merges_independent_changes_and_flags_conflicts() {
        let base = parse_list("level a;level b");
        for (preferred, other, expected, has_conflict) in [
            (
                "author A;level a;level b",
                "level a;briefing X;level b",
                "author A;level a;briefing X;level b",
                false,
            ),
            ("level b;level a", "level a;secret c;level b", "level b;level a;secret c", false),
            (
                "level a;level b;level d",
                "level b;briefing X;level a",
                "level b;briefing X;level d;level a",
                false,
            ),
            ("level a", "level c;level a;level b", "level c;level a", false),
            ("level a", "level a;level b;briefing X", "level a", true),
            (
                "title A;level a;level b",
                "title B;author B;level a;level b",
                "title A;author B;level a;level b",
                true,
            ),
            ("level b", "level a;secret b", "level b", true),
        ] {
            let merged = merge_lists(&base, &parse_list(preferred), &parse_list(other));
            assert_eq!((merged.list, merged.has_conflict), (parse_list(expected), has_conflict));
        }
    }
}

//! A mine that is being edited. It is always one that can be flown.

use std::sync::Arc;

use glam::Vec3;
use winze_map::build::{Lining, Outline};
use winze_map::{KindsFile, Level, LevelMedia, Map, Material, Pose};
use winze_mission::list::{self, List};

use super::attachment_cache::AttachmentCache;
use super::edit::{self, Edit, Refusal};
use super::history::{History, HistoryStep, MapChange};
use super::mission_merge;
use super::pick::Pick;

pub struct Draft {
    map: Map,
    level: Arc<Level>,
    pub picks: Vec<Pick>,
    /// The list of the mission that the mine is in, if it is in one.
    pub mission: Option<List>,
    pub history: History<Change>,
    /// Reloading a texture or kinds file is not an edit: Undo does not restore its old content.
    pub attachments: AttachmentCache,
    /// Reverts `map` to the state that `history` refers to, if its robots have been renumbered for
    /// another version of the kinds file since.
    kinds_change: Option<MapChange>,
}

pub enum Change {
    /// With what was selected on its other side.
    Map(Box<MapChange>, Vec<Pick>),
    Mission(Option<Box<List>>),
}

impl Draft {
    /// One lit room, with the wall ahead selected.
    pub fn blank() -> Self {
        let (mut map, lining) = (
            Map::new("A new mine"),
            Lining::new(Material::Floor, Material::Plating, Material::Pipes),
        );
        let room = map
            .room(Vec3::ZERO, &Outline::bevelled(26.0, 22.0, 6.0), 30.0, lining)
            .expect("a prism is convex");
        map.decorate(map.face_towards(room, Vec3::Y), Material::Lamp);
        map.start = Some(Pose::new(winze_world::Place::default(), Vec3::NEG_Z, Vec3::Y));
        let picks = vec![Pick::Face(map.face_towards(room, Vec3::NEG_Z))];
        Self { picks, ..Self::of(Level::new(map, "").expect("the ship fits")) }
    }

    pub fn of(level: Level) -> Self {
        let mut attachments = AttachmentCache::default();
        attachments.insert_from_map(level.map());
        Self {
            map: Self::tidied(&level),
            level: Arc::new(level.with_unknown_kind_errors()),
            picks: Vec::new(),
            mission: None,
            history: History::default(),
            attachments,
            kinds_change: None,
        }
    }

    pub fn tidied(level: &Level) -> Map {
        let mut map = Map { start: Some(level.start()), ..level.map().clone() };
        map.weld();
        map
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// What an edit would make of the map and the selection, as far as the sectors' shapes tell.
    pub fn rehearse(&self, edit: &Edit) -> Result<(Map, Vec<Pick>), Refusal> {
        let mut map = self.map.clone();
        let picks = edit.apply(&mut map, &self.picks)?;
        if !matches!(edit, Edit::Replace(_)) {
            edit::check_sectors(&self.map, &map)?;
            edit::check_descent(&self.map, &map)?;
        }
        Ok((map, picks))
    }

    pub fn apply(&mut self, edit: &Edit) -> Result<(), Refusal> {
        self.apply_with_label(edit, edit.get_label())
    }

    pub fn apply_with_label(&mut self, edit: &Edit, label: &str) -> Result<(), Refusal> {
        let (mut wanted, mut picks) = self.rehearse(edit)?;
        // The clipboard may hold older versions of the files.
        if !matches!(edit, Edit::Paste(_)) {
            self.attachments.insert_from_map(&wanted);
        }
        self.attachments.update_textures(&mut wanted);
        let kinds = self.resolve_kinds(&wanted);
        if kinds != wanted.kinds_file {
            edit::change_kinds(&mut wanted, kinds, &[])?;
        }
        let level = Level::new(wanted.clone(), "the mine").map_err(|error| error.to_string())?;
        if level.map().sectors != wanted.sectors || level.map().vertices != wanted.vertices {
            return Err("that would tear a portal apart".into());
        }
        // What a wall has moved past is put back in the mine. What has itself been moved must stay.
        let map = Map { start: Some(level.start()), ..level.map().clone() };
        picks.retain(|pick| pick.exists(&map));
        let position = |pick: &Pick, map: &Map| pick.place(map).map(|place| place.at);
        if picks.iter().any(|pick| position(pick, &map) != position(pick, &wanted)) {
            return Err("there is no room for it there".into());
        }
        let picked_before = std::mem::replace(&mut self.picks, picks);
        if map != self.map {
            self.revert_kinds_change();
            let before = std::mem::replace(&mut self.map, map);
            let change = MapChange::of(before, &self.map);
            self.history.record(Change::Map(Box::new(change), picked_before), label);
            // The warnings of what has been put back are not the new map's.
            if self.map == wanted { self.set_level(level) } else { self.rebuild() }
        }
        Ok(())
    }

    /// As [`apply`](Self::apply), in the place of the last change, so that a whole drag is undone at once.
    pub fn revise(&mut self, edit: &Edit) -> Result<(), Refusal> {
        self.exchange(HistoryStep::Undo);
        let (before, outcome) = (self.history.revision, self.apply(edit));
        if outcome.is_err() {
            self.exchange(HistoryStep::Redo);
        } else if self.history.revision == before {
            self.rebuild();
        }
        outcome
    }

    /// It keeps the list as its file would give it back.
    pub fn change_mission(&mut self, wanted: &List) -> Result<(), Refusal> {
        let read = list::read_as_listed(&wanted.to_text()).map_err(|problems| {
            let cause = &problems[0].message;
            cause
                .split_once(": ")
                .filter(|_| problems[0].location.line.is_some())
                .map_or(cause.clone(), |own| own.1.into())
        })?;
        if self.mission.as_ref() != Some(&read) {
            let label = mission_merge::describe_change(self.mission.as_ref(), &read);
            let before = self.mission.replace(read).map(Box::new);
            self.history.record_in_revision(Change::Mission(before), label);
        }
        Ok(())
    }

    /// Applies an external change of the mission file, from `base` to `external`, to the list and
    /// to its history, so that Undo cannot revert it. Returns false if it conflicts with an edit,
    /// which is then kept.
    pub fn rebase_mission(&mut self, base: &List, external: &List) -> bool {
        self.history.rewrite_changes(|change| match change {
            Change::Mission(Some(list)) => {
                **list = mission_merge::merge_lists(base, external, list).list;
                true
            }
            // The file exists, and Undo does not delete it.
            Change::Mission(None) => false,
            Change::Map(..) => true,
        });
        let merged =
            mission_merge::merge_lists(base, self.mission.as_ref().unwrap_or(base), external);
        self.mission = Some(merged.list);
        !merged.has_conflict
    }

    /// Forgets the mission and its history. A kinds file inherited from it becomes the mine's own.
    pub fn detach_mission(&mut self) {
        self.history.rewrite_changes(|change| !matches!(change, Change::Mission(_)));
        let Some(list) = self.mission.take().filter(|list| !list.kinds.is_empty()) else { return };
        self.rewrite_settings(|map| {
            if let Some(file) = map.kinds_file.as_mut().filter(|file| file.is_inherited) {
                (file.name, file.is_inherited) = (list.kinds.clone(), false);
            }
        });
    }

    /// Renames a texture or kinds file throughout the history too: it is not an edit.
    pub fn rename_attachment(&mut self, old_name: &str, new_name: &str) {
        self.attachments.rename(old_name, new_name);
        self.rewrite_settings(|map| map.rename_attachment(old_name, new_name));
    }

    /// Applies `rewrite` to the map and to [the settings](MapChange::settings_mut) of each change.
    fn rewrite_settings(&mut self, rewrite: impl Fn(&mut Map)) {
        rewrite(&mut self.map);
        self.kinds_change.iter_mut().for_each(|change| rewrite(change.settings_mut()));
        self.history.rewrite_changes(|change| {
            if let Change::Map(change, _) = change {
                rewrite(change.settings_mut());
            }
            true
        });
    }

    /// Gives each robot of the first kind of a pair in `replacements` the second kind.
    pub fn replace_kinds(&mut self, replacements: &[(String, String)]) -> Result<(), Refusal> {
        let mut map = self.map.clone();
        edit::change_kinds(&mut map, self.map.kinds_file.clone(), replacements)?;
        self.apply_with_label(&Edit::Replace(map.into()), "replacement of unknown robot kinds")
    }

    /// Returns the name of the kinds file that applies unless the mine names one, or "".
    pub fn get_inherited_kinds_name(&self) -> &str {
        self.mission.as_ref().map_or("", |list| &list.kinds)
    }

    /// Returns the current version of the kinds file that applies to `map`.
    fn resolve_kinds(&self, map: &Map) -> Option<KindsFile> {
        if map.origin.is_some() {
            return None;
        }
        let declared = map.kinds_file.as_ref().filter(|file| !file.is_inherited);
        let name = declared.map_or(self.get_inherited_kinds_name(), |file| &file.name);
        let used_kinds = map.collect_custom_kinds();
        self.attachments.get_kinds(name).resolve(declared.is_none(), used_kinds.into_keys())
    }

    /// Applies changes of `attachments`, and of the mission's kinds, to the map and the level.
    pub fn refresh_attachments(&mut self) {
        if self.update_attachments() {
            self.rebuild();
        }
    }

    /// Returns whether the map has changed.
    fn update_attachments(&mut self) -> bool {
        let kinds = self.resolve_kinds(&self.map);
        let has_new_kinds = kinds != self.map.kinds_file;
        if has_new_kinds {
            let mut map = self.map.clone();
            // This fails only past 256 kinds and placeholders. Save then reports the cause.
            if edit::change_kinds(&mut map, kinds, &[]).is_ok() {
                self.revert_kinds_change();
                let before = std::mem::replace(&mut self.map, map);
                self.kinds_change = Some(MapChange::of(before, &self.map));
            }
        }
        self.attachments.update_textures(&mut self.map) || has_new_kinds
    }

    fn revert_kinds_change(&mut self) {
        if let Some(mut change) = self.kinds_change.take() {
            change.exchange(&mut self.map);
        }
    }

    /// Returns the label of the change, or `None` if there is none in that `direction`.
    pub fn step(&mut self, direction: HistoryStep) -> Option<String> {
        self.exchange(direction).inspect(|_| self.rebuild())
    }

    fn exchange(&mut self, direction: HistoryStep) -> Option<String> {
        self.revert_kinds_change();
        let label = self.history.step(direction, |change| match change {
            Change::Map(change, picks) => {
                change.exchange(&mut self.map);
                std::mem::swap(picks, &mut self.picks);
            }
            Change::Mission(list) => {
                *list = std::mem::replace(&mut self.mission, list.take().map(|list| *list))
                    .map(Box::new)
            }
        });
        self.update_attachments();
        label
    }

    fn rebuild(&mut self) {
        if let Ok(level) = Level::new(self.map.clone(), "") {
            self.set_level(level);
        }
    }

    fn set_level(&mut self, level: Level) {
        self.level = Arc::new(
            level
                .with_media(LevelMedia { music: None, ..self.level.media().clone() })
                .with_unknown_kind_errors(),
        );
    }
}

//! Editing a mine: what each key and button does.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::Ui;
use glam::Vec3;
use strum::IntoEnumIterator;
use winze_map::{Action, Barrier, Item, Key, Map, Material, Pose, names};
use winze_scene::Frame;
use winze_world::{Place, SectorId};

use super::action::{EditorAction, shortcuts};
use super::checker::Checker;
use super::draft::Draft;
use super::edit::{self, Edit, Property, Refusal, Setting, TriggerProperty};
use super::folder::Folder;
use super::panels::Panels;
use super::pick::{self, Mode, Pick};
use super::preview::Preview;
use super::viewport::{Aim, Elevation, Viewport};

pub struct Workshop {
    pub draft: Draft,
    pub(super) viewport: Viewport,
    pub panels: Panels,
    pub(super) checker: Checker,
    pub preview: Preview,
    pub folder: Folder,
    clipboard: Option<Arc<Map>>,
    /// When the drag began that has made the last change, and the revision that that gave.
    drag: Option<(f64, u64)>,
    /// The revision and the selection that the viewport's ghost is for.
    ghost_of: (u64, Vec<Pick>),
    /// Why the two selected walls cannot be joined.
    pub(super) join_refusal: Option<Refusal>,
}

/// Takes `items` out of a list if the first is in it, and else adds them.
fn toggled<T: PartialEq + Clone>(list: &[T], items: &[T]) -> Vec<T> {
    let others = list.iter().filter(|own| !items.contains(own));
    let is_new = items.first().is_some_and(|first| !list.contains(first));
    others.chain(items.iter().filter(|_| is_new)).cloned().collect()
}

impl Workshop {
    pub fn new(draft: Draft) -> Self {
        Self {
            viewport: Viewport::new(&draft),
            draft,
            panels: Panels::default(),
            checker: Checker::default(),
            preview: Preview::new(),
            folder: Folder::default(),
            clipboard: None,
            drag: None,
            ghost_of: Default::default(),
            join_refusal: None,
        }
    }

    pub fn is_moving(&self) -> bool {
        self.preview.is_busy() || self.checker.is_busy() || self.viewport.orbit.is_flying()
    }

    /// `held` is `None` while the keys are for something else. Gives how the last action went, if any was done.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        held: Option<&BTreeSet<egui::Key>>,
        seconds: f32,
    ) -> Option<Result<(), Refusal>> {
        self.viewport.cutaway.follow_level(self.draft.level());
        let pressed = |(shortcut, action)| {
            ui.input_mut(|input| input.consume_shortcut(&shortcut)).then_some(action)
        };
        let mut actions: Vec<EditorAction> =
            shortcuts().into_iter().filter(|_| held.is_some()).filter_map(pressed).collect();
        self.show_panels(ui, &mut actions);
        // What has been typed is for the old selection, even if a click in the view has ended the typing.
        let drag = ui.input(|input| input.pointer.press_start_time());
        let outcome = actions.into_iter().fold(None, |_, action| Some(self.perform(action, drag)));
        self.preview_join();
        let action =
            self.viewport.show(ui, &mut self.draft, held.unwrap_or(&BTreeSet::new()), seconds);
        let outcome = action.map(|action| self.perform(action, None)).or(outcome);
        self.checker.follow(self.draft.level(), self.has_secret_level());
        outcome
    }

    fn has_secret_level(&self) -> bool {
        self.draft.mission.iter().flat_map(|list| list.levels.windows(2)).any(|pair| {
            pair[0].secret_from.is_none()
                && pair[1].secret_from.is_some()
                && names::are_same(&pair[0].file, &self.folder.own_name)
        })
    }

    fn preview_join(&mut self) {
        let (draft, map) = (&self.draft, self.draft.map());
        if (self.ghost_of.0, &self.ghost_of.1) == (draft.history.revision, &draft.picks) {
            return;
        }
        self.ghost_of = (draft.history.revision, draft.picks.clone());
        let is_open_pair = match draft.picks[..] {
            [Pick::Face(a), Pick::Face(b)] => {
                let [a, b] = [a, b].map(|own| map.face(own));
                a.link.is_none()
                    && b.link.is_none()
                    && !a.corners.iter().any(|own| b.corners.contains(own))
            }
            _ => false,
        };
        let (joined, refusal) = match is_open_pair.then(|| draft.rehearse(&Edit::Join)) {
            Some(Ok(joined)) => (joined, None),
            refused => (Default::default(), refused.and_then(Result::err)),
        };
        let edges = joined.1.iter().flat_map(|pick| pick.edges(&joined.0)).filter(|(a, b)| a < b);
        self.viewport.ghost =
            edges.map(|(a, b)| [a, b].map(|own| joined.0.vertices[own as usize])).collect();
        self.join_refusal = refusal;
    }

    /// `drag` is when the mouse's button went down, if it is down.
    pub(super) fn perform(
        &mut self,
        action: EditorAction,
        drag: Option<f64>,
    ) -> Result<(), Refusal> {
        let drag = drag.filter(|_| matches!(action, EditorAction::Adjust(_)));
        self.viewport.cutaway.follow_level(self.draft.level());
        let Some(edit) = self.prepare(action)? else { return Ok(()) };
        let (before, sectors) = (self.draft.history.revision, self.draft.map().sectors.len());
        let goes_on = drag.is_some_and(|began| self.drag == Some((began, before)));
        let steps = self.draft.history.steps_to_undo() - usize::from(goes_on);
        if goes_on {
            self.draft.revise(&edit)?
        } else {
            self.draft.apply(&edit)?
        }
        self.viewport.cutaway.follow_level(self.draft.level());
        self.drag = drag
            .filter(|_| self.draft.history.steps_to_undo() > steps)
            .map(|began| (began, self.draft.history.revision));
        if matches!(edit, Edit::Paste(_) | Edit::Join | Edit::Split(_)) {
            self.follow_mode();
        }
        if self.draft.map().sectors.len() > sectors && !matches!(edit, Edit::Join | Edit::Split(_))
        {
            self.viewport.keep_in_view(&self.draft, matches!(edit, Edit::AddRoom(..)));
        }
        Ok(())
    }

    /// Lets a click pick the like of what is selected.
    fn follow_mode(&mut self) {
        self.viewport.mode = match self.draft.picks.first() {
            Some(Pick::Sector(_)) => Mode::Sector,
            Some(&Pick::Face(id)) if !edit::is_drawn(self.draft.map().face(id)) => Mode::Portal,
            Some(Pick::Face(_)) => Mode::Wall,
            Some(Pick::Prop(_)) => Mode::Prop,
            Some(Pick::Edge(..) | Pick::Vertex(_)) | None => self.viewport.mode,
            Some(_) => Mode::Object,
        };
    }

    /// Gives the edit that an action stands for, or does one that changes nothing in the mine.
    fn prepare(&mut self, action: EditorAction) -> Result<Option<Edit>, Refusal> {
        let (draft, viewport) = (&mut self.draft, &mut self.viewport);
        let sectors = pick::sectors(draft.map(), &draft.picks);
        let faces = sectors.iter().flat_map(|&sector| Pick::Sector(sector).faces(draft.map()));
        let wall = pick::faces(&draft.picks)
            .into_iter()
            .chain(faces)
            .map(|face| draft.map().face(face))
            .find(|face| face.link.is_none())
            .map(|face| face.surface);
        match action {
            EditorAction::Mode(mode) => (viewport.mode, viewport.aim) = (mode, None),
            EditorAction::Tool(tool) => viewport.tool = tool,
            EditorAction::Tab(tab) => self.panels.open(tab),
            EditorAction::GoTo => self.panels.wants_destination = true,
            EditorAction::Aim(aim) => viewport.aim = aim,
            EditorAction::Copy => {
                self.clipboard = Some(Arc::new(edit::copy(draft.map(), &draft.picks)?))
            }
            EditorAction::Sample => self
                .panels
                .painting
                .take_up(draft.map(), wall.ok_or("select a wall to take the paint of")?),
            EditorAction::SelectAll => {
                draft.picks = viewport.cutaway.shown(
                    draft.level(),
                    draft.map(),
                    viewport.mode.all(draft.map()),
                )
            }
            EditorAction::SelectNone if viewport.aim.is_some() => viewport.aim = None,
            EditorAction::SelectNone => draft.picks.clear(),
            EditorAction::Frame => viewport.frame(draft, &draft.picks),
            EditorAction::FrameAll => viewport.frame(draft, &[]),
            EditorAction::View(elevation) => viewport.orbit.elevation = elevation,
            EditorAction::NextView => {
                let now = viewport.orbit.elevation;
                viewport.orbit.elevation =
                    Elevation::iter().find(|&own| now.is_none_or(|now| own as u8 > now as u8));
            }
            EditorAction::Hide | EditorAction::Isolate if sectors.is_empty() => {
                return Err("select some sectors first".into());
            }
            EditorAction::Hide => {
                viewport.cutaway.hide(draft.map(), |own| sectors.contains(&own));
                draft.picks.clear();
            }
            EditorAction::Isolate => {
                viewport.cutaway.hide(draft.map(), |own| !sectors.contains(&own))
            }
            EditorAction::ShowAll => viewport.cutaway = Default::default(),
            EditorAction::Visit(pick) if pick.exists(draft.map()) => {
                if pick
                    .sector(draft.map())
                    .is_some_and(|own| !viewport.cutaway.shows(draft.level(), own))
                {
                    viewport.cutaway = Default::default();
                }
                (draft.picks, viewport.aim) = (vec![pick], None);
                viewport.frame(draft, &draft.picks);
                self.follow_mode();
                self.panels.open(super::panels::Tab::Selection);
            }
            EditorAction::Mission(list) => self.change_mission(&list)?,
            EditorAction::Refuse(refusal) => return Err(refusal),
            action => return self.edit_for(action, wall.unwrap_or_default()),
        }
        Ok(None)
    }

    fn edit_for(
        &self,
        action: EditorAction,
        wall: winze_map::Surface,
    ) -> Result<Option<Edit>, Refusal> {
        let (orbit, Panels { building, painting, placing, .. }) =
            (&self.viewport.orbit, &self.panels);
        Ok(Some(match action {
            EditorAction::Dig(towards) => Edit::Extrude(building.extrusion(towards)),
            EditorAction::AddRoom => {
                Edit::AddRoom(building.shape(self.draft.history.revision), orbit.target)
            }
            EditorAction::Join => Edit::Join,
            EditorAction::Split(axis) => Edit::Split(axis.map(|axis| Vec3::AXES[axis])),
            EditorAction::Mirror(axis) => Edit::Mirror(axis),
            EditorAction::Paste => {
                Edit::Paste(self.clipboard.clone().ok_or("nothing has been copied")?)
            }
            EditorAction::Delete => Edit::Delete,
            EditorAction::Paint => Edit::Paint(painting.coat(&self.folder, false)?),
            EditorAction::Decorate => Edit::Decorate(Some(painting.coat(&self.folder, true)?)),
            EditorAction::Robot => {
                let (kind, number) = placing.robot(self.draft.map());
                Edit::Place((Item::Robot(kind), number))
            }
            EditorAction::Item => Edit::Place((placing.item, None)),
            EditorAction::Door => placing.door(wall),
            EditorAction::KeyDoor => Edit::Bar(
                Barrier::keyed(placing.item.key().unwrap_or(Key::Blue)),
                Material::Door.into(),
            ),
            EditorAction::Lamp => Edit::Lamp(placing.lamp()),
            EditorAction::Start => Edit::Start(placing.start, orbit.orientation()),
            EditorAction::Exit => Edit::Exit,
            EditorAction::Aimed(pick) => self.aimed_at(pick)?,
            EditorAction::Edit(edit) | EditorAction::Adjust(edit) => edit,
            _ => return Ok(None),
        }))
    }

    /// A click adds what it is on to the list that is being picked, or takes that out.
    fn aimed_at(&self, pick: Pick) -> Result<Edit, Refusal> {
        let (map, picks) = (self.draft.map(), &self.draft.picks);
        let targets = |known: &[_], action| {
            let found = edit::targets_in(map, pick, action);
            // The list may name the other side of the same door, or another face of the same generator.
            let is_same = |own: &&winze_world::FaceId| {
                found.first().is_some_and(|&new| match action {
                    Action::StartGenerators => own.sector == new.sector,
                    _ => edit::Sides::Both.of(map, new).any(|side| side == **own),
                })
            };
            let same = Vec::from_iter(known.iter().filter(is_same).copied());
            let request = if action == Action::StartGenerators {
                "click a generator"
            } else {
                "click a door, or a wall in a portal"
            };
            if found.is_empty() {
                Err(request)
            } else {
                Ok(toggled(known, if same.is_empty() { &found } else { &same }))
            }
        };
        Ok(match (self.viewport.aim, picks.first()) {
            (Some(Aim::ReactorOpens), _) => Edit::SetMine(Setting::ReactorOpens(targets(
                &map.reactor_opens,
                Action::OpenDoors,
            )?)),
            (Some(Aim::Route), Some(&Pick::Thing(index))) => {
                let stops: Vec<SectorId> = map.things[index].route.stops().collect();
                Edit::Set(Property::Route(toggled(&stops, pick.sector(map).as_slice())))
            }
            (_, Some(&Pick::Face(face))) if let Some(number) = edit::trigger_of(map, face) => {
                let trigger = &map.triggers[number as usize];
                let action = trigger.actions.iter().copied().find(|own| own.has_targets());
                Edit::SetTrigger(TriggerProperty::Targets(targets(
                    &trigger.targets,
                    action.unwrap_or(Action::OpenDoors),
                )?))
            }
            _ => return Err("press Esc, and select a robot or a trigger".into()),
        })
    }

    pub fn compose(&mut self, frame: &mut Frame) {
        self.preview.compose(self.draft.level(), &self.viewport, frame);
    }

    /// The mine, starting at the camera; or, if that is outside it, in the sector that it looks at.
    pub fn starting_at_camera(&self) -> Map {
        let (world, camera, target) =
            (self.draft.level().world(), self.viewport.lens.camera, self.viewport.orbit.target);
        let inside = world.sector_ids().find(|&sector| world.holds(sector, camera.place.at));
        let nearest = || {
            world
                .sector_ids()
                .min_by_key(|&sector| world.centre(sector).at.distance(target).to_bits())
                .unwrap_or(0)
        };
        let place = inside.map_or_else(
            || world.centre(nearest()),
            |sector| Place { sector, at: camera.place.at },
        );
        let sight = camera.orientation * Vec3::NEG_Z;
        // From outside, it faces the way on that lies most nearly ahead.
        let ways = world
            .faces(place.sector)
            .iter()
            .filter(|face| face.link.is_some() && inside.is_none())
            .map(|face| -face.normal);
        let forward = ways.max_by(|a, b| a.dot(sight).total_cmp(&b.dot(sight))).unwrap_or(sight);
        Map { start: Some(Pose::new(place, forward, Vec3::Y)), ..self.draft.map().clone() }
    }
}

//! The workshop and its panels, as keys and the mouse drive them.

use egui::{Event, Modifiers, PointerButton, Pos2};
use glam::UVec2;
use winze_sim::game::Game;
use winze_sim::{Command, Outcome, Rules};

use super::*;
use crate::action::EditorAction;
use crate::viewport::{Aim, senses};
use crate::{Document, Editor, TestFlight, Workshop};

struct Desk(Editor);

impl Desk {
    fn new(draft: Draft) -> Self {
        let mut desk = Self(Editor::new(Document::Mine(Box::new(Workshop::new(draft)))));
        desk.send(Vec::new());
        desk
    }

    fn workshop(&mut self) -> &mut Workshop {
        self.0.document.workshop().unwrap()
    }

    fn send(&mut self, events: Vec<Event>) {
        self.0.console.feed(egui::RawInput { events, ..Default::default() });
        (0..3).for_each(|_| _ = self.0.advance(UVec2::new(1100, 720), 1.0, 0.5));
    }

    fn press(&mut self, modifiers: Modifiers, key: egui::Key) {
        self.send(
            [true, false]
                .map(|pressed| Event::Key {
                    key,
                    physical_key: Some(key),
                    pressed,
                    repeat: false,
                    modifiers,
                })
                .into(),
        );
    }

    fn click(&mut self, pos: Pos2) {
        self.send(vec![Event::PointerMoved(pos)]);
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.send(vec![button(true), button(false)]);
    }

    /// Clicks each spot down the right panel, until one opens a list or a picker.
    fn open_first_popup(&mut self, x: f32) {
        for y in (70..300).step_by(6) {
            self.click(Pos2::new(x, y as f32));
            if egui::Popup::is_any_open(&self.0.console.context) {
                return;
            }
        }
        panic!("nothing has opened");
    }

    fn go_to(&mut self, text: &str) {
        self.press(Modifiers::COMMAND, egui::Key::G);
        self.send(vec![Event::Text(text.into())]);
        self.press(Modifiers::NONE, egui::Key::Enter);
    }
}

#[test]
fn esc_closes_a_list_or_a_field_and_only_then_clears_the_selection() {
    let mut desk = Desk::new(made_by(&[GUNNER]));
    desk.go_to("Object 0");
    desk.open_first_popup(1000.0);
    desk.press(Modifiers::NONE, egui::Key::Escape);
    desk.press(Modifiers::COMMAND, egui::Key::G);
    desk.press(Modifiers::NONE, egui::Key::Escape);
    assert_eq!(desk.workshop().draft.picks, [Pick::Thing(0)]);
    desk.press(Modifiers::NONE, egui::Key::Escape);
    assert_eq!(desk.workshop().draft.picks, []);
    desk.go_to("7");
    assert_eq!(desk.0.toolbar.news.0, "Not done: there is no sector 7");
}

#[test]
fn the_frame_carries_every_texture_that_the_colour_picker_draws_with() {
    let lamp = winze_map::Lamp::new(Default::default(), winze_map::Colour(0xff_8040), 1.0, 50.0);
    let mut desk = Desk::new(made_by(&[Edit::Lamp(lamp)]));
    desk.go_to("lamp 0");
    desk.open_first_popup(925.0);
    let panels = desk.0.console.panels.as_ref().unwrap();
    let used = std::collections::BTreeSet::from_iter(panels.shapes.iter().filter_map(|shape| {
        match &shape.primitive {
            egui::epaint::Primitive::Mesh(mesh) => Some(mesh.texture_id),
            _ => None,
        }
    }));
    assert!(used.len() > 1 && used.iter().all(|id| panels.textures.contains_key(id)), "{used:?}");
}

#[test]
fn a_drag_is_undone_at_once_and_an_edit_that_digs_nothing_leaves_the_camera_alone() {
    let mut workshop = Workshop::new(made_by(&[dig(400.0, Vec2::ZERO), GUNNER]));
    let (before, steps) = (workshop.draft.map().to_text(), workshop.draft.history.steps_to_undo());
    workshop.draft.picks = vec![Pick::Thing(0)];
    for (degrees, began) in [(10.0, 1.0), (20.0, 1.0), (30.0, 1.0), (40.0, 2.0)] {
        workshop
            .perform(EditorAction::Adjust(Edit::Set(Property::Angle(1, degrees))), Some(began))
            .unwrap();
    }
    assert!(!workshop.viewport.orbit.is_flying());
    assert_eq!(workshop.draft.history.steps_to_undo(), steps + 2);
    workshop.draft.step(HistoryStep::Undo);
    assert_eq!(edit::angles(workshop.draft.map().things[0].pose).y, 30.0);
    workshop.draft.step(HistoryStep::Undo);
    assert_eq!(workshop.draft.map().to_text(), before);
}

#[test]
fn what_is_hidden_is_not_selected_and_two_walls_show_the_tunnel_that_would_join_them() {
    let mut desk = Desk::new(made_by(&[dig(48.0, Vec2::ZERO)]));
    desk.go_to("1");
    desk.press(Modifiers::NONE, egui::Key::H);
    desk.press(Modifiers::COMMAND, egui::Key::A);
    assert_eq!(desk.workshop().draft.picks, [0, 2].map(Pick::Sector));
    let draft = &mut desk.workshop().draft;
    draft.picks = [0, 2].map(|own| Pick::Face(wall(draft, own, Vec3::X))).into();
    desk.send(Vec::new());
    assert!(
        desk.workshop().viewport.ghost.len() > 24 && desk.workshop().draft.map().sectors.len() == 3
    );
}

#[test]
fn a_click_adds_a_target_and_one_on_the_doors_other_side_takes_it_out() {
    let mut workshop = Workshop::new(made_by(&[
        dig(20.0, Vec2::ZERO),
        Edit::Bar(Barrier::locked(), Material::Door.into()),
    ]));
    let [tripwire, front, back] = [(0, Vec3::NEG_Z), (1, Vec3::NEG_Z), (2, Vec3::Z)]
        .map(|(sector, way)| wall(&workshop.draft, sector, way));
    workshop.draft.picks = vec![Pick::Face(tripwire)];
    workshop
        .draft
        .apply(&Edit::SetTrigger(TriggerProperty::Actions(vec![Action::OpenDoors])))
        .unwrap();
    workshop.viewport.aim = Some(Aim::Targets);
    for (clicked, targets) in [(front, &[front][..]), (back, &[])] {
        workshop.perform(EditorAction::Aimed(Pick::Face(clicked)), None).unwrap();
        assert_eq!(workshop.draft.map().triggers[0].targets, targets);
    }
}

#[test]
fn a_robots_sight_and_call_are_shown_to_end_at_a_door() {
    let draft = made_by(&[
        dig(48.0, Vec2::ZERO),
        Edit::Bar(Barrier::locked(), Material::Door.into()),
        dig(48.0, Vec2::ZERO),
        GUNNER,
    ]);
    let (level, robot, door) = (
        draft.level(),
        &draft.map().things[0],
        Pick::Face(wall(&draft, 2, Vec3::NEG_Z)).centre(draft.map()),
    );
    let attention =
        winze_map::tuning::Attention { sight_range: 200.0, view_cosine: 0.9, hearing: 1.0 };
    let furthest = senses::sight(level, robot, attention).map(|end| end.z).fold(f32::MIN, f32::max);
    assert!((furthest - door.z).abs() < 0.1, "{furthest}");
    assert_eq!(
        senses::call(level, robot.pose.place, RobotKind::Gunner.tuning()).reached(),
        [5, 4, 3]
    );
    assert_eq!(
        senses::call(level, robot.pose.place, RobotKind::Ambusher.tuning()).reached(),
        [0; 0]
    );
}

#[test]
fn a_test_flight_has_the_chosen_key_and_gun_and_the_autopilot_flies_it() {
    let draft = made_by(&[Edit::Bar(Barrier::keyed(Key::Gold), Material::Door.into()), Edit::Exit]);
    let fly = |flight: TestFlight| {
        let mut game = Game::new(Arc::clone(draft.level()), flight.rules(Rules::default()));
        flight.equip(&mut game);
        (0..640).for_each(|_| game.advance(&Command::default()));
        game
    };
    let watched = TestFlight {
        is_watched: true,
        difficulty: Some(4),
        guns: [false, false, false, true, false],
        ..TestFlight::default()
    };
    assert_eq!(fly(watched).outcome(), None);
    let game = fly(TestFlight { keys: [false, true, false], ..watched });
    assert_eq!((game.outcome(), game.rules().difficulty), (Some(Outcome::Won), 4));
    assert!(game.mine().unwrap().players[0].ship.inventory.guns[3]);
}

/// Returns the centre of the first text in the inspector that satisfies `is_match`.
fn find_inspector_text(desk: &mut Desk, is_match: impl Fn(&str) -> bool) -> Option<Pos2> {
    let (context, mut actions) = (desk.0.console.context.clone(), Vec::new());
    let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, egui::vec2(1100.0, 720.0)));
    let Editor { document, toolbar, .. } = &mut desk.0;
    let mut output = context.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
        toolbar.show(ui, document, false, &mut Vec::new());
        document.workshop().unwrap().show_panels(ui, &mut actions);
    });
    output.textures_delta.clear();
    output.shapes.iter().find_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) if text.pos.x > 810.0 && is_match(text.galley.text()) => {
            Some(text.visual_bounding_rect().center())
        }
        _ => None,
    })
}

#[test]
fn number_field_changes_selection_only_after_typing() {
    let mut draft = made_by(&[GUNNER, GUNNER, GUNNER]);
    for (index, x) in [1.234, 3.0, 5.0].into_iter().enumerate() {
        draft.picks = vec![Pick::Thing(index)];
        draft.apply(&Edit::Set(Property::Coordinate(0, x))).unwrap();
    }
    let mut desk = Desk::new(draft);
    for (selected_count, typed, expected) in [
        (1, "", [1.234, 3.0, 5.0]),
        (3, "", [1.234, 3.0, 5.0]),
        (2, "1.234", [1.234, 1.234, 5.0]),
        (3, "-2", [-2.0; 3]),
    ] {
        desk.workshop().draft.picks = (0..selected_count).map(Pick::Thing).collect();
        desk.send(Vec::new());
        let field = find_inspector_text(&mut desk, |text| {
            text.trim_start_matches('~') == "1.2" || text == "1"
        });
        desk.click(field.unwrap());
        assert!(desk.0.console.context.text_edit_focused());
        desk.send(typed.chars().map(|character| Event::Text(character.into())).collect());
        desk.click(Pos2::new(600.0, 10.0));
        let things = &desk.workshop().draft.map().things;
        assert_eq!(Vec::from_iter(things.iter().map(|thing| thing.pose.place.at.x)), expected);
    }
}

#[test]
fn mission_tab_opens_on_edited_level() {
    let mut draft = Draft::blank();
    draft.mission =
        winze_mission::list::read("winze-mission 1\nlevel a.mine\nlevel b.mine\nbriefing Go.").ok();
    let mut desk = Desk::new(draft);
    desk.workshop().folder.own_name = "B.mine".into();
    desk.workshop().perform(EditorAction::Tab(crate::panels::Tab::Mission), None).unwrap();
    assert!(find_inspector_text(&mut desk, |text| text == "Go.").is_some());
}

#[test]
fn isolation_survives_deletion_and_its_undo() {
    let mut desk = Desk::new(made_by(&[dig(96.0, Vec2::ZERO)]));
    let select_visible = |desk: &mut Desk| {
        desk.press(Modifiers::NONE, egui::Key::Num3);
        desk.press(Modifiers::COMMAND, egui::Key::A);
        desk.workshop().draft.picks.clone()
    };
    desk.workshop().draft.picks = [1, 3].map(Pick::Sector).into();
    desk.press(Modifiers::SHIFT, egui::Key::H);
    desk.go_to("1");
    desk.press(Modifiers::NONE, egui::Key::Delete);
    assert_eq!(select_visible(&mut desk), [Pick::Sector(2)]);
    desk.press(Modifiers::COMMAND, egui::Key::Z);
    assert_eq!(desk.0.toolbar.news.0, "Undone: deletion");
    assert_eq!(select_visible(&mut desk), [1, 3].map(Pick::Sector));
}

#[test]
fn axis_views_draw_props() {
    let count_models = |directions: &[Vec3], elevation| {
        let mut draft = Draft::blank();
        for &direction in directions {
            draft.picks = vec![Pick::Face(wall(&draft, 0, direction))];
            draft.apply(&Edit::Prop(winze_map::PropKind::Fan)).unwrap();
        }
        let (mut desk, mut frame) = (Desk::new(draft), winze_scene::Frame::default());
        desk.workshop().viewport.orbit.elevation = Some(elevation);
        desk.send(Vec::new());
        desk.0.compose(&mut frame);
        frame.models.len()
    };
    for elevation in <crate::viewport::Elevation as strum::IntoEnumIterator>::iter() {
        let directions = [Vec3::NEG_Y, Vec3::NEG_X, Vec3::NEG_Z];
        assert_eq!(
            count_models(&directions, elevation),
            count_models(&[], elevation) + 3,
            "{elevation:?}"
        );
    }
}

#[test]
fn web_page_suppresses_browser_action_of_every_editor_shortcut() {
    let page = include_str!("../../../web/page.js");
    let suppressed = page.lines().find(|line| line.contains("EDITOR_SHORTCUTS = ")).unwrap();
    let mut desk = Desk::new(Draft::blank());
    // Ctrl+C and Ctrl+V need the browser's clipboard events, and no page can intercept Ctrl+Q.
    for letter in ('a'..='z').filter(|letter| !"cqv".contains(*letter)) {
        let (key, modifiers) =
            (egui::Key::from_name(&letter.to_string()).unwrap(), Modifiers::COMMAND);
        let event = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        desk.0.toolbar = crate::Toolbar { is_in_browser: true, ..Default::default() };
        desk.0.console.feed(egui::RawInput { events: vec![event], ..Default::default() });
        desk.0.advance(UVec2::new(1100, 720), 1.0, 0.0);
        let is_consumed = !desk.0.console.context.input(|input| input.key_pressed(key));
        assert_eq!(is_consumed, suppressed.contains(&format!("\"{letter}\"")), "Ctrl+{key:?}");
        desk.0.console.context.memory_mut(egui::Memory::stop_text_input);
    }
}

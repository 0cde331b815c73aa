use glam::vec2;
use winze_maps as shipped;

use super::*;
use crate::{Level, decode};

const PLAIN: &str = "title = Yard\ntheme = quarry\nP...#\n.##..\n....E\n";

fn error(text: &str) -> String {
    Layout::from_text(text, "f").unwrap_err().to_string()
}

#[test]
fn a_file_as_people_type_it_loads_alike() {
    let plain = Layout::from_text(PLAIN, "f").unwrap();
    assert_eq!(
        (plain.size(), plain.starts()),
        (IVec2::new(5, 3), [vec2(0.5, 0.5), vec2(4.5, 2.5)])
    );
    for typed in [
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', " ; a remark\n"),
        PLAIN.replace('\n', " \t\n\n  "),
        format!("\u{feff}{}", PLAIN.trim_end()),
        PLAIN.replace('P', "p").replace('E', "e").replace("theme = quarry", "THEME=Quarry"),
        format!("; a yard\nversion = 1\n{}// the end", PLAIN.replace("Yard", "\"Yard\"")),
    ] {
        let text = decode(typed.as_bytes());
        assert_eq!(Layout::from_text(&text, "f").as_ref(), Ok(&plain), "{typed:?}");
    }
}

#[test]
fn each_fault_is_named_with_its_line_and_column() {
    for (text, message) in [
        (
            "P...\n..\n...E",
            "line 2, column 3: this row has 2 cells, but the first, on line 1, has 4",
        ),
        ("P.\n\n  ...E", "line 3, column 5: this row has 4 cells"),
        ("title = A\n..\n.E", "line 2, column 1: the grid that begins here has no P"),
        ("P.", "has no E"),
        (
            "P.E\n.p.",
            "line 2, column 2: a second P: the player's start is already at line 1, column 1",
        ),
        ("P.#E\n...#", "line 1, column 4: the opponent's start, E, is walled off"),
        ("P#..\n#..E", "line 1, column 1: the player's start, P, is walled off"),
        ("title: A\nPE", "a setting is written key = value"),
        ("P.x.E", "line 1, column 3: 'x' is not a cell"),
        ("# my arena\nP.E", "line 1, column 2: ' ' is not a cell"),
        ("PE\npeep hole", "line 2, column 5: ' ' is not a cell"),
        ("P.E\ntitle = Late", "line 2, column 1: \"title = ...\" must come before the grid"),
        ("version = 2\nPE", "line 1, column 1: version 2 needs a newer Winze"),
        ("theme = moon\nPE", "there is no theme \"moon\"; there are depot, foundry"),
        ("title = Empty\n", "there is no grid"),
        (&format!("PE{}", ".".repeat(255)), "line 1, column 257: a grid has at most 256"),
    ] {
        assert!(
            error(text).starts_with("f: line ") && error(text).contains(message),
            "{}",
            error(text)
        );
    }
}

#[test]
fn an_unknown_key_is_a_warning() {
    let level = Level::of_arena(Layout::from_text("titel = A\nPE", "f").unwrap(), "f").unwrap();
    assert!(level.problems()[0].message.contains("line 1: the key \"titel\" is ignored"));
}

#[test]
fn touching_obstacles_are_split_into_rectangles_that_cover_each_cell_once() {
    let layout = Layout::from_text("P.....\n.####.\n.#....\n.#.##.\n...##E", "f").unwrap();
    let shapes: Vec<_> = layout.obstacles().iter().map(|o| (o.centre, o.half * 2.0)).collect();
    let expected = [
        (vec2(3.0, 1.5), vec2(4.0, 1.0)),
        (vec2(1.5, 3.0), vec2(1.0, 2.0)),
        (vec2(4.0, 4.0), vec2(2.0, 2.0)),
    ];
    assert_eq!(shapes, expected);
}

#[test]
fn sight_does_not_pass_where_two_obstacles_meet_at_a_corner() {
    let layout = Layout::from_text("P...\n.#..\n..#.\n...E", "f").unwrap();
    assert!(!layout.is_in_sight(vec2(2.5, 1.5), vec2(1.5, 2.5)));
    assert!(layout.is_in_sight(vec2(2.5, 1.5), vec2(3.5, 0.5)));
}

#[test]
fn shipped_and_random_arenas_compile_cleanly_and_the_portals_agree_with_the_grid() {
    let shipped =
        shipped::ARENAS.iter().map(|(name, text)| Layout::from_text(text(), name).unwrap());
    let mut rng = winze_world::math::Rng::new(1, 0);
    for layout in shipped.chain((0..20).map(Layout::random)) {
        let level = Level::of_arena(layout.clone(), "f").unwrap();
        let [player, opponent] = layout.starts();
        assert!(
            level.problems().is_empty() && !layout.is_in_sight(player, opponent),
            "{}",
            layout.title
        );
        let floor: Vec<IVec2> = layout.floor().collect();
        let wrong = (0..1000).filter(|_| {
            let [a, b] = [(); 2].map(|()| {
                floor[rng.below(floor.len())].as_vec2() + 0.5 + rng.in_cube().truncate() * 0.45
            });
            let by_portals = level.world().sight_exact(
                layout.place(a, 13.0),
                layout.place(b, 9.0),
                level.gates(),
            );
            // A line that grazes a corner may go either way.
            if by_portals {
                layout.first_obstacle(a, b, 0.0).is_some()
            } else {
                layout.is_in_sight(a, b)
            }
        });
        assert_eq!(wrong.count(), 0, "{}", layout.title);
    }
}

#[test]
fn a_seed_always_gives_one_arena_and_another_seed_another() {
    assert_eq!(Layout::random(7), Layout::random(7));
    assert_ne!(Layout::random(7).cells, Layout::random(8).cells);
}

#[test]
fn every_fault_is_reported_with_its_place() {
    let error = Layout::from_text("theme = depto\nP..\n.x.\n..P\n.E", "f").unwrap_err();
    let places: Vec<_> = error
        .problems()
        .iter()
        .map(|problem| (problem.location.line.unwrap(), problem.location.column.unwrap()))
        .collect();
    assert_eq!(places, [(1, 1), (3, 2), (4, 3), (5, 3)]);
    assert!(error.problems()[0].message.ends_with("did you mean \"depot\"?"));
}

use crate::{Level, Map, decode};

const SAMPLE: &str = include_str!("../../../tests/samples/version-1.mine");

fn read(text: &str) -> Result<Map, String> {
    Map::from_text(text, "a.mine").map_err(|error| error.to_string())
}

#[test]
fn version_1_opens_whole_and_is_written_back_the_same() {
    let map = read(SAMPLE).unwrap();
    assert_eq!(map.to_text(), SAMPLE);
    assert_eq!(Level::new(map, "a.mine").unwrap().problems(), []);
}

#[test]
fn a_file_as_people_save_and_type_it_reads_the_same() {
    let utf16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(SAMPLE.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let variants = [
        format!("\u{feff}{}", SAMPLE.replace('\n', "  \r\n")).into_bytes(),
        SAMPLE.replace('\n', "\r").into_bytes(),
        format!(
            "# A note.\n\n{}",
            SAMPLE.replace("\n  face", "\n# wall\n\tFACE").replace("=door", "=Door")
        )
        .into_bytes(),
        SAMPLE.replace("-90.5", "-9.05e1 # the tip").trim_end().into(),
        utf16,
    ];
    for bytes in variants {
        assert_eq!(read(&decode(&bytes)), read(SAMPLE));
    }
}

#[test]
fn each_mistake_is_named_with_its_line() {
    for (right, wrong, message) in [
        ("winze-mine 1", "winze-mine 3", "line 1: format version 3 is unknown"),
        ("winze-mine 1", "hello", "line 1: this is not a mine"),
        ("countdown 45", "countdown 45\ncountdown 3", "line 4: countdown is given twice"),
        ("reactor-opens 0/1", "reactor-opens 0/6", "line 5: there is no face 0/6"),
        ("start 0 0 0 5", "start 2 0 0 5", "line 6: there is no sector 2: the last is 1"),
        ("start 0 0 0 5", "start 0 0 0", "line 6: z is missing"),
        ("start 0 0 0 5", "strat 0 0 0 5", "line 6: \"strat\" is not one of"),
        ("robot:gunner", "robot:tank", "line 9: the kind: \"tank\" is not one of scout, gunner"),
        ("power=1.5", "power=1,5", "line 14: power: expected a number, found \"1,5\""),
        ("power=1.5", "power = 1.5", "line 14: write an option as name=value"),
        ("power=1.5", "powr=1.5", "line 14: the option \"powr\" does not belong here"),
        ("decal=switch trigger=1", "trigger=2", "line 19: there is no trigger 2"),
        ("light=1,1,0.25,0.25", "light=1", "line 21: light has 1 values for 4 corners"),
        ("face 1 2 6 5", "face 1 2 6 50", "line 22: there is no vertex 50"),
        ("face 1 2 6 5", "face 5 6 2 1", "line 22: sector 0 is not closed"),
        ("face 1 2 6 5", "face 1 2 6 5 barrier=door", "line 22: a barrier stands in a portal"),
        (
            "to=0 material=rubble barrier=blastable open=yes strength=40",
            "",
            "line 20: this face leads to sector 1, but no face there has to=0",
        ),
        ("face 1 2 6 5", "face 1 2 6 5\nface 1 2 6 5", "line 23: sector 0 is not closed"),
        ("face 1 2 6 5", "face 1 2 6 5 material = ice", "line 22: write an option as name=value"),
        ("lamp:ffd8a0", "lamp:#ffd8a0", "line 23: # starts a comment"),
        ("drops=pickup:shield", "", "line 9: count says how many are dropped"),
        ("up=1,0,0", "up=0,0,0", "line 7: up: 0,0,0 is no direction"),
        ("sector 1 role", "sector 2 role", "line 26: expected sector 1, found sector 2"),
        ("-90.5", "NaN", "line 41: z: expected a number"),
        ("-90.5", "1e9", "line 41: z: 1e9 is beyond the limit"),
        ("-90.5", "\x1b[2J", "found \"?[2J\""),
    ] {
        let error = read(&SAMPLE.replace(right, wrong)).unwrap_err();
        assert!(error.starts_with("a.mine: line ") && error.contains(message), "{error}");
    }
}

#[test]
fn sectors_listed_clockwise_are_turned_round() {
    let mut map = read(SAMPLE).unwrap();
    map.sectors.iter_mut().flat_map(|sector| &mut sector.faces).for_each(crate::Face::turn_round);
    let level = Level::new(map, "a.mine").unwrap();
    assert_eq!(level.map().to_text(), SAMPLE);
    assert!(level.problems()[0].message.starts_with("sectors 0, 1 are inside out"));
}

#[test]
fn faults_that_can_be_repaired_are_warnings() {
    let separate_corner = |x: &str| {
        let moved = SAMPLE
            .replace("face 7 6 5 4", "face 7 6 5 9")
            .replace("4 5 8", "9 5 8")
            .replace("7 4 8", "7 9 8");
        format!("{moved}vertex 9 {x} -10 -10")
    };
    for (text, warning) in [
        (
            SAMPLE.replace("hostage 1 -5", "hostage 0 -5"),
            "the object at -5 -5 -20 is outside its sector, 0; it is in sector 1",
        ),
        (SAMPLE.replace("start 0 0 0 5", "start 0 9 9 9"), "the start is too cramped"),
        (SAMPLE.replace("start 0 0 0 5", ""), "there is no start"),
        (separate_corner("-10.5"), "were up to 0.50 u apart; they were joined"),
        (
            separate_corner("-15"),
            "face 1 of sector 0 leads to sector 1, which has no matching face",
        ),
    ] {
        let level = Level::new(read(&text).unwrap(), "a.mine").unwrap();
        assert!(level.problems()[0].message.contains(warning), "{:?}", level.problems());
        assert!(level.world().clearance(level.start().place(), 5.0) >= crate::tuning::SHIP.radius);
    }
}

#[test]
fn version_2_opens_whole_and_is_written_back_the_same() {
    let text = include_str!("../../../tests/samples/version-2.mine");
    let map = read(text).unwrap();
    assert_eq!(map.to_text(), text);
    assert_eq!((map.coop_starts.len(), map.dogfight_starts.len()), (1, 2));
    assert_eq!(
        (&map.triggers[1].message[..], map.things[1].route.stops().count()),
        ("Mind #1 = the door", 2)
    );
    assert_eq!(
        (map.par, map.gloom, map.things[1].habit),
        (Some(90.0), Some(40.0), crate::Habit::Sleep)
    );
    assert_eq!(map.all_faces().filter(|(_, face)| face.surface.burns == Some(true)).count(), 1);
}

#[test]
fn a_props_mistakes_are_named_with_its_line() {
    let text = include_str!("../../../tests/samples/version-2.mine");
    assert_eq!(read(text).unwrap().props[1].size.to_array(), [4.0, 6.0, 4.0]);
    for (right, wrong, message) in [
        ("prop tank", "prop tnak", "line 22: the kind: \"tnak\" is not one of"),
        ("prop tank 0", "prop tank 5", "line 22: there is no sector 5"),
        ("size=4,6,4", "size=4", "line 22: size: expected width,height,length, found \"4\""),
        ("size=4,6,4", "size=4,0,4", "line 22: size: 0 is not from 0.1 to 400"),
        ("colour=c04020", "color=c04020", "line 22: the option \"color\" does not belong here"),
    ] {
        let error = read(&text.replace(right, wrong)).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
    let crowded = read(&format!("{text}{}", "prop tank 0 0 0 0\n".repeat(499))).unwrap();
    let error = Level::new(crowded, "a.mine").unwrap_err().to_string();
    assert!(error.contains("more than 500 props reach into sector 0"), "{error}");
}

#[test]
fn every_mistake_is_reported_once_with_the_nearest_word() {
    let text = SAMPLE
        .replace("start 0 0 0 5", "strat 7 0 0 5")
        .replace("robot:gunner", "robot:guner")
        .replace("power=1.5", "powr=1.5")
        .replace("sector 1 role", "sectr 1 role")
        .replace("barrier=blastable", "barrier=blastible")
        .replace("face 1 2 6 5", "face 5 6 2 1");
    let error = Map::from_text(&text, "a.mine").unwrap_err();
    let found: Vec<_> = error
        .problems()
        .iter()
        .map(|problem| {
            (
                problem.location.line.unwrap(),
                problem.message.rsplit("did you mean ").next().unwrap(),
            )
        })
        .collect();
    let expected = [
        (6, "\"start\"?"),
        (6, "there is no sector 7"),
        (9, "\"gunner\"?"),
        (14, "\"power\"?"),
        (22, "is not closed"),
        (26, "\"sector\"?"),
        (27, "\"blastable\"?"),
    ];
    assert_eq!(found.len(), expected.len(), "{error}");
    for ((line, message), (expected_line, part)) in found.into_iter().zip(expected) {
        assert!(line == expected_line && message.contains(part), "{error}");
    }
}

#[test]
fn a_missing_vertex_line_is_one_error_and_a_file_of_nonsense_a_hundred() {
    let count = |text: &str| Map::from_text(text, "a.mine").unwrap_err().problems().len();
    assert_eq!(count(&SAMPLE.replace("vertex 3 ", "# ")), 1);
    assert_eq!(count(&format!("{SAMPLE}{}", "zzz\n".repeat(5000))), 101);
}

//! The readers, on the shareware's and the demo's own files. `docs/testing.md` says where those must be.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};
use winze_descent::data::*;
use winze_map::descent::textures::Textures;
use winze_map::descent::{Edition, Figures, Job, TextureTraits, ids};
use winze_map::files;

use crate::{Library, Mission};

fn beside_levels(path: &str) -> PathBuf {
    let levels =
        std::env::var_os("WINZE_LEVELS").expect("WINZE_LEVELS names the folder of real levels");
    PathBuf::from(levels).join("..").join(path)
}

fn data(edition: Edition) -> Arc<GameData> {
    let data =
        Library::of([beside_levels("descent-data").as_path()]).data_for(edition, "").unwrap();
    assert_eq!((data.edition, &data.problems[..]), (Some(edition), &[][..]));
    data
}

fn expected() -> Value {
    serde_json::from_slice(&files::read(&beside_levels("descent-data/expected.json")).unwrap())
        .unwrap()
}

/// Each of `found`'s fields must be in `expected`. Numbers are given to three places at most.
#[track_caller]
fn agree(found: &Value, expected: &Value) {
    match (found, expected) {
        (Value::Object(fields), _) => {
            fields.iter().for_each(|(name, own)| agree(own, &expected[name]))
        }
        (Value::Array(own), Value::Array(other)) if own.len() == other.len() => {
            own.iter().zip(other).for_each(|(own, other)| agree(own, other))
        }
        (Value::Number(own), Value::Number(other)) => {
            assert!(
                (own.as_f64().unwrap() - other.as_f64().unwrap()).abs() < 0.006,
                "{own} is not {other}"
            )
        }
        _ => assert_eq!(found, expected),
    }
}

#[track_caller]
fn agree_by_number(expected: &Value, found: impl Fn(usize) -> Value) {
    assert!(!expected.as_object().unwrap().is_empty());
    for (number, entry) in expected.as_object().unwrap() {
        agree(&found(number.parse().unwrap()), entry);
    }
}

fn sum(bytes: &[u8]) -> u64 {
    bytes.iter().map(|&byte| u64::from(byte)).sum()
}

fn bitmap_facts(bitmap: &Bitmap, palette: &Palette) -> Value {
    let count = |index| bitmap.pixels.iter().filter(|&&own| own == index).count();
    let solid = Vec::from_iter(
        bitmap.pixels.iter().filter(|&&own| own < CUT).map(|&own| palette.0[usize::from(own)]),
    );
    // The palette's 64 steps are rounded to bytes here, and not there.
    let channel = |at: usize| {
        solid
            .iter()
            .map(|own| (f64::from(own[at]) * 63.0 / 255.0).round() * 255.0 / 63.0)
            .sum::<f64>()
    };
    let mut facts = json!({
        "bitmap": bitmap.name, "width": bitmap.width, "height": bitmap.height, "flags": bitmap.flags,
        "holes_255": count(HOLE), "holes_254": count(CUT), "index_sum": sum(&bitmap.pixels),
    });
    if !solid.is_empty() {
        facts["mean_rgb"] = json!([0, 1, 2].map(|at| channel(at) / solid.len() as f64));
    }
    facts
}

fn model_facts(model: &Model) -> Value {
    let textured = model.polygons.iter().filter(|own| matches!(own.paint, Paint::Skin(_))).count();
    json!({
        "radius": model.radius, "parts": model.parts.len(), "textured_polygons": textured,
        "flat_polygons": model.polygons.len() - textured,
        "triangles": model.polygons.iter().map(|own| own.corners.len() - 2).sum::<usize>(),
    })
}

fn robot_facts(robot: &Robot) -> Value {
    json!({ "strength": robot.strength, "score": robot.score, "top_speed": robot.speed, "boss": u8::from(robot.job == Job::Boss) })
}

fn check_pictures_and_sounds(data: &GameData, pig: &Value, sounds: &Value) {
    let bitmaps = || data.bitmaps.iter().flatten();
    let total: u64 = bitmaps().map(|bitmap| sum(&bitmap.pixels)).sum();
    agree(&json!({ "bitmaps": bitmaps().count(), "index_sum_of_all": total }), pig);
    let facts = |bitmap: &Arc<Bitmap>| bitmap_facts(bitmap, data.palette.as_ref().unwrap());
    agree_by_number(&pig["textures"], |texture| {
        data.texture_bitmap(texture).map_or(Value::Null, facts)
    });
    agree(&json!({ "sounds": data.samples.iter().flatten().count() }), sounds);
    agree_by_number(&sounds["sounds_by_number"], |sound| {
        let Sample { name, values, .. } = &**data.sample(sound).unwrap();
        json!({ "name": name, "samples": values.len(), "sample_sum": sum(values), "samples_1000_to_1007": values[1000..1008] })
    });
}

fn pictured(data: &GameData) -> usize {
    (0..data.textures.len()).filter(|&texture| data.texture_bitmap(texture).is_some()).count()
}

#[test]
#[ignore = "needs WINZE_LEVELS"]
fn the_shareware_is_read_as_an_independent_decoder_reads_it() {
    let (data, expected) = (data(Edition::Shareware), expected());
    let (pig, hog) = (&expected["descent.pig"], &expected["descent.hog"]);
    check_pictures_and_sounds(&data, pig, pig);
    let table = json!({
        "textures": data.textures.len(), "textures_with_bitmap": pictured(&data), "robots": data.robots.len(),
        "robots_present": data.robots.iter().flatten().count(), "weapons": data.weapons.len(),
        "powerups": data.powerups.len(), "sound_numbers_present": data.sounds.iter().flatten().count(),
    });
    agree(&table, &hog["table"]);
    agree_by_number(&hog["wclips"], |number| {
        let door = &data.doors[number];
        assert_eq!(Edition::Shareware.door_frame(door.textures[0] as u16), Some((number as u8, 0)));
        json!({ "first_texture": door.textures[0], "frames": door.textures.len(), "in_base": door.is_base, "hidden": door.is_secret })
    });
    agree_by_number(&hog["robots"], |id| robot_facts(data.robot(id as u8).unwrap()));
    agree_by_number(&hog["powerup_sprites"], |id| {
        let frames = &data.sprites[data.powerups[id].sprite.unwrap()].bitmaps;
        json!({ "first": data.bitmap(frames[0]).unwrap().name, "frames": frames.len() })
    });
    let of_robot = |id| data.robot(id).unwrap().model;
    let models = [of_robot(3), of_robot(0), of_robot(17), data.reactors[0]];
    for (name, model) in
        ["robot01.pof", "robot09.pof", "boss01.pof", "reactor.pof"].into_iter().zip(models)
    {
        agree(&model_facts(data.model(model.unwrap()).unwrap()), &hog["models"][name]);
    }
    let pof = files::read(&beside_levels("descent-data/NewConcussion.pof")).unwrap();
    agree(
        &model_facts(&Model::read_pof(&pof, &mut 10_000).unwrap()),
        &expected["NewConcussion.pof"],
    );
}

#[test]
#[ignore = "needs WINZE_LEVELS"]
fn the_demo_is_read_as_an_independent_decoder_reads_it() {
    let (data, expected) = (data(Edition::Demo), expected());
    let ham = &expected["D2DEMO.HAM"];
    check_pictures_and_sounds(&data, &expected["D2DEMO.PIG"], ham);
    let counts = json!({
        "textures": data.textures.len(), "textures_with_bitmap": pictured(&data), "vclips": data.sprites.len(),
        "eclips": data.effects.len(), "wclips": data.doors.len(), "robot_records": data.robots.len(),
        "joints": data.joints.len(), "weapons": data.weapons.len(), "powerups": data.powerups.len(),
        "models": data.models.len(), "object_bitmaps": data.skins.len(), "reactors": data.reactors.len(),
        "hidden_wclips": Vec::from_iter((0..data.doors.len()).filter(|&door| data.doors[door].is_secret)),
    });
    agree(&counts, ham);
    agree_by_number(&ham["robots"], |id| robot_facts(data.robot(id as u8).unwrap()));
    agree_by_number(&ham["robots"], |id| {
        let model = data.model(data.robot(id as u8).unwrap().model.unwrap()).unwrap();
        let skins = 0..ham["robots"][id.to_string()]["bitmaps"].as_array().unwrap().len();
        let name =
            |skin| &data.bitmap(data.skin_frames(model, skin).unwrap().bitmaps[0]).unwrap().name;
        let mut facts = model_facts(model);
        facts["bitmaps"] = json!(Vec::from_iter(skins.map(name)));
        facts
    });
    agree_by_number(
        &ham["weapon_samples"],
        |id| json!({ "damage": data.weapons[id].damage, "speed": data.weapons[id].speed }),
    );
}

#[test]
#[ignore = "needs WINZE_LEVELS"]
fn missions_own_pictures_and_robots_load() {
    let own = |path: &str| {
        let level = Mission::open(beside_levels(path)).unwrap().load(0).unwrap();
        let data = GameData::default().with(&level.media().extras, Edition::Descent2);
        assert_eq!(data.problems, [""; 0]);
        (level, data)
    };
    let (demo, expected) = (data(Edition::Demo), expected());
    let ((_, standard), expected) =
        (own("levels/libdescent/standard.hog"), &expected["standard.hog"]);
    agree_by_number(&expected["pog"], |number| {
        bitmap_facts(standard.bitmap(number).unwrap(), demo.palette.as_ref().unwrap())
    });
    agree_by_number(&expected["hxm"]["models"], |number| {
        model_facts(standard.model(number).unwrap())
    });
    agree_by_number(&expected["hxm"]["object_bitmaps"], |number| json!(standard.skins[number]));

    let (level, pond) = own("levels-d2/Pond.mn2");
    assert_eq!(
        [pond.bitmaps.iter().flatten().count(), pond.robots.iter().flatten().count()],
        [3, 2]
    );
    assert!(!level.origin().unwrap().robots.is_empty());
}

#[test]
#[ignore = "needs WINZE_LEVELS"]
fn what_is_assumed_without_the_data_is_what_the_data_says() {
    let mut wrong = Vec::new();
    for edition in [Edition::Shareware, Edition::Demo] {
        let (figures, none) = (data(edition).figures(edition), Figures::default());
        let assumed = Textures { edition, figures: &none };
        for (texture, known) in
            (0..edition.texture_count()).filter_map(|own| Some((own, figures.traits(own)?)))
        {
            // Which of a door's frames have holes is only guessed.
            let differences = (known ^ assumed.usual_traits(texture)) & !TextureTraits::KNOWN;
            if !differences.is_empty() && texture < if edition.is_descent_2() { 420 } else { 371 } {
                wrong.push(format!(
                    "{edition:?} {texture} is {known:?}, which differs in {differences:?}"
                ));
            }
        }
        for robot in figures.robots.iter().filter(|own| ids::usual_drop(own.id) != Some(own.drops))
        {
            wrong.push(format!("{edition:?} {robot:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs WINZE_LEVELS"]
fn the_games_own_briefings_and_endings_are_shown() {
    let expected = expected();
    for (path, name) in
        [("d1-shareware/descent.hog", "descent.hog"), ("d2-demo/D2DEMO.HOG", "D2DEMO.HOG")]
    {
        let mission = Mission::open(beside_levels("descent-data").join(path)).unwrap();
        let first = expected[name]["briefing"]["first_text_line"].as_str().unwrap();
        assert!(mission.briefing(0).starts_with(&first.replace("  ", " ")));
        assert!(!mission.briefing(0).contains('$') && mission.ending().epilogue.len() > 200);
    }
}

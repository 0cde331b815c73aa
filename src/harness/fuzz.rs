//! Files that are damaged, or built to do harm.

use std::fmt::Write;
use std::io::Read;

use winze_map::generate::generate;
use winze_map::limits;
use winze_sim::playthrough::Playthrough;
use winze_world::math::Rng;

use super::*;

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn json_of(save: &[u8]) -> String {
    let mut lines = String::new();
    flate2::read::GzDecoder::new(winze_sim::playthrough::save::verify(save).unwrap().1)
        .read_to_string(&mut lines)
        .unwrap();
    lines.lines().nth(1).unwrap().into()
}

/// Puts awkward values in place of a few numbers.
fn mangled(text: &str, rng: &mut Rng) -> String {
    const VALUES: [&str; 12] =
        ["0", "1", "2", "7", "-1", "255", "32768", "4294967295", "1e-30", "3e38", "nan", "0.001"];
    let mut text = text.to_owned();
    for _ in 0..1 + rng.below(3) {
        let from = rng.below(text.len());
        let Some(start) =
            text.bytes().skip(from).position(|byte| byte.is_ascii_digit()).map(|at| from + at)
        else {
            continue;
        };
        let length = text
            .bytes()
            .skip(start)
            .take_while(|byte| byte.is_ascii_digit() || *byte == b'.')
            .count();
        text.replace_range(start..start + length, VALUES[rng.below(VALUES.len())]);
    }
    text
}

#[test]
fn mines_and_saves_with_awkward_numbers_are_refused_or_play() {
    let mut rng = Rng::new(1, 0);
    for mine in [
        String::from_utf8(sample("version-1.mine")).unwrap(),
        generate(3, 14, 4, &mut |_| ()).to_text(),
    ] {
        let mines: Vec<String> = (0..400).map(|_| mangled(&mine, &mut rng)).collect();
        assert!(mines.iter().filter(|mine| Map::from_text(mine, "").is_ok()).count() > 10);
        mines.iter().for_each(|mine| map_file("a.mine", mine.as_bytes()));
    }
    for name in ["mine-version-1.save", "arena-version-1.save", "dogfight-version-2.save"] {
        let body = json_of(&sample(name));
        let (map, state) = body.split_at(body.find("\"game\":").unwrap());
        (0..300).for_each(|_| save_file((map.to_owned() + &mangled(state, &mut rng)).as_bytes()));
    }
}

#[test]
fn a_save_whose_small_counters_are_full_plays_on() {
    let text = generate(3, 14, 5, &mut |_| ()).to_text();
    let mut save =
        Playthrough::start(Mission::of_text("a.mine", text, None), None, Default::default())
            .unwrap();
    save.game.set_pilot(0, Some(PilotKind::Auto));
    let mut played = 0;
    for _ in 0..12 {
        save.game = play(save.game);
        let full = json_of(&save.to_bytes(&Summary::default()))
            .replace("\"fired_in_burst\":0", "\"fired_in_burst\":255");
        let mut game =
            Playthrough::from_json(full.replace("\"hops\":0", "\"hops\":255").as_bytes())
                .unwrap()
                .game;
        game.set_pilot(0, None);
        played += usize::from(
            play(game).mine().unwrap().shots.iter().any(|shot| !shot.weapon.is_ships()),
        );
    }
    assert!(played > 0, "no robot fired");
}

/// Cubes that all lie in one place, linked in a ring by faces that do not match.
fn heap(count: usize, robots: usize) -> String {
    let mut text = "winze-mine 1\nstart 0 0 0 0\n".to_owned();
    for corner in 0..8 {
        let [x, y, z] =
            [(corner + 1) & 2, corner & 2, 2 - (corner & 4) / 2].map(|side| side * 10 - 10);
        writeln!(text, "vertex {corner} {x} {y} {z}").unwrap();
    }
    for sector in 0..count {
        let (before, after) = ((sector + count - 1) % count, (sector + 1) % count);
        writeln!(text, "sector {sector}\nface 3 2 1 0 to={before}\nface 4 5 6 7 to={after}\nface 0 1 5 4\nface 1 2 6 5\nface 2 3 7 6\nface 3 0 4 7").unwrap();
    }
    text + &"object robot:scout 0 0 0 -5\nlamp 0 0 0 0 ffffff range=32768\n".repeat(robots)
}

#[test]
fn thousands_of_sectors_robots_and_lamps_on_one_spot_load_and_play() {
    let level =
        Mission::from_bytes("a.mine", heap(20_000, 5_000).as_bytes()).unwrap().load(0).unwrap();
    assert!(!level.world().overlapping(19_999).is_empty());
    Scenery::new(&level, &Default::default());
    let game = Game::new(Arc::new(level), Default::default());
    assert_eq!(play(game).tick(), 96);
}

#[test]
fn a_hall_of_countless_ways_is_walked_with_a_few_windows_for_each_sector() {
    use winze_map::build::{CavernPlan, Lining};
    let pillars = (0..32).flat_map(|x| (0..32).map(move |z| (x * 2 + 1, z * 2 + x % 2)));
    let plan = pillars.fold(
        CavernPlan::new([64, 3, 64].into(), glam::Vec3::splat(12.0), 0).hewn(),
        |plan, (x, z)| plan.with_pillar(x, z),
    );
    let mut map = Map::new("");
    map.cavern(glam::Vec3::ZERO, &plan, Lining::all(winze_map::Material::Rock)).unwrap();
    let level = winze_map::Level::new(map, "").unwrap();
    let mut view = winze_world::View::default();
    let camera = winze_world::Camera::new(
        level.world().centre(64),
        winze_world::math::facing([1.0, 0.0, 0.4].into(), glam::Vec3::Y),
        150.0,
        2.0,
    );
    view.walk(level.world(), &camera, level.gates());
    let windows: usize =
        view.reached().iter().map(|reached| view.windows(reached.sector).count()).sum();
    let sectors = view.reached().len();
    println!("{windows} windows in {sectors} sectors");
    assert!(sectors > 100 && windows < 3 * sectors, "{windows} windows in {sectors} sectors");
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let refusal = Map::from_text(&heap(3, limits::OBJECTS + 1), "a.mine").unwrap_err().to_string();
    assert!(refusal.contains("at most 100000 objects"), "{refusal}");
    let wide = winze_scene::assets::Picture {
        size: UVec2::new(limits::PICTURE_SIDE + 1, 1),
        pixels: vec![[0; 3]; 4097],
    };
    assert!(
        winze_map::pictures::Image::decode(&wide.to_png().unwrap())
            .unwrap_err()
            .contains("the limit is 4096")
    );
}

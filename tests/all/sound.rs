//! What the player would hear, from `winze sim --wav`.

use winze::glam::{Vec2, Vec3};
use winze::map::build::Outline;
use winze::map::{Action, BarrierKind, Material, RobotKind};

use crate::support::{Folder, SHIPPED, cube, rock, winze};

fn hear(first: &str, args: &[&str]) -> Vec<Vec2> {
    let folder = Folder::new();
    winze(&[&["sim", first, "--wav", &folder.path("mix.wav")], args].concat()).json();
    let reader = hound::WavReader::open(folder.path("mix.wav")).unwrap();
    let samples: Vec<f32> =
        reader.into_samples::<i16>().map(|sample| f32::from(sample.unwrap()) / 32_767.0).collect();
    samples.as_chunks().0.iter().map(|&pair| pair.into()).collect()
}

/// The power on the left and on the right.
fn power(mix: impl IntoIterator<Item = Vec2>) -> Vec2 {
    mix.into_iter().map(|pair| pair * pair).sum()
}

/// The ship flies through a trigger and stops. A generator then makes a robot on one side of it, but
/// the only way there leaves by the other side.
fn forge_round_corner(opening: Vec3, has_door: bool) -> Vec<Vec2> {
    let (folder, mut map) = (Folder::new(), cube(20.0));
    let tripwire = map.face_towards(0, Vec3::NEG_Z);
    map.dig(tripwire, rock()).unwrap().extrude(120.0, 3).unwrap().exit().extrude(20.0, 1).unwrap();
    let mut tunnel = map.dig(map.face_towards(1, opening), rock()).unwrap();
    tunnel.reshape(&Outline::rectangle(20.0, 20.0), 10.0).unwrap();
    if has_door {
        tunnel.bar(BarrierKind::Door, Material::Door);
    }
    let end = tunnel.bend(opening, 180.0, 16.0, 4).unwrap().extrude(60.0, 3).unwrap().end();
    assert!(map.centre(end.sector).at.dot(opening) < -20.0);
    map.make_generator(end.sector, &[RobotKind::Gunner]);
    map.add_trigger(tripwire, Action::StartGenerators, &[end]);
    let (mine, save) = (folder.write("corner.mine", map.to_text()), folder.path("stopped.save"));
    winze(&["sim", &mine, "--seconds=0.6", "--save", &save]).json();
    hear("--pilot=idle", &["--load", &save, "--seconds=6", "--effects-only"])
}

#[test]
fn a_sound_round_a_corner_comes_from_the_side_of_its_opening() {
    let [from_left, from_right] =
        [Vec3::NEG_X, Vec3::X].map(|opening| power(forge_round_corner(opening, false)));
    assert!(
        from_left.x > 1.8 * from_left.y && from_right.y > 1.8 * from_right.x,
        "{from_left} {from_right}"
    );
}

#[test]
fn a_shut_door_lowers_a_sound_and_takes_its_treble_most() {
    let [open, shut] = [false, true].map(|has_door| {
        let mix = forge_round_corner(Vec3::X, has_door);
        [power(mix.iter().copied()), power(mix.windows(2).map(|pair| pair[1] - pair[0]))]
            .map(Vec2::element_sum)
    });
    let [whole, treble] = [0, 1].map(|band| shut[band] / open[band]);
    assert!(whole > 0.01 && whole < 0.25 && treble < whole * 0.7, "{whole} {treble}");
}

#[test]
fn no_sample_of_a_fight_is_clipped_and_the_mix_is_as_long_as_the_game() {
    for (map, seconds) in [(SHIPPED, 90), ("crucible", 30)] {
        let mix = hear(map, &["--invulnerable", "--difficulty=4", &format!("--seconds={seconds}")]);
        let peak = mix.iter().fold(0.0, |peak: f32, pair| peak.max(pair.abs().max_element()));
        assert!((0.4..0.95).contains(&peak), "{map}: {peak}");
        assert_eq!(mix.len(), seconds * 48_000);
    }
}

//! Small scenes against reference images. With `WINZE_BLESS=1` the references are written anew.

use std::path::Path;

use winze::glam::{Vec3, vec3};
use winze::map::build::{Lining, Outline};
use winze::map::{
    Colour, Item, Lamp, Map, Material, Pickup, Pose, Prop, PropKind, RobotKind, Thing,
};
use winze::world::Place;

use crate::pictures::Picture;
use crate::support::{Folder, MapName, cube, knot, rock};

const SIZE: [usize; 2] = [160, 100];
/// Drivers filter textures and round 16-bit floats differently, by up to a few steps of 255. Gamma
/// applied twice or not at all moves a mid grey by 50 or more.
const TOLERANCE: u8 = 12;
/// Where a driver's sample pattern differs, so do the pixels on edges: about 1 in 50 at this size.
const STRAY_PIXELS: usize = SIZE[0] * SIZE[1] / 40;

fn take(map: &Map, backend: &str, quality: &str, view: &str) -> Picture {
    let folder = Folder::new();
    let args: Vec<String> = view.split(' ').chain(["--quality", quality]).map(Into::into).collect();
    Picture::take(&MapName::of(folder.write("scene.mine", map.to_text())), backend, SIZE, &args)
}

fn assert_looks_as_before(name: &str, map: &Map, view: &str) {
    for quality in ["plain", "low", "high"] {
        let file = format!("{name}-{quality}.png");
        let reference = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/references").join(&file);
        if std::env::var_os("WINZE_BLESS").is_some() {
            std::fs::write(&reference, take(map, "vulkan", quality, view).png).unwrap();
        }
        for backend in ["vulkan", "gl"] {
            let (picture, actual) = (
                take(map, backend, quality, view),
                Path::new(env!("CARGO_TARGET_TMPDIR")).join(&file),
            );
            std::fs::write(&actual, &picture.png).unwrap();
            let unlike = picture.pixels_unlike(&Picture::read(&reference), TOLERANCE);
            assert!(
                unlike <= STRAY_PIXELS,
                "{unlike} pixels of {actual:?} differ from {reference:?} on {backend}"
            );
        }
    }
}

#[test]
fn lamps_of_two_colours_cast_the_shadow_of_a_corner() {
    let mut map = cube(30.0);
    let mut niche = map
        .dig(
            map.face_towards(0, Vec3::NEG_Z),
            Lining::new(Material::Floor, Material::Plating, Material::Pipes),
        )
        .unwrap();
    niche.reshape(&Outline::rectangle(14.0, 14.0), 2.0).unwrap().extrude(30.0, 2).unwrap();
    map.add_lamp(Lamp::new(
        Place { sector: 0, at: vec3(12.0, 4.0, -2.0) },
        Colour(0xff_9040),
        2.0,
        70.0,
    ))
    .unwrap();
    map.add_lamp(Lamp::new(map.centre(3), Colour(0x40_90ff), 2.0, 20.0)).unwrap();
    assert_looks_as_before("lighting", &map, "--sector=0 --at=3,0,12 --forward=-0.1,0,-1");
}

#[test]
fn a_tunnel_that_passes_through_itself_is_clipped_to_its_openings() {
    let mut map = knot();
    map.add_lamp(Lamp::new(map.centre(1), Colour(0xff_ffff), 1.5, 80.0)).unwrap();
    assert_looks_as_before("clipping", &map, "--sector=0 --forward=0.1,0,-1");
}

#[test]
fn a_ramp_of_greys_is_encoded_once() {
    let mut map = cube(20.0);
    let mut tunnel = map.dig(map.face_towards(0, Vec3::NEG_Z), rock()).unwrap();
    for grey in [0xff, 0x30, 0xc0, 0x60, 0x90] {
        tunnel
            .line(Lining::all(Material::Concrete.tinted(grey * 0x01_0101)))
            .extrude(8.0, 1)
            .unwrap();
    }
    map.add_lamp(Lamp::new(map.centre(2), Colour(0xff_ffff), 1.5, 90.0)).unwrap();
    assert_looks_as_before("gamma", &map, "--sector=0 --forward=0,0,-1");
}

fn standing(at: Vec3) -> Pose {
    Pose::new(Place { sector: 0, at }, Vec3::Z, Vec3::Y)
}

/// A grey room, 60 units each way, with a white lamp in it.
fn studio(lamp: Vec3) -> Map {
    let mut map = cube(60.0);
    for way in [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|way| [way, -way]) {
        map.paint(map.face_towards(0, way), Material::Concrete);
    }
    map.add_lamp(Lamp::new(Place { sector: 0, at: lamp }, Colour(0xff_ffff), 2.0, 130.0)).unwrap();
    map
}

/// The mean colour of the few pixels in the middle.
fn middle(picture: &Picture) -> Vec3 {
    let rows = picture.pixels.chunks(SIZE[0]).skip(SIZE[1] / 2 - 3).take(6);
    let pixels = rows.flat_map(|row| &row[SIZE[0] / 2 - 3..][..6]);
    pixels.map(|pixel| Vec3::from(pixel.map(f32::from))).sum::<Vec3>() / 36.0
}

#[test]
fn a_robot_and_a_prop_cast_shadows_on_the_floor() {
    let bare = studio(vec3(0.0, 20.0, 0.0));
    let mut map = bare.clone();
    map.add_thing(Thing::new(Item::Robot(RobotKind::Heavy), standing(vec3(-12.0, -12.0, -6.0))))
        .unwrap();
    map.add_prop(Prop::new(PropKind::Tank, standing(vec3(12.0, -29.9, -8.0)))).unwrap();
    assert_looks_as_before("shadows", &map, "--sector=0 --at=0,5,28 --forward=0,-0.75,-1");
    // Straight down at each shadow, from close by.
    for (quality, spot) in ["low", "high"]
        .into_iter()
        .flat_map(|quality| [(quality, "-18.7,-26,-9.4"), (quality, "22,-26,-14.5")])
    {
        let view = format!("--sector=0 --at={spot} --forward=0,-1,0 --up=0,0,-1");
        let [lit, shaded] = [&bare, &map].map(|map| middle(&take(map, "vulkan", quality, &view)).y);
        assert!(shaded < 0.75 * lit, "{quality} at {spot}: {shaded} against {lit}");
    }
}

#[test]
fn a_red_wall_reddens_the_shadow_beside_it() {
    let room = |colour| {
        let mut map = studio(vec3(0.0, -10.0, 15.0));
        map.paint(map.face_towards(0, Vec3::NEG_X), Material::Concrete.tinted(colour));
        map.paint(map.face_towards(0, Vec3::Z), Material::Concrete.tinted(colour));
        let screen = Prop::new(PropKind::Transformer, standing(vec3(0.0, -29.9, -5.0)));
        map.add_prop(screen.with_size(vec3(36.0, 40.0, 6.0))).unwrap();
        map
    };
    assert_looks_as_before(
        "bounce",
        &room(0xff_2010),
        "--sector=0 --at=24,-8,-12 --forward=-1,-0.1,-0.55",
    );
    for quality in ["plain", "low", "high"] {
        let view = "--sector=0 --at=0,-15,-14 --forward=0,0,-1";
        let [red, black] =
            [0xff_2010, 0].map(|colour| middle(&take(&room(colour), "vulkan", quality, view)));
        let gain = red - black;
        assert!(gain.x > 12.0 && gain.x > 2.0 * gain.z, "{quality}: {red} against {black}");
    }
}

#[test]
fn a_light_behind_rock_lights_nothing() {
    // The far end of this hairpin lies beside the first room, behind 2 units of rock.
    let mut dark = cube(20.0);
    let mut hairpin = dark.dig(dark.face_towards(0, Vec3::Z), rock()).unwrap();
    let end = hairpin
        .extrude(100.0, 5)
        .unwrap()
        .bend(Vec3::X, 180.0, 11.0, 4)
        .unwrap()
        .extrude(120.0, 6)
        .unwrap()
        .end();
    let behind_rock = Place { sector: end.sector, at: vec3(-13.0, 0.0, 0.0) };
    let in_room = Place { sector: 0, at: vec3(-8.0, 0.0, 9.0) };
    let view = "--sector=0 --at=5,0,8 --forward=-0.5,0,-1";
    let unlit = take(&dark, "vulkan", "high", view);
    // A lamp is baked, and a pickup's glow is dealt out in each frame.
    let lights: [fn(&mut Map, Place); 2] = [
        |map, place| map.add_lamp(Lamp::new(place, Colour(0xff_ffff), 4.0, 60.0)).unwrap(),
        |map, place| {
            map.add_thing(Thing::new(
                Item::Pickup(Pickup::Energy),
                Pose::new(place, Vec3::Z, Vec3::Y),
            ))
            .unwrap()
        },
    ];
    for light in lights {
        let [hidden, near] = [behind_rock, in_room].map(|place| {
            let mut map = dark.clone();
            light(&mut map, place);
            take(&map, "vulkan", "high", view).pixels_unlike(&unlit, 0)
        });
        assert!(hidden == 0 && near > 500, "{hidden} {near}");
    }
}

//! `winze shot` against the oracle. These need a graphics adapter; a software one will do.

use std::collections::HashSet;

use rand_core::RngCore;
use rand_pcg::Pcg32;
use serde_json::Value;
use winze::glam::{DVec2, DVec3, Vec3};
use winze::map::{Item, Level, Pose, RobotKind, Thing};
use winze::world::Place;

use crate::oracle::Oracle;
use crate::support::{Folder, MapName, SHIPPED, knot, run};

const FOV: f64 = 80.0;

pub struct Picture {
    pub size: [usize; 2],
    pub pixels: Vec<[u8; 3]>,
    pub report: Value,
    pub png: Vec<u8>,
}

impl Picture {
    pub fn take(map: &MapName, backend: &str, size: [usize; 2], args: &[String]) -> Self {
        let folder = Folder::new();
        let mut command = map.command("shot");
        // Windows and macOS may have only their own backend.
        command.envs(cfg!(target_os = "linux").then_some(("WGPU_BACKEND", backend))).args(args);
        command.args([
            "--out",
            &folder.path("shot.png"),
            "--size",
            &format!("{}x{}", size[0], size[1]),
        ]);
        let report = run(&mut command, "").json();
        let picture = Self::read(folder.path("shot.png").as_ref());
        assert_eq!(picture.size, size);
        Self { report, ..picture }
    }

    pub fn read(path: &std::path::Path) -> Self {
        let png = std::fs::read(path).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(png.clone())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        Self {
            size: [info.width as usize, info.height as usize],
            pixels: bytes.as_chunks().0.to_vec(),
            report: Value::Null,
            png,
        }
    }

    fn ids(&self) -> impl Iterator<Item = usize> + '_ {
        self.pixels.iter().map(|&[r, g, b]| u32::from_be_bytes([0, r, g, b]) as usize)
    }

    pub fn sectors_showing(&self) -> usize {
        self.ids().filter(|&id| id != 0).collect::<HashSet<_>>().len()
    }

    pub fn count(&self, field: &str) -> usize {
        self.report[field].as_u64().unwrap() as usize
    }

    pub fn median_grey(&self) -> u32 {
        let grey = |&[r, g, b]: &[u8; 3]| {
            (299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b)) / 1000
        };
        let mut greys: Vec<u32> = self.pixels.iter().map(grey).collect();
        greys.sort_unstable();
        greys[greys.len() / 2]
    }

    pub fn pixels_unlike(&self, other: &Self, tolerance: u8) -> usize {
        let unlike = |(a, b): &(&[u8; 3], &[u8; 3])| {
            a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > tolerance)
        };
        self.pixels.iter().zip(&other.pixels).filter(unlike).count()
    }
}

#[derive(Debug)]
pub struct Viewpoint {
    sector: usize,
    at: Vec3,
    forward: Vec3,
    up: Vec3,
}

impl Viewpoint {
    /// In a random sector that has a way out, or, if `in_portal`, in the plane of that way out.
    pub fn random(level: &Level, oracle: &Oracle, in_portal: bool, rng: &mut Pcg32) -> Self {
        let mut unit = || f64::from(rng.next_u32()) / 4_294_967_296.0;
        let count = level.world().sector_count();
        for attempt in 0.. {
            let sector = (unit() * count as f64) as usize;
            let centre = level.world().centre(sector as u32);
            let portal = oracle.on_portal(sector, (unit() * 64.0) as usize, 0.3 + unit());
            let Some(portal) = portal.or((attempt > 100).then_some(centre.at.as_dvec3())) else {
                continue;
            };
            let at = centre.at.as_dvec3().lerp(portal, if in_portal { 1.0 } else { unit() * 0.9 });
            if oracle.clearance(sector, at, 0.2) == 0.2 {
                let [forward, up] =
                    [(); 2].map(|()| (DVec3::new(unit(), unit(), unit()) - 0.5).normalize());
                // Half of all random directions show only the nearest wall.
                let forward =
                    forward + (portal - centre.at.as_dvec3()).normalize_or_zero() * unit() * 2.0;
                return Self {
                    sector,
                    at: at.as_vec3(),
                    forward: forward.as_vec3(),
                    up: up.as_vec3(),
                };
            }
        }
        unreachable!()
    }

    pub fn args(&self) -> Vec<String> {
        let vector = |name: &str, v: Vec3| format!("--{name}={},{},{}", v.x, v.y, v.z);
        let vectors =
            [vector("at", self.at), vector("forward", self.forward), vector("up", self.up)];
        [format!("--sector={}", self.sector), format!("--fov={FOV}")]
            .into_iter()
            .chain(vectors)
            .collect()
    }

    pub fn ids(&self, map: &MapName, backend: &str, size: [usize; 2]) -> Picture {
        Picture::take(map, backend, size, &[self.args(), vec!["--ids".into()]].concat())
    }

    /// How many pixels differ from a ray cast, though not on an edge. A pixel is on an edge when
    /// the rays within it do not all meet one sector.
    pub fn wrong_pixels(&self, oracle: &Oracle, level: &Level, picture: &Picture) -> usize {
        let forward = self.forward.as_dvec3().normalize();
        let right = forward.cross(self.up.as_dvec3()).normalize();
        let size = DVec2::from(picture.size.map(|side| side as f64));
        // An eye in a portal belongs to both sectors. A hair's breadth settles which.
        let eye = self
            .at
            .as_dvec3()
            .move_towards(level.world().centre(self.sector as u32).at.as_dvec3(), 1e-3);
        let cast = |pixel: DVec2| {
            let slope = (pixel * 2.0 - size) / size.y * (FOV / 2.0).to_radians().tan();
            let direction = forward + right * slope.x - right.cross(forward) * slope.y;
            oracle.cast(self.sector, eye, direction).map_or(0, |(sector, _)| sector + 1)
        };
        let wrong = picture.ids().enumerate().filter(|&(index, id)| {
            let corner =
                DVec2::new((index % picture.size[0]) as f64, (index / picture.size[0]) as f64);
            let mut within = (0..81)
                .map(|step| corner + DVec2::new(f64::from(step % 9), f64::from(step / 9)) / 8.0);
            let right = cast(corner + 0.5);
            right != id && within.all(|pixel| cast(pixel) == right)
        });
        wrong.count()
    }
}

fn assert_ids_match_rays(map: &MapName, backend: &str, views: usize) {
    let level = map.load();
    let (oracle, mut rng) = (Oracle::new(level.map()), Pcg32::new(7, 0));
    for number in 0..views {
        let view = Viewpoint::random(&level, &oracle, number % 3 == 2, &mut rng);
        let picture = view.ids(map, backend, [320, 200]);
        assert_eq!(view.wrong_pixels(&oracle, &level, &picture), 0, "{:?}", view.args());
    }
}

#[test]
fn ids_match_a_ray_cast_in_the_shipped_mine() {
    assert_ids_match_rays(&MapName::of(SHIPPED), "vulkan", 12);
}

#[test]
fn ids_match_a_ray_cast_where_a_tunnel_passes_through_itself() {
    let folder = Folder::new();
    let map = MapName::of(folder.write("knot.mine", knot().to_text()));
    assert_ids_match_rays(&map, "vulkan", 18);
    assert_ids_match_rays(&map, "gl", 6);
}

#[test]
fn a_robot_in_an_overlapping_tunnel_is_seen_only_from_that_tunnel() {
    let folder = Folder::new();
    let (mut with_robot, crossing) = (knot(), Vec3::new(0.0, 0.0, -34.0));
    let level = Level::new(knot(), "knot").unwrap();
    let sector = (8..12).find(|&sector| level.world().holds(sector, crossing)).unwrap();
    let pose = Pose::new(Place { sector, at: crossing }, Vec3::Z, Vec3::Y);
    with_robot.add_thing(Thing::new(Item::Robot(RobotKind::Gunner), pose)).unwrap();
    let maps = [("empty.mine", knot()), ("robot.mine", with_robot)]
        .map(|(name, map)| MapName::of(folder.write(name, map.to_text())));
    let change = |view: Viewpoint| {
        let [empty, robot] =
            maps.each_ref().map(|map| Picture::take(map, "vulkan", [320, 200], &view.args()));
        empty.pixels_unlike(&robot, 0)
    };
    assert_eq!(
        change(Viewpoint { sector: 0, at: Vec3::ZERO, forward: Vec3::NEG_Z, up: Vec3::Y }),
        0
    );
    let at = level.world().centre(8).at;
    assert!(change(Viewpoint { sector: 8, at, forward: crossing - at, up: Vec3::Y }) > 200);
}

#[cfg(target_os = "linux")]
#[test]
fn vulkan_and_gl_draw_the_same_fight_in_few_calls() {
    let [vulkan, gl] = ["vulkan", "gl"].map(|backend| {
        Picture::take(&MapName::of(SHIPPED), backend, [480, 270], &["--after=13".into()])
    });
    // The backends' sample patterns are mirror images, so pixels on edges may differ.
    assert!(vulkan.pixels_unlike(&gl, 24) < vulkan.pixels.len() / 50);
    assert!(vulkan.median_grey() > 20);
    assert!((4..=30).contains(&vulkan.count("draw_calls")));
}

#[test]
fn the_birds_eye_frames_the_whole_map_and_sees_into_it() {
    let map = MapName::of(SHIPPED);
    let picture =
        Picture::take(&map, "vulkan", [1280, 720], &["--birds-eye".into(), "--ids".into()]);
    let on_border =
        |index: usize| [0, 1279].contains(&(index % 1280)) || [0, 719].contains(&(index / 1280));
    assert!(picture.ids().enumerate().all(|(index, id)| id == 0 || !on_border(index)));
    assert!(picture.sectors_showing() > map.load().world().sector_count() / 2);
}

#[test]
fn a_picture_of_one_pixel_or_one_row_can_be_drawn() {
    for size in [[1, 1], [333, 1]] {
        assert!(
            Picture::take(&MapName::of(SHIPPED), "vulkan", size, &["--ids".into()])
                .sectors_showing()
                > 0
        );
    }
}

//! A slow second opinion on space that shares no code with the engine: it reads the `.mine` text
//! for itself, and goes triangle by triangle in double precision.

use winze::glam::DVec3;
use winze::map::Map;

#[derive(Clone, Copy)]
struct Triangle {
    corners: [DVec3; 3],
    /// Into its sector.
    normal: DVec3,
    beyond: Option<usize>,
    /// Rock, or a shut door or wall that cannot be seen through.
    opaque: bool,
}

struct Face {
    corners: Vec<DVec3>,
    beyond: Option<usize>,
    /// It has a barrier that is shut, and one that also hides what is behind it.
    shut: bool,
    barred: bool,
}

pub struct Oracle {
    sectors: Vec<Vec<Triangle>>,
    faces: Vec<Vec<Face>>,
}

fn middle(corners: &[DVec3]) -> DVec3 {
    corners.iter().sum::<DVec3>() / corners.len() as f64
}

fn read_faces(text: &str) -> Vec<Vec<Face>> {
    let records = || text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let coordinate = |word: &str| f64::from(word.parse::<f32>().unwrap());
    let vertices: Vec<DVec3> = records()
        .filter(|words| words.first() == Some(&"vertex"))
        .map(|words| DVec3::from([2, 3, 4].map(|index| coordinate(words[index]))))
        .collect();
    let mut sectors: Vec<Vec<Face>> = Vec::new();
    for words in records() {
        let option = |name: &str| words.iter().find_map(|word| word.strip_prefix(name));
        match words.first() {
            Some(&"sector") => sectors.push(Vec::new()),
            Some(&"face") => {
                let material = option("material=").unwrap_or_default();
                let clear = ["grate", "force-field", "sparks", "invisible"]
                    .iter()
                    .any(|m| material.starts_with(m));
                let clear = option("see-through=").map_or(clear, |word| word == "yes");
                let shut = option("barrier=").is_some() && option("open=").is_none();
                sectors.last_mut().unwrap().push(Face {
                    corners: words[1..]
                        .iter()
                        .map_while(|word| word.parse().ok())
                        .map(|v: usize| vertices[v])
                        .collect(),
                    beyond: option("to=").map(|word| word.parse().unwrap()),
                    shut,
                    barred: shut && !clear,
                });
            }
            _ => {}
        }
    }
    sectors
}

impl Oracle {
    pub fn new(map: &Map) -> Self {
        let text = map.to_text();
        let (faces, is_descents) = (read_faces(&text), text.contains("\ndescent "));
        let triangles = |sector: usize, face: &Face| {
            let (corners, count) = (&face.corners, face.corners.len());
            let back = face.beyond.map(|beyond| {
                let gap =
                    |other: &&Face| middle(&other.corners).distance(middle(corners)).to_bits();
                faces[beyond]
                    .iter()
                    .filter(|other| other.beyond == Some(sector))
                    .min_by_key(gap)
                    .unwrap()
            });
            let apex = match (back, &corners[..]) {
                // A portal folds from the first corner that its lower-numbered sector lists.
                (Some(back), _) if face.beyond < Some(sector) => (0..count)
                    .min_by_key(|&i| corners[i].distance(back.corners[0]).to_bits())
                    .unwrap(),
                // Rock folds outward, and a flat dart is cut from its notch.
                (None, &[a, b, c, d]) => {
                    let (first, second) = ((b - a).cross(c - a), (c - a).cross(d - a));
                    let fold = first.normalize_or_zero().dot(d - a);
                    let other_way_flips = (c - b).cross(d - b).dot((d - b).cross(a - b)) < 0.0;
                    usize::from(if fold.abs() < 1e-3 {
                        first.dot(second) < 0.0 && !other_way_flips
                    } else {
                        fold < 0.0
                    })
                }
                _ => 0,
            };
            // In a level of Descent's, a window may be clear from one side only.
            let goes_by_itself = is_descents && face.shut;
            let opaque = back.is_none_or(|back| face.barred || (back.barred && !goes_by_itself));
            let fan =
                (1..count - 1).map(|step| [0, step, step + 1].map(|i| corners[(apex + i) % count]));
            fan.filter_map(|corners @ [a, b, c]| {
                let normal =
                    Some((b - a).cross(c - a)).filter(|area| area.length() > 1e-6)?.normalize();
                Some(Triangle { corners, normal, beyond: face.beyond, opaque })
            })
            .collect::<Vec<_>>()
        };
        let sectors = (0..faces.len())
            .map(|s| faces[s].iter().flat_map(|face| triangles(s, face)).collect())
            .collect();
        Self { sectors, faces }
    }

    /// The sector whose wall or door a ray meets, and how far along it.
    pub fn cast(&self, start: usize, origin: DVec3, direction: DVec3) -> Option<(usize, f64)> {
        let (mut sector, mut reached) = (start, 0.0);
        for _ in 0..self.sectors.len() * 2 + 8 {
            let crossings = self.sectors[sector].iter().filter_map(|triangle| {
                let closing = -triangle.normal.dot(direction);
                let t = triangle.normal.dot(origin - triangle.corners[0]) / closing;
                (closing > 0.0 && t > reached - 1e-7 && triangle.covers(origin + direction * t))
                    .then_some((t, triangle))
            });
            let (t, triangle) = crossings.min_by(|a, b| a.0.total_cmp(&b.0))?;
            match triangle.beyond.filter(|_| !triangle.opaque) {
                Some(beyond) => (sector, reached) = (beyond, t),
                None => return Some((sector, t)),
            }
        }
        None
    }

    /// The distance to the nearest rock that a sphere of `radius` reaches through portals.
    pub fn clearance(&self, start: usize, centre: DVec3, radius: f64) -> f64 {
        let (mut reached, mut next, mut least) = (vec![start], 0, radius);
        while let Some(&sector) = reached.get(next) {
            next += 1;
            for triangle in &self.sectors[sector] {
                let distance = triangle.distance(centre);
                match triangle.beyond {
                    None => least = least.min(distance),
                    Some(beyond) if distance < radius && !reached.contains(&beyond) => {
                        reached.push(beyond)
                    }
                    Some(_) => {}
                }
            }
        }
        least
    }

    /// Whether a point is in a sector, or just beyond one of its portals.
    pub fn encloses(&self, sector: usize, point: DVec3) -> bool {
        let beyond = self.faces[sector].iter().filter_map(|face| face.beyond);
        std::iter::once(sector).chain(beyond).any(|sector| {
            // From inside, the faces fill the whole sphere of directions.
            let solid_angle = |triangle: &Triangle| {
                let [a, b, c] = triangle.corners.map(|corner| (corner - point).normalize());
                2.0 * a.dot(c.cross(b)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
            };
            self.sectors[sector].iter().map(solid_angle).sum::<f64>() > 6.0
        })
    }

    /// A point on one of a sector's open portals, `share` of the way from a corner to the middle of
    /// that corner's triangle.
    pub fn on_portal(&self, sector: usize, choice: usize, share: f64) -> Option<DVec3> {
        let open: Vec<_> =
            self.sectors[sector].iter().filter(|triangle| !triangle.opaque).collect();
        let triangle = open.get(choice % open.len().max(1))?;
        Some(triangle.corners[0].lerp(middle(&triangle.corners), share))
    }
}

impl Triangle {
    fn edges(&self) -> [(DVec3, DVec3); 3] {
        [0, 1, 2].map(|i| (self.corners[i], self.corners[(i + 1) % 3]))
    }

    fn covers(&self, point: DVec3) -> bool {
        self.edges().iter().all(|&(a, b)| (b - a).cross(point - a).dot(self.normal) >= -1e-9)
    }

    fn distance(&self, point: DVec3) -> f64 {
        if self.covers(point) {
            return self.normal.dot(point - self.corners[0]).abs();
        }
        let to_edge = |(a, b): (DVec3, DVec3)| {
            a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0))
                .distance(point)
        };
        self.edges().map(to_edge).into_iter().fold(f64::MAX, f64::min)
    }
}

//! Maps that are large in one way only, as text.

use std::fmt::Write;

const SIDE: usize = 20;
/// The corners of each face of a cube, as bits for x, y and z: the low side and then the high side along each axis.
const FACES: [[[usize; 4]; 2]; 3] =
    [[[0, 2, 6, 4], [1, 5, 7, 3]], [[0, 4, 5, 1], [2, 3, 7, 6]], [[0, 1, 3, 2], [4, 6, 7, 5]]];

/// A block of cubes, with the ship in the first. `options` is for the face that leads from a cube along +x.
fn block(size: [usize; 3], options: impl Fn(usize) -> String) -> String {
    let cell = |number: usize, [x, y, _]: [usize; 3]| [number % x, number / x % y, number / x / y];
    let (mut text, lattice) =
        (String::from("winze-mine 1\nstart 0 10 10 10 forward=1,0,0\n"), size.map(|side| side + 1));
    for vertex in 0..lattice.iter().product() {
        let [x, y, z] = cell(vertex, lattice).map(|step| step * SIDE);
        _ = writeln!(text, "vertex {vertex} {x} {y} {z}");
    }
    for sector in 0..size.iter().product() {
        let (at, strides) = (cell(sector, size), [1, size[0], size[0] * size[1]]);
        let vertex = |bits: usize| {
            at[0] + bits % 2 + lattice[0] * (at[1] + bits / 2 % 2 + lattice[1] * (at[2] + bits / 4))
        };
        _ = writeln!(text, "sector {sector}");
        for (axis, sides) in FACES.iter().enumerate() {
            let onward = if axis == 0 { options(sector) } else { String::new() };
            let links = [
                (at[axis] > 0).then(|| format!("to={}", sector - strides[axis])),
                (at[axis] + 1 < size[axis])
                    .then(|| format!("to={} {onward}", sector + strides[axis])),
            ];
            for (corners, link) in sides.iter().zip(links) {
                let [a, b, c, d] = corners.map(vertex);
                _ = writeln!(text, "face {a} {b} {c} {d} {}", link.unwrap_or_default());
            }
        }
    }
    text
}

/// A tunnel in which each trigger opens the next door, and the last door leads to the exit.
pub fn triggers(count: usize) -> String {
    let mut text = block([count + 2, 1, 1], |sector| match sector {
        0 => "trigger=0".into(),
        _ => format!("trigger={sector} material=door barrier=door locked=yes"),
    });
    for trigger in 0..count {
        _ = writeln!(text, "trigger {trigger} open-doors targets={}/1", trigger + 1);
    }
    text + &format!("trigger {count} exit\n")
}

/// An open hall of `side` cubes each way, with 100 gunners spread through it.
pub fn hall(side: usize) -> String {
    let mut text = block([side; 3], |_| String::new());
    for robot in 1..=100 {
        let [x, y, z] = [0.8192, 0.671, 0.5497]
            .map(|step| (f64::fract(f64::from(robot) * step) * side as f64) as usize);
        let sector = x + side * (y + side * z);
        let [x, y, z] = [x, y, z].map(|step| step * SIDE + SIDE / 2);
        _ = writeln!(text, "object robot:gunner {sector} {x} {y} {z} forward=-1,-1,-1");
    }
    text
}

/// A square with no obstacle, and the soldiers in opposite corners.
pub fn arena(side: usize) -> String {
    let row = |first, last| format!("{first}{}{last}\n", ".".repeat(side - 2));
    row('P', '.') + &row('.', '.').repeat(side - 2) + &row('.', 'E')
}

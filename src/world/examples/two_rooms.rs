//! The engine without the game: two cubic rooms with a door between them.
//!
//! `cargo run -p winze-world --example two_rooms`

use glam::{Quat, Vec3, vec3};
use winze_world::{
    Body, Camera, CollisionMask, FaceId, FaceOutline, Gates, GeometryError, SectorId, View, World,
};

/// In world units.
const HALF_SIZE: f32 = 10.0;
/// The outward direction of each face of a cube, by face index.
const DIRECTIONS: [Vec3; 6] = [Vec3::NEG_Z, Vec3::Z, Vec3::NEG_X, Vec3::X, Vec3::NEG_Y, Vec3::Y];

fn build_cube(centre: Vec3) -> Vec<FaceOutline> {
    let build_face = |outward: Vec3| {
        let right = vec3(outward.y, outward.z, outward.x);
        let up = right.cross(outward);
        // Anticlockwise, as seen from inside the cube.
        let offsets = [-right - up, right - up, right + up, up - right];
        let corners = offsets.map(|offset| centre + (outward + offset) * HALF_SIZE);
        FaceOutline { corners: corners.into(), link: None, gated: false }
    };
    DIRECTIONS.map(build_face).into()
}

/// Sector 1 lies along -z from sector 0. The portal between them has gate 0.
fn build_rooms() -> [Vec<FaceOutline>; 2] {
    let mut rooms = [Vec3::ZERO, Vec3::NEG_Z * 2.0 * HALF_SIZE].map(build_cube);
    let sides = [FaceId { sector: 0, face: 0 }, FaceId { sector: 1, face: 1 }];
    for (side, back) in sides.into_iter().zip(sides.into_iter().rev()) {
        let face = &mut rooms[side.sector as usize][side.face as usize];
        (face.link, face.gated) = (Some(back), true);
    }
    rooms
}

#[derive(Debug, PartialEq)]
struct Observation {
    has_line_of_sight: bool,
    visible_sectors: Vec<SectorId>,
    /// Where a ball that is thrown at the door stops.
    ball_sector: SectorId,
}

/// Queries `world` from the centre of sector 0. `door` is what the gate stops.
fn observe(world: &World, door: CollisionMask) -> Observation {
    let (gates, eye) = (Gates::new([door]), world.centre(0));

    let mut view = View::default();
    view.walk(world, &Camera::new(eye, Quat::IDENTITY, 70.0, 16.0 / 9.0), &gates);

    let mut ball = Body { place: eye, velocity: Vec3::NEG_Z * 100.0, radius: 2.0 };
    world.slide(&mut ball, 1.0, &gates, |_, _| ());

    Observation {
        has_line_of_sight: world.sight_exact(eye, world.centre(1), &gates),
        visible_sectors: view.reached().iter().map(|reached| reached.sector).collect(),
        ball_sector: ball.place.sector,
    }
}

fn main() -> Result<(), GeometryError> {
    let world = World::new(&build_rooms())?;
    println!("open door:   {:?}", observe(&world, CollisionMask::empty()));
    println!("closed door: {:?}", observe(&world, CollisionMask::all()));
    Ok(())
}

#[test]
fn closed_door_stops_sight_view_and_ball() {
    let world = World::new(&build_rooms()).unwrap();
    assert_eq!(
        [CollisionMask::empty(), CollisionMask::all()].map(|door| observe(&world, door)),
        [
            Observation { has_line_of_sight: true, visible_sectors: vec![0, 1], ball_sector: 1 },
            Observation { has_line_of_sight: false, visible_sectors: vec![0], ball_sector: 0 },
        ]
    );
}

#[test]
fn invalid_geometry_is_rejected_with_its_position() {
    let get_error = |damage: fn(&mut Vec<FaceOutline>)| {
        let mut rooms = build_rooms();
        damage(&mut rooms[0]);
        World::new(&rooms).unwrap_err()
    };
    let [portal, wall] = [0, 2].map(|face| FaceId { sector: 0, face });
    let unmatched = GeometryError::UnmatchedPortal(portal, FaceId { sector: 1, face: 1 });
    assert_eq!(get_error(|faces| faces.truncate(3)), GeometryError::TooFewFaces(0, 3));
    assert_eq!(
        get_error(|faces| faces[2].corners.truncate(2)),
        GeometryError::TooFewCorners(wall, 2)
    );
    assert_eq!(
        get_error(|faces| faces[2].corners[0] = Vec3::NAN),
        GeometryError::NonFiniteCorner(wall)
    );
    assert_eq!(get_error(|faces| faces[0].gated = false), unmatched);
    assert_eq!(get_error(|faces| faces[0].corners[0].x += 1.0), unmatched);
}

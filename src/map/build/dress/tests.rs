use winze_maps as shipped;

use super::*;
use crate::build::{Lining, Outline};
use crate::{BarrierKind, Level};

fn is_landmark(prop: &Prop) -> bool {
    use PropKind::*;
    match prop.kind {
        Drill | Headframe | Excavator | Crusher | Geode | Ladle | Tank | Pump | Transformer => true,
        kind => kind == Fan && prop.size.x > 18.0,
    }
}

#[test]
fn every_room_of_the_campaign_is_dressed_and_has_a_landmark() {
    for (name, text) in shipped::MINES {
        let map = Map::from_text(text(), name).unwrap();
        assert!(map.rooms().count() >= 2, "{name}");
        for room in map.rooms() {
            // A room with no rock of its own is dressed in the mouths of its ways out.
            let is_near = |sector| {
                room.contains(&sector)
                    || map.neighbours(sector).unwrap().any(|next| room.contains(&next))
            };
            let props: Vec<_> =
                map.props.iter().filter(|prop| is_near(prop.pose.place.sector)).collect();
            assert!(
                props.len() >= 8 && props.into_iter().any(is_landmark),
                "{name}, sector {}",
                room[0]
            );
        }
    }
}

#[test]
fn every_way_out_of_a_room_has_a_light_unless_it_is_a_secret() {
    for (name, text) in shipped::MINES {
        let map = Map::from_text(text(), name).unwrap();
        for room in map.rooms() {
            let mouths = room
                .iter()
                .flat_map(|&sector| map.neighbours(sector).unwrap())
                .filter(|next| !room.contains(next));
            for mouth in mouths {
                let is_secret = map.faces(mouth).any(|(_, face)| {
                    face.barrier.is_some()
                        && face.surface.material != Material::Door
                        && !face.surface.is_see_through()
                });
                let is_lit = map
                    .props
                    .iter()
                    .any(|prop| prop.pose.place.sector == mouth && prop.kind == PropKind::Sign);
                assert_eq!(is_lit, !is_secret, "{name}, sector {mouth}");
            }
        }
    }
}

#[test]
fn dressing_keeps_solid_props_off_everything_that_was_placed() {
    for seed in 0..6 {
        let level = Level::new(Map::generate(seed, 500, 60), "").unwrap();
        assert!(level.map().props.iter().filter(|prop| prop.kind.is_solid()).count() > 10);
        for place in
            level.map().things.iter().map(|thing| thing.pose.place).chain([level.start().place])
        {
            let touch = level.world().nearest_solid(
                place,
                3.0,
                level.gates(),
                winze_world::CollisionMask::BODIES,
            );
            assert!(touch.is_none_or(|touch| touch.face.is_some()), "{seed}: {place:?}");
        }
    }
}

#[test]
fn a_door_is_framed_but_a_secret_one_is_not() {
    let frames = |surface: Material| {
        let (mut map, lining) = (Map::new(""), Lining::all(Material::Concrete));
        let room = map.room(Vec3::ZERO, &Outline::rectangle(24.0, 24.0), 10.0, lining).unwrap();
        let mut tunnel = map.dig(map.face_towards(room, Vec3::NEG_Z), lining).unwrap();
        tunnel.extrude(10.0, 1).unwrap().bar(BarrierKind::Door, surface).extrude(10.0, 1).unwrap();
        map.dress(&Decor::new(0));
        map.props.iter().filter(|prop| prop.kind == PropKind::Support).count()
    };
    assert_eq!([Material::Door, Material::Concrete].map(frames), [1, 0]);
}

//! Gives each face, thing and trigger the nearest that a game of Descent has, and names what has no like.

use glam::{Vec2, Vec3};
use winze_world::FaceId;
use winze_world::math::area_vector;

use super::beyond;
use crate::alignment::{Layer, Uvs};
use crate::descent::textures::Textures;
use crate::descent::{Edition, Figures, Ids, Skin, ids};
use crate::{Action, Barrier, BarrierKind, Face, Item, Map, Material, Problem, RobotKind, Surface};

/// The size of one repeat of a texture, in units.
const TEXTURE_SIZE: f32 = 20.0;
/// The animations that both games have for each kind of door.
const PLAIN_DOOR: u8 = 3;
const KEY_DOOR: u8 = 11;
const EXIT_DOOR: u8 = 10;
const SECRET_DOOR: u8 = 13;
const LOOSE_ROCK: u8 = 6;
/// The first game has no robot and no powerup past these.
const LAST_ROBOT: u8 = 23;
const LAST_POWERUP: u8 = 25;

pub fn translate(map: &mut Map, edition: Edition) -> Vec<Problem> {
    let source = map.origin.as_ref().map(|origin| origin.edition);
    let mut losses = vec![
        (map.props.len(), "props, which are left out"),
        (
            map.all_faces()
                .filter(|(_, face)| {
                    face.decal.iter().chain([&face.surface]).any(|own| own.picture.is_some())
                })
                .count(),
            "faces with a picture, which get a texture in its place",
        ),
        (
            map.triggers.iter().filter(|own| !own.message.is_empty()).count(),
            "messages, which are left out",
        ),
        (
            usize::from(map.kinds_file.is_some()),
            "files of kinds, whose robots become the nearest of the game's",
        ),
        (
            usize::from(!edition.is_descent_2() && map.countdown.is_some()),
            "countdowns, which the first game sets itself",
        ),
        (
            usize::from(!edition.is_descent_2() && map.reactor_strength.is_some()),
            "strengths of a reactor, which the first game sets itself",
        ),
    ];
    if let Some(source) = source.filter(|&source| source != edition) {
        map.faces_mut().for_each(|face| renumber_textures(face, source, edition));
    }
    losses.push((
        translate_things(map, edition),
        "objects and drops that the game does not have, which are left out",
    ));
    let mut problems = translate_triggers(map, edition);
    give_skins(map, edition);
    let losses = losses.into_iter().filter(|loss| loss.0 > 0);
    problems.extend(losses.map(|(count, what)| beyond(format!("{what}: {count}")).as_warning()));
    problems
}

/// What the other edition has no number for loses its skin, and keeps how that lay.
fn renumber_textures(face: &mut Face, source: Edition, edition: Edition) {
    let Some(mut skin) = face.skin.take() else { return };
    if source.full_game() == edition && (source == Edition::Shareware || skin.animation.is_none()) {
        (skin.base, skin.overlay) =
            (source.in_full_game(skin.base), source.in_full_game(skin.overlay));
        face.skin = Some(skin);
    } else {
        face.align(Layer::Surface, flipped(&skin.uvs));
    }
}

/// Our v runs up, and Descent's down.
fn flipped(uvs: &[Vec2]) -> Uvs {
    uvs.iter().map(|uv| uv.with_y(-uv.y)).collect()
}

/// Gives how many are left out.
fn translate_things(map: &mut Map, edition: Edition) -> usize {
    let (source, mut lost) = (map.origin.as_ref().map(|origin| origin.edition), 0);
    let keeps_all = edition.is_descent_2() || source == Some(edition);
    let robot = |kind, id: Option<u8>| {
        let own = id.filter(|&id| source.is_some() && (keeps_all || id <= LAST_ROBOT));
        own.unwrap_or(ids::of_robot(edition, kind))
    };
    let id_of = |item, id: Option<u8>| match item {
        Item::Robot(RobotKind::Guide) | Item::Mine if !keeps_all => None,
        Item::Robot(kind) => Some(robot(kind, id)),
        Item::Pickup(pickup) => {
            let mut choices =
                id.filter(|_| source.is_some()).into_iter().chain(ids::of_pickup(pickup));
            choices.find(|&id| keeps_all || id <= LAST_POWERUP)
        }
        Item::Reactor if source.is_some_and(|own| own.full_game() == edition.full_game()) => {
            id.or(Some(0))
        }
        Item::Reactor | Item::Hostage | Item::Mine => Some(0),
    };
    map.things.retain_mut(|thing| {
        let can_drop = |&(item, _): &(Item, u8)| {
            matches!(item, Item::Robot(_) | Item::Pickup(_)) || source.is_some()
        };
        let dropped =
            thing.drops.filter(can_drop).and_then(|(item, _)| id_of(item, thing.ids.dropped));
        lost += usize::from(thing.drops.take_if(|_| dropped.is_none()).is_some());
        let kept = if source == Some(edition) { thing.ids } else { Ids::default() };
        thing.ids = Ids { own: id_of(thing.item, thing.ids.own), dropped, ..kept };
        lost += usize::from(thing.ids.own.is_none());
        thing.ids.own.is_some()
    });
    for sector in &mut map.sectors {
        sector.makes_ids = sector.variants().map(|(kind, id)| robot(kind, id)).collect();
        if source.is_none() && sector.makes_ids.is_empty() {
            sector.makes_ids.push(robot(RobotKind::Gunner, None));
        }
    }
    lost
}

fn translate_triggers(map: &mut Map, edition: Edition) -> Vec<Problem> {
    let (is_ours, mut problems) = (map.origin.is_none(), Vec::new());
    // Only a door can be opened by the reactor, or by a trigger of the first game.
    let mut opened = if is_ours { map.reactor_opens.clone() } else { Vec::new() };
    for (number, trigger) in map.triggers.iter_mut().enumerate() {
        let mut kept = Vec::new();
        trigger.actions.sort_by_key(|action| {
            !matches!(action, Action::Exit | Action::SecretExit) && edition.is_descent_2()
        });
        for &action in &trigger.actions {
            let is_replaced = action.opens() && ids::of_action(edition, action).is_none();
            let nearest = if is_replaced { Action::OpenDoors } else { action };
            if is_replaced || (is_ours && action == Action::OpenDoors) {
                opened.extend(
                    trigger.targets.iter().filter(|_| action != Action::UnlockDoors || is_replaced),
                );
            }
            let reason = match ids::of_action(edition, nearest) {
                None => format!("{} has no such action", edition.title()),
                Some(_) if edition.is_descent_2() && !kept.is_empty() => {
                    "a trigger of Descent II has one action".into()
                }
                Some(_) => {
                    kept.push(nearest);
                    continue;
                }
            };
            problems.push(
                beyond(format!("trigger {number} loses {}: {reason}", <&str>::from(action)))
                    .as_warning(),
            );
        }
        if kept.is_empty() && (is_ours || edition.is_descent_2()) {
            trigger.targets.clear();
        }
        trigger.actions = kept;
    }
    for side in Vec::from_iter(
        opened.into_iter().flat_map(|face| map.back_of(face).into_iter().chain([face])),
    ) {
        let face = map.face_mut(side);
        match &mut face.barrier {
            Some(wall) if wall.kind == BarrierKind::Wall && !wall.open => {
                (*wall, face.skin) = (Barrier { stays_open: true, ..Barrier::locked() }, None);
                face.surface =
                    if face.surface.passes_light() { Material::Door.into() } else { face.surface };
            }
            // A door that a trigger opens stays open here, so that it cannot shut a pilot in.
            Some(door) if door.kind == BarrierKind::Door => door.stays_open |= is_ours,
            _ => {}
        }
    }
    let is_switch = |face: &Face| {
        face.trigger.is_some()
            && (face.link.is_none()
                || face.decal.is_some_and(|own| own.material == Material::Switch))
    };
    for (id, _) in map.all_faces().filter(|(_, face)| !edition.is_descent_2() && is_switch(face)) {
        let place = format!("face {} of sector {}", id.face, id.sector);
        problems.push(beyond(format!("{place} has a switch, and the first game has none: put the trigger on a portal, or write for Descent II")).on_face(id));
    }
    problems
}

pub fn give_skins(map: &mut Map, edition: Edition) {
    let figures = Figures::default();
    let (textures, mut known) = (Textures { edition, figures: &figures }, Vec::new());
    let mut nearest = |surface: Surface, is_overlay: bool| {
        let wanted = (Surface { picture: None, ..surface }, is_overlay);
        known.iter().find(|own: &&(_, _)| own.0 == wanted).map(|own| own.1).unwrap_or_else(|| {
            known.push((wanted, textures.nearest(wanted.0, is_overlay)));
            known[known.len() - 1].1
        })
    };
    for id in Vec::from_iter(map.all_faces().map(|(id, _)| id)) {
        if map.face(id).skin.is_none() {
            add_wall(map, id);
        }
    }
    let bare = map.all_faces().filter(|(_, face)| {
        face.skin.is_none()
            && face
                .link
                .map_or(face.surface.material != Material::Daylight, |_| face.barrier.is_some())
    });
    for id in Vec::from_iter(bare.map(|(id, _)| id)) {
        let (face, animation) = (map.face(id), animation_of(map, id));
        let rock = map.faces(id.sector).find(|(_, own)| own.link.is_none() && !own.surface.burns());
        let under = match face.surface {
            _ if animation.is_some() => rock.map(|(_, own)| own.surface).unwrap_or_default(),
            own if face.link.is_some()
                && own.is_see_through()
                && !own.material.is_transparent() =>
            {
                Material::Grate.into()
            }
            own => own,
        };
        let overlay = match face.link {
            None if face.trigger.is_some() => nearest(Material::Switch.into(), true),
            _ => {
                animation.map(|own| edition.first_frame(own)).or_else(|| nearest(face.decal?, true))
            }
        };
        let uvs = match face.aligned(Layer::Surface) {
            Some(uvs) if animation.is_none() => flipped(uvs),
            _ => flipped(&projected(&map.corners(face), overlay.is_some())),
        };
        let (base, overlay) = (nearest(under, false).unwrap_or(1), overlay.unwrap_or(0));
        map.face_mut(id).skin =
            Some(Box::new(Skin { base, overlay, uvs, animation, ..Skin::default() }));
    }
    // The editor's decal on a face of Descent's has taken its overlay away.
    for face in map.faces_mut() {
        if let Some((skin, decal)) =
            face.skin.as_mut().filter(|skin| skin.overlay == 0).zip(face.decal)
        {
            skin.overlay = nearest(decal, true).unwrap_or(0);
        }
    }
}

/// In Descent a trigger needs a wall to carry it, and a wall has two sides.
fn add_wall(map: &mut Map, id: FaceId) {
    let Some(back) = map.back_of(id).map(|back| map.face(back).clone()) else { return };
    let face = map.face_mut(id);
    let is_one_sided = back.skin.is_none() && (back.barrier.is_some() || back.trigger.is_some());
    if face.barrier.is_none() && (face.trigger.is_some() || is_one_sided) {
        let carrier = Barrier { open: true, ..BarrierKind::Wall.into() };
        (face.barrier, face.surface) = (Some(back.barrier.unwrap_or(carrier)), back.surface);
    }
}

fn animation_of(map: &Map, id: FaceId) -> Option<u8> {
    let (face, barrier) = (map.face(id), map.face(id).barrier?);
    let mut triggers =
        map.back_of(id).into_iter().chain([id]).filter_map(|side| map.face(side).trigger);
    match barrier.kind {
        BarrierKind::Blastable => Some(LOOSE_ROCK),
        BarrierKind::Door if face.surface.material != Material::Door => Some(SECRET_DOOR),
        BarrierKind::Door if triggers.any(|own| map.triggers[own as usize].ends_level()) => {
            Some(EXIT_DOOR)
        }
        BarrierKind::Door => Some(if barrier.key.is_some() { KEY_DOOR } else { PLAIN_DOOR }),
        BarrierKind::Illusion | BarrierKind::Wall => None,
    }
}

/// Upright on a wall. With `fits`, one repeat covers the face, as an overlay needs.
fn projected(corners: &[Vec3], fits: bool) -> Uvs {
    let normal = area_vector(corners).normalize_or(Vec3::Y);
    let edges = winze_world::math::polygon::edges(corners)
        .map(|(a, b)| (b - a).reject_from_normalized(normal).normalize_or_zero());
    let rise = |across: &Vec3| normal.cross(*across).y;
    let across = edges.max_by(|a, b| rise(a).total_cmp(&rise(b))).unwrap_or(Vec3::X);
    let flat: Uvs =
        corners.iter().map(|&at| Vec2::new(across.dot(at), normal.cross(across).dot(at))).collect();
    let (low, high) =
        flat.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &at| (low.min(at), high.max(at)));
    let size = if fits { (high - low).max(Vec2::ONE) } else { Vec2::splat(TEXTURE_SIZE) };
    flat.iter().map(|&at| (at - low) / size).collect()
}

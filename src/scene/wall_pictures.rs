//! Which frames of Descent's pictures a face shows at one moment.

use winze_map::BarrierKind;
use winze_sim::game::Game;
use winze_world::FaceId;

use super::PatchInstance;
use crate::assets::Scenery;
use crate::assets::descent::{Reel, WallPicture};
use crate::assets::scenery::Pictures;

/// As in [`PatchInstance::tiles`].
pub fn tiles(
    scenery: &Scenery,
    game: &Game,
    face: FaceId,
    pictures: Pictures,
    seconds: f32,
) -> [u16; 4] {
    let objectives = game.mine().map(|mine| &mine.objectives);
    let is_critical = objectives.is_some_and(|own| own.countdown.is_some());
    let shown = |own: WallPicture| own.critical.filter(|_| is_critical).unwrap_or(own.whole);
    let broken =
        |own: WallPicture| own.broken.filter(|_| objectives.is_some_and(|all| all.is_broken(face)));
    let mut base = pictures.base.map(shown);
    let mut overlay = pictures.overlay.map(|own| broken(own).unwrap_or(shown(own)));
    let mut flags = u16::from(pictures.turns);

    let assets = scenery.assets.descent.as_deref();
    if let Some((frames, is_base)) =
        assets.zip(pictures.door).and_then(|(assets, door)| assets.door(door))
    {
        match door_frame(game, face, frames.len()) {
            frame if is_base => (base, overlay) = (Some(frames[frame]), None),
            0 if overlay.is_some() => flags |= PatchInstance::SOLID_BASE,
            frame => (overlay, flags) = (Some(frames[frame]), PatchInstance::SOLID_BASE),
        }
    }
    for (reel, flag) in [(base, PatchInstance::UNLIT_BASE), (overlay, PatchInstance::UNLIT_OVERLAY)]
    {
        flags |= if reel.is_some_and(|reel| reel.is_unlit) { flag } else { 0 };
    }
    let tile = |reel: Option<Reel>| reel.map_or(0, |reel| reel.tile_at(seconds));
    let cuts =
        overlay.filter(|reel| reel.has_cuts).map_or(0, |reel| reel.tile_at(seconds) + reel.frames);
    [tile(base), tile(overlay), cuts, flags]
}

/// A door goes by how far it is open, and a blastable wall by the hit points that it has left, of 100.
fn door_frame(game: &Game, face: FaceId, frames: usize) -> usize {
    let (Some(mine), Some((gate, _))) = (game.mine(), game.level().gate_side(face)) else {
        return 0;
    };
    let (openness, barrier) = (mine.doors.openness(gate), game.level().map().face(face).barrier);
    match barrier.filter(|barrier| barrier.kind == BarrierKind::Blastable) {
        Some(wall) if openness == 0.0 => {
            let lost = 1.0 - (wall.strength - mine.doors.damage(gate)) / 100.0;
            ((lost * frames as f32 - 1e-3) as usize).min(frames.saturating_sub(2))
        }
        _ => ((openness * frames as f32) as usize).min(frames - 1),
    }
}

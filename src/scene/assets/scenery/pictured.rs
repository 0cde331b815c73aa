//! Which of a face's layers show Descent's own pictures, and which stay ours.

use winze_map::{BarrierKind, Face, Surface};

use super::Pass;
use crate::assets::descent::{DescentAssets, WallPicture};

/// One patch's pictures.
#[derive(Clone, Copy, Debug)]
pub struct Pictures {
    /// `None` for an overlay on a surface of ours, and for a door whose frames replace or hide it.
    pub base: Option<WallPicture>,
    pub overlay: Option<WallPicture>,
    pub turns: u8,
    /// The animation of its door or blastable wall.
    pub door: Option<u8>,
}

#[derive(Clone, Copy)]
pub enum Coat {
    Ours(Surface),
    Descents(Pictures),
}

/// What is drawn on a face, from the bottom up. `ours` is what would be without the data.
pub fn coats(
    assets: Option<&DescentAssets>,
    face: &Face,
    ours: &[(Surface, Pass)],
) -> Vec<(Coat, Pass)> {
    let mut coats = Vec::from_iter(ours.iter().map(|&(surface, pass)| (Coat::Ours(surface), pass)));
    let Some((assets, skin)) = assets.zip(face.skin.as_deref()) else { return coats };
    let overlay = Some(skin.overlay).filter(|&overlay| overlay != 0);
    let pictures = Pictures {
        base: assets.wall(skin.base),
        overlay: overlay.and_then(|overlay| assets.wall(overlay)),
        turns: skin.turns,
        door: skin.animation,
    };
    let is_clear = face.link.is_some() && face.surface.passes_light();
    let whole = (Coat::Descents(pictures), if is_clear { Pass::Pierced } else { Pass::Opaque });
    let is_cloaked = face.surface.burns == Some(false)
        && face.barrier.is_some_and(|barrier| barrier.kind == BarrierKind::Wall)
        && is_clear;
    let has_overlay = overlay.is_none() || pictures.overlay.is_some();
    match (skin.animation, pictures.base) {
        _ if is_cloaked || (face.link.is_some() && face.barrier.is_none()) => {}
        (Some(door), _) if assets.door(door).is_some() => coats = vec![whole],
        (Some(_), _) => {}
        (None, Some(_)) if has_overlay && (overlay.is_some() || face.decal.is_none()) => {
            coats = vec![whole]
        }
        _ if is_clear => {}
        (None, Some(_)) => {
            coats = [whole]
                .into_iter()
                .chain(face.decal.map(|own| (Coat::Ours(own), Pass::Pierced)))
                .collect()
        }
        (None, None) if pictures.overlay.is_some() && !coats.is_empty() => {
            coats = vec![coats[0], (Coat::Descents(pictures), Pass::Pierced)]
        }
        (None, None) => {}
    }
    coats
}

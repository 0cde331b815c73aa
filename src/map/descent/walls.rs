//! Walls: the doors, grates, illusions and switches that stand on a segment's sides.

use winze_world::FaceId;

use super::textures::Textures;
use crate::{Barrier, BarrierKind, Face, Key, Map, Material};

const BLASTABLE: u8 = 1;
const DOOR: u8 = 2;
const ILLUSION: u8 = 3;
const OPEN: u8 = 4;
const CLOSED: u8 = 5;
const SWITCH: u8 = 6;
pub const CLOAKED: u8 = 7;

const DESTROYED: u8 = 1;
const DOOR_OPEN: u8 = 2;
const LOCKED: u8 = 8;
const SHUTS_ITSELF: u8 = 16;
const ILLUSION_OFF: u8 = 32;

const KEYS: [(u8, Key); 3] = [(2, Key::Blue), (4, Key::Red), (8, Key::Gold)];

/// A wall's record, but for where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    pub strength: f32,
    pub kind: u8,
    pub flags: u8,
    /// 255 is none. A face keeps only one that cannot fire.
    pub trigger: u8,
    pub animation: u8,
    pub key: u8,
    /// How much a cloaked wall hides.
    pub opacity: u8,
}

impl Wall {
    /// The record for a face, if it needs one. That of a level of Descent's stands while it still fits.
    pub fn of(face: &Face) -> Option<Self> {
        let skin = face.skin.as_deref()?;
        let kept =
            skin.wall.filter(|wall| face.link.is_none() || face.barrier == Some(wall.barrier()));
        let plain = |kind| Self {
            strength: 0.0,
            kind,
            flags: 0,
            trigger: u8::MAX,
            animation: u8::MAX,
            key: 1,
            opacity: 0,
        };
        let bits =
            |flags: &[(bool, u8)]| flags.iter().map(|&(is_set, bit)| u8::from(is_set) * bit).sum();
        let animation = skin.animation.unwrap_or(u8::MAX);
        let wall = kept.or(match face.barrier {
            None => face.trigger.map(|_| plain(if face.link.is_none() { SWITCH } else { OPEN })),
            Some(barrier) => Some(match barrier.kind {
                BarrierKind::Door => Self {
                    flags: bits(&[
                        (barrier.locked, LOCKED),
                        (barrier.open, DOOR_OPEN),
                        (!barrier.stays_open, SHUTS_ITSELF),
                    ]),
                    key: KEYS.iter().find(|own| Some(own.1) == barrier.key).map_or(1, |own| own.0),
                    animation,
                    ..plain(DOOR)
                },
                BarrierKind::Blastable => Self {
                    flags: bits(&[(barrier.open, DESTROYED)]),
                    strength: barrier.strength,
                    animation,
                    ..plain(BLASTABLE)
                },
                BarrierKind::Illusion => {
                    Self { flags: bits(&[(barrier.open, ILLUSION_OFF)]), ..plain(ILLUSION) }
                }
                BarrierKind::Wall => plain(if barrier.open { OPEN } else { CLOSED }),
            }),
        })?;
        Some(Self { trigger: face.trigger.map_or(wall.trigger, |number| number as u8), ..wall })
    }

    fn is_secret(&self, textures: Textures) -> bool {
        let usual = matches!(self.animation, 5 | 9 | 13..=21 | 23..=25)
            || matches!(self.animation, 27 | 31..=39 | 41..=45 | 47 | 50 if textures.edition.is_descent_2());
        textures.figures.secret_doors.get(usize::from(self.animation)).copied().unwrap_or(usual)
    }

    pub fn put_on(&self, id: FaceId, textures: Textures, map: &mut Map) {
        let has_trigger = self.trigger != u8::MAX && usize::from(self.trigger) < map.triggers.len();
        let rock = map.faces(id.sector).find(|(_, face)| {
            let material = face.surface.material;
            face.link.is_none()
                && !(face.surface.burns()
                    || material == Material::Door
                    || material.is_transparent())
        });
        let disguise = rock.map_or(Material::Rock.into(), |(_, face)| face.surface);
        let face = map.face_mut(id);
        let Some(skin) = &mut face.skin else { return };
        // A trigger on rock fires only as its overlay breaks, which it does not in the first game.
        skin.breaks |= self.kind == SWITCH;
        let can_fire = face.link.is_some() || (skin.breaks && textures.edition.is_descent_2());
        face.trigger = (has_trigger && can_fire).then_some(self.trigger.into());
        let trigger = if has_trigger && !can_fire { self.trigger } else { u8::MAX };
        skin.wall = Some(Self { trigger, ..*self });
        if face.link.is_none() {
            return;
        }
        if matches!(self.kind, BLASTABLE | DOOR) && self.animation != u8::MAX {
            skin.animation = Some(self.animation);
        }
        (face.surface, face.decal) = match self.kind {
            BLASTABLE => (Material::Rubble.into(), None),
            DOOR if self.is_secret(textures) => (disguise, None),
            DOOR => (Material::Door.into(), None),
            CLOAKED => (Material::ForceField.tinted(0x60_6870).with_burning(false), None),
            _ => textures.wall_surfaces(skin.base, skin.overlay),
        };
        face.barrier = Some(self.barrier());
    }

    fn barrier(&self) -> Barrier {
        let flag = |bit: u8| self.flags & bit != 0;
        match self.kind {
            BLASTABLE => Barrier {
                open: flag(DESTROYED),
                strength: self.strength.max(1.0),
                ..BarrierKind::Blastable.into()
            },
            DOOR => Barrier {
                key: KEYS.into_iter().find_map(|(code, key)| (code == self.key).then_some(key)),
                locked: flag(LOCKED),
                open: flag(DOOR_OPEN),
                stays_open: !flag(SHUTS_ITSELF),
                ..BarrierKind::Door.into()
            },
            ILLUSION => Barrier { open: flag(ILLUSION_OFF), ..BarrierKind::Illusion.into() },
            CLOSED | CLOAKED => BarrierKind::Wall.into(),
            // An open wall is one that a trigger may restore, or just the carrier of a trigger.
            _ => Barrier { open: true, ..BarrierKind::Wall.into() },
        }
    }
}

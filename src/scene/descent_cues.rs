//! Descent's own sound for an event, where the player's data has one.

use winze_descent::data::GameData;
use winze_map::descent::ids;
use winze_map::tuning::{KindId, ShotKind};
use winze_sim::game::Game;
use winze_sim::{Collectible, Event, Notice, Owner};

use crate::assets::{Assets, Clip, Handle};

/// The sounds that have a fixed use in both games.
const BLAST: usize = 11;
const ROBOT_HIT: usize = 21;
const LOCKED_DOOR: usize = 27;
const REACTOR_DESTROYED: usize = 31;
const SIREN: usize = 32;
const RECHARGING: usize = 62;
const SHIP_BUMPED: usize = 70;
const SHIP_HIT: usize = 71;
const HOSTAGE_RESCUED: usize = 91;
/// The countdown's voice says 0. The numbers up to 9 follow.
const SAYS_ZERO: usize = 100;
const GENERATOR_SPRITE: usize = 10;

pub fn clip_for(game: &Game, assets: &Assets, event: Event) -> Option<Handle<Clip>> {
    let descent = assets.descent.as_deref()?;
    descent.clip(sound_for(game, &descent.data, event)?)
}

fn sound_for(game: &Game, data: &GameData, event: Event) -> Option<usize> {
    let level = game.level();
    let of_kind = |kind: KindId| data.robot(level.robot_kinds()[kind].descent?.id);
    let of_robot = |id| of_kind(game.robots().iter().find(|robot| robot.id == id)?.kind);
    Some(match event {
        Event::Fired { owner: Owner::Robot(id), .. } => {
            data.weapons.get(of_robot(id)?.weapon?)?.firing_sound?
        }
        Event::Fired { weapon, .. } => data.weapons.get(weapon_number(weapon)?)?.firing_sound?,
        Event::ShotImpact { weapon, .. } => {
            data.weapons.get(weapon_number(weapon).unwrap_or(0))?.wall_sound?
        }
        Event::EnemyHit { .. } => ROBOT_HIT,
        Event::RobotSpotted { kind, .. } => of_kind(kind)?.sounds[0]?,
        Event::RobotDestroyed { kind, .. } => {
            of_kind(kind).and_then(|own| own.sounds[1]).unwrap_or(BLAST)
        }
        Event::Blast { .. } | Event::WallBroken { .. } | Event::ShipDestroyed { .. } => BLAST,
        Event::PlayerHurt { .. } => SHIP_HIT,
        Event::ShipBumped { .. } => SHIP_BUMPED,
        Event::Collected { item: Collectible::Miner, .. } => HOSTAGE_RESCUED,
        Event::Collected { item: Collectible::Pickup(pickup), .. } => {
            data.powerups.get(usize::from(ids::of_pickup(pickup)?))?.sound?
        }
        Event::Recharging { .. } => RECHARGING,
        Event::DoorOpening { place } | Event::DoorShutting { place } => {
            let mut faces = level.world().numbered_faces(place.sector);
            let (face, _) = faces.find(|(_, shape)| shape.centre == place.at)?;
            let animation = level.map().face(face).skin.as_ref()?.animation?;
            let shuts = matches!(event, Event::DoorShutting { .. });
            data.doors.get(usize::from(animation))?.sounds[usize::from(shuts)]?
        }
        Event::Told(_, Notice::Refused(_)) => LOCKED_DOOR,
        Event::RobotMade { .. } => data.sprites.get(GENERATOR_SPRITE)?.sound?,
        Event::ReactorDestroyed { .. } => REACTOR_DESTROYED,
        Event::Alarm { seconds_left } if seconds_left < 9.5 => {
            SAYS_ZERO + seconds_left.round() as usize
        }
        Event::Alarm { .. } => SIREN,
        _ => return None,
    })
}

/// The number that Descent has for one of the ship's weapons.
fn weapon_number(weapon: ShotKind) -> Option<usize> {
    Some(match weapon {
        ShotKind::Laser => 0,
        ShotKind::Rocket => 8,
        ShotKind::Flare => 9,
        ShotKind::Bullet => 11,
        ShotKind::Pellet => 12,
        ShotKind::Plasma => 13,
        ShotKind::Charge => 14,
        ShotKind::Seeker => 15,
        ShotKind::ProximityMine => 16,
        ShotKind::Splitter => 17,
        ShotKind::HeavyMissile => 18,
        _ => return None,
    })
}

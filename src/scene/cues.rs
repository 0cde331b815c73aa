//! The sound of each event.

use glam::Vec3;
use winze_map::Pickup;
use winze_map::tuning::{BossAttack, ShotKind};
use winze_sim::game::PlayerView;
use winze_sim::{Collectible, Event, Notice, Owner, PlayerId};
use winze_world::Place;

use super::sound::Cue;
use crate::assets::{Assets, Sound, Utterance};

/// A sound's caption, and whether it means danger.
pub fn words(viewer: &PlayerView, event: Event) -> Option<(&'static str, bool)> {
    Some(match event {
        Event::RobotSpotted { player, .. } if player != viewer.id => {
            ("A ROBOT HAS SEEN A FRIEND", false)
        }
        Event::RobotSpotted { .. } => ("A ROBOT HAS SEEN YOU", true),
        Event::RobotCalling { .. } => ("A ROBOT IS CALLING", true),
        Event::Fired { owner: Owner::Player(by), .. } if !viewer.fights(by) => return None,
        Event::Fired { weapon: ShotKind::Missile | ShotKind::RobotRocket, .. } => {
            ("A MISSILE", true)
        }
        Event::Fired { weapon: ShotKind::RobotMine, .. } => ("A MINE IS LAID", true),
        Event::Fired { .. } | Event::RifleFired { .. } => ("GUNFIRE", true),
        Event::BossWarning { .. } => ("THE BOSS WINDS UP", true),
        Event::TakingAim { .. } => ("HE TAKES AIM", true),
        Event::RobotMade { .. } => ("A ROBOT IS MADE", true),
        Event::Footfall { .. } => ("FOOTSTEPS", false),
        Event::DoorOpening { .. } => ("A DOOR OPENS", false),
        Event::DoorShutting { .. } => ("A DOOR SHUTS", false),
        Event::WallBroken { .. } => ("A WALL BREAKS", false),
        Event::Blast { .. } | Event::RobotDestroyed { .. } => ("A BLAST", false),
        _ => return None,
    })
}

/// The sound of an event that only the player whom it concerns hears, or that all hear alike.
pub fn personal_cue(viewer: &PlayerView, event: Event, right: Vec3) -> Option<Cue> {
    let cue = |sound: Sound, loudness, pitch| Cue::new(sound, loudness, pitch);
    let is_his = |player: PlayerId| player == viewer.id;
    Some(match event {
        Event::Fired { weapon, owner, .. } if viewer.owns(owner) => weapon_cue(weapon),
        Event::RifleFired { player, .. } if is_his(player) => cue(Sound::Rifle, 0.7, 1.0),
        Event::RifleReady { player } if is_his(player) => cue(Sound::Bolt, 0.3, 1.0),
        Event::Footfall { player, carries, .. } if is_his(player) => {
            cue(Sound::Step, 0.06 + carries * 0.012, 0.9)
        }
        Event::SoldierFell { player, .. } if is_his(player) => cue(Sound::Fall, 0.9, 1.0),
        // A hit must be heard from any distance.
        Event::EnemyHit { by, .. } if is_his(by) && viewer.is_on_foot() => {
            cue(Sound::BodyHit, 0.6, 1.0)
        }
        Event::PlayerHurt { player, from, damage } if is_his(player) => Cue {
            pan: from.dot(right) * 0.7,
            ..cue(Sound::Hurt, (0.25 + damage / 16.0).min(0.9), 1.0)
        },
        Event::ShipBumped { player, speed } if is_his(player) => {
            cue(Sound::Bump, (speed / 70.0).min(0.9), 1.0)
        }
        Event::ShipDestroyed { player, .. } if is_his(player) => cue(Sound::Explosion, 1.0, 0.7),
        Event::Collected { player, item, .. } if is_his(player) => match item {
            Collectible::Pickup(Pickup::Shield) => cue(Sound::Pickup, 0.5, 1.0),
            Collectible::Pickup(Pickup::Energy) => cue(Sound::Pickup, 0.5, 1.25),
            Collectible::Pickup(pickup) if pickup.key().is_none() => cue(Sound::Pickup, 0.6, 0.75),
            _ => cue(Sound::Escape, 0.5, 1.8),
        },
        Event::Recharging { player, fraction } if is_his(player) => {
            cue(Sound::Pickup, 0.15, 0.8 + fraction)
        }
        Event::AfterburnerLit { player } if is_his(player) => cue(Sound::Launch, 0.5, 0.4),
        Event::Escaped { player } if is_his(player) => cue(Sound::Escape, 0.6, 1.0),
        Event::Told(player, notice) if is_his(player) => notice_cue(notice),
        Event::Announced(notice) => notice_cue(notice),
        Event::SwitchThrown { .. } => cue(Sound::Bolt, 0.6, 0.4),
        Event::Alarm { seconds_left } => {
            cue(Sound::Klaxon, 0.45, if seconds_left < 10.5 { 1.35 } else { 1.0 })
        }
        _ => return None,
    })
}

/// The sound of an event that is heard from a place, as it is from close by.
pub fn placed_cue(viewer: &PlayerView, assets: &Assets, event: Event) -> Option<(Cue, Place)> {
    let cue = |sound: Sound, loudness, pitch| Cue::new(sound, loudness, pitch);
    Some(match event {
        Event::Fired { place, weapon, .. } => {
            let near = weapon_cue(weapon);
            // Another ship's guns must be as plain to hear as a robot's.
            (
                Cue { loudness: near.loudness * if weapon.is_ships() { 2.0 } else { 1.0 }, ..near },
                place,
            )
        }
        Event::RifleFired { place, .. } => (cue(Sound::Rifle, 2.0, 0.85), place),
        Event::TakingAim { place, .. } => (cue(Sound::Aim, 1.0, 1.0), place),
        Event::Footfall { place, carries, .. } => (cue(Sound::Step, carries * 0.09, 1.1), place),
        Event::SoldierFell { place, .. } => (cue(Sound::Fall, 0.9, 1.0), place),
        Event::ShotImpact { place, .. } => (cue(Sound::RockHit, 0.4, 1.0), place),
        Event::EnemyHit { place, .. } if !viewer.is_on_foot() => {
            (cue(Sound::MetalHit, 0.7, 1.0), place)
        }
        Event::RobotDestroyed { place, kind, .. } => {
            let radius = viewer.game.level().robot_kinds()[kind].tuning.radius;
            (cue(Sound::Explosion, 1.0, (4.4 / radius).sqrt()), place)
        }
        Event::RobotSpotted { place, kind, .. } => {
            (Cue::new(assets.robot(kind).voice(Utterance::Spot), 0.9, 1.0), place)
        }
        Event::RobotCalling { place, kind, .. } => {
            (Cue::new(assets.robot(kind).voice(Utterance::Call), 1.0, 1.0), place)
        }
        Event::BossWarning { place, attack } => {
            (cue(Sound::WindUp, 3.0, if attack == BossAttack::Charge { 0.8 } else { 1.0 }), place)
        }
        Event::Blast { place, .. } => (cue(Sound::Explosion, 0.9, 1.3), place),
        Event::ShipDestroyed { place, .. } => (cue(Sound::Explosion, 2.0, 0.7), place),
        Event::DoorOpening { place } => (cue(Sound::DoorOpen, 0.8, 1.0), place),
        Event::DoorShutting { place } => (cue(Sound::DoorShut, 0.8, 1.0), place),
        Event::WallBroken { place } => (cue(Sound::Explosion, 1.0, 0.8), place),
        Event::OverlayBroken { place } => (cue(Sound::Explosion, 0.7, 1.7), place),
        Event::RobotMade { place } => (cue(Sound::Forge, 0.8, 1.0), place),
        Event::ShipSpawned { player, place } if player != viewer.id => {
            (cue(Sound::Forge, 0.8, 1.3), place)
        }
        Event::ReactorDestroyed { place, .. } => (cue(Sound::Explosion, 2.0, 0.55), place),
        _ => return None,
    })
}

fn weapon_cue(weapon: ShotKind) -> Cue {
    let (sound, loudness, pitch) = match weapon {
        ShotKind::Laser => (Sound::Laser, 0.4, 1.0),
        ShotKind::Bullet => (Sound::Gun, 0.3, 1.0),
        ShotKind::Pellet => (Sound::Spread, 0.45, 1.0),
        ShotKind::Plasma => (Sound::Plasma, 0.35, 1.0),
        ShotKind::Charge => (Sound::Charge, 0.9, 1.0),
        ShotKind::Flare => (Sound::Flare, 0.25, 1.0),
        ShotKind::ProximityMine => (Sound::Bolt, 0.5, 0.5),
        _ if weapon.is_ships() => (Sound::Launch, 0.6, 0.9 / weapon.tuning().radius),
        ShotKind::Dart => (Sound::Dart, 0.7, 1.0),
        ShotKind::Missile | ShotKind::RobotRocket => (Sound::Launch, 1.0, 0.75),
        ShotKind::Shell => (Sound::Charge, 1.6, 0.6),
        ShotKind::RobotMine => (Sound::Bolt, 0.9, 0.4),
        _ => (Sound::RobotShot, 0.9, 0.6 / weapon.tuning().radius),
    };
    Cue::new(sound, loudness, pitch)
}

fn notice_cue(notice: Notice) -> Cue {
    match notice {
        Notice::ExtraShip => Cue::new(Sound::Escape, 0.5, 1.8),
        Notice::Stolen(_) => Cue::new(Sound::Pickup, 0.7, 0.5),
        Notice::Guiding(_) | Notice::Message(_) => Cue::new(Sound::AllClear, 0.35, 1.5),
        Notice::Refused(_) | Notice::ExitSealed | Notice::SecretDestroyed => {
            Cue::new(Sound::Refusal, 0.4, 1.0)
        }
        Notice::AlarmRaised => Cue::new(Sound::Alarm, 0.55, 1.0),
        Notice::GotAway => Cue::new(Sound::AllClear, 0.45, 1.0),
        Notice::SecretFound => Cue::new(Sound::Escape, 0.45, 1.4),
        Notice::BossShielded => Cue::new(Sound::Forge, 0.9, 0.6),
        Notice::Worked(_) => Cue::new(Sound::Bolt, 0.6, 0.4),
        Notice::CountdownStarted => Cue::new(Sound::Explosion, 1.0, 0.35),
    }
}

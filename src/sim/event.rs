use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use winze_map::reach::Objective;
use winze_map::tuning::{BossAttack, KindId, NOISE, ShotKind};
use winze_map::{Action, Latch, Pickup};
use winze_world::Place;

use super::{Owner, PlayerId};

/// Something to fly into and take along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Collectible {
    Pickup(Pickup),
    Miner,
}

/// What has hurt a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Shot(ShotKind, Owner),
    /// By the robot with this id.
    Rammed(u32),
    /// Lava or a force field.
    Burn,
    Crash,
    Trap,
    Countdown,
}

impl Cause {
    pub fn owner(self) -> Owner {
        match self {
            Self::Shot(_, owner) => owner,
            Self::Rammed(id) => Owner::Robot(id),
            _ => Owner::Level,
        }
    }
}

/// How much a pickup has given, of what is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gain {
    Shields(u16),
    Energy(u16),
    Rounds(u16),
    Missiles(u16),
}

/// Something that a player is told in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notice {
    /// A door has stayed shut.
    Refused(Latch),
    ExitSealed,
    /// A trigger has changed something.
    Worked(Action),
    CountdownStarted,
    ExtraShip,
    /// A call about his ship has gone out.
    AlarmRaised,
    /// The robots that were after him have given up.
    GotAway,
    SecretFound,
    BossShielded,
    /// Its exit leads nowhere any more.
    SecretDestroyed,
    /// A thief has taken this.
    Stolen(Pickup),
    /// The guide robot has set out for this.
    Guiding(Objective),
    /// The mapper's own words, which the trigger of this number has.
    Message(u32),
}

/// Something that happened in a tick, for the eye and the ear, robots' ears included. `player` is
/// whom it happened to, and `by` who did it. Replays keep events by these names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    Fired {
        place: Place,
        weapon: ShotKind,
        owner: Owner,
    },
    ShotImpact {
        place: Place,
        normal: Vec3,
        weapon: ShotKind,
    },
    /// A player's shot has hit a robot, a reactor or a rival.
    EnemyHit {
        place: Place,
        normal: Vec3,
        by: PlayerId,
    },
    RobotDestroyed {
        place: Place,
        orientation: Quat,
        kind: KindId,
        by: PlayerId,
    },
    RobotSpotted {
        place: Place,
        kind: KindId,
        player: PlayerId,
    },
    /// A robot that has met a ship or its fire has begun a call, which has yet to go out.
    RobotCalling {
        place: Place,
        kind: KindId,
        player: PlayerId,
    },
    Blast {
        place: Place,
        radius: f32,
        owner: Owner,
    },
    /// `from` is the direction in which the cause lies. `damage` is what he has lost, or would have
    /// lost if the rules did not protect him.
    PlayerHurt {
        player: PlayerId,
        from: Vec3,
        damage: f32,
    },
    ShipBumped {
        player: PlayerId,
        speed: f32,
    },
    /// `by` may be the player himself.
    ShipDestroyed {
        player: PlayerId,
        place: Place,
        by: Option<PlayerId>,
    },
    ShipSpawned {
        player: PlayerId,
        place: Place,
    },
    DoorOpening {
        place: Place,
    },
    DoorShutting {
        place: Place,
    },
    WallBroken {
        place: Place,
    },
    Collected {
        player: PlayerId,
        item: Collectible,
        gain: Option<Gain>,
    },
    /// A boss has begun to announce an attack.
    BossWarning {
        place: Place,
        attack: BossAttack,
    },
    KeyDropped,
    /// `fraction` is how full the ship is, of 1.
    Recharging {
        player: PlayerId,
        fraction: f32,
    },
    AfterburnerLit {
        player: PlayerId,
    },
    /// For one player.
    Told(PlayerId, Notice),
    /// For all players.
    Announced(Notice),
    SwitchThrown {
        place: Place,
    },
    /// A lamp, a screen or a switch.
    OverlayBroken {
        place: Place,
    },
    RobotMade {
        place: Place,
    },
    ReactorDestroyed {
        place: Place,
        by: PlayerId,
    },
    /// Once a second in the countdown.
    Alarm {
        seconds_left: f32,
    },
    Escaped {
        player: PlayerId,
    },
    RifleFired {
        player: PlayerId,
        place: Place,
    },
    /// The whole flight of a bullet that has just landed.
    Tracer {
        by: PlayerId,
        from: Vec3,
        to: Place,
    },
    /// He can fire again.
    RifleReady {
        player: PlayerId,
    },
    /// He is about to fire.
    TakingAim {
        player: PlayerId,
        place: Place,
    },
    /// `carries` is how far it is heard, in cells.
    Footfall {
        player: PlayerId,
        place: Place,
        carries: f32,
    },
    SoldierFell {
        player: PlayerId,
        place: Place,
    },
}

/// A sound that robots hear.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    pub place: Place,
    /// How far it carries through open portals, in units.
    pub range: f32,
    /// Who caused it, if that is known.
    pub by: Option<PlayerId>,
}

impl Event {
    pub fn noise(&self) -> Option<Noise> {
        let (place, range, by) = match *self {
            // Flares and mines leave the ship quietly.
            Self::Fired { weapon: ShotKind::Flare | ShotKind::ProximityMine, .. } => return None,
            Self::Fired { place, owner: Owner::Player(by), .. } => (place, NOISE.shot, Some(by)),
            // The blast of a robot's own missile or mine says nothing of where a ship is.
            Self::RobotDestroyed { place, by, .. }
            | Self::Blast { place, owner: Owner::Player(by), .. }
            | Self::ReactorDestroyed { place, by } => (place, NOISE.blast, Some(by)),
            Self::WallBroken { place } => (place, NOISE.blast, None),
            _ => return None,
        };
        Some(Noise { place, range, by })
    }
}

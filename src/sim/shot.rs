use glam::Vec3;
use serde::{Deserialize, Serialize};
use winze_map::Level;
use winze_map::tuning::{ShotKind, ShotTuning, TICK};
use winze_world::math::ray_meets_sphere;
use winze_world::{Body, CollisionMask, Contact, Gates, Place};

use super::PlayerId;

/// Who fired a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Owner {
    Player(PlayerId),
    /// With its id.
    Robot(u32),
    /// A reactor's shot, or a mine that the map's author laid.
    Level,
}

impl Owner {
    pub fn player(self) -> Option<PlayerId> {
        if let Self::Player(player) = self { Some(player) } else { None }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Shot {
    pub weapon: ShotKind,
    /// The number of the weapon, if a file of kinds has added it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<u8>,
    pub owner: Owner,
    pub place: Place,
    /// Where it was a tick ago, for drawing between ticks.
    #[serde(skip)]
    pub previous: Place,
    pub velocity: Vec3,
    pub age: f32,
    /// Multiplies its damage.
    pub power: f32,
    /// The robot that it has just passed through.
    pub pierced: Option<u32>,
}

/// How a shot's flight ended.
pub enum ShotEnd<T> {
    Solid(Contact),
    Target(T),
    Expired,
}

impl Shot {
    /// A shot from a muzzle at `offset` from the middle of whoever fires it.
    pub fn fired(
        level: &Level,
        weapon: ShotKind,
        owner: Owner,
        shooter: Place,
        offset: Vec3,
        aim: Vec3,
    ) -> Self {
        let place = level.world().move_through_portals(shooter, shooter.at + offset);
        let velocity = aim.normalize_or(Vec3::NEG_Z) * level.weapon(weapon, None).tuning.speed;
        Self {
            weapon,
            variant: None,
            owner,
            place,
            previous: place,
            velocity,
            age: 0.0,
            power: 1.0,
            pierced: None,
        }
    }

    /// One for a save to be read into.
    pub fn blank() -> Self {
        let (place, weapon, owner) = (Place::default(), ShotKind::Laser, Owner::Level);
        Self {
            weapon,
            variant: None,
            owner,
            place,
            previous: place,
            velocity: Vec3::ZERO,
            age: 0.0,
            power: 1.0,
            pierced: None,
        }
    }

    pub fn serialise(&mut self, players: usize, archive: &mut super::Archive) {
        archive.field("weapon", &mut self.weapon);
        archive.unless_default("variant", &mut self.variant);
        archive.field("owner", &mut self.owner);
        archive.place("place", &mut self.place);
        archive.field("velocity", &mut self.velocity);
        archive.field("age", &mut self.age);
        archive.field("power", &mut self.power);
        archive.field("pierced", &mut self.pierced);
        self.previous = self.place;
        let is_known = self.owner.player().is_none_or(|player| player < players);
        archive.require("owner", is_known, "there is no such player");
    }

    pub fn tuning<'a>(&self, level: &'a Level) -> &'a ShotTuning {
        &level.weapon(self.weapon, self.variant).tuning
    }

    /// Marks it for removal at the end of the tick.
    pub fn spend(&mut self) {
        self.age = f32::INFINITY;
    }

    pub fn is_spent(&self) -> bool {
        self.age == f32::INFINITY
    }

    /// Flies for one tick, as far as the first rock, shut gate or target in the way.
    pub fn fly<T>(
        &mut self,
        level: &Level,
        gates: &Gates,
        targets: impl Iterator<Item = (T, Body)>,
    ) -> Option<ShotEnd<T>> {
        let (world, tuning) = (level.world(), self.tuning(level));
        let (start, motion) = (self.place, self.velocity * TICK);
        let solid = (motion != Vec3::ZERO)
            .then(|| world.sweep(start, motion, tuning.radius, gates, CollisionMask::SHOTS))
            .flatten();
        let mut fraction = solid.map_or(1.0, |contact| contact.fraction);
        let mut landing = solid.map(ShotEnd::Solid);
        let after = |fraction: f32| world.move_through_portals(start, start.at + motion * fraction);
        for (target, body) in targets {
            // The body may be at the same spot but in another room, or just behind thin rock.
            if let Some(touch) =
                ray_meets_sphere(start.at - body.place.at, motion, body.radius + tuning.radius)
                && touch <= fraction
                && world.line_is_clear(after(touch), body.place, gates, CollisionMask::SHOTS)
            {
                (fraction, landing) = (touch, Some(ShotEnd::Target(target)));
            }
        }
        (self.previous, self.place) = (start, after(fraction));
        self.age += TICK;
        self.velocity *= 1.0 - tuning.drag;
        landing.or((self.age > tuning.lifetime).then_some(ShotEnd::Expired))
    }
}

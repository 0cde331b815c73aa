//! What the ship can collect or shoot to change the state, and the damage that its weapons can deal.

use strum::IntoEnumIterator;
use winze_world::Place;

use super::graph::Effect;
use crate::tuning::{ARMS, SUPPLY, ShotKind, TICK};
use crate::{Item, Key, Level, Pickup, Thing};

/// A damage supply that never runs out.
pub const UNLIMITED_DAMAGE: u32 = u32::MAX;
/// The longest line of fire that is considered, in units. It is the range of a default flare.
const MAX_SHOT_RANGE: f32 = 1500.0;

#[derive(Clone, Copy, Debug)]
pub enum Reward {
    Key(Key),
    /// Adds to the damage supply.
    Damage(u32),
    /// Fires the trigger with this index.
    Trigger(u32),
    /// Starts the countdown.
    Guardian,
}

#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub location: Place,
    pub reward: Reward,
    /// The damage that destroys it; 0 for a pickup or a switch.
    pub hit_points: u32,
    /// Set if it is a placed robot, which may move.
    pub robot: Option<&'a Thing>,
    /// It is a boss that exists only after a trigger has started its generator.
    pub is_generated: bool,
}

impl Target<'_> {
    /// Whether the ship must touch its location, as opposed to hitting it with a shot.
    pub fn is_collected(&self) -> bool {
        matches!(self.reward, Reward::Key(_) | Reward::Damage(_))
    }
}

/// The ship's weapons, as the level's file of kinds defines them.
pub struct Arsenal {
    /// The total damage that a new ship can deal.
    pub initial_damage: u32,
    /// The range of any shot, and of a shot that deals damage, in units.
    pub switch_range: f32,
    pub damage_range: f32,
}

impl Arsenal {
    pub fn new(level: &Level) -> Self {
        // The laser and flares fire without energy or ammunition.
        let free_weapons = [ShotKind::Laser, ShotKind::Flare];
        let is_harmful = |kind: &ShotKind| get_shot_damage(level, *kind) > 0.0;
        let rocket_damage = get_shot_damage(level, ShotKind::Rocket) * f32::from(SUPPLY.rockets);
        let ship_weapons = || ShotKind::iter().filter(|kind| kind.is_ships());
        let get_range = |kind| {
            let shot = &level.weapon(kind, None).tuning;
            (shot.speed * shot.lifetime.min(TICK / shot.drag)).min(MAX_SHOT_RANGE)
        };
        Self {
            initial_damage: match free_weapons.iter().any(is_harmful) {
                true => UNLIMITED_DAMAGE,
                false => rocket_damage as u32,
            },
            switch_range: ship_weapons().map(get_range).fold(0.0, f32::max),
            damage_range: ship_weapons().filter(is_harmful).map(get_range).fold(0.0, f32::max),
        }
    }
}

/// The damage of a direct hit, including its blast.
fn get_shot_damage(level: &Level, kind: ShotKind) -> f32 {
    let shot = &level.weapon(kind, None).tuning;
    shot.damage + if kind.explodes() { shot.blast_damage } else { 0.0 }
}

/// The damage that `count` of `pickup` add to the supply.
fn get_pickup_damage(level: &Level, pickup: Pickup, count: u8) -> u32 {
    let total = |kind, shot_count: u16| get_shot_damage(level, kind) * f32::from(shot_count);
    // Energy is renewable.
    let energy_gun = |kind| if total(kind, 1) > 0.0 { f32::INFINITY } else { 0.0 };
    let damage = match pickup {
        Pickup::Spread => energy_gun(ShotKind::Pellet),
        Pickup::Plasma => energy_gun(ShotKind::Plasma),
        Pickup::Charge => energy_gun(ShotKind::Charge),
        Pickup::RapidGun | Pickup::Ammo => total(ShotKind::Bullet, ARMS.rounds_per_pickup),
        Pickup::Rocket => total(ShotKind::Rocket, 1),
        Pickup::RocketPack => total(ShotKind::Rocket, ARMS.pack),
        Pickup::Homing => total(ShotKind::Seeker, 1),
        Pickup::HomingPack => total(ShotKind::Seeker, ARMS.pack),
        Pickup::Mines => total(ShotKind::ProximityMine, ARMS.pack),
        Pickup::Splitter => {
            total(ShotKind::Splitter, 1) + total(ShotKind::Sliver, ARMS.slivers as u16)
        }
        Pickup::HeavyMissile => total(ShotKind::HeavyMissile, 1),
        _ => 0.0,
    };
    (damage * f32::from(count)) as u32
}

/// `effects` has one entry for each trigger.
pub fn list_targets<'a>(
    level: &'a Level,
    arsenal: &Arsenal,
    effects: &[Effect],
) -> Vec<Target<'a>> {
    let map = level.map();
    let plain = |location, reward| Target {
        location,
        reward,
        hit_points: 0,
        robot: None,
        is_generated: false,
    };
    let has_rapid_gun = map.things().any(|thing| thing.provides(Item::Pickup(Pickup::RapidGun)));
    let get_reward = |pickup: Pickup, count| match pickup.key() {
        Some(key) => Some(Reward::Key(key)),
        None if arsenal.initial_damage == UNLIMITED_DAMAGE => None,
        None if pickup == Pickup::Ammo && !has_rapid_gun => None,
        None => Some(get_pickup_damage(level, pickup, count))
            .filter(|&damage| damage > 0)
            .map(Reward::Damage),
    };
    let (mut targets, has_boss) = (Vec::new(), level.has_boss());
    for thing in map.things() {
        let location = thing.pose.place;
        match thing.item {
            Item::Pickup(pickup) => {
                targets.extend(get_reward(pickup, 1).map(|reward| plain(location, reward)));
            }
            Item::Reactor if !has_boss => targets.push(Target {
                hit_points: level.ruleset().reactor_strength.ceil() as u32,
                ..plain(location, Reward::Guardian)
            }),
            Item::Robot(_) => {
                let dropped = match thing.get_drop() {
                    Some((Item::Pickup(pickup), count)) => get_reward(pickup, count),
                    Some((item, _)) if item.is_boss() => Some(Reward::Guardian),
                    _ => None,
                };
                let rewards =
                    dropped.into_iter().chain(thing.item.is_boss().then_some(Reward::Guardian));
                let tuning = level.get_robot_def(thing).map(|robot| &robot.tuning);
                targets.extend(rewards.map(|reward| Target {
                    hit_points: tuning.map_or(0, |tuning| tuning.hit_points.ceil() as u32),
                    robot: Some(thing),
                    ..plain(location, reward)
                }));
            }
            _ => {}
        }
    }
    for (face_id, face) in map.all_faces() {
        let trigger = face.trigger.filter(|&trigger| effects[trigger as usize].is_useful());
        if let Some(trigger) = trigger.filter(|_| level.is_switch(face_id)) {
            targets.push(plain(level.in_front_of(face_id), Reward::Trigger(trigger)));
        }
    }
    for sector in level.world().sector_ids().filter(|&sector| level.generates_boss(sector)) {
        let boss = plain(level.world().centre(sector), Reward::Guardian);
        targets.push(Target { is_generated: true, ..boss });
    }
    targets
}

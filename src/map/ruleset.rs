//! The rules of play that differ between levels. The simulation reads these, and never a level's origin.

use std::collections::BTreeMap;

use crate::descent::Origin;
use crate::tuning::{DESCENT, GENERATOR, REACTOR};
use crate::{Action, Item, Map};

/// No pilot is expected to break a wall of Descent's with more hit points. Authors use such walls as rock.
const DESCENT_MAX_BREAKABLE_STRENGTH: f32 = 2000.0;

/// The rules of one level. It is built once, when the level is loaded.
#[derive(Clone, Debug)]
pub struct Ruleset {
    /// Sight and shots are stopped by the face of a barrier that they meet, and not by either face.
    pub barriers_act_per_face: bool,
    /// A blastable wall breaks at the last frame of its animation, and each face has its own hit points.
    pub walls_break_at_last_frame: bool,
    /// In hit points. The checker and the pilots treat a stronger wall as rock.
    pub max_breakable_strength: f32,
    /// Restoring an illusion makes it a solid wall.
    pub illusions_restore_as_walls: bool,
    /// An illusion with a burning surface damages a ship that passes through it.
    pub illusions_burn: bool,
    /// A ship damages a blastable wall by flying into it.
    pub ram_breaks_walls: bool,
    /// A ship fits through slanted sectors that are slightly narrower than it is.
    pub ships_fit_narrow_sectors: bool,

    /// A barrier with a breakable overlay and a trigger is a switch.
    pub breakable_overlays_are_switches: bool,
    /// The trigger of a switch also fires, repeatably, when a ship crosses its face.
    pub switches_fire_on_crossing: bool,
    /// Triggers, shots and flicker patterns switch the lamps of faces.
    pub has_switchable_lights: bool,

    /// The hit points of each reactor.
    pub reactor_strength: f32,
    /// In units.
    pub reactor_radius: f32,
    /// The exit works only after the reactor or boss is destroyed, whatever its lock.
    pub exit_requires_reactor: bool,
    /// What the destruction of the reactor or boss does to the gates that it opens.
    pub guardian_action: Action,
    /// That destruction also opens an exit that is the target of a trigger.
    pub guardian_opens_triggered_exits: bool,
    /// Losing a ship during the countdown ends the level, in place of a respawn.
    pub death_in_countdown_ends_level: bool,

    pub generator_policy: GeneratorPolicy,
    /// A placed guide robot is spawned.
    pub has_guide_robot: bool,
    /// By Descent's robot id, for a robot that the map gives no drop. `None` means that it drops nothing.
    pub robot_drops: BTreeMap<u8, Option<RandomDrop>>,

    /// This is a secret level that players enter from an ordinary level, and leave back to it.
    pub is_reenterable_secret: bool,
    /// Players keep their keys on entering and leaving a secret level.
    pub keys_carry_to_secret_levels: bool,
    /// A secret exit works only in the very level that its mission lists for the secret level.
    pub secret_exit_requires_listed_level: bool,
    /// If the ship does not fit at the return from a secret level, it returns to the level's start.
    pub blocked_return_uses_start: bool,
}

/// How a robot generator works when a trigger starts it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GeneratorPolicy {
    /// The robots that one start makes, before the difficulty's index is added.
    pub batch_size: u8,
    /// The seconds before it can be started again, for each difficulty.
    pub cooldown: [f32; 5],
    /// A generator that lists no robots makes gunners, in place of nothing.
    pub has_default_robot: bool,
    pub spawns_bosses: bool,
    /// At the highest difficulty it can be started any number of times.
    pub is_unlimited_at_max_difficulty: bool,
}

/// What a destroyed robot may drop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RandomDrop {
    pub item: Item,
    /// Descent's id for `item`.
    pub id: u8,
    /// The count is uniform in `1..=max_count`.
    pub max_count: u8,
    /// From 0 to 1.
    pub probability: f32,
}

impl Ruleset {
    /// Returns Descent's rules if `map` came from one of its levels, and otherwise Winze's own.
    pub fn from_map(map: &Map) -> Self {
        let ruleset = map.origin.as_ref().map_or_else(Self::default, Self::from_descent_origin);
        let reactor_strength = map.reactor_strength.unwrap_or(ruleset.reactor_strength).max(1.0);
        Self { reactor_strength, ..ruleset }
    }

    fn from_descent_origin(origin: &Origin) -> Self {
        let is_descent_2 = origin.edition.is_descent_2();
        let find_drop = |robot_id| {
            let drop = origin.own_drop(robot_id)?.map(|drop| RandomDrop {
                item: origin.dropped_item(drop),
                id: drop.id,
                max_count: drop.most,
                probability: f32::from(drop.chance) / 16.0,
            });
            Some((robot_id, drop))
        };
        Self {
            barriers_act_per_face: true,
            walls_break_at_last_frame: true,
            max_breakable_strength: DESCENT_MAX_BREAKABLE_STRENGTH,
            illusions_restore_as_walls: true,
            illusions_burn: is_descent_2,
            ram_breaks_walls: !is_descent_2,
            ships_fit_narrow_sectors: true,
            breakable_overlays_are_switches: is_descent_2,
            switches_fire_on_crossing: true,
            has_switchable_lights: true,
            reactor_strength: origin.reactor_strength(),
            reactor_radius: origin.reactor_radius.unwrap_or(REACTOR.radius),
            exit_requires_reactor: false,
            guardian_action: Action::OpenDoors,
            guardian_opens_triggered_exits: false,
            death_in_countdown_ends_level: true,
            generator_policy: GeneratorPolicy {
                batch_size: DESCENT.generator_batch,
                cooldown: DESCENT.generator_rest,
                has_default_robot: false,
                spawns_bosses: true,
                is_unlimited_at_max_difficulty: is_descent_2,
            },
            has_guide_robot: true,
            robot_drops: (0..=u8::MAX).filter_map(find_drop).collect(),
            is_reenterable_secret: origin.is_secret && is_descent_2,
            keys_carry_to_secret_levels: is_descent_2,
            secret_exit_requires_listed_level: !is_descent_2,
            blocked_return_uses_start: true,
        }
    }
}

/// Winze's own rules.
impl Default for Ruleset {
    fn default() -> Self {
        Self {
            barriers_act_per_face: false,
            walls_break_at_last_frame: false,
            max_breakable_strength: f32::INFINITY,
            illusions_restore_as_walls: false,
            illusions_burn: false,
            ram_breaks_walls: false,
            ships_fit_narrow_sectors: false,
            breakable_overlays_are_switches: false,
            switches_fire_on_crossing: false,
            has_switchable_lights: false,
            reactor_strength: REACTOR.hit_points,
            reactor_radius: REACTOR.radius,
            exit_requires_reactor: true,
            guardian_action: Action::RemoveWalls,
            guardian_opens_triggered_exits: true,
            death_in_countdown_ends_level: false,
            generator_policy: GeneratorPolicy {
                batch_size: GENERATOR.batch,
                cooldown: [0.0; 5],
                has_default_robot: true,
                spawns_bosses: false,
                is_unlimited_at_max_difficulty: false,
            },
            has_guide_robot: false,
            robot_drops: BTreeMap::new(),
            is_reenterable_secret: false,
            keys_carry_to_secret_levels: false,
            secret_exit_requires_listed_level: false,
            blocked_return_uses_start: false,
        }
    }
}

//! What happens when a ship crosses a trigger, or a shot hits a switch.

use glam::Vec3;
use winze_map::Action;
use winze_map::tuning::SCORE;

use super::objectives::set_listed;
use super::player::Bonus;
use super::tick::Triggered;
use super::{Doors, Exit, Objectives, Player, Spawner, TickContext};
use crate::{Cause, Event, Mode, Notice, PlayerId};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Firing {
    Crossed,
    Shot,
}

/// Fires the trigger of each face in `triggered` that has one that is not spent. A switch works once.
pub(super) fn activate(
    tick: &mut TickContext,
    firing: Firing,
    triggered: &mut Triggered,
    players: &mut [Player],
    doors: &mut Doors,
    objectives: &mut Objectives,
    spawner: &mut Spawner,
) {
    let level = tick.level;
    for (id, face) in triggered.drain(..) {
        let Some(number) = level.map().face(face).trigger else { continue };
        let trigger = &level.map().triggers[number as usize];
        let is_switch = level.is_switch(face)
            && (firing == Firing::Shot || !level.ruleset().switches_fire_on_crossing);
        let spent = &mut objectives.spent_triggers[number as usize];
        if *spent {
            continue;
        }
        *spent = (trigger.once || is_switch) && !trigger.ends_level();
        if is_switch {
            tick.emit(Event::SwitchThrown { place: level.in_front_of(face) });
        }
        if !trigger.message.is_empty() {
            tick.emit(Event::Told(id, Notice::Message(number)));
        }
        for &action in &trigger.actions {
            let targets = trigger.targets.iter().copied();
            match action {
                Action::Exit | Action::SecretExit if tick.rules.mode == Mode::Dogfight => {}
                Action::Exit if objectives.seals(tick, face) => {
                    tick.emit(Event::Told(id, Notice::ExitSealed))
                }
                Action::SecretExit if objectives.is_secret_closed => {
                    tick.emit(Event::Told(id, Notice::SecretDestroyed))
                }
                Action::LightsOff | Action::LightsOn if level.ruleset().has_switchable_lights => {
                    let (dark, is_off) = (&mut objectives.dark_faces, action == Action::LightsOff);
                    if targets.filter(|&lamp| set_listed(dark, lamp, is_off)).count() > 0
                        && !trigger.is_silent
                    {
                        tick.emit(Event::Announced(Notice::Worked(action)));
                    }
                }
                Action::Exit | Action::SecretExit if level.is_exit(face) && !is_switch => {
                    let exit =
                        if level.is_secret_exit(face) { Exit::Secret } else { Exit::Ordinary };
                    escape(tick, players, id, exit, objectives);
                }
                Action::DamageShields => {
                    players[id].hurt(tick, trigger.amount, Vec3::ZERO, Cause::Trap)
                }
                Action::DrainEnergy => {
                    let energy = &mut players[id].ship.inventory.energy;
                    *energy = (*energy - trigger.amount).max(0.0);
                }
                Action::StartGenerators => {
                    for target in targets {
                        spawner.start_generator(tick, target.sector);
                    }
                }
                _ => {
                    if doors.obey_all(level, action, targets) && !trigger.is_silent {
                        tick.emit(Event::Announced(Notice::Worked(action)));
                    }
                }
            }
        }
    }
}

fn escape(
    tick: &mut TickContext,
    players: &mut [Player],
    id: PlayerId,
    exit: Exit,
    objectives: &Objectives,
) {
    let miners_on_board: u32 = players.iter().map(|player| player.ship.miners).sum();
    let player = &mut players[id];
    if !player.is_flying() {
        return;
    }
    player.exit = Some(exit);
    tick.emit(Event::Escaped { player: id });
    // He may be back, and the miners go with him until he leaves for good.
    if exit == Exit::Secret && objectives.countdown.is_none() {
        return;
    }
    let full_rescue = if miners_on_board as usize == tick.level.counts().hostages { 2 } else { 1 };
    let paid = player.earlier_visits.unwrap_or_default().paid_bonus;
    player.bonus = Bonus {
        miners: (player.ship.miners * SCORE.rescue * full_rescue).saturating_sub(paid.miners),
        shields: (player.ship.shields.ceil() as u32 * SCORE.shields).saturating_sub(paid.shields),
    };
    player.add_score(tick, player.bonus.miners + player.bonus.shields);
}

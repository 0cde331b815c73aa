//! One guest's commands, from when they arrive until their ticks are sealed.

use std::collections::VecDeque;

use winze_map::tuning::TICKS_PER_SECOND;
use winze_sim::Command;

/// A command for a tick further ahead than this is not kept.
const FURTHEST_AHEAD: u32 = 2 * TICKS_PER_SECOND;
/// With no word from him, his controls stay held for the first of these times, in ticks. After the
/// second his ship leaves the mine.
const HELD_FOR: u32 = TICKS_PER_SECOND / 4;
const AWAY_AFTER: u32 = 3 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct CommandQueue {
    /// In order, each with its tick.
    waiting: VecDeque<(u32, Command)>,
    /// The first tick that he has sent nothing for.
    next: u32,
    last: Command,
    /// The turn of the mouse and the switches of commands that came too late. They join the next tick.
    owed: Command,
    is_active: bool,
    /// The ticks since his last new command, and those of them that were sealed without one.
    silent_for: u32,
    missed: u32,
    pub late: u32,
    pub wanted: u32,
}

impl CommandQueue {
    /// For a new epoch.
    pub fn reset(&mut self) {
        *self = Self { late: self.late, wanted: self.wanted, ..Self::default() };
    }

    /// Whether he has begun to play this level, and has not fallen silent.
    pub fn is_active(&self) -> bool {
        self.is_active
    }

    /// `now` is the next tick to be sealed.
    pub fn add(&mut self, first: u32, commands: impl Iterator<Item = Command>, now: u32) {
        for (tick, command) in (first..now + FURTHEST_AHEAD).zip(commands) {
            if tick < self.next {
                continue;
            }
            (self.next, self.silent_for) = (tick + 1, 0);
            // Only the host may change the rules and the seats.
            let command = Command { rule_change: None, seat_change: None, ..command };
            if tick >= now {
                self.waiting.push_back((tick, command));
            } else if self.is_active {
                (self.owed, self.last) = (with_owed(command, self.owed), command);
            }
            // The last ticks of a guest who never comes back do not count.
            let missed = std::mem::take(&mut self.missed);
            (self.late, self.wanted) = (self.late + missed, self.wanted + missed);
        }
    }

    pub fn take(&mut self, tick: u32) -> Command {
        self.silent_for = self.silent_for.saturating_add(1);
        let command = match self.waiting.pop_front_if(|waiting| waiting.0 == tick) {
            Some((_, command)) => {
                (self.last, self.is_active) = (command, true);
                self.wanted += 1;
                command
            }
            None => {
                self.is_active &= self.silent_for < AWAY_AFTER;
                self.missed = if self.is_active { self.missed + 1 } else { 0 };
                if self.silent_for < HELD_FOR { self.last.held() } else { Command::default() }
            }
        };
        with_owed(command, std::mem::take(&mut self.owed)).quantised()
    }
}

fn with_owed(command: Command, owed: Command) -> Command {
    Command {
        look: command.look + owed.look,
        headlight: command.headlight != owed.headlight,
        select: command.select.or(owed.select),
        ..command
    }
}

//! The deterministic simulation. The same seed and commands give the same state on every processor.
//!
//! [`mine`] and [`arena`] are the two games, [`game`] steps either, and [`playthrough`] adds campaigns,
//! saves and replays. The items at the root are what every mode shares: rules, commands, events and shots.

mod archive;
pub mod arena;
mod command;
mod event;
pub mod game;
mod gun_order;
#[cfg(test)]
mod isolation_tests;
pub mod mine;
pub mod packing;
pub mod playthrough;
mod rules;
mod shot;
pub mod track;

pub use archive::{Archive, WriteError};
pub use command::{Command, Commands, RuleChange, SeatChange, Selection};
pub use event::{Cause, Collectible, Event, Gain, Noise, Notice};
pub use gun_order::GunOrder;
pub use rules::{Flocking, Mode, Outcome, Rules, SightRule};
pub use shot::{Owner, Shot, ShotEnd};
pub use track::Row;

/// A player's place in the list of players, counted from 0.
pub type PlayerId = usize;

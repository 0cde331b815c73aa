//! Real time. The simulation never reads it: it counts ticks.

pub use web_time::Instant;

use web_time::SystemTime;

/// The time of day, in milliseconds since 1970.
pub fn unix_millis() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64)
}

/// A seed that is short enough to tell a friend.
pub fn seed() -> u64 {
    unix_millis() / 1000 % 100_000
}

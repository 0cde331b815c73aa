//! Detects a link that delivers messages but cannot carry a game, and names the cause.

/// A round trip above this, in seconds, leaves no margin within the second that a guest predicts.
const MAX_ROUND_TRIP: f64 = 0.7;
/// The number of consecutive echoes above `MAX_ROUND_TRIP` that end the attempt. 32 arrive a second.
const MAX_SLOW_ECHOES: u32 = 128;
/// Seconds from loading the first level until the attempt ends, without any echo and with one.
const ECHO_TIMEOUT: f64 = 10.0;
const JOIN_TIMEOUT: f64 = 60.0;
/// The most seconds that one frame counts for, so that a suspended process does not time out.
const MAX_FRAME_TIME: f64 = 0.25;

#[derive(Default)]
pub struct JoinMonitor {
    has_joined: bool,
    has_datagram: bool,
    /// The last measurement, in seconds.
    round_trip: Option<f64>,
    slow_echo_count: u32,
    waited_seconds: f64,
}

impl JoinMonitor {
    /// `round_trip` is measured by the datagram's echo, if it has one.
    pub fn record_datagram(&mut self, round_trip: Option<f64>) {
        self.has_datagram = true;
        if let Some(seconds) = round_trip {
            self.round_trip = Some(seconds);
            self.slow_echo_count =
                if seconds > MAX_ROUND_TRIP { self.slow_echo_count + 1 } else { 0 };
        }
    }

    /// Returns the cause once the attempt to play has failed. A game that the guest has already
    /// joined survives a loss of datagrams for as long as its link does.
    pub fn update(&mut self, frame_time: f64, is_loaded: bool, is_in_game: bool) -> Option<String> {
        self.has_joined |= is_in_game;
        if is_in_game || !is_loaded {
            self.slow_echo_count = 0;
        } else if !self.has_joined {
            self.waited_seconds += frame_time.min(MAX_FRAME_TIME);
        }
        let timeout = if self.round_trip.is_some() { JOIN_TIMEOUT } else { ECHO_TIMEOUT };
        (self.slow_echo_count >= MAX_SLOW_ECHOES || self.waited_seconds > timeout)
            .then(|| self.describe_failure())
    }

    /// Returns why the guest is not in the game.
    pub fn describe_failure(&self) -> String {
        match self.round_trip {
            None if self.has_datagram => "packet loss: no datagram has reached the host".into(),
            None => "packet loss: no datagram has arrived from the host".into(),
            Some(seconds) if seconds > MAX_ROUND_TRIP => format!(
                "too much lag: the round trip to the host is {:.0} ms, and the maximum is {:.0} ms",
                seconds * 1e3,
                MAX_ROUND_TRIP * 1e3
            ),
            Some(_) => "no command has reached the host in time for its tick".into(),
        }
    }
}

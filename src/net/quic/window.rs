//! The host's congestion control.

use std::any::Any;
use std::sync::Arc;

use iroh::endpoint::{Controller, ControllerFactory};
use winze_platform::clock::Instant;

/// In bytes.
const WINDOW: u64 = 48 << 10;

/// A game's ticks come at a small, fixed rate, and are of no use late. QUIC's own control would hold
/// them back whenever a wireless link loses a few packets.
#[derive(Debug)]
pub struct FixedWindow;

impl ControllerFactory for FixedWindow {
    fn build(self: Arc<Self>, _: Instant, _: u16) -> Box<dyn Controller> {
        Box::new(Self)
    }
}

impl Controller for FixedWindow {
    fn on_congestion_event(&mut self, _: Instant, _: Instant, _: bool, _: bool, _: u64, _: u64) {}

    fn on_mtu_update(&mut self, _: u16) {}

    fn window(&self) -> u64 {
        WINDOW
    }

    fn initial_window(&self) -> u64 {
        WINDOW
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self)
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}

//! Makes notches, which can be bound like keys, of what a wheel or a touchpad reports.

use std::time::Duration;

use winit::event::MouseScrollDelta;
use winze_platform::clock::Instant;

use crate::app::desktop::Desktop;
use crate::input::Key;

const PIXELS_IN_NOTCH: f32 = 60.0;
/// A touchpad gives no notch sooner than this after the last, so that a flick does not run through
/// every weapon.
const TOUCHPAD_INTERVAL: Duration = Duration::from_millis(250);

/// A browser reports a wheel's notch as at least this many pixels. A touchpad starts with fewer.
const MIN_WHEEL_PIXELS: f64 = 40.0;
/// On macOS, Chromium and Safari report a wheel's notch as a multiple of this many pixels.
const MACOS_WHEEL_PIXELS: f64 = 4.000_244_140_625;

/// Converts physical pixels to logical ones, so that the scale of the display changes no notch.
pub fn to_logical(delta: MouseScrollDelta, scale_factor: f64) -> MouseScrollDelta {
    match delta {
        MouseScrollDelta::PixelDelta(pixels) => {
            MouseScrollDelta::PixelDelta((pixels.x / scale_factor, pixels.y / scale_factor).into())
        }
        lines => lines,
    }
}

fn is_multiple(pixels: f64, step: f64, tolerance: f64) -> bool {
    let count = (pixels / step).round();
    count != 0.0 && (pixels - count * step).abs() < tolerance
}

/// Consecutive events in pixels, less than [`TOUCHPAD_INTERVAL`] apart.
#[derive(Clone, Copy)]
struct Gesture {
    last_event: Instant,
    /// The pixels in a notch. `None` once any event has been unlike a wheel's.
    wheel_step: Option<f64>,
}

#[derive(Default)]
pub struct Wheel {
    /// The part of a notch that it has been turned by.
    turned: f32,
    last_notch: Option<Instant>,
    gesture: Option<Gesture>,
}

impl Wheel {
    /// Whether a browser's event of `pixels` vertically comes from a mouse wheel. A wheel reports
    /// multiples of one large step, and a touchpad deltas that start small and vary.
    fn detect_wheel(&mut self, pixels: f64, now: Instant) -> bool {
        let wheel_step =
            match self.gesture.filter(|gesture| now < gesture.last_event + TOUCHPAD_INTERVAL) {
                Some(gesture) => gesture.wheel_step.filter(|&step| is_multiple(pixels, step, 0.01)),
                None => Some(pixels.abs()).filter(|&step| step >= MIN_WHEEL_PIXELS),
            };
        self.gesture = Some(Gesture { last_event: now, wheel_step });
        wheel_step.is_some() || is_multiple(pixels, MACOS_WHEEL_PIXELS, 1e-6)
    }

    pub fn turn(&mut self, desktop: Desktop, delta: MouseScrollDelta, now: Instant) -> Option<Key> {
        let is_resting = self.last_notch.is_some_and(|last| now < last + TOUCHPAD_INTERVAL);
        let notches = match delta {
            // macOS scales a notch by the wheel's speed, and a slow one is a tenth of a line.
            MouseScrollDelta::LineDelta(_, lines) if desktop == Desktop::MacOs && lines != 0.0 => {
                lines.signum()
            }
            MouseScrollDelta::LineDelta(_, lines) => lines,
            MouseScrollDelta::PixelDelta(pixels)
                if desktop == Desktop::Browser && self.detect_wheel(pixels.y, now) =>
            {
                pixels.y.signum() as f32
            }
            MouseScrollDelta::PixelDelta(_) if is_resting => 0.0,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_IN_NOTCH,
        };
        self.turned = if notches * self.turned < 0.0 { notches } else { self.turned + notches };
        if self.turned.abs() < 1.0 {
            return None;
        }
        let key = if self.turned > 0.0 { Key::WheelUp } else { Key::WheelDown };
        (self.turned, self.last_notch) = (0.0, Some(now));
        Some(key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Over 32 events, one each 60th of a second.
    fn notches(desktop: Desktop, delta: MouseScrollDelta) -> usize {
        let (mut wheel, start) = (Wheel::default(), Instant::now());
        (0..32)
            .filter_map(|tick| wheel.turn(desktop, delta, start + Duration::from_secs(tick) / 60))
            .count()
    }

    #[test]
    fn any_line_is_a_notch_on_macos_and_a_fine_wheel_adds_up_elsewhere() {
        assert_eq!(notches(Desktop::MacOs, MouseScrollDelta::LineDelta(0.0, 0.1)), 32);
        assert_eq!(notches(Desktop::MacOs, MouseScrollDelta::LineDelta(1.0, 0.0)), 0);
        assert_eq!(notches(Desktop::Windows, MouseScrollDelta::LineDelta(0.0, -0.125)), 4);
    }

    #[test]
    fn a_flick_of_a_touchpad_gives_four_notches_a_second() {
        assert_eq!(notches(Desktop::MacOs, MouseScrollDelta::PixelDelta((0.0, 200.0).into())), 3);
    }

    #[test]
    fn distinguishes_wheel_from_touchpad_in_browser() {
        let count_notches = |deltas: &[f64]| {
            let (mut wheel, start) = (Wheel::default(), Instant::now());
            let events = deltas.iter().zip(0..).filter_map(|(&pixels, index)| {
                let delta =
                    to_logical(MouseScrollDelta::PixelDelta((0.0, pixels * 1.5).into()), 1.5);
                wheel.turn(Desktop::Browser, delta, start + Duration::from_millis(30) * index)
            });
            events.count()
        };
        assert_eq!(count_notches(&[100.0, 100.0, 200.0, -100.0]), 4);
        assert_eq!(count_notches(&[-53.0; 5]), 5);
        assert_eq!(count_notches(&[MACOS_WHEEL_PIXELS, 3.0 * MACOS_WHEEL_PIXELS]), 2);
        assert_eq!(count_notches(&[4.0, 20.0, 60.0, 120.0, 120.0, 80.0, 40.0]), 1);
    }
}

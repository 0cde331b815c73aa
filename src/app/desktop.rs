//! The systems that a window can be on. Each decision that depends on one takes it as an argument,
//! so that all of them are tested on any.

use glam::{UVec2, Vec2};

/// In the system's logical pixels.
const DEFAULT_WINDOW: Vec2 = Vec2::new(1280.0, 720.0);
/// The fraction of the screen that is left beside a title bar and a task bar.
const USABLE_SCREEN: f32 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Desktop {
    X11,
    Wayland,
    Windows,
    MacOs,
    Browser,
}

impl Desktop {
    pub fn of_this_build(is_wayland: bool) -> Self {
        if cfg!(target_family = "wasm") {
            Self::Browser
        } else if cfg!(windows) {
            Self::Windows
        } else if cfg!(target_os = "macos") {
            Self::MacOs
        } else if is_wayland {
            Self::Wayland
        } else {
            Self::X11
        }
    }

    /// winit has no drag and drop on Wayland.
    pub fn takes_dropped_files(self) -> bool {
        self != Self::Wayland
    }
}

/// The window's size when none is asked for, in logical pixels. `screen` is in real pixels, of which
/// `scale` make a logical one. The window shrinks to leave room round it, but to under 1280x720
/// real pixels only on a screen that is smaller than that.
pub fn default_window_size(screen: Option<(UVec2, f32)>) -> UVec2 {
    let Some((screen, scale)) = screen.filter(|(size, _)| size.min_element() > 0) else {
        return DEFAULT_WINDOW.as_uvec2();
    };
    let filling = (screen.as_vec2() / DEFAULT_WINDOW).min_element();
    let most = (filling * USABLE_SCREEN).max(1.0).min(filling);
    (DEFAULT_WINDOW * (most / scale).min(1.0)).round().as_uvec2().max(UVec2::ONE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_window_fits_the_screen_at_any_scale() {
        let size = |width, height, scale| {
            default_window_size(Some((UVec2::new(width, height), scale))).to_array()
        };
        assert_eq!(
            [size(1920, 1080, 1.0), size(3840, 2160, 2.0), size(1280, 720, 1.0)],
            [[1280, 720]; 3]
        );
        assert_eq!([size(1920, 1080, 1.5), size(1024, 768, 1.0)], [[1088, 612], [1024, 576]]);
    }

    #[test]
    fn dropping_a_file_is_offered_everywhere_but_on_wayland() {
        let desktops = [Desktop::X11, Desktop::Wayland, Desktop::Windows, Desktop::MacOs];
        assert_eq!(desktops.map(Desktop::takes_dropped_files), [true, false, true, true]);
    }
}

//! The HUD and the screens over it, as strokes and glyphs for the renderer.

mod automap;
mod canvas;
mod emblems;
mod guide;
mod hud;
mod inspector;
mod legend;
mod lessons;
mod marks;
pub mod menu;
pub mod rounds;
pub mod screens;
mod text;
pub mod timeline;
pub mod together;

pub use automap::Automap;
#[cfg(test)]
pub use canvas::INK;
pub use canvas::{CAUTION, Canvas, DANGER, GOOD, UiContext};
pub use guide::Guide;
pub use hud::{Hud, cause_of_death, clock, player_name};
pub use inspector::{Inspector, Overlay};
pub use legend::Legend;
pub use lessons::Lessons;

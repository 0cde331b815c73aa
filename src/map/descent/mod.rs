//! What a map keeps of a Descent level, and how Descent's ids and limits relate to a map's.
//!
//! The `.mine` format stores all of this. The crate `winze-descent` reads and writes Descent's own files.

mod edition;
mod figures;
pub mod fit;
pub mod ids;
mod origin;
mod robots;
pub mod textures;
pub mod walls;

pub use edition::{Edition, frames_of};
pub use figures::{Drop, Figures, Gun, Job, RobotType, TextureTraits};
pub use origin::{Flicker, Ids, Origin, Skin};
pub use walls::Wall;

/// Each side's corners, in the file's order.
pub const SIDES: [[usize; 4]; 6] =
    [[7, 6, 2, 3], [0, 4, 7, 3], [0, 1, 5, 4], [2, 6, 5, 1], [4, 5, 6, 7], [3, 2, 1, 0]];

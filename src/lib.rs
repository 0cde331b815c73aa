//! Winze: a six-degrees-of-freedom shooter on a hand-rolled portal engine.
//!
//! The public part is what a map tool or a benchmark needs: [`map`] reads maps, and builds and
//! writes mines; [`world`] answers questions about their space. [`Hunt`] and [`Route`] serve the
//! benchmarks, and [`cli`] is the `winze` command. `docs/engine.md` describes the rest.
//!
//! Without the default feature `window`, it needs no graphics, sound or windowing library.

#![warn(missing_docs)]
// Much that is below the window is there only for it, and much else only for the commands.
#![cfg_attr(
    any(not(feature = "window"), not(feature = "network"), target_family = "wasm"),
    allow(dead_code, unused_imports)
)]

pub use glam;
pub use winze_sim::arena::Route;
pub use winze_sim::game::Hunt;
#[cfg(feature = "pins")]
#[doc(hidden)]
pub use winze_sim::game::pins;

mod app;
#[cfg(all(target_family = "wasm", feature = "window"))]
#[path = "cli/page.rs"]
pub mod cli;
#[cfg(not(all(target_family = "wasm", feature = "window")))]
pub mod cli;
#[cfg(all(any(test, fuzzing), feature = "window"))]
pub mod harness;
mod input;
mod settings;
#[cfg(feature = "window")]
mod ui;

/// Maps: the `.mine` and `.arena` formats, Descent's formats, and building operations.
///
/// A [`Map`](map::Map) is the document that a file holds. A [`Level`](map::Level) is a map made
/// ready to play, and a [`Mission`](map::Mission) is the levels of one file.
///
/// This builds a mine with the operations of [`build`](map::build):
///
/// ```
/// use winze::glam::Vec3;
/// use winze::map::build::{Lining, Outline};
/// use winze::map::{Level, Map, Material, Pose};
///
/// let mut map = Map::new("Hook");
/// let lining = Lining::all(Material::Rock);
/// let room = map.room(Vec3::ZERO, &Outline::rectangle(20.0, 20.0), 20.0, lining)?;
/// map.set_start(Pose::new(map.centre(room), Vec3::NEG_Z, Vec3::Y))?;
///
/// let mut tunnel = map.dig(map.face_towards(room, Vec3::NEG_Z), lining)?;
/// tunnel.extrude(40.0, 2)?.bend(Vec3::Y, 90.0, 30.0, 4)?.twist(45.0, 40.0, 3)?;
/// tunnel.exit().extrude(20.0, 1)?;
///
/// assert_eq!(Level::new(map, "hook")?.world().sector_count(), 11);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod map {
    pub use winze_map::{
        Action, Barrier, BarrierKind, Colour, FaceInfo, Habit, IdError, Item, Key, Lamp, Layout,
        Level, Location, Map, MapError, Material, Pickup, Pose, Problem, ProblemKind, Prop,
        PropKind, RayHit, Report, RobotKind, Severity, Surface, Thing, Trigger, build,
    };
    pub use winze_mission::Mission;
}

/// The portal engine: convex sectors, the portals between them, and every question about space.
///
/// Sectors may overlap, so a position alone says nothing. Every query starts from a
/// [`Place`](world::Place) and goes on through portals. `docs/engine.md` explains the methods.
pub mod world {
    pub use winze_world::{
        Camera, FaceId, Gates, Place, SectorId, SightBatch, View, VisitedSet, World,
    };
}

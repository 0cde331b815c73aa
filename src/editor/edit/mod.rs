//! Every change that can be made to a mine.

mod aligning;
mod furnishing;
mod labels;
mod pieces;
mod properties;
mod settings;
mod shaping;
mod soundness;
mod split;
mod wiring;

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use winze_map::alignment::Layer;
use winze_map::build::{BuildError, Decor, Shape};
use winze_map::{Action, Barrier, Lamp, Map, PropKind, Role, Surface, Variant};

use super::pick::Pick;

pub use aligning::{Align, is_drawn, placement};
pub use furnishing::{Coat, StartKind};
pub use pieces::copy;
pub use properties::{Numbered, Property, Sides, angles, latch_of};
pub use settings::{Setting, change_kinds};
pub use shaping::Extrusion;
pub use soundness::{check_descent, check_sectors};
pub use wiring::{TriggerProperty, targets_in, trigger_of};

/// Why an edit was not made, in words for the mapper.
pub type Refusal = String;
/// What is selected afterwards.
type Outcome = Result<Vec<Pick>, Refusal>;

#[derive(Clone, Debug)]
#[cfg_attr(test, derive(strum::VariantNames, strum::IntoStaticStr))]
pub enum Edit {
    Extrude(Extrusion),
    Transform(Affine3A),
    /// Across this direction, or else across the sector's length.
    Split(Option<Vec3>),
    Delete,
    /// Beyond the selected wall, or else at this point.
    AddRoom(Shape, Vec3),
    Join,
    Paste(Arc<Map>),
    /// Along an axis, by its number.
    Mirror(usize),
    Paint(Coat),
    Decorate(Option<Coat>),
    Align(Layer, Align),
    Place(Numbered),
    /// Its place is taken from the selection. Selected lamps become like it.
    Lamp(Lamp),
    /// One on each selected wall.
    Prop(PropKind),
    /// Replaces all the props with those that the generator would give.
    Dress,
    Start(StartKind, Quat),
    Exit,
    Bar(Barrier, Surface),
    /// A locked door of this surface, and the switch that opens it.
    SwitchedDoor(Surface),
    /// It is lined to look the part.
    Role(Role, Vec<Variant>),
    /// From the first selected face to the others.
    Wire(Action),
    WireReactor,
    Set(Property),
    SetTrigger(TriggerProperty),
    SetMine(Setting),
    Replace(Arc<Map>),
}

impl Edit {
    /// After a refusal, the map may be half changed.
    pub fn apply(&self, map: &mut Map, picks: &[Pick]) -> Outcome {
        let done = |result: Result<(), Refusal>| result.map(|()| picks.to_vec());
        match self {
            Self::Extrude(extrusion) => shaping::extrude(map, picks, extrusion),
            Self::Transform(motion) => done(shaping::transform(map, picks, *motion)),
            Self::Split(across) => split::split(map, picks, *across),
            Self::Delete => pieces::delete(map, picks),
            Self::AddRoom(shape, at) => shaping::add_room(map, picks, shape, *at),
            Self::Join => shaping::join(map, picks),
            Self::Paste(piece) => pieces::paste(map, picks, piece),
            Self::Mirror(axis) => done(shaping::mirror(map, picks, *axis)),
            Self::Paint(coat) => done(furnishing::paint(map, picks, coat)),
            Self::Decorate(coat) => done(furnishing::decorate(map, picks, coat.as_ref())),
            Self::Place(item) => done(furnishing::place(map, picks, *item)),
            Self::Prop(kind) => done(furnishing::prop(map, picks, *kind)),
            Self::Dress => {
                map.props.clear();
                map.dress(&Decor::new(0));
                Ok(Vec::new())
            }
            Self::Lamp(lamp) => done(furnishing::lamp(map, picks, *lamp)),
            Self::Align(layer, align) => done(aligning::align(map, picks, *layer, *align)),
            Self::Start(kind, orientation) => {
                done(furnishing::start(map, picks, *kind, *orientation))
            }
            Self::SwitchedDoor(surface) => wiring::switched_door(map, picks, *surface),
            Self::Exit => furnishing::exit(map, picks),
            Self::Bar(barrier, surface) => furnishing::bar(map, picks, *barrier, *surface),
            Self::Role(role, makes) => done(furnishing::give_role(map, picks, *role, makes)),
            Self::Wire(action) => done(wiring::wire(map, picks, *action)),
            Self::WireReactor => done(wiring::wire_reactor(map, picks)),
            Self::Set(property) => done(properties::set(map, picks, property)),
            Self::SetTrigger(property) => done(wiring::set(map, picks, property)),
            Self::SetMine(setting) => done(settings::set(map, setting)),
            Self::Replace(other) => {
                let is_same_shape = map.sectors.len() == other.sectors.len();
                map.clone_from(other);
                Ok(if is_same_shape { picks.to_vec() } else { Vec::new() })
            }
        }
    }
}

/// A new sector has no number yet that the mapper could look for.
fn refusal(error: BuildError) -> Refusal {
    match error {
        BuildError::NotConvex(_) => {
            "the tunnel would fold into itself: make it longer, or its bend gentler".into()
        }
        BuildError::BeyondLimits(_) => {
            "the tunnel would have too many corners, or lie too far from the origin".into()
        }
        other => other.to_string(),
    }
}

/// Refuses with `request` if there are none.
fn some<T: IntoIterator + Clone>(items: T, request: &str) -> Result<T, Refusal> {
    items.clone().into_iter().next().map(|_| items).ok_or_else(|| request.into())
}

//! The named fields of a save.
//!
//! Each part of the state has one function that lists its fields, and serves both to write and to
//! read them. The names there are the file format, whatever the live types become. Reading starts
//! from a new game, so a field that a save lacks keeps the value that a new game has.

use glam::{Quat, Vec3};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use winze_world::{Body, FaceId, Place, World};

/// No coordinate, speed or count in a list is larger. Far larger ones would overflow in a tick.
const LARGEST_IN_LIST: f64 = 1e6;
/// Ticks and counts stay below this, so that adding to them never overflows.
const LARGEST_COUNT: u64 = 1 << 31;

/// A field whose value a save cannot hold.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("the field {path} cannot be saved: {cause}")]
pub struct WriteError {
    /// From the root of the archive, such as `mine.robots[3].velocity`.
    pub path: String,
    pub cause: String,
}

impl WriteError {
    fn with_prefix(self, prefix: &str) -> Self {
        Self { path: format!("{prefix}{}", self.path), ..self }
    }
}

impl From<WriteError> for std::io::Error {
    fn from(error: WriteError) -> Self {
        Self::new(std::io::ErrorKind::InvalidData, error)
    }
}

pub struct Archive<'a> {
    fields: Map<String, Value>,
    is_reading: bool,
    world: &'a World,
    /// The first thing that was wrong: the path to the field, and the cause.
    fault: Option<String>,
    /// The first field that could not be written.
    write_error: Option<WriteError>,
}

impl<'a> Archive<'a> {
    pub fn write(world: &'a World, list: impl FnOnce(&mut Self)) -> Result<Value, WriteError> {
        let mut archive =
            Self { fields: Map::new(), is_reading: false, world, fault: None, write_error: None };
        list(&mut archive);
        archive.write_error.map_or(Ok(Value::Object(archive.fields)), Err)
    }

    pub fn read(
        world: &'a World,
        stored: Value,
        list: impl FnOnce(&mut Self),
    ) -> Result<(), String> {
        let Value::Object(fields) = stored else { return Err("expected named fields".into()) };
        let mut archive = Self { fields, is_reading: true, world, fault: None, write_error: None };
        list(&mut archive);
        archive.fault.map_or(Ok(()), Err)
    }

    /// Whether all has been read well so far, so that what follows from it can be worked out.
    pub fn has_read(&self) -> bool {
        self.is_reading && self.fault.is_none()
    }

    pub fn require(&mut self, name: &str, is_so: bool, otherwise: &str) {
        if self.is_reading && !is_so {
            self.fault.get_or_insert_with(|| format!("{name}: {otherwise}"));
        }
    }

    /// A number, a vector, a kind's name, or a list of those.
    pub fn field<T: Serialize + DeserializeOwned>(&mut self, name: &str, live: &mut T) {
        if !self.is_reading {
            self.insert(
                name,
                serialise_value(live)
                    .map_err(|cause| WriteError { path: String::new(), cause: cause.to_string() }),
            );
        } else if let Some(stored) = self.fields.remove(name) {
            self.require(name, is_within(&stored, f32::MAX.into()), "is out of range");
            match serde_json::from_value(stored) {
                Ok(value) => *live = value,
                Err(cause) => self.require(name, false, &cause.to_string()),
            }
        }
    }

    /// The same for what few items have. It is not written where it is as usual.
    pub fn unless_default<T>(&mut self, name: &str, live: &mut T)
    where
        T: Serialize + DeserializeOwned + Default + PartialEq,
    {
        if self.is_reading || *live != T::default() {
            self.field(name, live);
        }
    }

    pub fn count<T>(&mut self, name: &str, live: &mut T)
    where
        T: Serialize + DeserializeOwned + Copy + Into<u64>,
    {
        self.field(name, live);
        self.require(name, (*live).into() < LARGEST_COUNT, "is out of range");
    }

    /// A figure that other tuning may allow less of.
    pub fn capped(&mut self, name: &str, live: &mut f32, most: f32) {
        self.field(name, live);
        *live = live.clamp(0.0, most);
    }

    pub fn orientation(&mut self, name: &str, live: &mut Quat) {
        self.field(name, live);
        self.require(name, live.is_normalized(), "is not a rotation");
    }

    pub fn place(&mut self, name: &str, live: &mut Place) {
        self.field(name, live);
        self.require_sector(name, live.sector);
    }

    pub fn optional_place(&mut self, name: &str, live: &mut Option<Place>) {
        self.field(name, live);
        if let Some(place) = live {
            self.require_sector(name, place.sector);
        }
    }

    pub fn require_sector(&mut self, name: &str, sector: u32) {
        let exists = (sector as usize) < self.world.sector_count();
        self.require(name, exists, "the map has no such sector");
    }

    /// The face, if the map has it.
    pub fn face(&mut self, live: &mut FaceId) -> Option<FaceId> {
        self.field("sector", &mut live.sector);
        self.field("face", &mut live.face);
        let exists = (live.sector as usize) < self.world.sector_count()
            && (live.face as usize) < self.world.faces(live.sector).len();
        self.require("face", exists, "the map has no such face");
        exists.then_some(*live)
    }

    /// Its size is its kind's, and is not stored.
    pub fn body(&mut self, live: &mut Body) {
        self.place("place", &mut live.place);
        self.field::<Vec3>("velocity", &mut live.velocity);
    }

    pub fn part(&mut self, name: &str, list: impl FnOnce(&mut Self)) {
        if !self.is_reading {
            self.insert(
                name,
                Self::write(self.world, list).map_err(|error| error.with_prefix(".")),
            );
        } else if let Some(stored) = self.fields.remove(name) {
            self.read_part(name, stored, list);
        }
    }

    /// The path of an error in `value` is relative to the field `name`.
    fn insert(&mut self, name: &str, value: Result<Value, WriteError>) {
        match value {
            Ok(value) => _ = self.fields.insert(name.into(), value),
            Err(error) => _ = self.write_error.get_or_insert(error.with_prefix(name)),
        }
    }

    fn write_items<T>(
        &mut self,
        name: &str,
        items: &mut [T],
        mut list: impl FnMut(&mut T, &mut Self),
    ) {
        let values = items.iter_mut().enumerate().map(|(index, item)| {
            Self::write(self.world, |archive| list(item, archive))
                .map_err(|error| error.with_prefix(&format!("[{index}].")))
        });
        let array = values.collect();
        self.insert(name, array);
    }

    fn read_part(&mut self, name: &str, stored: Value, list: impl FnOnce(&mut Self)) {
        if self.fault.is_none() {
            self.fault =
                Self::read(self.world, stored, list).err().map(|cause| format!("{name}.{cause}"));
        }
    }

    /// A part that may not be there. One that is read starts as `blank`.
    pub fn optional<T>(
        &mut self,
        name: &str,
        live: &mut Option<T>,
        blank: impl FnOnce() -> T,
        list: impl FnOnce(&mut T, &mut Self),
    ) {
        if self.is_reading {
            *live = self.fields.get(name).is_some_and(|stored| !stored.is_null()).then(blank);
        }
        if let Some(live) = live {
            self.part(name, |archive| list(live, archive));
        }
    }

    /// Each item that is read starts as `blank`.
    pub fn list<T>(
        &mut self,
        name: &str,
        live: &mut Vec<T>,
        blank: impl Fn() -> T,
        mut list: impl FnMut(&mut T, &mut Self),
    ) {
        if !self.is_reading {
            return self.write_items(name, live, list);
        }
        match self.fields.remove(name) {
            Some(Value::Array(items)) => {
                live.clear();
                for (index, stored) in items.into_iter().enumerate() {
                    let mut item = blank();
                    let path = format!("{name}[{index}]");
                    self.read_part(&path, stored, |archive| list(&mut item, archive));
                    live.push(item);
                }
            }
            other => self.require(name, other.is_none(), "expected a list"),
        }
    }

    /// A list whose length is known already, such as the players.
    pub fn each<T>(&mut self, name: &str, live: &mut [T], mut list: impl FnMut(&mut T, &mut Self)) {
        if !self.is_reading {
            return self.write_items(name, live, list);
        }
        match self.fields.remove(name) {
            Some(Value::Array(items)) if items.len() == live.len() => {
                for (index, (stored, item)) in items.into_iter().zip(live).enumerate() {
                    self.read_part(&format!("{name}[{index}]"), stored, |archive| {
                        list(item, archive)
                    });
                }
            }
            other => {
                self.require(name, other.is_none(), &format!("expected a list of {}", live.len()))
            }
        }
    }

    /// Flags, as the numbers of those that are set.
    pub fn numbers(&mut self, name: &str, flags: &mut [bool]) {
        let mut set: Vec<usize> = (0..flags.len()).filter(|&index| flags[index]).collect();
        self.field(name, &mut set);
        self.require(name, set.iter().all(|&index| index < flags.len()), "the map has too few");
        if self.has_read() {
            flags.fill(false);
            for index in set {
                flags[index] = true;
            }
        }
    }
}

/// JSON has no NaN and no infinity, and `serde_json` writes them as `null`, which a number cannot be read from.
fn serialise_value<T: Serialize + DeserializeOwned>(value: &T) -> serde_json::Result<Value> {
    let json = serde_json::to_value(value)?;
    if contains_null(&json) {
        T::deserialize(&json)?;
    }
    Ok(json)
}

fn contains_null(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(contains_null),
        Value::Object(fields) => fields.values().any(contains_null),
        _ => value.is_null(),
    }
}

fn is_within(value: &Value, limit: f64) -> bool {
    match value {
        Value::Number(number) => number.as_f64().is_some_and(|number| number.abs() <= limit),
        Value::Array(items) => items.iter().all(|item| is_within(item, LARGEST_IN_LIST)),
        Value::Object(fields) => fields.values().all(|field| is_within(field, f32::MAX.into())),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write_velocities(mut velocities: [Option<Vec3>; 2]) -> Result<Value, WriteError> {
        Archive::write(&World::default(), |archive| {
            archive.part("mine", |archive| {
                archive.each("robots", &mut velocities, |velocity, archive| {
                    archive.field("velocity", velocity)
                });
            });
        })
    }

    #[test]
    fn non_finite_number_is_write_error_with_field_path() {
        assert!(write_velocities([None, Some(Vec3::X)]).is_ok());
        for velocity in [Vec3::NAN, Vec3::INFINITY] {
            let error = write_velocities([None, Some(velocity)]).unwrap_err();
            assert_eq!(error.path, "mine.robots[1].velocity");
        }
    }
}

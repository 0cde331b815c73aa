use std::fmt::{self, Display, Formatter};

use glam::Vec3;
use winze_world::{FaceId, Place};

use super::tokens::quote;
use super::{SIGNATURE, VERSION, descent};
use crate::alignment::Layer;
use crate::{
    Barrier, Face, Habit, Item, Map, Pose, Prop, RobotKind, Role, Sector, Surface, Thing, Trigger,
};

impl Map {
    /// The map in the `.mine` format. Reading it back gives an equal map.
    pub fn to_text(&self) -> String {
        fmt::from_fn(|out| self.write(out)).to_string()
    }

    /// The oldest version of the format that can hold this map, so that an older Winze opens it.
    fn oldest_version(&self) -> u32 {
        let has_behaviour = |face: &Face| {
            face.surface.burns.is_some()
                || face.surface.see_through.is_some()
                || face.skin.is_some()
                || face.alignment.is_some()
        };
        let has_starts = !self.coop_starts.is_empty() || !self.dogfight_starts.is_empty();
        let is_new = |item| item == Item::Robot(RobotKind::Warden);
        let has_new_robot = self.things.iter().any(|thing| {
            matches!(thing.habit, Habit::Work | Habit::Sleep)
                || is_new(thing.item)
                || thing.ids != Default::default()
                || !thing.route.is_empty()
                || thing.drops.is_some_and(|(item, _)| is_new(item))
        }) || self.sectors.iter().any(|sector| {
            sector.makes.contains(&RobotKind::Warden)
                || !sector.makes_ids.is_empty()
                || sector.special.is_some()
        });
        if has_starts
            || has_new_robot
            || self.origin.is_some()
            || self.get_declared_kinds().is_some()
            || self.keeps_to.is_some()
            || self
                .triggers
                .iter()
                .any(|own| own.is_disabled || own.is_silent || !own.message.is_empty())
            || !self.props.is_empty()
            || self.par.or(self.gloom).is_some()
            || self.all_faces().any(|(_, face)| has_behaviour(face))
        {
            VERSION
        } else {
            1
        }
    }

    fn write(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "{SIGNATURE} {}", self.oldest_version())?;
        if !self.title.is_empty() {
            writeln!(out, "title {}", self.title.replace(['\n', '\r'], " "))?;
        }
        if let Some(origin) = &self.origin {
            descent::write_origin(out, origin)?;
        }
        if let Some(file) = self.get_declared_kinds() {
            writeln!(out, "kinds {}", quote(&file.name))?;
        }
        if let Some(edition) = self.keeps_to {
            writeln!(out, "keep-to {}", name(edition))?;
        }
        match self.countdown {
            Some(seconds) if seconds == [seconds[0]; 5] => {
                writeln!(out, "countdown {}", seconds[0])?
            }
            Some(seconds) => writeln!(out, "countdown {}", joined(seconds.iter(), " "))?,
            None => {}
        }
        if let Some(strength) = self.reactor_strength {
            writeln!(out, "reactor-strength {strength}")?;
        }
        if let Some(distance) = self.gloom {
            writeln!(out, "gloom {distance}")?;
        }
        if let Some(seconds) = self.par {
            writeln!(out, "par {seconds}")?;
        }
        if !self.reactor_opens.is_empty() {
            writeln!(out, "reactor-opens {}", joined(self.reactor_opens.iter().map(face_id), " "))?;
        }
        for (keyword, value) in [("start", &self.start), ("secret-return", &self.secret_return)] {
            if let Some(value) = value {
                writeln!(out, "{keyword} {}", pose(value))?;
            }
        }
        for (keyword, starts) in
            [("coop-start", &self.coop_starts), ("dogfight-start", &self.dogfight_starts)]
        {
            for start in starts {
                writeln!(out, "{keyword} {}", pose(start))?;
            }
        }
        writeln!(out)?;
        for thing in &self.things {
            write_thing(out, self, thing)?;
        }
        for lamp in &self.lamps {
            let (colour, power, range) = (lamp.colour.0, lamp.power, lamp.range);
            writeln!(out, "lamp {} {colour:06x} power={power} range={range}", place(lamp.place))?;
        }
        for prop in &self.props {
            write_prop(out, prop)?;
        }
        for (number, trigger) in self.triggers.iter().enumerate() {
            write_trigger(out, number, trigger)?;
        }
        for (number, sector) in self.sectors.iter().enumerate() {
            write_sector(out, self, number, sector)?;
        }
        writeln!(out)?;
        for (number, Vec3 { x, y, z }) in self.vertices.iter().enumerate() {
            writeln!(out, "vertex {number} {x} {y} {z}")?;
        }
        Ok(())
    }
}

fn name(keyword: impl Into<&'static str>) -> &'static str {
    keyword.into()
}

fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Writes an option unless it has no value; several values get commas.
pub fn option(
    out: &mut Formatter,
    name: &str,
    values: impl IntoIterator<Item = impl Display>,
) -> fmt::Result {
    let list = joined(values, ",");
    if list.is_empty() { Ok(()) } else { write!(out, " {name}={list}") }
}

pub fn flag(out: &mut Formatter, name: &str, set: bool) -> fmt::Result {
    option(out, name, set.then_some("yes"))
}

pub fn face_id(id: &FaceId) -> String {
    format!("{}/{}", id.sector, id.face)
}

fn place(Place { sector, at }: Place) -> String {
    format!("{sector} {}", joined(at.to_array(), " "))
}

fn pose(pose: &Pose) -> impl Display {
    fmt::from_fn(|out| {
        write!(out, "{}", place(pose.place))?;
        for (name, direction, usual) in
            [("forward", pose.forward, Vec3::NEG_Z), ("up", pose.up, Vec3::Y)]
        {
            if direction != usual {
                option(out, name, direction.to_array())?;
            }
        }
        Ok(())
    })
}

fn surface(map: &Map, surface: Surface) -> String {
    if let Some(picture) = surface.picture.and_then(|number| map.pictures.get(usize::from(number)))
    {
        return quote(&picture.name).into();
    }
    match surface.colour {
        Some(colour) => format!("{}:{:06x}", name(surface.material), colour.0),
        None => name(surface.material).to_owned(),
    }
}

fn write_thing(out: &mut Formatter, map: &Map, thing: &Thing) -> fmt::Result {
    write!(out, "object {} {}", map.item_word(thing.item, thing.ids.own), pose(&thing.pose))?;
    option(out, "habit", (thing.habit != Habit::Normal).then(|| name(thing.habit)))?;
    option(out, "route", thing.route.stops())?;
    if let Some((dropped, count)) = thing.drops {
        write!(out, " drops={}", map.item_word(dropped, thing.ids.dropped))?;
        option(out, "count", (count != 1).then_some(count))?;
    }
    if map.kinds_file.is_none() {
        descent::write_ids(out, thing.ids)?;
    }
    writeln!(out)
}

fn write_prop(out: &mut Formatter, prop: &Prop) -> fmt::Result {
    write!(out, "prop {} {}", name(prop.kind), pose(&prop.pose))?;
    if prop.size != prop.kind.natural_size() {
        option(out, "size", prop.size.to_array())?;
    }
    option(out, "colour", prop.colour.map(|colour| format!("{:06x}", colour.0)))?;
    writeln!(out)
}

fn write_trigger(out: &mut Formatter, number: usize, trigger: &Trigger) -> fmt::Result {
    write!(out, "trigger {number}")?;
    for action in &trigger.actions {
        write!(out, " {}", name(action))?;
    }
    option(out, "targets", trigger.targets.iter().map(face_id))?;
    flag(out, "once", trigger.once)?;
    flag(out, "disabled", trigger.is_disabled)?;
    option(out, "amount", (trigger.amount != 0.0).then_some(trigger.amount))?;
    flag(out, "silent", trigger.is_silent)?;
    if !trigger.message.is_empty() {
        write!(out, "\n  message {}", trigger.message)?;
    }
    writeln!(out)
}

fn write_sector(out: &mut Formatter, map: &Map, number: usize, sector: &Sector) -> fmt::Result {
    write!(out, "\nsector {number}")?;
    option(out, "role", (sector.role != Role::Plain).then(|| name(sector.role)))?;
    option(out, "makes", sector.variants().map(|own| map.variant_name(own)))?;
    option(out, "makes-ids", sector.makes_ids.iter().filter(|_| map.kinds_file.is_none()))?;
    option(out, "special", sector.special)?;
    option(out, "light", sector.light)?;
    writeln!(out)?;
    sector.faces.iter().try_for_each(|face| write_face(out, map, face))
}

fn write_face(out: &mut Formatter, map: &Map, face: &Face) -> fmt::Result {
    let surface = |own| surface(map, own);
    write!(out, "  face {}", joined(&face.corners, " "))?;
    option(out, "to", face.link)?;
    let look = Surface { burns: None, see_through: None, ..face.surface };
    option(out, "material", (look != Surface::default()).then(|| surface(look)))?;
    for (name, value) in [("burns", face.surface.burns), ("see-through", face.surface.see_through)]
    {
        option(out, name, value.map(|is_so| if is_so { "yes" } else { "no" }))?;
    }
    option(out, "decal", face.decal.map(surface))?;
    for (layer, name) in [(Layer::Surface, "align"), (Layer::Decal, "decal-align")] {
        option(out, name, face.aligned(layer).into_iter().flatten().flat_map(|uv| uv.to_array()))?;
    }
    if let Some(barrier) = face.barrier {
        write!(out, " barrier={}", name(barrier.kind))?;
        option(out, "key", barrier.key.map(name))?;
        flag(out, "locked", barrier.locked)?;
        flag(out, "open", barrier.open)?;
        flag(out, "stays-open", barrier.stays_open)?;
        let usual = Barrier::from(barrier.kind).strength;
        option(out, "strength", (barrier.strength != usual).then_some(barrier.strength))?;
    }
    option(out, "trigger", face.trigger)?;
    option(out, "light", &face.light)?;
    face.skin.iter().try_for_each(|skin| descent::write_skin(out, skin))?;
    writeln!(out)
}

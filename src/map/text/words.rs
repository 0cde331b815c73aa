//! The words of one line, and the values that they stand for.

use std::str::FromStr;

use glam::Vec3;
use smallvec::SmallVec;
use strum::VariantNames;
use winze_world::{FaceId, Place};

use super::tokens::{Tokens, split_option};
use crate::{COORDINATE_LIMIT, Colour, Item, Map, Material, Surface, Variant, limits, names};

/// What is wrong with a line.
pub type Cause = String;

/// The options of every kind of line.
const OPTIONS: [&str; 47] = [
    "role",
    "makes",
    "light",
    "to",
    "material",
    "decal",
    "barrier",
    "key",
    "locked",
    "open",
    "stays-open",
    "strength",
    "trigger",
    "burns",
    "see-through",
    "targets",
    "once",
    "amount",
    "forward",
    "up",
    "habit",
    "drops",
    "count",
    "power",
    "range",
    "size",
    "colour",
    "disabled",
    "texture",
    "overlay",
    "turns",
    "animation",
    "breaks",
    "flicker",
    "drops-id",
    "makes-ids",
    "palette",
    "secret",
    "align",
    "decal-align",
    "route",
    "silent",
    "wall",
    "opens-with",
    "dims",
    "model",
    "behaviour",
];

/// A line after its keyword: plain values in order, and `name=value` options in any order.
pub struct Words<'a> {
    values: smallvec::IntoIter<[&'a str; 10]>,
    options: SmallVec<[(&'a str, &'a str); 6]>,
    /// The options whose values were refused. The rest of the line is read without them.
    refused: Vec<(&'static str, Cause)>,
}

impl<'a> Words<'a> {
    /// `#` starts a comment.
    pub fn new(text: &'a str) -> Result<Self, Cause> {
        let (mut values, mut options) = (SmallVec::new(), SmallVec::new());
        let mut line = Tokens::new(text);
        let tokens: SmallVec<[&str; 16]> = line.by_ref().collect();
        let comment = line.into_comment();
        if !comment.is_empty() && text[..text.len() - comment.len()].ends_with([':', '=']) {
            return Err("# starts a comment: write a colour without it".into());
        }
        for word in tokens {
            match split_option(word) {
                Some(("", _) | (_, "")) => {
                    return Err("write an option as name=value, with no spaces".into());
                }
                Some(option) => options.push(option),
                None => values.push(word),
            }
        }
        Ok(Self { values: values.into_iter(), options, refused: Vec::new() })
    }

    pub fn value<T>(
        &mut self,
        what: &str,
        parse: impl Fn(&str) -> Result<T, Cause>,
    ) -> Result<T, Cause> {
        let word = self.values.next().ok_or_else(|| format!("{what} is missing"))?;
        parse(word).map_err(|cause| format!("{what}: {cause}"))
    }

    pub fn remaining<T>(
        &mut self,
        what: &str,
        parse: impl Fn(&str) -> Result<T, Cause>,
    ) -> Result<Vec<T>, Cause> {
        (0..self.values.len()).map(|_| self.value(what, &parse)).collect()
    }

    pub fn position(&mut self) -> Result<Vec3, Cause> {
        Ok(Vec3::new(
            self.value("x", coordinate)?,
            self.value("y", coordinate)?,
            self.value("z", coordinate)?,
        ))
    }

    pub fn place(&mut self) -> Result<Place, Cause> {
        Ok(Place { sector: self.value("the sector", whole)?, at: self.position()? })
    }

    /// `None` if it is not given, or is refused.
    pub fn option<T>(
        &mut self,
        name: &'static str,
        parse: impl FnOnce(&str) -> Result<T, Cause>,
    ) -> Option<T> {
        let is_it = |(key, _): &(&str, &str)| key.eq_ignore_ascii_case(name);
        let (_, value) = self.options.remove(self.options.iter().position(is_it)?);
        if self.options.iter().any(is_it) {
            self.options.retain(|option| !is_it(option));
            self.refused.push((name, format!("{name} is given twice")));
        }
        match parse(value) {
            Ok(value) => Some(value),
            Err(cause) => {
                self.refused.push((name, format!("{name}: {cause}")));
                None
            }
        }
    }

    /// Whether an option was given with a bad value, or with a slip in its name.
    pub fn has_refused(&self, name: &str) -> bool {
        self.refused.iter().any(|&(refused, _)| refused == name)
            || self.options.iter().any(|&(key, _)| names::nearest(key, OPTIONS) == Some(name))
    }

    /// An option whose value is a list with commas; empty when it is not given.
    pub fn list<T>(
        &mut self,
        name: &'static str,
        parse: impl Fn(&str) -> Result<T, Cause>,
    ) -> Vec<T> {
        self.option(name, |list| list.split(',').map(&parse).collect()).unwrap_or_default()
    }

    pub fn flag(&mut self, name: &'static str) -> bool {
        self.option(name, yes_or_no).unwrap_or(false)
    }

    /// All that was wrong with the options, and every word that has not been used. Nothing on a
    /// line is ever ignored.
    pub fn finish(mut self) -> Vec<Cause> {
        let mut causes: Vec<Cause> = self.refused.into_iter().map(|(_, cause)| cause).collect();
        if let Some(word) = self.values.next() {
            causes.push(format!("\"{word}\" is one word too many"));
        }
        for (name, _) in self.options.into_iter().take(OPTIONS.len()) {
            let hint = names::suggestion(name, OPTIONS);
            causes.push(format!("the option \"{name}\" does not belong here{hint}"));
        }
        causes
    }
}

pub fn yes_or_no(word: &str) -> Result<bool, Cause> {
    match word.to_ascii_lowercase().as_str() {
        "yes" => Ok(true),
        "no" => Ok(false),
        _ => Err(format!("expected yes or no, found \"{word}\"")),
    }
}

pub fn whole(word: &str) -> Result<u32, Cause> {
    word.parse().map_err(|_| format!("expected a whole number, found \"{word}\""))
}

pub fn coordinate(word: &str) -> Result<f32, Cause> {
    let number = word.parse::<f32>().ok().filter(|number| number.is_finite());
    match number.ok_or_else(|| format!("expected a number, found \"{word}\""))? {
        number if number.abs() <= COORDINATE_LIMIT => Ok(number),
        _ => Err(format!("{word} is beyond the limit of {COORDINATE_LIMIT}")),
    }
}

pub fn amount(word: &str) -> Result<f32, Cause> {
    match coordinate(word)? {
        number if number >= 0.0 => Ok(number),
        _ => Err(format!("{word} is negative")),
    }
}

pub fn direction(word: &str) -> Result<Vec3, Cause> {
    match word.split(',').collect::<Vec<_>>()[..] {
        [x, y, z] => match Vec3::new(coordinate(x)?, coordinate(y)?, coordinate(z)?) {
            Vec3::ZERO => Err("0,0,0 is no direction".into()),
            direction => Ok(direction),
        },
        _ => Err(format!("expected x,y,z, found \"{word}\"")),
    }
}

pub fn prop_size(word: &str) -> Result<Vec3, Cause> {
    let side = |word: &str| match coordinate(word)? {
        side if limits::PROP_SIZE.contains(&side) => Ok(side),
        _ => {
            let (least, most) = limits::PROP_SIZE.into_inner();
            Err(format!("{word} is not from {least} to {most}"))
        }
    };
    match word.split(',').collect::<Vec<_>>()[..] {
        [width, height, length] => Ok(Vec3::new(side(width)?, side(height)?, side(length)?)),
        _ => Err(format!("expected width,height,length, found \"{word}\"")),
    }
}

pub fn named<T: FromStr + VariantNames>(word: &str) -> Result<T, Cause> {
    word.parse().map_err(|_| names::not_one_of(word, T::VARIANTS))
}

pub fn colour(word: &str) -> Result<Colour, Cause> {
    let digits = word.len() == 6 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let value = u32::from_str_radix(word, 16).ok().filter(|_| digits);
    value
        .map(Colour)
        .ok_or_else(|| format!("expected six hex digits, such as ffb040, found \"{word}\""))
}

/// `material` or `material:colour`.
pub fn surface(word: &str) -> Result<Surface, Cause> {
    match word.split_once(':') {
        Some((material, tint)) => Ok(named::<Material>(material)?.tinted(colour(tint)?.0)),
        None => named::<Material>(word).map(Surface::from),
    }
}

/// `sector/face`.
pub fn face_id(word: &str) -> Result<FaceId, Cause> {
    let (sector, face) =
        word.split_once('/').ok_or_else(|| format!("expected sector/face, found \"{word}\""))?;
    Ok(FaceId { sector: whole(sector)?, face: whole(face)? })
}

/// One of ours, or of the map's file of kinds.
pub fn robot(map: &Map, word: &str) -> Result<Variant, Cause> {
    let lower = word.to_lowercase();
    let known = map.variants().find(|(name, _)| *name == lower).map(|(_, variant)| variant);
    known.ok_or_else(|| names::not_one_of(word, &Vec::from_iter(map.variants().map(|own| own.0))))
}

/// `robot:kind`, `pickup:kind`, `hostage`, `reactor` or `mine`. A robot may have a number, as in a [`Variant`].
pub fn item(map: &Map, word: &str) -> Result<(Item, Option<u8>), Cause> {
    let lower = word.to_ascii_lowercase();
    match lower.split_once(':').unwrap_or((&lower, "")) {
        ("robot", kind) => robot(map, kind).map(|(kind, number)| (Item::Robot(kind), number)),
        ("pickup", kind) => named(kind).map(|kind| (Item::Pickup(kind), None)),
        ("hostage", "") => Ok((Item::Hostage, None)),
        ("reactor", "") => Ok((Item::Reactor, None)),
        ("mine", "") => Ok((Item::Mine, None)),
        (kind, _) => {
            let hint = names::suggestion(kind, ["robot", "pickup", "hostage", "reactor", "mine"]);
            Err(format!(
                "\"{word}\" is not one of robot:KIND, pickup:KIND, hostage, reactor, mine{hint}"
            ))
        }
    }
}

use std::borrow::Cow;
use std::collections::BTreeSet;

use glam::{Vec2, Vec3};
use winze_platform::jobs;

use super::tokens::{Tokens, split_option, unquote};
use super::verify::{self, Lines};
use super::words::{self, Cause, Words, amount, named, whole};
use super::{SIGNATURE, VERSION, descent};
use crate::alignment::Layer;
use crate::attachments::{AttachmentKind, Attachments};
use crate::descent::{Ids, Origin};
use crate::problem::MAX_ERRORS;
use crate::{
    Barrier, BarrierKind, Face, KindsFile, Lamp, Map, MapError, Pose, Problem, ProblemKind, Prop,
    Route, SHAPE_LIMIT, Sector, Surface, Thing, Trigger, decode, files, limits, names, pictures,
};

/// A lamp's reach, in units, unless it says otherwise.
const LAMP_RANGE: f32 = 60.0;

/// So many lines are taken at a time.
const BATCH: usize = 4096;

const KEYWORDS: [&str; 22] = [
    "title",
    "vertex",
    "sector",
    "face",
    "start",
    "coop-start",
    "dogfight-start",
    "object",
    "lamp",
    "prop",
    "trigger",
    "countdown",
    "reactor-strength",
    "reactor-opens",
    "par",
    "gloom",
    "secret-return",
    "descent",
    "robot-type",
    "kinds",
    "message",
    "keep-to",
];
const KINDS_IN_DESCENT: &str = "a level of Descent's has that game's robots, and no file of kinds";
/// The records that others refer to by number.
const NUMBERED: [&str; 3] = ["vertex", "sector", "trigger"];

impl Map {
    /// Reads the `.mine` format. `name` is what an error calls the file. A mine that names a file of
    /// kinds is opened with `Mission::open`.
    pub fn from_text(text: &str, name: &str) -> Result<Self, MapError> {
        jobs::block_on(Self::from_text_async(text, name, &Attachments::default(), None))
    }

    /// `kinds` names the file of kinds that it has unless it names its own.
    pub async fn from_text_async(
        text: &str,
        name: &str,
        attachments: &Attachments,
        kinds: Option<&str>,
    ) -> Result<Self, MapError> {
        let load_kinds = |declared: Option<&str>| {
            declared.or(kinds).map(|file| KindsFile::among(attachments, file)).transpose()
        };
        Self::parse(text, name, load_kinds).await
    }

    /// Reads a mine for the editor, with its textures. A robot kind that is not defined gets a
    /// placeholder, also if the kinds file is missing or invalid, so that the mine can be repaired.
    pub fn from_text_for_repair(
        text: &str,
        name: &str,
        attachments: &Attachments,
    ) -> Result<Self, MapError> {
        let used_kinds = scan_kind_names(text);
        let load_kinds = |declared: Option<&str>| {
            let file_name = declared.unwrap_or_default();
            let file = KindsFile::among(attachments, file_name)
                .unwrap_or_else(|_| KindsFile::unavailable(file_name));
            Ok(file.resolve(declared.is_none(), used_kinds.iter().map(String::as_str)))
        };
        let mut map = jobs::block_on(Self::parse(text, name, load_kinds))?;
        map.attach_pictures(attachments);
        Ok(map)
    }

    /// `load_kinds` is called with `None`, and again with the file name on a `kinds` line.
    async fn parse(
        text: &str,
        name: &str,
        load_kinds: impl Fn(Option<&str>) -> Result<Option<KindsFile>, MapError>,
    ) -> Result<Self, MapError> {
        let mut records =
            (1..).zip(text.trim_start_matches('\u{feff}').lines()).filter_map(|(number, line)| {
                let line = line.trim();
                let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
                (!line.is_empty() && !line.starts_with('#'))
                    .then(|| (number, lower_case(keyword), rest))
            });
        let (number, keyword, rest) =
            records.next().ok_or_else(|| MapError::new(name, "is empty"))?;
        read_header(&keyword, rest).map_err(|cause| MapError::of(name, [syntax(number, cause)]))?;
        let mut reader = Reader::default();
        reader.map.kinds_file = load_kinds(None)?;
        let (mut batch, mut faces) = (Vec::new().into_iter(), Vec::new().into_iter());
        loop {
            if batch.len() == 0 {
                let lines = Vec::from_iter(records.by_ref().take(BATCH));
                faces = jobs::map(&lines, |(_, keyword, rest)| simple_face(keyword, rest))
                    .await
                    .into_iter();
                batch = lines.into_iter();
            }
            let Some(((number, keyword, rest), face)) = batch.next().zip(faces.next()) else {
                break;
            };
            jobs::checkpoint().await;
            // Without its kinds, every robot of them would be blamed.
            if keyword == "kinds" {
                let file = reader
                    .name_kinds(rest)
                    .map_err(|cause| MapError::of(name, [syntax(number, cause)]))?;
                reader.map.kinds_file = load_kinds(Some(&file))?;
                continue;
            }

            match face.map(|face| reader.add_face(face, number)) {
                Some(Ok(())) => {}
                _ => reader.read(number, &keyword, rest),
            }
            if let Err(cause) = limits::check(&reader.map, reader.faces) {
                reader.errors.push(syntax(number, cause));
                return Err(MapError::of(name, reader.errors));
            }
            if reader.errors.len() > MAX_ERRORS {
                return Err(MapError::of(name, reader.errors));
            }
        }
        // With a part missing, these checks would blame the lines that refer to it.
        if !reader.has_lost_a_part {
            reader.errors.extend(verify::whole_map(&reader.map, &reader.lines));
        }
        if reader.errors.is_empty() {
            Ok(reader.map)
        } else {
            Err(MapError::of(name, reader.errors))
        }
    }

    /// The `descent` line of a mine, which stands near its top.
    pub fn origin_in(bytes: &[u8]) -> Option<Origin> {
        let head = decode(&bytes[..bytes.len().min(files::HEAD)]);
        let mut records =
            head.lines().filter_map(|line| line.trim().split_once(char::is_whitespace));
        let (_, rest) = records.find(|(keyword, _)| keyword.eq_ignore_ascii_case("descent"))?;
        descent::read_origin(&mut Words::new(rest).ok()?).ok()
    }

    /// The title in the text of a mine, of which nothing else is read.
    pub fn title_in(text: &str) -> Option<&str> {
        let mut records =
            text.lines().filter_map(|line| line.trim().split_once(char::is_whitespace));
        records.find(|(keyword, _)| keyword.eq_ignore_ascii_case("title")).map(|(_, rest)| rest)
    }
}

/// Returns the robot kinds that the objects and generators in `text` name, in lower case.
fn scan_kind_names(text: &str) -> BTreeSet<String> {
    let mut kind_names = BTreeSet::new();
    for mut line in text.lines().map(Tokens::new) {
        if !line.next().is_some_and(|keyword| matches!(&*lower_case(keyword), "object" | "sector"))
        {
            continue;
        }
        for token in line.map(str::to_lowercase) {
            match split_option(&token).unwrap_or(("", &token)) {
                ("makes", list) => kind_names.extend(list.split(',').map(String::from)),
                (_, value) => kind_names.extend(value.strip_prefix("robot:").map(String::from)),
            }
        }
    }
    kind_names.remove("");
    kind_names
}

fn lower_case(word: &str) -> Cow<'_, str> {
    if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
        word.to_ascii_lowercase().into()
    } else {
        word.into()
    }
}

/// A face with no fault, that names no picture and no other face. Most lines are such, and they can
/// be read side by side.
fn simple_face(keyword: &str, rest: &str) -> Option<Face> {
    let mut words = (keyword == "face").then(|| Words::new(rest).ok())??;
    let mut is_pictured = false;
    let face = parse_face(&mut words, |_| {
        is_pictured = true;
        Ok(Surface::default())
    })
    .ok()?;
    (!is_pictured && face.skin.is_none() && words.finish().is_empty()).then_some(face)
}

fn syntax(line: usize, cause: Cause) -> Problem {
    Problem::error(ProblemKind::Syntax, cause).on_line(line)
}

fn read_header(keyword: &str, rest: &str) -> Result<(), Cause> {
    if keyword != SIGNATURE {
        return Err(format!(
            "this is not a mine, which starts with `{SIGNATURE} 1`, nor a Descent file"
        ));
    }
    let mut words = Words::new(rest)?;
    match words.value("the format's version", whole)? {
        1..=VERSION => words.finish().into_iter().next().map_or(Ok(()), Err),
        other => Err(format!(
            "format version {other} is unknown; this Winze reads versions 1 to {VERSION}"
        )),
    }
}

#[derive(Default)]
struct Reader {
    map: Map,
    lines: Lines,
    faces: usize,
    /// The number that each of [`NUMBERED`] must have next.
    next_numbers: [u32; 3],
    errors: Vec<Problem>,
    /// A vertex, sector, face, link or trigger could not be read, or is out of order.
    has_lost_a_part: bool,
    has_own_kinds: bool,
}

impl Reader {
    fn name_kinds(&mut self, rest: &str) -> Result<String, Cause> {
        if std::mem::replace(&mut self.has_own_kinds, true) {
            return Err("kinds is given twice".into());
        } else if self.map.origin.is_some() {
            return Err(KINDS_IN_DESCENT.into());
        } else if !self.map.things.is_empty() || !self.map.sectors.is_empty() {
            return Err("kinds must come before the objects and the sectors".into());
        }
        let mut words = Words::new(rest)?;
        let name = words.value("the file", |word| match AttachmentKind::of(unquote(word)) {
            Some(AttachmentKind::Kinds) => Ok(unquote(word).to_owned()),
            _ => Err(format!(
                "\"{word}\" is not the name of a .toml file beside the map, with no folder"
            )),
        })?;
        words.finish().into_iter().next().map_or(Ok(name), Err)
    }

    /// The text is the rest of the line, whatever is in it.
    fn read_message(&mut self, rest: &str) -> Result<(), Cause> {
        let trigger = self
            .map
            .triggers
            .last_mut()
            .ok_or("a message must follow the trigger that shows it")?;
        if !trigger.message.is_empty() {
            return Err("a trigger has one message".into());
        }
        trigger.message = limits::message(rest)?;
        Ok(())
    }

    fn read(&mut self, line: usize, mut keyword: &str, rest: &str) {
        if !KEYWORDS.contains(&keyword) {
            self.errors.push(syntax(line, names::not_one_of(keyword, &KEYWORDS)));
            // Reading it as what was meant keeps the lines after it from being blamed.
            let Some(meant) = names::nearest(keyword, KEYWORDS) else {
                self.has_lost_a_part = true;
                return;
            };
            keyword = meant;
        }
        match self.record(line, keyword, rest) {
            Ok(causes) => self.errors.extend(causes.into_iter().map(|cause| syntax(line, cause))),
            Err(cause) => {
                self.errors.push(syntax(line, cause));
                self.has_lost_a_part |= keyword == "face" || NUMBERED.contains(&keyword);
            }
        }
    }

    /// Gives the faults that left the record usable. An error is one that did not.
    fn record(&mut self, line: usize, keyword: &str, rest: &str) -> Result<Vec<Cause>, Cause> {
        if keyword == "title" {
            if !self.map.title.is_empty() {
                return Err("title is given twice".into());
            }
            self.map.title = rest.trim().to_owned();
            return Ok(Vec::new());
        }
        if keyword == "message" {
            return self.read_message(rest).map(|()| Vec::new());
        }
        let expected = NUMBERED.iter().position(|&numbered| numbered == keyword);
        if let Some(kind) = expected {
            self.next_numbers[kind] = self.next_numbers[kind].saturating_add(1);
        }
        if keyword == "sector" {
            self.begin_sector(line);
        }
        let mut words = Words::new(rest)?;
        if let Some(kind) = expected {
            self.check_number(&mut words, line, kind)?;
        }
        match keyword {
            "vertex" => self.map.vertices.push(words.position()?),
            "sector" => self.read_sector(&mut words),
            "face" => self.read_face(&mut words, line)?,
            "trigger" => self.read_trigger(&mut words, line)?,
            "object" => self.read_object(&mut words, line)?,
            "lamp" => self.read_lamp(&mut words, line)?,
            "prop" => self.read_prop(&mut words, line)?,
            _ => self.read_setting(&mut words, line, keyword)?,
        }
        Ok(words.finish())
    }

    /// After a number that is out of order, the count goes on from that.
    fn check_number(&mut self, words: &mut Words, line: usize, kind: usize) -> Result<(), Cause> {
        let (keyword, expected) = (NUMBERED[kind], self.next_numbers[kind] - 1);
        let number = words.value("the number", whole)?;
        if number != expected {
            let cause = format!(
                "expected {keyword} {expected}, found {keyword} {number}: they count up from 0"
            );
            self.errors.push(syntax(line, cause));
            self.next_numbers[kind] = number.saturating_add(1);
            self.has_lost_a_part = true;
        }
        Ok(())
    }

    fn read_setting(&mut self, words: &mut Words, line: usize, keyword: &str) -> Result<(), Cause> {
        let (map, lines) = (&mut self.map, &mut self.lines);
        match keyword {
            "countdown" => {
                let seconds = match words.remaining("the seconds", amount)?[..] {
                    [always] => [always; 5],
                    ref each => each
                        .try_into()
                        .map_err(|_| "give the seconds once, or for each of the 5 difficulties")?,
                };
                once(&mut map.countdown, keyword, seconds)?;
            }
            "reactor-strength" => {
                once(&mut map.reactor_strength, keyword, words.value("the strength", amount)?)?
            }
            "kinds" => _ = words.remaining("the file", |_| Ok(())),
            "descent" if self.has_own_kinds => return Err(KINDS_IN_DESCENT.into()),
            "descent" => {
                once(&mut map.origin, keyword, descent::read_origin(words)?)?;
                map.kinds_file = None;
            }
            "keep-to" => once(&mut map.keeps_to, keyword, words.value("the edition", named)?)?,
            "robot-type" => {
                let robot = descent::read_robot_type(words)?;
                let origin =
                    map.origin.as_mut().ok_or("a robot-type must follow the descent line")?;
                if origin.robot(robot.id).is_some() {
                    return Err(format!("robot-type {} is given twice", robot.id));
                }
                origin.robots.push(robot);
            }
            "gloom" => once(&mut map.gloom, keyword, words.value("the distance", amount)?)?,
            "par" => once(&mut map.par, keyword, words.value("the seconds", amount)?)?,
            "reactor-opens" => {
                let targets = words.remaining("a target", words::face_id)?;
                lines.targets.extend(targets.iter().map(|&target| (line, target)));
                map.reactor_opens.extend(targets);
            }
            "start" => once(&mut map.start, keyword, read_pose(words, line, lines)?)?,
            "coop-start" => map.coop_starts.push(read_pose(words, line, lines)?),
            "dogfight-start" => map.dogfight_starts.push(read_pose(words, line, lines)?),
            _ => once(&mut map.secret_return, keyword, read_pose(words, line, lines)?)?,
        }
        Ok(())
    }

    /// Comes before the line is read, so that its faces have a sector even if it is refused.
    fn begin_sector(&mut self, line: usize) {
        if let Some(last) = self.map.sectors.last_mut() {
            last.faces.shrink_to_fit();
        }
        self.map.sectors.push(Sector::default());
        self.lines.sectors.push((line, Vec::new()));
    }

    fn read_sector(&mut self, words: &mut Words) {
        let makes = words.list("makes", |word| words::robot(&self.map, word));
        let has_kinds = self.map.kinds_file.is_some();
        if let Some(sector) = self.map.sectors.last_mut() {
            sector.role = words.option("role", named).unwrap_or_default();
            sector.set_variants(&makes, |kind| kind as u8);
            if !has_kinds {
                sector.makes_ids = words.list("makes-ids", descent::byte);
            }
            sector.light = words.option("light", amount);
            sector.special = words.option("special", descent::byte);
        }
    }

    fn read_face(&mut self, words: &mut Words, line: usize) -> Result<(), Cause> {
        let face = parse_face(words, |name| self.map.picture_surface(name))?;
        self.has_lost_a_part |= face.link.is_none() && words.has_refused("to");
        if let Some(skin) = &face.skin {
            let others = skin.dims.iter().map(|own| own.0).chain(skin.opens_with);
            self.lines.targets.extend(others.map(|other| (line, other)));
        }
        self.add_face(face, line)
    }

    fn add_face(&mut self, face: Face, line: usize) -> Result<(), Cause> {
        let (Some(sector), Some((_, face_lines))) =
            (self.map.sectors.last_mut(), self.lines.sectors.last_mut())
        else {
            return Err("a face must follow the sector line that it belongs to".into());
        };
        if sector.faces.len() == SHAPE_LIMIT {
            return Err(format!("a sector may have at most {SHAPE_LIMIT} faces"));
        }
        sector.faces.push(face);
        face_lines.push(line);
        self.faces += 1;
        Ok(())
    }

    fn read_trigger(&mut self, words: &mut Words, line: usize) -> Result<(), Cause> {
        let trigger = Trigger {
            actions: words.remaining("an action", named)?,
            targets: words.list("targets", words::face_id),
            once: words.flag("once"),
            is_disabled: words.flag("disabled"),
            is_silent: words.flag("silent"),
            message: String::new(),
            amount: words.option("amount", words::coordinate).unwrap_or(0.0),
        };
        self.lines.targets.extend(trigger.targets.iter().map(|&target| (line, target)));
        self.map.triggers.push(trigger);
        Ok(())
    }

    fn read_object(&mut self, words: &mut Words, line: usize) -> Result<(), Cause> {
        let item = |word: &str| words::item(&self.map, word);
        let ((own, number), dropped) =
            (words.value("the kind", item)?, words.option("drops", item));
        let mut thing = Thing::new(own, read_pose(words, line, &mut self.lines)?);
        thing.habit = words.option("habit", named).unwrap_or_default();
        let count = words
            .option("count", |word| u8::try_from(whole(word)?).map_err(|_| "at most 255".into()));
        if let Some((dropped, _)) = dropped {
            thing = thing.dropping(dropped, count.unwrap_or(1));
        } else if count.is_some() && !words.has_refused("drops") {
            return Err("count says how many are dropped: add drops=ITEM".into());
        }
        thing.route = words
            .option("route", |list| {
                Route::of(&list.split(',').map(whole).collect::<Result<Vec<_>, _>>()?)
            })
            .unwrap_or_default();
        self.lines.places.extend(thing.route.stops().map(|stop| (line, stop)));
        thing.ids = match self.map.kinds_file {
            Some(_) => {
                Ids { own: number, dropped: dropped.and_then(|own| own.1), ..Ids::default() }
            }
            None => descent::read_ids(words),
        };
        self.map.things.push(thing);
        Ok(())
    }

    fn read_prop(&mut self, words: &mut Words, line: usize) -> Result<(), Cause> {
        let kind = words.value("the kind", named)?;
        let mut prop = Prop::new(kind, read_pose(words, line, &mut self.lines)?);
        prop.size = words.option("size", words::prop_size).unwrap_or(prop.size);
        prop.colour = words.option("colour", words::colour);
        self.map.props.push(prop);
        Ok(())
    }

    fn read_lamp(&mut self, words: &mut Words, line: usize) -> Result<(), Cause> {
        let place = words.place()?;
        self.lines.places.push((line, place.sector));
        let colour = words.value("the colour", words::colour)?;
        let power = words.option("power", amount).unwrap_or(1.0);
        let range = words.option("range", amount).unwrap_or(LAMP_RANGE);
        self.map.lamps.push(Lamp::new(place, colour, power, range));
        Ok(())
    }
}

/// `picture` gives the surface for the name of a texture file.
fn parse_face(
    words: &mut Words,
    mut picture: impl FnMut(&str) -> Result<Surface, Cause>,
) -> Result<Face, Cause> {
    let corners = words.remaining("a corner", whole)?;
    let surface = read_surface(words, "material", &mut picture).unwrap_or_default();
    let mut face = Face {
        alignment: None,
        skin: descent::read_skin(words, corners.len())?,
        corners: corners.into(),
        link: words.option("to", whole),
        surface: Surface {
            burns: words.option("burns", words::yes_or_no),
            see_through: words.option("see-through", words::yes_or_no),
            ..surface
        },
        decal: read_surface(words, "decal", &mut picture),
        light: words.list("light", amount).into(),
        barrier: read_barrier(words),
        trigger: words.option("trigger", whole),
    };
    let corners = face.corners.len();
    if !(3..=SHAPE_LIMIT).contains(&corners) {
        return Err(format!("a face needs 3 to {SHAPE_LIMIT} corners, and this has {corners}"));
    }
    if !face.light.is_empty() && face.light.len() != corners {
        return Err(format!("light has {} values for {corners} corners", face.light.len()));
    }
    for (layer, option) in [(Layer::Surface, "align"), (Layer::Decal, "decal-align")] {
        match words.list(option, words::coordinate) {
            uvs if uvs.is_empty() => {}
            uvs if uvs.len() == 2 * corners => {
                face.align(layer, uvs.as_chunks().0.iter().copied().map(Vec2::from_array).collect())
            }
            _ => {
                return Err(format!(
                    "{option} needs two numbers for each of the {corners} corners"
                ));
            }
        }
    }
    if face.barrier.is_some() && face.link.is_none() && !words.has_refused("to") {
        return Err("a barrier stands in a portal: add to=SECTOR".into());
    }
    Ok(face)
}

fn once<T>(slot: &mut Option<T>, keyword: &str, value: T) -> Result<(), Cause> {
    slot.replace(value).map_or(Ok(()), |_| Err(format!("{keyword} is given twice")))
}

fn read_pose(words: &mut Words, line: usize, lines: &mut Lines) -> Result<Pose, Cause> {
    let place = words.place()?;
    lines.places.push((line, place.sector));
    let forward = words.option("forward", words::direction).unwrap_or(Vec3::NEG_Z);
    Ok(Pose::new(place, forward, words.option("up", words::direction).unwrap_or(Vec3::Y)))
}

fn read_surface(
    words: &mut Words,
    option: &'static str,
    picture: impl FnOnce(&str) -> Result<Surface, Cause>,
) -> Option<Surface> {
    words.option(option, |word| match word {
        _ if pictures::is_name(unquote(word)) => picture(unquote(word)),
        _ if word.contains('.') => Err(format!(
            "\"{word}\" is not the name of a PNG or JPEG file beside the map, with no directory or colour"
        )),
        _ => words::surface(word),
    })
}

fn read_barrier(words: &mut Words) -> Option<Barrier> {
    // The options of a barrier whose kind is refused are still its own.
    let kind = words
        .option("barrier", named)
        .or_else(|| words.has_refused("barrier").then_some(BarrierKind::Door))?;
    Some(Barrier {
        kind,
        key: words.option("key", named),
        locked: words.flag("locked"),
        open: words.flag("open"),
        stays_open: words.flag("stays-open"),
        strength: words.option("strength", amount).unwrap_or(Barrier::from(kind).strength),
    })
}

//! The records and options that keep what a level of Descent's has beyond ours.

use std::fmt::{self, Formatter};

use glam::Vec2;
use winze_world::FaceId;

use super::words::{self, Cause, Words, amount, coordinate, named, whole};
use super::write::{face_id, flag, option};
use crate::descent::{Drop, Flicker, Gun, Ids, Origin, RobotType, Skin, Wall};

pub fn byte(word: &str) -> Result<u8, Cause> {
    whole(word)?.try_into().map_err(|_| format!("{word} is more than 255"))
}

fn texture(word: &str) -> Result<u16, Cause> {
    whole(word)?.try_into().map_err(|_| format!("{word} is more than 65535"))
}

/// Two numbers with a comma between them.
fn pair(word: &str) -> Result<(&str, &str), Cause> {
    word.split_once(',')
        .ok_or_else(|| format!("expected two numbers with a comma, found \"{word}\""))
}

pub fn read_origin(words: &mut Words) -> Result<Origin, Cause> {
    let usual = Origin::new(words.value("the edition", named)?);
    Ok(Origin {
        palette: words.option("palette", |word| Ok(word.into())).unwrap_or_default(),
        number: words.option("level", byte).map_or(usual.number, u32::from),
        is_secret: words.flag("secret"),
        reactor_radius: words
            .option("reactor-radius", amount)
            .map(|radius| radius.clamp(1.0, 40.0)),
        ..usual
    })
}

pub fn write_origin(out: &mut Formatter, origin: &Origin) -> fmt::Result {
    write!(out, "descent {} level={}", <&str>::from(origin.edition), origin.number)?;
    flag(out, "secret", origin.is_secret)?;
    option(out, "palette", Some(&origin.palette))?;
    option(out, "reactor-radius", origin.reactor_radius)?;
    writeln!(out)?;
    origin.robots.iter().try_for_each(|robot| write_robot_type(out, robot))
}

pub fn read_robot_type(words: &mut Words) -> Result<RobotType, Cause> {
    let (id, job) = (words.value("the id", byte)?, words.value("the job", named)?);
    let mut figure = |name| words.option(name, coordinate).ok_or(format!("{name} is missing"));
    let [strength, score, mass, speed, turn_time, view_cosine, standoff, reload, burst] = [
        "strength",
        "score",
        "mass",
        "speed",
        "turn-time",
        "view-cosine",
        "standoff",
        "reload",
        "burst",
    ]
    .map(&mut figure);
    let shot =
        words.option("shot", |word| pair(word).and_then(|(a, b)| Ok((amount(a)?, amount(b)?))));
    let (explodes, homes) = (words.flag("explodes"), words.flag("homes"));
    let dropped = [("drops-robot", true), ("drops-powerup", false)]
        .map(|(name, is_robot)| words.option(name, byte).map(|id| (is_robot, id)));
    let (most, chance) = (words.option("count", byte), words.option("chance", byte));
    let robot = RobotType {
        id,
        job,
        strength: strength?,
        score: score? as u32,
        radius: words.option("radius", amount),
        mass: mass?,
        speed: speed?,
        turn_time: turn_time?,
        view_cosine: view_cosine?,
        standoff: standoff?,
        reload: reload?,
        burst: burst? as u8,
        gun: shot.map(|(damage, speed)| Gun { damage, speed, explodes, homes }),
        drops: dropped[0].or(dropped[1]).and_then(|(is_robot, id)| {
            Drop::new(is_robot, id, most.unwrap_or(1), chance.unwrap_or(16))
        }),
    };
    Ok(robot.within_limits())
}

fn write_robot_type(out: &mut Formatter, robot: &RobotType) -> fmt::Result {
    let RobotType {
        id,
        strength,
        score,
        mass,
        speed,
        turn_time,
        view_cosine,
        standoff,
        reload,
        burst,
        ..
    } = robot;
    write!(out, "robot-type {id} {} strength={strength} score={score}", <&str>::from(robot.job))?;
    option(out, "radius", robot.radius)?;
    write!(out, " mass={mass} speed={speed} turn-time={turn_time} view-cosine={view_cosine}")?;
    write!(out, " standoff={standoff} reload={reload} burst={burst}")?;
    if let Some(gun) = robot.gun {
        option(out, "shot", [gun.damage, gun.speed])?;
        flag(out, "explodes", gun.explodes)?;
        flag(out, "homes", gun.homes)?;
    }
    if let Some(Drop { is_robot, id, most, chance }) = robot.drops {
        let what = if is_robot { "robot" } else { "powerup" };
        write!(out, " drops-{what}={id} count={most} chance={chance}")?;
    }
    writeln!(out)
}

pub fn read_skin(words: &mut Words, corners: usize) -> Result<Option<Box<Skin>>, Cause> {
    let Some(base) = words.option("texture", texture) else { return Ok(None) };
    let uvs = words.list("uv", coordinate);
    if uvs.len() != 2 * corners && !words.has_refused("uv") {
        return Err(format!(
            "a texture needs uv, with two numbers for each of the {corners} corners"
        ));
    }
    let flicker = |word: &str| {
        let (pattern, seconds) = pair(word)?;
        Ok(Flicker { pattern: whole(pattern)?, seconds_per_bit: amount(seconds)? })
    };
    Ok(Some(Box::new(Skin {
        base,
        overlay: words.option("overlay", texture).unwrap_or(0),
        turns: words.option("turns", byte).unwrap_or(0) % 4,
        uvs: uvs.as_chunks().0.iter().copied().map(Vec2::from_array).collect(),
        animation: words.option("animation", byte),
        breaks: words.option("breaks", words::yes_or_no).unwrap_or(false),
        flicker: words.option("flicker", flicker),
        wall: words.option("wall", wall),
        opens_with: words.option("opens-with", words::face_id),
        dims: words.list("dims", dimming),
    })))
}

fn wall(word: &str) -> Result<Wall, Cause> {
    let expected = || format!("expected seven numbers with commas, found \"{word}\"");
    let (bytes, strength) = word.rsplit_once(',').ok_or_else(expected)?;
    let bytes = bytes.split(',').map(byte).collect::<Result<Vec<_>, _>>()?;
    let [kind, flags, trigger, animation, key, opacity] =
        bytes.try_into().map_err(|_| expected())?;
    Ok(Wall { kind, flags, trigger, animation, key, opacity, strength: coordinate(strength)? })
}

fn dimming(word: &str) -> Result<(FaceId, [u8; 4]), Cause> {
    let expected = || format!("expected sector/face:N:N:N:N, found \"{word}\"");
    let (face, amounts) = word.split_once(':').ok_or_else(expected)?;
    let amounts = amounts.split(':').map(byte).collect::<Result<Vec<_>, _>>()?;
    Ok((words::face_id(face)?, amounts.try_into().map_err(|_| expected())?))
}

pub fn write_skin(out: &mut Formatter, skin: &Skin) -> fmt::Result {
    write!(out, " texture={}", skin.base)?;
    option(out, "overlay", (skin.overlay != 0).then_some(skin.overlay))?;
    option(out, "turns", (skin.turns != 0).then_some(skin.turns))?;
    option(out, "animation", skin.animation)?;
    flag(out, "breaks", skin.breaks)?;
    if let Some(Flicker { pattern, seconds_per_bit }) = skin.flicker {
        write!(out, " flicker={pattern},{seconds_per_bit}")?;
    }
    if let Some(Wall { kind, flags, trigger, animation, key, opacity, strength }) = skin.wall {
        write!(out, " wall={kind},{flags},{trigger},{animation},{key},{opacity},{strength}")?;
    }
    option(out, "opens-with", skin.opens_with.as_ref().map(face_id))?;
    let dims =
        skin.dims.iter().map(|(lit, [a, b, c, d])| format!("{}:{a}:{b}:{c}:{d}", face_id(lit)));
    option(out, "dims", dims)?;
    option(out, "uv", skin.uvs.iter().flat_map(Vec2::to_array))
}

pub fn read_ids(words: &mut Words) -> Ids {
    Ids {
        own: words.option("id", byte),
        dropped: words.option("drops-id", byte),
        texture: words.option("texture", texture),
        model: words.option("model", byte),
        behaviour: words.option("behaviour", byte),
    }
}

pub fn write_ids(out: &mut Formatter, ids: Ids) -> fmt::Result {
    option(out, "id", ids.own)?;
    option(out, "drops-id", ids.dropped)?;
    option(out, "model", ids.model)?;
    option(out, "behaviour", ids.behaviour)?;
    option(out, "texture", ids.texture)
}

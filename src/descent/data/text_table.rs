//! `bitmaps.bin`, in which the first game's shareware and version 1.0 keep their tables as text.
//!
//! A line that starts with `$` is a directive, and any other names a picture for the last directive.
//! Most numbers are dealt out in the order of the file.

use std::collections::HashMap;
use std::sync::Arc;

use winze_map::descent::{Drop, Job};

use super::models::{self, Model};
use super::{
    Animation, DoorClip, Effect, GameData, MAX_RECORDS, Powerup, Robot, Texture, Weapon, put,
};

/// The name of the table in messages.
const FILE_NAME: &str = "bitmaps.bin";
const MAX_LINES: usize = MAX_RECORDS;
/// On one line. The longest that the games have is of about 50.
const MAX_WORDS: usize = 200;
const MAX_FRAMES: usize = 50;

/// A line's words. One that has only the full game's content still takes its number.
#[derive(Clone, Default)]
struct Line<'a> {
    words: Vec<&'a str>,
    is_absent: bool,
}

impl<'a> Line<'a> {
    /// Where a key is given twice, the later holds.
    fn text(&self, key: &str) -> Option<&'a str> {
        self.words.iter().rev().find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
    }

    fn number(&self, key: &str, usual: f32) -> f32 {
        self.text(key).map_or(usual, figure)
    }

    fn index(&self, key: &str) -> Option<usize> {
        self.text(key)?.parse().ok()
    }

    fn flag(&self, key: &str) -> bool {
        self.number(key, 0.0) != 0.0
    }

    /// A key's value, and the four words after it.
    fn five(&self, key: &str) -> [f32; 5] {
        let from = self.words.iter().skip_while(|word| word.split('=').next() != Some(key));
        let mut values = from.map(|word| figure(word.rsplit('=').next().unwrap_or_default()));
        [(); 5].map(|()| values.next().unwrap_or(0.0))
    }

    fn word(&self, place: usize) -> &'a str {
        self.words.get(place).copied().unwrap_or_default()
    }

    /// The textures of the model that the word at `place` names.
    fn skins_after(&self, place: usize) -> impl Iterator<Item = &'a str> {
        let own = self.words.iter().skip(place + 1).take_while(|word| {
            !["simple_model=", "dead_pof=", "multi_textures"]
                .iter()
                .any(|key| word.starts_with(key))
        });
        own.copied().filter(|word| !word.contains('='))
    }
}

fn figure(word: &str) -> f32 {
    word.parse().ok().filter(|number: &f32| number.is_finite()).unwrap_or(0.0)
}

struct Table<'a, F> {
    data: &'a mut GameData,
    /// Gives a member of the game's archive.
    member: F,
    bitmaps: HashMap<String, usize>,
    /// The pictures that have a texture.
    named_textures: HashMap<String, usize>,
    /// The skin of each effect that a model shows.
    effect_skins: Vec<(usize, usize)>,
    budget: usize,
}

impl GameData {
    /// The bitmaps and samples must have been read. Only the shareware heeds the mark of absence.
    pub(super) fn read_text_table<'b>(
        &mut self,
        text: &str,
        is_shareware: bool,
        member: impl Fn(&str) -> Option<&'b [u8]>,
    ) {
        let named = self.bitmaps.iter().enumerate();
        let bitmaps = named.filter_map(|(number, own)| Some((own.as_ref()?.name.clone(), number)));
        let mut table = Table {
            bitmaps: bitmaps.collect(),
            data: self,
            member,
            named_textures: HashMap::new(),
            effect_skins: Vec::new(),
            budget: models::MAX_WORK_IN_FILE,
        };
        let (text, mut directive) =
            (text.to_ascii_lowercase().replace("\\\n", " "), Line::default());
        for (index, line) in text.lines().enumerate() {
            if index == MAX_LINES {
                let message = format!("the lines past the limit of {MAX_LINES} are left out");
                table.data.add_problem(FILE_NAME, message);
                break;
            }
            let line = line.split(';').next().unwrap_or_default().trim();
            let mut tokens = line.trim_start_matches('@').split_whitespace();
            let words = tokens.by_ref().take(MAX_WORDS).collect();
            if tokens.next().is_some() {
                let message = format!(
                    "line {}: the tokens past the limit of {MAX_WORDS} are left out",
                    index + 1
                );
                table.data.add_problem(FILE_NAME, message);
            }
            let line = Line { words, is_absent: is_shareware && line.starts_with('@') };
            match line.word(0).chars().next() {
                None | Some('!') => {}
                Some('$') => {
                    table.obey(&line);
                    directive = line;
                }
                Some(_) => table.add_picture(&directive, &line),
            }
        }
        for (effect, skin) in table.effect_skins {
            if let Some(effect) = self.effects.get_mut(effect) {
                effect.skin = Some(skin);
            }
        }
        self.report_rejected_records(FILE_NAME);
    }
}

impl<'b, F: Fn(&str) -> Option<&'b [u8]>> Table<'_, F> {
    fn obey(&mut self, line: &Line) {
        match line.word(0) {
            "$robot" => {
                let robot = (!line.is_absent).then(|| self.robot(line));
                self.data.robots.push(robot);
            }
            "$robot_ai" => self.read_conduct(line),
            "$weapon" | "$weapon_unused" => self.data.weapons.push(Weapon {
                damage: line.five("strength"),
                speed: line.five("speed"),
                blast_radius: line.number("damage_radius", 0.0),
                homes: line.flag("homing"),
                firing_sound: line.index("flash_sound"),
                wall_sound: line.index("wall_hit_sound"),
            }),
            "$powerup" | "$powerup_unused" => self.data.powerups.push(Powerup {
                sprite: line.index("vclip_num"),
                sound: line.index("hit_sound"),
                radius: line.number("size", 3.0),
            }),
            "$object" if line.text("type") == Some("controlcen") => {
                let wreck = line.words.iter().position(|word| word.starts_with("dead_pof="));
                let dead = wreck.and_then(|place| self.add_model(line, place, None));
                self.data.reactors = vec![self.add_model(line, 1, dead)];
            }
            "$sound" if !line.is_absent => {
                let name = line.words.last().and_then(|file| file.split('.').next());
                let mut samples = self.data.samples.iter();
                let sample = samples.position(|own| own.as_ref().map(|own| &own.name[..]) == name);
                put(
                    &mut self.data.sounds,
                    line.word(1).parse().unwrap_or(usize::MAX),
                    sample,
                    &mut self.data.rejected_indexes,
                );
            }
            _ => {}
        }
    }

    fn robot(&mut self, line: &Line) -> Robot {
        let byte = |key| line.number(key, 0.0) as u8;
        let (most, chance) = (byte("contains_count"), byte("contains_prob"));
        Robot {
            model: self.add_model(line, 1, None),
            weapon: Some(line.index("weapon_type").unwrap_or(0)),
            drops: Drop::new(line.flag("contains_type"), byte("contains_id"), most, chance),
            strength: line.number("strength", 10.0),
            score: line.number("score_value", 1000.0) as u32,
            mass: line.number("mass", 4.0),
            job: Job::first_of([(Job::Boss, byte("boss")), (Job::Claws, byte("attack_type"))]),
            sounds: [line.index("see_sound").or(Some(170)), line.index("exp2_sound")],
            ..Robot::default()
        }
    }

    fn read_conduct(&mut self, line: &Line) {
        let id = line.word(1).parse().unwrap_or(usize::MAX);
        let Some(Some(robot)) = self.data.robots.get_mut(id) else { return };
        let five = |group: usize| [0, 1, 2, 3, 4].map(|at| figure(line.word(2 + 5 * group + at)));
        robot.view_cosine = five(0).map(|degrees| libm::cosf(degrees.to_radians()));
        robot.reload = five(1);
        robot.burst = five(2).map(|shots| shots as u8);
        robot.turn_time = five(3);
        robot.speed = five(6);
        robot.standoff = five(7);
    }

    /// The model that the word at `place` names.
    fn add_model(&mut self, line: &Line, place: usize, dead: Option<usize>) -> Option<usize> {
        let name = line.word(place).rsplit('=').next()?;
        let read = match (self.member)(name) {
            Some(bytes) => {
                Model::read_pof(bytes, &mut self.budget).map_err(|fault| fault.to_string())
            }
            None => Err("is missing".into()),
        };
        let model = self.data.note(&winze_map::printable(name), read)?;
        let first_skin = self.data.skin_pointers.len();
        for word in line.skins_after(place) {
            let effect = word.strip_prefix('%').and_then(|number| number.parse().ok());
            let known = self.effect_skins.iter().find(|known| Some(known.0) == effect);
            let skin = known.map_or(self.data.skins.len(), |known| known.1);
            if skin == self.data.skins.len() {
                self.data.skins.push(self.frames(word).first().copied().unwrap_or(0));
                self.effect_skins
                    .extend(effect.filter(|&effect| effect < 256).map(|effect| (effect, skin)));
            }
            self.data.skin_pointers.push(skin);
        }
        self.data.models.push(Some(Arc::new(Model { first_skin, dead, ..model })));
        Some(self.data.models.len() - 1)
    }

    /// The bitmaps of `x.bbm` or `x.abm`.
    fn frames(&self, file: &str) -> Vec<usize> {
        match file.split_once('.') {
            Some((name, "abm")) => (0..MAX_FRAMES)
                .map_while(|frame| self.bitmaps.get(&format!("{name}#{frame}")).copied())
                .collect(),
            Some((name, _)) => Vec::from_iter(self.bitmaps.get(name).copied()),
            None => Vec::new(),
        }
    }

    fn add_texture(&mut self, bitmap: Option<usize>, harms: bool) -> usize {
        let number = self.data.textures.len();
        let texture = Texture { bitmap: bitmap.unwrap_or(0), harms, ..Texture::default() };
        put(&mut self.data.textures, number, texture, &mut self.data.rejected_indexes);
        number
    }

    fn add_picture(&mut self, directive: &Line, line: &Line) {
        let is_absent = line.is_absent || directive.is_absent;
        let bitmaps = if is_absent { Vec::new() } else { self.frames(line.word(0)) };
        let stem = winze_map::names::stem(line.word(0));
        if bitmaps.len() == MAX_FRAMES && self.bitmaps.contains_key(&format!("{stem}#{MAX_FRAMES}"))
        {
            let message =
                format!("the frames of {stem} past the limit of {MAX_FRAMES} are left out");
            self.data.add_problem(FILE_NAME, message);
        }
        let (first, harms) = (bitmaps.first().copied(), line.number("damage", 0.0) > 0.0);
        let clip = directive.index("clip_num").unwrap_or(usize::MAX);
        let (seconds, sound) = (directive.number("time", 1.0), directive.index("sound_num"));
        let animation = Animation { bitmaps, seconds, sound };
        match directive.word(0) {
            "$textures" => {
                let texture = self.add_texture(first, harms);
                self.named_textures.entry(line.word(0).into()).or_insert(texture);
            }
            "$vclip" => {
                put(&mut self.data.sprites, clip, animation, &mut self.data.rejected_indexes)
            }
            "$eclip" => {
                let is_on_walls = !directive.flag("obj_eclip") && !directive.flag("crit_flag");
                let texture = is_on_walls.then(|| self.add_texture(first, harms));
                let broken =
                    directive.text("dest_bm").map(|name| self.texture_called(name, is_absent));
                let critical = directive.index("crit_clip");
                put(
                    &mut self.data.effects,
                    clip,
                    Effect { animation, texture, skin: None, critical, broken },
                    &mut self.data.rejected_indexes,
                );
            }
            "$wclip" => {
                let mut frames = animation.bitmaps.into_iter();
                let mut textures = vec![self.add_texture(frames.next(), false)];
                textures.extend(frames.map(|bitmap| self.add_texture(Some(bitmap), false)));
                let door = DoorClip {
                    textures,
                    sounds: ["open_sound", "close_sound"].map(|key| directive.index(key)),
                    is_base: directive.flag("tmap1_flag"),
                    is_secret: directive.flag("hidden"),
                };
                put(&mut self.data.doors, clip, door, &mut self.data.rejected_indexes);
            }
            _ => {}
        }
    }

    /// It is given a number if it has none yet.
    fn texture_called(&mut self, name: &str, is_absent: bool) -> usize {
        if let Some(&known) = self.named_textures.get(name) {
            return known;
        }
        let bitmap = self.frames(name).first().copied().filter(|_| !is_absent);
        let texture = self.add_texture(bitmap, false);
        self.named_textures.insert(name.into(), texture);
        texture
    }
}

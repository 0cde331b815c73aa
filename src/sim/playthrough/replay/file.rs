//! A replay's outside: a line with the version, and then chunks that are only ever added.

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;
use winze_map::printable;
use winze_mission::Mission;
use xxhash_rust::xxh3::xxh3_64;

use super::{Head, KEYFRAME_INTERVAL, Keyframe, Note, Span};
use crate::Rules;
use crate::game::Game;
use crate::playthrough::{Campaign, Playthrough, deflated};

pub const SIGNATURE: &str = "winze-replay ";
const VERSION: u32 = 1;
/// A chunk's checksum, its length, its ticks and its kind.
const CHUNK_HEADER: usize = 4 + 4 + 2 + 1;

pub(super) const HEAD: u8 = b'H';
pub(super) const MAP: u8 = b'M';
pub(super) const KEYFRAME: u8 = b'K';
pub(super) const NOTES: u8 = b'N';
pub(super) const SPAN: u8 = b'S';

pub(super) fn first_line() -> Vec<u8> {
    format!("{SIGNATURE}{VERSION}\n").into_bytes()
}

/// `ticks` is 0 but for a span.
pub(super) fn chunk(kind: u8, ticks: u32, payload: &[u8]) -> Vec<u8> {
    let (length, ticks) = ((payload.len() as u32).to_le_bytes(), (ticks as u16).to_le_bytes());
    let checked = [&length[..], &ticks, &[kind], payload].concat();
    [&(xxh3_64(&checked) as u32).to_le_bytes(), &checked[..]].concat()
}

/// The same replay, after `edit` has been given each chunk's kind and its unpacked payload.
#[cfg(any(test, feature = "testing"))]
pub fn rewritten(bytes: &[u8], mut edit: impl FnMut(u8, &mut Vec<u8>)) -> Vec<u8> {
    let (mut output, mut rest) = (first_line(), &bytes[first_line().len()..]);
    while let Some((header, after)) = rest.split_first_chunk::<CHUNK_HEADER>() {
        let packed;
        (packed, rest) = after.split_at(number(&header[4..8]) as usize);
        let mut payload = deflated::inflate(packed).expect("it is whole");
        edit(header[10], &mut payload);
        let packed = winze_platform::jobs::block_on(deflated::deflate(&payload));
        output.extend(chunk(header[10], number(&header[8..10]), &packed));
    }
    output
}

/// The lowest byte comes first.
fn number(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |sum, &byte| sum << 8 | u32::from(byte))
}

/// A keyframe, and the spans up to the next.
pub(super) struct Block {
    /// In the replay's ticks.
    pub ticks: Range<u32>,
    /// Its place among the replay's maps.
    pub map: usize,
    keyframe: Range<usize>,
    /// With the number of ticks in each.
    spans: Vec<(u32, Range<usize>)>,
}

/// A replay's bytes, and where each part is. Its ticks are counted from its start, through all its levels.
pub struct Replay {
    /// How messages name it.
    pub name: String,
    pub head: Head,
    /// Why it ends early, if it does.
    pub damage: Option<String>,
    bytes: Vec<u8>,
    maps: Vec<Range<usize>>,
    /// There is at least one.
    pub(super) blocks: Vec<Block>,
    /// With the tick that their own are counted from.
    notes: Vec<(u32, Range<usize>)>,
}

impl Replay {
    /// Checks every chunk, but unpacks only the head. What comes before a damaged chunk is kept.
    pub fn read(name: &str, bytes: Vec<u8>) -> Result<Self, String> {
        let refuse = |cause: &str| format!("{name}: {cause}");
        let rest =
            bytes.strip_prefix(SIGNATURE.as_bytes()).ok_or_else(|| refuse("is not a replay"))?;
        let line = rest.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let mut offset = SIGNATURE.len() + line.len() + 1;
        match str::from_utf8(line).ok().and_then(|version| version.parse().ok()) {
            Some(VERSION) => {}
            Some(newer @ 1..) => {
                return Err(refuse(&format!(
                    "is a version {newer} replay, which needs a newer Winze; this one reads version {VERSION}"
                )));
            }
            _ => return Err(refuse("is damaged: its first line has no version")),
        }
        let mut replay = Self {
            name: name.into(),
            head: Head::default(),
            damage: None,
            bytes,
            maps: Vec::new(),
            blocks: Vec::new(),
            notes: Vec::new(),
        };
        while offset < replay.bytes.len() && replay.damage.is_none() {
            match replay.take_chunk(offset) {
                Ok(next) => offset = next,
                Err(cause) => replay.damage = Some(refuse(&format!("byte {offset}: {cause}"))),
            }
        }
        if replay.blocks.is_empty() {
            return Err(replay.damage.unwrap_or_else(|| refuse("ends before play begins")));
        }
        Ok(replay)
    }

    /// Gives the offset of the next.
    fn take_chunk(&mut self, offset: usize) -> Result<usize, String> {
        const CUT_SHORT: &str = "it has been cut short";
        let header = self.bytes[offset..].first_chunk::<CHUNK_HEADER>().ok_or(CUT_SHORT)?;
        let [checksum, length, ticks] = [0..4, 4..8, 8..10].map(|part| number(&header[part]));
        let (kind, start) = (header[10], offset + CHUNK_HEADER);
        let payload = start..start.saturating_add(length as usize);
        if xxh3_64(self.bytes.get(offset + 4..payload.end).ok_or(CUT_SHORT)?) as u32 != checksum {
            return Err("it is damaged: a checksum does not match".into());
        }
        let (now, next) = (self.ticks(), payload.end);
        match (kind, self.blocks.last_mut()) {
            (HEAD, None) => {
                let head: Head = deflated::to_value(&self.bytes[payload])?;
                self.head = Head { title: printable(&head.title), ..head };
            }
            (MAP, _) => self.maps.push(payload),
            (KEYFRAME, _) if !self.maps.is_empty() => {
                let (ticks, map) = (now..now, self.maps.len() - 1);
                self.blocks.push(Block { ticks, map, keyframe: payload, spans: Vec::new() });
            }
            (NOTES, _) => self.notes.push((now, payload)),
            (SPAN, Some(block))
                if now - block.ticks.start + ticks <= KEYFRAME_INTERVAL && now < 1 << 31 =>
            {
                block.ticks.end += ticks;
                block.spans.push((ticks, payload));
            }
            (HEAD | KEYFRAME | SPAN, _) => {
                return Err("it is damaged: a part is out of place".into());
            }
            _ => {}
        }
        Ok(next)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn ticks(&self) -> u32 {
        self.blocks.last().map_or(0, |block| block.ticks.end)
    }

    /// Where one level ends and another begins, a tick is the last of the first.
    pub(super) fn block_at(&self, tick: u32) -> usize {
        let later = self.blocks.partition_point(|block| block.ticks.start < tick);
        if tick >= self.ticks() { self.blocks.len() - 1 } else { later.saturating_sub(1) }
    }

    /// Which of its maps is played at a tick.
    pub fn map_at(&self, tick: u32) -> usize {
        self.blocks[self.block_at(tick)].map
    }

    pub(super) fn damaged(&self, tick: u32) -> impl Fn(String) -> String {
        move |cause| format!("{}: is damaged at tick {tick}: {cause}", self.name)
    }

    /// Loads the level that is played at a tick. Its game has not begun.
    pub async fn stage(&self, tick: u32) -> Result<Playthrough, String> {
        let packed = deflated::to_value(&self.bytes[self.maps[self.map_at(tick)].clone()]);
        let mission = Mission::unpack(packed.map_err(self.damaged(tick))?);
        let level =
            mission.load_async(0).await.map_err(|error| self.damaged(tick)(error.to_string()))?;
        let game = Game::new(Arc::new(level), Rules::default());
        Ok(Playthrough { campaign: Campaign::at(mission, 0), game, shows_guide: false })
    }

    pub(super) fn keyframe(&self, block: &Block) -> Result<Keyframe, String> {
        deflated::to_value(&self.bytes[block.keyframe.clone()])
            .map_err(self.damaged(block.ticks.start))
    }

    /// With the number of ticks in each.
    pub(super) fn spans(&self, block: &Block) -> Result<Vec<(u32, Span)>, String> {
        let read = |(ticks, payload): &(u32, Range<usize>)| {
            let bytes = deflated::inflate(&self.bytes[payload.clone()])?;
            Ok((*ticks, postcard::from_bytes(&bytes).map_err(|cause| cause.to_string())?))
        };
        let spans: Result<_, String> = block.spans.iter().map(read).collect();
        spans.map_err(self.damaged(block.ticks.start))
    }

    /// In order, each with its tick. Those that cannot be read are left out.
    pub fn notes(&self) -> Vec<(u32, Note)> {
        let mut notes = Vec::new();
        for (start, payload) in &self.notes {
            let stored: Vec<(u32, Value)> =
                deflated::to_value(&self.bytes[payload.clone()]).unwrap_or_default();
            for (tick, note) in stored {
                let note = match serde_json::from_value(note) {
                    Ok(Note::Roster(roster)) => Note::Roster(roster.tidied()),
                    Ok(Note::Chat(line)) => Note::Chat(line.tidied()),
                    Ok(note) => note,
                    Err(_) => continue,
                };
                notes.push((start.saturating_add(tick).min(self.ticks()), note));
            }
        }
        notes.sort_by_key(|note| note.0);
        notes
    }
}

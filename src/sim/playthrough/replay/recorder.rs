//! Makes a replay's bytes. It plays the game again for itself, so that it can do that in a job.

use std::io;
use std::sync::Arc;

use winze_platform::jobs;

use super::file::{self, HEAD, KEYFRAME, MAP, NOTES, SPAN};
use super::{
    Entry, FRAME_INTERVAL, Head, KEYFRAME_INTERVAL, Keyframe, Note, SPAN_TICKS, Span,
    UNVERIFIED_HASH, events,
};
use crate::game::{Game, simulation_id};
use crate::playthrough::{Playthrough, deflated};
use crate::track::Frame;
use crate::{Commands, Event, Notice, packing};

pub struct Recorder {
    /// Of the level that is being played.
    head: Head,
    /// `None` until play begins.
    game: Option<Game>,
    /// The index of that game's level in its mission.
    level_index: usize,
    /// The track's last.
    frame: Frame,
    since_keyframe: u32,
    span: Span,
    commands: Vec<Commands>,
    /// With the ticks since the span began.
    notes: Vec<(u32, Note)>,
    /// The level's chunk, and all the chunks since play last began or jumped.
    map: Vec<u8>,
    flight: Vec<u8>,
    /// What has yet to be taken.
    output: Vec<u8>,
}

impl Recorder {
    /// `recorded_at` is in milliseconds since 1970.
    pub fn new(recorded_at: u64) -> Self {
        Self {
            head: Head { simulation: simulation_id(), recorded_at, ..Head::default() },
            game: None,
            level_index: 0,
            frame: Frame::default(),
            since_keyframe: 0,
            span: Span::default(),
            commands: Vec::new(),
            notes: Vec::new(),
            map: Vec::new(),
            flight: Vec::new(),
            output: Vec::new(),
        }
    }

    /// The bytes that have been made since this was last asked. They end with a whole chunk.
    pub fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.output)
    }

    /// Fails if the entry needs a chunk that is too large to be read.
    pub async fn add(&mut self, entry: Entry) -> io::Result<()> {
        match entry {
            Entry::Start(playthrough, player) => {
                self.head.player = player;
                self.start(&playthrough).await?
            }
            Entry::Tick(commands) => self.tick(*commands).await?,
            Entry::Roster(roster) => self.note(Note::Roster(Arc::unwrap_or_clone(roster))),
            Entry::Chat(line) => self.note(Note::Chat(line)),
        }
        jobs::checkpoint().await;
        Ok(())
    }

    /// Adds a keyframe of `start`, and the commands of at most [`KEYFRAME_INTERVAL`] ticks without
    /// stepping them. Those ticks have no hash and no track.
    pub(super) async fn add_unverified(
        &mut self,
        start: &Playthrough,
        ticks: &[Commands],
    ) -> io::Result<()> {
        self.start(start).await?;
        for span_ticks in ticks.chunks(SPAN_TICKS as usize) {
            self.write_span(span_ticks, UNVERIFIED_HASH).await;
        }
        Ok(())
    }

    fn note(&mut self, note: Note) {
        self.notes.push((self.commands.len() as u32, note));
    }

    async fn opening(&self, won_at: Option<u64>) -> io::Result<Vec<u8>> {
        let head = Head { won_at, ..self.head.clone() };
        let head = deflated::try_from_value("the replay's header", &head).await?;
        Ok([file::first_line(), file::chunk(HEAD, 0, &head)].concat())
    }

    async fn start(&mut self, Playthrough { campaign, game, .. }: &Playthrough) -> io::Result<()> {
        self.end_span().await?;
        let digest = campaign.mission.level_digest(campaign.number);
        // Two levels with the same text may differ in their textures, which the digest omits.
        let is_new_map = self.game.is_none()
            || digest != self.head.level_digest
            || (game.mine().is_some() && campaign.number != self.level_index);
        self.level_index = campaign.number;
        self.head.title = game.level().map().title().into();
        (self.head.mode, self.head.level_digest) = (game.rules().mode, digest);
        if self.game.is_none() {
            self.output = self.opening(None).await?;
        }
        if is_new_map {
            let level = campaign.mission.pack_level(campaign.number);
            let packed = deflated::try_from_value("the level and its textures", &level).await?;
            self.map = file::chunk(MAP, 0, &packed);
            self.output.extend(&self.map);
        }
        if is_new_map || self.game.as_ref().is_some_and(|before| game.tick() < before.tick()) {
            self.note(Note::Level);
        }
        self.flight.clear();
        self.game = Some(game.unpiloted());
        self.keyframe(true).await
    }

    fn write(&mut self, kind: u8, ticks: u32, payload: &[u8]) {
        let chunk = file::chunk(kind, ticks, payload);
        self.flight.extend(&chunk);
        self.output.extend(chunk);
    }

    /// The track starts afresh there too.
    async fn keyframe(&mut self, is_cut: bool) -> io::Result<()> {
        let Some(game) = &mut self.game else { return Ok(()) };
        let keyframe = Keyframe { is_cut, hash: game.hash(), game: game.to_fields()? };
        (self.frame, self.since_keyframe) = (Frame::default(), 0);
        self.span.frames = vec![game.write_frame(&mut self.frame)];
        self.write(KEYFRAME, 0, &deflated::try_from_value("a keyframe", &keyframe).await?);
        Ok(())
    }

    async fn tick(&mut self, commands: Commands) -> io::Result<()> {
        if self.since_keyframe == KEYFRAME_INTERVAL {
            self.end_span().await?;
            self.keyframe(false).await?;
        }
        let Some(game) = &mut self.game else { return Ok(()) };
        game.follow(&commands);
        self.commands.push(commands);
        self.since_keyframe += 1;
        if self.since_keyframe.is_multiple_of(FRAME_INTERVAL) {
            self.span.frames.push(game.write_frame(&mut self.frame));
        }
        for &event in game.events() {
            self.span.events.push((game.tick() as u32, events::to_json(game, event)));
            let marks = marks_of(game, event).into_iter().flatten();
            self.notes.extend(marks.map(|mark| (self.commands.len() as u32, mark)));
        }
        if self.since_keyframe.is_multiple_of(SPAN_TICKS) {
            self.end_span().await?;
        }
        Ok(())
    }

    /// Makes chunks of all that has been added.
    pub async fn end_span(&mut self) -> io::Result<()> {
        let Some(game) = &mut self.game else { return Ok(()) };
        if self.frame.tick != game.tick() as u32 {
            self.span.frames.push(game.write_frame(&mut self.frame));
        }
        let (hash, ticks) = (game.hash(), std::mem::take(&mut self.commands));
        if !self.notes.is_empty() {
            let notes = std::mem::take(&mut self.notes);
            self.write(NOTES, 0, &deflated::try_from_value("a span's notes", &notes).await?);
        }
        if !ticks.is_empty() {
            self.write_span(&ticks, hash).await;
        }
        Ok(())
    }

    async fn write_span(&mut self, ticks: &[Commands], hash: u64) {
        let commands = packing::pack(ticks.iter().map(|commands| &commands[..]));
        let span = Span { commands, hash, ..std::mem::take(&mut self.span) };
        let bytes = postcard::to_allocvec(&span).expect("it is plain data");
        self.write(SPAN, ticks.len() as u32, &deflated::deflate(&bytes).await);
    }

    /// The flight through the present level as a replay by itself. It has been won in the game's tick `won_at`.
    pub async fn flight(&mut self, won_at: u64) -> io::Result<Vec<u8>> {
        self.end_span().await?;
        Ok([&self.opening(Some(won_at)).await?[..], &self.map, &self.flight].concat())
    }
}

fn marks_of(game: &Game, event: Event) -> [Option<Note>; 2] {
    match event {
        Event::RobotDestroyed { by, .. } | Event::ReactorDestroyed { by, .. } => {
            [Some(Note::Kill(by)), None]
        }
        Event::Told(player, Notice::AlarmRaised) => [Some(Note::Call(player)), None],
        Event::ShipDestroyed { player, by, .. } => {
            [Some(Note::Death(player)), by.filter(|&by| by != player).map(Note::Kill)]
        }
        Event::SoldierFell { player, .. } => {
            [Some(Note::Death(player)), Some(Note::Kill(game.player_count() - 1 - player))]
        }
        _ => [None, None],
    }
}

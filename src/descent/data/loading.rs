//! Reads one edition's data files into a [`GameData`].

use std::collections::HashMap;
use std::sync::Arc;

use winze_map::descent::Edition;
use winze_map::{decode, files};

use super::bitmaps::{self, Bitmap, HeaderKind, Palette};
use super::samples::{self, Sample};
use super::{GameData, MAX_RECORDS};
use crate::bytes::{Fault, Reader};
use crate::{archive, briefing};

/// The palette that every edition of Descent II has.
pub const USUAL_PALETTE: &str = "groupa";
/// A first number in the first game's PIG that is larger than this is an offset, and not a count.
const MOST_BITMAPS: i32 = 1800;
const SHAREWARE_BITMAPS: usize = 1200;

/// Whether a file of this name may be one that the games keep their data in.
pub fn is_data_file(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    matches!(files::extension(&name).as_str(), "pig" | "s11" | "s22")
        || ["descent.hog", "descent2.hog", "d2demo.hog", "descent2.ham", "d2demo.ham"]
            .contains(&&*name)
}

/// Checks the structure of a data file, or of a mission's replacement for some of the data.
pub fn validate_data_file(name: &str, bytes: &[u8]) -> Result<(), Fault> {
    let mut data = GameData::default();
    match files::extension(name).as_str() {
        "hog" => archive::read(bytes).map(drop),
        "pig" if name.eq_ignore_ascii_case("descent.pig") => read_descent_1_pig(bytes).map(drop),
        "pig" => bitmaps::read_pig(bytes).map(drop),
        "s11" | "s22" => Reader::new(bytes, "the sounds").signature("DSND"),
        _ if is_data_file(name) => data.read_ham(name, bytes).map(drop),
        _ => data.apply_extra(name, bytes, true),
    }
}

/// The bitmaps and the samples of a file that is laid out as the first game's PIG is.
pub(super) type PigContent = (Vec<Result<Bitmap, Fault>>, Vec<Result<Sample, Fault>>);

pub(super) fn read_descent_1_pig(bytes: &[u8]) -> Result<PigContent, Fault> {
    let mut file = Reader::new(bytes, "the list of bitmaps");
    if let Some(offset) = directory_offset(bytes) {
        file = file.at(offset, "the list of bitmaps")?;
    }
    let bitmap_count = file.count_up_to("bitmaps", HeaderKind::Descent1 as usize, MAX_RECORDS)?;
    let sound_count = file.count_up_to("sounds", samples::HEADER_SIZE, MAX_RECORDS)?;
    let bitmaps = file.records(bitmap_count, HeaderKind::Descent1 as usize)?;
    let sounds = file.records(sound_count, samples::HEADER_SIZE)?;
    Ok((
        bitmaps::read_all(bitmaps, HeaderKind::Descent1, &file),
        samples::read_all(sounds, Sample::USUAL_RATE, &file),
    ))
}

/// Whether a `descent.pig` that starts with `head` is the shareware's.
pub fn is_shareware_pig(head: &[u8]) -> bool {
    Reader::new(head, "").i32().is_ok_and(|count| (count as usize) < SHAREWARE_BITMAPS)
}

/// From version 1.4 on, the tables come first.
fn directory_offset(pig: &[u8]) -> Option<i32> {
    Reader::new(pig, "").i32().ok().filter(|&first| first > MOST_BITMAPS)
}

impl GameData {
    /// `open` gives a file by its name in lower case. What cannot be read is noted, and left out.
    pub fn read(
        edition: Edition,
        palette: &str,
        open: impl Fn(&str) -> Result<Vec<u8>, String>,
    ) -> Self {
        let mut data = Self { edition: Some(edition), ..Self::default() };
        let stem = match edition {
            Edition::Shareware | Edition::Descent1 => "descent",
            Edition::Demo => "d2demo",
            Edition::Descent2 => "descent2",
        };
        let hog = format!("{stem}.hog");
        let bytes = data.note(&hog, open(&hog));
        let archive = bytes.as_ref().and_then(|bytes| data.note(&hog, archive::read(bytes)));
        let mut members = HashMap::new();
        if let Some(archive) = archive {
            data.note(&hog, archive.damage.map_or(Ok(()), Err));
            let whole = archive.members.into_iter().filter_map(|member| {
                Some((decode(member.name).to_ascii_lowercase(), member.content.ok()?))
            });
            members.extend(whole);
        }
        let member = |name: &str| members.get(name).copied();

        let has_own_palette =
            edition == Edition::Descent2 && member(&format!("{palette}.256")).is_some();
        let palette = match edition.is_descent_2() {
            false => "palette",
            true if has_own_palette => palette,
            true => USUAL_PALETTE,
        };
        let colours = member(&format!("{palette}.256")).ok_or(format!("has no {palette}.256"));
        let colours =
            colours.and_then(|bytes| Palette::read(bytes).map_err(|fault| fault.to_string()));
        data.palette = if bytes.is_some() { data.note(&hog, colours).map(Arc::new) } else { None };
        match edition {
            Edition::Shareware | Edition::Descent1 => data.read_descent_1(&open, member),
            Edition::Demo => data.read_descent_2(&open, stem, stem),
            Edition::Descent2 => data.read_descent_2(&open, stem, palette),
        };
        data
    }

    fn read_descent_1<'a>(
        &mut self,
        open: &impl Fn(&str) -> Result<Vec<u8>, String>,
        member: impl Fn(&str) -> Option<&'a [u8]>,
    ) -> Option<()> {
        const PIG: &str = "descent.pig";
        let pig = self.note(PIG, open(PIG))?;
        let (bitmaps, samples) = self.note(PIG, read_descent_1_pig(&pig))?;
        self.keep_bitmaps(PIG, bitmaps);
        self.keep_samples(PIG, samples);
        if directory_offset(&pig).is_some() {
            let read = self.read_descent_1_tables(PIG, &pig);
            return self.note(PIG, read);
        }
        let text = (member("bitmaps.tbl").map(|text| decode(text).into_owned()))
            .or(member("bitmaps.bin").map(briefing::unscramble));
        let text = self.note("descent.hog", text.ok_or("has no bitmaps.bin"))?;
        self.read_text_table(&text, self.edition == Some(Edition::Shareware), member);
        Some(())
    }

    fn read_descent_2(
        &mut self,
        open: &impl Fn(&str) -> Result<Vec<u8>, String>,
        stem: &str,
        pig_stem: &str,
    ) -> Option<()> {
        let (pig, ham) = (format!("{pig_stem}.pig"), format!("{stem}.ham"));
        let bytes = self.note(&pig, open(&pig));
        let bitmaps = bytes.and_then(|bytes| self.note(&pig, bitmaps::read_pig(&bytes)));
        self.keep_bitmaps(&pig, bitmaps.unwrap_or_default());

        let bytes = self.note(&ham, open(&ham))?;
        let read = self.read_ham(&ham, &bytes);
        let (name, samples) = if let Some(offset) = self.note(&ham, read)? {
            let file = Reader::new(&bytes, "the tables").at(offset, "the sounds");
            (ham, file.and_then(|mut file| samples::read_list(&mut file, Sample::USUAL_RATE)))
        } else {
            let [finer, usual] = [("s22", 2), ("s11", 1)]
                .map(|(ending, times)| (format!("{stem}.{ending}"), times * Sample::USUAL_RATE));
            let ((name, rate), bytes) = match open(&finer.0) {
                Ok(bytes) => (finer, bytes),
                Err(_) => (usual.clone(), self.note(&usual.0, open(&usual.0))?),
            };
            let mut file = Reader::new(&bytes, "the sounds");
            let head = file.signature("DSND").and_then(|()| file.skip(4));
            (name, head.and_then(|()| samples::read_list(&mut file, rate)))
        };
        let samples = self.note(&name, samples)?;
        self.keep_samples(&name, samples);
        Some(())
    }

    fn keep_bitmaps(&mut self, file: &str, bitmaps: Vec<Result<Bitmap, Fault>>) {
        let kept = bitmaps.into_iter().map(|bitmap| self.note(file, bitmap).map(Arc::new));
        self.bitmaps = [None].into_iter().chain(kept).collect();
    }

    fn keep_samples(&mut self, file: &str, samples: Vec<Result<Sample, Fault>>) {
        self.samples =
            samples.into_iter().map(|sample| self.note(file, sample).map(Arc::new)).collect();
    }
}

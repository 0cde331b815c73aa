//! Edits of the mine as a whole.

use winze_map::descent::Edition;
use winze_map::{Item, KindsFile, Map, Variant, printable};
use winze_world::FaceId;

use super::Refusal;

/// `None` is the usual, for each.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(strum::VariantNames, strum::IntoStaticStr))]
pub enum Setting {
    Title(String),
    /// In seconds, at each difficulty.
    Countdown(Option<[f32; 5]>),
    ReactorStrength(Option<f32>),
    ReactorOpens(Vec<FaceId>),
    Par(Option<f32>),
    Gloom(Option<f32>),
    KeepTo(Option<Edition>),
    Kinds(Option<KindsFile>),
}

pub fn set(map: &mut Map, setting: &Setting) -> Result<(), Refusal> {
    match *setting {
        Setting::Title(ref title) => map.title = printable(title.trim()),
        Setting::Countdown(seconds) => map.countdown = seconds,
        Setting::ReactorStrength(strength) => map.reactor_strength = strength,
        Setting::ReactorOpens(ref faces) => {
            faces
                .iter()
                .try_for_each(|&own| map.check_face(own))
                .map_err(|error| error.to_string())?;
            map.reactor_opens.clone_from(faces);
        }
        Setting::Par(seconds) => map.par = seconds,
        Setting::Gloom(distance) => map.gloom = distance,
        Setting::KeepTo(edition) => map.keeps_to = edition,
        Setting::Kinds(ref file) => return change_kinds(map, file.clone(), &[]),
    }
    Ok(())
}

/// Each robot keeps the name of its kind, unless `replacements` pairs that with another name.
pub fn change_kinds(
    map: &mut Map,
    file: Option<KindsFile>,
    replacements: &[(String, String)],
) -> Result<(), Refusal> {
    if map.origin.is_some() {
        return Err("a level of Descent's has that game's robots".into());
    }
    let old = Map { kinds_file: std::mem::replace(&mut map.kinds_file, file), ..Map::default() };
    let new = Map { kinds_file: map.kinds_file.clone(), ..Map::default() };
    let renamed = |variant: Variant| {
        let name = old.variant_name(variant);
        let name = replacements.iter().find(|pair| pair.0 == name).map_or(name, |pair| &pair.1);
        let found = new.variants().find(|own| own.0 == name).map(|own| own.1);
        found.ok_or_else(|| format!("the mine has robots of the kind {name}, which would be gone"))
    };
    let rename = |item: &mut Item, number: &mut Option<u8>| {
        match item {
            Item::Robot(kind) => (*kind, *number) = renamed((*kind, *number))?,
            _ => *number = None,
        }
        Ok::<(), Refusal>(())
    };
    for thing in &mut map.things {
        let mut ids = winze_map::descent::Ids { own: thing.ids.own, ..Default::default() };
        rename(&mut thing.item, &mut ids.own)?;
        if let Some((item, _)) = &mut thing.drops {
            ids.dropped = thing.ids.dropped;
            rename(item, &mut ids.dropped)?;
        }
        thing.ids = ids;
    }
    for sector in &mut map.sectors {
        let variants = sector.variants().map(renamed).collect::<Result<Vec<_>, _>>()?;
        sector.set_variants(&variants, |kind| kind as u8);
    }
    Ok(())
}

//! Puts damaged files of Descent's data through all that a player who has them would.

use std::sync::Arc;

use winze_descent::data::testing;
use winze_descent::testing::{
    AHEAD, BLASTABLE, DOOR, LevelFile, POWERUP, REACTOR, ROBOT, Wall, hog, zip,
};
use winze_map::descent::Edition;
use winze_mission::{Library, Mission};
use winze_platform::jobs;
use winze_scene::assets::{Assets, LightDetail, Scenery};
use winze_sim::game::{Game, PilotKind};

/// Each reader, as `scripts/fuzz` names it.
pub const READERS: [&str; 5] = ["pig", "ham", "table", "extras", "zip"];

/// The files that one reader is given, each of which is whole.
fn files(reader: &str) -> Vec<(Edition, &'static str, Vec<u8>)> {
    let of = |edition, files: testing::Files, index: usize| {
        (edition, files[index].0, files[index].1.clone())
    };
    let own = |name, bytes| (Edition::Descent2, name, bytes);
    let (first, second, shareware) = (Edition::Descent1, Edition::Descent2, Edition::Shareware);
    match reader {
        "pig" => vec![
            of(first, testing::descent_1(), 1),
            of(shareware, testing::shareware(), 1),
            of(second, testing::descent_2(), 1),
            of(second, testing::descent_2(), 3),
        ],
        "ham" => vec![of(second, testing::descent_2(), 2)],
        "table" => vec![of(shareware, testing::shareware(), 0)],
        "extras" => vec![
            own("a.pog", testing::pog(1, testing::plain("", 2))),
            own("a.dtx", testing::pig(&[testing::plain("red", 2)], &[1, 2], 4)),
            own("a.hxm", testing::hxm()),
            own("m.ham", testing::mission_ham()),
            own("m.tex", b"$S1\n$C2\n;no\nGo\\\nin.\n$P\n$$\t5\n$S2\nOut.".into()),
            own("m.txb", b"\x3d\x20\xf8\n\x25\x8c".into()),
        ],
        _ => vec![own(
            "m.zip",
            zip(&[("in/m.mn2", b"num_levels=1\na.rl2"), ("in/a.rl2", &level(2).bytes())]),
        )],
    }
}

/// Inputs to start from. The first byte of each says which file the rest is.
pub fn seeds(reader: &str) -> Vec<Vec<u8>> {
    (0..).zip(files(reader)).map(|(number, (.., bytes))| [vec![number], bytes].concat()).collect()
}

fn level(game: u8) -> LevelFile {
    let file = LevelFile::corridor(game, 4).wall((1, AHEAD), Wall::of(DOOR).showing(1, 2));
    let file = file.wall((2, AHEAD), Wall::of(BLASTABLE).showing(3, 2));
    file.with(ROBOT, 4, 1).with(ROBOT, 66, 1).with(POWERUP, 1, 1).with(REACTOR, 0, 2)
}

/// Gives how many problems were reported, and panics on any fault.
pub fn run(reader: &str, input: &[u8]) -> usize {
    let (Some((&which, bytes)), all) = (input.split_first(), files(reader)) else { return 0 };
    let (edition, name, _) = all[usize::from(which) % all.len()];
    if reader == "zip" {
        super::map_file(name, bytes);
        return usize::from(Mission::from_bytes(name, bytes).is_err());
    }
    let mut owned = match edition {
        Edition::Descent1 => testing::descent_1(),
        Edition::Shareware => testing::shareware(),
        _ => testing::descent_2(),
    };
    owned.insert(0, (name, bytes.into()));
    let mut data = testing::read(edition, &owned);
    data.edition = Some(if edition.is_descent_2() { edition } else { Edition::Descent1 });
    let library = Library::holding(data);

    let file = level(1 + u8::from(edition.is_descent_2())).bytes();
    let archive = hog(&[("a.rl2", &file), (name, bytes)]);
    // The key `zname` makes the mission require m.ham.
    let list = format!("{}=M\nnum_levels=1\na.rl2", if name == "m.ham" { "zname" } else { "name" });
    let zipped = zip(&[("m.mn2", list.as_bytes()), ("m.hog", &archive)]);
    let mission = Mission::from_bytes("m.zip", &zipped).expect("only a member is damaged");
    let level =
        Arc::new(mission.clone().with_library(&library).load(0).expect("the level still plays"));
    let shown = level
        .problems()
        .iter()
        .map(|problem| problem.message.as_str())
        .chain(mission.briefing(0).lines());
    assert!(!shown.into_iter().any(|text| text.contains(char::is_control)));
    assert!(
        winze_map::Map::from_text(&level.map().to_text(), "").is_ok_and(|map| map == *level.map())
    );

    let assets = Arc::new(jobs::block_on(Assets::with_library(&level, Some(&library))));
    assets
        .descent
        .iter()
        .filter_map(|own| own.clip(13))
        .for_each(|clip| _ = assets.sounds[clip].takes());
    let scenery = jobs::block_on(Scenery::with_assets(
        &level,
        assets,
        LightDetail::None,
        &Default::default(),
    ));
    let problems = level.bad_data().count();
    super::play_in(Game::new(level, Default::default()).flown_by(PilotKind::Auto), scenery.into());
    problems
}

#[cfg(test)]
mod tests {
    use winze_world::math::Rng;

    use super::*;

    #[test]
    fn damaged_data_is_named_and_the_level_still_plays() {
        let (mut rng, tries) =
            (Rng::new(1, 0), if std::env::var_os("WINZE_LONG").is_some() { 2000 } else { 40 });
        for (reader, seed) in
            READERS.into_iter().flat_map(|own| seeds(own).into_iter().map(move |seed| (own, seed)))
        {
            assert_eq!(run(reader, &seed), 0, "{reader} {}", seed[0]);
            // Nearly all of a table is zeros, whose place in it shows nothing.
            let telling = Vec::from_iter(
                (1..seed.len()).filter(|&at| seed[at] != 0 && seed[at] != seed[at - 1]),
            );
            let mut problems = run(reader, &seed[..seed.len() / 2]);
            for _ in 0..tries {
                let mut input = seed.clone();
                let at = (telling[rng.below(telling.len())] + rng.below(4)).min(seed.len() - 1);
                input[at] = [0, 1, 0x7f, 0x80, 0xff][rng.below(5)];
                problems += run(reader, &input);
            }
            assert!(problems > 0 || seed.len() < 50, "{reader} {}", seed[0]);
        }
    }
}

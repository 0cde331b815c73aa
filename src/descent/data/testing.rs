//! Small sets of each game's data, written byte by byte, for tests. All have the same content.
//!
//! | Texture | Bitmap | |
//! |---|---|---|
//! | 1 | 1 | Red |
//! | 2 | 2 | Green on the left. On the right, a hole above and a cut below |
//! | 3 | 3 | Blue, and it harms |
//!
//! Door 1 has the frames 2 and 3. Robot 4 has a body and an arm, and weapon 0. Sound 13 is a square wave.

use winze_map::descent::Edition;

use super::super::testing::{fixes, hog, ints, record, shorts};
use super::{CUT, GameData, HOLE};

pub type Files = Vec<(&'static str, Vec<u8>)>;

pub const RED: u8 = 1;
pub const GREEN: u8 = 2;
pub const BLUE: u8 = 3;
pub const WAVE: [u8; 4] = [128, 255, 128, 0];

pub fn read(edition: Edition, files: &Files) -> GameData {
    GameData::read(edition, "groupa", |name| {
        files
            .iter()
            .find(|file| file.0 == name)
            .map(|file| file.1.clone())
            .ok_or("is missing".into())
    })
}

fn palette() -> Vec<u8> {
    record(9472, &[(3, &[63, 0, 0, 0, 63, 0, 0, 0, 63])])
}

fn counted(records: &[Vec<u8>]) -> Vec<u8> {
    [ints(&[records.len() as i32]), records.concat()].concat()
}

/// A bitmap's name, its flags, and its pixels as they are stored. All are 64 by 64.
pub type Stored = (&'static str, u8, Vec<u8>);

/// Packed, in two runs and two single pixels to a row.
pub fn plain(name: &'static str, index: u8) -> Stored {
    let rows = [0xff, index, 0xff, index, index, index, 0xe0].repeat(64);
    (name, 8, [ints(&[4 + 64 + rows.len() as i32]), vec![7; 64], rows].concat())
}

fn bitmaps() -> [Stored; 3] {
    let pixel = |at: usize| [[GREEN, HOLE], [GREEN, CUT]][at / 2048][at % 64 / 32];
    [plain("red", RED), ("window", 3, (0..4096).map(pixel).collect()), plain("blue", BLUE)]
}

/// The headers, and the pixels.
fn stored(bitmaps: &[Stored], header_size: usize) -> [Vec<u8>; 2] {
    let (mut headers, mut pixels) = (Vec::new(), Vec::new());
    for (name, flags, own) in bitmaps {
        let tail = [&[*flags, 0][..], &ints(&[pixels.len() as i32])].concat();
        headers.extend(record(
            header_size,
            &[(0, name.as_bytes()), (9, &[64, 64]), (header_size - 6, &tail)],
        ));
        pixels.extend(own);
    }
    [headers, pixels]
}

fn sound_header(length: i32, stored: i32, offset: usize) -> Vec<u8> {
    record(20, &[(0, b"zap"), (8, &ints(&[length, stored, offset as i32]))])
}

/// `length` is that of the sound once it is unpacked.
pub fn pig(bitmaps: &[Stored], sound: &[u8], length: i32) -> Vec<u8> {
    let [headers, pixels] = stored(bitmaps, 17);
    let sound_header = sound_header(length, sound.len() as i32, pixels.len());
    [ints(&[bitmaps.len() as i32, 1]), headers, sound_header, pixels, sound.into()].concat()
}

pub fn pog(number: i16, bitmap: Stored) -> Vec<u8> {
    [b"DPOG".to_vec(), ints(&[1, 1]), shorts(&[number]), stored(&[bitmap], 18).concat()].concat()
}

/// A triangle with texture 0, and then part 1, 3 units ahead, which is a larger one of the colour `colour`.
fn code(colour: i16) -> Vec<u8> {
    let points = |first, x, y| {
        [shorts(&[7, 3, first, 0]), fixes(&[0.0, 0.0, 1.0, x, 0.0, 0.0, 0.0, y, 0.0])].concat()
    };
    let polygon = |opcode, paint, first: i16| {
        [record(28, &[(0, &shorts(&[opcode, 3]))]), shorts(&[paint, first, first + 1, first + 2])]
            .concat()
    };
    let call = [shorts(&[6, 1]), fixes(&[0.0, 0.0, 3.0]), shorts(&[22, 0, 0])].concat();
    let uvs = fixes(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
    let arm = [points(3, 6.0, 6.0), polygon(2, colour, 3), shorts(&[0])].concat();
    [points(0, 1.0, 1.0), polygon(3, 0, 0), uvs, call, arm].concat()
}

/// Its header and its code.
pub fn model(radius: f32, colour: i16) -> Vec<u8> {
    let code = code(colour);
    [record(734, &[(0, &ints(&[2, code.len() as i32])), (726, &fixes(&[radius]))]), code].concat()
}

/// In the alert pose, the arm has turned a quarter to the right.
const ALERT: [i16; 4] = [1, 0, 0, 16384];
const FIVE: [f32; 5] = [10.0, 20.0, 30.0, 40.0, 50.0];
const FLAT_BLUE: i16 = 31;

/// Descent II's. It always drops two of the powerup 2 at most.
pub fn robot(strength: f32, model: i32) -> Vec<u8> {
    let fields = [
        (0, &ints(&[model])[..]),
        (119, &[2, 2, 16, 7]),
        (124, &shorts(&[700])),
        (132, &fixes(&[strength, 8.0])),
        (224, &fixes(&FIVE)),
        (300, &shorts(&[1, 0])),
    ];
    record(480, &fields)
}

pub fn weapon(damage: f32) -> Vec<u8> {
    record(125, &[(8, &shorts(&[13])), (53, &fixes(&[damage; 5])), (73, &fixes(&FIVE))])
}

fn sprite() -> Vec<u8> {
    record(82, &[(0, &fixes(&[1.0])), (4, &ints(&[2])), (18, &shorts(&[1, 3]))])
}

fn powerup() -> Vec<u8> {
    [ints(&[0, 13]), fixes(&[3.0, 0.0])].concat()
}

fn sound_table(length: usize) -> Vec<u8> {
    (0..2 * length).map(|sound| if sound == 13 { 0 } else { 255 }).collect()
}

pub fn descent_2() -> Files {
    let texture = |harm| record(20, &[(8, &fixes(&[harm])), (12, &shorts(&[-1, -1]))]);
    let door = record(126, &[(4, &shorts(&[2, 2, 3])), (106, &shorts(&[13, 13]))]);
    let robots = [vec![record(480, &[(0, &ints(&[-1]))]); 4], vec![robot(120.0, 0)]].concat();
    let ham = [
        [
            b"HAM!".to_vec(),
            ints(&[3, 4]),
            shorts(&[0, 1, 2, 3]),
            [0.0, 0.0, 0.0, 5.0].map(texture).concat(),
        ]
        .concat(),
        [ints(&[20]), sound_table(20)].concat(),
        [counted(&[sprite()]), counted(&[]), counted(&[record(126, &[]), door])].concat(),
        [counted(&robots), counted(&[shorts(&ALERT)]), counted(&[weapon(9.0)])].concat(),
        counted(&[powerup(), powerup(), powerup()]),
        [ints(&[1]), model(6.0, FLAT_BLUE), ints(&[-1, -1, 0, 1]), shorts(&[1, 0]), vec![0; 132]]
            .concat(),
        [ints(&[0, 0]), counted(&[record(200, &[])])].concat(),
    ];
    vec![
        ("descent2.hog", hog(&[("groupa.256", &palette())])),
        ("groupa.pig", [b"PPIG".to_vec(), ints(&[2, 3]), stored(&bitmaps(), 18).concat()].concat()),
        ("descent2.ham", ham.concat()),
        (
            "descent2.s22",
            [b"DSND".to_vec(), ints(&[1, 1]), sound_header(4, 4, 0), WAVE.into()].concat(),
        ),
    ]
}

/// Version 1.4, whose tables are in its PIG.
pub fn descent_1() -> Files {
    let robot = [
        (122, &[2, 2, 16, 7][..]),
        (126, &ints(&[700])),
        (134, &fixes(&[120.0, 8.0])),
        (246, &fixes(&FIVE)),
        (306, &shorts(&[1, 0])),
    ];
    let robots = [vec![record(486, &[(0, &ints(&[-1]))]); 4], vec![record(486, &robot)]].concat();
    let door = record(66, &[(4, &shorts(&[2, 2, 3])), (46, &shorts(&[13, 13]))]);
    let weapon = record(115, &[(5, &shorts(&[13])), (45, &fixes(&[9.0; 5])), (65, &fixes(&FIVE))]);
    let fixed_part = [
        (8, &shorts(&[0, 1, 2, 3])[..]),
        (1608 + 3 * 26 + 18, &fixes(&[5.0])),
        (22_408, &sound_table(250)),
        (22_912, &sprite()),
        (36_456, &counted(&[record(66, &[]), door])),
        (38_440, &counted(&robots)),
        (53_024, &counted(&[shorts(&ALERT)])),
        (57_828, &counted(&[weapon])),
        (61_282, &counted(&[powerup(), powerup(), powerup()])),
    ];
    let rest =
        [(160 + 340, &ints(&[-1])[..]), (840, &shorts(&[1])), (840 + 840 + 132 + 12 + 504, &[4])];
    let mut tables =
        [record(61_750, &fixed_part), ints(&[1]), model(6.0, BLUE.into()), record(3100, &rest)]
            .concat();
    let length = ints(&[tables.len() as i32]);
    tables[..4].copy_from_slice(&length);
    vec![
        ("descent.hog", hog(&[("palette.256", &palette())])),
        ("descent.pig", [tables, pig(&bitmaps(), &WAVE, 4)].concat()),
    ]
}

/// Its tables are text, its model is a POF file, and its sound is packed.
pub fn shareware() -> Files {
    let table = "$ROBOT_AI 9 1\n@$ROBOT a.pof\n@$ROBOT a.pof\n@$ROBOT a.pof\n@$ROBOT a.pof\n\
        $ROBOT a.pof score_value=700 strength=1 red.bbm \\\n strength=120 mass=8 contains_id=2 contains_count=2 \
        contains_prob=16 simple_model=b.pof blue.bbm ; a remark\n\
        $ROBOT_AI 4 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 10 20 30 40 50\n\
        $OBJECT a.pof type=controlcen red.bbm dead_pof=a.pof blue.bbm\n\
        $SOUND 13 zap.raw\n$WEAPON strength=9 9 9 9 9 flash_sound=13 speed=10 20 30 40 50\n\
        $TEXTURES\n@gone.bbm\n!LABEL\nred.bbm\nwindow.bbm\nblue.bbm damage=5 volatile\n\
        $ECLIP clip_num=0 dest_bm=red.bbm\nblue.bbm\n$WCLIP clip_num=1 hidden=1\nwindow.bbm\n";
    let chunk =
        |tag: &[u8], content: Vec<u8>| [tag, &ints(&[content.len() as i32]), &content].concat();
    let poses = record(2 + 2 * 5 * 6, &[(0, &shorts(&[5])), (2 + 6 * 6, &shorts(&ALERT[1..]))]);
    let pof = [
        b"PSPO\x07\0".to_vec(),
        chunk(b"OHDR", [ints(&[2]), fixes(&[6.0; 7])].concat()),
        chunk(b"WHAT", vec![1, 2, 3]),
        chunk(b"ANIM", poses),
        chunk(b"IDTA", code(FLAT_BLUE)),
    ];
    let members = [
        ("palette.256", &palette()[..768]),
        ("bitmaps.tbl", table.as_bytes()),
        ("A.POF", &pof.concat()),
    ];
    vec![("descent.hog", hog(&members)), ("descent.pig", pig(&bitmaps(), &[0x77, 0x77, 0xf7], 6))]
}

/// Robot 4 becomes stronger, and its model larger and green.
pub fn hxm() -> Vec<u8> {
    let model = [ints(&[1, 0]), model(9.0, 31 << 5), ints(&[-1, -1])].concat();
    [
        b"HMX!".to_vec(),
        ints(&[1, 1, 4]),
        robot(300.0, 0),
        ints(&[0]),
        model,
        ints(&[1, 0]),
        shorts(&[3]),
        ints(&[0]),
    ]
    .concat()
}

/// Robot 66 has model 166 and weapon 62.
pub fn mission_ham() -> Vec<u8> {
    let mut robot = robot(50.0, 166);
    robot[116] = 62;
    let lists = [
        counted(&[weapon(25.0)]),
        counted(&[robot]),
        ints(&[0, 1]),
        model(2.0, 0),
        ints(&[-1, -1, 0, 0]),
    ];
    [b"MAHX".to_vec(), ints(&[1]), lists.concat()].concat()
}

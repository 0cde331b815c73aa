//! `WINZE_FUZZ` names the format, as `scripts/fuzz` lists them.

#![no_main]

use std::sync::LazyLock;

use winze::harness::{self, descent_data};

static FORMAT: LazyLock<String> = LazyLock::new(|| std::env::var("WINZE_FUZZ").expect("WINZE_FUZZ names the format"));

/// Descent's data may not be passed on, so the inputs to start from are made here.
fn write_seeds() {
    if descent_data::READERS.contains(&FORMAT.as_str()) {
        for (number, seed) in descent_data::seeds(&FORMAT).into_iter().enumerate() {
            std::fs::write(format!(".fuzz/corpus/{}/seed-{number}", *FORMAT), seed).expect("scripts/fuzz makes the folder");
        }
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |bytes: &[u8]| match FORMAT.as_str() {
    "save" => harness::save_file(bytes),
    "replay" => _ = harness::remote::replay(bytes),
    "packet" => _ = harness::remote::packets(bytes),
    // An archive is known by its first bytes.
    "descent" => ["a.rl2", "a.mn2"].into_iter().for_each(|name| harness::map_file(name, bytes)),
    reader if descent_data::READERS.contains(&reader) => _ = descent_data::run(reader, bytes),
    ending => harness::map_file(&format!("a.{ending}"), bytes),
});

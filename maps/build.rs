//! Packs the shipped mines for a browser, where the download counts. LZMA makes them a quarter smaller than gzip does.

use std::io::{self, Write};
use std::path::Path;
use std::{env, fs};

use lzma_rust2::{LzmaOptions, LzmaWriter};

fn main() -> io::Result<()> {
    println!("cargo::rustc-check-cfg=cfg(packed_mines)");
    println!("cargo::rerun-if-changed=build.rs");
    let is_wasm = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm");
    if !is_wasm || env::var_os("CARGO_FEATURE_BROWSER").is_none() {
        return Ok(());
    }
    println!("cargo::rustc-cfg=packed_mines");
    println!("cargo::rerun-if-changed=.");
    let out = env::var_os("OUT_DIR").expect("Cargo sets it");
    // Text has no alignment, and no mine is longer than this dictionary.
    let options = LzmaOptions { pb: 0, dict_size: 1 << 20, ..LzmaOptions::with_preset(9) };
    for entry in fs::read_dir(".")? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|ending| ending == "mine") {
            let mut packer = LzmaWriter::new_use_header(Vec::new(), &options, None)?;
            packer.write_all(&fs::read(entry.path())?)?;
            fs::write(Path::new(&out).join(entry.file_name()), packer.finish()?)?;
        }
    }
    Ok(())
}

//! Writes a module's JavaScript bindings. wasm-bindgen's own program would take far longer to build.
//! With LZMA_PRESET, from 0 to 9, it replaces `NAME_bg.wasm` with `NAME_bg.wasm.lzma`.

use std::error::Error;
use std::io::Write;
use std::path::Path;
use std::{env, fs};

use lzma_rust2::{LzmaOptions, LzmaWriter};

const USAGE: &str = "usage: bindgen WASM OUTPUT_DIRECTORY [LZMA_PRESET]";
/// In bytes. The browser allocates this much while it decompresses.
const MAX_DICTIONARY_SIZE: u32 = 16 << 20;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, output_directory, options @ ..] = &Vec::from_iter(env::args())[..] else {
        return Err(USAGE.into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    // Functions keep their names for a profiler only if that is asked for.
    bindgen.remove_name_section(env::var_os("WINZE_WASM_NAMES").is_none());
    bindgen.remove_producers_section(true);
    bindgen.input_path(wasm).web(true)?.typescript(false).generate(output_directory)?;
    let module_path = Path::new(output_directory).join(format!("{}_bg.wasm", bindgen.stem()?));
    match options {
        [] => Ok(()),
        [preset] => compress_file(&module_path, preset.parse()?),
        _ => Err(USAGE.into()),
    }
}

fn compress_file(path: &Path, preset: u32) -> Result<(), Box<dyn Error>> {
    let defaults = LzmaOptions::with_preset(preset);
    let dict_size = defaults.dict_size.min(MAX_DICTIONARY_SIZE);
    // WebAssembly's instructions are not aligned, so no position bits are used.
    let options = LzmaOptions { pb: 0, lc: 4, dict_size, ..defaults };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, None)?;
    writer.write_all(&fs::read(path)?)?;
    fs::write(path.with_extension("wasm.lzma"), writer.finish()?)?;
    Ok(fs::remove_file(path)?)
}

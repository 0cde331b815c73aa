//! Code that must also run in a browser does not call the operating system directly.

use std::path::{Path, PathBuf};

fn list_files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| list_files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn only_platform_crate_uses_files_threads_or_system_time() {
    let banned = [
        "fs::",
        "File::open",
        "File::create",
        "thread::",
        "time::Instant",
        "SystemTime",
        ".exists()",
        ".is_file()",
        ".is_dir()",
        ".metadata()",
        ".read_dir()",
        ".canonicalize()",
    ];
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in list_files(&source) {
        let name = file.strip_prefix(&source).unwrap().to_string_lossy().into_owned();
        if ["platform", "harness", "tests"].iter().any(|exempt| name.contains(exempt)) {
            continue;
        }
        let text = std::fs::read_to_string(&file).unwrap();
        let code = text.split("mod tests {").next().unwrap();
        for word in banned {
            assert!(!code.contains(word), "{name} uses {word}");
        }
    }
}

#[test]
fn only_application_and_transport_read_clock() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let allowed_directories = ["platform", "app", "cli", "net/quic"].map(|name| source.join(name));
    for file in list_files(&source) {
        let text = std::fs::read_to_string(&file).unwrap();
        let mut imports = text.split("winze_platform::").skip(1);
        let reads_clock =
            imports.any(|rest| rest.split([';', '(']).next().unwrap().contains("clock"));
        let is_allowed = allowed_directories.iter().any(|directory| file.starts_with(directory));
        assert!(is_allowed || !reads_clock, "{} reads the clock", file.display());
    }
}

//! What installing and packaging Winze rely on.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn read_project_file(path: &str) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// Searches as `cargo install --git` does in a checkout, which skips hidden directories.
fn find_manifests(directory: &Path) -> Vec<PathBuf> {
    let search = |path: PathBuf| match path.file_name().unwrap().to_str().unwrap() {
        "Cargo.toml" => vec![path],
        "target" | "node_modules" => Vec::new(),
        name if path.is_dir() && !name.starts_with('.') => find_manifests(&path),
        _ => Vec::new(),
    };
    directory.read_dir().unwrap().flat_map(|entry| search(entry.unwrap().path())).collect()
}

#[test]
fn only_root_package_has_binaries() {
    let has_binary = |manifest: &PathBuf| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"])
            .arg(manifest);
        let metadata: Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
        let mut packages = metadata["packages"].as_array().unwrap().iter();
        let package =
            packages.find(|package| package["manifest_path"] == *manifest.to_str().unwrap());
        let targets = package.unwrap()["targets"].as_array().unwrap();
        targets.iter().any(|target| target["kind"][0] == "bin")
    };
    let manifests = Vec::from_iter(find_manifests(Path::new(ROOT)).into_iter().filter(has_binary));
    assert_eq!(manifests, [Path::new(ROOT).join("Cargo.toml")]);
}

#[test]
fn macos_bundle_declares_discovery_service_and_minimum_version() {
    let (plist, script) =
        (read_project_file("packaging/Info.plist"), read_project_file("scripts/package"));
    let (_, services) = plist.split_once("<key>NSBonjourServices</key><array><string>").unwrap();
    let (service, _) = services.split_once('<').unwrap();
    assert!(read_project_file("src/net/quic/lan.rs").contains(&format!("\"{service}.local.\"")));
    for key in ["NSLocalNetworkUsageDescription", "LSMinimumSystemVersion"] {
        assert!(plist.contains(&format!("<key>{key}</key><string>")), "{key}");
    }
    for placeholder in plist.split('@').skip(1).step_by(2) {
        assert!(script.contains(&format!("s/@{placeholder}@/$")), "{placeholder} is not replaced");
    }
}

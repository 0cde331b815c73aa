//! `--data`, which every command takes.

use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use winze_map::MapError;
use winze_mission::Mission;
use winze_platform::storage;

use crate::app::owned_data::{OwnedData, described, is_compressed_file};
use crate::app::{self, Error, Home};
use crate::settings::Descent;

/// The folders that the flag names: one, or none.
static CHOSEN: OnceLock<[String; 2]> = OnceLock::new();
pub static SETTINGS: LazyLock<Descent> = LazyLock::new(|| {
    let mut settings = if CHOSEN.get().is_some() {
        Descent::default()
    } else {
        Home::of_user().read_settings().0.descent
    };
    apply(&mut settings);
    settings
});
pub static OWNED: LazyLock<OwnedData> = LazyLock::new(|| {
    let data = OwnedData::of(&SETTINGS);
    data.library.warnings().iter().for_each(app::warn);
    data
});

/// To be called before any command runs.
pub fn choose(folder: &Path) -> Result<(), Error> {
    let refuse = |cause| Error::Input(format!("--data: {}: {cause}", folder.display()));
    let named = match folder.to_str().ok_or_else(|| refuse("its name is not Unicode"))? {
        "none" => "",
        _ if !storage::is_folder(folder) && !is_compressed_file(folder) => {
            return Err(refuse("there is no such folder, .zip or .7z"));
        }
        named => named,
    };
    CHOSEN.get_or_init(|| [named.into(), String::new()]);
    if !named.is_empty() && described(&OWNED.library).is_none() {
        app::warn(refuse("it holds no descent.pig, descent2.ham or d2demo.ham"));
    }
    Ok(())
}

/// The flag takes the place of the settings' folders.
pub fn apply(settings: &mut Descent) {
    if let Some(folders) = CHOSEN.get() {
        settings.folders.clone_from(folders);
    }
}

/// [`Mission::open`], with the figures of the player's data.
pub fn open(map: impl AsRef<Path>) -> Result<Mission, MapError> {
    Ok(Mission::open(map)?.with_library(&OWNED.library))
}

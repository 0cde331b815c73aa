//! The secret keys that identify this user to hosts.
//!
//! Processes that share a data directory must be different players, so it holds a numbered series of
//! keys, and each process locks one.

use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use winze_net::{Ticket, transport};
use winze_platform::storage::{self, Lock};
use xxhash_rust::xxh3::xxh3_64;

use super::{Error, Home};

/// The maximum number of keys in one data directory.
const MAX_KEYS: usize = 256;
/// In bytes.
const MAX_FILE_SIZE: u64 = 4096;

/// No other process that uses the data directory can acquire this key until it is dropped.
pub struct StoredKey {
    pub secret_key: [u8; 32],
    /// `None` for a temporary key.
    _lock: Option<Lock>,
}

#[derive(Serialize, Deserialize)]
struct KeyFile {
    secret_key: [u8; 32],
    #[serde(default)]
    last_use: KeyUse,
}

/// Lets a restarted process select its previous key among several unlocked ones.
#[derive(Default, Serialize, Deserialize)]
struct KeyUse {
    /// A hash of the host's public key. `None` for a game that this user hosts.
    host_hash: Option<u64>,
    name_hash: u64,
}

impl StoredKey {
    /// Locks a key for the game of `ticket`, or for hosting if that is `None`. Prefers the key last used
    /// for that game and `name`, and creates one only if all are locked. If none can be stored, warns
    /// and returns a temporary key.
    pub fn acquire(home: &Home, ticket: Option<&Ticket>, name: &str) -> Result<Self, Error> {
        let new_secret_key = transport::generate_random_bytes().map_err(Error::Input)?;
        let key_use = KeyUse {
            host_hash: ticket.map(|ticket| xxh3_64(&ticket.key)),
            name_hash: xxh3_64(name.as_bytes()),
        };
        Ok(Self::lock_key_file(home, key_use, new_secret_key).unwrap_or_else(|error| {
            super::warn(format!(
                "{}: the player key cannot be stored, so rejoining assigns a new slot: {error}",
                home.get_key_directory().display()
            ));
            Self { secret_key: new_secret_key, _lock: None }
        }))
    }

    fn lock_key_file(home: &Home, key_use: KeyUse, new_secret_key: [u8; 32]) -> io::Result<Self> {
        let directory = home.get_key_directory();
        storage::create_private_directory(&directory)?;
        let get_path = |index: usize| directory.join(format!("player-{index}.json"));
        let mut paths: Vec<PathBuf> = (1..=MAX_KEYS).map(get_path).collect();
        paths.sort_by_cached_key(|path| {
            Reverse(read_key_file(path).ok().map(|KeyFile { last_use, .. }| {
                (last_use.host_hash == key_use.host_hash, last_use.name_hash == key_use.name_hash)
            }))
        });
        for path in paths {
            let lock_path = home.locks().join(path.file_stem().unwrap_or_default());
            let Some(lock) = Lock::try_take(&lock_path) else { continue };
            // Read under the lock: another process may have created the file since it was sorted.
            let (secret_key, is_new) = match read_key_file(&path) {
                Ok(file) => (file.secret_key, false),
                Err(error) if error.kind() == io::ErrorKind::NotFound => (new_secret_key, true),
                Err(error) => {
                    tracing::warn!(path = %path.display(), kind = %error.kind(), "skipped a key file");
                    continue;
                }
            };
            let bytes = serde_json::to_vec(&KeyFile { secret_key, last_use: key_use })?;
            // An existing key is usable even if `last_use` cannot be updated.
            return match storage::replace_file(&path, &bytes) {
                Err(error) if is_new => Err(error),
                _ => Ok(Self { secret_key, _lock: Some(lock) }),
            };
        }
        Err(io::Error::other(format!("all {MAX_KEYS} key files are locked or unreadable")))
    }
}

fn read_key_file(path: &Path) -> io::Result<KeyFile> {
    Ok(serde_json::from_slice(&storage::read_at_most(path, MAX_FILE_SIZE)?)?)
}

#[cfg(all(test, feature = "network"))]
mod tests {
    use super::*;

    fn acquire_key(directory: &Path, host_byte: u8, name: &str) -> StoredKey {
        let ticket =
            Ticket { key: [host_byte; 32], secret: [0; 16], addresses: Vec::new(), relay: None };
        StoredKey::acquire(&Home::in_folder(directory), Some(&ticket), name).unwrap()
    }

    #[test]
    fn gives_concurrent_guests_separate_keys_and_restarted_guests_their_previous_ones() {
        let directory = tempfile::tempdir().unwrap();
        let acquire = |(host_byte, name)| acquire_key(directory.path(), host_byte, name);
        let guests = [(1, "Ann"), (1, "Ann"), (1, "Bob"), (2, "Ann")];
        let secret_keys = guests.map(acquire).map(|key| key.secret_key);
        assert_eq!(std::collections::BTreeSet::from(secret_keys).len(), 4);
        for index in [3, 2, 0] {
            assert_eq!(acquire(guests[index]).secret_key, secret_keys[index], "guest {index}");
        }
    }

    #[test]
    fn retains_key_when_name_or_host_changes() {
        let directory = tempfile::tempdir().unwrap();
        let first_key = acquire_key(directory.path(), 1, "Ann").secret_key;
        assert_eq!(acquire_key(directory.path(), 1, "Bob").secret_key, first_key);
        assert_eq!(acquire_key(directory.path(), 2, "Cy").secret_key, first_key);
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let metadata = directory.path().join("keys").metadata().unwrap();
            assert_eq!(metadata.permissions().mode() & 0o077, 0);
        }
    }

    #[test]
    fn skips_corrupted_key_file_and_tolerates_unwritable_directory() {
        let directory = tempfile::tempdir().unwrap();
        let corrupted_path = directory.path().join("keys/player-1.json");
        storage::write_in_folder(&corrupted_path, b"{").unwrap();
        let acquire_twice = |home| [(); 2].map(|()| acquire_key(home, 1, "Ann").secret_key);
        let [first_key, second_key] = acquire_twice(directory.path());
        assert_eq!((first_key, storage::read(&corrupted_path).unwrap()), (second_key, b"{".into()));
        // A file is no directory, whatever the user's privileges.
        let [first_key, second_key] = acquire_twice(&corrupted_path);
        assert_ne!(first_key, second_key);
    }
}

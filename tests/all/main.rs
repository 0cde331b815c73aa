//! Tests of the program and the public library, as one binary so that it is linked once.
//!
//! The ignored tests need real Descent levels, in the folder that `WINZE_LEVELS` names.

mod arenas;
mod balance;
mod building;
mod campaign;
mod commands;
mod descent_files;
mod diagnostics;
mod files;
mod library;
mod looks;
mod network;
mod oracle;
mod packaging;
mod pictures;
mod players;
mod portability;
mod real_levels;
mod replays;
mod saves;
mod sharing;
mod sound;
mod support;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod window;

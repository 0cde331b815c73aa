//! Makes the music, mixes it with the sounds, and plays the mix through rodio.

mod drones;
mod effects;
mod mixer;
mod music;
#[cfg(feature = "output")]
mod output;
#[cfg(feature = "output")]
mod playback;
mod recording;
#[cfg(feature = "output")]
mod track;

#[cfg(feature = "output")]
pub use playback::Audio;
pub use recording::Recording;

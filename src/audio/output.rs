//! Keeps a sound device open, through its being missing, unplugged and plugged in again.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::mixer::Mixer;
use rodio::source::ChannelVolume;
use rodio::{ChannelCount, DeviceSinkBuilder, Source};
use winze_platform::IS_BROWSER;

/// In frames: 11 ms at 48 kHz. rodio would ask for 2,048, which is longer than the rapid gun takes
/// between two shots. If the device refuses, it chooses for itself. A browser mixes between frames,
/// so there the buffer must outlast one.
const BUFFER: BufferSize = BufferSize::Fixed(if IS_BROWSER { 2048 } else { 512 });

/// An open device, which plays until it is dropped, the way into it, and its channels.
pub type Device = (Box<dyn Any>, Mixer, ChannelCount);

/// Shared with a stream's error callback.
#[derive(Clone, Default)]
pub struct StreamStatus {
    is_invalid: Arc<AtomicBool>,
}

impl StreamStatus {
    /// WASAPI reports `StreamInvalidated` when the default device changes, and plays on through the old one.
    fn report_error(&self, error: cpal::Error) {
        if matches!(error.kind(), ErrorKind::StreamInvalidated | ErrorKind::DeviceNotAvailable)
            && !self.is_invalid.swap(true, Ordering::Relaxed)
        {
            tracing::warn!("reopening the sound device: {error}");
        }
    }
}

pub fn open_default(status: StreamStatus) -> Result<Device, String> {
    // Left alone, ALSA fills the terminal when there is no device.
    #[cfg(target_os = "linux")]
    let _alsa_messages = alsa::Output::local_error_handler();
    let quiet = DeviceSinkBuilder::from_default_device().and_then(|builder| {
        builder
            .with_buffer_size(BUFFER)
            .with_error_callback(move |error| status.report_error(error))
            .open_sink_or_fallback()
    });
    let mut sink = quiet.map_err(|error| error.to_string())?;
    sink.log_on_drop(false);
    let (mixer, channels) = (sink.mixer().clone(), sink.config().channel_count());
    Ok((Box::new(sink), mixer, channels))
}

#[derive(Default)]
pub struct Output {
    open: Option<Box<dyn Any>>,
    status: StreamStatus,
    /// The device has taken samples since the last check.
    is_pulling: Arc<AtomicBool>,
    /// The player has been told that there is no sound.
    has_complained: bool,
}

impl Output {
    /// To be called every second or two. `mix` is what a newly opened device is to play.
    /// Gives any news for the player.
    pub fn check<S: Source + Send + 'static>(
        &mut self,
        open: impl FnOnce(StreamStatus) -> Result<Device, String>,
        mix: impl FnOnce() -> S,
    ) -> Option<String> {
        let is_valid = self.open.is_some() && !self.status.is_invalid.load(Ordering::Relaxed);
        if self.is_pulling.swap(false, Ordering::Relaxed) && is_valid {
            return std::mem::take(&mut self.has_complained).then(|| "sound is back".into());
        }
        (self.open, self.status) = (None, StreamStatus::default());
        match open(self.status.clone()) {
            Ok((device, into_device, channels)) => {
                let is_pulling = Arc::clone(&self.is_pulling);
                let mix = mix().periodic_access(Duration::from_millis(100), move |_| {
                    is_pulling.store(true, Ordering::Relaxed)
                });
                match channels.get() {
                    // Left to itself, rodio would drop the right channel. This takes half their sum.
                    1 => into_device.add(ChannelVolume::new(mix, vec![0.5])),
                    _ => into_device.add(mix),
                }
                self.open = Some(device);
                None
            }
            Err(cause) => (!std::mem::replace(&mut self.has_complained, true)).then(|| {
                format!(
                    "playing without sound until a device is plugged in ({})",
                    cause.trim_end_matches('.')
                )
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playback::{RATE, STEREO};

    #[test]
    fn a_mono_device_plays_what_is_on_the_right_too() {
        let (into_device, speaker) = rodio::mixer::mixer(ChannelCount::MIN, RATE);
        let on_the_right =
            || rodio::buffer::SamplesBuffer::new(STEREO, RATE, [0.0, 0.8].repeat(100));
        Output::default()
            .check(|_| Ok((Box::new(()), into_device, ChannelCount::MIN)), on_the_right);
        assert_eq!(speaker.take(50).last(), Some(0.4));
    }

    #[test]
    fn a_missing_or_unplugged_device_is_told_of_once_and_opened_when_it_comes() {
        let (mut output, tone) = (Output::default(), || rodio::source::SineWave::new(440.0));
        let missing = |_| Err("no device".to_owned());
        for _ in 0..2 {
            assert!(output.check(missing, tone).unwrap().contains("without sound"));
            assert!(output.check(missing, tone).is_none() && output.open.is_none());

            let (into_device, mut speaker) = rodio::mixer::mixer(STEREO, RATE);
            assert_eq!(output.check(|_| Ok((Box::new(()), into_device, STEREO)), tone), None);
            assert!(speaker.by_ref().take(20_000).fold(0.0, f32::max) > 0.5);
            assert_eq!(output.check(missing, tone).as_deref(), Some("sound is back"));
        }
    }

    #[test]
    fn reopens_invalidated_stream_that_still_plays() {
        for (kind, expected) in [(ErrorKind::StreamInvalidated, true), (ErrorKind::Xrun, false)] {
            let (mut output, tone) = (Output::default(), || rodio::source::SineWave::new(440.0));
            let (into_device, speaker) = rodio::mixer::mixer(STEREO, RATE);
            let open_failing = |status: StreamStatus| -> Result<Device, String> {
                status.report_error(kind.into());
                Ok((Box::new(()), into_device, STEREO))
            };
            output.check(open_failing, tone);
            assert!(speaker.take(20_000).fold(0.0, f32::max) > 0.5);
            let is_reopened = output.check(|_| Err("reopened".into()), tone).is_some();
            assert_eq!(is_reopened, expected, "{kind:?}");
        }
    }
}

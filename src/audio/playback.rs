//! Plays the mix as the game goes.

use std::num::NonZero;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use rodio::{ChannelCount, SampleRate, Source};
use winze_platform::jobs;
use winze_scene::assets::sounds::signal;
use winze_scene::assets::{Assets, Clip, Table};
use winze_scene::{Ambience, Cue, Volumes};

use super::mixer::{BLOCK, Mixer};
use super::output::{self, Output};

pub const STEREO: ChannelCount = NonZero::new(2).unwrap();
pub const RATE: SampleRate = NonZero::new(signal::RATE).unwrap();
/// How often the device is looked after.
const CHECK_INTERVAL: Duration = Duration::from_secs(2);
/// Orders beyond this many are dropped, so that a stalled device never holds up a frame.
const QUEUE: usize = 512;

enum Order {
    Play(Cue),
    Set(Ambience, Volumes),
    UseSounds(Table<Clip>),
    UseMusic(Option<Arc<[u8]>>),
}

/// The sounds are made, and the device is opened, in a job: either takes longer than
/// a frame.
pub struct Audio {
    orders: mpsc::SyncSender<Order>,
    /// The assets whose sounds the mixer has been sent.
    assets: Option<Arc<Assets>>,
    music: Option<Arc<[u8]>>,
    /// The job ends when this is dropped.
    _alive: mpsc::Sender<()>,
}

impl Audio {
    /// `tell` is given news of the device, for the player.
    pub fn start(seed: u64, tell: impl Fn(String) + Send + 'static) -> Self {
        let ((_alive, ended), (orders, queue)) = (mpsc::channel(), mpsc::sync_channel(QUEUE));
        jobs::spawn_detached(async move || {
            for (_, clip) in Assets::built_in().sounds.iter() {
                clip.takes();
                jobs::checkpoint().await;
            }
            let mixer = Mixer::new(seed, Volumes { master: 0.0, ..Volumes::default() });
            let (desk, mut output) =
                (Arc::new(Mutex::new(Desk { mixer, queue })), Output::default());
            #[cfg(target_family = "wasm")]
            while !winze_platform::page::may_sound() {
                jobs::sleep(Duration::from_millis(50)).await;
            }
            while ended.try_recv() == Err(mpsc::TryRecvError::Empty) {
                output
                    .check(output::open_default, || Stream::new(&desk))
                    .into_iter()
                    .for_each(&tell);
                jobs::sleep(CHECK_INTERVAL).await;
            }
        });
        Self { orders, assets: None, music: None, _alive }
    }

    pub fn set(&self, ambience: Ambience, volumes: Volumes) {
        let _ = self.orders.try_send(Order::Set(ambience, volumes));
    }

    /// `None` is our own. The same file plays on unbroken from one level to the next.
    pub fn set_music(&mut self, ogg: Option<&Arc<[u8]>>) {
        if self.music.as_ref().map(Arc::as_ptr) != ogg.map(Arc::as_ptr)
            && self.orders.try_send(Order::UseMusic(ogg.cloned())).is_ok()
        {
            self.music = ogg.cloned();
        }
    }

    /// `assets` are those of the level that the cue comes from. A menu's cue needs none.
    pub fn play(&mut self, cue: Cue, assets: Option<&Arc<Assets>>) {
        if let Some(assets) = assets
            && !self.assets.as_ref().is_some_and(|sent| Arc::ptr_eq(sent, assets))
        {
            if self.orders.try_send(Order::UseSounds(assets.sounds.clone())).is_err() {
                return;
            }
            self.assets = Some(Arc::clone(assets));
        }
        let _ = self.orders.try_send(Order::Play(cue));
    }
}

/// It outlives a device. The window's thread never locks it.
struct Desk {
    mixer: Mixer,
    queue: mpsc::Receiver<Order>,
}

impl Desk {
    fn take_orders(&mut self, are_stale: bool) {
        for order in self.queue.try_iter() {
            match order {
                Order::UseSounds(sounds) => self.mixer.sounds = sounds,
                Order::UseMusic(ogg) => self.mixer.use_music(ogg),
                Order::Play(_) if are_stale => {}
                Order::Play(cue) => self.mixer.play(cue),
                Order::Set(ambience, volumes) => {
                    (self.mixer.ambience, self.mixer.volumes) = (ambience, volumes)
                }
            }
        }
    }
}

struct Stream {
    desk: Arc<Mutex<Desk>>,
    block: [signal::Pair; BLOCK],
    /// The samples of the block that have been given, left and right each counted.
    given: usize,
}

impl Stream {
    fn new(desk: &Arc<Mutex<Desk>>) -> Self {
        if let Ok(mut desk) = desk.lock() {
            desk.take_orders(true);
        }
        Self { desk: Arc::clone(desk), block: [signal::Pair::ZERO; BLOCK], given: 0 }
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.given == 2 * BLOCK {
            let mut desk = self.desk.lock().ok()?;
            desk.take_orders(false);
            (self.block, self.given) = (desk.mixer.mix(), 0);
        }
        self.given += 1;
        Some(self.block[(self.given - 1) / 2][(self.given - 1) % 2])
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

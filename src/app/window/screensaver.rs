//! Holds off the screensaver.

use std::sync::mpsc;

use winze_platform::jobs;

#[derive(Default)]
pub struct Screensaver {
    /// It is held off until this is dropped.
    hold: Option<mpsc::Sender<()>>,
}

impl Screensaver {
    pub fn hold_off(&mut self, is_wanted: bool) {
        if is_wanted == self.hold.is_some() {
            return;
        }
        self.hold = is_wanted.then(|| {
            let (hold, released) = mpsc::channel();
            // Asking may block, and on Windows the request belongs to the thread that made it.
            jobs::spawn_detached(async move || {
                let mut request = keepawake::Builder::default();
                request.display(true).reason("A game is being played").app_name("Winze");
                // A desktop that cannot be asked has, as a rule, no screensaver.
                let _awake = request.app_reverse_domain("winze").create();
                let _ = released.recv();
            });
            hold
        });
    }
}

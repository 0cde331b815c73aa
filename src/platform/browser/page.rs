//! The functions of `web/page.js`, which describes them.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    pub fn canvas() -> HtmlCanvasElement;
    pub fn address() -> String;
    #[wasm_bindgen(js_name = forgetLink)]
    pub fn forget_link();
    #[wasm_bindgen(js_name = loadRejoinState)]
    pub fn load_rejoin_state() -> Option<String>;
    #[wasm_bindgen(js_name = storeRejoinState)]
    pub fn store_rejoin_state(state: Option<&str>);
    #[wasm_bindgen(js_name = nextTask)]
    pub async fn next_task(milliseconds: u32);
    #[wasm_bindgen(js_name = maySound)]
    pub fn may_sound() -> bool;
    #[wasm_bindgen(js_name = lockPointer)]
    pub fn lock_pointer(is_wanted: bool);
    #[wasm_bindgen(js_name = setFullscreen)]
    pub fn set_fullscreen(is_wanted: bool);
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files();
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str);
    #[wasm_bindgen(js_name = showGame)]
    pub fn show_game(description: &str);
    pub fn fail(message: &str);
    #[wasm_bindgen(js_name = failForGraphics)]
    pub fn fail_for_graphics();
    #[wasm_bindgen(js_name = listen)]
    fn listen_raw(listener: JsValue);

    type RawEvent;
    #[wasm_bindgen(method, getter)]
    fn kind(this: &RawEvent) -> String;
    #[wasm_bindgen(method, getter)]
    fn text(this: &RawEvent) -> String;
    #[wasm_bindgen(method, getter)]
    fn x(this: &RawEvent) -> f32;
    #[wasm_bindgen(method, getter)]
    fn y(this: &RawEvent) -> f32;
    #[wasm_bindgen(method, getter)]
    fn names(this: &RawEvent) -> Vec<String>;
    #[wasm_bindgen(method, getter)]
    fn contents(this: &RawEvent) -> Vec<Uint8Array>;
}

/// The functions of `web/network.js`.
pub mod network {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./network.js")]
    extern "C" {
        #[wasm_bindgen(js_name = fillRandom)]
        pub fn fill_random(bytes: &mut [u8]);
        pub fn dial(key: &[u8], relay: &str, secret_key: &[u8]) -> u32;
        pub fn send(link: u32, packet: &[u8]);
        pub fn receive(link: u32) -> Option<Vec<u8>>;
        pub fn ending(link: u32) -> Option<String>;
        #[wasm_bindgen(js_name = hangUp)]
        pub fn hang_up(link: u32);
    }
}

/// The functions of `web/diagnostics.js`.
pub mod diagnostics {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./diagnostics.js")]
    extern "C" {
        #[wasm_bindgen(js_name = setLogPath)]
        pub fn set_log_path(path: &str);
        #[wasm_bindgen(js_name = appendLog)]
        pub fn append_log(console_method: &str, line: &str);
        #[wasm_bindgen(js_name = captureBacktrace)]
        pub fn capture_backtrace() -> String;
        #[wasm_bindgen(js_name = getForcedPanicTick)]
        pub fn get_forced_panic_tick() -> Option<u32>;
        #[wasm_bindgen(js_name = showCrash)]
        pub fn show_crash(
            summary: &str,
            report: &str,
            report_path: Option<&str>,
            replay_path: Option<&str>,
        );
    }
}

/// What the page reports that winit does not.
pub enum Event {
    /// Counts right and down, while the pointer is locked.
    Motion(f32, f32),
    LockLost,
    FullscreenLeft,
    Hidden,
    /// Picked or dropped, with their names.
    Files(Vec<(String, Vec<u8>)>),
    Paste(String),
    /// An address with a join link, entered while the page was open.
    Link(String),
    /// Bad news for the player.
    Trouble(String),
}

pub fn listen(listener: impl Fn(Event) + 'static) {
    let translate = move |raw: RawEvent| {
        listener(match raw.kind().as_str() {
            "motion" => Event::Motion(raw.x(), raw.y()),
            "lock-lost" => Event::LockLost,
            "fullscreen-left" => Event::FullscreenLeft,
            "hidden" => Event::Hidden,
            "files" => Event::Files(
                raw.names()
                    .into_iter()
                    .zip(raw.contents().iter().map(Uint8Array::to_vec))
                    .collect(),
            ),
            "paste" => Event::Paste(raw.text()),
            "link" => Event::Link(raw.text()),
            _ => Event::Trouble(raw.text()),
        })
    };
    listen_raw(Closure::<dyn Fn(RawEvent)>::new(translate).into_js_value());
}

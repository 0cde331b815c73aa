//! News that is shown for a few seconds along the top of the window.

/// How long good news stays, and bad, in seconds.
const GOOD_NEWS_TIME: f32 = 3.0;
const BAD_NEWS_TIME: f32 = 8.0;
const MAX_NOTICES: usize = 3;

pub struct Notice {
    pub text: String,
    pub is_bad: bool,
    pub seconds_left: f32,
}

/// The newest is shown, and older bad news waits behind it.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn add(&mut self, text: String, is_bad: bool) {
        self.0.retain(|old| old.is_bad && old.text != text);
        self.0.drain(..self.0.len().saturating_sub(MAX_NOTICES - 1));
        let seconds_left = if is_bad { BAD_NEWS_TIME } else { GOOD_NEWS_TIME };
        self.0.push(Notice { text, is_bad, seconds_left });
    }

    pub fn shown(&self) -> Option<&Notice> {
        self.0.last()
    }

    pub fn advance(&mut self, seconds: f32) {
        if let Some(notice) = self.0.last_mut() {
            notice.seconds_left -= seconds;
        }
        self.0.retain(|notice| notice.seconds_left > 0.0);
    }
}

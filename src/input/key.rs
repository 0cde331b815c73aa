//! Keys by position, and what is printed on them.

use std::collections::BTreeMap;

use strum::{EnumString, IntoStaticStr};

/// A key by its position, named for what a US keyboard has there; or a mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[rustfmt::skip]
pub enum Key {
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    #[strum(serialize = "1")] Digit1,
    #[strum(serialize = "2")] Digit2,
    #[strum(serialize = "3")] Digit3,
    #[strum(serialize = "4")] Digit4,
    #[strum(serialize = "5")] Digit5,
    #[strum(serialize = "6")] Digit6,
    #[strum(serialize = "7")] Digit7,
    #[strum(serialize = "8")] Digit8,
    #[strum(serialize = "9")] Digit9,
    #[strum(serialize = "0")] Digit0,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    Up, Down, Left, Right, Home, End, PageUp, PageDown, Insert, Delete,
    Space, Enter, Escape, Backspace, Tab, CapsLock, Pause, ScrollLock, NumLock, Menu,
    LeftShift, RightShift, LeftCtrl, RightCtrl, LeftAlt, RightAlt,
    Backquote, Minus, Equals, LeftBracket, RightBracket, Backslash, Semicolon, Quote,
    Comma, Period, Slash,
    /// Between the left Shift and Z, on European keyboards.
    Extra,
    Num0, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9,
    NumPlus, NumMinus, NumTimes, NumDivide, NumPoint, NumEnter,
    LeftButton, RightButton, MiddleButton, BackButton, ForwardButton, WheelUp, WheelDown,
}

impl Key {
    /// Of the top row's digits, counted from 0 for the key 1.
    pub fn digit_index(self) -> Option<usize> {
        (self as usize).checked_sub(Self::Digit1 as usize).filter(|&index| index < 10)
    }
}

/// What the player's keyboard has printed on its keys, as far as presses have shown it.
#[derive(Clone, Debug, Default)]
pub struct Keycaps(BTreeMap<Key, char>);

impl Keycaps {
    /// One telling key is enough to know the others that the two commonest layouts move.
    pub fn learn(&mut self, key: Key, letter: char) {
        const AZERTY: &[(Key, char)] = &[
            (Key::Q, 'A'),
            (Key::W, 'Z'),
            (Key::A, 'Q'),
            (Key::Z, 'W'),
            (Key::Semicolon, 'M'),
            (Key::M, ','),
        ];
        const QWERTZ: &[(Key, char)] = &[(Key::Y, 'Z'), (Key::Z, 'Y')];
        let cap = (key, letter.to_ascii_uppercase());
        if cap.1.is_ascii_graphic() && key.digit_index().is_none() && key < Key::Num0 {
            for layout in [AZERTY, QWERTZ].into_iter().filter(|layout| layout.contains(&cap)) {
                for &(key, letter) in layout.iter() {
                    self.0.entry(key).or_insert(letter);
                }
            }
            self.0.insert(cap.0, cap.1);
        }
    }

    pub fn label(&self, key: Key) -> String {
        match (self.0.get(&key), key) {
            (Some(letter), _) if letter.is_ascii_alphabetic() || key <= Key::Z => {
                letter.to_string()
            }
            (_, Key::Escape) => "ESC".into(),
            (_, Key::LeftBracket) => "[".into(),
            (_, Key::RightBracket) => "]".into(),
            (_, Key::LeftButton) => "CLICK".into(),
            (_, Key::RightButton) => "RIGHT CLICK".into(),
            _ => <&str>::from(key).replace('-', " ").to_ascii_uppercase(),
        }
    }
}

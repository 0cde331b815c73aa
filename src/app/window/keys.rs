use winit::event::MouseButton;
use winit::keyboard::{KeyCode, PhysicalKey};

use crate::input::Key;

/// By position, so that the keys for flying lie under the same fingers on any layout.
pub fn of_keyboard(key: PhysicalKey) -> Option<Key> {
    let PhysicalKey::Code(code) = key else { return None };
    macro_rules! keys {
        ($($same:ident)*; $($theirs:ident $ours:ident),*) => {
            match code {
                $(KeyCode::$same => Some(Key::$same),)*
                $(KeyCode::$theirs => Some(Key::$ours),)*
                _ => None,
            }
        };
    }
    keys!(
        Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Home End PageUp PageDown Insert Delete
        Space Enter Escape Backspace Tab CapsLock Pause ScrollLock NumLock
        Backquote Minus Backslash Semicolon Quote Comma Period Slash;
        KeyA A, KeyB B, KeyC C, KeyD D, KeyE E, KeyF F, KeyG G, KeyH H, KeyI I, KeyJ J, KeyK K,
        KeyL L, KeyM M, KeyN N, KeyO O, KeyP P, KeyQ Q, KeyR R, KeyS S, KeyT T, KeyU U, KeyV V,
        KeyW W, KeyX X, KeyY Y, KeyZ Z, ArrowUp Up, ArrowDown Down, ArrowLeft Left, ArrowRight Right,
        ShiftLeft LeftShift, ShiftRight RightShift, ControlLeft LeftCtrl, ControlRight RightCtrl,
        AltLeft LeftAlt, AltRight RightAlt, ContextMenu Menu, Equal Equals, IntlBackslash Extra,
        BracketLeft LeftBracket, BracketRight RightBracket,
        Numpad0 Num0, Numpad1 Num1, Numpad2 Num2, Numpad3 Num3, Numpad4 Num4, Numpad5 Num5,
        Numpad6 Num6, Numpad7 Num7, Numpad8 Num8, Numpad9 Num9, NumpadAdd NumPlus,
        NumpadSubtract NumMinus, NumpadMultiply NumTimes, NumpadDivide NumDivide,
        NumpadDecimal NumPoint, NumpadEnter NumEnter
    )
}

pub fn of_mouse(button: MouseButton) -> Option<Key> {
    Some(match button {
        MouseButton::Left => Key::LeftButton,
        MouseButton::Right => Key::RightButton,
        MouseButton::Middle => Key::MiddleButton,
        MouseButton::Back => Key::BackButton,
        MouseButton::Forward => Key::ForwardButton,
        MouseButton::Other(_) => return None,
    })
}

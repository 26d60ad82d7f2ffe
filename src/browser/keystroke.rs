//! A key event in the keymap's terms.

use leptos::prelude::window;
use web_sys::KeyboardEvent;

use super::{dom, ime};
use crate::model::keys::{Keystroke, Platform};

pub fn platform() -> Platform {
    let name = window().navigator().platform().unwrap_or_default();
    if name.starts_with("Mac") || name.starts_with("iP") { Platform::Apple } else { Platform::Other }
}

pub fn read(event: &KeyboardEvent) -> Keystroke {
    Keystroke {
        key: event.key(),
        code: event.code(),
        ctrl: event.ctrl_key(),
        meta: event.meta_key(),
        alt: event.alt_key(),
        shift: event.shift_key(),
        repeat: event.repeat(),
        composing: ime::is_composing(event),
        time_ms: event.time_stamp(),
    }
}

/// Whether a list or a box may act on the key: no input method and no modifier but Shift is involved.
pub fn is_plain(event: &KeyboardEvent) -> bool {
    !(ime::is_composing(event) || event.ctrl_key() || event.meta_key() || event.alt_key())
}

/// Whether the key is an Enter that confirms a text area. An on-screen keyboard has no Shift+Enter, so there Enter
/// breaks the line and a button confirms.
pub fn confirms_text(event: &KeyboardEvent) -> bool {
    event.key() == "Enter" && !(event.shift_key() || ime::is_composing(event) || dom::is_touch_only())
}

use gloo_timers::callback::Interval;
use leptos::prelude::*;

use crate::browser::keep;
use crate::state::conversation::Conversation;

const TICK_MS: u32 = 250;

/// Epoch milliseconds, standing still while the host is away: nothing is known to be running then.
pub fn now() -> ReadSignal<u64> {
    let (live, (now, set_now)) = (Conversation::get().live, signal(js_sys::Date::now() as u64));
    keep(Interval::new(TICK_MS, move || {
        if live.try_get_untracked() == Some(true) {
            set_now.try_set(js_sys::Date::now() as u64);
        }
    }));
    now
}

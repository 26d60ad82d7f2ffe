//! Components. They read `state` and call its actions, never the gateway.

pub mod code;
pub mod ui;

use leptos::prelude::*;

pub fn mount() {
    mount_to_body(|| view! { <main>"Margin"</main> });
}

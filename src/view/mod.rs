//! Components. They read `state` and call its actions, never the gateway.

pub mod attachments;
pub mod code;
pub mod mentions;
pub mod ui;

use leptos::prelude::*;

pub fn mount() {
    mount_to_body(|| view! { <main>"Margin"</main> });
}

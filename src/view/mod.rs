//! Components. They read `state` and call its actions, never the gateway.

use leptos::prelude::*;

pub fn mount() {
    mount_to_body(|| view! { <main>"Margin"</main> });
}

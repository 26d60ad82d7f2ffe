use leptos::prelude::*;

use crate::i18n::{failure, shell as text};
use crate::state::app::{App, Link};
use crate::wire::Failure;

/// Says why the host cannot be reached, and nothing while it can.
#[component]
pub fn Connection() -> impl IntoView {
    let app = App::get();
    let notice = move || match app.link.get() {
        Link::Online => None,
        Link::Connecting => app.listed.get().then(|| (text::reconnecting().into(), true)),
        Link::Down(Failure::Offline) => Some((text::host_down().into(), true)),
        Link::Down(cause) => Some((failure::describe(&cause), false)),
    };
    let banner = |(words, waiting): (String, bool)| view! { <p>{waiting.then(|| view! { <span class="spinner"></span> })} {words}</p> };
    view! { <div class="connection" role="status">{move || notice().map(banner)}</div> }
}

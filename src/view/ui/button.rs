use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::browser::clipboard;
use crate::i18n::{common, failure};
use crate::state::toasts;

const CONFIRMATION_MS: u32 = 1_400;

#[component]
pub fn Icon(icon: icondata_core::Icon) -> impl IntoView {
    // The markup is a constant of the icon library, never outside data.
    view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true" inner_html=icon.data></svg> }.into_any()
}

#[component]
pub fn Logo() -> impl IntoView {
    view! { <img class="logo" src="icon.svg" alt="" /> }
}

/// A spinner that appears only once the wait is long enough to notice.
#[component]
pub fn Waiting() -> impl IntoView {
    view! { <div class="waiting"><span class="spinner" role="img" aria-label=common::loading()></span></div> }
}

/// A button named by `label`. Attach `on:click` and other attributes where it is used.
#[component]
pub fn IconButton(icon: icondata_core::Icon, #[prop(into)] label: String) -> impl IntoView {
    view! {
        <button type="button" class="icon-button" aria-label=label.clone() title=label>
            <Icon icon />
        </button>
    }
}

#[component]
pub fn CopyButton(#[prop(into)] text: Callback<(), String>) -> impl IntoView {
    let copied = RwSignal::new(false);
    let copy = move |_| {
        let text = text.run(());
        spawn_local(async move {
            if !clipboard::copy(&text).await {
                return toasts::error(failure::copy_failed());
            }
            copied.try_set(true);
            TimeoutFuture::new(CONFIRMATION_MS).await;
            copied.try_set(false);
        });
    };
    view! {
        <button
            type="button"
            class="icon-button"
            data-copy
            aria-label=common::copy()
            title=move || if copied.get() { common::copied() } else { common::copy() }
            on:click=copy
        >
            {move || view! { <Icon icon=if copied.get() { icondata_lu::LuCheck } else { icondata_lu::LuCopy } /> }}
        </button>
    }
    .into_any()
}

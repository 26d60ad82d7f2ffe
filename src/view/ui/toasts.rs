use gloo_timers::callback::Interval;
use leptos::html;
use leptos::prelude::*;

use super::IconButton;
use crate::browser::keep;
use crate::i18n::common;
use crate::state::toasts::{self, Toast};

const SHOWN_MS: u32 = 8_000;

#[component]
pub fn Toasts() -> impl IntoView {
    view! {
        <div class="toasts" aria-live="polite">
            <For each=toasts::shown key=|toast| toast.id children=toast />
        </div>
    }
}

fn toast(Toast { id, text, is_error, undo }: Toast) -> impl IntoView {
    let element = NodeRef::<html::Div>::new();
    if !is_error {
        keep(Interval::new(SHOWN_MS, move || {
            if element.get_untracked().is_none_or(|element| element.matches(":hover, :focus-within") != Ok(true)) {
                toasts::dismiss(id);
            }
        }));
    }
    let undo = undo.map(|undo| {
        let run = move |_| {
            undo();
            toasts::dismiss(id);
        };
        view! { <button type="button" class="button" data-kind="quiet" on:click=run>{common::undo()}</button> }
    });
    view! {
        <div node_ref=element class="toast" role=is_error.then_some("alert")>
            <span>{text}</span>
            {undo}
            <IconButton icon=icondata_lu::LuX label=common::dismiss() on:click=move |_| toasts::dismiss(id) />
        </div>
    }
}

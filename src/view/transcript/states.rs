//! What the transcript shows in place of turns.

use leptos::prelude::*;

use crate::i18n::{common, failure, shell as text};
use crate::model::transcript::TurnEntry;
use crate::state::app::App;
use crate::state::conversation::Conversation;
use crate::view::ui::{Icon, Logo};

#[component]
pub fn Placeholder(entry: TurnEntry) -> impl IntoView {
    view! { <div class="turn-placeholder" aria-hidden="true" data-prompt=entry.prompt.to_string()></div> }
}

#[component]
pub fn Empty() -> impl IntoView {
    let (app, conversation) = (App::get(), Conversation::get());
    let is_empty = Memo::new(move |_| conversation.ready.get() && conversation.turns.with(Vec::is_empty));
    let place = move || {
        app.directory
            .with(|directory| directory.place_of(&conversation.id()))
            .map(|place| text::empty_title(&place.title))
    };
    let tips = [
        (icondata_lu::LuHighlighter, text::tip_note()),
        (icondata_lu::LuPencil, text::tip_edit()),
        (icondata_lu::LuCommand, text::tip_keys()),
    ];
    move || {
        is_empty.get().then(|| {
            view! {
                <div class="empty">
                    <Logo />
                    {move || place().map(|title| view! { <h2>{title}</h2> })}
                    <ul>{tips.map(|(icon, tip)| view! { <li><Icon icon /> {tip}</li> }).collect_view()}</ul>
                </div>
            }
        })
    }
}

#[component]
pub fn Problem() -> impl IntoView {
    let (app, conversation) = (App::get(), Conversation::get());
    let words = move || {
        // Until the list arrives, a refusal may only mean that this is a subagent, which has another address.
        if !app.listed.get() || !app.is_online() {
            return None;
        }
        match (conversation.failure.get(), conversation.paging.failure.get()) {
            _ if conversation.is_missing() => Some(text::not_found().into()),
            (Some(cause), _) => Some(text::cannot_open(&failure::describe(&cause))),
            (None, cause) => cause.map(|cause| text::cannot_page(&failure::describe(&cause))),
        }
    };
    let retry = move |_| if conversation.live.get() { conversation.resume_paging() } else { conversation.follow() };
    move || {
        words().map(|words| {
            view! {
                <div class="alert transcript-problem" role="alert">
                    <span>{words}</span>
                    <button type="button" class="button" on:click=retry>{common::retry()}</button>
                </div>
            }
        })
    }
}

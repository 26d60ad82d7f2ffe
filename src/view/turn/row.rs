//! Picks the view for an item. An item's key fixes its kind.

use std::sync::Arc;

use leptos::prelude::*;

use super::{Prose, Shown, asides};
use crate::i18n::turn as text;
use crate::model::tools::Call;
use crate::model::transcript::Content;
use crate::view::documents::ChangedFiles;
use crate::view::message::UserMessage;
use crate::view::steps;

pub(super) fn row(shown: Shown, key: Arc<str>) -> AnyView {
    let content = content_of(shown, key.clone());
    let streamed = move || {
        Signal::derive(move || match content.get()? {
            Content::Prose(text) | Content::Reasoning(text) | Content::Drafting { arguments: text, .. } => Some(text),
            _ => None,
        })
    };
    let own = key.clone();
    let is_latest = move || shown.is_active.get() && shown.turn.read().items.last().is_some_and(|last| last.key == own);
    let Some(first) = content.get_untracked() else { return ().into_any() };
    match first {
        Content::User(user) => view! { <UserMessage user passage=key.to_string() /> }.into_any(),
        Content::Prose(_) => {
            view! { <div class="reply-prose"><Prose passage=key.to_string() text=streamed() /></div> }.into_any()
        }
        Content::Reasoning(_) => steps::reasoning(key, streamed(), Signal::derive(is_latest)),
        Content::Tool(_) => {
            let call = move |_: Option<&Call>| {
                if let Some(Content::Tool(call)) = content.get() { call } else { Call::default() }
            };
            steps::tool(key, Memo::new(call))
        }
        Content::Drafting { name, .. } => steps::drafting(&name, streamed()),
        Content::Notice(message) => asides::notice(key, message),
        Content::Retry { retry, time } => asides::retry(retry, time, Signal::derive(is_latest)),
        Content::Command { run, .. } => {
            let done = move || if let Some(Content::Command { done, .. }) = content.get() { done } else { None };
            asides::command(&run, Signal::derive(done), shown.is_newest.into())
        }
        Content::Divider(checkpoint) => asides::divider(key, checkpoint),
        Content::Changes(seq) => view! { <ChangedFiles seq /> }.into_any(),
        Content::Unknown(kind) => view! { <p class="turn-remark">{text::unknown(&kind)}</p> }.into_any(),
    }
}

/// Follows one item, and keeps its last state for the moment between its removal and its row's.
fn content_of(shown: Shown, key: Arc<str>) -> Memo<Option<Content>> {
    let place = shown.turn.read_untracked().items.iter().rposition(|item| item.key == key).unwrap_or_default();
    Memo::new(move |last: Option<&Option<Content>>| {
        let turn = shown.turn.read();
        // Items seldom move, so look where it was before searching.
        let item = turn.items.get(place).into_iter().chain(&turn.items).find(|item| item.key == key);
        item.map(|item| item.content.clone()).or_else(|| last?.clone())
    })
}

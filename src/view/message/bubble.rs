use std::sync::Arc;

use leptos::prelude::*;

use super::pictures::Picture;
use crate::i18n::common;
use crate::model::notes;
use crate::model::rewind::opening;
use crate::state::conversation::Conversation;
use crate::view::attachments::FileChip;
use crate::view::mentions::MarkedText;
use crate::view::notes::SentNotes;
use crate::view::ui::keyed;
use crate::wire::message::{Block, UserMessage};

/// A message as it was sent: its attachments, then its text and notes.
#[component]
pub fn Bubble(message: Arc<UserMessage>, sent: Memo<String>, passage: String) -> impl IntoView {
    let attachment = |block: &Block| match block.clone() {
        Block::Image(image) => Some(view! { <Picture image /> }.into_any()),
        Block::File(file) => {
            Some(view! { <FileChip name=file.name.unwrap_or_default() bytes=file.bytes /> }.into_any())
        }
        Block::Unknown(kind) => Some(view! { <span class="chip">{kind}</span> }.into_any()),
        _ => None,
    };
    let attachments: Vec<_> = message.content.iter().filter_map(attachment).collect();
    let words = move |sent: Arc<str>| {
        let notes::Parsed { text, notes } = notes::parse(&sent);
        let typed = (!text.trim().is_empty()).then(|| typed(text.to_owned(), passage.clone()));
        let notes = (!notes.is_empty()).then(|| view! { <SentNotes notes /> }.into_any());
        (typed.is_some() || notes.is_some()).then(|| view! { <div class="bubble">{typed}{notes}</div> }).into_any()
    };
    view! {
        {(!attachments.is_empty()).then(|| view! { <div class="attachments" data-skip>{attachments}</div> })}
        {keyed(move || vec![sent.read().as_str().into()], words)}
    }
    .into_any()
}

fn typed(whole: String, passage: String) -> AnyView {
    let Some(opening) = opening(&whole).map(str::to_owned) else {
        return view! { <div class="bubble-text" data-passage=passage><MarkedText text=whole /></div> }.into_any();
    };
    let (folds, key) = (Conversation::get().folds, StoredValue::new(passage.clone()));
    let is_open = Memo::new(move |_| folds.is_open(&key.read_value()) == Some(true));
    let shown = move || view! { <MarkedText text=if is_open.get() { whole.clone() } else { opening.clone() } /> };
    view! {
        <div class="bubble-text" data-passage=passage data-partial=move || !is_open.get()>{shown}</div>
        <button
            type="button"
            class="bubble-fold"
            data-skip
            aria-expanded=move || is_open.get().to_string()
            on:click=move |_| folds.set(&key.read_value(), !is_open.get_untracked())
        >
            {move || if is_open.get() { common::show_less() } else { common::show_all() }}
        </button>
    }
    .into_any()
}

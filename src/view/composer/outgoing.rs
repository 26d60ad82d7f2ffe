//! Messages that have left the box and are not in the log yet, at the end of the transcript.

use std::sync::Arc;

use leptos::prelude::*;

use crate::i18n::{common, composer as text};
use crate::model::composer::outbox::{Letter, Standing};
use crate::model::notes;
use crate::state::attachments;
use crate::state::composer::{Draft, Outbox};
use crate::view::attachments::FileChip;
use crate::view::mentions::MarkedText;
use crate::view::notes::SentNotes;
use crate::view::ui::IconButton;

/// The bubble is brief, and laying out a huge text for it would hold up the send.
const SHOWN_BYTES: usize = 4_000;

#[component]
pub fn Outgoing() -> impl IntoView {
    let outbox = Outbox::get();
    view! { <For each=move || outbox.bubbles() key=|letter| letter.request_id.clone() children=bubble /> }.into_any()
}

fn bubble(letter: Arc<Letter>) -> AnyView {
    let (outbox, draft) = (Outbox::get(), Draft::get());
    let whole = letter.text();
    let parsed = notes::parse(&whole);
    let mut shown = parsed.text[..parsed.text.floor_char_boundary(SHOWN_BYTES)].to_owned();
    if shown.len() < parsed.text.len() {
        shown.push('…');
    }
    let files: Vec<_> = letter
        .attachments
        .iter()
        .map(|file| view! { <FileChip name=file.name.clone() bytes=file.bytes progress=attachments::progress(file) /> })
        .collect();
    let id = StoredValue::new(letter.request_id.clone());
    let doubt = Memo::new(move |_| {
        match outbox.outgoing.read().iter().find(|(letter, _)| letter.request_id == *id.read_value())?.1 {
            Standing::Unconfirmed => Some(text::unconfirmed()),
            Standing::Dropped => Some(text::dropped()),
            _ => None,
        }
    });
    let state = move || {
        let Some(doubt) = doubt.get() else { return view! { <span>{text::sending()}</span> }.into_any() };
        let act = move |action: &dyn Fn(&str)| {
            draft.focus();
            action(&id.get_value());
        };
        view! {
            <span role="alert">{doubt}</span>
            <button type="button" class="button" on:click=move |_| act(&|id| outbox.retry(id))>{common::retry()}</button>
            <IconButton icon=icondata_lu::LuPencil label=text::back_to_box() on:click=move |_| act(&|id| draft.take_back(id)) />
            <IconButton icon=icondata_lu::LuTrash2 label=common::discard() on:click=move |_| act(&|id| outbox.discard(id)) />
        }
        .into_any()
    };
    view! {
        <article class="outgoing" aria-label=text::your_message() data-doubtful=move || doubt.get().is_some()>
            <div class="attachments">{files}</div>
            {(!shown.is_empty()).then(|| view! { <div class="outgoing-text"><MarkedText text=shown /></div> })}
            {(!parsed.notes.is_empty()).then(|| view! { <SentNotes notes=parsed.notes /> })}
            <div class="outgoing-state">{state}</div>
        </article>
    }
    .into_any()
}

//! Messages that have left the box and are not in the log yet, at the end of the transcript.

use std::sync::Arc;

use leptos::prelude::*;

use crate::i18n::{common, composer as text, language};
use crate::model::composer::outbox::Standing;
use crate::model::notes;
use crate::model::rewind::opening;
use crate::state::attachments;
use crate::state::composer::{Draft, Outbox};
use crate::view::attachments::FileChip;
use crate::view::mentions::MarkedText;
use crate::view::notes::SentNotes;
use crate::view::ui::{IconButton, keyed};

#[component]
pub fn Outgoing() -> impl IntoView {
    let outbox = Outbox::get();
    keyed(move || outbox.bubbles(), bubble)
}

fn bubble(id: Arc<str>) -> AnyView {
    let (outbox, draft) = (Outbox::get(), Draft::get());
    let Some((letter, _)) = outbox.find(&id) else { return ().into_any() };
    let whole = letter.text(language());
    let parsed = notes::parse(&whole);
    let (opening, has_notes) = (opening(parsed.text), !parsed.notes.is_empty());
    let typed = (!parsed.text.trim().is_empty()).then(|| {
        let text = opening.unwrap_or(parsed.text).to_owned();
        view! { <div class="bubble-text" data-partial=opening.is_some()><MarkedText text /></div> }
    });
    let notes = has_notes.then(|| view! { <SentNotes notes=parsed.notes /> });
    let files: Vec<_> = letter
        .attachments
        .iter()
        .map(|file| view! { <FileChip name=file.name.clone() bytes=file.bytes progress=attachments::progress(file) /> })
        .collect();
    let id = StoredValue::new(id);
    let doubt = Memo::new(move |_| match outbox.find(&id.read_value())?.1 {
        Standing::Unconfirmed => Some(text::unconfirmed()),
        Standing::Dropped => Some(text::dropped()),
        _ => None,
    });
    let state = move || {
        let Some(doubt) = doubt.get() else { return view! { <span>{common::sending()}</span> }.into_any() };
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
        <article class="user-message outgoing" aria-label=common::your_message() data-doubtful=move || doubt.get().is_some()>
            <div class="attachments">{files}</div>
            {(typed.is_some() || has_notes).then(|| view! { <div class="bubble">{typed}{notes}</div> })}
            <div class="outgoing-state">{state}</div>
        </article>
    }
    .into_any()
}

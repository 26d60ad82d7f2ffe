//! The notes of a message: as cards in its bubble, and as a list to change in its editor.

use leptos::prelude::*;
use web_sys::MouseEvent;

use super::entry;
use crate::i18n::{language, notes as words};
use crate::model::notes::Note;
use crate::state::notes::Notes;
use crate::view::ui::{IconButton, keyed};

const SHOWN_AT_FIRST: usize = 5;

#[component]
pub fn SentNotes(notes: Vec<Note>) -> impl IntoView {
    let count = notes.len();
    let mut cards = notes.into_iter().enumerate();
    // Hiding a single card would save no room.
    let first =
        cards.by_ref().take(if count > SHOWN_AT_FIRST + 1 { SHOWN_AT_FIRST } else { count }).map(card).collect_view();
    let rest: Vec<_> = cards.collect();
    let shows_all = RwSignal::new(rest.is_empty());
    let rest = move || {
        if shows_all.get() {
            return rest.iter().cloned().map(card).collect_view().into_any();
        }
        view! {
            <li>
                <button type="button" class="chip" on:click=move |_| shows_all.set(true)>
                    {words::show_more(rest.len())}
                </button>
            </li>
        }
        .into_any()
    };
    (count > 0).then(|| view! { <ol class="note-list sent-notes" data-skip>{first} {rest}</ol> }.into_any())
}

fn card((index, note): (usize, Note)) -> AnyView {
    let pending = Notes::try_get();
    let is_unfolded = RwSignal::new(false);
    let source = entry::source_button(&note.source);
    let comment = (!note.comment.is_empty()).then(|| view! { <p class="note-comment">{note.comment.clone()}</p> });
    let note = StoredValue::new(note);
    let quote = move || {
        note.with_value(|note| if is_unfolded.get() { note.quote.clone() } else { entry::preview(&note.quote) })
    };
    let jump = move |event: MouseEvent| {
        if let Some(pending) = pending.filter(|_| entry::is_jump(&event)) {
            pending.jump_to_sent(note.get_value());
        }
    };
    let attach = pending.map(|pending| {
        let attach = move |_| pending.attach(vec![note.get_value()]);
        view! { <IconButton icon=icondata_lu::LuMessageSquarePlus label=words::attach_again() on:click=attach /> }
    });
    view! {
        <li class="note-entry" data-unfolded=move || is_unfolded.get() on:click=jump>
            <div class="note-source">{entry::number(Some(index + 1))} {source}</div>
            <div class="note-actions">
                {attach}
                <IconButton
                    icon=icondata_lu::LuChevronDown
                    label=words::unfold()
                    attr:aria-expanded=move || is_unfolded.get().to_string()
                    on:click=move |_| is_unfolded.update(|is_unfolded| *is_unfolded = !*is_unfolded)
                />
            </div>
            <blockquote class="note-quote">{quote}</blockquote>
            {comment}
        </li>
    }
    .into_any()
}

#[component]
pub fn EditableNotes(notes: RwSignal<Vec<Note>>) -> impl IntoView {
    let count = Memo::new(move |_| notes.read().len());
    // Built anew when one is removed, and only then, so that typing keeps its place.
    let length = move || {
        Some(count.get()).filter(|&count| count > 0).map(|count| count.to_string().into()).into_iter().collect()
    };
    keyed(length, move |_| {
        let rows = notes.get().into_iter().enumerate().map(|(index, note)| editable(notes, index, note));
        view! { <ol class="note-list sent-notes" data-editable>{rows.collect_view()}</ol> }.into_any()
    })
}

fn editable(notes: RwSignal<Vec<Note>>, index: usize, note: Note) -> AnyView {
    let remove = move |_| notes.update(|notes| drop((index < notes.len()).then(|| notes.remove(index))));
    let retype = move |event| {
        if let Some(note) = notes.write().get_mut(index) {
            note.comment = event_target_value(&event);
        }
    };
    view! {
        <li class="note-entry">
            <div class="note-source">{entry::number(Some(index + 1))} <span>{note.source.label(language())}</span></div>
            <div class="note-actions">
                <IconButton icon=icondata_lu::LuX label=words::drop(index + 1) on:click=remove />
            </div>
            <blockquote class="note-quote">{entry::preview(&note.quote)}</blockquote>
            <textarea
                class="field note-text"
                rows="1"
                aria-label=words::numbered(index + 1)
                placeholder=words::placeholder()
                prop:value=note.comment
                on:input=retype
            ></textarea>
        </li>
    }
    .into_any()
}

//! Notes on the page. Text is only ever highlighted, never wrapped, so streaming and selection are undisturbed.

mod badges;
mod card;
mod entry;
mod floating;
mod mark;
mod marks;
mod panel;
mod pill;
mod sent;

use leptos::prelude::*;

pub use panel::NotesButton;
pub use sent::{EditableNotes, SentNotes};

use crate::state::notes::Notes;

/// Everything that notes draw over a conversation and its documents. Mount it once per page.
#[component]
pub fn NoteLayer() -> impl IntoView {
    let notes = Notes::get();
    let quoted = marks::paint(notes);
    view! {
        {pill::pill(notes)}
        {move || notes.card.get().map(|card| untrack(|| card::card(notes, card, quoted)))}
    }
    .into_any()
}

//! Notes on the page. Text is only ever highlighted, never wrapped, so streaming and selection are undisturbed.

mod badges;
mod card;
mod entry;
mod floating;
mod frontier;
mod mark;
mod marks;
mod panel;
mod pill;
mod sent;

use leptos::prelude::*;

pub use panel::NotesButton;
pub use sent::{EditableNotes, SentNotes};

use super::ui::keyed;
use crate::state::notes::Notes;

/// Everything that notes draw over a conversation and its documents. Mount it once per page.
#[component]
pub fn NoteLayer() -> impl IntoView {
    let notes = Notes::get();
    let quoted = marks::paint(notes);
    let open_card = move || notes.card.read().iter().map(|card| card.note.id.as_str().into()).collect();
    let card = move |_| notes.card.get().map(|card| card::card(notes, card, quoted)).into_any();
    view! { {pill::pill(notes)} {keyed(open_card, card)} }.into_any()
}

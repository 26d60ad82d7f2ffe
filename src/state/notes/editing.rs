//! Writing, changing and removing notes. Every keystroke is stored, so closing the card never loses text.

use std::sync::Arc;

use leptos::prelude::*;

use super::Notes;
use crate::browser::excerpt::Excerpt;
use crate::i18n::notes as words;
use crate::model::notes::{Note, PendingNote, Place, QUOTE_LIMIT, Source};
use crate::state::toasts;

/// The open note card.
#[derive(Clone, PartialEq)]
pub struct Card {
    /// The note as it was when the card opened. A new one is not in the store yet.
    pub note: Arc<PendingNote>,
    pub is_beside_panel: bool,
    /// The selection also covered other passages.
    pub is_clipped: bool,
}

impl Notes {
    /// Opens the card on the selection. False if no passage has any.
    pub fn note_selection(self) -> bool {
        Excerpt::selected().is_some_and(|excerpt| self.note_excerpt(&excerpt))
    }

    pub fn note_excerpt(self, excerpt: &Excerpt) -> bool {
        let length = excerpt.quote().chars().count();
        if length > QUOTE_LIMIT {
            toasts::error(words::too_long(length));
            return true;
        }
        let Some((source, place)) = self.origin_of(excerpt) else { return false };
        let note = Arc::new(self.blank(source, excerpt.quote().to_owned(), Some(place)));
        self.card.set(Some(Card { note, is_beside_panel: false, is_clipped: excerpt.is_clipped }));
        true
    }

    pub fn edit(self, id: &str, is_beside_panel: bool) {
        self.card.set(self.store.get(id).map(|note| Card { note, is_beside_panel, is_clipped: false }));
    }

    pub fn type_in_card(self, text: &str) {
        self.change_in_card(&|note| note.typed(text));
    }

    pub fn save_card(self, text: &str) {
        let now = self.next_time();
        // A note takes its number when it is first saved.
        self.change_in_card(&|note| {
            PendingNote { created: if note.is_saved() { note.created } else { now }, ..note }.saved(text)
        });
        self.close_card();
    }

    /// Takes back what was typed since the card opened.
    pub fn cancel_card(self) {
        let draft = self.card.get_untracked().and_then(|card| card.note.draft.clone());
        self.change_in_card(&|note| PendingNote { draft: draft.clone(), ..note });
        self.close_card();
    }

    pub fn close_card(self) {
        self.card.set(None);
    }

    fn change_in_card(self, change: &dyn Fn(PendingNote) -> PendingNote) {
        let Some(Card { note, .. }) = self.card.get_untracked() else { return };
        // If the note was sent or deleted meanwhile, what is typed now starts a new one.
        let unsaved = || PendingNote { comment: None, draft: None, ..PendingNote::clone(&note) };
        self.store.change(&note.id, |latest| Some(change(latest.unwrap_or_else(unsaved))));
    }

    pub fn delete(self, id: &str) {
        self.remove(self.store.get(id).into_iter().collect(), words::deleted().to_owned());
    }

    pub fn clear(self) {
        let notes = self.store.notes.get_untracked();
        let message = words::cleared(notes.len());
        self.remove(notes, message);
    }

    fn remove(self, notes: Vec<Arc<PendingNote>>, message: String) {
        let store = self.store;
        self.card.maybe_update(|card| card.take_if(|card| notes.iter().any(|note| note.id == card.note.id)).is_some());
        notes.iter().for_each(|note| store.change(&note.id, |_| None));
        toasts::undoable(message, move || {
            notes.iter().for_each(|note| store.change(&note.id, |latest| latest.or(Some(PendingNote::clone(note)))));
        });
    }

    /// Drops unsaved text. A note that was saved before goes back to how it read then.
    pub fn discard_draft(self, id: &str) {
        let Some(note) = self.store.get(id) else { return };
        let store = self.store;
        self.card.maybe_update(|card| card.take_if(|card| card.note.id == id).is_some());
        store.change(id, |note| Some(PendingNote { draft: None, ..note? }));
        toasts::undoable(words::discarded(), move || {
            let draft = note.draft.clone();
            store.change(&note.id, |latest| Some(PendingNote { draft, ..latest.unwrap_or(PendingNote::clone(&note)) }));
        });
    }

    /// Makes sent notes pending again, but not those that already are.
    pub fn attach(self, notes: Vec<Note>) {
        for note in notes {
            let is_copy = |other: &Arc<PendingNote>| {
                other.quote == note.quote
                    && other.source == note.source
                    && other.comment.as_ref() == Some(&note.comment)
            };
            if self.store.notes.read_untracked().iter().any(is_copy) {
                continue;
            }
            let pending = self.blank(note.source.clone(), note.quote.clone(), None).saved(&note.comment);
            let id = pending.id.clone();
            self.store.change(&id, |_| Some(pending));
            leptos::task::spawn_local(async move {
                let place = self.place_of_sent(&note).await;
                self.store.change(&id, |pending| Some(PendingNote { place, ..pending? }));
            });
        }
    }

    pub(super) fn blank(self, source: Source, quote: String, place: Option<Place>) -> PendingNote {
        let id = uuid::Uuid::new_v4().simple().to_string();
        PendingNote { id, created: self.next_time(), source, quote, place, comment: None, draft: None, lost: false }
    }

    /// Now, but after every other note even if the clock went back.
    fn next_time(self) -> u64 {
        let after_last = self.store.notes.read_untracked().last().map_or(0, |note| note.created.saturating_add(1));
        after_last.max(js_sys::Date::now() as u64)
    }
}

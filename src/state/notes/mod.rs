//! The notes of the open conversation.
//!
//! A note is stored from its first keystroke, and only the host's acceptance or the user removes it.

mod documents;
mod editing;
mod sending;
mod store;
mod whereabouts;

use std::sync::Arc;

use leptos::prelude::*;

pub use self::editing::Card;
pub use self::sending::{finish_send, resume_send};
use self::store::Store;
use super::conversation::Conversation;
use super::documents::Documents;
use crate::model::notes::{Note, PendingNote, Source, is_removed};
use crate::wire::Seq;

/// A pending note as it is listed.
#[derive(Clone, PartialEq)]
pub struct Entry {
    pub note: Arc<PendingNote>,
    /// `None` for an unfinished note.
    pub number: Option<usize>,
    /// A change to its file, or an edit, removed the quoted text.
    pub is_gone: bool,
    pub is_in_flight: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Panel {
    Closed,
    /// Open for as long as the pointer is over it.
    Hovered,
    Held,
}

#[derive(Clone, Copy)]
pub struct Notes {
    pub entries: Memo<Vec<Entry>>,
    pub card: RwSignal<Option<Card>>,
    pub panel: RwSignal<Panel>,
    /// The quote that a jump is on its way to, or has just reached.
    pub visit: RwSignal<Option<Arc<PendingNote>>>,
    store: &'static Store,
    conversation: Conversation,
    documents: Documents,
}

impl Notes {
    pub fn provide() {
        let conversation = Conversation::get();
        let store = Store::of(&conversation.id());
        untrack(|| store.open());
        let card = RwSignal::new(None);
        let notes = Self {
            entries: Memo::new(move |_| entries(store, card.get(), conversation)),
            card,
            panel: RwSignal::new(Panel::Closed),
            visit: RwSignal::new(None),
            store,
            conversation,
            documents: Documents::get(),
        };
        notes.follow_files();
        provide_context(notes);
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn try_get() -> Option<Self> {
        use_context()
    }

    /// False if there are no notes to list.
    pub fn open_panel(self) -> bool {
        let has_any = !self.entries.read_untracked().is_empty();
        self.panel.set(if has_any { Panel::Held } else { Panel::Closed });
        has_any
    }

    /// Where each turn with a pending note starts, once per note.
    pub fn turns(self) -> Vec<Seq> {
        let entries = self.entries.read();
        let on_turns =
            entries.iter().filter(|entry| matches!(entry.note.source, Source::Turn { .. }) && !entry.is_gone);
        on_turns.filter_map(|entry| entry.note.place.as_ref()?.seq).collect()
    }
}

fn entries(store: &Store, card: Option<Card>, conversation: Conversation) -> Vec<Entry> {
    let (notes, in_flight) = (store.notes.read(), store.in_flight.read());
    let mut numbers = 1..;
    let entry = |note: &Arc<PendingNote>| {
        let is_removed =
            |place| conversation.turns.with(|turns| conversation.peek_log(|log| is_removed(place, log, turns)));
        Entry {
            number: note.is_saved().then(|| numbers.next()).flatten(),
            is_gone: note.lost || note.place.as_ref().is_some_and(is_removed),
            is_in_flight: in_flight
                .iter()
                .any(|sent| sent.id == note.id && note.comment.as_ref() == Some(&sent.comment)),
            note: note.clone(),
        }
    };
    // A note being written for the first time is stored, but it is not yet an unfinished one.
    let new = card.map(|card| card.note).filter(|note| !note.is_worth_keeping());
    notes.iter().filter(|note| new.as_ref().is_none_or(|new| new.id != note.id)).map(entry).collect()
}

impl Entry {
    pub fn source(&self) -> Source {
        if self.is_gone { self.note.source.unnumbered() } else { self.note.source.clone() }
    }

    fn as_sent(&self) -> Note {
        let PendingNote { quote, comment, .. } = &*self.note;
        Note { source: self.source(), quote: quote.clone(), comment: comment.clone().unwrap_or_default() }
    }

    fn is_sendable(&self) -> bool {
        self.note.is_saved() && !self.is_in_flight
    }

    fn is_on(&self, passage: &str) -> bool {
        self.note.place.as_ref().is_some_and(|place| place.passage == passage)
    }
}

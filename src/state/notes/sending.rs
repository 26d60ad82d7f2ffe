//! Handing notes to a message, and clearing them once the host has it.

use std::hash::Hasher;

use leptos::prelude::*;

use super::store::Store;
use super::{Entry, Notes};
use crate::browser::storage;
use crate::i18n::Language;
use crate::model::notes::{Note, Outgoing, Place};

/// A message carries only quotes, so this browser remembers exactly where the latest ones were.
const PLACES_KEY: &str = "margin.sent-notes";
const PLACES_VERSION: u32 = 1;
const PLACES_KEPT: usize = 400;

impl Notes {
    /// How many notes the next message would take.
    pub fn sendable_count(self) -> usize {
        self.entries.read().iter().filter(|entry| entry.is_sendable()).count()
    }

    pub fn count_on(self, passage: &str) -> usize {
        self.entries.read().iter().filter(|entry| entry.is_sendable() && entry.is_on(passage)).count()
    }

    /// Takes every saved note for one message. They stay listed, and out of other messages, until [`finish_send`].
    pub fn begin_send(self) -> Outgoing {
        self.take(&|_| true)
    }

    pub fn begin_send_on(self, passage: &str) -> Outgoing {
        self.take(&|entry| entry.is_on(passage))
    }

    fn take(self, wanted: &dyn Fn(&Entry) -> bool) -> Outgoing {
        let mut outgoing = Outgoing { conversation: self.store.conversation.clone(), ..Outgoing::default() };
        let mut places = Vec::new();
        let entries = self.entries.try_get_untracked().unwrap_or_default();
        for entry in entries.iter().filter(|entry| entry.is_sendable() && wanted(entry)) {
            let note = entry.as_sent();
            places.extend(entry.note.place.clone().map(|place| (fingerprint(self.store, &note), place)));
            outgoing.notes.push(note);
            outgoing.receipts.extend(entry.note.receipt());
        }
        remember(places);
        resume_send(&outgoing);
        outgoing
    }

    pub(super) fn remembered_place(self, note: &Note) -> Option<Place> {
        let wanted = fingerprint(self.store, note);
        remembered().into_iter().rfind(|(fingerprint, _)| *fingerprint == wanted).map(|(_, place)| place)
    }
}

/// Keeps the notes of a send that is still unconfirmed out of other messages, as after a reload.
pub fn resume_send(outgoing: &Outgoing) {
    if !outgoing.receipts.is_empty() {
        Store::of(&outgoing.conversation).in_flight.write().extend_from_slice(&outgoing.receipts);
    }
}

/// Clears the notes of a message the host accepted, or frees those of one it did not.
pub fn finish_send(outgoing: &Outgoing, accepted: bool) {
    for receipt in &outgoing.receipts {
        let store = Store::of(&outgoing.conversation);
        if accepted {
            store.change(&receipt.id, |note| Some(note?.after_send(receipt)));
        }
        store.in_flight.write().retain(|other| other != receipt);
    }
}

fn fingerprint(store: &Store, note: &Note) -> u64 {
    // It is stored, so it must not change with the compiler, as the standard library's hashing may.
    let mut hasher = fnv::FnvHasher::default();
    let label = note.source.label(Language::English);
    hasher.write([&*store.conversation, &*label, &*note.quote, &*note.comment].join("\0").as_bytes());
    hasher.finish()
}

fn remembered() -> Vec<(u64, Place)> {
    storage::read(PLACES_KEY, PLACES_VERSION).ok().flatten().unwrap_or_default()
}

fn remember(new: Vec<(u64, Place)>) {
    if new.is_empty() {
        return;
    }
    let mut places = remembered();
    places.extend(new);
    places.drain(..places.len().saturating_sub(PLACES_KEPT));
    // Without this record a sent card still finds its passage, by its quote.
    let _ = storage::write(PLACES_KEY, PLACES_VERSION, &places);
}

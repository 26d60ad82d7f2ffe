//! One conversation's pending notes. Each has its own storage key and is read again before every change,
//! so a tab never writes a stale copy over another tab's work.

use std::cell::RefCell;
use std::sync::Arc;

use leptos::prelude::*;

use crate::browser::storage::{self, StorageError};
use crate::model::notes::{PendingNote, Receipt};
use crate::state::toasts;

const VERSION: u32 = 1;

pub struct Store {
    pub conversation: String,
    /// In the order they are numbered.
    pub notes: ArcRwSignal<Vec<Arc<PendingNote>>>,
    /// Taken by a message that the host has not answered yet.
    pub in_flight: ArcRwSignal<Vec<Receipt>>,
    /// Ids of the notes that storage refused, which are newer here than there.
    unstored: ArcStoredValue<Vec<String>>,
}

thread_local! {
    static STORES: RefCell<Vec<&'static Store>> = RefCell::default();
}

impl Store {
    /// A store lasts as long as the tab: sends, undo and notes that storage refused all outlive a page.
    pub fn of(conversation: &str) -> &'static Self {
        STORES.with_borrow_mut(|stores| {
            stores.iter().copied().find(|store| store.conversation == conversation).unwrap_or_else(|| {
                let store: &'static Self = Box::leak(Box::new(Self {
                    conversation: conversation.to_owned(),
                    notes: ArcRwSignal::default(),
                    in_flight: ArcRwSignal::default(),
                    unstored: ArcStoredValue::default(),
                }));
                stores.push(store);
                store
            })
        })
    }

    /// Catches up with storage, and keeps up with other tabs until the current owner ends.
    pub fn open(&'static self) {
        let prefix = self.key("");
        let stored = storage::keys(&prefix).unwrap_or_default();
        let mut ids: Vec<_> = stored.iter().filter_map(|key| key.strip_prefix(&prefix)).map(String::from).collect();
        ids.extend(self.unstored.get_value());
        ids.sort();
        ids.dedup();
        let mut notes: Vec<_> = ids.iter().filter_map(|id| self.latest(id)).map(Arc::new).collect();
        notes.sort_by_key(|note| note.created);
        self.notes.set(notes);

        storage::on_change(prefix.clone(), move |key| {
            let id = key.strip_prefix(&prefix).unwrap_or_default();
            self.show(id, self.latest(id));
        });
    }

    pub fn get(&self, id: &str) -> Option<Arc<PendingNote>> {
        self.notes.with_untracked(|notes| notes.iter().find(|note| note.id == id).cloned())
    }

    /// Replaces a note with what `change` makes of its latest version. `None` is no note.
    pub fn change(&self, id: &str, change: impl FnOnce(Option<PendingNote>) -> Option<PendingNote>) {
        let before = self.latest(id);
        let after = change(before.clone()).filter(PendingNote::is_worth_keeping);
        if after != before {
            self.write(id, after.as_ref());
        }
        self.show(id, after);
    }

    fn key(&self, id: &str) -> String {
        format!("margin.note.{}.{id}", self.conversation)
    }

    fn latest(&self, id: &str) -> Option<PendingNote> {
        if self.unstored.read_value().iter().any(|unstored| unstored == id) {
            return self.get(id).map(Arc::unwrap_or_clone);
        }
        match storage::read::<PendingNote>(&self.key(id), VERSION) {
            Ok(note) => note.map(|note| PendingNote { id: id.to_owned(), ..note }),
            // Said when there is something to lose, on writing.
            Err(StorageError::Blocked) => None,
            Err(cause) => {
                toasts::storage_error(cause);
                self.get(id).map(Arc::unwrap_or_clone)
            }
        }
    }

    fn write(&self, id: &str, note: Option<&PendingNote>) {
        self.unstored.write_value().retain(|unstored| unstored != id);
        let Some(note) = note else { return storage::remove(&self.key(id)) };
        if let Err(cause) = storage::write(&self.key(id), VERSION, note) {
            self.unstored.write_value().push(id.to_owned());
            toasts::storage_error(cause);
        }
    }

    fn show(&self, id: &str, note: Option<PendingNote>) {
        if self.get(id).as_deref() == note.as_ref() {
            return;
        }
        self.notes.update(|notes| {
            notes.retain(|other| other.id != id);
            if let Some(note) = note {
                let index = notes.partition_point(|other| (other.created, &other.id) < (note.created, &note.id));
                notes.insert(index, Arc::new(note));
            }
        });
    }
}

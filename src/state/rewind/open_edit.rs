//! An edit in progress, and its copy in storage.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::Rewind;
use crate::browser::storage;
use crate::i18n::rewind as text;
use crate::model::notes::Note;
use crate::model::rewind::{Edit, Kept, Trouble, Way};
use crate::model::typed::Typed;
use crate::state::attachments::{self, Attachments};
use crate::state::toasts;
use crate::wire::Seq;

const VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Record {
    pub edit: Edit,
    /// Whether it holds anything that the message does not.
    pub changed: bool,
    /// The id of a request with this content whose outcome is unknown. It starts with the request's [`Way`].
    pub request_id: Option<String>,
}

#[derive(Clone, Copy)]
pub struct OpenEdit {
    pub id: Uuid,
    pub seq: Seq,
    pub typed: RwSignal<Typed>,
    pub notes: RwSignal<Vec<Note>>,
    pub kept: RwSignal<Vec<Kept>>,
    pub attachments: Attachments,
    pub sending: RwSignal<Option<Way>>,
    /// Why the last try failed.
    pub problem: RwSignal<Option<String>>,
    /// What the host has said stands in the way.
    pub trouble: RwSignal<Option<Trouble>>,
    pub wants_focus: RwSignal<bool>,
    pub(super) rewind: Rewind,
    pub(super) record: StoredValue<Record>,
    pub(super) key: StoredValue<String>,
    /// Whether this tab wrote the record, rather than only found it.
    is_own: StoredValue<bool>,
}

impl PartialEq for OpenEdit {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

fn key_prefix(rewind: Rewind) -> String {
    format!("margin.edit.{}.", rewind.conversation.id())
}

fn new_key(rewind: Rewind) -> String {
    format!("{}{}", key_prefix(rewind), Uuid::new_v4())
}

/// Reopens the conversation's stored edits, and keeps them apart from what other tabs do with them.
pub(super) fn restore(rewind: Rewind) {
    for key in storage::keys(&key_prefix(rewind)).unwrap_or_default() {
        match storage::read(&key, VERSION) {
            Ok(record) => _ = record.map(|record| OpenEdit::open(rewind, key, record)),
            Err(cause) => toasts::storage_error(cause),
        }
    }
    storage::on_change(key_prefix(rewind), move |key| {
        let found = rewind.edits.read_untracked().iter().find(|edit| *edit.key.read_value() == key).copied();
        match found {
            Some(edit) if edit.is_own.get_value() => {
                edit.key.set_value(new_key(rewind));
                edit.write();
            }
            Some(edit) => edit.close(),
            None => {}
        }
    });
}

impl OpenEdit {
    pub(super) fn begin(rewind: Rewind, edit: Edit) -> Option<Self> {
        let open = Self::open(rewind, new_key(rewind), Record { edit, changed: false, request_id: None })?;
        open.write();
        Some(open)
    }

    fn open(rewind: Rewind, key: String, record: Record) -> Option<Self> {
        let page = rewind.page.try_get_value()??.upgrade()?;
        let Edit { seq, typed, notes, kept, added, .. } = record.edit.clone();
        let open = page.with(|| {
            let open = Self {
                id: Uuid::new_v4(),
                seq,
                typed: RwSignal::new(typed),
                notes: RwSignal::new(notes),
                kept: RwSignal::new(kept),
                attachments: Attachments::new(rewind.conversation.id(), added),
                sending: RwSignal::default(),
                problem: RwSignal::new(record.request_id.as_ref().map(|_| text::unconfirmed().into())),
                trouble: RwSignal::default(),
                wants_focus: RwSignal::default(),
                rewind,
                record: StoredValue::new(record),
                key: StoredValue::new(key),
                is_own: StoredValue::default(),
            };
            Effect::new(move || open.save());
            open.settle_when_gone();
            open
        });
        rewind.edits.update(|edits| edits.push(open));
        Some(open)
    }

    /// What the editor shows. Tracked.
    pub fn current(self) -> Edit {
        Edit {
            seq: self.seq,
            message_id: self.record.read_value().edit.message_id.clone(),
            typed: self.typed.get(),
            notes: self.notes.get(),
            kept: self.kept.get(),
            added: self.attachments.list.get(),
        }
    }

    pub(super) fn is_open(self) -> bool {
        self.rewind.edits.try_with_untracked(|edits| edits.contains(&self)) == Some(true)
    }

    /// Other content is another edit, so it gives up the request id.
    pub(super) fn save(self) {
        let edit = self.current();
        if edit != self.record.read_value().edit && self.is_open() {
            self.record.set_value(Record { edit, changed: true, request_id: None });
            self.write();
        }
    }

    pub(super) fn write(self) {
        self.is_own.set_value(true);
        if let Err(cause) = storage::write(&self.key.read_value(), VERSION, &*self.record.read_value()) {
            toasts::storage_error(cause);
        }
    }

    pub(super) fn close(self) {
        self.rewind.edits.try_update(|edits| edits.retain(|edit| *edit != self));
    }

    /// Discards the edit. If anything was typed, that can be undone.
    pub fn cancel(self) {
        if self.sending.read_untracked().is_some() {
            return;
        }
        untrack(|| self.save());
        let (rewind, key, mut record) = (self.rewind, self.key.get_value(), self.record.get_value());
        storage::remove(&key);
        self.close();
        attachments::release(&std::mem::take(&mut record.edit.added));
        if record.changed {
            toasts::undoable(text::edit_discarded(), move || {
                storage::write(&key, VERSION, &record).unwrap_or_else(toasts::storage_error);
                Self::open(rewind, key.clone(), record.clone()).inspect(|open| open.wants_focus.set(true));
            });
        }
    }
}

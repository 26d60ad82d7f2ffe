//! One conversation's unsent work and its copy in storage. It outlives the page, so a send can end after a switch.

use std::cell::RefCell;
use std::sync::Arc;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::browser::storage::{self, StorageError};
use crate::i18n::language;
use crate::model::composer::attachments::Attached;
use crate::model::composer::outbox::Letter;
use crate::model::composer::recall::{Direction, Recall};
use crate::model::typed::Typed;
use crate::state::{notes, toasts};

const DRAFT_PREFIX: &str = "margin.draft.";
const VERSION: u32 = 1;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct StoredDraft {
    typed: Typed,
    attachments: Vec<Attached>,
    recall: Recall,
}

#[derive(Default)]
pub struct Unsent {
    pub session: String,
    pub typed: ArcRwSignal<Typed>,
    pub attachments: ArcRwSignal<Vec<Attached>>,
    pub recall: ArcRwSignal<Recall>,
    /// Oldest first.
    pub letters: ArcRwSignal<Vec<Arc<Letter>>>,
    /// The request ids that this tab is sending.
    pub flights: ArcRwSignal<Vec<String>>,
    /// Why the last action failed.
    pub problem: ArcRwSignal<Option<String>>,
    /// The draft as storage last had it. Only a change is written, so an idle tab never overwrites a busy one.
    stored: ArcStoredValue<StoredDraft>,
    /// The request ids of letters that storage would not take.
    unstored: ArcStoredValue<Vec<String>>,
    warned: ArcStoredValue<bool>,
}

thread_local! {
    static VISITED: RefCell<Vec<&'static Unsent>> = const { RefCell::new(Vec::new()) };
}

pub fn drafted_conversations() -> Vec<String> {
    let keys = storage::keys(DRAFT_PREFIX).unwrap_or_default();
    keys.iter().filter_map(|key| key.strip_prefix(DRAFT_PREFIX)).map(str::to_owned).collect()
}

impl Unsent {
    /// Reads it from storage, and follows other tabs for as long as the current owner lasts.
    pub fn open(session: &str) -> &'static Self {
        let unsent = VISITED.with_borrow_mut(|visited| {
            visited.iter().copied().find(|unsent| unsent.session == session).unwrap_or_else(|| {
                let unsent: &Self = Box::leak(Box::new(Self { session: session.into(), ..Self::default() }));
                visited.push(unsent);
                unsent
            })
        });
        unsent.load_draft();
        unsent.load_letters();
        storage::on_change(unsent.draft_key(), |_| unsent.load_draft());
        storage::on_change(unsent.letter_key(""), |_| unsent.load_letters());
        unsent
    }

    fn draft_key(&self) -> String {
        format!("{DRAFT_PREFIX}{}", self.session)
    }

    fn letter_key(&self, request_id: &str) -> String {
        format!("margin.outbox.{}.{request_id}", self.session)
    }

    /// Reports the first failure of a run, and not one for each key typed.
    fn checked<T>(&self, outcome: Result<T, StorageError>) -> Option<T> {
        if let Err(cause) = outcome
            && !std::mem::replace(&mut *self.warned.write_value(), true)
        {
            toasts::storage_error(cause);
        }
        outcome.ok()
    }

    fn load_draft(&self) {
        let Some(read) = self.checked(storage::read::<StoredDraft>(&self.draft_key(), VERSION)) else { return };
        let draft = read.unwrap_or_default();
        if draft != *self.stored.read_value() {
            self.stored.set_value(draft.clone());
            self.typed.set(draft.typed);
            self.attachments.set(draft.attachments);
            self.recall.set(draft.recall);
        }
    }

    /// In an effect, this runs again whenever the draft changes.
    pub fn save_draft(&self) {
        let draft =
            StoredDraft { typed: self.typed.get(), attachments: self.attachments.get(), recall: self.recall.get() };
        if draft == *self.stored.read_value() {
            return;
        }
        if draft.typed.text.is_empty() && draft.attachments.is_empty() && draft.recall == Recall::default() {
            storage::remove(&self.draft_key());
            self.stored.set_value(StoredDraft::default());
        } else if self.checked(storage::write(&self.draft_key(), VERSION, &draft)).is_some() {
            self.stored.set_value(draft);
            self.warned.set_value(false);
        }
    }

    /// Puts a message that was not sent in the box, after the draft. A recalled entry gives way.
    pub fn hand_back(&self, message: &str, attachments: &[Attached]) {
        self.load_draft();
        let draft = self.recall.write().step(Direction::Newer, None, &self.typed.read_untracked());
        draft.into_iter().for_each(|draft| self.typed.set(draft));
        self.typed.update(|typed| typed.append(message));
        self.attachments.update(|list| list.extend_from_slice(attachments));
        untrack(|| self.save_draft());
    }

    fn load_letters(&self) {
        let Some(keys) = self.checked(storage::keys(&self.letter_key(""))) else { return };
        let (before, unstored) = (self.letters.get_untracked(), self.unstored.get_value());
        let is_unstored = |letter: &Arc<Letter>| unstored.contains(&letter.request_id);
        let stored = keys.iter().filter_map(|key| self.checked(storage::read(key, VERSION))?.map(Arc::new));
        let mut letters: Vec<_> = stored.filter(|letter| !is_unstored(letter)).collect();
        letters.extend(before.iter().filter(|letter| is_unstored(letter)).cloned());
        letters.sort_unstable_by_key(|letter| letter.created);
        // Whichever tab sent a letter, no other message may take the notes it carries.
        before.iter().for_each(|letter| notes::finish_send(&letter.notes, false));
        letters.iter().for_each(|letter| notes::resume_send(&letter.notes));
        self.letters.set(letters);
    }

    /// A letter as it is now, which another tab may have changed.
    pub fn letter(&self, request_id: &str) -> Option<Letter> {
        if !self.unstored.read_value().iter().any(|id| id == request_id) {
            return storage::read(&self.letter_key(request_id), VERSION).ok()?;
        }
        self.letters
            .read_untracked()
            .iter()
            .find(|letter| letter.request_id == request_id)
            .map(|letter| Letter::clone(letter))
    }

    pub fn put(&self, letter: Letter) {
        let id = letter.request_id.clone();
        self.unstored.write_value().retain(|unstored| *unstored != id);
        if self.checked(storage::write(&self.letter_key(&id), VERSION, &letter)).is_none() {
            self.unstored.write_value().push(id.clone());
        }
        self.letters.update(|letters| match letters.iter_mut().find(|known| known.request_id == id) {
            Some(known) => *known = Arc::new(letter),
            None => letters.push(Arc::new(letter)),
        });
    }

    pub fn change(&self, request_id: &str, change: &dyn Fn(&mut Letter)) {
        if let Some(mut letter) = self.letter(request_id) {
            change(&mut letter);
            self.put(letter);
        }
    }

    /// Takes a letter out of the outbox, and frees the notes it still holds.
    pub fn take(&self, request_id: &str) -> Option<Letter> {
        let letter = self.letter(request_id).inspect(|letter| notes::finish_send(&letter.notes, false));
        storage::remove(&self.letter_key(request_id));
        self.unstored.write_value().retain(|id| id != request_id);
        self.letters.update(|letters| letters.retain(|letter| letter.request_id != request_id));
        letter
    }

    /// The host has the message, so the notes it carries are no longer pending.
    pub fn accept(&self, request_id: &str) {
        self.change(request_id, &|letter| notes::finish_send(&letter.accept(language()), true));
    }
}

//! Editing, steering, removing and resuming the messages that wait.

use leptos::prelude::*;
use serde_json::{Value, json};
use wasm_bindgen_futures::spawn_local;

use super::Outbox;
use super::delivery::{post, update_queue};
use super::outbox::offer_undo;
use super::unsent::Unsent;
use crate::browser::listen;
use crate::i18n::{composer as text, failure, language};
use crate::model::composer::outbox::{Letter, Mode};
use crate::model::composer::queue::{Waiting, waiting, waker};
use crate::model::notes;
use crate::model::typed::Typed;
use crate::state::conversation::Conversation;
use crate::state::{attachments, toasts};

#[derive(Clone, PartialEq)]
pub struct QueueEdit {
    pub row: Waiting,
    pub typed: Typed,
}

impl QueueEdit {
    /// The new text, if it differs from what is queued.
    fn changed(&self) -> Option<String> {
        Some(self.typed.message()).filter(|message| message != notes::parse(&self.row.text).text)
    }
}

#[derive(Clone, Copy)]
pub struct Queue {
    pub rows: Memo<Vec<Waiting>>,
    /// Nothing runs, so nothing will take these messages by itself.
    pub paused: Memo<bool>,
    pub editing: RwSignal<Option<QueueEdit>>,
    outbox: Outbox,
}

impl Queue {
    pub fn get() -> Self {
        expect_context()
    }

    pub(super) fn new(conversation: Conversation, outbox: Outbox) -> Self {
        let rows = Memo::new(move |_| waiting(&outbox.inbox.read(), &outbox.outgoing.read(), language()));
        let paused =
            Memo::new(move |_| !conversation.running.get() && rows.read().iter().any(|row| row.item_id.is_some()));
        let queue = Self { rows, paused, editing: RwSignal::new(None), outbox };
        Effect::new(move || {
            let is_gone = |edit: &QueueEdit| rows.read().iter().all(|row| row.item_id != edit.row.item_id);
            if queue.editing.read().as_ref().is_some_and(is_gone) && queue.rescue_edit() {
                toasts::message(text::edit_too_late());
            }
        });
        listen(&window(), "pagehide", move |_: web_sys::Event| _ = queue.rescue_edit());
        on_cleanup(move || _ = queue.rescue_edit());
        queue
    }

    fn unsent(self) -> &'static Unsent {
        self.outbox.draft.unsent
    }

    /// Closes the editor, moving any change to the message box. False if there was none.
    fn rescue_edit(self) -> bool {
        let changed = self.editing.try_update(Option::take).flatten().and_then(|edit| edit.changed());
        changed.inspect(|message| self.unsent().hand_back(message, &[])).is_some()
    }

    /// The letter that would send `row` again.
    fn copy(self, row: &Waiting) -> Letter {
        let own = self.unsent().letter(&row.key).unwrap_or_default();
        attachments::forget_receipts(&own.attachments);
        let letter = self.outbox.letter(row.text.to_string(), row.mode);
        Letter { request_id: row.key.clone(), attachments: own.attachments, opens_turn: false, ..letter }
    }

    pub fn resume(self) {
        if !self.paused.get_untracked()
            || !self.unsent().flights.read_untracked().is_empty()
            || !self.outbox.is_connected()
        {
            return;
        }
        match waker(&self.rows.get_untracked()) {
            Some(row) => post(self.unsent(), self.copy(row), row.item_id.clone()),
            None => self.unsent().problem.set(Some(text::cannot_resume().into())),
        }
    }

    /// Moves `rows` into the running turn, in order.
    pub fn steer(self, rows: Vec<Waiting>) {
        spawn_local(async move {
            for row in rows.iter().filter(|row| row.mode == Mode::Queue) {
                if !self.update(row, json!({ "kind": "steer" })).await {
                    break;
                }
            }
        });
    }

    pub fn steer_all_or_resume(self) {
        if self.paused.get_untracked() { self.resume() } else { self.steer(self.rows.get_untracked()) }
    }

    pub fn remove(self, row: Waiting) {
        let (unsent, letter) = (self.unsent(), self.copy(&row));
        spawn_local(async move {
            if self.update(&row, json!({ "kind": "remove" })).await {
                unsent.take(&row.key);
                let letter = Letter { request_id: uuid::Uuid::new_v4().to_string(), ..letter };
                offer_undo(text::removed_queued(), unsent, letter, |unsent, letter| post(unsent, letter, None));
            }
        });
    }

    /// DSH's own edit drops attachments, so a message that has some goes back to the box with them.
    pub fn edit(self, row: Waiting) {
        self.rescue_edit();
        if row.attachments == 0 {
            let typed = Typed::from_message(notes::parse(&row.text).text);
            return self.editing.set(Some(QueueEdit { row, typed }));
        }
        spawn_local(async move {
            if self.update(&row, json!({ "kind": "remove" })).await {
                self.outbox.draft.take_back(&row.key);
            }
        });
    }

    pub fn save_edit(self) {
        let Some(edit) = self.editing.write().take() else { return };
        let Some(message) = edit.changed() else { return };
        let whole = notes::format(&message, &notes::parse(&edit.row.text).notes, language());
        if whole.trim().is_empty() {
            return self.remove(edit.row);
        }
        spawn_local(async move {
            if self.update(&edit.row, json!({ "kind": "edit", "content": [{ "type": "text", "text": whole }] })).await {
                self.unsent().change(&edit.row.key, &|letter| letter.message = whole.clone());
            } else {
                self.unsent().hand_back(&message, &[]);
            }
        });
    }

    async fn update(self, row: &Waiting, action: Value) -> bool {
        let Some(item) = &row.item_id else { return false };
        let problem = update_queue(&self.unsent().session, item, action).await.err().map(|cause| match cause.code() {
            Some("session/queue-item-not-found") => text::left_queue().into(),
            _ => failure::describe(&cause),
        });
        let succeeded = problem.is_none();
        self.unsent().problem.set(problem);
        succeeded
    }
}

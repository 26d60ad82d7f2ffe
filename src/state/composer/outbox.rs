//! The one way a message is sent, and what became of those that were.

use std::sync::Arc;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;

use super::delivery::{now, post, post_and_tell};
use super::tracking::track;
use super::unsent::Unsent;
use super::{Controls, Draft};
use crate::i18n::{attachments::size, composer as text, failure};
use crate::model::composer::completion::command_line;
use crate::model::composer::outbox::{LONGEST_MESSAGE, Letter, Mode, Standing};
use crate::model::composer::queue::{Outgoing, is_bubble};
use crate::state::app::{App, Link};
use crate::state::conversation::Conversation;
use crate::state::notes::{self, Notes};
use crate::state::{attachments, toasts};
use crate::wire::composer::Inbox;

/// A second Enter this soon is part of the first, even if a draft has come back into the box meanwhile.
const DOUBLE_PRESS_MS: u64 = 500;
const UNDO_MS: u32 = 120_000;

#[derive(Clone, Copy)]
pub struct Outbox {
    /// Every letter and how it stands, oldest first.
    pub(super) outgoing: Memo<Vec<Outgoing>>,
    pub(super) inbox: Memo<Inbox>,
    pub(super) draft: Draft,
    conversation: Conversation,
    controls: Controls,

    /// When the last message was sent, and what the box held afterwards.
    last_sent: StoredValue<(u64, String)>,
}

impl Outbox {
    pub fn get() -> Self {
        expect_context()
    }

    pub(super) fn new(conversation: Conversation, draft: Draft, controls: Controls) -> Self {
        let inbox = Memo::new(move |_| conversation.projection("inbox").unwrap_or_default());
        let outgoing = track(conversation, draft.unsent, inbox);
        let last_sent = StoredValue::default();
        Self { outgoing, inbox, draft, conversation, controls, last_sent }
    }

    pub fn has_content(self) -> bool {
        !self.draft.typed.read().is_blank()
            || !self.draft.attachments.list.read().is_empty()
            || self.draft.notes.is_some_and(|notes| notes.sendable_count() > 0)
    }

    /// Whether the host has yet to answer for a message from this tab.
    pub fn is_sending(self) -> bool {
        let flights = self.draft.unsent.flights.read_untracked();
        self.outgoing.read_untracked().iter().any(|(letter, standing)| {
            *standing == Standing::OnItsWay && !letter.is_command && flights.contains(&letter.request_id)
        })
    }

    /// Sends the draft, with its attachments and the pending notes.
    pub fn submit(self, mode: Mode) {
        let (unsent, typed) = (self.draft.unsent, self.draft.typed.get_untracked());
        let is_repeat = self.last_sent.with_value(|(time, left)| {
            !left.is_empty() && *left == typed.text && now().abs_diff(*time) < DOUBLE_PRESS_MS
        });
        if is_repeat || !untrack(|| self.has_content()) || self.conversation.archived.get_untracked() {
            return;
        }
        let message = typed.message();
        if message.len() > LONGEST_MESSAGE {
            return unsent.problem.set(Some(text::too_long(&size(LONGEST_MESSAGE as u64))));
        }
        if !self.is_connected() {
            return;
        }
        // Emptying the draft first leaves room in storage for the letter.
        let set_aside = unsent.recall.write().finish();
        self.last_sent.set_value((now(), set_aside.text.clone()));
        unsent.typed.set(set_aside);
        let runs_here = command_line(&message)
            .is_some_and(|(name, arguments)| arguments.is_empty() && self.controls.run_here(name));
        let attachments = if runs_here { Vec::new() } else { std::mem::take(&mut *unsent.attachments.write()) };
        untrack(|| unsent.save_draft());
        if !runs_here {
            let notes = self.draft.notes.map(Notes::begin_send).unwrap_or_default();
            let is_command = command_line(&message).is_some();
            post(unsent, Letter { attachments, notes, is_command, ..self.letter(message, mode) }, None);
            if self.conversation.as_of.get_untracked().is_some() {
                self.conversation.as_of.set(None);
            }
            self.conversation.viewport.follow_tail();
        }
    }

    /// Steers with `message`, leaving the draft and notes alone. False if the host did not confirm it, in which case
    /// the text stays in the outbox or comes back to the box.
    pub fn steer(self, message: String) -> impl Future<Output = bool> {
        let accepted = post_and_tell(self.draft.unsent, self.letter(message, Mode::Steer), None);
        async { accepted.await.unwrap_or(false) }
    }

    pub(super) fn letter(self, message: String, mode: Mode) -> Letter {
        let inbox = self.inbox.read_untracked();
        let is_idle = !self.conversation.running.get_untracked() && inbox.next_turn.is_empty();
        let is_first = self
            .outgoing
            .read_untracked()
            .iter()
            .all(|(letter, standing)| *standing != Standing::OnItsWay || letter.is_command);
        Letter {
            request_id: uuid::Uuid::new_v4().to_string(),
            message,
            mode,
            opens_turn: is_idle && is_first,
            from_seq: self.conversation.peek_log(|log| log.end()),
            created: now(),
            ..Letter::default()
        }
    }

    /// Clears the last problem, or says that nothing can be sent now.
    pub(super) fn is_connected(self) -> bool {
        let cause = match App::get().link.get_untracked() {
            Link::Down(cause) => Some(cause),
            _ => None,
        };
        self.draft.problem.set(cause.as_ref().map(|cause| text::not_sent(&failure::describe(cause))));
        cause.is_none()
    }

    /// Sends an unconfirmed or dropped letter again, under the request id it already has.
    pub fn retry(self, request_id: &str) {
        let doubtful = untrack(|| self.find(request_id)).map(|(_, standing)| standing);
        let Some(mut letter) = self.draft.unsent.letter(request_id) else { return };
        if !matches!(doubtful, Some(Standing::Unconfirmed | Standing::Dropped)) || !self.is_connected() {
            return;
        }
        let fresh = self.letter(String::new(), letter.mode);
        letter.opens_turn = fresh.opens_turn;
        if doubtful == Some(Standing::Dropped) {
            letter.from_seq = fresh.from_seq;
        }
        post(self.draft.unsent, letter, None);
    }

    pub fn discard(self, request_id: &str) {
        let unsent = self.draft.unsent;
        if let Some(letter) = unsent.take(request_id) {
            offer_undo(text::discarded(), unsent, letter, |unsent, letter| {
                notes::resume_send(&letter.notes);
                unsent.put(letter);
            });
        }
    }

    /// The request ids of the letters that show at the end of the transcript.
    pub fn bubbles(self) -> Vec<Arc<str>> {
        let outgoing = self.outgoing.read();
        outgoing
            .iter()
            .filter(|outgoing| is_bubble(outgoing))
            .map(|(letter, _)| letter.request_id.as_str().into())
            .collect()
    }

    pub fn find(self, request_id: &str) -> Option<Outgoing> {
        self.outgoing.read().iter().find(|(letter, _)| letter.request_id == request_id).cloned()
    }
}

/// Announces that `letter` was taken away. Its attachments are kept for as long as that can be undone.
pub(super) fn offer_undo(
    announcement: &str,
    unsent: &'static Unsent,
    letter: Letter,
    undo: fn(&'static Unsent, Letter),
) {
    let kept = ArcStoredValue::new(Some(letter));
    let expiring = kept.clone();
    Timeout::new(UNDO_MS, move || {
        expiring.write_value().iter().for_each(|letter| attachments::release(&letter.attachments))
    })
    .forget();
    toasts::undoable(announcement, move || {
        kept.write_value().take().into_iter().for_each(|letter| undo(unsent, letter))
    });
}

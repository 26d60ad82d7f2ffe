//! The message being written.

use leptos::html;
use leptos::prelude::*;

use super::unsent::Unsent;
use crate::browser::dom;
use crate::model::composer::outbox::Answer;
use crate::model::notes::parse;
use crate::model::typed::Typed;
use crate::state::attachments::{self, Attached, Attachments};
use crate::state::notes::Notes;

#[derive(Clone, Copy)]
pub struct Draft {
    pub typed: RwSignal<Typed>,
    pub attachments: Attachments,
    /// Why the last action failed.
    pub problem: RwSignal<Option<String>>,
    pub text_box: NodeRef<html::Textarea>,
    pub(super) notes: Option<Notes>,
    pub(super) unsent: &'static Unsent,
}

impl Draft {
    pub fn get() -> Self {
        expect_context()
    }

    pub(super) fn new(unsent: &'static Unsent) -> Self {
        Effect::new(move || unsent.save_draft());
        on_cleanup(move || untrack(|| unsent.save_draft()));
        Self {
            typed: unsent.typed.clone().into(),
            attachments: Attachments::over(unsent.session.clone(), unsent.attachments.clone().into()),
            problem: unsent.problem.clone().into(),
            text_box: NodeRef::new(),
            notes: Notes::try_get(),
            unsent,
        }
    }

    pub fn focus(self) {
        if let Some(text_box) = self.text_box.try_get_untracked().flatten() {
            dom::focus(&text_box);
        }
    }

    /// Puts text that was not delivered in the box, after whatever is there. If it is a queued message that this
    /// browser sent, its attachments come back too.
    pub fn hand_back(self, message: &str) {
        let letters = self.unsent.letters.get_untracked();
        let own = letters.iter().find(|letter| letter.answer == Answer::Accepted && letter.message == message);
        match own {
            Some(letter) => self.take_back(&letter.request_id),
            None => self.restore(message, &[]),
        }
    }

    /// Moves a letter from the outbox to the box.
    pub fn take_back(self, request_id: &str) {
        if let Some(letter) = self.unsent.take(request_id) {
            attachments::forget_receipts(&letter.attachments);
            self.restore(&letter.message, &letter.attachments);
        }
    }

    /// The notes in a message become pending notes again, rather than text in the box.
    fn restore(self, message: &str, attachments: &[Attached]) {
        let parsed = parse(message);
        match self.notes.filter(|_| !parsed.notes.is_empty() && !self.typed.is_disposed()) {
            Some(notes) => {
                self.unsent.hand_back(parsed.text, attachments);
                notes.attach(parsed.notes);
            }
            None => self.unsent.hand_back(message, attachments),
        }
    }

    /// Replaces a fold's short form with its whole text.
    pub fn unfold(self, short: &str) {
        self.typed.update(|typed| typed.unfold(short));
        self.focus();
    }
}

//! Answering the agent. A half-given answer is stored, and text that never gets sent goes to the message box.

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::app::App;
use super::composer::{Draft, Outbox};
use super::conversation::Conversation;
use super::notes::{Notes, finish_send};
use super::toasts;
use crate::browser::storage;
use crate::i18n::{self, requests as text};
use crate::model::notes::{self, Outgoing};
use crate::model::requests::{self, Form, PlanReview};
use crate::wire::Failure;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Record {
    form: Form,
    /// Whether the text has left with an answer, so that it must not come back as a draft.
    sent: bool,
}

fn key_prefix(session: &str) -> String {
    format!("margin.request.{session}.")
}

fn read(key: &str) -> Option<Record> {
    storage::read(key, VERSION).map_err(toasts::storage_error).ok()?
}

fn write(key: &str, form: Form, sent: bool) {
    storage::write(key, VERSION, &Record { form, sent }).unwrap_or_else(toasts::storage_error);
}

/// Once no turn is open, hands back what was typed for requests that were withdrawn or lost with the host.
pub fn rescue_unsent_answers() {
    let (conversation, draft) = (Conversation::get(), Draft::get());
    let is_settled = Memo::new(move |_| {
        let is_asked = App::get().requests.read().iter().any(|request| request.session_id == conversation.id());
        !is_asked
            && conversation.live.get()
            && !conversation.running.get()
            && !conversation.with_log(|log| log.has_open_turn())
    });
    Effect::new(move || {
        if !is_settled.get() {
            return;
        }
        for key in storage::keys(&key_prefix(&conversation.id())).unwrap_or_default() {
            let unsent = read(&key).filter(|record| !record.sent);
            storage::remove(&key);
            untrack(|| hand_back(draft, &unsent.map(|record| record.form.typed()).unwrap_or_default()));
        }
    });
}

fn hand_back(draft: Draft, typed: &str) {
    if !typed.is_empty() {
        draft.hand_back(typed);
        toasts::message(text::handed_back());
    }
}

/// The answer being given to one request.
#[derive(Clone, Copy)]
pub struct Answering {
    pub form: RwSignal<Form>,
    pub is_sending: RwSignal<bool>,
    pub failure: RwSignal<Option<Failure>>,
    event_id: StoredValue<String>,
    key: StoredValue<String>,
    outbox: Outbox,
    notes: Notes,
}

impl Answering {
    pub fn new(event_id: &str, blank: Form) -> Self {
        let key = key_prefix(&Conversation::get().id()) + event_id;
        let form = RwSignal::new(read(&key).map_or(blank, |record| record.form));
        storage::on_change(key.clone(), move |key| read(key).into_iter().for_each(|record| form.set(record.form)));
        let failure = RwSignal::new(None);
        Effect::new(move || {
            if App::get().is_online() {
                failure.set(None);
            }
        });
        Self {
            form,
            is_sending: RwSignal::default(),
            failure,
            event_id: StoredValue::new(event_id.to_owned()),
            key: StoredValue::new(key),
            outbox: Outbox::get(),
            notes: Notes::get(),
        }
    }

    pub fn change(self, change: &mut dyn FnMut(&mut Form)) {
        if !self.is_sending.get_untracked() {
            self.form.update(change);
            write(&self.key.read_value(), self.form.get_untracked(), false);
        }
    }

    /// Sends an outcome that carries what was typed.
    pub fn submit(self, outcome: Value) {
        self.send(true, Box::pin(async { (outcome, Outgoing::default()) }));
    }

    /// Sends an outcome with no room for text. Anything typed is handed back when the turn ends.
    pub fn decide(self, outcome: Value) {
        self.send(false, Box::pin(async { (outcome, Outgoing::default()) }));
    }

    /// DSH takes no reason with a rejection, so the reason goes first, as a steer that the next step reads.
    pub fn reject(self) {
        let reason = self.form.read_untracked().typed();
        if reason.is_empty() || self.is_sending.get_untracked() {
            return self.decide(requests::rejected());
        }
        // From here the outbox looks after the text, whatever becomes of the rejection.
        let steered = self.outbox.steer(reason);
        self.change(&mut |form| *form = Form::new(&[]));
        self.send(
            true,
            Box::pin(async {
                steered.await;
                (requests::rejected(), Outgoing::default())
            }),
        );
    }

    /// Asks for another plan, with the typed feedback and the notes on this one.
    pub fn send_back(self, review: &PlanReview) {
        if !self.is_sending.get_untracked() {
            let outgoing = self.notes.begin_send_on(&review.passage());
            let feedback = notes::format(&self.form.read_untracked().typed(), &outgoing.notes, i18n::language());
            let outcome = review.sent_back(&feedback);
            self.send(true, Box::pin(async { (outcome, outgoing) }));
        }
    }

    fn send(self, carries_text: bool, prepared: futures::future::LocalBoxFuture<'static, (Value, Outgoing)>) {
        if self.is_sending.get_untracked() {
            return;
        }
        self.is_sending.set(true);
        self.failure.set(None);
        let (event_id, key, form) = (self.event_id.get_value(), self.key.get_value(), self.form.get_untracked());
        let sent_text = carries_text && !form.typed().is_empty();
        if sent_text {
            write(&key, form.clone(), true);
        }
        spawn_local(async move {
            let (outcome, notes) = prepared.await;
            let answered = App::get().answer(event_id, outcome).await;
            finish_send(&notes, answered.is_ok());
            if let Err(failure) = answered {
                if sent_text {
                    write(&key, form, false);
                }
                self.failure.try_set(Some(failure));
                self.is_sending.try_set(false);
            }
        });
    }
}

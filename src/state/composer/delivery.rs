//! Posts a letter. Nothing here belongs to a page: the destination is fixed, and the outcome goes to [`Unsent`].

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::pin::pin;

use futures::channel::oneshot;
use futures::future::{Either, select};
use gloo_timers::callback::Timeout;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use serde_json::{Value, json};
use wasm_bindgen_futures::spawn_local;

use super::unsent::Unsent;
use crate::browser::page;
use crate::gateway::{self, Failure};
use crate::i18n::{composer as text, failure, language};
use crate::model::composer::outbox::{Answer, Letter};
use crate::state::attachments;

/// DSH runs a repeated request twice if the repeat comes right after the first.
const REPEAT_GAP_MS: u64 = 2_000;
const ANSWER_MS: u32 = 20_000;
const ANSWER_WITH_ATTACHMENTS_MS: u32 = 300_000;
/// A command such as `/compact` answers only when it ends, so the next message does not wait for that.
const COMMAND_HEAD_START_MS: u32 = 500;

thread_local! {
    /// By conversation, the end of the latest send. Messages go out one at a time, in the order they were written.
    static LATEST: RefCell<BTreeMap<&'static str, oneshot::Receiver<()>>> = const { RefCell::new(BTreeMap::new()) };
}

enum Fault {
    /// The host certainly did not act.
    Refused(String),
    NoAnswer,
}

impl From<Failure> for Fault {
    fn from(cause: Failure) -> Self {
        match cause {
            Failure::Offline | Failure::Malformed(_) => Self::NoAnswer,
            Failure::Refused { details, .. } if details["reason"] == "MODEL_DOES_NOT_SUPPORT_IMAGES" => {
                Self::Refused(text::no_images().into())
            }
            _ => Self::Refused(failure::describe(&cause)),
        }
    }
}

pub fn now() -> u64 {
    js_sys::Date::now() as u64
}

/// Stores `letter` and sends it, after taking the inbox item `replacing` out of the queue.
pub fn post(unsent: &'static Unsent, letter: Letter, replacing: Option<String>) {
    drop(post_and_tell(unsent, letter, replacing));
}

/// Like [`post`], and tells whether the host took the letter.
pub fn post_and_tell(
    unsent: &'static Unsent,
    mut letter: Letter,
    replacing: Option<String>,
) -> oneshot::Receiver<bool> {
    let (tell, told) = oneshot::channel();
    let id = letter.request_id.clone();
    if unsent.flights.read_untracked().contains(&id) {
        return told;
    }
    (letter.attempt, letter.answer) = (letter.attempt.wrapping_add(1), Answer::Awaited);
    unsent.flights.write().push(id.clone());
    unsent.put(letter.clone());
    let (turn, ended) = oneshot::channel();
    let previous = LATEST.with_borrow_mut(|latest| latest.insert(&unsent.session, ended));
    spawn_local(async move {
        if let Some(previous) = previous {
            let _ = previous.await;
        }
        let outcome = deliver(unsent, &letter, replacing, turn).await;
        let _ = tell.send(outcome.is_ok());
        if let Err(fault) = outcome {
            fail(unsent, letter, fault);
        }
        unsent.flights.write().retain(|flight| *flight != id);
    });
    told
}

fn fail(unsent: &Unsent, letter: Letter, fault: Fault) {
    if let Fault::Refused(cause) = &fault {
        unsent.problem.set(Some(text::not_sent(cause)));
        // Refusing a retry says nothing about the try before it.
        if letter.posted == 0 {
            if unsent.take(&letter.request_id).is_some() || letter.is_command {
                unsent.hand_back(&letter.message, &letter.attachments);
            }
            return;
        }
    }
    unsent.change(&letter.request_id, &|stored| {
        if stored.answer == Answer::Awaited {
            stored.answer = Answer::Lost;
        }
    });
}

async fn deliver(
    unsent: &Unsent,
    letter: &Letter,
    replacing: Option<String>,
    turn: oneshot::Sender<()>,
) -> Result<(), Fault> {
    let id = &letter.request_id;
    if let Some(item) = replacing {
        let removed = update_queue(&unsent.session, &item, json!({ "kind": "remove" })).await;
        if removed.as_ref().is_err_and(|cause| *cause != Failure::Offline) {
            // It is still queued, or has begun to run.
            unsent.accept(id);
            return Ok(());
        }
        removed?;
    }
    let too_soon = (letter.posted + REPEAT_GAP_MS).saturating_sub(now()).min(REPEAT_GAP_MS);
    if too_soon > 0 {
        TimeoutFuture::new(too_soon as u32).await;
    }
    if letter.is_command {
        Timeout::new(COMMAND_HEAD_START_MS, move || drop(turn)).forget();
        let Some(answer) = call(unsent, letter, true).await? else { return Ok(()) };
        if answer["result"]["kind"] == "error" {
            return Err(Fault::Refused(answer["result"]["text"].as_str().unwrap_or_default().into()));
        }
        if !answer.is_null() {
            unsent.take(id);
            attachments::release(&letter.attachments);
            return Ok(());
        }
        unsent.change(id, &|letter| letter.is_command = false);
    }
    if call(unsent, letter, false).await?.is_some() {
        unsent.accept(id);
    }
    Ok(())
}

/// The host's answer, or `None` if the letter no longer needs sending.
async fn call(unsent: &Unsent, letter: &Letter, as_command: bool) -> Result<Option<Value>, Fault> {
    let mut may_upload_again = true;
    loop {
        let content = attachments::content(&unsent.session, &letter.attachments).await;
        let parts = content.map_err(|problem| Fault::Refused(problem.describe()))?;
        let is_ours = |stored: &Letter| stored.attempt == letter.attempt && stored.answer != Answer::Accepted;
        let Some(stored) = unsent.letter(&letter.request_id).filter(is_ours) else { return Ok(None) };
        unsent.put(Letter { posted: now(), ..stored });
        let answer = if as_command {
            command(&unsent.session, &letter.message, parts).await
        } else {
            prompt(&unsent.session, letter, parts).await
        };
        match answer {
            Err(cause) if may_upload_again && attachments::renew_receipts(&letter.attachments, &cause) => {
                may_upload_again = false
            }
            Ok(answer) if answer["result"]["kind"] == "error" => {
                // A command does not say whether a receipt was the cause.
                attachments::forget_receipts(&letter.attachments);
                return Ok(Some(answer));
            }
            answer => return Ok(Some(answer?)),
        }
    }
}

async fn prompt(session: &str, letter: &Letter, mut content: Vec<Value>) -> Result<Value, Failure> {
    let patience = if content.is_empty() { ANSWER_MS } else { ANSWER_WITH_ATTACHMENTS_MS };
    let text = letter.text(language());
    if !text.trim().is_empty() {
        content.insert(0, json!({ "type": "text", "text": text }));
    }
    let mut request = json!({ "requestId": letter.request_id, "sessionId": session, "mode": letter.mode });
    request["content"] = content.into();
    if let Some(zone) = page::time_zone() {
        request["clientTimeZone"] = zone.into();
    }
    match select(pin!(gateway::request("session/prompt", request)), TimeoutFuture::new(patience)).await {
        Either::Left((answer, _)) => answer,
        Either::Right(_) => Err(Failure::Offline),
    }
}

/// Runs a slash command. The answer is null if there is none by that name.
pub async fn command(session: &str, line: &str, attachments: Vec<Value>) -> Result<Value, Failure> {
    gateway::call("commands/execute", json!({ "agentId": session, "line": line, "submittedAttachments": attachments }))
        .await
}

pub async fn update_queue(session: &str, item: &str, action: Value) -> Result<Value, Failure> {
    gateway::request("session/updateQueue", json!({ "sessionId": session, "itemId": item, "action": action })).await
}

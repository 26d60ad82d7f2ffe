//! Rows for what the host did by itself.

use std::sync::Arc;

use leptos::prelude::*;

use super::clock;
use crate::i18n::{rewind, turn as text};
use crate::model::markdown::plain_text;
use crate::model::tools::one_line;
use crate::model::transcript::compaction_summary;
use crate::view::markdown::Markdown;
use crate::view::steps::{Fold, child_link, verbatim};
use crate::view::ui::Icon;
use crate::wire::event::{Command, Retry};
use crate::wire::message::{UserMessage, text_of};

pub fn notice(key: Arc<str>, message: Arc<UserMessage>) -> AnyView {
    let (fold, source) = (Fold::new(&key, false.into()), &message.source);
    let is_relay = source.kind == "agent-message";
    let child = source.sender_session_id.as_deref();
    // What the host puts before an agent's words names only its id.
    let words = text_of(message.content.get(if is_relay { 1 } else { 2 }..).unwrap_or_default());
    let gist = match child {
        Some(_) => plain_text(&one_line(&words)),
        None => one_line(source.summary.as_deref().unwrap_or_default()),
    };
    let label = view! {
        <Icon icon=icondata_lu::LuInfo />
        <span>{text::notice_title(&source.kind)}</span>
        <span class="step-aside">{gist}</span>
    };
    let link = child.map(child_link);
    let body = move || match is_relay {
        true => opened(&key, "markdown", view! { <Markdown text=words.clone() /> }.into_any()),
        false => opened(&key, "note", verbatim(&message.text())),
    };
    view! {
        <div class="step">
            <div class="step-head">{fold.button("step-toggle", label.into_any())} {link}</div>
            {fold.body(body)}
        </div>
    }
    .into_any()
}

pub fn divider(key: Arc<str>, checkpoint: Arc<UserMessage>) -> AnyView {
    let fold = Fold::new(&key, false.into());
    let label = view! { <Icon icon=icondata_lu::LuFoldVertical /> {text::compacted()} };
    let body = move || opened(&key, "markdown", view! { <Markdown text=compaction_summary(&checkpoint) /> }.into_any());
    view! { <div class="turn-divider">{fold.button("chip", label.into_any())}</div> {fold.body(body)} }.into_any()
}

fn opened(key: &str, kind: &'static str, content: AnyView) -> AnyView {
    view! { <div class="step-body"><div class="step-part" data-kind=kind data-passage=key.to_owned()>{content}</div></div> }.into_any()
}

/// `is_pending` says that nothing has come of the retry yet.
pub fn retry(retry: Arc<Retry>, time: u64, is_pending: Signal<bool>) -> AnyView {
    let is_pending = Memo::new(move |_| is_pending.get());
    let due = time.saturating_add(retry.delay_ms as u64);
    let state = move || {
        if !is_pending.get() {
            return text::retried().into_any();
        }
        let now = clock::now();
        let seconds = Memo::new(move |_| due.saturating_sub(now.get()).div_ceil(1000));
        let countdown = move || match seconds.get() {
            0 => text::retrying().to_owned(),
            seconds => text::retrying_in(&text::duration(seconds)),
        };
        countdown.into_any()
    };
    view! {
        <div class="step turn-note" data-tone=move || is_pending.get().then_some("attention")>
            <Icon icon=icondata_lu::LuRotateCw />
            <span>
                <b>{state} " · " {text::attempt(retry.retry, retry.max_retries)}</b>
                {retry.failure.message.clone()}
            </span>
        </div>
    }
    .into_any()
}

pub fn command(run: &Command, done: Signal<Option<Arc<Command>>>, may_be_running: Signal<bool>) -> AnyView {
    let mark = move || match done.read().is_none() && may_be_running.get() {
        true => view! { <span class="spinner"></span> }.into_any(),
        false => view! { <Icon icon=icondata_lu::LuSquareSlash /> }.into_any(),
    };
    let is_qa = run.name == "qa";
    let tone = move || done.get().is_some_and(|done| done.kind == "error").then_some("failure");
    view! {
        <div class="step turn-note" data-tone=tone>
            {mark}
            <span>
                <b><code>{one_line(&format!("/{}{}", run.name, run.args))}</code></b>
                {move || done.get().map(|done| if is_qa { rewind::qa_outcome(&done.text) } else { done.text.clone() })}
            </span>
        </div>
    }
    .into_any()
}

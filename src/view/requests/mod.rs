//! The card above the composer on which the agent asks for approval, an answer or a plan's review.
//!
//! A card never takes focus by itself and hears only keys pressed inside it, so typing a message cannot answer one.

mod approval;
mod card;
mod plan;
mod questions;

use std::sync::Arc;

use leptos::prelude::*;

use super::ui::keyed;
use crate::browser::dom;
use crate::i18n::{requests as text, turn};
use crate::model::requests::Request;
use crate::state::app::App;
use crate::state::conversation::Conversation;
use crate::state::requests::rescue_unsent_answers;

#[component]
pub fn Requests() -> impl IntoView {
    let conversation = Conversation::get();
    rescue_unsent_answers();
    let waiting = Memo::new(move |_| {
        let all = App::get().requests.read();
        let own = all.iter().filter(|pending| pending.session_id == conversation.id());
        own.filter_map(|pending| {
            Some((Arc::from(&*pending.event_id), Request::parse(&pending.event, &pending.request)?))
        })
        .collect::<Vec<(Arc<str>, _)>>()
    });
    let behind = Signal::derive(move || waiting.read().len().saturating_sub(1));
    let first = move || waiting.read().iter().take(1).map(|(id, _)| id.clone()).collect();
    let card =
        move |id: Arc<str>| match waiting.get().into_iter().find(|(other, _)| *other == id).map(|(_, request)| request)
        {
            Some(Request::Approval(request)) => approval::approval(&id, request, behind),
            Some(Request::Questions(asked)) => questions::questions(&id, asked, behind),
            Some(Request::Plan(review)) => plan::plan(&id, review, behind),
            None => ().into_any(),
        };
    // A screen reader hears one line when the agent needs the user or is done, and nothing while text streams.
    let news = Memo::new(move |last: Option<&(bool, &str)>| {
        let running = conversation.running.get();
        let line = match waiting.read().first() {
            Some((_, Request::Approval(_))) => text::approval_arrived(),
            Some((_, Request::Questions(_))) => text::question_arrived(),
            Some((_, Request::Plan(_))) => text::plan_arrived(),
            None if !running && last.is_some_and(|(was_running, _)| *was_running) => turn::finished(),
            None => "",
        };
        (running, line)
    });
    view! {
        {keyed(first, card)}
        <div class="visually-hidden" aria-live="polite" data-announcer>{move || news.get().1}</div>
    }
}

/// Moves focus to the waiting request, if there is one.
pub fn focus() -> bool {
    let starts = ["[data-start]", "input:checked", "input", "textarea", "button"];
    let start = starts.iter().find_map(|start| dom::find_in_page(&format!(".request {start}")));
    start.is_some_and(|start| start.focus().is_ok())
}

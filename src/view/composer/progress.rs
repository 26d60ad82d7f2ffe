//! The agent's to-dos and goal.

use leptos::prelude::*;
use serde_json::Value;

use crate::i18n::{common, composer as text};
use crate::model::json::Fields;
use crate::state::composer::{Controls, Draft, projection};
use crate::state::conversation::Conversation;
use crate::view::steps;
use crate::view::ui::{Icon, IconButton};

#[component]
pub fn Todos() -> impl IntoView {
    let state = projection(Conversation::get(), "todos");
    let todos = Memo::new(move |_| state.read().as_array().cloned().unwrap_or_default());
    let any = Memo::new(move |_| !todos.read().is_empty());
    let count = move || {
        todos.with(|todos| {
            text::todos_done(todos.iter().filter(|todo| todo["status"] == "completed").count(), todos.len())
        })
    };
    let current =
        move || todos.read().iter().find(|todo| todo["status"] == "in_progress").map(|todo| todo.string("content"));
    let list = move || {
        view! {
            <details class="todos">
                <summary class="tray-row">
                    <Icon icon=icondata_lu::LuListTodo />
                    <b>{common::todos()}</b>
                    <span class="tray-text">{current}</span>
                    <small>{count}</small>
                    <Icon icon=icondata_lu::LuChevronUp />
                </summary>
                <ol>{move || todos.read().iter().map(todo).collect::<Vec<_>>()}</ol>
            </details>
        }
        .into_any()
    };
    move || any.get().then(list)
}

fn todo(todo: &Value) -> AnyView {
    view! { <li class="tray-row" data-status=todo.string("status")>{steps::todo(todo.into())}</li> }.into_any()
}

#[component]
pub fn Goal() -> impl IntoView {
    let (conversation, controls, draft) = (Conversation::get(), Controls::get(), Draft::get());
    let state = projection(conversation, "goal");
    // After a restart or a fork an active goal waits to be resumed.
    let is_working = Memo::new(move |_| state.read()["goal"]["phase"] == "active" && conversation.running.get());
    let toggle = move |_| controls.change_goal(if is_working.get_untracked() { "pause" } else { "resume" });
    let clear = move |_| {
        draft.focus();
        controls.change_goal("clear");
    };
    move || {
        let state = state.read();
        let goal = state.get("goal")?;
        let (objective, phase) = (goal.string("objective"), goal.string("phase"));
        let rounds = state.count("roundsStarted").zip(goal.count("maxGoalRounds"));
        let summary = match (phase.as_str(), rounds.filter(|_| is_working.get())) {
            (_, Some((round, most))) => text::goal_round(round, most),
            ("blocked", _) => text::goal_blocked().into(),
            ("complete", _) => text::goal_complete().into(),
            _ => text::goal_paused().into(),
        };
        let (icon, label) = match is_working.get() {
            true => (icondata_lu::LuPause, text::pause_goal()),
            false => (icondata_lu::LuPlay, text::resume_goal()),
        };
        let row = view! {
            <div class="tray-row" role="group" aria-label=text::goal()>
                <Icon icon=icondata_lu::LuTarget />
                <b>{text::goal()}</b>
                <span class="tray-text" title=objective.clone()>{objective.clone()}</span>
                <small data-kind=phase.clone() title=goal["blockedReason"].string("message")>{summary}</small>
                {(phase != "complete").then(|| view! { <IconButton icon label on:click=toggle /> })}
                <IconButton icon=icondata_lu::LuX label=text::clear_goal() on:click=clear />
            </div>
        };
        Some(row.into_any())
    }
}

//! The agent's to-dos and goal.

use leptos::prelude::*;
use serde_json::Value;

use crate::i18n::composer as text;
use crate::state::composer::{Controls, Draft, projection};
use crate::state::conversation::Conversation;
use crate::view::ui::{Icon, IconButton};

fn field(value: &Value, name: &str) -> String {
    value[name].as_str().unwrap_or_default().to_owned()
}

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
        move || todos.read().iter().find(|todo| todo["status"] == "in_progress").map(|todo| field(todo, "content"));
    let list = move || {
        view! {
            <details class="todos">
                <summary class="tray-row">
                    <Icon icon=icondata_lu::LuListTodo />
                    <b>{text::todos()}</b>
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
    let status = field(todo, "status");
    let (icon, state) = match status.as_str() {
        "completed" => (icondata_lu::LuCircleCheck, text::todo_done()),
        "in_progress" => (icondata_lu::LuCircleDot, text::todo_active()),
        _ => (icondata_lu::LuCircle, text::todo_pending()),
    };
    view! {
        <li class="tray-row" data-status=status>
            <Icon icon />
            <span class="visually-hidden">{format!("{state}: ")}</span>
            {field(todo, "content")}
        </li>
    }
    .into_any()
}

#[component]
pub fn Goal() -> impl IntoView {
    let (conversation, controls, draft) = (Conversation::get(), Controls::get(), Draft::get());
    let state = projection(conversation, "goal");
    let action = move |icon, label: &'static str, action: &'static str| {
        let click = move |_| {
            draft.focus();
            controls.change_goal(action);
        };
        view! { <IconButton icon label on:click=click /> }.into_any()
    };
    move || {
        let projection = state.read();
        let goal = projection.get("goal")?;
        let (objective, phase) = (field(goal, "objective"), field(goal, "phase"));
        // After a restart or a fork an active goal waits to be resumed.
        let is_working = phase == "active" && conversation.running.get();
        let count = |value: &Value| value.as_u64().unwrap_or_default();
        let state = match phase.as_str() {
            _ if is_working => text::goal_round(count(&projection["roundsStarted"]), count(&goal["maxGoalRounds"])),
            "blocked" => text::goal_blocked().into(),
            "complete" => text::goal_complete().into(),
            _ => text::goal_paused().into(),
        };
        let toggle = match is_working {
            true => action(icondata_lu::LuPause, text::pause_goal(), "pause"),
            false => action(icondata_lu::LuPlay, text::resume_goal(), "resume"),
        };
        let row = view! {
            <div class="tray-row" role="group" aria-label=text::goal()>
                <Icon icon=icondata_lu::LuTarget />
                <b>{text::goal()}</b>
                <span class="tray-text" title=objective.clone()>{objective.clone()}</span>
                <small data-kind=phase.clone() title=field(&goal["blockedReason"], "message")>{state}</small>
                {(phase != "complete").then_some(toggle)}
                {action(icondata_lu::LuX, text::clear_goal(), "clear")}
            </div>
        };
        Some(row.into_any())
    }
}

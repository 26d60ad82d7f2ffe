//! Subagents and commands that go on after the turn that started them.

use leptos::prelude::*;

use crate::i18n::{common, steps as text};
use crate::state::app::App;
use crate::state::conversation::Conversation;
use crate::state::{jobs, sessions};
use crate::view::steps::child_link;
use crate::view::ui::keyed;

#[component]
pub fn Background() -> impl IntoView {
    let (app, conversation) = (App::get(), Conversation::get());
    let children = move || {
        let (directory, id) = (app.directory.read(), conversation.id());
        let own = directory.running_subagents().filter(|(_, parent)| *parent == id && app.is_online());
        own.map(|(child, _)| child.into()).collect()
    };
    let jobs = jobs::left_running(conversation);
    view! {
        {keyed(children, |id| row("subagent", sessions::title(&id), Some(child_link(&id))))}
        {move || jobs.get().into_iter().map(|job| row("bash", job.command, None)).collect_view()}
    }
}

fn row(tool: &'static str, label: String, link: Option<AnyView>) -> AnyView {
    view! {
        <div class="tray-row" data-background>
            <span class="spinner" role="img" aria-label=common::running()></span>
            <b>{text::verb(tool)}</b>
            <span class="tray-text">{label}</span>
            {link}
        </div>
    }
    .into_any()
}

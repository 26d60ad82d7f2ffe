//! A tool call's row.

use std::sync::Arc;

use icondata_lu as icons;
use leptos::prelude::*;

use super::Fold;
use super::body::{body, live_output};
use crate::i18n::{common, steps as text};
use crate::model::documents::path;
use crate::model::tools::{Call, Headline, Kind, Status};
use crate::model::transcript::Text;
use crate::state::conversation::Conversation;
use crate::state::sessions;
use crate::view::code::Counts;
use crate::view::ui::{Icon, IconButton, keyed};

const LIVE_LINES_CLOSED: usize = 5;

pub fn tool(key: Arc<str>, call: Memo<Call>) -> AnyView {
    let cwd = Conversation::get().cwd;
    let status = Memo::new(move |_| call.read().status());
    let headline = Memo::new(move |_| {
        let mut headline = call.read().headline();
        headline.path.iter_mut().for_each(|(file, _)| *file = path::locate(&cwd.read(), file));
        if cwd.read().len() > 1 {
            headline.cause = headline.cause.replace(&format!("{}/", *cwd.read()), "");
        }
        headline
    });
    let fold =
        Fold::new(&key, Signal::derive(move || call.with(|call| call.outlasts_folding() && call.kind() != Kind::Plan)));
    let tone = move || match status.get() {
        Status::Waiting | Status::Unknown => Some("attention"),
        status => status.is_failure().then_some("failure"),
    };
    let label = move || label(&call.read(), headline.get());
    let link = move || match (call.read().child(), headline.get().path) {
        (Some(child), _) => Some(child_link(child)),
        (None, file) => file.filter(|_| status.get() == Status::Done).map(file_button),
    };
    let cause = move || {
        let cause = Some(headline.get().cause).filter(|cause| !cause.is_empty() && !fold.open.get())?;
        Some(view! { <p class="step-cause">{cause}</p> })
    };
    // What lies under the row is built anew when it opens, closes, starts printing or gets its result.
    let stage = move || {
        let (open, printing) = (fold.open.get(), call.read().job.is_some() && status.get() == Status::Running);
        let stage = match (open, printing, call.read().outcome.is_some()) {
            (false, false, _) => return Vec::new(),
            (false, true, _) => "glimpse",
            (true, true, _) => "printing",
            (true, false, false) => "asked",
            (true, false, true) => "answered",
        };
        vec![stage.into()]
    };
    let under = move |stage: Arc<str>| match &*stage {
        "glimpse" => {
            view! { <div class="step-glimpse">{live_output(&call.read(), LIVE_LINES_CLOSED)}</div> }.into_any()
        }
        _ => body(&key, &call.get()),
    };
    view! {
        <div class="step" data-tone=tone data-nested=call.read_untracked().nested>
            <div class="step-head">{fold.button("step-toggle", label.into_any())} {link}</div>
            {cause}
            {keyed(stage, under)}
        </div>
    }
    .into_any()
}

/// A call that the model is still writing, which can take minutes for a large file.
pub fn drafting(name: &str, arguments: Signal<Option<Text>>) -> AnyView {
    let conversation = Conversation::get();
    let kilobytes =
        Memo::new(move |_| conversation.with_live_log(|log| Some(arguments.get()?.read(log)?.len() / 1000)));
    view! {
        <div class="step">
            <div class="step-toggle">
                {spinner()}
                <span>{text::verb(name).to_owned()}</span>
                <span>{move || kilobytes.get().filter(|&size| size > 0).map(text::written)}</span>
            </div>
        </div>
    }
    .into_any()
}

pub fn child_link(child: &str) -> AnyView {
    view! { <a href=sessions::href(child)>{text::open_child()}</a> }.into_any()
}

fn file_button((path, line): (String, Option<usize>)) -> AnyView {
    let label = text::open_file(&path);
    view! { <IconButton icon=icons::LuPanelRightOpen label attr:data-path=path attr:data-path-line=line /> }.into_any()
}

fn spinner() -> AnyView {
    view! { <span class="spinner" role="img" aria-label=common::running()></span> }.into_any()
}

fn label(call: &Call, headline: Headline) -> AnyView {
    let kind = call.kind();
    let is_code = matches!(kind, Kind::Shell | Kind::Grep | Kind::Glob) || headline.path.is_some();
    let target = headline.path.map_or(headline.target, |(path, _)| path);
    let progress = headline.progress.map(|(done, all)| format!("{done}/{all}"));
    let piece = |class: &'static str, text: Option<String>| {
        text.filter(|text| !text.is_empty()).map(|text| view! { <span class=class>{text}</span> })
    };
    view! {
        {if call.status() == Status::Running { spinner() } else { view! { <Icon icon=icon(kind) /> }.into_any() }}
        {piece("step-verb", Some(text::verb(&call.name).to_owned()))}
        {piece(if is_code { "step-target step-code" } else { "step-target" }, Some(target))}
        {piece("step-aside", Some(headline.aside))}
        {headline.changed.map(|counts| view! { <Counts counts /> })}
        {piece("step-status", text::status(call).or(headline.found.map(text::found)).or(progress))}
    }
    .into_any()
}

fn icon(kind: Kind) -> icondata_core::Icon {
    match kind {
        Kind::Shell => icons::LuSquareTerminal,
        Kind::Script => icons::LuBraces,
        Kind::Read => icons::LuFileText,
        Kind::Edit | Kind::Write => icons::LuFilePen,
        Kind::Grep | Kind::Glob => icons::LuSearch,
        Kind::WebSearch | Kind::WebFetch => icons::LuGlobe,
        Kind::Todos => icons::LuListChecks,
        Kind::Present => icons::LuPaperclip,
        Kind::Subagent => icons::LuBot,
        Kind::Question => icons::LuMessageCircleQuestion,
        Kind::Plan => icons::LuClipboardList,
        Kind::Skill | Kind::Other => icons::LuWrench,
    }
}

//! What opens under a tool call's row.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::output::styled;
use super::{Fold, part};
use crate::browser::dom;
use crate::i18n::{common, steps as text};
use crate::model::diff::Diff;
use crate::model::tools::{Call, Kind, Part, Status};
use crate::state::documents::Documents;
use crate::state::folds::Folds;
use crate::state::jobs;
use crate::view::ui::keyed;

const LIVE_LINES_OPEN: usize = 200;

pub fn body(key: &str, call: &Call) -> AnyView {
    let (parts, status) = (call.parts(), call.status());
    let is_shell = call.kind() == Kind::Shell;
    let is_silent = call.outcome.is_some() && status != Status::Background && parts.len() <= usize::from(is_shell);
    let whole = Fold::new(&Folds::whole_key(key), false.into());
    let parts = parts.into_iter().map(|one| {
        let (lines, keep_end) =
            (one.excessive_lines(), is_shell && matches!(one, Part::Output(_) | Part::ErrorOutput(_)));
        let content = match one {
            Part::Change { path, diff } if status == Status::Done && !diff.is_numbered() => {
                numbered(call.clone(), path, diff)
            }
            other => part(other),
        };
        match lines {
            Some(lines) => clipped(whole, lines, keep_end, content),
            None => content,
        }
    });
    view! {
        <div class="step-body">
            <div data-passage=key.to_owned()>
                {parts.collect_view()}
                {is_silent.then(|| view! { <div class="step-part" data-kind="remark" data-skip>{text::no_output()}</div> })}
                {matches!(status, Status::Running | Status::Background).then(|| live_output(call, LIVE_LINES_OPEN))}
            </div>
        </div>
    }
    .into_any()
}

/// Shows an edit at once, and again with line numbers if its file still holds it.
fn numbered(call: Call, path: String, diff: Diff) -> AnyView {
    let (documents, diff, file) = (Documents::get(), RwSignal::new(diff), path.clone());
    spawn_local(async move {
        let current = documents.current_text(&file).await.ok().flatten();
        if let Some(placed) = current.and_then(|current| call.placed_in(&current)) {
            diff.try_set(placed);
        }
    });
    let version = move || vec![diff.read().is_numbered().to_string().into()];
    keyed(version, move |_| part(Part::Change { path: path.clone(), diff: diff.get() }))
}

/// Shows one end of a long part. All of its text is there, so notes and find see it whole.
fn clipped(whole: Fold, lines: usize, keep_end: bool, content: AnyView) -> AnyView {
    let label = move || match (whole.open.get(), lines) {
        (true, _) => common::show_less().to_owned(),
        (false, 0..=1) => common::show_all().to_owned(),
        (false, lines) => text::show_lines(lines),
    };
    let button = view! { <div class="step-more" data-skip>{whole.button("", label.into_any())}</div> };
    let (above, below) = if keep_end { (Some(button), None) } else { (None, Some(button)) };
    // Tabbing to a link that is out of sight must bring it into view.
    let unclip = move |event: web_sys::FocusEvent| {
        if dom::target_within(&event, ":focus-visible").is_some() {
            whole.set(true);
        }
    };
    let side = if keep_end { "start" } else { "end" };
    view! {
        {above}
        <div class="step-clip" data-clipped=move || (!whole.open.get()).then_some(side) on:focusin=unclip>{content}</div>
        {below}
    }
    .into_any()
}

pub fn live_output(call: &Call, lines: usize) -> AnyView {
    let Some(job) = &call.job else { return ().into_any() };
    let terminal = jobs::follow(job, lines);
    let printed = move || {
        terminal.with(|terminal| {
            terminal.lines().next()?;
            Some(view! { <div class="step-part" data-kind="output" data-skip>{styled(terminal.lines())}</div> })
        })
    };
    printed.into_any()
}

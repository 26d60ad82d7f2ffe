//! What one turn did to its files, a file at a time.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::reader::Reader;
use super::{afresh, alert, badge, loading, message, outside_badge, path_label};
use crate::i18n::{documents as text, failure};
use crate::model::diff;
use crate::model::documents::tabs::Tab;
use crate::state::documents::Documents;
use crate::view::code::{Counts, Diff};
use crate::view::ui::IconButton;

#[derive(Clone)]
enum Comparison {
    Loading,
    Lines { diff: diff::Diff, fate: Option<&'static str> },
    Unavailable(&'static str),
    Failed(String),
}

#[component]
pub fn TurnDiffs(seq: u64) -> impl IntoView {
    let documents = Documents::get();
    let path = Memo::new(move |_| {
        let tab = documents.tabs.with(|tabs| tabs.open.iter().find(|tab| tab.changes == Some(seq)).cloned());
        tab.map(|tab| tab.path).unwrap_or_default()
    });
    let comparison = RwSignal::new(Comparison::Loading);
    let summary = RwSignal::new(documents.known_summary(seq).flatten());
    let file_count = move || summary.with(|summary| summary.as_ref().map_or(0, |summary| summary.files.len()));
    let index = move || summary.get().and_then(|summary| documents.index_in(&summary, &path.get())).unwrap_or(0);
    let step = move |ahead: usize| {
        let Some(summary) = summary.get_untracked() else { return };
        let next = (index() + ahead).checked_rem(file_count()).and_then(|next| summary.files.get(next));
        next.inspect(|file| documents.open_diff(seq, &file.path, None));
    };
    let toggle_columns = move |_| {
        documents.side_by_side.update(|split| *split = !*split);
        documents.save_layout();
    };
    let details = move || {
        comparison.with(|comparison| match comparison {
            Comparison::Lines { diff, fate } => Some(view! { {fate.map(badge)} <Counts counts=diff.counts() /> }),
            _ => None,
        })
    };
    let body = move || {
        let wanted = path.get();
        comparison.set(Comparison::Loading);
        let reader = Reader::new(Tab { path: wanted.clone(), changes: Some(seq) });
        let shown = wanted.clone();
        spawn_local(async move {
            let compared = compare(documents, seq, &wanted).await;
            if path.try_get_untracked() == Some(wanted) {
                summary.set(documents.known_summary(seq).flatten());
                comparison.set(compared);
            }
        });
        reader.body(move || match comparison.get() {
            Comparison::Loading => loading(),
            Comparison::Unavailable(reason) => message(reason),
            Comparison::Failed(reason) => alert(reason),
            Comparison::Lines { diff, .. } => lines(seq, shown.clone(), diff, documents.side_by_side.get()),
        })
    };
    view! {
        <div class="document-toolbar">
            {move || path.with(|path| (path_label(path), outside_badge(path)))}
            {details}
            <span class="file-stepper" hidden=move || file_count() < 2>
                <IconButton icon=icondata_lu::LuChevronLeft label=text::previous_file() on:click=move |_| step(file_count().saturating_sub(1)) />
                {move || format!("{} / {}", index() + 1, file_count())}
                <IconButton icon=icondata_lu::LuChevronRight label=text::next_file() on:click=move |_| step(1) />
            </span>
            <IconButton
                icon=icondata_lu::LuColumns2
                label=text::side_by_side()
                attr:aria-pressed=move || documents.side_by_side.get().to_string()
                on:click=toggle_columns
            />
            <IconButton icon=icondata_lu::LuFile label=text::open_file() on:click=move |_| documents.open(&path.get_untracked(), None) />
        </div>
        {afresh(body)}
    }
}

async fn compare(documents: Documents, seq: u64, path: &str) -> Comparison {
    match documents.diff(seq, path).await {
        Err(failure) => Comparison::Failed(failure::describe(&failure)),
        Ok(None) => Comparison::Unavailable(text::changes_gone()),
        Ok(Some(file)) if file.kind == "oversized" => Comparison::Unavailable(text::oversized_diff()),
        Ok(Some(file)) if file.kind != "text" => Comparison::Unavailable(text::binary_diff()),
        Ok(Some(file)) => {
            let fate = match (file.before, file.after) {
                (Some(false), _) => Some(text::created()),
                (_, Some(false)) => Some(text::deleted()),
                _ => None,
            };
            let diff = diff::Diff::from_hunks(&file.hunks);
            Comparison::Lines { diff: if file.coarse { diff.refined() } else { diff }, fate }
        }
    }
}

fn lines(seq: u64, path: String, diff: diff::Diff, split: bool) -> AnyView {
    let passage = format!("diff:{path}");
    view! {
        <div class="document-sheet">
            <div class="document-code" data-passage=passage data-changes=seq data-split=split>
                <Diff diff path split />
            </div>
        </div>
    }
    .into_any()
}

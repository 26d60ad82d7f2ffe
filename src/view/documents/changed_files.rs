//! The card that ends a turn which changed files.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::path_label;
use crate::i18n::{common, documents as text, failure};
use crate::model::diff;
use crate::state::documents::Documents;
use crate::view::code::Counts;
use crate::view::ui::Icon;
use crate::wire::files::{ChangeSummary, ChangedFile};

const FILES_WHILE_FOLDED: usize = 5;

/// `seq` is the turn's last `workspace/changes` event.
#[component]
pub fn ChangedFiles(seq: u64) -> impl IntoView {
    let documents = Documents::get();
    let summary = RwSignal::new(documents.known_summary(seq).map(Ok));
    let load = move || spawn_local(async move { _ = summary.try_set(Some(documents.summary(seq).await)) });
    if summary.with_untracked(Option::is_none) {
        load();
    }
    move || {
        Some(match summary.get()? {
            Ok(Some(summary)) if summary.total == 0 => return None,
            Ok(Some(summary)) => card(documents, seq, summary),
            Ok(None) => view! {
                <p class="changes-remark" data-skip><Icon icon=icondata_lu::LuFileDiff />{text::changes_gone()}</p>
            }
            .into_any(),
            Err(failure) => view! {
                <p class="changes-remark" data-skip>
                    {text::changes_failed(&failure::describe(&failure))}
                    <button type="button" class="chip" on:click=move |_| load()>{common::retry()}</button>
                </p>
            }
            .into_any(),
        })
    }
}

fn card(documents: Documents, seq: u64, summary: Arc<ChangeSummary>) -> AnyView {
    let (listed, total) = (summary.files.len(), summary.total);
    let counts = diff::Counts { added: summary.added, removed: summary.deleted };
    // One more row takes no more room than the button that would show it.
    let folds = listed > FILES_WHILE_FOLDED + 1;
    let open = RwSignal::new(!folds);
    let rows = move || {
        let shown = if open.get() { listed } else { FILES_WHILE_FOLDED };
        summary.files.iter().take(shown).map(|file| row(documents, seq, file)).collect_view()
    };
    let toggle = folds.then(|| {
        view! {
            <button type="button" aria-expanded=move || open.get().to_string() on:click=move |_| open.update(|open| *open = !*open)>
                {move || if open.get() { text::show_fewer().to_owned() } else { text::show_all(listed) }}
            </button>
        }
    });
    view! {
        <div class="changed-files" role="group" aria-label=text::changed_files() data-skip>
            <p><Icon icon=icondata_lu::LuFileDiff /><b>{text::files_changed(total)}</b><Counts counts /></p>
            {rows}
            {toggle}
            {(total > listed).then(|| view! { <p>{text::unlisted(total - listed)}</p> })}
        </div>
    }
    .into_any()
}

fn row(documents: Documents, seq: u64, file: &ChangedFile) -> AnyView {
    let (path, counts) = (file.path.clone(), diff::Counts { added: file.added, removed: file.deleted });
    view! {
        <button type="button" on:click=move |_| documents.open_diff(seq, &path, None)>
            {path_label(&file.path)}
            <Counts counts />
        </button>
    }
    .into_any()
}

use leptos::prelude::*;

use crate::i18n::rewind as text;
use crate::model::rewind::Trouble;
use crate::state::rewind::{OpenEdit, Rewind};

const MOST_FILES_NAMED: usize = 8;

/// What sending an edit will do, or why it cannot be sent.
#[component]
pub fn Consequences(edit: OpenEdit, obstacle: Memo<Option<Trouble>>) -> impl IntoView {
    let (rewind, preview) = (Rewind::get(), edit.preview());
    let turns = move || match rewind.turns_after(edit.seq) {
        0 => text::replaces_reply().into(),
        count => text::removes_turns(count),
    };
    let files = move || {
        let preview = preview.get().unwrap_or_default();
        if preview.files.is_empty() {
            return text::any_files_stay().into_any();
        }
        let named = preview.files.into_iter().take(MOST_FILES_NAMED).map(|path| view! { " " <code>{path}</code> });
        let more = preview.file_count.checked_sub(MOST_FILES_NAMED).filter(|&more| more > 0).map(text::more_files);
        view! { {text::files_stay()} {named.collect_view()} " " {more} }.into_any()
    };
    let stops = move || {
        let warning = || view! { <p data-kind="warning">{text::stops_agent()}</p> };
        (rewind.conversation.running.get() && edit.sending.read().is_none()).then(warning)
    };
    let outlook = move || match obstacle.get() {
        Some(trouble) => view! { <p role="alert" data-kind="warning">{text::describe(&trouble)}</p> }.into_any(),
        None => view! { <p>{turns}{text::between_sentences()}{files}</p> {stops} }.into_any(),
    };
    let problem = move || edit.problem.get().map(|problem| view! { <p class="alert" role="alert">{problem}</p> });
    view! { <div class="editor-outlook">{outlook} {problem}</div> }.into_any()
}

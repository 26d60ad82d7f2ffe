//! Numbered lines of code, plain or as a diff.
//!
//! All the text is always in the DOM, so that selecting, finding and notes see it whole. Only the groups of rows near
//! the view are built; the others are one text node each.

mod colour;
mod rows;
mod sheet;

use leptos::prelude::*;

use self::sheet::{Layout, Sheet};
use crate::i18n::documents as text;
use crate::model::diff;

/// The lines of `text`, coloured for the file at `path`.
#[component]
pub fn Listing(
    #[prop(into)] text: String,
    #[prop(into)] path: String,
    #[prop(default = 1)] first_line: usize,
) -> impl IntoView {
    lines(diff::Diff::unchanged(&text).starting_at(first_line), path, Layout::Listing)
}

/// Removed and added lines with their changed words marked, in one column or, with `split`, in two.
#[component]
pub fn Diff(diff: diff::Diff, #[prop(into)] path: String, #[prop(optional)] split: bool) -> impl IntoView {
    if diff.rows().is_empty() {
        return view! { <p class="code-unchanged" data-skip>{text::no_changed_lines()}</p> }.into_any();
    }
    lines(diff, path, if split { Layout::Split } else { Layout::Unified })
}

#[component]
pub fn Counts(counts: diff::Counts) -> impl IntoView {
    let diff::Counts { added, removed } = counts;
    let part = |sign: char, count: usize| if count == 0 { String::new() } else { format!("{sign}{count}") };
    view! {
        <span class="change-counts" data-skip role="img" aria-label=text::counts(added, removed)>
            <span data-change="added">{part('+', added)}</span>
            <span data-change="removed">{part('−', removed)}</span>
        </span>
    }
    .into_any()
}

fn lines(diff: diff::Diff, path: String, layout: Layout) -> AnyView {
    let sheet = Sheet::new(diff, path, layout);
    let fill = move |root: web_sys::Element| sheet.fill(&root);
    view! { <div class="code-lines" translate="no" use:fill></div> }.into_any()
}

//! The pieces of a note that every list shows alike.

use leptos::prelude::*;
use web_sys::MouseEvent;

use crate::browser::dom;
use crate::i18n::{language, notes as words};
use crate::model::notes::Source;

/// More than a folded quote has room for.
const PREVIEW_BYTES: usize = 600;

pub fn preview(quote: &str) -> String {
    quote[..quote.floor_char_boundary(PREVIEW_BYTES)].to_owned()
}

/// An unfinished note has no number yet.
pub fn number(number: Option<usize>) -> AnyView {
    match number {
        Some(number) => view! { <span class="note-number">{number}</span> }.into_any(),
        None => view! { <span class="note-number"></span> }.into_any(),
    }
}

pub fn remark(text: &'static str) -> AnyView {
    view! { <p class="note-remark">{text}</p> }.into_any()
}

/// The button that names a note's source. Its click reaches the entry, where [`is_jump`] is asked.
pub fn source_button(source: &Source) -> AnyView {
    view! { <button type="button" title=words::go_to()>{source.label(language())}</button> }.into_any()
}

/// A click anywhere in an entry goes to its passage, unless it was on a control or selected some text.
pub fn is_jump(event: &MouseEvent) -> bool {
    let selection = window().get_selection().ok().flatten().filter(|selection| !selection.is_collapsed());
    let selected_in = selection.and_then(|selection| dom::closest(&selection.anchor_node()?, ".note-entry"));
    dom::target_within(event, ".note-actions").is_none()
        && (selected_in.is_none() || dom::target_within(event, "button").is_some())
}

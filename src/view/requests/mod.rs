//! The card above the composer on which the agent asks for approval, an answer or a plan's review.

use crate::browser::dom;

/// Moves focus to the waiting request, if there is one.
pub fn focus() -> bool {
    let starts = ["[data-start]", "input:checked", "input", "textarea", "button"];
    let start = starts.iter().find_map(|start| dom::find_in_page(&format!(".request {start}")));
    start.is_some_and(|start| start.focus().is_ok())
}

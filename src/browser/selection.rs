//! The page's text selection.

use leptos::prelude::window;
use web_sys::Range;

/// A copy of the selected range, unless nothing is selected.
pub fn get() -> Option<Range> {
    let selection = window().get_selection().ok()?.filter(|selection| !selection.is_collapsed())?;
    selection.get_range_at(0).ok().map(|range| range.clone_range())
}

pub fn set(range: Option<&Range>) {
    if let Ok(Some(selection)) = window().get_selection() {
        let _ = selection.remove_all_ranges();
        range.map(|range| selection.add_range(range));
    }
}

//! A text box's caret and selection, in bytes of its value.

use std::ops::Range;

use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, EventInit, HtmlDocument, HtmlTextAreaElement};

use super::dom;

/// No line is this long, so text of this length wraps without being measured.
const LONGEST_LINE: usize = 2_000;

fn units(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

/// Where the caret is in `text`, the box's value. `None` while a range is selected.
pub fn caret(area: &HtmlTextAreaElement, text: &str) -> Option<usize> {
    let start = area.selection_start().ok()??;
    if area.selection_end().ok()?? != start {
        return None;
    }
    let mut passed = 0;
    let reached = text.char_indices().find(|(_, character)| {
        passed += character.len_utf16() as u32;
        passed > start
    });
    Some(reached.map_or(text.len(), |(at, _)| at))
}

pub fn select(area: &HtmlTextAreaElement, text: &str, range: Range<usize>) {
    let offset = |end| units(text.get(..end).unwrap_or(text));
    let _ = area.set_selection_range(offset(range.start), offset(range.end));
}

/// Replaces the selection as typing would: with an `input` event, and as a step that Undo takes back.
pub fn insert(area: &HtmlTextAreaElement, text: &str) {
    dom::focus(area);
    // Browsers type line by line, which takes seconds for a long text.
    let typed = text.len() < LONGEST_LINE
        && (document().unchecked_into::<HtmlDocument>())
            .exec_command_with_show_ui_and_value("insertText", false, text)
            .unwrap_or(false);
    if typed {
        return;
    }
    let end = area.selection_start().ok().flatten().unwrap_or_default() + units(text);
    let _ = area.set_range_text(text);
    let _ = area.set_selection_range(end, end);
    let options = EventInit::new();
    options.set_bubbles(true);
    let _ = Event::new_with_event_init_dict("input", &options).map(|event| area.dispatch_event(&event));
}

/// Whether the caret is on the first visual line. `ruler` is an empty element that wraps text as the box does.
pub fn on_first_line(ruler: &Element, text: &str, caret: usize) -> bool {
    let line = text.split('\n').next().unwrap_or_default();
    caret <= line.len() && is_one_line(ruler, line, 0..line.ceil_char_boundary(caret + 1))
}

pub fn on_last_line(ruler: &Element, text: &str, caret: usize) -> bool {
    let line = text.rsplit('\n').next().unwrap_or_default();
    let column = caret.checked_sub(text.len() - line.len());
    column
        .is_some_and(|column| is_one_line(ruler, line, line.floor_char_boundary(column.saturating_sub(1))..line.len()))
}

fn is_one_line(ruler: &Element, paragraph: &str, part: Range<usize>) -> bool {
    if part.len() > LONGEST_LINE {
        return false;
    }
    ruler.set_text_content(Some(paragraph));
    let measure = || {
        let (node, range) = (ruler.first_child()?, document().create_range().ok()?);
        range.set_start(&node, units(paragraph.get(..part.start)?)).ok()?;
        range.set_end(&node, units(paragraph.get(..part.end)?)).ok()?;
        let boxes = range.get_client_rects()?;
        let (first, last) = (boxes.get(0)?, boxes.get(boxes.length().checked_sub(1)?)?);
        Some(last.top() - first.top() < first.height() / 2.0)
    };
    let is_one = measure().unwrap_or(true);
    ruler.set_text_content(None);
    is_one
}

//! One row's elements. Numbers and signs are generated content, so they are never selected, copied or quoted.

use std::ops::Range;

use leptos::prelude::document;
use web_sys::{Element, Node};

use super::sheet::{Layout, Sheet};
use crate::i18n::documents as text;
use crate::model::diff::{Change, Row, Side};

/// Laying out a minified bundle's one line would freeze the page.
const LONGEST_LINE_BYTES: usize = 20_000;

/// A row of the diff, with its line in the group and its column.
#[derive(Clone, Copy)]
pub struct Cell {
    pub index: usize,
    pub line: usize,
    pub side: Side,
}

pub fn append(parent: &Node, tag: &str) -> Option<Element> {
    let element = document().create_element(tag).ok()?;
    parent.append_child(&element).ok()?;
    Some(element)
}

pub fn set(element: &Element, name: &str, value: &str) {
    let _ = element.set_attribute(name, value);
}

pub fn shown(line: &str) -> &str {
    line.get(..line.floor_char_boundary(LONGEST_LINE_BYTES)).unwrap_or(line)
}

pub fn add(parent: &Node, sheet: &Sheet, cell: Cell) -> Option<Element> {
    let row = sheet.diff.rows().get(cell.index)?;
    let element = append(parent, "div")?;
    let (change, sign) = match row.change {
        Change::Same => ("same", ' '),
        Change::Removed => ("removed", '−'),
        Change::Added => ("added", '+'),
        Change::Gap => ("gap", ' '),
    };
    set(&element, "data-change", change);
    if sheet.layout == Layout::Split {
        let column = if cell.side == Side::Old { 1 } else { 2 };
        set(&element, "style", &format!("grid-area:{}/{column}", cell.line + 1));
    }
    let is_copy = cell.side == Side::Old && row.change == Change::Same;
    if is_copy || row.change == Change::Gap {
        set(&element, "data-skip", "");
        set(&element, "aria-hidden", "true");
    } else {
        let (side, line) = row.place();
        if sheet.diff.is_numbered() {
            set(&element, "data-line", &line.to_string());
        }
        if sheet.layout != Layout::Listing {
            set(&element, "data-side", if side == Side::Old { "old" } else { "new" });
        }
    }
    if row.change != Change::Gap {
        set(&element, "data-gutter", &gutter(sheet, row, cell.side, sign));
        write(&element, row, &sheet.diff.changed_words(cell.index));
    }
    Some(element)
}

fn gutter(sheet: &Sheet, row: &Row, side: Side, sign: char) -> String {
    let width = sheet.digits;
    let number = |line: usize, absent| if row.change == absent { " ".repeat(width) } else { format!("{line:width$}") };
    let (old, new) = (number(row.old, Change::Added), number(row.new, Change::Removed));
    match (sheet.layout, side) {
        (Layout::Listing, _) => new,
        _ if !sheet.diff.is_numbered() => sign.to_string(),
        (Layout::Unified, _) => format!("{old} {new} {sign}"),
        (Layout::Split, Side::Old) => format!("{old} {sign}"),
        (Layout::Split, Side::New) => format!("{new} {sign}"),
    }
}

fn write(element: &Element, row: &Row, changed: &[Range<usize>]) {
    let line = shown(&row.text);
    let mut at = 0;
    for words in changed {
        let (Some(before), Some(marked)) = (line.get(at..words.start), line.get(words.clone())) else { break };
        let _ = element.append_with_str_1(before);
        if let Some(mark) = append(element, if row.change == Change::Removed { "del" } else { "ins" }) {
            mark.set_text_content(Some(marked));
        }
        at = words.end;
    }
    let _ = element.append_with_str_1(line.get(at..).unwrap_or_default());
    if let Some(rest) = row.text.get(line.len()..).filter(|rest| !rest.is_empty())
        && let Some(label) = append(element, "small")
    {
        set(&label, "data-skip", "");
        label.set_text_content(Some(&text::line_cut(rest.chars().count())));
    }
    let _ = element.append_with_str_1("\n");
}

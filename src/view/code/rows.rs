//! One row's elements. Numbers and signs are generated content, so they are never selected, copied or quoted.

use web_sys::{Element, Node};

use super::colour::write_run;
use super::sheet::{Layout, Sheet};
use crate::browser::dom::{append, set};
use crate::browser::highlighter::Token;
use crate::i18n::documents as text;
use crate::model::diff::{Change, Row, Side};

/// Laying out a minified bundle's one line would freeze the page.
const LONGEST_LINE_BYTES: usize = 20_000;
/// A wrapped line continues under its own indentation, up to this many spaces.
const DEEPEST_WRAP: usize = 12;

/// A row of the diff, with its line in the group and its column.
#[derive(Clone, Copy)]
pub struct Cell {
    pub index: usize,
    pub line: usize,
    pub side: Side,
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
    let indent = row.text.bytes().take(DEEPEST_WRAP).take_while(|&byte| byte == b' ').count();
    let column = if cell.side == Side::Old { 1 } else { 2 };
    set(&element, "style", &format!("--indent:{indent}ch;grid-area:{}/{column}", cell.line + 1));
    if row.change == Change::Gap {
        set(&element, "data-gap", "");
        set(&element, "aria-hidden", "true");
        return Some(element);
    }
    let is_copy = cell.side == Side::Old && row.change == Change::Same;
    if is_copy {
        set(&element, "aria-hidden", "true");
    }
    let (side, line) = if is_copy { (Side::Old, row.old) } else { row.place() };
    if sheet.diff.is_numbered() {
        set(&element, "data-line", &line.to_string());
    }
    if sheet.layout != Layout::Listing {
        set(&element, "data-side", if side == Side::Old { "old" } else { "new" });
    }
    set(&element, "data-gutter", &gutter(sheet, row, cell.side, sign));
    write(&element, sheet, cell.index, &[]);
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

/// Fills `element` with the text of the row at `index`.
pub fn write(element: &Element, sheet: &Sheet, index: usize, tokens: &[Token]) {
    let Some(row) = sheet.diff.rows().get(index) else { return };
    let line = shown(&row.text);
    let mut at = 0;
    for words in sheet.diff.changed_words(index).into_iter().filter(|words| words.end <= line.len()) {
        write_run(element, line, at..words.start, tokens);
        at = words.end;
        if let Some(mark) = append(element, if row.change == Change::Removed { "del" } else { "ins" }) {
            write_run(&mark, line, words, tokens);
        }
    }
    write_run(element, line, at..line.len(), tokens);
    if let Some(rest) = row.text.get(line.len()..).filter(|rest| !rest.is_empty())
        && let Some(label) = append(element, "small")
    {
        set(&label, "data-skip", "");
        label.set_text_content(Some(&text::line_cut(rest.chars().count())));
    }
    let _ = element.append_with_str_1("\n");
}

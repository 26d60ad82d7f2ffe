//! Syntax colour, added to rows after they are drawn.
//!
//! A grammar has to read a text from its start, so colour advances batch by batch, as far as the last drawn row.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use leptos::task::spawn_local;
use web_sys::Element;

use super::rows;
use super::sheet::Sheet;
use crate::browser::dom;
use crate::browser::highlighter::{Highlighter, Token};
use crate::browser::keep_ranges::keep_ranges;
use crate::model::diff::{Change, Row};

const BATCH_ROWS: usize = 256;

/// A drawn group, and the element of each of its rows.
pub struct Drawn {
    pub group: Element,
    pub rows: Vec<(usize, Element)>,
}

#[derive(Default)]
pub struct Colours {
    /// One entry for each row read so far.
    tokens: RefCell<Vec<Vec<Token>>>,
    waiting: RefCell<Vec<Drawn>>,
    /// For the old and the new text, since the last gap.
    readers: Cell<[Option<Highlighter>; 2]>,
    busy: Cell<bool>,
    unknown_language: Cell<bool>,
}

pub fn request(sheet: &Rc<Sheet>, drawn: Drawn) {
    let colours = &sheet.colours;
    if colours.unknown_language.get() {
        return;
    }
    colours.waiting.borrow_mut().push(drawn);
    paint_ready(sheet);
    if colours.busy.replace(true) {
        return;
    }
    let sheet = Rc::downgrade(sheet);
    spawn_local(async move {
        while let Some(sheet) = sheet.upgrade() {
            let colours = &sheet.colours;
            if colours.waiting.borrow().is_empty() {
                return colours.busy.set(false);
            }
            if read_batch(&sheet).await.is_none() {
                return colours.unknown_language.set(true);
            }
            paint_ready(&sheet);
        }
    });
}

async fn read_batch(sheet: &Sheet) -> Option<()> {
    let colours = &sheet.colours;
    let unread = sheet.diff.rows().get(colours.tokens.borrow().len()..)?;
    let length = unread.iter().take(BATCH_ROWS).take_while(|row| row.change != Change::Gap).count();
    let [mut old, mut new] = colours.readers.take();
    if length == 0 {
        colours.tokens.borrow_mut().push(Vec::new());
        return Some(());
    }
    let batch = unread.get(..length)?;
    // A listing has no old text, and neither has a part that only adds.
    let has_old = old.is_some() || batch.iter().any(|row| row.change == Change::Removed);
    let removed = if has_old { read(&mut old, &sheet.path, batch, Change::Added).await? } else { Vec::new() };
    let kept = read(&mut new, &sheet.path, batch, Change::Removed).await?;
    let (mut removed, mut kept) = (removed.into_iter(), kept.into_iter());
    colours.tokens.borrow_mut().extend(batch.iter().map(|row| {
        let old = if row.change == Change::Added { None } else { removed.next() };
        if row.change == Change::Removed { old } else { kept.next() }.unwrap_or_default()
    }));
    colours.readers.set([old, new]);
    Some(())
}

async fn read(reader: &mut Option<Highlighter>, path: &str, batch: &[Row], absent: Change) -> Option<Vec<Vec<Token>>> {
    let lines = batch.iter().filter(|row| row.change != absent);
    let text: String = lines.flat_map(|row| [rows::shown(&row.text), "\n"]).collect();
    reader.get_or_insert_with(|| Highlighter::new(path)).next(&text).await
}

fn paint_ready(sheet: &Sheet) {
    let tokens = sheet.colours.tokens.borrow();
    let mut waiting = sheet.colours.waiting.borrow_mut();
    for drawn in waiting.extract_if(.., |drawn| drawn.rows.iter().all(|(index, _)| *index < tokens.len())) {
        keep_ranges(&drawn.group, || {
            for (index, element) in &drawn.rows {
                if let Some(tokens) = tokens.get(*index).filter(|tokens| !tokens.is_empty()) {
                    element.set_text_content(None);
                    rows::write(element, sheet, *index, tokens);
                }
            }
        });
    }
}

/// Appends `range` of `line`, with a span around each part that a token covers.
pub fn write_run(parent: &Element, line: &str, range: Range<usize>, tokens: &[Token]) {
    let plain = |range: Range<usize>| {
        if let Some(text) = line.get(range).filter(|text| !text.is_empty()) {
            let _ = parent.append_with_str_1(text);
        }
    };
    let mut at = range.start;
    for token in tokens {
        let covered = token.range.start.max(at)..token.range.end.min(range.end);
        if let Some(text) = line.get(covered.clone()).filter(|text| !text.is_empty()) {
            plain(at..covered.start);
            if let Some(span) = dom::append(parent, "span") {
                span.set_class_name(&token.class);
                span.set_text_content(Some(text));
            }
            at = covered.end;
        }
    }
    plain(at..range.end);
}

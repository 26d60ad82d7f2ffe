//! From what was selected to what is quoted.

use std::ops::Range;

use super::Span;
use crate::model::offsets::ByteOffset;

/// The longest quote, in characters.
pub const QUOTE_LIMIT: usize = 20_000;

/// Drops stray white space from the ends of a selection, but keeps the indentation of a block of lines,
/// even when the drag began after it. `None` if nothing else is selected.
pub fn tidy(text: &str, selected: Range<ByteOffset>) -> Option<Range<ByteOffset>> {
    let raw = text.get(selected.start.0..selected.end.0)?.trim_end();
    let words = Some(raw.trim_start()).filter(|words| !words.is_empty())?;
    let end = selected.start.0 + raw.len();
    let start = end - words.len();
    let unindented = text[..start].trim_end_matches([' ', '\t']);
    let opens_line = unindented.is_empty() || unindented.ends_with('\n');
    let keeps_indentation = opens_line && (words.contains('\n') || selected.start.0 <= unindented.len());
    Some(ByteOffset(if keeps_indentation { unindented.len() } else { start })..ByteOffset(end))
}

/// The lines of a file's text that `span` touches.
pub fn lines_of(text: &str, span: &Range<ByteOffset>) -> Span {
    let line = |offset: ByteOffset| 1 + text.bytes().take(offset.0).filter(|&byte| byte == b'\n').count() as u32;
    Span(line(span.start), line(span.end))
}

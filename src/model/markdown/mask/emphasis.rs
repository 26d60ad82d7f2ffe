//! Bold, italics and strikethrough.
//!
//! CommonMark refuses a marker with punctuation on its inside and a letter on its outside, which in Chinese, having
//! no spaces, is common. One of the two neighbours is disguised so that it passes.

use std::ops::Range;

use super::{LETTER, PUNCTUATION, Scanner, leading};

const MOST_OPENERS: usize = 16;
/// A marker left open for longer than this is taken to be a plain character.
const LONGEST_UNCLOSED: usize = 2048;
/// A letter and a punctuation mark of each length in UTF-8.
const LETTERS: [&str; 4] = ["x", "é", "字", "𠀀"];
const MARKS: [&str; 4] = ["%", "«", "。", "𐄀"];

pub struct Opener {
    marker: u8,
    span: Range<usize>,
    /// Whether a stream should assume that it will be closed. The star of `a*b` will not.
    likely: bool,
}

/// A character beside a run of markers, and its offset.
type Neighbour = (usize, char);

impl Scanner<'_> {
    pub(super) fn emphasis(&mut self, marker: u8) {
        let span = self.at..self.at + leading(self.rest(), |byte| byte == marker);
        let (before, after) = (self.char_before(), self.source[span.end..].chars().next());
        if after.is_none() && self.streaming {
            return self.withhold();
        }
        let after = after.unwrap_or('\n');
        let joins = |c: char| marker == b'_' && c.is_alphanumeric();
        let can_open = !after.is_whitespace() && !joins(before);
        let can_close = !before.is_whitespace() && !joins(after);
        let pairs = |opener: &Opener| {
            opener.marker == marker
                && (!can_open || opener.span.len() == span.len() || opener.span.len().max(span.len()) > 2)
        };
        let opener = self.openers.iter().rposition(pairs).filter(|_| can_close);

        if (marker == b'~' && span.len() != 2) || (opener.is_none() && is_operator_or_glob(before, self.rest())) {
            return self.skip_as(span.len(), PUNCTUATION);
        }
        let left = (span.start.saturating_sub(before.len_utf8()), before);
        let right = (span.end, after);
        if opener.is_some() {
            self.disguise(left, right, span.len());
            self.close(marker, span.len());
        } else if can_open && self.openers.len() < MOST_OPENERS {
            self.disguise(right, left, span.len());
            let likely = !before.is_ascii_alphanumeric() && !"/.,;)".contains(after);
            self.openers.push(Opener { marker, span: span.clone(), likely });
        }
        self.at = span.end;
    }

    /// `__init__` is a name. Models write bold with asterisks.
    pub(super) fn double_underscore(&mut self) {
        let name = &self.ahead()[..leading(self.ahead(), |byte| byte.is_ascii_lowercase() || byte == b'_')];
        if name.ends_with("__") {
            self.skip_as(name.len(), LETTER);
        } else if self.near_the_end(name.len()) {
            self.withhold();
        } else {
            self.emphasis(b'_');
        }
    }

    fn close(&mut self, marker: u8, mut length: usize) {
        while length > 0
            && let Some(index) = self.openers.iter().rposition(|opener| opener.marker == marker)
        {
            let span = &mut self.openers[index].span;
            let used = length.min(span.len());
            span.end -= used;
            length -= used;
            let kept = index + usize::from(span.start < span.end);
            self.openers.truncate(kept);
        }
    }

    fn disguise(&mut self, inner: Neighbour, outer: Neighbour, markers: usize) {
        if inner.1.is_alphanumeric() || !outer.1.is_alphanumeric() {
            return;
        }
        let ((offset, character), disguises) = match (inner.1, outer.1.is_ascii()) {
            ('\u{80}'.., _) => (inner, LETTERS),
            (_, false) => (outer, MARKS),
            (':' | '!' | '?', true) if markers > 1 => (inner, LETTERS),
            _ => return,
        };
        let disguise = disguises[character.len_utf8() - 1];
        self.masked[offset..offset + disguise.len()].copy_from_slice(disguise.as_bytes());
    }

    /// Withholds an opener that nothing follows yet, and any space that would stand before a closer.
    pub(super) fn withhold_empty_opener(&mut self) -> bool {
        let Some(opener) = self.openers.last() else { return false };
        let shown = self.source[..self.end].trim_end().len();
        if opener.span.end < shown {
            self.end = shown;
            return false;
        }
        self.end = self.end.min(opener.span.start);
        self.openers.pop();
        true
    }

    pub(super) fn closers(&self) -> String {
        let open = self.openers.iter().rev().filter(|o| o.likely && o.span.end + LONGEST_UNCLOSED > self.end);
        open.map(|opener| &self.source[opener.span.clone()]).collect()
    }
}

/// Whether the stars that `text` starts with are those of `2*3`, `a*b`, `src/*`, `*.rs` or `**/*`.
fn is_operator_or_glob(before: char, text: &str) -> bool {
    let after = text.trim_start_matches('*');
    match (text.len() - after.len(), after.as_bytes()) {
        (0, _) => false,
        (1, [b'.', b'a'..=b'z', ..]) | (_, [b'/', b'*', ..]) => true,
        (_, [b'0'..=b'9', ..]) if before.is_ascii_alphanumeric() || before == ')' => true,
        (1, [next, ..]) if before.is_ascii_alphanumeric() && next.is_ascii_alphabetic() => true,
        _ => before == '/' && !after.starts_with(char::is_alphanumeric),
    }
}

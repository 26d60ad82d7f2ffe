//! The scan along one line of prose.

use super::math::{self, Formula};
use super::{Atom, Kind, LETTER, PUNCTUATION, Scanner, first, leading, words};

/// The most that a code span or a link's address is searched for its end.
const LONGEST_SPAN: usize = 4096;
/// How far past a `[` a stream waits to see whether it starts a link.
const LONGEST_LABEL: usize = 200;
const LONGEST_ENTITY: usize = 10;
const DEEPEST_PARENTHESES: usize = 8;

impl<'a> Scanner<'a> {
    pub(super) fn inline(&mut self) {
        while self.at < self.line.end.min(self.end) {
            match self.rest().as_bytes() {
                [b'`', ..] => self.code_span(),
                [b'$', ..] | [b'\\', b'(' | b'[', ..] => self.formula(),
                [b'\\'] if self.streaming => self.withhold(),
                [b'\\', escaped, ..] if escaped.is_ascii_punctuation() => self.at += 2,
                [b'_', b'_', b'a'..=b'z', ..] => self.double_underscore(),
                [marker @ (b'*' | b'_' | b'~'), ..] => self.emphasis(*marker),
                [b'<', ..] => self.tag(),
                [b'[', ..] | [b'!', b'[', ..] => self.bracket(),
                [b'!'] if self.streaming && self.char_before().is_whitespace() => self.withhold(),
                [b']', b'(', ..] => self.at += 1 + address_length(&self.ahead()[1..]).unwrap_or(0),
                [b'&', ..] if self.may_become_entity() => self.withhold(),
                [b'|', ..] if self.in_table => {
                    self.openers.clear();
                    self.at += 1;
                }
                [b'A'..=b'Z', b':', b'\\', next, ..] if *next != b'\\' => self.windows_path(),
                [byte, ..] if byte.is_ascii_alphanumeric() || b"./".contains(byte) => self.word(),
                _ => self.at = self.source.ceil_char_boundary(self.at + 1),
            }
        }
    }

    /// The rest of the line, within reason.
    pub(super) fn ahead(&self) -> &'a str {
        first(&self.source[self.at..self.line.end], LONGEST_SPAN)
    }

    /// Whether the stream's end is in sight, on this line.
    pub(super) fn near_the_end(&self, distance: usize) -> bool {
        self.line_is_growing() && self.rest().len() <= distance
    }

    /// Its backslashes escape nothing.
    fn windows_path(&mut self) {
        let is_part = |byte: u8| byte.is_ascii_alphanumeric() || br"\._-".contains(&byte);
        self.skip_as(2 + leading(&self.ahead()[2..], is_part), LETTER);
    }

    fn code_span(&mut self) {
        let ticks = &self.rest()[..leading(self.rest(), |byte| byte == b'`')];
        let body = self.ahead().get(ticks.len()..).unwrap_or_default();
        let length = match code_length(body, ticks.len()) {
            Some(length) => length,
            None if self.near_the_end(LONGEST_SPAN) => {
                let code = body.trim_end_matches(['`', ' ']);
                if code.is_empty() {
                    return self.withhold();
                }
                self.end = self.at + ticks.len() + code.len();
                self.open_code = ticks;
                code.len()
            }
            None => 0,
        };
        let end = self.at + ticks.len() + length;
        if self.in_table {
            // Models do not escape the bars in a cell's code.
            self.masked[self.at..end].iter_mut().filter(|byte| **byte == b'|').for_each(|byte| *byte = PUNCTUATION);
        }
        self.at = end;
    }

    fn formula(&mut self) {
        let in_row = self.in_table || self.source[self.line.body..].starts_with('|');
        let ends_with_line = in_row && !self.line_is_growing();
        let text = if ends_with_line { self.ahead() } else { self.rest() };
        match math::read(text, self.char_before(), self.at == self.line.body) {
            // What follows decides whether this is `$a$` or the start of `$a$b`.
            Formula::Found { length, display: false } if self.streaming && length == self.rest().len() => {
                self.withhold()
            }
            Formula::Found { length, display } => {
                let source = math::unindent(&self.rest()[..length], self.line.quoted);
                self.take(length, PUNCTUATION, Atom::Leaf(Kind::Math { source, display }));
                if self.at > self.line.end {
                    self.find_line_end();
                }
            }
            Formula::Undecided if self.streaming && !ends_with_line => self.withhold(),
            _ if self.rest().starts_with('$') => self.at += leading(self.rest(), |byte| byte == b'$'),
            _ => self.at += 2,
        }
    }

    fn bracket(&mut self) {
        let after_label = first(self.ahead(), LONGEST_LABEL).find(']').map(|label| &self.ahead()[label + 1..]);
        let undecided = match after_label {
            None | Some("") => self.near_the_end(LONGEST_LABEL),
            Some(after) => self.near_the_end(LONGEST_SPAN) && after.starts_with('(') && address_length(after).is_none(),
        };
        if undecided {
            return self.withhold();
        }
        // A numbered reference is one even before its footnote has arrived.
        let number = self.rest().strip_prefix("[^").map(|rest| rest.split_at(leading(rest, |b| b.is_ascii_digit())));
        match number.filter(|(number, after)| !number.is_empty() && after.starts_with(']')) {
            Some((number, after)) if !(self.at == self.line.body && after.starts_with("]:")) => {
                self.take(number.len() + "[^]".len(), PUNCTUATION, Atom::Leaf(Kind::FootnoteReference(number.into())));
            }
            _ => self.at += 1,
        }
    }

    fn may_become_entity(&self) -> bool {
        self.near_the_end(LONGEST_ENTITY) && self.rest().bytes().skip(1).all(|b| b.is_ascii_alphanumeric() || b == b'#')
    }

    fn word(&mut self) {
        let line = &self.source[self.at..self.line.end];
        if let Some((length, target)) = words::address(line).or_else(|| words::path(line, self.char_before())) {
            self.take(length, LETTER, Atom::Link(target));
        } else {
            self.at += leading(line, |byte| byte.is_ascii_alphanumeric()).max(1);
        }
    }
}

/// The length up to and including the first run of exactly `ticks` backticks.
fn code_length(body: &str, ticks: usize) -> Option<usize> {
    let mut at = 0;
    loop {
        at += body[at..].find('`')?;
        let run = leading(&body[at..], |byte| byte == b'`');
        at += run;
        if run == ticks {
            return Some(at);
        }
    }
}

/// The length of the bracketed address that `text` starts with.
fn address_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            b'(' if depth == DEEPEST_PARENTHESES => return None,
            b'(' => depth += 1,
            b')' if depth <= 1 => return Some(offset + 1),
            b')' => depth -= 1,
            _ => {}
        }
    }
    None
}

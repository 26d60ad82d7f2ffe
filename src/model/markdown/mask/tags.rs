//! The few HTML tags that are understood: `<br>`, `<details>` and `<summary>`. Every other stays text.

use super::{Atom, Kind, PUNCTUATION, Scanner, leading};

/// How far past a `<` a stream waits for its `>`.
const LONGEST_TAG: usize = 200;

#[derive(Default)]
pub struct Details {
    depth: usize,
    awaits_summary: bool,
    in_summary: bool,
}

impl Scanner<'_> {
    pub(super) fn tag(&mut self) {
        let after = &self.ahead()[1..];
        let (inside, rest) = after.split_at(leading(after, |byte| byte != b'<' && byte != b'>'));
        if !rest.starts_with('>') {
            let may_be_tag = inside.chars().next().is_none_or(|c| c.is_ascii_alphabetic() || c == '/');
            let undecided = rest.is_empty() && may_be_tag && inside.split(' ').count() < 3;
            return if undecided && self.near_the_end(LONGEST_TAG) {
                self.withhold()
            } else {
                self.skip_as(1, PUNCTUATION)
            };
        }
        let length = inside.len() + 2;
        let name = inside.trim_end_matches('/').split(' ').next().unwrap_or_default().to_ascii_lowercase();
        match name.as_str() {
            "br" => self.take(length, PUNCTUATION, Atom::Leaf(Kind::Break)),
            "details" if self.at == self.line.body => {
                let with_summary = rest[1..].starts_with("<summary>");
                let length = length + if with_summary { "<summary>".len() } else { 0 };
                self.details =
                    Details { depth: self.details.depth + 1, awaits_summary: !with_summary, in_summary: with_summary };
                self.start_block(length, Atom::Details { open: inside.contains(" open"), with_summary });
            }
            "summary" if self.details.awaits_summary => {
                (self.details.awaits_summary, self.details.in_summary) = (false, true);
                self.start_block(length, Atom::Summary);
            }
            "/summary" if self.details.in_summary => {
                self.details.in_summary = false;
                self.take(length, b' ', Atom::Hidden);
                if !rest[1..].trim().is_empty() {
                    self.masked[self.at - 1] = b'\n';
                }
            }
            "b" | "/b" | "strong" | "/strong" if self.details.in_summary => {
                self.take(length, PUNCTUATION, Atom::Hidden)
            }
            "/details" if self.details.depth > 0 => {
                self.details = Details { depth: self.details.depth - 1, ..Details::default() };
                self.start_block(length, Atom::DetailsEnd);
            }
            _ if is_autolink(inside) => self.at += length,
            _ => self.skip_as(1, PUNCTUATION),
        }
    }

    fn start_block(&mut self, length: usize, atom: Atom) {
        let (start, mid_line) = (self.at, self.at > self.line.body);
        self.take(length, b' ', atom);
        self.masked[start..start + 2].copy_from_slice(if mid_line { b"\n#" } else { b"# " });
        self.openers.clear();
    }
}

fn is_autolink(inside: &str) -> bool {
    let is_address = ["http://", "https://", "mailto:"].iter().any(|scheme| inside.starts_with(scheme));
    !inside.contains([' ', '\t']) && (is_address || (inside.contains('@') && !inside.contains([':', '/', '!', '?'])))
}

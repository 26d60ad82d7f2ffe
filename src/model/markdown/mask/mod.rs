//! Hides from pulldown-cmark what it would misread, by overwriting those bytes in a copy of the source.
//!
//! This scan knows less about blocks than the parser does. That is safe: text is always taken from the source, so a
//! mask that lands in code changes nothing. While a text streams, its undecided end is withheld and its open markers
//! are closed, so no marker is ever shown and then taken back.

mod emphasis;
mod inline;
mod lines;
mod math;
mod tags;
mod words;

use std::ops::Range;

use super::{Kind, Target};

/// Stand-ins that mean nothing to the parser.
const LETTER: u8 = b'x';
const PUNCTUATION: u8 = b'%';

pub struct Masked<'a> {
    /// The source, less what is withheld.
    pub source: &'a str,
    pub streaming: bool,
    /// Whether the first block is YAML, masked as a fence.
    pub has_front_matter: bool,
    /// As long as `source`, plus closing markers.
    pub text: String,
    /// In order, and never overlapping.
    pub atoms: Vec<(Range<usize>, Atom)>,
}

/// Something recognised here, which the parser sees as a plain word.
#[derive(Clone)]
pub enum Atom {
    Leaf(Kind),
    Link(Target),
    Hidden,
    /// These three are masked as empty headings, so each starts a block.
    Details {
        open: bool,
        with_summary: bool,
    },
    Summary,
    DetailsEnd,
}

pub fn mask(source: &str, streaming: bool) -> Masked<'_> {
    let mut scanner = Scanner { source, streaming, masked: source.into(), end: source.len(), ..Scanner::default() };
    if source.starts_with('\u{feff}') {
        scanner.fill(0..'\u{feff}'.len_utf8(), b'\n');
        scanner.at = '\u{feff}'.len_utf8();
    }
    scanner.front_matter();
    while scanner.at < scanner.end {
        scanner.line();
    }
    scanner.finish()
}

#[derive(Default)]
struct Scanner<'a> {
    source: &'a str,
    streaming: bool,
    masked: Vec<u8>,
    atoms: Vec<(Range<usize>, Atom)>,
    at: usize,
    /// Where the withheld part starts.
    end: usize,
    line: lines::Line,
    fence: Option<lines::Fence>,
    has_front_matter: bool,
    uses_references: Option<bool>,
    in_table: bool,
    details: tags::Details,
    openers: Vec<emphasis::Opener>,
    /// The backticks of a code span that runs to the end.
    open_code: &'a str,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn char_before(&self) -> char {
        self.source[..self.at].chars().next_back().unwrap_or('\n')
    }

    /// Whether more may yet be added to this line.
    fn line_is_growing(&self) -> bool {
        self.streaming && self.line.end == self.source.len()
    }

    fn fill(&mut self, range: Range<usize>, byte: u8) {
        self.masked[range].fill(byte);
    }

    /// Masks the next `length` bytes and moves past them.
    fn skip_as(&mut self, length: usize, byte: u8) {
        self.fill(self.at..self.at + length, byte);
        self.at += length;
    }

    fn take(&mut self, length: usize, byte: u8, atom: Atom) {
        self.atoms.push((self.at..self.at + length, atom));
        self.skip_as(length, byte);
    }

    fn withhold(&mut self) {
        self.end = self.at;
    }

    fn finish(mut self) -> Masked<'a> {
        let mut closers = self.open_code.to_owned();
        if self.streaming && self.fence.is_none() {
            if closers.is_empty() {
                while self.withhold_bare_markers() || self.withhold_empty_opener() {}
            }
            closers.push_str(&self.closers());
        }
        self.masked.truncate(self.end);
        self.masked.extend(closers.bytes());
        self.atoms.retain(|(range, _)| range.end <= self.end);
        let source = &self.source[..self.end];
        Masked {
            source,
            streaming: self.streaming,
            has_front_matter: self.has_front_matter,
            text: String::from_utf8(self.masked).unwrap_or_else(|_| source.into()),
            atoms: self.atoms,
        }
    }
}

/// How many bytes at the start of `text` pass the test, which must treat all bytes beyond ASCII alike.
fn leading(text: &str, test: impl Fn(u8) -> bool) -> usize {
    text.bytes().position(|byte| !test(byte)).unwrap_or(text.len())
}

/// At most the first `length` bytes. Every look ahead is bounded, or hostile input would take quadratic time.
fn first(text: &str, length: usize) -> &str {
    &text[..text.floor_char_boundary(length)]
}

fn made_of(text: &str, characters: &str) -> bool {
    text.chars().all(|c| characters.contains(c))
}

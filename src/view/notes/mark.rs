//! One note's highlight and badge, while its passage is mounted.

use std::sync::Arc;

use web_sys::{HtmlElement, Node, Range};

use super::badges::Badge;
use crate::browser::passage::{Passage, number};
use crate::model::notes::{PendingNote, Source};
use crate::model::offsets::ByteOffset;

#[derive(Clone, PartialEq)]
pub struct Wanted {
    pub note: Arc<PendingNote>,
    pub number: Option<usize>,
    pub has_badge: bool,
}

pub struct Mark {
    pub wanted: Wanted,
    pub drawn: Option<Drawn>,
    /// Passages that lacked the quote, not searched again until they change.
    pub missed: Vec<HtmlElement>,
}

pub struct Drawn {
    pub root: HtmlElement,
    pub range: Range,
    pub end: ByteOffset,
    pub painted: Vec<Range>,
    pub badge: Option<Badge>,
    ends: Vec<Option<Ends>>,
}

type Ends = (Node, u32, Node, u32);

fn ends(range: &Range) -> Option<Ends> {
    let (start, end) = (range.start_container().ok()?, range.end_container().ok()?);
    Some((start, range.start_offset().ok()?, end, range.end_offset().ok()?))
}

impl Drawn {
    /// Text that streams in leaves a range alone, so a growing reply is not read again for every chunk.
    pub fn is_intact(&self) -> bool {
        self.painted.iter().zip(&self.ends).all(|(range, then)| ends(range) == *then)
    }

    pub fn is_in_page(&self) -> bool {
        self.root.is_connected() && self.badge.as_ref().is_none_or(Badge::is_in_page)
    }
}

impl Mark {
    pub fn new(wanted: Wanted) -> Self {
        Self { wanted, drawn: None, missed: Vec::new() }
    }

    pub fn passage(&self) -> &str {
        self.wanted.note.place.as_ref().map_or("", |place| &place.passage)
    }

    /// Keeps what is drawn unless the note has moved.
    pub fn update(mut self, wanted: Wanted) -> Self {
        if wanted.note.place != self.wanted.note.place || wanted.has_badge != self.wanted.has_badge {
            return Self::new(wanted);
        }
        if let Some(badge) = self.drawn.as_mut().and_then(|drawn| drawn.badge.as_mut()) {
            badge.renumber(wanted.number);
        }
        Self { wanted, ..self }
    }

    /// Whether to search `root`, which has this note's passage key.
    pub fn may_be_in(&self, root: &HtmlElement) -> bool {
        let note = &self.wanted.note;
        let seq = note.place.as_ref().and_then(|place| place.seq);
        let is_other_diff = matches!(note.source, Source::Diff { .. }) && number(root, "data-changes") != seq;
        self.drawn.is_none() && !is_other_diff && !self.missed.contains(root)
    }

    pub fn draw(&mut self, root: &HtmlElement, passage: &Passage) {
        let Wanted { note, number, has_badge } = &self.wanted;
        let span = note.place.as_ref().and_then(|place| place.anchor.locate(passage.text(), &note.quote));
        let Some((range, span)) = span.and_then(|span| Some((passage.range(span.clone())?, span))) else {
            return self.missed.push(root.clone());
        };
        let ends_line = passage.text()[span.end.0..].starts_with('\n');
        let badge = has_badge.then(|| Badge::new(&note.id, *number, root, &range, ends_line)).flatten();
        let painted = match root.has_attribute("data-split") {
            true => line_ranges(passage, span.start, &note.quote),
            false => vec![range.clone()],
        };
        let ends = painted.iter().map(ends).collect();
        self.drawn = Some(Drawn { root: root.clone(), range, end: span.end, painted, badge, ends });
    }
}

/// One range from the first line to the last would take in the other column of a side-by-side diff.
fn line_ranges(passage: &Passage, mut start: ByteOffset, quote: &str) -> Vec<Range> {
    let range_of = |line: &str| {
        let end = ByteOffset(start.0 + line.len());
        passage.range(std::mem::replace(&mut start, end)..end)
    };
    quote.split_inclusive('\n').filter_map(range_of).collect()
}

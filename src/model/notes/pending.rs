//! A note that has not been sent yet, as it is stored.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Anchor, Note, Source, Span, tidy};
use crate::model::offsets::ByteOffset;

const LOOK_ALIKES_TRIED: usize = 200;

/// Where on the page a quote is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The passage's `data-passage` key.
    pub passage: String,
    /// Where the passage's turn starts, or the event that lists a diff's file.
    pub seq: Option<u64>,
    /// The quote is of rendered markdown, not of the file's source.
    #[serde(default)]
    pub rendered: bool,
    pub anchor: Anchor,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PendingNote {
    pub id: String,
    /// Milliseconds since the epoch. Notes are numbered in this order.
    pub created: u64,
    pub source: Source,
    pub quote: String,
    pub place: Option<Place>,
    /// `None` until first saved. Only saved notes are sent.
    pub comment: Option<String>,
    /// Text typed but not saved.
    pub draft: Option<String>,
    /// The file no longer holds the quote.
    #[serde(default)]
    pub lost: bool,
}

/// Names one note as it read when a message took it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    pub id: String,
    pub comment: String,
}

/// The notes one message carries, and what is needed to clear them once the host has it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outgoing {
    pub conversation: String,
    pub notes: Vec<Note>,
    pub receipts: Vec<Receipt>,
}

impl PendingNote {
    pub fn is_saved(&self) -> bool {
        self.comment.is_some()
    }

    /// What the card's text box opens with.
    pub fn editable_text(&self) -> &str {
        self.draft.as_deref().or(self.comment.as_deref()).unwrap_or_default()
    }

    pub fn typed(self, text: &str) -> Self {
        let differs = text.trim() != self.comment.as_deref().unwrap_or_default();
        Self { draft: differs.then(|| text.to_owned()), ..self }
    }

    pub fn saved(self, text: &str) -> Self {
        Self { comment: Some(text.trim().to_owned()), draft: None, ..self }
    }

    /// False when there is neither a saved note nor unsaved text to keep.
    pub fn is_worth_keeping(&self) -> bool {
        self.is_saved() || self.draft.is_some()
    }

    pub fn receipt(&self) -> Option<Receipt> {
        Some(Receipt { id: self.id.clone(), comment: self.comment.clone()? })
    }

    /// The note after a look at its file's current `text`, whose lines `lines_of` counts.
    pub fn followed(self, text: &str, lines_of: &dyn Fn(&Range<ByteOffset>) -> Option<Span>) -> Self {
        let (Source::File { path, lines }, Some(place)) = (&self.source, &self.place) else { return self };
        // A note attached again from another browser has no context, but its lines tell look-alikes apart.
        let on_its_lines = || {
            let starts = text.match_indices(&self.quote).take(LOOK_ALIKES_TRIED);
            let mut spans = starts.map(|(start, quote)| ByteOffset(start)..ByteOffset(start + quote.len()));
            spans.find(|span| lines_of(span) == *lines)
        };
        // A reply may grow past the end of a quote; in a file that is a change.
        let found = place.anchor.locate(text, &self.quote);
        let found = found.filter(|span| place.anchor.has_same_edges(text, &(span.start.0..span.end.0)));
        let found = found.or_else(|| place.anchor.is_bare().then(on_its_lines)?);
        let found = found.or_else(|| tidy(text, place.anchor.locate_respaced(text, &self.quote)?));
        let Some((anchor, span)) = found.and_then(|span| Some((Anchor::new(text, &span)?, span))) else {
            return Self { lost: true, ..self };
        };
        let source = Source::File { path: path.clone(), lines: lines_of(&span) };
        let quote = text[span.start.0..span.end.0].to_owned();
        Self { source, quote, place: Some(Place { anchor, ..place.clone() }), lost: false, ..self }
    }

    /// What is left once the host has accepted `receipt`: a change made since then, saved or not, stays.
    pub fn after_send(self, receipt: &Receipt) -> Self {
        Self { comment: self.comment.filter(|comment| *comment != receipt.comment), ..self }
    }
}

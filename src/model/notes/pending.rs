//! A note that has not been sent yet, as it is stored.

use serde::{Deserialize, Serialize};

use super::{Anchor, Note, Source};

/// Where on the page a quote is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The passage's `data-passage` key.
    pub passage: String,
    /// The start seq of the turn that holds the passage, or whose diff it is.
    pub turn: Option<u64>,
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

    /// What is left once the host has accepted `receipt`: a change made since then, saved or not, stays.
    pub fn after_send(self, receipt: &Receipt) -> Self {
        Self { comment: self.comment.filter(|comment| *comment != receipt.comment), ..self }
    }
}

//! Notes: what they say, where they belong, and how a message carries them.
//!
//! A note never holds a DOM range. One that loses its place keeps its quote and can still be sent.

mod anchor;
mod message;
mod pending;
mod quote;
mod source;
#[cfg(test)]
mod tests;
mod turns;

use serde::{Deserialize, Serialize};

pub use anchor::Anchor;
pub use message::{Parsed, format, parse};
pub use pending::{Outgoing, PendingNote, Place, Receipt};
pub use quote::{QUOTE_LIMIT, lines_of, tidy};
pub use source::{Part, Source, Span};
pub use turns::{is_removed, likeliest_row, part_at};

/// A note as a message carries it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub source: Source,
    pub quote: String,
    /// Empty for a plain quote.
    pub comment: String,
}

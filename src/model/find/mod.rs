//! Finding text in a whole conversation, a slice of work at a time.
//! A turn's text is read once per revision; a new query only searches it again.

mod matching;
mod search;

pub use matching::{comparable, occurrences};
pub use search::{Match, Passage, Search};

//! Finding text in a whole conversation, a slice of work at a time.
//! A turn's text is read once per revision; a new query only searches it again.

mod matching;
mod passages;
mod search;

pub use matching::{comparable, occurrences};
pub use passages::{passage, revisions};
pub use search::{Match, Search};

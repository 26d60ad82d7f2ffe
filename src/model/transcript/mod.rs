//! What the reader sees of a log: a list of turns, each folded to rows.
//!
//! Only an edit hides anything. Compaction and Q&A mode change only what the model sees.

mod fold;
mod outline;
mod sections;
#[cfg(test)]
mod tests;

pub use fold::{Content, Item, Text, Turn, User, compaction_summary, fold};
pub use outline::{TurnEntry, hidden_by, outline, turn_holding};
pub use sections::{Ending, Reply, Row, Section};

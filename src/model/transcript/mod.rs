//! What the reader sees of a log: a list of turns, each folded to rows.
//!
//! Only an edit hides anything. Compaction and Q&A mode change what the model sees, and leave a divider.

mod fold;
mod outline;
#[cfg(test)]
mod tests;

pub use fold::{Content, Divider, Item, Text, Tool, Turn, User, fold};
pub use outline::{TurnEntry, hidden_by, outline, turn_holding};

//! The composer's decisions: keys, recall, completion, attachment limits and what became of a sent message.

pub mod attachments;
pub mod completion;
pub mod history;
pub mod keys;
pub mod outbox;
pub mod queue;
pub mod recall;

//! Edits not yet sent, the versions of a message, and why an edit can be refused.

mod edit;
mod message;
mod trouble;
mod versions;

pub use edit::{Edit, Kept, Way};
pub use message::{is_gone, last_message, message_at, opening};
pub use trouble::Trouble;
pub use versions::{Versions, versions};

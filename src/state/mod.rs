//! Signals, and the actions that change them. Anything a user typed lives here, never in a view.

pub mod attachments;
pub mod toasts;

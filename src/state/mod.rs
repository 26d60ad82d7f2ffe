//! Signals, and the actions that change them. Anything a user typed lives here, never in a view.

pub mod app;
pub mod attachments;
pub mod browse;
pub mod composer;
pub mod conversation;
pub mod documents;
pub mod find;
pub mod folds;
pub mod images;
pub mod jobs;
pub mod notes;
pub mod preferences;
pub mod reading_position;
pub mod requests;
pub mod rewind;
pub mod sessions;
pub mod setup;
pub mod toasts;
pub mod viewport;

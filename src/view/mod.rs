//! Components. They read `state` and call its actions, never the gateway.

pub mod attachments;
pub mod code;
pub mod composer;
pub mod documents;
pub mod keys;
pub mod markdown;
pub mod mentions;
pub mod message;
pub mod notes;
pub mod requests;
pub mod steps;
pub mod ui;

mod conversation;
mod find;
mod outline;
mod shell;
mod sidebar;
mod suggestions;
mod transcript;
pub mod turn;

pub use shell::mount;

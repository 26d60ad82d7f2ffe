//! What Margin knows and decides, in plain Rust: no Leptos and no browser. Time and ids come in as arguments.

pub mod ansi;
pub mod browse;
pub mod composer;
pub mod diff;
pub mod directory;
pub mod documents;
pub mod find;
pub mod json;
pub mod keys;
pub mod layout;
pub mod log;
pub mod markdown;
pub mod mentions;
pub mod notes;
pub mod offsets;
pub mod outline;
pub mod palette;
pub mod placement;
pub mod record;
pub mod requests;
pub mod rewind;
#[cfg(test)]
mod stored_formats;
#[cfg(test)]
pub mod testing;
pub mod tools;
pub mod transcript;
pub mod typed;

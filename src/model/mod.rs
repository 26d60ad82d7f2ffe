//! What Margin knows and decides, in plain Rust: no Leptos and no browser. Time and ids come in as arguments.

pub mod browse;
pub mod composer;
pub mod diff;
pub mod directory;
pub mod documents;
pub mod find;
pub mod keys;
pub mod layout;
pub mod log;
pub mod mentions;
pub mod notes;
pub mod offsets;
pub mod outline;
pub mod palette;
pub mod placement;
pub mod record;
#[cfg(test)]
pub mod testing;
pub mod transcript;
pub mod typed;

//! What Margin knows and decides, in plain Rust: no Leptos and no browser. Time and ids come in as arguments.

pub mod record;
#[cfg(test)]
pub mod testing;

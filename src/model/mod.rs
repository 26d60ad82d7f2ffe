//! What Margin knows and decides, in plain Rust: no Leptos and no browser. Time and ids come in as arguments.

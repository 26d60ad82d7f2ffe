//! Markdown as models write it.
//!
//! pulldown-cmark reads a masked copy of the source (`mask`), which has the same length, so the tree takes its text
//! from the source itself (`builder`). No input is an error, and the tree's depth is bounded.

mod builder;
mod mask;
mod runs;
mod stream;
mod target;
#[cfg(test)]
mod tests;
mod tree;

pub use pulldown_cmark::{Alignment, BlockQuoteKind as Alert};
pub use stream::{Patch, Stream};
pub use target::{Target, slug};
pub use tree::{Kind, LineIndex, Node, text_of};

/// The blocks of a finished text.
pub fn parse(text: &str) -> Vec<Node> {
    builder::build(&mask::mask(text, false))
}

/// The text as it is shown, with each formula as its source.
pub fn plain_text(text: &str) -> String {
    text_of(&parse(text))
}

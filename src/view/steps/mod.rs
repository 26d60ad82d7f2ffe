//! The steps of a turn: one line each, with a body that exists only while the step is open.

mod body;
mod fold;
mod output;
mod parts;
mod reasoning;
mod tool;

pub use fold::Fold;
pub use output::verbatim;
pub use parts::{part, todo};
pub use reasoning::reasoning;
pub use tool::{child_link, drafting, tool};

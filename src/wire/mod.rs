//! The shapes of DSH's calls, frames and events. Unknown types and fields are never an error.

pub mod composer;
pub mod envelope;
pub mod files;

pub use envelope::Failure;

//! The shapes of DSH's calls, frames and events. Unknown types and fields are never an error.

pub mod envelope;

pub use envelope::Failure;

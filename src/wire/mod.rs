//! The shapes of DSH's calls, frames and events. Unknown types and fields are never an error.

pub mod composer;
pub mod envelope;
pub mod files;

pub use envelope::Failure;
pub mod event;
pub mod follow;
pub mod host;
pub mod message;
pub mod rewind;
pub mod tool;

/// An event's place in its conversation's log, counted from 0 without gaps.
pub type Seq = u64;

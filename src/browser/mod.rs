//! Browser APIs, one per file. Whatever registers a callback removes it when its owner is cleaned up.

pub mod blobs;
pub mod clipboard;
pub mod dom;
mod events;
pub mod focus_keeper;
pub mod highlight;
pub mod highlighter;
pub mod ime;
pub mod keep_ranges;
pub mod keystroke;
pub mod markdown;
pub mod nearby;
pub mod observe;
pub mod passage;
pub mod pdf;
pub mod places;
pub mod reading;
pub mod selection;
pub mod storage;
pub mod tab_stops;
pub mod textarea;
mod worker;

pub use events::{keep, listen, listen_capturing};
pub mod excerpt;
pub mod frame;
pub mod geometry;
pub mod page;
pub mod scroller;

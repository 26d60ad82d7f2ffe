//! Controls that every area shares.

mod button;
mod dialog;
mod keyed;
mod menu;
mod toasts;

pub use button::{CopyButton, Icon, IconButton, Logo, Waiting};
pub use dialog::Dialog;
pub use keyed::keyed;
pub use menu::{Menu, MenuItem};
pub use toasts::Toasts;

//! Commands and their keys. `table` is the only list of them: the keymap, the palette and the help all read it.
//! A key press that means nothing here is left to the browser.

mod chord;
mod keymap;
mod table;

pub use chord::{Chord, Key, Keystroke, Platform};
pub use keymap::{Focus, Keymap, Situation};
pub use table::{Command, Entry, Group, Scope, TABLE};

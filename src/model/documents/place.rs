//! Places in a document.

use crate::model::diff::{self, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// Outside a diff, lines count as new.
    Line(Side, usize),
    Page(usize),
}

/// How far a reader has scrolled, in terms that survive a redraw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Position {
    Start,
    /// The top of the view is this far into the place: in pixels for a line, in page heights for a page.
    At(Place, f64),
}

impl Position {
    /// The same passage, after the file went from `old` to `new`.
    pub fn follow(self, old: &str, new: &str) -> Self {
        match self {
            Self::At(Place::Line(side, line), offset) if old != new => {
                Self::At(Place::Line(side, diff::follow_line(old, new, line)), offset)
            }
            _ => self,
        }
    }
}

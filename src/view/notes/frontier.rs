//! The furthest mark in a passage. While it stays put so do all before it, which makes a reply that streams on
//! below its notes cost the same however many there are.

use web_sys::{HtmlElement, MutationRecord, Range};

use super::mark::Drawn;
use crate::browser::geometry;

pub struct Frontier {
    pub root: HtmlElement,
    range: Range,
    /// The passage's width, and where the mark ends within the passage's parent.
    shape: Option<[i32; 3]>,
}

impl Frontier {
    /// One for each passage.
    pub fn all<'a>(drawn: impl Iterator<Item = &'a Drawn>) -> Vec<Self> {
        let mut furthest: Vec<&Drawn> = Vec::new();
        for drawn in drawn {
            match furthest.iter_mut().find(|other| other.root == drawn.root) {
                Some(other) if other.end < drawn.end => *other = drawn,
                Some(_) => {}
                None => furthest.push(drawn),
            }
        }
        furthest
            .iter()
            .map(|drawn| Self { root: drawn.root.clone(), range: drawn.range.clone(), shape: None })
            .collect()
    }

    /// Whether a change lies wholly after the mark.
    pub fn precedes(&self, change: &MutationRecord) -> bool {
        // Removing the mark's own nodes leaves its range where they were, so the node before is what counts.
        let point = change.previous_sibling().or_else(|| change.target());
        point.is_some_and(|node| self.range.compare_point(&node, 0) == Ok(1))
    }

    /// Whether it has moved since this was last asked.
    pub fn has_moved(&mut self) -> bool {
        let shape = geometry::tail(&self.range).zip(self.root.parent_element()).map(|(tail, parent)| {
            let origin = geometry::bounds(&parent);
            [
                self.root.offset_width(),
                (tail.right - origin.left).round() as i32,
                (tail.top - origin.top).round() as i32,
            ]
        });
        std::mem::replace(&mut self.shape, shape) != shape || shape.is_none()
    }
}

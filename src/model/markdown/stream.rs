//! Parses a growing text by reading only its end again.
//!
//! Everything before a resume point is settled. To resume inside a fence, list, table or paragraph, the rest is read
//! behind a lead-in: the opening lines of the blocks around the point. A point is taken only once it is seen to give
//! the same nodes, and the finished text is read whole, so the result never depends on how it arrived.

use std::mem::{Discriminant, discriminant};

use super::{Kind, Node, builder, mask, parse};

/// A new resume point is looked for once this much is being read again.
const LONGEST_WINDOW: usize = 512;
/// What starts this close to the end may still turn into something else.
const UNSETTLED: usize = 64;
/// Stands for the settled part of a paragraph. Being code, it does not merge with the text after it.
const PARAGRAPH_SO_FAR: &str = "`x`";

/// Replaces the end of a tree.
pub struct Patch {
    /// How many children stay as they are at each level, from the top down; none, if empty. At every level but the
    /// last, the first of the new nodes continues the child that follows those.
    pub settled: Vec<usize>,
    pub nodes: Vec<Node>,
}

#[derive(Default)]
pub struct Stream {
    resume: Resume,
    /// The length and last bytes of the text so far, to notice when a different text takes its place.
    length: usize,
    ending: Vec<u8>,
}

#[derive(Default)]
struct Resume {
    offset: usize,
    lead_in: String,
    /// The blocks that the lead-in opens, outermost first.
    blocks: Vec<Discriminant<Kind>>,
    settled: Vec<usize>,
}

/// The part of the text that is read again, behind its lead-in.
struct Window {
    text: String,
    /// How much of `text` is not withheld.
    shown: usize,
    nodes: Vec<Node>,
}

impl Stream {
    pub fn update(&mut self, text: &str, finished: bool) -> Patch {
        let has_grown = self.is_continued_by(text);
        self.length = text.len();
        self.ending = text.as_bytes()[text.len().saturating_sub(UNSETTLED)..].to_vec();
        if finished || !has_grown {
            self.resume = Resume::default();
        }
        if finished {
            return Patch { settled: Vec::new(), nodes: parse(text) };
        }
        let Some(window) = self.resume.read(text) else {
            // A block that was being continued has become another kind, as when a paragraph is underlined.
            self.resume = Resume::default();
            return self.update(text, false);
        };
        let settled = self.resume.settled.clone();
        if let Some(next) = self.resume.advance(text, &window) {
            self.resume = next;
        }
        Patch { settled, nodes: window.nodes }
    }

    /// Whether `text` is the one last read.
    pub fn has_read(&self, text: &str) -> bool {
        text.len() == self.length && self.is_continued_by(text)
    }

    fn is_continued_by(&self, text: &str) -> bool {
        text.as_bytes().get(..self.length).is_some_and(|old| old.ends_with(&self.ending))
    }

    /// How many bytes the next update will read again.
    #[cfg(test)]
    pub(super) fn unsettled_bytes(&self) -> usize {
        self.resume.lead_in.len() + self.length - self.resume.offset
    }
}

impl Resume {
    fn read(&self, text: &str) -> Option<Window> {
        let text = [&self.lead_in, text.get(self.offset..)?].concat();
        let masked = mask::mask(&text, true);
        let (shown, mut nodes) = (masked.source.len(), builder::build(&masked));
        let from_lead_in = |nodes: &[Node]| nodes.partition_point(|node| node.span.start < self.lead_in.len());
        let mut level = &mut nodes;
        for &block in &self.blocks {
            level.drain(..from_lead_in(level).checked_sub(1)?);
            level = &mut level.first_mut().filter(|node| discriminant(&node.kind) == block)?.children;
        }
        level.drain(..from_lead_in(level));
        Some(Window { text, shown, nodes })
    }

    /// The latest point that can be resumed from, if it is time to move on.
    fn advance(&self, text: &str, window: &Window) -> Option<Self> {
        if window.shown < self.lead_in.len() + LONGEST_WINDOW {
            return None;
        }
        let mut path = path_to(&window.nodes, window.shown - UNSETTLED);
        while let Some(&(siblings, index)) = path.last() {
            if index > 0
                && let Some(next) = self.moved_to(&window.text, &path)
                && next.read(text).is_some_and(|new| nested(&new.nodes, next.blocks.len()) == siblings.get(index..))
            {
                return Some(next);
            }
            path.pop();
        }
        None
    }

    fn moved_to(&self, window: &str, path: &[(&[Node], usize)]) -> Option<Self> {
        let mut blocks: Vec<&Node> = path.iter().map(|&(siblings, index)| &siblings[index]).collect();
        let node = blocks.pop()?;
        let start = match node.kind {
            Kind::Text(_) => node.span.start,
            Kind::Lines(_) => line_start(window, node.span.start),
            // Blank lines come along, as they keep the block apart from the lead-in.
            _ => {
                let start = line_start(window, node.span.start);
                let content_end = window[..start].trim_end_matches([' ', '\t', '\r', '\n', '>']).len();
                line_end(window, content_end).min(start)
            }
        };
        let mut on_old_path = true;
        let settled = path.iter().enumerate().map(|(level, &(_, index))| {
            let before = self.settled.get(level).filter(|_| on_old_path).copied().unwrap_or(0);
            on_old_path &= index == 0;
            before + index
        });
        Some(Self {
            offset: self.offset + start.checked_sub(self.lead_in.len())?,
            settled: settled.collect(),
            lead_in: lead_in(window, &blocks)?,
            blocks: blocks.iter().map(|block| discriminant(&block.kind)).collect(),
        })
    }
}

/// The way down to the innermost resumable node that starts by `offset`: its siblings and its index at each level.
fn path_to(mut level: &[Node], offset: usize) -> Vec<(&[Node], usize)> {
    let can_start = |node: &Node| match node.kind {
        Kind::Math { .. } => false,
        Kind::Text(_) | Kind::Lines(_) | Kind::Rule => true,
        _ => node.kind.is_block(),
    };
    let mut path = Vec::new();
    while let Some(index) = level.iter().rposition(|node| node.span.start <= offset && can_start(node)) {
        path.push((level, index));
        let [last] = &level[index..] else { break };
        if !last.kind.holds_blocks() && !matches!(last.kind, Kind::Paragraph | Kind::Table | Kind::CodeBlock { .. }) {
            break;
        }
        level = &last.children;
    }
    path
}

/// The children of the only node at each of `depth` levels.
fn nested(nodes: &[Node], depth: usize) -> Option<&[Node]> {
    (0..depth).try_fold(nodes, |level, _| if let [only] = level { Some(&only.children[..]) } else { None })
}

fn lead_in(window: &str, blocks: &[&Node]) -> Option<String> {
    let mut lead_in = String::new();
    for (depth, block) in blocks.iter().enumerate() {
        let start = line_start(window, block.span.start);
        if blocks.get(depth + 1).is_some_and(|inner| line_start(window, inner.span.start) == start) {
            continue;
        }
        let (end, stand_in) = match block.kind {
            Kind::Paragraph => (block.span.start, PARAGRAPH_SO_FAR),
            Kind::Table => (line_end(window, line_end(window, start)), ""),
            _ => (line_end(window, start), ""),
        };
        lead_in.extend([window.get(start..end)?, stand_in]);
    }
    Some(lead_in)
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..text.floor_char_boundary(offset)].rfind('\n').map_or(0, |end| end + 1)
}

/// Just past the break that ends the line at `offset`.
fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |length| offset + length + 1)
}

//! Cuts long text and code into pieces of bounded size, so a stream has somewhere to resume and something small to
//! redraw. A piece ends by its own content alone, so the cuts are the same however the text arrived.

use super::{Kind, Node};

/// A run of text ends at the first space, or Chinese character, past this many bytes, or else at twice as many.
const RUN_BYTES: usize = 512;
const LINES_PER_GROUP: usize = 32;

/// Adds text read at `offset` to the end of `nodes`.
pub fn push_text(nodes: &mut Vec<Node>, mut text: &str, mut offset: usize) {
    if text == "\n" && matches!(nodes.last(), Some(Node { kind: Kind::Break | Kind::Math { display: true, .. }, .. })) {
        return;
    }
    let is_full = |length: usize, last: char| length >= RUN_BYTES * if last == ' ' || !last.is_ascii() { 1 } else { 2 };
    while !text.is_empty() {
        let Some(Node { kind: Kind::Text(run), span, .. }) = nodes.last_mut().filter(|node| match &node.kind {
            Kind::Text(run) => !is_full(run.len(), run.chars().next_back().unwrap_or_default()),
            _ => false,
        }) else {
            nodes.push(Node::new(Kind::Text(String::new()), offset..offset));
            continue;
        };
        let skipped = text.floor_char_boundary(RUN_BYTES.saturating_sub(run.len() + 1));
        let mut ends = text[skipped..].char_indices().map(|(start, c)| (skipped + start + c.len_utf8(), c));
        let length = ends.find(|&(end, c)| is_full(run.len() + end, c)).map_or(text.len(), |(end, _)| end);
        run.push_str(&text[..length]);
        (text, offset) = (&text[length..], offset + length);
        span.end = offset;
    }
}

/// Adds code read at `offset` to the end of a block's groups of lines.
pub fn push_code(groups: &mut Vec<Node>, code: &str, mut offset: usize) {
    let mut lines = match groups.last() {
        Some(Node { kind: Kind::Lines(text), .. }) => text.bytes().filter(|&byte| byte == b'\n').count(),
        _ => LINES_PER_GROUP,
    };
    for line in code.split_inclusive('\n') {
        if lines >= LINES_PER_GROUP {
            groups.push(Node::new(Kind::Lines(String::new()), offset..offset));
            lines = 0;
        }
        offset += line.len();
        lines += usize::from(line.ends_with('\n'));
        if let Some(Node { kind: Kind::Lines(text), span, .. }) = groups.last_mut() {
            text.push_str(line);
            span.end = offset;
        }
    }
}

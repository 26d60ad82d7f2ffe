//! What a line is: code, a table's row, a definition or prose.

use std::collections::HashSet;

use super::{PUNCTUATION, Scanner, leading, made_of};

/// What can start a block, and so means nothing until more of the line is known.
const BLOCK_MARKERS: &str = " \t\r>#*+-_=~`|:.)0123456789";
const TASK_MARKERS: [&str; 3] = ["[ ] ", "[x] ", "[X] "];

#[derive(Default)]
pub struct Line {
    /// Where the content starts, after indentation and the markers of quotes and lists.
    pub body: usize,
    pub end: usize,
    pub quoted: bool,
}

#[derive(Clone, Copy)]
pub struct Fence {
    marker: u8,
    length: usize,
    indent: usize,
    quoted: bool,
}

impl Scanner<'_> {
    /// Masks as a fence the YAML that a file may open with, which would otherwise be a rule and a heading.
    pub(super) fn front_matter(&mut self) {
        let Some(yaml) = self.rest().strip_prefix("---\n").or(self.rest().strip_prefix("---\r\n")) else { return };
        let key = leading(yaml, |byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        let Some((fields, after)) = yaml.split_once("\n---") else { return };
        let ends_line = after.is_empty() || after.starts_with(['\r', '\n']);
        if !self.streaming && ends_line && yaml[key..].starts_with(':') && !fields.contains("```") {
            self.has_front_matter = true;
            self.skip_as(3, b'`');
            self.at = self.source.len() - after.len() - 3;
            self.skip_as(3, b'`');
        }
    }

    pub(super) fn line(&mut self) {
        self.find_line_end();
        let line = &self.source[self.at..self.line.end];
        if !self.continues_fence(line) {
            let (prefix, body) = line.split_at(prefix_length(line));
            self.line.body = self.at + prefix.len();
            self.line.quoted = prefix.contains('>');
            self.block(prefix, body.trim_end());
        }
        self.at = self.line.end + 1;
    }

    pub(super) fn find_line_end(&mut self) {
        self.line.end = self.rest().find('\n').map_or(self.source.len(), |length| self.at + length);
    }

    fn continues_fence(&mut self, line: &str) -> bool {
        let Some(fence) = self.fence.take() else { return false };
        let (indent, content) =
            line.split_at(leading(line, |b| b == b' ' || b == b'\t' || (b == b'>' && fence.quoted)));
        let content = content.trim_end();
        if !content.is_empty() && width(indent) < fence.indent {
            return false;
        }
        let only_markers = content.bytes().all(|byte| byte == fence.marker);
        if only_markers && self.line_is_growing() {
            self.withhold();
        }
        let closes = only_markers && content.len() >= fence.length && width(indent) < fence.indent + 4;
        self.fence = (!closes).then_some(fence);
        true
    }

    fn block(&mut self, prefix: &str, body: &str) {
        let fence = opening_fence(prefix, body);
        let is_heading = body.starts_with('#') && body.trim_start_matches('#').starts_with(' ');
        let starts_block = fence.is_some() || is_heading || !made_of(prefix, " \t>");
        let is_blank = body.is_empty() && !self.line_is_growing();
        if starts_block || is_blank {
            self.in_table = false;
            self.openers.clear();
        }
        let mut is_definition = defined_label(body).is_some();
        // Where nothing refers to any, such a line is a remark or a list of sources, and must not vanish.
        if is_definition && !self.streaming && !body.contains("]: #") && !self.uses_references() {
            self.fill(self.line.body..self.line.body + 1, PUNCTUATION);
            is_definition = false;
        }
        if body.contains('|') && body.contains('-') && made_of(body, "|-: \t") {
            self.in_table = true;
        } else if self.line_is_growing() && (fence.is_some() || is_definition) || self.may_head_a_table(body) {
            self.withhold();
        } else if fence.is_some() {
            self.fence = fence;
        } else if !is_definition && !made_of(body, "*_- ") {
            self.at = self.line.body;
            self.inline();
            if (is_heading || self.in_table) && !self.line_is_growing() {
                self.openers.clear();
            }
        }
    }

    fn uses_references(&mut self) -> bool {
        let source = self.source;
        *self.uses_references.get_or_insert_with(|| {
            let bodies = source.lines().map(|line| line[prefix_length(line)..].trim_end());
            let labels: HashSet<_> = bodies.filter_map(defined_label).map(str::to_lowercase).collect();
            let mut bracketed = source.split('[').skip(1).filter_map(|rest| rest.split_once(']'));
            bracketed.any(|(label, rest)| !rest.starts_with(':') && labels.contains(&label.to_lowercase()))
        })
    }

    /// A header is only known to be one when the row of dashes under it is complete.
    fn may_head_a_table(&self, body: &str) -> bool {
        self.streaming && !self.in_table && body.starts_with('|') && {
            made_of(self.source.get(self.line.end + 1..).unwrap_or_default(), "|-: \t\r>")
        }
    }

    pub(super) fn withhold_bare_markers(&mut self) -> bool {
        let shown = &self.source[..self.end];
        let line = shown.rsplit('\n').next().unwrap_or_default();
        let bare = !line.is_empty() && made_of(&line[prefix_length(line)..], BLOCK_MARKERS);
        // Digits in a table's row are content.
        let bare = bare && !(self.in_table && line.contains(|c: char| c.is_ascii_digit()) && line.contains('|'));
        if bare {
            self.end -= line.len();
        }
        bare
    }
}

fn prefix_length(line: &str) -> usize {
    let mut rest = line;
    loop {
        rest = rest.trim_start_matches([' ', '\t', '>']);
        let number = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let item = if number.len() < rest.len() {
            number.strip_prefix(['.', ')'])
        } else {
            rest.strip_prefix(['-', '*', '+'])
        };
        let Some(item) = item.and_then(|item| item.strip_prefix([' ', '\t'])) else { return line.len() - rest.len() };
        rest = TASK_MARKERS.iter().find_map(|marker| item.strip_prefix(marker)).unwrap_or(item);
    }
}

fn width(indent: &str) -> usize {
    indent.bytes().fold(0, |column, byte| if byte == b'\t' { column / 4 * 4 + 4 } else { column + 1 })
}

fn opening_fence(prefix: &str, body: &str) -> Option<Fence> {
    let marker = body.bytes().next().filter(|byte| b"`~".contains(byte))?;
    let length = leading(body, |byte| byte == marker);
    let is_fence = length >= 3 && (marker == b'~' || !body[length..].contains('`'));
    is_fence.then(|| Fence { marker, length, indent: width(prefix), quoted: prefix.contains('>') })
}

fn defined_label(body: &str) -> Option<&str> {
    let (label, rest) = body.strip_prefix('[')?.split_once("]:")?;
    let title = rest.trim_start().split_once(' ').map(|(_, title)| title);
    let has_shape = title.is_none_or(|title| title.starts_with(['"', '\'', '(']));
    (has_shape && !label.starts_with('^') && !label.contains(']')).then_some(label)
}

//! The text of a `data-passage` element as it should be quoted, and the way between its offsets and DOM ranges.
//!
//! Layout is read from tags, never from styles, so an element that is hidden or detached reads the same.

use std::ops;

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, Node, Range};

use super::dom;
use crate::model::notes::Span;
use crate::model::offsets::{ByteOffset, Utf16Offset};

pub const SELECTOR: &str = "[data-passage]";
const CELL_BREAK: &str = " | ";
/// Stands for the lines that a diff leaves out.
const GAP: &str = "…";

/// A snapshot: read it again once the element has changed.
pub struct Passage {
    text: String,
    runs: Vec<Run>,
}

/// A stretch of the text and the node it came from: a text node, or a formula, which cannot be split.
struct Run {
    start: usize,
    end: usize,
    node: Node,
    is_formula: bool,
}

impl Passage {
    pub fn read(root: &Element) -> Self {
        Self::read_without(root, "[data-skip]")
    }

    /// Leaves out the elements that have `attribute`, unless its value is one of `kept`.
    pub fn read_only(root: &Element, attribute: &str, kept: &[String]) -> Self {
        let kept: Vec<_> = kept.iter().map(|value| dom::with_attribute(attribute, value)).collect();
        Self::read_without(root, &format!("[data-skip], [{attribute}]:not({})", kept.join(",")))
    }

    pub fn read_without(root: &Element, skipped: &str) -> Self {
        let mut reader = Reader { passage: Self { text: String::new(), runs: Vec::new() }, breaks_owed: 0, skipped };
        // An explicit stack, as replies can nest deeper than the call stack allows.
        let mut open: Vec<(Node, usize)> = Vec::new();
        let mut next = root.first_child();
        loop {
            next = match next {
                Some(node) => match reader.enter(&node) {
                    Some(breaks) => {
                        let child = node.first_child();
                        open.push((node, breaks));
                        child
                    }
                    None => node.next_sibling(),
                },
                None => {
                    let Some((parent, breaks)) = open.pop() else { return reader.passage };
                    reader.owe(breaks);
                    parent.next_sibling()
                }
            };
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn range(&self, span: ops::Range<ByteOffset>) -> Option<Range> {
        let runs = self.runs_in(&span);
        let (first, last) = (runs.first()?, runs.last()?);
        let within = |run: &Run, offset: ByteOffset| {
            ByteOffset(offset.0.saturating_sub(run.start)).to_utf16(&self.text[run.start..run.end]).0
        };
        let range = Range::new().ok()?;
        if first.is_formula {
            range.set_start_before(&first.node).ok()?;
        } else {
            range.set_start(&first.node, within(first, span.start)).ok()?;
        }
        if last.is_formula {
            range.set_end_after(&last.node).ok()?;
        } else {
            range.set_end(&last.node, within(last, span.end)).ok()?;
        }
        Some(range)
    }

    /// The part of the text that `range` covers, if any. The range may reach outside the passage.
    pub fn span(&self, range: &Range) -> Option<ops::Range<ByteOffset>> {
        let start = self.offset(&range.start_container().ok()?, range.start_offset().ok()?, |formula| formula.start);
        let end = self.offset(&range.end_container().ok()?, range.end_offset().ok()?, |formula| formula.end);
        let runs = self.runs_in(&(start..end));
        Some(start.max(ByteOffset(runs.first()?.start))..end.min(ByteOffset(runs.last()?.end)))
    }

    /// The elements matching `selector` that hold the text of `span`, in order.
    pub fn holders(&self, span: &ops::Range<ByteOffset>, selector: &str) -> Vec<HtmlElement> {
        let mut holders: Vec<_> =
            self.runs_in(span).iter().filter_map(|run| dom::closest(&run.node, selector)).collect();
        holders.dedup();
        holders
    }

    /// The source lines of the first and last character of `span`, where the DOM gives them.
    pub fn lines(&self, span: &ops::Range<ByteOffset>) -> Option<Span> {
        let runs = self.runs_in(span);
        let first = self.line_at(runs.first()?, span.start)?;
        Some(Span(first, self.line_at(runs.last()?, span.end)?.max(first)))
    }

    fn line_at(&self, run: &Run, offset: ByteOffset) -> Option<u32> {
        let holder = dom::closest(&run.node, "[data-line]")?;
        let start = self.offset(&holder, 0, |formula| formula.start);
        let start = self.runs_in(&(start..ByteOffset(run.end))).first()?.start;
        let breaks = self.text.get(start..offset.0).unwrap_or_default().matches('\n').count() as u32;
        let line = number::<u32>(&holder, "data-line")?.saturating_add(breaks);
        Some(line.min(number(&holder, "data-line-end").unwrap_or(line)))
    }

    fn runs_in(&self, span: &ops::Range<ByteOffset>) -> &[Run] {
        let first = self.runs.partition_point(|run| run.end <= span.start.0);
        let end = self.runs.partition_point(|run| run.start < span.end.0);
        self.runs.get(first..end).filter(|_| !span.is_empty()).unwrap_or_default()
    }

    /// The offset of a DOM position. `edge` picks the end of a formula that a position inside it moves to.
    fn offset(&self, node: &Node, offset: u32, edge: fn(&Run) -> usize) -> ByteOffset {
        let Ok(point) = Range::new() else { return ByteOffset(0) };
        let _ = (point.set_start(node, offset), point.set_end(node, offset));
        let begun = self.runs.partition_point(|run| point.compare_point(&run.node, 0).is_ok_and(|order| order <= 0));
        ByteOffset(match self.runs[..begun].last() {
            None => 0,
            Some(run) if !run.node.contains(Some(node)) => run.end,
            Some(run) if run.is_formula => edge(run),
            Some(run) => run.start + Utf16Offset(offset).to_bytes(&self.text[run.start..run.end]).0,
        })
    }
}

/// A numeric attribute, such as `data-line`.
pub fn number<T: std::str::FromStr>(element: &Element, attribute: &str) -> Option<T> {
    element.get_attribute(attribute)?.parse().ok()
}

struct Reader<'a> {
    passage: Passage,
    /// Line breaks due before the next text.
    breaks_owed: usize,
    skipped: &'a str,
}

impl Reader<'_> {
    /// Reads one node. If its children are to be read too, gives the line breaks due after them.
    fn enter(&mut self, node: &Node) -> Option<usize> {
        let element: &Element = match node.node_type() {
            Node::ELEMENT_NODE => node.unchecked_ref(),
            Node::TEXT_NODE => {
                self.push_run(node, &node.node_value()?, false);
                return None;
            }
            _ => return None,
        };
        if element.matches(self.skipped) == Ok(true) {
            return None;
        }
        let breaks = match element.local_name().as_str() {
            "svg" | "style" | "textarea" => return None,
            "p" if element.matches("li > p") == Ok(true) => 1,
            "p" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "pre" | "table" | "blockquote" | "hr" => 2,
            "div" | "li" | "ul" | "ol" | "tr" | "dt" | "dd" | "section" | "figure" | "details" | "summary" => 1,
            "br" => {
                self.push("\n");
                0
            }
            "td" | "th" if element.previous_element_sibling().is_some_and(|cell| !cell.has_attribute("data-skip")) => {
                self.push(CELL_BREAK);
                0
            }
            _ => 0,
        };
        self.owe(breaks);
        if element.has_attribute("data-gap") {
            self.push(GAP);
        }
        let Some(tex) = element.get_attribute("data-tex") else { return Some(breaks) };
        self.push_run(node, &tex, true);
        self.owe(breaks);
        None
    }

    fn owe(&mut self, breaks: usize) {
        self.breaks_owed = self.breaks_owed.max(breaks);
    }

    fn push(&mut self, more: &str) {
        let (text, owed) = (&mut self.passage.text, std::mem::take(&mut self.breaks_owed));
        if !text.is_empty() {
            let present = text.bytes().rev().take(owed).take_while(|&byte| byte == b'\n').count();
            text.push_str(&"\n".repeat(owed - present));
        }
        text.push_str(more);
    }

    fn push_run(&mut self, node: &Node, text: &str, is_formula: bool) {
        if !text.is_empty() {
            self.push(text);
            let end = self.passage.text.len();
            self.passage.runs.push(Run { start: end - text.len(), end, node: node.clone(), is_formula });
        }
    }
}

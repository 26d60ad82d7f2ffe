use std::ops::Range;

use super::{Alert, Alignment, Target};

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    /// The bytes of the source it was read from.
    pub span: Range<usize>,
    pub children: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// Also holds the text of a tight list's item, so a list that turns loose keeps its nodes.
    Paragraph,
    Heading(u8),
    Quote(Option<Alert>),
    List {
        start: Option<u64>,
    },
    Item {
        checked: Option<bool>,
    },
    Table,
    Row,
    Cell {
        header: bool,
        alignment: Alignment,
    },
    /// Its children are `Lines`.
    CodeBlock {
        language: String,
    },
    Lines(String),
    Rule,
    Details {
        open: bool,
    },
    Summary,
    Footnote(String),
    Text(String),
    Emphasis,
    Strong,
    Strike,
    Code,
    Link(Target),
    Image {
        target: Option<Target>,
        alt: String,
    },
    /// `source` includes the delimiters.
    Math {
        source: String,
        display: bool,
    },
    Break,
    FootnoteReference(String),
}

impl Kind {
    pub fn is_block(&self) -> bool {
        self.holds_blocks()
            || matches!(
                self,
                Self::Paragraph
                    | Self::Heading(_)
                    | Self::Table
                    | Self::Row
                    | Self::CodeBlock { .. }
                    | Self::Summary
                    | Self::Math { display: true, .. }
            )
    }

    pub(super) fn holds_blocks(&self) -> bool {
        matches!(
            self,
            Self::Quote(_) | Self::List { .. } | Self::Item { .. } | Self::Details { .. } | Self::Footnote(_)
        )
    }
}

impl Node {
    pub(super) fn new(kind: Kind, span: Range<usize>) -> Self {
        Self { kind, span, children: Vec::new() }
    }

    pub(super) fn around(kind: Kind, child: Node) -> Self {
        Self { kind, span: child.span.clone(), children: vec![child] }
    }
}

/// Nodes that show the same are equal, wherever they were read from.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.children == other.children
    }
}

/// What the nodes show: a line per block, with cells divided as in a quoted passage.
pub fn text_of(nodes: &[Node]) -> String {
    let mut text = String::new();
    write_text(nodes, &mut text);
    text.truncate(text.trim_end().len());
    text
}

fn write_text(nodes: &[Node], text: &mut String) {
    let end_line = |node: &Node, text: &mut String| {
        if node.kind.is_block() && !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
    };
    for (index, node) in nodes.iter().enumerate() {
        end_line(node, text);
        match &node.kind {
            Kind::Text(own) | Kind::Lines(own) | Kind::Math { source: own, .. } => text.push_str(own),
            Kind::Cell { .. } if index > 0 => text.push_str(" | "),
            Kind::Break => text.push('\n'),
            _ => {}
        }
        write_text(&node.children, text);
        end_line(node, text);
    }
}

/// Turns a node's span into source lines.
pub struct LineIndex {
    breaks: Vec<usize>,
}

impl LineIndex {
    pub fn new(source: &str) -> Self {
        Self { breaks: source.match_indices('\n').map(|(offset, _)| offset).collect() }
    }

    /// The first and last line, counted from 1.
    pub fn lines(&self, span: &Range<usize>) -> (usize, usize) {
        let line = |offset: usize| self.breaks.partition_point(|&end| end < offset) + 1;
        (line(span.start), line(span.end.saturating_sub(1).max(span.start)))
    }
}

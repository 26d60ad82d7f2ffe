//! From the parser's events to an owned tree.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag};

use super::mask::{Atom, Masked};
use super::runs::{push_code, push_text};
use super::{Alignment, Kind, Node, Target, text_of};

/// Deeper blocks, and then deeper emphasis, keep their text but lose their nesting.
const DEEPEST_BLOCK: usize = 32;
const DEEPEST_INLINE: usize = DEEPEST_BLOCK + 16;
/// In a wider table short rows stay short, or a few bytes a row would make thousands of cells.
const MOST_PADDED_COLUMNS: usize = 32;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM);

pub fn build(masked: &Masked) -> Vec<Node> {
    let mut builder = Builder { masked, blocks: Vec::new(), open: Vec::new(), tags: Vec::new(), columns: Vec::new() };
    for (event, span) in Parser::new_ext(&masked.text, OPTIONS).into_offset_iter() {
        builder.event(event, span);
    }
    builder.close_to(0);
    builder.blocks
}

struct Builder<'a> {
    masked: &'a Masked<'a>,
    blocks: Vec<Node>,
    /// The nodes being filled, outermost first.
    open: Vec<Node>,
    /// For each of the parser's open tags, the place in `open` of its node, if it was given one.
    tags: Vec<Option<usize>>,
    columns: Vec<Alignment>,
}

impl Builder<'_> {
    fn event(&mut self, event: Event, span: Range<usize>) {
        match event {
            Event::Start(tag) => self.start(tag, span),
            Event::End(_) => {
                if let Some(Some(depth)) = self.tags.pop() {
                    self.close_to(depth);
                }
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.text(&text, span),
            Event::Code(code) => self.code_span(&code, span),
            Event::SoftBreak => push_text(self.inline(span.start), "\n", span.start),
            Event::HardBreak => self.inline(span.start).push(Node::new(Kind::Break, span)),
            Event::FootnoteReference(label) => {
                self.inline(span.start).push(Node::new(Kind::FootnoteReference(label.into_string()), span));
            }
            Event::Rule => {
                self.end_paragraph();
                self.children().push(Node::new(Kind::Rule, span));
            }
            Event::TaskListMarker(checked) => {
                if let Some(item) = self.open.iter_mut().rfind(|node| matches!(node.kind, Kind::Item { .. })) {
                    item.kind = Kind::Item { checked: Some(checked) };
                }
            }
            Event::InlineMath(_) | Event::DisplayMath(_) => {}
        }
    }

    fn start(&mut self, tag: Tag, span: Range<usize>) {
        let kind = match tag {
            Tag::Emphasis => self.wrapper(Kind::Emphasis, &span),
            Tag::Strong => self.wrapper(Kind::Strong, &span),
            Tag::Strikethrough => self.wrapper(Kind::Strike, &span),
            Tag::Link { link_type, dest_url, .. } => {
                let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                Target::of_link(&format!("{scheme}{dest_url}")).and_then(|to| self.wrapper(Kind::Link(to), &span))
            }
            Tag::Image { .. } if self.open.iter().any(|node| matches!(node.kind, Kind::Image { .. })) => None,
            Tag::Image { dest_url, .. } => {
                self.wrapper(Kind::Image { target: Target::of_image(&dest_url), alt: String::new() }, &span)
            }
            block => {
                self.end_paragraph();
                self.block(block, &span)
            }
        };
        self.tags.push(kind.is_some().then_some(self.open.len()));
        self.open.extend(kind.map(|kind| Node::new(kind, span)));
    }

    fn wrapper(&mut self, kind: Kind, span: &Range<usize>) -> Option<Kind> {
        self.inline(span.start);
        (self.open.len() < DEEPEST_INLINE).then_some(kind)
    }

    fn block(&mut self, tag: Tag, span: &Range<usize>) -> Option<Kind> {
        let has_room = self.open.len() < DEEPEST_BLOCK;
        Some(match tag {
            Tag::Paragraph | Tag::HtmlBlock => Kind::Paragraph,
            Tag::Heading { level, .. } => self.disclosure(span).unwrap_or(Kind::Heading(level as u8)),
            Tag::BlockQuote(alert) if has_room => Kind::Quote(alert),
            Tag::List(start) if has_room => Kind::List { start },
            Tag::Item if matches!(self.tags.last(), Some(Some(_))) => Kind::Item { checked: None },
            Tag::FootnoteDefinition(label) if has_room => Kind::Footnote(label.into_string()),
            Tag::CodeBlock(_) if self.masked.has_front_matter && self.blocks.is_empty() => {
                Kind::CodeBlock { language: "yaml".into() }
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
                let language = info.split([' ', ',', ':', '{', '}']).find(|word| !word.is_empty());
                Kind::CodeBlock { language: language.unwrap_or_default().into() }
            }
            Tag::CodeBlock(CodeBlockKind::Indented) => Kind::CodeBlock { language: String::new() },
            Tag::Table(columns) => {
                self.columns = columns;
                Kind::Table
            }
            Tag::TableHead | Tag::TableRow => Kind::Row,
            Tag::TableCell => {
                let [.., table, row] = self.open.as_slice() else { return None };
                let alignment = self.columns.get(row.children.len()).copied().unwrap_or(Alignment::None);
                Kind::Cell { header: table.children.is_empty(), alignment }
            }
            _ => return None,
        })
    }

    /// Opens or closes a `<details>` if this heading is a masked tag, and says what the rest of its line is.
    fn disclosure(&mut self, heading: &Range<usize>) -> Option<Kind> {
        let (_, atom) =
            atoms_from(self.masked, heading.start).first().filter(|(span, _)| span.start <= heading.start)?;
        let in_details = matches!(self.open.last(), Some(Node { kind: Kind::Details { .. }, .. }));
        match *atom {
            Atom::Details { open, with_summary } if self.open.len() < DEEPEST_BLOCK => {
                self.open.push(Node::new(Kind::Details { open }, heading.clone()));
                return Some(if with_summary { Kind::Summary } else { Kind::Paragraph });
            }
            Atom::Summary if in_details => return Some(Kind::Summary),
            Atom::DetailsEnd if in_details => self.close_to(self.open.len() - 1),
            _ => {}
        }
        Some(Kind::Paragraph)
    }

    fn text(&mut self, text: &str, span: Range<usize>) {
        let masked = self.masked;
        // An entity is not spelled as it reads, so its text comes from the parser.
        let verbatim = masked.text.get(span.clone()) == Some(text);
        let end = span.end.min(masked.source.len());
        let source = |span: Range<usize>| masked.source.get(span).unwrap_or_default();
        if let Some(Node { kind: Kind::CodeBlock { .. }, children, .. }) = self.open.last_mut() {
            return push_code(children, if verbatim { source(span.start..end) } else { text }, span.start);
        }
        let in_link = self.in_link();
        let nodes = self.inline(span.start);
        if !verbatim {
            return push_text(nodes, text, span.start);
        }
        let mut at = span.start;
        for (span, atom) in atoms_from(masked, at).iter().take_while(|(span, _)| span.start < end) {
            push_text(nodes, source(at..span.start), at);
            match atom {
                _ if span.start < at => {}
                Atom::Leaf(kind) => nodes.push(Node::new(kind.clone(), span.clone())),
                Atom::Link(_) if in_link => push_text(nodes, source(span.clone()), span.start),
                Atom::Link(target) => {
                    let text = Node::new(Kind::Text(source(span.clone()).into()), span.clone());
                    nodes.push(Node::around(Kind::Link(target.clone()), text));
                }
                _ => {}
            }
            at = span.end;
        }
        push_text(nodes, source(at..end), at);
    }

    fn code_span(&mut self, code: &str, span: Range<usize>) {
        let shown = span.start..span.end.min(self.masked.source.len());
        let code = match self.masked.source.get(shown.clone()) {
            Some(source) if Some(source) != self.masked.text.get(shown) => {
                source.trim_matches('`').trim().replace(r"\|", "|")
            }
            _ => code.into(),
        };
        let target = Target::of_word(&code).filter(|_| !self.in_link());
        let node = Node::around(Kind::Code, Node::new(Kind::Text(code), span.clone()));
        self.inline(span.start).push(match target {
            Some(target) => Node::around(Kind::Link(target), node),
            None => node,
        });
    }

    fn in_link(&self) -> bool {
        self.open.iter().any(|node| matches!(node.kind, Kind::Link(_)))
    }

    fn children(&mut self) -> &mut Vec<Node> {
        self.open.last_mut().map_or(&mut self.blocks, |node| &mut node.children)
    }

    /// Where inline content goes. The parser gives a tight item's text no paragraph, so one is opened.
    fn inline(&mut self, offset: usize) -> &mut Vec<Node> {
        if self.open.last().is_none_or(|node| node.kind.holds_blocks()) {
            self.open.push(Node::new(Kind::Paragraph, offset..offset));
        }
        self.children()
    }

    fn end_paragraph(&mut self) {
        if self.open.last().is_some_and(|node| node.kind == Kind::Paragraph) {
            self.close_to(self.open.len() - 1);
        }
    }

    fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(mut node) = self.open.pop()
        {
            node.span.end = node.children.last().map_or(0, |child| child.span.end).max(node.span.end);
            match (&mut node.kind, node.children.last_mut()) {
                (Kind::Paragraph, None) => continue,
                (Kind::Row, _) if self.columns.len() > MOST_PADDED_COLUMNS => {
                    while node.children.pop_if(|cell| cell.children.is_empty()).is_some() {}
                    node.children.shrink_to_fit();
                }
                (Kind::Cell { header, .. }, None) => *header = false,
                (Kind::Image { alt, .. }, _) => *alt = text_of(&std::mem::take(&mut node.children)),
                // A whole line always ends in a break, which is how the highlighter knows it is whole.
                (_, Some(Node { kind: Kind::Lines(text), .. })) if !self.masked.streaming && !text.ends_with('\n') => {
                    text.push('\n');
                }
                _ => {}
            }
            self.children().push(node);
        }
    }
}

/// The atoms that end after `offset`.
fn atoms_from<'a>(masked: &'a Masked, offset: usize) -> &'a [(Range<usize>, Atom)] {
    &masked.atoms[masked.atoms.partition_point(|(span, _)| span.end <= offset)..]
}

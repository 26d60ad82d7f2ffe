//! The part of a passage that a range covers, and what the DOM says about where it comes from.

use std::ops;

use leptos::prelude::window;
use web_sys::{Element, HtmlElement, Node, Range};

use super::dom;
use super::passage::{self, Passage, number};
use crate::model::notes::{Anchor, QUOTE_LIMIT, Source, Span, tidy};
use crate::model::offsets::ByteOffset;

pub struct Excerpt {
    pub root: HtmlElement,
    /// The range covered text in other passages too.
    pub is_clipped: bool,
    passage: Passage,
    span: ops::Range<ByteOffset>,
}

impl Excerpt {
    pub fn selected() -> Option<Self> {
        let selection = window().get_selection().ok()??;
        let range = selection.get_range_at(0).ok().filter(|range| !range.collapsed())?;
        Self::of(&range, &selection.anchor_node()?)
    }

    /// A range over several passages yields the one that holds `origin`, where the selection began.
    pub fn of(range: &Range, origin: &Node) -> Option<Self> {
        let common = dom::closest(&range.common_ancestor_container().ok()?, "*")?;
        let mut roots = match dom::closest(&common, passage::SELECTOR) {
            Some(root) => vec![root],
            None => dom::find_all(&common, passage::SELECTOR),
        };
        roots.retain(|root| range.intersects_node(root) == Ok(true));
        match roots.iter().position(|root| root.contains(Some(origin))) {
            Some(index) => roots.swap(0, index),
            None if roots.len() > 1 => return None,
            None => {}
        }
        let side = dom::closest(origin, "[data-side]").and_then(|row| row.get_attribute("data-side"));
        let mut excerpts = roots.iter().filter_map(|root| Self::cut(root, read_column(root, side.clone()), range));
        let first = excerpts.next()?.on_its_pages()?;
        Some(Self { is_clipped: excerpts.next().is_some(), ..first })
    }

    /// The one place in all that `root` shows that reads `quote`.
    pub fn find(root: &HtmlElement, quote: &str) -> Option<Self> {
        let passage = Passage::read(root);
        let span = Anchor::bare().locate(passage.text(), quote)?;
        Self { root: root.clone(), is_clipped: false, passage, span }.on_its_pages()
    }

    fn cut(root: &HtmlElement, passage: Passage, range: &Range) -> Option<Self> {
        let span = tidy(passage.text(), passage.span(range)?)?;
        Some(Self { root: root.clone(), is_clipped: false, passage, span })
    }

    fn on_its_pages(self) -> Option<Self> {
        match self.document() {
            Some(source @ Source::Pdf { .. }) => Self::cut(&self.root, read_for(&self.root, &source), &self.range()?),
            _ => Some(self),
        }
    }

    pub fn quote(&self) -> &str {
        &self.passage.text()[self.span.start.0..self.span.end.0]
    }

    pub fn has_formula(&self) -> bool {
        !self.passage.holders(&self.span, "[data-tex]").is_empty()
    }

    pub fn range(&self) -> Option<Range> {
        self.passage.range(self.span.clone())
    }

    pub fn anchor(&self) -> Option<Anchor> {
        Anchor::new(self.passage.text(), &self.span)
    }

    /// `None` unless the passage is a file or a diff.
    pub fn document(&self) -> Option<Source> {
        let key = self.root.get_attribute("data-passage")?;
        let (kind, path) = key.split_once(':').map(|(kind, path)| (kind, path.to_owned()))?;
        let side_lines = |side| self.numbers(&format!("[data-side={side}]"), "data-line");
        match kind {
            "file" if dom::find(&self.root, "[data-page]").is_some() => {
                Some(Source::Pdf { path, pages: self.numbers("[data-page]", "data-page")? })
            }
            "file" => Some(Source::File { path, lines: self.passage.lines(&self.span) }),
            "diff" => Some(Source::Diff { path, old: side_lines("old"), new: side_lines("new") }),
            _ => None,
        }
    }

    fn numbers(&self, selector: &str, attribute: &str) -> Option<Span> {
        let holders = self.passage.holders(&self.span, selector);
        Some(Span(number(holders.first()?, attribute)?, number(holders.last()?, attribute)?))
    }
}

/// The two columns of a side-by-side diff are two texts; `side` picks one.
fn read_column(root: &Element, side: Option<String>) -> Passage {
    match side.filter(|_| root.has_attribute("data-split")) {
        Some(side) => Passage::read_only(root, "data-side", &[side]),
        None => Passage::read(root),
    }
}

/// The text that a note with this source is anchored in. A PDF's pages load one by one, so only its own count.
pub fn read_for(root: &Element, source: &Source) -> Passage {
    match *source {
        Source::Diff { old: Some(_), new: None, .. } => read_column(root, Some("old".to_owned())),
        Source::Diff { old: None, new: Some(_), .. } => read_column(root, Some("new".to_owned())),
        Source::Pdf { pages: Span(first, last), .. } => {
            let pages: Vec<_> = (first..=last).take(QUOTE_LIMIT).map(|page| page.to_string()).collect();
            Passage::read_only(root, "data-page", &pages)
        }
        _ => Passage::read(root),
    }
}

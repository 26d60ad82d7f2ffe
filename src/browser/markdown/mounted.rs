//! The nodes on the page, and how a patch changes them.

use std::rc::Rc;

use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{CharacterData, Element};

use super::code::CodeBlock;
use super::{Context, elements};
use crate::browser::keep_ranges::keep_ranges_from;
use crate::model::markdown::{Kind, Node};

const RUNS_PER_BLOCK: usize = 32;

pub struct Mounted {
    kind: Kind,
    dom: web_sys::Node,
    content: Content,
}

enum Content {
    Text,
    /// The element that holds the children, which is `dom` unless that is a wrapper.
    Children(Element, Vec<Mounted>),
    Code(Rc<CodeBlock>),
}

/// Applies one level of a `Patch` to the children of `parent`.
pub fn patch(context: &Context, parent: &Element, children: &mut Vec<Mounted>, settled: &[usize], nodes: Vec<Node>) {
    let (mut index, deeper) = settled.split_first().map_or((0, settled), |(count, deeper)| (*count, deeper));
    let mut nodes = nodes.into_iter().peekable();
    if !deeper.is_empty()
        && let (Some(child), Some(node)) = (children.get_mut(index), nodes.next())
    {
        child.fill(context, deeper, node.children);
        index += 1;
    }
    while let Some(child) = children.get_mut(index)
        && let Some(node) = nodes.next_if(|node| child.can_grow_into(node))
    {
        child.grow(context, node);
        index += 1;
    }
    let Some(first) = children.get(index).map(|child| child.dom.clone()) else {
        return nodes.for_each(|node| {
            break_endless_text(parent, children);
            children.push(Mounted::append(context, parent, node));
        });
    };
    keep_ranges_from(parent, &first, || {
        let mut old = children.split_off(index).into_iter();
        for node in nodes {
            children.push(match old.next() {
                Some(child) => child.replace(context, parent, node),
                None => Mounted::append(context, parent, node),
            });
        }
        old.for_each(Mounted::remove);
    });
}

/// A browser lays a paragraph out as a whole, in more than linear time. So pages of plain text are cut up.
fn break_endless_text(parent: &Element, children: &[Mounted]) {
    let latest = children.chunks(RUNS_PER_BLOCK).next_back().filter(|latest| latest.len() == RUNS_PER_BLOCK);
    if latest.is_some_and(|latest| latest.iter().all(|child| matches!(child.kind, Kind::Text(_)))) {
        let _ = parent.append_child(&elements::element("span", &[("class", "seam")]));
    }
}

impl Mounted {
    fn new(context: &Context, node: Node) -> Self {
        let (dom, content) = match &node.kind {
            Kind::Text(text) => (document().create_text_node(text).into(), Content::Text),
            Kind::CodeBlock { language } => {
                let (element, block) = CodeBlock::new(language);
                (element.into(), Content::Code(block))
            }
            _ => {
                let (outer, inner) = elements::create(context, &node);
                (outer.into(), Content::Children(inner, Vec::new()))
            }
        };
        let mut mounted = Self { kind: node.kind, dom, content };
        mounted.fill(context, &[], node.children);
        mounted
    }

    fn append(context: &Context, parent: &Element, node: Node) -> Self {
        // Line breaks cannot be counted across an inline element, so the text after one names its own line.
        let needs_line = context.lines.is_some() && matches!(node.kind, Kind::Text(_)) && parent.has_child_nodes();
        let holder = needs_line.then(|| elements::create(context, &node).0);
        let mut mounted = Self::new(context, node);
        if let Some(holder) = holder {
            let _ = holder.append_child(&mounted.dom);
            mounted.dom = holder.into();
        }
        let _ = parent.append_child(&mounted.dom);
        mounted
    }

    fn replace(mut self, context: &Context, parent: &Element, node: Node) -> Self {
        if self.can_grow_into(&node) {
            self.grow(context, node);
            return self;
        }
        let mounted = Self::new(context, node);
        let _ = parent.replace_child(&mounted.dom, &self.dom);
        mounted
    }

    pub fn remove(self) {
        // Elements have the same method.
        self.dom.unchecked_ref::<CharacterData>().remove();
    }

    fn can_grow_into(&self, node: &Node) -> bool {
        match (&self.kind, &node.kind) {
            (Kind::Text(old), Kind::Text(new)) => new.starts_with(old),
            (old, new) => old == new,
        }
    }

    fn grow(&mut self, context: &Context, node: Node) {
        match (&mut self.kind, node.kind) {
            (Kind::Text(old), Kind::Text(new)) if new.len() > old.len() => {
                let _ = self.dom.unchecked_ref::<CharacterData>().append_data(&new[old.len()..]);
                *old = new;
            }
            _ => self.fill(context, &[], node.children),
        }
    }

    fn fill(&mut self, context: &Context, settled: &[usize], nodes: Vec<Node>) {
        match &mut self.content {
            Content::Text => {}
            Content::Children(element, children) => patch(context, element, children, settled, nodes),
            Content::Code(block) => block.set_lines(context, settled.first().copied().unwrap_or(0), nodes),
        }
    }
}

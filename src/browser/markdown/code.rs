//! A code block. Its lines are drawn in groups, and each line is coloured once, when it is whole.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use leptos::prelude::document;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, Text};

use super::Context;
use super::elements::{SKIP, element, holding, icon, mark_lines, with_text};
use crate::browser::highlighter::{Highlighter, Token};
use crate::browser::keep_ranges::keep_ranges;
use crate::i18n::markdown as words;
use crate::model::markdown::{Kind, Node};

/// Groups are gathered into pages, which the browser skips while they are out of sight. Watching every group
/// instead would make each frame slower as the block grows.
const GROUPS_PER_PAGE: usize = 8;

thread_local! {
    /// Copied for each block, which is quicker than building it.
    static BUTTONS: [Element; 2] = [
        button(words::wrap_lines(), icondata_lu::LuWrapText, &[("data-wrap", ""), ("aria-pressed", "true")]),
        button(words::copy_code(), icondata_lu::LuCopy, &[("data-copy-code", "")]),
    ];
}

pub struct CodeBlock {
    language: String,
    code: Element,
    groups: RefCell<Vec<Group>>,
    /// Nothing once the language is known to have no colours.
    highlighter: RefCell<Option<Rc<Highlighter>>>,
    /// The first group that may have lines to colour.
    next_group: Cell<usize>,
    colouring: Cell<bool>,
}

/// Coloured nodes, followed by one text node with the rest.
struct Group {
    element: Element,
    text: String,
    coloured: usize,
    plain: Text,
}

impl CodeBlock {
    pub fn new(language: &str) -> (Element, Rc<Self>) {
        let label = with_text(element("span", &[]), language);
        let header = holding(element("div", &[SKIP]), &[&label]);
        BUTTONS.with(|buttons| {
            for button in buttons.iter().filter_map(|button| button.clone_node_with_deep(true).ok()) {
                let _ = header.append_child(&button);
            }
        });
        let code = element("code", &[]);
        let pre = holding(element("pre", &[]), &[&code]);
        let block = Self {
            language: language.into(),
            code,
            groups: RefCell::default(),
            highlighter: RefCell::new(Some(Rc::new(Highlighter::new(language)))),
            next_group: Cell::new(0),
            colouring: Cell::new(false),
        };
        (holding(element("div", &[("class", "code-block")]), &[&header, &pre]), Rc::new(block))
    }

    /// Replaces the groups after the first `settled`.
    pub fn set_lines(self: &Rc<Self>, context: &Context, settled: usize, nodes: Vec<Node>) {
        let mut index = settled;
        for node in nodes {
            let Kind::Lines(text) = node.kind else { continue };
            let grown = self.groups.borrow_mut().get_mut(index).is_some_and(|group| group.grow(&text));
            if !grown {
                self.truncate(index);
                let group = Group::new(text);
                mark_lines(context, &group.element, &node.span);
                let _ = self.page_for(index).append_child(&group.element);
                self.groups.borrow_mut().push(group);
            }
            index += 1;
        }
        self.truncate(index);
        if self.highlighter.borrow().is_some() && !self.colouring.replace(true) {
            spawn_local(Rc::clone(self).colour());
        }
    }

    fn page_for(&self, group: usize) -> Element {
        self.code.last_element_child().filter(|_| !group.is_multiple_of(GROUPS_PER_PAGE)).unwrap_or_else(|| {
            let page = element("span", &[]);
            let _ = self.code.append_child(&page);
            page
        })
    }

    /// Only a different text removes lines. The highlighter cannot step back, so it starts again from there.
    fn truncate(&self, count: usize) {
        let mut groups = self.groups.borrow_mut();
        if count < groups.len() {
            for group in groups.drain(count..).rev() {
                let emptied = group.element.parent_element().filter(|page| page.child_element_count() == 1);
                emptied.unwrap_or(group.element).remove();
            }
            self.highlighter.replace(Some(Rc::new(Highlighter::new(&self.language))));
            self.next_group.set(self.next_group.get().min(count.saturating_sub(1)));
        }
    }

    async fn colour(self: Rc<Self>) {
        while let Some(highlighter) = self.current_highlighter()
            && let Some(lines) = self.uncoloured_lines()
        {
            let tokens = highlighter.next(&lines).await;
            if !self.current_highlighter().is_some_and(|current| Rc::ptr_eq(&current, &highlighter)) {
                continue;
            }
            match (tokens, self.groups.borrow_mut().get_mut(self.next_group.get())) {
                (Some(tokens), Some(group)) => group.colour(&lines, &tokens),
                _ => drop(self.highlighter.take()),
            }
        }
        self.colouring.set(false);
    }

    fn current_highlighter(self: &Rc<Self>) -> Option<Rc<Highlighter>> {
        // Held only by the task that colours it, the block has been unmounted.
        self.highlighter.borrow().clone().filter(|_| Rc::strong_count(self) > 1 || self.code.is_connected())
    }

    fn uncoloured_lines(&self) -> Option<String> {
        let groups = self.groups.borrow();
        groups.iter().enumerate().skip(self.next_group.get()).find_map(|(index, group)| {
            self.next_group.set(index);
            let plain = &group.text[group.coloured..];
            Some(plain[..=plain.rfind('\n')?].to_owned())
        })
    }
}

impl Group {
    fn new(text: String) -> Self {
        let (element, plain) = (element("span", &[("class", "lines")]), document().create_text_node(&text));
        let _ = element.append_child(&plain);
        Self { element, text, coloured: 0, plain }
    }

    fn grow(&mut self, text: &str) -> bool {
        let Some(more) = text.strip_prefix(&self.text) else { return false };
        if !more.is_empty() {
            let _ = self.plain.append_data(more);
            self.text.push_str(more);
        }
        true
    }

    fn colour(&mut self, lines: &str, tokens: &[Vec<Token>]) {
        let coloured = document().create_document_fragment();
        let (mut line_start, mut written) = (0, 0);
        for (line, tokens) in lines.split_inclusive('\n').zip(tokens) {
            for Token { range, class } in tokens {
                let start = line_start + range.start;
                let (Some(plain), Some(text)) = (lines.get(written..start), line.get(range.clone())) else { continue };
                if !plain.is_empty() {
                    let _ = coloured.append_with_str_1(plain);
                }
                let span = with_text(element("span", &[]), text);
                span.set_class_name(class);
                let _ = coloured.append_child(&span);
                written = start + text.len();
            }
            line_start += line.len();
        }
        let _ = coloured.append_with_str_1(&lines[written..]);
        self.coloured += lines.len();
        keep_ranges(&self.element, || {
            let _ = self.element.insert_before(&coloured, Some(&self.plain));
            let _ = self.plain.delete_data(0, lines.encode_utf16().count() as u32);
        });
    }
}

fn button(name: &str, symbol: icondata_core::Icon, attributes: &[(&str, &str)]) -> Element {
    let common = [("type", "button"), ("class", "icon-button"), ("aria-label", name), ("title", name)];
    holding(element("button", &[&common, attributes].concat()), &[&icon(symbol)])
}

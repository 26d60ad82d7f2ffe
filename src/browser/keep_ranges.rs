//! Keeps the selection and highlighted ranges on their text while the nodes that hold it are replaced.

use std::cell::Cell;

use js_sys::Array;
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use web_sys::{Node, Range, Selection};

const SHOW_TEXT: u32 = 4;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["CSS", "highlights"], js_name = values)]
    fn highlights() -> Result<JsValue, JsValue>;
}

thread_local! {
    /// Reading the selection forces a layout, so it is read only when it is known to be in the page's text.
    static SELECTION_IN_TEXT: Cell<bool> = {
        let note = Closure::<dyn Fn()>::new(|| SELECTION_IN_TEXT.with(|known| known.set(selection_in_text().is_some())));
        let _ = document().add_event_listener_with_callback("selectionchange", note.into_js_value().unchecked_ref());
        Cell::new(true)
    };
}

/// Runs `change`, which replaces nodes inside `root` but leaves its text the same, at least up to any range.
pub fn keep_ranges(root: &Node, change: impl FnOnce()) {
    keep_ranges_from(root, root, change);
}

/// For a change that touches nothing before `first`. Saving a range reads the text up to it, so those are left alone.
pub fn keep_ranges_from(root: &Node, first: &Node, change: impl FnOnce()) {
    let saved = Saved::new(root, first);
    change();
    saved.restore(root);
}

struct Saved {
    selection: Option<(Selection, [Point; 2])>,
    highlighted: Vec<(Range, [Point; 2])>,
}

struct Point {
    node: Node,
    offset: u32,
    /// How much of the root's text comes before it, if it is inside.
    position: Option<u32>,
}

impl Saved {
    fn new(root: &Node, first: &Node) -> Self {
        let selection = SELECTION_IN_TEXT.with(Cell::get).then(selection_in_text).flatten();
        SELECTION_IN_TEXT.with(|known| known.set(selection.is_some()));
        let selection = selection.and_then(|selection| {
            let anchor = Point::new(root, selection.anchor_node()?, selection.anchor_offset());
            let focus = Point::new(root, selection.focus_node()?, selection.focus_offset());
            Some((selection, [anchor, focus]))
        });
        let is_at_risk =
            |range: &Range| range.compare_point(first, 0) != Ok(1) && range.intersects_node(root) == Ok(true);
        let mut highlighted = Vec::new();
        for highlight in highlights().map_or_else(|_| Array::new(), |all| Array::from(&all)) {
            let ranges = Array::from(&highlight).into_iter().filter_map(|range| range.dyn_into::<Range>().ok());
            highlighted.extend(ranges.filter(is_at_risk).filter_map(|range| {
                let start = Point::new(root, range.start_container().ok()?, range.start_offset().ok()?);
                let end = Point::new(root, range.end_container().ok()?, range.end_offset().ok()?);
                Some((range, [start, end]))
            }));
        }
        Self { selection, highlighted }
    }

    fn restore(self, root: &Node) {
        if let Some((selection, points)) = self.selection
            && points.iter().any(|point| point.position.is_some())
        {
            let anchor_is_last = points[0].position > points[1].position;
            let (anchor, focus) = (points[0].find(root, anchor_is_last), points[1].find(root, !anchor_is_last));
            let _ = selection.set_base_and_extent(&anchor.0, anchor.1, &focus.0, focus.1);
        }
        for (range, [start, end]) in self.highlighted {
            let (start, end) = (start.find(root, false), end.find(root, true));
            let _ = (range.set_start(&start.0, start.1), range.set_end(&end.0, end.1));
        }
    }
}

impl Point {
    fn new(root: &Node, node: Node, offset: u32) -> Self {
        let position = root.contains(Some(&node)).then(Range::new).and_then(|before| {
            let before = before.ok()?;
            before.set_start(root, 0).and(before.set_end(&node, offset)).ok()?;
            Some(before.to_string().length())
        });
        Self { node, offset, position }
    }

    /// Between two text nodes, an end stays with the first and a start goes with the second.
    fn find(&self, root: &Node, is_end: bool) -> (Node, u32) {
        let found = self.position.and_then(|mut position| {
            let texts = document().create_tree_walker_with_what_to_show(root, SHOW_TEXT).ok()?;
            let mut last = None;
            while let Ok(Some(text)) = texts.next_node() {
                let length = text.unchecked_ref::<web_sys::Text>().length();
                if position < length + u32::from(is_end) {
                    return Some((text, position));
                }
                position -= length;
                last = Some((text, length));
            }
            last
        });
        found.unwrap_or_else(|| (self.node.clone(), self.offset))
    }
}

fn selection_in_text() -> Option<Selection> {
    let selection = document().get_selection().ok()??;
    (!selection.is_collapsed() || selection.anchor_node()?.node_type() == Node::TEXT_NODE).then_some(selection)
}

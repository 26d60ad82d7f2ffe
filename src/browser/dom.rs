//! Small questions to the DOM that cannot fail.

use leptos::prelude::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, FocusOptions, HtmlElement, Node, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::listen;

/// The style sheets' breakpoint.
const NARROW: &str = "(max-width: 760px)";

pub fn find(root: &Element, selector: &str) -> Option<HtmlElement> {
    root.query_selector(selector).ok().flatten().map(JsCast::unchecked_into)
}

pub fn find_in_page(selector: &str) -> Option<HtmlElement> {
    find(&document().document_element()?, selector)
}

pub fn find_all(root: &Element, selector: &str) -> Vec<HtmlElement> {
    let Ok(nodes) = root.query_selector_all(selector) else { return Vec::new() };
    (0..nodes.length()).filter_map(|index| nodes.get(index)).map(JsCast::unchecked_into).collect()
}

/// A selector for `[name="value"]` that is safe for any value.
pub fn with_attribute(name: &str, value: &str) -> String {
    let escaped: String = value
        .chars()
        .map(|c| if c.is_alphanumeric() { c.to_string() } else { format!("\\{:x} ", u32::from(c)) })
        .collect();
    format!("[{name}=\"{escaped}\"]")
}

/// The nearest element at or above `node` that matches.
pub fn closest(node: &Node, selector: &str) -> Option<HtmlElement> {
    let element = node.dyn_ref::<Element>().cloned().or_else(|| node.parent_element())?;
    element.closest(selector).ok().flatten().map(JsCast::unchecked_into)
}

/// The nearest element at or above an event's target that matches.
pub fn target_within(event: &Event, selector: &str) -> Option<HtmlElement> {
    closest(event.target()?.dyn_ref()?, selector)
}

pub fn focused() -> Option<HtmlElement> {
    document().active_element().map(JsCast::unchecked_into)
}

/// Moves focus without scrolling.
pub fn focus(element: &HtmlElement) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.focus_with_options(&options);
}

pub fn scroll_into_view(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// Adds an empty element at the end of `parent`.
pub fn append(parent: &Node, tag: &str) -> Option<Element> {
    let element = document().create_element(tag).ok()?;
    parent.append_child(&element).ok()?;
    Some(element)
}

pub fn set(element: &Element, attribute: &str, value: &str) {
    let _ = element.set_attribute(attribute, value);
}

pub fn set_style(element: &HtmlElement, property: &str, value: &str) {
    let _ = element.style().set_property(property, value);
}

pub fn window_size() -> (f64, f64) {
    let pixels = |size: Result<wasm_bindgen::JsValue, _>| size.ok().and_then(|size| size.as_f64()).unwrap_or_default();
    (pixels(window().inner_width()), pixels(window().inner_height()))
}

/// Whether panes are drawers.
pub fn is_narrow() -> bool {
    matches_media(NARROW)
}

/// Calls `handler` when [`is_narrow`] changes, until the current owner ends.
pub fn on_narrow_change(handler: impl Fn() + 'static) {
    if let Ok(Some(query)) = window().match_media(NARROW) {
        listen(&query, "change", move |_: Event| handler());
    }
}

/// Whether there is only a finger to point with, and so most likely an on-screen keyboard.
pub fn is_touch_only() -> bool {
    matches_media("(pointer: coarse) and (hover: none)")
}

fn matches_media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|query| query.matches())
}

//! Where ranges are on screen, and floating things beside them.

use leptos::prelude::window;
use web_sys::{DomRect, Element, HtmlElement, Range};

use super::dom;
use crate::model::placement::{self, Rect, Side};

fn rect(of: &DomRect) -> Rect {
    Rect { left: of.left(), top: of.top(), right: of.right(), bottom: of.bottom() }
}

pub fn bounds(element: &Element) -> Rect {
    rect(&element.get_bounding_client_rect())
}

/// `None` when the range is not drawn.
pub fn extent(range: &Range) -> Option<Rect> {
    Some(rect(&range.get_bounding_client_rect())).filter(|extent| extent.bottom > extent.top)
}

/// The box of a range's first character.
pub fn head(range: &Range) -> Option<Rect> {
    let head = range.clone_range();
    head.set_end(&range.start_container().ok()?, range.start_offset().ok()? + 1).ok()?;
    extent(&head)
}

/// The box of a range's last character.
pub fn tail(range: &Range) -> Option<Rect> {
    let tail = range.clone_range();
    tail.set_start(&range.end_container().ok()?, range.end_offset().ok()?.saturating_sub(1)).ok()?;
    extent(&tail)
}

/// The elements around a range's end, innermost first.
pub fn ancestors(range: &Range) -> impl Iterator<Item = Element> + use<> {
    let innermost = range.end_container().ok().and_then(|node| dom::closest(&node, "*"));
    std::iter::successors(innermost.map(Element::from), |element| element.parent_element())
}

fn overflow(element: &Element) -> String {
    let style = window().get_computed_style(element).ok().flatten();
    style.and_then(|style| style.get_property_value("overflow-y").ok()).unwrap_or_default()
}

pub fn clips(element: &Element) -> bool {
    overflow(element) != "visible"
}

/// The part of a range that its scrollers show.
pub fn visible_part(range: &Range) -> Option<Rect> {
    let common = range.common_ancestor_container().ok()?;
    let mut clipping = ancestors(range).filter(|element| element.contains(Some(&common)) && clips(element));
    clipping.try_fold(extent(range)?, |visible, element| visible.intersection(bounds(&element)))
}

/// Scrolls each scroller around a range that does not show it comfortably.
pub fn scroll_to(range: &Range) {
    const COMFORT: f64 = 48.0;
    for scroller in ancestors(range).filter(|element| matches!(overflow(element).as_str(), "auto" | "scroll")) {
        let (Some(start), frame) = (head(range), bounds(&scroller)) else { return };
        let is_shown = start.top > frame.top + COMFORT && start.bottom < frame.bottom - COMFORT;
        let down = if is_shown { 0.0 } else { start.top - frame.top - (frame.bottom - frame.top) / 3.0 };
        let is_across = start.left >= frame.left && start.right <= frame.right;
        scroller.scroll_by_with_x_and_y(if is_across { 0.0 } else { start.left - frame.left - COMFORT }, down);
    }
}

/// The window, less what an on-screen keyboard covers.
pub fn visible_window() -> Rect {
    let (left, top, (width, height)) = match window().visual_viewport() {
        Some(view) => (view.offset_left(), view.offset_top(), (view.width(), view.height())),
        None => (0.0, 0.0, dom::window_size()),
    };
    Rect { left, top, right: left + width, bottom: top + height }
}

/// Moves a fixed element next to `anchor`.
pub fn float(element: &HtmlElement, anchor: Rect, sides: &[Side]) {
    let size = (f64::from(element.offset_width()), f64::from(element.offset_height()));
    move_to(element, placement::place(size, anchor, visible_window(), sides));
}

pub fn move_to(element: &HtmlElement, (left, top): (f64, f64)) {
    dom::set_style(element, "left", &format!("{}px", left.round() as i32));
    dom::set_style(element, "top", &format!("{}px", top.round() as i32));
}

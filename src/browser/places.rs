//! Lines and pages of a drawn document, found by its `data-line`, `data-side` and `data-page` attributes.

use web_sys::{Element, Event, HtmlElement};

use super::dom;
use crate::model::diff::Side;
use crate::model::documents::place::{Place, Position};

/// Dispatched on a group of rows to have it built at once.
pub const DRAW_EVENT: &str = "margin-draw";

fn number(element: &Element, attribute: &str) -> Option<usize> {
    element.get_attribute(attribute)?.parse().ok()
}

fn place_of(element: &Element) -> Option<Place> {
    let side = if element.get_attribute("data-side").as_deref() == Some("old") { Side::Old } else { Side::New };
    let line = || number(element, "data-line").map(|line| Place::Line(side, line));
    number(element, "data-page").map(Place::Page).or_else(line)
}

/// Where the reader of `scroller` is, or `None` while it shows no document.
pub fn position(scroller: &Element) -> Option<Position> {
    let mut parent: Element = dom::find(scroller, "[data-passage]")?.into();
    if scroller.scroll_top() == 0 {
        return Some(Position::Start);
    }
    let top = scroller.get_bounding_client_rect().top();
    let mut found: Option<(Place, f64)> = None;
    while let Some(child) = first_reaching_below(&parent, top) {
        if let Some(place) = place_of(&child).filter(|&place| found.is_none_or(|outer| outer.0 != place)) {
            found = Some((place, (top - child.get_bounding_client_rect().top()) / offset_unit(&child)));
        }
        if child.has_attribute("data-page") {
            break;
        }
        if child.has_attribute("data-group") {
            draw(&child);
        }
        parent = child;
    }
    found.map(|(place, offset)| Position::At(place, offset))
}

/// Pages grow and shrink with the pane; lines keep their height.
fn offset_unit(element: &Element) -> f64 {
    if element.has_attribute("data-page") { element.get_bounding_client_rect().height().max(1.0) } else { 1.0 }
}

fn draw(group: &Element) {
    let _ = Event::new(DRAW_EVENT).and_then(|event| group.dispatch_event(&event));
}

/// A binary search, since a document can have thousands of blocks.
fn first_reaching_below(parent: &Element, edge: f64) -> Option<Element> {
    let children = parent.children();
    let (mut low, mut high) = (0, children.length());
    while low < high {
        let middle = low.midpoint(high);
        if children.item(middle)?.get_bounding_client_rect().bottom() > edge {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    children.item(low)
}

/// The element that shows `place`, or else the nearest before it.
pub fn find(root: &Element, place: Place) -> Option<HtmlElement> {
    let (side, line) = match place {
        Place::Page(page) => return nearest(root, "[data-page]", "data-page", page),
        Place::Line(side, line) => (side, line),
    };
    let (start, rows) = match side {
        Side::Old => ("data-old-from", "[data-side=old]"),
        Side::New => ("data-new-from", "[data-line]:not([data-side=old])"),
    };
    let Some(group) = nearest(root, &format!("[{start}]"), start, line) else {
        return nearest(root, rows, "data-line", line);
    };
    draw(&group);
    nearest(&group, rows, "data-line", line).or(Some(group))
}

/// The outermost match whose `attribute` is highest without passing `wanted`, or else the first match.
fn nearest(root: &Element, selector: &str, attribute: &str, wanted: usize) -> Option<HtmlElement> {
    if let Some(exact) = dom::find(root, &format!("{selector}[{attribute}=\"{wanted}\"]")) {
        return Some(exact);
    }
    let rank = |element: &HtmlElement| number(element, attribute).filter(|&number| number <= wanted);
    dom::find_all(root, selector).into_iter().rev().max_by_key(rank)
}

/// Scrolls until the top of the view is `offset` into `element`, counted as in a [`Position`].
pub fn align(scroller: &Element, element: &Element, offset: f64) {
    let distance = element.get_bounding_client_rect().top() - scroller.get_bounding_client_rect().top();
    scroller.scroll_by_with_x_and_y(0.0, (distance + offset * offset_unit(element)).round());
}

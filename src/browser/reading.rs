//! Where the reader is, as the mounted transcript shows it.

use std::cell::Cell;

use leptos::prelude::window;
use web_sys::{Element, HtmlElement, Node};

use super::focus_keeper::is_usable;
use super::{dom, passage};
use crate::model::browse::{Direction, Place};
use crate::wire::Seq;

/// A message that begins within this many pixels of the top edge is the one being read.
const READING_LINE: f64 = 40.0;
const PARAGRAPH: &str = "[data-passage] :is(p, li:not(:has(> p)), h1, h2, h3, h4, h5, h6, pre, tr)";

thread_local! {
    /// Writing a note takes the selection away, and a review goes on from the paragraph noted.
    static LAST_SELECTED: Cell<Option<Node>> = const { Cell::new(None) };
}

pub fn turn_of(element: &Element) -> Option<Seq> {
    passage::number(dom::closest(element, "[data-turn]")?.as_ref(), "data-turn")
}

pub fn message(section: &Element, seq: Seq) -> Option<HtmlElement> {
    dom::find(section, &format!("[data-message=u{seq}]"))
}

fn place_of(message: &Element) -> Option<Place> {
    let seq = message.get_attribute("data-message")?.strip_prefix('u')?.parse().ok()?;
    Some(Place { turn: turn_of(message)?, seq })
}

pub fn is_in_view(transcript: &Element, element: &Element) -> bool {
    let (frame, bounds) = (transcript.get_bounding_client_rect(), element.get_bounding_client_rect());
    bounds.bottom() > frame.top() + 1.0 && bounds.top() < frame.bottom() - 1.0
}

/// The last of the user's messages at or above the reader, or the turn's start where it has none.
#[derive(Clone, Copy)]
pub struct Reading {
    pub place: Place,
    /// Whether the reader is further on than that message's first line.
    pub is_past: bool,
}

/// By the focus, if it is inside a turn and in view.
pub fn at_focus(transcript: &Element) -> Option<Reading> {
    let focused = dom::focused().filter(|focused| is_in_view(transcript, focused))?;
    if let Some(message) = dom::closest(&focused, "[data-message]") {
        return Some(Reading { place: place_of(&message)?, is_past: false });
    }
    let place = last_above(dom::closest(&focused, "[data-turn]")?.as_ref(), top(&focused))?.0;
    Some(Reading { place, is_past: true })
}

pub fn at_top_edge(transcript: &Element) -> Option<Reading> {
    let line = top(transcript) + READING_LINE;
    let section = dom::find_all(transcript, "[data-turn]").into_iter().rfind(|section| top(section) <= line)?;
    let (place, begins) = last_above(&section, line)?;
    Some(Reading { place, is_past: begins < top(transcript) })
}

fn last_above(section: &Element, line: f64) -> Option<(Place, f64)> {
    match dom::find_all(section, "[data-message]").into_iter().rfind(|message| top(message) <= line) {
        Some(message) => Some((place_of(&message)?, top(&message))),
        None => turn_of(section).map(|turn| (Place { turn, seq: turn }, top(section))),
    }
}

pub fn top(element: &Element) -> f64 {
    element.get_bounding_client_rect().top()
}

/// Selects the paragraph beside the selected one, or else the first in view of `section`.
pub fn select_paragraph(transcript: &Element, section: &Element, direction: Direction) -> Option<()> {
    let selection = window().get_selection().ok()??;
    let mut paragraphs = dom::find_all(transcript, PARAGRAPH);
    paragraphs.retain(|paragraph| is_usable(paragraph) && dom::closest(paragraph, "[data-skip]").is_none());
    let last = || LAST_SELECTED.take().filter(|last| section.contains(Some(last)));
    let anchor = selection.anchor_node().filter(|_| !selection.is_collapsed()).or_else(last);
    let selected = paragraphs
        .iter()
        .rposition(|paragraph| paragraph.contains(anchor.as_ref()) && is_in_view(transcript, paragraph));
    let paragraph = match selected {
        Some(at) => paragraphs.get(if direction == Direction::Back { at.checked_sub(1)? } else { at + 1 }),
        None => {
            let mut own = paragraphs.iter().filter(|paragraph| section.contains(Some(paragraph)));
            own.clone().find(|paragraph| is_in_view(transcript, paragraph)).or_else(|| own.next())
        }
    }?;
    dom::closest(paragraph, "article").inspect(dom::focus);
    dom::scroll_into_view(paragraph);
    LAST_SELECTED.set(Some(paragraph.clone().into()));
    selection.select_all_children(paragraph).ok()
}

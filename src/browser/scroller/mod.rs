//! A scroller that mounts only the turns near its viewport and keeps the reader's line still.
//!
//! The browser's own scroll anchoring is off: Safari has none, and it would hold on to placeholders.
//! Sections are placed by hand because a keyed list may move nodes, which drops their focus and selection.

mod anchor;

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::Range;

use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, Node};

use self::anchor::Anchor;
use super::dom;
use super::observe::SizeWatcher;
use crate::model::layout::Layout;
use crate::wire::Seq;

/// How far beyond the viewport turns stay mounted, in pixels.
const OVERSCAN: f64 = 500.0;
/// Scrolling down to within this of the end resumes following; the end moves while a reply streams.
const NEAR_END: f64 = 48.0;
/// The most turns kept mounted so that a selection across them copies whole.
const MOST_SELECTED_TURNS: usize = 60;

#[wasm_bindgen]
extern "C" {
    /// web-sys rounds `scrollTop`, which would make the text creep on zoomed screens.
    #[wasm_bindgen(extends = HtmlElement)]
    type Scrollable;
    #[wasm_bindgen(method, getter, js_name = scrollTop)]
    fn offset(this: &Scrollable) -> f64;
    #[wasm_bindgen(method, setter, js_name = scrollTop)]
    fn set_offset(this: &Scrollable, offset: f64);
}

/// A point in the transcript, `offset` pixels below the top of a turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub turn: Seq,
    pub offset: f64,
}

/// What stays put when heights change.
enum Hold {
    End,
    /// Where the view was sent, until the reader scrolls.
    Goal(Position),
    Line(Anchor),
}

struct Section {
    element: HtmlElement,
    gap: f64,
    _view: Box<dyn Any>,
}

pub struct Scroller {
    element: Scrollable,
    list: HtmlElement,
    sizes: SizeWatcher,
    layout: Layout,
    sections: BTreeMap<Seq, Section>,
    hold: Hold,
    known_offset: f64,
    end_gap: f64,
}

impl Scroller {
    /// `on_resize` must call [`Self::settle`].
    pub fn new(element: HtmlElement, list: HtmlElement, on_resize: impl Fn() + 'static) -> Self {
        let sizes = SizeWatcher::new(on_resize);
        sizes.watch(&element);
        // What follows the list, such as a message being sent, moves the end too.
        list.next_element_sibling().inspect(|tail| sizes.watch(tail));
        let (layout, sections) = Default::default();
        Self {
            element: element.unchecked_into(),
            list,
            sizes,
            layout,
            sections,
            hold: Hold::End,
            known_offset: 0.0,
            end_gap: 0.0,
        }
    }

    pub fn element(&self) -> &HtmlElement {
        &self.element
    }

    pub fn section(&self, turn: Seq) -> Option<HtmlElement> {
        self.sections.get(&turn).map(|section| section.element.clone())
    }

    pub fn is_following(&self) -> bool {
        matches!(self.hold, Hold::End)
    }

    pub fn is_at_end(&self) -> bool {
        self.is_following() || self.distance_to_end() < NEAR_END
    }

    pub fn set_turns(&mut self, turns: Vec<Seq>) {
        self.layout.set_turns(turns);
    }

    pub fn follow(&mut self) {
        self.known_offset = self.element.offset();
        self.hold = Hold::End;
    }

    pub fn go_to(&mut self, goal: Position) {
        self.known_offset = self.element.offset();
        self.hold = Hold::Goal(goal);
    }

    pub fn hold_line(&mut self) {
        self.settle();
        self.hold = Hold::Line(self.reading_line());
    }

    /// Keeps `element` where it is, so that what it unfolds opens downwards.
    pub fn hold_still(&mut self, element: Element) {
        self.hold = Hold::Line(self.reading_line().or_rather(element, self.list_top()));
    }

    /// The top edge of the viewport.
    pub fn position(&self) -> Option<Position> {
        let top = self.viewport_top();
        // A sliver of the turn above does not count as reading it.
        let index = self.layout.between(top + 2.0, top + 2.0).next()?;
        Some(Position { turn: *self.layout.turns().get(index)?, offset: top - self.layout.top(index) })
    }

    /// Whether anything but this scroller has moved the view.
    pub fn was_scrolled(&self) -> bool {
        (self.element.offset() - self.known_offset).abs() >= 0.25
    }

    /// Reads where the reader has scrolled to since we last looked.
    fn note_scroll(&mut self) {
        if !self.was_scrolled() {
            return;
        }
        let moved = self.element.offset() - self.known_offset;
        let distance = self.distance_to_end();
        if moved < 0.0 && distance < 1.0 {
            // Not the reader: the content shrank or the viewport grew.
            if !matches!(self.hold, Hold::Line(_)) {
                self.known_offset += moved;
            }
            return;
        }
        self.known_offset += moved;
        if moved > 0.0 && distance < NEAR_END {
            self.hold = Hold::End;
        } else if !matches!(self.hold, Hold::Line(_)) {
            self.hold = Hold::Line(self.reading_line());
        }
    }

    /// Measures the mounted turns and undoes any shift of what is held.
    pub fn settle(&mut self) {
        self.note_scroll();
        for (&turn, section) in &self.sections {
            self.layout.measure(turn, section.element.get_bounding_client_rect().height());
        }
        self.restore();
    }

    fn restore(&mut self) {
        let list_top = self.list_top();
        let wanted = match &mut self.hold {
            Hold::End => f64::from(self.element.scroll_height()),
            Hold::Goal(goal) => match self.layout.index_of(goal.turn) {
                Some(index) => f64::from(self.list.offset_top()) + self.layout.top(index) + goal.offset,
                None => return,
            },
            Hold::Line(anchor) => self.known_offset + anchor.take_shift(list_top),
        };
        // Any write would cut a smooth scroll short.
        if (wanted - self.element.offset()).abs() >= 0.25 {
            self.element.set_offset(wanted);
        }
        self.known_offset = self.element.offset();
    }

    /// Settles, drops the turns that are far and not in use, and adds the most urgent of the missing ones.
    ///
    /// One at a time, because its height decides which others are in view. A turn out of view is added only with
    /// `overscan`. The new section is empty, for the caller to [`fill`](Self::fill) once this borrow has ended.
    pub fn arrange(&mut self, pinned: &[Seq], overscan: bool) -> Arrangement {
        self.settle();
        if matches!(self.hold, Hold::Line(_)) {
            self.hold = Hold::Line(self.reading_line());
        }
        let (in_view, near) = (self.within(0.0), self.within(OVERSCAN));
        let needed = if overscan { near.clone() } else { in_view.clone() };
        let mut wanted: Vec<usize> = pinned.iter().filter_map(|&turn| self.layout.index_of(turn)).collect();
        wanted.extend(self.selected().chain(dom::focused().and_then(|focused| self.index_holding(&focused))));
        let is_mounted =
            |index: &usize| self.layout.turns().get(*index).is_some_and(|turn| self.sections.contains_key(turn));
        let mut unmounted = in_view.filter(|index| !is_mounted(index));
        let in_view = if self.is_following() { unmounted.next_back() } else { unmounted.next() };
        let urgent = in_view.or_else(|| wanted.iter().copied().find(|index| !is_mounted(index)));
        let spare = near.clone().rfind(|index| !is_mounted(index));
        wanted.extend(near.clone());
        wanted.retain(is_mounted);
        wanted.extend(urgent.or(spare.filter(|_| overscan)));
        wanted.sort_unstable();
        wanted.dedup();

        let mut old = std::mem::take(&mut self.sections);
        let mut gaps = self.layout.gaps(&wanted);
        let end_gap = gaps.pop().unwrap_or_default();
        let mut changed = set_space(&self.list, "padding-bottom", &mut self.end_gap, end_gap);
        let (mut added, mut next) = (None, None::<HtmlElement>);
        for (&index, &gap) in wanted.iter().zip(&gaps).rev() {
            let Some(&turn) = self.layout.turns().get(index) else { continue };
            let Some(mut section) = old.remove(&turn).or_else(|| {
                let section = self.insert_section(turn, index, next.as_ref())?;
                added = Some((turn, section.element.clone()));
                Some(section)
            }) else {
                continue;
            };
            changed |= set_space(&section.element, "margin-top", &mut section.gap, gap);
            next = Some(section.element.clone());
            self.sections.insert(turn, section);
        }
        for section in old.values() {
            self.sizes.unwatch(&section.element);
            section.element.remove();
        }
        if changed || !old.is_empty() || added.is_some() {
            self.restore();
        }
        Arrangement {
            needed,
            added,
            was_urgent: urgent.is_some(),
            is_complete: urgent.or(spare).is_none(),
            _removed: old,
        }
    }

    pub fn fill(&mut self, turn: Seq, view: Box<dyn Any>) {
        if let Some(section) = self.sections.get_mut(&turn) {
            section._view = view;
        }
    }

    fn insert_section(&self, turn: Seq, index: usize, before: Option<&HtmlElement>) -> Option<Section> {
        let element: HtmlElement = document().create_element("section").ok()?.unchecked_into();
        element.set_attribute("data-turn", &turn.to_string()).ok()?;
        // Holds its place while it is empty or a placeholder.
        dom::set_style(&element, "--height", &format!("{}px", self.layout.top(index + 1) - self.layout.top(index)));
        self.list.insert_before(&element, before.map(AsRef::as_ref)).ok()?;
        self.sizes.watch(&element);
        Some(Section { element, gap: 0.0, _view: Box::new(()) })
    }

    /// The turns in view once what is held is in place, or within `margin` pixels of it.
    fn within(&self, margin: f64) -> Range<usize> {
        let height = f64::from(self.element.client_height());
        let top = match self.hold {
            Hold::End => self.layout.height() - height,
            Hold::Goal(goal) => self.layout.index_of(goal.turn).map_or_else(
                || self.viewport_top(),
                |index| (self.layout.top(index) + goal.offset).min(self.layout.height() - height),
            ),
            Hold::Line(_) => self.viewport_top(),
        };
        self.layout.between(top - margin, top + height + margin)
    }

    fn selected(&self) -> impl Iterator<Item = usize> + use<> {
        let selection = window().get_selection().ok().flatten().filter(|selection| !selection.is_collapsed());
        let ends = selection.map(|selection| [selection.anchor_node(), selection.focus_node()]).unwrap_or_default();
        let [anchor, focus] = ends.map(|node| self.index_holding(&node?));
        let between = anchor.zip(focus).map_or(0..0, |(anchor, focus)| anchor.min(focus)..anchor.max(focus));
        between.take(MOST_SELECTED_TURNS).chain(anchor).chain(focus)
    }

    fn index_holding(&self, node: &Node) -> Option<usize> {
        let (&turn, _) = self.sections.iter().find(|(_, section)| section.element.contains(Some(node)))?;
        self.layout.index_of(turn)
    }

    /// The first loaded turn in view, and within it the nested elements at the top edge of the viewport.
    fn reading_line(&self) -> Anchor {
        let (viewport, list_top) = (self.element.get_bounding_client_rect(), self.list_top());
        let mut in_view = self.sections.values().map(|section| &section.element).filter(|element| {
            let rect = element.get_bounding_client_rect();
            rect.bottom() > viewport.top() && rect.top() < viewport.bottom()
        });
        let loaded = in_view.clone().find(|element| dom::find(element, ":scope > .turn-placeholder").is_none());
        let section = loaded.or_else(|| in_view.next()).map(|element| Element::from(element.clone()));
        Anchor::at(section, viewport.top(), list_top)
    }

    fn list_top(&self) -> f64 {
        self.list.get_bounding_client_rect().top()
    }

    fn viewport_top(&self) -> f64 {
        self.element.offset() - f64::from(self.list.offset_top())
    }

    fn distance_to_end(&self) -> f64 {
        f64::from(self.element.scroll_height() - self.element.client_height()) - self.element.offset()
    }
}

pub struct Arrangement {
    /// The turns to have loaded: those in view, and with `overscan` those near it.
    pub needed: Range<usize>,
    pub added: Option<(Seq, HtmlElement)>,
    pub was_urgent: bool,
    /// Whether nothing was missing.
    pub is_complete: bool,
    /// Their views clean up when this is dropped, which may call back into the scroller.
    _removed: BTreeMap<Seq, Section>,
}

fn set_space(element: &HtmlElement, property: &str, current: &mut f64, wanted: f64) -> bool {
    let differs = (*current - wanted).abs() > 0.01;
    if differs {
        *current = wanted;
        dom::set_style(element, property, &format!("{wanted}px"));
    }
    differs
}

//! Keeps highlights and badges on their text as turns are mounted, replies grow and files are redrawn.
//!
//! Nothing here runs for a scroll or a key press, and nothing at all while there are no notes.

use std::collections::HashMap;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use web_sys::{Element, HtmlElement, MouseEvent, MutationRecord, Range};

use super::badges;
use super::frontier::Frontier;
use super::mark::{Drawn, Mark, Wanted};
use crate::browser::frame::FrameJob;
use crate::browser::observe::{ContentWatcher, SizeWatcher};
use crate::browser::passage::{self, Passage};
use crate::browser::{dom, excerpt, geometry, highlight, listen};
use crate::model::notes::Source;
use crate::state::notes::Notes;

const SAVED: &str = "margin-note";
const UNFINISHED: &str = "margin-note-unfinished";
const ACTIVE: &str = "margin-note-active";
/// How long a passage stays lit after a jump to it.
const FLASH_MS: u32 = 1_600;

type Shared = StoredValue<Option<Painter>, LocalStorage>;

struct Painter {
    notes: Notes,
    marks: Vec<Mark>,
    frontiers: Vec<Frontier>,
    quoted: RwSignal<Option<Range>, LocalStorage>,
    /// Passages whose content changed since the last refresh.
    changed: Vec<HtmlElement>,
    refresh_soon: FrameJob,
    content: Option<ContentWatcher>,
    sizes: SizeWatcher,
    measured: Vec<Element>,
    /// The jump that has arrived, and the end of its flash.
    flash: Option<(String, Timeout)>,
}

/// Paints until the current owner ends. Gives the range of the open card's quote.
pub fn paint(notes: Notes) -> RwSignal<Option<Range>, LocalStorage> {
    let quoted = RwSignal::new_local(None);
    let shared: Shared = StoredValue::new_local(None);
    let sizes = SizeWatcher::new(move || with(shared, Painter::follow_resize));
    let (marks, frontiers, changed, measured) = Default::default();
    let refresh_soon = FrameJob::new(move || with(shared, |painter| painter.refresh(false)));
    let painter =
        Painter { notes, marks, frontiers, quoted, changed, refresh_soon, content: None, sizes, measured, flash: None };
    shared.set_value(Some(painter));
    Effect::new(move || {
        let wanted = wanted(notes);
        untrack(|| with(shared, |painter| painter.want(wanted, shared)));
    });
    listen(&document(), "click", move |event: MouseEvent| {
        if let Some(id) =
            dom::target_within(&event, badges::SELECTOR).and_then(|badge| badge.get_attribute("data-note"))
        {
            notes.edit(&id, false);
        }
    });
    on_cleanup(|| [SAVED, UNFINISHED, ACTIVE].into_iter().for_each(highlight::clear));
    quoted
}

fn with(shared: Shared, action: impl FnOnce(&mut Painter)) {
    shared.try_update_value(|painter| painter.as_mut().map(action));
}

fn wanted(notes: Notes) -> Vec<Wanted> {
    let new = notes.card.get().map(|card| card.note).filter(|note| !note.is_worth_keeping());
    let entries = notes.entries.read();
    // A PDF is only searched as it is drawn, so a quote lost there may yet turn up.
    let listed = entries.iter().filter(|entry| !entry.is_gone || matches!(entry.note.source, Source::Pdf { .. }));
    let mut wanted: Vec<_> =
        listed.map(|entry| Wanted { note: entry.note.clone(), number: entry.number, has_badge: true }).collect();
    wanted.extend(new.into_iter().chain(notes.visit.get()).map(|note| Wanted { note, number: None, has_badge: false }));
    wanted
}

impl Painter {
    fn want(&mut self, wanted: Vec<Wanted>, shared: Shared) {
        let mut old: HashMap<_, _> = self.marks.drain(..).map(|mark| (mark.wanted.note.id.clone(), mark)).collect();
        let carry = |wanted: Wanted| match old.remove(&wanted.note.id) {
            Some(mark) => mark.update(wanted),
            None => Mark::new(wanted),
        };
        self.marks = wanted.into_iter().map(carry).collect();
        drop(old);
        if self.marks.is_empty() {
            self.content = None;
        } else if self.content.is_none() {
            let on_change = move |records| with(shared, |painter| painter.notice(records));
            self.content = Some(ContentWatcher::new(&document(), on_change));
        }
        self.refresh(true);
    }

    fn notice(&mut self, records: Vec<MutationRecord>) {
        let mut matters = false;
        for record in records {
            let Some(target) = record.target().filter(|target| dom::closest(target, badges::LAYER).is_none()) else {
                continue;
            };
            match dom::closest(&target, passage::SELECTOR) {
                Some(root) if self.changed.contains(&root) => {}
                Some(root) => {
                    let key = root.get_attribute("data-passage").unwrap_or_default();
                    let is_past = self.frontiers.iter().any(|last| last.root == root && last.precedes(&record));
                    if self.marks.iter().any(|mark| mark.passage() == key && !(is_past && mark.drawn.is_some())) {
                        self.changed.push(root);
                        matters = true;
                    }
                }
                // A passage may have come or gone.
                None => matters |= record.type_() == "childList",
            }
        }
        if matters {
            self.refresh_soon.request();
        }
    }

    fn refresh(&mut self, notes_changed: bool) {
        let changed = std::mem::take(&mut self.changed);
        let mut redrawn = self.drop_disturbed(&changed);
        redrawn.extend(self.draw_missing());
        if notes_changed || !redrawn.is_empty() {
            self.highlight();
            self.watch_sizes();
            self.frontiers = Frontier::all(self.drawn());
        }
        self.place_badges(&[redrawn, changed].concat());
        self.arrive();
    }

    /// Gives the passages that lost a mark.
    fn drop_disturbed(&mut self, changed: &[HtmlElement]) -> Vec<HtmlElement> {
        let is_disturbed =
            |drawn: &mut Drawn| !drawn.is_in_page() || changed.contains(&drawn.root) && !drawn.is_intact();
        let mut roots = Vec::new();
        for mark in &mut self.marks {
            mark.missed.retain(|root| root.is_connected() && !changed.contains(root));
            roots.extend(mark.drawn.take_if(is_disturbed).map(|drawn| drawn.root));
        }
        roots.dedup();
        roots
    }

    /// Gives the passages that gained a mark.
    fn draw_missing(&mut self) -> Vec<HtmlElement> {
        let Some(page) = document().body().filter(|_| self.marks.iter().any(|mark| mark.drawn.is_none())) else {
            return Vec::new();
        };
        let mut roots = dom::find_all(&page, passage::SELECTOR);
        roots.retain(|root| {
            let key = root.get_attribute("data-passage").unwrap_or_default();
            let (mut whole, mut gained) = (None, false);
            for mark in self.marks.iter_mut().filter(|mark| mark.passage() == key && mark.may_be_in(root)) {
                let note = mark.wanted.note.clone();
                if matches!(note.source, Source::Diff { .. } | Source::Pdf { .. }) {
                    let passage = excerpt::read_for(root, &note.source);
                    mark.draw(root, &passage);
                    self.notes.follow_in_pdf(&note, root, &passage, mark.drawn.is_some());
                } else {
                    mark.draw(root, whole.get_or_insert_with(|| Passage::read(root)));
                }
                gained |= mark.drawn.is_some();
            }
            gained
        });
        roots
    }

    fn drawn(&self) -> impl Iterator<Item = &Drawn> {
        self.marks.iter().filter_map(|mark| mark.drawn.as_ref())
    }

    fn range_of(&self, id: &str) -> Option<Range> {
        Some(self.marks.iter().find(|mark| mark.wanted.note.id == id)?.drawn.as_ref()?.range.clone())
    }

    fn highlight(&self) {
        let card = self.notes.card.get_untracked().map(|card| card.note);
        let in_card = |wanted: &Wanted| card.as_ref().is_some_and(|note| note.id == wanted.note.id);
        let paint = |name, priority, applies: &dyn Fn(&Wanted) -> bool| {
            let drawn = self.marks.iter().filter(|mark| applies(&mark.wanted)).filter_map(|mark| mark.drawn.as_ref());
            highlight::paint(name, priority, drawn.flat_map(|drawn| &drawn.painted));
        };
        paint(SAVED, 1, &|wanted| wanted.number.is_some() || in_card(wanted));
        paint(UNFINISHED, 1, &|wanted| wanted.has_badge && wanted.number.is_none());
        paint(ACTIVE, 2, &|wanted| !wanted.has_badge || in_card(wanted));
        self.quoted.set(card.and_then(|note| self.range_of(&note.id)));
    }

    fn watch_sizes(&mut self) {
        let mut measured: Vec<Element> = Vec::new();
        for drawn in self.drawn() {
            for element in drawn.badge.iter().flat_map(|badge| [&badge.host, &drawn.root]) {
                if !measured.contains(element) {
                    measured.push(element.clone());
                }
            }
        }
        self.measured.iter().filter(|old| !measured.contains(old)).for_each(|old| self.sizes.unwatch(old));
        measured.iter().filter(|new| !self.measured.contains(new)).for_each(|new| self.sizes.watch(new));
        self.measured = measured;
    }

    fn follow_resize(&mut self) {
        let moved = self.frontiers.iter_mut().filter_map(|last| last.has_moved().then(|| last.root.clone()));
        let moved: Vec<_> = moved.collect();
        self.place_badges(&moved);
    }

    fn place_badges(&self, roots: &[HtmlElement]) {
        let drawn = self.drawn().filter(|drawn| roots.contains(&drawn.root));
        badges::place(&drawn.filter_map(|drawn| Some((drawn.badge.as_ref()?, &drawn.range))).collect::<Vec<_>>());
    }

    /// Ends a jump, once its passage is there.
    fn arrive(&mut self) {
        let Some(id) = self.notes.visit.try_get_untracked().flatten().map(|note| note.id.clone()) else { return };
        let Some(range) = self.range_of(&id) else { return };
        if self.flash.as_ref().is_none_or(|(flashed, _)| *flashed != id) {
            geometry::scroll_to(&range);
            let notes = self.notes;
            self.flash = Some((id.clone(), Timeout::new(FLASH_MS, move || notes.end_visit(&id))));
        }
    }
}

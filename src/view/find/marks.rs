//! Paints the matches in mounted turns, and brings the current one into view.

use std::cell::Cell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::{Element, HtmlElement, Range};

use crate::browser::frame::next_frame;
use crate::browser::observe::ContentWatcher;
use crate::browser::passage::Passage;
use crate::browser::{dom, geometry, highlight, keep, reading};
use crate::model::find::{Match, occurrences};
use crate::model::offsets::ByteOffset;
use crate::state::conversation::Conversation;
use crate::state::find::Find;
use crate::state::viewport::{Position, Viewport};

const ALL: &str = "margin-find";
const CURRENT: &str = "margin-find-current";
/// Above the notes' highlights.
const PRIORITY: i32 = 10;
/// The most matches painted in one passage, around the current one. One letter can match a long output endlessly.
const MOST_PAINTED: usize = 400;
/// How often a transcript that keeps changing is painted again.
const REPAINT_MS: u32 = 80;
/// A match this close to the top edge would lie under the find bar.
const CLEARANCE: f64 = 80.0;
/// A message's notes are outside its passage, but their comments are searched with it.
const NOT_OWN_WORDS: &str = "[data-skip]:not(.sent-notes), .note-entry > :not(.note-comment), button, form";

pub fn paint_matches(find: Find) {
    let conversation = Conversation::get();
    let viewport = conversation.viewport;
    let is_due = Rc::new(Cell::new(false));
    let paint_soon = move || {
        if !is_due.replace(true) {
            let is_due = is_due.clone();
            let repaint = move || {
                is_due.set(false);
                paint(find, viewport);
            };
            Timeout::new(REPAINT_MS, repaint).forget();
        }
    };
    let on_change = paint_soon.clone();
    keep(viewport.element().map(|transcript| ContentWatcher::new(&transcript, move |_| on_change())));
    Effect::new(move || {
        find.tally.track();
        paint_soon();
    });
    Effect::new(move || {
        let current = find.current.get();
        spawn_local(async move {
            if let Some(current) = current {
                show(find, conversation, current).await;
            }
            paint(find, viewport);
        });
    });
    on_cleanup(|| [ALL, CURRENT].into_iter().for_each(highlight::clear));
}

pub fn current_range(find: Find, viewport: Viewport) -> Option<Range> {
    let Match { turn, key, nth } = find.current.try_get_untracked()??;
    Found::in_passage(viewport.section(turn)?.as_ref(), &key, &find.query.get_untracked())?.range(nth)
}

fn message(section: &Element, key: &str) -> Option<HtmlElement> {
    dom::find(section, &dom::with_attribute("data-message", key))
}

struct Found {
    passage: Passage,
    spans: Vec<std::ops::Range<usize>>,
}

impl Found {
    fn in_passage(section: &Element, key: &str, query: &str) -> Option<Self> {
        let passage = match message(section, key) {
            Some(message) => Passage::read_without(&message, NOT_OWN_WORDS),
            None => Passage::read(dom::find(section, &dom::with_attribute("data-passage", key))?.as_ref()),
        };
        Some(Self { spans: occurrences(passage.text(), query), passage })
    }

    /// The last match stands in for any that the page does not show.
    fn range(&self, nth: usize) -> Option<Range> {
        let span = self.spans.get(nth).or(self.spans.last())?;
        self.passage.range(ByteOffset(span.start)..ByteOffset(span.end))
    }
}

fn paint(find: Find, viewport: Viewport) -> Option<()> {
    find.open.try_get_untracked()?.then_some(())?;
    let (query, current) = (find.query.get_untracked(), find.current.get_untracked());
    let (mut all, mut current_range) = (Vec::new(), None);
    for section in dom::find_all(viewport.element()?.as_ref(), "[data-turn]") {
        for (key, _) in find.counts_in(reading::turn_of(&section)?) {
            let Some(found) = Found::in_passage(&section, &key, &query) else { continue };
            let nth = current.as_ref().filter(|current| current.key == key).map(|current| current.nth);
            let first = nth.unwrap_or_default().saturating_sub(MOST_PAINTED / 2);
            all.extend((first..found.spans.len()).take(MOST_PAINTED).filter_map(|nth| found.range(nth)));
            current_range = current_range.or_else(|| found.range(nth?));
        }
    }
    highlight::paint(ALL, PRIORITY, &all);
    highlight::paint(CURRENT, PRIORITY + 1, &current_range);
    Some(())
}

async fn show(find: Find, conversation: Conversation, current: Match) -> Option<()> {
    let (viewport, Match { turn, key, .. }) = (conversation.viewport, current.clone());
    let frame = geometry::bounds(viewport.element()?.as_ref());
    let expected = find.counts_in(turn).into_iter().find(|(counted, _)| *counted == key)?.1;
    let is_whole = || {
        let found =
            viewport.section(turn).and_then(|section| Found::in_passage(&section, &key, &find.query.get_untracked()));
        found.is_some_and(|found| found.spans.len() >= expected)
    };
    let shown = current_range(find, viewport).and_then(|range| geometry::visible_part(&range));
    if shown.is_some_and(|shown| shown.top > frame.top + CLEARANCE && shown.bottom < frame.bottom - 1.0) && is_whole() {
        return None;
    }
    let is_current = || (find.current.try_get_untracked()?? == current).then_some(());
    let section = viewport.reveal(turn, None).await.filter(|_| is_current().is_some())?;
    if !is_whole() {
        match message(&section, &key) {
            Some(message) => {
                conversation.folds.set(&key, true);
                dom::find(&message, ".sent-notes > li > button").inspect(|more| more.click());
            }
            None => drop(viewport.reveal(turn, Some(&key)).await?),
        }
        next_frame().await;
        is_current()?;
    }
    let range = current_range(find, viewport)?;
    for details in geometry::ancestors(&range).filter(|element| element.local_name() == "details") {
        let _ = details.set_attribute("open", "");
    }
    let folded_note = dom::closest(&range.start_container().ok()?, ".note-entry:not([data-unfolded])");
    if let Some(unfold) = folded_note.and_then(|note| dom::find(&note, "[aria-expanded]")) {
        unfold.click();
        next_frame().await;
    }
    geometry::scroll_to(&range);
    // As a goal, the match stays put while the turns around it load.
    let below_turn = geometry::extent(&range)?.top - reading::top(viewport.section(turn)?.as_ref());
    viewport.go_to(Position { turn, offset: below_turn - (frame.bottom - frame.top) / 3.0 });
    Some(())
}

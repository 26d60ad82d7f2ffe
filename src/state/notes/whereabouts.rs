//! Where a quote comes from, and going back there.

use std::sync::Arc;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::HtmlElement;

use super::{Entry, Notes, Panel};
use crate::browser::dom;
use crate::browser::excerpt::Excerpt;
use crate::browser::passage::{Passage, number};
use crate::i18n::notes as words;
use crate::model::documents::path;
use crate::model::notes::{Anchor, Note, Part, PendingNote, Place, Source, is_removed, likeliest_row, part_at};
use crate::model::transcript::turn_holding;
use crate::state::toasts;

/// A quote that has not been drawn by now is not scrolled to, as the reader will have moved on.
const VISIT_MS: u32 = 6_000;

impl Notes {
    pub(super) fn origin_of(self, excerpt: &Excerpt) -> Option<(Source, Place)> {
        let root = &excerpt.root;
        let place = Place {
            passage: root.get_attribute("data-passage")?,
            seq: number(root, "data-changes"),
            rendered: root.has_attribute("data-rendered"),
            anchor: excerpt.anchor()?,
        };
        if let Some(source) = excerpt.document() {
            return Some((source, place));
        }
        let turns = self.conversation.turns.read_untracked();
        // A plan under review is drawn outside the turn that waits for it.
        let turn = match dom::closest(root, "[data-turn]") {
            Some(section) => turn_holding(&turns, number(&section, "data-turn")?),
            None => turns.last(),
        }?;
        let part = self.conversation.peek_log(|log| part_at(&place.passage, log, turn));
        let source = Source::Turn { part, number: turn.number.map(|number| number as u32) };
        Some((source, Place { seq: Some(turn.seq), ..place }))
    }

    /// Keeps a note's turn mounted and still for as long as the current owner lives.
    pub fn keep_in_place(self, note: &PendingNote) {
        if let (Source::Turn { .. }, Some(turn)) = (&note.source, note.place.as_ref().and_then(|place| place.seq)) {
            self.conversation.viewport.pin(turn);
            self.stop_following();
        }
    }

    /// A reply that streams on must not carry away the passage being noted.
    pub fn stop_following(self) {
        if self.conversation.running.get_untracked() {
            self.conversation.viewport.hold_still();
        }
    }

    /// A message names only a source and a quote. Unless this browser sent it, the rest is worked out from those.
    pub(super) async fn place_of_sent(self, note: &Note) -> Option<Place> {
        let bare = |passage, seq| Place { passage, seq, rendered: false, anchor: Anchor::bare() };
        match (self.remembered_place(note), &note.source) {
            (Some(place), _) => Some(place),
            (None, Source::Turn { part, number }) => {
                let number = Some((*number)? as usize);
                let turns = self.conversation.turns.try_get_untracked()?;
                let turn = turns.iter().find(|turn| turn.number == number)?;
                self.conversation.load_turn(turn.seq).await.ok()?;
                let row = self.conversation.peek_log(|log| likeliest_row(*part, &note.quote, log, turn))?;
                Some(bare(row.to_string(), Some(turn.seq)))
            }
            (None, source) => {
                let path = path::locate(&self.conversation.cwd.try_get_untracked()?, source.path()?);
                Some(bare(format!("file:{path}"), None))
            }
        }
    }

    pub fn jump_to_pending(self, entry: &Entry) {
        self.panel.set(Panel::Closed);
        let PendingNote { quote, place, .. } = &*entry.note;
        let visit = self.blank(entry.source(), quote.clone(), place.clone());
        spawn_local(self.jump(visit));
    }

    pub fn jump_to_sent(self, note: Note) {
        spawn_local(async move {
            let place = self.place_of_sent(&note).await;
            self.jump(self.blank(note.source, note.quote, place)).await;
        });
    }

    async fn jump(self, mut visit: PendingNote) {
        let Some(turns) = self.conversation.turns.try_get_untracked() else { return };
        let Some(place) = &mut visit.place else { return toasts::message(words::not_found()) };
        if self.conversation.peek_log(|log| is_removed(place, log, &turns)) {
            return toasts::message(words::turn_removed());
        }
        match (&visit.source, place.seq) {
            (Source::Turn { part: Part::Plan, .. }, _) if is_mounted(place) => {}
            (Source::Turn { part, .. }, Some(turn)) => {
                if let Some(turn) = turn_holding(&turns, turn).filter(|_| *part == Part::Plan) {
                    let step = self.conversation.peek_log(|log| likeliest_row(*part, &visit.quote, log, turn));
                    place.passage = step.map_or_else(String::new, |step| step.to_string());
                }
                let shown = self.conversation.viewport.reveal(turn, Some(&place.passage)).await;
                // A retry replaces a reply under the same key.
                let lacks_quote =
                    |root: HtmlElement| place.anchor.locate(Passage::read(&root).text(), &visit.quote).is_none();
                if *part == Part::Reply && shown.is_some_and(lacks_quote) {
                    return toasts::message(words::not_found());
                }
            }
            (source, seq) => self.open_document(source, seq),
        }
        let id = visit.id.clone();
        self.visit.try_set(Some(Arc::new(visit)));
        TimeoutFuture::new(VISIT_MS).await;
        self.end_visit(&id);
    }

    pub fn end_visit(self, id: &str) {
        self.visit.try_maybe_update(|visit| (visit.take_if(|visit| visit.id == id).is_some(), ()));
    }
}

fn is_mounted(place: &Place) -> bool {
    dom::find_in_page(&dom::with_attribute("data-passage", &place.passage)).is_some()
}

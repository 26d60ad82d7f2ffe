//! Find in the conversation: loads the whole history and searches it in slices, between frames.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::conversation::Conversation;
use super::viewport::set_if_changed;
use crate::model::browse::Direction;
use crate::model::find::{self, Match, Search};
use crate::model::transcript::{self, Turn};
use crate::wire::{Failure, Seq};

const SLICE_MS: f64 = 6.0;
/// How often a reply that is still streaming is searched again.
const STREAM_PAUSE_MS: u32 = 250;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tally {
    /// How many matches come before the current one.
    pub position: Option<usize>,
    pub total: usize,
    /// Whether everything loaded has been searched for this query.
    pub is_settled: bool,
}

#[derive(Clone, Copy)]
pub struct Find {
    /// Set again, even while true, whenever the box should take the focus.
    pub open: RwSignal<bool>,
    pub query: RwSignal<String>,
    pub tally: RwSignal<Tally>,
    /// Notifies whenever the view should move to it.
    pub current: RwSignal<Option<Match>>,
    pub is_loading: RwSignal<bool>,
    pub failure: RwSignal<Option<Failure>>,
    conversation: Conversation,
    search: StoredValue<Search>,
    is_working: StoredValue<bool>,
    log_changed: StoredValue<bool>,
    awaits_stream: StoredValue<bool>,
}

impl Find {
    pub fn provide() {
        provide_context(Self {
            open: RwSignal::default(),
            query: RwSignal::default(),
            tally: RwSignal::default(),
            current: RwSignal::default(),
            is_loading: RwSignal::default(),
            failure: RwSignal::default(),
            conversation: Conversation::get(),
            search: StoredValue::default(),
            is_working: StoredValue::default(),
            log_changed: StoredValue::default(),
            awaits_stream: StoredValue::default(),
        });
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Keeps the search current until the calling owner is cleaned up, then frees its copy of the text.
    pub fn run(self) {
        let conversation = self.conversation;
        self.set_query(self.query.get_untracked());
        Effect::new(move || {
            // A reconnect can leave a new gap in the history.
            if conversation.live.get() {
                self.load_history();
            }
        });
        Effect::new(move || {
            conversation.turns.track();
            conversation.with_log(|_| ());
            self.reread();
        });
        Effect::new(move || {
            if conversation.with_live_log(|log| log.live().is_some()) && !self.awaits_stream.get_value() {
                self.awaits_stream.set_value(true);
                spawn_local(async move {
                    TimeoutFuture::new(STREAM_PAUSE_MS).await;
                    self.awaits_stream.try_set_value(false);
                    self.reread();
                });
            }
        });
        on_cleanup(move || drop(self.search.try_set_value(Search::default())));
    }

    pub fn load_history(self) {
        if self.is_loading.get_untracked() {
            return;
        }
        self.is_loading.set(true);
        self.failure.set(None);
        spawn_local(async move {
            let outcome = self.conversation.load_all().await;
            self.failure.try_set(outcome.err());
            self.is_loading.try_set(false);
        });
    }

    pub fn set_query(self, query: String) {
        let origin = self.conversation.viewport.top_turn.get_untracked().unwrap_or_default();
        self.search.write_value().set_query(&query, origin);
        self.query.set(query);
        self.tally.set(Tally::default());
        self.current.set(None);
        self.reread();
    }

    pub fn step(self, direction: Direction) {
        self.search.write_value().step(direction);
        self.publish(false);
        self.current.notify();
    }

    pub fn counts_in(self, turn: Seq) -> Vec<(String, usize)> {
        self.search.try_with_value(|search| search.counts_in(turn)).unwrap_or_default()
    }

    fn reread(self) {
        self.log_changed.try_set_value(true);
        if self.is_working.try_get_value() != Some(false) {
            return;
        }
        self.is_working.set_value(true);
        spawn_local(async move {
            while self.open.try_get_untracked() == Some(true) && !self.work_a_slice() {
                TimeoutFuture::new(0).await;
            }
            self.is_working.try_set_value(false);
        });
    }

    /// Says whether that finished the search.
    fn work_a_slice(self) -> bool {
        let deadline = js_sys::Date::now() + SLICE_MS;
        let turns = self.conversation.turns.get_untracked();
        let is_done = self.conversation.peek_log(|log| {
            let mut search = self.search.write_value();
            if std::mem::take(&mut *self.log_changed.write_value()) {
                search.set_turns(&find::revisions(log, &turns));
            }
            let mut folded: Option<(Seq, Turn)> = None;
            let mut read = |turn: Seq, index: usize| {
                if folded.as_ref().is_none_or(|(seq, _)| *seq != turn) {
                    folded = Some((turn, transcript::fold(log, transcript::turn_holding(&turns, turn)?.span())));
                }
                Some(find::passage(log, folded.as_ref()?.1.items.get(index)?))
            };
            search.work(&mut read, &mut || js_sys::Date::now() >= deadline)
        });
        self.publish(is_done);
        is_done
    }

    fn publish(self, is_done: bool) {
        let search = self.search.read_value();
        let is_settled = is_done || self.tally.get_untracked().is_settled;
        set_if_changed(self.tally, Tally { position: search.position(), total: search.total(), is_settled });
        set_if_changed(self.current, search.current().cloned());
    }
}

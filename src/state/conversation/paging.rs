//! Loading history, one page at a time.

use std::ops::Range;
use std::sync::Arc;

use futures::lock::Mutex;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::json;

use super::Conversation;
use crate::gateway;
use crate::model::transcript::TurnEntry;
use crate::state::viewport::set_if_changed;
use crate::wire::follow::Page;
use crate::wire::{Failure, Seq};

const TURNS_PER_PAGE: usize = 10;
const TURNS_PER_BULK_PAGE: usize = 50;
/// Bounds a page whose turns are very long. The rest of such a turn comes with the next page.
const MESSAGES_PER_PAGE: usize = 600;

#[derive(Clone, Copy)]
pub struct Paging {
    /// Why the last page did not arrive. Clearing it lets loading go on.
    pub failure: RwSignal<Option<Failure>>,
    one_at_a_time: StoredValue<Arc<Mutex<()>>>,
    /// Indexes of the turns to have loaded, most urgent first.
    wanted: StoredValue<[Range<usize>; 2]>,
    is_prefetching: StoredValue<bool>,
}

impl Paging {
    pub(super) fn new() -> Self {
        let (failure, one_at_a_time, wanted, is_prefetching) = Default::default();
        Self { failure, one_at_a_time, wanted, is_prefetching }
    }
}

impl Conversation {
    /// Loads the turn that holds `seq`, hidden or not.
    pub async fn load_turn(self, seq: Seq) -> Result<(), Failure> {
        let span = self.peek_log(|log| {
            let start = log.turns().range(..=seq).next_back().map_or(0, |(&start, _)| start);
            start..log.turns().range(seq.saturating_add(1)..).next().map_or(Seq::MAX, |(&next, _)| next)
        });
        self.load(span).await
    }

    pub async fn load(self, span: Range<Seq>) -> Result<(), Failure> {
        while self.load_page(&span, TURNS_PER_PAGE).await? {}
        Ok(())
    }

    /// Loads the whole history, newest first. [`Self::loaded_fraction`] tells how far it has come.
    pub async fn load_all(self) -> Result<(), Failure> {
        while self.load_page(&(0..Seq::MAX), TURNS_PER_BULK_PAGE).await? {}
        Ok(())
    }

    pub fn loaded_fraction(self) -> f64 {
        self.with_log(|log| log.loaded_fraction())
    }

    pub fn resume_paging(self) {
        self.paging.failure.set(None);
        let [shown, nearby] = self.paging.wanted.get_value();
        self.keep_loaded(shown, nearby);
    }

    /// Loads in the background the turns at these indexes, replacing any earlier wish.
    pub(in crate::state) fn keep_loaded(self, shown: Range<usize>, nearby: Range<usize>) {
        let paging = self.paging;
        paging.wanted.set_value([shown, nearby]);
        if paging.is_prefetching.get_value() || self.most_wanted().is_none() {
            return;
        }
        paging.is_prefetching.set_value(true);
        spawn_local(async move {
            while let Some(span) = self.most_wanted() {
                if let Err(failure) = self.load_page(&span, TURNS_PER_PAGE).await {
                    set_if_changed(paging.failure, Some(failure));
                }
            }
            paging.is_prefetching.try_set_value(false);
        });
    }

    fn most_wanted(self) -> Option<Range<Seq>> {
        if self.paging.failure.try_with_untracked(Option::is_some)? {
            return None;
        }
        let wanted = self.paging.wanted.try_get_value()?;
        self.turns.try_with_untracked(|turns| {
            let spans =
                wanted.into_iter().flat_map(Iterator::rev).filter_map(|index| turns.get(index)).map(TurnEntry::span);
            self.peek_log(|log| spans.into_iter().find(|span| log.next_page(span, 1).is_some()))
        })?
    }

    /// Fetches one page towards `span`. False if nothing was missing, or the conversation has been left.
    async fn load_page(self, span: &Range<Seq>, batch: usize) -> Result<bool, Failure> {
        let missing = || self.peek_log(|log| log.next_page(span, batch));
        let Some(lock) = missing().and(self.paging.one_at_a_time.try_get_value()) else { return Ok(false) };
        let _held = lock.lock().await;
        let Some(next) = missing() else { return Ok(false) };
        let request = json!({
            "address": self.address(),
            "throughSeq": next.before - 1,
            "beforeSeq": next.before,
            "maxMessages": MESSAGES_PER_PAGE,
            "turnWindow": { "minMessages": 1, "minTurns": next.turns },
        });
        let page = gateway::call_with("session/page", json!({ "request": request }), Page::parse).await?;
        self.log.try_update_value(|log| log.add_page(page, next.before));
        self.publish_now();
        Ok(true)
    }
}

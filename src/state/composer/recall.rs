//! Recall over the conversation's whole history, loading turns as it reaches them.

use std::collections::VecDeque;

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::unsent::Unsent;
use crate::i18n::failure;
use crate::model::composer::history::inputs;
use crate::model::composer::recall::{Direction, Lookup, lookup};
use crate::model::transcript::{hidden_by, outline, turn_holding};
use crate::state::conversation::Conversation;
use crate::wire::Seq;

#[derive(Clone, Copy)]
pub struct History {
    pub loading: RwSignal<bool>,
    /// Keys pressed and not yet acted on.
    steps: StoredValue<VecDeque<Direction>>,
    conversation: Conversation,
    unsent: &'static Unsent,
}

impl History {
    pub fn get() -> Self {
        expect_context()
    }

    pub(super) fn new(conversation: Conversation, unsent: &'static Unsent) -> Self {
        let history = Self { loading: RwSignal::new(false), steps: StoredValue::default(), conversation, unsent };
        Effect::new(move || {
            if conversation.ready.get() {
                untrack(|| history.advance(None));
            }
        });
        history
    }

    pub fn holds_unchanged_entry(self) -> bool {
        self.unsent.recall.read_untracked().is_unchanged(&self.unsent.typed.read_untracked().text)
    }

    pub fn step(self, direction: Direction) {
        self.steps.write_value().push_back(direction);
        if self.conversation.ready.get_untracked() && !self.loading.get_untracked() {
            self.advance(None);
        }
    }

    /// Forgets keys that wait for history, so that a slow load cannot overwrite what is typed after them.
    pub fn interrupt(self) {
        self.steps.write_value().clear();
    }

    fn advance(self, just_loaded: Option<Seq>) {
        while let Some(direction) = self.steps.with_value(|steps| steps.front().copied()) {
            let next = match untrack(|| self.find(direction)) {
                Lookup::Found(entry) => Some(entry),
                Lookup::End => None,
                Lookup::Unloaded(turn) if just_loaded == Some(turn) => return self.interrupt(),
                Lookup::Unloaded(turn) => return self.load(turn),
            };
            self.steps.write_value().pop_front();
            let typed = self.unsent.recall.write().step(direction, next, &self.unsent.typed.read_untracked());
            if let Some(mut typed) = typed {
                let is_gone = |seq| self.conversation.peek_log(|log| hidden_by(log, seq).is_some());
                self.unsent.recall.write().rescue(&is_gone, &mut typed);
                self.unsent.typed.set(typed);
            }
        }
    }

    fn find(self, direction: Direction) -> Lookup {
        let from = self.unsent.recall.read().position();
        self.conversation.with_log(|log| {
            // Not the turns on show, which may be an older version's.
            let turns = outline(log, None);
            let starts: Vec<_> = turns.iter().map(|turn| turn.seq).collect();
            let loaded =
                |seq| turn_holding(&turns, seq).filter(|turn| turn.loaded).map(|turn| inputs(log, turn.span()));
            lookup(&starts, from, direction, &loaded)
        })
    }

    fn load(self, turn: Seq) {
        self.loading.set(true);
        let before = self.unsent.typed.get_untracked();
        spawn_local(async move {
            let loaded = self.conversation.load_turn(turn).await;
            if self.loading.try_set(false).is_some() {
                return;
            }
            if loaded.is_err() || *self.unsent.typed.read_untracked() != before {
                self.interrupt();
            }
            if let Err(cause) = loaded {
                self.unsent.problem.set(Some(failure::describe(&cause)));
            }
            self.advance(Some(turn));
        });
    }
}

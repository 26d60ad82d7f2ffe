//! What the reader has opened or closed. It lives here because turns are dropped as they scroll away.

use std::collections::BTreeMap;

use leptos::prelude::*;

use crate::wire::Seq;

#[derive(Clone, Copy, Default)]
pub struct Folds(RwSignal<BTreeMap<String, bool>>);

impl Folds {
    /// The key of the fold over a turn's steps. A row's fold uses the row's key.
    pub fn turn_key(turn: Seq) -> String {
        format!("turn:{turn}")
    }

    /// The key of the fold that clips a row's long output.
    pub fn whole_key(row: &str) -> String {
        format!("whole:{row}")
    }

    /// None until something sets it, so that each row picks its own default.
    pub fn is_open(self, key: &str) -> Option<bool> {
        self.0.try_with(|folds| folds.get(key).copied())?
    }

    pub fn opened(self) -> Vec<String> {
        let opened = |folds: &BTreeMap<String, bool>| {
            folds.iter().filter(|(_, open)| **open).map(|(key, _)| key.clone()).collect()
        };
        self.0.try_with_untracked(opened).unwrap_or_default()
    }

    pub fn set(self, key: &str, open: bool) {
        self.0.try_update(|folds| folds.insert(key.into(), open));
    }
}

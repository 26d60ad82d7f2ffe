//! The files that a turn changed. The host forgets them when it restarts, and then these give `None`.

use std::sync::Arc;

use leptos::prelude::*;

use super::Documents;
use crate::gateway::{Failure, files};
use crate::wire::files::{ChangeSummary, FileDiff};

fn unless_forgotten<T>(answer: Result<T, Failure>) -> Result<Option<T>, Failure> {
    match answer {
        Err(Failure::Missing) => Ok(None),
        answer => answer.map(Some),
    }
}

impl Documents {
    /// The answer of [`Self::summary`], if it has come before. A card that scrolls back in has its height at once.
    pub fn known_summary(self, seq: u64) -> Option<Option<Arc<ChangeSummary>>> {
        self.summaries.try_with_value(|summaries| summaries.get(&seq).cloned()).flatten()
    }

    pub async fn summary(self, seq: u64) -> Result<Option<Arc<ChangeSummary>>, Failure> {
        if let Some(known) = self.known_summary(seq) {
            return Ok(known);
        }
        let summary = unless_forgotten(files::summary(&self.session(), seq).await)?.map(Arc::new);
        self.summaries.try_update_value(|summaries| summaries.insert(seq, summary.clone()));
        Ok(summary)
    }

    pub async fn diff(self, seq: u64, path: &str) -> Result<Option<FileDiff>, Failure> {
        let summary = self.summary(seq).await?;
        match summary.and_then(|summary| self.index_in(&summary, path)) {
            Some(index) => unless_forgotten(files::diff(&self.session(), seq, index).await),
            None => Ok(None),
        }
    }

    pub fn index_in(self, summary: &ChangeSummary, path: &str) -> Option<usize> {
        summary.files.iter().position(|file| self.locate(&file.path) == path)
    }
}

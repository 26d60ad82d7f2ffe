//! The list of visible turns, loaded or not.

use std::ops::Range;
use std::sync::Arc;

use super::fold;
use crate::model::log::Log;
use crate::wire::Seq;
use crate::wire::follow::Cut;

/// A turn and whatever follows it up to the next, or rows that belong to no turn: those before the first one,
/// and an edit not yet delivered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TurnEntry {
    pub seq: Seq,
    /// The first seq that is not part of it. The last entry has no end yet, and holds `Seq::MAX`.
    pub end: Seq,
    /// Counts visible turns from 1. Rows outside a turn have none.
    pub number: Option<usize>,
    pub prompt: Arc<str>,
    pub response: Arc<str>,
    pub loaded: bool,
}

impl TurnEntry {
    pub fn span(&self) -> Range<Seq> {
        self.seq..self.end
    }
}

/// The visible turns now, or as they stood just before the cut at `as_of`.
pub fn outline(log: &Log, as_of: Option<Seq>) -> Vec<TurnEntry> {
    let limit = as_of.unwrap_or(Seq::MAX);
    let mut starts: Vec<Seq> = [0].iter().chain(log.turns().keys()).chain(log.cuts().keys()).copied().collect();
    starts.sort_unstable();
    starts.dedup();
    starts.retain(|&seq| seq < limit);

    // Walking back from the end, a cut is met before all that it hides.
    let (mut end, mut entries) = (limit, Vec::new());
    for &seq in starts.iter().rev() {
        if seq < end {
            let preview = log.turns().get(&seq);
            let (prompt, response) =
                preview.map(|turn| (turn.prompt.clone(), turn.response.clone())).unwrap_or_default();
            let entry = TurnEntry {
                seq,
                end,
                number: preview.map(|_| 0),
                prompt,
                response,
                loaded: log.is_loaded(&(seq..end)),
            };
            let undelivered = log.cuts().get(&seq).is_some_and(|cut| cut.delivered_seq.is_none());
            if preview.is_some() || undelivered || !fold(log, entry.span()).items.is_empty() {
                entries.push(entry);
            }
        }
        end = end.min(log.cuts().get(&seq).map_or(seq, |cut| cut.from_seq.min(seq)));
    }
    entries.reverse();
    for (index, number) in entries.iter_mut().filter_map(|entry| entry.number.as_mut()).enumerate() {
        *number = index + 1;
    }
    entries
}

/// The visible turn that holds an event.
pub fn turn_holding(turns: &[TurnEntry], seq: Seq) -> Option<&TurnEntry> {
    turns.get(turns.partition_point(|turn| turn.end <= seq)).filter(|turn| turn.seq <= seq)
}

/// The first edit that removed an event.
pub fn hidden_by(log: &Log, seq: Seq) -> Option<&Cut> {
    log.cuts().values().find(|cut| (cut.from_seq..cut.seq).contains(&seq))
}

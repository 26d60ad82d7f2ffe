use std::ops::Range;

use crate::wire::Seq;

/// Which seqs have been loaded: sorted ranges that never touch.
#[derive(Default)]
pub struct Coverage(Vec<Range<Seq>>);

impl Coverage {
    pub fn add(&mut self, new: Range<Seq>) {
        if new.is_empty() {
            return;
        }
        let touching =
            self.0.partition_point(|old| old.end < new.start)..self.0.partition_point(|old| old.start <= new.end);
        let merged =
            self.0[touching.clone()].iter().fold(new, |all, old| all.start.min(old.start)..all.end.max(old.end));
        self.0.splice(touching, [merged]);
    }

    pub fn forget_from(&mut self, seq: Seq) {
        self.0.retain_mut(|range| {
            range.end = range.end.min(seq);
            !range.is_empty()
        });
    }

    pub fn count(&self, span: &Range<Seq>) -> u64 {
        self.0.iter().map(|range| range.end.min(span.end).saturating_sub(range.start.max(span.start))).sum()
    }

    /// The whole of the latest gap that overlaps `span`.
    pub fn last_gap(&self, span: &Range<Seq>, end: Seq) -> Option<Range<Seq>> {
        let starts = self.0.iter().rev().map(|range| range.end).chain([0]);
        let ends = [end].into_iter().chain(self.0.iter().rev().map(|range| range.start));
        starts.zip(ends).map(|(start, end)| start..end).find(|gap| gap.start.max(span.start) < gap.end.min(span.end))
    }
}

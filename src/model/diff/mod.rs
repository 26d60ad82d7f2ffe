//! Two versions of a text as numbered rows.
//!
//! Within a change, removed rows come before added ones. Rows never hold a line ending or a BOM. Building a diff takes
//! time in proportion to its text; words are compared only for the rows asked about.

mod matching;
#[cfg(test)]
mod tests;
mod words;

use std::ops::Range;

use crate::wire::files::Hunk;

const CONTEXT_LINES: usize = 3;
/// How many lines further an edited line is looked for, when a change adds or removes lines too.
const PARTNER_REACH: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Old,
    New,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Same,
    Removed,
    Added,
    /// Stands for unchanged lines that are left out.
    Gap,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub change: Change,
    pub text: String,
    /// The line in each version, from 1. On a side that lacks this row, the line that comes next there.
    pub old: usize,
    pub new: usize,
    /// The row holding the other version of this line.
    partner: Option<usize>,
}

impl Row {
    fn new(change: Change, text: &str, old: usize, new: usize) -> Self {
        Self { change, text: text.to_owned(), old, new, partner: None }
    }

    /// The version this row is counted in, and its line there.
    pub fn place(&self) -> (Side, usize) {
        if self.change == Change::Removed { (Side::Old, self.old) } else { (Side::New, self.new) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub added: usize,
    pub removed: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diff {
    rows: Vec<Row>,
    numbered: bool,
}

impl Diff {
    /// The changes from `old` to `new`, with a few lines of context around each.
    pub fn between(old: &str, new: &str) -> Self {
        let (old, new) = (lines(old), lines(new));
        let mut rows = Vec::new();
        let (mut at_old, mut at_new) = (0, 0);
        for (kept_old, kept_new) in matching::shared(&old, &new).into_iter().chain([(old.len(), new.len())]) {
            rows.extend((at_old..kept_old).map(|at| Row::new(Change::Removed, old[at], at + 1, at_new + 1)));
            rows.extend((at_new..kept_new).map(|at| Row::new(Change::Added, new[at], kept_old + 1, at + 1)));
            (at_old, at_new) = (kept_old + 1, kept_new + 1);
            rows.extend(new.get(kept_new).map(|text| Row::new(Change::Same, text, at_old, at_new)));
        }
        Self::paired(near_changes(rows))
    }

    pub fn from_hunks(hunks: &[Hunk]) -> Self {
        let mut rows = Vec::new();
        for hunk in hunks {
            let (mut old, mut new) = (hunk.old_start.max(1), hunk.new_start.max(1));
            if !rows.is_empty() {
                rows.push(Row::new(Change::Gap, "", old, new));
            }
            for line in &hunk.lines {
                let (change, text) = match line.split_at_checked(1) {
                    Some(("-", text)) => (Change::Removed, text),
                    Some(("+", text)) => (Change::Added, text),
                    Some((" ", text)) => (Change::Same, text),
                    _ => continue,
                };
                rows.push(Row::new(change, text.trim_start_matches(BOM).trim_end_matches('\r'), old, new));
                old = old.saturating_add(usize::from(change != Change::Added));
                new = new.saturating_add(usize::from(change != Change::Removed));
            }
        }
        Self::paired(rows)
    }

    /// For a diff that replaces a whole file: what really changed in it.
    pub fn refined(&self) -> Self {
        let text = |change| -> String {
            self.rows.iter().filter(|row| row.change == change).flat_map(|row| [&row.text, "\n"]).collect()
        };
        Self::between(&text(Change::Removed), &text(Change::Added))
    }

    /// Every line of `text`, none of them changed: what a listing shows.
    pub fn unchanged(text: &str) -> Self {
        let rows = lines(text).into_iter().zip(1..).map(|(text, line)| Row::new(Change::Same, text, line, line));
        Self { rows: rows.collect(), numbered: true }
    }

    /// Several parts of one file, with a gap between each two.
    pub fn join(parts: Vec<Diff>) -> Self {
        let numbered = parts.iter().all(|part| part.numbered);
        let mut rows = Vec::new();
        for part in parts {
            if let Some(first) = part.rows.first()
                && !rows.is_empty()
            {
                rows.push(Row::new(Change::Gap, "", first.old, first.new));
            }
            let shift = rows.len();
            rows.extend(part.rows.into_iter().map(|row| Row { partner: row.partner.map(|at| at + shift), ..row }));
        }
        Self { rows, numbered }
    }

    /// For an excerpt whose first line is `line` of its file.
    pub fn starting_at(mut self, line: usize) -> Self {
        let shift = line.saturating_sub(1);
        for row in &mut self.rows {
            (row.old, row.new) = (row.old.saturating_add(shift), row.new.saturating_add(shift));
        }
        self
    }

    /// For an excerpt whose place in its file is unknown: no numbers are better than wrong ones.
    pub fn unnumbered(self) -> Self {
        Self { numbered: false, ..self }
    }

    pub fn is_numbered(&self) -> bool {
        self.numbered
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn counts(&self) -> Counts {
        let count = |change| self.rows.iter().filter(|row| row.change == change).count();
        Counts { added: count(Change::Added), removed: count(Change::Removed) }
    }

    /// The byte ranges of the row at `index` that its other version lacks.
    pub fn changed_words(&self, index: usize) -> Vec<Range<usize>> {
        let Some(row @ Row { partner: Some(partner), .. }) = self.rows.get(index) else { return Vec::new() };
        let (old, new) = (&self.rows[index.min(*partner)], &self.rows[index.max(*partner)]);
        let [removed, added] = words::changed(&old.text, &new.text);
        if row.change == Change::Removed { removed } else { added }
    }

    /// The rows to draw left and right on each line of a side-by-side view. An unchanged row is on both sides.
    pub fn side_by_side(&self) -> Vec<[Option<usize>; 2]> {
        let mut lines = Vec::new();
        let mut next = 0;
        for (mut removed, mut added) in changes(&self.rows) {
            lines.extend((next..removed.start).map(|same| [Some(same); 2]));
            next = added.end;
            while !removed.is_empty() || !added.is_empty() {
                let alone = |rows: &Range<usize>| !rows.is_empty() && self.rows[rows.start].partner.is_none();
                // A row with a partner waits until the rows before that partner are placed.
                let (left, right) = match (alone(&removed), alone(&added)) {
                    (false, false) => (true, true),
                    sides => sides,
                };
                lines.push([left.then(|| removed.next()).flatten(), right.then(|| added.next()).flatten()]);
            }
        }
        lines.extend((next..self.rows.len()).map(|same| [Some(same); 2]));
        lines
    }

    /// Gives each line on the shorter side of a change the most alike of the lines it could have become.
    fn paired(mut rows: Vec<Row>) -> Self {
        for (removed, added) in changes(&rows) {
            let (fewer, mut more) = if removed.len() <= added.len() { (removed, added) } else { (added, removed) };
            for index in fewer.clone() {
                let spare = (more.len() - (fewer.end - index)).min(PARTNER_REACH);
                let candidates = (more.start..=more.start + spare).rev();
                let likeness = |&other: &usize| words::likeness(&rows[index].text, &rows[other].text);
                let partner = candidates.max_by_key(likeness).unwrap_or(more.start);
                (rows[index].partner, rows[partner].partner) = (Some(partner), Some(index));
                more.start = partner + 1;
            }
        }
        Self { rows, numbered: true }
    }
}

/// Where `line` of `old` is in `new`. A line that is gone gives the one now in its place.
pub fn follow_line(old: &str, new: &str, line: usize) -> usize {
    let new = lines(new);
    let pairs = matching::shared(&lines(old), &new);
    let index = line.saturating_sub(1);
    let after = pairs.partition_point(|pair| pair.0 < index);
    let (old_start, new_start) = after.checked_sub(1).map_or((0, 0), |at| (pairs[at].0 + 1, pairs[at].1 + 1));
    let followed = match pairs.get(after) {
        Some(&(kept, now)) if kept == index => now,
        next => {
            new_start.saturating_add(index - old_start).min(next.map_or(new.len().saturating_sub(1), |pair| pair.1))
        }
    };
    followed + 1
}

const BOM: char = '\u{feff}';

fn lines(text: &str) -> Vec<&str> {
    text.trim_start_matches(BOM).lines().map(|line| line.trim_end_matches('\r')).collect()
}

/// Each run of removed rows with the added rows after it. Either may be empty.
fn changes(rows: &[Row]) -> Vec<(Range<usize>, Range<usize>)> {
    let run = |from: usize, change| from..from + rows[from..].iter().take_while(|row| row.change == change).count();
    let mut changes = Vec::new();
    let mut at = 0;
    while at < rows.len() {
        let removed = run(at, Change::Removed);
        let added = run(removed.end, Change::Added);
        if added.end == at {
            at += 1;
        } else {
            at = added.end;
            changes.push((removed, added));
        }
    }
    changes
}

/// Drops the rows far from any change, leaving a gap where that parts two changes.
fn near_changes(rows: Vec<Row>) -> Vec<Row> {
    let mut near = vec![false; rows.len()];
    for (removed, added) in changes(&rows) {
        near[removed.start.saturating_sub(CONTEXT_LINES)..(added.end + CONTEXT_LINES).min(rows.len())].fill(true);
    }
    let mut kept = Vec::new();
    let mut skipped = false;
    for (row, near) in rows.into_iter().zip(near) {
        if near {
            if skipped && !kept.is_empty() {
                kept.push(Row::new(Change::Gap, "", row.old, row.new));
            }
            kept.push(row);
        }
        skipped = !near;
    }
    kept
}

//! Which pieces two sequences share, in bounded time.
//!
//! Myers' algorithm is quadratic at worst, and the clock that `similar` would stop it with does not exist in wasm.
//! So work is counted instead: a stretch too costly to compare exactly is cut at pieces that occur once on each
//! side, and whatever is still too costly counts as replaced.

use std::collections::HashMap;
use std::convert::Infallible;
use std::ops::Range;

use similar::algorithms::{DiffHook, myers};

/// Worst-case steps of one comparison: some tens of milliseconds.
const WORK_LIMIT: usize = 4_000_000;

/// The index pairs of the pieces kept from `old` to `new`, rising on both sides.
pub fn shared(old: &[&str], new: &[&str]) -> Vec<(usize, usize)> {
    let mut ids = HashMap::new();
    let [old, new] = [old, new].map(|pieces| {
        let id_of = |piece| {
            let unused = ids.len();
            *ids.entry(piece).or_insert(unused)
        };
        pieces.iter().copied().map(id_of).collect::<Vec<usize>>()
    });
    let mut matcher = Matcher { old: &old, new: &new, work_left: WORK_LIMIT, pairs: Vec::new() };
    if cost(old.len(), new.len()) > WORK_LIMIT {
        let mut from = (0, 0);
        for anchor in longest_rising(&unique_pairs(&old, &new, ids.len())) {
            matcher.compare(from.0..anchor.0, from.1..anchor.1);
            matcher.pairs.push(anchor);
            from = (anchor.0 + 1, anchor.1 + 1);
        }
        matcher.compare(from.0..old.len(), from.1..new.len());
    } else {
        matcher.compare(0..old.len(), 0..new.len());
    }
    matcher.pairs
}

fn cost(old: usize, new: usize) -> usize {
    let half = (old + new) / 2;
    half.saturating_mul(half)
}

struct Matcher<'a> {
    old: &'a [usize],
    new: &'a [usize],
    work_left: usize,
    pairs: Vec<(usize, usize)>,
}

impl Matcher<'_> {
    fn compare(&mut self, old: Range<usize>, new: Range<usize>) {
        let (old_ids, new_ids) = (self.old, self.new);
        let same = |&(left, right): &(usize, usize)| old_ids[left] == new_ids[right];
        let head = old.clone().zip(new.clone()).take_while(same).count();
        self.keep(old.start, new.start, head);
        let (old, new) = (old.start + head..old.end, new.start + head..new.end);
        let tail = old.clone().rev().zip(new.clone().rev()).take_while(same).count();
        let (old, new) = (old.start..old.end - tail, new.start..new.end - tail);
        if !old.is_empty()
            && !new.is_empty()
            && let Some(left) = self.work_left.checked_sub(cost(old.len(), new.len()))
        {
            self.work_left = left;
            let Ok(()) = myers::diff(self, old_ids, old.clone(), new_ids, new.clone());
        }
        self.keep(old.end, new.end, tail);
    }

    fn keep(&mut self, old: usize, new: usize, count: usize) {
        self.pairs.extend((old..old + count).zip(new..));
    }
}

impl DiffHook for Matcher<'_> {
    type Error = Infallible;

    fn equal(&mut self, old: usize, new: usize, count: usize) -> Result<(), Infallible> {
        self.keep(old, new, count);
        Ok(())
    }
}

/// Where each id that occurs exactly once on both sides is, in the order of `old`.
fn unique_pairs(old: &[usize], new: &[usize], distinct: usize) -> Vec<(usize, usize)> {
    let mut in_old = vec![0_usize; distinct];
    let mut in_new = vec![(0_usize, 0); distinct];
    for &id in old {
        in_old[id] += 1;
    }
    for (index, &id) in new.iter().enumerate() {
        in_new[id] = (in_new[id].0 + 1, index);
    }
    let unique = old.iter().enumerate().filter(|&(_, &id)| in_old[id] == 1 && in_new[id].0 == 1);
    unique.map(|(index, &id)| (index, in_new[id].1)).collect()
}

/// The most pairs that also rise on the new side, so that one moved line does not misalign the rest.
fn longest_rising(pairs: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let mut run_ends: Vec<usize> = Vec::new();
    let mut previous = Vec::with_capacity(pairs.len());
    for (index, pair) in pairs.iter().enumerate() {
        let length = run_ends.partition_point(|&end| pairs[end].1 < pair.1);
        previous.push(length.checked_sub(1).map(|shorter| run_ends[shorter]));
        match run_ends.get_mut(length) {
            Some(end) => *end = index,
            None => run_ends.push(index),
        }
    }
    let backwards = std::iter::successors(run_ends.last().copied(), |&index| previous[index]);
    let mut run: Vec<_> = backwards.map(|index| pairs[index]).collect();
    run.reverse();
    run
}

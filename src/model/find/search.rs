//! The matches found so far, and which one the reader is on.

use super::comparable;
use crate::model::browse::Direction;
use crate::model::log::Stamp;

pub struct Passage {
    pub key: String,
    pub text: String,
}

/// Named by its place, so it stays the same match while older history arrives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub turn: u64,
    pub key: String,
    /// Which occurrence in the passage, from 0.
    pub nth: usize,
}

/// Differs whenever a turn's text may: its stamp, and how much of it is still being streamed.
pub type Revision = (Stamp, usize);

#[derive(Default)]
struct Turn {
    seq: u64,
    revision: Revision,
    /// Each with its number of matches. They are replaced one by one, so the count holds still while a turn is reread.
    passages: Vec<(Passage, usize)>,
    /// Whether `passages` holds this revision's text.
    read: bool,
    /// The next passage to search, or `None` when the turn is done.
    next: Option<usize>,
}

impl Turn {
    fn search_next(&mut self, index: usize, query: &str, read: &mut dyn FnMut(u64, usize) -> Option<Passage>) {
        if !self.read {
            match read(self.seq, index) {
                Some(Passage { key, text }) => {
                    let fresh = (Passage { key, text: comparable(&text) }, 0);
                    match self.passages.get_mut(index) {
                        Some(old) => *old = fresh,
                        None => self.passages.push(fresh),
                    }
                }
                None => {
                    self.passages.truncate(index);
                    self.read = true;
                }
            }
        }
        self.next = self.passages.get_mut(index).map(|(passage, count)| {
            *count = passage.text.matches(query).count();
            index + 1
        });
    }

    fn hits(&self) -> impl DoubleEndedIterator<Item = (u64, &str, usize)> {
        let with_matches = self.passages.iter().filter(|(_, count)| *count > 0);
        with_matches.map(|(passage, count)| (self.seq, passage.key.as_str(), *count))
    }
}

#[derive(Default)]
pub struct Search {
    query: String,
    turns: Vec<Turn>,
    /// The turn where the reader was. The search spreads from it: down first, then up.
    origin: u64,
    current: Option<Match>,
}

impl Search {
    /// While one query is being typed its origin stays, wherever the matches of its first letters took the view.
    pub fn set_query(&mut self, query: &str, origin: u64) {
        let query = comparable(query);
        let refines = !self.query.is_empty() && (query.starts_with(&self.query) || self.query.starts_with(&query));
        if !refines {
            self.origin = origin;
        }
        (self.query, self.current) = (query, None);
        for turn in &mut self.turns {
            turn.next = Some(0);
            turn.passages.iter_mut().for_each(|(_, count)| *count = 0);
        }
    }

    /// Gives the loaded turns, in order.
    pub fn set_turns(&mut self, loaded: &[(u64, Revision)]) {
        let mut known = std::mem::take(&mut self.turns).into_iter().peekable();
        for &(seq, revision) in loaded {
            while known.next_if(|turn| turn.seq < seq).is_some() {}
            self.turns.push(match known.next_if(|turn| turn.seq == seq) {
                Some(turn) if turn.revision == revision => turn,
                changed => Turn { seq, revision, read: false, next: Some(0), ..changed.unwrap_or_default() },
            });
        }
    }

    /// Searches until `out_of_time`, and says whether everything loaded is searched.
    /// `read` gives a turn's passages by position, and `None` past the last.
    pub fn work(
        &mut self,
        read: &mut dyn FnMut(u64, usize) -> Option<Passage>,
        out_of_time: &mut dyn FnMut() -> bool,
    ) -> bool {
        if self.query.is_empty() {
            return true;
        }
        let origin = self.turns.partition_point(|turn| turn.seq < self.origin);
        let (above, below) = self.turns.split_at_mut(origin);
        let finished = below.iter_mut().chain(above.iter_mut().rev()).all(|turn| {
            while let Some(index) = turn.next {
                turn.search_next(index, &self.query, read);
                if out_of_time() {
                    return false;
                }
            }
            true
        });
        if self.position().is_none() {
            self.current = self.nearest();
        }
        finished
    }

    fn hits(&self) -> impl DoubleEndedIterator<Item = (u64, &str, usize)> {
        self.turns.iter().flat_map(Turn::hits)
    }

    fn nearest(&self) -> Option<Match> {
        let below = self.hits().find(|(turn, ..)| *turn >= self.origin).map(|(turn, key, _)| (turn, key, 0));
        let (turn, key, nth) =
            below.or_else(|| self.hits().next_back().map(|(turn, key, count)| (turn, key, count - 1)))?;
        Some(Match { turn, key: key.to_owned(), nth })
    }

    pub fn current(&self) -> Option<&Match> {
        self.current.as_ref()
    }

    /// The keys of a turn's passages that hold matches, and how many.
    pub fn counts_in(&self, turn: u64) -> Vec<(String, usize)> {
        let turn = self.turns.binary_search_by_key(&turn, |turn| turn.seq).ok().and_then(|at| self.turns.get(at));
        turn.into_iter().flat_map(Turn::hits).map(|(_, key, count)| (key.to_owned(), count)).collect()
    }

    pub fn total(&self) -> usize {
        self.hits().map(|(.., count)| count).sum()
    }

    /// How many matches come before the current one.
    pub fn position(&self) -> Option<usize> {
        let current = self.current.as_ref()?;
        let mut before = 0;
        for (turn, key, count) in self.hits() {
            if turn == current.turn && key == current.key && current.nth < count {
                return Some(before + current.nth);
            }
            before += count;
        }
        None
    }

    /// Moves to the neighbouring match, around the ends.
    pub fn step(&mut self, direction: Direction) {
        let (Some(position), total) = (self.position(), self.total()) else { return };
        let mut nth = (position + if direction == Direction::Back { total - 1 } else { 1 }) % total;
        let found = self.hits().find_map(|(turn, key, count)| {
            let found = (nth < count).then(|| Match { turn, key: key.to_owned(), nth });
            nth = nth.saturating_sub(count);
            found
        });
        self.origin = found.as_ref().map_or(self.origin, |found| found.turn);
        self.current = found;
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    /// Turn `n` starts at seq `n`. Returns how many passages were read.
    fn run(search: &mut Search, turns: &[Vec<String>], passages_per_slice: usize) -> usize {
        let (mut reads, mut steps) = (0, 0);
        let mut read = |turn: u64, index: usize| {
            let text = turns[turn as usize].get(index)?.clone();
            reads += 1;
            Some(Passage { key: index.to_string(), text })
        };
        let mut out_of_time = || {
            steps += 1;
            steps % passages_per_slice == 0
        };
        while !search.work(&mut read, &mut out_of_time) {}
        reads
    }

    fn history() -> Vec<Vec<String>> {
        [&["Plum?", "plum, PLUM"][..], &["pear"], &["a plum"], &["fig"]]
            .map(|turn| turn.iter().map(|text| text.to_string()).collect())
            .into()
    }

    fn searched(query: &str, origin: u64, turns: Range<u64>) -> Search {
        let mut search = Search::default();
        search.set_turns(&loaded(turns));
        search.set_query(query, origin);
        run(&mut search, &history(), 1);
        search
    }

    fn loaded(turns: Range<u64>) -> Vec<(u64, Revision)> {
        turns.map(|seq| (seq, Revision::default())).collect()
    }

    #[test]
    fn starts_at_the_first_match_below_the_reader_or_else_the_nearest_above() {
        assert_eq!(searched("plum", 0, 0..4).position(), Some(0));
        assert_eq!(searched("plum", 1, 0..4).position(), Some(3));
        assert_eq!(searched("plum,", 3, 0..4).current(), Some(&Match { turn: 0, key: "1".into(), nth: 0 }));
        assert_eq!(searched("quince", 0, 0..4).current(), None);
        assert_eq!(searched("", 0, 0..4).total(), 0);
    }

    #[test]
    fn typing_on_keeps_the_origin_and_another_word_starts_from_the_reader() {
        let mut search = searched("p", 2, 0..4);
        for (query, turn) in [("plum", 2), ("u", 0)] {
            search.set_query(query, 0);
            run(&mut search, &history(), 1);
            assert_eq!(search.current().unwrap().turn, turn);
        }
    }

    #[test]
    fn steps_through_every_match_and_around_the_ends() {
        let mut search = searched("plum", 0, 0..4);
        let mut step = |direction| {
            search.step(direction);
            search.position().unwrap()
        };
        assert_eq!([Direction::Forward; 4].map(&mut step), [1, 2, 3, 0]);
        assert_eq!(step(Direction::Back), 3);
    }

    #[test]
    fn older_history_changes_the_count_but_not_the_current_match() {
        let mut search = searched("plum", 3, 2..4);
        assert_eq!((search.position(), search.total()), (Some(0), 1));
        search.set_turns(&loaded(0..4));
        assert_eq!(run(&mut search, &history(), 1), 3, "only the new turns are read");
        assert_eq!((search.position(), search.total()), (Some(3), 4));
    }

    #[test]
    fn a_turn_removed_by_an_edit_takes_its_matches_with_it() {
        let mut search = searched("plum", 2, 0..4);
        search.set_turns(&loaded(0..2));
        run(&mut search, &history(), 1);
        assert_eq!((search.position(), search.total()), (Some(2), 3));
    }

    #[test]
    fn a_new_query_reads_nothing_and_a_growing_reply_only_its_turn() {
        let (mut search, mut history) = (searched("plum", 0, 0..4), history());
        search.set_query("fig", 0);
        assert_eq!(run(&mut search, &history, 1), 0);
        history[3][0].push_str(" and fig");
        search.set_turns(&[loaded(0..3), vec![(3, (Stamp::default(), 8))]].concat());
        assert_eq!(run(&mut search, &history, 1), 1);
        assert_eq!(search.total(), 2);
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn slicing_and_an_abandoned_query_never_change_the_result(
            turns in prop::collection::vec(prop::collection::vec("[aAb份 ]{0,12}", 0..4), 1..8),
            query in "[ab份]{1,2}",
            origin in 0..8u64,
            slice in 1..6usize,
        ) {
            let mut search = Search::default();
            search.set_turns(&loaded(0..turns.len() as u64));
            search.set_query("none", 0);
            let mut read = |turn: u64, index: usize| {
                Some(Passage { key: index.to_string(), text: turns[turn as usize].get(index)?.clone() })
            };
            search.work(&mut read, &mut || true);
            search.set_query(&query, origin);
            run(&mut search, &turns, slice);
            let expected: usize = turns.iter().flatten().map(|text| text.to_lowercase().matches(&query).count()).sum();
            prop_assert_eq!(search.total(), expected);
            prop_assert_eq!(search.position().is_some(), expected > 0);
        }
    }
}

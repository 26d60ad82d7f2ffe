//! Finding a quote again in text that may have grown or changed. No match is better than a wrong one, so
//! nothing is fuzzy: a clue is trusted later only if it singled the quote out when the note was made.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::model::offsets::ByteOffset;

/// Characters kept on each side of the quote.
const CONTEXT: usize = 32;
/// Bytes a quote needs before it is taken to be the same text wherever it turns up.
const DISTINCTIVE: usize = 16;
/// Bytes of context on the quote's line that say more than a bracket or an indent does.
const TELLING_CONTEXT: usize = 3;

/// What must surround the quote, on its own lines. Listed strictest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Clue {
    Line,
    Before,
    After,
    Quote,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    start: ByteOffset,
    before: String,
    after: String,
    /// Which of how many places that read the same, context included.
    twin: Option<(usize, usize)>,
    clues: Vec<Clue>,
}

impl Anchor {
    /// `None` unless `span` is a non-empty slice of `text`.
    pub fn new(text: &str, span: &Range<ByteOffset>) -> Option<Self> {
        let (start, end) = (span.start.0, span.end.0);
        let quote = text.get(start..end).filter(|quote| !quote.is_empty())?;
        let mut anchor = Self {
            start: span.start,
            before: context_before(&text[..start]).to_owned(),
            // Whether a text ends in a line break depends on who read it.
            after: context_after(text[end..].trim_end_matches('\n')).to_owned(),
            ..Self::default()
        };
        let twins = anchor.twins(text, quote);
        anchor.twin = twins.iter().position(|&twin| twin == start).map(|index| (index, twins.len()));
        anchor.clues = [Clue::Line, Clue::Before, Clue::After, Clue::Quote]
            .into_iter()
            .filter(|&clue| clue != Clue::Quote || quote.len() >= DISTINCTIVE)
            .filter(|&clue| anchor.only_match(text, quote, clue) == Some(start))
            .collect();
        Some(anchor)
    }

    /// For a quote whose surroundings are unknown: found only where it occurs once.
    pub fn bare() -> Self {
        Self { clues: vec![Clue::Quote], ..Self::default() }
    }

    pub fn is_bare(&self) -> bool {
        *self == Self::bare()
    }

    /// Whether the quote may be taken for the same text among other words.
    pub fn is_distinctive(&self) -> bool {
        self.clues.contains(&Clue::Quote)
    }

    pub fn locate(&self, text: &str, quote: &str) -> Option<Range<ByteOffset>> {
        if quote.is_empty() {
            return None;
        }
        let start = self
            .same_twin(text, quote)
            .or_else(|| self.same_offset(text, quote))
            .or_else(|| self.clues.iter().find_map(|&clue| self.convincing_match(text, quote, clue)))?;
        Some(ByteOffset(start)..ByteOffset(start + quote.len()))
    }

    fn same_twin(&self, text: &str, quote: &str) -> Option<usize> {
        let (index, count) = self.twin?;
        let twins = self.twins(text, quote);
        twins.get(index).copied().filter(|_| twins.len() == count)
    }

    fn same_offset(&self, text: &str, quote: &str) -> Option<usize> {
        let (before, rest) = text.split_at_checked(self.start.0).filter(|_| !self.is_bare())?;
        (before.ends_with(&self.before) && rest.strip_prefix(quote)?.starts_with(&self.after)).then_some(self.start.0)
    }

    fn twins(&self, text: &str, quote: &str) -> Vec<usize> {
        let needle = [&self.before, quote, &self.after].concat();
        text.match_indices(&needle).map(|(start, _)| start + self.before.len()).collect()
    }

    /// Being the only match is not enough: a short quote can turn up anew in another word, or end another line.
    fn convincing_match(&self, text: &str, quote: &str, clue: Clue) -> Option<usize> {
        let start = self.only_match(text, quote, clue)?;
        let (lead, trail) = (last_line(&self.before).len(), first_line(&self.after).len());
        let has_context = match clue {
            Clue::Before => lead >= TELLING_CONTEXT || lead + trail == 0,
            Clue::After => trail >= TELLING_CONTEXT,
            Clue::Line | Clue::Quote => true,
        };
        (has_context && self.has_same_edges(text, &(start..start + quote.len()))).then_some(start)
    }

    /// False where `30` has become part of `3000`.
    pub fn has_same_edges(&self, text: &str, span: &Range<usize>) -> bool {
        let edges = |before: &str, after: &str| {
            [before.chars().next_back(), after.chars().next()].map(|c| c.is_some_and(|c| c.is_ascii_alphanumeric()))
        };
        self.is_bare() || edges(&text[..span.start], &text[span.end..]) == edges(&self.before, &self.after)
    }

    /// The one place that reads `quote` but for white space, as after indenting or wrapping it anew.
    pub fn locate_respaced(&self, text: &str, quote: &str) -> Option<Range<ByteOffset>> {
        if !self.is_distinctive() {
            return None;
        }
        let [dense, wanted] = [text, quote].map(|text| text.split_whitespace().collect::<String>());
        let mut starts = dense.match_indices(&wanted).map(|(start, _)| start);
        let start = starts.next().filter(|_| starts.next().is_none())?;
        let mut kept = text.char_indices().filter(|(_, c)| !c.is_whitespace()).skip(dense[..start].chars().count());
        let (first, _) = kept.clone().next()?;
        let (last, character) = kept.nth(wanted.chars().count().checked_sub(1)?)?;
        let span = first..last + character.len_utf8();
        self.has_same_edges(text, &span).then_some(ByteOffset(span.start)..ByteOffset(span.end))
    }

    fn only_match(&self, text: &str, quote: &str, clue: Clue) -> Option<usize> {
        let before = matches!(clue, Clue::Line | Clue::Before).then(|| last_line(&self.before));
        let after = matches!(clue, Clue::Line | Clue::After).then(|| first_line(&self.after));
        let mut starts = text.match_indices(quote).map(|(start, _)| start).filter(|&start| {
            before.is_none_or(|before| last_line(context_before(&text[..start])) == before)
                && after.is_none_or(|after| first_line(context_after(&text[start + quote.len()..])) == after)
        });
        starts.next().filter(|_| starts.next().is_none())
    }
}

fn context_before(text: &str) -> &str {
    text.char_indices().nth_back(CONTEXT - 1).map_or(text, |(start, _)| &text[start..])
}

fn context_after(text: &str) -> &str {
    text.char_indices().nth(CONTEXT).map_or(text, |(end, _)| &text[..end])
}

fn last_line(text: &str) -> &str {
    text.rsplit_once('\n').map_or(text, |(_, line)| line).trim()
}

fn first_line(text: &str) -> &str {
    text.split_once('\n').map_or(text, |(line, _)| line).trim()
}

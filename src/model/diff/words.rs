//! The words that differ between two versions of a line.

use std::ops::Range;

use super::matching;

/// Longer lines are data rather than prose or code, and comparing a screenful of them would be felt.
const MOST_WORDS: usize = 600;

/// The byte ranges to mark in `old` and in `new`. Lines with little in common get none: marking nearly everything
/// tells the reader nothing.
pub fn changed(old: &str, new: &str) -> [Vec<Range<usize>>; 2] {
    let (old_words, new_words) = (split(old), split(new));
    if old_words.len().max(new_words.len()) > MOST_WORDS {
        return Default::default();
    }
    let pairs = matching::shared(&old_words, &new_words);
    let kept: usize = pairs.iter().map(|&(index, _)| old_words[index].trim().len()).sum();
    let shorter = old.trim().len().min(new.trim().len());
    if kept * 4 < shorter {
        return Default::default();
    }
    let (kept_old, kept_new): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    [all_but(&old_words, &kept_old), all_but(&new_words, &kept_new)]
}

/// Runs of letters and digits, runs of spaces, and single other characters. Scripts written without spaces are
/// compared character by character. Stops early on a line with too many.
fn split(line: &str) -> Vec<&str> {
    let in_word = |c: char| c == '_' || (c.is_alphanumeric() && c < '\u{2e80}');
    let mut words = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next()
        && words.len() <= MOST_WORDS
    {
        let continues =
            |c: char| (in_word(first) && in_word(c)) || (first.is_whitespace() && c.is_whitespace()) || is_modifier(c);
        let end = rest.char_indices().skip(1).find(|&(_, c)| !continues(c)).map_or(rest.len(), |(at, _)| at);
        let (word, after) = rest.split_at(end);
        words.push(word);
        rest = after;
    }
    words
}

/// Accents, joiners, variation selectors and skin tones belong to the character before them.
fn is_modifier(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}')
}

/// The ranges of the words not in `kept`. A space between two changed words joins them into one mark.
fn all_but(words: &[&str], kept: &[usize]) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let mut kept = kept.iter().peekable();
    let (mut start, mut joins) = (0, false);
    for (index, word) in words.iter().enumerate() {
        let end = start + word.len();
        if kept.next_if_eq(&&index).is_some() {
            joins &= word.trim().is_empty();
        } else {
            match ranges.last_mut() {
                Some(last) if joins => last.end = end,
                _ => ranges.push(start..end),
            }
            joins = true;
        }
        start = end;
    }
    ranges
}

/// A cheap guess at whether one line is an edit of the other: how many bytes they share at both ends.
pub fn likeness(old: &str, new: &str) -> usize {
    let (old, new) = (old.trim().bytes(), new.trim().bytes());
    let head = old.clone().zip(new.clone()).take_while(|(left, right)| left == right).count();
    head + old.rev().zip(new.rev()).take_while(|(left, right)| left == right).count()
}

//! How notes relate to the rows of a transcript.

use std::sync::Arc;

use super::{Part, Place};
use crate::model::log::Log;
use crate::model::transcript::{Content, Item, TurnEntry, fold, hidden_by, turn_holding};

/// Enough of a quote to tell one row of a turn from another.
const WORDS_COMPARED: usize = 24;

fn part_of(item: &Item) -> Part {
    match item.content {
        Content::User(_) => Part::Message,
        Content::Prose(_) => Part::Reply,
        Content::Reasoning(_) => Part::Reasoning,
        _ => Part::Tool,
    }
}

/// What kind of text the passage with this key is.
pub fn part_at(passage: &str, log: &Log, turn: &TurnEntry) -> Part {
    let other = if passage.starts_with("plan:") { Part::Plan } else { Part::Tool };
    fold(log, turn.span()).items.iter().find(|item| *item.key == *passage).map_or(other, part_of)
}

/// Whether an edit took the passage out of the conversation.
pub fn is_removed(place: &Place, log: &Log, turns: &[TurnEntry]) -> bool {
    let Some(seq) = place.seq else { return false };
    // Editing a message that joined a running turn removes only the rest of that turn.
    let is_cut_short = |turn: &&TurnEntry| {
        turn.loaded && !log.turns().contains_key(&turn.end) && log.cuts().values().any(|cut| cut.from_seq == turn.end)
    };
    let lacks_it = |turn: &TurnEntry| fold(log, turn.span()).items.iter().all(|item| *item.key != *place.passage);
    let is_row = !place.passage.contains(':');
    hidden_by(log, seq).is_some() || is_row && turn_holding(turns, seq).filter(is_cut_short).is_some_and(lacks_it)
}

/// The key of the row that a sent quote most likely came from. Quotes are of rendered text and rows hold
/// source text, so this compares words.
pub fn likeliest_row(part: Part, quote: &str, log: &Log, turn: &TurnEntry) -> Option<Arc<str>> {
    let words = quote.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    let likeness = |item: &Item| {
        let text = match &item.content {
            Content::User(user) => user.message.text(),
            Content::Prose(text) | Content::Reasoning(text) => text.read(log).unwrap_or_default().to_owned(),
            other => other.passage_text(log).unwrap_or_default(),
        };
        (text.contains(quote), words.clone().take(WORDS_COMPARED).filter(|word| text.contains(word)).count())
    };
    // Once reviewed, a plan is the step that proposed it.
    let part = if part == Part::Plan { Part::Tool } else { part };
    let rows = fold(log, turn.span()).items.into_iter().filter(|item| part_of(item) == part);
    rows.max_by_key(likeness).map(|item| item.key)
}

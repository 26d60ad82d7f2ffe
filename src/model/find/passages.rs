//! What there is to find in a log: the text as the transcript shows it.

use super::search::{Passage, Revision};
use crate::model::composer::history::text_with_mentions;
use crate::model::log::Log;
use crate::model::mentions::{self, Piece};
use crate::model::notes;
use crate::model::transcript::{Content, Item, TurnEntry};

/// The turns that are loaded, each with its revision.
pub fn revisions(log: &Log, turns: &[TurnEntry]) -> Vec<(u64, Revision)> {
    let revision = |turn: &TurnEntry| {
        let live = log.live().filter(|live| turn.span().contains(&live.attempt));
        let streamed = live.iter().flat_map(|live| &live.blocks).map(|block| block.text.len()).sum();
        (turn.seq, (log.stamp(&turn.span()), streamed))
    };
    turns.iter().filter(|turn| turn.loaded).map(revision).collect()
}

pub fn passage(log: &Log, item: &Item) -> Passage {
    let text = match &item.content {
        Content::User(user) => own_words(&text_with_mentions(log, user.seq, &user.message)),
        other => other.passage_text(log).unwrap_or_default(),
    };
    Passage { key: item.key.to_string(), text }
}

/// What the person wrote, in the box and in notes. A note's quote is found where it was taken from.
fn own_words(message: &str) -> String {
    let parsed = notes::parse(message);
    let shown = |piece: &Piece| match piece {
        Piece::Conversation { reference, .. } => format!("@{}", reference.label),
        other => other.source().to_owned(),
    };
    let typed = mentions::split(parsed.text).iter().map(shown).collect();
    parsed.notes.iter().fold(typed, |words: String, note| words + "\n" + &note.comment)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_is_found_by_its_text_and_comments_but_not_by_the_notes_layout() {
        let message = "Please revise.\n\n---\n\n[Notes] My notes on the quoted passages follow.\n\n\
                       - On: reply in turn 3\n  Quote:\n  > retries are unbounded\n  Note: Cap them at five.";
        assert_eq!(own_words(message), "Please revise.\nCap them at five.");
    }
}

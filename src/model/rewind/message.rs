//! The person's messages in a log.

use std::ops::Range;

use crate::model::log::Log;
use crate::model::transcript::hidden_by;
use crate::wire::Seq;
use crate::wire::event::EventData;
use crate::wire::message::UserMessage;

/// A message with more lines or bytes than this is folded to half as many.
const MOST_LINES: usize = 24;
const MOST_BYTES: usize = 3_000;

/// The person's message at `seq`. An edit's stand-in counts as one until the edit is delivered.
pub fn message_at(log: &Log, seq: Seq) -> Option<&UserMessage> {
    match &log.event(seq)?.data {
        EventData::User(message) if message.is_from_person() => Some(message),
        EventData::User(message) if message.is_stand_in() && !is_delivered(log, seq) => Some(message),
        _ => None,
    }
}

pub fn last_message(log: &Log, span: Range<Seq>) -> Option<Seq> {
    log.events(span).rev().map(|event| event.seq).find(|&seq| message_at(log, seq).is_some())
}

/// Whether the message at `seq` has left the transcript.
pub fn is_gone(log: &Log, seq: Seq) -> bool {
    hidden_by(log, seq).is_some() || is_delivered(log, seq)
}

fn is_delivered(log: &Log, stand_in: Seq) -> bool {
    log.cuts().get(&stand_in).is_some_and(|cut| cut.delivered_seq.is_some())
}

/// The part of a long text that shows while it is folded. None if it is short enough to show whole.
pub fn opening(text: &str) -> Option<&str> {
    let end_of = |lines: usize, bytes: usize| {
        let start = &text[..text.floor_char_boundary(bytes)];
        start.match_indices('\n').nth(lines - 1).map_or(start.len(), |(at, _)| at)
    };
    (end_of(MOST_LINES, MOST_BYTES) < text.trim_end().len()).then(|| &text[..end_of(MOST_LINES / 2, MOST_BYTES / 2)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_text_is_folded() {
        assert_eq!(opening(&"line\n".repeat(MOST_LINES)), None);
        assert_eq!(opening(&"line\n".repeat(MOST_LINES + 1)).map(|text| text.lines().count()), Some(MOST_LINES / 2));
        assert_eq!(opening(&"字".repeat(1_000)), None);
        assert_eq!(opening(&format!("a{}", "字".repeat(1_000))), Some(format!("a{}", "字".repeat(499)).as_str()));
    }
}

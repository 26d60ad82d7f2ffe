//! What the composer reads in the log: earlier inputs, and traces of what it has sent.

use std::ops::Range;

use serde::Deserialize;

use super::completion::command_line;
use super::outbox::{Letter, Trace};
use super::recall::Entry;
use crate::model::log::Log;
use crate::model::mentions::{self, Reference};
use crate::model::notes;
use crate::model::transcript::{Content, fold};
use crate::model::typed::Typed;
use crate::wire::Seq;
use crate::wire::event::EventData;
use crate::wire::message::UserMessage;

/// A host that crashed may have lost its last events, and then uses their seqs again.
const SLACK: Seq = 200;

/// What the person typed in a turn, without notes or attachments.
pub fn inputs(log: &Log, turn: Range<Seq>) -> Vec<Entry> {
    let entry = |content: Content| {
        let Content::User(user) = content else { return None };
        let text = text_with_mentions(log, user.seq, &user.message);
        Some(Entry { seq: user.seq, typed: Typed::from_message(notes::parse(&text).text) })
    };
    fold(log, turn).items.into_iter().filter_map(|item| entry(item.content)).collect()
}

/// The text of the message at `seq` as it was sent. DSH lists the conversations it mentions in the next message.
pub fn text_with_mentions(log: &Log, seq: Seq, message: &UserMessage) -> String {
    let context = log.events(seq + 1..log.end()).map_while(|event| match &event.data {
        EventData::User(context) if !context.is_from_person() => Some(&context.source),
        _ => None,
    });
    let listed = context.filter_map(|source| Vec::<Reference>::deserialize(&source.references).ok());
    mentions::restore(&message.text(), &listed.flatten().collect::<Vec<_>>())
}

pub fn trace(log: &Log, letter: &Letter) -> Trace {
    let since = letter.from_seq..log.end();
    let command = command_line(&letter.message).filter(|_| letter.is_command).map(|(name, _)| name);
    let mut admitted = false;
    for event in log.events(letter.from_seq.saturating_sub(SLACK)..log.end()) {
        match &event.data {
            EventData::User(message) if message.source.rpc_id.as_ref() == Some(&letter.request_id) => {
                return Trace::Delivered;
            }
            _ if event.seq < letter.from_seq => {}
            EventData::CommandRun(run) if command == Some(&run.name) => return Trace::Delivered,
            EventData::Admitted(requests) => admitted |= requests.contains(&letter.request_id),
            _ => {}
        }
    }
    match (log.is_loaded(&since), admitted) {
        (false, _) => Trace::OutOfSight,
        (true, true) => Trace::Admitted,
        (true, false) => Trace::Absent,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::wire::follow::Page;

    /// A log whose loaded events start at seq 10.
    fn log(events: &[(&str, Value)]) -> Log {
        let record =
            |(seq, (kind, data)): (Seq, &(&str, Value))| json!({ "event": { "seq": seq, "type": kind, "data": data } });
        let page = json!({ "records": (10..).zip(events).map(record).collect::<Vec<_>>(), "hasMore": true });
        let mut log = Log::default();
        log.reset_tail(Page::parse(&page.to_string()).unwrap(), 10 + events.len() as Seq, None);
        log
    }

    fn message(text: &str, source: Value) -> (&'static str, Value) {
        ("user/message", json!({ "content": [{ "type": "text", "text": text }], "source": source }))
    }

    #[test]
    fn an_input_has_its_mentions_and_no_notes_or_context() {
        let notes = "\n\n---\n\n[Notes] Mine.\n\n- On: reply in turn 3\n  Quote:\n  > q\n  Note: n";
        let log = log(&[
            message(&format!("like @Plan\nplease{notes}"), json!({ "kind": "user" })),
            message(
                "its text",
                json!({ "kind": "session-reference", "references": [{ "sessionId": "s2", "label": "Plan" }] }),
            ),
            message("a steer to @Plan", json!({ "kind": "user" })),
        ]);
        let messages: Vec<_> = inputs(&log, 10..Seq::MAX).iter().map(|entry| entry.typed.message()).collect();
        assert_eq!(messages, ["like @[Plan](dsh-session:InMyIg)\nplease", "a steer to @Plan"]);
    }

    #[test]
    fn a_letter_is_traced_by_its_request_id_never_by_its_text() {
        let log = log(&[
            message("go on", json!({ "kind": "user", "rpcId": "read" })),
            ("agent/inbox/spliced", json!({ "inserted": [{ "source": { "rpcId": "waiting" } }] })),
            ("command/run", json!({ "name": "plan" })),
        ]);
        let check = |id: &str, message: &str, from_seq| {
            let is_command = message.starts_with('/');
            trace(
                &log,
                &Letter { request_id: id.into(), message: message.into(), from_seq, is_command, ..Letter::default() },
            )
        };
        assert_eq!(check("read", "go on", 10), Trace::Delivered);
        assert_eq!(check("waiting", "go on", 10), Trace::Admitted);
        assert_eq!(check("lost", "go on", 10), Trace::Absent);
        assert_eq!(check("lost", "go on", 3), Trace::OutOfSight);
        assert_eq!(check("command", "/plan it", 10), Trace::Delivered);
        assert_eq!(check("command", "/plan it", 13), Trace::Absent);
    }
}

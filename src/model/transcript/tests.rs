//! Frames recorded from a real host give one transcript, however they reach us.

use std::sync::LazyLock;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::model::log::{Gap, Log};
use crate::model::testing::seeded;
use crate::wire::Seq;
use crate::wire::follow::{Cuts, FollowItem, Page};

/// The recording, able to answer as the host would have at any point in it.
struct Recording {
    events: Vec<Value>,
    items: Vec<Value>,
    projections: Value,
}

static RECORDING: LazyLock<Recording> = LazyLock::new(|| {
    let lines = include_str!("../fixtures/follow.jsonl").lines();
    let mut items: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    let projections = items.pop().unwrap()["projections"]["values"].take();
    let opening = items.remove(0)["records"].take();
    items.splice(0..0, opening.as_array().unwrap().iter().cloned());
    let events = items.iter().filter(|item| item["type"] == "event").cloned().collect();
    Recording { events, items, projections }
});

/// A page that has followed the recording up to `at`, on a host whose pages hold `page_size` events.
struct Reader {
    log: Log,
    at: usize,
    page_size: usize,
    has_plugin: bool,
}

impl Reader {
    fn joining_at(at: usize, page_size: usize, has_plugin: bool) -> Self {
        let mut reader = Self { log: Log::default(), at, page_size, has_plugin };
        reader.reconnect();
        reader
    }

    fn page(&self, before: usize) -> Value {
        let first = before.saturating_sub(self.page_size);
        json!({ "records": RECORDING.events[first..before], "hasMore": first > 0 })
    }

    fn reconnect(&mut self) {
        let past = &RECORDING.items[..self.at];
        let end = past.iter().filter(|item| item["type"] == "event").count();
        let mut snapshot = self.page(end);
        snapshot["type"] = "snapshot".into();
        snapshot["cursor"] = (end as i64 - 1).into();
        let is_chunk_or_other = |item: &&Value| {
            !matches!(item["frame"]["type"].as_str(), Some("start" | "end"))
                && !matches!(item["event"]["type"].as_str(), Some("assistant/message" | "assistant/attempt"))
        };
        let (before, attempt) = past.split_at(past.len() - past.iter().rev().take_while(is_chunk_or_other).count());
        if let Some(start) = before.last().map(|item| &item["frame"]).filter(|frame| frame["type"] == "start") {
            let stream: Vec<_> = attempt.iter().map(|item| &item["frame"]).filter(|frame| !frame.is_null()).collect();
            snapshot["assistantStream"]["activeAttempt"] = json!({
                "startedAfterSeq": start["startedAfterSeq"], "turn": start["turn"], "step": start["step"],
                "nextIndex": stream.len(), "stream": stream,
            });
        }
        let Ok(FollowItem::Snapshot(snapshot)) = FollowItem::parse(&snapshot.to_string()) else { panic!() };
        self.log.reset_tail(snapshot.page, snapshot.end, snapshot.attempt);
        self.log.set_outline(serde_json::from_value(RECORDING.projections["turnOutline"].clone()).unwrap());
        if self.has_plugin {
            self.log.set_cuts(serde_json::from_value::<Cuts>(RECORDING.projections["margin"].clone()).unwrap().cuts);
        }
    }

    fn receive(&mut self, item: &Value) {
        let applied = match FollowItem::parse(&item.to_string()).unwrap() {
            FollowItem::Event(event) => self.log.append(event),
            FollowItem::Frame(frame) => self.log.stream(frame),
            _ => panic!("unexpected {item}"),
        };
        if applied == Err(Gap) {
            self.reconnect();
        }
    }

    fn follow_to(&mut self, end: usize) {
        while self.at < end {
            self.at += 1;
            self.receive(&RECORDING.items[self.at - 1]);
        }
    }

    fn load(&mut self, span: std::ops::Range<Seq>) -> usize {
        let mut pages = 0;
        while let Some(request) = self.log.next_page(&span, 2) {
            self.log.add_page(Page::parse(&self.page(request.before as usize).to_string()).unwrap(), request.before);
            pages += 1;
        }
        pages
    }

    fn transcript(&mut self, as_of: Option<Seq>) -> Vec<String> {
        self.load(0..Seq::MAX);
        outline(&self.log, as_of).iter().map(|entry| self.describe(entry)).collect()
    }

    fn describe(&self, entry: &TurnEntry) -> String {
        let turn = fold(&self.log, entry.span());
        let rows = turn.items.iter().filter_map(|item| match &item.content {
            Content::User(user) => Some(format!("{}> {}", if user.is_steer { ">" } else { "" }, user.message.text())),
            Content::Prose(text) => text.read(&self.log).map(str::to_owned),
            Content::Reasoning(text) => text.read(&self.log).map(|text| format!("({text})")),
            Content::Tool(tool) => Some(format!("[{}{}]", tool.name, if tool.outcome.is_some() { "" } else { "…" })),
            Content::Drafting { name, .. } => Some(format!("[{name}…]")),
            Content::Divider(_) => Some("---".into()),
            _ => None,
        });
        let end = turn.end.iter().map(|end| end.kind.clone()).filter(|kind| kind != "completed");
        format!("{} {}", entry.number.unwrap_or_default(), rows.chain(end).collect::<Vec<_>>().join(" | "))
    }
}

fn followed_to(end: usize) -> Reader {
    let mut reader = Reader::joining_at(0, usize::MAX, true);
    reader.follow_to(end);
    reader
}

#[test]
fn the_recording_reads_as_it_was_played() {
    assert_eq!(
        followed_to(RECORDING.items.len()).transcript(None),
        [
            "1 > Hello | (A greeting, so keep it short.) | Hello. **你好** 🧪, what shall we do?",
            "2 > Raise the retries | I will look first. | [read] | [bash] | [edit] | It now says:\n\n```text\nRetry five times.\n```",
            "3 > List the files | Listing the files. | [glob] | >> Only count them | One text file.",
            "4 > Tell a long story | This answer is stopped halfway | aborted",
            "5 > Try again | Third time lucky.",
            "6 > This one fails | --- | error",
            "7 > Pick red | Red it is.",
            "8 > Pick blue | Blue, once more.",
            "9 > Thank you | Goodbye.",
        ]
    );
}

#[test]
fn each_older_version_can_be_read_as_it_stood() {
    let mut reader = followed_to(RECORDING.items.len());
    let cuts: Vec<Seq> = reader.log.cuts().keys().copied().collect();
    let endings: Vec<_> = cuts.into_iter().map(|cut| reader.transcript(Some(cut)).pop().unwrap()).collect();
    assert_eq!(endings, ["8 > Pick green | Green it is.", "8 > Pick blue | Blue it is."]);
}

#[test]
fn an_edit_shows_as_the_message_until_it_is_delivered() {
    let cut = RECORDING.items.iter().position(|item| item["event"]["data"]["source"]["kind"] == "margin-edit").unwrap();
    let transcript = followed_to(cut + 1).transcript(None);
    assert_eq!(transcript[6..], ["7 > Pick red | Red it is.", "0 > Pick blue"]);
}

#[test]
fn a_jump_to_the_first_turn_skips_what_lies_between_when_the_cuts_are_known() {
    let pages = |has_plugin| {
        let mut reader = Reader::joining_at(RECORDING.items.len(), 10, has_plugin);
        reader.load(outline(&reader.log, None)[0].span())
    };
    assert!(pages(true) * 2 < pages(false));
}

#[test]
fn unknown_and_misshapen_events_are_never_fatal() {
    let mut reader = followed_to(RECORDING.items.len());
    let strange = [
        ("plugin:other/record", json!([1, 2])),
        ("tool/result", json!("not an object")),
        ("assistant/message", json!({ "turn": 99, "step": 1, "message": { "content": [{ "type": "hologram" }] } })),
    ];
    for (kind, data) in strange {
        reader.receive(
            &json!({ "type": "event", "event": { "type": kind, "seq": reader.log.end(), "data": data, "extra": 1 } }),
        );
    }
    let last = outline(&reader.log, None).pop().unwrap();
    let rows = fold(&reader.log, last.span()).items.into_iter().map(|item| item.content);
    let unknown: Vec<_> =
        rows.filter_map(|row| if let Content::Unknown(kind) = row { Some(kind) } else { None }).collect();
    assert_eq!(unknown, ["tool/result", "hologram"]);
}

#[test]
fn events_that_a_crashed_host_lost_are_forgotten() {
    let earlier = RECORDING.items.len() - 4;
    let mut reader = followed_to(RECORDING.items.len());
    reader.at = earlier;
    reader.page_size = 2;
    reader.reconnect();
    assert_eq!(reader.transcript(None), followed_to(earlier).transcript(None));
}

#[derive(Clone, Debug)]
enum Happening {
    Receive(usize),
    /// Items are lost unnoticed; the next one shows the gap.
    Lose(usize),
    Disconnect(usize),
    LoadTurn(prop::sample::Index),
}

fn happening() -> impl Strategy<Value = Happening> {
    prop_oneof![
        3 => (1..40_usize).prop_map(Happening::Receive),
        1 => (1..20_usize).prop_map(Happening::Lose),
        1 => (0..60_usize).prop_map(Happening::Disconnect),
        2 => any::<prop::sample::Index>().prop_map(Happening::LoadTurn),
    ]
}

/// The same item with its text cut into one-character chunks, which shifts the index of every later chunk.
fn split(item: &Value, next_index: &mut u64) -> Vec<Value> {
    let frame = &item["frame"];
    if frame["type"] != "chunk" {
        *next_index = if frame["type"] == "start" { 0 } else { *next_index };
        return vec![item.clone()];
    }
    let pieces: Vec<Value> = match frame["chunk"]["text"].as_str() {
        Some(text) => text.chars().map(|letter| letter.to_string().into()).collect(),
        None => vec![Value::Null],
    };
    let chunk = |piece: Value| {
        let mut item = item.clone();
        item["frame"]["index"] = std::mem::replace(next_index, *next_index + 1).into();
        if !piece.is_null() {
            item["frame"]["chunk"]["text"] = piece;
        }
        item
    };
    pieces.into_iter().map(chunk).collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn paging_and_interruptions_do_not_change_the_transcript(
        join in 0..RECORDING.items.len(), page_size in 1..60_usize, has_plugin: bool,
        happenings in prop::collection::vec(happening(), 0..14),
    ) {
        let mut reader = Reader::joining_at(join, page_size, has_plugin);
        for happening in happenings {
            let ahead = |count: usize| (reader.at + count).min(RECORDING.items.len());
            match happening {
                Happening::Receive(count) => reader.follow_to(ahead(count)),
                Happening::Lose(count) => {
                    let next_event = RECORDING.items.iter().skip(ahead(count)).position(|item| item["type"] == "event");
                    let lost_an_event = RECORDING.items[reader.at..ahead(count)].iter().any(|item| item["type"] == "event");
                    if let Some(next_event) = next_event.filter(|_| lost_an_event) {
                        reader.at = ahead(count);
                        reader.follow_to(reader.at + next_event + 1);
                    }
                }
                Happening::Disconnect(count) => {
                    reader.at = ahead(count);
                    reader.reconnect();
                }
                Happening::LoadTurn(index) => {
                    let turns = outline(&reader.log, None);
                    if !turns.is_empty() {
                        reader.load(index.get(&turns).span());
                    }
                }
            }
        }
        prop_assert_eq!(reader.transcript(None), followed_to(reader.at).transcript(None));
    }

    #[test]
    fn the_size_of_chunks_does_not_change_the_transcript(end in 0..RECORDING.items.len()) {
        let (mut reader, mut next_index) = (followed_to(0), 0);
        for piece in RECORDING.items[..end].iter().flat_map(|item| split(item, &mut next_index)) {
            reader.receive(&piece);
        }
        prop_assert_eq!(reader.transcript(None), followed_to(end).transcript(None));
    }
}

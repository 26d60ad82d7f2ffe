//! What `session/follow` streams and `session/page` returns.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::Seq;
use super::event::{Event, Json, RawEvent};

pub enum FollowItem {
    Snapshot(Box<Snapshot>),
    Event(Event),
    Frame(Frame),
    Unknown,
}

pub struct Snapshot {
    pub header: Header,
    /// The seq after the last event.
    pub end: Seq,
    pub page: Page,
    pub projections: Projections,
    pub attempt: Option<Frame>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Header {
    pub cwd: String,
}

pub struct Page {
    pub events: Vec<Event>,
    pub has_more: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Projections {
    pub as_of_seq: i64,
    pub values: BTreeMap<String, Json>,
}

/// A `start`, `chunk` or `end` of a reply being written, or the reply so far when joining mid-stream.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Frame {
    #[serde(rename = "type")]
    pub kind: String,
    pub started_after_seq: Seq,
    pub turn: u32,
    pub step: u32,
    #[serde(alias = "nextIndex")]
    pub index: u32,
    pub chunk: Option<Chunk>,
    pub stream: Vec<Chunk>,
}

/// A live delta, or a run of them as a snapshot packs it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Chunk {
    #[serde(rename = "type")]
    pub kind: String,
    /// Which content block it belongs to.
    pub index: u32,
    #[serde(alias = "argumentsDelta")]
    pub text: String,
    #[serde(alias = "args")]
    pub texts: Vec<String>,
    pub id: String,
    pub name: Option<String>,
    pub chunk: Option<Box<Chunk>>,
}

/// An entry of the `turnOutline` projection.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct TurnPreview {
    pub seq: Seq,
    pub prompt: Arc<str>,
    pub response: Arc<str>,
}

/// An edit: the stand-in at `seq` hides everything from `from_seq` up to itself.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Cut {
    pub seq: Seq,
    pub target_seq: Seq,
    pub from_seq: Seq,
    pub message_id: String,
    pub delivered_seq: Option<Seq>,
    /// Whether it began a branch.
    pub branch: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Cuts {
    pub cuts: Vec<Cut>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct AnyItem<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    #[serde(borrow)]
    event: Option<RawEvent<'a>>,
    frame: Option<Frame>,
    header: Header,
    cursor: i64,
    #[serde(borrow)]
    records: Vec<Record<'a>>,
    has_more: bool,
    projections: Projections,
    assistant_stream: AssistantStream,
}

#[derive(Deserialize)]
struct Record<'a> {
    #[serde(borrow)]
    event: Option<RawEvent<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct AssistantStream {
    active_attempt: Option<Frame>,
}

impl Page {
    pub fn parse(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json).map(|item: AnyItem| Self::new(item.records, item.has_more))
    }

    fn new(records: Vec<Record>, has_more: bool) -> Self {
        Self { events: records.into_iter().filter_map(|record| record.event).map(Event::from).collect(), has_more }
    }
}

impl FollowItem {
    pub fn parse(json: &str) -> serde_json::Result<Self> {
        let item: AnyItem = serde_json::from_str(json)?;
        Ok(match (item.kind, item.event, item.frame) {
            ("event", Some(event), _) => Self::Event(event.into()),
            ("assistant-stream", _, Some(frame)) => Self::Frame(frame),
            ("snapshot", ..) => Self::Snapshot(Box::new(Snapshot {
                header: item.header,
                end: Seq::try_from(item.cursor.saturating_add(1)).unwrap_or_default(),
                page: Page::new(item.records, item.has_more),
                projections: item.projections,
                attempt: item.assistant_stream.active_attempt,
            })),
            _ => Self::Unknown,
        })
    }
}

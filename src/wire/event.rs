//! Events of a conversation's log. Only the fields Margin shows are decoded.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Seq;
use super::message::{Block, UserMessage};
use super::tool::ToolEvent;

#[derive(Debug, PartialEq, Eq)]
pub struct Event {
    pub seq: Seq,
    /// Epoch milliseconds.
    pub time: u64,
    pub data: EventData,
}

#[derive(Debug, PartialEq, Eq)]
pub enum EventData {
    TurnStart,
    TurnEnd(Arc<EndReason>),
    User(Arc<UserMessage>),
    Assistant(AssistantMessage),
    /// A try at a reply that came to nothing.
    FailedAttempt,
    Tool(ToolEvent),
    Retry(Arc<Retry>),
    CommandRun(Arc<Command>),
    CommandDone(Arc<Command>),
    FilesChanged,
    /// The request ids of prompts that entered the inbox.
    Admitted(Vec<String>),
    /// An event of a known type, named here, in a shape this release cannot read.
    Unreadable(String),
    /// Nothing to show, though its seq counts.
    Skipped,
}

#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct EndReason {
    pub kind: String,
    pub error: Option<ModelError>,
}

#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct ModelError {
    pub message: String,
    pub code: String,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct AssistantMessage {
    pub turn: u32,
    pub step: u32,
    pub message: MessageBody,
}

#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct MessageBody {
    pub content: Vec<Block>,
    pub tool_call_id: String,
    pub is_error: bool,
}

/// JSON kept as text, to be parsed only if someone looks at it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Box<RawValue>")]
pub struct Json(pub Arc<str>);

impl From<Box<RawValue>> for Json {
    fn from(raw: Box<RawValue>) -> Self {
        Self(raw.get().into())
    }
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Retry {
    pub retry: u32,
    pub max_retries: u32,
    pub delay_ms: f64,
    pub failure: ModelError,
}

// JSON has no NaN.
impl Eq for Retry {}

/// `command/run` has the name and arguments, `command/done` the kind and text.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Command {
    pub command_id: String,
    pub name: String,
    pub args: String,
    pub kind: String,
    pub text: String,
}

#[derive(Deserialize)]
struct Splice {
    inserted: Vec<UserMessage>,
}

impl Splice {
    fn admitted(self) -> EventData {
        let requests: Vec<_> = self.inserted.into_iter().filter_map(|message| message.source.rpc_id).collect();
        if requests.is_empty() { EventData::Skipped } else { EventData::Admitted(requests) }
    }
}

#[derive(Deserialize)]
struct TurnEnd {
    reason: Arc<EndReason>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RawEvent<'a> {
    #[serde(rename = "type", default)]
    kind: String,
    seq: Seq,
    #[serde(default)]
    time: f64,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    #[serde(borrow)]
    surface_op: Option<&'a RawValue>,
}

impl From<RawEvent<'_>> for Event {
    fn from(raw: RawEvent) -> Self {
        let replaces = raw.surface_op.is_some_and(|operation| operation.get().starts_with('{'));
        let data = decode(&raw.kind, raw.data.map_or("null", RawValue::get), replaces);
        Self { seq: raw.seq, time: raw.time as u64, data: data.unwrap_or(EventData::Unreadable(raw.kind)) }
    }
}

fn decode(kind: &str, data: &str, replaces: bool) -> serde_json::Result<EventData> {
    use serde_json::from_str;
    Ok(match kind {
        "user/message" => EventData::User(from_str(data)?),
        // DSH's own rewrites change what the model sees, not what was said.
        _ if replaces => EventData::Skipped,
        "turn/start" => EventData::TurnStart,
        "turn/end" => EventData::TurnEnd(from_str::<TurnEnd>(data)?.reason),
        "assistant/message" => EventData::Assistant(from_str(data)?),
        "assistant/attempt" => EventData::FailedAttempt,
        "llm/retry" => EventData::Retry(from_str(data)?),
        "command/run" => EventData::CommandRun(from_str(data)?),
        "command/done" => EventData::CommandDone(from_str(data)?),
        "workspace/changes" => EventData::FilesChanged,
        "agent/inbox/spliced" => from_str::<Splice>(data).map_or(EventData::Skipped, Splice::admitted),
        _ => ToolEvent::decode(kind, data)?.map_or(EventData::Skipped, EventData::Tool),
    })
}

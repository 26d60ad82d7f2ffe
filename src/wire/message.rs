//! Messages and their content blocks.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::Seq;

/// Opens the block that DSH adds to a subagent's task.
const SUBAGENT_BRIEFING: &str = "Your parent agent id is ";

/// A `user/message` or an inbox item. Only `source.kind == "user"` is the person.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct UserMessage {
    pub id: String,
    pub content: Vec<Block>,
    pub source: Source,
}

impl UserMessage {
    pub fn is_from_person(&self) -> bool {
        self.source.kind == "user"
    }

    /// Whether this holds an edit's text until the edit is delivered as a prompt.
    pub fn is_stand_in(&self) -> bool {
        self.source.kind == "margin-edit"
    }

    pub fn text(&self) -> String {
        match self.content.split_last() {
            Some((Block::Text(last), task @ [_, ..])) if last.starts_with(SUBAGENT_BRIEFING) => text_of(task),
            _ => text_of(&self.content),
        }
    }
}

#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Source {
    pub kind: String,
    /// The request id of the prompt.
    pub rpc_id: Option<String>,
    pub summary: Option<String>,
    /// The subagent that a notice is about.
    pub sender_session_id: Option<String>,
    pub references: Value,
    pub target_seq: Option<Seq>,
    pub from_seq: Option<Seq>,
    pub message_id: Option<String>,
    pub branch: bool,
    /// On an edited message, the seq of its stand-in.
    pub margin_edit: Option<Seq>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "AnyBlock")]
pub enum Block {
    Text(Arc<str>),
    Reasoning(Arc<str>),
    ToolCall { id: String, name: String, arguments: Arc<str> },
    Image(Attachment),
    File(Attachment),
    Unknown(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Attachment {
    pub attachment_id: String,
    pub name: Option<String>,
    pub bytes: u64,
    pub width: Option<u32>,
    pub height: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct AnyBlock {
    #[serde(rename = "type")]
    kind: String,
    text: Arc<str>,
    id: String,
    name: String,
    arguments: Arc<str>,
    attachment: Attachment,
}

impl From<AnyBlock> for Block {
    fn from(AnyBlock { kind, text, id, name, arguments, attachment }: AnyBlock) -> Self {
        match kind.as_str() {
            "text" => Self::Text(text),
            "reasoning" => Self::Reasoning(text),
            "tool-call" => Self::ToolCall { id, name, arguments },
            "image" => Self::Image(attachment),
            "file" => Self::File(attachment),
            _ => Self::Unknown(kind),
        }
    }
}

/// The text blocks, joined by line breaks.
pub fn text_of(content: &[Block]) -> String {
    let texts = content.iter().filter_map(|block| if let Block::Text(text) = block { Some(&**text) } else { None });
    texts.collect::<Vec<_>>().join("\n")
}

//! What the log says of a tool call after the model has made it.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::event::{Json, MessageBody, ModelError};
use super::message::{Attachment, Block, text_of};

#[derive(Debug, PartialEq, Eq)]
pub struct ToolEvent {
    /// Empty for a decision, which names only its approval.
    pub call_id: String,
    pub progress: Progress,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Progress {
    Started,
    /// A running script makes a call of its own.
    Nested {
        name: String,
        arguments: Arc<str>,
    },
    Job(String),
    Asked {
        approval: String,
    },
    Decided {
        approval: String,
        verdict: String,
    },
    Finished(Arc<Outcome>),
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub text: String,
    pub images: Vec<Attachment>,
    pub is_error: bool,
    pub error_code: String,
    /// Its shape depends on the tool.
    pub meta: Json,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct AnyToolEvent<'a> {
    call_id: String,
    sub_call_id: String,
    name: String,
    #[serde(borrow)]
    arguments: Option<&'a RawValue>,
    id: String,
    outcome: String,
    job_id: String,
    tool_call: Value,
    message: MessageBody,
    content: Vec<Block>,
    is_error: bool,
    error: Option<ModelError>,
    meta: Json,
}

impl ToolEvent {
    /// `None` if events of this type say nothing about a call.
    pub fn decode(kind: &str, data: &str) -> serde_json::Result<Option<Self>> {
        let read: fn(AnyToolEvent) -> (String, Progress) = match kind {
            "tool/call" => |event| (event.call_id, Progress::Started),
            "tool/result" => |AnyToolEvent { message, error, meta, .. }| {
                (message.tool_call_id, finished(&message.content, message.is_error, error, meta))
            },
            "tool/ptc-dispatch-start" => |AnyToolEvent { sub_call_id, name, arguments, .. }| {
                (sub_call_id, Progress::Nested { name, arguments: arguments.map_or("{}", RawValue::get).into() })
            },
            "tool/ptc-dispatch" => {
                |event| (event.sub_call_id, finished(&event.content, event.is_error, event.error, event.meta))
            }
            "job/registered" => {
                |event| (event.tool_call["callId"].as_str().unwrap_or_default().into(), Progress::Job(event.job_id))
            }
            "approval/asked" => |event| (event.call_id, Progress::Asked { approval: event.id }),
            "approval/decided" => {
                |event| (String::new(), Progress::Decided { approval: event.id, verdict: event.outcome })
            }
            _ => return Ok(None),
        };
        let (call_id, progress) = read(serde_json::from_str(data)?);
        Ok(Some(Self { call_id, progress }))
    }
}

fn finished(content: &[Block], is_error: bool, error: Option<ModelError>, meta: Json) -> Progress {
    let error_code = error.unwrap_or_default().code;
    let image = |block: &Block| if let Block::Image(image) = block { Some(image.clone()) } else { None };
    let images = content.iter().filter_map(image).collect();
    Progress::Finished(Arc::new(Outcome { text: text_of(content), images, is_error, error_code, meta }))
}

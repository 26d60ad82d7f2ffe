//! One turn's events as rows. Rows share their text with the log, so folding again is cheap.

use std::ops::Range;
use std::sync::Arc;

use crate::model::log::{Live, LiveKind, Log};
use crate::wire::Seq;
use crate::wire::event::{Command, EndReason, Event, EventData, Retry, ToolResult};
use crate::wire::message::{Block, UserMessage};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    pub items: Vec<Item>,
    pub started_at: Option<u64>,
    pub ended_at: Option<u64>,
    pub end: Option<Arc<EndReason>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// Unique in the conversation, and the same while a row streams and once it is logged. Notes store it.
    pub key: Arc<str>,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    User(User),
    Prose(Text),
    Reasoning(Text),
    Tool(Tool),
    /// Something the host told the model that a reader should know of.
    Notice(Arc<UserMessage>),
    Retry {
        retry: Arc<Retry>,
        time: u64,
    },
    Command {
        run: Arc<Command>,
        done: Option<Arc<Command>>,
    },
    Divider(Divider),
    Changes(Seq),
    /// The name of a block or event that this release cannot show.
    Unknown(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct User {
    pub seq: Seq,
    pub time: u64,
    pub message: Arc<UserMessage>,
    /// Whether it joined a turn that was under way.
    pub is_steer: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Text {
    Settled(Arc<str>),
    /// Still growing, so it is read in place and never copied.
    Live {
        attempt: Seq,
        block: usize,
    },
}

impl Text {
    pub fn read<'a>(&'a self, log: &'a Log) -> Option<&'a str> {
        match self {
            Self::Settled(text) => Some(text),
            Self::Live { attempt, block } => log.live_text(*attempt, *block),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tool {
    pub id: String,
    pub name: String,
    pub arguments: Text,
    pub result: Option<Arc<ToolResult>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Divider {
    Compaction(Arc<UserMessage>),
    Isolation,
}

/// Folds what is loaded of a [`TurnEntry`](super::TurnEntry)'s span.
pub fn fold(log: &Log, span: Range<Seq>) -> Turn {
    let mut turn = Turn::default();
    log.events(span.clone()).for_each(|event| turn.add_event(log, event));
    if let Some(live) = log.live().filter(|live| span.contains(&live.attempt)) {
        turn.add_live(live);
    }
    turn
}

impl Turn {
    fn push(&mut self, key: String, content: Content) {
        self.items.push(Item { key: key.into(), content });
    }

    fn add_event(&mut self, log: &Log, event: &Event) {
        let Event { seq, time, .. } = *event;
        let content = match &event.data {
            EventData::TurnStart => return self.started_at = Some(time),
            EventData::TurnEnd(reason) => return (self.ended_at, self.end) = (Some(time), Some(reason.clone())),
            EventData::User(message) => return self.add_user_message(log, event, message),
            EventData::Assistant(reply) => {
                return self.add_blocks(reply.turn, reply.step, reply.message.content.iter().filter_map(settled));
            }
            EventData::ToolResult(result) => {
                return self.complete(|content| match content {
                    Content::Tool(tool) if tool.id == result.message.tool_call_id => {
                        tool.result.replace(result.clone()).is_none()
                    }
                    _ => false,
                });
            }
            EventData::CommandDone(outcome) => {
                return self.complete(|content| match content {
                    Content::Command { run, done } if run.command_id == outcome.command_id => {
                        done.replace(outcome.clone()).is_none()
                    }
                    _ => false,
                });
            }
            EventData::CommandRun(run) => Content::Command { run: run.clone(), done: None },
            EventData::Retry(retry) => Content::Retry { retry: retry.clone(), time },
            EventData::FilesChanged => Content::Changes(seq),
            EventData::Unreadable(kind) => Content::Unknown(kind.clone()),
            EventData::FailedAttempt | EventData::Skipped => return,
        };
        self.push(format!("e{seq}"), content);
    }

    /// Offers each row, newest first, until one takes the outcome it was waiting for.
    fn complete(&mut self, mut take: impl FnMut(&mut Content) -> bool) {
        self.items.iter_mut().rev().any(|item| take(&mut item.content));
    }

    fn add_user_message(&mut self, log: &Log, event: &Event, message: &Arc<UserMessage>) {
        let Event { seq, time, .. } = *event;
        let content = match message.source.kind.as_str() {
            "margin-edit" if log.cuts().get(&seq).is_some_and(|cut| cut.delivered_seq.is_some()) => return,
            "user" | "margin-edit" => {
                let under_way =
                    |item: &Item| matches!(item.content, Content::User(_) | Content::Prose(_) | Content::Tool(_));
                let user = User { seq, time, message: message.clone(), is_steer: self.items.iter().any(under_way) };
                return self.push(format!("u{seq}"), Content::User(user));
            }
            "compact-checkpoint" => Content::Divider(Divider::Compaction(message.clone())),
            "margin-qa" => Content::Divider(Divider::Isolation),
            "tool-jobs" | "subagent-settled" | "goal" | "schedule" => Content::Notice(message.clone()),
            _ if message.source.summary.is_some() => Content::Notice(message.clone()),
            _ => return,
        };
        self.push(format!("e{seq}"), content);
    }

    fn add_live(&mut self, live: &Live) {
        let blocks = live.blocks.iter().enumerate().map(|(block, written)| {
            let text = Text::Live { attempt: live.attempt, block };
            match written.kind.clone() {
                LiveKind::Prose => Content::Prose(text),
                LiveKind::Reasoning => Content::Reasoning(text),
                LiveKind::ToolCall { id, name } => Content::Tool(Tool { id, name, arguments: text, result: None }),
            }
        });
        self.add_blocks(live.turn, live.step, blocks);
    }

    fn add_blocks(&mut self, turn: u32, step: u32, blocks: impl Iterator<Item = Content>) {
        for (index, content) in blocks.enumerate() {
            let kind = match content {
                Content::Prose(_) => 'r',
                Content::Reasoning(_) => 't',
                _ => 'c',
            };
            self.push(format!("{kind}{turn}.{step}.{index}"), content);
        }
    }
}

fn settled(block: &Block) -> Option<Content> {
    Some(match block.clone() {
        Block::Text(text) | Block::Reasoning(text) if text.is_empty() => return None,
        Block::Text(text) => Content::Prose(Text::Settled(text)),
        Block::Reasoning(text) => Content::Reasoning(Text::Settled(text)),
        Block::ToolCall { id, name, arguments } => {
            Content::Tool(Tool { id, name, arguments: Text::Settled(arguments), result: None })
        }
        Block::Image(_) => Content::Unknown("image".into()),
        Block::File(_) => Content::Unknown("file".into()),
        Block::Unknown(kind) => Content::Unknown(kind),
    })
}

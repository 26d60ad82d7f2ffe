//! One turn's events as rows. Rows share their text with the log, so folding again is cheap.

use std::ops::Range;
use std::sync::Arc;

use crate::model::log::{Live, LiveKind, Log};
use crate::model::markdown;
use crate::model::tools::{Call, Phase};
use crate::wire::Seq;
use crate::wire::event::{Command, EndReason, Event, EventData, Retry};
use crate::wire::message::{Block, UserMessage};
use crate::wire::tool::{Progress, ToolEvent};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    pub items: Vec<Item>,
    pub started_at: Option<u64>,
    pub ended_at: Option<u64>,
    pub end: Option<Arc<EndReason>>,
    /// The index of the first item that came after the end.
    pub after_end: Option<usize>,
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
    Tool(Call),
    /// A call whose arguments are still being written.
    Drafting {
        name: String,
        arguments: Text,
    },
    /// Something the host told the model that a reader should know of.
    Notice(Arc<UserMessage>),
    /// The latest of a run of retries.
    Retry {
        retry: Arc<Retry>,
        time: u64,
    },
    Command {
        run: Arc<Command>,
        done: Option<Arc<Command>>,
    },
    /// Where earlier context was compacted, with the summary that took its place.
    Divider(Arc<UserMessage>),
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

impl Content {
    /// The text of this row's passage once it is opened. A user's message is left to its own view.
    pub fn passage_text(&self, log: &Log) -> Option<String> {
        match self {
            Self::Prose(text) | Self::Reasoning(text) => text.read(log).map(markdown::plain_text),
            Self::Tool(call) => Some(call.text()),
            Self::Notice(message) => Some(message.text()),
            Self::Divider(checkpoint) => Some(markdown::plain_text(&compaction_summary(checkpoint))),
            _ => None,
        }
    }
}

/// A checkpoint's summary, without the framing that is meant for the model.
pub fn compaction_summary(checkpoint: &UserMessage) -> String {
    let text = checkpoint.text();
    let summary = text.split_once("<compacted-summary>").map_or(text.as_str(), |(_, summary)| summary);
    summary.trim_end().trim_end_matches("</compacted-summary>").trim().to_owned()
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
            EventData::TurnEnd(reason) => return self.close(time, reason),
            EventData::User(message) => return self.add_user_message(log, event, message),
            EventData::Assistant(reply) => {
                return self.add_blocks(reply.turn, reply.step, reply.message.content.iter().filter_map(settled));
            }
            EventData::Tool(ToolEvent { call_id, progress: Progress::Nested { name, arguments } }) => {
                let (id, name, arguments) = (call_id.clone(), name.clone(), arguments.clone());
                let call = Call { id, name, arguments, phase: Phase::Started, nested: true, ..Call::default() };
                return self.push(format!("c{seq}"), Content::Tool(call));
            }
            EventData::Tool(event) => {
                return self
                    .complete(|content| if let Content::Tool(call) = content { call.advance(event) } else { false });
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
            EventData::Retry(retry) => {
                self.items.pop_if(|last| matches!(last.content, Content::Retry { .. }));
                Content::Retry { retry: retry.clone(), time }
            }
            // Each report covers the whole turn so far.
            EventData::FilesChanged => {
                let earlier = self.items.iter().rposition(|item| matches!(item.content, Content::Changes(_)));
                if let Some(at) = earlier {
                    self.items.remove(at);
                    self.after_end = self.after_end.map(|index| index - usize::from(at < index));
                }
                Content::Changes(seq)
            }
            EventData::Unreadable(kind) => Content::Unknown(kind.clone()),
            EventData::Admitted(_) | EventData::FailedAttempt | EventData::Skipped => return,
        };
        self.push(format!("e{seq}"), content);
    }

    fn close(&mut self, time: u64, reason: &Arc<EndReason>) {
        (self.ended_at, self.end, self.after_end) = (Some(time), Some(reason.clone()), Some(self.items.len()));
        for item in &mut self.items {
            if let Content::Tool(call @ Call { outcome: None, .. }) = &mut item.content {
                call.phase = Phase::Cancelled;
            }
        }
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
            "compact-checkpoint" => Content::Divider(message.clone()),
            "margin-qa" | "margin-time" => return,
            "tool-jobs" | "subagent-settled" | "agent-message" | "goal" | "schedule" => {
                Content::Notice(message.clone())
            }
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
                LiveKind::ToolCall { name, .. } => Content::Drafting { name, arguments: text },
            }
        });
        self.add_blocks(live.turn, live.step, blocks);
    }

    fn add_blocks(&mut self, turn: u32, step: u32, blocks: impl Iterator<Item = Content>) {
        for (index, content) in blocks.enumerate() {
            let kind = match content {
                Content::Prose(_) => 'r',
                Content::Reasoning(_) => 't',
                Content::Drafting { .. } => 'd',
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
        Block::ToolCall { id, name, arguments } => Content::Tool(Call { id, name, arguments, ..Call::default() }),
        Block::Image(_) => Content::Unknown("image".into()),
        Block::File(_) => Content::Unknown("file".into()),
        Block::Unknown(kind) => Content::Unknown(kind),
    })
}

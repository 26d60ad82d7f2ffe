//! The reply being written. It travels outside the log and is dropped when its event arrives.

use crate::wire::Seq;
use crate::wire::follow::{Chunk, Frame};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LiveKind {
    Prose,
    Reasoning,
    ToolCall { id: String, name: String },
}

pub struct LiveBlock {
    index: u32,
    pub kind: LiveKind,
    /// Only ever grows.
    pub text: String,
}

pub struct Live {
    /// Tells one try at a reply from the next.
    pub attempt: Seq,
    pub turn: u32,
    pub step: u32,
    pub blocks: Vec<LiveBlock>,
    pub(super) next_chunk: u32,
}

impl Live {
    pub(super) fn new(frame: Frame) -> Self {
        let Frame { started_after_seq: attempt, turn, step, index: next_chunk, stream, .. } = frame;
        let mut live = Self { attempt, turn, step, blocks: Vec::new(), next_chunk };
        stream.into_iter().for_each(|chunk| live.push(chunk));
        live
    }

    pub(super) fn push(&mut self, chunk: Chunk) {
        let kind = match chunk.kind.as_str() {
            "text-delta" | "text-chunks" => LiveKind::Prose,
            "reasoning-delta" | "reasoning-chunks" => LiveKind::Reasoning,
            "tool-call-delta" | "tool-call-chunks" => {
                LiveKind::ToolCall { id: chunk.id, name: chunk.name.unwrap_or_default() }
            }
            _ => return chunk.chunk.into_iter().for_each(|inner| self.push(*inner)),
        };
        let mut text = chunk.text;
        text.extend(chunk.texts);
        match self.blocks.iter_mut().rfind(|block| block.index == chunk.index) {
            Some(block) => block.text.push_str(&text),
            None if text.is_empty() && !matches!(kind, LiveKind::ToolCall { .. }) => {}
            None => self.blocks.push(LiveBlock { index: chunk.index, kind, text }),
        }
    }
}

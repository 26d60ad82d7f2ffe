//! An edit that is not yet sent. It holds all that its editor shows, so it outlasts the message it began from.

use serde::{Deserialize, Serialize};

use crate::i18n::Language;
use crate::model::composer::attachments::Attached;
use crate::model::notes::{self, Note};
use crate::model::typed::Typed;
use crate::wire::Seq;
use crate::wire::message::{Block, UserMessage};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Edit {
    pub seq: Seq,
    pub message_id: String,
    pub typed: Typed,
    pub notes: Vec<Note>,
    pub kept: Vec<Kept>,
    pub added: Vec<Attached>,
}

/// An attachment of the original, which the host already has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Kept {
    /// Its place among the original's blocks that are not text.
    pub index: usize,
    pub name: Option<String>,
    pub bytes: u64,
    pub image_id: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    InPlace,
    Branch,
}

impl Way {
    /// The name of its endpoint.
    pub fn name(self) -> &'static str {
        match self {
            Self::InPlace => "edit",
            Self::Branch => "branch",
        }
    }
}

impl Kept {
    pub fn all_of(message: &UserMessage) -> Vec<Self> {
        let attachments = message.content.iter().filter(|block| !matches!(block, Block::Text(_)));
        let kept = |(index, block): (usize, &Block)| match block {
            Block::Image(attachment) | Block::File(attachment) => Self {
                index,
                name: attachment.name.clone(),
                bytes: attachment.bytes,
                image_id: matches!(block, Block::Image(_)).then(|| attachment.attachment_id.clone()),
            },
            Block::Unknown(kind) => Self { index, name: Some(kind.clone()), bytes: 0, image_id: None },
            _ => Self { index, name: None, bytes: 0, image_id: None },
        };
        attachments.enumerate().map(kept).collect()
    }
}

impl Edit {
    /// `text` is the message's text as it was sent, with its mentions and notes.
    pub fn of(seq: Seq, message: &UserMessage, text: &str) -> Self {
        let notes::Parsed { text, notes } = notes::parse(text);
        let (message_id, typed) = (message.id.clone(), Typed::from_message(text));
        Self { seq, message_id, typed, notes, kept: Kept::all_of(message), added: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.typed.is_blank() && self.notes.is_empty() && self.kept.is_empty() && self.added.is_empty()
    }

    pub fn text(&self, language: Language) -> String {
        notes::format(&self.typed.message(), &self.notes, language)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const SENT: &str = "See @[Plan](dsh-session:InMyIg).\n\n---\n\n[Notes] My notes on the quoted passages follow.\n\n\
                        - On: reply in turn 3\n  Quote:\n  > unbounded\n  Note: Cap them.";

    fn edit() -> Edit {
        let content = json!([
            { "type": "image", "attachment": { "attachmentId": "sha256:1", "bytes": 3 } },
            { "type": "text", "text": "logged without its mention" },
            { "type": "hologram" },
            { "type": "file", "attachment": { "attachmentId": "sha256:2", "name": "a.csv", "bytes": 9 } },
        ]);
        Edit::of(7, &serde_json::from_value(json!({ "id": "m", "content": content })).unwrap(), SENT)
    }

    #[test]
    fn an_untouched_edit_sends_what_was_sent() {
        let edit = edit();
        assert_eq!((edit.typed.text.as_str(), edit.notes.len()), ("See @[Plan].", 1));
        assert_eq!(edit.text(Language::English), SENT);
    }

    #[test]
    fn attachments_are_counted_as_the_host_counts_them() {
        let kept = edit().kept;
        assert_eq!(kept[0].image_id.as_deref(), Some("sha256:1"));
        assert_eq!(kept[2], Kept { index: 2, name: Some("a.csv".into()), bytes: 9, image_id: None });
    }

    #[test]
    fn notes_or_an_attachment_are_enough_to_send() {
        let wordless = Edit { typed: Typed::from_message(" \n"), ..edit() };
        assert!(!Edit { notes: Vec::new(), ..wordless.clone() }.is_empty());
        assert!(!Edit { kept: Vec::new(), ..wordless.clone() }.is_empty());
        assert!(Edit { kept: Vec::new(), notes: Vec::new(), ..wordless }.is_empty());
    }
}

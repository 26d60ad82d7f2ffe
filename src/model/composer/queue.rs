//! The person's messages that wait for the agent, in the order it will read them.

use std::sync::Arc;

use super::outbox::{Letter, Mode, Standing};
use crate::i18n::Language;
use crate::wire::composer::Inbox;
use crate::wire::message::{Block, UserMessage};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Waiting {
    /// The request id where there is one, so that a row is the same before and after the host lists it.
    pub key: String,
    /// Its id in the host's inbox, once it is there.
    pub item_id: Option<String>,
    pub text: Arc<str>,
    pub attachments: usize,
    pub mode: Mode,
    /// This browser has its attachments, if any, so it could be sent again.
    pub can_resend: bool,
}

pub type Outgoing = (Arc<Letter>, Standing);

/// Whether a letter shows at the end of the transcript, rather than in the queue or not at all.
pub fn is_bubble((letter, standing): &Outgoing) -> bool {
    match standing {
        Standing::OnItsWay | Standing::Queued => letter.opens_turn,
        Standing::Unconfirmed | Standing::Dropped => true,
        Standing::Done => false,
    }
}

pub fn waiting(inbox: &Inbox, outgoing: &[Outgoing], language: Language) -> Vec<Waiting> {
    let listed = |message: &UserMessage, mode| {
        let key = message.source.rpc_id.as_ref().unwrap_or(&message.id);
        let own = outgoing.iter().find(|(letter, _)| letter.request_id == *key);
        let shown_elsewhere = message.source.margin_edit.is_some() || own.is_some_and(is_bubble);
        let attachments = message.content.iter().filter(|block| !matches!(block, Block::Text(_))).count();
        (message.is_from_person() && !shown_elsewhere).then(|| Waiting {
            key: key.clone(),
            item_id: Some(message.id.clone()),
            text: message.text().into(),
            attachments,
            mode,
            can_resend: attachments == 0 || own.is_some(),
        })
    };
    let on_its_way = |(letter, standing): &Outgoing| {
        (*standing == Standing::OnItsWay && !letter.opens_turn).then(|| Waiting {
            key: letter.request_id.clone(),
            item_id: None,
            text: letter.text(language).into(),
            attachments: letter.attachments.len(),
            mode: letter.mode,
            can_resend: false,
        })
    };
    let mut rows = Vec::new();
    for (messages, mode) in [(&inbox.next_step, Mode::Steer), (&inbox.next_turn, Mode::Queue)] {
        rows.extend(messages.iter().filter_map(|message| listed(message, mode)));
        rows.extend(outgoing.iter().filter_map(on_its_way).filter(|row| row.mode == mode));
    }
    rows
}

/// DSH has no call that resumes a stopped queue, but any prompt does. Sending the last message again keeps the order.
pub fn waker(rows: &[Waiting]) -> Option<&Waiting> {
    rows.iter().rfind(|row| row.can_resend)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn steers_come_first_and_each_message_shows_once() {
        let item = |id: &str, kind: &str, block: &str| json!({ "id": id, "content": [{ "type": block, "text": id }], "source": { "kind": kind, "rpcId": id } });
        let inbox = json!({
            "next-turn": [item("bubble", "user", "text"), item("own", "user", "file"), item("foreign", "user", "file")],
            "next-step": [item("notice", "tool-jobs", "text"), item("steer", "user", "text")],
        });
        let letter = |id: &str, opens_turn| Arc::new(Letter { request_id: id.into(), opens_turn, ..Letter::default() });
        let outgoing = [
            (letter("bubble", true), Standing::Queued),
            (letter("own", false), Standing::Queued),
            (letter("unconfirmed", false), Standing::Unconfirmed),
            (letter("sending", false), Standing::OnItsWay),
        ];
        let rows = waiting(&serde_json::from_value(inbox).unwrap(), &outgoing, Language::English);
        assert_eq!(rows.iter().map(|row| row.key.as_str()).collect::<Vec<_>>(), ["steer", "own", "foreign", "sending"]);
        assert_eq!(waker(&rows).unwrap().key, "own");
    }
}

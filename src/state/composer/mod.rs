//! Writing and sending. What was typed is always in the draft, the outbox or the log, and one request id is one message.

mod completion;
mod controls;
mod delivery;
mod draft;
mod outbox;
mod queue;
mod recall;
mod tracking;
mod unsent;

use leptos::prelude::*;

pub use completion::Completion;
pub use controls::{Controls, Picker};
pub use delivery::command;
pub use draft::Draft;
pub use outbox::Outbox;
pub use queue::Queue;
pub use recall::History;
pub use unsent::drafted_conversations;

use super::conversation::Conversation;
use unsent::Unsent;

/// A projection as loose JSON, null while it is absent.
pub fn projection(conversation: Conversation, key: &'static str) -> Memo<serde_json::Value> {
    Memo::new(move |_| conversation.projection(key).unwrap_or_default())
}

/// Call on the conversation page, after the conversation and its notes are provided.
pub fn provide() {
    let conversation = Conversation::get();
    let unsent = Unsent::open(&conversation.id());
    let draft = Draft::new(unsent);
    let controls = Controls::new(conversation, unsent);
    let outbox = Outbox::new(conversation, draft, controls);
    provide_context(draft);
    provide_context(controls);
    provide_context(outbox);
    provide_context(Queue::new(conversation, outbox));
    provide_context(History::new(conversation, unsent));
    provide_context(Completion::new(conversation.id()));
}

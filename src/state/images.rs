//! Images in the log. The latest are remembered, because a turn is mounted anew each time it scrolls into view.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::{Value, json};

use super::conversation::Conversation;
use crate::gateway;

const MOST_BYTES: usize = 48 << 20;

thread_local! {
    static LATEST: RefCell<VecDeque<(String, Arc<str>)>> = const { RefCell::new(VecDeque::new()) };
}

/// An address for `src`, once the image has arrived. One that failed is asked for again after a reconnect.
pub fn address(conversation: Conversation, id: String) -> RwSignal<Option<Arc<str>>> {
    let known = LATEST.with_borrow(|latest| latest.iter().find(|(known, _)| *known == id).map(|(_, it)| it.clone()));
    let address = RwSignal::new(known);
    Effect::new(move || {
        if conversation.live.get() && address.read_untracked().is_none() {
            let (session, id) = (conversation.id(), id.clone());
            spawn_local(async move { _ = address.try_set(fetch(&session, id).await) });
        }
    });
    address
}

async fn fetch(session: &str, id: String) -> Option<Arc<str>> {
    let fields = json!({ "sessionId": session, "attachmentId": id });
    let image: Value = gateway::request("session/attachment", fields).await.ok()?;
    let (media_type, data) = (image["attachment"]["mediaType"].as_str()?, image["data"].as_str()?);
    let address: Arc<str> = format!("data:{media_type};base64,{data}").into();
    LATEST.with_borrow_mut(|latest| {
        latest.push_back((id, address.clone()));
        while latest.iter().map(|(_, address)| address.len()).sum::<usize>() > MOST_BYTES {
            latest.pop_front();
        }
    });
    Some(address)
}

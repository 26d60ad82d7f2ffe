//! Opens a conversation at the turn its link names, or else where it was left.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use leptos_router::hooks::use_location;
use web_sys::Event;

use super::browse::Browsing;
use super::conversation::Conversation;
use super::viewport::Position;
use super::{sessions, toasts};
use crate::browser::{listen, storage};
use crate::i18n::keyboard as text;
use crate::model::outline;
use crate::wire::Seq;

const VERSION: u32 = 1;
/// How long scrolling must pause before the position is written.
const PAUSE_MS: u32 = 250;

pub fn link_to(conversation: Conversation, turn: Seq) -> String {
    sessions::href(&conversation.id()) + &outline::fragment(turn)
}

pub fn remember() {
    let conversation = Conversation::get();
    let key = format!("margin.position.{}", conversation.id());
    restore(conversation, &key);
    follow_links(conversation);
    save_changes(conversation, key);
}

fn restore(conversation: Conversation, key: &str) {
    let viewport = conversation.viewport;
    let Ok(Some((turn, offset, opened))) = storage::read::<(Seq, i64, Vec<String>)>(key, VERSION) else { return };
    opened.iter().for_each(|fold| conversation.folds.set(fold, true));
    viewport.go_to(Position { turn, offset: offset as f64 });
    Effect::new(move || {
        // An edit may have removed that turn since.
        if conversation.ready.get() && untrack(|| conversation.turn(turn)).is_none() {
            viewport.follow_tail();
        }
    });
}

fn follow_links(conversation: Conversation) {
    let (fragment, browsing) = (use_location().hash, Browsing::get());
    Effect::new(move || {
        let Some(turn) = outline::linked_turn(&fragment.read()).filter(|_| conversation.ready.get()) else { return };
        untrack(|| {
            match conversation.turn(turn) {
                Some(_) => browsing.go_to_turn(turn),
                None => toasts::message(text::linked_turn_gone()),
            }
            // From here on a reload should return to wherever the reader has got to.
            sessions::navigate(&sessions::href(&conversation.id()), true);
        });
    });
}

fn save_changes(conversation: Conversation, key: String) {
    let viewport = conversation.viewport;
    // The inner `None` is the live tail, which needs no record.
    let unsaved = StoredValue::new(None::<Option<Position>>);
    let key = StoredValue::new(key);
    let flush = move || match unsaved.try_update_value(Option::take).flatten() {
        Some(Some(Position { turn, offset })) => {
            // Losing a scroll position is not worth a message.
            let _ =
                storage::write(&key.read_value(), VERSION, &(turn, offset.round() as i64, conversation.folds.opened()));
        }
        Some(None) => storage::remove(&key.read_value()),
        None => {}
    };
    Effect::new(move |_: Option<Option<Timeout>>| {
        let position = viewport.position.get().filter(|_| !viewport.is_at_end.get());
        viewport.top_turn.get().filter(|_| conversation.as_of.get_untracked().is_none())?;
        unsaved.set_value(Some(position));
        // Dropped, and so cancelled, by the next run.
        Some(Timeout::new(PAUSE_MS, flush))
    });
    listen(&window(), "pagehide", move |_: Event| flush());
    on_cleanup(flush);
}

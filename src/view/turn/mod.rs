//! One turn: the message, the steps and the reply.
//!
//! A row is made once for its key and reads its own item, so an event redraws only the rows it changed.

mod asides;
mod clock;
mod ending;
mod prose;
mod reply;
mod row;

use leptos::prelude::*;
pub use prose::Prose;

use super::ui::keyed;
use crate::model::transcript::{Section, Turn, TurnEntry};
use crate::state::conversation::Conversation;
use crate::wire::Seq;

/// What every part of a turn's view reads.
#[derive(Clone, Copy)]
struct Shown {
    entry: Memo<TurnEntry>,
    turn: Memo<Turn>,
    /// Whether nothing follows it in the conversation.
    is_newest: Memo<bool>,
    /// Whether it is still under way, as far as the log says.
    is_active: Memo<bool>,
}

#[component]
pub fn TurnView(entry: Memo<TurnEntry>, turn: Memo<Turn>) -> impl IntoView {
    let conversation = Conversation::get();
    let is_newest = Memo::new(move |_| entry.read().end == Seq::MAX);
    let is_active = Memo::new(move |_| is_newest.get() && turn.read().end.is_none());
    let shown = Shown { entry, turn, is_newest, is_active };
    let sections = Memo::new(move |_| turn.read().sections(entry.read().number.is_some()));
    let keys = move || sections.read().iter().map(|section| section.key().clone()).collect();
    let section = move |key: std::sync::Arc<str>| {
        let own = key.clone();
        let find = move || match sections.read().iter().find(|section| *section.key() == own)? {
            Section::Reply(reply) => Some(reply.clone()),
            Section::Single(_) => None,
        };
        match find() {
            Some(_) => reply::reply(shown, Memo::new(move |_| find().unwrap_or_default())),
            None => row::row(shown, key),
        }
    };
    view! {
        <div
            class="turn"
            data-number=move || entry.read().number
            data-newest=move || is_newest.get()
            data-away=move || is_newest.get() && !conversation.live.get()
        >
            {keyed(keys, section)}
        </div>
    }
}

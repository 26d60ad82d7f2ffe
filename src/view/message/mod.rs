//! The person's messages, and the controls that change what the model remembers.

mod branches;
mod bubble;
mod consequences;
mod controls;
mod editor;
mod pictures;
mod versions;

use std::time::Duration;

pub use branches::BranchLinks;
pub use controls::{QaSwitch, RegenerateButton};
pub use editor::StrandedEdits;
use leptos::html;
use leptos::prelude::*;
pub use pictures::Picture;
pub use versions::VersionBanner;

use super::ui::{CopyButton, Icon, IconButton};
use crate::browser::dom;
use crate::i18n::{common, rewind as text};
use crate::model::composer::history::text_with_mentions;
use crate::model::transcript::{User, turn_holding};
use crate::state::rewind::Rewind;
use crate::wire::Seq;

/// An edit is saved a moment before its turn starts. Only a longer silence is worth a word.
const DELIVERY_GRACE: Duration = Duration::from_secs(1);
/// DSH logs a message's context, such as the conversations it mentions, within this many events of it.
const CONTEXT_EVENTS: Seq = 8;

#[component]
pub fn UserMessage(user: User, passage: String) -> impl IntoView {
    let rewind = Rewind::get();
    let User { seq, message, is_steer, .. } = user;
    let is_stand_in = message.is_stand_in();
    let (message, key) = (StoredValue::new(message), StoredValue::new(passage.clone()));
    let context_end = Memo::new(move |_| rewind.conversation.with_log(|log| log.end().min(seq + CONTEXT_EVENTS)));
    let sent = Memo::new(move |_| {
        context_end.track();
        rewind.conversation.peek_log(|log| text_with_mentions(log, seq, &message.read_value()))
    });
    let edit = Memo::new(move |_| Vec::from_iter(rewind.edit_of(seq)));
    let is_old = Memo::new(move |_| rewind.conversation.as_of.read().is_some() && rewind.is_gone(seq));
    let is_left_out = Memo::new(move |_| !is_old.get() && rewind.is_left_out(seq));
    let opens_context = Memo::new(move |_| !is_steer && !is_old.get() && rewind.opens_context(seq));

    let article = NodeRef::<html::Article>::new();
    let leave = Callback::new(move |()| article.get_untracked().iter().for_each(dom::focus));
    let editor = editor::each_edit(edit, Callback::new(move |edit| view! { <editor::Editor edit leave /> }.into_any()));
    let old = || mark(icondata_lu::LuHistory, text::earlier_version(), text::outside_context());
    let as_sent = move || {
        view! {
            <bubble::Bubble message=message.get_value() sent passage=key.get_value() />
            <div class="message-actions" data-skip>
                <span class="message-buttons">
                    <CopyButton text=move |()| sent.get_untracked() />
                    {move || rewind.can_edit().then(|| pencil(rewind, seq))}
                </span>
                {is_steer.then(|| mark(icondata_lu::LuCornerDownRight, text::steer(), text::steer_hint()))}
                {move || is_old.get().then(old)}
                {move || is_left_out.get().then(left_out)}
                <versions::VersionArrows seq />
            </div>
            {is_stand_in.then(|| interrupted(rewind, seq))}
        }
        .into_any()
    };
    view! {
        {move || opens_context.get().then(|| view! { <p class="context-line">{text::context_starts()}</p> })}
        <article
            node_ref=article
            class="user-message"
            aria-label=common::your_message()
            tabindex="0"
            data-message=passage
            data-forgotten=move || is_old.get() || is_left_out.get()
        >
            {editor}
            {move || edit.read().is_empty().then(as_sent)}
        </article>
    }
    .into_any()
}

fn pencil(rewind: Rewind, seq: Seq) -> AnyView {
    view! { <IconButton icon=icondata_lu::LuPencil label=text::edit_message() on:click=move |_| rewind.edit(seq) /> }
        .into_any()
}

fn mark(icon: icondata_core::Icon, label: &'static str, hint: &'static str) -> AnyView {
    view! { <span class="message-mark" title=hint><Icon icon />{label}</span> }.into_any()
}

fn left_out() -> AnyView {
    let label = text::not_in_context();
    view! { <span class="message-mark" role="img" aria-label=label title=label><Icon icon=icondata_lu::LuEyeOff /></span> }
        .into_any()
}

/// For an edit that the host saved, but crashed or was stopped before it could answer.
fn interrupted(rewind: Rewind, seq: Seq) -> AnyView {
    let (conversation, has_waited) = (rewind.conversation, RwSignal::new(false));
    set_timeout(move || _ = has_waited.try_set(true), DELIVERY_GRACE);
    let turn = Memo::new(move |_| {
        let is_silent = has_waited.get() && !conversation.running.get();
        conversation.turns.with(|turns| turn_holding(turns, seq).filter(|_| is_silent).map(|turn| turn.seq))
    });
    let notice = |turn| view! { <p class="message-interrupted">{text::interrupted()}<RegenerateButton turn labelled=true /></p> };
    (move || turn.get().map(notice)).into_any()
}

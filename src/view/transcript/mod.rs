//! The scrolling transcript. Turns are mounted and dropped by the viewport as the reader moves.

mod states;

use leptos::html;
use leptos::mount::mount_to;
use leptos::prelude::*;

use super::turn::TurnView;
use super::ui::{IconButton, Waiting};
use crate::i18n::shell as text;
use crate::model::transcript;
use crate::state::app::App;
use crate::state::conversation::Conversation;
use crate::wire::Seq;

#[component]
pub fn Transcript() -> impl IntoView {
    let conversation = Conversation::get();
    let viewport = conversation.viewport;
    let (scroller, list) = (NodeRef::<html::Div>::new(), NodeRef::<html::Div>::new());
    Effect::new(move || {
        if let Some((scroller, list)) = scroller.get().zip(list.get()) {
            let render =
                Box::new(move |seq, section| Box::new(mount_to(section, move || turn(conversation, seq))) as _);
            viewport.attach(conversation, scroller.into(), list.into(), render);
        }
    });
    let is_opening =
        move || App::get().is_online() && !conversation.ready.get() && conversation.failure.read().is_none();
    let jump = move || {
        view! {
            <div class="jump-to-latest">
                <IconButton icon=icondata_lu::LuArrowDown label=text::jump_to_latest() on:click=move |_| viewport.follow_tail() />
            </div>
        }
    };
    view! {
        <div node_ref=scroller class="transcript" role="region" aria-label=text::transcript() tabindex="0">
            <div node_ref=list class="turns"></div>
            <div class="transcript-tail">
                <super::composer::Outgoing />
                <super::message::StrandedEdits />
            </div>
            <states::Empty />
        </div>
        {move || is_opening().then(Waiting)}
        <states::Problem />
        {move || (!viewport.is_at_end.get()).then(jump)}
    }
}

fn turn(conversation: Conversation, seq: Seq) -> impl IntoView {
    // A turn that an edit removes keeps its last state for the moment until it is dropped.
    let entry = Memo::new(move |last| conversation.turn(seq).or_else(|| last.cloned()).unwrap_or_default());
    let stamp = Memo::new(move |_| {
        let span = entry.read().span();
        (conversation.with_log(|log| log.stamp(&span)), span)
    });
    let turn = Memo::new(move |_| conversation.peek_log(|log| transcript::fold(log, stamp.get().1)));
    let is_missing = Memo::new(move |_| !entry.read().loaded && turn.read().items.is_empty());
    move || match is_missing.get() {
        true => view! { <states::Placeholder entry=entry.get_untracked() /> }.into_any(),
        false => view! { <TurnView entry turn /> }.into_any(),
    }
}

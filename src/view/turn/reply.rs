//! A reply: its steps while it runs, and afterwards a one-line summary in their place.

use std::sync::Arc;

use leptos::prelude::*;

use super::{Shown, ending, row};
use crate::browser::dom;
use crate::i18n::{steps, turn as text};
use crate::model::transcript::{Ending, Reply, Turn};
use crate::state::conversation::Conversation;
use crate::state::folds::Folds;
use crate::view::steps::Fold;
use crate::view::ui::{Icon, keyed};
use crate::wire::Seq;

// Keys of the rows that are not items.
const SUMMARY: &str = "summary";
const PROGRESS: &str = "progress";
const ENDING: &str = "ending";

pub(super) fn reply(shown: Shown, reply: Memo<Reply>) -> AnyView {
    let (conversation, seq) = (Conversation::get(), shown.entry.read_untracked().seq);
    let went_wrong = Memo::new(move |_| shown.turn.read().ending().is_some_and(|ending| ending != Ending::Completed));
    let open_at_first = Memo::new(move |was_open: Option<&bool>| {
        shown.is_active.get() || went_wrong.get() || was_open == Some(&true) && is_being_read(conversation, seq)
    });
    let fold = Fold::new(&Folds::turn_key(seq), open_at_first.into());
    let keys = move || {
        let (reply, is_active) = (reply.read(), shown.is_active.get());
        // The fold is read while the turn runs too, or it would not know that it had been open.
        let is_open = fold.open.get() || is_active;
        let summary = (!is_active && reply.tally.is_some()).then(|| SUMMARY.into());
        let rows = reply.rows.iter().filter(|row| is_open || !row.folds).map(|row| row.key.clone());
        let closing = reply.is_last.then(|| if is_active { PROGRESS } else { ENDING }.into());
        summary.into_iter().chain(rows).chain(closing).collect()
    };
    let child = move |key: Arc<str>| match &*key {
        SUMMARY => fold.button("turn-summary", (move || summary(&shown.turn.read(), &reply.read())).into_any()),
        PROGRESS => ending::progress(shown),
        ENDING => ending::ending(shown),
        _ => row::row(shown, key),
    };
    let is_busy = move || (shown.is_active.get() && reply.read().is_last).then_some("true");
    view! { <article class="reply" aria-label=text::reply() aria-busy=is_busy tabindex="0">{keyed(keys, child)}</article> }.into_any()
}

/// Folding at the end of a turn must not take away what the reader has scrolled to, opened or selected.
fn is_being_read(conversation: Conversation, turn: Seq) -> bool {
    let Some(section) = conversation.viewport.section(turn) else { return false };
    let selection = window().get_selection().ok().flatten().filter(|selection| !selection.is_collapsed());
    conversation.viewport.position.get_untracked().is_some_and(|position| position.turn == turn)
        || selection.is_some_and(|selection| section.contains(selection.anchor_node().as_ref()))
        || dom::find(&section, ".step:focus-within").is_some()
}

fn summary(turn: &Turn, reply: &Reply) -> AnyView {
    let tally = reply.tally.unwrap_or_default();
    let lasted = turn.started_at.zip(turn.ended_at).filter(|_| reply.is_last);
    let lasted = lasted.map(|(start, end)| text::duration(end.saturating_sub(start).div_ceil(1000)));
    let mut words = steps::work(&tally);
    words.insert(0, lasted.map_or_else(|| text::worked().to_owned(), |lasted| text::worked_for(&lasted)));
    let flag = |tone: &'static str, count: usize, phrase: fn(usize) -> String| {
        (count > 0).then(|| view! { <b data-tone=tone>{phrase(count)}</b> })
    };
    view! {
        <Icon icon=icondata_lu::LuChevronRight />
        <span>{words.join(" · ")}</span>
        {flag("failure", tally.failed, steps::failures)}
        {flag("plain", tally.declined, steps::refusals)}
    }
    .into_any()
}

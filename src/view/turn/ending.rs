//! The last line of a turn: its clock while it runs, then how it ended and what can be done with it.

use leptos::prelude::*;

use super::{Shown, clock};
use crate::i18n::turn as text;
use crate::model::transcript::Ending;
use crate::state::app::App;
use crate::state::conversation::Conversation;
use crate::state::sessions::{self, Prompt};
use crate::view::message::RegenerateButton;
use crate::view::ui::{CopyButton, Icon};
use crate::wire::event::ModelError;

pub(super) fn progress(shown: Shown) -> AnyView {
    let (conversation, now) = (Conversation::get(), clock::now());
    let is_waiting =
        Memo::new(move |_| App::get().requests.read().iter().any(|request| request.session_id == conversation.id()));
    let state = move || match (conversation.live.get(), is_waiting.get()) {
        (false, _) => text::away(),
        (true, true) => text::waiting(),
        (true, false) => text::working(),
    };
    let seconds = Memo::new(move |_| Some(now.get().saturating_sub(shown.turn.read().started_at?) / 1000));
    view! {
        <p class="turn-progress" data-waiting=move || is_waiting.get()>
            <span>{state}</span>
            <span role="timer">{move || seconds.get().map(text::duration)}</span>
        </p>
    }
    .into_any()
}

pub(super) fn ending(shown: Shown) -> AnyView {
    let turn = shown.turn.read_untracked();
    let outcome = match turn.end.as_ref().and_then(|end| end.error.as_ref()) {
        Some(error) => failure(error, shown.is_newest.get_untracked()),
        None => {
            turn.ending().and_then(text::ending).map(|words| view! { <p class="turn-remark">{words}</p> }).into_any()
        }
    };
    let copy = (!turn.answer().is_empty())
        .then(|| view! { <CopyButton text=move |()| shown.turn.read_untracked().answer() /> });
    let labelled = copy.is_none() && turn.ending() != Some(Ending::Completed);
    view! {
        {outcome}
        <div class="reply-actions">
            {copy}
            <RegenerateButton turn=shown.entry.read_untracked().seq labelled />
        </div>
    }
    .into_any()
}

/// Only the newest failure is an alert: an old one must not be read out as it scrolls by.
fn failure(ModelError { message, code }: &ModelError, is_newest: bool) -> AnyView {
    let set_key = (is_newest && matches!(code.as_str(), "AUTH" | "MISSING_CREDENTIAL")).then(|| {
        let ask = |_| sessions::prompt().set(Some(Prompt::ApiKey));
        view! { <button type="button" class="button" on:click=ask>{text::set_key()}</button> }
    });
    view! {
        <div class="alert turn-failure" role=is_newest.then_some("alert")>
            <Icon icon=icondata_lu::LuCircleAlert />
            <span><strong>{text::cause(code)}</strong> {message.clone()} " " <code>{code.clone()}</code></span>
            {set_key}
        </div>
    }
    .into_any()
}

use std::sync::Arc;

use leptos::prelude::*;

use super::Fold;
use crate::i18n::steps as text;
use crate::model::tools::{latest_sentence, one_line};
use crate::model::transcript::Text;
use crate::state::conversation::Conversation;
use crate::view::turn::Prose;
use crate::view::ui::Icon;

/// `is_latest` says that nothing has followed the thought yet.
pub fn reasoning(key: Arc<str>, thought: Signal<Option<Text>>, is_latest: Signal<bool>) -> AnyView {
    let (conversation, fold) = (Conversation::get(), Fold::new(&key, false.into()));
    let is_growing = Memo::new(move |_| matches!(thought.get(), Some(Text::Live { .. })) && is_latest.get());
    let preview = Memo::new(move |_| {
        let thought = thought.get().filter(|_| !fold.open.get())?;
        let line = match is_growing.get() {
            true => conversation.with_live_log(|log| thought.read(log).map(|text| latest_sentence(text).to_owned())),
            false => conversation.peek_log(|log| thought.read(log).map(one_line)),
        };
        line.map(|line| line.trim_start_matches(['#', ' ']).replace("**", "").replace('`', ""))
    });
    let label = view! {
        <Icon icon=icondata_lu::LuLightbulb />
        <span>{move || if is_growing.get() { text::thinking() } else { text::thought() }}</span>
        <span class="step-aside" aria-hidden="true">{move || preview.get()}</span>
    };
    let body = move || {
        view! { <div class="step-body" data-kind="reasoning"><Prose passage=key.to_string() text=thought /></div> }
            .into_any()
    };
    view! {
        <div class="step">
            <div class="step-head">{fold.button("step-toggle", label.into_any())}</div>
            {fold.body(body)}
        </div>
    }
    .into_any()
}

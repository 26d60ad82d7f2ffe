use leptos::prelude::*;

use crate::i18n::rewind as text;
use crate::state::rewind::Rewind;
use crate::view::ui::Icon;
use crate::wire::Seq;

/// Draws nothing for a turn that no message of the person's began, or that cannot be changed.
#[component]
pub fn RegenerateButton(turn: Seq, #[prop(optional)] labelled: bool) -> impl IntoView {
    let rewind = Rewind::get();
    let is_possible = Memo::new(move |_| rewind.prompt_of(turn).is_some());
    let icon = move || match rewind.regenerating.get() == Some(turn) {
        true => view! { <span class="spinner"></span> }.into_any(),
        false => view! { <Icon icon=icondata_lu::LuRefreshCw /> }.into_any(),
    };
    let button = move || {
        view! {
            <button
                type="button"
                class=if labelled { "button" } else { "icon-button" }
                aria-label=text::regenerate()
                title=text::regenerate()
                on:click=move |_| rewind.regenerate(turn)
            >
                {icon}
                {labelled.then(text::regenerate)}
            </button>
        }
    };
    (move || is_possible.get().then(button)).into_any()
}

#[component]
pub fn QaSwitch() -> impl IntoView {
    let rewind = Rewind::get();
    let switch = move || {
        view! {
            <button
                type="button"
                class="chip qa-switch"
                role="switch"
                aria-label=text::qa_mode()
                title=text::qa_hint()
                aria-checked=move || rewind.is_fresh().to_string()
                aria-busy=move || rewind.is_switching_mode.get().to_string()
                on:click=move |_| rewind.toggle_qa()
            >
                {text::qa()}
            </button>
        }
    };
    (move || rewind.can_edit().then(switch)).into_any()
}

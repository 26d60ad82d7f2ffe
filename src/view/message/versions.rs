use leptos::prelude::*;
use web_sys::MouseEvent;

use crate::browser::dom;
use crate::i18n::rewind as text;
use crate::model::rewind::{Versions, versions};
use crate::state::rewind::Rewind;
use crate::view::ui::Icon;
use crate::wire::Seq;

#[component]
pub fn VersionArrows(seq: Seq) -> impl IntoView {
    let rewind = Rewind::get();
    let versions = Memo::new(move |_| rewind.conversation.with_log(|log| versions(log.cuts(), seq)));
    let arrow = move |icon, label: &'static str, selector: &'static str, to: Option<Seq>| {
        let show = move |event: MouseEvent| {
            if let Some((to, pressed)) = to.zip(dom::target_within(&event, "button")) {
                rewind.show_version(to, pressed, selector);
            }
        };
        // Not `disabled`, which would drop the focus on reaching either end.
        view! {
            <button type="button" class="icon-button" aria-label=label title=label aria-disabled=to.is_none().to_string() on:click=show>
                <Icon icon />
            </button>
        }
        .into_any()
    };
    let arrows = move |Versions { seqs, index }| {
        let (previous, next) =
            (index.checked_sub(1).and_then(|at| seqs.get(at)).copied(), seqs.get(index + 1).copied());
        view! {
            <span class="versions" role="group" aria-label=text::version_of(index + 1, seqs.len()) data-versions-of=seq>
                {arrow(icondata_lu::LuChevronLeft, text::previous_version(), "button:first-of-type", previous)}
                {format!("{}/{}", index + 1, seqs.len())}
                {arrow(icondata_lu::LuChevronRight, text::next_version(), "button:last-of-type", next)}
            </span>
        }
    };
    (move || versions.get().map(arrows)).into_any()
}

/// Shown above the composer for as long as the transcript is an older version.
#[component]
pub fn VersionBanner() -> impl IntoView {
    let rewind = Rewind::get();
    let is_shown = Memo::new(move |_| rewind.conversation.as_of.read().is_some());
    let back = move |_| {
        rewind.conversation.viewport.element().inspect(dom::focus);
        rewind.conversation.show_latest();
    };
    let banner = move || {
        view! {
            <div class="version-banner">
                <p role="status"><Icon icon=icondata_lu::LuHistory />{text::outside_context()}</p>
                <button type="button" class="button" data-kind="quiet" on:click=back>{text::back_to_latest()}</button>
                <button
                    type="button"
                    class="button"
                    title=text::continue_hint()
                    aria-busy=move || rewind.is_forking.get().to_string()
                    on:click=move |_| rewind.continue_from_version()
                >
                    {move || rewind.is_forking.get().then(|| view! { <span class="spinner"></span> })}
                    {text::continue_from_here()}
                </button>
            </div>
        }
    };
    (move || is_shown.get().then(banner)).into_any()
}

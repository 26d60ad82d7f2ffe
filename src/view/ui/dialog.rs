use leptos::html;
use leptos::prelude::*;

use super::IconButton;
use crate::browser::dom;
use crate::i18n::common;

/// A modal dialog, open for as long as it is mounted. Focus starts on the child marked `autofocus`,
/// and afterwards returns to where it was.
#[component]
pub fn Dialog(
    #[prop(into)] title: String,
    #[prop(into)] on_close: Callback<()>,
    #[prop(optional)] class: &'static str,
    children: Children,
) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    Effect::new(move || {
        if let Some(dialog) = dialog.get() {
            let _ = dialog.show_modal();
            // Closing before removal is what makes the browser give focus back.
            let dialog = StoredValue::new_local(dialog);
            on_cleanup(move || {
                dialog.try_with_value(|dialog| dialog.close());
            });
        }
    });
    let close_from_backdrop = move |event: web_sys::MouseEvent| {
        if dom::target_within(&event, ".dialog-body").is_none() {
            on_close.run(());
        }
    };
    let cancel = move |event: web_sys::Event| {
        event.prevent_default();
        on_close.run(());
    };
    view! {
        <dialog
            node_ref=dialog
            class=format!("dialog {class}")
            aria-label=title.clone()
            on:cancel=cancel
            on:mousedown=close_from_backdrop
        >
            <div class="dialog-body">
                <div class="dialog-title">
                    <h2>{title.clone()}</h2>
                    <IconButton icon=icondata_lu::LuX label=common::close() on:click=move |_| on_close.run(()) />
                </div>
                {children()}
            </div>
        </dialog>
    }
    .into_any()
}

use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ClipboardEvent, HtmlDocument};

/// Copies `text`, on plain HTTP too. False if the browser refused.
pub async fn copy(text: &str) -> bool {
    if window().is_secure_context() {
        return JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok();
    }
    // Without a secure context there is no clipboard API, but a copy event can be given any text.
    let text = text.to_owned();
    let fill = Closure::<dyn Fn(ClipboardEvent)>::new(move |event: ClipboardEvent| {
        if event.clipboard_data().is_some_and(|data| data.set_data("text/plain", &text).is_ok()) {
            event.prevent_default();
        }
    });
    let _ = document().add_event_listener_with_callback("copy", fill.as_ref().unchecked_ref());
    let copied = document().unchecked_into::<HtmlDocument>().exec_command("copy").unwrap_or(false);
    let _ = document().remove_event_listener_with_callback("copy", fill.as_ref().unchecked_ref());
    copied
}

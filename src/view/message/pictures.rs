use leptos::prelude::*;

use crate::i18n::{common, rewind as text};
use crate::state::conversation::Conversation;
use crate::state::images;
use crate::view::ui::{Dialog, Icon};
use crate::wire::message::Attachment;

/// A thumbnail that opens to the whole image. Its size is known beforehand, so nothing moves when it arrives.
#[component]
pub fn Picture(image: Attachment) -> impl IntoView {
    let address = images::address(Conversation::get(), image.attachment_id);
    let name = StoredValue::new(image.name.unwrap_or_else(|| common::image().into()));
    let ratio =
        image.width.zip(image.height).map_or(1.0, |(width, height)| f64::from(width) / f64::from(height.max(1)));
    let is_open = RwSignal::new(false);
    let picture = move || match address.get() {
        Some(address) => view! { <img src=address alt=name.get_value() /> }.into_any(),
        None => view! { <Icon icon=icondata_lu::LuImage /> }.into_any(),
    };
    let enlarged = move || view! { <Dialog title=name.get_value() class="picture-dialog" on_close=move || is_open.set(false)>{picture}</Dialog> };
    view! {
        <button
            type="button"
            class="picture"
            style=format!("aspect-ratio:{}/100", (ratio.clamp(0.6, 2.0) * 100.0) as u32)
            aria-label=text::view_image(&name.read_value())
            aria-haspopup="dialog"
            on:click=move |_| is_open.set(true)
        >
            {picture}
        </button>
        {move || is_open.get().then(enlarged)}
    }
    .into_any()
}

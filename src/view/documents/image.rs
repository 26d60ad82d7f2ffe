use leptos::html::Img;
use leptos::prelude::*;

use super::message;
use crate::i18n::documents as text;

/// Always an `<img>`, where an SVG can run no script and fetch nothing.
#[component]
pub fn Image(address: String, path: String, zoom: RwSignal<f64>) -> impl IntoView {
    let image = NodeRef::<Img>::new();
    let size = RwSignal::new(None::<(u32, u32)>);
    let broken = RwSignal::new(false);
    let measure = move |_| size.set(image.get_untracked().map(|image| (image.natural_width(), image.natural_height())));
    let width = move || {
        let (width, _) = size.get().filter(|size| size.0 > 0)?;
        Some(format!("width:calc(min({width}px,100%)*{});max-width:none", zoom.get()))
    };
    view! {
        {move || broken.get().then(|| message(text::bad_image()))}
        <figure class="document-image" hidden=move || broken.get()>
            <img node_ref=image src=address alt=path style=width on:load=measure on:error=move |_| broken.set(true) />
            <figcaption>{move || size.get().map(|(width, height)| format!("{width} × {height}"))}</figcaption>
        </figure>
    }
}

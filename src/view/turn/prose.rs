use leptos::prelude::*;

use crate::browser::keep;
use crate::browser::markdown::MarkdownDom;
use crate::model::transcript::Text;
use crate::state::conversation::Conversation;
use crate::view::markdown;

/// Text that may still be streaming.
#[component]
pub fn Prose(passage: String, text: Signal<Option<Text>>) -> impl IntoView {
    let conversation = Conversation::get();
    let options = markdown::options();
    // Drawn as the element is built, so a turn has its height when it is first measured.
    let draw = move |root: web_sys::Element| {
        let mut dom = MarkdownDom::new(root, options.clone());
        keep(RenderEffect::new(move |_| match text.try_get().flatten() {
            Some(Text::Settled(text)) => dom.update(&text, true),
            Some(live) => conversation.with_live_log(|log| {
                if let Some(text) = live.read(log) {
                    dom.update(text, false);
                }
            }),
            None => {}
        }));
    };
    view! { <div data-passage=passage use:draw></div> }.into_any()
}

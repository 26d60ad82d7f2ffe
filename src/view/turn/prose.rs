use leptos::html;
use leptos::prelude::*;

use crate::browser::markdown::MarkdownDom;
use crate::model::transcript::Text;
use crate::state::conversation::Conversation;
use crate::view::markdown;

/// Text that may still be streaming.
#[component]
pub fn Prose(passage: String, text: Signal<Option<Text>>) -> impl IntoView {
    let conversation = Conversation::get();
    let root = NodeRef::<html::Div>::new();
    let mut drawn: Option<MarkdownDom> = None;
    Effect::new(move || {
        let (Some(root), Some(text)) = (root.get(), text.get()) else { return };
        let dom = drawn.get_or_insert_with(|| MarkdownDom::new(root.into(), markdown::options()));
        match &text {
            Text::Settled(text) => dom.update(text, true),
            Text::Live { .. } => conversation.with_live_log(|log| {
                if let Some(text) = text.read(log) {
                    dom.update(text, false);
                }
            }),
        }
    });
    view! { <div node_ref=root data-passage=passage></div> }
}

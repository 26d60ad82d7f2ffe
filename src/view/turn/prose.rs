use leptos::html;
use leptos::prelude::*;

use crate::model::transcript::Text;
use crate::state::conversation::Conversation;

/// Text that may still be streaming.
#[component]
pub fn Prose(passage: String, text: Signal<Option<Text>>) -> impl IntoView {
    let conversation = Conversation::get();
    let root = NodeRef::<html::Div>::new();
    Effect::new(move || {
        let (Some(root), Some(text)) = (root.get(), text.get()) else { return };
        // HOOK markdown: MarkdownDom, made anew when a Live text's attempt changes
        match &text {
            Text::Settled(text) => root.set_text_content(Some(text)),
            Text::Live { .. } => conversation
                .with_live_log(|log| text.read(log).map(|text| root.set_text_content(Some(text))))
                .unwrap_or_default(),
        }
    });
    view! { <div node_ref=root data-passage=passage></div> }
}

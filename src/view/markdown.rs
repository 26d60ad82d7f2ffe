use std::sync::Arc;

use futures::FutureExt;
use leptos::prelude::*;

use crate::browser::keep;
use crate::browser::markdown::{MarkdownDom, Options};
use crate::state::conversation::Conversation;
use crate::state::documents;

/// A finished text. For one that is still growing, use `MarkdownDom` with `options()`.
#[component]
pub fn Markdown(
    #[prop(into)] text: String,
    /// Marks blocks with their source lines, and joins wrapped lines as a file's author expects.
    #[prop(optional)]
    source_lines: bool,
    /// The folder that relative links and images start from. The workspace, if empty.
    #[prop(optional, into)]
    base: String,
) -> impl IntoView {
    let options = Options { source_lines, base, ..options() };
    // Drawn as the element is built, so it has its height when it is first measured.
    let draw = move |root: web_sys::Element| {
        let mut dom = MarkdownDom::new(root, options.clone());
        dom.update(&text, true);
        keep(dom);
    };
    view! { <div use:draw></div> }.into_any()
}

/// How markdown is drawn in the open conversation.
pub fn options() -> Options {
    let Some(conversation) = use_context::<Conversation>() else { return Options::default() };
    Options {
        workspace: conversation.cwd.try_get_untracked().unwrap_or_default(),
        find_image: Some(Arc::new(move |path| documents::address_inside(conversation, path).boxed_local())),
        ..Options::default()
    }
}

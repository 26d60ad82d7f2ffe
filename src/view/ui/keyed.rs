use std::sync::Arc;

use leptos::prelude::*;

/// A view for each key, made once and kept while its key stays. Unlike `For`, it is compiled only once.
pub fn keyed(
    keys: impl Fn() -> Vec<Arc<str>> + Send + Sync + 'static,
    view: impl Fn(Arc<str>) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    erased(Box::new(keys), Arc::new(view))
}

fn erased(
    keys: Box<dyn Fn() -> Vec<Arc<str>> + Send + Sync>,
    view: Arc<dyn Fn(Arc<str>) -> AnyView + Send + Sync>,
) -> AnyView {
    let keys = Memo::new(move |_| keys());
    view! { <For each=move || keys.get() key=Clone::clone children=move |key| untrack(|| view(key)) /> }.into_any()
}

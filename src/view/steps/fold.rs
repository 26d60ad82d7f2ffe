use leptos::prelude::*;

use crate::state::conversation::Conversation;
use crate::state::folds::Folds;
use crate::view::ui::keyed;

/// Something that opens and closes. The reader's choice outlasts the view.
#[derive(Clone, Copy)]
pub struct Fold {
    pub open: Memo<bool>,
    key: StoredValue<String>,
    folds: Folds,
}

impl Fold {
    pub fn new(key: &str, open_at_first: Signal<bool>) -> Self {
        let (folds, key) = (Conversation::get().folds, StoredValue::new(key.to_owned()));
        let open = Memo::new(move |_| folds.is_open(&key.read_value()).unwrap_or_else(|| open_at_first.get()));
        Self { open, key, folds }
    }

    pub fn set(self, open: bool) {
        self.folds.set(&self.key.get_value(), open);
    }

    pub fn button(self, class: &'static str, label: AnyView) -> AnyView {
        view! {
            <button
                type="button"
                class=class
                aria-expanded=move || self.open.get().to_string()
                on:click=move |_| self.set(!self.open.get_untracked())
            >
                {label}
            </button>
        }
        .into_any()
    }

    /// Builds `body` each time this is opened.
    pub fn body(self, body: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
        keyed(move || self.open.get().then(Default::default).into_iter().collect(), move |_| body())
    }
}

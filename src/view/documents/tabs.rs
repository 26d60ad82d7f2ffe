//! The row of tabs: the file tree, then each open file or diff.

use std::sync::Arc;

use leptos::prelude::*;
use web_sys::{KeyboardEvent, MouseEvent};

use crate::browser::dom;
use crate::i18n::documents as text;
use crate::model::documents::path;
use crate::model::documents::tabs::Tab;
use crate::state::documents::Documents;
use crate::view::ui::{Icon, keyed};

const MIDDLE_BUTTON: i16 = 1;

#[component]
pub fn TabStrip() -> impl IntoView {
    let documents = Documents::get();
    Effect::new(move |_| {
        documents.tabs.track();
        request_animation_frame(|| {
            dom::find_in_page("#document-tab").inspect(|tab| dom::scroll_into_view(tab));
        });
    });
    let press = move |event: KeyboardEvent| {
        let mut tabs = documents.tabs.get_untracked();
        let count = tabs.open.len() + 1;
        let at = tabs.open.iter().position(|tab| Some(tab) == tabs.active.as_ref()).map_or(0, |index| index + 1);
        let next = match event.key().as_str() {
            "ArrowRight" => at + 1,
            "ArrowLeft" => at + count - 1,
            "Home" => 0,
            "End" => count - 1,
            "Delete" | "Backspace" => return tabs.active.iter().for_each(|tab| close(documents, tab)),
            _ => return,
        };
        event.prevent_default();
        tabs.active = (next % count).checked_sub(1).and_then(|index| tabs.open.get(index)).cloned();
        documents.tabs.set(tabs);
        focus_front_tab();
    };
    let button =
        move |key| tab_button(documents, documents.tabs.get().open.into_iter().find(|tab| tab_key(tab) == key));
    view! {
        <div class="document-tabs" role="tablist" aria-label=text::open_documents() on:keydown=press>
            {tab_button(documents, None)}
            {keyed(move || documents.tabs.with(|tabs| tabs.open.iter().map(tab_key).collect()), button)}
        </div>
    }
}

fn tab_key(tab: &Tab) -> Arc<str> {
    format!("{}:{}", tab.changes.map(|seq| seq.to_string()).unwrap_or_default(), tab.path).into()
}

fn close(documents: Documents, tab: &Tab) {
    documents.tabs.update(|tabs| tabs.close(tab));
    focus_front_tab();
}

fn focus_front_tab() {
    request_animation_frame(|| {
        dom::find_in_page("#document-tab").inspect(dom::focus);
    });
}

fn tab_button(documents: Documents, tab: Option<Tab>) -> AnyView {
    let (icon, name, title) = match &tab {
        None => (Some(icondata_lu::LuFolder), text::files(), None),
        Some(Tab { path, changes: None }) => (None, path::name(path), Some(path.clone())),
        Some(Tab { path, .. }) => (Some(icondata_lu::LuFileDiff), path::name(path), Some(path.clone())),
    };
    let name = name.to_owned();
    let label = tab.as_ref().and_then(|tab| tab.changes).map(|_| text::changes_in(&name));
    let closable = tab.is_some();
    let tab = StoredValue::new(tab);
    let in_front = Memo::new(move |_| documents.tabs.with(|tabs| tab.with_value(|tab| tabs.active == *tab)));
    let click = move |event: MouseEvent| {
        let closes = event.button() == MIDDLE_BUTTON || dom::target_within(&event, "[data-close]").is_some();
        match tab.get_value() {
            Some(tab) if closes => close(documents, &tab),
            tab => documents.tabs.update(|tabs| tabs.active = tab),
        }
    };
    view! {
        <button
            type="button"
            role="tab"
            id=move || in_front.get().then_some("document-tab")
            title=title
            aria-label=label
            aria-keyshortcuts=closable.then_some("Delete")
            aria-selected=move || in_front.get().to_string()
            tabindex=move || if in_front.get() { "0" } else { "-1" }
            on:click=click
            on:auxclick=click
        >
            {icon.map(|icon| view! { <Icon icon /> })}
            <span>{name}</span>
            {closable.then(|| view! { <i data-close aria-hidden="true" title=text::close_tab()><Icon icon=icondata_lu::LuX /></i> })}
        </button>
    }
    .into_any()
}

//! The frame around every page, and the routes between them.

mod add_workspace;
mod connection;
mod header;
mod home;
mod prompts;

use std::rc::Rc;

pub use header::Header;
use leptos::prelude::*;
use leptos_router::components::{FlatRoutes, Route, Router};
use leptos_router::hooks::{use_navigate, use_params_map};
use leptos_router::path;

use super::conversation::ConversationPage;
use super::keys::Keyboard;
use super::sidebar::Sidebar;
use super::ui::{Toasts, keyed};
use crate::browser::{dom, page};
use crate::i18n::{shell as text, sidebar};
use crate::state::app::App;
use crate::state::preferences::Preferences;
use crate::state::{sessions, setup};

pub fn mount() {
    std::panic::set_hook(Box::new(|panic| {
        let detail = panic.to_string();
        leptos::logging::error!("{detail}");
        // Later panics only follow from the first.
        static FIRST: std::sync::Once = std::sync::Once::new();
        FIRST.call_once(|| _ = page::show_crash(text::crashed(), text::reload(), &detail));
    }));
    mount_to_body(|| {
        let base = page::base_path();
        App::start(page::take_token());
        view! { <Router base><Shell /></Router> }
    });
}

#[component]
fn Shell() -> impl IntoView {
    let preferences = Preferences::get();
    sessions::set_navigator(Rc::new(use_navigate()));
    setup::ask_for_key_if_needed();
    dom::on_narrow_change(move || preferences.fit_window());
    Effect::new(|| document().set_title(&tab_title()));
    view! {
        <div class="shell" data-sidebar=move || preferences.sidebar_open.get()>
            <Sidebar />
            <div class="shell-scrim" on:click=move |_| preferences.close_drawer()></div>
            <main class="page" tabindex="-1">
                <FlatRoutes fallback=home::Home>
                    <Route path=path!("/s/:id") view=RoutedConversation />
                </FlatRoutes>
                <Toasts />
            </main>
        </div>
        <prompts::Prompts />
        <Keyboard />
    }
}

#[component]
fn RoutedConversation() -> impl IntoView {
    let params = use_params_map();
    // Keyed, or Leptos would patch one conversation's elements into the next.
    let id = move || params.read().get_str("id").map(Into::into).into_iter().collect();
    keyed(id, |id| view! { <ConversationPage id=id.to_string() /> }.into_any())
}

fn tab_title() -> String {
    let app = App::get();
    let waiting = app.requests.with(|requests| !requests.is_empty()).then(|| format!("● {}", sidebar::waiting()));
    let title = app.open.get().map(|open| sessions::title(&open.id()));
    waiting.into_iter().chain(title).chain(["Margin".into()]).collect::<Vec<_>>().join(" · ")
}

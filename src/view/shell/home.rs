use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Header;
use crate::i18n::{shell as text, sidebar};
use crate::state::app::App;
use crate::state::sessions::{self, Prompt};
use crate::state::toasts;
use crate::view::ui::{Icon, Logo};

/// Goes on to the latest conversation, or to a new one. It stays only on a host with nowhere to start.
#[component]
pub fn Home() -> impl IntoView {
    let app = App::get();
    let is_known = Memo::new(move |_| app.listed.get() && app.has_workspaces.get().is_some());
    let is_fresh = RwSignal::new(false);
    Effect::new(move || {
        if !is_known.get() {
            return;
        }
        let (latest, place) =
            app.directory.with_untracked(|directory| (directory.latest().map(sessions::href), directory.usual_place()));
        match (latest, place) {
            (Some(address), _) => sessions::navigate(&address, true),
            (None, Some(place)) => spawn_local(async {
                sessions::start_in(place, true).await.unwrap_or_else(|failure| toasts::failure(&failure))
            }),
            (None, None) => is_fresh.set(true),
        }
    });
    let welcome = || {
        view! {
            <div class="empty">
                <Logo />
                <h2>{text::welcome_title()}</h2>
                <p>{text::welcome_body()}</p>
                <button type="button" class="button" data-kind="primary" on:click=|_| sessions::prompt().set(Some(Prompt::AddWorkspace))>
                    <Icon icon=icondata_lu::LuFolderPlus />
                    {sidebar::add_workspace()}
                </button>
            </div>
        }
    };
    view! {
        <div class="conversation">
            <Header><h1 class="visually-hidden">"Margin"</h1></Header>
            {move || is_fresh.get().then(welcome)}
        </div>
    }
}

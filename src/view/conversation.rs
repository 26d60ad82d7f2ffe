//! A conversation's page: where each feature's state is made and its parts are placed.

use leptos::prelude::*;

use super::composer::Composer;
use super::documents::{DocumentPane, DocumentsButton};
use super::find::{FindBar, FindButton};
use super::keys::{self, BrowseHints};
use super::message::{BranchLinks, VersionBanner};
use super::notes::NoteLayer;
use super::outline::OutlineRail;
use super::requests::Requests;
use super::shell::Header;
use super::sidebar::ConversationMenu;
use super::transcript::Transcript;
use super::ui::Icon;
use crate::i18n::shell as text;
use crate::state::app::App;
use crate::state::composer;
use crate::state::conversation::Conversation;
use crate::state::documents::Documents;
use crate::state::notes::Notes;
use crate::state::rewind::Rewind;
use crate::state::sessions;

#[component]
pub fn ConversationPage(id: String) -> impl IntoView {
    Conversation::provide(id.clone());
    Documents::provide();

    Notes::provide();

    composer::provide();

    Rewind::provide();

    keys::provide();

    view! {
        <div class="conversation">
            <Header>
                <Title />
                <ConversationMenu id />
                <BranchLinks />
                <span class="header-space"></span>
                <FindButton />

                <DocumentsButton />
            </Header>
            <div class="transcript-frame">
                <Transcript />
                <OutlineRail />
                <FindBar />
                <BrowseHints />
            </div>
            <NoteLayer />
            <div class="dock">
                <VersionBanner />

                <Requests />

                <Composer />
            </div>
        </div>
        <DocumentPane />
    }
}

#[component]
fn Title() -> impl IntoView {
    let (app, conversation) = (App::get(), Conversation::get());
    // A subagent goes by its task, which its row in the list has.
    let own_title = move || conversation.projection("title").filter(|_| conversation.subagent_of.read().is_none());
    let title = move || own_title().unwrap_or_else(|| sessions::title(&conversation.id()));
    let place = Memo::new(move |_| app.directory.with(|directory| directory.place_of(&conversation.id())));
    let crumb = move || match conversation.subagent_of.get() {
        Some(parent) => view! {
            <a class="chip" href=sessions::href(&parent)>
                <Icon icon=icondata_lu::LuCornerLeftUp />
                <span>{text::subagent_of(&sessions::title(&parent))}</span>
            </a>
        }
        .into_any(),
        None => place
            .get()
            .map(|place| view! { <span class="header-place" title=place.path>{place.title}</span> })
            .into_any(),
    };
    view! { {crumb} <h1>{title}</h1> }
}

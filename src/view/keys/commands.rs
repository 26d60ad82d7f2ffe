//! Carries out a command, whether it came from a key or from the palette.

use leptos::prelude::*;

use super::{SHEET, Sheet, on_page, turn_commands};
use crate::browser::{dom, tab_stops};
use crate::i18n::{Language, keyboard as text, language};
use crate::model::browse::Direction::{Back, Forward};
use crate::model::keys::{Command, Entry, Scope};
use crate::state::app::App;
use crate::state::browse::Browsing;
use crate::state::composer::{Controls, Draft, Picker};
use crate::state::conversation::Conversation;
use crate::state::documents::Documents;
use crate::state::find::Find;
use crate::state::notes::Notes;
use crate::state::preferences::{Preferences, Theme};
use crate::state::rewind::Rewind;
use crate::state::sessions::{self, Prompt};
use crate::state::toasts;
use crate::view::outline::Outline;
use crate::view::requests;

/// Whether the palette should offer it now.
pub(super) fn is_available(entry: &Entry) -> bool {
    let app = App::get();
    let has_workspaces = app.has_workspaces.get_untracked() != Some(false);
    let in_conversation = || {
        let conversation = Conversation::get();
        let takes_messages = !conversation.archived.get() && conversation.subagent_of.read().is_none();
        match entry.command {
            Command::Stop => conversation.running.get(),
            Command::GoToRequest => app.requests.read().iter().any(|request| request.session_id == conversation.id()),
            Command::ShowNotes => Notes::get().sendable_count() != 0,
            Command::Archive => has_workspaces,
            Command::Pin => has_workspaces && takes_messages,
            Command::ChooseModel | Command::ChooseEffort | Command::ChoosePermission => takes_messages,
            Command::TogglePlan | Command::Attach | Command::ToggleQa => takes_messages,
            _ => entry.scope != Scope::Transcript || !conversation.turns.read().is_empty(),
        }
    };
    entry.scope == Scope::App || on_page(in_conversation) == Some(true)
}

/// False if there was nothing to do, which leaves a key to the browser.
pub(super) fn run(command: Command, repeat: bool) -> bool {
    let preferences = Preferences::get();
    match command {
        Command::Palette => SHEET.with(|sheet| sheet.set(Some(Sheet::Palette))),
        Command::Shortcuts => SHEET.with(|sheet| sheet.set(Some(Sheet::Shortcuts))),
        Command::NewConversation => sessions::start(None),
        Command::FilterConversations => filter_conversations(preferences),
        Command::AddWorkspace => sessions::prompt().set(Some(Prompt::AddWorkspace)),
        Command::ToggleSidebar => preferences.toggle_sidebar(),
        Command::LightTheme => preferences.set_theme(Theme::Light),
        Command::DarkTheme => preferences.set_theme(Theme::Dark),
        Command::SystemTheme => preferences.set_theme(Theme::System),
        Command::SwitchLanguage if language() == Language::English => preferences.set_language(Some(Language::Chinese)),
        Command::SwitchLanguage => preferences.set_language(Some(Language::English)),
        _ => return on_page(|| run_in_conversation(command, repeat)) == Some(true),
    }
    true
}

fn run_in_conversation(command: Command, repeat: bool) -> bool {
    let (conversation, browsing, controls) = (Conversation::get(), Browsing::get(), Controls::get());
    let id = conversation.id();
    match command {
        Command::SwitchFocus => switch_focus(browsing),
        Command::Stop => {
            controls.stop();
            Draft::get().focus();
        }
        Command::GoToRequest => return requests::focus(),
        Command::Find => Find::get().open.set(true),
        Command::NextMatch => Find::get().step(Forward),
        Command::PreviousMatch => Find::get().step(Back),
        Command::NoteSelection if Notes::get().note_selection() => {}
        Command::NoteSelection => toasts::message(text::nothing_selected()),
        Command::ShowNotes => return Notes::get().open_panel(),
        Command::ToggleDocuments => Documents::get().toggle(),
        Command::Rename => sessions::prompt().set(Some(Prompt::Rename(id))),
        Command::Fork => sessions::fork(&id),
        Command::Archive if conversation.archived.get() => sessions::unarchive(&id),
        Command::Archive => sessions::archive(&id),
        Command::Pin => sessions::toggle_pinned(&id),
        Command::Export => sessions::export(&id),
        Command::ChooseModel => controls.open(Picker::Model),
        Command::ChooseEffort => controls.open(Picker::Effort),
        Command::ChoosePermission => controls.open(Picker::Permission),
        Command::TogglePlan => controls.toggle_plan(),
        Command::Attach => controls.open(Picker::Files),
        Command::ToggleQa => Rewind::get().toggle_qa(),
        Command::PreviousMessage => browsing.step(Back, repeat),
        Command::NextMessage => browsing.step(Forward, repeat),
        Command::FirstMessage => browsing.go_to_first(),
        Command::LiveTail => browsing.go_to_tail(),
        Command::NextControl => return tab_stops::step_within_message(Forward),
        Command::PreviousControl => return tab_stops::step_within_message(Back),
        Command::Outline => Outline::get().open(),
        _ => drop(turn_commands::run(command)),
    }
    true
}

fn switch_focus(browsing: Browsing) {
    let before = dom::focused();
    Draft::get().focus();
    // Either the composer had the focus already, or this conversation takes no messages.
    if dom::focused() == before {
        browsing.focus_transcript();
    }
}

fn filter_conversations(preferences: Preferences) {
    if !preferences.sidebar_open.get_untracked() {
        preferences.toggle_sidebar();
    }
    request_animation_frame(|| drop(dom::find_in_page(".sidebar-filter input").inspect(dom::focus)));
}

use leptos::prelude::*;

use crate::i18n::{Language, sidebar as text};
use crate::state::preferences::{Preferences, Theme};
use crate::state::sessions::{self, Prompt};
use crate::view::ui::{Icon, Menu, MenuItem};

#[component]
pub fn Settings() -> impl IntoView {
    let preferences = Preferences::get();
    let theme = move |(theme, label): (Theme, &'static str)| {
        view! { <MenuItem label checked={preferences.theme() == theme} on_select=move || preferences.set_theme(theme) /> }
    };
    let language = move |(language, label): (Option<Language>, &'static str)| {
        view! { <MenuItem label checked={preferences.language() == language} on_select=move || preferences.set_language(language) /> }
    };
    let themes = [(Theme::System, text::system()), (Theme::Light, text::light()), (Theme::Dark, text::dark())];
    let languages =
        [(None, text::browser_language()), (Some(Language::English), "English"), (Some(Language::Chinese), "简体中文")];
    view! {
        <Menu label=text::settings() tabindex=-1 trigger=|| view! { <Icon icon=icondata_lu::LuSettings /> }>
            <div role="group" aria-label=text::theme()>
                <div class="menu-heading" aria-hidden="true">{text::theme()}</div>
                {themes.map(theme).collect_view()}
            </div>
            <hr />
            <div role="group" aria-label=text::language()>
                <div class="menu-heading" aria-hidden="true">{text::language()}</div>
                {languages.map(language).collect_view()}
            </div>
            <hr />
            <MenuItem icon=icondata_lu::LuKeyRound label=text::api_key() on_select=|| sessions::prompt().set(Some(Prompt::ApiKey)) />
            <a role="menuitem" tabindex="-1" href=sessions::official_ui() target="_blank" rel="external">
                <Icon icon=icondata_lu::LuExternalLink />
                <span>{text::official_ui()} <small>{text::official_ui_detail()}</small></span>
            </a>
        </Menu>
    }
}

//! The reader's choices about the interface.

use std::cell::OnceCell;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::toasts;
use crate::browser::{dom, storage};
use crate::i18n::{self, Language};

const KEY: &str = "margin.preferences";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Stored {
    /// None follows the browser.
    language: Option<Language>,
    theme: Theme,
    sidebar_hidden: bool,
}

impl Stored {
    fn shows_sidebar(self) -> bool {
        !self.sidebar_hidden && !dom::is_narrow()
    }
}

#[derive(Clone, Copy)]
pub struct Preferences {
    /// On a narrow screen the sidebar is a drawer, which starts closed and is not remembered.
    pub sidebar_open: RwSignal<bool>,
    stored: RwSignal<Stored>,
}

thread_local! {
    static PREFERENCES: OnceCell<Preferences> = const { OnceCell::new() };
}

impl Preferences {
    pub fn get() -> Self {
        PREFERENCES.with(|preferences| *preferences.get_or_init(Self::load))
    }

    fn load() -> Self {
        let stored: Stored = storage::read(KEY, VERSION).ok().flatten().unwrap_or_default();
        let prefers_chinese = window().navigator().language().is_some_and(|tag| tag.starts_with("zh"));
        i18n::set_language(stored.language.unwrap_or(if prefers_chinese {
            Language::Chinese
        } else {
            Language::English
        }));
        set_on_page("lang", if i18n::language() == Language::Chinese { "zh-CN" } else { "en" });
        show_theme(stored.theme);
        Self { sidebar_open: RwSignal::new(stored.shows_sidebar()), stored: RwSignal::new(stored) }
    }

    pub fn theme(self) -> Theme {
        self.stored.get().theme
    }

    pub fn set_theme(self, theme: Theme) {
        show_theme(theme);
        self.save(|stored| stored.theme = theme);
    }

    /// The override, if there is one.
    pub fn language(self) -> Option<Language> {
        self.stored.get().language
    }

    /// Reloads the page, which loses nothing: unsent work is stored.
    pub fn set_language(self, language: Option<Language>) {
        if self.save(|stored| stored.language = language) {
            let _ = window().location().reload();
        }
    }

    pub fn toggle_sidebar(self) {
        let hidden = self.sidebar_open.get_untracked();
        self.sidebar_open.set(!hidden);
        if !dom::is_narrow() {
            self.save(|stored| stored.sidebar_hidden = hidden);
        }
    }

    /// Call when the window crosses into or out of the width where the sidebar is a drawer.
    pub fn fit_window(self) {
        self.sidebar_open.set(self.stored.get_untracked().shows_sidebar());
    }

    pub fn close_drawer(self) {
        if dom::is_narrow() {
            self.sidebar_open.set(false);
        }
    }

    fn save(self, change: impl FnOnce(&mut Stored)) -> bool {
        // Another tab may have changed the rest.
        let mut stored = storage::read(KEY, VERSION).ok().flatten().unwrap_or_else(|| self.stored.get_untracked());
        change(&mut stored);
        self.stored.set(stored);
        storage::write(KEY, VERSION, &stored).map_err(toasts::storage_error).is_ok()
    }
}

fn show_theme(theme: Theme) {
    let name = match theme {
        Theme::System => "system",
        Theme::Light => "light",
        Theme::Dark => "dark",
    };
    set_on_page("data-theme", name);
}

fn set_on_page(attribute: &str, value: &str) {
    document().document_element().map(|page| page.set_attribute(attribute, value));
}

//! Interface text, a file per area. Every phrase has both languages, or it does not compile.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh")]
    Chinese,
}

thread_local! {
    static LANGUAGE: Cell<Language> = const { Cell::new(Language::English) };
}

pub fn language() -> Language {
    LANGUAGE.get()
}

/// Call before anything is drawn: phrases are not reactive.
pub fn set_language(language: Language) {
    LANGUAGE.set(language);
}

/// The ending of a regular English noun counted `count` times.
pub fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// Defines a function per phrase: `send: "Send", "发送";` gives a `&'static str`, and
/// `turns(n: usize): "{n} turn{s}" [s = plural(n)], "{n} 轮";` gives a `String`.
macro_rules! phrases {
    ($($name:ident $(($($arg:ident: $kind:ty),*))?: $en:literal $([$($extra:tt)*])?, $zh:literal;)*) => {
        $(phrases!(@one $name $(($($arg: $kind),*))?: $en $([$($extra)*])?, $zh);)*
    };
    (@one $name:ident: $en:literal, $zh:literal) => {
        pub fn $name() -> &'static str {
            match $crate::i18n::language() {
                $crate::i18n::Language::English => $en,
                $crate::i18n::Language::Chinese => $zh,
            }
        }
    };
    (@one $name:ident($($arg:ident: $kind:ty),*): $en:literal $([$($extra:tt)*])?, $zh:literal) => {
        pub fn $name($($arg: $kind),*) -> String {
            match $crate::i18n::language() {
                $crate::i18n::Language::English => format!($en $(, $($extra)*)?),
                $crate::i18n::Language::Chinese => format!($zh),
            }
        }
    };
}

pub mod attachments;
pub mod common;
pub mod composer;
pub mod documents;
pub mod failure;
pub mod keyboard;
pub mod markdown;
pub mod notes;
pub mod requests;
pub mod rewind;
pub mod shell;
pub mod sidebar;
pub mod steps;
pub mod turn;

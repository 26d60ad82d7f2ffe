//! The document pane, and the card that leads to a turn's diffs. Only the tab in front is mounted.

mod changed_files;
mod diff;
mod file;
mod image;
mod pane;
mod pdf;
mod reader;
mod tabs;
mod tree;

use leptos::either::Either;
use leptos::prelude::*;

pub use self::changed_files::ChangedFiles;
pub use self::pane::{DocumentPane, DocumentsButton};
use crate::i18n::{common, documents as text};
use crate::model::documents::path;

/// Builds `view` from nothing each time it changes. Leptos would reuse the elements of a view of the same type,
/// and with them the last document's scroll position and whatever was drawn into them by hand.
fn afresh(view: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    let view: Box<dyn Fn() -> AnyView + Send> = Box::new(view);
    let mut left = false;
    let alternate = move || {
        left = !left;
        if left { Either::Left(view()) } else { Either::Right(view()) }
    };
    alternate.into_any()
}

/// A path with its folder faint, which gives way first when space is short.
fn path_label(path: &str) -> AnyView {
    view! {
        <span class="path-label" title=path.to_owned()>
            <span>{path::folder(path).to_owned()}</span>
            <b>{path::name(path).to_owned()}</b>
        </span>
    }
    .into_any()
}

fn badge(label: &'static str) -> AnyView {
    view! { <span class="document-badge">{label}</span> }.into_any()
}

fn outside_badge(path: &str) -> Option<AnyView> {
    path::is_outside(path).then(|| badge(text::outside()))
}

fn message(message: impl Into<String>) -> AnyView {
    view! { <p class="document-message">{message.into()}</p> }.into_any()
}

fn alert(message: String) -> AnyView {
    view! { <p class="alert" role="alert">{message}</p> }.into_any()
}

fn loading() -> AnyView {
    view! { <p class="document-message" data-loading><span class="spinner"></span>{common::loading()}</p> }.into_any()
}

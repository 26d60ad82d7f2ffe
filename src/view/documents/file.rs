//! One file of the workspace, as whatever it is.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::image::Image;
use super::pdf::{PageField, PdfPages};
use super::reader::Reader;
use super::{afresh, alert, loading, message, outside_badge, path_label};
use crate::browser::frame::next_frame;
use crate::i18n::{documents as text, failure};
use crate::model::documents::content::Kind;
use crate::model::documents::path;
use crate::model::documents::tabs::Tab;
use crate::state::conversation::Conversation;
use crate::state::documents::{Content, Documents, Problem};
use crate::view::code::Listing;
use crate::view::markdown::Markdown;
use crate::view::ui::{CopyButton, Icon, IconButton};

/// Markdown beyond this takes a noticeable time to render, so it opens as source.
const LONG_MARKDOWN_BYTES: usize = 200_000;
/// Beyond this, only the blocks near the view are laid out.
const LAZY_LAYOUT_BYTES: usize = 30_000;
const ZOOM_STEP: f64 = 1.25;
const ZOOMS: (f64, f64) = (0.4, 4.0);

#[component]
pub fn FilePreview(tab: Tab) -> impl IntoView {
    let documents = Documents::get();
    let file = documents.watch_file(&tab);
    let reader = Reader::new(tab.clone());
    let kind = Kind::of(&tab.path);
    let zoom = RwSignal::new(1.0);
    let page_count = RwSignal::new(0);
    let current_text = move || match file.content.get() {
        Content::Text(text) => Some(text),
        _ => None,
    };
    let has_text = Memo::new(move |_| current_text().is_some());
    let chosen_source = RwSignal::new(documents.reading(&tab).source);
    let as_source = Memo::new(move |_| {
        let long = || current_text().is_some_and(|text| text.len() > LONG_MARKDOWN_BYTES);
        kind != Kind::Markdown || chosen_source.get().unwrap_or_else(long)
    });
    let (label, outside, name) = (path_label(&tab.path), outside_badge(&tab.path), path::name(&tab.path).to_owned());
    let tab = StoredValue::new(tab);

    let toggle_source = move |_| {
        let source = Some(!as_source.get_untracked());
        documents.remember(&tab.get_value(), &|reading| reading.source = source);
        chosen_source.set(source);
    };
    let source_button = (kind == Kind::Markdown).then(|| {
        let pressed = move || as_source.get().to_string();
        view! { <IconButton icon=icondata_lu::LuCode label=text::source() attr:aria-pressed=pressed on:click=toggle_source /> }
    });
    let copy = move |()| current_text().as_deref().unwrap_or_default().to_owned();
    let body = reader.body(move || {
        let path = tab.get_value().path;
        match file.content.get() {
            Content::Loading => loading(),
            Content::Text(text) if text.is_empty() => message(text::empty_file()),
            Content::Text(text) if as_source.get() => listing(path, &text),
            Content::Text(text) => rendered(path, text, reader),
            Content::Image(address) => view! { <Image address path zoom /> }.into_any(),
            Content::Pdf(address) => view! { <PdfPages address path zoom page_count reader /> }.into_any(),
            Content::Unavailable(problem) => explain(&problem),
        }
    });
    view! {
        <div class="document-toolbar">
            {label}
            {outside}
            {(kind == Kind::Pdf).then(|| view! { <PageField page_count reader /> })}
            {matches!(kind, Kind::Image | Kind::Pdf).then(|| zoom_buttons(zoom, reader))}
            {source_button}
            {move || has_text.get().then(|| view! { <CopyButton text=Callback::new(copy) /> })}
            <a
                class="icon-button"
                href=move || file.address.get()
                hidden=move || file.address.with(Option::is_none)
                download=name
                aria-label=text::download()
                title=text::download()
            >
                <Icon icon=icondata_lu::LuDownload />
            </a>
        </div>
        {body}
    }
}

fn zoom_buttons(zoom: RwSignal<f64>, reader: Reader) -> AnyView {
    let scale = move |factor: f64| {
        zoom.update(|zoom| *zoom = (*zoom * factor).clamp(ZOOMS.0, ZOOMS.1));
        reader.redrawn();
    };
    view! {
        <IconButton icon=icondata_lu::LuZoomOut label=text::zoom_out() on:click=move |_| scale(1.0 / ZOOM_STEP) />
        <IconButton icon=icondata_lu::LuZoomIn label=text::zoom_in() on:click=move |_| scale(ZOOM_STEP) />
    }
    .into_any()
}

fn listing(path: String, text: &str) -> AnyView {
    let (passage, text) = (format!("file:{path}"), text.to_owned());
    view! { <div class="document-sheet"><div class="document-code" data-passage=passage><Listing text path /></div></div> }
        .into_any()
}

fn rendered(path: String, text: Arc<str>, reader: Reader) -> AnyView {
    // A long document first lets the browser paint a sign of progress.
    let ready = RwSignal::new(text.len() <= LONG_MARKDOWN_BYTES);
    if !ready.get_untracked() {
        spawn_local(async move {
            next_frame().await;
            next_frame().await;
            ready.try_set(true);
        });
    }
    // Its images need the workspace's path, which a restored tab may not have yet.
    let workspace = Conversation::get().cwd;
    let view = move || {
        workspace.track();
        if !ready.get() {
            return loading();
        }
        reader.redrawn();
        let is_long = text.len() > LAZY_LAYOUT_BYTES;
        let base = path::folder(&path).trim_end_matches('/').to_owned();
        view! {
            <div class="document-sheet">
                <div class="document-prose" data-passage=format!("file:{path}") data-rendered data-long=is_long>
                    <Markdown text=text.to_string() source_lines=true base />
                </div>
            </div>
        }
        .into_any()
    };
    afresh(view)
}

fn explain(problem: &Problem) -> AnyView {
    match problem {
        Problem::NotFound => message(text::not_found()),
        Problem::NotAFile => message(text::not_a_file()),
        Problem::NotAllowed => message(text::not_allowed()),
        Problem::NotText => message(text::not_text()),
        Problem::TooLarge { limit } => message(text::too_large(*limit)),
        Problem::Failed(failure) => alert(failure::describe(failure)),
    }
}

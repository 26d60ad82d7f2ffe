//! The pane's frame: how it opens, closes, resizes and passes focus.

use leptos::prelude::*;
use web_sys::{Event, HtmlElement, KeyboardEvent, MouseEvent, PointerEvent};

use super::afresh;
use super::diff::TurnDiffs;
use super::file::FilePreview;
use super::tabs::TabStrip;
use super::tree::FileTree;
use crate::browser::{self, dom, ime};
use crate::i18n::documents as text;
use crate::model::documents::tabs::Tab;
use crate::state::documents::{Documents, WIDTHS};
use crate::view::ui::IconButton;

const WIDTH_STEP: f64 = 2.0;

/// What had focus before the pane took it.
type Opener = StoredValue<Option<HtmlElement>, LocalStorage>;

#[component]
pub fn DocumentsButton() -> impl IntoView {
    let documents = Documents::get();
    view! {
        <IconButton
            icon=icondata_lu::LuPanelRight
            label=text::documents()
            attr:data-documents-button=""
            attr:aria-expanded=move || documents.shown.get().to_string()
            on:click=move |_| documents.toggle()
        />
    }
}

#[component]
pub fn DocumentPane() -> impl IntoView {
    let documents = Documents::get();
    follow_path_links(documents);
    let opener = StoredValue::new_local(None);
    take_focus(documents, opener);
    move || {
        documents.shown.get().then(|| {
            on_cleanup(move || return_focus(opener));
            pane(documents)
        })
    }
}

fn pane(documents: Documents) -> AnyView {
    // Stepping through a turn's diffs keeps their toolbar, and the focus in it.
    let front = Memo::new(move |_| {
        let tab = documents.tabs.with(|tabs| tabs.active.clone())?;
        Some(if tab.changes.is_some() { Tab { path: String::new(), ..tab } } else { tab })
    });
    let close_on_escape = move |event: KeyboardEvent| {
        if event.key() == "Escape" && !event.default_prevented() && !ime::is_composing(&event) {
            event.prevent_default();
            documents.shown.set(false);
        }
    };
    view! {
        <aside
            class="documents"
            aria-label=text::documents()
            style:--width=move || format!("{}vw", documents.width.get())
            on:keydown=close_on_escape
        >
            <div class="documents-head">
                <TabStrip />
                <IconButton icon=icondata_lu::LuPanelRightClose label=text::close_pane() on:click=move |_| documents.shown.set(false) />
            </div>
            <div class="document" role="tabpanel" aria-labelledby="document-tab">
                {afresh(move || match front.get() {
                    None => view! { <FileTree /> }.into_any(),
                    Some(Tab { changes: Some(seq), .. }) => view! { <TurnDiffs seq /> }.into_any(),
                    Some(tab) => view! { <FilePreview tab /> }.into_any(),
                })}
            </div>
            {resizer(documents)}
        </aside>
    }
    .into_any()
}

fn resizer(documents: Documents) -> impl IntoView {
    let resize = move |width: f64| documents.width.set(width.clamp(WIDTHS.0, WIDTHS.1));
    let handle = |event: &PointerEvent| dom::target_within(event, ".documents-resizer");
    let grab = move |event: PointerEvent| {
        event.prevent_default();
        let _ = handle(&event).map(|handle| handle.set_pointer_capture(event.pointer_id()));
    };
    let drag = move |event: PointerEvent| {
        if handle(&event).is_some_and(|handle| handle.has_pointer_capture(event.pointer_id())) {
            resize(100.0 - 100.0 * f64::from(event.client_x()) / dom::window_size().0.max(1.0));
        }
    };
    let step = move |event: KeyboardEvent| {
        let width = documents.width.get_untracked();
        resize(match event.key().as_str() {
            "ArrowLeft" => width + WIDTH_STEP,
            "ArrowRight" => width - WIDTH_STEP,
            "Home" => WIDTHS.0,
            "End" => WIDTHS.1,
            _ => return,
        });
        event.prevent_default();
        documents.save_layout();
    };
    view! {
        <div
            class="documents-resizer"
            role="separator"
            tabindex="0"
            aria-orientation="vertical"
            aria-label=text::resize()
            aria-valuemin=WIDTHS.0 as usize
            aria-valuemax=WIDTHS.1 as usize
            aria-valuenow=move || documents.width.get().round() as usize
            on:pointerdown=grab
            on:pointermove=drag
            on:pointerup=move |_| documents.save_layout()
            on:keydown=step
        ></div>
    }
}

/// Any element with `data-path` opens that file.
fn follow_path_links(documents: Documents) {
    let follow = move |event: &Event| {
        let Some(link) = dom::target_within(event, "[data-path]").filter(|_| !event.default_prevented()) else {
            return;
        };
        event.prevent_default();
        let line = link.get_attribute("data-path-line").and_then(|line| line.parse().ok());
        documents.open(&link.get_attribute("data-path").unwrap_or_default(), line);
    };
    browser::listen(&document(), "click", move |event: MouseEvent| follow(&event));
    browser::listen(&document(), "keydown", move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            follow(&event);
        }
    });
}

fn has_focus(selector: &str) -> bool {
    dom::focused().is_some_and(|focused| dom::closest(&focused, selector).is_some())
}

fn take_focus(documents: Documents, opener: Opener) {
    Effect::new(move |_| {
        if !documents.summoned.get() {
            return;
        }
        documents.summoned.set(false);
        if !has_focus(".documents") {
            opener.set_value(dom::focused().filter(|focused| focused.tag_name() != "BODY"));
        }
        request_animation_frame(|| {
            dom::find_in_page(".document-body").filter(|_| !has_focus(".document-toolbar")).inspect(dom::focus);
        });
    });
}

fn return_focus(opener: Opener) {
    if has_focus(".documents") {
        request_animation_frame(move || {
            let Some(opener) = opener.try_get_value() else { return };
            let opener = opener.filter(|opener| opener.is_connected());
            opener.or_else(|| dom::find_in_page("[data-documents-button]")).inspect(dom::focus);
        });
    }
}

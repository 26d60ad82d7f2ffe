//! The controls inside markdown, served by one listener for the whole page.

use std::cell::Cell;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, Event, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::elements::{icon, make_scrollable, set};
use super::{image, math};
use crate::browser::{clipboard, dom};
use crate::i18n::{common, failure, markdown as words};
use crate::model::markdown::slug;

const CONFIRMATION_MS: u32 = 1_400;

thread_local! {
    static LISTENING: Cell<bool> = const { Cell::new(false) };
}

pub fn listen_once() {
    if !LISTENING.replace(true) {
        listen("click", click);
        listen("error", image_failed);
        listen("copy", math::copy_as_tex);
    }
}

fn listen(name: &str, handle: fn(&Event) -> Option<()>) {
    let callback = Closure::<dyn Fn(Event)>::new(move |event| handle(&event).unwrap_or(())).into_js_value();
    let _ = document().add_event_listener_with_callback_and_bool(name, callback.unchecked_ref(), true);
}

fn click(event: &Event) -> Option<()> {
    let control = dom::target_within(event, ".markdown button, .markdown [data-heading]")?;
    let root = dom::closest(&control, ".markdown")?;
    let value = |name| control.get_attribute(name);
    if let Some(address) = value("data-image") {
        // The image may be inside a link, which this click is not meant to follow.
        event.prevent_default();
        event.stop_propagation();
        let picture = image::picture(&address, &value("data-alt")?);
        control.replace_with_with_node_1(&picture).ok()?;
        focus(picture.parent_element()?.unchecked_ref());
    } else if let Some(label) = value("data-footnote-reference") {
        go_to(&dom::find(&root, &dom::with_attribute("data-footnote", &label))?);
    } else if let Some(label) = value("data-footnote") {
        go_to(&dom::find(&root, &dom::with_attribute("data-footnote-reference", &label))?);
    } else if let Some(wanted) = value("data-heading") {
        event.prevent_default();
        let headings = dom::find_all(&root, "h1, h2, h3, h4, h5, h6");
        go_to(headings.iter().find(|heading| slug(&heading.text_content().unwrap_or_default()) == wanted)?);
    } else if control.has_attribute("data-wrap") {
        toggle_wrap(&control)?;
    } else if control.has_attribute("data-copy-code") {
        let code = dom::find(&*dom::closest(&control, ".code-block")?, "code")?.text_content()?;
        spawn_local(copy(control, code));
    }
    Some(())
}

fn image_failed(event: &Event) -> Option<()> {
    let picture = dom::target_within(event, ".markdown .image > img")?;
    picture.replace_with_with_node_1(&image::failed(&picture.get_attribute("alt")?)).ok()
}

fn toggle_wrap(button: &Element) -> Option<()> {
    let pre = dom::find(&*dom::closest(button, ".code-block")?, "pre")?;
    let scrolls = pre.toggle_attribute("data-scrolls").ok()?;
    set(button, &[("aria-pressed", if scrolls { "false" } else { "true" })]);
    if scrolls {
        make_scrollable(&pre, words::code());
    } else {
        pre.remove_attribute("tabindex").ok()?;
    }
    Some(())
}

async fn copy(button: HtmlElement, code: String) {
    let show = |symbol, title| {
        button.replace_children_with_node_1(&icon(symbol));
        set(&button, &[("title", title)]);
    };
    // A command pasted with its last line break would run at once.
    if clipboard::copy(code.strip_suffix('\n').unwrap_or(&code)).await {
        show(icondata_lu::LuCheck, common::copied());
        TimeoutFuture::new(CONFIRMATION_MS).await;
        show(icondata_lu::LuCopy, words::copy_code());
    } else {
        show(icondata_lu::LuCircleAlert, failure::copy_failed());
    }
}

fn go_to(element: &HtmlElement) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Center);
    element.scroll_into_view_with_scroll_into_view_options(&options);
    focus(element);
}

fn focus(element: &HtmlElement) {
    if element.tab_index() < 0 {
        element.set_tab_index(-1);
    }
    dom::focus(element);
}

use leptos::html;
use leptos::prelude::*;
use web_sys::{HtmlElement, KeyboardEvent, PointerEvent};

use super::Icon;
use crate::browser::{dom, listen_capturing};

const WINDOW_MARGIN: f64 = 8.0;
const ITEMS: &str = "[role^=menuitem]:not(:disabled)";

#[derive(Clone, Copy)]
struct CloseMenu(Callback<()>);

/// A button that opens a list of [`MenuItem`]s, built only while it is open.
#[component]
pub fn Menu(
    /// Names the list, and the button when it shows only an icon.
    #[prop(into)]
    label: String,
    /// What the button shows.
    #[prop(into)]
    trigger: ViewFn,
    #[prop(default = "icon-button")] class: &'static str,
    /// Pass a signal to open the menu from elsewhere.
    #[prop(optional)]
    open: Option<RwSignal<bool>>,
    #[prop(optional)] tabindex: Option<i32>,
    children: ChildrenFn,
) -> impl IntoView {
    let open = open.unwrap_or_default();
    let button = NodeRef::<html::Button>::new();
    let name = (class == "icon-button").then(|| label.clone());
    view! {
        <button
            node_ref=button
            type="button"
            class=class
            tabindex=tabindex
            aria-label=name
            title=label.clone()
            aria-haspopup="menu"
            aria-expanded=move || open.get().to_string()
            on:click=move |_| open.update(|open| *open = !*open)
        >
            {trigger.run()}
        </button>
        {move || {
            let button: HtmlElement = button.get().filter(|_| open.get())?.into();
            Some(popup(label.clone(), button, open, children.clone()))
        }}
    }
    .into_any()
}

fn popup(label: String, button: HtmlElement, open: RwSignal<bool>, children: ChildrenFn) -> AnyView {
    let list = NodeRef::<html::Div>::new();
    let button = StoredValue::new_local(button);
    let close = Callback::new(move |()| {
        button.try_with_value(dom::focus);
        open.try_set(false);
    });
    provide_context(CloseMenu(close));
    Effect::new(move || {
        let Some(list) = list.get() else { return };
        let _ = list.show_popover();
        button.with_value(|button| place(&list, button));
        let first = dom::find(&list, "[aria-checked=true]").or_else(|| dom::find(&list, ITEMS));
        dom::focus(first.as_ref().unwrap_or(&list));
    });
    listen_capturing(&document(), "pointerdown", move |event: PointerEvent| {
        if dom::target_within(&event, "[role=menu], [aria-haspopup=menu][aria-expanded=true]").is_none() {
            open.try_set(false);
        }
    });
    let on_key = move |event: KeyboardEvent| {
        let items = list.get_untracked().map(|list| dom::find_all(&list, ITEMS)).unwrap_or_default();
        let (count, focused) = (items.len().max(1), dom::focused());
        let current = items.iter().position(|item| Some(item) == focused.as_ref()).unwrap_or_default();
        // An open menu owns the keyboard, so no shortcut of the page behind it fires.
        event.stop_propagation();
        let next = match event.key().as_str() {
            "ArrowDown" => (current + 1) % count,
            "ArrowUp" => (current + count - 1) % count,
            "Home" => 0,
            "End" => count - 1,
            "Escape" | "Tab" => {
                event.prevent_default();
                return close.run(());
            }
            _ => return,
        };
        event.prevent_default();
        if let Some(item) = items.get(next) {
            let _ = item.focus();
        }
    };
    view! {
        <div node_ref=list class="popover menu" popover="manual" role="menu" tabindex="-1" aria-label=label on:keydown=on_key>
            {untrack(|| children())}
        </div>
    }
    .into_any()
}

/// Puts the list under its button, or above it when there is no room, always inside the window.
fn place(list: &HtmlElement, button: &HtmlElement) {
    let (anchor, size) = (button.get_bounding_client_rect(), list.get_bounding_client_rect());
    let (width, height) = dom::window_size();
    let left = if anchor.left() > width / 2.0 { anchor.right() - size.width() } else { anchor.left() };
    let fits_below = anchor.bottom() + size.height() + 2.0 * WINDOW_MARGIN < height;
    let top = if fits_below { anchor.bottom() + 4.0 } else { anchor.top() - size.height() - 4.0 };
    dom::set_style(
        list,
        "left",
        &format!("{}px", left.min(width - size.width() - WINDOW_MARGIN).max(WINDOW_MARGIN) as i32),
    );
    dom::set_style(list, "top", &format!("{}px", top.max(WINDOW_MARGIN) as i32));
}

#[component]
pub fn MenuItem(
    #[prop(into)] label: String,
    #[prop(into)] on_select: Callback<()>,
    #[prop(optional)] icon: Option<icondata_core::Icon>,
    /// A second, quieter line.
    #[prop(optional, into)]
    detail: String,
    /// Makes the item one of several choices.
    #[prop(optional)]
    checked: Option<bool>,
) -> impl IntoView {
    let close = use_context::<CloseMenu>();
    let select = move |_| {
        close.inspect(|close| close.0.run(()));
        on_select.run(());
    };
    view! {
        <button
            type="button"
            role=if checked.is_some() { "menuitemradio" } else { "menuitem" }
            aria-checked=checked.map(|checked| checked.to_string())
            tabindex="-1"
            on:click=select
        >
            {icon.map(|icon| view! { <Icon icon /> })}
            <span>{label} {(!detail.is_empty()).then(|| view! { <small>{detail}</small> })}</span>
            {(checked == Some(true)).then(|| view! { <Icon icon=icondata_lu::LuCheck /> })}
        </button>
    }
    .into_any()
}

//! The `Add note` button beside a selection. It never changes the selection, so Copy works as ever.

use leptos::html;
use leptos::prelude::*;
use web_sys::{Event, HtmlElement, MouseEvent, Node, PointerEvent, Range};

use super::floating;
use crate::browser::excerpt::Excerpt;
use crate::browser::{dom, geometry, listen, listen_capturing};
use crate::i18n::notes as words;
use crate::model::placement::{Rect, Side};
use crate::state::notes::Notes;
use crate::view::ui::Icon;

/// Room under a selection for the handles that a touch screen draws.
const HANDLE_HEIGHT: f64 = 18.0;

#[derive(Clone)]
struct Selected {
    /// Just what would be quoted.
    shown: Range,
    /// Copied, since a tap on the pill may clear the selection before its click arrives.
    whole: Range,
    origin: Node,
    is_backward: bool,
    by_touch: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Pointer {
    Up,
    Selecting,
    OnPill,
}

pub fn pill(notes: Notes) -> impl IntoView {
    let selected = RwSignal::new_local(None);
    let (pointer, by_touch) = (StoredValue::new(Pointer::Up), StoredValue::new(false));
    let settle = move |_: Event| {
        if pointer.get_value() == Pointer::Up {
            let now = read_selection(by_touch.get_value());
            selected.maybe_update(|selected| std::mem::replace(selected, now).is_some() || selected.is_some());
        }
    };
    listen(&document(), "selectionchange", settle);
    listen_capturing(&document(), "pointerdown", move |event: PointerEvent| {
        if dom::target_within(&event, ".note-pill").is_some() {
            return pointer.set_value(Pointer::OnPill);
        }
        by_touch.set_value(event.pointer_type() == "touch");
        // A long press and a context menu both keep the release from the page.
        if !by_touch.get_value() && event.button() == 0 {
            pointer.set_value(Pointer::Selecting);
            selected.maybe_update(|selected| selected.take().is_some());
        }
    });
    for name in ["pointerup", "pointercancel", "click", "contextmenu"] {
        listen_capturing(&document(), name, move |event: Event| {
            let was = pointer.get_value();
            if was != Pointer::OnPill || name != "pointerup" {
                pointer.set_value(Pointer::Up);
            }
            if was == Pointer::Selecting {
                settle(event);
            }
        });
    }
    let is_shown = Memo::new(move |_| selected.read().is_some() && notes.card.read().is_none());
    move || is_shown.get().then(|| untrack(|| button(notes, selected)))
}

fn read_selection(by_touch: bool) -> Option<Selected> {
    let shown = Excerpt::selected()?.range()?;
    let selection = window().get_selection().ok()??;
    let (whole, origin) = (selection.get_range_at(0).ok()?.clone_range(), selection.anchor_node()?);
    let is_backward = whole.end_container().ok()? == origin && whole.end_offset().ok()? == selection.anchor_offset();
    Some(Selected { shown, whole, origin, is_backward, by_touch })
}

fn button(notes: Notes, selected: RwSignal<Option<Selected>, LocalStorage>) -> AnyView {
    let button = NodeRef::<html::Button>::new();
    notes.stop_following();
    Effect::new(move || {
        let (Some(button), Some(selected)) = (button.get().map(HtmlElement::from), selected.get()) else { return };
        floating::show(&button.clone(), move || position(&button, &selected));
    });
    let add = move |_| {
        let taken = selected.write().take();
        if let Some(excerpt) = taken.and_then(|taken| Excerpt::of(&taken.whole, &taken.origin)) {
            notes.note_excerpt(&excerpt);
        }
    };
    view! {
        <button
            node_ref=button
            type="button"
            class="popover note-pill"
            popover="manual"
            on:mousedown=|event: MouseEvent| event.prevent_default()
            on:click=add
        >
            <Icon icon=icondata_lu::LuMessageSquarePlus />
            {words::add()}
        </button>
    }
    .into_any()
}

/// Centres the pill on the end that was dragged last, and hides it while the selection is out of view.
fn position(button: &HtmlElement, selected: &Selected) {
    let visible = geometry::visible_part(&selected.shown);
    dom::set_style(button, "visibility", if visible.is_some() { "" } else { "hidden" });
    let Some(visible) = visible else { return };
    // A phone's own Copy menu takes the space above.
    let is_above = selected.is_backward && !selected.by_touch;
    let end = if is_above { geometry::head(&selected.shown) } else { geometry::tail(&selected.shown) };
    let end = end.and_then(|end| end.intersection(visible)).unwrap_or(visible);
    let left = if is_above { end.left } else { end.right } - f64::from(button.offset_width()) / 2.0;
    let bottom = end.bottom + if selected.by_touch { HANDLE_HEIGHT } else { 0.0 };
    let sides = if is_above { [Side::Above, Side::Below] } else { [Side::Below, Side::Above] };
    geometry::float(button, Rect { left, bottom, ..end }, &sides);
}

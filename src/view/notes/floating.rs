//! What the pill, the card and the panel share as boxes in the top layer.

use std::rc::Rc;

use leptos::prelude::*;
use web_sys::{Event, HtmlElement, PointerEvent};

use crate::browser::observe::SizeWatcher;
use crate::browser::{dom, keep, listen, listen_capturing};

/// Shows a popover, and calls `position` now and before each paint in which it or its anchor may have moved.
pub fn show(popover: &HtmlElement, position: impl Fn() + 'static) {
    let position = Rc::new(position);
    let again = || {
        let position = position.clone();
        move |_: Event| position()
    };
    let _ = popover.show_popover();
    position();
    listen_capturing(&document(), "scroll", again());
    listen(&window(), "resize", again());
    if let Some(viewport) = window().visual_viewport() {
        listen(&viewport, "resize", again());
        listen(&viewport, "scroll", again());
    }
    let sizes = SizeWatcher::new(move || position());
    sizes.watch(popover);
    keep(sizes);
}

/// Calls `close` on a click, tap or focus outside `inside`. A finger that scrolls is none of these.
pub fn close_from_outside(inside: &'static str, close: impl Fn() + Copy + 'static) {
    let close_if_outside = move |event: &Event| {
        if dom::target_within(event, inside).is_none() {
            close();
        }
    };
    for (name, by_touch) in [("pointerdown", false), ("pointerup", true)] {
        listen_capturing(&document(), name, move |event: PointerEvent| {
            if (event.pointer_type() == "touch") == by_touch {
                close_if_outside(&event);
            }
        });
    }
    listen(&document(), "focusin", move |event: Event| close_if_outside(&event));
}

//! Keeps the focus off the page body: when the focused element is removed, hidden or disabled, another takes it.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::{document, request_animation_frame};
use wasm_bindgen::prelude::*;
use web_sys::{FocusEvent, HtmlElement, MutationObserver, MutationObserverInit};

use super::{dom, keep, listen};

#[derive(Default)]
struct Trail {
    /// The focused element, then its ancestors: once it is removed it no longer knows them.
    line: Vec<HtmlElement>,
    previous: Option<HtmlElement>,
}

/// `last_resort` lists selectors, best first, for when nothing near the lost element is left.
pub fn keep_focus(last_resort: &'static [&'static str]) {
    let trail = Rc::new(RefCell::new(Trail::default()));
    let on_mutation = Closure::<dyn Fn()>::new({
        let trail = trail.clone();
        move || {
            let trail = trail.clone();
            if trail.borrow().line.first().is_some_and(|focused| focused.is_connected()) {
                // Whether it is hidden takes a layout, which the frame does anyway.
                request_animation_frame(move || rescue(&trail, last_resort));
            } else {
                rescue(&trail, last_resort);
            }
        }
    });
    let Ok(observer) = MutationObserver::new(on_mutation.as_ref().unchecked_ref()) else { return };
    keep(on_mutation);
    // Only the ancestors are watched, not their subtrees, so a streaming reply costs nothing here.
    let changes = MutationObserverInit::new();
    changes.set_child_list(true);
    changes.set_attributes(true);
    listen(&document(), "focusin", move |_: FocusEvent| {
        let parent = |element: &HtmlElement| element.parent_element().map(JsCast::unchecked_into);
        let line: Vec<_> = std::iter::successors(dom::focused(), parent).collect();
        observer.disconnect();
        for element in &line {
            let _ = observer.observe_with_options(element, &changes);
        }
        trail.replace_with(|old| Trail { previous: old.line.first().cloned(), line });
    });
}

fn rescue(trail: &RefCell<Trail>, last_resort: &[&str]) {
    let (line, previous) = (trail.borrow().line.clone(), trail.borrow().previous.clone());
    if line.first().is_none_or(is_usable) {
        return;
    }
    let containers = line.into_iter().skip(1).filter(|element| element.matches("[tabindex]:not(main)") == Ok(true));
    let others = last_resort.iter().filter_map(|selector| dom::find_in_page(selector));
    for heir in containers.chain(previous).chain(others).filter(is_usable) {
        dom::focus(&heir);
        if dom::focused() == Some(heir) {
            return;
        }
    }
}

/// Whether an element is on the page, drawn and enabled.
pub fn is_usable(element: &HtmlElement) -> bool {
    element.get_client_rects().length() > 0 && element.matches(":disabled, [inert], [inert] *") == Ok(false)
}

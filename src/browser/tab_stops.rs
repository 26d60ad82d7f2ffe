//! Makes each message one Tab stop. The buttons and links inside it are reached with ← and → instead.

use leptos::prelude::*;
use web_sys::{Event, HtmlElement, KeyboardEvent};

use super::focus_keeper::is_usable;
use super::{dom, listen_capturing, reading};
use crate::model::browse::Direction;

/// A message that holds an open editor is a form, and keeps all its stops.
const MESSAGE: &str = "[data-turn] article:not(:has(textarea))";
const CONTROL: &str = ":is(a[href], button, summary, input, select, [tabindex]):not([tabindex='-1'], [role=dialog] *)";

/// Takes the controls out of the order for the length of one press, so the browser still decides where Tab goes.
pub fn skip_controls_on_tab() {
    let skipped = StoredValue::new_local(Vec::<(HtmlElement, Option<String>)>::new());
    listen_capturing(&document(), "keydown", move |event: KeyboardEvent| {
        let Some(page) = document().body().filter(|_| event.key() == "Tab") else { return };
        if !event.shift_key() && enter_transcript().is_some() {
            return event.prevent_default();
        }
        for control in dom::find_all(&page, &format!("{MESSAGE} {CONTROL}")) {
            let tabindex = control.get_attribute("tabindex");
            control.set_tab_index(-1);
            skipped.write_value().push((control, tabindex));
        }
    });
    for end_of_press in ["focusin", "keyup"] {
        listen_capturing(&document(), end_of_press, move |_: Event| {
            for (control, tabindex) in std::mem::take(&mut *skipped.write_value()) {
                let _ = match tabindex {
                    Some(tabindex) => control.set_attribute("tabindex", &tabindex),
                    None => control.remove_attribute("tabindex"),
                };
            }
        });
    }
}

/// From the transcript itself, the browser would go to the first message mounted, which is above the view.
fn enter_transcript() -> Option<()> {
    let transcript = dom::focused().filter(|focused| focused.matches(".transcript") == Ok(true))?;
    let messages = dom::find_all(&transcript, "[data-turn] article");
    messages.iter().find(|message| reading::is_in_view(&transcript, message)).map(dom::focus)
}

/// Focuses the neighbouring control of the focused message. False leaves the key to the browser.
pub fn step_within_message(direction: Direction) -> bool {
    let Some(focused) = dom::focused().filter(|focused| !can_scroll(focused, direction)) else { return false };
    let Some(message) = dom::closest(&focused, MESSAGE) else { return false };
    let mut ring = dom::find_all(&message, CONTROL);
    ring.retain(is_usable);
    ring.push(message);
    if direction == Direction::Back {
        ring.reverse();
    }
    let after = ring.iter().position(|control| *control == focused).map_or(0, |position| position + 1);
    // A control in a closed fold refuses the focus.
    ring.iter().cycle().skip(after).take(ring.len()).any(|control| {
        let _ = control.focus();
        dom::focused().as_ref() == Some(control)
    })
}

/// A wide table or code block takes the arrows until it is scrolled to its edge.
fn can_scroll(element: &HtmlElement, direction: Direction) -> bool {
    let hidden = match direction {
        Direction::Back => element.scroll_left(),
        Direction::Forward => element.scroll_width() - element.client_width() - element.scroll_left(),
    };
    hidden > 1 && element.matches("a, button, summary, article") == Ok(false)
}

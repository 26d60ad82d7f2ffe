//! Event listeners that end with their reactive owner.

use std::any::Any;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget};

/// Holds `guard` until the current owner is cleaned up.
pub fn keep(guard: impl Any) {
    let _ = StoredValue::<Box<dyn Any>, _>::new_local(Box::new(guard));
}

pub fn listen<E: JsCast>(target: &EventTarget, name: &'static str, handler: impl Fn(E) + 'static) {
    add(target, name, false, Box::new(move |event| handler(event.unchecked_into())));
}

/// Hears events on their way down, including those that do not bubble, such as `scroll`.
pub fn listen_capturing<E: JsCast>(target: &EventTarget, name: &'static str, handler: impl Fn(E) + 'static) {
    add(target, name, true, Box::new(move |event| handler(event.unchecked_into())));
}

struct Listener {
    target: EventTarget,
    name: &'static str,
    capture: bool,
    callback: Closure<dyn Fn(Event)>,
}

fn add(target: &EventTarget, name: &'static str, capture: bool, handler: Box<dyn Fn(Event)>) {
    // Handlers run under the owner that added them, so that they can read its context.
    let owner = Owner::current().map(|owner| owner.downgrade());
    let callback = Closure::<dyn Fn(Event)>::new(move |event| match owner.as_ref().and_then(|owner| owner.upgrade()) {
        Some(owner) => owner.with(|| untrack(|| handler(event))),
        None => untrack(|| handler(event)),
    });
    let _ = target.add_event_listener_with_callback_and_bool(name, callback.as_ref().unchecked_ref(), capture);
    keep(Listener { target: target.clone(), name, capture, callback });
}

impl Drop for Listener {
    fn drop(&mut self) {
        let callback = self.callback.as_ref().unchecked_ref();
        let _ = self.target.remove_event_listener_with_callback_and_bool(self.name, callback, self.capture);
    }
}

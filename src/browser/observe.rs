//! Changes of size and of content.

use wasm_bindgen::prelude::*;
use web_sys::{Element, MutationObserver, MutationObserverInit, MutationRecord, Node, ResizeObserver};

/// Reports after layout and before paint. Stops observing when dropped.
pub struct SizeWatcher {
    observer: Option<ResizeObserver>,
    _callback: Closure<dyn Fn()>,
}

impl SizeWatcher {
    pub fn new(on_resize: impl Fn() + 'static) -> Self {
        let callback = Closure::<dyn Fn()>::new(on_resize);
        Self { observer: ResizeObserver::new(callback.as_ref().unchecked_ref()).ok(), _callback: callback }
    }

    pub fn watch(&self, element: &Element) {
        self.observer.iter().for_each(|observer| observer.observe(element));
    }

    pub fn unwatch(&self, element: &Element) {
        self.observer.iter().for_each(|observer| observer.unobserve(element));
    }
}

impl Drop for SizeWatcher {
    fn drop(&mut self) {
        self.observer.iter().for_each(ResizeObserver::disconnect);
    }
}

/// Reports nodes added, removed or retyped anywhere under `root`, until it is dropped.
pub struct ContentWatcher {
    observer: Option<MutationObserver>,
    _callback: Closure<dyn Fn(Vec<MutationRecord>)>,
}

impl ContentWatcher {
    pub fn new(root: &Node, on_change: impl Fn(Vec<MutationRecord>) + 'static) -> Self {
        let callback = Closure::<dyn Fn(Vec<MutationRecord>)>::new(on_change);
        let options = MutationObserverInit::new();
        options.set_subtree(true);
        options.set_child_list(true);
        options.set_character_data(true);
        let observer = MutationObserver::new(callback.as_ref().unchecked_ref()).ok();
        let observer = observer.filter(|observer| observer.observe_with_options(root, &options).is_ok());
        Self { observer, _callback: callback }
    }
}

impl Drop for ContentWatcher {
    fn drop(&mut self) {
        self.observer.iter().for_each(MutationObserver::disconnect);
    }
}

//! Size changes, reported after layout and before paint.

use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};

/// Stops observing when dropped.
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

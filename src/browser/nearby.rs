//! Which elements are on screen or about to be.

use js_sys::{Array, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{Element, IntersectionObserver, IntersectionObserverEntry, IntersectionObserverInit};

const REACH: &str = "800px";

/// Reports each watched element as it comes near the view (`true`) or leaves. Stops when dropped.
pub struct NearWatcher {
    observer: Option<IntersectionObserver>,
    _callback: Closure<dyn Fn(Array)>,
}

impl NearWatcher {
    pub fn new(on_change: impl Fn(Element, bool) + 'static) -> Self {
        let callback = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
            for entry in entries.iter().map(JsCast::unchecked_into::<IntersectionObserverEntry>) {
                on_change(entry.target(), entry.is_intersecting());
            }
        });
        let options = IntersectionObserverInit::new();
        options.set_root_margin(REACH);
        // The root margin alone does not reach into nested scrollers.
        let _ = Reflect::set(&options, &"scrollMargin".into(), &REACH.into());
        let observer = IntersectionObserver::new_with_options(callback.as_ref().unchecked_ref(), &options).ok();
        Self { observer, _callback: callback }
    }

    pub fn watch(&self, element: &Element) {
        self.observer.iter().for_each(|observer| observer.observe(element));
    }
}

impl Drop for NearWatcher {
    fn drop(&mut self) {
        self.observer.iter().for_each(IntersectionObserver::disconnect);
    }
}

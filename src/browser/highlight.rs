//! Named highlights from the CSS Custom Highlight API. Where a browser lacks it, nothing is painted.

use wasm_bindgen::prelude::*;
use web_sys::Range;

// web-sys keeps these behind a flag that also changes other types.
#[wasm_bindgen]
extern "C" {
    type Highlight;
    #[wasm_bindgen(constructor, catch)]
    fn new() -> Result<Highlight, JsValue>;
    #[wasm_bindgen(method)]
    fn add(this: &Highlight, range: &Range);
    #[wasm_bindgen(method, setter)]
    fn set_priority(this: &Highlight, priority: i32);

    #[wasm_bindgen(catch, js_namespace = ["CSS", "highlights"], js_name = set)]
    fn register(name: &str, highlight: &Highlight) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_namespace = ["CSS", "highlights"], js_name = delete)]
    fn unregister(name: &str) -> Result<(), JsValue>;
}

/// Replaces what `::highlight(name)` paints. Where highlights overlap, the higher priority is on top.
pub fn paint<'a>(name: &str, priority: i32, ranges: impl IntoIterator<Item = &'a Range>) {
    let Ok(highlight) = Highlight::new() else { return };
    highlight.set_priority(priority);
    ranges.into_iter().for_each(|range| highlight.add(range));
    let _ = register(name, &highlight);
}

pub fn clear(name: &str) {
    let _ = unregister(name);
}

//! Keeps the focus off the page body: when the focused element goes, the nearest thing left takes it.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, MutationObserver, MutationObserverInit};

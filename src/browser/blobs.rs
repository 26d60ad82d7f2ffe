//! Files kept across reloads, in the IndexedDB database `margin.attachments`.

use std::cell::OnceCell;

use js_sys::{Function, Promise, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

const DATABASE: &str = "margin.attachments";
const VERSION: u32 = 1;
const STORE: &str = "files";

// The few calls we need, on one loose type.
#[wasm_bindgen]
extern "C" {
    type Idb;
    #[wasm_bindgen(method, getter, catch, js_name = indexedDB)]
    fn factory(this: &Idb) -> Result<Idb, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn open(this: &Idb, name: &str, version: u32) -> Result<Idb, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn result(this: &Idb) -> Idb;
    #[wasm_bindgen(method, js_name = addEventListener)]
    fn on(this: &Idb, event: &str, handler: &Function);
    #[wasm_bindgen(method, js_name = createObjectStore)]
    fn create_store(this: &Idb, name: &str);
    #[wasm_bindgen(method, catch)]
    fn transaction(this: &Idb, store: &str, mode: &str) -> Result<Idb, JsValue>;
    #[wasm_bindgen(method, catch, js_name = objectStore)]
    fn store(this: &Idb, name: &str) -> Result<Idb, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn put(this: &Idb, value: &Blob, key: &str) -> Result<Idb, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn get(this: &Idb, key: &str) -> Result<Idb, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn delete(this: &Idb, key: &str) -> Result<Idb, JsValue>;
}

thread_local! {
    static OPENED: OnceCell<Promise> = const { OnceCell::new() };
}

/// False if the browser would not keep it.
pub async fn save(key: &str, blob: &Blob) -> bool {
    transact("readwrite", &|store| store.put(blob, key)).await.is_ok()
}

pub async fn load(key: &str) -> Option<Blob> {
    transact("readonly", &|store| store.get(key)).await.ok()?.dyn_into().ok()
}

pub async fn delete(key: &str) {
    let _ = transact("readwrite", &|store| store.delete(key)).await;
}

/// `None` for a folder, or a file that has changed or gone since it was picked.
pub async fn bytes(blob: &Blob) -> Option<Vec<u8>> {
    Some(Uint8Array::new(&JsFuture::from(blob.array_buffer()).await.ok()?).to_vec())
}

async fn transact(mode: &str, action: &dyn Fn(&Idb) -> Result<Idb, JsValue>) -> Result<Idb, JsValue> {
    let opened =
        OPENED.with(|opened| opened.get_or_init(|| open().unwrap_or_else(|error| Promise::reject(&error))).clone());
    let database = JsFuture::from(opened).await?.unchecked_into::<web_sys::Event>().target().ok_or(JsValue::NULL)?;
    let transaction = database.unchecked_ref::<Idb>().result().transaction(STORE, mode)?;
    let request = action(&transaction.store(STORE)?)?;
    JsFuture::from(settled(&transaction, "complete", "abort")).await?;
    Ok(request.result())
}

fn open() -> Result<Promise, JsValue> {
    let request = window().unchecked_ref::<Idb>().factory()?.open(DATABASE, VERSION)?;
    let opening: Idb = JsValue::clone(&request).unchecked_into();
    request.on("upgradeneeded", Closure::once_into_js(move || opening.result().create_store(STORE)).unchecked_ref());
    Ok(settled(&request, "success", "error"))
}

fn settled(target: &Idb, success: &str, failure: &str) -> Promise {
    Promise::new(&mut |resolve, reject| {
        target.on(success, &resolve);
        target.on(failure, &reject);
    })
}

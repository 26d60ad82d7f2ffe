//! Fetches the grammars that `margin-grammars` wrote, each on first use.

use std::cell::RefCell;
use std::rc::Rc;

use syntect::dumps::from_uncompressed_data;
use syntect::parsing::SyntaxSet;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = XMLHttpRequest)]
    type Request;
    #[wasm_bindgen(constructor, js_class = XMLHttpRequest)]
    fn new() -> Request;
    #[wasm_bindgen(method)]
    fn open(this: &Request, method: &str, url: &str, asynchronous: bool);
    #[wasm_bindgen(method, setter = responseType)]
    fn set_response_type(this: &Request, kind: &str);
    #[wasm_bindgen(method, catch)]
    fn send(this: &Request) -> Result<(), JsValue>;
    #[wasm_bindgen(method, getter)]
    fn status(this: &Request) -> u16;
    #[wasm_bindgen(method, getter)]
    fn response(this: &Request) -> JsValue;

    #[wasm_bindgen(js_name = Uint8Array)]
    type Bytes;
    #[wasm_bindgen(constructor, js_class = Uint8Array)]
    fn new(buffer: &JsValue) -> Bytes;
    #[wasm_bindgen(method)]
    fn subarray(this: &Bytes) -> Vec<u8>;

    #[wasm_bindgen(thread_local_v2, js_namespace = location, js_name = search)]
    static RELEASE_QUERY: JsValue;
}

thread_local! {
    /// A line per language: its file, then its other names.
    static INDEX: RefCell<String> = const { RefCell::new(String::new()) };
    static LOADED: RefCell<Vec<(String, Rc<SyntaxSet>)>> = const { RefCell::new(Vec::new()) };
}

/// The grammar for a language's name or a file's path.
pub fn find(language: &str) -> Option<Rc<SyntaxSet>> {
    let file = file_for(&language.to_ascii_lowercase())?;
    LOADED.with_borrow_mut(|loaded| {
        if let Some((_, grammar)) = loaded.iter().find(|(name, _)| *name == file) {
            return Some(Rc::clone(grammar));
        }
        let grammar = Rc::new(from_uncompressed_data(&fetch(&format!("{file}.bin"))?).ok()?);
        loaded.push((file, Rc::clone(&grammar)));
        Some(grammar)
    })
}

fn file_for(language: &str) -> Option<String> {
    let name = language.rsplit(['/', '\\']).next()?;
    let extension = name.rsplit('.').next()?;
    INDEX.with_borrow_mut(|index| {
        if index.is_empty() {
            *index = String::from_utf8(fetch("index.txt")?).ok()?;
        }
        let line_with = |wanted| index.lines().find(|line| line.split(' ').any(|alias| alias == wanted));
        Some(line_with(name).or_else(|| line_with(extension))?.split(' ').next()?.to_owned())
    })
}

/// Blocks only this worker, which keeps its answers in the order of the questions.
fn fetch(file: &str) -> Option<Vec<u8>> {
    let request = Request::new();
    request.open("GET", &format!("grammars/{file}{}", RELEASE_QUERY.with(JsValue::as_string)?), false);
    request.set_response_type("arraybuffer");
    request.send().ok()?;
    (request.status() == 200).then(|| Bytes::new(&request.response()).subarray())
}

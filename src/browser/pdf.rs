//! pdf.js, fetched when the first PDF opens.

use js_sys::{Array, Function, JSON, Object, Promise, Reflect};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, HtmlCanvasElement, Url};

/// Safari draws nothing on a larger canvas.
const MOST_PIXELS: f64 = 16_000_000.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = import)]
    fn import_module(url: &str) -> Promise;
}

/// Every call goes through here, so that whatever pdf.js throws becomes an `Err`.
fn call(target: &JsValue, method: &str, argument: &JsValue) -> Result<JsValue, JsValue> {
    get(target, method)?.unchecked_into::<Function>().call1(target, argument)
}

fn get(target: &JsValue, property: &str) -> Result<JsValue, JsValue> {
    Reflect::get(target, &property.into())
}

fn number(target: &JsValue, property: &str) -> Result<f64, JsValue> {
    Ok(get(target, property)?.as_f64().unwrap_or(1.0))
}

fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        let _ = Reflect::set(&object, &(*name).into(), value);
    }
    object.into()
}

async fn settled(promise: JsValue) -> Result<JsValue, JsValue> {
    JsFuture::from(Promise::resolve(&promise)).await
}

fn asset(name: &str) -> Result<String, JsValue> {
    Ok(Url::new_with_base(&format!("pdfjs/{name}"), &document().base_uri()?.unwrap_or_default())?.href())
}

/// What went wrong, in pdf.js's words.
pub fn reason(error: &JsValue) -> String {
    let message = get(error, "message").ok().and_then(|message| message.as_string());
    message.or_else(|| JSON::stringify(error).ok()?.as_string()).unwrap_or_default()
}

/// Ends a document's worker when dropped, loaded or not.
struct Task(JsValue);

impl Drop for Task {
    fn drop(&mut self) {
        let _ = call(&self.0, "destroy", &JsValue::UNDEFINED);
    }
}

pub struct Pdf {
    pub page_count: usize,
    library: JsValue,
    document: JsValue,
    _task: Task,
}

impl Pdf {
    pub async fn open(url: &str) -> Result<Self, JsValue> {
        let library = JsFuture::from(import_module(&asset("pdf.min.mjs")?)).await?;
        Reflect::set(
            &get(&library, "GlobalWorkerOptions")?,
            &"workerSrc".into(),
            &asset("pdf.worker.min.mjs")?.into(),
        )?;
        let source = object(&[
            ("url", url.into()),
            ("cMapUrl", asset("cmaps/")?.into()),
            ("iccUrl", asset("iccs/")?.into()),
            ("standardFontDataUrl", asset("standard_fonts/")?.into()),
            ("wasmUrl", asset("wasm/")?.into()),
        ]);
        let task = Task(call(&library, "getDocument", &source)?);
        let document = settled(get(&task.0, "promise")?).await?;
        Ok(Self { page_count: number(&document, "numPages")? as usize, library, document, _task: task })
    }

    /// Pages count from 1.
    pub async fn page(&self, page: usize) -> Result<Page, JsValue> {
        let page = settled(call(&self.document, "getPage", &(page as f64).into())?).await?;
        let viewport = viewport(&page, 1.0)?;
        let (width, height) = (number(&viewport, "width")?, number(&viewport, "height")?);
        Ok(Page { width, height, page, library: self.library.clone() })
    }
}

fn viewport(page: &JsValue, scale: f64) -> Result<JsValue, JsValue> {
    call(page, "getViewport", &object(&[("scale", scale.into())]))
}

pub struct Page {
    /// In points.
    pub width: f64,
    pub height: f64,
    page: JsValue,
    library: JsValue,
}

impl Page {
    /// A picture of the page that is sharp at `css_width` pixels.
    pub async fn paint(&self, css_width: f64) -> Result<HtmlCanvasElement, JsValue> {
        let sharp = css_width * window().device_pixel_ratio() / self.width;
        let scale = sharp.min((MOST_PIXELS / (self.width * self.height)).sqrt());
        let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
        canvas.set_width((self.width * scale).ceil() as u32);
        canvas.set_height((self.height * scale).ceil() as u32);
        let options = object(&[("canvas", canvas.clone().into()), ("viewport", viewport(&self.page, scale)?)]);
        settled(get(&call(&self.page, "render", &options)?, "promise")?).await?;
        // Decoded images would otherwise stay for as long as the document.
        call(&self.page, "cleanup", &JsValue::UNDEFINED)?;
        Ok(canvas)
    }

    /// Fills `layer` with the page's text, each run placed over its picture.
    pub async fn write_text(&self, layer: &Element) -> Result<(), JsValue> {
        let options = object(&[
            ("textContentSource", call(&self.page, "streamTextContent", &JsValue::UNDEFINED)?),
            ("container", layer.into()),
            ("viewport", viewport(&self.page, 1.0)?),
        ]);
        let class: Function = get(&self.library, "TextLayer")?.unchecked_into();
        let text_layer: JsValue = Reflect::construct(&class, &Array::of1(&options))?;
        settled(call(&text_layer, "render", &JsValue::UNDEFINED)?).await.map(drop)
    }
}

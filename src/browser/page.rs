//! The page as a whole: its address, and what it shows when the app cannot go on.

use leptos::prelude::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, Url};

use super::dom;

thread_local! {
    static BASE_PATH: String = fix_base();
}

/// Where the app is served, such as `/margin`, with any proxy's prefix.
pub fn base_path() -> String {
    BASE_PATH.with(Clone::clone)
}

/// Makes `<base>` absolute, so that it keeps its meaning as the address changes.
fn fix_base() -> String {
    let base = document().base_uri().ok().flatten().unwrap_or_default();
    dom::find_in_page("base").map(|element| element.set_attribute("href", &base));
    Url::new(&base).map(|url| url.pathname().trim_end_matches('/').to_owned()).unwrap_or_default()
}

/// Takes the login token out of the address, so that it stays out of bookmarks and history.
pub fn take_token() -> Option<String> {
    let url = Url::new(&window().location().href().ok()?).ok()?;
    let token = url.search_params().get("token")?;
    url.search_params().delete("token");
    let _ = window().history().ok()?.replace_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some(&url.href()));
    Some(token)
}

pub fn download(address: &str) -> Option<()> {
    let link: HtmlElement = document().create_element("a").ok()?.unchecked_into();
    link.set_attribute("href", address).ok()?;
    link.set_attribute("download", "").ok()?;
    link.click();
    Some(())
}

/// Shows a notice that needs no Rust to work, over the page, which stays readable.
pub fn show_crash(notice: &str, reload: &str, detail: &str) -> Option<()> {
    let element = |tag: &str, text: &str| {
        document().create_element(tag).ok().inspect(|element| element.set_text_content(Some(text)))
    };
    let (banner, link) = (element("div", "")?, element("a", reload)?);
    banner.set_class_name("crash");
    banner.set_attribute("role", "alert").ok()?;
    link.set_class_name("button");
    link.set_attribute("href", &window().location().pathname().ok()?).ok()?;
    // The router leaves such a link to the browser.
    link.set_attribute("target", "_self").ok()?;
    banner.append_with_node_3(&element("strong", notice)?.into(), &element("code", detail)?.into(), &link).ok()?;
    document().body()?.append_child(&banner).ok().map(drop)
}

/// The browser's zone, if it is of a form that DSH takes.
pub fn time_zone() -> Option<String> {
    let options = js_sys::Intl::DateTimeFormat::default().resolved_options();
    let zone = js_sys::Reflect::get(&options, &"timeZone".into()).ok()?.as_string()?;
    (zone == "UTC" || zone.contains('/') && zone != "Etc/Unknown").then_some(zone)
}

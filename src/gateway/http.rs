//! Unary calls.

use gloo_net::http::{Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use web_sys::{RequestRedirect, Url};

use crate::wire::Failure;
use crate::wire::envelope::{decode, open_response, well_formed};

/// The absolute URL of a path on the host, whose root is the parent of the page's `<base>`.
pub fn url(path: &str) -> String {
    let base = web_sys::window().and_then(|window| window.document()?.base_uri().ok()?).unwrap_or_default();
    Url::new_with_base(&format!("../{path}"), &base).map_or_else(|_| format!("/{path}"), |url| url.href())
}

/// Calls `method` with `args`. Read a value you do not need as `serde::de::IgnoredAny`.
pub async fn call<T: DeserializeOwned>(method: &str, args: Value) -> Result<T, Failure> {
    call_with(method, args, |json| serde_json::from_str(json)).await
}

/// Calls `method` and hands the JSON of its value to `parse`.
pub async fn call_with<T>(method: &str, args: Value, parse: fn(&str) -> serde_json::Result<T>) -> Result<T, Failure> {
    Ok(parse(open_response(&call_text(method, args).await?)?)?)
}

async fn call_text(method: &str, args: Value) -> Result<String, Failure> {
    text(post(method, args).await?).await
}

/// Calls a method whose one argument is named `request`.
pub async fn request<T: DeserializeOwned>(method: &str, fields: Value) -> Result<T, Failure> {
    call(method, Value::from_iter([("request", fields)])).await
}

/// Reads one of the host's plain JSON routes, such as `api/changes.summary?…`.
pub async fn get_json<T: DeserializeOwned>(path: &str) -> Result<T, Failure> {
    decode(&text(checked(Request::get(&url(path)).send().await).await?).await?)
}

pub async fn get_bytes(path: &str) -> Result<Vec<u8>, Failure> {
    checked(Request::get(&url(path)).send().await).await?.binary().await.map_err(|_| Failure::Offline)
}

/// The raw answer to a call, for the methods that answer in multipart.
pub async fn post(method: &str, args: Value) -> Result<Response, Failure> {
    let envelope = json!({ "type": "client-request", "rpcId": "1", "method": method, "payload": { "args": args } });
    let request = Request::post(&url(&format!("api/{method}")))
        .header("content-type", "application/json")
        .body(envelope.to_string())
        .map_err(|error| Failure::Malformed(error.to_string()))?;
    checked(request.send().await).await
}

/// Trades a token for the login cookie, where a proxy serves the page and maps `login/` to the host's root.
pub async fn log_in(token: &str) {
    let address = url(&format!("login/?token={}", js_sys::encode_uri_component(token)));
    // A failure shows as "signed out" on the first call.
    let _ = Request::get(&address).redirect(RequestRedirect::Manual).send().await;
}

async fn checked(sent: Result<Response, gloo_net::Error>) -> Result<Response, Failure> {
    let response = sent.map_err(|_| Failure::Offline)?;
    if response.ok() {
        return Ok(response);
    }
    Err(Failure::from_status(response.status(), response.text().await.unwrap_or_default()))
}

async fn text(response: Response) -> Result<String, Failure> {
    // Bytes cross into wasm with one copy, where a string would be transcoded twice.
    let bytes = response.binary().await.map_err(|_| Failure::Offline)?;
    String::from_utf8(bytes).map(well_formed).map_err(|error| Failure::Malformed(error.to_string()))
}

//! File uploads. They use XMLHttpRequest because `fetch` reports no upload progress.

use js_sys::{Promise, encode_uri_component};
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, ProgressEvent, XmlHttpRequest};

use super::{Failure, url};
use crate::wire::envelope::{decode, open_response};

/// Aborts the request when dropped.
struct Transfer(XmlHttpRequest);

impl Drop for Transfer {
    fn drop(&mut self) {
        let _ = self.0.upload().map(|upload| upload.set_onprogress(None));
        let _ = self.0.abort();
    }
}

/// Stages a file for one prompt in one conversation, and gives its receipt.
pub async fn upload(session: &str, name: &str, blob: &Blob, on_percent: Box<dyn Fn(u8)>) -> Result<String, Failure> {
    let (session, name) = (encode_uri_component(session), encode_uri_component(name));
    let address = url(&format!("api/session/uploadFileBinary?sessionId={session}&name={name}"));
    let on_progress = Closure::<dyn Fn(ProgressEvent)>::new(move |event: ProgressEvent| {
        on_percent((100.0 * event.loaded() / event.total().max(1.0)) as u8);
    });
    let send = async {
        let transfer = Transfer(XmlHttpRequest::new()?);
        let request = &transfer.0;
        request.open("POST", &address)?;
        request.set_request_header("content-type", "application/octet-stream")?;
        request.upload()?.set_onprogress(Some(on_progress.as_ref().unchecked_ref()));
        request.send_with_opt_blob(Some(blob))?;
        JsFuture::from(Promise::new(&mut |resolve, _| request.set_onloadend(Some(&resolve)))).await?;
        Ok::<_, JsValue>((request.status()?, request.response_text()?.unwrap_or_default()))
    };
    match send.await {
        Ok((200, body)) => {
            // The answer is a call's result without the envelope.
            let staged: Value = decode(open_response(&format!(r#"{{"result":{body}}}"#))?)?;
            staged["receiptId"].as_str().map(str::to_owned).ok_or(Failure::Malformed(body))
        }
        Ok((status @ 1.., body)) => Err(Failure::from_status(status, body)),
        _ => Err(Failure::Offline),
    }
}

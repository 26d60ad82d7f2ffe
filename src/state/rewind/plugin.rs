//! Calls to Margin's plugin, which may be missing, or of another version, after any restart of the host.

use std::pin::pin;

use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use serde_json::{Value, json};

use crate::browser::page;
use crate::gateway::{self, Failure};
use crate::model::rewind::Trouble;
use crate::wire::Seq;
use crate::wire::rewind::{Answer, PROTOCOL};

/// Long enough to carry images over a slow link. Giving up is harmless: a repeat has the same request id.
const PATIENCE_MS: u32 = 60_000;

pub async fn check() -> Result<(), Trouble> {
    let info = request("margin/info", json!({})).await?;
    if info.protocol == PROTOCOL { Ok(()) } else { Err(Trouble::OtherPlugin(info.version)) }
}

pub async fn call(method: &str, fields: Value) -> Result<Answer, Trouble> {
    check().await?;
    Ok(request(method, fields).await?)
}

/// The fields that name a message to the plugin.
pub fn target(session: &str, seq: Seq, message_id: &str) -> Value {
    let mut fields = json!({ "sessionId": session, "seq": seq, "messageId": message_id });
    if let Some(zone) = page::time_zone() {
        fields["clientTimeZone"] = zone.into();
    }
    fields
}

async fn request(method: &str, fields: Value) -> Result<Answer, Failure> {
    match select(pin!(gateway::request(method, fields)), TimeoutFuture::new(PATIENCE_MS)).await {
        Either::Left((answer, _)) => answer,
        Either::Right(_) => Err(Failure::Offline),
    }
}

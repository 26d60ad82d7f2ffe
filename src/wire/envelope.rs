//! The wrappers around every call and stream item, and the ways they fail.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// No answer came, so the host may or may not have acted on the request.
    Offline,
    /// HTTP 401: logging in again helps.
    SignedOut,
    /// HTTP 403: the host does not trust this page's address, and logging in does not help.
    Forbidden,
    /// HTTP 404: the endpoint's plugin is not loaded, or the thing asked for is gone.
    Missing,
    Refused {
        code: String,
        message: String,
        details: Value,
    },
    Malformed(String),
}

impl Failure {
    /// What a status other than 200 means. A proxy answers 502 to 504 for a host that is down.
    pub fn from_status(status: u16, body: String) -> Self {
        match status {
            401 => Self::SignedOut,
            403 => Self::Forbidden,
            404 => Self::Missing,
            500.. => Self::Offline,
            _ => Self::Refused { code: format!("HTTP {status}"), message: body, details: Value::Null },
        }
    }

    pub fn code(&self) -> Option<&str> {
        match self {
            Self::Refused { code, .. } => Some(code),
            _ => None,
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::Malformed(error.to_string())
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Refusal {
    code: String,
    message: String,
    details: Value,
}

impl From<Refusal> for Failure {
    fn from(Refusal { code, message, details }: Refusal) -> Self {
        Self::Refused { code, message, details }
    }
}

#[derive(Deserialize)]
struct Response<'a> {
    #[serde(borrow)]
    result: Outcome<'a>,
}

#[derive(Deserialize)]
struct Outcome<'a> {
    ok: bool,
    #[serde(borrow)]
    value: Option<&'a RawValue>,
    error: Option<Refusal>,
}

/// The JSON of a call's value; `null` when it has none.
pub fn open_response(body: &str) -> Result<&str, Failure> {
    let Response { result } = serde_json::from_str(body)?;
    if result.ok {
        Ok(result.value.map_or("null", RawValue::get))
    } else {
        Err(result.error.unwrap_or_default().into())
    }
}

pub fn decode<T: DeserializeOwned>(json: &str) -> Result<T, Failure> {
    Ok(serde_json::from_str(json)?)
}

/// One message on the socket: an `item`, `error` or `end` of one stream.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SocketFrame<'a> {
    #[serde(rename = "type")]
    pub kind: &'a str,
    pub stream_id: &'a str,
    #[serde(borrow)]
    pub value: Option<&'a RawValue>,
    pub error: Option<Refusal>,
}

/// Rewrites escaped lone surrogates, which JavaScript strings can hold and Rust's cannot, to U+FFFD.
pub fn well_formed(mut json: String) -> String {
    let unit = |json: &str, at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    if !json.contains("\\u") {
        return json;
    }
    let mut at = 0;
    while let Some(offset) = json.as_bytes().get(at..).and_then(|rest| rest.iter().position(|&byte| byte == b'\\')) {
        at += offset;
        at += match unit(&json, at) {
            Some(0xD800..=0xDBFF) if matches!(unit(&json, at + 6), Some(0xDC00..=0xDFFF)) => 12,
            Some(0xD800..=0xDFFF) => {
                json.replace_range(at..at + 6, "\\ufffd");
                6
            }
            _ => 2,
        };
    }
    json
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    #[test]
    fn a_void_result_is_null_and_a_refusal_keeps_its_code() {
        assert_eq!(open_response(r#"{"result":{"ok":true}}"#), Ok("null"));
        let refused = open_response(r#"{"result":{"ok":false,"error":{"code":"session/not-found","message":"m"}}}"#);
        assert_eq!(refused.unwrap_err().code(), Some("session/not-found"));
        assert!(matches!(open_response("<html>"), Err(Failure::Malformed(_))));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_javascript_string_decodes(units in prop::collection::vec(
            prop::sample::select(vec![0xD83E_u16, 0xDDEA, 0x5C, 0x75, 0x64, 0x38, 0x4E2D]), 0..16,
        )) {
            let escaped: String = units.iter().map(|&unit| match unit {
                0x5C => "\\\\".to_string(),
                0xD800..=0xDFFF => format!("\\u{unit:04x}"),
                _ => String::from_utf16_lossy(&[unit]),
            }).collect();
            let text: String = decode(&well_formed(format!("\"{escaped}\""))).unwrap();
            prop_assert_eq!(text, String::from_utf16_lossy(&units));
        }
    }
}

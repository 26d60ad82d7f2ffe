//! What Margin's own plugin says. docs/host-endpoints.md describes it.

use serde::Deserialize;

use super::Seq;

/// The version of the plugin's endpoints that this app speaks.
pub const PROTOCOL: u32 = 1;

/// The fields of every endpoint's value, in one shape to keep the app small.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Answer {
    // `info`
    pub version: String,
    pub protocol: u32,
    // `preview`
    pub obstacle: Option<String>,
    pub files: Vec<String>,
    pub file_count: usize,
    // `edit`, `branch` and `fork`
    pub session_id: String,
    pub dropped: Vec<String>,
}

/// The part of the `margin` projection that concerns Q&A mode.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct QaState {
    pub mode: String,
    pub context_from: Option<Seq>,
}

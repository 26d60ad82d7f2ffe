//! A session's files. The host reads any path it is given, so callers decide what may leave the workspace.

use js_sys::encode_uri_component as encoded;
use serde_json::{Value, json};

use super::http::get_bytes;
use super::{Failure, call, get_json};
use crate::model::documents::path;
use crate::wire::files::{ChangeSummary, FileDiff, Folder, Stat};

/// The stream that tells when a file, or the list of a folder, changes. It takes [`target`].
pub const CHANGES: &str = "workspaceFiles/changes";

pub fn target(session: &str, path: &str) -> Value {
    json!({ "workspaceFileScopeId": session, "path": if path.is_empty() { "." } else { path } })
}

pub async fn list(session: &str, folder: &str) -> Result<Folder, Failure> {
    call("workspaceFiles/list", target(session, folder)).await
}

pub async fn stat(session: &str, path: &str) -> Result<Stat, Failure> {
    call("workspaceFiles/stat", target(session, path)).await
}

/// Like [`stat`], but [`Failure::Forbidden`] for a file that a linked folder puts outside the workspace at `root`.
pub async fn stat_inside(session: &str, root: &str, file: &str) -> Result<Stat, Failure> {
    let stat = stat(session, file).await?;
    if path::is_outside(&path::locate(root, &stat.absolute_path)) { Err(Failure::Forbidden) } else { Ok(stat) }
}

/// The version makes an `<img>` load a changed file again.
fn route(file: &Stat) -> String {
    format!("api/file?path={}&version={}", encoded(&file.absolute_path), encoded(&file.version))
}

pub fn address(file: &Stat) -> String {
    super::url(&route(file))
}

pub async fn read(file: &Stat) -> Result<Vec<u8>, Failure> {
    get_bytes(&route(file)).await
}

pub async fn summary(session: &str, seq: u64) -> Result<ChangeSummary, Failure> {
    get_json(&format!("api/changes.summary?sessionId={}&seq={seq}", encoded(session))).await
}

/// The diff of the file at `index` in that summary.
pub async fn diff(session: &str, seq: u64, index: usize) -> Result<FileDiff, Failure> {
    get_json(&format!("api/changes.diff?sessionId={}&seq={seq}&index={index}", encoded(session))).await
}

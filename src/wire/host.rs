//! What the host says about all conversations at once: the list, workspaces, notifications and projections.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::event::Json;
use super::follow::Projections;

#[derive(Deserialize)]
pub struct SessionList {
    pub items: Vec<SessionRow>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SessionRow {
    pub session_id: String,
    pub updated_at: f64,
    pub running: bool,
    pub blank: bool,
    pub agent_available: bool,
    pub cwd: String,
    pub parent_session_id: Option<String>,
    pub origin: Option<String>,
    pub projections: RowProjections,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct RowProjections {
    pub values: RowValues,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct RowValues {
    pub title: Option<String>,
    pub subagent: Value,
}

impl SessionRow {
    pub fn title(&self) -> Option<&str> {
        let RowValues { title, subagent } = &self.projections.values;
        subagent["label"].as_str().or(title.as_deref())
    }

    pub fn is_subagent(&self) -> bool {
        self.origin.as_deref() == Some("subagent")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Workspace {
    pub workspace_id: String,
    pub path: String,
    pub title: String,
    pub session_ids: Vec<String>,
}

/// An item of `workspace/follow`. Each list it holds is complete.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct WorkspaceUpdate {
    #[serde(rename = "type")]
    pub kind: String,
    pub value: Option<Box<WorkspaceUpdate>>,
    pub items: Option<Vec<Workspace>>,
    pub workspace: Option<Workspace>,
    pub workspace_id: String,
    pub workspace_ids: Option<Vec<String>>,
    pub archived_session_ids: Option<Vec<String>>,
    pub pinned_session_ids: Option<Vec<String>>,
}

/// An item of `$events`: `ready`, `emit`, `waterfall` (a question to the user) or `cancel`.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct HostEvent {
    #[serde(rename = "type")]
    pub kind: String,
    pub client_id: String,
    pub event: String,
    pub args: Vec<Json>,
    pub event_id: String,
    pub agent_id: String,
    pub request: Value,
}

/// An item of `session/control`: a `baseline`, or one `projection`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ControlItem {
    #[serde(rename = "type")]
    pub kind: String,
    pub session_id: String,
    pub key: String,
    pub value: Json,
    pub seq: i64,
}

#[derive(Deserialize)]
pub struct ControlBaseline {
    pub projections: BTreeMap<String, Projections>,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Folder {
    pub name: String,
    pub path: String,
    pub hidden: bool,
    pub crumbs: Vec<Folder>,
    pub entries: Vec<Folder>,
}

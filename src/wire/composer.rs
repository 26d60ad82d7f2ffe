//! The catalogs and projections behind the composer's menus, pickers and status.

use std::sync::Arc;

use serde::Deserialize;

use super::message::UserMessage;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Command {
    pub name: String,
    #[serde(default)]
    pub description: String,
    pub input: Option<CommandInput>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct CommandInput {
    pub hint: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Skill {
    pub name: String,
    #[serde(default)]
    pub description: String,
}

#[derive(Deserialize)]
pub struct Skills {
    pub skills: Vec<Skill>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct FileCandidate {
    pub path: String,
    kind: String,
}

impl FileCandidate {
    pub fn is_directory(&self) -> bool {
        self.kind == "directory"
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct ConversationCandidate {
    pub label: String,
    pub mention: String,
    #[serde(rename = "sessionId")]
    pub session_id: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ModelChoice {
    pub provider: String,
    pub model: String,
    pub reasoning_effort: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct ModelCatalog {
    pub default: Option<ModelChoice>,
    pub groups: Vec<Provider>,
}

impl ModelCatalog {
    pub fn model(&self, choice: &ModelChoice) -> Option<&Model> {
        let provider = self.groups.iter().find(|provider| provider.id == choice.provider)?;
        provider.models.iter().find(|model| model.id == choice.model)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Provider {
    pub id: String,
    pub name: String,
    pub models: Vec<Model>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Model {
    pub id: String,
    pub name: String,
    pub description: Option<String>,
    pub reasoning: Option<Reasoning>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reasoning {
    pub efforts: Vec<Named>,
    pub default_effort: Option<String>,
}

/// An effort, an agent preset or a permission preset.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Named {
    #[serde(alias = "value")]
    pub id: String,
    pub name: Option<String>,
    pub description: Option<String>,
    /// Why a preset cannot be used.
    pub broken: Option<String>,
}

/// The answer of `agentPresets/list` or `permissionPresets/catalog`.
#[derive(Deserialize)]
pub struct Presets {
    #[serde(alias = "options")]
    pub presets: Vec<Named>,
}

/// The `inbox` projection. It holds the host's own notices too.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Inbox {
    pub next_turn: Vec<Arc<UserMessage>>,
    pub next_step: Vec<Arc<UserMessage>>,
}

//! Workspace files, and the changes a turn made to them.

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stat {
    pub absolute_path: String,
    /// Opaque, and no content hash: a mere `touch` changes it.
    pub version: String,
    #[serde(default)]
    pub bytes: u64,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
pub struct Folder {
    pub entries: Vec<Entry>,
    #[serde(default)]
    pub truncated: bool,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Entry {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
}

impl Entry {
    pub fn is_folder(&self) -> bool {
        self.kind == "directory"
    }
}

#[derive(Deserialize)]
pub struct ChangeSummary {
    pub files: Vec<ChangedFile>,
    /// More than `files` holds when the host cut the list.
    pub total: usize,
    pub added: usize,
    pub deleted: usize,
}

#[derive(Deserialize)]
pub struct ChangedFile {
    pub path: String,
    pub added: usize,
    pub deleted: usize,
}

#[derive(Deserialize)]
pub struct FileDiff {
    /// `text`, or why there are no hunks: `binary` or `oversized`.
    pub kind: String,
    #[serde(default)]
    pub hunks: Vec<Hunk>,
    /// The host gave up comparing, and its one hunk replaces the whole file.
    #[serde(default)]
    pub coarse: bool,
    /// Whether the file existed before and after the turn.
    pub before: Option<bool>,
    pub after: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Hunk {
    pub old_start: usize,
    pub new_start: usize,
    /// Each starts with a space, `-` or `+`.
    pub lines: Vec<String>,
}

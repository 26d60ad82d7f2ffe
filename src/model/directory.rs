//! Every conversation and workspace on the host, and how the sidebar groups them.

use std::collections::{BTreeMap, BTreeSet};

use crate::wire::event::Json;
use crate::wire::host::{SessionRow, Workspace, WorkspaceUpdate};

const MOST_BLANKS_CHECKED: usize = 12;

#[derive(Default)]
pub struct Directory {
    sessions: BTreeMap<String, SessionRow>,
    workspaces: Vec<Workspace>,
    archived: BTreeSet<String>,
    pinned: BTreeSet<String>,
    /// Conversations whose agent has stopped since they were last open.
    unseen: BTreeSet<String>,
    /// Unused conversations that hold a draft.
    drafted: BTreeSet<String>,
}

/// Where a new conversation starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// Absent for a directory that is no workspace.
    pub workspace_id: Option<String>,
    pub path: String,
    pub title: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    Pinned,
    Place(Place),
    Archived,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub heading: Heading,
    /// Newest first.
    pub ids: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Age {
    Now,
    Minutes(u32),
    Hours(u32),
    Days(u32),
    Months(u32),
    Years(u32),
}

impl Age {
    pub fn of(milliseconds: f64) -> Self {
        match (milliseconds / 60_000.0) as u32 {
            0 => Self::Now,
            minutes @ ..60 => Self::Minutes(minutes),
            minutes @ ..1_440 => Self::Hours(minutes / 60),
            minutes @ ..43_200 => Self::Days(minutes / 1_440),
            minutes @ ..525_600 => Self::Months(minutes / 43_200),
            minutes => Self::Years(minutes / 525_600),
        }
    }
}

impl Place {
    pub fn of_directory(path: &str) -> Self {
        let name = path.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(path);
        Self { workspace_id: None, path: path.into(), title: name.into() }
    }
}

impl From<&Workspace> for Place {
    fn from(workspace: &Workspace) -> Self {
        Self {
            workspace_id: Some(workspace.workspace_id.clone()),
            path: workspace.path.clone(),
            title: workspace.title.clone(),
        }
    }
}

impl Directory {
    pub fn session(&self, id: &str) -> Option<&SessionRow> {
        self.sessions.get(id)
    }

    /// Subagents, blank and archived conversations included, in no useful order.
    pub fn sessions(&self) -> impl Iterator<Item = &SessionRow> {
        self.sessions.values()
    }

    /// The conversations a person started, newest first.
    pub fn recent(&self) -> Vec<&SessionRow> {
        let mut rows: Vec<_> = self.sessions().filter(|row| !row.is_subagent()).collect();
        rows.sort_unstable_by(|a, b| b.updated_at.total_cmp(&a.updated_at));
        rows
    }

    /// The conversation to return to: the newest that is in use.
    pub fn latest(&self) -> Option<&str> {
        let in_use = |row: &&SessionRow| !row.blank && !self.is_archived(&row.session_id);
        self.recent().into_iter().find(in_use).map(|row| row.session_id.as_str())
    }

    pub fn is_archived(&self, id: &str) -> bool {
        self.archived.contains(id)
    }

    pub fn is_pinned(&self, id: &str) -> bool {
        self.pinned.contains(id)
    }

    pub fn is_unseen(&self, id: &str) -> bool {
        self.unseen.contains(id)
    }

    /// Whether that changed anything.
    pub fn mark_seen(&mut self, id: &str) -> bool {
        self.unseen.remove(id)
    }

    pub fn is_only_draft(&self, id: &str) -> bool {
        self.drafted.contains(id) && self.session(id).is_some_and(|row| row.blank)
    }

    /// Whether that changed anything.
    pub fn set_drafted(&mut self, mut ids: Vec<String>) -> bool {
        ids.retain(|id| self.session(id).is_some_and(|row| row.blank));
        let before = std::mem::take(&mut self.drafted);
        self.drafted.extend(ids);
        self.drafted != before
    }

    /// Each with the conversation that started it.
    pub fn running_subagents(&self) -> impl Iterator<Item = (&str, &str)> {
        let running = self.sessions().filter(|row| row.running && row.is_subagent());
        running.filter_map(|row| Some((row.session_id.as_str(), row.parent_session_id.as_deref()?)))
    }

    pub fn place_of(&self, id: &str) -> Option<Place> {
        let workspace =
            self.workspaces.iter().find(|workspace| workspace.session_ids.iter().any(|member| member == id));
        workspace.map(Place::from).or_else(|| self.session(id).map(|row| self.place_at(&row.cwd)))
    }

    fn place_at(&self, path: &str) -> Place {
        self.workspaces
            .iter()
            .find(|workspace| workspace.path == path)
            .map_or_else(|| Place::of_directory(path), Place::from)
    }

    /// Where the latest conversation was, or else the first workspace.
    pub fn usual_place(&self) -> Option<Place> {
        let latest = self.recent().first().and_then(|row| self.place_of(&row.session_id));
        latest.or_else(|| self.workspaces.first().map(Place::from))
    }

    /// An unused conversation there. Conversations cannot be deleted, so one is reused before another is made.
    pub fn blank_in(&self, place: &Place) -> Option<&str> {
        let unused = |row: &&SessionRow| {
            row.blank && row.cwd == place.path && row.title().is_none() && !self.is_archived(&row.session_id)
        };
        self.recent().into_iter().find(unused).map(|row| row.session_id.as_str())
    }

    /// The newest conversations that are listed as unused on the word of the host's cache alone.
    pub fn maybe_not_blank(&self) -> Vec<String> {
        let unchecked = |row: &&SessionRow| row.blank && !row.agent_available && !self.is_archived(&row.session_id);
        self.recent()
            .into_iter()
            .filter(unchecked)
            .take(MOST_BLANKS_CHECKED)
            .map(|row| row.session_id.clone())
            .collect()
    }

    pub fn set_used(&mut self, id: &str, title: Option<String>) {
        if let Some(row) = self.sessions.get_mut(id) {
            (row.blank, row.projections.values.title) = (false, title);
        }
    }

    pub fn set_sessions(&mut self, rows: Vec<SessionRow>) {
        let before = std::mem::take(&mut self.sessions);
        for row in rows {
            if !row.running && before.get(&row.session_id).is_some_and(|known| known.running) {
                self.unseen.insert(row.session_id.clone());
            }
            self.sessions.insert(row.session_id.clone(), row);
        }
    }

    pub fn set_title(&mut self, id: &str, title: Option<String>) {
        if let Some(row) = self.sessions.get_mut(id) {
            row.projections.values.title = title;
        }
    }

    /// Applies a notification from `$events`. None if it changed nothing here.
    pub fn notify(&mut self, event: &str, args: &[Json]) -> Option<()> {
        let argument = |index: usize| args.get(index).map_or("", |json| &json.0);
        if event == "api-session/added" {
            let row: SessionRow = serde_json::from_str(argument(0)).ok()?;
            self.sessions.insert(row.session_id.clone(), row);
            return Some(());
        }
        let row = self.sessions.get_mut(&serde_json::from_str::<String>(argument(0)).ok()?)?;
        let was_running = row.running;
        match event {
            "api-session/status" => row.running = argument(1) == "true",
            "api-session/removed" => row.running = false,
            "api-session/activity" => row.updated_at = serde_json::from_str(argument(1)).ok()?,
            _ => return None,
        }
        row.blank &= !row.running;
        if was_running && !row.running {
            self.unseen.insert(row.session_id.clone());
        }
        Some(())
    }

    pub fn update_workspaces(&mut self, update: WorkspaceUpdate) {
        if let Some(whole) = update.value {
            return self.update_workspaces(*whole);
        }
        if let Some(items) = update.items {
            self.workspaces = items;
        }
        if let Some(workspace) = update.workspace {
            match self.workspaces.iter_mut().find(|known| known.workspace_id == workspace.workspace_id) {
                Some(known) => *known = workspace,
                None => self.workspaces.insert(0, workspace),
            }
        }
        if update.kind == "remove" {
            self.workspaces.retain(|workspace| workspace.workspace_id != update.workspace_id);
        }
        for id in update.workspace_ids.unwrap_or_default() {
            if let Some(index) = self.workspaces.iter().position(|workspace| workspace.workspace_id == id) {
                let workspace = self.workspaces.remove(index);
                self.workspaces.push(workspace);
            }
        }
        for (set, ids) in
            [(&mut self.archived, update.archived_session_ids), (&mut self.pinned, update.pinned_session_ids)]
        {
            if let Some(ids) = ids {
                set.clear();
                set.extend(ids);
            }
        }
    }

    /// The sidebar's groups. Unused conversations are left out, except one that is `open` or holds a draft.
    pub fn groups(&self, filter: &str, open: Option<&str>) -> Vec<Group> {
        let filter = filter.trim().to_lowercase();
        let places = self.workspaces.iter().map(|workspace| Heading::Place(workspace.into()));
        let mut groups: Vec<Group> =
            [Heading::Pinned].into_iter().chain(places).map(|heading| Group { heading, ids: Vec::new() }).collect();
        let mut group_of_session = BTreeMap::new();
        let mut group_of_path = BTreeMap::new();
        for (index, workspace) in self.workspaces.iter().enumerate() {
            group_of_session.extend(workspace.session_ids.iter().map(|id| (id.as_str(), index + 1)));
            group_of_path.insert(workspace.path.as_str(), index + 1);
        }
        let mut archived = Vec::new();
        for row in self.recent() {
            let id = row.session_id.as_str();
            let unused = row.blank && row.title().is_none() && open != Some(id) && !self.drafted.contains(id);
            if unused || !row.title().unwrap_or_default().to_lowercase().contains(&filter) {
                continue;
            }
            if self.is_archived(id) {
                archived.push(id.to_owned());
                continue;
            }
            let index =
                self.is_pinned(id).then_some(0).or_else(|| group_of_session.get(id).copied()).unwrap_or_else(|| {
                    *group_of_path.entry(&row.cwd).or_insert_with(|| {
                        groups.push(Group { heading: Heading::Place(Place::of_directory(&row.cwd)), ids: Vec::new() });
                        groups.len() - 1
                    })
                });
            groups[index].ids.push(id.to_owned());
        }
        groups.push(Group { heading: Heading::Archived, ids: archived });
        groups
            .retain(|group| !group.ids.is_empty() || (filter.is_empty() && matches!(group.heading, Heading::Place(_))));
        groups
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    fn directory() -> Directory {
        let row = |id: &str, at: u32, cwd: &str, title: Option<&str>| json!({ "sessionId": id, "updatedAt": at, "cwd": cwd, "blank": title.is_none(), "projections": { "values": { "title": title } } });
        let mut directory = Directory::default();
        let rows = json!([
            row("old", 1, "/app", Some("修复登录")),
            row("new", 2, "/app", Some("Retry Policy")),
            row("blank", 3, "/app", None),
            row("stray", 4, "/srv/tools", Some("Stray")),
            { "sessionId": "child", "origin": "subagent", "cwd": "/app" },
        ]);
        directory.set_sessions(from_value(rows).unwrap());
        directory
    }

    fn check(directory: &Directory, filter: &str, open: Option<&str>, expected: &str) {
        let describe = |group: &Group| match &group.heading {
            Heading::Place(place) => format!("{}: {}", place.title, group.ids.join(" ")),
            other => format!("{other:?}: {}", group.ids.join(" ")),
        };
        assert_eq!(directory.groups(filter, open).iter().map(describe).collect::<Vec<_>>().join("; "), expected);
    }

    #[test]
    fn without_workspaces_conversations_group_by_directory() {
        check(&directory(), "", None, "tools: stray; app: new old");
        check(&directory(), "", Some("blank"), "tools: stray; app: blank new old");
    }

    #[test]
    fn pinned_and_archived_leave_their_workspace() {
        let mut directory = directory();
        let items = json!([{ "workspaceId": "w", "path": "/app", "title": "App", "sessionIds": ["old", "new"] }]);
        let baseline = json!({ "type": "baseline", "value": { "items": items, "pinnedSessionIds": ["old"] } });
        directory.update_workspaces(from_value(baseline).unwrap());
        directory
            .update_workspaces(from_value(json!({ "type": "archived", "archivedSessionIds": ["stray"] })).unwrap());
        check(&directory, "", None, "Pinned: old; App: new; Archived: stray");
        check(&directory, " policy", None, "App: new");
        check(&directory, "登", None, "Pinned: old");
    }

    #[test]
    fn a_conversation_that_has_run_is_not_reused() {
        let mut directory = directory();
        let place = directory.place_of("old").unwrap();
        assert_eq!(directory.blank_in(&place), Some("blank"));
        directory.notify("api-session/status", &[Json("\"blank\"".into()), Json("true".into())]);
        assert_eq!(directory.blank_in(&place), None);
    }
}

//! The file tree: which rows show, and what keys do there.

use std::collections::HashMap;

use crate::wire::files::Folder;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub path: String,
    pub depth: usize,
    pub is_folder: bool,
}

#[derive(Clone, Default)]
pub struct Tree {
    listed: HashMap<String, Folder>,
    open: Vec<String>,
}

impl Tree {
    pub fn is_open(&self, folder: &str) -> bool {
        self.open.iter().any(|open| open == folder)
    }

    pub fn listing(&self, folder: &str) -> Option<&Folder> {
        self.listed.get(folder)
    }

    pub fn toggle(&mut self, folder: &str) {
        if self.is_open(folder) {
            self.open.retain(|open| open != folder);
        } else {
            self.open.push(folder.to_owned());
        }
    }

    /// Opens `folder` and those above it.
    pub fn reveal(&mut self, folder: &str) {
        let above = folder.match_indices('/').filter_map(|(end, _)| folder.get(..end));
        for step in above.chain([folder]) {
            if !self.is_open(step) {
                self.open.push(step.to_owned());
            }
        }
    }

    pub fn set_listing(&mut self, folder: &str, mut listing: Folder) {
        listing.entries.retain(|entry| entry.name != ".git");
        listing.entries.sort_by_cached_key(|entry| (!entry.is_folder(), entry.name.to_lowercase()));
        self.listed.insert(folder.to_owned(), listing);
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        self.add_rows("", 0, &mut rows);
        rows
    }

    fn add_rows(&self, folder: &str, depth: usize, rows: &mut Vec<Row>) {
        for entry in self.listing(folder).into_iter().flat_map(|listing| &listing.entries) {
            let path = if folder.is_empty() { entry.name.clone() } else { format!("{folder}/{}", entry.name) };
            rows.push(Row { path: path.clone(), depth, is_folder: entry.is_folder() });
            if entry.is_folder() && self.is_open(&path) {
                self.add_rows(&path, depth + 1, rows);
            }
        }
    }

    /// What `key` does on `rows[at]`. `None` leaves it to the browser.
    pub fn press(&self, rows: &[Row], at: usize, key: &str) -> Option<Action> {
        let row = rows.get(at)?;
        let last = rows.len() - 1;
        let open = row.is_folder && self.is_open(&row.path);
        let target = match key {
            "Enter" | " " => return Some(Action::Activate),
            "ArrowRight" if row.is_folder && !open => return Some(Action::Activate),
            "ArrowLeft" if open => return Some(Action::Activate),
            "ArrowRight" => at + usize::from(rows.get(at + 1).is_some_and(|next| next.depth > row.depth)),
            "ArrowLeft" => rows[..at].iter().rposition(|above| above.depth < row.depth).unwrap_or(at),
            "ArrowDown" => (at + 1).min(last),
            "ArrowUp" => at.saturating_sub(1),
            "Home" => 0,
            "End" => last,
            letter if letter.chars().count() == 1 => {
                let letter = letter.to_lowercase();
                let starts = |&index: &usize| super::path::name(&rows[index].path).to_lowercase().starts_with(&letter);
                (at + 1..=last).chain(0..at).find(starts).unwrap_or(at)
            }
            _ => return None,
        };
        Some(Action::Focus(target))
    }
}

#[derive(Debug, PartialEq)]
pub enum Action {
    Focus(usize),
    /// Opens the file, or opens or closes the folder.
    Activate,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::files::Entry;

    fn sample() -> Tree {
        let listing = |names: &[&str]| {
            let entry = |name: &&str| Entry {
                name: name.trim_end_matches('/').into(),
                kind: if name.ends_with('/') { "directory" } else { "file" }.into(),
            };
            Folder { entries: names.iter().map(entry).collect(), truncated: false }
        };
        let mut tree = Tree::default();
        tree.set_listing("", listing(&["README.md", "a.txt", ".git/", "src/"]));
        tree.set_listing("src", listing(&["lib.rs", "view/"]));
        tree
    }

    fn paths(tree: &Tree) -> Vec<String> {
        tree.rows().into_iter().map(|row| row.path).collect()
    }

    #[test]
    fn folders_come_first_and_show_their_files_while_open() {
        let mut tree = sample();
        assert_eq!(paths(&tree), ["src", "a.txt", "README.md"]);
        tree.reveal("src/view");
        assert_eq!(paths(&tree), ["src", "src/view", "src/lib.rs", "a.txt", "README.md"]);
        tree.toggle("src");
        assert_eq!(paths(&tree).len(), 3);
    }

    #[test]
    fn arrows_walk_and_letters_jump() {
        let mut tree = sample();
        tree.toggle("src");
        let rows = tree.rows();
        for (at, key, action) in [
            (0, "ArrowRight", Some(Action::Focus(1))),
            (1, "ArrowRight", Some(Action::Activate)),
            (2, "ArrowLeft", Some(Action::Focus(0))),
            (0, "ArrowLeft", Some(Action::Activate)),
            (4, "ArrowDown", Some(Action::Focus(4))),
            (4, "L", Some(Action::Focus(2))),
            (0, "Tab", None),
        ] {
            assert_eq!(tree.press(&rows, at, key), action, "{key} on row {at}");
        }
    }
}

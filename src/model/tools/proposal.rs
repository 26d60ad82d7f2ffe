//! A call set beside the file it changes, and what one that awaits approval would do.

use super::{Call, Kind};
use crate::model::{
    diff::Diff,
    json::{self, Fields},
};

/// A change to one file that has not been made yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    pub path: String,
    /// The passage to replace; `None` replaces the whole file.
    old: Option<String>,
    new: String,
    pub everywhere: bool,
}

impl Call {
    pub fn proposal(&self) -> Option<Proposal> {
        let arguments = json::parse(&self.arguments);
        let field = |key| Some(arguments.get(key)?.as_str()?.replace("\r\n", "\n"));
        let (old, new) = match self.kind() {
            Kind::Edit => (Some(field("old_string")?), field("new_string")?),
            Kind::Write => (None, field("content")?),
            _ => return None,
        };
        Some(Proposal { path: arguments.string("file_path"), old, new, everywhere: arguments["replace_all"] == true })
    }

    /// A finished edit with line numbers, which the host leaves out. They come from the file's `current` text,
    /// so there are none once an edited passage has changed again or occurs twice.
    pub fn placed_in(&self, current: &str) -> Option<Diff> {
        let meta = json::parse(&self.outcome.as_ref()?.meta.0);
        let (mut before, mut rest) = (String::new(), current);
        for hunk in meta.list("diffs") {
            let new =
                Some(hunk.text("newText")).filter(|new| !new.is_empty() && current.find(new) == current.rfind(new))?;
            let (untouched, after) = rest.split_once(new)?;
            before.extend([untouched, hunk.text("oldText")]);
            rest = after;
        }
        Some(Diff::between(&(before + rest), current)).filter(|diff| !diff.rows().is_empty())
    }
}

impl Proposal {
    pub fn replaces_file(&self) -> bool {
        self.old.is_none()
    }

    /// With the file's `current` text the diff has its true lines and context. Without, it shows the call alone.
    pub fn diff(&self, current: Option<&str>) -> Diff {
        match (&self.old, current) {
            (None, _) => Diff::between(current.unwrap_or_default(), &self.new),
            (Some(old), Some(current)) if !old.is_empty() && current.contains(old) => {
                Diff::between(current, &current.replacen(old, &self.new, if self.everywhere { usize::MAX } else { 1 }))
            }
            (Some(old), _) => Diff::between(old, &self.new).unnumbered(),
        }
    }
}

/// Spells out characters that would hide or reorder part of a command, so that what is read is what runs.
pub fn with_visible_controls(command: &str) -> String {
    let mut shown = String::with_capacity(command.len());
    for character in command.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || character.is_control() && !matches!(character, '\n' | '\t') {
            shown.extend(character.escape_unicode());
        } else {
            shown.push(character);
        }
    }
    shown
}

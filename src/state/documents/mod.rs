//! The document pane of one conversation.
//!
//! A file outside the workspace is read only while it has a tab, and only the user's own click or key opens one.

mod changes;
mod files;

use std::collections::HashMap;
use std::sync::Arc;

use leptos::prelude::*;

pub use self::files::{Content, Problem, WatchedFile, address_inside};
use crate::browser::{dom, storage};
use crate::model::diff::Side;
use crate::model::documents::path;
use crate::model::documents::place::{Place, Position};
use crate::model::documents::tabs::{Tab, Tabs};
use crate::model::documents::tree::Tree;
use crate::state::conversation::Conversation;
use crate::wire::files::ChangeSummary;

const FORMAT: u32 = 1;
const LAYOUT_KEY: &str = "margin.document-layout";
/// The pane's share of the window, in percent.
pub const WIDTHS: (f64, f64) = (20.0, 70.0);
const USUAL_WIDTH: f64 = 42.0;

/// What a tab remembers while another is in front.
#[derive(Clone, Default)]
pub struct Reading {
    pub position: Option<Position>,
    /// Whether markdown shows as its source, once the reader has chosen.
    pub source: Option<bool>,
    /// The text that `position` counts lines in.
    text: Option<Arc<str>>,
}

#[derive(Clone, Copy)]
pub struct Documents {
    pub shown: RwSignal<bool>,
    pub tabs: RwSignal<Tabs>,
    pub tree: RwSignal<Tree>,
    /// The path of the tree's highlighted row.
    pub tree_cursor: RwSignal<String>,
    pub width: RwSignal<f64>,
    pub side_by_side: RwSignal<bool>,
    /// Where a tab should scroll to as soon as it is drawn.
    pub jump: RwSignal<Option<(Tab, Place)>>,
    /// Set when the user asks for the pane, until it has taken focus.
    pub summoned: RwSignal<bool>,
    /// The path and text of the file last loaded or refreshed.
    pub texts: RwSignal<Option<(String, Arc<str>)>>,
    conversation: Conversation,
    session: StoredValue<String>,
    readings: StoredValue<HashMap<Tab, Reading>>,
    summaries: StoredValue<HashMap<u64, Option<Arc<ChangeSummary>>>>,
}

impl Documents {
    pub fn provide() {
        let conversation = Conversation::get();
        let session = conversation.id();
        let key = format!("margin.documents.{session}");
        // Nothing here was typed, so what cannot be read or written is simply forgotten.
        let (shown, tabs): (bool, Tabs) = storage::read(&key, FORMAT).ok().flatten().unwrap_or_default();
        let (width, side_by_side) = storage::read(LAYOUT_KEY, FORMAT).ok().flatten().unwrap_or((USUAL_WIDTH, false));
        let documents = Self {
            shown: RwSignal::new(shown && !dom::is_narrow()),
            tabs: RwSignal::new(tabs.within_workspace()),
            tree: RwSignal::default(),
            tree_cursor: RwSignal::default(),
            width: RwSignal::new(f64::clamp(width, WIDTHS.0, WIDTHS.1)),
            side_by_side: RwSignal::new(side_by_side),
            jump: RwSignal::default(),
            summoned: RwSignal::default(),
            texts: RwSignal::default(),
            conversation,
            session: StoredValue::new(session),
            readings: StoredValue::default(),
            summaries: StoredValue::default(),
        };
        Effect::new(move |earlier: Option<()>| {
            let (shown, tabs) = (documents.shown.get(), documents.tabs.get());
            documents.readings.update_value(|readings| readings.retain(|tab, _| tabs.open.contains(tab)));
            match earlier {
                None => {}
                Some(()) if !shown && tabs.open.is_empty() => storage::remove(&key),
                Some(()) => drop(storage::write(&key, FORMAT, &(shown, tabs))),
            }
        });
        provide_context(documents);
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn toggle(self) {
        if self.shown.get_untracked() { self.shown.set(false) } else { self.summon() }
    }

    pub fn open(self, path: &str, line: Option<usize>) {
        self.show(path, None, line.map(|line| Place::Line(Side::New, line)));
    }

    pub fn open_page(self, path: &str, page: usize) {
        self.show(path, None, Some(Place::Page(page)));
    }

    /// Shows what the turn whose `workspace/changes` event is at `seq` did to a file.
    pub fn open_diff(self, seq: u64, path: &str, line: Option<(Side, usize)>) {
        self.show(path, Some(seq), line.map(|(side, line)| Place::Line(side, line)));
    }

    pub fn open_folder(self, folder: &str) {
        self.tree.update(|tree| tree.reveal(folder));
        self.tree_cursor.set(folder.to_owned());
        self.tabs.update(|tabs| tabs.active = None);
        self.summon();
    }

    fn show(self, path: &str, changes: Option<u64>, place: Option<Place>) {
        let tab = Tab { path: self.locate(path), changes };
        if tab.path.is_empty() {
            return self.open_folder("");
        }
        self.jump.set(place.map(|place| (tab.clone(), place)));
        self.tabs.update(|tabs| tabs.show(tab));
        self.summon();
    }

    fn summon(self) {
        if !self.shown.get_untracked() {
            self.shown.set(true);
        }
        self.summoned.set(true);
    }

    fn locate(self, path: &str) -> String {
        path::locate(&self.conversation.cwd.try_get_untracked().unwrap_or_default(), path)
    }

    pub fn save_layout(self) {
        let _ = storage::write(LAYOUT_KEY, FORMAT, &(self.width.get_untracked(), self.side_by_side.get_untracked()));
    }

    pub fn reading(self, tab: &Tab) -> Reading {
        self.readings.try_with_value(|readings| readings.get(tab).cloned()).flatten().unwrap_or_default()
    }

    pub fn remember(self, tab: &Tab, change: &dyn Fn(&mut Reading)) {
        self.readings.try_update_value(|readings| change(readings.entry(tab.clone()).or_default()));
    }
}

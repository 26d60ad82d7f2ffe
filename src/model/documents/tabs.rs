//! The pane's open tabs.

use serde::{Deserialize, Serialize};

use super::path;

const MOST_TABS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tab {
    pub path: String,
    /// For a diff, the seq of its `workspace/changes` event.
    pub changes: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tabs {
    pub open: Vec<Tab>,
    /// `None` shows the file tree.
    pub active: Option<Tab>,
}

impl Tabs {
    /// Brings `tab` to the front. The diffs of one turn share a tab, and the oldest tab makes room for a new one.
    pub fn show(&mut self, tab: Tab) {
        match self.open.iter_mut().find(|open| **open == tab || (tab.changes.is_some() && open.changes == tab.changes))
        {
            Some(open) => *open = tab.clone(),
            None => self.open.push(tab.clone()),
        }
        if self.open.len() > MOST_TABS {
            self.open.remove(0);
        }
        self.active = Some(tab);
    }

    pub fn close(&mut self, tab: &Tab) {
        let Some(index) = self.open.iter().position(|open| open == tab) else { return };
        self.open.remove(index);
        if self.active.as_ref() == Some(tab) {
            self.active = self.open.get(index).or(self.open.last()).cloned();
        }
    }

    /// The tabs that may open by themselves after a reload.
    pub fn within_workspace(mut self) -> Self {
        let inside = |tab: &Tab| !path::is_outside(&tab.path);
        self.open.retain(inside);
        self.active = self.active.filter(inside);
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tab(path: &str, changes: Option<u64>) -> Tab {
        Tab { path: path.into(), changes }
    }

    fn opened(tabs: impl IntoIterator<Item = Tab>) -> Tabs {
        let mut all = Tabs::default();
        tabs.into_iter().for_each(|tab| all.show(tab));
        all
    }

    #[test]
    fn a_file_and_a_turn_each_have_one_tab() {
        let tabs = opened([tab("a", None), tab("a", Some(7)), tab("b", Some(7)), tab("a", None)]);
        assert_eq!(tabs, Tabs { open: vec![tab("a", None), tab("b", Some(7))], active: Some(tab("a", None)) });
    }

    #[test]
    fn closing_goes_to_a_neighbour_and_at_last_to_the_tree() {
        let mut tabs = opened(["a", "b", "c", "b"].map(|path| tab(path, None)));
        for (closed, next) in [("b", Some("c")), ("c", Some("a")), ("a", None)] {
            tabs.close(&tab(closed, None));
            assert_eq!(tabs.active, next.map(|path| tab(path, None)));
        }
    }

    #[test]
    fn the_oldest_tab_makes_room() {
        let tabs = opened((0..=MOST_TABS).map(|number| tab(&number.to_string(), None)));
        assert_eq!((tabs.open.len(), &tabs.open[0]), (MOST_TABS, &tab("1", None)));
    }

    #[test]
    fn a_file_outside_the_workspace_does_not_come_back_by_itself() {
        let tabs = opened([tab("a", None), tab("/home/me/key", None)]).within_workspace();
        assert_eq!(tabs, Tabs { open: vec![tab("a", None)], active: None });
    }
}

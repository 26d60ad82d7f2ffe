//! Rows in groups, each built when it comes near the view.

use std::rc::Rc;

use leptos::prelude::document;
use web_sys::{Element, Event};

use super::rows::{self, Cell};
use crate::browser::nearby::NearWatcher;
use crate::browser::{self, dom};
use crate::model::diff::{Change, Diff, Side};

/// Dispatched on a group to have it built at once, as a jump to one of its lines needs.
pub const DRAW_EVENT: &str = "margin-draw";
const GROUP_LINES: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Listing,
    Unified,
    Split,
}

pub struct Sheet {
    pub diff: Diff,
    pub path: String,
    pub layout: Layout,
    /// How many digits the highest line number has.
    pub digits: usize,
    /// The rows to the left and right on each line. One column counts as the right.
    lines: Vec<[Option<usize>; 2]>,
}

impl Sheet {
    pub fn new(diff: Diff, path: String, layout: Layout) -> Rc<Self> {
        let lines = match layout {
            Layout::Split => diff.side_by_side(),
            _ => (0..diff.rows().len()).map(|index| [None, Some(index)]).collect(),
        };
        let digits = diff.rows().last().map_or(0, |row| row.old.max(row.new)).to_string().len().max(2);
        Rc::new(Self { diff, path, layout, digits, lines })
    }

    pub fn fill(self: &Rc<Self>, root: &Element) {
        let (layout, columns) = match self.layout {
            Layout::Listing => ("listing", self.digits),
            _ if !self.diff.is_numbered() => ("unified", 1),
            Layout::Unified => ("unified", 2 * self.digits + 3),
            Layout::Split => ("split", self.digits + 2),
        };
        rows::set(root, "data-layout", layout);
        rows::set(root, "data-file", &self.path);
        rows::set(root, "style", &format!("--numbers:{columns}ch"));

        let count = self.lines.len().div_ceil(GROUP_LINES);
        let groups: Vec<_> = (0..count).filter_map(|index| self.add_group(root, index)).collect();
        let Some((first, later)) = groups.split_first() else { return };
        self.draw(first);
        if later.is_empty() {
            return;
        }
        let sheet = self.clone();
        let watcher = NearWatcher::new(move |group, near| {
            if near {
                sheet.draw(&group);
            }
        });
        later.iter().for_each(|group| watcher.watch(group));
        browser::keep(watcher);
        let sheet = self.clone();
        browser::listen_capturing(root, DRAW_EVENT, move |event: Event| {
            dom::target_within(&event, "[data-group]").inspect(|group| sheet.draw(group));
        });
    }

    fn lines_of(&self, group: usize) -> &[[Option<usize>; 2]] {
        self.lines.chunks(GROUP_LINES).nth(group).unwrap_or_default()
    }

    /// A group's rows in reading order, which puts all that a change removes before what it adds.
    fn cells(&self, group: usize) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (line, sides) in self.lines_of(group).iter().enumerate() {
            for (index, side) in sides.iter().zip([Side::Old, Side::New]) {
                cells.extend(index.map(|index| Cell { index, line, side }));
            }
        }
        cells.sort_by_key(|cell| cell.index);
        cells
    }

    fn add_group(&self, root: &Element, index: usize) -> Option<Element> {
        let group = rows::append(root, "div")?;
        rows::set(&group, "data-group", &index.to_string());
        rows::set(&group, "style", &format!("--lines:{}", self.lines_of(index).len()));
        let mut cells = self.cells(index);
        cells.dedup_by_key(|cell| cell.index);
        let all = cells.iter().filter_map(|cell| self.diff.rows().get(cell.index));
        let shown: Vec<_> = all.filter(|row| row.change != Change::Gap).collect();
        if let Some(row) = shown.iter().find(|row| row.change != Change::Added) {
            rows::set(&group, "data-old-from", &row.old.to_string());
        }
        if let Some(row) = shown.iter().find(|row| row.change != Change::Removed) {
            rows::set(&group, "data-new-from", &row.new.to_string());
        }

        let pending = rows::append(&group, "div")?;
        rows::set(&pending, "data-pending", "");
        if let (Layout::Listing, Some(first), Some(last)) = (self.layout, shown.first(), shown.last()) {
            rows::set(&pending, "data-line", &first.new.to_string());
            rows::set(&pending, "data-line-end", &last.new.to_string());
        }
        let text: String = shown.iter().flat_map(|row| [rows::shown(&row.text), "\n"]).collect();
        pending.set_text_content(Some(&text));
        Some(group)
    }

    fn draw(self: &Rc<Self>, group: &Element) {
        let Some(pending) = group.first_element_child().filter(|child| child.has_attribute("data-pending")) else {
            return;
        };
        let Some(index) = group.get_attribute("data-group").and_then(|index| index.parse().ok()) else { return };
        let drawn = document().create_document_fragment();
        for cell in self.cells(index) {
            rows::add(&drawn, self, cell);
        }
        let _ = pending.replace_with_with_node_1(&drawn);
    }
}

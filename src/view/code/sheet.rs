//! Rows in groups, each built when it comes near the view.

use std::rc::Rc;

use leptos::prelude::document;
use web_sys::{Element, Event};

use super::colour::{self, Colours, Drawn};
use super::rows::{self, Cell};
use crate::browser::keep_ranges::keep_ranges;
use crate::browser::nearby::NearWatcher;
use crate::browser::places::DRAW_EVENT;
use crate::browser::{self, dom};
use crate::model::diff::{Change, Diff, Side};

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
    pub colours: Colours,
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
        Rc::new(Self { diff, path, layout, digits, colours: Colours::default(), lines })
    }

    pub fn fill(self: &Rc<Self>, root: &Element) {
        let (layout, columns) = match self.layout {
            Layout::Listing => ("listing", self.digits),
            _ if !self.diff.is_numbered() => ("unified", 1),
            Layout::Unified => ("unified", 2 * self.digits + 3),
            Layout::Split => ("split", self.digits + 2),
        };
        dom::set(root, "data-layout", layout);
        dom::set(root, "style", &format!("--numbers:{columns}ch"));

        // Leptos hands over the same element again when a listing replaces another.
        root.set_text_content(None);
        let count = self.lines.len().div_ceil(GROUP_LINES);
        let groups: Vec<_> = (0..count).filter_map(|index| self.add_group(root, index)).collect();
        let Some((first, later)) = groups.split_first() else { return };
        self.draw(first);
        browser::keep(self.clone());
        if self.layout == Layout::Split {
            select_one_column(root);
        }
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
        let group = dom::append(root, "div")?;
        dom::set(&group, "data-group", &index.to_string());
        dom::set(&group, "style", &format!("--lines:{}", self.lines_of(index).len()));
        let all = self.cells(index).into_iter().filter_map(|cell| self.diff.rows().get(cell.index));
        let shown: Vec<_> = all.filter(|row| row.change != Change::Gap).collect();
        if let Some(row) = shown.iter().find(|row| row.change != Change::Added) {
            dom::set(&group, "data-old-from", &row.old.to_string());
        }
        if let Some(row) = shown.iter().find(|row| row.change != Change::Removed) {
            dom::set(&group, "data-new-from", &row.new.to_string());
        }

        let pending = dom::append(&group, "div")?;
        dom::set(&pending, "data-pending", "");
        if let (Layout::Listing, Some(first), Some(last)) = (self.layout, shown.first(), shown.last()) {
            dom::set(&pending, "data-line", &first.new.to_string());
            dom::set(&pending, "data-line-end", &last.new.to_string());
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
        let add = |cell: Cell| Some((cell.index, rows::add(&drawn, self, cell)?));
        let rows = self.cells(index).into_iter().filter_map(add).collect();
        let replace = || drop(pending.replace_with_with_node_1(&drawn));
        keep_ranges(group, replace);
        colour::request(self, Drawn { group: group.clone(), rows });
    }
}

/// A drag selects only in the column where it began.
fn select_one_column(root: &Element) {
    let columns = root.clone();
    browser::listen(root, "pointerdown", move |event: Event| {
        let side = dom::target_within(&event, "[data-side]").and_then(|row| row.get_attribute("data-side"));
        dom::set(&columns, "data-selecting", &side.unwrap_or_default());
    });
}

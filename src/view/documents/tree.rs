//! The workspace's files. Focus stays on the tree itself, so it survives any row being deleted.

use std::sync::Arc;

use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{KeyboardEvent, MouseEvent};

use super::{alert, loading, message};
use crate::browser::dom;
use crate::i18n::{documents as text, failure};
use crate::model::documents::content::Kind;
use crate::model::documents::path;
use crate::model::documents::tree::{Action, Row};
use crate::state::documents::Documents;
use crate::view::ui::{Icon, keyed};

#[component]
pub fn FileTree() -> impl IntoView {
    let documents = Documents::get();
    let Documents { tree, tree_cursor, .. } = documents;
    let list = NodeRef::<Div>::new();
    let problem = RwSignal::new(None);
    documents.watch_folder(String::new(), problem);
    let rows = Memo::new(move |_| tree.with(|tree| tree.rows()));
    let open_folders = move || {
        let open = |row: &&Row| row.is_folder && tree.with(|tree| tree.is_open(&row.path));
        rows.with(|rows| rows.iter().filter(open).map(|row| row.path.as_str().into()).collect())
    };
    let watch = move |folder: Arc<str>| {
        documents.watch_folder(folder.to_string(), problem);
        ().into_any()
    };
    let cursor = Memo::new(move |_| {
        let at = |rows: &Vec<Row>| tree_cursor.with(|path| rows.iter().position(|row| row.path == *path));
        rows.with(|rows| at(rows).or((!rows.is_empty()).then_some(0)))
    });
    let current = Memo::new(move |_| rows.with(|rows| rows.get(cursor.get()?).map(|row| row_id(&row.path))));
    Effect::new(move |_| {
        let (Some(list), Some(id)) = (list.get(), current.get()) else { return };
        request_animation_frame(move || highlight(&list, &id));
    });

    let activate = move |row: &Row| {
        tree_cursor.set(row.path.clone());
        if row.is_folder { tree.update(|tree| tree.toggle(&row.path)) } else { documents.open(&row.path, None) }
    };
    let press = move |event: KeyboardEvent| {
        let plain = !(event.ctrl_key() || event.meta_key() || event.alt_key());
        let (rows, Some(at), true) = (rows.get_untracked(), cursor.get_untracked(), plain) else { return };
        match tree.with_untracked(|tree| tree.press(&rows, at, &event.key())) {
            Some(Action::Focus(index)) => rows.get(index).into_iter().for_each(|row| tree_cursor.set(row.path.clone())),
            Some(Action::Activate) => rows.get(at).into_iter().for_each(activate),
            None => return,
        }
        event.prevent_default();
    };
    let click = move |event: MouseEvent| {
        let path = dom::target_within(&event, "[data-entry]").and_then(|row| row.get_attribute("data-entry"));
        rows.get_untracked().iter().filter(|row| Some(&row.path) == path.as_ref()).for_each(activate);
    };
    let remark = move || {
        if let Some(problem) = problem.get() {
            return Some(alert(failure::describe(&problem)));
        }
        tree.with(|tree| match tree.listing("") {
            None => Some(loading()),
            Some(root) if root.entries.is_empty() => Some(message(text::empty_workspace())),
            Some(root) => root.truncated.then(|| message(text::folder_cut())),
        })
    };
    view! {
        {remark}
        <div
            node_ref=list
            class="document-body file-tree"
            role="tree"
            tabindex="0"
            aria-label=text::files()
            aria-activedescendant=move || current.get()
            on:keydown=press
            on:click=click
        >
            {keyed(move || rows.with(|rows| rows.iter().map(row_key).collect()), move |key| tree_row(documents, &key))}
        </div>
        {keyed(open_folders, watch)}
    }
}

fn row_id(path: &str) -> String {
    format!("file-{}", js_sys::encode_uri_component(path))
}

/// Set by hand: a signal in each of thousands of rows would make every arrow key slow.
fn highlight(list: &web_sys::Element, id: &str) {
    let _ = dom::find(list, "[aria-selected]").map(|row| row.remove_attribute("aria-selected"));
    let Some(row) = document().get_element_by_id(id) else { return };
    let _ = row.set_attribute("aria-selected", "true");
    dom::scroll_into_view(&row);
}

/// A folder's key ends in a slash.
fn row_key(row: &Row) -> Arc<str> {
    [row.path.as_str(), if row.is_folder { "/" } else { "" }].concat().into()
}

fn tree_row(documents: Documents, key: &str) -> AnyView {
    let (path, is_folder) = (key.trim_end_matches('/').to_owned(), key.ends_with('/'));
    let depth = path.matches('/').count();
    let icon = match Kind::of(&path) {
        _ if is_folder => icondata_lu::LuChevronRight,
        Kind::Image => icondata_lu::LuImage,
        Kind::Markdown | Kind::Pdf => icondata_lu::LuFileText,
        Kind::Text => icondata_lu::LuFile,
    };
    let folder = is_folder.then(|| {
        let path = path.clone();
        // Whether it is open and, once listed, whether the list is cut.
        Memo::new(move |_| {
            documents.tree.with(|tree| (tree.is_open(&path), tree.listing(&path).map(|it| it.truncated)))
        })
    });
    let remark = folder.map(|folder| {
        move || match folder.get() {
            (true, None) => Some(view! { <span class="spinner"></span> }.into_any()),
            (true, Some(true)) => Some(view! { <small>{text::folder_cut()}</small> }.into_any()),
            _ => None,
        }
    });
    let name = path::name(&path).to_owned();
    view! {
        <div
            role="treeitem"
            id=row_id(&path)
            data-entry=path
            aria-expanded=folder.map(|folder| move || folder.get().0.to_string())
            style=format!("--depth:{depth}")
        >
            <Icon icon />
            <span>{name}</span>
            {remark}
        </div>
    }
    .attr("aria-level", depth + 1)
    .into_any()
}

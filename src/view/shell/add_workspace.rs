use futures::FutureExt;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::prompts::LineDialog;
use crate::browser::dom;
use crate::i18n::{shell as text, sidebar};
use crate::state::setup;
use crate::view::ui::Icon;
use crate::wire::host::Folder;

/// Takes a path, typed or found by browsing the host's folders.
#[component]
pub fn AddWorkspace() -> impl IntoView {
    let path = RwSignal::new(String::new());
    let listing = RwSignal::new(None::<Folder>);
    Effect::new(move |earlier: Option<()>| {
        let asked = path.get();
        spawn_local(async move {
            // A path half typed keeps the last listing.
            let Ok(folder) = setup::list_folder(&asked).await else { return };
            if path.try_get_untracked() == Some(asked) {
                if earlier.is_none() {
                    path.set(folder.path.clone());
                }
                listing.set(Some(folder));
            }
        });
    });
    let row = move |icon, name: String, target: String| {
        let enter = move |_| {
            path.set(target.clone());
            // This button is about to go.
            dom::find_in_page(".folder-list").inspect(dom::focus);
        };
        view! { <button type="button" on:click=enter><Icon icon /> <span>{name}</span></button> }
    };
    let rows = move || {
        let Folder { crumbs, mut entries, .. } = listing.get()?;
        entries.retain(|entry| !entry.hidden);
        let parent = crumbs
            .into_iter()
            .nth_back(1)
            .map(|parent| row(icondata_lu::LuCornerLeftUp, text::parent_folder().into(), parent.path));
        let none = entries.is_empty().then(|| view! { <p>{text::no_folders()}</p> });
        Some((
            parent,
            none,
            entries.into_iter().map(|entry| row(icondata_lu::LuFolder, entry.name, entry.path)).collect_view(),
        ))
    };
    let save = Box::new(|path: String| async move { setup::add_workspace(&path).await }.boxed_local());
    view! {
        <LineDialog title=sidebar::add_workspace() label=text::workspace_path() value=path save action=text::use_folder()>
            <div class="folder-list" tabindex="-1" hidden=move || listing.read().is_none()>{rows}</div>
        </LineDialog>
    }
}

use leptos::prelude::*;

use crate::i18n::rewind as text;
use crate::state::app::App;
use crate::state::conversation::Conversation;
use crate::state::sessions;
use crate::view::ui::{Icon, Menu, MenuItem};

/// Links to the conversation this one was branched from, and to its own branches.
#[component]
pub fn BranchLinks() -> impl IntoView {
    let (directory, conversation) = (App::get().directory, Conversation::get());
    let parent = Memo::new(move |_| {
        directory
            .with(|all| all.session(&conversation.id()).filter(|row| !row.is_subagent())?.parent_session_id.clone())
    });
    let branches = Memo::new(move |_| {
        let (all, id) = (directory.read(), conversation.id());
        let children = all.sessions().filter(|row| row.parent_session_id.as_ref() == Some(&id) && !row.is_subagent());
        children.map(|row| row.session_id.clone()).filter(|id| !all.is_archived(id)).collect::<Vec<_>>()
    });
    let to_parent = move || parent.get().map(|id| link(id, icondata_lu::LuCornerLeftUp, text::branched_from));
    let to_branches = move || match branches.get().as_slice() {
        [] => ().into_any(),
        [only] => link(only.clone(), icondata_lu::LuGitBranch, text::branch_named),
        several => menu(several.to_vec()),
    };
    view! { {to_parent} {to_branches} }.into_any()
}

fn link(id: String, icon: icondata_core::Icon, describe: fn(&str) -> String) -> AnyView {
    let href = sessions::href(&id);
    let label = Memo::new(move |_| describe(&sessions::title(&id)));
    view! { <a class="chip branch-link" href=href title=label><Icon icon /><span>{label}</span></a> }.into_any()
}

fn menu(branches: Vec<String>) -> AnyView {
    let (label, count) = (text::branches(branches.len()), branches.len());
    let trigger = move || view! { <Icon icon=icondata_lu::LuGitBranch /><span>{text::branches(count)}</span> };
    let item = |id: String| view! { <MenuItem label=untrack(|| sessions::title(&id)) on_select=move || sessions::open(&id) /> };
    view! { <Menu label trigger class="chip branch-link">{branches.iter().cloned().map(item).collect_view()}</Menu> }
        .into_any()
}

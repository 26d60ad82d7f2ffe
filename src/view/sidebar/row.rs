use leptos::prelude::*;

use super::List;
use crate::i18n::{common, sidebar as text};
use crate::model::directory::Age;
use crate::state::app::App;
use crate::state::preferences::Preferences;
use crate::state::sessions::{self, Prompt};
use crate::view::ui::{Icon, Menu, MenuItem};

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Waiting,
    Running,
    Unseen,
    Draft,
    Idle(Age),
}

pub fn row(list: List, id: String) -> impl IntoView {
    let app = App::get();
    let (href, menu) = (sessions::href(&id), view! { <ConversationMenu id=id.clone() tabindex=-1 /> });
    let id = StoredValue::new(id);
    let title = Memo::new(move |_| sessions::title(&id.read_value()));
    let is_current = Memo::new(move |_| list.open_id.read().as_ref() == Some(&*id.read_value()));
    Effect::new(move || {
        if is_current.get() {
            *list.current_rows.write() += 1;
            on_cleanup(move || *list.current_rows.write() -= 1);
        }
    });
    let status = Memo::new(move |_| {
        let (id, directory) = (id.read_value(), app.directory.read());
        let is_here = |asker: &str| {
            asker == *id
                || directory
                    .session(asker)
                    .is_some_and(|row| row.is_subagent() && row.parent_session_id.as_ref() == Some(&*id))
        };
        match directory.session(&id) {
            _ if app.requests.read().iter().any(|request| is_here(&request.session_id)) => Status::Waiting,
            Some(row) if app.is_online() && (row.running || list.delegating.read().contains(&id)) => Status::Running,
            _ if directory.is_unseen(&id) => Status::Unseen,
            _ if directory.is_only_draft(&id) && !is_current.get() => Status::Draft,
            row => Status::Idle(Age::of(row.map_or(0.0, |row| list.now.get() - row.updated_at))),
        }
    });
    let badge = move || match status.get() {
        Status::Waiting => view! { <span class="sidebar-waiting">{text::waiting()}</span> }.into_any(),
        Status::Running => view! { <span class="spinner" role="img" aria-label=common::running()></span> }.into_any(),
        Status::Unseen => {
            view! { <span class="sidebar-unseen" role="img" aria-label=text::unseen() title=text::unseen()></span> }
                .into_any()
        }
        Status::Draft => text::draft().into_any(),
        Status::Idle(age) => text::age(age).into_any(),
    };
    view! {
        <div class="sidebar-row">
            <a
                href=href
                data-line-stop
                title=title
                tabindex=move || if is_current.get() && !list.has_focus.get() { 0 } else { -1 }
                aria-current=move || is_current.get().then_some("page")
                on:click=|_| Preferences::get().close_drawer()
            >
                {title}
            </a>
            <span class="sidebar-status">{badge}</span>
            {menu}
        </div>
    }
}

#[component]
pub fn ConversationMenu(id: String, #[prop(default = 0)] tabindex: i32) -> impl IntoView {
    let id = StoredValue::new(id);
    view! {
        <Menu label=text::actions() tabindex trigger=|| view! { <Icon icon=icondata_lu::LuEllipsis /> }>
            {items(&id.get_value())}
        </Menu>
    }
}

fn items(id: &str) -> impl IntoView + use<> {
    use icondata_lu::{LuArchive, LuArchiveRestore, LuDownload, LuGitBranch, LuPencil, LuPin, LuPinOff};
    type Action = (icondata_core::Icon, &'static str, fn(&str));
    let app = App::get();
    let (pinned, archived) = app.directory.with(|directory| (directory.is_pinned(id), directory.is_archived(id)));
    let pin: Action = (
        if pinned { LuPinOff } else { LuPin },
        if pinned { text::unpin() } else { text::pin() },
        sessions::toggle_pinned,
    );
    let mut actions: Vec<Action> = vec![
        (LuPencil, text::rename(), |id| sessions::prompt().set(Some(Prompt::Rename(id.into())))),
        (LuGitBranch, text::fork(), sessions::fork),
        (LuDownload, text::export(), sessions::export),
    ];
    match (app.has_workspaces.get(), archived) {
        (Some(false), _) => {}
        (_, true) => actions.push((LuArchiveRestore, common::unarchive(), sessions::unarchive)),
        (_, false) => actions.extend([pin, (LuArchive, text::archive(), sessions::archive)]),
    }
    let item = |(icon, label, act): Action| {
        let id = id.to_owned();
        view! { <MenuItem icon label on_select=move || act(&id) /> }
    };
    actions.into_iter().map(item).collect_view()
}

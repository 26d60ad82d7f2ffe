//! Opening, making and keeping conversations.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::FutureExt;
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos_router::NavigateOptions;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::app::App;
use super::preferences::Preferences;
use super::toasts;
use crate::browser::page;
use crate::gateway::{self, Failure};
use crate::i18n::sidebar as text;
use crate::model::directory::Place;

type Navigate = Rc<dyn Fn(&str, NavigateOptions)>;

/// A dialog that the sidebar, the header and the keyboard can all open.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Prompt {
    Rename(String),
    AddWorkspace,
    ApiKey,
}

thread_local! {
    static NAVIGATE: RefCell<Option<Navigate>> = const { RefCell::new(None) };
    static IS_MAKING: Cell<bool> = const { Cell::new(false) };
    static PROMPT: ArcRwSignal<Option<Prompt>> = ArcRwSignal::default();
}

pub fn prompt() -> ArcRwSignal<Option<Prompt>> {
    PROMPT.with(Clone::clone)
}

pub fn set_navigator(navigate: Navigate) {
    NAVIGATE.set(Some(navigate));
}

/// The address of a conversation, for a link.
pub fn href(id: &str) -> String {
    format!("{}/s/{}", page::base_path(), js_sys::encode_uri_component(id))
}

pub fn open(id: &str) {
    navigate(&href(id), false);
}

/// Goes to an address within the app. With `replace`, Back skips the page being left.
pub fn navigate(address: &str, replace: bool) {
    Preferences::get().close_drawer();
    if let Some(navigate) = NAVIGATE.with_borrow(Clone::clone) {
        navigate(address, NavigateOptions { resolve: false, replace, scroll: false, ..NavigateOptions::default() });
    }
}

/// Tracked.
pub fn title(id: &str) -> String {
    let title = App::get().directory.with(|directory| directory.session(id)?.title().map(str::to_owned));
    title.unwrap_or_else(|| text::untitled().into())
}

/// Opens an empty conversation in `place`, or else beside the open or the latest one.
pub fn start(place: Option<Place>) {
    let app = App::get();
    let beside_open = || app.directory.read_untracked().place_of(&app.open.get_untracked()?.id());
    match place.or_else(beside_open).or_else(|| app.directory.read_untracked().usual_place()) {
        Some(place) => make_once(start_in(place, false)),
        None => prompt().set(Some(Prompt::AddWorkspace)),
    }
}

pub async fn start_in(place: Place, replace: bool) -> Result<(), Failure> {
    let blank = App::get().directory.read_untracked().blank_in(&place).map(str::to_owned);
    let id = match blank {
        Some(id) => id,
        None => create(&place, None).await?,
    };
    navigate(&href(&id), replace);
    Ok(())
}

pub async fn create(place: &Place, preset: Option<&str>) -> Result<String, Failure> {
    let mut fields = match &place.workspace_id {
        Some(id) => json!({ "workspaceId": id }),
        None => json!({ "cwd": place.path }),
    };
    if let Some(preset) = preset {
        fields["agentPreset"] = preset.into();
    }
    request_id("session/create", fields).await
}

pub async fn rename(id: &str, title: &str) -> Result<(), Failure> {
    request("session/rename", json!({ "sessionId": id, "title": title })).await
}

pub fn toggle_pinned(id: &str) {
    let pinned = App::get().directory.read_untracked().is_pinned(id);
    act(request(if pinned { "workspace/unpinSession" } else { "workspace/pinSession" }, json!({ "sessionId": id })));
}

/// Archives, with an offer to undo. The host refuses while the agent runs, so nothing is stopped unasked.
pub fn archive(id: &str) {
    let (id, title, was_pinned) =
        (id.to_owned(), untrack(|| title(id)), App::get().directory.read_untracked().is_pinned(id));
    act(async move {
        request("workspace/archiveSession", json!({ "sessionId": id })).await?;
        toasts::undoable(text::archived_notice(&title), move || act(restore(id.clone(), was_pinned)));
        Ok(())
    });
}

pub fn unarchive(id: &str) {
    act(restore(id.to_owned(), false));
}

async fn restore(id: String, pin: bool) -> Result<(), Failure> {
    request("workspace/unarchiveSession", json!({ "sessionId": id })).await?;
    if pin { request("workspace/pinSession", json!({ "sessionId": id })).await } else { Ok(()) }
}

/// Copies a conversation up to its last finished turn, and opens the copy.
pub fn fork(id: &str) {
    let (fields, title) = (json!({ "sessionId": id }), untrack(|| title(id)));
    make_once(async move {
        let child = request_id("session/fork", fields).await?;
        // A fork inherits prompts that were queued, and would run them a second time.
        let projections: Value = gateway::request("session/projections", json!({ "sessionId": child })).await?;
        let inbox = projections["values"]["inbox"].as_object().into_iter().flat_map(|inbox| inbox.values());
        for item in inbox.filter_map(Value::as_array).flatten().filter(|item| item["source"]["kind"] == "user") {
            request(
                "session/updateQueue",
                json!({ "sessionId": child, "itemId": item["id"], "action": { "kind": "remove" } }),
            )
            .await?;
        }
        open(&child);
        rename(&child, &text::fork_title(&title)).await
    });
}

pub fn export(id: &str) {
    let id = js_sys::encode_uri_component(id);
    page::download(&gateway::url(&format!("api/session.export?sessionId={id}&includeDescendants=true")));
}

pub fn official_ui() -> String {
    gateway::url("index.html")
}

async fn request(method: &'static str, fields: Value) -> Result<(), Failure> {
    gateway::request::<IgnoredAny>(method, fields).await.map(drop)
}

async fn request_id(method: &'static str, fields: Value) -> Result<String, Failure> {
    let answer: Value = gateway::request(method, fields).await?;
    answer["sessionId"].as_str().map(str::to_owned).ok_or_else(|| Failure::Malformed(answer.to_string()))
}

/// Runs an action that makes a conversation, unless one is under way: a repeat would make a second for good.
pub fn make_once(action: impl Future<Output = Result<(), Failure>> + 'static) {
    if !IS_MAKING.replace(true) {
        act(action.inspect(|_| IS_MAKING.set(false)));
    }
}

fn act(action: impl Future<Output = Result<(), Failure>> + 'static) {
    let action = action.boxed_local();
    spawn_local(async move {
        match action.await {
            Err(failure) if failure.code() == Some("workspace/session-active") => {
                toasts::error(text::stop_before_archiving())
            }
            Err(failure) => toasts::failure(&failure),
            Ok(()) => {}
        }
    });
}

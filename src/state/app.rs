//! What outlives any one conversation: the connection, the list of conversations and the host's open questions.

use std::cell::OnceCell;
use std::rc::Rc;

use futures::FutureExt;
use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::composer;
use super::conversation::Conversation;
use super::viewport::set_if_changed;
use crate::browser::frame::next_paint;
use crate::browser::keep;
use crate::gateway::socket::{self, Stream};
pub use crate::gateway::socket::{Link, StreamEvent};
use crate::gateway::{self, Failure};
use crate::model::directory::Directory;
use crate::wire::host::{ControlBaseline, ControlItem, HostEvent, SessionList};

/// After a reconnect, a request that the host has not sent again by now no longer waits.
const RESEND_MS: u32 = 500;

const LONGEST_FIRST_PAINT: std::time::Duration = std::time::Duration::from_millis(500);

/// An approval or question that blocks a turn until it is answered.
#[derive(Clone, Debug, PartialEq)]
pub struct PendingRequest {
    pub event_id: String,
    pub session_id: String,
    /// `approval/request` or `user-questions/request`.
    pub event: String,
    pub request: Value,
}

#[derive(Clone, Copy, Default)]
pub struct App {
    pub link: RwSignal<Link>,
    pub directory: RwSignal<Directory>,
    /// Whether the list of conversations has arrived.
    pub listed: RwSignal<bool>,
    /// False on a host without workspace endpoints; None until that is known.
    pub has_workspaces: RwSignal<Option<bool>>,
    pub requests: RwSignal<Vec<PendingRequest>>,
    pub open: RwSignal<Option<Conversation>>,
    /// Fires on each connection, and when keys, models, commands or presets change: fetch what you show of them.
    pub catalogs_changed: Trigger,
    client_id: StoredValue<String>,
    /// Requests from before a reconnect that have not come again yet. Their cards stay, and keep their focus.
    doubtful: StoredValue<Vec<String>>,
    /// Notifications that came while the list was on its way, and may be newer than it.
    while_listing: StoredValue<Option<Vec<HostEvent>>>,
}

thread_local! {
    static APP: OnceCell<App> = const { OnceCell::new() };
}

impl App {
    pub fn get() -> Self {
        APP.with(|app| *app.get_or_init(Self::default))
    }

    /// Connects, first trading `token` for a login if there is one. Call once, under the root owner.
    pub fn start(token: Option<String>) -> Self {
        let app = Self::get();
        let mut connection = Box::pin(async move {
            if let Some(token) = token {
                gateway::log_in(&token).await;
            }
            socket::stay_connected(|link| set_if_changed(app.link, link)).await;
        });
        // Begun at once, so that the host prepares the conversation while the page is being built.
        if connection.as_mut().now_or_never().is_none() {
            spawn_local(connection);
        }
        // The list and the host's other streams wait behind the conversation, which is what the reader came for.
        let may_watch = RwSignal::new(false);
        let stop_waiting = move || set_if_changed(may_watch, true);
        set_timeout(stop_waiting, LONGEST_FIRST_PAINT);
        Effect::new(move || {
            if app.open.get().is_none_or(|open| open.ready.get() || open.failure.read().is_some()) {
                spawn_local(next_paint().map(move |()| stop_waiting()));
            }
        });
        Effect::new(move || {
            if may_watch.get() && app.is_online() {
                app.watch_host();
            }
        });
        Effect::new(move || {
            app.open.track();
            app.listed.track();
            let drafted = composer::drafted_conversations();
            app.directory.maybe_update(|directory| directory.set_drafted(drafted) | app.see_open(directory));
        });
        app
    }

    fn see_open(self, directory: &mut Directory) -> bool {
        self.open.get_untracked().is_some_and(|open| directory.mark_seen(&open.id()))
    }

    /// Tracked.
    pub fn is_online(self) -> bool {
        self.link.with(|link| *link == Link::Online)
    }

    /// Opens a stream that starts over after each reconnect and ends with the current owner.
    pub fn stream(self, endpoint: &'static str, args: Value, handler: impl Fn(StreamEvent) + 'static) {
        keep(Stream::open(endpoint, args, Rc::new(handler)));
    }

    pub async fn answer(self, event_id: String, outcome: Value) -> Result<(), Failure> {
        // The host would say yes to an answer that nothing waits for, and its text would be lost.
        if self.doubtful.read_value().contains(&event_id) {
            return Err(Failure::Offline);
        }
        let args = json!({ "clientId": self.client_id.get_value(), "eventId": event_id, "outcome": outcome });
        gateway::call::<IgnoredAny>("$events/result", args).await?;
        self.withdraw(&event_id);
        Ok(())
    }

    fn withdraw(self, event_id: &str) {
        self.requests.update(|requests| requests.retain(|request| request.event_id != event_id));
    }

    /// The host sends each new connection every request that still waits, under the id it had.
    fn await_requests_again(self) {
        let known = self.requests.read_untracked().iter().map(|request| request.event_id.clone()).collect();
        self.doubtful.set_value(known);
        let drop_the_rest = move || {
            let gone = std::mem::take(&mut *self.doubtful.write_value());
            gone.iter().for_each(|event_id| self.withdraw(event_id));
        };
        Timeout::new(RESEND_MS, drop_the_rest).forget();
    }

    fn watch_host(self) {
        self.stream("$events", json!({}), move |event| {
            if let StreamEvent::Item(json) = event {
                serde_json::from_str(json).into_iter().for_each(|event| self.on_host_event(event));
            }
        });
        self.stream("workspace/follow", json!({}), move |event| {
            if let StreamEvent::Item(json) = event {
                let update = serde_json::from_str(json).unwrap_or_default();
                self.directory.update(|directory| directory.update_workspaces(update));
            }
            set_if_changed(self.has_workspaces, Some(matches!(event, StreamEvent::Item(_))));
        });
        self.stream("session/control", json!({}), move |event| {
            if let StreamEvent::Item(json) = event {
                serde_json::from_str(json).into_iter().for_each(|item| self.on_control(item));
            }
        });
    }

    fn on_host_event(self, event: HostEvent) {
        match event.kind.as_str() {
            "ready" => {
                self.client_id.set_value(event.client_id);
                self.await_requests_again();
                spawn_local(self.list_sessions());
                self.catalogs_changed.notify();
            }
            "waterfall" => {
                let HostEvent { event_id, agent_id: session_id, event, request, .. } = event;
                self.doubtful.write_value().retain(|doubtful| *doubtful != event_id);
                if self.requests.read_untracked().iter().all(|known| known.event_id != event_id) {
                    self.requests.write().push(PendingRequest { event_id, session_id, event, request });
                }
            }
            "cancel" => self.withdraw(&event.event_id),
            "emit" if event.event.starts_with("api-session/") => {
                self.directory.maybe_update(|directory| {
                    directory.notify(&event.event, &event.args).is_some() | self.see_open(directory)
                });
                self.while_listing
                    .update_value(|missed| missed.iter_mut().for_each(|missed| missed.push(event.clone())));
            }
            "emit"
                if ["credentials/", "commands/", "llm/", "permission-presets/"]
                    .iter()
                    .any(|area| event.event.starts_with(area)) =>
            {
                self.catalogs_changed.notify();
            }
            _ => {}
        }
    }

    async fn list_sessions(self) {
        self.while_listing.set_value(Some(Vec::new()));
        let list = gateway::call::<SessionList>("session/list", json!({ "_request": {} })).await;
        let missed = self.while_listing.write_value().take().unwrap_or_default();
        match list {
            Ok(list) => self.directory.update(|directory| {
                directory.set_sessions(list.items);
                for event in missed {
                    directory.notify(&event.event, &event.args);
                }
                self.see_open(directory);
            }),
            // The socket is about to close too, and the next connection lists again.
            Err(Failure::Offline) => return,
            Err(failure) => super::toasts::failure(&failure),
        }
        let doubtful = self.directory.read_untracked().maybe_not_blank();
        for id in doubtful {
            self.check_blank(id).await;
        }
        set_if_changed(self.listed, true);
    }

    /// The host lists a conversation it has not loaded from a cache, which a crash can leave behind the log.
    async fn check_blank(self, id: String) {
        let answer = gateway::request::<Value>("session/projections", json!({ "sessionId": id })).await;
        let values = &answer.unwrap_or_default()["values"];
        if values["sessionListMetadata"]["blank"] == false {
            self.directory.update(|directory| directory.set_used(&id, values["title"].as_str().map(str::to_owned)));
        }
    }

    fn on_control(self, item: ControlItem) {
        let open = self.open.get_untracked();
        if item.kind == "baseline" {
            let baseline = serde_json::from_str::<ControlBaseline>(&item.value.0).ok();
            if let Some((open, projections)) =
                open.and_then(|open| Some((open, baseline?.projections.remove(&open.id())?)))
            {
                open.set_projections(projections);
            }
            return;
        }
        if item.key == "title" {
            let title = serde_json::from_str(&item.value.0).unwrap_or_default();
            self.directory.update(|directory| directory.set_title(&item.session_id, title));
        }
        if let Some(open) = open.filter(|open| open.id() == item.session_id) {
            open.set_projection(&item.key, item.seq, item.value);
        }
    }
}

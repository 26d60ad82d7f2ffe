//! The open conversation: its log, kept current by the stream and published to views once a frame.

mod paging;
mod projections;

use std::rc::Rc;
use std::time::Duration;

use leptos::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::app::App;
use super::folds::Folds;
use super::viewport::{Viewport, set_if_changed};
use crate::browser::frame::FrameJob;
use crate::gateway::socket::{Stream, StreamEvent};
use crate::model::log::{Change, Gap, Log};
use crate::model::transcript::{self, TurnEntry};
use crate::wire::follow::{FollowItem, Snapshot};
use crate::wire::{Failure, Seq};

/// Enough to fill a screen. Everything older comes by pages, which are compressed.
const SNAPSHOT_TURNS: usize = 3;
const SNAPSHOT_MESSAGES: usize = 300;
/// Streamed text is drawn no more often than this. It reads the same, and layout and paint cost a third.
const TEXT_REST: Duration = Duration::from_millis(34);

#[derive(Clone, Copy)]
pub struct Conversation {
    /// Whether a snapshot has ever arrived.
    pub ready: RwSignal<bool>,
    /// Whether the log is current: false from a disconnect until the next snapshot.
    pub live: RwSignal<bool>,
    /// Why the conversation could not be opened.
    pub failure: RwSignal<Option<Failure>>,
    pub running: Memo<bool>,
    pub archived: Memo<bool>,
    pub cwd: RwSignal<String>,
    /// The conversation that started this one, if this is a subagent's.
    pub subagent_of: Memo<Option<String>>,
    /// Every visible turn, loaded or not.
    pub turns: Memo<Vec<TurnEntry>>,
    /// Set to a cut's seq to show the transcript as it stood before that edit.
    pub as_of: RwSignal<Option<Seq>>,
    pub folds: Folds,
    pub viewport: Viewport,
    pub paging: paging::Paging,
    id: StoredValue<String>,
    log: StoredValue<Log>,
    projections: projections::Projections,
    stream: StoredValue<Option<Stream>, LocalStorage>,
    unpublished: StoredValue<Change>,
    publisher: StoredValue<Option<FrameJob>, LocalStorage>,
    is_resting: StoredValue<bool>,
    text_changed: Trigger,
    rows_changed: Trigger,
    turns_changed: Trigger,
}

impl Conversation {
    /// Opens a conversation for as long as the current owner lives, and provides it as context.
    pub fn provide(id: String) -> Self {
        let app = App::get();
        let (id, log) = (StoredValue::new(id), StoredValue::<Log>::default());
        let (as_of, rows_changed, turns_changed) = (RwSignal::new(None), Trigger::new(), Trigger::new());
        let row = Memo::new(move |_| app.directory.with(|directory| directory.session(&id.read_value()).cloned()));
        let conversation = Self {
            ready: RwSignal::default(),
            live: RwSignal::default(),
            failure: RwSignal::default(),
            running: Memo::new(move |_| {
                row.with(|row| row.as_ref().map(|row| row.running)).unwrap_or_else(|| {
                    rows_changed.track();
                    log.read_value().has_open_turn()
                })
            }),
            archived: Memo::new(move |_| app.directory.with(|directory| directory.is_archived(&id.read_value()))),
            cwd: RwSignal::default(),
            subagent_of: Memo::new(move |_| row.get().filter(|row| row.is_subagent())?.parent_session_id),
            turns: Memo::new(move |_| {
                turns_changed.track();
                transcript::outline(&log.read_value(), as_of.get())
            }),
            as_of,
            folds: Folds::default(),
            viewport: Viewport::new(),
            paging: paging::Paging::new(),
            id,
            log,
            projections: projections::Projections::default(),
            stream: StoredValue::new_local(None),
            unpublished: StoredValue::default(),
            publisher: StoredValue::new_local(None),
            is_resting: StoredValue::default(),
            text_changed: Trigger::new(),
            rows_changed,
            turns_changed,
        };
        conversation.publisher.set_value(Some(FrameJob::new(move || conversation.publish())));
        conversation.follow();
        Effect::watch(move || conversation.subagent_of.track(), move |(), _, _| conversation.follow(), false);
        Effect::new(move || {
            if !app.is_online() {
                set_if_changed(conversation.live, false);
            }
        });
        provide_context(conversation);
        app.open.set(Some(conversation));
        on_cleanup(move || {
            app.open.maybe_update(|open| open.take_if(|open| open.id == id).is_some());
        });
        conversation
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Empty once the conversation has been left, so read it before the first await.
    pub fn id(self) -> String {
        self.id.try_get_value().unwrap_or_default()
    }

    /// Leaves any older version, and follows the end.
    pub fn show_latest(self) {
        set_if_changed(self.as_of, None);
        self.viewport.follow_tail();
    }

    /// Whether the host has no such conversation. Tracked.
    pub fn is_missing(self) -> bool {
        self.failure.read().as_ref().and_then(Failure::code) == Some("session/not-found")
    }

    /// How `session/follow` and `session/page` name this conversation.
    pub fn address(self) -> Value {
        match self.subagent_of.try_get_untracked().flatten() {
            Some(parent) => {
                json!({ "kind": "subagent", "parentSessionId": parent, "childSessionId": self.id(), "mode": "unknown" })
            }
            None => json!({ "kind": "session", "sessionId": self.id() }),
        }
    }

    /// Reads the log, and runs the caller again when its rows change. Streamed text alone is no such change.
    pub fn with_log<R>(self, read: impl FnOnce(&Log) -> R) -> R {
        self.rows_changed.track();
        self.peek_log(read)
    }

    /// Reads the log, and runs the caller again on each frame in which streamed text grew.
    pub fn with_live_log<R>(self, read: impl FnOnce(&Log) -> R) -> R {
        self.text_changed.track();
        self.peek_log(read)
    }

    pub fn peek_log<R>(self, read: impl FnOnce(&Log) -> R) -> R {
        match self.log.try_read_value() {
            Some(log) => read(&log),
            None => read(&Log::default()),
        }
    }

    /// A projection's current value, tracked. None while it is absent, null or unreadable.
    pub fn projection<T: DeserializeOwned>(self, key: &str) -> Option<T> {
        serde_json::from_str(&self.projections.get(key)?.0).ok()
    }

    /// The visible turn that starts at `seq`, tracked.
    pub fn turn(self, seq: Seq) -> Option<TurnEntry> {
        self.turns.try_with(|turns| transcript::turn_holding(turns, seq).filter(|turn| turn.seq == seq).cloned())?
    }

    /// Opens the stream, or starts it over.
    pub fn follow(self) {
        let window = json!({ "minMessages": 1, "minTurns": SNAPSHOT_TURNS });
        let request = json!({ "address": self.address(), "assistantStream": true, "maxMessages": SNAPSHOT_MESSAGES, "turnWindow": window });
        let handler = Rc::new(move |event: StreamEvent| match event {
            StreamEvent::Item(json) => self.receive(json),
            StreamEvent::Failed(failure) => self.fail(failure),
            // The host unloaded the conversation; following loads it again.
            StreamEvent::Ended if self.live.try_get_untracked() == Some(true) => self.follow(),
            StreamEvent::Ended => self.fail(Failure::Offline),
        });
        set_if_changed(self.live, false);
        set_if_changed(self.failure, None);
        self.stream.try_set_value(Some(Stream::open("session/follow", json!({ "request": request }), handler)));
    }

    fn fail(self, failure: Failure) {
        set_if_changed(self.live, false);
        set_if_changed(self.failure, Some(failure));
    }

    fn receive(self, json: &str) {
        let applied = match FollowItem::parse(json) {
            Ok(FollowItem::Snapshot(snapshot)) => return self.take_snapshot(*snapshot),
            Ok(FollowItem::Event(event)) => self.log.try_update_value(|log| log.append(event)),
            Ok(FollowItem::Frame(frame)) => self.log.try_update_value(|log| log.stream(frame)),
            Err(error) if self.live.try_get_untracked() == Some(false) => return self.fail(error.into()),
            // If it mattered, the next item shows a gap.
            Ok(FollowItem::Unknown) | Err(_) => return,
        };
        match applied {
            Some(Ok(change)) => self.publish_soon(change),
            Some(Err(Gap)) => self.follow(),
            None => {}
        }
    }

    fn take_snapshot(self, Snapshot { header, end, page, projections, attempt }: Snapshot) {
        self.log.try_update_value(|log| log.reset_tail(page, end, attempt));
        self.reset_projections(projections);
        set_if_changed(self.cwd, header.cwd);
        set_if_changed(self.failure, None);
        set_if_changed(self.paging.failure, None);
        set_if_changed(self.ready, true);
        set_if_changed(self.live, true);
        self.publish_now();
    }

    fn publish_soon(self, change: Change) {
        let waiting = self.unpublished.try_update_value(|unpublished| {
            *unpublished = change.max(*unpublished);
            *unpublished
        });
        let least = if self.is_resting.try_get_value() == Some(true) { Change::Rows } else { Change::LiveText };
        if waiting >= Some(least) {
            self.publisher.try_with_value(|publisher| publisher.as_ref().map(FrameJob::request));
        }
    }

    fn rest(self) {
        self.is_resting.set_value(true);
        let wake = move || {
            self.is_resting.try_set_value(false);
            self.publish_soon(Change::Nothing);
        };
        set_timeout(wake, TEXT_REST);
    }

    fn publish_now(self) {
        self.unpublished.try_set_value(Change::Turns);
        self.publish();
    }

    fn publish(self) {
        let change = self.unpublished.try_update_value(std::mem::take).unwrap_or_default();
        if change == Change::LiveText {
            self.rest();
        }
        let levels = [
            (Change::Turns, self.turns_changed),
            (Change::Rows, self.rows_changed),
            (Change::LiveText, self.text_changed),
        ];
        levels.iter().filter(|(level, _)| change >= *level).for_each(|(_, trigger)| trigger.notify());
    }
}

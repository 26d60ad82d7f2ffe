//! The one WebSocket that carries every stream.
//!
//! No stream can resume, so each is opened anew after a reconnect and starts with its baseline.

use std::cell::RefCell;
use std::rc::Rc;

use futures::StreamExt;
use futures::channel::mpsc;
use gloo_timers::callback::Interval;
use gloo_timers::future::TimeoutFuture;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, WebSocket};

use super::{request, url};
use crate::wire::Failure;
use crate::wire::envelope::{SocketFrame, well_formed};

const FIRST_RETRY_MS: u32 = 100;
const SLOWEST_RETRY_MS: u32 = 1_200;
const TICK_MS: u32 = 1_500;
/// Browsers hide pings from the page, so a quiet socket is asked for something, and dropped if it stays quiet.
const TICKS_BEFORE_PROBE: u32 = 2;
const TICKS_BEFORE_DROP: u32 = 6;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Link {
    #[default]
    Connecting,
    Online,
    Down(Failure),
}

pub enum StreamEvent<'a> {
    /// An item's JSON.
    Item(&'a str),
    Failed(Failure),
    Ended,
}

struct Subscription {
    key: u64,
    /// Changes each time the stream is opened, so that late items are dropped.
    stream_id: String,
    endpoint: &'static str,
    args: Value,
    handler: Rc<dyn Fn(StreamEvent)>,
}

#[derive(Default)]
struct Mux {
    socket: Option<WebSocket>,
    subscriptions: Vec<Subscription>,
    last_id: u64,
}

thread_local! {
    static MUX: RefCell<Mux> = RefCell::default();
}

impl Mux {
    fn send(&self, message: &Value) {
        if let Some(socket) = &self.socket {
            // A failed send is followed by a close event.
            let _ = socket.send_with_str(&message.to_string());
        }
    }

    fn send_open(&mut self, endpoint: &str, args: &Value) -> String {
        self.last_id += 1;
        let id = self.last_id.to_string();
        self.send(&json!({ "type": "open", "streamId": id, "endpoint": endpoint, "payload": { "args": args } }));
        id
    }

    fn open(&mut self, mut subscription: Subscription) {
        subscription.stream_id = self.send_open(subscription.endpoint, &subscription.args);
        self.subscriptions.push(subscription);
    }

    fn cancel(&mut self, key: u64) -> Option<Subscription> {
        let index = self.subscriptions.iter().position(|subscription| subscription.key == key)?;
        let subscription = self.subscriptions.remove(index);
        self.send(&json!({ "type": "cancel", "streamId": subscription.stream_id }));
        Some(subscription)
    }
}

/// An open stream. Dropping it cancels the stream.
pub struct Stream(u64);

impl Stream {
    pub fn open(endpoint: &'static str, args: Value, handler: Rc<dyn Fn(StreamEvent)>) -> Self {
        MUX.with_borrow_mut(|mux| {
            let key = mux.last_id + 1;
            mux.open(Subscription { key, stream_id: String::new(), endpoint, args, handler });
            Self(key)
        })
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // The handler may own other streams, so it is dropped outside the borrow.
        drop(MUX.with_borrow_mut(|mux| mux.cancel(self.0)));
    }
}

/// Keeps the socket connected for the life of the page, reporting each change.
pub async fn stay_connected(report: impl Fn(Link)) {
    let mut delay = FIRST_RETRY_MS;
    loop {
        let was_open = run_socket(&report).await;
        if was_open {
            delay = FIRST_RETRY_MS;
            report(Link::Connecting);
        }
        // A refused upgrade tells the page nothing, and browsers delay sockets after failures: ask over HTTP.
        let mut failure = unreachable_because().await.or((!was_open).then_some(Failure::Offline));
        while let Some(cause) = failure {
            report(Link::Down(cause));
            TimeoutFuture::new(delay).await;
            delay = (delay * 2).min(SLOWEST_RETRY_MS);
            failure = unreachable_because().await;
        }
    }
}

async fn unreachable_because() -> Option<Failure> {
    match request::<IgnoredAny>("session/projections", json!({ "sessionId": "margin-probe" })).await {
        Ok(_) | Err(Failure::Refused { .. }) => None,
        Err(failure @ (Failure::SignedOut | Failure::Forbidden)) => Some(failure),
        Err(_) => Some(Failure::Offline),
    }
}

enum Activity {
    Opened,
    Closed,
    Tick,
}

/// The socket that the page opened while the app was downloading, unless it is already spent.
fn early_socket() -> Option<WebSocket> {
    let socket: WebSocket = js_sys::Reflect::get(&js_sys::global(), &"marginSocket".into())
        .ok()
        .filter(JsValue::is_object)?
        .unchecked_into();
    (socket.ready_state() <= WebSocket::OPEN).then_some(socket)
}

/// Runs one socket until it closes or goes silent. True if it ever opened.
async fn run_socket(report: &impl Fn(Link)) -> bool {
    let connect = || WebSocket::new(&url("api/remote.mux").replacen("http", "ws", 1)).ok();
    let Some(socket) = early_socket().or_else(connect) else { return false };
    let (sender, mut activity) = mpsc::unbounded();
    let notifier = |make: fn() -> Activity| {
        let sender = sender.clone();
        move || drop(sender.unbounded_send(make()))
    };
    let quiet_ticks = Rc::new(std::cell::Cell::new(0));
    let on_open = Closure::<dyn Fn()>::new(notifier(|| Activity::Opened));
    let on_close = Closure::<dyn Fn()>::new(notifier(|| Activity::Closed));
    let on_message = Closure::<dyn Fn(MessageEvent)>::new({
        let quiet_ticks = quiet_ticks.clone();
        move |message: MessageEvent| {
            quiet_ticks.set(0);
            dispatch(&well_formed(message.data().as_string().unwrap_or_default()));
        }
    });
    let _ticker = Interval::new(TICK_MS, notifier(|| Activity::Tick));
    socket.set_onopen(Some(on_open.as_ref().unchecked_ref()));
    socket.set_onclose(Some(on_close.as_ref().unchecked_ref()));
    socket.set_onmessage(Some(on_message.as_ref().unchecked_ref()));

    if socket.ready_state() == WebSocket::OPEN {
        notifier(|| Activity::Opened)();
    }

    let mut opened = false;
    while let Some(next) = activity.next().await {
        match next {
            Activity::Opened if opened => {}
            Activity::Opened => {
                opened = true;
                MUX.with_borrow_mut(|mux| {
                    mux.socket = Some(socket.clone());
                    std::mem::take(&mut mux.subscriptions).into_iter().for_each(|subscription| mux.open(subscription));
                });
                report(Link::Online);
            }
            Activity::Closed => break,
            Activity::Tick => match quiet_ticks.replace(quiet_ticks.get() + 1) {
                // No such endpoint exists, so the host answers at once with an error.
                TICKS_BEFORE_PROBE => drop(MUX.with_borrow_mut(|mux| mux.send_open("margin/probe", &json!({})))),
                TICKS_BEFORE_DROP => break,
                _ => {}
            },
        }
    }
    MUX.with_borrow_mut(|mux| mux.socket = None);
    socket.set_onopen(None);
    socket.set_onclose(None);
    socket.set_onmessage(None);
    let _ = socket.close();
    opened
}

fn dispatch(text: &str) {
    let Ok(frame) = serde_json::from_str::<SocketFrame>(text) else { return };
    let handler = MUX.with_borrow(|mux| {
        let subscription = mux.subscriptions.iter().find(|subscription| subscription.stream_id == frame.stream_id)?;
        Some(subscription.handler.clone())
    });
    let Some(handler) = handler else { return };
    match (frame.kind, frame.value) {
        ("item", Some(value)) => handler(StreamEvent::Item(value.get())),
        ("error", _) => handler(StreamEvent::Failed(frame.error.unwrap_or_default().into())),
        ("end", _) => handler(StreamEvent::Ended),
        _ => {}
    }
}

//! The wasm workers of `src/workers`. Each starts at its first question, and answers in order.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::thread::LocalKey;

use futures::channel::oneshot;
use gloo_timers::callback::Timeout;
use js_sys::Array;
use leptos::prelude::request_animation_frame;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, WorkerOptions};

use super::dom;

/// A question that takes longer has hung its worker, and is given up.
const PATIENCE_MS: u32 = 30_000;

pub type Handle = &'static LocalKey<RefCell<Worker>>;

pub struct Worker {
    name: &'static str,
    running: Option<web_sys::Worker>,
    waiting: VecDeque<(Array, oneshot::Sender<Option<String>>)>,
    watchdog: Option<Timeout>,
}

impl Worker {
    pub const fn named(name: &'static str) -> RefCell<Self> {
        RefCell::new(Self { name, running: None, waiting: VecDeque::new(), watchdog: None })
    }
}

/// Calls the worker's `answer` with `arguments`. Gives nothing if the worker cannot be loaded or fails.
pub fn ask(handle: Handle, arguments: Array) -> impl Future<Output = Option<String>> {
    let (sender, answer) = oneshot::channel();
    handle.with_borrow_mut(|worker| {
        let is_first = worker.waiting.is_empty();
        match &worker.running {
            Some(running) => drop(running.post_message(&arguments)),
            // The text is painted first, so the download never delays it.
            None if is_first => request_animation_frame(move || drop(Timeout::new(0, move || start(handle)).forget())),
            None => {}
        }
        worker.waiting.push_back((arguments, sender));
        if is_first && worker.running.is_some() {
            watch(handle, worker);
        }
    });
    async { answer.await.ok().flatten() }
}

fn start(handle: Handle) {
    handle.with_borrow_mut(|worker| {
        let options = WorkerOptions::new();
        options.set_name(worker.name);
        let Ok(running) = web_sys::Worker::new_with_options(&format!("workers/start.js?v={}", release()), &options)
        else {
            return worker.waiting.clear();
        };
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| match event.data() {
            crashed if crashed == JsValue::FALSE => restart(handle),
            answer => deliver(handle, answer.as_string()),
        });
        let on_error = Closure::<dyn Fn(web_sys::Event)>::new(move |event: web_sys::Event| {
            // Text is readable without its worker, and the next question tries to load it again.
            event.prevent_default();
            handle.with_borrow_mut(|worker| stop(worker).waiting.clear());
        });
        running.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        running.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
        worker.waiting.iter().for_each(|(arguments, _)| drop(running.post_message(arguments)));
        worker.running = Some(running);
        watch(handle, worker);
    });
}

fn deliver(handle: Handle, answer: Option<String>) {
    handle.with_borrow_mut(|worker| {
        if let Some((_, sender)) = worker.waiting.pop_front() {
            let _ = sender.send(answer);
        }
        watch(handle, worker);
    });
}

/// Drops the question that broke the worker, and puts the others to a new one.
fn restart(handle: Handle) {
    handle.with_borrow_mut(|worker| drop(stop(worker).waiting.pop_front()));
    start(handle);
}

fn stop(worker: &mut Worker) -> &mut Worker {
    if let Some(running) = worker.running.take() {
        running.set_onmessage(None);
        running.terminate();
    }
    worker.watchdog = None;
    worker
}

fn watch(handle: Handle, worker: &mut Worker) {
    worker.watchdog = (!worker.waiting.is_empty()).then(|| Timeout::new(PATIENCE_MS, move || restart(handle)));
}

/// Trunk does not hash the names of workers, so their addresses carry the app's own hash.
fn release() -> String {
    let app = dom::find_in_page("link[href$='.wasm']").and_then(|link| link.get_attribute("href")).unwrap_or_default();
    let hash = app.rsplit('-').next().and_then(|end| end.split('_').next()).unwrap_or_default();
    format!("{}-{hash}", env!("CARGO_PKG_VERSION"))
}

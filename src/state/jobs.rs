//! Commands that are running, and their output.

use leptos::prelude::*;
use serde_json::json;

use super::app::{App, StreamEvent};
use super::conversation::Conversation;
use super::viewport::set_if_changed;
use crate::model::ansi::Terminal;
use crate::model::json::{self, Fields};
use crate::model::tools::one_line;

const LINE_BYTES: usize = 1_000;

/// The last `lines` lines of a job, kept current while the owner lives. Empty if the host has forgotten the job.
pub fn follow(job: &str, lines: usize) -> RwSignal<Terminal> {
    let terminal = RwSignal::new(Terminal::default());
    let args = json!({ "request": { "sessionId": Conversation::get().id(), "jobId": job } });
    App::get().stream("job/follow", args, move |event| {
        let StreamEvent::Item(item) = event else { return };
        let item = json::parse(item);
        terminal.try_update(|terminal| {
            // After a reconnect the output comes again from its start.
            if item.text("type") == "opened" {
                *terminal = Terminal::default();
            }
            item.list("chunks").iter().for_each(|chunk| terminal.feed(chunk.text("text")));
            terminal.keep_last(lines, LINE_BYTES);
        });
    });
    terminal
}

#[derive(Clone, PartialEq)]
pub struct Job {
    id: String,
    pub command: String,
}

/// The commands that have outlasted the turn that started them. A turn's own steps show the rest.
pub fn left_running(conversation: Conversation) -> Memo<Vec<Job>> {
    let all = RwSignal::new(Vec::new());
    Effect::new(move || {
        set_if_changed(all, Vec::new());
        if !conversation.live.get() {
            return;
        }
        App::get().stream("job/list", json!({ "request": { "sessionId": conversation.id() } }), move |event| {
            let StreamEvent::Item(item) = event else { return };
            let item = json::parse(item);
            let running = item.list("jobs").iter().filter(|job| job.text("status") == "running");
            set_if_changed(
                all,
                running.map(|job| Job { id: job.string("id"), command: one_line(job.text("label")) }).collect(),
            );
        });
    });
    Memo::new(move |listed: Option<&Vec<Job>>| {
        let (mut jobs, is_idle) = (all.get(), !conversation.running.get());
        jobs.retain(|job| is_idle || listed.is_some_and(|listed| listed.contains(job)));
        jobs
    })
}

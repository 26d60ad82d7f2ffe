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

/// The commands that still run while the agent is idle. During a turn its own steps show them.
pub fn left_running(conversation: Conversation) -> RwSignal<Vec<String>> {
    let commands = RwSignal::new(Vec::new());
    Effect::new(move || {
        set_if_changed(commands, Vec::new());
        if conversation.running.get() || !conversation.live.get() {
            return;
        }
        App::get().stream("job/list", json!({ "request": { "sessionId": conversation.id() } }), move |event| {
            let StreamEvent::Item(item) = event else { return };
            let item = json::parse(item);
            let running = item.list("jobs").iter().filter(|job| job.text("status") == "running");
            set_if_changed(commands, running.map(|job| one_line(job.text("label"))).collect());
        });
    });
    commands
}

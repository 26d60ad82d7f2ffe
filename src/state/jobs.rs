//! The output of a command while it runs.

use leptos::prelude::*;
use serde_json::json;

use super::app::{App, StreamEvent};
use super::conversation::Conversation;
use crate::model::ansi::Terminal;
use crate::model::json::{self, Fields};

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

//! Colours for code, worked out in a worker.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use js_sys::Array;
use wasm_bindgen::JsValue;

use super::worker::{Worker, ask};

/// Other texts get their turn between batches.
const LINES_PER_BATCH: usize = 256;
/// These never start the worker.
const UNCOLOURED: [&str; 8] = ["", "text", "txt", "plain", "plaintext", "output", "log", "mermaid"];

thread_local! {
    static WORKER: RefCell<Worker> = const { Worker::named("margin-highlight") };
    static LAST_JOB: Cell<u32> = const { Cell::new(0) };
}

/// A coloured stretch of one line.
#[derive(Clone)]
pub struct Token {
    /// In bytes from the start of the line.
    pub range: Range<usize>,
    pub class: String,
}

/// The tokens of each line of `text`, or nothing for a language without a grammar.
pub async fn highlight(language_or_path: &str, text: &str) -> Option<Vec<Vec<Token>>> {
    let highlighter = Highlighter::new(language_or_path);
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let mut tokens = Vec::with_capacity(lines.len());
    for batch in lines.chunks(LINES_PER_BATCH) {
        tokens.extend(highlighter.next(&batch.concat()).await?);
    }
    Some(tokens)
}

/// Colours one text a few lines at a time, each in the state that the lines before it left.
pub struct Highlighter {
    job: u32,
    language: String,
    started: Cell<bool>,
}

impl Highlighter {
    pub fn new(language_or_path: &str) -> Self {
        LAST_JOB.set(LAST_JOB.get().wrapping_add(1));
        Self { job: LAST_JOB.get(), language: language_or_path.to_ascii_lowercase(), started: Cell::new(false) }
    }

    /// The tokens of the next whole lines.
    pub async fn next(&self, lines: &str) -> Option<Vec<Vec<Token>>> {
        if UNCOLOURED.contains(&self.language.rsplit('.').next()?) && !self.language.ends_with("cmakelists.txt") {
            return None;
        }
        self.started.set(true);
        let answer = ask(&WORKER, self.question(&lines.into())).await?;
        Some(answer.lines().map(|line| line.split(',').filter_map(token).collect()).collect())
    }

    fn question(&self, lines: &JsValue) -> Array {
        Array::of3(&self.job.into(), &self.language.as_str().into(), lines)
    }
}

impl Drop for Highlighter {
    fn drop(&mut self) {
        if self.started.get() {
            drop(ask(&WORKER, self.question(&JsValue::UNDEFINED)));
        }
    }
}

fn token(entry: &str) -> Option<Token> {
    let mut fields = entry.split(' ');
    let range = fields.next()?.parse().ok()?..fields.next()?.parse().ok()?;
    Some(Token { range, class: ["syntax-", fields.next()?].concat() })
}

//! The worker that colours code. A job is one text, sent a few lines at a time.

mod classes;
mod grammars;

use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;

use syntect::parsing::{ParseState, ScopeStack, ScopeStackOp, SyntaxSet};
use wasm_bindgen::prelude::wasm_bindgen;

/// Longer lines stay plain: they are data or minified code, on which grammars are slow.
const LONGEST_LINE: usize = 2000;

thread_local! {
    static JOBS: RefCell<Vec<Job>> = const { RefCell::new(Vec::new()) };
}

struct Job {
    id: u32,
    grammar: Rc<SyntaxSet>,
    state: ParseState,
    scopes: ScopeStack,
}

/// Colours the next lines of a job: a line of `start end class,` entries, in bytes, for each line of `text`.
/// Gives nothing for an unknown language. Without a text, ends the job.
#[wasm_bindgen]
pub fn answer(id: u32, language: &str, text: Option<String>) -> Option<String> {
    JOBS.with_borrow_mut(|jobs| {
        let known = jobs.iter().position(|job| job.id == id).map(|index| jobs.swap_remove(index));
        let text = text?;
        let mut job = known.or_else(|| Job::new(id, language))?;
        let mut tokens = String::new();
        for line in text.lines() {
            job.colour(line, &mut tokens);
            tokens.push('\n');
        }
        jobs.push(job);
        Some(tokens)
    })
}

impl Job {
    fn new(id: u32, language: &str) -> Option<Self> {
        let grammar = grammars::find(language)?;
        let state = ParseState::new(grammar.syntaxes().first()?);
        Some(Self { id, grammar, state, scopes: ScopeStack::new() })
    }

    fn colour(&mut self, line: &str, tokens: &mut String) {
        if line.len() > LONGEST_LINE {
            return;
        }
        // Patterns cover ASCII only; to them any other character is a letter.
        let ascii: String = line.chars().map(|c| if c.is_ascii() { c } else { 'x' }).chain(['\n']).collect();
        let offsets: Vec<usize> = line.char_indices().map(|(offset, _)| offset).collect();
        let changes = self.state.parse_line(&ascii, &self.grammar).unwrap_or_default();

        let mut runs: Vec<(usize, usize, &str)> = Vec::new();
        let mut start = 0;
        for (position, change) in changes.into_iter().chain([(ascii.len(), ScopeStackOp::Noop)]) {
            let end = offsets.get(position).copied().unwrap_or(line.len());
            if end > start {
                let class = classes::of(self.scopes.as_slice());
                match runs.last_mut() {
                    Some(run) if run.2 == class => {
                        run.1 = end;
                    }
                    _ => runs.push((start, end, class)),
                }
                start = end;
            }
            // A grammar that pops too much only loses colour.
            let _ = self.scopes.apply(&change);
        }
        for (start, end, class) in runs.into_iter().filter(|run| !run.2.is_empty()) {
            let _ = write!(tokens, "{start} {end} {class},");
        }
    }
}

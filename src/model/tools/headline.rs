//! The one line a step shows while closed.

use serde_json::Value;

use super::{Call, Kind, Part, shell::Report};
use crate::model::{
    ansi,
    diff::Counts,
    json::{self, Fields},
    markdown::plain_text,
};

/// Wider than any row.
const LINE_BYTES: usize = 400;
/// Comparing more text than this waits until the step is opened.
const COUNTED_BYTES: usize = 200_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Headline {
    /// The command, pattern or subject. Empty when the target is `path`.
    pub target: String,
    /// The file acted on, and the line to open it at.
    pub path: Option<(String, Option<usize>)>,
    /// Why or where, in the model's words.
    pub aside: String,
    pub changed: Option<Counts>,
    /// Matches, files or sources found.
    pub found: Option<usize>,
    /// To-dos done, and in all.
    pub progress: Option<(usize, usize)>,
    /// The line that best says why the call failed.
    pub cause: String,
}

impl Call {
    pub fn headline(&self) -> Headline {
        let arguments = json::parse(&self.arguments);
        let meta = || self.outcome.as_ref().map(|outcome| json::parse(&outcome.meta.0)).unwrap_or_default();
        let field = |key| one_line(arguments.text(key));
        let mut headline = Headline { cause: self.cause(), ..Headline::default() };
        match self.kind() {
            Kind::Shell => {
                let more = if arguments.text("command").trim().contains('\n') { " …" } else { "" };
                (headline.target, headline.aside) = (field("command") + more, field("description"));
            }
            Kind::Script | Kind::Subagent => headline.target = field("description"),
            Kind::Read | Kind::Edit | Kind::Write => {
                let path = Some(arguments.string("file_path")).filter(|path| !path.is_empty());
                headline.path = path.map(|path| (path, arguments.count("offset")));
                headline.changed = self.changed_lines();
            }
            Kind::Grep | Kind::Glob => {
                headline.target = field("pattern");
                headline.aside = format!("{} {}", field("path"), field("include")).trim().to_owned();
                headline.found = meta().count("total");
            }
            Kind::WebSearch => {
                headline.target = one_line(&arguments.strings("queries").join(" · "));
                headline.found = meta().get("sources").and_then(Value::as_array).map(Vec::len);
            }
            Kind::Todos => {
                let todos = arguments.list("todos");
                let having = |status| todos.iter().filter(move |todo| todo.text("status") == status);
                headline.target = one_line(having("in_progress").next().map_or("", |todo| todo.text("content")));
                headline.progress = Some((having("completed").count(), todos.len()));
            }
            Kind::Present if self.outlasts_folding() => {}
            Kind::Present => headline.target = first_of(&arguments, "files", "path"),
            Kind::Question if self.outlasts_folding() => {}
            Kind::Question => headline.target = plain_text(&first_of(&arguments, "questions", "question")),
            Kind::Plan => headline.target = field("plan").trim_start_matches(['#', ' ']).to_owned(),
            Kind::WebFetch | Kind::Skill | Kind::Other => headline.target = most_telling(&arguments),
        }
        headline
    }

    fn changed_lines(&self) -> Option<Counts> {
        let outcome = self.outcome.as_ref().filter(|outcome| !outcome.is_error && self.kind() != Kind::Read)?;
        if self.arguments.len() + outcome.meta.0.len() > COUNTED_BYTES {
            return None;
        }
        self.parts().iter().find_map(|part| match part {
            Part::Change { diff, .. } => Some(diff.counts()),
            _ => None,
        })
    }

    fn cause(&self) -> String {
        let Some(outcome) = self.outcome.as_ref().filter(|_| self.status().is_failure()) else { return String::new() };
        if let Some(error) = self.error_text() {
            return one_line(error);
        }
        let (output, errors) = Report::read(&outcome.text).streams();
        let streams = [errors, output].map(ansi::plain);
        let opens_with = |word: &str| {
            let mut lines = streams.iter().flat_map(|printed| printed.lines());
            lines.find(|line| line.trim_start().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)))
        };
        let last = || streams.iter().find_map(|printed| printed.trim_end().lines().next_back());
        one_line(["error", "fatal", "fail"].into_iter().find_map(opens_with).or_else(last).unwrap_or_default())
    }
}

/// The first line with something on it, cut to what a row could show.
pub fn one_line(text: &str) -> String {
    let text = text.trim_start();
    let start = text.get(..text.floor_char_boundary(LINE_BYTES)).unwrap_or_default();
    start.lines().next().unwrap_or_default().trim_end().to_owned()
}

/// The sentence being written at the end of a growing text. Reads only that end.
pub fn latest_sentence(text: &str) -> &str {
    let end = text.get(text.ceil_char_boundary(text.len().saturating_sub(LINE_BYTES))..).unwrap_or_default();
    let end = end.trim_end().trim_end_matches(['。', '？', '！']);
    ["\n", ". ", "? ", "。", "？", "！"]
        .iter()
        .fold(end, |end, stop| end.rsplit(stop).next().unwrap_or(end))
        .trim_start()
}

fn first_of(arguments: &Value, list: &str, key: &str) -> String {
    one_line(arguments.list(list).first().map_or("", |item| item.text(key)))
}

/// What a tool we know nothing about is most likely acting on.
fn most_telling(arguments: &Value) -> String {
    let usual = ["description", "url", "file_path", "path", "command", "query", "name", "message"];
    let any = arguments.as_object().into_iter().flat_map(|fields| fields.values()).filter_map(Value::as_str);
    one_line(usual.iter().map(|key| arguments.text(key)).chain(any).find(|text| !text.is_empty()).unwrap_or_default())
}

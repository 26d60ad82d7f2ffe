//! What an opened step shows, top to bottom.

use serde_json::Value;

use super::{Call, Kind, PLAN_SENT_BACK, Status, shell::Report};
use crate::model::{
    ansi,
    diff::Diff,
    json::{self, Fields},
    markdown,
};
use crate::wire::message::Attachment;

const MOST_ROWS: usize = 32;
/// About what fits a row before it wraps.
const ROW_BYTES: usize = 120;

#[derive(Clone, Debug)]
pub enum Part {
    Command(String),
    /// What a tool printed, escape sequences included.
    Output(String),
    ErrorOutput(String),
    Error(String),
    Listing {
        path: String,
        text: String,
        first_line: usize,
    },
    Change {
        path: String,
        diff: Diff,
    },
    Image(Attachment),
    Matches(Vec<FileMatches>),
    Paths(Vec<String>),
    /// How many results the tool left out.
    Omitted(usize),
    Sources(Vec<Source>),
    Todos(Vec<Todo>),
    Presented(Vec<Presented>),
    Answers(Vec<Answered>),
    Markdown(String),
    /// What the user wrote when sending a plan back.
    Feedback(String),
    /// Arguments by name.
    Fields(Vec<(String, String)>),
}

#[derive(Clone, Debug)]
pub struct FileMatches {
    pub path: String,
    pub lines: Vec<(usize, String)>,
}

#[derive(Clone, Debug)]
pub struct Source {
    pub url: String,
    pub title: String,
    pub snippet: String,
}

#[derive(Clone, Debug)]
pub struct Todo {
    pub text: String,
    pub state: TodoState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TodoState {
    Pending,
    Active,
    Done,
}

#[derive(Clone, Debug)]
pub struct Presented {
    pub path: String,
    pub description: String,
}

#[derive(Clone, Debug)]
pub struct Answered {
    pub question: String,
    /// Empty when the question was skipped.
    pub answers: Vec<String>,
}

impl Source {
    /// The host, if this is an address that is safe to link to.
    pub fn host(&self) -> Option<&str> {
        let rest = self.url.strip_prefix("https://").or_else(|| self.url.strip_prefix("http://"))?;
        rest.split(['/', '\\', '?', '#']).next()?.rsplit('@').next()
    }
}

impl Part {
    pub fn text(&self) -> String {
        let lines: Vec<&str> = match self {
            Self::Command(text) | Self::Error(text) | Self::Feedback(text) | Self::Listing { text, .. } => {
                return text.clone();
            }
            Self::Output(text) | Self::ErrorOutput(text) => return ansi::plain(text),
            Self::Markdown(text) => return markdown::plain_text(text),
            Self::Change { diff, .. } => diff.rows().iter().map(|row| &*row.text).collect(),
            Self::Image(_) | Self::Omitted(_) => Vec::new(),
            Self::Matches(files) => files
                .iter()
                .flat_map(|file| [&file.path].into_iter().chain(file.lines.iter().map(|(_, line)| line)))
                .map(String::as_str)
                .collect(),
            Self::Paths(paths) => paths.iter().map(String::as_str).collect(),
            Self::Sources(sources) => sources.iter().flat_map(|source| [&*source.title, &source.snippet]).collect(),
            Self::Todos(todos) => todos.iter().map(|todo| &*todo.text).collect(),
            Self::Presented(files) => files.iter().flat_map(|file| [&*file.path, &file.description]).collect(),
            Self::Answers(all) => {
                all.iter().flat_map(|one| [&one.question].into_iter().chain(&one.answers)).map(String::as_str).collect()
            }
            Self::Fields(fields) => fields.iter().flat_map(|(name, value)| [name.as_str(), value]).collect(),
        };
        lines.join("\n")
    }

    /// The number of lines, if this part is tall enough to start out clipped.
    pub fn excessive_lines(&self) -> Option<usize> {
        if matches!(self, Self::Answers(_) | Self::Presented(_) | Self::Todos(_) | Self::Sources(_)) {
            return None;
        }
        let text = self.text();
        let rows: usize = text.lines().map(|line| 1 + line.len() / ROW_BYTES).sum();
        (rows > MOST_ROWS).then(|| text.lines().count())
    }
}

impl Call {
    pub fn parts(&self) -> Vec<Part> {
        let arguments = json::parse(&self.arguments);
        let success = self.outcome.as_deref().filter(|outcome| !outcome.is_error);
        let meta = success.map(|outcome| json::parse(&outcome.meta.0)).unwrap_or_default();
        let result = success.map_or("", |outcome| &outcome.text);
        let images = success.map_or(&[][..], |outcome| &outcome.images);
        let mut parts = match arguments.as_object() {
            Some(_) if self.kind() == Kind::Read && !images.is_empty() => Vec::new(),
            Some(_) => own_view(self.kind(), &arguments, result, &meta)
                .unwrap_or_else(|| vec![fields(&arguments), Part::Output(result.to_owned())]),
            None => vec![Part::Output(self.arguments.to_string()), Part::Output(result.to_owned())],
        };
        parts.extend(images.iter().cloned().map(Part::Image));
        parts
            .extend(self.error_text().filter(|_| self.status() == Status::Failed).map(|text| Part::Error(text.into())));
        parts.extend(self.feedback().map(|text| Part::Feedback(text.into())));
        parts.retain(|part| match part {
            Part::Output(text) | Part::ErrorOutput(text) | Part::Markdown(text) => !text.is_empty(),
            Part::Fields(fields) => !fields.is_empty(),
            Part::Omitted(count) => *count > 0,
            _ => true,
        });
        parts
    }

    fn feedback(&self) -> Option<&str> {
        self.outcome.as_ref()?.text.strip_prefix(PLAN_SENT_BACK)?.strip_prefix("; their feedback: ")
    }
}

/// `None` when the tool has no view of its own, or the call lacks what that view needs.
fn own_view(kind: Kind, arguments: &Value, result: &str, meta: &Value) -> Option<Vec<Part>> {
    let required = |key| arguments.get(key)?.as_str().map(str::to_owned);
    let omitted = |shown: usize| Part::Omitted(meta.count("total").unwrap_or(0).saturating_sub(shown));
    Some(match kind {
        Kind::Shell => {
            let (output, errors) = Report::read(result).streams();
            vec![Part::Command(required("command")?), Part::Output(output.into()), Part::ErrorOutput(errors.into())]
        }
        Kind::Script => vec![
            Part::Listing { path: "script.ts".into(), text: required("code")?, first_line: 1 },
            Part::Output(result.into()),
        ],
        Kind::Read => {
            let lines: Vec<_> = filled(meta, "lines")?.iter().map(|line| line.text("text")).collect();
            let first_line = meta.count("offset").unwrap_or(1);
            vec![Part::Listing { path: required("file_path")?, text: lines.join("\n"), first_line }]
        }
        Kind::Edit | Kind::Write => {
            let snippet = |hunk: &Value| Diff::between(hunk.text("oldText"), hunk.text("newText")).unnumbered();
            let diff = match filled(meta, "diffs") {
                Some(hunks) => Diff::join(hunks.iter().map(snippet).collect()),
                None if kind == Kind::Edit => {
                    Diff::between(&required("old_string")?, &required("new_string")?).unnumbered()
                }
                None if meta.text("operation") == "update" => return Some(Vec::new()),
                None => Diff::between("", &required("content")?),
            };
            vec![Part::Change { path: required("file_path")?, diff }]
        }
        Kind::Grep => {
            let files: Vec<_> = filled(meta, "files")?.iter().map(file_matches).collect();
            let shown = files.iter().map(|file| file.lines.len()).sum();
            vec![Part::Matches(files), omitted(shown)]
        }
        Kind::Glob => vec![Part::Paths(meta.strings("paths")), omitted(filled(meta, "paths")?.len())],
        Kind::WebSearch => {
            let sources = filled(meta, "sources")?.iter().map(source).collect();
            vec![Part::Markdown(meta.string("answer")), Part::Sources(sources)]
        }
        Kind::WebFetch => {
            let url = meta.get("url")?;
            let page = Source { url: url.as_str()?.into(), title: required("url")?, snippet: String::new() };
            vec![Part::Sources(vec![page]), Part::Output(result.into())]
        }
        Kind::Todos => vec![Part::Todos(filled(arguments, "todos")?.iter().map(Todo::from).collect())],
        Kind::Present if result.is_empty() => return None,
        Kind::Present => {
            let file = |file: &Value| Presented { path: file.string("path"), description: file.string("description") };
            vec![Part::Presented(filled(arguments, "files")?.iter().map(file).collect())]
        }
        Kind::Subagent => vec![Part::Markdown(required("prompt")?)],
        Kind::Plan => vec![Part::Markdown(required("plan")?)],
        Kind::Question => {
            let reply = json::parse(result);
            vec![Part::Answers(filled(arguments, "questions")?.iter().map(|asked| answered(asked, &reply)).collect())]
        }
        Kind::Skill | Kind::Other => return None,
    })
}

fn filled<'a>(value: &'a Value, key: &str) -> Option<&'a [Value]> {
    Some(value.list(key)).filter(|list| !list.is_empty())
}

fn fields(arguments: &Value) -> Part {
    let shown = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let all = arguments.as_object().into_iter().flatten();
    Part::Fields(all.map(|(name, value)| (name.clone(), shown(value))).collect())
}

fn file_matches(file: &Value) -> FileMatches {
    let line = |found: &Value| (found.count("lineNumber").unwrap_or(1), found.string("line"));
    FileMatches { path: file.string("path"), lines: file.list("matches").iter().map(line).collect() }
}

fn source(found: &Value) -> Source {
    let title = if found.text("title").is_empty() { found.string("url") } else { found.string("title") };
    Source { url: found.string("url"), title, snippet: found.string("snippet") }
}

impl From<&Value> for Todo {
    fn from(item: &Value) -> Self {
        let state = match item.text("status") {
            "completed" => TodoState::Done,
            "in_progress" => TodoState::Active,
            _ => TodoState::Pending,
        };
        Self { text: item.string("content"), state }
    }
}

fn answered(asked: &Value, reply: &Value) -> Answered {
    let answer = reply.list("answers").iter().find(|answer| answer.text("id") == asked.text("id"));
    let mut answers = answer.map(|answer| answer.strings("selected")).unwrap_or_default();
    answers.extend(answer.map(|answer| answer.string("custom")).filter(|custom| !custom.is_empty()));
    Answered { question: asked.string("question"), answers }
}

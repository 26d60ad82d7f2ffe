//! A view for each kind of [`Part`].

use leptos::prelude::*;

use super::output::{output, verbatim};
use crate::i18n::{common, steps as text};
use crate::model::tools::{Answered, FileMatches, Part, Presented, Source, Todo, TodoState};
use crate::view::code::{Diff, Listing};
use crate::view::markdown::Markdown;
use crate::view::message::Picture;
use crate::view::ui::{CopyButton, Icon};

pub fn part(part: Part) -> AnyView {
    let (kind, content) = match part {
        Part::Command(line) => ("command", command(line)),
        Part::Output(printed) => ("output", output(&printed)),
        Part::ErrorOutput(printed) => ("output", labelled(text::error_output(), output(&printed))),
        Part::Error(message) => ("error", verbatim(&message)),
        Part::Listing { path, text, first_line } => ("code", view! { <Listing text path first_line /> }.into_any()),
        Part::Change { path, diff } => ("code", view! { <Diff diff path /> }.into_any()),
        Part::Image(image) => ("image", view! { <Picture image /> }.into_any()),
        Part::Matches(files) => ("matches", list(files.into_iter().map(file_matches).collect())),
        Part::Paths(paths) => ("paths", list(paths.into_iter().map(file_link).collect())),
        Part::Omitted(count) => ("remark", view! { <span data-skip>{text::omitted(count)}</span> }.into_any()),
        Part::Sources(sources) => ("sources", list(sources.into_iter().map(source).collect())),
        Part::Todos(todos) => ("todos", list(todos.into_iter().map(todo).collect())),
        Part::Presented(files) => ("presented", list(files.into_iter().map(presented).collect())),
        Part::Answers(answers) => ("answers", list(answers.into_iter().map(answered).collect())),
        Part::Markdown(text) => ("markdown", view! { <Markdown text /> }.into_any()),
        Part::Feedback(words) => ("feedback", labelled(text::your_feedback(), verbatim(&words))),
        Part::Fields(fields) => ("fields", list(fields.into_iter().map(field).collect())),
    };
    view! { <div class="step-part" data-kind=kind>{content}</div> }.into_any()
}

fn list(items: Vec<AnyView>) -> AnyView {
    view! { <ul>{items.into_iter().map(|item| view! { <li>{item}</li> }).collect_view()}</ul> }.into_any()
}

fn labelled(label: &'static str, content: AnyView) -> AnyView {
    view! { <small data-skip>{label}</small> {content} }.into_any()
}

fn command(line: String) -> AnyView {
    let shown = verbatim(&line);
    view! { {shown} <span data-skip><CopyButton text=move |()| line.clone() /></span> }.into_any()
}

fn file_link(path: String) -> AnyView {
    view! { <button type="button" class="step-link" data-path=path.clone()>{path.clone()}</button> }.into_any()
}

fn file_matches(FileMatches { path, lines }: FileMatches) -> AnyView {
    let found = |(number, line): (usize, String)| {
        view! {
            <div class="step-match">
                <button type="button" data-skip data-path=path.clone() data-path-line=number title=text::open_line(number)>
                    {number}
                </button>
                <code>{line}</code>
            </div>
        }
    };
    view! { {file_link(path.clone())} {lines.into_iter().map(found).collect_view()} }.into_any()
}

fn source(source: Source) -> AnyView {
    let host = source.host().map(str::to_owned);
    view! {
        <div>
            <a href=host.is_some().then_some(source.url) target="_blank" rel="noopener noreferrer">{source.title}</a>
            <small data-skip>{host.clone()}</small>
        </div>
        <p>{source.snippet}</p>
    }
    .into_any()
}

pub fn todo(todo: Todo) -> AnyView {
    let (state, icon, label) = match todo.state {
        TodoState::Pending => ("pending", icondata_lu::LuCircle, common::todo_pending()),
        TodoState::Active => ("active", icondata_lu::LuCircleDot, common::todo_active()),
        TodoState::Done => ("done", icondata_lu::LuCircleCheck, common::todo_done()),
    };
    view! { <span role="img" aria-label=label data-state=state><Icon icon /></span> <span>{todo.text}</span> }
        .into_any()
}

fn presented(Presented { path, description }: Presented) -> AnyView {
    view! {
        <button type="button" data-path=path.clone()>
            <Icon icon=icondata_lu::LuFileText />
            <div>{path.clone()}</div>
            <div>{description}</div>
        </button>
    }
    .into_any()
}

fn answered(Answered { question, answers }: Answered) -> AnyView {
    let unanswered = answers.is_empty().then(|| view! { <small data-skip>{text::no_answer()}</small> });
    let answers = answers.into_iter().map(|answer| view! { <div>{answer}</div> }).collect_view();
    view! { <p>{question}</p> {answers} {unanswered} }.into_any()
}

fn field((name, value): (String, String)) -> AnyView {
    view! { <div>{name}</div> {verbatim(&value)} }.into_any()
}

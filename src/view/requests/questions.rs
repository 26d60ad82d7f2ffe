use leptos::prelude::*;

use super::card::{Card, Key, button, text_box};
use crate::browser::dom;
use crate::i18n::{common, requests as text};
use crate::model::requests::{self, Advance, Choice, Form, Question};
use crate::state::requests::Answering;
use crate::view::markdown::Markdown;
use crate::view::ui::{IconButton, keyed};

#[derive(Clone, Copy)]
struct Asking {
    answering: Answering,
    questions: StoredValue<Vec<Question>>,
    /// Set by trying to go on without an answer.
    is_reminded: RwSignal<bool>,
}

impl Asking {
    fn pick(self, choice: usize) {
        self.answering.change(&mut |form| form.pick(&self.questions.read_value(), choice));
    }

    fn step(self, action: fn(&mut Form, &[Question]) -> Advance) {
        let mut advance = Advance::Stayed;
        self.answering.change(&mut |form| advance = action(form, &self.questions.read_value()));
        self.is_reminded.set(advance == Advance::Stayed);
        match advance {
            Advance::Stayed => {}
            // The page that holds focus is about to go, so the card keeps it until the next page is there.
            Advance::Turned => dom::find_in_page(".request").iter().for_each(dom::focus),
            Advance::Finished(outcome) => self.answering.submit(outcome),
        }
    }
}

pub fn questions(event_id: &str, questions: Vec<Question>, behind: Signal<usize>) -> AnyView {
    let (answering, pages) = (Answering::new(event_id, Form::new(&questions)), questions.len());
    let asking = Asking { answering, questions: StoredValue::new(questions), is_reminded: RwSignal::default() };
    let current = Memo::new(move |_| answering.form.read().page());
    let on_key = Callback::new(move |key| {
        match key {
            Key::Confirm => asking.step(Form::confirm),
            Key::Choice(choice) => {
                asking.pick(choice);
                dom::find_in_page(&format!(".request input[value='{choice}']")).inspect(|input| _ = input.focus());
            }
            Key::Escape => return false,
        }
        true
    });
    let title = Signal::derive(move || {
        let header = asking.questions.read_value().get(current.get()).map(|question| question.header.clone());
        header.filter(|header| !header.is_empty()).unwrap_or_else(|| common::question().into())
    });
    let dismiss = move |_| answering.decide(requests::dismissed());
    let corner = view! {
        <span>{move || (pages > 1).then(|| text::page(current.get() + 1, pages))}</span>
        <IconButton icon=icondata_lu::LuX label=common::dismiss() on:click=dismiss />
    };
    let content = keyed(move || vec![current.get().to_string().into()], move |_| page(asking, current.get()));
    Card {
        answering,
        icon: icondata_lu::LuMessageCircleQuestion,
        title,
        behind,
        on_key,
        corner: corner.into_any(),
        content,
    }
    .view()
}

fn page(asking: Asking, index: usize) -> AnyView {
    let Asking { answering, questions, is_reminded } = asking;
    let Some(question) = questions.read_value().get(index).cloned() else { return ().into_any() };
    Effect::new(|| _ = dom::find_in_page(".request:focus").map(|_| super::focus()));
    let hint = if question.choices.is_empty() { text::answer_hint() } else { text::other_hint() };
    let forward = if index + 1 < questions.read_value().len() { text::next() } else { text::submit() };
    let action = move |action: fn(&mut Form, &[Question]) -> Advance| Callback::new(move |()| asking.step(action));
    let reminder = move || {
        let is_due = is_reminded.get() && !answering.form.read().has_answer();
        is_due.then(|| view! { <p class="request-remark" role="alert">{text::answer_needed()}</p> })
    };
    let choices =
        question.choices.into_iter().enumerate().map(|(index, one)| choice(asking, index, one, question.multiple));
    view! {
        <div class="request-content">
            <fieldset class="request-question">
                <legend><Markdown text=question.text /> {question.multiple.then(|| view! { <small>{text::choose_any()}</small> })}</legend>
                {(!question.detail.is_empty()).then(|| view! { <Markdown text=question.detail /> })}
                {choices.collect_view()}
            </fieldset>
        </div>
        <div class="request-actions">
            {text_box(answering, questions, text::answer(), hint)}
            {(index > 0).then(|| button(text::back(), Some("quiet"), false, action(|form, _| form.back())))}
            {button(text::skip(), Some("quiet"), false, action(Form::skip))}
            {button(forward, Some("primary"), false, action(Form::confirm))}
        </div>
        {reminder}
    }
    .into_any()
}

fn choice(asking: Asking, index: usize, choice: Choice, multiple: bool) -> AnyView {
    view! {
        <label class="request-choice">
            <input
                type=if multiple { "checkbox" } else { "radio" }
                name="request-choice"
                value=index
                prop:checked=move || asking.answering.form.read().is_picked(index)
                on:change=move |_| asking.pick(index)
            />
            <span>{choice.label} " " {choice.recommended.then(|| view! { <em>{text::recommended()}</em> })}</span>
            <kbd aria-hidden="true">{(index < 9).then_some(index + 1)}</kbd>
            {(!choice.description.is_empty()).then(|| view! { <small><Markdown text=choice.description /></small> })}
        </label>
    }
    .into_any()
}

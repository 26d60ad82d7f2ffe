//! What every card has: a frame that gives focus back, buttons that act once, and a text box.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{FocusEvent, HtmlElement, KeyboardEvent, MouseEvent};

use crate::browser::{dom, ime, keystroke};
use crate::i18n::{failure, requests as text};
use crate::model::keys::Command;
use crate::model::requests::Question;
use crate::state::composer::Draft;
use crate::state::requests::Answering;
use crate::view::keys::Keys;
use crate::view::ui::Icon;

/// An unmodified key pressed inside a card.
pub enum Key {
    /// Enter in the text box or on a choice.
    Confirm,
    Escape,
    /// A digit outside the text box, counted from 0.
    Choice(usize),
}

pub struct Card {
    pub answering: Answering,
    pub icon: icondata_core::Icon,
    pub title: Signal<String>,
    /// How many requests wait behind this one.
    pub behind: Signal<usize>,
    /// Says whether it acted on the key. An Escape that it leaves alone leaves the card.
    pub on_key: Callback<Key, bool>,
    pub corner: AnyView,
    pub content: AnyView,
}

impl Card {
    pub fn view(self) -> AnyView {
        let Self { answering, icon, title, behind, on_key, corner, content } = self;
        let focus = FocusReturn::new();
        let keydown = move |event: KeyboardEvent| {
            let modified = event.shift_key() || event.ctrl_key() || event.meta_key() || event.alt_key();
            if modified || ime::is_composing(&event) {
                return;
            }
            let (name, within) = (event.key(), |selector| dom::target_within(&event, selector).is_some());
            let key = match (name.as_str(), name.parse::<usize>()) {
                // A held key must not run on through page after page, or press a button it finds focused.
                ("Enter" | "Escape", _) if event.repeat() => return event.prevent_default(),
                ("Enter", _) if within("input") || within("textarea") && keystroke::confirms_text(&event) => {
                    Key::Confirm
                }
                ("Escape", _) => Key::Escape,
                (_, Ok(digit @ 1..=9)) if !within("textarea") => Key::Choice(digit - 1),
                _ => return,
            };
            event.prevent_default();
            if !on_key.run(key) && name == "Escape" {
                focus.give_back();
            }
        };
        let problem = move || {
            answering.failure.get().map(|cause| view! { <p class="alert" role="alert">{failure::describe(&cause)}</p> })
        };
        view! {
            <section
                class="request"
                tabindex="-1"
                aria-labelledby="request-title"
                aria-busy=move || answering.is_sending.get().to_string()
                on:keydown=keydown
                on:focusin=move |event| focus.entered(&event)
                on:focusout=move |event| focus.left(&event)
            >
                <div class="request-title">
                    <Icon icon />
                    <h2 id="request-title">{title}</h2>
                    <span>{move || (behind.get() > 0).then(|| text::more_waiting(behind.get()))}</span>
                    <span class="request-keys"><Keys command=Command::GoToRequest /></span>
                    {corner}
                </div>
                {content}
                {problem}
            </section>
        }
        .into_any()
    }
}

/// Remembers where focus came from, and returns it there when the card goes.
#[derive(Clone, Copy)]
struct FocusReturn {
    /// `Some` while focus is in the card.
    origin: StoredValue<Option<Option<HtmlElement>>, LocalStorage>,
    draft: Draft,
}

impl FocusReturn {
    fn new() -> Self {
        let this = Self { origin: StoredValue::new_local(None), draft: Draft::get() };
        on_cleanup(move || {
            let is_elsewhere =
                dom::focused().is_some_and(|focused| focused.matches("body, .request, .request *") != Ok(true));
            if !is_elsewhere && this.origin.try_with_value(Option::is_some) == Some(true) {
                this.give_back();
            }
        });
        this
    }

    fn outside(event: &FocusEvent) -> Option<HtmlElement> {
        let other: HtmlElement = event.related_target()?.dyn_into().ok()?;
        dom::closest(&other, ".request").is_none().then_some(other)
    }

    fn entered(self, event: &FocusEvent) {
        self.origin.try_update_value(|origin| _ = origin.get_or_insert_with(|| Self::outside(event)));
    }

    fn left(self, event: &FocusEvent) {
        if Self::outside(event).is_some() {
            self.origin.try_set_value(None);
        }
    }

    fn give_back(self) {
        match self.origin.try_get_value().flatten().flatten().filter(|origin| origin.is_connected()) {
            Some(origin) => dom::focus(&origin),
            None => self.draft.focus(),
        }
    }
}

/// `kind` is that of `.button`. `is_start` marks where the keyboard enters the card.
pub fn button(label: &'static str, kind: Option<&'static str>, is_start: bool, act: Callback<()>) -> AnyView {
    // The second half of a double click would land on whatever request came next.
    let click = move |event: MouseEvent| {
        if event.detail() < 2 {
            act.run(());
        }
    };
    view! { <button type="button" class="button" data-kind=kind data-start=is_start on:click=click>{label}</button> }
        .into_any()
}

pub fn text_box(
    answering: Answering,
    questions: StoredValue<Vec<Question>>,
    label: &'static str,
    hint: &'static str,
) -> AnyView {
    let write =
        move |event| answering.change(&mut |form| form.write(&questions.read_value(), event_target_value(&event)));
    view! {
        <textarea
            class="field"
            rows="1"
            aria-label=label
            placeholder=hint
            readonly=move || answering.is_sending.get()
            prop:value=move || answering.form.read().text().to_owned()
            on:input=write
        ></textarea>
    }
    .into_any()
}

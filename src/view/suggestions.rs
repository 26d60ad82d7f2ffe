//! The list that `/` and `@` open. Focus stays in the text box.

use leptos::attr::any_attribute::{AnyAttribute, IntoAnyAttribute};
use leptos::html;
use leptos::prelude::*;

use crate::browser::{dom, textarea};
use crate::i18n::{common, composer as text};
use crate::model::composer::completion::Suggestion;
use crate::model::composer::keys::MenuKey;
use crate::model::documents::path;
use crate::model::mentions;
use crate::model::typed::Typed;
use crate::state::composer::Completion;
use crate::view::ui::Icon;

const LIST_ID: &str = "suggestions";

fn option_id(index: usize) -> String {
    format!("{LIST_ID}-{index}")
}

/// Joins a text box to its suggestions.
#[derive(Clone, Copy)]
pub struct Picking {
    area: NodeRef<html::Textarea>,
    typed: RwSignal<Typed>,
    completion: Completion,
    pub is_open: Memo<bool>,
    /// What Enter does when there is nothing left to complete.
    send: Callback<()>,
    /// A key that came before the suggestions did, and whether it may send.
    early: StoredValue<Option<bool>>,
}

impl Picking {
    pub fn start(
        area: NodeRef<html::Textarea>,
        typed: RwSignal<Typed>,
        completion: Completion,
        send: Callback<()>,
    ) -> Self {
        let is_open = Memo::new(move |_| completion.is_open());
        let picking = Self { area, typed, completion, is_open, send, early: StoredValue::default() };
        Effect::new(move || {
            if !completion.searching.get()
                && let Some(may_send) = picking.early.try_update_value(Option::take).flatten()
            {
                untrack(|| picking.pick(may_send));
            }
        });
        picking
    }

    /// The attributes and listeners that the text box needs, its `input` listener among them.
    pub fn attributes(self) -> AnyAttribute {
        let Self { completion, is_open, .. } = self;
        let highlighted = move || {
            let index = completion.highlighted.get();
            (is_open.get() && index < completion.suggestions.read().len()).then(|| option_id(index))
        };
        let on_input = move |event| {
            self.typed.write().text = event_target_value(&event);
            self.early.set_value(None);
            self.follow_caret();
        };
        let on_caret_moved = move || {
            if completion.trigger.read_untracked().is_some() {
                self.follow_caret();
            }
        };
        view! {
            <{..}
                aria-autocomplete="list"
                aria-controls=move || is_open.get().then_some(LIST_ID)
                aria-activedescendant=highlighted
                on:input=on_input
                on:keyup=move |_| on_caret_moved()
                on:click=move |_| on_caret_moved()
                on:blur=move |_| completion.close()
            />
        }
        .into_any_attr()
    }

    pub fn press(self, key: MenuKey, is_repeat: bool) {
        match key {
            MenuKey::Highlight(direction) => self.completion.move_highlight(direction),
            MenuKey::Pick { .. } if is_repeat => {}
            MenuKey::Pick { may_send } => self.pick(may_send),
            MenuKey::Close => self.completion.dismiss(),
        }
    }

    fn follow_caret(self) {
        let Some(area) = self.area.get_untracked() else { return };
        let text = &self.typed.read_untracked().text;
        self.completion.follow(textarea::caret(&area, text).and_then(|caret| text.get(..caret)));
    }

    fn pick(self, may_send: bool) {
        let Self { typed, completion, .. } = self;
        let (Some(area), Some(trigger)) = (self.area.get_untracked(), completion.trigger.get_untracked()) else {
            return;
        };
        if completion.searching.get_untracked() {
            return self.early.set_value(Some(may_send));
        }
        let send = || {
            completion.follow(None);
            self.send.run(());
        };
        let Some(chosen) = completion.suggestions.read_untracked().get(completion.highlighted.get_untracked()).cloned()
        else {
            return if may_send {
                send()
            };
        };
        let before = typed.read_untracked().text.clone();
        let caret = textarea::caret(&area, &before).unwrap_or(before.len());
        let (mut inserted, sends) = match &chosen {
            Suggestion::Command(command) => {
                let is_whole = command.input.is_none() || command.name == trigger.query;
                (format!("/{} ", command.name), may_send && is_whole && caret == before.len())
            }
            Suggestion::Skill(skill) => (format!("/{} ", skill.name), false),
            Suggestion::File(file) if file.is_directory() => {
                (mentions::of_path(&format!("{}/", file.path), false), false)
            }
            Suggestion::File(file) => (mentions::of_path(&file.path, true) + " ", false),
            Suggestion::Conversation(found) => (typed.write().fold_mention(&found.label, &found.mention) + " ", false),
        };
        // DSH tells the model that a mention is a word of its own.
        if before
            .get(..trigger.start)
            .is_some_and(|lead| lead.ends_with(|last: char| !last.is_whitespace() && last != '('))
        {
            inserted.insert(0, ' ');
        }
        textarea::select(&area, &before, trigger.start..caret);
        textarea::insert(&area, if sends { inserted.trim_end() } else { &inserted });
        if sends {
            send();
        }
    }
}

#[component]
pub fn Suggestions(picking: Picking) -> impl IntoView {
    move || picking.is_open.get().then(|| list(picking))
}

fn list(picking: Picking) -> AnyView {
    let completion = picking.completion;
    let list = NodeRef::<html::Div>::new();
    Effect::new(move || {
        completion.suggestions.track();
        let selector = format!("#{}", option_id(completion.highlighted.get()));
        let Some(list) = list.get() else { return };
        dom::scroll_into_view(&list);
        dom::find(&list, &selector).inspect(|option| dom::scroll_into_view(option));
    });
    let options = move || {
        let suggestions = completion.suggestions.read();
        if suggestions.is_empty() {
            return view! { <div role="option" aria-disabled="true" aria-selected="false">{common::searching()}</div> }
                .into_any();
        }
        suggestions
            .iter()
            .enumerate()
            .map(|(index, suggestion)| option(picking, index, suggestion))
            .collect::<Vec<_>>()
            .into_any()
    };
    view! {
        <div
            node_ref=list
            id=LIST_ID
            class="suggestions"
            role="listbox"
            tabindex="0"
            aria-label=text::suggestions()
            on:mousedown=|event| event.prevent_default()
        >
            {options}
        </div>
    }
    .into_any()
}

fn option(picking: Picking, index: usize, suggestion: &Suggestion) -> AnyView {
    let (icon, name, detail, aside) = match suggestion {
        Suggestion::Command(command) => {
            let hint = command.input.as_ref().map_or("", |input| &input.hint);
            (None, format!("/{}", command.name), &*command.description, hint)
        }
        Suggestion::Skill(skill) => (None, format!("/{}", skill.name), &*skill.description, common::skill()),
        Suggestion::File(file) => {
            let icon = if file.is_directory() { icondata_lu::LuFolder } else { icondata_lu::LuFile };
            (Some(icon), path::name(&file.path).to_owned(), path::folder(&file.path), "")
        }
        Suggestion::Conversation(found) => {
            (Some(icondata_lu::LuMessageSquare), found.label.clone(), "", text::conversation())
        }
    };
    let highlighted = picking.completion.highlighted;
    let highlight = move || {
        if highlighted.get_untracked() != index {
            highlighted.set(index);
        }
    };
    view! {
        <div
            id=option_id(index)
            role="option"
            aria-selected=move || (highlighted.get() == index).to_string()
            on:mousemove=move |_| highlight()
            on:click=move |_| {
                highlight();
                picking.pick(true);
            }
        >
            {icon.map(|icon| view! { <Icon icon /> })}
            <b>{name}</b>
            <span>{detail.to_owned()}</span>
            <small>{aside.to_owned()}</small>
        </div>
    }
    .into_any()
}

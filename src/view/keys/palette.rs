//! One box to go to any conversation or run any command.

use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, KeyboardEvent};

use super::caps::first_keys;
use super::commands;
use crate::browser::{dom, keystroke, selection};
use crate::i18n::{keyboard as text, sidebar};
use crate::model::find::comparable;
use crate::model::keys::{Command, Entry};
use crate::model::palette::rank;
use crate::state::app::App;
use crate::state::sessions;
use crate::state::viewport::set_if_changed;
use crate::view::ui::{Dialog, Icon};

const RECENT_CONVERSATIONS: usize = 5;
const MOST_CONVERSATIONS: usize = 30;

#[derive(Clone, PartialEq)]
enum Choice {
    Conversation { id: String, title: String },
    Command(Command),
}

/// What there is to choose from when the palette opens, and the names that typing is matched against.
fn choices() -> (Vec<Choice>, Vec<String>) {
    let app = App::get();
    let (directory, open) = (app.directory.read(), app.open.get().map(|open| open.id()));
    let mut rows = directory.recent();
    rows.retain(|row| Some(&row.session_id) != open.as_ref() && (!row.blank || row.title().is_some()));
    let (archived, in_use): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| directory.is_archived(&row.session_id));
    let conversations = in_use.into_iter().chain(archived).map(|row| {
        let title = sessions::title(&row.session_id);
        (Choice::Conversation { id: row.session_id.clone(), title: title.clone() }, comparable(&title))
    });
    let commands = Entry::all().filter(|entry| entry.in_palette() && commands::is_available(entry)).map(|entry| {
        let [english, chinese] = text::command_names(entry.command);
        (Choice::Command(entry.command), comparable(&[text::command(entry.command), english, chinese].join(" ")))
    });
    conversations.chain(commands).unzip()
}

/// The best fit comes first, and the rest of its kind with it.
fn fitting(typed: &str, choices: &[Choice], names: &[String]) -> Vec<Choice> {
    let is_command = |choice: &&Choice| matches!(choice, Choice::Command(_));
    let ranked: Vec<_> = rank(typed, names).into_iter().filter_map(|position| choices.get(position)).collect();
    let commands_lead = ranked.first().is_some_and(is_command);
    let (commands, mut conversations): (Vec<_>, Vec<_>) = ranked.into_iter().partition(is_command);
    conversations.truncate(if typed.trim().is_empty() { RECENT_CONVERSATIONS } else { MOST_CONVERSATIONS });
    let groups = if commands_lead { [commands, conversations] } else { [conversations, commands] };
    groups.into_iter().flatten().cloned().collect()
}

pub(super) fn palette(on_close: Callback<()>) -> AnyView {
    let (choices, names) = choices();
    let (typed, highlighted) = (RwSignal::new(String::new()), RwSignal::new(0));
    let shown = Memo::new(move |_| fitting(&typed.read(), &choices, &names));
    let input = NodeRef::<html::Input>::new();
    let selected_text = StoredValue::new_local(selection::get());
    let choose = move |index: usize| {
        let Some(choice) = shown.read_untracked().get(index).cloned() else { return };
        // The command must find the focus and the selection as the palette found them.
        let dialog = input.get_untracked().and_then(|input| dom::closest(&input, "dialog"));
        dialog.inspect(|dialog| dialog.unchecked_ref::<HtmlDialogElement>().close());
        selected_text.get_value().inspect(|range| selection::set(Some(range)));
        on_close.run(());
        match choice {
            Choice::Conversation { id, .. } => sessions::open(&id),
            Choice::Command(command) => drop(commands::run(command, false)),
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let (at, count) = (highlighted.get_untracked(), shown.read_untracked().len().max(1));
        let go = |index: usize| {
            highlighted.set(index % count);
            dom::find_in_page(&format!("#{}", option_id(index % count)))
                .inspect(|option| dom::scroll_into_view(option));
        };
        let stroke = keystroke::read(&event);
        match stroke.key.as_str() {
            _ if Command::Palette.chords().iter().any(|chord| chord.matches(&stroke, keystroke::platform())) => {
                on_close.run(())
            }
            _ if !keystroke::is_plain(&event) => return,
            "ArrowDown" => go(at + 1),
            "ArrowUp" => go(at + count - 1),
            "Enter" => choose(at),
            _ => return,
        }
        event.prevent_default();
    };
    let list = move || {
        let (shown, mut next_index) = (shown.get(), 0..);
        let kinds = shown.chunk_by(|one, other| std::mem::discriminant(one) == std::mem::discriminant(other));
        let groups = kinds.map(|choices| {
            let heading = if matches!(choices, [Choice::Command(_), ..]) { text::commands() } else { text::conversations() };
            let options = choices.iter().zip(&mut next_index).map(|(choice, index)| {
                view! {
                    <div
                        role="option"
                        id=option_id(index)
                        aria-selected=move || (highlighted.get() == index).to_string()
                        on:pointermove=move |_| set_if_changed(highlighted, index)
                        on:click=move |_| choose(index)
                    >
                        {describe(choice)}
                    </div>
                }
            });
            let options = options.collect_view();
            view! { <div role="group" aria-label=heading><div class="palette-heading" aria-hidden="true">{heading}</div>{options}</div> }
        });
        groups.collect_view()
    };
    let is_empty = move || shown.read().is_empty();
    view! {
        <Dialog title=text::command(Command::Palette) class="palette" on_close>
            <div class="palette-query">
                <Icon icon=icondata_lu::LuSearch />
                <input
                    node_ref=input
                    autofocus
                    role="combobox"
                    autocomplete="off"
                    spellcheck="false"
                    aria-label=text::palette_prompt()
                    placeholder=text::palette_prompt()
                    aria-controls="palette-list"
                    aria-expanded=move || (!is_empty()).to_string()
                    aria-activedescendant=move || (!is_empty()).then(|| option_id(highlighted.get()))
                    on:keydown=on_key
                    on:input=move |event| {
                        typed.set(event_target_value(&event));
                        highlighted.set(0);
                        dom::find_in_page("#palette-list").inspect(|list| list.set_scroll_top(0));
                    }
                />
            </div>
            <div
                id="palette-list"
                role="listbox"
                tabindex="-1"
                aria-label=text::command(Command::Palette)
                hidden=is_empty
                on:mousedown=|event| event.prevent_default()
            >
                {list}
            </div>
            {move || is_empty().then(|| view! { <p class="palette-empty">{text::nothing_fits()}</p> })}
        </Dialog>
    }
    .into_any()
}

fn option_id(index: usize) -> String {
    format!("palette-{index}")
}

fn describe(choice: &Choice) -> AnyView {
    match choice {
        Choice::Command(command) => {
            view! { <span>{text::command(*command)}</span> {first_keys(&[*command])} }.into_any()
        }
        Choice::Conversation { id, title } => {
            let directory = App::get().directory.read_untracked();
            let place = if directory.is_archived(id) {
                Some(sidebar::archived().into())
            } else {
                directory.place_of(id).map(|place| place.title)
            };
            view! { <span>{title.clone()}</span> <small>{place}</small> }.into_any()
        }
    }
}

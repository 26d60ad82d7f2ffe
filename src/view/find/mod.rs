//! The find bar.

mod marks;

use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, InputEvent, KeyboardEvent};

use super::ui::{Icon, IconButton};
use crate::browser::{dom, geometry, keystroke, selection};
use crate::i18n::{common, failure, keyboard as text};
use crate::model::browse::Direction;
use crate::model::keys::Command;
use crate::state::conversation::Conversation;
use crate::state::find::Find;

#[component]
pub fn FindButton() -> impl IntoView {
    let find = Find::get();
    view! { <IconButton icon=icondata_lu::LuSearch label=text::open_find() on:click=move |_| find.open.set(true) /> }
}

#[component]
pub fn FindBar() -> impl IntoView {
    let find = Find::get();
    let is_open = Memo::new(move |_| find.open.get());
    move || is_open.get().then(|| untrack(|| bar(find)))
}

fn bar(find: Find) -> AnyView {
    let conversation = Conversation::get();
    find.run();
    marks::paint_matches(find);
    let input = NodeRef::<html::Input>::new();
    Effect::new(move || {
        if let Some(input) = input.get().filter(|_| find.open.get()) {
            dom::focus(&input);
            input.select();
        }
    });
    let came_from = StoredValue::new_local(dom::focused());
    // Leaves the reader on the match, selected, so that it can be copied or noted and browsing goes on from there.
    let close = move || {
        let viewport = conversation.viewport;
        let range = marks::current_range(find, viewport).filter(|range| geometry::visible_part(range).is_some());
        let holder =
            range.as_ref().and_then(|range| dom::closest(&range.start_container().ok()?, "article, .transcript"));
        holder.or(came_from.get_value()).inspect(dom::focus);
        range.inspect(|range| selection::set(Some(range)));
        find.open.set(false);
    };
    let on_key = move |event: KeyboardEvent| {
        match event.key().as_str() {
            _ if !keystroke::is_plain(&event) => return,
            "Escape" => close(),
            "Enter" if dom::target_within(&event, "input").is_some() => {
                find.step(if event.shift_key() { Direction::Back } else { Direction::Forward })
            }
            _ => return,
        }
        event.prevent_default();
    };
    // Half-typed pinyin is not searched for.
    let on_input = move |event: Event| {
        let query = event_target_value(&event);
        if !event.dyn_ref().is_some_and(InputEvent::is_composing) && query != find.query.get_untracked() {
            find.set_query(query);
        }
    };
    let is_searching = Memo::new(move |_| find.is_loading.get() || !find.tally.get().is_settled);
    let count = move || {
        let tally = find.tally.get();
        match tally.position {
            Some(position) => text::match_count(position + 1, tally.total),
            None if find.query.read().is_empty() => String::new(),
            None if is_searching.get() => common::searching().into(),
            None => text::no_matches().into(),
        }
    };
    let stepper = move |icon, command, direction| {
        view! { <IconButton icon label=text::command(command) on:click=move |_| find.step(direction) /> }
    };
    let progress = move || {
        view! {
            <label class="find-progress">
                {text::loading_history()}
                <progress max="100" value=move || (conversation.loaded_fraction() * 100.0) as u32></progress>
            </label>
        }
    };
    let problem = move |cause| {
        view! {
            <div class="alert" role="alert">
                <span>{text::partly_searched(&failure::describe(&cause))}</span>
                <button type="button" class="button" on:click=move |_| find.load_history()>{common::retry()}</button>
            </div>
        }
    };
    view! {
        <div class="find" role="search" on:keydown=on_key>
            <div class="find-row">
                <Icon icon=icondata_lu::LuSearch />
                <input
                    node_ref=input
                    type="search"
                    autocomplete="off"
                    spellcheck="false"
                    aria-label=text::find()
                    placeholder=text::find()
                    value=find.query.get()
                    on:input=on_input
                    on:compositionend=move |event| on_input(event.into())
                />
                <span class="find-count" aria-live="polite" aria-busy=move || is_searching.get().to_string()>{count}</span>
                {stepper(icondata_lu::LuChevronUp, Command::PreviousMatch, Direction::Back)}
                {stepper(icondata_lu::LuChevronDown, Command::NextMatch, Direction::Forward)}
                <IconButton icon=icondata_lu::LuX label=text::close_find() on:click=move |_| close() />
            </div>
            {move || find.is_loading.get().then(progress)}
            {move || find.failure.get().map(problem)}
        </div>
    }
    .into_any()
}

//! Every turn with its previews. Only the rows in view are drawn.

use leptos::html;
use leptos::prelude::*;
use web_sys::{KeyboardEvent, MouseEvent};

use super::{Opened, Outline};
use crate::browser::{dom, keystroke};
use crate::i18n::keyboard as text;
use crate::model::markdown::plain_text;
use crate::model::outline::{rows_in_view, typed_part};
use crate::state::conversation::Conversation;
use crate::state::reading_position::link_to;
use crate::state::viewport::set_if_changed;

const ROW_HEIGHT: i32 = 48;
/// The panel's greatest height in its style sheet.
const MOST_HEIGHT: i32 = 480;
const PAGE: usize = 8;

fn pixels(rows: usize) -> i32 {
    rows as i32 * ROW_HEIGHT
}

pub(super) fn panel(outline: Outline, count: Memo<usize>) -> AnyView {
    let conversation = Conversation::get();
    let list = NodeRef::<html::Div>::new();
    let top = RwSignal::new(0);
    let came_from = StoredValue::new_local(dom::focused());
    Effect::new(move || {
        list.get().filter(|_| outline.opened.get() == Some(Opened::WithFocus)).inspect(|list| dom::focus(list));
    });
    Effect::new(move || {
        let (Some(list), row) = (list.get(), pixels(outline.highlighted.get())) else { return };
        let (shown, height) = (list.scroll_top(), list.client_height());
        if row + ROW_HEIGHT <= shown - ROW_HEIGHT || row >= shown + height + ROW_HEIGHT {
            list.set_scroll_top(row - (height - ROW_HEIGHT) / 2);
        } else if list.matches(":hover:not(:focus-visible)") == Ok(false) {
            list.set_scroll_top(shown.min(row).max(row + ROW_HEIGHT - height));
        }
        top.set(list.scroll_top());
    });
    let on_key = move |event: KeyboardEvent| {
        let (at, last) = (outline.highlighted.get_untracked(), count.get_untracked().saturating_sub(1));
        let go = |index: usize| outline.highlighted.set(index.min(last));
        match event.key().as_str() {
            _ if !keystroke::is_plain(&event) => return,
            "ArrowUp" => go(at.saturating_sub(1)),
            "ArrowDown" => go(at + 1),
            "PageUp" => go(at.saturating_sub(PAGE)),
            "PageDown" => go(at + PAGE),
            "Home" => go(0),
            "End" => go(last),
            "Enter" | " " => choose(outline, at),
            "Escape" => {
                came_from.get_value().inspect(dom::focus);
                outline.opened.set(None);
            }
            _ => return,
        }
        event.prevent_default();
    };
    let rows = Memo::new(move |_| rows_in_view(count.get(), ROW_HEIGHT.into(), top.get().into(), MOST_HEIGHT.into()));
    let highlighted_id =
        move || Some(outline.highlighted.get()).filter(|index| rows.read().contains(index)).map(row_id);
    view! {
        <div class="outline-panel">
            <p>{move || text::turns(count.get())}</p>
            <div
                node_ref=list
                role="listbox"
                tabindex="0"
                aria-label=text::outline()
                aria-activedescendant=highlighted_id
                on:scroll=move |event| top.set(event_target::<web_sys::Element>(&event).scroll_top())
                on:keydown=on_key
            >
                <div style:height=move || format!("{}px", pixels(count.get()))>
                    <For each=move || rows.get() key=|index| *index children=move |index| row(outline, conversation, count, index) />
                </div>
            </div>
        </div>
    }
    .into_any()
}

fn choose(outline: Outline, index: usize) {
    outline.jump(index);
    outline.opened.set(None);
}

fn row_id(index: usize) -> String {
    format!("outline-{index}")
}

/// A link, so that it can be copied or opened in a new tab.
fn row(outline: Outline, conversation: Conversation, count: Memo<usize>, index: usize) -> impl IntoView {
    let turn = move || outline.turns.read().get(index).cloned().unwrap_or_default();
    let click = move |event: MouseEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
            event.prevent_default();
            choose(outline, index);
        }
    };
    let prompt = move || {
        Some(typed_part(&turn().prompt).to_owned())
            .filter(|prompt| !prompt.is_empty())
            .unwrap_or_else(|| text::no_prompt().into())
    };
    // A preview is one line, so a code fence at its start would swallow all of it.
    let response = move || plain_text(turn().response.trim_start_matches('`'));
    let mark = move || {
        let notes = outline.notes_in(&(index..index + 1));
        (notes != 0).then(
            || view! { <span class="outline-notes" role="img" aria-label=text::pending_notes(notes)>{notes}</span> },
        )
    };
    view! {
        <a
            role="option"
            tabindex="-1"
            id=row_id(index)
            href=move || link_to(conversation, turn().seq)
            style:top=format!("{}px", pixels(index))
            aria-posinset=index + 1
            aria-setsize=move || count.get()
            aria-selected=move || (outline.highlighted.get() == index).to_string()
            aria-current=move || (outline.current.get() == index).then_some("true")
            on:pointermove=move |_| set_if_changed(outline.highlighted, index)
            on:click=click
        >
            <span class="outline-number">{index + 1}</span>
            <span>{prompt}</span>
            {mark}
            <small>{response}</small>
        </a>
    }
}

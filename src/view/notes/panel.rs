//! The composer's `N notes` button and the list it opens.

use gloo_timers::callback::Timeout;
use leptos::html;
use leptos::prelude::*;
use web_sys::{HtmlElement, KeyboardEvent, MouseEvent, PointerEvent};

use super::{entry, floating};
use crate::browser::{dom, geometry, ime, listen_capturing};
use crate::i18n::{common, notes as words};
use crate::model::placement::{Rect, Side};
use crate::state::notes::{Entry, Notes, Panel};
use crate::view::ui::{Icon, IconButton, keyed};

/// Long enough for the pointer to cross from the button to the list.
const LINGER_MS: u32 = 450;

/// A long list opens at once, and its later rows follow.
const ROWS_PER_FRAME: usize = 12;

/// Draws nothing while there are no notes.
#[component]
pub fn NotesButton() -> impl IntoView {
    Notes::try_get().map(|notes| {
        let has_any = Memo::new(move |_| !notes.entries.read().is_empty());
        move || has_any.get().then(|| button(notes))
    })
}

fn button(notes: Notes) -> AnyView {
    let Notes { panel, entries, .. } = notes;
    let button = NodeRef::<html::Button>::new();
    let is_open = Memo::new(move |_| panel.get() != Panel::Closed);
    let lingering = StoredValue::new_local(None::<Timeout>);
    let close_if_hovered = move || {
        panel.try_maybe_update(|panel| {
            let was_hovered = *panel == Panel::Hovered;
            *panel = if was_hovered { Panel::Closed } else { *panel };
            (was_hovered, ())
        });
    };
    let enter = move |event: PointerEvent| {
        lingering.set_value(None);
        if event.pointer_type() == "mouse" && event.buttons() == 0 && !is_open.get_untracked() {
            panel.set(Panel::Hovered);
        }
    };
    on_cleanup(move || {
        panel.try_set(Panel::Closed);
    });
    let label = move || match entries.read().iter().filter(|entry| entry.number.is_some()).count() {
        0 => words::unfinished_count(entries.read().len()),
        saved => words::count(saved),
    };
    view! {
        <div
            class="notes-button"
            on:pointerenter=enter
            on:pointerleave=move |_| lingering.set_value(Some(Timeout::new(LINGER_MS, close_if_hovered)))
        >
            <button
                node_ref=button
                type="button"
                class="chip"
                aria-haspopup="dialog"
                aria-expanded=move || is_open.get().to_string()
                data-attention=move || entries.read().iter().any(|entry| entry.is_gone || entry.note.draft.is_some())
                on:click=move |_| panel.update(|panel| *panel = if *panel == Panel::Held { Panel::Closed } else { Panel::Held })
            >
                <Icon icon=icondata_lu::LuMessageSquareText />
                {label}
            </button>
            {move || Some(list(notes, button.get().filter(|_| is_open.get())?.into()))}
        </div>
    }
    .into_any()
}

fn list(notes: Notes, button: HtmlElement) -> AnyView {
    let Notes { panel, entries, .. } = notes;
    let dialog = NodeRef::<html::Div>::new();
    let button = StoredValue::new_local(button);
    Effect::new(move || {
        let Some(dialog) = dialog.get().map(HtmlElement::from) else { return };
        let button = button.get_value();
        floating::show(&dialog.clone(), move || {
            // Above the whole composer, so that the draft stays in reach.
            let top = geometry::bounds(&dom::closest(&button, ".composer-card").unwrap_or(button.clone())).top;
            geometry::float(&dialog, Rect { top, ..geometry::bounds(&button) }, &[Side::Above, Side::Below]);
        });
        floating::close_from_outside(".notes-button, .note-card, .toast", move || panel.set(Panel::Closed));
    });
    Effect::new(move || {
        let has_focus = || dom::focused().is_some_and(|focused| dom::closest(&focused, ".notes-panel").is_some());
        if let Some(dialog) = dialog.get().filter(|_| panel.get() == Panel::Held && !has_focus()) {
            dom::focus(&dialog);
        }
    });
    listen_capturing(&document(), "keydown", move |event: KeyboardEvent| {
        if event.key() == "Escape" && !ime::is_composing(&event) && notes.card.read_untracked().is_none() {
            event.prevent_default();
            if panel.get_untracked() == Panel::Held {
                button.with_value(dom::focus);
            }
            panel.set(Panel::Closed);
        }
    });
    let built = RwSignal::new(ROWS_PER_FRAME);
    Effect::new(move || {
        let count = built.get();
        if count < entries.read().len() {
            request_animation_frame(move || _ = built.try_set(count + ROWS_PER_FRAME));
        }
    });
    let ids = move || entries.read().iter().take(built.get()).map(|entry| entry.note.id.as_str().into()).collect();
    view! {
        <div
            node_ref=dialog
            class="popover notes-panel"
            popover="manual"
            role="dialog"
            tabindex="-1"
            aria-label=words::panel()
            on:focusin=move |_| panel.set(Panel::Held)
        >
            <div>
                {words::panel_hint()}
                <button type="button" class="button" data-kind="quiet" on:click=move |_| notes.clear()>
                    {words::clear()}
                </button>
            </div>
            <ol class="note-list">
                {keyed(ids, move |id| row(notes, id.to_string()))}
            </ol>
        </div>
    }
    .into_any()
}

fn row(notes: Notes, id: String) -> AnyView {
    let id = StoredValue::new(id);
    let listed = Memo::new(move |_| {
        let id = id.read_value();
        notes.entries.read().iter().find(|entry| entry.note.id == *id).cloned()
    });
    let number = Memo::new(move |_| listed.read().as_ref().and_then(|entry| entry.number));
    let source = Memo::new(move |_| listed.read().as_ref().map(|entry| entry.source()));
    let has_draft = move || listed.read().as_ref().is_some_and(|entry| entry.note.draft.is_some());
    let is_edited = move || notes.card.read().as_ref().is_some_and(|card| card.note.id == *id.read_value());
    let jump = move |event: MouseEvent| {
        if let Some(listed) = listed.get_untracked().filter(|_| entry::is_jump(&event)) {
            notes.jump_to_pending(&listed);
        }
    };
    // The entry is about to go, and with it the focused button.
    let from_panel = move |remove: fn(Notes, &str)| {
        dom::find_in_page(".notes-panel").iter().for_each(dom::focus);
        remove(notes, &id.get_value());
    };
    let actions = move || {
        let (edit, delete) = match number.get() {
            Some(number) => (words::edit(number), words::delete(number)),
            None => (words::resume().to_owned(), common::discard().to_owned()),
        };
        view! {
            <IconButton icon=icondata_lu::LuPencil label=edit on:click=move |_| notes.edit(&id.get_value(), true) />
            <IconButton icon=icondata_lu::LuTrash2 label=delete on:click=move |_| from_panel(Notes::delete) />
        }
    };
    let revert = move || {
        (has_draft() && number.get().is_some() && !is_edited()).then(|| {
            let revert = move |_| from_panel(Notes::discard_draft);
            view! { <IconButton icon=icondata_lu::LuUndo2 label=words::discard_change() on:click=revert /> }
        })
    };
    view! {
        <li class="note-entry" aria-current=move || is_edited().then_some("true") on:click=jump>
            <div class="note-source">
                {move || entry::number(number.get())} {move || source.read().as_ref().map(entry::source_button)}
            </div>
            <div class="note-actions">{revert} {actions}</div>
            {move || listed.read().as_ref().map(|listed| body(listed, is_edited()))}
        </li>
    }
    .into_any()
}

fn body(listed: &Entry, is_edited: bool) -> AnyView {
    let note = &listed.note;
    let comment = note.comment.clone().or_else(|| note.draft.clone()).filter(|comment| !comment.is_empty());
    let gone = if note.lost { words::file_changed() } else { words::turn_removed() };
    let unsent = if note.is_saved() { words::unsaved_change() } else { words::unfinished() };
    let remarks = [
        (listed.is_gone, gone),
        (note.draft.is_some() && !is_edited, unsent),
        (listed.is_in_flight, common::sending()),
    ];
    view! {
        <blockquote class="note-quote">{entry::preview(&note.quote)}</blockquote>
        {comment.map(|comment| view! { <p class="note-comment">{comment}</p> })}
        {remarks.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| entry::remark(text)).collect_view()}
    }
    .into_any()
}

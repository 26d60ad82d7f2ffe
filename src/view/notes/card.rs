//! The card in which a note is written.

use leptos::html;
use leptos::prelude::*;
use web_sys::{HtmlElement, KeyboardEvent, Range};

use super::{entry, floating};
use crate::browser::{dom, geometry, ime, keystroke};
use crate::i18n::{common, language, notes as words};
use crate::model::placement::{Rect, Side};
use crate::state::notes::{Card, Notes};
use crate::view::ui::{Icon, IconButton};

/// Room above a quote for its badge.
const BADGE_HEIGHT: f64 = 6.0;

/// `quoted` is where the card's quote is drawn, while it is.
pub fn card(notes: Notes, card: Card, quoted: RwSignal<Option<Range>, LocalStorage>) -> AnyView {
    let Card { note, is_beside_panel, is_clipped } = card;
    let (dialog, textarea) = (NodeRef::<html::Div>::new(), NodeRef::<html::Textarea>::new());
    let opener = StoredValue::new_local(dom::focused());
    let text = move || textarea.get_untracked().map(|textarea| textarea.value()).unwrap_or_default();
    // Focus goes back afterwards, as moving it first would close the card as a click away does.
    let leave = move |action: &dyn Fn()| {
        let opener = opener.get_value();
        action();
        opener.iter().for_each(dom::focus);
    };
    let save = move || leave(&|| notes.save_card(&text()));
    let has_typed = StoredValue::new(false);
    let cancel = move || leave(&|| if has_typed.get_value() { notes.cancel_card() } else { notes.close_card() });

    let position = move || {
        let Some(dialog) = dialog.try_get_untracked().flatten() else { return };
        match dom::find_in_page(".notes-panel").filter(|_| is_beside_panel) {
            Some(panel) => beside_panel(&dialog, &panel),
            None => beside_quote(&dialog, quoted.get_untracked()),
        }
    };
    if !is_beside_panel {
        notes.keep_in_place(&note);
    }
    let initial = note.editable_text().to_owned();
    Effect::new(move || {
        let (Some(dialog), Some(textarea)) = (dialog.get(), textarea.get()) else { return };
        textarea.set_value(&initial);
        floating::show(&dialog, position);
        dom::focus(&textarea);
        floating::close_from_outside(".note-card", move || notes.close_card());
    });
    // Until something is typed here, the card shows what another tab writes, and so cannot put older text back.
    let id = note.id.clone();
    Effect::new(move || {
        let entries = notes.entries.read();
        let latest = entries.iter().find(|entry| entry.note.id == id).filter(|_| !has_typed.get_value());
        if let Some((latest, textarea)) = latest.zip(textarea.get_untracked()) {
            textarea.set_value(latest.note.editable_text());
        }
    });
    Effect::new(move || {
        quoted.track();
        position();
    });

    let on_key = move |event: KeyboardEvent| {
        // An open card owns the keyboard, so no shortcut of the page behind it fires.
        event.stop_propagation();
        let in_text = dom::target_within(&event, "textarea").is_some();
        match event.key().as_str() {
            _ if ime::is_composing(&event) => return,
            "Escape" => cancel(),
            // An Enter still held from opening the card must not save it.
            "Enter" if in_text && event.repeat() => {}
            _ if in_text && keystroke::confirms_text(&event) => save(),
            _ => return,
        }
        event.prevent_default();
    };
    let entries = notes.entries.read_untracked();
    let listed = entries.iter().find(|entry| entry.note.id == note.id);
    let next_number = entries.iter().filter(|entry| entry.number.is_some()).count() + 1;
    let number = listed.and_then(|entry| entry.number).unwrap_or(next_number);
    let source = listed.map_or(note.source.clone(), |entry| entry.source());
    let corner = if listed.is_some() {
        let id = note.id.clone();
        let delete = move |_| leave(&|| notes.delete(&id));
        view! { <IconButton icon=icondata_lu::LuTrash2 label=common::delete() on:click=delete /> }.into_any()
    } else {
        view! { <small>{words::keys_hint()}</small> }.into_any()
    };
    view! {
        <div
            node_ref=dialog
            class="popover note-card"
            popover="manual"
            role="dialog"
            tabindex="-1"
            aria-label=words::card()
            on:keydown=on_key
        >
            <div class="note-source">{entry::number(Some(number))} <span>{source.label(language())}</span></div>
            <blockquote class="note-quote">{entry::preview(&note.quote)}</blockquote>
            {is_clipped.then(|| entry::remark(words::clipped()))}
            <textarea
                node_ref=textarea
                class="note-text"
                rows="3"
                aria-label=words::note()
                placeholder=words::placeholder()
                on:input=move |_| {
                    has_typed.set_value(true);
                    notes.type_in_card(&text());
                }
            ></textarea>
            <div class="note-actions">
                {corner}
                <button type="button" class="button" data-kind="quiet" on:click=move |_| cancel()>
                    {common::cancel()}
                </button>
                <button
                    type="button"
                    class="button"
                    data-kind="primary"
                    aria-label=words::save()
                    title=words::save()
                    on:click=move |_| save()
                >
                    <Icon icon=icondata_lu::LuCheck />
                </button>
            </div>
        </div>
    }
    .into_any()
}

fn beside_quote(dialog: &HtmlElement, quoted: Option<Range>) {
    let Some((extent, tail)) = quoted.and_then(|range| geometry::extent(&range).zip(geometry::tail(&range))) else {
        // With its quote scrolled out of the page, the card stays where it is.
        return geometry::float(dialog, geometry::bounds(dialog), &[]);
    };
    let left = extent.left.max(tail.right - f64::from(dialog.offset_width()) / 2.0).min(tail.right - 24.0);
    let is_tall = extent.bottom - extent.top > f64::from(dialog.offset_height());
    let top = if is_tall { tail.top } else { extent.top } - BADGE_HEIGHT;
    geometry::float(dialog, Rect { left, top, ..tail }, &[Side::Below, Side::Above]);
}

fn beside_panel(dialog: &HtmlElement, panel: &HtmlElement) {
    let frame = geometry::bounds(panel);
    let window = geometry::visible_window();
    let (width, height) = (f64::from(dialog.offset_width()), f64::from(dialog.offset_height()));
    if (window.right - frame.right).max(frame.left - window.left) < width + 16.0 {
        return geometry::float(dialog, frame, &[Side::Above, Side::Below]);
    }
    let entry_top = dom::find(panel, "[aria-current=true]").map_or(frame.top, |entry| geometry::bounds(&entry).top);
    let top = entry_top.max(frame.top).min(frame.bottom - height);
    geometry::float(dialog, Rect { top, ..frame }, &[Side::Right, Side::Left]);
}

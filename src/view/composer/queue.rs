//! The messages that wait for the agent.

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use crate::browser::{dom, ime, keystroke};
use crate::i18n::{common, composer as text};
use crate::model::composer::outbox::Mode;
use crate::model::composer::queue::Waiting;
use crate::model::notes;
use crate::model::typed::Typed;
use crate::state::composer::{Draft, Queue};
use crate::view::ui::{Icon, IconButton, keyed};

const PREVIEW_BYTES: usize = 600;

#[component]
pub fn QueueList() -> impl IntoView {
    let (queue, draft) = (Queue::get(), Draft::get());
    let count = Memo::new(move |_| queue.rows.read().len());
    let any = Memo::new(move |_| count.get() > 0);
    let heading = move || if queue.paused.get() { text::paused(count.get()) } else { text::queued(count.get()) };
    let resume = move |_| {
        draft.focus();
        queue.resume();
    };
    let resume = move || {
        queue
            .paused
            .get()
            .then(|| view! { <button type="button" class="button" on:click=resume>{text::resume()}</button> })
    };
    let keys = move || queue.rows.read().iter().map(|row| row.key.as_str().into()).collect();
    move || {
        any.get().then(|| {
            view! {
                <section class="queue" aria-label=text::queue() data-paused=move || queue.paused.get()>
                    <div class="tray-row">
                        <span>{heading}</span>
                        {resume}
                    </div>
                    <ol>
                        {keyed(keys, item)}
                    </ol>
                </section>
            }
            .into_any()
        })
    }
}

fn item(key: Arc<str>) -> AnyView {
    let queue = Queue::get();
    let edited = key.clone();
    let is_edited = Memo::new(move |_| queue.editing.read().as_ref().is_some_and(|edit| *edit.row.key == *edited));
    let row = Memo::new(move |_| queue.rows.read().iter().find(|row| *row.key == *key).cloned());

    (move || if is_edited.get() { editor() } else { summary(row) }).into_any()
}

fn summary(current: Memo<Option<Waiting>>) -> AnyView {
    let (queue, draft) = (Queue::get(), Draft::get());
    let Some(row) = current.get() else { return ().into_any() };
    let parsed = notes::parse(&row.text);
    let mut preview = Typed::from_message(parsed.text).text;
    preview.truncate(preview.floor_char_boundary(PREVIEW_BYTES));
    let counts = [
        (parsed.notes.len(), crate::i18n::notes::count as fn(usize) -> String),
        (row.attachments, text::attachment_count),
    ];
    let extras: Vec<_> = counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| word(*count)).collect();
    let (is_steer, is_listed) = (row.mode == Mode::Steer, row.item_id.is_some());

    // Each action takes its button away, so focus goes to the box first.
    let action = move |icon, label: &'static str, act: fn(Queue, Waiting)| {
        let click = move |_| {
            draft.focus();
            current.get_untracked().into_iter().for_each(|row| act(queue, row));
        };
        view! { <IconButton icon label on:click=click /> }.into_any()
    };
    let steer = move || {
        (is_listed && !is_steer && !queue.paused.get())
            .then(|| action(icondata_lu::LuCornerDownRight, text::steer(), |queue, row| queue.steer(vec![row])))
    };
    let icon = if is_steer { icondata_lu::LuCornerDownRight } else { icondata_lu::LuClock };
    view! {
        <li class="tray-row">
            {if is_listed { view! { <Icon icon /> }.into_any() } else { view! { <span class="spinner"></span> }.into_any() }}
            <span class="tray-text" title=preview.clone()>{preview.clone()}</span>
            {(!extras.is_empty()).then(|| view! { <small>{extras.join(" · ")}</small> })}
            {is_steer.then(|| view! { <small data-kind="steer">{text::steering()}</small> })}
            {steer}
            {row.can_resend.then(|| action(icondata_lu::LuPencil, text::edit_queued(), Queue::edit))}
            {is_listed.then(|| action(icondata_lu::LuX, text::remove_queued(), Queue::remove))}
        </li>
    }
    .into_any()
}

fn editor() -> AnyView {
    let (queue, draft) = (Queue::get(), Draft::get());
    let area = NodeRef::<html::Textarea>::new();
    Effect::new(move || {
        let (Some(area), Some(edit)) = (area.get(), queue.editing.get_untracked()) else { return };
        area.set_value(&edit.typed.text);
        dom::focus(&area);
    });
    let close = move |save: bool| {
        draft.focus();
        if save { queue.save_edit() } else { queue.editing.set(None) }
    };
    let on_key = move |event: KeyboardEvent| {
        let saves = keystroke::confirms_text(&event);
        if saves || event.key() == "Escape" && !ime::is_composing(&event) {
            event.prevent_default();
            close(saves);
        }
    };
    let on_input =
        move |event| queue.editing.write().iter_mut().for_each(|edit| edit.typed.text = event_target_value(&event));
    view! {
        <li class="queue-editor">
            <textarea node_ref=area class="field" aria-label=text::edit_queued() on:input=on_input on:keydown=on_key></textarea>
            <div class="dialog-actions">
                <button type="button" class="button" data-kind="quiet" on:click=move |_| close(false)>{common::cancel()}</button>
                <button type="button" class="button" data-kind="primary" on:click=move |_| close(true)>{common::save()}</button>
            </div>
        </li>
    }
    .into_any()
}

//! The text box: typing, keys and pastes.

use leptos::html;
use leptos::prelude::*;
use web_sys::{ClipboardEvent, File, InputEvent, KeyboardEvent};

use crate::browser::{dom, ime, textarea};
use crate::i18n::{common, composer as text};
use crate::model::composer::keys::{Intent, Modifiers, Situation, intent};
use crate::model::composer::recall::Direction;
use crate::model::typed::{Paste, Typed};
use crate::state::composer::{Completion, Controls, Draft, History, Outbox, Queue};
use crate::state::conversation::Conversation;
use crate::state::toasts;
use crate::view::attachments::accept_paste;
use crate::view::suggestions::Picking;

/// Far more than fills the box at its tallest.
const MIRRORED_BYTES: usize = 8_000;

#[component]
pub fn MessageBox(picking: Picking) -> impl IntoView {
    let (conversation, draft, controls) = (Conversation::get(), Draft::get(), Controls::get());
    let (completion, history) = (Completion::get(), History::get());
    let (mirror, ruler) = (NodeRef::<html::Div>::new(), NodeRef::<html::Div>::new());

    Effect::new(move || {
        let Some(area) = draft.text_box.get() else { return };
        let typed = draft.typed.read();
        if area.value() != typed.text {
            area.set_value(&typed.text);
            if !typed.text.is_empty() {
                area.set_scroll_top(i32::MAX >> 4);
            }
            completion.follow(None);
        }
    });

    let keep_mirror_level = move || {
        if let (Some(area), Some(mirror)) = (draft.text_box.get_untracked(), mirror.get_untracked()) {
            mirror.set_scroll_top(area.scroll_top());
        }
    };
    let placeholder = move || match () {
        () if conversation.archived.get() => text::placeholder_archived(),
        () if conversation.running.get() => text::placeholder_running(),
        () if controls.planning.get() => text::placeholder_plan(),
        () => text::placeholder(),
    };

    view! {
        <div class="composer-box">
            <div node_ref=mirror class="composer-mirror" aria-hidden="true">
                {move || mirrored(&draft.typed.read())}
            </div>
            <div node_ref=ruler class="composer-ruler" aria-hidden="true"></div>
            <textarea
                node_ref=draft.text_box
                aria-label=text::message()
                placeholder=placeholder
                disabled=move || conversation.archived.get()
                enterkeyhint=if dom::is_touch_only() { "enter" } else { "send" }
                on:input=move |_| history.interrupt()
                on:beforeinput=move |event| select_fold_to_delete(draft, &event)
                on:keydown=key_handler(picking, ruler)
                on:scroll=move |_| keep_mirror_level()
                on:paste=move |event| paste(draft, &event)
                {..picking.attributes()}
            ></textarea>
        </div>
    }
    .into_any()
}

fn mirrored(typed: &Typed) -> Vec<AnyView> {
    let shown = &typed.text[..typed.text.floor_char_boundary(MIRRORED_BYTES)];
    let marks = if shown.len() == typed.text.len() { typed.marks() } else { Vec::new() };
    let (mut pieces, mut done) = (Vec::new(), 0);
    for mark in marks {
        pieces.push(shown[done..mark.start].to_owned().into_any());
        done = mark.end;
        pieces.push(view! { <mark>{shown[mark].to_owned()}</mark> }.into_any());
    }
    pieces.push(shown[done..].to_owned().into_any());
    pieces
}

fn key_handler(picking: Picking, ruler: NodeRef<html::Div>) -> impl Fn(KeyboardEvent) {
    let (draft, outbox, queue, controls) = (Draft::get(), Outbox::get(), Queue::get(), Controls::get());
    let (completion, history) = (Completion::get(), History::get());
    let caret_at_edge = move |direction| {
        let (Some(area), Some(ruler)) = (draft.text_box.get_untracked(), ruler.get_untracked()) else { return false };
        let text = &draft.typed.read_untracked().text;
        let on_line = if direction == Direction::Older { textarea::on_first_line } else { textarea::on_last_line };
        textarea::caret(&area, text).is_some_and(|caret| text.is_empty() || on_line(&ruler, text, caret))
    };
    move |event| {
        let modifiers = match (event.shift_key() || event.alt_key(), event.ctrl_key() || event.meta_key()) {
            (true, _) => Modifiers::Other,
            (false, true) => Modifiers::Command,
            (false, false) => Modifiers::None,
        };
        let situation = Situation {
            composing: ime::is_composing(&event),
            menu_open: untrack(|| completion.is_open()),
            sending: outbox.is_sending(),
            holds_unchanged_entry: history.holds_unchanged_entry(),
            enter_steers: controls.enter_steers.get_untracked(),
            touch_only: dom::is_touch_only(),
        };
        let Some(intent) = intent(&event.key(), modifiers, situation, &caret_at_edge) else { return };
        event.prevent_default();
        match intent {
            Intent::Send(_) if event.repeat() => {}
            Intent::Send(_) if modifiers == Modifiers::Command && !untrack(|| outbox.has_content()) => {
                queue.steer_all_or_resume()
            }
            Intent::Send(mode) => outbox.submit(mode),
            Intent::Recall(_) if event.repeat() && history.loading.get_untracked() => {}
            Intent::Recall(direction) => history.step(direction),
            Intent::Menu(key) => picking.press(key, event.repeat()),
        }
    }
}

/// A fold is deleted whole: half of its short form would silently stand for nothing.
fn select_fold_to_delete(draft: Draft, event: &InputEvent) {
    let kind = event.input_type();
    let Some(area) = draft.text_box.get_untracked().filter(|_| kind.starts_with("delete")) else { return };
    let typed = draft.typed.read_untracked();
    let caret = textarea::caret(&area, &typed.text);
    let Some(doomed) = caret.and_then(|caret| caret.checked_sub(usize::from(kind.ends_with("Backward")))) else {
        return;
    };
    if let Some((range, _)) = typed.folds().into_iter().find(|(range, _)| range.contains(&doomed)) {
        textarea::select(&area, &typed.text, range);
    }
}

fn paste(draft: Draft, event: &ClipboardEvent) {
    if accept_paste(draft.attachments, event) {
        return;
    }
    let area = draft.text_box.get_untracked();
    let (Some(area), Some(pasted)) = (area, event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()))
    else {
        return;
    };
    let pasted = pasted.replace("\r\n", "\n");
    match Paste::of(&pasted) {
        Paste::Inline => return,
        Paste::Folded => {
            let lines = common::lines(pasted.lines().count());
            let token = draft.typed.write().fold_paste(&pasted, &|number| text::pasted(number, &lines));
            textarea::insert(&area, &token);
        }
        Paste::File => {
            let Ok(file) = File::new_with_str_sequence(&js_sys::Array::of1(&pasted.into()), "pasted.txt") else {
                return;
            };
            draft.attachments.add([file]);
            toasts::message(text::pasted_as_file());
        }
    }
    event.prevent_default();
}

use leptos::html;
use leptos::prelude::*;
use web_sys::{HtmlTextAreaElement, KeyboardEvent};

use super::consequences::Consequences;
use crate::browser::{dom, ime, keystroke, textarea};
use crate::i18n::{common, rewind as text};
use crate::model::composer::keys::MenuKey;
use crate::model::rewind::{Kept, Trouble, Way};
use crate::model::transcript::turn_holding;
use crate::state::attachments::Progress;
use crate::state::composer::Completion;
use crate::state::images;
use crate::state::rewind::{OpenEdit, Rewind};
use crate::view::attachments::{AttachButton, AttachmentChips, FileChip, accept_drop, accept_paste, allow_drop};
use crate::view::notes::EditableNotes;
use crate::view::suggestions::{Picking, Suggestions};
use crate::view::ui::keyed;

/// A view for each of `edits`. Keyed, so that one edit's text box is never reused for another.
pub fn each_edit(edits: Memo<Vec<OpenEdit>>, show: Callback<OpenEdit, AnyView>) -> AnyView {
    let keys = move || edits.read().iter().map(|edit| edit.id.to_string().into()).collect();
    keyed(keys, move |key| {
        let edit = edits.read().iter().find(|edit| edit.id.to_string() == *key).copied();
        edit.map(|edit| show.run(edit)).into_any()
    })
}

/// `leave` moves focus out of the editor before it closes.
#[component]
pub fn Editor(edit: OpenEdit, leave: Callback<()>) -> impl IntoView {
    let conversation = Rewind::get().conversation;
    if let Some(turn) = conversation.turns.with_untracked(|turns| turn_holding(turns, edit.seq).map(|turn| turn.seq)) {
        conversation.viewport.pin(turn);
    }
    let (attachments, area) = (edit.attachments, NodeRef::<html::Textarea>::new());
    Effect::new(move || {
        if let Some(area) = area.get().filter(|_| edit.wants_focus.get()) {
            edit.wants_focus.set(false);
            conversation.viewport.hold_still();
            take_focus(&area);
        }
    });

    let completion = Completion::without_commands(conversation.id());
    let picking = Picking::start(area, edit.typed, completion, Callback::new(|()| ()));

    let obstacle = Memo::new(move |_| edit.obstacle());
    let only_branch = Memo::new(move |_| obstacle.read().as_ref().is_some_and(Trouble::leaves_only_branch));
    let is_empty = Memo::new(move |_| edit.current().is_empty());
    let is_sending = move || edit.sending.read().is_some();
    let cancel = move || {
        if !untrack(is_sending) {
            leave.run(());
            edit.cancel();
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let key = event.key();
        let is_for_menu = picking.is_open.get_untracked() && keystroke::is_plain(&event) && !event.shift_key();
        if let Some(key) = MenuKey::of(&key).filter(|_| is_for_menu) {
            event.prevent_default();
            return picking.press(key, event.repeat());
        }
        match key.as_str() {
            _ if ime::is_composing(&event) => return,
            "Escape" => cancel(),
            "Enter" if event.ctrl_key() || event.meta_key() => {
                edit.send(if only_branch.get_untracked() { Way::Branch } else { Way::InPlace })
            }
            _ => return,
        }
        event.prevent_default();
    };
    let send_button = move |way: Way, label: &'static str, hint: &'static str| {
        let is_main = move || (way == Way::Branch) == only_branch.get();
        view! {
            <button
                type="button"
                class="button"
                title=hint
                data-kind=move || is_main().then_some("primary")
                disabled=move || is_empty.get() || (way == Way::InPlace && only_branch.get())
                aria-busy=move || (edit.sending.get() == Some(way)).to_string()
                on:click=move |_| edit.send(way)
            >
                {label}
            </button>
        }
        .into_any()
    };
    let kept_chips =
        view! { <For each=move || edit.kept.get() key=|kept| kept.index children=move |kept| kept_chip(edit, kept) /> };
    view! {
        <div
            class="editor"
            data-skip
            on:keydown=on_key
            on:dragover=move |event| _ = allow_drop(&event)
            on:drop=move |event| accept_drop(attachments, &event)
        >
            <div class="attachments" inert=is_sending>{kept_chips.into_any()}<AttachmentChips attachments /></div>
            <textarea
                node_ref=area
                aria-label=text::edit_message()
                readonly=is_sending
                prop:value=edit.typed.read_untracked().text.clone()
                on:paste=move |event| _ = accept_paste(attachments, &event)
                {..picking.attributes()}
            ></textarea>
            <Suggestions picking />
            <div class="editor-notes" inert=is_sending><EditableNotes notes=edit.notes /></div>
            <Consequences edit obstacle />
            <div class="editor-buttons">
                <AttachButton attachments />
                <span class="editor-state">{move || is_sending().then(|| view! { <span class="spinner"></span> })}</span>
                <button type="button" class="button" data-kind="quiet" on:click=move |_| cancel()>{common::cancel()}</button>
                {send_button(Way::Branch, text::send_as_branch(), text::branch_hint())}
                {send_button(Way::InPlace, common::send(), text::send_hint())}
            </div>
        </div>
    }
    .into_any()
}

fn take_focus(area: &HtmlTextAreaElement) {
    let text = area.value();
    dom::focus(area);
    textarea::select(area, &text, text.len()..text.len());
    area.set_scroll_top(area.scroll_height());
    area.parent_element().inspect(dom::scroll_into_view);
}

fn kept_chip(edit: OpenEdit, Kept { index, name, bytes, image_id }: Kept) -> AnyView {
    let address = image_id.map(|id| images::address(Rewind::get().conversation, id));
    let thumbnail = move || Some(address?.get()?.to_string());
    let progress = Signal::derive(move || Progress::Ready { thumbnail: thumbnail() });
    let remove = move || edit.kept.write().retain(|kept| kept.index != index);
    view! { <FileChip name=name.unwrap_or_else(|| common::image().into()) bytes progress on_remove=remove /> }
        .into_any()
}

/// Edits with no bubble to sit in, because their message has gone or has another edit. They wait at the end.
#[component]
pub fn StrandedEdits() -> impl IntoView {
    let rewind = Rewind::get();
    let conversation = rewind.conversation;
    let is_stranded = move |edit: &OpenEdit| {
        let has_no_bubble = conversation.as_of.read().is_none() && rewind.is_gone(edit.seq);
        // An edit that succeeds removes its own message a moment before it is confirmed.
        let is_landing = edit.sending.get() == Some(Way::InPlace);
        (has_no_bubble && !is_landing) || rewind.edit_of(edit.seq) != Some(*edit)
    };
    let stranded = Memo::new(move |_| rewind.edits.get().into_iter().filter(is_stranded).collect::<Vec<_>>());
    let leave = Callback::new(move |()| conversation.viewport.element().iter().for_each(dom::focus));
    let show = move |edit| {
        view! {
            <div class="user-message" role="group" aria-label=text::unsent_edit()>
                <span class="message-mark">{text::unsent_edit()}</span>
                <Editor edit leave />
            </div>
        }
        .into_any()
    };
    each_edit(stranded, Callback::new(show))
}

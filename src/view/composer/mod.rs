//! The card that messages are written in, with what waits above it and the conversation's settings below.

mod background;
mod message_box;
mod meter;
mod outgoing;
mod pickers;
mod progress;
mod queue;

use leptos::prelude::*;
use web_sys::{DragEvent, MouseEvent};

pub use outgoing::Outgoing;

use super::attachments::{AttachButton, AttachmentChips, accept_drop, allow_drop};
use super::notes::NotesButton;
use super::suggestions::{Picking, Suggestions};
use super::ui::{Icon, IconButton};
use crate::browser::{dom, keystroke, listen};
use crate::i18n::{attachments, common, composer as text};
use crate::model::keys::Platform;
use crate::state::composer::{Completion, Controls, Draft, History, Outbox};
use crate::state::conversation::Conversation;
use crate::state::sessions;
use background::Background;
use message_box::MessageBox;
use meter::ContextMeter;
use pickers::{ModelPicker, PermissionPicker, PresetPicker};
use progress::{Goal, Todos};
use queue::QueueList;

#[component]
pub fn Composer() -> impl IntoView {
    let conversation = Conversation::get();
    let draft = Draft::get();
    // A draft stays in reach, to be copied out.
    let is_useless = Memo::new(move |_| conversation.is_missing() && draft.typed.read_untracked().is_blank());
    move || match conversation.subagent_of.get() {
        Some(parent) => subagent_notice(conversation, &parent),
        None if is_useless.get() => ().into_any(),
        None => untrack(composer),
    }
}

fn subagent_notice(conversation: Conversation, parent: &str) -> AnyView {
    let controls = Controls::get();
    let stop = move || view! { <button type="button" class="button" on:click=move |_| controls.stop()>{common::stop()}</button> };
    view! {
        <div class="composer composer-notice">
            <span>{text::subagent()}</span>
            {move || conversation.running.get().then(stop)}
            <a class="button" href=sessions::href(parent)>{text::open_parent()}</a>
        </div>
    }
    .into_any()
}

fn composer() -> AnyView {
    let (conversation, draft, outbox, controls) = (Conversation::get(), Draft::get(), Outbox::get(), Controls::get());
    let send = Callback::new(move |()| outbox.submit(controls.enter_mode()));
    let picking = Picking::start(draft.text_box, draft.typed, Completion::get(), send);
    Effect::new(move || {
        // On a phone, focus would raise the keyboard over the conversation.
        if draft.text_box.get().is_some() && !conversation.archived.get() && !dom::is_narrow() {
            draft.focus();
        }
    });
    let problem = move || {
        let dismiss = move |_| {
            draft.focus();
            draft.problem.set(None);
        };
        draft.problem.get().map(|problem| {
            view! {
                <div class="alert">
                    <span role="alert">{problem}</span>
                    <IconButton icon=icondata_lu::LuX label=common::dismiss() on:click=dismiss />
                </div>
            }
        })
    };
    let focus_from_padding = move |event: MouseEvent| {
        if dom::target_within(&event, "textarea, button, a, input, label, [role], [popover]").is_none() {
            event.prevent_default();
            draft.focus();
        }
    };
    view! {
        <div class="composer">
            {problem}
            <div class="composer-tray"><Goal /><Background /><Todos /><QueueList /></div>
            <div class="composer-card" data-archived=move || conversation.archived.get() on:mousedown=focus_from_padding>
                <Suggestions picking />
                <div class="attachments" on:click=move |_| draft.focus()><AttachmentChips attachments=draft.attachments />{pastes(draft)}</div>
                <MessageBox picking />
                {move || if conversation.archived.get() { archived_bar(conversation) } else { bar(conversation) }}
                {drop_target(draft)}
            </div>
            <div class="composer-foot">
                <PermissionPicker />
                <PresetPicker />
                <super::message::QaSwitch />
                <span class="composer-gap"></span>
                {hint(conversation)}
                <ContextMeter />
            </div>
        </div>
    }
    .into_any()
}

fn bar(conversation: Conversation) -> AnyView {
    let (draft, outbox, controls) = (Draft::get(), Outbox::get(), Controls::get());
    let has_content = Memo::new(move |_| outbox.has_content());
    let offers_send = Memo::new(move |_| has_content.get() || !conversation.running.get());
    // Send and Stop take each other's place, so the second click of a double click must not count.
    let once = move |event: MouseEvent, action: &dyn Fn()| {
        draft.focus();
        if event.detail() < 2 {
            action();
        }
    };
    let plan = move || {
        let leave = move |event| once(event, &|| controls.toggle_plan());
        view! {
            <button type="button" class="chip composer-plan" title=text::leave_plan() on:click=leave>
                {common::plan()}
                <Icon icon=icondata_lu::LuX />
            </button>
        }
    };
    let stop = move || {
        let stop = move |event| once(event, &|| controls.stop());
        view! {
            <button type="button" class="composer-action" data-stop aria-label=common::stop() title=common::stop() on:click=stop>
                <Icon icon=icondata_lu::LuSquare />
            </button>
        }
    };
    let send = move || {
        let send = move |event| once(event, &|| outbox.submit(controls.enter_mode()));
        view! {
            <button type="button" class="composer-action" aria-label=common::send() title=common::send() disabled=move || !has_content.get() on:click=send>
                <Icon icon=icondata_lu::LuArrowUp />
            </button>
        }
    };
    view! {
        <div class="composer-bar">
            <AttachButton attachments=draft.attachments input=controls.file_input />
            <NotesButton />
            {move || controls.planning.get().then(plan)}
            <span class="composer-gap"></span>
            <ModelPicker />
            {move || conversation.running.get().then(stop)}
            {move || offers_send.get().then(send)}
        </div>
    }
    .into_any()
}

fn archived_bar(conversation: Conversation) -> AnyView {
    view! {
        <div class="composer-bar">
            <p class="composer-gap">{text::archived()}</p>
            <button type="button" class="button" on:click=move |_| sessions::unarchive(&conversation.id())>{common::unarchive()}</button>
        </div>
    }
    .into_any()
}

/// A chip for each long paste that is folded in the text.
fn pastes(draft: Draft) -> impl IntoView {
    let folded = Memo::new(move |_| {
        let typed = draft.typed.read();
        typed.folds().iter().filter(|(_, fold)| fold.is_paste()).map(|(_, fold)| fold.short.clone()).collect::<Vec<_>>()
    });
    let chip = move |short: String| {
        let name = short.trim_matches(['[', ']']).to_owned();
        view! {
            <button type="button" class="chip" title=text::expand_paste() on:click=move |_| draft.unfold(&short)>
                <Icon icon=icondata_lu::LuUnfoldVertical />
                <span>{name}</span>
            </button>
        }
    };
    move || folded.get().into_iter().map(chip).collect::<Vec<_>>()
}

/// Files may be dropped anywhere on the page, unless something else there takes them.
fn drop_target(draft: Draft) -> impl IntoView {
    let dragging = RwSignal::new(false);
    listen(&window(), "dragover", move |event: DragEvent| {
        let is_ours = !event.default_prevented() && allow_drop(&event);
        if dragging.get_untracked() != is_ours {
            dragging.set(is_ours);
        }
    });
    listen(&window(), "dragleave", move |event: DragEvent| {
        if event.related_target().is_none() {
            dragging.set(false);
        }
    });
    listen(&window(), "drop", move |event: DragEvent| {
        dragging.set(false);
        accept_drop(draft.attachments, &event);
    });
    move || {
        dragging.get().then(|| view! { <div class="composer-drop"><Icon icon=icondata_lu::LuPaperclip />{attachments::drop_here()}</div> })
    }
}

fn hint(conversation: Conversation) -> impl IntoView {
    let (controls, history, draft) = (Controls::get(), History::get(), Draft::get());
    let is_writing =
        Memo::new(move |_| conversation.running.get() && !draft.typed.read().is_blank() && !dom::is_touch_only());
    let keys = move || {
        let (plain, chord) = if controls.enter_steers.get() {
            (text::to_steer(), text::to_queue())
        } else {
            (text::to_queue(), text::to_steer())
        };
        let is_apple = keystroke::platform() == Platform::Apple;
        view! { <kbd>"Enter"</kbd>{format!(" {plain} · ")}<kbd>{if is_apple { "⌘ Enter" } else { "Ctrl+Enter" }}</kbd>{format!(" {chord}")} }
    };
    move || {
        if history.loading.get() {
            return view! { <span class="chip composer-hint"><span class="spinner"></span><span>{text::recalling()}</span></span> }.into_any();
        }
        let swap = move |_| controls.swap_enter();
        is_writing.get().then(|| view! { <button type="button" class="chip composer-hint" title=text::swap_keys() on:click=swap><span>{keys}</span></button> }).into_any()
    }
}

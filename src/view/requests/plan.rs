use leptos::prelude::*;

use super::card::{Card, Key, button, text_box};
use crate::i18n::{common, requests as text};
use crate::model::requests::{self, Form, PlanReview};
use crate::state::notes::Notes;
use crate::state::requests::Answering;
use crate::view::markdown::Markdown;
use crate::view::ui::IconButton;

pub fn plan(event_id: &str, review: PlanReview, behind: Signal<usize>) -> AnyView {
    let (answering, notes) = (Answering::new(event_id, Form::new(&[])), Notes::get());
    let (plan, passage, review) = (review.plan.clone(), review.passage(), StoredValue::new(review));
    let note_count = Memo::new(move |_| notes.count_on(&review.read_value().passage()));
    let send_back = Callback::new(move |()| answering.send_back(&review.read_value()));
    let approve = Callback::new(move |()| answering.decide(review.read_value().approved()));
    let on_key = Callback::new(move |key| {
        let has_feedback = answering.form.read_untracked().has_answer() || note_count.get_untracked() > 0;
        (matches!(key, Key::Confirm) && has_feedback).then(|| send_back.run(())).is_some()
    });
    let with_notes = move || {
        (note_count.get() > 0).then(|| view! { <p class="request-remark">{text::with_notes(note_count.get())}</p> })
    };
    let content = view! {
        <div class="request-content" role="group" tabindex="0" aria-label=common::plan() data-start>
            <div class="request-plan"><div data-passage=passage><Markdown text=plan /></div></div>
        </div>
        {with_notes}
        <div class="request-actions">
            {text_box(answering, StoredValue::default(), text::feedback(), text::feedback_hint())}
            {button(text::keep_planning(), None, false, send_back)}
            {button(text::approve(), Some("primary"), false, approve)}
        </div>
    };
    let dismiss = move |_| answering.decide(requests::dismissed());
    let corner = view! { <IconButton icon=icondata_lu::LuX label=common::dismiss() on:click=dismiss /> }.into_any();
    let (icon, title) = (icondata_lu::LuClipboardList, text::review_plan().to_owned().into());
    Card { answering, icon, title, behind, on_key, corner, content: content.into_any() }.view()
}

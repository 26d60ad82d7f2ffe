use leptos::prelude::*;
use leptos::task::spawn_local;

use super::card::{Card, Key, button, text_box};
use crate::i18n::{common, requests as text};
use crate::model::documents::path;
use crate::model::json::{self, Fields};
use crate::model::requests::{self, Approval, Form};
use crate::model::tools::{Call, Part, Proposal, with_visible_controls};
use crate::model::transcript::{self, Content};
use crate::state::conversation::Conversation;
use crate::state::documents::Documents;
use crate::state::requests::Answering;
use crate::view::code::Counts;
use crate::view::steps::part;
use crate::view::ui::keyed;

pub fn approval(event_id: &str, approval: Approval, behind: Signal<usize>) -> AnyView {
    let answering = Answering::new(event_id, Form::new(&[]));
    let on_key = Callback::new(move |key| {
        let has_reason = answering.form.read_untracked().has_answer();
        let rejects = matches!((key, has_reason), (Key::Confirm, true) | (Key::Escape, false));
        if rejects {
            answering.reject();
        }
        rejects
    });
    let content = view! {
        <div class="request-content" role="group" tabindex="0" aria-label=text::details()>
            <p class="request-remark">{text::host_reason(&approval)}</p>
            {subject(approval.call_id.clone())}
        </div>
        <div class="request-actions">
            {text_box(answering, StoredValue::default(), text::reason(), text::reason_hint())}
            {button(text::reject(), None, false, Callback::new(move |()| answering.reject()))}
            {button(text::allow(), Some("primary"), true, Callback::new(move |()| answering.decide(requests::allowed())))}
        </div>
    };
    let (icon, title) = (icondata_lu::LuShieldQuestion, text::title(&approval).into());
    Card { answering, icon, title, behind, on_key, corner: ().into_any(), content: content.into_any() }.view()
}

/// The request names only the call, so its arguments come from the transcript, which may still be on its way.
fn subject(call_id: String) -> AnyView {
    let conversation = Conversation::get();
    let call = Memo::new(move |known: Option<&Option<Call>>| {
        known.cloned().flatten().or_else(|| {
            let turn = conversation
                .with_log(|log| Some(transcript::fold(log, *log.turns().keys().next_back()?..log.end())))?;
            turn.items.into_iter().rev().find_map(|item| match item.content {
                Content::Tool(call) if call.id == call_id && call.outcome.is_none() => Some(call),
                _ => None,
            })
        })
    });
    let stage = move || vec![if call.read().is_some() { "known" } else { "unknown" }.into()];
    keyed(stage, move |_| match call.get() {
        Some(call) => {
            view! { <div class="request-subject">{call.proposal().map_or_else(|| arguments(&call), change)}</div> }
                .into_any()
        }
        None => {
            let why = move || if conversation.live.get() { text::details_missing() } else { common::loading() };
            view! { <p class="request-remark">{why}</p> }.into_any()
        }
    })
}

fn arguments(call: &Call) -> AnyView {
    let directory = Some(json::parse(&call.arguments).string("workdir")).filter(|directory| !directory.is_empty());
    let parts = call.parts().into_iter().map(|one| match one {
        Part::Command(command) => part(Part::Command(with_visible_controls(&command))),
        other => part(other),
    });
    view! {
        {directory.map(|directory| view! { <p class="request-file">{text::in_directory(&directory)}</p> })}
        {parts.collect_view()}
    }
    .into_any()
}

/// Compares with the file as it is now. One outside the workspace is not read, so only the call is shown.
fn change(proposal: Proposal) -> AnyView {
    let (documents, file) = (Documents::get(), path::locate(&Conversation::get().cwd.read(), &proposal.path));
    let (compared, wanted) = (RwSignal::new(None), file.clone());
    spawn_local(async move {
        let current = documents.current_text(&wanted).await.ok().flatten();
        let remark = match (proposal.replaces_file(), &current) {
            (true, None) => Some(text::whole_file()),
            _ => proposal.everywhere.then(text::everywhere),
        };
        compared.try_set(Some((proposal.diff(current.as_deref()), remark)));
    });
    let name = with_visible_controls(&file);
    let facts = move || {
        compared.with(|compared| {
            compared.as_ref().map(|(diff, remark)| view! { <Counts counts=diff.counts() /> {*remark} })
        })
    };
    let path = file.clone();
    let diff = move || compared.get().map(|(diff, _)| part(Part::Change { path: path.clone(), diff }));
    view! {
        <p class="request-file"><button type="button" class="step-link" data-path=file>{name}</button> {facts}</p>
        {diff}
    }
    .into_any()
}

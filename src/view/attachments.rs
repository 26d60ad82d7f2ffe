//! Adding files by picker, paste and drop, and the chips that show them.

use leptos::html;
use leptos::prelude::*;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, File, FileList};

use super::ui::{Icon, IconButton, keyed};
use crate::i18n::attachments as text;
use crate::state::attachments::{Attached, Attachments, Problem, Progress, progress};

fn files_of(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect()
}

fn offers(data: &DataTransfer, kind: &str) -> bool {
    data.types().includes(&kind.into(), 0)
}

/// Attaches the files in a paste. False if it is text, which is left to the text box.
pub fn accept_paste(attachments: Attachments, event: &ClipboardEvent) -> bool {
    // Office programs put a picture of the copied text beside the text itself.
    let data = event.clipboard_data().filter(|data| !(offers(data, "text/html") && offers(data, "text/plain")));
    let files = files_of(data.and_then(|data| data.files()));
    if files.is_empty() {
        return false;
    }
    event.prevent_default();
    attachments.add(files);
    true
}

/// Call on `dragover`, or the browser opens a dropped file in place of the page. False if no file is dragged.
pub fn allow_drop(event: &DragEvent) -> bool {
    let has_files = event.data_transfer().is_some_and(|data| offers(&data, "Files"));
    if has_files {
        event.prevent_default();
    }
    has_files
}

/// Attaches dropped files, unless an element further in has taken them.
pub fn accept_drop(attachments: Attachments, event: &DragEvent) {
    if !event.default_prevented() && allow_drop(event) {
        attachments.add(files_of(event.data_transfer().and_then(|data| data.files())));
    }
}

#[component]
pub fn AttachButton(
    attachments: Attachments,
    /// Pass one to open the picker from elsewhere, by clicking it.
    #[prop(optional)]
    input: NodeRef<html::Input>,
) -> impl IntoView {
    let picked = move |_| {
        let Some(input) = input.get_untracked() else { return };
        attachments.add(files_of(input.files()));
        // Otherwise picking the same file again reports no change.
        input.set_value("");
    };
    view! {
        <button
            type="button"
            class="icon-button"
            aria-label=text::attach()
            title=text::attach_hint()
            on:click=move |_| input.get_untracked().iter().for_each(|input| input.click())
        >
            <Icon icon=icondata_lu::LuPaperclip />
        </button>
        <input node_ref=input type="file" multiple hidden on:change=picked />
    }
    .into_any()
}

/// The chips of `attachments`, for a parent of class `attachments`.
#[component]
pub fn AttachmentChips(attachments: Attachments) -> impl IntoView {
    let ids = move || attachments.list.read().iter().map(|attached| attached.id.as_str().into()).collect();
    let chip = move |attached: Attached| {
        attachments.prepare(&attached);
        let progress = progress(&attached);
        let (id, name, bytes) = (attached.id.clone(), attached.name.clone(), attached.bytes);
        let retry = Callback::new(move |()| attachments.prepare(&attached));
        view! { <FileChip name bytes progress retry on_remove=move || attachments.remove(&id) /> }
    };
    keyed(ids, move |id| attachments.list.get().into_iter().find(|attached| *attached.id == *id).map(chip).into_any())
}

/// One file. Without `progress` it is a file that the host already has.
#[component]
pub fn FileChip(
    name: String,
    bytes: u64,
    #[prop(optional, into)] on_remove: Option<Callback<()>>,
    #[prop(into, default = Progress::Ready { thumbnail: None }.into())] progress: Signal<Progress>,
    #[prop(optional)] retry: Option<Callback<()>>,
) -> impl IntoView {
    let (uploading, again) = (text::uploading(&name), text::upload_again(&name));
    let picture = move || match progress.get() {
        Progress::Ready { thumbnail: Some(address) } => view! { <img src=address alt="" /> }.into_any(),
        Progress::Failed(_) => view! { <Icon icon=icondata_lu::LuTriangleAlert /> }.into_any(),
        _ => view! { <Icon icon=icondata_lu::LuFileText /> }.into_any(),
    };
    let state = move || match progress.get() {
        Progress::Percent(percent) => {
            view! { <progress max="100" value=percent aria-label=uploading.clone() /> }.into_any()
        }
        Progress::Ready { .. } => view! { <small>{text::size(bytes)}</small> }.into_any(),
        Progress::Failed(problem) => {
            let summary =
                if matches!(problem, Problem::Upload(..)) { text::not_uploaded() } else { text::attach_again() };
            view! { <small role="alert" title=problem.describe()>{summary}</small> }.into_any()
        }
    };
    let retry = move || {
        let retry = retry.filter(|_| matches!(progress.get(), Progress::Failed(Problem::Upload(..))))?;
        Some(view! { <IconButton icon=icondata_lu::LuRotateCw label=again.clone() on:click=move |_| retry.run(()) /> })
    };
    let remove = on_remove.map(|remove| {
        view! { <IconButton icon=icondata_lu::LuX label=text::remove(&name) on:click=move |_| remove.run(()) /> }
    });
    view! {
        <div class="file-chip">
            <span class="file-chip-picture">{picture}</span>
            <span class="file-chip-text">
                <span title=name.clone()>{name.clone()}</span>
                {state}
            </span>
            {retry}
            {remove}
        </div>
    }
    .into_any()
}

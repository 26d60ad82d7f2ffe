//! Dialogs that ask for one line of text.

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::{HtmlInputElement, KeyboardEvent, SubmitEvent};

use super::add_workspace::AddWorkspace;
use crate::browser::ime;
use crate::i18n::{common, failure, shell as text, sidebar};
use crate::state::sessions::{self, Prompt};
use crate::state::setup;
use crate::view::ui::Dialog;
use crate::wire::Failure;

#[component]
pub fn Prompts() -> impl IntoView {
    let dialog = |prompt| match prompt {
        Prompt::Rename(id) => {
            let value = RwSignal::new(untrack(|| sessions::title(&id)));
            let save = Box::new(move |title: String| {
                let id = id.clone();
                async move { sessions::rename(&id, &title).await }.boxed_local()
            });
            view! { <LineDialog title=sidebar::rename() label=sidebar::title() value save>""</LineDialog> }.into_any()
        }
        Prompt::ApiKey => {
            let save = Box::new(|key: String| async move { setup::save_api_key(&key).await }.boxed_local());
            view! {
                <LineDialog title=text::key_title() label=text::key_label() value=RwSignal::default() save secret=true>
                    <p>{text::key_body()} " " <a href=sessions::official_ui() rel="external">{text::other_providers()}</a></p>
                </LineDialog>
            }
            .into_any()
        }
        Prompt::AddWorkspace => view! { <AddWorkspace /> }.into_any(),
    };
    view! { <For each=|| sessions::prompt().get() key=Clone::clone children=dialog /> }
}

type Save = Box<dyn Fn(String) -> LocalBoxFuture<'static, Result<(), Failure>> + Send + Sync>;

/// Closes once `save` succeeds. On a failure the text stays, with the cause beside it.
#[component]
pub fn LineDialog(
    title: &'static str,
    label: &'static str,
    value: RwSignal<String>,
    save: Save,
    #[prop(optional)] secret: bool,
    #[prop(default = common::save())] action: &'static str,
    children: Children,
) -> impl IntoView {
    let (problem, is_saving) = (RwSignal::new(None), RwSignal::new(false));
    let close = || sessions::prompt().set(None);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let saving = save(value.get().trim().to_owned());
        is_saving.set(true);
        spawn_local(async move {
            let cause = saving.await.err().map(|cause| failure::describe(&cause));
            if cause.is_none() && !problem.is_disposed() {
                close();
            }
            problem.try_set(cause);
            is_saving.try_set(false);
        });
    };
    let keep_ime_enter = |event: KeyboardEvent| {
        if event.key() == "Enter" && ime::is_composing(&event) {
            event.prevent_default();
        }
    };
    view! {
        <Dialog title on_close=close>
            <form class="line-form" on:submit=submit>
                <input
                    class="field"
                    type=if secret { "password" } else { "text" }
                    aria-label=label
                    placeholder=label
                    autocomplete="off"
                    spellcheck="false"
                    autofocus
                    prop:value=value
                    on:input=move |event| value.set(event_target_value(&event))
                    on:focus={|event| event_target::<HtmlInputElement>(&event).select()}
                    on:keydown=keep_ime_enter
                />
                {children()}
                {move || problem.get().map(|cause: String| view! { <p class="alert" role="alert">{cause}</p> })}
                <div class="dialog-actions">
                    <button type="button" class="button" on:click=move |_| close()>{common::cancel()}</button>
                    <button class="button" data-kind="primary" disabled=move || is_saving.get() || value.read().trim().is_empty()>
                        {action}
                    </button>
                </div>
            </form>
        </Dialog>
    }
}

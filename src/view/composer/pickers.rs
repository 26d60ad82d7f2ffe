//! The menus for model, effort, permissions and preset.

use leptos::prelude::*;

use crate::i18n::{common, composer as text};
use crate::state::composer::{Controls, Picker, projection};
use crate::state::conversation::Conversation;
use crate::view::ui::{Dialog, Icon, Menu, MenuItem};
use crate::wire::composer::{ModelChoice, Named};

const MAKER: &str = "DeepSeek-";
const FULL_ACCESS: &str = "danger-full-access";

/// Our name and description for a choice, or else the host's.
fn wording(choice: &Named) -> (String, String) {
    match text::choice(&choice.id) {
        Some(ours) => (ours.name.into(), ours.detail.into()),
        None => {
            (choice.name.clone().unwrap_or_else(|| choice.id.clone()), choice.description.clone().unwrap_or_default())
        }
    }
}

fn name_of(choices: &[Named], id: &str) -> String {
    choices.iter().find(|choice| choice.id == id).map_or_else(|| id.to_owned(), |choice| wording(choice).0)
}

/// What a picker's button shows. Screen readers hear `label` first.
fn face(label: &str, icon: Option<icondata_core::Icon>, value: AnyView, is_risky: bool) -> AnyView {
    view! {
        {icon.map(|icon| view! { <Icon icon /> })}
        <span class="visually-hidden">{format!("{label}: ")}</span>
        <span data-risky=is_risky>{value}</span>
    }
    .into_any()
}

/// A menu of `choices`, shown once there are some.
fn choice_menu(
    picker: Picker,
    label: &'static str,
    icon: icondata_core::Icon,
    choices: Memo<Vec<Named>>,
    current: Memo<String>,
    select: Callback<String>,
) -> AnyView {
    let open = Controls::get().menu(picker);
    let shown = move || {
        face(label, Some(icon), name_of(&choices.read(), &current.read()).into_any(), *current.read() == FULL_ACCESS)
    };
    let item = move |choice: Named| {
        let ((label, detail), checked) = (wording(&choice), choice.id == current.get_untracked());
        view! { <MenuItem label detail checked on_select=move || select.run(choice.id.clone()) /> }
    };
    let items = move || {
        choices.get_untracked().into_iter().filter(|choice| choice.broken.is_none()).map(item).collect::<Vec<_>>()
    };
    let any = Memo::new(move |_| !choices.read().is_empty() && !current.read().is_empty());
    (move || any.get().then(|| view! { <Menu label class="chip" open trigger=move || shown>{items()}</Menu> }))
        .into_any()
}

#[component]
pub fn ModelPicker() -> impl IntoView {
    let controls = Controls::get();
    let model =
        Memo::new(move |_| controls.catalogs.read().models.as_ref()?.model(controls.model.read().as_ref()?).cloned());
    let name = move || {
        let id = controls.model.get().map(|choice| choice.model).unwrap_or_default();
        let name = model.get().map_or(id, |model| model.name);
        // The maker's name is the first thing to go on a narrow screen.
        let (maker, rest) = name.split_at(if name.starts_with(MAKER) { MAKER.len() } else { 0 });
        face(
            text::model(),
            None,
            view! { <span data-maker>{maker.to_owned()}</span>{rest.to_owned()} }.into_any(),
            false,
        )
    };
    let any =
        Memo::new(move |_| controls.catalogs.read().models.as_ref().is_some_and(|models| !models.groups.is_empty()));
    let efforts = Memo::new(move |_| {
        model.get().and_then(|model| model.reasoning).map(|reasoning| reasoning.efforts).unwrap_or_default()
    });
    let effort = Memo::new(move |_| {
        let chosen = controls.model.get().and_then(|choice| choice.reasoning_effort);
        chosen
            .or_else(|| model.get()?.reasoning?.default_effort)
            .or_else(|| Some(efforts.read().first()?.id.clone()))
            .unwrap_or_default()
    });
    let select_effort = Callback::new(move |effort| {
        if let Some(choice) = controls.model.get_untracked() {
            controls.select_model(&ModelChoice { reasoning_effort: Some(effort), ..choice });
        }
    });
    let open = controls.menu(Picker::Model);
    view! {
        {move || any.get().then(|| view! {
            <Menu label=text::model() class="chip composer-model" open trigger=move || name>{models(controls)}</Menu>
        })}
        {choice_menu(Picker::Effort, text::effort(), icondata_lu::LuGauge, efforts, effort, select_effort)}
    }
    .into_any()
}

fn models(controls: Controls) -> Vec<AnyView> {
    let current = controls.model.get_untracked();
    let providers = controls.catalogs.get_untracked().models.map(|models| models.groups).unwrap_or_default();
    let mut items = Vec::new();
    for provider in providers {
        items.push(view! { <div class="menu-heading" role="presentation">{provider.name}</div> }.into_any());
        for model in provider.models {
            let checked =
                current.as_ref().is_some_and(|current| current.provider == provider.id && current.model == model.id);
            // The effort carries over where the new model has it.
            let is_offered = |effort: &String| {
                model.reasoning.iter().flat_map(|reasoning| &reasoning.efforts).any(|offered| offered.id == *effort)
            };
            let reasoning_effort = current.clone().and_then(|current| current.reasoning_effort).filter(is_offered);
            let choice = ModelChoice { provider: provider.id.clone(), model: model.id, reasoning_effort };
            let (label, detail) = (model.name, model.description.unwrap_or_default());
            items.push(
                view! { <MenuItem label detail checked on_select=move || controls.select_model(&choice) /> }.into_any(),
            );
        }
    }
    items
}

#[component]
pub fn PermissionPicker() -> impl IntoView {
    let controls = Controls::get();
    let permissions = projection(Conversation::get(), "permissions");
    let current = Memo::new(move |_| permissions.read()["currentValue"].as_str().unwrap_or_default().to_owned());
    let choices = Memo::new(move |_| controls.catalogs.read().permissions.clone());
    let confirming = RwSignal::new(false);
    let select = Callback::new(move |id: String| match id.as_str() {
        same if same == current.get_untracked() => {}
        FULL_ACCESS => confirming.set(true),
        other => controls.select_permission(other),
    });
    view! {
        {choice_menu(Picker::Permission, text::permission(), icondata_lu::LuShield, choices, current, select)}
        {move || confirming.get().then(|| confirm_full_access(controls, confirming))}
    }
    .into_any()
}

fn confirm_full_access(controls: Controls, open: RwSignal<bool>) -> AnyView {
    let understood = RwSignal::new(false);
    let allow = move |_| {
        controls.select_permission(FULL_ACCESS);
        open.set(false);
    };
    view! {
        <Dialog title=text::full_access_title() on_close=move || open.set(false)>
            <p>{text::full_access_warning()}</p>
            <label class="composer-consent">
                <input type="checkbox" autofocus on:change=move |event| understood.set(event_target_checked(&event)) />
                {text::full_access_understood()}
            </label>
            <div class="dialog-actions">
                <button type="button" class="button" on:click=move |_| open.set(false)>{common::cancel()}</button>
                <button type="button" class="button" data-kind="danger" disabled=move || !understood.get() on:click=allow>
                    {text::full_access_allow()}
                </button>
            </div>
        </Dialog>
    }
    .into_any()
}

/// DSH fixes the preset at the first turn, so the picker is there only until then.
#[component]
pub fn PresetPicker() -> impl IntoView {
    let (controls, conversation) = (Controls::get(), Conversation::get());
    let preset = projection(conversation, "agentPreset");
    let current = Memo::new(move |_| preset.read().as_str().unwrap_or_default().to_owned());
    let is_blank = Memo::new(move |_| conversation.turns.read().iter().all(|turn| turn.number.is_none()));
    let choices =
        Memo::new(move |_| if is_blank.get() { controls.catalogs.read().presets.clone() } else { Vec::new() });
    let select = Callback::new(move |id: String| controls.select_preset(&id));
    choice_menu(Picker::Preset, text::preset(), icondata_lu::LuBot, choices, current, select)
}

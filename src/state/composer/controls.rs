//! Stop, and the conversation's settings: model, effort, permissions, preset, plan mode and goal.

use leptos::html;
use leptos::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen_futures::spawn_local;

use super::delivery::command;
use super::projection;
use super::unsent::Unsent;
use crate::browser::storage;
use crate::gateway::{self, Failure};
use crate::i18n::failure;
use crate::model::composer::outbox::Mode;
use crate::state::app::App;
use crate::state::conversation::Conversation;
use crate::state::{sessions, toasts};
use crate::wire::composer::{ModelCatalog, ModelChoice, Named, Presets};

/// Commands that the page runs itself when they have no arguments.
pub const LOCAL_COMMANDS: [&str; 3] = ["clear", "file", "model"];
const ENTER_STEERS_KEY: &str = "margin.enter-steers";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Picker {
    Files,
    Model,
    Effort,
    Permission,
    Preset,
}

/// What the host offers. Kept from one conversation to the next, so the pickers are there at once.
#[derive(Clone, Default, PartialEq)]
pub struct Catalogs {
    pub models: Option<ModelCatalog>,
    pub permissions: Vec<Named>,
    pub presets: Vec<Named>,
}

thread_local! {
    static CATALOGS: ArcRwSignal<Catalogs> = ArcRwSignal::default();
}

#[derive(Clone, Copy)]
pub struct Controls {
    pub catalogs: Memo<Catalogs>,
    /// The model of the next request.
    pub model: Memo<Option<ModelChoice>>,
    pub planning: Memo<bool>,
    pub enter_steers: RwSignal<bool>,
    pub file_input: NodeRef<html::Input>,
    menus: [RwSignal<bool>; 5],

    unsent: &'static Unsent,
}

impl Controls {
    pub fn get() -> Self {
        expect_context()
    }

    pub(super) fn new(conversation: Conversation, unsent: &'static Unsent) -> Self {
        Effect::new(move || {
            App::get().catalogs_changed.track();
            if conversation.live.get() && App::get().listed.get() {
                spawn_local(fetch_catalogs());
            }
        });
        let catalogs = Memo::new(|_| CATALOGS.with(Get::get));
        let (selection, plan) = (projection(conversation, "modelSelection"), projection(conversation, "plan"));
        let model = Memo::new(move |_| {
            let chosen = ModelChoice::deserialize(&selection.read()["next"]).ok();
            chosen.or_else(|| catalogs.read().models.as_ref()?.default.clone())
        });
        Self {
            catalogs,
            model,
            // A pending change takes effect at the next step, before anything typed now is read.
            planning: Memo::new(move |_| plan.with(|plan| (plan["active"] == true) != (plan["pending"] == true))),
            enter_steers: RwSignal::new(storage::read(ENTER_STEERS_KEY, 1) == Ok(Some(true))),
            file_input: NodeRef::new(),
            menus: std::array::from_fn(|_| RwSignal::new(false)),
            unsent,
        }
    }

    pub fn enter_mode(self) -> Mode {
        if self.enter_steers.get_untracked() { Mode::Steer } else { Mode::Queue }
    }

    pub fn swap_enter(self) {
        self.enter_steers.update(|steers| *steers = !*steers);
        if let Err(cause) = storage::write(ENTER_STEERS_KEY, 1, &self.enter_steers.get_untracked()) {
            toasts::storage_error(cause);
        }
    }

    pub fn menu(self, picker: Picker) -> RwSignal<bool> {
        self.menus[picker as usize]
    }

    pub fn open(self, picker: Picker) {
        match picker {
            Picker::Files => self.file_input.get_untracked().iter().for_each(|input| input.click()),
            _ => self.menu(picker).set(true),
        }
    }

    /// Runs the command `name` if it is the page's to run.
    pub(super) fn run_here(self, name: &str) -> bool {
        match name {
            "file" => self.open(Picker::Files),
            "model" => self.open(Picker::Model),
            "permission" => self.open(Picker::Permission),
            "clear" => crate::state::rewind::clear(),
            "export" => sessions::export(&self.unsent.session),
            _ => return false,
        }
        true
    }

    pub fn stop(self) {
        let id = &self.unsent.session;
        match App::get().open.get_untracked().and_then(|open| open.subagent_of.get_untracked()) {
            None => self.call("session/cancel", json!({ "request": { "sessionId": id } })),
            Some(parent) => self.call(
                "subagents/interruptByParent",
                json!({ "childSessionId": id, "parentSessionId": parent, "mode": "continuable" }),
            ),
        }
    }

    pub fn select_model(self, choice: &ModelChoice) {
        let mut request =
            json!({ "sessionId": self.unsent.session, "provider": choice.provider, "model": choice.model });
        if let Some(effort) = &choice.reasoning_effort {
            request["reasoningEffort"] = effort.as_str().into();
        }
        self.call("session/selectModel", json!({ "request": request }));
    }

    pub fn select_preset(self, id: &str) {
        self.call("agentPresets/select", json!({ "agentId": self.unsent.session, "agentPreset": id }));
    }

    pub fn select_permission(self, id: &str) {
        self.command(format!("/permission {id}"));
    }

    pub fn toggle_plan(self) {
        self.command(if self.planning.get_untracked() { "/plan off" } else { "/plan" }.into());
    }

    pub fn compact(self) {
        self.command("/compact".into());
    }

    /// `action` is `pause`, `resume` or `clear`.
    pub fn change_goal(self, action: &str) {
        self.command(format!("/goal {action}"));
    }

    fn call(self, method: &'static str, arguments: Value) {
        spawn_local(async move { self.report(gateway::call(method, arguments).await) });
    }

    fn command(self, line: String) {
        spawn_local(async move { self.report(command(&self.unsent.session, &line, Vec::new()).await) });
    }

    fn report(self, outcome: Result<Value, Failure>) {
        self.unsent.problem.set(match outcome {
            Ok(answer) if answer["result"]["kind"] == "error" => answer["result"]["text"].as_str().map(str::to_owned),
            Ok(_) => None,
            Err(cause) => Some(failure::describe(&cause)),
        });
    }
}

/// A picker whose list the host cannot give is not shown.
async fn fetch_catalogs() {
    let presets = |method| async move { gateway::call::<Presets>(method, json!({})).await.map(|list| list.presets) };
    let (models, permissions, agents) = futures::join!(
        gateway::call("session/modelCatalog", json!({})),
        presets("permissionPresets/catalog"),
        presets("agentPresets/list")
    );
    CATALOGS.with(|catalogs| {
        let known = catalogs.get_untracked();
        catalogs.set(Catalogs {
            models: models.ok().or(known.models),
            permissions: permissions.unwrap_or(known.permissions),
            presets: agents.unwrap_or(known.presets),
        });
    });
}

//! What a fresh host lacks: a workspace and an API key.

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::app::App;
use super::sessions::{self, Prompt};
use crate::gateway::{self, Failure};
use crate::model::directory::Place;
use crate::wire::host::{Folder, Workspace};

/// Asks for a key, once, when the host turns out to have no model it can call.
pub fn ask_for_key_if_needed() {
    let app = App::get();
    let asked = StoredValue::new(false);
    let check = move || async move {
        let catalog = gateway::call::<Value>("session/modelCatalog", json!({})).await.unwrap_or_default();
        let has_no_model = catalog["routableProviders"].as_array().is_some_and(Vec::is_empty);
        if has_no_model && !std::mem::replace(&mut *asked.write_value(), true) {
            sessions::prompt().set(Some(Prompt::ApiKey));
        } else if !has_no_model {
            sessions::prompt().maybe_update(|prompt| {
                prompt.take_if(|prompt| *prompt == Prompt::ApiKey && asked.get_value()).is_some()
            });
            asked.set_value(false);
        }
    };
    Effect::watch(move || app.catalogs_changed.track(), move |(), _, _| spawn_local(check()), false);
}

pub async fn save_api_key(key: &str) -> Result<(), Failure> {
    gateway::call::<IgnoredAny>("credentials/set", json!({ "ref": "DEEPSEEK_API_KEY", "value": key })).await.map(drop)
}

/// The folders in `path`, or in the home folder when it is empty.
pub async fn list_folder(path: &str) -> Result<Folder, Failure> {
    match path {
        "" => home_folder().await,
        path => gateway::call("directoryPicker/list", json!({ "path": expand_home(path).await? })).await,
    }
}

async fn home_folder() -> Result<Folder, Failure> {
    gateway::call("directoryPicker/list", json!({})).await
}

async fn expand_home(path: &str) -> Result<String, Failure> {
    match path.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(['/', '\\'])) {
        Some(rest) => Ok(home_folder().await?.path + rest),
        None => Ok(path.into()),
    }
}

/// Adds a workspace and opens a conversation in it. On a host without workspaces, the directory alone serves.
pub async fn add_workspace(path: &str) -> Result<(), Failure> {
    let path = &expand_home(path).await?;
    let place = match gateway::request::<Value>("workspace/create", json!({ "path": path })).await {
        Ok(mut answer) => Place::from(&serde_json::from_value::<Workspace>(
            answer.get_mut("workspace").map(Value::take).unwrap_or_default(),
        )?),
        Err(Failure::Missing) => Place::of_directory(path),
        Err(failure) => return Err(failure),
    };
    sessions::start_in(place, false).await
}

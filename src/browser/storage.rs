//! Versioned records in localStorage. The origin is shared with DSH's own UI, so every key starts with `margin.`.

use gloo_storage::{LocalStorage, Storage as _};
use leptos::prelude::window;
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::{Storage, StorageEvent};

use super::listen;
use crate::model::record;
pub use crate::model::record::StorageError;

fn storage(key: &str) -> Result<Storage, StorageError> {
    debug_assert!(key.starts_with("margin."));
    // gloo-storage throws where storage is blocked, so probe first.
    window().local_storage().ok().flatten().map(|_| LocalStorage::raw()).ok_or(StorageError::Blocked)
}

/// Reads a record. One that cannot be read is copied to `margin.unreadable.…`, so a later write destroys nothing.
pub fn read<T: DeserializeOwned>(key: &str, version: u32) -> Result<Option<T>, StorageError> {
    let Some(stored) = read_text(key)? else { return Ok(None) };
    record::decode(version, &stored).map(Some).inspect_err(|_| {
        let _ = write_text(&key.replacen("margin.", "margin.unreadable.", 1), &stored);
    })
}

pub fn write(key: &str, version: u32, data: &impl Serialize) -> Result<(), StorageError> {
    write_text(key, &record::encode(version, data)?)
}

fn read_text(key: &str) -> Result<Option<String>, StorageError> {
    storage(key)?.get_item(key).map_err(|_| StorageError::Blocked)
}

fn write_text(key: &str, text: &str) -> Result<(), StorageError> {
    storage(key)?.set_item(key, text).map_err(|_| StorageError::Full)
}

pub fn remove(key: &str) {
    if let Ok(storage) = storage(key) {
        let _ = storage.remove_item(key);
    }
}

/// Every key that starts with `prefix`.
pub fn keys(prefix: &str) -> Result<Vec<String>, StorageError> {
    let all = js_sys::Object::keys(&storage(prefix)?.into());
    Ok(all.iter().filter_map(|key| key.as_string()).filter(|key| key.starts_with(prefix)).collect())
}

/// Calls `handler` with each key under `prefix` that another tab writes or removes.
pub fn on_change(prefix: String, handler: impl Fn(&str) + 'static) {
    listen(&window(), "storage", move |event: StorageEvent| {
        if let Some(key) = event.key().filter(|key| key.starts_with(&prefix)) {
            handler(&key);
        }
    });
}

//! Short messages for outcomes that have no place of their own on the page.

use std::sync::Arc;

use leptos::prelude::*;

use crate::i18n::failure::{describe, describe_storage};
use crate::model::record::StorageError;
use crate::wire::Failure;

const MOST_SHOWN: usize = 3;

#[derive(Clone)]
pub struct Toast {
    pub id: u32,
    pub text: String,
    pub is_error: bool,
    pub undo: Option<Arc<dyn Fn() + Send + Sync>>,
}

thread_local! {
    static TOASTS: ArcRwSignal<Vec<Toast>> = ArcRwSignal::default();
    static LAST_ID: std::cell::Cell<u32> = const { std::cell::Cell::new(0) };
}

pub fn shown() -> Vec<Toast> {
    TOASTS.with(Get::get)
}

pub fn message(text: impl Into<String>) {
    push(text.into(), false, None);
}

/// Stays until it is dismissed.
pub fn error(text: impl Into<String>) {
    push(text.into(), true, None);
}

pub fn failure(failure: &Failure) {
    error(describe(failure));
}

pub fn storage_error(cause: StorageError) {
    error(describe_storage(cause));
}

/// `undo` may run after the page that offered it has gone.
pub fn undoable(text: impl Into<String>, undo: impl Fn() + Send + Sync + 'static) {
    push(text.into(), false, Some(Arc::new(undo)));
}

pub fn dismiss(id: u32) {
    TOASTS.with(|toasts| toasts.update(|toasts| toasts.retain(|toast| toast.id != id)));
}

fn push(text: String, is_error: bool, undo: Option<Arc<dyn Fn() + Send + Sync>>) {
    let id = LAST_ID.replace(LAST_ID.get() + 1);
    TOASTS.with(|toasts| {
        toasts.maybe_update(|toasts| {
            if undo.is_none() && toasts.iter().any(|toast| toast.text == text) {
                return false;
            }
            toasts.drain(..toasts.len().saturating_sub(MOST_SHOWN - 1));
            toasts.push(Toast { id, text, is_error, undo });
            true
        });
    });
}

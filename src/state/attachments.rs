//! Files waiting to be sent. A list holds only their descriptions, so it can be stored; the bytes are kept here and
//! in IndexedDB until they are released.

use std::cell::RefCell;
use std::rc::Rc;

use base64::Engine;
use futures::FutureExt;
use futures::future::{AbortHandle, LocalBoxFuture, Shared, abortable};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use serde_json::{Value, json};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, File, Url};

use super::toasts;
use crate::browser::blobs;
use crate::gateway::{self, Failure};
use crate::i18n::{attachments as text, failure};
pub use crate::model::composer::attachments::Attached;
use crate::model::composer::attachments::sniff_image;

/// Another tab may list a file a moment before it has stored the bytes.
const OTHER_TAB_MS: u32 = 700;

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// The named file's bytes are gone or cannot be read.
    Unreadable(String),
    Upload(String, Failure),
}

impl Problem {
    pub fn describe(&self) -> String {
        match self {
            Problem::Unreadable(name) => text::unreadable(name),
            Problem::Upload(name, cause) => text::upload_failed(name, &failure::describe(cause)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    Percent(u8),
    Ready { thumbnail: Option<String> },
    Failed(Problem),
}

#[derive(Clone, Copy)]
pub struct Attachments {
    session: StoredValue<String>,
    pub list: RwSignal<Vec<Attached>>,
}

impl Attachments {
    pub fn new(session: String, list: Vec<Attached>) -> Self {
        Self::over(session, RwSignal::new(list))
    }

    pub fn over(session: String, list: RwSignal<Vec<Attached>>) -> Self {
        Self { session: StoredValue::new(session), list }
    }

    pub fn add(self, files: impl IntoIterator<Item = File>) {
        for file in files {
            let id = uuid::Uuid::new_v4().to_string();
            let attached = Attached { id, name: file.name(), media_type: file.type_(), bytes: file.size() as u64 };
            if let Some(refusal) = self.list.with_untracked(|list| attached.refusal(list)) {
                toasts::error(text::refusal(refusal, &attached.name));
                continue;
            }
            staged(&attached).blob.replace(Some(file.clone().into()));
            let (id, name) = (attached.id.clone(), attached.name.clone());
            spawn_local(async move {
                if !blobs::save(&id, &file).await {
                    toasts::message(text::not_kept(&name));
                }
            });
            self.list.update(|list| list.push(attached));
        }
    }

    pub fn remove(self, id: &str) {
        let removed: Vec<_> = self.list.write().extract_if(.., |attached| attached.id == id).collect();
        release(&removed);
    }

    /// Starts a file's upload, unless that is under way or done.
    pub fn prepare(self, attached: &Attached) {
        spawn_local(staged(attached).prepare(&self.session.get_value()).map(drop));
    }
}

/// How far a file has come.
pub fn progress(attached: &Attached) -> Signal<Progress> {
    staged(attached).progress.clone().into()
}

/// The parts of a prompt that carry `list`, once every upload has ended.
pub async fn content(session: &str, list: &[Attached]) -> Result<Vec<Value>, Problem> {
    let mut parts = Vec::new();
    for attached in list {
        let staged = staged(attached);
        parts.push(match staged.prepare(session).await? {
            Some(receipt) => json!({ "type": "file", "receiptId": receipt }),
            None => {
                let bytes = blobs::bytes(&staged.blob().await?).await.ok_or_else(|| staged.unreadable())?;
                let media_type = sniff_image(&bytes).unwrap_or(&attached.media_type);
                let data = base64::engine::general_purpose::STANDARD.encode(&bytes);
                json!({ "type": "image", "mediaType": media_type, "data": data, "name": attached.name })
            }
        });
    }
    Ok(parts)
}

/// Whether `failure` says that the receipts have lapsed, as they do when the host restarts. If so, the next
/// [`content`] uploads again.
pub fn renew_receipts(list: &[Attached], failure: &Failure) -> bool {
    let lapsed = matches!(failure, Failure::Refused { details, .. } if details["reason"] == "FILE_NOT_STAGED");
    if lapsed {
        forget_receipts(list);
    }
    lapsed
}

pub fn forget_receipts(list: &[Attached]) {
    for attached in list.iter().filter(|attached| !attached.is_image()) {
        staged(attached).job.take();
    }
}

/// Frees the bytes of files that were sent or removed.
pub fn release(list: &[Attached]) {
    for Attached { id, .. } in list.iter().cloned() {
        let released: Vec<_> =
            STAGED.with_borrow_mut(|all| all.extract_if(.., |staged| staged.attached.id == id).collect());
        for staged in released {
            staged.job.take().inspect(|job| job.abort.abort());
            if let Progress::Ready { thumbnail: Some(address) } = staged.progress.get_untracked() {
                let _ = Url::revoke_object_url(&address);
            }
        }
        spawn_local(async move { blobs::delete(&id).await });
    }
}

/// A file's receipt, or `None` for an image, which needs none.
type Prepared = Shared<LocalBoxFuture<'static, Result<Option<String>, Problem>>>;

struct Job {
    session: String,
    prepared: Prepared,
    abort: AbortHandle,
}

struct Staged {
    attached: Attached,
    blob: RefCell<Option<Blob>>,
    progress: ArcRwSignal<Progress>,
    job: RefCell<Option<Job>>,
}

thread_local! {
    static STAGED: RefCell<Vec<Rc<Staged>>> = const { RefCell::new(Vec::new()) };
}

fn staged(attached: &Attached) -> Rc<Staged> {
    STAGED.with_borrow_mut(|all| {
        all.iter().find(|staged| staged.attached.id == attached.id).cloned().unwrap_or_else(|| {
            let (attached, progress) = (attached.clone(), ArcRwSignal::new(Progress::Ready { thumbnail: None }));
            let staged = Rc::new(Staged { attached, progress, blob: RefCell::default(), job: RefCell::default() });
            all.push(staged.clone());
            staged
        })
    })
}

impl Staged {
    fn unreadable(&self) -> Problem {
        Problem::Unreadable(self.attached.name.clone())
    }

    async fn blob(&self) -> Result<Blob, Problem> {
        if let Some(blob) = self.blob.borrow().clone() {
            return Ok(blob);
        }
        let mut stored = blobs::load(&self.attached.id).await;
        if stored.is_none() {
            TimeoutFuture::new(OTHER_TAB_MS).await;
            stored = blobs::load(&self.attached.id).await;
        }
        self.blob.replace(stored.clone());
        stored.ok_or_else(|| self.unreadable())
    }

    fn prepare(self: &Rc<Self>, session: &str) -> Prepared {
        let is_good = |job: &&Job| job.session == session && !matches!(job.prepared.peek(), Some(Err(_)));
        if let Some(job) = self.job.borrow().as_ref().filter(is_good) {
            return job.prepared.clone();
        }
        let (staged, target, gone) = (self.clone(), session.to_owned(), self.unreadable());
        let (work, abort) = abortable(async move {
            staged.progress.set(Progress::Percent(0));
            staged.run(&target).await.inspect_err(|problem| staged.progress.set(Progress::Failed(problem.clone())))
        });
        let prepared = work.map(|outcome| outcome.unwrap_or(Err(gone))).boxed_local().shared();
        self.job.replace(Some(Job { session: session.to_owned(), prepared: prepared.clone(), abort }));
        prepared
    }

    async fn run(&self, session: &str) -> Result<Option<String>, Problem> {
        let (blob, name) = (self.blob().await?, &self.attached.name);
        // A dropped folder looks like a file until it is read.
        let start = blob.slice_with_i32_and_i32(0, 1).map_err(|_| self.unreadable())?;
        blobs::bytes(&start).await.ok_or_else(|| self.unreadable())?;
        if self.attached.is_image() {
            self.progress.set(Progress::Ready { thumbnail: Url::create_object_url_with_blob(&blob).ok() });
            return Ok(None);
        }
        let progress = self.progress.clone();
        let uploaded =
            gateway::upload(session, name, &blob, Box::new(move |percent| progress.set(Progress::Percent(percent))));
        let receipt = uploaded.await.map_err(|cause| Problem::Upload(name.clone(), cause))?;
        self.progress.set(Progress::Ready { thumbnail: None });
        Ok(Some(receipt))
    }
}

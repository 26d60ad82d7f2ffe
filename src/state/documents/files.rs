//! Files and folders, read now and again whenever they change.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use futures::future::{FutureExt, LocalBoxFuture};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Documents;
use crate::gateway::{Failure, files};
use crate::model::documents::content::{self, Kind};
use crate::model::documents::path;
use crate::model::documents::tabs::Tab;
use crate::state::app::App;
use crate::state::conversation::Conversation;
use crate::wire::files::{Folder, Stat};

/// A log that grows all the time is read no more often than this.
const REST_BETWEEN_READS_MS: u32 = 250;

#[derive(Clone, PartialEq)]
pub enum Content {
    Loading,
    Text(Arc<str>),
    /// These two hold an address, which changes with the file.
    Image(String),
    Pdf(String),
    Unavailable(Problem),
}

#[derive(Clone, PartialEq)]
pub enum Problem {
    NotFound,
    NotAFile,
    NotAllowed,
    NotText,
    TooLarge { limit: u64 },
    Failed(Failure),
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        match (&failure, failure.code()) {
            (Failure::Missing, _) | (_, Some("workspace-file/not-found")) => Self::NotFound,
            (_, Some("workspace-file/not-regular-file")) => Self::NotAFile,
            (Failure::Forbidden, _) => Self::NotAllowed,
            _ => Self::Failed(failure),
        }
    }
}

#[derive(Clone, Copy)]
pub struct WatchedFile {
    pub content: RwSignal<Content>,
    /// Where to download it, if the host serves it.
    pub address: RwSignal<Option<String>>,
}

impl Documents {
    pub(super) fn session(self) -> String {
        self.session.try_get_value().unwrap_or_default()
    }

    /// Keeps the file of `tab` up to date for as long as the current owner lives.
    pub fn watch_file(self, tab: &Tab) -> WatchedFile {
        let file = WatchedFile { content: RwSignal::new(Content::Loading), address: RwSignal::new(None) };
        let watched = tab.clone();
        self.watch(&tab.path, Box::new(move || self.refresh(watched.clone(), file).boxed_local()));
        file
    }

    async fn refresh(self, tab: Tab, file: WatchedFile) {
        let stat = files::stat(&self.session(), &tab.path).await;
        let Some(shown) = file.content.try_get_untracked() else { return };
        let served = stat.as_ref().ok().filter(|stat| fits(stat, Kind::Pdf)).map(files::address);
        // Notes watch files too, and must not open the pane.
        let in_front = || self.shown.get_untracked() && self.tabs.get_untracked().active.as_ref() == Some(&tab);
        let opens_as_folder = || in_front() && !path::is_outside(&tab.path);
        let content = match stat {
            Err(Failure::Refused { details, .. }) if details["kind"] == "directory" && opens_as_folder() => {
                self.tabs.update(|tabs| tabs.close(&tab));
                return self.open_folder(&tab.path);
            }
            Err(failure) => Err(failure.into()),
            Ok(_) if matches!(shown, Content::Text(_)) && served == file.address.get_untracked() => return,
            Ok(stat) => load(&stat, Kind::of(&tab.path)).await,
        };
        let content = match content {
            // What is on screen stays while the host is away; the watch reads again when it is back.
            Err(Problem::Failed(Failure::Offline)) if shown != Content::Loading => return,
            content => content.unwrap_or_else(Content::Unavailable),
        };
        if file.address.try_set(served).is_some() || content == shown {
            return;
        }
        if let Content::Text(text) = &content {
            self.keep_position(&tab, text);
            self.texts.set(Some((tab.path, text.clone())));
        }
        file.content.set(content);
    }

    fn keep_position(self, tab: &Tab, text: &Arc<str>) {
        // A file is often empty for a moment while it is rewritten.
        if text.is_empty() {
            return;
        }
        self.remember(tab, &|reading| {
            if let Some(old) = reading.text.replace(text.clone()) {
                reading.position = reading.position.map(|position| position.follow(&old, text));
            }
        });
    }

    /// A file's text now, or `None` if it is gone or no longer text.
    pub async fn current_text(self, path: &str) -> Result<Option<String>, Failure> {
        let tab = Tab { path: self.locate(path), changes: None };
        let is_open = self.tabs.try_with_untracked(|tabs| tabs.open.contains(&tab)) == Some(true);
        if path::is_outside(&tab.path) && !is_open {
            return Err(Failure::Forbidden);
        }
        let (session, root) = (self.session(), self.conversation.cwd.try_get_untracked().unwrap_or_default());
        let stat = if is_open {
            files::stat(&session, &tab.path).await
        } else {
            files::stat_inside(&session, &root, &tab.path).await
        };
        let read = async { load(&stat?, Kind::Text).await };
        match read.await {
            Ok(Content::Text(text)) => Ok(Some(text.to_string())),
            Err(Problem::Failed(failure)) => Err(failure),
            _ => Ok(None),
        }
    }

    /// Keeps a folder of the tree up to date for as long as the current owner lives.
    pub fn watch_folder(self, folder: String, problem: RwSignal<Option<Failure>>) {
        let watched = folder.clone();
        let refresh = move || {
            let folder = watched.clone();
            async move {
                match files::list(&self.session(), &folder).await {
                    Ok(listing) => {
                        self.tree.try_update(|tree| tree.set_listing(&folder, listing));
                        problem.try_set(None);
                    }
                    // Its parent's next listing drops it.
                    Err(failure) if !folder.is_empty() && Problem::from(failure.clone()) == Problem::NotFound => {}
                    Err(failure) => {
                        // An empty listing ends the wait for one that will not come.
                        if failure != Failure::Offline && !folder.is_empty() {
                            self.tree.try_update(|tree| tree.set_listing(&folder, Folder::default()));
                        }
                        problem.try_set(Some(failure));
                    }
                }
            }
            .boxed_local()
        };
        self.watch(&folder, Box::new(refresh));
    }

    /// Runs `refresh` now and after each change to `path`, never twice at once.
    fn watch(self, path: &str, refresh: Box<dyn Fn() -> LocalBoxFuture<'static, ()>>) {
        let watch = Rc::new(Watch { refresh, stale: Cell::new(false), busy: Cell::new(false) });
        watch.changed();
        // The stream's opening item counts too: the file may have changed before the host began to watch.
        App::get().stream(files::CHANGES, files::target(&self.session(), path), move |_| watch.changed());
    }
}

/// The address of a file that lies inside the conversation's workspace, to show without a click.
pub async fn address_inside(conversation: Conversation, path: String) -> Result<String, Failure> {
    let root = conversation.cwd.try_get_untracked().unwrap_or_default();
    files::stat_inside(&conversation.id(), &root, &path).await.map(|stat| files::address(&stat))
}

struct Watch {
    refresh: Box<dyn Fn() -> LocalBoxFuture<'static, ()>>,
    stale: Cell<bool>,
    busy: Cell<bool>,
}

impl Watch {
    fn changed(self: &Rc<Self>) {
        self.stale.set(true);
        if self.busy.replace(true) {
            return;
        }
        let watch = Rc::downgrade(self);
        spawn_local(async move {
            while let Some(watch) = watch.upgrade() {
                if !watch.stale.take() {
                    return watch.busy.set(false);
                }
                (watch.refresh)().await;
                TimeoutFuture::new(REST_BETWEEN_READS_MS).await;
            }
        });
    }
}

fn fits(file: &Stat, kind: Kind) -> bool {
    file.bytes <= kind.size_limit() << 20
}

async fn load(file: &Stat, kind: Kind) -> Result<Content, Problem> {
    match kind {
        _ if !fits(file, kind) => Err(Problem::TooLarge { limit: kind.size_limit() }),
        Kind::Image => Ok(Content::Image(files::address(file))),
        Kind::Pdf => Ok(Content::Pdf(files::address(file))),
        Kind::Markdown | Kind::Text => {
            content::text(&files::read(file).await?).map(|text| Content::Text(text.into())).ok_or(Problem::NotText)
        }
    }
}

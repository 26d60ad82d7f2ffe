//! Taking an edit to the host.

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::{Value, json};
use uuid::Uuid;

use super::{OpenEdit, plugin};
use crate::browser::{dom, storage};
use crate::i18n::{language, rewind as text};
use crate::model::rewind::{Edit, Trouble, Way};
use crate::state::attachments::{self, Problem};
use crate::state::{sessions, toasts};
use crate::wire::Failure;
use crate::wire::rewind::Answer;

enum Fault {
    Attachment(Problem),
    Host(Trouble),
}

impl OpenEdit {
    /// Why it cannot be sent in place, if so. Tracked.
    pub fn obstacle(self) -> Option<Trouble> {
        if self.rewind.is_gone(self.seq) && self.sending.read().is_none() && !self.awaits(Way::InPlace) {
            Some(Trouble::Stale)
        } else if self.rewind.conversation.archived.get() {
            Some(Trouble::Archived)
        } else {
            self.trouble.get()
        }
    }

    /// Asks the host what sending would do, and again whenever a turn starts or ends.
    pub fn preview(self) -> RwSignal<Option<Answer>> {
        let (conversation, preview) = (self.rewind.conversation, RwSignal::new(None));
        Effect::new(move || {
            conversation.running.track();
            if !conversation.live.get() {
                return;
            }
            let fields = plugin::target(&conversation.id(), self.seq, &self.record.read_value().edit.message_id);
            spawn_local(async move {
                let answer = plugin::call("margin/preview", fields).await;
                let trouble = match &answer {
                    Ok(answer) => answer.obstacle.as_deref().and_then(Trouble::named),
                    Err(trouble) => Some(trouble.clone()),
                };
                // The page itself follows whether the message is gone or the conversation archived.
                self.trouble.try_set(trouble.filter(Trouble::lasts));
                preview.try_set(answer.ok());
            });
        });
        preview
    }

    pub fn send(self, way: Way) {
        untrack(|| self.save());
        let edit = self.record.read_value().edit.clone();
        if edit.is_empty() || self.sending.read_untracked().is_some() {
            return;
        }
        if !self.awaits(way) {
            self.record.write_value().request_id = Some(format!("{}-{}", way.name(), Uuid::new_v4()));
            self.write();
        }
        let (session, key) = (self.rewind.conversation.id(), self.key.get_value());
        let mut fields = plugin::target(&session, edit.seq, &edit.message_id);
        fields["requestId"] = self.record.read_value().request_id.clone().into();
        self.problem.set(None);
        self.sending.set(Some(way));
        spawn_local(async move {
            let outcome = post(&session, &edit, way, fields).await;
            let is_on_page = self.sending.try_set(None).is_none();
            match outcome {
                Ok(answer) => {
                    storage::remove(&self.key.try_get_value().unwrap_or(key));
                    attachments::release(&edit.added);
                    self.finish(way, &answer, is_on_page);
                }
                Err(fault) if is_on_page => self.fail(fault),
                Err(_) => toasts::error(text::left_unsent()),
            }
        });
    }

    /// An edit whose message has gone may be the very cause of that, its answer lost. Asking again tells, and
    /// completes it if the host crashed halfway. One with nothing typed and nothing sent just closes.
    pub(super) fn settle_when_gone(self) {
        let rewind = self.rewind;
        let is_gone = Memo::new(move |_| rewind.is_gone(self.seq));
        Effect::new(move |has_asked: Option<bool>| {
            if !rewind.conversation.live.get() {
                return false;
            }
            let has_asked = has_asked.unwrap_or_default();
            if !is_gone.get() || self.sending.read().is_some() || !self.is_open() {
                return has_asked;
            }
            let awaits = self.awaits(Way::InPlace);
            if awaits && !has_asked {
                untrack(|| self.send(Way::InPlace));
            } else if !awaits && !self.record.read_value().changed && rewind.conversation.as_of.read().is_none() {
                untrack(|| self.cancel());
            }
            has_asked || awaits
        });
    }

    fn awaits(self, way: Way) -> bool {
        self.record.read_value().request_id.as_ref().is_some_and(|id| id.starts_with(way.name()))
    }

    fn finish(self, way: Way, answer: &Answer, is_on_page: bool) {
        self.close();
        match way {
            Way::Branch if is_on_page => sessions::open(&answer.session_id),
            Way::Branch => {}
            Way::InPlace => {
                self.rewind.show_new_reply(answer);
                // On a phone, focus in the composer would cover the reply with the keyboard.
                if !dom::is_narrow() {
                    self.rewind.draft.focus();
                }
            }
        }
    }

    fn fail(self, fault: Fault) {
        let problem = match fault {
            Fault::Attachment(problem) => Some(problem.describe()),
            Fault::Host(Trouble::Other(Failure::Offline)) => Some(text::unconfirmed().into()),
            Fault::Host(trouble) => {
                if trouble == Trouble::Stale {
                    self.record.write_value().request_id = None;
                    self.write();
                }
                self.trouble.set(Some(trouble.clone()).filter(Trouble::lasts));
                (untrack(|| self.obstacle()).as_ref() != Some(&trouble)).then(|| text::describe(&trouble))
            }
        };
        self.problem.set(problem);
    }
}

async fn post(session: &str, edit: &Edit, way: Way, mut fields: Value) -> Result<Answer, Fault> {
    fields["keep"] = edit.kept.iter().map(|kept| kept.index).collect();
    let mut may_upload_again = true;
    loop {
        let mut content = attachments::content(session, &edit.added).await.map_err(Fault::Attachment)?;
        content.insert(0, json!({ "type": "text", "text": edit.text(language()) }));
        fields["content"] = content.into();
        match plugin::call(&format!("margin/{}", way.name()), fields.clone()).await {
            Err(Trouble::Other(cause)) if may_upload_again && attachments::renew_receipts(&edit.added, &cause) => {
                may_upload_again = false;
            }
            outcome => return outcome.map_err(Fault::Host),
        }
    }
}

//! Control of what the model remembers: edits, regenerating, versions, forks and Q&A mode.
//!
//! An edit leaves storage only when the host has confirmed it or the person discards it, and it keeps its request id
//! for as long as its outcome is unknown.

mod open_edit;
mod plugin;
mod sending;
mod versions;

use leptos::prelude::*;
use leptos::task::spawn_local;
pub use open_edit::OpenEdit;
use serde_json::json;

use super::app::App;
use super::composer::{self, Draft};
use super::conversation::Conversation;
use super::{sessions, toasts};
use crate::i18n::rewind as text;
use crate::model::composer::history::text_with_mentions;
use crate::model::rewind::{self, Edit, Trouble};
use crate::model::transcript::{outline, turn_holding};
use crate::wire::Seq;
use crate::wire::rewind::{Answer, QaState};

#[derive(Clone, Copy)]
pub struct Rewind {
    pub conversation: Conversation,
    pub edits: RwSignal<Vec<OpenEdit>>,
    /// The turn whose reply is being asked for again.
    pub regenerating: RwSignal<Option<Seq>>,
    pub is_forking: RwSignal<bool>,
    pub is_switching_mode: RwSignal<bool>,
    qa: Memo<QaState>,
    draft: Draft,
    /// Edits belong to the page, because the turn that shows one comes and goes.
    page: StoredValue<Option<WeakOwner>>,
}

impl Rewind {
    /// Call on the conversation page, after the composer is provided.
    pub fn provide() {
        let conversation = Conversation::get();
        let rewind = Self {
            conversation,
            edits: RwSignal::default(),
            regenerating: RwSignal::default(),
            is_forking: RwSignal::default(),
            is_switching_mode: RwSignal::default(),
            qa: Memo::new(move |_| conversation.projection("margin").unwrap_or_default()),
            draft: Draft::get(),
            page: StoredValue::new(Owner::current().map(|owner| owner.downgrade())),
        };
        provide_context(rewind);
        open_edit::restore(rewind);
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn can_edit(self) -> bool {
        self.conversation.subagent_of.read().is_none()
    }

    /// The edit that the message at `seq` shows in its bubble.
    pub fn edit_of(self, seq: Seq) -> Option<OpenEdit> {
        self.edits.read().iter().find(|edit| edit.seq == seq).copied()
    }

    /// Opens the editor of the message at `seq`, or moves focus to it.
    pub fn edit(self, seq: Seq) {
        if !untrack(|| self.can_edit()) {
            return toasts::message(text::subagent());
        }
        let begin = || {
            let edit = self.conversation.peek_log(|log| {
                let message = rewind::message_at(log, seq)?;
                Some(Edit::of(seq, message, &text_with_mentions(log, seq, message)))
            });
            OpenEdit::begin(self, edit?)
        };
        if let Some(edit) = untrack(|| self.edit_of(seq)).or_else(begin) {
            edit.wants_focus.set(true);
        }
    }

    /// Whether an edit has removed the message at `seq`. Tracked.
    pub fn is_gone(self, seq: Seq) -> bool {
        self.conversation.with_log(|log| rewind::is_gone(log, seq))
    }

    /// How many turns come after the one that holds `seq`. Tracked.
    pub fn turns_after(self, seq: Seq) -> usize {
        // The transcript on screen may be an older version.
        self.conversation.turns.track();
        let turns = self.conversation.peek_log(|log| outline(log, None));
        turns.iter().rev().take_while(|turn| turn.seq > seq).filter(|turn| turn.number.is_some()).count()
    }

    /// The message that a turn's reply answers, if it can be sent again. Tracked.
    pub fn prompt_of(self, turn: Seq) -> Option<Seq> {
        let span = self.conversation.turn(turn)?.span();
        let seq = self.conversation.with_log(|log| rewind::last_message(log, span))?;
        (self.can_edit() && !self.conversation.archived.get() && !self.is_gone(seq)).then_some(seq)
    }

    pub fn regenerate(self, turn: Seq) {
        let Some(seq) = untrack(|| self.prompt_of(turn).filter(|_| self.regenerating.read().is_none())) else { return };
        let Some(id) = self.conversation.peek_log(|log| Some(rewind::message_at(log, seq)?.id.clone())) else { return };
        let mut fields = plugin::target(&self.conversation.id(), seq, &id);
        // A message is replaced only once, so its id names the request in every tab and after any restart.
        fields["requestId"] = format!("regenerate-{id}").into();
        let later = untrack(|| self.turns_after(seq));
        if later > 0 && self.conversation.running.get_untracked() {
            // The editor says that this would stop the agent.
            return self.edit(seq);
        }
        self.regenerating.set(Some(turn));
        spawn_local(async move {
            let outcome = plugin::call("margin/edit", fields).await;
            let is_open = self.regenerating.try_set(None).is_none();
            match outcome {
                Ok(answer) => {
                    self.show_new_reply(&answer);
                    if later > 0 {
                        toasts::message(text::turns_set_aside(later));
                    }
                }
                // The editor says why, and offers the branch.
                Err(Trouble::Compacted | Trouble::Isolated) if is_open => self.edit(seq),
                Err(trouble) => toasts::error(text::describe(&trouble)),
            }
        });
    }

    /// Opens a copy of the conversation that ends with `turn`.
    pub fn fork(self, turn: Seq) {
        if let Some(turn) = untrack(|| self.conversation.turn(turn)) {
            self.fork_before(turn.end.min(self.conversation.peek_log(|log| log.end())));
        }
    }

    fn fork_before(self, end: Seq) {
        if self.is_forking.get_untracked() {
            return;
        }
        self.is_forking.set(true);
        let fields = json!({ "sessionId": self.conversation.id(), "atSeq": end.saturating_sub(1) });
        spawn_local(async move {
            let outcome = plugin::call("margin/fork", fields).await;
            let is_open = self.is_forking.try_set(false).is_none();
            match outcome {
                Ok(answer) if is_open => sessions::open(&answer.session_id),
                Ok(_) => {}
                Err(trouble) => toasts::error(text::describe(&trouble)),
            }
        });
    }

    /// After an edit in place, which may be confirmed when the page has been left.
    fn show_new_reply(self, answer: &Answer) {
        answer.dropped.iter().for_each(|message| self.draft.hand_back(message));
        if !answer.dropped.is_empty() {
            toasts::message(text::queue_handed_back());
        }
        self.conversation.show_latest();
    }

    pub fn is_fresh(self) -> bool {
        self.qa.read().mode == "fresh"
    }

    pub fn toggle_qa(self) {
        if self.is_switching_mode.get_untracked() {
            return;
        }
        let line = if untrack(|| self.is_fresh()) { "/qa follow" } else { "/qa fresh" };
        let session = self.conversation.id();
        self.is_switching_mode.set(true);
        spawn_local(async move {
            let switch = async {
                plugin::check().await?;
                composer::command(&session, line, Vec::new()).await.map_err(Trouble::from)
            };
            if let Err(trouble) = switch.await {
                toasts::error(text::describe(&trouble));
            }
            self.is_switching_mode.try_set(false);
        });
    }

    /// Whether Q&A mode has taken the event `seq` out of the model's context. Tracked.
    pub fn is_left_out(self, seq: Seq) -> bool {
        self.qa.read().context_from.is_some_and(|from| seq < from)
    }

    /// Whether the turn that holds `seq` is the first that Q&A mode has left in the context. Tracked.
    pub fn opens_context(self, seq: Seq) -> bool {
        let Some(from) = self.qa.read().context_from else { return false };
        let turns = self.conversation.turns.read();
        // Once its question is edited, the isolation lies in a hidden turn just before.
        let first = turns.get(turns.partition_point(|turn| turn.end <= from));
        first.is_some() && first == turn_holding(&turns, seq)
    }
}

/// `/clear`: archives the conversation, and opens a new one with the same workspace and preset.
pub fn clear() {
    let Some(conversation) = App::get().open.get_untracked() else { return };
    let id = conversation.id();
    let Some(place) = App::get().directory.read_untracked().place_of(&id) else { return };
    let preset: Option<String> = untrack(|| conversation.projection("agentPreset"));
    if conversation.running.get_untracked() {
        return toasts::error(crate::i18n::sidebar::stop_before_archiving());
    }
    sessions::make_once(async move {
        let fresh = sessions::create(&place, preset.as_deref()).await?;
        sessions::archive(&id);
        sessions::open(&fresh);
        Ok(())
    });
}

//! The menu that `/` and `@` open.

use futures::join;
use leptos::prelude::*;
use serde_json::json;
use wasm_bindgen_futures::spawn_local;

use super::controls::LOCAL_COMMANDS;
use crate::gateway::{call, request};
use crate::i18n::composer as text;
use crate::model::composer::completion::{Suggestion, Topic, Trigger, narrow, trigger};
use crate::model::composer::recall::Direction;
use crate::wire::composer::{Command, CommandInput, ConversationCandidate, FileCandidate, Skills};

const MOST_FILES: usize = 30;
const MOST_CONVERSATIONS: usize = 8;

#[derive(Clone, Copy)]
pub struct Completion {
    pub trigger: RwSignal<Option<Trigger>>,
    pub suggestions: RwSignal<Vec<Suggestion>>,
    pub highlighted: RwSignal<usize>,
    /// The suggestions are not yet those for the trigger.
    pub searching: RwSignal<bool>,
    /// Where the word starts whose menu was closed with Escape.
    dismissed: StoredValue<Option<usize>>,
    commands: StoredValue<Vec<Suggestion>>,
    /// One search runs at a time; when it ends, the latest query is next.
    busy: StoredValue<bool>,
    session: StoredValue<String>,
    offers_commands: bool,
}

impl Completion {
    pub fn get() -> Self {
        expect_context()
    }

    /// For a text box that cannot run a command.
    pub fn without_commands(session: String) -> Self {
        Self { offers_commands: false, ..Self::new(session) }
    }

    pub(super) fn new(session: String) -> Self {
        Self {
            trigger: RwSignal::default(),
            suggestions: RwSignal::default(),
            highlighted: RwSignal::default(),
            searching: RwSignal::default(),
            dismissed: StoredValue::default(),
            commands: StoredValue::default(),
            busy: StoredValue::default(),
            session: StoredValue::new(session),
            offers_commands: true,
        }
    }

    pub fn is_open(self) -> bool {
        self.trigger.read().is_some() && (self.searching.get() || !self.suggestions.read().is_empty())
    }

    /// Opens, narrows or closes the menu for the text before the caret.
    pub fn follow(self, before_caret: Option<&str>) {
        let mut found = before_caret.and_then(trigger);
        if let Some(found) = found.as_mut().filter(|found| found.topic == Topic::Command && !self.offers_commands) {
            found.topic = Topic::Skill;
        }
        if found.as_ref().map(|found| found.start) != self.dismissed.get_value() {
            self.dismissed.set_value(None);
        }
        let found = found.filter(|_| self.dismissed.get_value().is_none());
        if *self.trigger.read_untracked() == found {
            return;
        }
        let opens =
            self.trigger.read_untracked().as_ref().map(|open| open.topic) != found.as_ref().map(|found| found.topic);
        self.trigger.set(found.clone());
        let Some(found) = found else { return };
        if opens {
            self.suggestions.set(Vec::new());
        }
        let known = found.topic != Topic::Mention && !self.commands.read_value().is_empty();
        if known {
            self.show(narrow(&self.commands.read_value(), &found));
        } else {
            self.searching.set(true);
        }
        if opens || !known {
            self.search();
        }
    }

    /// Safe after the page has gone: removing a focused text box blurs it.
    pub fn close(self) {
        self.trigger.try_maybe_update(|trigger| (trigger.take().is_some(), ()));
    }

    pub fn dismiss(self) {
        self.dismissed.set_value(self.trigger.write().take().map(|trigger| trigger.start));
    }

    pub fn move_highlight(self, direction: Direction) {
        let count = self.suggestions.read_untracked().len().max(1);
        let step = if direction == Direction::Older { count - 1 } else { 1 };
        self.highlighted.update(|index| *index = (*index + step) % count);
    }

    fn show(self, suggestions: Vec<Suggestion>) {
        if *self.suggestions.read_untracked() != suggestions {
            self.suggestions.set(suggestions);
            self.highlighted.set(0);
        }
        self.searching.set(false);
    }

    fn search(self) {
        let Some(asked) = self.trigger.get_untracked().filter(|_| !self.busy.get_value()) else { return };
        self.busy.set_value(true);
        let session = self.session.get_value();
        spawn_local(async move {
            let is_mention = asked.topic == Topic::Mention;
            let found = if is_mention { mentions(&session, &asked.query).await } else { commands(&session).await };
            if self.busy.try_set_value(false).is_some() {
                return;
            }
            if !is_mention {
                self.commands.set_value(found.clone());
            }
            match self.trigger.get_untracked() {
                Some(current) if is_mention && current == asked => self.show(found),
                Some(current) if !is_mention && current.topic != Topic::Mention => self.show(narrow(&found, &current)),
                _ => self.search(),
            }
        });
    }
}

// A list that the host cannot give is left out of a menu: everything in it can still be typed.

async fn commands(session: &str) -> Vec<Suggestion> {
    let (commands, skills) = join!(
        call::<Vec<Command>>("commands/list", json!({ "agentId": session })),
        request::<Skills>("skills/list", json!({ "sessionId": session }))
    );
    let mut commands = commands.unwrap_or_default();
    for name in LOCAL_COMMANDS {
        commands.retain(|command| command.name != name);
        commands.push(Command { name: name.into(), description: String::new(), input: None });
    }
    for command in &mut commands {
        if let Some(wording) = text::command(&command.name) {
            command.description = wording.detail.into();
            command.input = (!wording.name.is_empty()).then(|| CommandInput { hint: wording.name.into() });
        }
    }
    let skills = skills.map(|list| list.skills).unwrap_or_default();
    commands.into_iter().map(Suggestion::Command).chain(skills.into_iter().map(Suggestion::Skill)).collect()
}

async fn mentions(session: &str, query: &str) -> Vec<Suggestion> {
    let arguments = json!({ "agentId": session, "query": query });
    let (files, conversations) = join!(
        call::<Vec<FileCandidate>>("fileReferences/list", arguments.clone()),
        call::<Vec<ConversationCandidate>>("sessionReferenceResolver/candidates", arguments)
    );
    let files = files.unwrap_or_default().into_iter().take(MOST_FILES).map(Suggestion::File);
    // A conversation with no title yet is labelled by its id, and has nothing in it.
    let titled = conversations.unwrap_or_default().into_iter().filter(|found| found.label != found.session_id);
    files.chain(titled.take(MOST_CONVERSATIONS).map(Suggestion::Conversation)).collect()
}

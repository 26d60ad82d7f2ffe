//! Moving through the transcript by message. The current message is the one with the focus.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::conversation::Conversation;
use super::toasts;
use super::viewport::Position;
use crate::browser::frame::next_frame;
use crate::browser::reading::{self, Reading};
use crate::browser::{dom, selection};
use crate::model::browse::{Browse, Direction, Place};
use crate::model::transcript::{self, Content, Turn, User};
use crate::wire::Seq;

/// Room left above the current message, in pixels: a turn's own padding.
const MARGIN: f64 = 12.0;

#[derive(Clone, Copy)]
pub struct Browsing {
    conversation: Conversation,
    /// Kept only while its goal is loading or being drawn. Otherwise each step starts from where the reader is.
    walk: StoredValue<Option<Browse>>,
    /// Counts moves, so that one still under way gives way to a later one.
    moves: StoredValue<u32>,
}

impl Browsing {
    pub fn provide() {
        provide_context(Self {
            conversation: Conversation::get(),
            walk: Default::default(),
            moves: Default::default(),
        });
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn step(self, direction: Direction, repeat: bool) {
        let mut walk = self.walk.get_value().unwrap_or_else(|| {
            let Reading { place, is_past } = self.reading().unwrap_or(Reading { place: Place::TAIL, is_past: false });
            let is_ahead = is_past && direction == Direction::Back;
            Browse::starting_at(Place { seq: place.seq + u64::from(is_ahead), ..place })
        });
        walk.press(direction, repeat);
        self.start(walk);
    }

    pub fn go_to_first(self) {
        self.focus_transcript();
        let mut walk = Browse::starting_at(Place::START);
        walk.press(Direction::Forward, false);
        self.start(walk);
    }

    pub fn go_to_tail(self) {
        self.begin_move(None);
        self.focus_transcript();
        self.conversation.show_latest();
    }

    /// Shows a turn, and makes its first message the current one.
    pub fn go_to_turn(self, turn: Seq) {
        let this_move = self.begin_move(None);
        self.focus_transcript();
        spawn_local(async move {
            let section = self.conversation.viewport.reveal(turn, None).await;
            let first =
                section.filter(|_| self.is_wanted(this_move)).and_then(|section| dom::find(&section, "article"));
            first.inspect(dom::focus);
        });
    }

    pub fn focus_transcript(self) {
        self.conversation.viewport.element().inspect(dom::focus);
    }

    /// The turn that single keys act on.
    pub fn current_turn(self) -> Option<Seq> {
        let last =
            || self.conversation.turns.read_untracked().iter().rfind(|turn| turn.number.is_some()).map(|turn| turn.seq);
        self.reading().map(|reading| reading.place.turn).or_else(last)
    }

    /// The message the reader is at, or else the one that opened the current turn.
    pub fn current_message(self) -> Option<User> {
        let at = self.reading().map(|reading| reading.place.seq);
        let messages = messages_of(self.rows(self.current_turn()?)?);
        messages.iter().find(|user| Some(user.seq) == at).or(messages.first()).cloned()
    }

    /// None while the turn is not loaded.
    pub fn rows(self, turn: Seq) -> Option<Turn> {
        let span = untrack(|| self.conversation.turn(turn))?.span();
        self.conversation.peek_log(|log| log.is_loaded(&span).then(|| transcript::fold(log, span.clone())))
    }

    /// None at the live tail.
    fn reading(self) -> Option<Reading> {
        let viewport = self.conversation.viewport;
        let transcript = viewport.element()?;
        reading::at_focus(&transcript)
            .or_else(|| viewport.position.get_untracked().and(reading::at_top_edge(&transcript)))
    }

    fn begin_move(self, walk: Option<Browse>) -> u32 {
        self.walk.set_value(walk);
        *self.moves.write_value() += 1;
        self.moves.get_value()
    }

    /// A move that was overtaken, or whose reader has gone to type elsewhere, must not take the focus.
    fn is_wanted(self, this_move: u32) -> bool {
        self.moves.try_get_value() == Some(this_move)
            && self
                .conversation
                .viewport
                .element()
                .is_some_and(|transcript| transcript.matches(":focus-within:not(:has(textarea:focus))") == Ok(true))
    }

    fn start(self, walk: Browse) {
        let this_move = self.begin_move(Some(walk));
        spawn_local(async move {
            self.follow_through(this_move).await;
            if self.moves.try_get_value() == Some(this_move) {
                self.walk.set_value(None);
            }
        });
    }

    async fn follow_through(self, this_move: u32) -> Option<()> {
        let viewport = self.conversation.viewport;
        let seqs = |turn| Some(messages_of(self.rows(turn)?).iter().map(|user| user.seq).collect());
        let mut awaited = None;
        while self.is_wanted(this_move) {
            let turns: Vec<_> = self.conversation.turns.read_untracked().iter().map(|turn| turn.seq).collect();
            let outcome = self.walk.write_value().as_mut()?.advance(&turns, &seqs);
            let Err(turn) = outcome else {
                let place = outcome.ok()??;
                if self.show(place).is_none() {
                    // It has only just been loaded.
                    next_frame().await;
                    self.is_wanted(this_move).then(|| self.show(place));
                }
                return Some(());
            };
            if awaited.replace(turn) == Some(turn) {
                return None;
            }
            // The turn's placeholder shows that the key was heard.
            viewport.go_to(Position { turn, offset: 0.0 });
            self.conversation.load_turn(turn).await.inspect_err(toasts::failure).ok()?;
        }
        None
    }

    fn show(self, Place { turn, seq }: Place) -> Option<()> {
        let viewport = self.conversation.viewport;
        viewport.go_to(Position { turn, offset: 0.0 });
        let section = viewport.section(turn)?;
        let message = reading::message(&section, seq)?;
        selection::set(None);
        dom::focus(&message);
        viewport.go_to(Position { turn, offset: (reading::top(&message) - reading::top(&section) - MARGIN).max(0.0) });
        Some(())
    }
}

fn messages_of(turn: Turn) -> Vec<User> {
    turn.items
        .into_iter()
        .filter_map(|item| if let Content::User(user) = item.content { Some(user) } else { None })
        .collect()
}

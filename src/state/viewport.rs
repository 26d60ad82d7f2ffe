//! Which part of the transcript is on screen, and the ways to move it.

use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;

use leptos::prelude::*;
use web_sys::{Event, HtmlElement};

use super::conversation::Conversation;
use super::folds::Folds;
use crate::browser::frame::{FrameJob, next_frame};
pub use crate::browser::scroller::Position;
use crate::browser::scroller::Scroller;
use crate::browser::{dom, listen, listen_capturing};
use crate::wire::Seq;

/// Turns this many past the mounted ones are loaded ahead of the reader.
const PREFETCH_TURNS: usize = 4;
const MOST_MOUNTS_AT_ONCE: usize = 40;
/// Room left above a revealed row, in pixels.
const REVEAL_MARGIN: f64 = 72.0;

type Render = Box<dyn Fn(Seq, HtmlElement) -> Box<dyn Any>>;

struct Attached {
    render: Render,
    owner: Owner,
    arrange: FrameJob,
    /// Set when turns in view were just mounted, so that they are painted before any work is spent on others.
    awaits_paint: Cell<bool>,
}

#[derive(Clone, Copy)]
pub struct Viewport {
    /// The top edge of the view. None while it follows the end.
    pub position: RwSignal<Option<Position>>,
    /// The turn at the top edge, whether following or not.
    pub top_turn: RwSignal<Option<Seq>>,
    pub is_at_end: RwSignal<bool>,
    conversation: StoredValue<Option<Conversation>>,
    scroller: StoredValue<Option<Scroller>, LocalStorage>,
    attached: StoredValue<Option<Rc<Attached>>, LocalStorage>,
    pinned: StoredValue<Vec<Seq>>,
    /// A move asked for before the transcript was on the page.
    early_goal: StoredValue<Option<Position>>,
    /// Counts moves, so that one still loading gives way to a later one.
    moves: StoredValue<u32>,
}

impl Viewport {
    pub(super) fn new() -> Self {
        Self {
            position: RwSignal::default(),
            top_turn: RwSignal::default(),
            is_at_end: RwSignal::new(true),
            conversation: StoredValue::default(),
            scroller: StoredValue::new_local(None),
            attached: StoredValue::new_local(None),
            pinned: StoredValue::default(),
            early_goal: StoredValue::default(),
            moves: StoredValue::default(),
        }
    }

    /// Takes over `list` inside `element`, filling each turn's section with `render`.
    pub fn attach(self, conversation: Conversation, element: HtmlElement, list: HtmlElement, render: Render) {
        let Some(owner) = Owner::current() else { return };
        listen(&element, "scroll", move |_: Event| {
            if self.with_scroller(|scroller| scroller.was_scrolled()) == Some(true) {
                self.arrange();
            }
        });
        listen_capturing(&element, "click", move |event: Event| {
            if let Some(toggle) = dom::target_within(&event, "[aria-expanded]:not([aria-haspopup]), summary") {
                self.with_scroller(|scroller| scroller.hold_still(toggle.into()));
            }
        });
        let mut scroller = Scroller::new(element, list, move || {
            // Mounting here would resize what is being observed, so it waits a frame.
            self.with_scroller(Scroller::settle);
            self.arrange_soon();
        });
        self.early_goal.get_value().inspect(|&goal| scroller.go_to(goal));
        self.scroller.set_value(Some(scroller));
        self.conversation.set_value(Some(conversation));
        self.attached.set_value(Some(Rc::new(Attached {
            render,
            owner,
            awaits_paint: Cell::default(),
            arrange: FrameJob::new(move || self.arrange()),
        })));
        on_cleanup(move || {
            self.attached.try_set_value(None);
        });
        Effect::new(move || {
            let turns = conversation.turns.with(|turns| turns.iter().map(|turn| turn.seq).collect());
            self.with_scroller(|scroller| scroller.set_turns(turns));
            self.arrange();
        });
    }

    /// The scrolling element.
    pub fn element(self) -> Option<HtmlElement> {
        self.with_scroller(|scroller| scroller.element().clone())
    }

    /// A turn's element, if it is mounted.
    pub fn section(self, turn: Seq) -> Option<HtmlElement> {
        self.with_scroller(|scroller| scroller.section(turn))?
    }

    pub fn follow_tail(self) {
        self.begin_move();
        self.with_scroller(Scroller::follow);
        self.arrange();
    }

    /// Stops following the end, and stays on what is in view.
    pub fn hold_still(self) {
        self.with_scroller(Scroller::hold_line);
        self.arrange_soon();
    }

    /// Puts `goal` at the top edge at once, and holds it there while its turn loads, until the reader scrolls.
    pub fn go_to(self, goal: Position) {
        self.begin_move();
        self.early_goal.try_set_value(Some(goal));
        self.with_scroller(|scroller| scroller.go_to(goal));
        self.arrange();
    }

    /// Loads and shows a turn, or the passage `item` in it, opening folds as needed, and returns that element.
    /// None if it is gone or a later move took over.
    pub async fn reveal(self, turn: Seq, item: Option<&str>) -> Option<HtmlElement> {
        let conversation = self.conversation.try_get_value()??;
        self.go_to(Position { turn, offset: 0.0 });
        let this_move = self.moves.try_get_value();
        conversation.load_turn(turn).await.ok()?;
        let drawn = async || {
            next_frame().await;
            self.section(turn).filter(|_| self.moves.try_get_value() == this_move)
        };
        let section = drawn().await?;
        let Some(item) = item else { return Some(section) };
        let selector = dom::with_attribute("data-passage", item);
        if dom::find(&section, &selector)
            .is_none_or(|passage| passage.matches("[data-partial], :has([data-clipped])") == Ok(true))
        {
            conversation.folds.set(&Folds::whole_key(item), true);
            conversation.folds.set(&Folds::turn_key(turn), true);
            conversation.folds.set(item, true);
            drawn().await?;
        }
        let passage = dom::find(&section, &selector)?;
        let offset = passage.get_bounding_client_rect().top() - section.get_bounding_client_rect().top();
        self.go_to(Position { turn, offset: (offset - REVEAL_MARGIN).max(0.0) });
        Some(passage)
    }

    /// Keeps a turn mounted until the current owner is cleaned up.
    pub fn pin(self, turn: Seq) {
        self.pinned.update_value(|pinned| pinned.push(turn));
        self.arrange_soon();
        on_cleanup(move || {
            self.pinned
                .try_update_value(|pinned| pinned.iter().position(|&held| held == turn).map(|at| pinned.remove(at)));
        });
    }

    fn begin_move(self) {
        self.moves.try_update_value(|moves| *moves += 1);
    }

    fn with_scroller<R>(self, act: impl FnOnce(&mut Scroller) -> R) -> Option<R> {
        self.scroller.try_write_value()?.as_mut().map(act)
    }

    fn arrange_soon(self) {
        self.attached.try_get_value().flatten().inspect(|attached| attached.arrange.request());
    }

    fn arrange(self) {
        untrack(|| self.try_arrange());
    }

    fn try_arrange(self) -> Option<()> {
        let (attached, conversation) = (self.attached.try_get_value()??, self.conversation.try_get_value()??);
        let pinned = self.pinned.try_get_value()?;
        let mut overscan = !attached.awaits_paint.take();
        for _ in 0..MOST_MOUNTS_AT_ONCE {
            let arrangement = self.with_scroller(|scroller| scroller.arrange(&pinned, overscan))?;
            if let Some((turn, section)) = arrangement.added {
                let view = attached.owner.with(|| (attached.render)(turn, section));
                self.with_scroller(|scroller| scroller.fill(turn, view));
            }
            if !arrangement.is_complete || !overscan {
                attached.arrange.request();
            }
            if arrangement.was_urgent {
                attached.awaits_paint.set(true);
                overscan = false;
                continue;
            }
            let (needed, ahead) =
                (arrangement.needed, if arrangement.is_complete && overscan { PREFETCH_TURNS } else { 0 });
            conversation.keep_loaded(needed.clone(), needed.start.saturating_sub(ahead)..needed.end + ahead);
            break;
        }
        if conversation.turns.with_untracked(Vec::is_empty) {
            return None;
        }
        let (position, following, at_end) =
            self.with_scroller(|scroller| (scroller.position(), scroller.is_following(), scroller.is_at_end()))?;
        set_if_changed(self.position, position.filter(|_| !following));
        set_if_changed(self.top_turn, position.map(|position| position.turn));
        set_if_changed(self.is_at_end, at_end);
        Some(())
    }
}

pub fn set_if_changed<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    signal.try_maybe_update(|current| {
        let differs = *current != value;
        *current = value;
        (differs, ())
    });
}

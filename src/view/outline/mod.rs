//! The outline: a rail of ticks at the transcript's edge, and the list of turns it opens.

mod list;

use std::ops::Range;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{FocusEvent, MouseEvent, PointerEvent};

use crate::browser::{dom, passage};
use crate::i18n::keyboard as text;
use crate::model::outline;
use crate::model::transcript::TurnEntry;
use crate::state::browse::Browsing;
use crate::state::conversation::Conversation;
use crate::state::notes::Notes;
use crate::state::viewport::set_if_changed;
use crate::wire::Seq;

#[derive(Clone, Copy, PartialEq)]
enum Opened {
    /// It follows the pointer and leaves the focus alone.
    ByHover,
    WithFocus,
}

#[derive(Clone, Copy)]
pub struct Outline {
    opened: RwSignal<Option<Opened>>,
    /// Like `current`, an index into `turns`.
    highlighted: RwSignal<usize>,
    current: Memo<usize>,
    turns: Memo<Vec<TurnEntry>>,
    /// The turn of each pending note.
    noted: Memo<Vec<Seq>>,
    browsing: Browsing,
}

impl Outline {
    pub fn provide() {
        let (conversation, notes) = (Conversation::get(), Notes::get());
        let viewport = conversation.viewport;
        let turns: Memo<Vec<TurnEntry>> = Memo::new(move |_| {
            conversation.turns.read().iter().filter(|turn| turn.number.is_some()).cloned().collect()
        });
        let current = Memo::new(move |_| {
            let top = viewport.top_turn.get().filter(|_| !viewport.is_at_end.get()).unwrap_or(Seq::MAX);
            turns.read().partition_point(|turn| turn.seq <= top).saturating_sub(1)
        });
        let (opened, highlighted) = Default::default();
        let noted = Memo::new(move |_| notes.turns());
        provide_context(Self { opened, highlighted, current, turns, noted, browsing: Browsing::get() });
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn open(self) {
        self.highlighted.set(self.current.get_untracked());
        self.opened.set(Some(Opened::WithFocus));
    }

    fn jump(self, index: usize) {
        if let Some(turn) = self.turns.with_untracked(|turns| Some(turns.get(index)?.seq)) {
            self.browsing.go_to_turn(turn);
        }
    }

    /// How many pending notes a run of turns holds. Tracked.
    fn notes_in(self, run: &Range<usize>) -> usize {
        let turns = self.turns.read();
        let start_of = |index: usize| turns.get(index).map_or(Seq::MAX, |turn| turn.seq);
        let span = start_of(run.start)..start_of(run.end);
        self.noted.read().iter().filter(|turn| span.contains(turn)).count()
    }
}

#[component]
pub fn OutlineRail() -> impl IntoView {
    let outline = Outline::get();
    let count = Memo::new(move |_| outline.turns.read().len());
    let is_open = Memo::new(move |_| outline.opened.read().is_some());
    let tick = move |run: Range<usize>| {
        let (first, noted) = (run.start, run.clone());
        view! {
            <span
                data-first=first
                data-current=move || run.contains(&outline.current.get())
                data-noted=move || outline.notes_in(&noted) != 0
            ></span>
        }
    };
    let pointed_at = |event: &MouseEvent| {
        passage::number::<usize>(dom::target_within(event, "[data-first]")?.as_ref(), "data-first")
    };
    let hover = move |event: PointerEvent| {
        if let Some(first) = pointed_at(&event).filter(|_| event.pointer_type() == "mouse") {
            set_if_changed(outline.highlighted, first);
            set_if_changed(outline.opened, outline.opened.get_untracked().or(Some(Opened::ByHover)));
        }
    };
    // A finger cannot hit a tick, so a tap opens the list, as Enter does.
    let click = move |event: MouseEvent| match (outline.opened.get_untracked(), pointed_at(&event)) {
        (Some(Opened::ByHover), Some(first)) => outline.jump(first),
        (Some(Opened::WithFocus), _) => outline.opened.set(None),
        _ => outline.open(),
    };
    let close = move |opened| {
        if outline.opened.try_get_untracked() == Some(Some(opened)) {
            outline.opened.set(None);
        }
    };
    let leave = move |event: FocusEvent| {
        if event.related_target().and_then(|next| dom::closest(next.dyn_ref()?, ".outline")).is_none() {
            close(Opened::WithFocus);
        }
    };
    view! {
        <nav
            class="outline"
            aria-label=text::outline()
            hidden=move || count.get() <= 1 && !is_open.get()
            on:pointerleave=move |_| close(Opened::ByHover)
            on:focusout=leave
        >
            <button
                type="button"
                class="outline-rail"
                aria-label=text::outline()
                aria-haspopup="listbox"
                aria-expanded=move || is_open.get().to_string()
                on:pointermove=hover
                on:click=click
            >
                {move || outline::ticks(count.get()).map(tick).collect_view()}
            </button>
            {move || is_open.get().then(|| untrack(|| list::panel(outline, count)))}
        </nav>
    }
    .into_any()
}

//! The app's one key listener. A control that uses a key itself calls `preventDefault`, and is then left alone.

mod caps;
mod commands;
mod help;
mod palette;
mod turn_commands;

pub use caps::Keys;
pub use help::BrowseHints;
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::outline::Outline;
use crate::browser::{dom, focus_keeper, keystroke, listen, tab_stops};
use crate::model::keys::{Focus, Keymap, Situation};
use crate::state::app::App;
use crate::state::browse::Browsing;
use crate::state::find::Find;
use crate::state::reading_position;

/// The first that matches the focused element says where a key was pressed.
const PLACES: [(&str, Focus); 6] = [
    ("dialog, [role=dialog], [role=menu], [role=listbox]", Focus::Overlay),
    (".find input", Focus::FindBox),
    (".composer-card textarea", Focus::Composer),
    ("input, textarea, select, .request, .editor", Focus::Field),
    (".transcript", Focus::Transcript),
    (".documents", Focus::Document),
];

/// Where the focus goes when nothing near it is left. A phone would answer the composer with its keyboard.
const LAST_RESORT: [&str; 3] = [".composer-card textarea", ".transcript", "main"];

#[derive(Clone, Copy, PartialEq)]
enum Sheet {
    Palette,
    Shortcuts,
}

thread_local! {
    static SHEET: ArcRwSignal<Option<Sheet>> = ArcRwSignal::default();
    /// Holds the open conversation's context.
    static PAGE: std::cell::RefCell<Option<WeakOwner>> = const { std::cell::RefCell::new(None) };
}

/// Call on a conversation's page, after every feature that commands reach.
pub fn provide() {
    Browsing::provide();
    Find::provide();
    Outline::provide();
    reading_position::remember();
    PAGE.set(Owner::current().map(|owner| owner.downgrade()));
}

fn on_page<R>(act: impl FnOnce() -> R) -> Option<R> {
    App::get().open.get_untracked()?;
    Some(PAGE.with_borrow(|page| page.as_ref()?.upgrade())?.with(|| untrack(act)))
}

#[component]
pub fn Keyboard() -> impl IntoView {
    focus_keeper::keep_focus(LAST_RESORT.get(usize::from(dom::is_narrow())..).unwrap_or_default());
    tab_stops::skip_controls_on_tab();
    let keymap = StoredValue::new(Keymap::new(keystroke::platform()));
    listen(&window(), "keydown", move |event: KeyboardEvent| {
        if event.default_prevented() {
            return;
        }
        let command = keymap.write_value().press(&keystroke::read(&event), situation(&event));
        if command.is_some_and(|command| commands::run(command, event.repeat())) {
            event.prevent_default();
        }
    });
    let on_close = Callback::new(|()| SHEET.with(|sheet| sheet.set(None)));
    move || {
        SHEET.with(Get::get).map(|sheet| match sheet {
            Sheet::Palette => untrack(|| palette::palette(on_close)),
            Sheet::Shortcuts => untrack(|| help::shortcuts(on_close)),
        })
    }
}

fn situation(event: &KeyboardEvent) -> Situation {
    let conversation = App::get().open.get();
    let place = PLACES.iter().find(|(selector, _)| dom::target_within(event, selector).is_some());
    Situation {
        focus: place.map_or(Focus::Elsewhere, |(_, focus)| *focus),
        in_conversation: conversation.is_some(),
        running: conversation.is_some_and(|conversation| conversation.running.get()),
        finding: on_page(|| Find::get().open.get()) == Some(true),
    }
}

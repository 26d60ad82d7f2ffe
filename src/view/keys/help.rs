//! The list of keys, and the few shown while browsing.

use leptos::prelude::*;
use web_sys::FocusEvent;

use super::caps::{Keys, first_keys};
use crate::browser::{dom, listen};
use crate::i18n::keyboard as text;
use crate::model::keys::{Command, Entry, Group, TABLE};
use crate::state::viewport::set_if_changed;
use crate::view::ui::Dialog;

pub(super) fn shortcuts(on_close: Callback<()>) -> AnyView {
    let line = |entry: &Entry| view! { <div><dt>{text::command(entry.command)}</dt><dd><Keys command=entry.command /></dd></div> };
    let section = move |&(group, entries): &(Group, &[Entry])| {
        let lines = entries.iter().filter(|entry| !entry.chords.is_empty()).map(line).collect_view();
        view! { <section><h3>{text::group(group)}</h3><dl>{lines}</dl></section> }
    };
    let title = text::command(Command::Shortcuts);
    view! {
        <Dialog title class="shortcuts" on_close>
            <div class="shortcut-groups" role="group" aria-label=title tabindex="0" autofocus>
                <div>{TABLE.iter().map(section).collect_view()}</div>
            </div>
        </Dialog>
    }
    .into_any()
}

#[component]
pub fn BrowseHints() -> impl IntoView {
    let is_browsing = RwSignal::new(false);
    listen(&document(), "focusin", move |event: FocusEvent| {
        let by_key = dom::target_within(&event, ".transcript:focus-visible, .transcript article:focus-visible");
        set_if_changed(is_browsing, by_key.is_some());
    });
    let hints = || {
        let hints: [(&[Command], _); 6] = [
            (&[Command::PreviousMessage, Command::NextMessage], text::hint_messages()),
            (&[Command::NextParagraph, Command::PreviousParagraph], text::hint_paragraphs()),
            (&[Command::Note], text::hint_note()),
            (&[Command::Edit], text::hint_edit()),
            (&[Command::SwitchFocus], text::hint_composer()),
            (&[Command::Shortcuts], text::hint_keys()),
        ];
        let hints = hints.into_iter().map(|(commands, words)| view! { <span>{first_keys(commands)} {words}</span> });
        view! { <div class="browse-hints" aria-hidden="true">{hints.collect_view()}</div> }
    };
    move || is_browsing.get().then(hints)
}

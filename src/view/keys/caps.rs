use leptos::prelude::*;

use crate::browser::keystroke;
use crate::i18n::keyboard as text;
use crate::model::keys::{Chord, Command};

/// Every key of a command.
#[component]
pub fn Keys(command: Command) -> impl IntoView {
    let chords = command.chords().iter().enumerate();
    let or = |index| (index != 0).then(|| view! { <span>{text::or()}</span> });
    view! { <span class="keys">{chords.map(|(index, chord)| (or(index), caps(chord))).collect_view()}</span> }
        .into_any()
}

/// The first key of each command.
pub(super) fn first_keys(commands: &[Command]) -> AnyView {
    let chords = commands.iter().filter_map(|command| command.chords().first());
    view! { <span class="keys">{chords.map(caps).collect_view()}</span> }.into_any()
}

fn caps(chord: &Chord) -> AnyView {
    chord.caps(keystroke::platform()).into_iter().map(|cap| view! { <kbd>{cap}</kbd> }).collect_view().into_any()
}

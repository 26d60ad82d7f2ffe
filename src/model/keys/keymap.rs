//! From a key press and where it was made to a command.

use super::{Chord, Command, Entry, Keystroke, Platform, Scope};

/// The longest pause between the two presses of a double press.
const DOUBLE_PRESS_MS: f64 = 600.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Transcript,
    Composer,
    FindBox,
    /// Any other control that takes text or arrow keys.
    Field,
    /// An open menu or dialog.
    Overlay,
    Document,
    Elsewhere,
}

#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pub focus: Focus,
    pub in_conversation: bool,
    pub running: bool,
    pub finding: bool,
}

impl Situation {
    fn hears(self, entry: &Entry, chord: Chord) -> bool {
        let typing = matches!(self.focus, Focus::Composer | Focus::FindBox | Focus::Field);
        let in_scope = match entry.scope {
            Scope::App => true,
            Scope::Conversation => self.in_conversation,
            Scope::Panes => self.in_conversation && !matches!(self.focus, Focus::FindBox | Focus::Field),
            Scope::Finding => self.finding,
            Scope::Transcript => self.focus == Focus::Transcript,
            Scope::Native => false,
        };
        let declines = match entry.command {
            // A second press is for the browser's own find, and so is one in a document.
            Command::Find => matches!(self.focus, Focus::FindBox | Focus::Document),
            Command::Stop => !self.running,
            _ => typing && chord.types_text(),
        };
        in_scope && !declines
    }
}

#[derive(Clone, Copy, Default)]
pub struct Keymap {
    platform: Platform,
    /// The previous press and its time, if it ran a command.
    last: Option<(Chord, f64)>,
}

impl Keymap {
    pub fn new(platform: Platform) -> Self {
        Self { platform, last: None }
    }

    /// The command to run, or `None` to leave the key to the browser.
    pub fn press(&mut self, stroke: &Keystroke, situation: Situation) -> Option<Command> {
        let last = self.last.take();
        if stroke.composing || situation.focus == Focus::Overlay {
            return None;
        }
        let follows = |chord: Chord| {
            last.is_some_and(|(first, time)| first.twice() == chord && stroke.time_ms - time <= DOUBLE_PRESS_MS)
        };
        let (entry, chord) = Entry::all()
            .flat_map(|entry| entry.chords.iter().map(move |chord| (entry, *chord)))
            .filter(|(entry, chord)| chord.matches(stroke, self.platform) && situation.hears(entry, *chord))
            .filter(|(entry, chord)| (entry.motion || !stroke.repeat) && (!chord.twice || follows(*chord)))
            .max_by_key(|(_, chord)| chord.twice)?;
        self.last = (!chord.twice).then_some((chord, stroke.time_ms));
        Some(entry.command)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    /// `Ctrl+Shift+f` as the browser would report it.
    fn stroke(written: &str) -> Keystroke {
        let held = |name: &str| written.contains(&format!("{name}+"));
        let key = written.rsplit('+').next().unwrap().into();
        Keystroke { key, ctrl: held("Ctrl"), alt: held("Alt"), shift: held("Shift"), ..Keystroke::default() }
    }

    fn at(focus: Focus) -> Situation {
        Situation { focus, in_conversation: true, running: false, finding: focus == Focus::FindBox }
    }

    fn press(written: &str, focus: Focus) -> Option<Command> {
        Keymap::default().press(&stroke(written), at(focus))
    }

    #[test]
    fn browse_keys_work_in_the_transcript_only() {
        for key in ["ArrowUp", "PageUp"] {
            assert_eq!(press(key, Focus::Transcript), Some(Command::PreviousMessage));
            for focus in [Focus::Composer, Focus::FindBox, Focus::Field, Focus::Overlay, Focus::Elsewhere] {
                assert_eq!(press(key, focus), None);
            }
        }
    }

    #[test]
    fn space_and_modified_keys_stay_with_the_browser() {
        for key in [" ", "Shift+ ", "Shift+ArrowUp", "Ctrl+PageDown", "Alt+ArrowLeft", "Ctrl+Home", "Ctrl+c", "Ctrl+r"]
        {
            assert_eq!(press(key, Focus::Transcript), None, "{key}");
        }
    }

    #[test]
    fn a_second_find_is_the_browsers() {
        assert_eq!(press("Ctrl+f", Focus::Composer), Some(Command::Find));
        assert_eq!(press("Ctrl+f", Focus::FindBox), None);
        assert_eq!(press("Ctrl+f", Focus::Document), None);
        assert_eq!(press("Ctrl+g", Focus::FindBox), Some(Command::NextMatch));
        assert_eq!(press("Ctrl+g", Focus::Composer), None);
    }

    #[test]
    fn without_a_conversation_only_app_keys_are_heard() {
        let home = Situation { in_conversation: false, ..at(Focus::Elsewhere) };
        assert_eq!(Keymap::default().press(&stroke("Ctrl+f"), home), None);
        assert_eq!(Keymap::default().press(&stroke("Ctrl+k"), home), Some(Command::Palette));
    }

    #[test]
    fn a_held_key_repeats_motions_and_nothing_else() {
        let held = |key| Keymap::default().press(&Keystroke { repeat: true, ..stroke(key) }, at(Focus::Transcript));
        assert_eq!(held("ArrowDown"), Some(Command::NextMessage));
        assert_eq!(held("r"), None);
        assert_eq!(held("Escape"), None);
    }

    fn last_of(presses: &[(&str, f64, Focus)], running: bool) -> Option<Command> {
        let mut keymap = Keymap::default();
        presses.iter().fold(None, |_, &(key, time_ms, focus)| {
            keymap.press(&Keystroke { time_ms, ..stroke(key) }, Situation { running, ..at(focus) })
        })
    }

    #[test]
    fn escape_switches_focus_and_twice_stops_a_running_turn() {
        let first = ("Escape", 0.0, Focus::Composer);
        let second = ("Escape", 200.0, Focus::Transcript);
        let switch = Some(Command::SwitchFocus);
        assert_eq!(last_of(&[first], true), switch);
        assert_eq!(last_of(&[first, second], true), Some(Command::Stop));
        assert_eq!(last_of(&[first, second], false), switch);
        assert_eq!(last_of(&[first, ("Escape", 900.0, Focus::Transcript)], true), switch);
        assert_eq!(last_of(&[first, ("x", 100.0, Focus::Transcript), second], true), switch);
        assert_eq!(last_of(&[("Escape", 0.0, Focus::Overlay), second], true), switch, "the first closed a menu");
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn typing_is_never_taken_from_a_text_box(key in "[ -~？]", shift: bool, repeat: bool) {
            let typed = Keystroke { key, shift, repeat, ..Keystroke::default() };
            for focus in [Focus::Composer, Focus::FindBox, Focus::Field] {
                prop_assert_eq!(Keymap::default().press(&typed, at(focus)), None);
            }
        }

        #[test]
        fn input_methods_and_overlays_keep_every_key(key in "(Ctrl\\+)?(Alt\\+)?([a-z?]|Escape|ArrowUp|Home)") {
            prop_assert_eq!(press(&key, Focus::Overlay), None);
            let composing = Keystroke { composing: true, ..stroke(&key) };
            prop_assert_eq!(Keymap::default().press(&composing, at(Focus::Transcript)), None);
        }
    }
}

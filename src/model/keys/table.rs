//! Every command, where it applies and its keys.

use super::chord::{Chord, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Palette,
    Shortcuts,
    NewConversation,
    FilterConversations,
    AddWorkspace,
    ToggleSidebar,
    LightTheme,
    DarkTheme,
    SystemTheme,
    SwitchLanguage,

    SwitchFocus,
    Stop,
    GoToRequest,
    Find,
    NextMatch,
    PreviousMatch,
    NoteSelection,
    ShowNotes,
    ToggleDocuments,
    Rename,
    Fork,
    Archive,
    Pin,
    Export,
    ChooseModel,
    ChooseEffort,
    ChoosePermission,
    TogglePlan,
    Attach,
    ToggleQa,

    PreviousMessage,
    NextMessage,
    FirstMessage,
    LiveTail,
    ScrollDown,
    ScrollUp,
    NextControl,
    PreviousControl,
    Outline,

    Edit,
    Regenerate,
    CopyReply,
    CopyMessage,
    Fold,
    NextParagraph,
    PreviousParagraph,
    Note,
    CopyLink,
    ForkTurn,

    Send,
    BreakLine,
    Steer,
    RecallEarlier,
    RecallLater,
}

/// A heading in the list of keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    App,
    Conversation,
    Browse,
    Turn,
    Composer,
}

/// Where a command's keys are heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    App,
    /// Anywhere on a conversation's page.
    Conversation,
    /// The same, but not in a text box other than the composer.
    Panes,
    /// While the find bar is open.
    Finding,
    Transcript,
    /// Listed only: the browser or the focused control acts on these keys.
    Native,
}

pub struct Entry {
    pub command: Command,
    pub scope: Scope,
    pub chords: &'static [Chord],
    /// A motion repeats while its key is held, and is not offered in the palette.
    pub motion: bool,
}

impl Entry {
    pub fn in_palette(&self) -> bool {
        !self.motion && self.scope != Scope::Native && self.command != Command::Palette
    }
}

const fn action(command: Command, scope: Scope, chords: &'static [Chord]) -> Entry {
    Entry { command, scope, chords, motion: false }
}

const fn motion(command: Command, scope: Scope, chords: &'static [Chord]) -> Entry {
    Entry { command, scope, chords, motion: true }
}

const fn letter(letter: char) -> Chord {
    Chord::of(Key::Letter(letter))
}

const fn symbol(symbol: char) -> Chord {
    Chord::of(Key::Symbol(symbol))
}

const fn named(name: &'static str) -> Chord {
    Chord::of(Key::Named(name))
}

pub static TABLE: [(Group, &[Entry]); 5] = {
    use Command::*;
    use Scope::*;
    [
        (
            Group::App,
            &[
                action(Palette, App, &[letter('K').primary()]),
                action(Shortcuts, App, &[symbol('?'), symbol('/').primary()]),
                action(NewConversation, App, &[letter('N').primary().alt()]),
                action(FilterConversations, App, &[letter('K').primary().alt()]),
                action(AddWorkspace, App, &[letter('O').primary().alt()]),
                action(ToggleSidebar, App, &[letter('B').primary().alt()]),
                action(LightTheme, App, &[]),
                action(DarkTheme, App, &[]),
                action(SystemTheme, App, &[]),
                action(SwitchLanguage, App, &[]),
            ],
        ),
        (
            Group::Conversation,
            &[
                action(SwitchFocus, Panes, &[named("Escape")]),
                action(Stop, Panes, &[named("Escape").twice()]),
                action(GoToRequest, Conversation, &[letter('R').alt()]),
                action(Find, Conversation, &[letter('F').primary()]),
                motion(NextMatch, Finding, &[letter('G').primary(), named("F3")]),
                motion(PreviousMatch, Finding, &[letter('G').primary().shift(), named("F3").shift()]),
                action(NoteSelection, Conversation, &[letter('M').primary().alt()]),
                action(ShowNotes, Conversation, &[]),
                action(ToggleDocuments, Conversation, &[letter('B').primary().shift()]),
                action(Rename, Conversation, &[letter('G').primary().alt()]),
                action(Fork, Conversation, &[letter('F').primary().shift()]),
                action(Archive, Conversation, &[letter('A').primary().alt()]),
                action(Pin, Conversation, &[]),
                action(Export, Conversation, &[]),
                action(ChooseModel, Conversation, &[]),
                action(ChooseEffort, Conversation, &[]),
                action(ChoosePermission, Conversation, &[]),
                action(TogglePlan, Conversation, &[]),
                action(Attach, Conversation, &[]),
                action(ToggleQa, Conversation, &[]),
            ],
        ),
        (
            Group::Browse,
            &[
                motion(PreviousMessage, Transcript, &[named("ArrowUp"), named("PageUp")]),
                motion(NextMessage, Transcript, &[named("ArrowDown"), named("PageDown")]),
                action(FirstMessage, Transcript, &[named("Home")]),
                action(LiveTail, Transcript, &[named("End")]),
                motion(ScrollDown, Native, &[named(" ")]),
                motion(ScrollUp, Native, &[named(" ").shift()]),
                motion(NextControl, Transcript, &[named("ArrowRight")]),
                motion(PreviousControl, Transcript, &[named("ArrowLeft")]),
                action(Outline, Transcript, &[letter('O')]),
            ],
        ),
        (
            Group::Turn,
            &[
                action(Edit, Transcript, &[letter('E')]),
                action(Regenerate, Transcript, &[letter('R')]),
                action(CopyReply, Transcript, &[letter('C')]),
                action(CopyMessage, Transcript, &[letter('C').shift()]),
                action(Fold, Transcript, &[letter('F')]),
                motion(NextParagraph, Transcript, &[letter('J')]),
                motion(PreviousParagraph, Transcript, &[letter('K')]),
                action(Note, Transcript, &[letter('N')]),
                action(CopyLink, Transcript, &[letter('L')]),
                action(ForkTurn, Transcript, &[]),
            ],
        ),
        (
            Group::Composer,
            &[
                action(Send, Native, &[named("Enter")]),
                action(BreakLine, Native, &[named("Enter").shift()]),
                action(Steer, Native, &[named("Enter").primary()]),
                motion(RecallEarlier, Native, &[named("ArrowUp"), named("PageUp")]),
                motion(RecallLater, Native, &[named("ArrowDown"), named("PageDown")]),
            ],
        ),
    ]
};

impl Entry {
    pub fn all() -> impl Iterator<Item = &'static Entry> {
        TABLE.iter().flat_map(|(_, entries)| entries.iter())
    }
}

impl Command {
    pub fn chords(self) -> &'static [Chord] {
        Entry::all().find(|entry| entry.command == self).map_or(&[], |entry| entry.chords)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_command_is_listed_twice_and_no_chord_has_two_meanings() {
        let entries: Vec<_> = Entry::all().collect();
        for (index, one) in entries.iter().enumerate() {
            for other in &entries[index + 1..] {
                assert_ne!(one.command, other.command);
                let both_heard = one.scope != Scope::Native && other.scope != Scope::Native;
                let shared = one.chords.iter().any(|chord| other.chords.contains(chord));
                assert!(!(both_heard && shared), "{:?} and {:?}", one.command, other.command);
            }
        }
    }

    #[test]
    fn every_command_has_a_key_or_a_place_in_the_palette() {
        for entry in Entry::all() {
            assert!(entry.in_palette() || !entry.chords.is_empty(), "{:?}", entry.command);
        }
    }
}

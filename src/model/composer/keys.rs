//! What a key means in the message box. `None` leaves it to the browser.

use super::outbox::Mode;
use super::recall::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifiers {
    None,
    /// Ctrl or Cmd, and nothing else.
    Command,
    Other,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Situation {
    pub composing: bool,
    pub menu_open: bool,
    pub sending: bool,
    pub holds_unchanged_entry: bool,
    pub enter_steers: bool,
    /// An on-screen keyboard has no Shift+Enter, so its Enter breaks the line.
    pub touch_only: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Send(Mode),
    Recall(Direction),
    Menu(MenuKey),
}

/// What a key means while suggestions are open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuKey {
    Highlight(Direction),
    /// Takes the highlighted suggestion. With Enter, a command that is already typed in full is sent.
    Pick {
        may_send: bool,
    },
    Close,
}

impl MenuKey {
    pub fn of(key: &str) -> Option<Self> {
        match key {
            "Enter" | "Tab" => Some(Self::Pick { may_send: key == "Enter" }),
            "ArrowUp" => Some(Self::Highlight(Direction::Older)),
            "ArrowDown" => Some(Self::Highlight(Direction::Newer)),
            "Escape" => Some(Self::Close),
            _ => None,
        }
    }
}

/// `caret_at_edge` tells whether the caret has no visual line left in a direction. It measures, so it is asked last.
pub fn intent(
    key: &str,
    modifiers: Modifiers,
    situation: Situation,
    caret_at_edge: &dyn Fn(Direction) -> bool,
) -> Option<Intent> {
    if situation.composing || modifiers == Modifiers::Other {
        return None;
    }
    let send = |steer| Intent::Send(if steer { Mode::Steer } else { Mode::Queue });
    if modifiers == Modifiers::Command {
        return (key == "Enter").then(|| send(!situation.enter_steers));
    }
    if situation.menu_open {
        return MenuKey::of(key).map(Intent::Menu);
    }
    let direction = if key.ends_with("Up") { Direction::Older } else { Direction::Newer };
    match key {
        "Enter" => (!situation.touch_only).then(|| send(situation.enter_steers)),
        _ if situation.sending => None,
        "PageUp" | "PageDown" => Some(Intent::Recall(direction)),
        "ArrowUp" | "ArrowDown" => {
            (situation.holds_unchanged_entry || caret_at_edge(direction)).then_some(Intent::Recall(direction))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use Direction::{Newer, Older};

    use super::*;

    /// A plain key, with the caret on the last of several lines.
    fn press(key: &str, situation: Situation) -> Option<Intent> {
        intent(key, Modifiers::None, situation, &|direction| direction == Newer)
    }

    #[test]
    fn enter_queues_and_the_chord_steers_unless_swapped() {
        for (enter_steers, plain, chord) in [(false, Mode::Queue, Mode::Steer), (true, Mode::Steer, Mode::Queue)] {
            let situation = Situation { enter_steers, ..Situation::default() };
            assert_eq!(press("Enter", situation), Some(Intent::Send(plain)));
            assert_eq!(intent("Enter", Modifiers::Command, situation, &|_| true), Some(Intent::Send(chord)));
            assert_eq!(intent("Enter", Modifiers::Other, situation, &|_| true), None);
        }
    }

    #[test]
    fn on_a_touch_screen_enter_breaks_the_line_but_still_picks_and_the_chord_still_sends() {
        let touch = Situation { touch_only: true, ..Situation::default() };
        assert_eq!(press("Enter", touch), None);
        assert_eq!(
            press("Enter", Situation { menu_open: true, ..touch }),
            Some(Intent::Menu(MenuKey::Pick { may_send: true }))
        );
        assert_eq!(intent("Enter", Modifiers::Command, touch, &|_| true), Some(Intent::Send(Mode::Steer)));
    }

    #[test]
    fn arrows_recall_only_at_an_edge_or_on_an_unchanged_entry() {
        let typing = Situation::default();
        assert_eq!(press("ArrowUp", typing), None);
        assert_eq!(press("ArrowDown", typing), Some(Intent::Recall(Newer)));
        assert_eq!(press("PageUp", typing), Some(Intent::Recall(Older)));
        assert_eq!(press("ArrowUp", Situation { holds_unchanged_entry: true, ..typing }), Some(Intent::Recall(Older)));
    }

    #[test]
    fn composition_modifiers_and_a_send_in_progress_keep_their_keys() {
        let plain = Situation::default();
        for key in ["ArrowUp", "ArrowDown", "PageUp", "PageDown"] {
            assert_eq!(press(key, Situation { sending: true, ..plain }), None);
            assert_eq!(intent(key, Modifiers::Command, plain, &|_| true), None);
            assert_eq!(intent(key, Modifiers::Other, plain, &|_| true), None);
        }
        for key in ["Enter", "Escape", "ArrowDown", "PageUp"] {
            assert_eq!(press(key, Situation { composing: true, menu_open: true, ..plain }), None);
            assert_eq!(press(key, Situation { composing: true, ..plain }), None);
        }
    }

    #[test]
    fn an_open_menu_takes_the_keys() {
        let menu = Situation { menu_open: true, holds_unchanged_entry: true, ..Situation::default() };
        assert_eq!(press("ArrowUp", menu), Some(Intent::Menu(MenuKey::Highlight(Older))));
        assert_eq!(press("Tab", menu), Some(Intent::Menu(MenuKey::Pick { may_send: false })));
        assert_eq!(press("Enter", menu), Some(Intent::Menu(MenuKey::Pick { may_send: true })));
        assert_eq!(press("Escape", menu), Some(Intent::Menu(MenuKey::Close)));
        assert_eq!(press("PageUp", menu), None);
    }
}

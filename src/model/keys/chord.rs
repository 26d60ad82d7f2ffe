//! Key presses as the browser reports them, and the chords they match.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Platform {
    Apple,
    #[default]
    Other,
}

#[derive(Clone, Debug, Default)]
pub struct Keystroke {
    /// What the key means in the user's layout (`KeyboardEvent.key`).
    pub key: String,
    /// Where the key sits on the board (`KeyboardEvent.code`).
    pub code: String,
    pub ctrl: bool,
    pub meta: bool,
    pub alt: bool,
    pub shift: bool,
    pub repeat: bool,
    pub composing: bool,
    pub time_ms: f64,
}

impl Keystroke {
    /// The Latin letter meant. The key's place stands in for it where the layout has no Latin letters, and on Apple
    /// keyboards under Option. Elsewhere Ctrl+Alt is AltGr, and the `ą` it types is no shortcut.
    fn letter(&self, platform: Platform) -> Option<char> {
        let typed = only_char(&self.key);
        let other_script = typed.is_some_and(|letter| letter.is_alphabetic() && letter >= '\u{370}');
        let letter = match typed {
            Some(letter) if letter.is_ascii_alphabetic() => letter,
            _ if other_script || (platform == Platform::Apple && self.alt) => {
                only_char(self.code.strip_prefix("Key")?)?
            }
            _ => return None,
        };
        Some(letter.to_ascii_uppercase())
    }
}

fn only_char(text: &str) -> Option<char> {
    let mut chars = text.chars();
    chars.next().filter(|_| chars.next().is_none())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// An upper-case Latin letter.
    Letter(char),
    /// Punctuation, with or without the Shift that a layout needs for it.
    Symbol(char),
    /// A `KeyboardEvent.key` value such as `PageUp`.
    Named(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: Key,
    /// Cmd on Apple keyboards, Ctrl on others.
    pub primary: bool,
    pub alt: bool,
    pub shift: bool,
    /// Pressed twice in quick succession.
    pub twice: bool,
}

impl Chord {
    pub const fn of(key: Key) -> Self {
        Self { key, primary: false, alt: false, shift: false, twice: false }
    }

    pub const fn primary(self) -> Self {
        Self { primary: true, ..self }
    }

    pub const fn alt(self) -> Self {
        Self { alt: true, ..self }
    }

    pub const fn shift(self) -> Self {
        Self { shift: true, ..self }
    }

    pub const fn twice(self) -> Self {
        Self { twice: true, ..self }
    }

    /// Whether a text box would insert it.
    pub fn types_text(self) -> bool {
        !self.primary && !self.alt && !matches!(self.key, Key::Named(_))
    }

    pub fn matches(self, stroke: &Keystroke, platform: Platform) -> bool {
        let (primary, foreign) = match platform {
            Platform::Apple => (stroke.meta, stroke.ctrl),
            Platform::Other => (stroke.ctrl, stroke.meta),
        };
        let same_key = match self.key {
            Key::Letter(letter) => stroke.shift == self.shift && stroke.letter(platform) == Some(letter),
            Key::Symbol(symbol) => only_char(&stroke.key).map(half_width) == Some(symbol),
            Key::Named(name) => stroke.shift == self.shift && stroke.key == name,
        };
        same_key && !foreign && primary == self.primary && stroke.alt == self.alt
    }

    /// The key caps to show, in the platform's order.
    pub fn caps(self, platform: Platform) -> Vec<String> {
        let modifiers = match platform {
            Platform::Apple => [(self.alt, "⌥"), (self.shift, "⇧"), (self.primary, "⌘")],
            Platform::Other => [(self.primary, "Ctrl"), (self.alt, "Alt"), (self.shift, "Shift")],
        };
        let key = match self.key {
            Key::Letter(cap) | Key::Symbol(cap) => cap.to_string(),
            Key::Named(name) => cap_of(name).to_owned(),
        };
        let held = modifiers.into_iter().filter(|(held, _)| *held).map(|(_, cap)| cap.to_owned());
        held.chain(self.twice.then(|| key.clone())).chain([key]).collect()
    }
}

/// Chinese layouts type `？` for `?`.
fn half_width(symbol: char) -> char {
    if symbol == '？' { '?' } else { symbol }
}

fn cap_of(name: &'static str) -> &'static str {
    match name {
        "ArrowUp" => "↑",
        "ArrowDown" => "↓",
        "ArrowLeft" => "←",
        "ArrowRight" => "→",
        "PageUp" => "PgUp",
        "PageDown" => "PgDn",
        "Escape" => "Esc",
        " " => "Space",
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NEW: Chord = Chord::of(Key::Letter('N')).primary().alt();

    fn stroke(key: &str, code: &str) -> Keystroke {
        Keystroke { key: key.into(), code: code.into(), ..Keystroke::default() }
    }

    #[test]
    fn letters_follow_the_layout_and_fall_back_to_the_key_position() {
        let edit = Chord::of(Key::Letter('E'));
        assert!(edit.matches(&stroke("e", "KeyD"), Platform::Other), "Dvorak");
        assert!(!edit.matches(&stroke(".", "KeyE"), Platform::Other), "Dvorak");
        assert!(edit.matches(&stroke("E", "KeyE"), Platform::Other), "Caps Lock");
        assert!(edit.matches(&stroke("у", "KeyE"), Platform::Other), "Russian");
        assert!(NEW.matches(&Keystroke { meta: true, alt: true, ..stroke("Dead", "KeyN") }, Platform::Apple));
    }

    #[test]
    fn a_letter_typed_with_alt_gr_is_no_shortcut() {
        assert!(NEW.matches(&Keystroke { ctrl: true, alt: true, ..stroke("n", "KeyN") }, Platform::Other));
        assert!(!NEW.matches(&Keystroke { ctrl: true, alt: true, ..stroke("ń", "KeyN") }, Platform::Other));
    }

    #[test]
    fn ctrl_on_a_mac_keeps_its_text_editing_meaning() {
        let find = Chord::of(Key::Letter('F')).primary();
        assert!(!find.matches(&Keystroke { ctrl: true, ..stroke("f", "KeyF") }, Platform::Apple));
        assert!(find.matches(&Keystroke { meta: true, ..stroke("f", "KeyF") }, Platform::Apple));
    }

    #[test]
    fn symbols_match_however_the_layout_types_them() {
        let help = Chord::of(Key::Symbol('?'));
        assert!(help.matches(&Keystroke { shift: true, ..stroke("?", "Slash") }, Platform::Other));
        assert!(help.matches(&stroke("？", "Slash"), Platform::Other));
    }

    #[test]
    fn caps_are_written_the_platforms_way() {
        assert_eq!(NEW.caps(Platform::Other), ["Ctrl", "Alt", "N"]);
        assert_eq!(NEW.caps(Platform::Apple), ["⌥", "⌘", "N"]);
        assert_eq!(Chord::of(Key::Named("Escape")).twice().caps(Platform::Other), ["Esc", "Esc"]);
    }
}

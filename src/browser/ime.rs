use web_sys::KeyboardEvent;

/// Whether a key belongs to an input method. Ask before acting on any key in a text box.
///
/// Safari ends the composition first and then sends its Enter with `isComposing` false, but with key code 229.
pub fn is_composing(event: &KeyboardEvent) -> bool {
    event.is_composing() || event.key_code() == 229
}

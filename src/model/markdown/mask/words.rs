//! Bare addresses and file paths in prose.

use super::{Target, first, leading};

const LONGEST_PATH: usize = 300;
/// These end a sentence more often than an address.
const TRAILING: [char; 10] = ['.', ',', ':', ';', '!', '?', '\'', '*', '_', '~'];

/// The web address that `text` starts with, and its length.
pub fn address(text: &str) -> Option<(usize, Target)> {
    let scheme = ["https://", "http://", "www."].into_iter().find(|scheme| text.starts_with(scheme))?;
    if !text[scheme.len()..].starts_with(|c: char| c.is_ascii_alphanumeric() || c == '[') {
        return None;
    }
    let (mut depth, mut previous) = (0_u32, ' ');
    let mut belongs = |c: char, rest: &str| {
        let belongs = match c {
            '(' | '[' => {
                depth += 1;
                true
            }
            ')' | ']' => depth.checked_sub(1).map(|outer| depth = outer).is_some(),
            '*' => !rest.starts_with("**"),
            '<' | '>' | '"' | '`' | '|' | '\\' => false,
            '!'..='~' => true,
            // Chinese may name a page or fill a query, but is otherwise the sentence going on.
            _ => c.is_alphanumeric() && (c < '\u{3000}' || !previous.is_ascii() || "/=#".contains(previous)),
        };
        previous = c;
        belongs
    };
    let end = text.char_indices().find(|&(offset, c)| !belongs(c, &text[offset..])).map_or(text.len(), |(end, _)| end);
    let address = text[..end].trim_end_matches(TRAILING);
    let implied = if scheme == "www." { "https://" } else { "" };
    Some((address.len(), Target::Web(format!("{implied}{address}"))))
}

/// The file path that `text` starts with, and its length.
pub fn path(text: &str, before: char) -> Option<(usize, Target)> {
    let in_path = |byte: u8| byte.is_ascii_alphanumeric() || b"/._-+".contains(&byte);
    let continues_word = u8::try_from(before).is_ok_and(|byte| in_path(byte) || b"@~$\\".contains(&byte));
    // After Chinese or a bracket, a slash is the middle of a path whose start cannot be told from the sentence.
    if continues_word || ((before.is_alphanumeric() || ")]".contains(before)) && text.starts_with(['/', '.'])) {
        return None;
    }
    let text = first(text, LONGEST_PATH);
    let name = leading(text, in_path);
    let line = leading(&text[name..], |byte| byte.is_ascii_digit() || b":#L-".contains(&byte));
    let word = text[..name + line].trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
    if !word.contains(['/', ':', '#']) {
        return None;
    }
    let target = Target::of_word(word)?;
    // Such as React/Next.js.
    let is_product = word.starts_with(|c: char| c.is_ascii_uppercase()) && word.ends_with(".js");
    (!is_product).then_some((word.len(), target))
}

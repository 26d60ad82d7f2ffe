//! Tells formulas from prices, shell variables and escaped brackets.

use super::first;

const LONGEST_FORMULA: usize = 8192;
/// How far past a `$` a stream waits for its partner when nothing so far looks like TeX.
const LONGEST_PLAIN: usize = 40;
const TEX_SIGNS: [char; 4] = ['\\', '^', '_', '='];

pub enum Formula {
    Found {
        length: usize,
        display: bool,
    },
    /// The text ends before it can be told.
    Undecided,
    Absent,
}

/// Reads the formula that `text` may start with.
pub fn read(text: &str, before: char, starts_line: bool) -> Formula {
    match text.get(..2) {
        Some(opener @ "$$") => bracketed(text, opener, "$$", starts_line),
        Some(opener @ r"\[") => bracketed(text, opener, r"\]", starts_line),
        Some(opener @ r"\(") => bracketed(text, opener, r"\)", false),
        // Only a sign, such as that of `5$\times$` or `H$_2$O`, may touch the word before it.
        _ if before.is_ascii_alphanumeric() && !may_open_sign(&text[1..]) => Formula::Absent,
        _ => between_dollars(&text[1..]),
    }
}

fn bracketed(text: &str, opener: &str, closer: &str, starts_line: bool) -> Formula {
    let body = first(&text[2..], LONGEST_FORMULA);
    let stands_alone = starts_line && body.trim_start_matches([' ', '\r']).starts_with('\n');
    let mut at = 0;
    while let Some(rest) = body.as_bytes().get(at..).filter(|rest| !rest.is_empty()) {
        if rest.starts_with(closer.as_bytes()) {
            let tex = body[..at].trim();
            let is_citation = opener == r"\[" && !stands_alone && is_words(tex);
            let is_sentence =
                opener == "$$" && body.starts_with(' ') && tex.bytes().all(|byte| byte.is_ascii_lowercase());
            if !has_symbols(tex) || tex.starts_with('$') || is_citation || (is_sentence && tex.len() > 1) {
                return Formula::Absent;
            }
            return Formula::Found { length: at + 4, display: opener != r"\(" };
        }
        let ends_paragraph = rest.starts_with(b"\n\n") || rest.starts_with(b"\n\r\n");
        let leaves_math = rest.starts_with(opener.as_bytes()) || rest.starts_with(b"`") || rest.starts_with(b"\n#");
        if leaves_math || (ends_paragraph && !stands_alone) {
            return Formula::Absent;
        }
        at += if rest.starts_with(b"\\") { 2 } else { 1 };
    }
    if body.len() + 2 == text.len() { Formula::Undecided } else { Formula::Absent }
}

fn between_dollars(text: &str) -> Formula {
    let body = first(text, LONGEST_FORMULA);
    let mut escaped = false;
    let end = body.bytes().position(|byte| {
        let ends = byte == b'\n' || byte == b'`' || (byte == b'$' && !escaped);
        escaped = byte == b'\\' && !escaped;
        ends
    });
    let (tex, rest) = text.split_at(end.unwrap_or(body.len()));
    if rest.is_empty() {
        let plausible = tex.contains(['\\', '^']) || (tex.len() < LONGEST_PLAIN && !has_prose(tex));
        return if plausible { Formula::Undecided } else { Formula::Absent };
    }
    let Some(after) = rest.strip_prefix('$') else { return Formula::Absent };
    let spaced_alike = match (tex.starts_with(' '), tex.ends_with(' ')) {
        (true, true) => {
            tex.contains(TEX_SIGNS) || is_expression(tex.trim()) || (tex.trim().len() == 1 && !is_words(tex.trim()))
        }
        (start, end) => !start && !end,
    };
    let opens_another = after.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '{')
        && !(tex.len() == 1 && after.starts_with("th"))
        && !is_sign(tex);
    let is_amount =
        tex.starts_with(|c: char| c.is_ascii_digit()) && (tex.contains(" | ") || tex.contains("**") || trails_off(tex));
    let is_assignment = tex.ends_with('=') && after.starts_with(['(', '_']);
    let is_math = spaced_alike
        && !opens_another
        && !is_amount
        && !tex.ends_with(['/', ':', '"', '('])
        && !is_assignment
        && has_symbols(tex)
        && tex.chars().find(|c| "([)".contains(*c)) != Some(')')
        && (tex.contains(TEX_SIGNS) || !has_prose(tex));
    if is_math { Formula::Found { length: tex.len() + 2, display: false } } else { Formula::Absent }
}

/// Such as `10 (US` or `5, or 5`: what lies between a price and a later dollar sign.
fn trails_off(tex: &str) -> bool {
    let is_word = |word| ["and", "or", "to", "vs"].contains(&word);
    let is_unclosed = tex.rsplit_once('(').is_some_and(|(_, inside)| !inside.contains([')', ']']));
    !tex.contains(TEX_SIGNS) && (is_unclosed || tex.split(' ').any(is_word))
}

/// Such as `\mu`, `_2` or `^{-3}`, but not the `_GET` of a variable.
fn is_sign(tex: &str) -> bool {
    let is_script =
        tex.strip_prefix(['^', '_']).is_some_and(|script| script.len() <= 1 || script.starts_with(['{', '\\']));
    !tex.contains(' ') && (tex.starts_with('\\') || is_script)
}

fn may_open_sign(text: &str) -> bool {
    text.is_empty() || first(text, LONGEST_PLAIN).split('$').next().is_some_and(is_sign)
}

/// Such as `x > 0` or `f(x)`.
fn is_expression(tex: &str) -> bool {
    let variable = tex.strip_prefix(|c: char| c.is_ascii_alphabetic());
    variable.is_some_and(|rest| rest.trim_start().starts_with(['<', '>', '+', '-', '(']))
}

fn has_symbols(tex: &str) -> bool {
    tex.contains(|c: char| c.is_alphanumeric() || TEX_SIGNS.contains(&c) || "+<>".contains(c))
}

/// Such as `1`, `2, 3` or `optional`, but not `x`.
fn is_words(tex: &str) -> bool {
    let is_variable = tex.len() == 1 && tex.starts_with(|c: char| c.is_ascii_alphabetic());
    !is_variable && tex.chars().all(|c| c.is_alphanumeric() || " ,.-".contains(c))
}

fn has_prose(tex: &str) -> bool {
    let is_word = |word: &str| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    tex.contains(|c| matches!(c, '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}'))
        || tex.split(' ').skip(1).any(is_word)
}

/// A formula of several lines, without the indentation and quote markers of the blocks around it.
pub fn unindent(source: &str, quoted: bool) -> String {
    let lines = source.lines().map(|line| line.trim_start_matches(|c| c == ' ' || c == '\t' || (quoted && c == '>')));
    lines.collect::<Vec<_>>().join("\n")
}

//! Translates a grammar's Oniguruma patterns into JavaScript ones that match the same ASCII text.

use std::cell::RefCell;
use std::collections::HashMap;

use fancy_regex::{Assertion, Expr, LookAround};
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, HirKind};

pub const NEVER: &str = "(?!)";

thread_local! {
    /// Grammars repeat a few classes thousands of times, and Unicode ones are slow to expand.
    static CLASSES: RefCell<HashMap<(String, bool), Option<String>>> = RefCell::default();
}

/// Gives nothing for what JavaScript cannot express, such as recursion. With `quotes_opener`, `\1` stands for text
/// captured by the pattern that opened the context, and is left for syntect to fill in.
pub fn translate(pattern: &str, quotes_opener: bool) -> Option<String> {
    // The parser refuses a reference to a group that so short a pattern could not hold.
    let padded = format!("(?#{}){pattern}", " ".repeat(20));
    let tree = Expr::parse_tree(&padded).ok()?;
    Translator { quotes_opener, groups: Vec::new(), count: 0, looking_behind: false }.write(&tree.expr)
}

struct Translator {
    quotes_opener: bool,
    /// The number each of the pattern's groups has once atomic groups take numbers too.
    groups: Vec<usize>,
    count: usize,
    looking_behind: bool,
}

impl Translator {
    fn write(&mut self, expr: &Expr) -> Option<String> {
        Some(match expr {
            Expr::Empty | Expr::KeepOut | Expr::ContinueFromPreviousMatchEnd => String::new(),
            Expr::Any { newline } => if *newline { "[^]" } else { "." }.into(),
            Expr::Assertion(assertion) => anchor(*assertion).into(),
            Expr::Literal { val, casei } => val.chars().map(|c| literal(c, *casei)).collect(),
            Expr::Concat(parts) => self.write_all(parts)?.concat(),
            Expr::Alt(options) => format!("(?:{})", self.write_all(options)?.join("|")),
            Expr::Group(inner) => {
                self.count += 1;
                self.groups.push(self.count);
                format!("({})", self.write(inner)?)
            }
            Expr::LookAround(inner, kind) => self.look_around(inner, *kind)?,
            Expr::Repeat { child, lo, hi, greedy } => {
                let inner = self.write(child)?;
                let single =
                    matches!(**child, Expr::Any { .. } | Expr::Delegate { .. } | Expr::Group(_) | Expr::Alt(_));
                let inner = if single { inner } else { format!("(?:{inner})") };
                format!("{inner}{}{}", quantifier(*lo, *hi), if *greedy { "" } else { "?" })
            }
            Expr::Delegate { size: 0, .. } => r"\n*$".into(),
            Expr::Delegate { inner, casei, .. } => CLASSES.with_borrow_mut(|known| {
                known.entry((inner.clone(), *casei)).or_insert_with(|| class(inner, *casei)).clone()
            })?,
            Expr::Backref { group, .. } if self.quotes_opener => format!(r"(?:\{group})"),
            Expr::Backref { group, .. } => format!(r"(?:\{})", self.groups.get(group.checked_sub(1)?)?),
            Expr::AtomicGroup(inner) if self.looking_behind => self.write(inner)?,
            Expr::AtomicGroup(inner) => {
                // A lookahead never gives back what it matched.
                self.count += 1;
                let name = self.count;
                format!(r"(?=(?<a{name}>{}))\k<a{name}>", self.write(inner)?)
            }
            _ => return None,
        })
    }

    fn write_all(&mut self, exprs: &[Expr]) -> Option<Vec<String>> {
        exprs.iter().map(|expr| self.write(expr)).collect()
    }

    fn look_around(&mut self, inner: &Expr, kind: LookAround) -> Option<String> {
        let opener = match kind {
            LookAround::LookAhead => "=",
            LookAround::LookAheadNeg => "!",
            LookAround::LookBehind => "<=",
            LookAround::LookBehindNeg => "<!",
        };
        let outer = std::mem::replace(&mut self.looking_behind, opener.starts_with('<'));
        let inner = self.write(inner)?;
        self.looking_behind = outer;
        Some(format!("(?{opener}{inner})"))
    }
}

fn anchor(assertion: Assertion) -> &'static str {
    match assertion {
        Assertion::StartText | Assertion::StartLine { .. } => "^",
        Assertion::EndText => "$",
        Assertion::EndLine { .. } => r"(?=\n|$)",
        // To Oniguruma, `\<` and `\>` are the brackets themselves.
        Assertion::LeftWordBoundary => r"\x3c",
        Assertion::RightWordBoundary => r"\x3e",
        Assertion::WordBoundary => r"\b",
        Assertion::NotWordBoundary => r"\B",
    }
}

fn quantifier(least: usize, most: usize) -> String {
    match (least, most) {
        (0, 1) => "?".into(),
        (0, usize::MAX) => "*".into(),
        (1, usize::MAX) => "+".into(),
        (_, usize::MAX) => format!("{{{least},}}"),
        _ => format!("{{{least},{most}}}"),
    }
}

fn literal(c: char, any_case: bool) -> String {
    match c {
        _ if !c.is_ascii() => "[]".into(),
        _ if any_case && c.is_ascii_alphabetic() => format!("[{}{}]", c.to_ascii_lowercase(), c.to_ascii_uppercase()),
        _ if c.is_ascii_alphanumeric() || c == '_' => c.into(),
        _ => format!(r"\x{:02x}", c as u32),
    }
}

fn class(source: &str, any_case: bool) -> Option<String> {
    let hir = ParserBuilder::new().case_insensitive(any_case).build().parse(source).ok()?;
    let ranges = match hir.kind() {
        HirKind::Class(Class::Unicode(class)) => class.ranges(),
        HirKind::Literal(bytes) => return Some(literal(str::from_utf8(&bytes.0).ok()?.chars().next()?, false)),
        _ => &[],
    };
    let ascii = ranges.iter().filter(|range| range.start().is_ascii());
    let written = ascii.map(|range| match (range.start(), range.end().min('\x7f')) {
        (start, end) if start == end => literal(start, false),
        (start, end) => format!("{}-{}", literal(start, false), literal(end, false)),
    });
    Some(format!("[{}]", written.collect::<String>()))
}

#[cfg(test)]
mod tests {
    use super::translate;

    #[test]
    fn rewrites_what_javascript_lacks() {
        for (pattern, expected) in [
            (r"(?x) a \h+  # digits", "a[0-9A-Fa-f]+"),
            (r"(?i:if)\b", r"[iI][fF]\b"),
            (r"[[:alpha:]&&[^b-z]]\(", r"[A-Za]\x28"),
            (r"a++(b)\1", r"(?=(?<a1>(?:a)+))\k<a1>(b)(?:\2)"),
            (r"(?<=a++)\p{Lu}{2,}?", "(?<=(?:a)+)[A-Z]{2,}?"),
        ] {
            assert_eq!(translate(pattern, false).as_deref(), Some(expected), "{pattern}");
        }
    }

    #[test]
    fn leaves_the_openers_captures_to_syntect() {
        assert_eq!(translate(r"^\3", true).as_deref(), Some(r"^(?:\3)"));
    }

    #[test]
    fn refuses_recursion() {
        assert_eq!(translate(r"(a\g<1>?)", false), None);
    }
}

//! TeX that models write and the converter lacks, in terms that it has.

pub const MACROS: [(&str, &str); 10] = [
    ("pmb", r"\boldsymbol{#1}"),
    ("smash", "{#1}"),
    ("substack", r"\begin{subarray}{c}#1\end{subarray}"),
    ("mathbbm", r"\mathbb{#1}"),
    ("mathds", r"\mathbb{#1}"),
    ("mathclap", "{#1}"),
    ("mbox", r"\text{#1}"),
    ("dotsc", r"\ldots"),
    ("dotsb", r"\cdots"),
    ("looseTag", r"\qquad\text{(#1)}"),
];
const ENVIRONMENTS: [(&str, &str); 4] =
    [("{split}", "{aligned}"), ("{smallmatrix}", "{matrix}"), ("{eqnarray}", "{align}"), ("{eqnarray*}", "{align*}")];
const NUMBERED: [&str; 5] = ["{equation", "{align}", "{align*}", "{gather}", "{gather*}"];
const SIZES: [&str; 7] = [r"\tiny", r"\small", r"\normalsize", r"\large", r"\Large", r"\LARGE", r"\huge"];

pub fn adapt(tex: &str) -> String {
    let tex = ENVIRONMENTS.iter().fold(tex.to_owned(), |tex, (lacking, like)| {
        tex.replace(&format!(r"\begin{lacking}"), &format!(r"\begin{like}"))
            .replace(&format!(r"\end{lacking}"), &format!(r"\end{like}"))
    });
    let takes_tags = NUMBERED.iter().any(|name| tex.contains(&format!(r"\begin{name}")));
    let (mut adapted, mut rest) = (String::new(), tex.as_str());
    let (mut depth, mut has_loose_break, mut in_dollars) = (0_i32, false, false);
    let mut text_depth = None;
    while let Some((token, after)) = next_token(rest) {
        rest = after;
        adapted += match token {
            "$" if text_depth.is_none() => "",
            "$" if std::mem::take(&mut in_dollars) => r"\text{",
            "$" => {
                in_dollars = true;
                "}"
            }
            "_" if text_depth.is_some() && !in_dollars => r"\_",
            r"\tag" if !takes_tags => {
                rest = rest.trim_start_matches('*');
                r"\looseTag"
            }
            _ if SIZES.contains(&token) => "",
            _ => token,
        };
        match token {
            "{" | r"\begin" => depth += 1,
            "}" | r"\end" => {
                depth -= 1;
                text_depth.take_if(|outside| *outside >= depth);
            }
            r"\text" | r"\textbf" | r"\textit" | r"\textrm" | r"\texttt" | r"\mbox" if rest.starts_with('{') => {
                text_depth.get_or_insert(depth);
            }
            r"\\" => (rest, has_loose_break) = (without_spacing(rest), has_loose_break || depth == 0),
            _ => {}
        }
    }
    if has_loose_break { format!(r"\begin{{gathered}}{adapted}\end{{gathered}}") } else { adapted }
}

/// A command or a character, and what follows it.
fn next_token(tex: &str) -> Option<(&str, &str)> {
    let name = tex.strip_prefix('\\').unwrap_or_default();
    let letters = name.bytes().take_while(u8::is_ascii_alphabetic).count();
    let length = tex.chars().next()?.len_utf8() + letters.max(name.chars().next().map_or(0, char::len_utf8));
    tex.split_at_checked(length)
}

/// Skips the `[4pt]` of `\\[4pt]`, but not a row that starts with an interval.
fn without_spacing(tex: &str) -> &str {
    let unit = tex.strip_prefix('[').map(|length| length.trim_start_matches(|c: char| "-.0123456789 ".contains(c)));
    let rest = |name| unit?.strip_prefix(name);
    ["pt]", "em]", "ex]", "mm]", "cm]"].into_iter().find_map(rest).unwrap_or(tex)
}

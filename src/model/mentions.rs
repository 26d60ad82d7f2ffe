//! Mentions in a message: `@path`, `@"path with spaces"` and `@[Title](dsh-session:…)`.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::Deserialize;

const SCHEME: &str = "dsh-session:";
/// Looking no further than this from each `@` keeps the scan linear.
const LONGEST_MENTION: usize = 600;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    File { source: &'a str, path: &'a str },
    Conversation { source: &'a str, reference: Reference },
}

impl<'a> Piece<'a> {
    pub fn source(&self) -> &'a str {
        match self {
            Piece::Text(source) | Piece::File { source, .. } | Piece::Conversation { source, .. } => source,
        }
    }
}

/// A mentioned conversation, as `source.references` of a `session-reference` message lists it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reference {
    pub label: String,
    pub session_id: String,
}

impl Reference {
    pub fn mention(&self) -> String {
        let label = self.label.replace('\\', "\\\\").replace(']', "\\]");
        let address = URL_SAFE_NO_PAD.encode(serde_json::Value::from(self.session_id.as_str()).to_string());
        format!("@[{label}]({SCHEME}{address})")
    }
}

/// Cuts `text` into pieces whose sources, joined, are `text` again.
pub fn split(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for (at, _) in text.match_indices('@') {
        if at < done {
            continue;
        }
        let rest = &text[at..text.floor_char_boundary(at + LONGEST_MENTION)];
        let Some(mention) = conversation(rest).or_else(|| starts_word(&text[..at]).then(|| file(rest))?) else {
            continue;
        };
        if at > done {
            pieces.push(Piece::Text(&text[done..at]));
        }
        done = at + mention.source().len();
        pieces.push(mention);
    }
    if done < text.len() {
        pieces.push(Piece::Text(&text[done..]));
    }
    pieces
}

/// DSH logs a conversation mention as a bare `@label`. This writes the addresses back in.
pub fn restore(text: &str, references: &[Reference]) -> String {
    let mut restored = String::with_capacity(text.len());
    let mut used = vec![false; references.len()];
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('@') {
        restored.push_str(before);
        // The longest label wins; conversations that share one take turns in the order they were mentioned.
        let best = (references.iter().enumerate().rev())
            .filter(|(_, reference)| !reference.label.is_empty() && after.starts_with(&reference.label))
            .max_by_key(|(index, reference)| (reference.label.len(), !used[*index]));
        rest = after;
        match best {
            Some((index, reference)) => {
                used[index] = true;
                restored.push_str(&reference.mention());
                rest = &after[reference.label.len()..];
            }
            None => restored.push('@'),
        }
    }
    restored + rest
}

/// How to mention `path`. An unfinished quoted mention stays open, so that completion can go on inside a folder.
pub fn of_path(path: &str, finished: bool) -> String {
    let plain = format!("@{path}");
    match (matches!(file(&plain), Some(Piece::File { source, .. }) if source == plain), finished) {
        (true, _) => plain,
        (false, true) => format!("@\"{path}\""),
        (false, false) => format!("@\"{path}"),
    }
}

/// Whether an `@` after `before` opens a mention. Chinese has no spaces between words; an e-mail address is ASCII.
pub fn starts_word(before: &str) -> bool {
    before.chars().next_back().is_none_or(|last| last.is_whitespace() || last == '(' || !last.is_ascii())
}

fn conversation(text: &str) -> Option<Piece<'_>> {
    let mut characters = text.strip_prefix("@[")?.chars();
    let mut label = String::new();
    loop {
        match characters.next()? {
            ']' => break,
            '\\' => label.push(characters.next()?),
            other => label.push(other),
        }
    }
    let (address, after) = characters.as_str().strip_prefix('(')?.strip_prefix(SCHEME)?.split_once(')')?;
    let session_id = serde_json::from_slice(&URL_SAFE_NO_PAD.decode(address).ok()?).ok()?;
    Some(Piece::Conversation { source: &text[..text.len() - after.len()], reference: Reference { label, session_id } })
}

fn file(text: &str) -> Option<Piece<'_>> {
    let rest = text.strip_prefix('@')?;
    let (path, markup) = match rest.strip_prefix('"') {
        Some(quoted) => (quoted.split_once('"').filter(|(path, _)| !path.contains('\n'))?.0, "@\"\"".len()),
        None => {
            let word = rest.split(|c: char| c.is_whitespace() || "@，。；：！？、（）“”".contains(c)).next()?;
            (word.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', '\'', '"']), "@".len())
        }
    };
    let is_path = !path.is_empty() && (markup > 1 || !path.starts_with('['));
    is_path.then(|| Piece::File { source: &text[..path.len() + markup], path })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    fn reference(label: &str, session_id: &str) -> Reference {
        Reference { label: label.into(), session_id: session_id.into() }
    }

    fn paths(text: &str) -> Vec<&str> {
        let path = |piece| if let Piece::File { path, .. } = piece { Some(path) } else { None };
        split(text).into_iter().filter_map(path).collect()
    }

    #[test]
    fn finds_paths_but_not_addresses_or_punctuation() {
        assert_eq!(paths("see @src/lib.rs, and @\"my docs/a b.md\"."), ["src/lib.rs", "my docs/a b.md"]);
        assert_eq!(paths("看看@文档/说明.md，然后 (@a.rs)"), ["文档/说明.md", "a.rs"]);
        assert!(paths("me@example.com @ @[x] @\"open").is_empty());
    }

    #[test]
    fn writes_and_reads_the_hosts_conversation_mention() {
        let (source, reference) = ("@[My [x\\] 标题 y](dsh-session:InMyIg)", reference("My [x] 标题 y", "s2"));
        assert_eq!(reference.mention(), source);
        assert_eq!(split(source), [Piece::Conversation { source, reference }]);
    }

    #[test]
    fn restores_by_longest_label_then_in_order() {
        let all = [reference("Plan", "a"), reference("Plan B", "b"), reference("Plan", "c")];
        let [a, b, c] = all.each_ref().map(Reference::mention);
        assert_eq!(restore("@Plan vs @Plan B vs @Plan in @a.rs", &all), format!("{a} vs {b} vs {c} in @a.rs"));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn pieces_join_to_the_text(text in r#"(@|\[|\]|\\|"| |\n|a|中|🧪|\(dsh-session:InMyIg\))*"#) {
            prop_assert_eq!(split(&text).iter().map(Piece::source).collect::<String>(), text);
        }

        #[test]
        fn any_path_reads_back(path in r"[a-c /.,\[@中，]{1,12}") {
            let mention = of_path(&path, true);
            prop_assert_eq!(paths(&mention), [path.as_str()]);
        }
    }
}

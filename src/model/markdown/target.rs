//! Where links and images lead, and which words are paths.

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// An `http` or `https` address.
    Web(String),
    Mail(String),
    /// A `data:` address holding a bitmap. Only images have one.
    Embedded(String),
    File {
        path: String,
        line: Option<u32>,
    },
    /// A heading of the same text, by its slug.
    Heading(String),
}

/// Only these make a word a file, so `and/or`, `a/b.length` and `example.com:80` stay words.
const FILE_ENDINGS: &str = "astro bash bat c cc cfg cjs clj cmake conf cpp cs css csv cu dart dockerfile env erl ex exs \
    gif gitignore go gradle graphql h hpp hs htm html ini ipynb java jl jpeg jpg js json jsonc jsonl jsx kt kts less \
    lock log lua makefile md mdx mjs ml mod mts nix pdf php pl png proto ps1 py pyi rb rs rst sass scala scss sh sol \
    sql svelte svg swift tex tf toml ts tsv tsx txt vue webp xml yaml yml zig zsh";

const BITMAPS: [&str; 4] = ["data:image/png;", "data:image/jpeg;", "data:image/gif;", "data:image/webp;"];

impl Target {
    /// Gives nothing for any scheme that is not known to be safe.
    pub(super) fn of_link(address: &str) -> Option<Self> {
        if let Some(fragment) = address.strip_prefix('#') {
            return Some(Self::Heading(slug(&percent_decode(fragment))));
        }
        if address.starts_with("//") {
            return Some(Self::Web(format!("https:{address}")));
        }
        let (path, line) = split_line(address);
        let path = match path.split_once(':').filter(|(scheme, _)| scheme.len() > 1 && !scheme.contains('/')) {
            None => path,
            Some((scheme, rest)) => match (scheme.to_ascii_lowercase().as_str(), rest.strip_prefix("//")) {
                ("http" | "https", Some(_)) => return Some(Self::Web(address.into())),
                ("mailto", _) => return Some(Self::Mail(address.into())),
                ("file", Some(path)) => path,
                _ => return None,
            },
        };
        let path = percent_decode(path.split(['#', '?']).next()?);
        (!path.is_empty()).then_some(Self::File { path, line })
    }

    pub(super) fn of_image(address: &str) -> Option<Self> {
        if BITMAPS.iter().any(|start| address.starts_with(start)) {
            return Some(Self::Embedded(address.into()));
        }
        Self::of_link(address).filter(|target| matches!(target, Self::Web(_) | Self::File { .. }))
    }

    /// Reads a word such as `src/lib.rs` or `lib.rs:12`. A bare name is not enough, as it could be in any folder.
    pub(super) fn of_word(word: &str) -> Option<Self> {
        let (path, line) = split_line(word);
        let first_folder = path.split_once('/').map(|(folder, _)| folder);
        let ending = path.rsplit(['/', '.']).next()?;
        let is_plain = |c: char| c.is_alphanumeric() || "/._-+".contains(c);
        let is_file = (first_folder.is_some() || line.is_some())
            && !first_folder.is_some_and(|folder| folder.trim_start_matches('.').contains('.'))
            && !path.contains("//")
            && first_folder.unwrap_or(path).chars().all(is_plain)
            && path.chars().all(|c| is_plain(c) || "[]()@".contains(c) || c == ' ' && line.is_some())
            && (path.strip_suffix(ending)?.ends_with('.') || ending.ends_with("file"))
            && FILE_ENDINGS.split(' ').any(|known| known.eq_ignore_ascii_case(ending));
        is_file.then(|| Self::File { path: path.into(), line })
    }
}

/// Splits off `:12`, `:12:5`, `:12-20` or `#L12-L20`.
fn split_line(address: &str) -> (&str, Option<u32>) {
    let path = address.trim_end_matches(|c: char| c.is_ascii_digit() || ":#L-".contains(c));
    let suffix = address[path.len()..].find([':', '#']).map_or(address.len(), |start| path.len() + start);
    let (path, suffix) = address.split_at(suffix);
    let numbers = suffix.strip_prefix(':').or(suffix.strip_prefix("#L"));
    match numbers.and_then(|numbers| numbers.split([':', '-']).next()?.parse().ok()) {
        Some(line) => (path, Some(line)),
        None => (address, None),
    }
}

fn percent_decode(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        let escape = piece.split_at_checked(2).and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest)));
        let (byte, rest) = escape.unwrap_or((b'%', piece));
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).unwrap_or_else(|_| text.into())
}

/// What a heading and a link to it have in common.
pub fn slug(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

//! What a note is about, and the words that tell the model so.

use serde::{Deserialize, Serialize};

use crate::i18n::Language;

/// An inclusive run of lines or pages, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span(pub u32, pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Reply,
    Message,
    Reasoning,
    Tool,
    Plan,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Turn {
        part: Part,
        number: Option<u32>,
    },
    File {
        path: String,
        lines: Option<Span>,
    },
    Pdf {
        path: String,
        pages: Span,
    },
    Diff {
        path: String,
        old: Option<Span>,
        new: Option<Span>,
    },
    /// Another client's wording, kept as it was written.
    Other(String),
}

/// The words before and after a value.
type Frame = (&'static str, &'static str);

struct Wording {
    /// Each part of a turn, with its number and without.
    parts: [(Part, Frame, &'static str); 5],
    file: &'static str,
    diff: &'static str,
    lines: Unit,
    pages: Unit,
    old_lines: Unit,
    new_lines: Unit,
}

struct Unit {
    one: Frame,
    many: Frame,
}

const ENGLISH: Wording = Wording {
    parts: [
        (Part::Reply, ("reply in turn ", ""), "an earlier reply"),
        (Part::Message, ("my message in turn ", ""), "an earlier message of mine"),
        (Part::Reasoning, ("reasoning in turn ", ""), "earlier reasoning"),
        (Part::Tool, ("tool output in turn ", ""), "earlier tool output"),
        (Part::Plan, ("plan in turn ", ""), "the plan"),
    ],
    file: "file ",
    diff: "diff of ",
    lines: Unit { one: (", line ", ""), many: (", lines ", "") },
    pages: Unit { one: (", page ", ""), many: (", pages ", "") },
    old_lines: Unit { one: (", old line ", ""), many: (", old lines ", "") },
    new_lines: Unit { one: (", new line ", ""), many: (", new lines ", "") },
};

const CHINESE: Wording = Wording {
    parts: [
        (Part::Reply, ("第 ", " 轮回答"), "之前的回答"),
        (Part::Message, ("第 ", " 轮我的消息"), "我之前的消息"),
        (Part::Reasoning, ("第 ", " 轮思考过程"), "之前的思考过程"),
        (Part::Tool, ("第 ", " 轮工具输出"), "之前的工具输出"),
        (Part::Plan, ("第 ", " 轮计划"), "计划"),
    ],
    file: "文件 ",
    diff: "文件改动 ",
    lines: Unit::uninflected(" 第 ", " 行"),
    pages: Unit::uninflected(" 第 ", " 页"),
    old_lines: Unit::uninflected(" 修改前第 ", " 行"),
    new_lines: Unit::uninflected(" 修改后第 ", " 行"),
};

impl Source {
    pub fn path(&self) -> Option<&str> {
        match self {
            Self::File { path, .. } | Self::Pdf { path, .. } | Self::Diff { path, .. } => Some(path),
            Self::Turn { .. } | Self::Other(_) => None,
        }
    }

    /// The same source once its text has gone, when a turn or line number would point at something else.
    pub fn unnumbered(&self) -> Self {
        match self {
            Self::Turn { part, .. } => Self::Turn { part: *part, number: None },
            Self::File { path, .. } | Self::Pdf { path, .. } => Self::File { path: path.clone(), lines: None },
            Self::Diff { .. } | Self::Other(_) => self.clone(),
        }
    }

    /// One line, which `from_label` reads back.
    pub fn label(&self, language: Language) -> String {
        let wording = match language {
            Language::English => &ENGLISH,
            Language::Chinese => &CHINESE,
        };
        let path = self.path().unwrap_or_default();
        let plain = wording.write(self, path);
        if path.contains(char::is_control) || wording.read(&plain).is_some_and(|read| read != *self) {
            // The path holds a line break, or ends in what looks like line numbers.
            wording.write(self, &serde_json::Value::from(path).to_string())
        } else {
            plain
        }
    }

    pub fn from_label(label: &str) -> Self {
        ENGLISH.read(label).or_else(|| CHINESE.read(label)).unwrap_or_else(|| Self::Other(label.to_owned()))
    }
}

impl Wording {
    fn write(&self, source: &Source, path: &str) -> String {
        match source {
            Source::Turn { part, number } => {
                let (_, (before, after), unnumbered) = self.parts[*part as usize];
                number.map_or_else(|| unnumbered.to_owned(), |number| format!("{before}{number}{after}"))
            }
            Source::File { lines, .. } => [self.file, path, &self.lines.write(*lines)].concat(),
            Source::Pdf { pages, .. } => [self.file, path, &self.pages.write(Some(*pages))].concat(),
            Source::Diff { old, new, .. } => {
                [self.diff, path, &self.old_lines.write(*old), &self.new_lines.write(*new)].concat()
            }
            Source::Other(label) => label.replace('\n', " "),
        }
    }

    fn read(&self, label: &str) -> Option<Source> {
        if let Some(rest) = label.strip_prefix(self.diff) {
            let (rest, new) = self.new_lines.split_off(rest);
            let (path, old) = self.old_lines.split_off(rest);
            return Some(Source::Diff { path: unquote(path), old, new });
        }
        if let Some(rest) = label.strip_prefix(self.file) {
            if let (path, Some(pages)) = self.pages.split_off(rest) {
                return Some(Source::Pdf { path: unquote(path), pages });
            }
            let (path, lines) = self.lines.split_off(rest);
            return Some(Source::File { path: unquote(path), lines });
        }
        self.parts.iter().find_map(|&(part, (before, after), unnumbered)| {
            let number = label.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)?.parse().ok());
            (number.is_some() || label == unnumbered).then_some(Source::Turn { part, number })
        })
    }
}

impl Unit {
    const fn uninflected(before: &'static str, after: &'static str) -> Self {
        Self { one: (before, after), many: (before, after) }
    }

    fn write(&self, span: Option<Span>) -> String {
        match span {
            None => String::new(),
            Some(Span(first, last)) if first == last => format!("{}{first}{}", self.one.0, self.one.1),
            Some(Span(first, last)) => format!("{}{first}–{last}{}", self.many.0, self.many.1),
        }
    }

    /// Splits the span off the end of `text`, if it ends in one.
    fn split_off<'a>(&self, text: &'a str) -> (&'a str, Option<Span>) {
        let split = |(before, after): Frame| {
            let (rest, numbers) = text.strip_suffix(after)?.rsplit_once(before)?;
            let (first, last) = numbers.split_once('–').unwrap_or((numbers, numbers));
            Some((rest, Some(Span(first.parse().ok()?, last.parse().ok()?))))
        };
        split(self.one).or_else(|| split(self.many)).unwrap_or((text, None))
    }
}

fn unquote(path: &str) -> String {
    serde_json::from_str(path).unwrap_or_else(|_| path.to_owned())
}

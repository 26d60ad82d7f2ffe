//! Typed text and notes as one text block, and back.

use super::{Note, Source};
use crate::i18n::Language;

const DIVIDER: &str = "\n\n---\n\n";

struct Labels {
    tag: &'static str,
    opening: &'static str,
    source: &'static str,
    quote: &'static str,
    comment: &'static str,
}

const ENGLISH: Labels = Labels {
    tag: "[Notes]",
    opening: " My notes on the quoted passages follow.",
    source: "On: ",
    quote: "Quote:",
    comment: "Note: ",
};

const CHINESE: Labels = Labels {
    tag: "〔注释〕",
    opening: "下面是我给所引段落写的注释。",
    source: "针对：",
    quote: "引用：",
    comment: "注释：",
};

/// What DSH's annotation plugin writes in English. Read, never written.
const PLUGIN: Labels =
    Labels { tag: "[Annotations]", opening: "", source: "Regarding: ", quote: "Quote:", comment: "Annotation: " };

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parsed<'a> {
    pub text: &'a str,
    pub notes: Vec<Note>,
}

pub fn format(text: &str, notes: &[Note], language: Language) -> String {
    if notes.is_empty() {
        return text.to_owned();
    }
    let labels = match language {
        Language::English => &ENGLISH,
        Language::Chinese => &CHINESE,
    };
    let mut message = String::new();
    if !text.trim().is_empty() {
        message.extend([text, DIVIDER]);
    }
    message.extend([labels.tag, labels.opening]);
    for note in notes {
        message.extend(["\n\n- ", labels.source, &note.source.label(language), "\n  ", labels.quote]);
        for line in note.quote.split('\n') {
            message.extend(["\n  >", if line.is_empty() { "" } else { " " }, line]);
        }
        if !note.comment.is_empty() {
            message.extend(["\n  ", labels.comment, &note.comment.replace('\n', "\n    ")]);
        }
    }
    message
}

/// A message that does not end in a well-formed block of notes is all text.
pub fn parse(message: &str) -> Parsed<'_> {
    [&ENGLISH, &CHINESE, &PLUGIN]
        .into_iter()
        .filter_map(|labels| Some((last_line_starting_with(message, labels.tag)?, labels)))
        .max_by_key(|(start, _)| *start)
        .and_then(|(start, labels)| {
            let (before, block) = message.split_at(start);
            // A client that trims its message leaves the divider with no blank line above it.
            let text = before.strip_suffix(DIVIDER).or(matches!(before, "" | "---\n\n").then_some(""))?;
            Some(Parsed { text, notes: read_block(block, labels)? })
        })
        .unwrap_or(Parsed { text: message, notes: Vec::new() })
}

fn last_line_starting_with(message: &str, tag: &str) -> Option<usize> {
    message.rmatch_indices(tag).map(|(start, _)| start).find(|&start| start == 0 || message[..start].ends_with('\n'))
}

fn read_block(block: &str, labels: &Labels) -> Option<Vec<Note>> {
    let mut entries: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in block.split('\n').skip(1) {
        match (after_list_marker(line).and_then(|rest| rest.strip_prefix(labels.source)), entries.last_mut()) {
            (Some(source), _) => entries.push((source, Vec::new())),
            (None, Some((_, lines))) => lines.push(line),
            (None, None) if line.is_empty() => {}
            (None, None) => return None,
        }
    }
    let notes: Option<Vec<_>> = entries.iter().map(|(source, lines)| read_note(source, lines, labels)).collect();
    notes.filter(|notes| !notes.is_empty())
}

/// Margin writes `- `; the annotation plugin numbers its entries.
fn after_list_marker(line: &str) -> Option<&str> {
    let (marker, rest) = line.split_once(' ')?;
    let numbered = marker.strip_suffix([')', '.']).is_some_and(|number| number.parse::<u32>().is_ok());
    (marker == "-" || numbered).then_some(rest)
}

fn read_note(source: &str, lines: &[&str], labels: &Labels) -> Option<Note> {
    let last = lines.iter().rposition(|line| !line.is_empty())?;
    let mut lines = lines[..=last].iter().copied().peekable();
    lines.next_if(|line| line.trim() == labels.quote)?;

    let mut quote = Vec::new();
    while let Some(line) = lines.peek().and_then(|line| line.trim_start().strip_prefix('>')) {
        quote.push(without_space(line));
        lines.next();
    }

    let mut comment = Vec::new();
    if let Some(first) = lines.next() {
        let rest = first.trim_start().strip_prefix(labels.comment.trim_end())?;
        comment.push(if labels.comment.ends_with(' ') { without_space(rest) } else { rest });
        comment.extend(lines.map(|line| line.strip_prefix("    ").or(line.strip_prefix("  ")).unwrap_or(line)));
    }
    (!quote.is_empty()).then(|| Note {
        source: Source::from_label(source),
        quote: quote.join("\n"),
        comment: comment.join("\n"),
    })
}

fn without_space(text: &str) -> &str {
    text.strip_prefix(' ').unwrap_or(text)
}

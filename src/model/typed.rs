//! The text in a message box. Conversation mentions and long pastes show there in short, and are sent in full.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::mentions::{self, Piece};

/// What follows `@[Title]` in a mention written in full.
const ADDRESS: &str = "(dsh-session:";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Typed {
    pub text: String,
    /// Kept after their short form is deleted, so that Undo brings them back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    folds: Vec<Fold>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fold {
    pub short: String,
    pub full: Arc<str>,
}

impl Fold {
    pub fn is_paste(&self) -> bool {
        !self.short.starts_with('@')
    }
}

impl Typed {
    pub fn from_message(message: &str) -> Self {
        let mut typed = Self::default();
        typed.append(message);
        typed
    }

    /// The text as it is sent.
    pub fn message(&self) -> String {
        let mut message = String::with_capacity(self.text.len());
        let mut done = 0;
        for (range, fold) in self.folds() {
            message.push_str(&self.text[done..range.start]);
            message.push_str(&fold.full);
            done = range.end;
        }
        message + &self.text[done..]
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Adds `message` as a paragraph of its own.
    pub fn append(&mut self, message: &str) {
        if !self.text.is_empty() && !message.is_empty() {
            self.text.push_str("\n\n");
        }
        // A text box reports every line break as `\n`; anything else would read as an edit.
        let message = message.replace("\r\n", "\n").replace('\r', "\n");
        let mut rest = message.as_str();
        for piece in mentions::split(&message) {
            rest = &rest[piece.source().len()..];
            let shown = match &piece {
                Piece::Conversation { source, reference } if !rest.starts_with(ADDRESS) => {
                    self.fold(source, &message, numbered(&reference.label))
                }
                _ => piece.source().to_owned(),
            };
            self.text.push_str(&shown);
        }
    }

    /// The short form to insert for a conversation's `mention`.
    pub fn fold_mention(&mut self, label: &str, mention: &str) -> String {
        self.fold(mention, "", numbered(label))
    }

    /// The short form to insert for a long paste: `name(1)`, or `name(2)` if that is taken, and so on.
    pub fn fold_paste(&mut self, paste: &str, name: &dyn Fn(usize) -> String) -> String {
        self.fold(paste, "", name)
    }

    fn fold(&mut self, full: &str, nearby: &str, name: impl Fn(usize) -> String) -> String {
        if let Some(known) = self.folds.iter().find(|fold| *fold.full == *full) {
            return known.short.clone();
        }
        let is_free = |short: &String| {
            self.folds.iter().all(|fold| fold.short != *short)
                && [&self.text, nearby].iter().all(|text| occurrences(text, short).next().is_none())
        };
        let short = (1..).map(name).find(is_free).unwrap_or_default();
        self.folds.push(Fold { short: short.clone(), full: full.into() });
        short
    }

    /// Writes a fold out in full where its `short` form stands.
    pub fn unfold(&mut self, short: &str) {
        if let Some(fold) = self.folds.iter().find(|fold| fold.short == short) {
            self.text = self.text.replace(short, &fold.full);
        }
    }

    /// The folds that are in the text, in order.
    pub fn folds(&self) -> Vec<(Range<usize>, &Fold)> {
        let found = self.folds.iter().flat_map(|fold| occurrences(&self.text, &fold.short).map(move |at| (at, fold)));
        in_order(found.collect())
    }

    /// What to mark as a mention or a fold, in order.
    pub fn marks(&self) -> Vec<Range<usize>> {
        let mut marks: Vec<_> = self.folds().into_iter().map(|(range, _)| (range, ())).collect();
        let mut at = 0;
        for piece in mentions::split(&self.text) {
            let end = at + piece.source().len();
            if !matches!(piece, Piece::Text(_)) {
                marks.push((at..end, ()));
            }
            at = end;
        }
        in_order(marks).into_iter().map(|(range, ())| range).collect()
    }
}

fn numbered(label: &str) -> impl Fn(usize) -> String {
    let label = label.replace('[', "(").replace(']', ")").replace('\n', " ");
    move |number| if number == 1 { format!("@[{label}]") } else { format!("@[{label} {number}]") }
}

/// Where `short` stands alone, rather than as the start of a mention written in full.
fn occurrences<'a>(text: &'a str, short: &'a str) -> impl Iterator<Item = Range<usize>> {
    let ranges = text.match_indices(short).map(|(at, found)| at..at + found.len());
    ranges.filter(|range| !range.is_empty() && !text[range.end..].starts_with(ADDRESS))
}

fn in_order<T>(mut spans: Vec<(Range<usize>, T)>) -> Vec<(Range<usize>, T)> {
    spans.sort_unstable_by_key(|(range, _)| range.start);
    spans.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    spans
}

/// What becomes of pasted text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paste {
    Inline,
    /// One token in the box, sent in full.
    Folded,
    /// It would crowd out the model's context, so it goes as a file for the agent to read.
    File,
}

impl Paste {
    pub fn of(text: &str) -> Self {
        match text.len() {
            200_001.. => Paste::File,
            20_001.. => Paste::Folded,
            _ if text.lines().count() > 200 => Paste::Folded,
            _ => Paste::Inline,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    #[test]
    fn conversations_with_one_title_stay_apart() {
        let message = "@[Plan](dsh-session:InMxIg) or @[Plan](dsh-session:InMyIg) in @a.rs";
        let typed = Typed::from_message(message);
        assert_eq!(typed.text, "@[Plan] or @[Plan 2] in @a.rs");
        assert_eq!(typed.marks(), [0..7, 11..20, 24..29]);
        assert_eq!(typed.message(), message);
    }

    #[test]
    fn a_paste_is_sent_where_its_token_stands() {
        let mut typed = Typed::from_message("[Paste 1] is literal: ");
        let token = typed.fold_paste("a\nb", &|number| format!("[Paste {number}]"));
        assert_eq!(typed.message(), "[Paste 1] is literal: ");
        typed.text += &format!("{token}!");
        assert_eq!(typed.message(), "[Paste 1] is literal: a\nb!");
        typed.unfold(&token);
        assert_eq!(typed.text, typed.message());
    }

    #[test]
    fn pastes_fold_by_lines_or_size() {
        let sizes = ["x\n".repeat(200), "x\n".repeat(201), "x".repeat(30_000), "x".repeat(1 << 20)];
        assert_eq!(sizes.map(|text| Paste::of(&text)), [Paste::Inline, Paste::Folded, Paste::Folded, Paste::File]);
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_message_survives_the_box(message in r"(@\[a\]|@\[a 2\]|@|\]| |\n|中|\(dsh-session:InM[xy]Ig\))*") {
            prop_assert_eq!(Typed::from_message(&message).message(), message);
        }
    }
}

//! How a turn's rows are grouped, and which of them fold away once it is over.

use std::sync::Arc;

use super::{Content, Item, Text, Turn};
use crate::model::tools::Tally;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Section {
    /// A user's message, or something that happened outside any reply.
    Single(Arc<str>),
    Reply(Reply),
}

/// What the agent did between one message from the user and the next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reply {
    pub key: Arc<str>,
    pub rows: Vec<Row>,
    /// What the rows that fold amount to. Without it nothing folds.
    pub tally: Option<Tally>,
    /// Whether the turn ends with it.
    pub is_last: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub key: Arc<str>,
    pub folds: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Completed,
    Stopped,
    Failed,
    TooLong,
    Blocked,
    Forked,
    Interrupted,
    Other,
}

impl Section {
    pub fn key(&self) -> &Arc<str> {
        match self {
            Self::Single(key) | Self::Reply(Reply { key, .. }) => key,
        }
    }
}

impl Turn {
    pub fn ending(&self) -> Option<Ending> {
        Some(match self.end.as_ref()?.kind.as_str() {
            "completed" => Ending::Completed,
            "aborted" => Ending::Stopped,
            "error" => Ending::Failed,
            "max-tokens" => Ending::TooLong,
            "blocked" => Ending::Blocked,
            "forked" => Ending::Forked,
            "interrupted" => Ending::Interrupted,
            _ => Ending::Other,
        })
    }

    /// The closing prose of the last reply, as the model wrote it.
    pub fn answer(&self) -> String {
        let last_reply = self.during().rsplit(is_message).next().unwrap_or_default();
        let texts = last_reply.iter().skip(answer_start(last_reply)).filter_map(|item| match &item.content {
            Content::Prose(Text::Settled(text)) => Some(&**text),
            _ => None,
        });
        texts.collect::<Vec<_>>().join("\n\n")
    }

    /// `is_turn` is false for rows that lie between turns: nothing replies to those.
    pub fn sections(&self, is_turn: bool) -> Vec<Section> {
        let single = |item: &Item| Section::Single(item.key.clone());
        // A turn's first message follows its start by a moment, and must not appear above a reply.
        let has_begun = is_turn && (!self.items.is_empty() || self.end.is_some());
        if !has_begun {
            return self.items.iter().map(single).collect();
        }
        let during = self.during();
        let (mut sections, mut rest, mut opener) = (Vec::new(), during, "");
        loop {
            let (stretch, later) = rest.split_at(rest.iter().position(is_message).unwrap_or(rest.len()));
            let (lead_in, work) = stretch.split_at(stretch.iter().take_while(|item| is_aside(item)).count());
            sections.extend(lead_in.iter().map(single));
            if !work.is_empty() || later.is_empty() {
                sections.push(Section::Reply(reply(opener, work, later.is_empty())));
            }
            let Some((message, after)) = later.split_first() else { break };
            sections.push(single(message));
            (rest, opener) = (after, &message.key);
        }
        sections.extend(self.items.iter().skip(during.len()).map(single));
        sections
    }

    fn during(&self) -> &[Item] {
        self.after_end.and_then(|end| self.items.get(..end)).unwrap_or(&self.items)
    }
}

fn is_message(item: &Item) -> bool {
    matches!(item.content, Content::User(_))
}

fn is_aside(item: &Item) -> bool {
    matches!(item.content, Content::Notice(_) | Content::Divider(_) | Content::Command { .. })
}

/// The answer is the last run of prose that no tool call interrupts.
fn answer_start(items: &[Item]) -> usize {
    let last_prose = items.iter().rposition(|item| matches!(item.content, Content::Prose(_))).unwrap_or_default();
    let call_before = items.iter().take(last_prose).rposition(|item| matches!(item.content, Content::Tool(_)));
    call_before.map_or(0, |call| call + 1)
}

fn reply(opener: &str, items: &[Item], is_last: bool) -> Reply {
    let (answer, mut tally) = (answer_start(items), Tally::default());
    let mut rows = Vec::with_capacity(items.len());
    for (index, Item { key, content }) in items.iter().enumerate() {
        let folds = match content {
            Content::Prose(_) => index < answer,
            Content::Tool(call) if call.outlasts_folding() => false,
            Content::Tool(call) => {
                tally.add(call);
                true
            }
            Content::Retry { retry, .. } => {
                tally.retries = tally.retries.saturating_add(retry.retry.max(1) as usize);
                true
            }
            Content::Reasoning(_) | Content::Drafting { .. } | Content::Notice(_) => true,
            _ => false,
        };
        rows.push(Row { key: key.clone(), folds });
    }
    // Thinking alone is one line already, and a summary would only put it a click further away.
    let tally = Some(tally).filter(|tally| *tally != Tally::default());
    rows.iter_mut().for_each(|row| row.folds &= tally.is_some());
    Reply { key: format!("after:{opener}").into(), rows, tally, is_last }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;
    use crate::model::tools::Call;
    use crate::model::transcript::User;
    use crate::wire::tool::Outcome;

    /// A letter an item: User, Prose, Thought, Call, Failed call, Question, Notice. A dot ends the turn.
    fn turn(letters: &str) -> Turn {
        let mut turn = Turn::default();
        for letter in letters.chars() {
            let key: Arc<str> = format!("{letter}{}", turn.items.len()).into();
            let call = |name: &str| {
                let outcome = Some(Arc::new(Outcome { is_error: letter == 'F', ..Outcome::default() }));
                Content::Tool(Call { name: name.into(), outcome, ..Call::default() })
            };
            let content = match letter {
                'U' => Content::User(User { seq: 0, time: 0, message: Arc::default(), is_steer: false }),
                'P' => Content::Prose(Text::Settled(key.clone())),
                'T' => Content::Reasoning(Text::Settled(key.clone())),
                'C' | 'F' => call("read"),
                'Q' => call("ask_user_question"),
                'N' => Content::Notice(Arc::default()),
                _ => {
                    (turn.end, turn.after_end) = (Some(Arc::default()), Some(turn.items.len()));
                    continue;
                }
            };
            turn.items.push(Item { key, content });
        }
        turn
    }

    /// Replies are in brackets, with the rows that fold in lower case.
    fn drawn(turn: &Turn) -> String {
        let letter = |key: &str, folds| if folds { key[..1].to_lowercase() } else { key[..1].to_owned() };
        let section = |section: &Section| match section {
            Section::Single(key) => letter(key, false),
            Section::Reply(reply) => {
                format!("[{}]", reply.rows.iter().map(|row| letter(&row.key, row.folds)).collect::<String>())
            }
        };
        turn.sections(true).iter().map(section).collect()
    }

    #[test]
    fn steps_fold_and_the_conversation_stays() {
        for (letters, expected, answer) in [
            ("", "", ""),
            ("U", "U[]", ""),
            ("UTP.", "U[TP]", "P2"),
            ("UTPFQNCPP.N", "U[tpfQncPP]N", "P7\n\nP8"),
            ("UPC.", "U[Pc]", "P1"),
            ("UPCUCP.", "U[Pc]U[cP]", "P5"),
            ("NP.", "N[P]", "P1"),
        ] {
            assert_eq!((drawn(&turn(letters)), turn(letters).answer()), (expected.into(), answer.into()), "{letters}");
        }
    }

    proptest! {
        #![proptest_config(seeded(128))]
        #[test]
        fn every_item_is_drawn_once_and_every_failure_counted(letters in "[UPTCFQN]{1,12}(\\.N?)?") {
            let turn = turn(&letters);
            prop_assert_eq!(drawn(&turn).replace(['[', ']'], "").to_uppercase(), letters.replace('.', ""));
            let failed = turn.sections(true).into_iter().filter_map(|section| match section {
                Section::Reply(reply) => Some(reply.tally?.failed),
                Section::Single(_) => None,
            });
            prop_assert_eq!(failed.sum::<usize>(), letters.matches('F').count());
        }
    }
}

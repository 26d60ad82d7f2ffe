//! A sent message is kept, with its request id, until the log shows that the model has it.

use serde::{Deserialize, Serialize};

use super::attachments::Attached;
use crate::i18n::Language;
use crate::model::notes;

/// The longest message, in bytes: more than any model's context holds.
pub const LONGEST_MESSAGE: usize = 4 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Waits for a turn of its own.
    #[default]
    Queue,
    /// Joins the running turn after its current step.
    Steer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    #[default]
    Awaited,
    /// None came, so the host may or may not have the message.
    Lost,
    Accepted,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Letter {
    pub request_id: String,
    pub message: String,
    /// The pending notes it carries. Once it is accepted they are part of `message`.
    pub notes: notes::Outgoing,
    pub attachments: Vec<Attached>,
    pub mode: Mode,
    /// It has the form of a command, and the host has not said otherwise.
    pub is_command: bool,
    /// Nothing ran or waited ahead of it when it was sent.
    pub opens_turn: bool,
    /// Its traces in the log are at or after this seq.
    pub from_seq: u64,
    /// Milliseconds since the epoch.
    pub created: u64,
    pub posted: u64,
    /// Counts tries. Only the latest may post, whichever tab began it.
    pub attempt: u32,
    pub answer: Answer,
}

impl Letter {
    /// The text that the model receives.
    pub fn text(&self, language: Language) -> String {
        notes::format(&self.message, &self.notes.notes, language)
    }

    /// Gives the notes that may now be cleared.
    pub fn accept(&mut self, language: Language) -> notes::Outgoing {
        self.message = self.text(language);
        self.answer = Answer::Accepted;
        std::mem::take(&mut self.notes)
    }

    pub fn standing(&self, seen: Evidence) -> Standing {
        let accepted = self.answer == Answer::Accepted || seen.trace == Trace::Admitted;
        match seen {
            Evidence { trace: Trace::Delivered, .. } => Standing::Done,
            Evidence { in_inbox: true, .. } => Standing::Queued,
            Evidence { in_flight: true, .. } => Standing::OnItsWay,
            _ if !accepted => Standing::Unconfirmed,
            Evidence { live: false, .. } => Standing::OnItsWay,
            Evidence { trace: Trace::OutOfSight, .. } => Standing::Done,
            Evidence { running: true, .. } => Standing::OnItsWay,
            _ => Standing::Dropped,
        }
    }
}

/// What the log shows of a letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trace {
    #[default]
    Absent,
    /// The part of the log that would show it is not loaded.
    OutOfSight,
    /// It entered the inbox.
    Admitted,
    /// The model has it, or it ran as a command.
    Delivered,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    pub trace: Trace,
    pub in_inbox: bool,
    /// This tab is sending it.
    pub in_flight: bool,
    pub running: bool,
    /// The log is being followed, so what it lacks has not happened.
    pub live: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    OnItsWay,
    Queued,
    Unconfirmed,
    /// The host took it and let it go unread, as it does with the queue when it shuts down.
    Dropped,
    Done,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standing(answer: Answer, seen: Evidence) -> Standing {
        Letter { answer, ..Letter::default() }.standing(seen)
    }

    const LIVE: Evidence =
        Evidence { trace: Trace::Absent, in_inbox: false, in_flight: false, running: false, live: true };

    #[test]
    fn a_lost_answer_is_unconfirmed_until_the_host_shows_the_message() {
        assert_eq!(standing(Answer::Lost, LIVE), Standing::Unconfirmed);
        assert_eq!(standing(Answer::Lost, Evidence { trace: Trace::OutOfSight, ..LIVE }), Standing::Unconfirmed);
        assert_eq!(standing(Answer::Lost, Evidence { in_inbox: true, ..LIVE }), Standing::Queued);
        assert_eq!(standing(Answer::Lost, Evidence { trace: Trace::Delivered, ..LIVE }), Standing::Done);
    }

    #[test]
    fn no_retry_is_offered_between_the_inbox_and_the_log_where_the_host_would_run_it_twice() {
        for answer in [Answer::Awaited, Answer::Lost, Answer::Accepted] {
            assert_eq!(
                standing(answer, Evidence { trace: Trace::Admitted, running: true, ..LIVE }),
                Standing::OnItsWay
            );
        }
    }

    #[test]
    fn an_accepted_message_is_dropped_only_on_full_evidence() {
        assert_eq!(standing(Answer::Accepted, LIVE), Standing::Dropped);
        assert_eq!(standing(Answer::Accepted, Evidence { live: false, ..LIVE }), Standing::OnItsWay);
        assert_eq!(standing(Answer::Accepted, Evidence { trace: Trace::OutOfSight, ..LIVE }), Standing::Done);
    }
}

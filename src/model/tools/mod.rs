//! A tool call, and what to show of it.
//!
//! A call keeps its arguments and result as the host sent them. Its kind and status need no parsing; the headline
//! is worked out when its row is drawn, and the parts only when that row is opened.

mod headline;
mod parts;
mod proposal;
mod shell;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use headline::{Headline, latest_sentence, one_line};
pub use parts::{Answered, FileMatches, Part, Presented, Source, Todo, TodoState};
pub use proposal::{Proposal, with_visible_controls};
pub use tally::Tally;

use crate::wire::tool::{Outcome, Progress, ToolEvent};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Call {
    pub id: String,
    pub name: String,
    /// JSON as the model wrote it, so possibly malformed.
    pub arguments: Arc<str>,
    pub phase: Phase,
    pub outcome: Option<Arc<Outcome>>,
    /// The host job that carries a command's live output.
    pub job: Option<String>,
    /// The approval it has asked for.
    pub approval: Option<String>,
    /// Made by a script that another call runs.
    pub nested: bool,
}

/// What the log says of a call apart from its result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Behind other calls of its step.
    #[default]
    Queued,
    Started,
    AwaitingApproval,
    Rejected,
    /// The turn was stopped under it.
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Shell,
    Script,
    Read,
    Edit,
    Write,
    Grep,
    Glob,
    WebSearch,
    WebFetch,
    Todos,
    Present,
    Subagent,
    Question,
    Plan,
    Skill,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Queued,
    Running,
    /// On the user.
    Waiting,
    Done,
    /// The call has returned, and its command goes on as a job.
    Background,
    Failed,
    Exited(i32),
    Killed,
    TimedOut,
    /// The user said no, which is not a failure.
    Declined,
    Stopped,
    /// The host died while the tool ran.
    Unknown,
}

impl Status {
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Failed | Self::Exited(_) | Self::Killed | Self::TimedOut)
    }
}

impl Kind {
    pub fn of(name: &str) -> Self {
        match name {
            "bash" | "pwsh" => Self::Shell,
            "run_code" => Self::Script,
            "read" | "read_image" => Self::Read,
            "edit" => Self::Edit,
            "write" => Self::Write,
            "grep" => Self::Grep,
            "glob" => Self::Glob,
            "web_search" => Self::WebSearch,
            "web_fetch" => Self::WebFetch,
            "todo_write" => Self::Todos,
            "present" => Self::Present,
            "subagent" | "subagent_fork" => Self::Subagent,
            "ask_user_question" => Self::Question,
            "exit_plan_mode" => Self::Plan,
            "skill" => Self::Skill,
            _ => Self::Other,
        }
    }
}

/// A plan sent back for changes reaches the model as an error that starts like this.
const PLAN_SENT_BACK: &str = "Error: The user chose to keep planning";

impl Call {
    pub fn kind(&self) -> Kind {
        Kind::of(&self.name)
    }

    /// Takes an event if it is about this call. Ids can repeat, so a finished call takes no more.
    pub fn advance(&mut self, event: &ToolEvent) -> bool {
        let is_mine = match &event.progress {
            Progress::Decided { approval, .. } => self.approval.as_ref() == Some(approval),
            _ => self.id == event.call_id,
        };
        if !is_mine || self.outcome.is_some() {
            return false;
        }
        match &event.progress {
            Progress::Started | Progress::Nested { .. } => self.phase = Phase::Started,
            Progress::Job(job) => self.job = Some(job.clone()),
            Progress::Asked { approval } => {
                (self.phase, self.approval) = (Phase::AwaitingApproval, Some(approval.clone()))
            }
            Progress::Decided { verdict, .. } if verdict == "rejected" => self.phase = Phase::Rejected,
            Progress::Decided { verdict, .. } if verdict == "cancelled" => self.phase = Phase::Cancelled,
            Progress::Decided { .. } => self.phase = Phase::Started,
            Progress::Finished(outcome) => self.outcome = Some(outcome.clone()),
        }
        true
    }

    pub fn status(&self) -> Status {
        let kind = self.kind();
        let Some(outcome) = &self.outcome else {
            return match self.phase {
                Phase::Queued => Status::Queued,
                Phase::Rejected => Status::Declined,
                Phase::Cancelled => Status::Stopped,
                Phase::AwaitingApproval => Status::Waiting,
                Phase::Started if matches!(kind, Kind::Question | Kind::Plan) => Status::Waiting,
                Phase::Started => Status::Running,
            };
        };
        match (kind, outcome.is_error) {
            (Kind::Shell, false) => shell::Report::read(&outcome.text).status,
            (Kind::Plan, false) if !outcome.text.starts_with("Plan approved") => Status::Declined,
            (_, false) => Status::Done,
            (Kind::Plan, true) if outcome.text.starts_with(PLAN_SENT_BACK) => Status::Declined,
            (_, true) => match (self.phase, outcome.error_code.as_str()) {
                (Phase::Rejected, _) | (_, "ASK_CANCELLED") => Status::Declined,
                (Phase::Cancelled | Phase::AwaitingApproval, _) | (_, "TOOL_NOT_STARTED") => Status::Stopped,
                (_, "TOOL_OUTCOME_UNKNOWN") => Status::Unknown,
                (_, code) if code.contains("ABORTED") => Status::Stopped,
                _ => Status::Failed,
            },
        }
    }

    /// What the user answered or was handed is part of the conversation, so it never folds away with the steps.
    pub fn outlasts_folding(&self) -> bool {
        matches!(self.kind(), Kind::Question | Kind::Plan | Kind::Present)
            && matches!(self.status(), Status::Done | Status::Declined)
    }

    /// The conversation of the subagent this call started.
    pub fn child(&self) -> Option<&str> {
        let text = &self.outcome.as_ref().filter(|_| self.kind() == Kind::Subagent)?.text;
        text.strip_prefix("started subagent ")?.split_whitespace().next()
    }

    /// The text of the opened step.
    pub fn text(&self) -> String {
        self.parts().iter().map(Part::text).collect::<Vec<_>>().join("\n")
    }

    fn error_text(&self) -> Option<&str> {
        let text = &self.outcome.as_ref().filter(|outcome| outcome.is_error)?.text;
        Some(text.strip_prefix("Error: ").unwrap_or(text))
    }
}

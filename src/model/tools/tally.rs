//! The counts behind a folded turn's summary.

use super::{Call, Kind, Status};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub commands: usize,
    pub reads: usize,
    pub edits: usize,
    pub searches: usize,
    pub subagents: usize,
    pub others: usize,
    /// Of requests to the model.
    pub retries: usize,
    pub failed: usize,
    pub declined: usize,
}

impl Tally {
    pub fn add(&mut self, call: &Call) {
        *match call.kind() {
            Kind::Shell | Kind::Script => &mut self.commands,
            Kind::Read => &mut self.reads,
            Kind::Edit | Kind::Write => &mut self.edits,
            Kind::Grep | Kind::Glob | Kind::WebSearch => &mut self.searches,
            Kind::Subagent => &mut self.subagents,
            _ => &mut self.others,
        } += 1;
        let status = call.status();
        self.failed += usize::from(status.is_failure());
        self.declined += usize::from(status == Status::Declined);
    }
}

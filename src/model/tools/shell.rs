//! A shell tool's result: one text holding stdout, then stderr, then status lines in square brackets.

use super::Status;

pub struct Report<'a> {
    output: &'a str,
    pub status: Status,
}

impl<'a> Report<'a> {
    pub fn read(text: &'a str) -> Self {
        if text.starts_with("started background job ") {
            return Self { output: "", status: Status::Background };
        }
        let (mut output, mut status) = (text, Status::Done);
        // The note on a command moved to the background is followed by one line of advice for the model.
        let (before, last) = split_last_line(split_last_line(text).0);
        if last.starts_with("[still running after ") {
            return Self { output: before, status: Status::Background };
        }
        loop {
            let (before, last) = split_last_line(output);
            let Some(marked) = marked_status(last, status) else { break };
            (output, status) = (before, marked);
        }
        Self { output: if output == "(no output)" { "" } else { output }, status }
    }

    /// Stdout and stderr.
    pub fn streams(&self) -> (&'a str, &'a str) {
        let only_errors = self.output.strip_prefix("[stderr]\n").map(|errors| ("", errors));
        only_errors.or_else(|| self.output.split_once("\n[stderr]\n")).unwrap_or((self.output, ""))
    }
}

fn split_last_line(text: &str) -> (&str, &str) {
    text.rsplit_once('\n').unwrap_or(("", text))
}

/// Status lines are read from the last upwards, and an earlier one gives the cause of a later one.
fn marked_status(line: &str, so_far: Status) -> Option<Status> {
    let marker = line.strip_prefix('[')?.strip_suffix(']')?;
    let exit_code = ["exit code: ", "Command finished with exit code ", "shell exited: code "]
        .iter()
        .find_map(|prefix| marker.strip_prefix(prefix)?.parse().ok());
    match exit_code {
        Some(_) if so_far != Status::Done => None,
        Some(0) => Some(Status::Done),
        Some(code) => Some(Status::Exited(code)),
        None if marker.starts_with("killed by signal") || marker.starts_with("shell killed") => Some(Status::Killed),
        None if marker.starts_with("timed out after ") => Some(Status::TimedOut),
        None if marker.starts_with("stopped: ") => Some(Status::Stopped),
        None => marker.starts_with("sandbox: escalation available").then_some(so_far),
    }
}

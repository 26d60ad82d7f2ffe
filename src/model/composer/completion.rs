//! When `/` and `@` open a menu, and what it offers.

use crate::model::mentions;
use crate::wire::composer::{Command, ConversationCandidate, FileCandidate, Skill};

const LONGEST_QUERY: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// `/` at the very start: commands and skills.
    Command,
    /// `/` further on, where only a skill has any effect.
    Skill,
    Mention,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    pub topic: Topic,
    /// The byte at which the `/` or `@` stands.
    pub start: usize,
    pub query: String,
}

pub fn trigger(before_caret: &str) -> Option<Trigger> {
    let offset = before_caret.floor_char_boundary(before_caret.len().saturating_sub(LONGEST_QUERY));
    before_caret[offset..].rmatch_indices(['@', '/']).find_map(|(at, sign)| {
        let start = offset + at;
        let (before, rest) = (&before_caret[..start], &before_caret[start + 1..]);
        let (topic, query) = if sign == "@" {
            let query = match rest.strip_prefix('"') {
                Some(quoted) => Some(quoted).filter(|quoted| !quoted.contains(['"', '\n'])),
                None => Some(rest).filter(|rest| !rest.contains(char::is_whitespace) && !rest.starts_with('[')),
            };
            (Topic::Mention, query.filter(|_| mentions::starts_word(before))?)
        } else {
            let is_word = !rest.contains(|c: char| c.is_whitespace() || c == '/');
            let opens = before.chars().next_back().is_none_or(char::is_whitespace);
            (if start == 0 { Topic::Command } else { Topic::Skill }, (is_word && opens).then_some(rest)?)
        };
        Some(Trigger { topic, start, query: query.to_owned() })
    })
}

/// The name and arguments of a message that has the form of a command. Only the host knows if it is one.
pub fn command_line(message: &str) -> Option<(&str, &str)> {
    let line = message.strip_prefix('/')?;
    let (name, arguments) = line.split_once([' ', '\t', '\n']).unwrap_or((line, ""));
    let is_name = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-'));
    is_name.then(|| (name, arguments.trim()))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Suggestion {
    Command(Command),
    Skill(Skill),
    File(FileCandidate),
    Conversation(ConversationCandidate),
}

impl Suggestion {
    pub fn name(&self) -> &str {
        match self {
            Suggestion::Command(Command { name, .. }) | Suggestion::Skill(Skill { name, .. }) => name,
            Suggestion::File(file) => &file.path,
            Suggestion::Conversation(conversation) => &conversation.label,
        }
    }
}

/// The commands and skills that fit: the exact name first, then names that start with the query, then the others.
pub fn narrow(all: &[Suggestion], trigger: &Trigger) -> Vec<Suggestion> {
    let query = trigger.query.to_lowercase();
    let rank = |suggestion: &Suggestion| match (suggestion, suggestion.name()) {
        (Suggestion::Command(_), _) if trigger.topic != Topic::Command => None,
        (_, name) if name == query => Some(0),
        (_, name) if name.starts_with(&query) => Some(1),
        // Inside a sentence, `/tmp` is far more often a path than the middle of a skill's name.
        (_, name) if trigger.topic == Topic::Command && name.contains(&query) => Some(2),
        (Suggestion::Command(command), _) if !query.is_ascii() && command.description.contains(&query) => Some(2),
        _ => None,
    };
    (0..3).flat_map(|wanted| all.iter().filter(move |suggestion| rank(suggestion) == Some(wanted))).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Option<(Topic, usize, String)> {
        trigger(text).map(|trigger| (trigger.topic, trigger.start, trigger.query))
    }

    #[test]
    fn signs_open_a_menu_only_at_the_start_of_a_word() {
        assert_eq!(found("/pl"), Some((Topic::Command, 0, "pl".into())));
        assert_eq!(found("use /re"), Some((Topic::Skill, 4, "re".into())));
        assert_eq!(found("看@src/li"), Some((Topic::Mention, 3, "src/li".into())));
        assert_eq!(found("in @\"my docs/a"), Some((Topic::Mention, 3, "my docs/a".into())));
        for closed in ["a/b", "me@host", "/plan ", "/usr/bin", "@a.rs ", "@\"a b\" c", "@[Plan]", ""] {
            assert_eq!(found(closed), None, "{closed}");
        }
    }

    #[test]
    fn a_path_is_no_command() {
        assert_eq!(command_line("/plan\n ship it "), Some(("plan", "ship it")));
        assert_eq!(command_line("/clear"), Some(("clear", "")));
        assert_eq!(["/usr/bin is gone", "/", "/Plan", " /plan"].map(command_line), [None; 4]);
    }

    #[test]
    fn names_that_start_with_the_query_come_first() {
        let command =
            |name: &str| Suggestion::Command(Command { name: name.into(), description: "压缩".into(), input: None });
        let skill = Suggestion::Skill(Skill { name: "pdf".into(), description: String::new() });
        let all = [command("compact"), command("plan"), skill];
        let names =
            |text| narrow(&all, &trigger(text).unwrap()).iter().map(Suggestion::name).collect::<Vec<_>>().join(" ");
        assert_eq!(["/p", "use /p", "use /df", "/压"].map(names), ["plan pdf compact", "pdf", "", "compact plan"]);
    }
}

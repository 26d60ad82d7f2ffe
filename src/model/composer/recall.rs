//! Stepping through earlier inputs. Entries are named by seq, so history may grow at either end meanwhile.

use serde::{Deserialize, Serialize};

use crate::model::typed::Typed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Older,
    Newer,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub seq: u64,
    pub typed: Typed,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Lookup {
    Found(Entry),
    End,
    /// The turn that starts at this seq must be loaded first.
    Unloaded(u64),
}

/// The entry next to `from`, where `None` is the draft. `turns` holds each visible turn's first seq in order, and
/// `inputs` gives a turn's entries in order, or `None` while it is not loaded.
pub fn lookup(
    turns: &[u64],
    from: Option<u64>,
    direction: Direction,
    inputs: &dyn Fn(u64) -> Option<Vec<Entry>>,
) -> Lookup {
    let from = from.unwrap_or(u64::MAX);
    let started = turns.partition_point(|start| *start <= from);
    let search = |turn: &u64| {
        let Some(entries) = inputs(*turn) else { return Some(Lookup::Unloaded(*turn)) };
        let mut entries = entries.into_iter().filter(|entry| !entry.typed.is_blank());
        match direction {
            Direction::Older => entries.rfind(|entry| entry.seq < from),
            Direction::Newer => entries.find(|entry| entry.seq > from),
        }
        .map(Lookup::Found)
    };
    match direction {
        Direction::Older => turns[..started].iter().rev().find_map(search),
        Direction::Newer => turns[started.saturating_sub(1)..].iter().find_map(search),
    }
    .unwrap_or(Lookup::End)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recall {
    /// The entry in the box, as it was first sent.
    current: Option<Entry>,
    /// The draft that was in the box when stepping began.
    draft: Typed,
    changed: Vec<Entry>,
    /// What the last step put in the box, if that was not the entry as first sent.
    #[serde(skip)]
    shown: Option<String>,
}

impl Recall {
    pub fn position(&self) -> Option<u64> {
        self.current.as_ref().map(|entry| entry.seq)
    }

    /// Whether `text` is a recalled entry that has not been touched since it was stepped to.
    pub fn is_unchanged(&self, text: &str) -> bool {
        self.current.as_ref().is_some_and(|entry| text == self.shown.as_ref().unwrap_or(&entry.typed.text))
    }

    /// Leaves `in_box` for `next`, or for the draft when stepping past the newest entry. Gives the box's new
    /// content, or `None` if there is nowhere to go.
    pub fn step(&mut self, direction: Direction, next: Option<Entry>, in_box: &Typed) -> Option<Typed> {
        if next.is_none() && (direction == Direction::Older || self.current.is_none()) {
            return None;
        }
        match self.leave() {
            None => self.draft = in_box.clone(),
            Some(left) if left.typed.text != in_box.text && !in_box.is_blank() => {
                self.changed.push(Entry { seq: left.seq, typed: in_box.clone() });
            }
            Some(_) => {}
        }
        let Some(entry) = next else { return Some(std::mem::take(&mut self.draft)) };
        let changed = self.changed.iter().find(|changed| changed.seq == entry.seq);
        self.shown = changed.map(|changed| changed.typed.text.clone());
        let typed = changed.unwrap_or(&entry).typed.clone();
        self.current = Some(entry);
        Some(typed)
    }

    /// Adds to the draft what was changed in entries that no step can reach any more.
    pub fn rescue(&mut self, is_gone: &dyn Fn(u64) -> bool, in_box: &mut Typed) {
        let draft = if self.current.is_some() { &mut self.draft } else { in_box };
        for entry in self.changed.extract_if(.., |entry| is_gone(entry.seq)) {
            draft.append(&entry.typed.message());
        }
    }

    /// The box's content was sent. Gives what belongs there now: the draft that was set aside, if any.
    pub fn finish(&mut self) -> Typed {
        self.leave();
        std::mem::take(&mut self.draft)
    }

    fn leave(&mut self) -> Option<Entry> {
        let left = self.current.take()?;
        self.shown = None;
        self.changed.retain(|changed| changed.seq != left.seq);
        Some(left)
    }
}

#[cfg(test)]
mod tests {
    use Direction::{Newer, Older};
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    const TURNS: [u64; 4] = [10, 20, 30, 40];

    /// Turn 20 has only an attachment, turn 30 started by itself and turn 40 was steered.
    fn inputs(turn: u64) -> Option<Vec<Entry>> {
        let all = [(11, "one\n@[Plan](dsh-session:InMxIg)"), (21, ""), (41, "two"), (45, "three")];
        let in_turn = all.into_iter().filter(|(seq, _)| seq / 10 == turn / 10);
        Some(in_turn.map(|(seq, text)| Entry { seq, typed: Typed::from_message(text) }).collect())
    }

    #[derive(Default)]
    struct Composer {
        recall: Recall,
        in_box: Typed,
    }

    impl Composer {
        fn press(&mut self, direction: Direction) -> &str {
            let next = match lookup(&TURNS, self.recall.position(), direction, &inputs) {
                Lookup::Found(entry) => Some(entry),
                _ => None,
            };
            if let Some(typed) = self.recall.step(direction, next, &self.in_box) {
                self.in_box = typed;
            }
            &self.in_box.text
        }
    }

    #[test]
    fn steps_over_turns_without_text_and_stops_at_the_ends() {
        let mut composer = Composer { in_box: Typed::from_message("draft"), ..Composer::default() };
        let seen =
            [Newer, Older, Older, Older, Older, Newer, Newer, Newer, Newer].map(|key| composer.press(key).to_owned());
        assert_eq!(seen, ["draft", "three", "two", "one\n@[Plan]", "one\n@[Plan]", "two", "three", "draft", "draft"]);
    }

    #[test]
    fn changes_are_kept_while_stepping_and_an_emptied_entry_is_itself_again() {
        let mut composer = Composer::default();
        composer.press(Older);
        assert!(composer.recall.is_unchanged("three"));
        composer.in_box.text.push('!');
        assert!(!composer.recall.is_unchanged("three!"));
        composer.press(Older);
        assert_eq!(composer.press(Newer), "three!");
        assert!(composer.recall.is_unchanged("three!"));
        composer.in_box.text.clear();
        composer.press(Older);
        assert_eq!(composer.press(Newer), "three");
    }

    #[test]
    fn sending_an_entry_gives_the_draft_back_and_forgets_the_change() {
        let mut composer = Composer { in_box: Typed::from_message("draft"), ..Composer::default() };
        composer.press(Older);
        composer.in_box.text.push('!');
        composer.press(Older);
        composer.press(Newer);
        assert_eq!(composer.recall.finish().text, "draft");
        assert_eq!(composer.recall, Recall::default());
    }

    #[test]
    fn asks_only_for_the_nearest_unloaded_turn() {
        let recent = |turn| inputs(turn).filter(|_| turn >= 30);
        assert!(matches!(lookup(&TURNS, Some(45), Older, &recent), Lookup::Found(Entry { seq: 41, .. })));
        assert_eq!(lookup(&TURNS, Some(41), Older, &recent), Lookup::Unloaded(20));
        assert_eq!(lookup(&[], None, Older, &recent), Lookup::End);
    }

    #[test]
    fn goes_on_from_an_entry_that_an_edit_removed() {
        assert!(matches!(lookup(&[10], Some(45), Older, &inputs), Lookup::Found(Entry { seq: 11, .. })));
        assert_eq!(lookup(&[10], Some(45), Newer, &inputs), Lookup::End);
    }

    #[test]
    fn a_change_to_an_entry_that_an_edit_removed_joins_the_draft() {
        let (mut recall, entry) = (Recall::default(), inputs(40).unwrap().pop());
        recall.step(Older, entry, &Typed::from_message("draft"));
        let mut in_box = recall.step(Newer, None, &Typed::from_message("three, changed")).unwrap();
        recall.rescue(&|seq| seq > 45, &mut in_box);
        assert_eq!(in_box.text, "draft");
        recall.rescue(&|seq| seq == 45, &mut in_box);
        assert_eq!(in_box.text, "draft\n\nthree, changed");
        assert_eq!(recall, Recall::default());
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn the_draft_returns_whole_through_any_steps_edits_and_reloads(moves in prop::collection::vec(0..4, 0..30)) {
            let draft = Typed::from_message("see @[Plan](dsh-session:InMyIg)\nagain");
            let mut composer = Composer { in_box: draft.clone(), ..Composer::default() };
            for chosen in moves {
                match chosen {
                    0 => _ = composer.press(Older),
                    1 => _ = composer.press(Newer),
                    2 if composer.recall.position().is_some() => composer.in_box.text.push('x'),
                    _ => composer.recall = serde_json::from_value(serde_json::to_value(&composer.recall)?)?,
                }
            }
            for _ in TURNS {
                composer.press(Newer);
            }
            prop_assert_eq!(composer.in_box, draft);
        }
    }
}

//! Stepping from one of the user's messages to the next, over a history that is only partly loaded.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

/// A user's message, or a place between two: a turn's start lies before all its messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub turn: u64,
    pub seq: u64,
}

impl Place {
    pub const START: Self = Self { turn: 0, seq: 0 };
    pub const TAIL: Self = Self { turn: u64::MAX, seq: u64::MAX };
}

/// The seqs of the user's messages in a turn, in order, or `None` while that turn is not loaded.
pub type Messages<'a> = &'a dyn Fn(u64) -> Option<Vec<u64>>;

#[derive(Clone, Copy, Debug)]
pub struct Browse {
    start: Place,
    reached: Option<Place>,
    /// Steps asked for and not yet taken; negative ones go back.
    owed: i32,
}

impl Browse {
    pub fn starting_at(start: Place) -> Self {
        Self { start, reached: None, owed: 0 }
    }

    /// Every press counts, even during a load. Repeats of a held key do not, or the view would run on after its release.
    pub fn press(&mut self, direction: Direction, repeat: bool) {
        if !repeat || self.owed == 0 {
            self.owed += if direction == Direction::Back { -1 } else { 1 };
        }
    }

    /// Takes the steps asked for and gives the message reached, if there was any to go to.
    /// Fails with a turn to load before asking again. `turns` holds every turn's start, in order.
    pub fn advance(&mut self, turns: &[u64], messages: Messages) -> Result<Option<Place>, u64> {
        while self.owed != 0 {
            let direction = if self.owed < 0 { Direction::Back } else { Direction::Forward };
            let next = neighbour(self.reached.unwrap_or(self.start), direction, turns, messages)?;
            self.owed = if next.is_some() { self.owed - self.owed.signum() } else { 0 };
            self.reached = next.or(self.reached);
        }
        Ok(self.reached)
    }
}

/// Fails with the first turn in the way that is not loaded: only its events tell how many messages it holds.
fn neighbour(from: Place, direction: Direction, turns: &[u64], messages: Messages) -> Result<Option<Place>, u64> {
    let look_in = |&turn: &u64| {
        let Some(seqs) = messages(turn) else { return Some(Err(turn)) };
        let seq = match direction {
            Direction::Back => seqs.into_iter().rfind(|seq| *seq < from.seq),
            Direction::Forward => seqs.into_iter().find(|seq| *seq > from.seq),
        };
        seq.map(|seq| Ok(Place { turn, seq }))
    };
    match direction {
        Direction::Back => turns.iter().rev().filter(|turn| **turn <= from.turn).find_map(look_in),
        Direction::Forward => turns.iter().filter(|turn| **turn >= from.turn).find_map(look_in),
    }
    .transpose()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Direction::*, *};
    use crate::model::testing::seeded;

    /// Turn 20 started by itself, 30 has a steer, and an edit removed 40.
    const TURNS: [u64; 4] = [10, 20, 30, 50];

    fn loaded_from(first: u64) -> impl Fn(u64) -> Option<Vec<u64>> {
        move |turn| {
            (turn >= first).then(|| match turn {
                20 => vec![],
                30 => vec![31, 35],
                _ => vec![turn + 1],
            })
        }
    }

    fn walk(from: Place, presses: &[Direction]) -> Vec<Option<u64>> {
        let mut browse = Browse::starting_at(from);
        let step = |direction: &Direction| {
            browse.press(*direction, false);
            browse.advance(&TURNS, &loaded_from(0)).unwrap().map(|place| place.seq)
        };
        presses.iter().map(step).collect()
    }

    #[test]
    fn visits_steers_skips_promptless_turns_and_stops_at_the_ends() {
        assert_eq!(walk(Place::TAIL, &[Back; 5]), [Some(51), Some(35), Some(31), Some(11), Some(11)]);
        assert_eq!(walk(Place::START, &[Forward; 5]), [Some(11), Some(31), Some(35), Some(51), Some(51)]);
        assert_eq!(walk(Place { turn: 10, seq: 11 }, &[Back, Back, Forward]), [None, None, Some(31)]);
    }

    #[test]
    fn starts_between_messages() {
        let in_the_reply = Place { turn: 30, seq: 33 };
        assert_eq!(walk(in_the_reply, &[Back]), [Some(31)]);
        assert_eq!(walk(in_the_reply, &[Forward]), [Some(35)]);
    }

    #[test]
    fn a_key_held_through_a_load_takes_one_step_after_it() {
        let mut browse = Browse::starting_at(Place { turn: 50, seq: 51 });
        for _ in 0..30 {
            browse.press(Back, true);
            assert_eq!(browse.advance(&TURNS, &loaded_from(50)), Err(30));
        }
        assert_eq!(browse.advance(&TURNS, &loaded_from(0)), Ok(Some(Place { turn: 30, seq: 35 })));
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn presses_end_at_the_same_message_however_late_history_arrives(answers in prop::collection::vec(any::<bool>(), 1..8)) {
            let (mut browse, mut first) = (Browse::starting_at(Place::TAIL), 60);
            for &answered in &answers {
                browse.press(Back, false);
                first = browse.advance(&TURNS, &loaded_from(first)).err().filter(|_| answered).unwrap_or(first);
            }
            let reached = browse.advance(&TURNS, &loaded_from(0)).unwrap().map(|place| place.seq);
            prop_assert_eq!(Some(reached), walk(Place::TAIL, &vec![Back; answers.len()]).pop());
        }
    }
}

//! The outline's arithmetic. It draws a bounded number of ticks and rows however many turns there are.

use std::ops::Range;

const MOST_TICKS: usize = 40;

/// The runs of turns that the rail's ticks stand for: one turn each, until there are too many.
pub fn ticks(turns: usize) -> impl Iterator<Item = Range<usize>> {
    let ticks = turns.min(MOST_TICKS);
    (0..ticks).map(move |tick| tick * turns / ticks..(tick + 1) * turns / ticks)
}

/// The rows of a list that show between `top` and `top + height`, and two spare at either end.
pub fn rows_in_view(rows: usize, row_height: f64, top: f64, height: f64) -> Range<usize> {
    let end = (((top + height) / row_height) as usize).saturating_add(3).min(rows);
    ((top / row_height) as usize).saturating_sub(2).min(end)..end
}

/// A prompt's preview without the notes that followed it. The host cuts previews short, so they cannot be parsed.
pub fn typed_part(preview: &str) -> &str {
    let notes_start = ["[Notes]", "〔注释〕"].iter().find_map(|tag| preview.find(tag));
    let typed =
        notes_start.and_then(|start| preview.get(..start)).map(|typed| typed.trim_end().trim_end_matches("---"));
    typed.unwrap_or(preview).trim()
}

const LINK_PREFIX: &str = "#at-";

/// The fragment of a link to a turn. It names the turn's start, because an edit changes turn numbers.
pub fn fragment(turn: u64) -> String {
    format!("{LINK_PREFIX}{turn}")
}

pub fn linked_turn(fragment: &str) -> Option<u64> {
    fragment.strip_prefix(LINK_PREFIX)?.parse().ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    #[test]
    fn a_link_names_its_turn_and_other_fragments_name_none() {
        assert_eq!(linked_turn(&fragment(412)), Some(412));
        for other in ["", "#", "#at-", "#at--1", "#at-1e3", "#fn-2", "#at-99999999999999999999999"] {
            assert_eq!(linked_turn(other), None, "{other}");
        }
    }

    #[test]
    fn a_preview_leaves_out_the_notes() {
        assert_eq!(typed_part("Please revise. --- [Notes] My notes on the quo…"), "Please revise.");
        assert_eq!(typed_part("〔注释〕以下是"), "");
        assert_eq!(typed_part("a --- b"), "a --- b");
    }

    #[test]
    fn only_the_rows_near_the_view_are_drawn() {
        assert_eq!(rows_in_view(10_000, 50.0, 5_000.0, 400.0), 98..111);
        assert_eq!(rows_in_view(4, 50.0, -30.0, 400.0), 0..4);
        assert!(rows_in_view(4, 50.0, 5_000.0, 400.0).is_empty(), "an edit shortened the list");
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn few_ticks_cover_every_turn_once(turns in prop_oneof![0..50usize, 50..20_000usize]) {
            prop_assert!(ticks(turns).count() <= MOST_TICKS);
            prop_assert!(ticks(turns).all(|run| !run.is_empty()));
            prop_assert!(ticks(turns).flatten().eq(0..turns));
        }
    }
}

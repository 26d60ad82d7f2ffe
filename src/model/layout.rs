//! Where each turn lies in the scroller, whether it is mounted or not.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::wire::Seq;

/// The height of a turn that has never been mounted.
pub const ESTIMATED_HEIGHT: f64 = 480.0;

#[derive(Default)]
pub struct Layout {
    turns: Vec<Seq>,
    /// The bottom edge of each turn.
    bottoms: Vec<f64>,
    /// Outlives the list, so that a turn hidden and shown again keeps its height.
    measured: BTreeMap<Seq, f64>,
}

impl Layout {
    /// `turns` is in ascending order.
    pub fn set_turns(&mut self, turns: Vec<Seq>) {
        let heights = turns.iter().map(|seq| self.measured.get(seq).copied().unwrap_or(ESTIMATED_HEIGHT));
        let mut bottom = 0.0;
        self.bottoms = heights
            .map(|height| {
                bottom += height;
                bottom
            })
            .collect();
        self.turns = turns;
    }

    /// Costs nothing for the turns above, so a reply growing at the end is as cheap at any length of history.
    pub fn measure(&mut self, seq: Seq, height: f64) {
        let Some(index) = self.index_of(seq) else { return };
        let growth = height - (self.top(index + 1) - self.top(index));
        self.measured.insert(seq, height);
        if growth.abs() > 0.001 {
            self.bottoms.iter_mut().skip(index).for_each(|bottom| *bottom += growth);
        }
    }

    pub fn turns(&self) -> &[Seq] {
        &self.turns
    }

    pub fn index_of(&self, seq: Seq) -> Option<usize> {
        self.turns.binary_search(&seq).ok()
    }

    /// The top edge of the turn at `index`; one past the last gives the whole height.
    pub fn top(&self, index: usize) -> f64 {
        index.checked_sub(1).and_then(|above| self.bottoms.get(above)).copied().unwrap_or_default()
    }

    pub fn height(&self) -> f64 {
        self.top(self.turns.len())
    }

    /// The indexes of the turns that reach into the band from `top` to `bottom`, or of the nearest turn.
    pub fn between(&self, top: f64, bottom: f64) -> Range<usize> {
        let count = self.turns.len();
        let first = self.bottoms.partition_point(|&edge| edge <= top).min(count.saturating_sub(1));
        first..(self.bottoms.partition_point(|&edge| edge < bottom).max(first) + 1).min(count)
    }

    /// The empty space above each of `mounted` (ascending indexes), and last the space below them all.
    pub fn gaps(&self, mounted: &[usize]) -> Vec<f64> {
        let above = [0].into_iter().chain(mounted.iter().map(|index| index + 1));
        let below = mounted.iter().copied().chain([self.turns.len()]);
        above.zip(below).map(|(above, below)| self.top(below) - self.top(above)).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn the_mounted_turns_fill_the_band_and_keep_the_height(
            heights in prop::collection::vec(1..3000_u32, 1..60), from in 0.0..1.0_f64, band in 1.0..2000.0_f64,
        ) {
            let mut layout = Layout::default();
            layout.set_turns((0..heights.len() as u64).map(|index| index * 7).collect());
            for (index, &height) in heights.iter().enumerate().rev() {
                layout.measure(index as u64 * 7, height.into());
            }
            let total = f64::from(heights.iter().sum::<u32>());
            let (top, bottom) = (from * total, (from * total + band).min(total));
            let near = layout.between(top, bottom);
            prop_assert!(layout.top(near.start) <= top && top < layout.top(near.start + 1));
            prop_assert!(layout.top(near.end - 1) <= bottom && bottom <= layout.top(near.end));
            let mounted: Vec<usize> = near.collect();
            let drawn = f64::from(mounted.iter().map(|&index| heights[index]).sum::<u32>());
            prop_assert_eq!(layout.gaps(&mounted).iter().sum::<f64>() + drawn, total);
        }
    }
}

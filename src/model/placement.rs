//! Where a floating box goes: next to its anchor if there is room, and always inside the window.

const GAP: f64 = 8.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (left, right) = (self.left.max(other.left), self.right.min(other.right));
        let (top, bottom) = (self.top.max(other.top), self.bottom.min(other.bottom));
        (left <= right && top < bottom).then_some(Self { left, top, right, bottom })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Above,
    Below,
    Left,
    Right,
}

/// The left and top of a box on the first of `sides` where it fits, or else where it lacks least room.
/// It starts level with the anchor's left or top edge, or with both when no side is given.
pub fn place((width, height): (f64, f64), anchor: Rect, window: Rect, sides: &[Side]) -> (f64, f64) {
    let lacking = |side: Side| {
        let (needed, room) = match side {
            Side::Above => (height, anchor.top - window.top),
            Side::Below => (height, window.bottom - anchor.bottom),
            Side::Left => (width, anchor.left - window.left),
            Side::Right => (width, window.right - anchor.right),
        };
        (needed + 2.0 * GAP - room).max(0.0)
    };
    let (left, top) = match sides.iter().copied().min_by(|a, b| lacking(*a).total_cmp(&lacking(*b))) {
        Some(Side::Above) => (anchor.left, anchor.top - GAP - height),
        None => (anchor.left, anchor.top),
        Some(Side::Below) => (anchor.left, anchor.bottom + GAP),
        Some(Side::Left) => (anchor.left - GAP - width, anchor.top),
        Some(Side::Right) => (anchor.right + GAP, anchor.top),
    };
    (
        left.min(window.right - GAP - width).max(window.left + GAP),
        top.min(window.bottom - GAP - height).max(window.top + GAP),
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Side::*;
    use super::*;
    use crate::model::testing::seeded;

    const WINDOW: Rect = Rect { left: 0.0, top: 0.0, right: 390.0, bottom: 700.0 };

    fn line_at(left: f64, top: f64) -> Rect {
        Rect { left, top, right: left + 50.0, bottom: top + 20.0 }
    }

    #[test]
    fn the_first_side_with_room_wins() {
        assert_eq!(place((320.0, 100.0), line_at(20.0, 300.0), WINDOW, &[Right, Below, Above]), (20.0, 328.0));
        assert_eq!(place((320.0, 100.0), line_at(20.0, 650.0), WINDOW, &[Right, Below, Above]), (20.0, 542.0));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn a_box_stays_in_the_window_wherever_its_anchor_is(
            width in 1..374i32, height in 1..684i32, left in -999..999i32, top in -999..999i32,
            sides in prop::sample::subsequence(vec![Above, Below, Left, Right], 0..4),
        ) {
            let (width, height) = (f64::from(width), f64::from(height));
            let (left, top) = place((width, height), line_at(left.into(), top.into()), WINDOW, &sides);
            prop_assert!(left >= 0.0 && top >= 0.0 && left + width <= WINDOW.right && top + height <= WINDOW.bottom);
        }
    }
}

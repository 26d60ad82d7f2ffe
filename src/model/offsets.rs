//! Positions in text. The DOM counts UTF-16 units and Rust counts bytes, so each count has its own type.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ByteOffset(pub usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Utf16Offset(pub u32);

impl ByteOffset {
    /// A position inside a character counts as that character's start, and one past the end as the end.
    pub fn to_utf16(self, text: &str) -> Utf16Offset {
        Utf16Offset(text[..text.floor_char_boundary(self.0)].encode_utf16().count() as u32)
    }
}

impl Utf16Offset {
    /// A position inside a surrogate pair counts as that character's start, and one past the end as the end.
    pub fn to_bytes(self, text: &str) -> ByteOffset {
        let mut units = 0;
        let holder = text.char_indices().find(|(_, character)| {
            units += character.len_utf16() as u32;
            units > self.0
        });
        ByteOffset(holder.map_or(text.len(), |(start, _)| start))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    #[test]
    fn positions_inside_a_character_fall_back_to_its_start() {
        assert_eq!(Utf16Offset(2).to_bytes("a🧪b"), ByteOffset(1));
        assert_eq!(ByteOffset(3).to_utf16("a🧪b"), Utf16Offset(1));
        assert_eq!(Utf16Offset(99).to_bytes("a🧪b"), ByteOffset(6));
        assert_eq!(ByteOffset(99).to_utf16("a🧪b"), Utf16Offset(4));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn both_counts_name_the_same_place(before in any::<String>(), after in any::<String>()) {
            let text = format!("{before}{after}");
            let units = Utf16Offset(before.encode_utf16().count() as u32);
            prop_assert_eq!(units.to_bytes(&text), ByteOffset(before.len()));
            prop_assert_eq!(ByteOffset(before.len()).to_utf16(&text), units);
        }
    }
}

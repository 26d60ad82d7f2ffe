//! Case-insensitive substring matching.

use std::ops::Range;

/// The form in which texts are compared: lower case, with every kind of space and line break as a space.
/// Each character keeps its UTF-16 length, so an offset in the result is an offset in the page.
pub fn comparable(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    result.extend(text.chars().map(|character| match character {
        '\n' | '\r' | '\t' | '\u{a0}' | '\u{3000}' => ' ',
        '\0'..='\x7f' => character.to_ascii_lowercase(),
        // Chinese has no case, and the table look-up is the slow part.
        '\u{3001}'..='\u{9fff}' => character,
        'ς' => 'σ',
        _ => character.to_lowercase().next().unwrap_or(character),
    }));
    result
}

/// Where `query` occurs in `text`, in UTF-16 units.
pub fn occurrences(text: &str, query: &str) -> Vec<Range<usize>> {
    let (text, query) = (comparable(text), comparable(query));
    if query.is_empty() {
        return Vec::new();
    }
    let length = query.encode_utf16().count();
    let mut end = 0;
    let mut ranges: Vec<_> = text
        .split(&query)
        .map(|before| {
            end += before.encode_utf16().count() + length;
            end - length..end
        })
        .collect();
    // The last piece has no match after it.
    ranges.pop();
    ranges
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    #[test]
    fn matches_any_case_part_of_a_chinese_sentence_and_across_a_line_break() {
        assert_eq!(occurrences("🧪𠮷 Run it, RUN\nit", "run IT"), [5..11, 13..19]);
        assert_eq!(occurrences("请先备份配置文件，份配", "份配"), [3..5, 9..11]);
        assert_eq!(occurrences("ΟΔΟΣ οδος", "οδοσ"), [0..4, 5..9]);
        assert!(occurrences("anything", "").is_empty());
    }

    #[test]
    fn no_character_changes_its_length() {
        let all: String = (char::MIN..'\u{20000}').collect();
        assert!(comparable(&all).chars().map(char::len_utf16).eq(all.chars().map(char::len_utf16)));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn every_range_holds_the_query(text in "[aAİiß𐐀𐐨备 \n]{0,40}", query in "[aİß𐐀备 ]{1,3}") {
            let units: Vec<_> = text.encode_utf16().collect();
            let ranges = occurrences(&text, &query);
            prop_assert_eq!(ranges.len(), comparable(&text).matches(&comparable(&query)).count());
            for range in ranges {
                prop_assert_eq!(comparable(&String::from_utf16(&units[range]).unwrap()), comparable(&query));
            }
        }
    }
}

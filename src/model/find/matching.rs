//! Case-insensitive substring matching.

use std::ops::Range;

/// The form in which texts are compared: lower case, with every kind of space and line break as a space.
/// Each character gives exactly one, which is how a match finds its way back.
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

/// Where `query` occurs in `text`, in bytes.
pub fn occurrences(text: &str, query: &str) -> Vec<Range<usize>> {
    let (compared, query) = (comparable(text), comparable(query));
    let mut pairs = compared.char_indices().zip(text.char_indices()).peekable();
    let mut original = |offset: usize| {
        while pairs.next_if(|((at, _), _)| *at < offset).is_some() {}
        pairs.peek().map_or(text.len(), |(_, (at, _))| *at)
    };
    let starts = compared.match_indices(&query).take_while(|_| !query.is_empty());
    starts.map(|(start, _)| original(start)..original(start + query.len())).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    #[test]
    fn matches_any_case_part_of_a_chinese_sentence_and_across_a_line_break() {
        assert_eq!(occurrences("🧪𠮷 Run it, RUN\nit", "run IT"), [9..15, 17..23]);
        assert_eq!(occurrences("请先备份配置文件，份配", "份配"), [9..15, 27..33]);
        assert_eq!(occurrences("ΟΔΟΣ οδος", "οδοσ"), [0..8, 9..17]);
        assert!(occurrences("anything", "").is_empty());
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn every_range_holds_the_query(text in "[aAİiß𐐀𐐨备 \u{a0}\n]{0,40}", query in "[aİß𐐀备 ]{1,3}") {
            let ranges = occurrences(&text, &query);
            prop_assert_eq!(ranges.len(), comparable(&text).matches(&comparable(&query)).count());
            for range in ranges {
                prop_assert_eq!(comparable(&text[range]), comparable(&query));
            }
        }
    }
}
